//! The rulesets. A battle is a pure function of its rules, setup, seed and inputs, so nothing
//! below here touches I/O, a clock, async code, Discord or SQL.

pub mod arena;
mod rolls;

use serde::{Deserialize, Serialize};

pub use rolls::{FightNumber, Rolls, Seed};

/// The rules that a battle is played under.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// Team Challenge: up to four a side, on the grid.
    #[default]
    Arena,
    /// One against one, without position.
    Duel,
}

/// One of the teams in a battle, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Side(pub u8);

impl Side {
    pub const BOTH: [Self; 2] = [Self(0), Self(1)];

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A place in a battle from which someone makes choices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seat(pub u8);

/// How a battle ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Nobody, in a draw.
    pub winner: Option<Side>,
    pub rounds: u16,
    /// The turns that seats took.
    pub turns: u32,
    /// Whether the round cap decided it.
    pub timed_out: bool,
}

/// Where a battle's events go. `()` hears nothing, and the compiler then builds no events.
pub trait Sink<E> {
    fn emit(&mut self, event: E);
}

impl<E> Sink<E> for () {
    #[inline(always)]
    fn emit(&mut self, _: E) {}
}

impl<E> Sink<E> for Vec<E> {
    fn emit(&mut self, event: E) {
        self.push(event);
    }
}

/// A sink that sums up fights. Each thread has its own, and they are merged in any order.
pub trait Collector<E>: Sink<E> + Default + Send {
    fn merge(&mut self, other: Self);
}

/// A set of rules bound to one setup. The state rests wherever a seat has to choose, which may be
/// in the middle of someone else's action, and several seats may be waited for at once.
pub trait Ruleset: Sync {
    type State: Clone;
    type Choice;
    type Refusal: std::error::Error;
    type Event;

    /// Plays up to the first choice.
    fn start(&self, rolls: Rolls, sink: &mut impl Sink<Self::Event>) -> Self::State;

    /// The seats that may act now. There is at least one until the battle has an outcome.
    fn waiting(&self, state: &Self::State) -> impl Iterator<Item = Seat>;

    /// What the game's own AI would do. It may roll, and changes nothing else.
    fn choose(&self, state: &mut Self::State, seat: Seat) -> Self::Choice;

    /// Plays a choice and goes on to the next one. A refused choice changes nothing.
    fn apply(
        &self,
        state: &mut Self::State,
        seat: Seat,
        choice: Self::Choice,
        sink: &mut impl Sink<Self::Event>,
    ) -> Result<(), Self::Refusal>;

    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// Plays a whole battle with the AI in every seat.
    fn play(&self, rolls: Rolls, sink: &mut impl Sink<Self::Event>) -> Outcome {
        let mut state = self.start(rolls, sink);
        loop {
            if let Some(outcome) = self.outcome(&state) {
                return outcome;
            }
            let seat = self.waiting(&state).next().expect("an open battle waits for a seat");
            let choice = self.choose(&mut state, seat);
            self.apply(&mut state, seat, choice, sink).expect("the AI makes legal choices");
        }
    }
}
