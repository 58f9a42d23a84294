//! The odds of an arena match over all that is not known about it, and what they hang on.

pub mod why;

use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;
use ringside_arena::details::Details;
use ringside_arena::estimate::Estimator;
use ringside_arena::setup::{Rules, Setup, Team};
use ringside_arena::stat::Stat;
use ringside_arena::tally::Tally;
use ringside_arena::worlds::{Unknown, Worlds};
use ringside_engine::odds::influence::influence;
use ringside_engine::odds::{Effort, Halt, Odds, QUICK_FIGHTS};
use ringside_engine::stored::Prediction;
use ringside_engine::{BattleSeed, FightNumber, ItemId, Seed, Side};
use ringside_message::figures::counted;
use serde::{Deserialize, Serialize};

use crate::{InvalidSetup, view};

/// How much weaker and stronger a [`Swing`] tries an estimate, in all four core stats.
const SWING: f64 = 0.1;
/// The unknowns are weighed on this many worlds at the most.
const MAX_WEIGHED_WORLDS: usize = 1_000;
/// An unknown is named if its influence is this many standard errors. Some fifty may be weighed at once.
const CLEAR_INFLUENCE: f64 = 2.5;
/// A second unknown is named too if its influence is at least this share of the first's.
const NEAR_INFLUENCE: f64 = 0.75;
/// Odds from fewer fights than this say so when a result is about to be held against them.
const FEW_FIGHTS: u32 = 100;
/// How far a typical win is looked for when its own fight has come to go the other way.
const MAX_SEARCHED_FIGHTS: u32 = 1_000;

/// A request for the odds of one match. It gives the same answer whenever it is asked of the same roster.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OddsQuestion {
    pub setup: Setup,
    pub seed: Seed,
    /// The number of fights to play. With `None`, fights are played until the chance is precise enough.
    pub fights: Option<u32>,
    /// A typical winning fight for each side. They are filled in once the question has been answered.
    pub typical_wins: [Option<FightNumber>; 2],
}

/// The odds of an arena match over all that is not known about it, and the unknowns that they hang on.
pub struct MatchForecast {
    pub worlds: Worlds,
    pub odds: Odds<Tally>,
    /// The one or two unknowns that move the chance most, if any clearly does.
    pub key_unknowns: Vec<Unknown>,
    /// The time limit, if it cut the fights short.
    pub time_limit_hit: Option<Duration>,
}

/// Why fights gave no answer.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum FightError {
    #[error(transparent)]
    Setup(InvalidSetup),
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// The first side's share of wins if one side's estimates are off.
#[derive(Debug, Serialize)]
pub struct Swing {
    pub side: Side,
    pub fighters: Vec<String>,
    pub weaker: f64,
    pub stronger: f64,
}

impl OddsQuestion {
    pub fn new(setup: Setup, seed: Seed, fights: Option<u32>) -> Self {
        Self { setup, seed, fights, typical_wins: [None; 2] }
    }

    /// Returns the question in the form that is kept, so that it can be asked again of exactly the fights that were
    /// played.
    pub fn answered<C>(self, odds: &Odds<C>) -> Self {
        Self { fights: Some(odds.fights), typical_wins: Side::BOTH.map(|side| odds.typical_win(side)), ..self }
    }

    /// Returns the prediction to store for this question, once it is answered. `chance` is the first side's.
    pub fn prediction(&self, chance: f64, edition: String) -> Prediction {
        let Setup { teams, switches } = &self.setup;
        let members = || self.setup.members().map(|(_, member)| member);
        let terms = [
            (switches.rules == Rules::Duel).then(|| "duel".to_owned()),
            self.fights.filter(|&fights| fights < FEW_FIGHTS).map(|fights| counted(fights, "fight")),
            members().any(|member| member.is_edited).then(|| "edited builds".to_owned()),
        ];
        Prediction {
            fighters: teams.each_ref().map(fighter_ids),
            titles: teams.each_ref().map(Team::title),
            chance,
            terms: terms.into_iter().flatten().chain(view::odds::unusual(*switches)).join(", "),
            is_what_if: members().any(|member| member.fighter.sheet != member.pasted().sheet),
            edition,
        }
    }

    pub fn effort(&self, time: Option<Duration>) -> Effort {
        Effort::for_odds(self.fights, time)
    }

    pub fn worlds(&self, estimator: &Estimator) -> Result<Worlds, FightError> {
        Ok(Worlds::new(estimator, self.setup.clone())?)
    }

    /// `draft` sees the odds as they sharpen.
    pub fn forecast(
        &self,
        worlds: Worlds,
        effort: &Effort,
        mut draft: impl FnMut(&Setup, &Odds<Tally>),
    ) -> Result<MatchForecast, FightError> {
        let setup = worlds.central().setup();
        let odds = worlds.odds(self.seed, self.fights, effort, &mut |odds| draft(setup, odds))?;
        Ok(MatchForecast {
            key_unknowns: key_unknowns(&worlds, &odds),
            odds,
            worlds,
            time_limit_hit: effort.time_limit_hit(),
        })
    }

    /// Plays the same fights as [`Self::forecast`], but collects only who won.
    pub fn wins(&self, worlds: &Worlds, effort: &Effort) -> Result<Odds<()>, FightError> {
        Ok(worlds.wins(self.seed, self.fights, effort)?)
    }

    pub fn details(&self, worlds: &Worlds, effort: &Effort) -> Result<Odds<Details>, FightError> {
        Ok(worlds.details(self.seed, self.fights, effort)?)
    }

    /// Finds the seed of a fight that goes as this typical win did. That is the fight itself, unless the estimates have
    /// moved since. Returns `None` if the fight was not a typical win.
    pub fn like_typical_win(&self, worlds: &Worlds, fight: FightNumber) -> Option<BattleSeed> {
        let winner = Side::BOTH.into_iter().find(|side| self.typical_wins[side.index()] == Some(fight))?;
        let mut fights = (fight.0..fight.0 + MAX_SEARCHED_FIGHTS).map(FightNumber);
        let found = fights.find(|&fight| worlds.outcome_and_lead(self.seed, fight).0.winner == Some(winner));
        found.map(|fight| BattleSeed::Open(self.seed, fight))
    }

    /// Returns a swing for each side that has estimates.
    pub fn swings(&self, estimator: &Estimator) -> Result<Vec<Swing>, FightError> {
        Side::BOTH.into_iter().filter_map(|side| self.swing(estimator, side).transpose()).collect()
    }

    fn swing(&self, estimator: &Estimator, side: Side) -> Result<Option<Swing>, FightError> {
        let estimated = self.setup.fighters().filter(|(own, fighter)| *own == side && fighter.is_estimated());
        let fighters = estimated.map(|(_, fighter)| fighter.name.clone()).collect_vec();
        if fighters.is_empty() {
            return Ok(None);
        }
        let share = |factor: f64| {
            let fights = self.fights.map_or(QUICK_FIGHTS, |fights| fights.min(QUICK_FIGHTS));
            let mut swung = Self { fights: Some(fights), ..self.clone() };
            let members = swung.setup.teams[side.index()].members.iter_mut();
            for member in members.filter(|member| member.fighter.is_estimated()) {
                for stat in Stat::CORE {
                    member.build_mut().sheet[stat].flat *= factor;
                }
            }
            swung.wins(&swung.worlds(estimator)?, &swung.effort(None)).map(|odds| odds.share(Side(0)))
        };
        Ok(Some(Swing { side, fighters, weaker: share(1.0 - SWING)?, stronger: share(1.0 + SWING)? }))
    }
}

/// Returns a side's stored fighters, in an order that is the same for any way of naming them.
pub fn fighter_ids(team: &Team) -> Vec<ItemId> {
    team.members.iter().filter_map(|member| member.fighter.id).sorted().collect()
}

pub(crate) fn key_unknowns<C>(worlds: &Worlds, odds: &Odds<C>) -> Vec<Unknown> {
    if odds.spread(Side(0)).variance == 0.0 {
        return Vec::new();
    }
    let unknowns = worlds.unknowns();
    let mut shares = odds.shares_by_world();
    shares.truncate(MAX_WEIGHED_WORLDS);
    let seed = odds.seed;
    let features_in = |world| {
        let world = worlds.draw(BattleSeed::Open(seed, FightNumber::first_of_world(world)));
        unknowns.iter().map(|unknown| unknown.features(&world)).collect_vec()
    };
    let mut features: Vec<_> = (0..shares.len() as u32).into_par_iter().map(features_in).collect();
    let influences = unknowns.iter().enumerate().map(|(place, &unknown)| {
        let own = features.iter_mut().map(|world| std::mem::take(&mut world[place])).collect_vec();
        (unknown, influence(&own, &shares))
    });
    let ranked = influences.sorted_by(|a, b| b.1.total_cmp(&a.1)).take(2).collect_vec();
    let least = ranked.first().map_or(0.0, |first| NEAR_INFLUENCE * first.1).max(CLEAR_INFLUENCE);
    ranked.into_iter().filter(|&(_, influence)| influence >= least).map(|(unknown, _)| unknown).collect()
}

#[cfg(test)]
mod tests;
