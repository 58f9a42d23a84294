//! A request for advice in the user's own words, so that it can be kept and asked again of the roster as it is then.

use std::sync::Arc;

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::{Rules, SwitchChoices, Switches, Team};
use ringside_engine::Seed;
use ringside_engine::names::{Index, NotFound};
use ringside_engine::odds::STUDY_FIGHTS;
use serde::{Deserialize, Serialize};

use super::lineup::MAX_CANDIDATES;
use super::loadout::SwapCandidates;
use super::locks::Locks;
use super::{AdviceSetup, SearchSpace, build, lineup, loadout, locks};
use crate::InvalidSetup;
use crate::roster::{Remarks, Roster, SideError};

pub const MAX_OPPONENTS: usize = 8;

/// What advice is asked about: skills, starting cells, who plays, or stats.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// `assume` tries the whole class line even where a sheet lists what is owned.
    Loadout {
        assume: bool,
    },
    /// Any number of changes at once, with Fantomons too.
    Build {
        assume: bool,
    },
    Formation,
    Lineup {
        shortlist: Option<String>,
    },
    Stats {
        fighter: Option<String>,
    },
}

impl Topic {
    /// The most fights that are played where no number is named.
    pub fn usual_fights(&self) -> u32 {
        match self {
            Self::Build { .. } => 5 * STUDY_FIGHTS,
            Self::Formation => 2 * STUDY_FIGHTS,
            _ => STUDY_FIGHTS,
        }
    }
}

/// A request for advice in the user's own words, which can be kept and asked again.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct AdviceRequest {
    pub topic: Topic,
    pub team: String,
    /// If no opponent is named, the saved team's last match is used.
    pub against: Vec<String>,
    pub lock: String,
    pub switches: SwitchChoices,
    pub seed: Seed,
}

/// Why a request for advice is refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum AdviceError {
    #[error("you have asked for no odds of that team yet, so name whom it is against")]
    NoOpponent,
    #[error("advice is against at most {MAX_OPPONENTS} sides, not {0}")]
    Opponents(usize),
    #[error("this team has nothing to lock called {0}")]
    Lock(NotFound),
    #[error("this team has no fighter {0}")]
    Stranger(NotFound),

    #[error("a duel has no formation")]
    NoFormation,
    #[error("there is nothing to try, since no slot is free for a skill that is at hand")]
    NoFreeSlot,
    #[error("there is nothing to try, since every fighter is locked")]
    AllLocked,
    #[error("there is nothing to try, since there is nobody to bring in. Rivals and the opponents do not count")]
    NoCandidates,
    #[error(transparent)]
    Side(#[from] SideError),
    #[error(transparent)]
    Setup(InvalidSetup),
}

impl AdviceRequest {
    /// Asks for a team's best build against some others, all as the roster has them now.
    pub fn for_build(roster: &Roster, team: &Team, opponents: &[&Team], switches: Switches, seed: Seed) -> Self {
        let text = |team: &Team| roster.text_of(roster.side_of(&roster.key_of(team)).as_ref().unwrap_or(team));
        Self {
            topic: Topic::Build { assume: false },
            team: text(team),
            against: opponents.iter().copied().map(text).collect(),
            lock: String::new(),
            switches: switches.into(),
            seed,
        }
    }

    /// Refuses at once all that can be refused without a fight.
    pub fn brief(
        &self,
        content: &'static Content,
        roster: &Roster,
        corrections: &mut Remarks,
    ) -> Result<AdviceSetup, AdviceError> {
        let team = roster.side(&self.team, corrections)?;
        let (against, switches) = if self.against.is_empty() {
            let last = roster.saved(&team).and_then(|saved| saved.last_match.clone()).ok_or(AdviceError::NoOpponent)?;
            (vec![last.opponent], self.switches.over(last.switches))
        } else {
            (self.against.clone(), Switches::from(self.switches))
        };
        let opponents: Vec<_> =
            against.iter().map(|text| roster.sides(text, corrections)).flatten_ok().try_collect()?;
        if !(1..=MAX_OPPONENTS).contains(&opponents.len()) {
            return Err(AdviceError::Opponents(opponents.len()));
        }
        let phrases = locks::phrases(content, &team, matches!(self.topic, Topic::Loadout { .. } | Topic::Build { .. }));
        let locks = Locks::read(&phrases, &team, &self.lock).map_err(AdviceError::Lock)?;
        let estimator = Arc::new(roster.estimator(content));
        let seed = self.seed;
        let answering = if let Topic::Build { .. } = self.topic { &opponents[..] } else { &[] };
        let opponents_swaps = answering.iter().map(|opponent| swaps(content, roster, opponent, false)).collect();
        let space = SearchSpace::Formation;
        let brief = AdviceSetup { content, estimator, team, opponents, switches, seed, space, locks, opponents_swaps };
        for opponent in &brief.opponents {
            brief.worlds(&brief.team, opponent)?;
        }
        Ok(AdviceSetup { space: self.space(&brief, roster, corrections)?, ..brief })
    }

    fn space(
        &self,
        brief: &AdviceSetup,
        roster: &Roster,
        corrections: &mut Remarks,
    ) -> Result<SearchSpace, AdviceError> {
        let fighters = brief.team.members.iter().map(|member| &member.fighter).collect_vec();
        let is_all_locked = (0..fighters.len()).all(|member| brief.locks.is_locked(member, None));
        match &self.topic {
            &Topic::Loadout { assume } => {
                let choices = swaps(brief.content, roster, &brief.team, assume);
                let is_empty = loadout::runners(brief, &choices, false).is_empty();
                if is_empty { Err(AdviceError::NoFreeSlot) } else { Ok(SearchSpace::Loadout(choices)) }
            }
            &Topic::Build { assume } => {
                let choices = swaps(brief.content, roster, &brief.team, assume);
                let is_empty = build::singles(brief, &choices).is_empty();
                if is_empty { Err(AdviceError::NoFreeSlot) } else { Ok(SearchSpace::Build(choices)) }
            }
            Topic::Formation if brief.switches.rules == Rules::Duel => Err(AdviceError::NoFormation),
            Topic::Formation if is_all_locked => Err(AdviceError::AllLocked),
            Topic::Formation => Ok(SearchSpace::Formation),
            Topic::Lineup { .. } if lineup::openings(brief) == 0 => Err(AdviceError::AllLocked),
            Topic::Lineup { shortlist } => {
                let listed = shortlist.as_ref().map(|text| roster.fighters_listed(text, corrections)).transpose()?;
                pool(brief, roster, listed.as_ref().map(|listed| listed.iter().collect()))
            }
            Topic::Stats { fighter: None } => Ok(SearchSpace::Stats { member: (fighters.len() == 1).then_some(0) }),
            Topic::Stats { fighter: Some(name) } => {
                let names: Index<usize> = fighters.iter().map(|fighter| &fighter.name).zip(0..).collect();
                Ok(SearchSpace::Stats { member: Some(*names.get(name).map_err(AdviceError::Stranger)?) })
            }
        }
    }
}

fn swaps(content: &Content, roster: &Roster, team: &Team, assume: bool) -> Vec<SwapCandidates> {
    team.members.iter().map(|member| SwapCandidates::of(content, roster, &member.fighter, assume)).collect()
}

/// The candidates are the shortlist, or else the guild's own fighters that are not among the opponents. The team's
/// present members join them, unless a shortlist can fill the team without them.
fn pool(brief: &AdviceSetup, roster: &Roster, shortlist: Option<Vec<&Fighter>>) -> Result<SearchSpace, AdviceError> {
    let place = |fighter: &Fighter| brief.team.members.iter().position(|member| member.fighter.name == fighter.name);
    let is_free = |fighter: &&Fighter| place(fighter).is_none_or(|member| !brief.locks.is_locked(member, None));
    let is_opponent = |fighter: &Fighter| {
        brief.opponents.iter().flat_map(|team| &team.members).any(|member| member.fighter.name == fighter.name)
    };
    let is_complete = shortlist
        .as_ref()
        .is_some_and(|listed| listed.iter().copied().filter(is_free).count() >= lineup::openings(brief));
    let own_members = if is_complete { &[][..] } else { &brief.team.members[..] };
    let own = own_members.iter().map(|member| &member.fighter);
    let guild = || roster.fighters.iter().filter(|fighter| roster.is_own(fighter) && !is_opponent(fighter)).collect();
    let others = shortlist.unwrap_or_else(guild).into_iter();
    let others = others.sorted_by(|a, b| brief.content.rating(b).total_cmp(&brief.content.rating(a)));
    let pool = own.chain(others).unique_by(|fighter| &fighter.name).filter(is_free).collect_vec();
    if pool.iter().all(|fighter| place(fighter).is_some()) {
        return Err(AdviceError::NoCandidates);
    }
    let passed_over = pool.len().saturating_sub(MAX_CANDIDATES);
    Ok(SearchSpace::Lineup { pool: pool.into_iter().take(MAX_CANDIDATES).cloned().collect(), passed_over })
}
