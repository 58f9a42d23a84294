//! Suggestions for the options of the roster's commands.

use ringside_arena::rank::SkillRank;
use ringside_engine::names::ranked;
use ringside_referee::typed::continuations;
use ringside_roster::advice::lock_phrases;
use ringside_roster::roster::{completions, marked, opponent_completions};

use crate::Request;
use crate::complete::{Suggestions, plain};

pub async fn fighter(request: Request<'_>, typed: &str) -> Suggestions {
    let roster = request.roster().await?;
    Ok(marked(&roster, roster.fighter_names().suggest(typed).map(String::from)))
}

/// The fighters of one team.
pub async fn fighters(request: Request<'_>, typed: &str) -> Suggestions {
    let roster = request.roster().await?;
    Ok(marked(&roster, completions(&roster, typed, false)))
}

/// Any number of fighters.
pub async fn shortlist(request: Request<'_>, typed: &str) -> Suggestions {
    plain(continuations(&request.roster().await?.fighter_names(), typed, usize::MAX))
}

pub async fn team(request: Request<'_>, typed: &str) -> Suggestions {
    plain(request.roster().await?.team_names().suggest(typed))
}

pub async fn bracket(request: Request<'_>, typed: &str) -> Suggestions {
    let brackets = request.transact(|access| access.brackets()).await?;
    plain(ranked(brackets.iter().map(|item| &item.name), typed))
}

pub async fn opponents(request: Request<'_>, typed: &str) -> Suggestions {
    plain(opponent_completions(&request.roster().await?, typed))
}

/// One fighter of a side.
pub async fn member(request: Request<'_>, side: &str, typed: &str) -> Suggestions {
    let team = request.roster().await?.side(side, &mut Vec::new())?;
    plain(lock_phrases(request.glossary()?.content, &team, false).suggest(typed))
}

/// What advice can leave alone in a side.
pub async fn locks(request: Request<'_>, side: &str, with_slots: bool, typed: &str) -> Suggestions {
    let team = request.roster().await?.side(side, &mut Vec::new())?;
    plain(continuations(&lock_phrases(request.glossary()?.content, &team, with_slots), typed, usize::MAX))
}

pub fn skill_rank(typed: &str) -> Suggestions {
    plain(ranked(SkillRank::all().rev().map(|rank| rank.to_string()), typed))
}
