//! One finished fight, with all that is needed to tell it again.

use serde::{Deserialize, Serialize};

use super::event::Event;
use super::setup::Setup;
use super::tally::Tally;
use super::{Caveat, Matchup};
use crate::rules::{FightNumber, Outcome, Rolls, Ruleset, Seed, Sink};

/// It goes up when the same setup and seed would play out differently.
const ENGINE_VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub engine: u32,
    /// The hash of the content that it was fought with.
    pub content: String,
    pub setup: Setup,
    pub seed: Seed,
    pub fight: FightNumber,
    pub caveats: Vec<Caveat>,
    pub outcome: Outcome,
    pub events: Vec<Event>,
}

impl Record {
    pub fn play(matchup: &Matchup, seed: Seed, fight: FightNumber) -> Self {
        let mut events = Vec::new();
        let outcome = matchup.play(Rolls::new(seed, fight), &mut events);
        let (content, setup) = (matchup.content().hash.clone(), matchup.setup().clone());
        Self {
            engine: ENGINE_VERSION,
            content,
            setup,
            seed,
            fight,
            caveats: matchup.caveats().to_vec(),
            outcome,
            events,
        }
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.events.iter().for_each(|event| tally.emit(event.clone()));
        tally
    }
}
