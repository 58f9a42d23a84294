//! A fight in progress. [`State`] holds it and answers questions about it; [`Fight`] changes it
//! and tells a sink. Each file adds the methods for one part of the rules.

mod board;
mod bonus;
mod cast;
mod choice;
mod clock;
mod condition;
mod config;
mod context;
mod counter;
mod creature;
mod damage;
mod effect;
mod effect_list;
mod fall;
mod firing;
mod ground;
mod heal;
mod held;
mod legal_choices;
mod movement;
mod opening;
mod pick;
mod planner;
mod position;
mod ruling;
mod scratch;
mod snapshot;
mod state;
mod status;
mod status_effects;
mod strike;
mod targets;
mod trigger;
mod turn;
mod unit;
mod unit_bonuses;
mod unit_set;

use std::mem::ManuallyDrop;
use std::ops::{Index, IndexMut};

pub use choice::{Choice, Refusal};
pub use config::{CompiledFighter, CompiledPet, Entrant, FightConfig, ScaleId};
pub use planner::Planner;
pub use position::Position;
use ringside_engine::Sink;
pub use ruling::Ruling;
pub use scratch::play_whole;
use serde::{Deserialize, Serialize};
pub use snapshot::{Field, Snapshot, UnitSnapshot};
pub use state::State;
pub use unit::{Sheet, Unit};
pub use unit_set::MAX_UNITS;

use crate::event::{Event, UnitId};

/// A rising number that orders whatever happens in a fight, and tells one cast or one status from the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Serial(u32);

/// A fight's state together with the sink for its events. Every change to the state goes through it.
pub struct Fight<'a, S> {
    state: &'a mut State,
    sink: &'a mut S,
}

impl<'a, S: Sink<Event>> Fight<'a, S> {
    pub fn new(state: &'a mut State, sink: &'a mut S) -> Self {
        Self { state, sink }
    }

    /// An event's labels have to be borrowed from the content. With no call to drop them, the compiler works
    /// out only the parts of an event that the sink reads.
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        self.sink.emit(&ManuallyDrop::new(event));
    }
}

impl<S> Index<UnitId> for Fight<'_, S> {
    type Output = Unit;

    #[inline]
    fn index(&self, unit: UnitId) -> &Unit {
        &self.state[unit]
    }
}

impl<S> IndexMut<UnitId> for Fight<'_, S> {
    #[inline]
    fn index_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.state[unit]
    }
}
