//! Autocomplete. A failure offers nothing, and the command itself then says what is wrong.

use std::sync::Arc;

use itertools::Itertools;
use poise::serenity_prelude::{AutocompleteChoice, CreateAutocompleteResponse as Choices, ResolvedValue};

use super::call::Call;
use super::{Bot, Fault};
use crate::advice::lock_phrases;
use crate::host::Asking;
use crate::names::Index;
use crate::roster::{Roster, completions, continuations};
use crate::rules::arena::fighter::Fighter;
use crate::rules::arena::rank::SkillRank;
use crate::rules::arena::setup::Team;
use crate::view::{MOST_OPTIONS, OPTION_LIMIT, length};

type Context<'a> = poise::Context<'a, Arc<Bot>, Fault>;

fn choices(values: impl IntoIterator<Item = impl Into<String>>) -> Choices {
    labelled(values.into_iter().map(Into::into).map(|value| (value.clone(), value)))
}

fn labelled(choices: impl Iterator<Item = (String, String)>) -> Choices {
    let choices = choices.filter(|(label, value)| length(label).max(length(value)) <= OPTION_LIMIT).take(MOST_OPTIONS);
    Choices::new().set_choices(choices.map(|(label, value)| AutocompleteChoice::new(label, value)).collect())
}

/// Sides, shown with the marks of their estimated fighters. A phone may send either, and both read the same.
fn marked(roster: &Roster, sides: impl IntoIterator<Item = String>) -> Choices {
    let title = |name: &str| roster.sheet(name).map_or(name.to_owned(), Fighter::title);
    labelled(sides.into_iter().map(|side| (side.split(", ").map(title).join(", "), side)))
}

fn call(context: Context<'_>) -> Option<Call<'_>> {
    if let poise::Context::Application(context) = context { Some(context.into()) } else { None }
}

async fn roster(context: Context<'_>) -> Roster {
    async { call(context)?.roster().await.ok() }.await.unwrap_or_default()
}

async fn from_battle(context: Context<'_>, asking: Asking, typed: &str) -> Choices {
    let Some(call) = call(context) else { return Choices::new() };
    let (caller, typed) = (call.caller, typed.to_owned());
    choices(call.study(None, move |battle| Ok(battle.suggest(caller, asking, &typed))).await.unwrap_or_default())
}

pub async fn act(context: Context<'_>, typed: &str) -> Choices {
    from_battle(context, Asking::Act, typed).await
}

pub async fn preset(context: Context<'_>, typed: &str) -> Choices {
    from_battle(context, Asking::Preset, typed).await
}

pub async fn entrant(context: Context<'_>, typed: &str) -> Choices {
    from_battle(context, Asking::Entrant, typed).await
}

pub async fn unit(context: Context<'_>, typed: &str) -> Choices {
    from_battle(context, Asking::Unit, typed).await
}

pub async fn effect(context: Context<'_>, typed: &str) -> Choices {
    from_battle(context, Asking::Effect, typed).await
}

/// The caller's own come first.
pub async fn own_fighter(context: Context<'_>, typed: &str) -> Choices {
    let Some(call) = call(context) else { return Choices::new() };
    let viewer = call.viewer();
    let names = call.stored(move |guild| Ok(guild.names_for(&viewer)?)).await.unwrap_or_default();
    choices(names.iter().map(|name| (name, ())).collect::<Index<()>>().suggest(typed))
}

pub async fn timer(_: Context<'_>, typed: &str) -> Choices {
    let usual = ["1 minute", "5 minutes", "1 hour", "1 day", "off"].into_iter().filter(|timer| *timer != typed);
    choices(crate::host::timer(typed).ok().map(|_| typed).into_iter().chain(usual))
}

pub async fn side(context: Context<'_>, typed: &str) -> Choices {
    let roster = roster(context).await;
    marked(&roster, completions(&roster, typed, true))
}

pub async fn fighters(context: Context<'_>, typed: &str) -> Choices {
    let roster = roster(context).await;
    marked(&roster, completions(&roster, typed, false))
}

pub async fn fighter(context: Context<'_>, typed: &str) -> Choices {
    let roster = roster(context).await;
    marked(&roster, roster.fighter_names().suggest(typed).map(String::from))
}

pub async fn opponents(context: Context<'_>, typed: &str) -> Choices {
    let roster = roster(context).await;
    let (done, last) =
        typed.rsplit_once('|').map_or((String::new(), typed), |(done, last)| (format!("{done}| "), last));
    let is_teams = last.split_once(',').is_some_and(|(first, _)| roster.team_names().exact(first).is_some());
    let sides =
        if is_teams { continuations(&roster.team_names(), last, usize::MAX) } else { completions(&roster, last, true) };
    choices(sides.into_iter().map(|side| format!("{done}{side}")))
}

pub async fn shortlist(context: Context<'_>, typed: &str) -> Choices {
    choices(continuations(&roster(context).await.fighter_names(), typed, usize::MAX))
}

/// The side in the command's `team` option.
async fn advised(context: Context<'_>) -> Option<Team> {
    let poise::Context::Application(command) = context else { return None };
    let ResolvedValue::String(typed) = command.args.iter().find(|option| option.name == "team")?.value else {
        return None;
    };
    roster(context).await.side(typed, &mut Vec::new()).ok()
}

pub async fn member(context: Context<'_>, typed: &str) -> Choices {
    let names = advised(context).await.map(|team| lock_phrases(context.data().glossary.content, &team, false));
    choices(names.unwrap_or_default().suggest(typed))
}

pub async fn lock(context: Context<'_>, typed: &str) -> Choices {
    let with_slots = context.command().name == "loadout";
    let phrases = advised(context).await.map(|team| lock_phrases(context.data().glossary.content, &team, with_slots));
    choices(continuations(&phrases.unwrap_or_default(), typed, usize::MAX))
}

pub async fn team(context: Context<'_>, typed: &str) -> Choices {
    choices(roster(context).await.team_names().suggest(typed))
}

pub async fn topic(context: Context<'_>, typed: &str) -> Choices {
    choices(context.data().glossary.topics.suggest(typed))
}

pub async fn class(context: Context<'_>, typed: &str) -> Choices {
    choices(context.data().glossary.classes.suggest(typed))
}

pub async fn rank(_: Context<'_>, typed: &str) -> Choices {
    let ranks: Index<()> = SkillRank::all().rev().map(|rank| (rank.to_string(), ())).collect();
    choices(ranks.suggest(typed))
}
