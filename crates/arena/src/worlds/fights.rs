//! The ways in which a match's fights are played in bulk.
//!
//! The engine is generic over its listener. These functions are not, so that it is compiled and optimised once, here,
//! and not again in each crate that asks for odds.

use ringside_engine::odds::{Effort, Halt, Odds};
use ringside_engine::{BattleSeed, FightNumber, Outcome, Rolls, Ruleset, Seed, UncertainMatch};

use super::Worlds;
use crate::details::Details;
use crate::event::Event;
use crate::margin::Margin;
use crate::tally::{ScoresByFight, Tally};

impl Worlds {
    /// Works out the odds, with a tally of what each fighter did. `draft` sees the odds as they sharpen.
    pub fn odds(
        &self,
        seed: Seed,
        fights: Option<u32>,
        effort: &Effort,
        draft: &mut dyn FnMut(&Odds<Tally>),
    ) -> Result<Odds<Tally>, Halt> {
        Odds::with_drafts(self, seed, fights, effort, draft)
    }

    /// Plays the same fights as [`Self::odds`], and counts only their outcomes.
    pub fn wins(&self, seed: Seed, fights: Option<u32>, effort: &Effort) -> Result<Odds<()>, Halt> {
        Odds::of(self, seed, fights, effort)
    }

    /// Plays the same fights as [`Self::odds`], and collects what went with winning and with losing.
    pub fn details(&self, seed: Seed, fights: Option<u32>, effort: &Effort) -> Result<Odds<Details>, Halt> {
        Odds::of(self, seed, fights, effort)
    }

    /// Plays the same fights as [`Self::odds`], and keeps the scores of each.
    pub fn scores(&self, seed: Seed, fights: u32, effort: &Effort) -> Result<Odds<ScoresByFight>, Halt> {
        Odds::of(self, seed, Some(fights), effort)
    }

    /// How one fight ends, and the first side's lead in HP.
    pub fn outcome_and_lead(&self, seed: Seed, fight: FightNumber) -> (Outcome, f64) {
        let mut margin = Margin::default();
        (self.fight(seed, fight, &mut margin), margin.lead())
    }

    /// All that happens in one fight.
    pub fn events(&self, seed: Seed, fight: FightNumber) -> Vec<Event> {
        let mut events = Vec::new();
        self.fight(seed, fight, &mut events);
        events
    }

    /// How a fight with these rolls ends in the world of these dice.
    pub fn outcome(&self, world: BattleSeed, rolls: Rolls) -> Outcome {
        self.in_world(world, |matchup| matchup.play(rolls, &mut ()))
    }
}
