//! What all of Ringside's games share: the traits of a ruleset, its dice, Monte Carlo odds, content files and fuzzy names.
//!
//! A battle is a pure function of its rules, setup, seed and inputs, so nothing here touches I/O, async code, Discord or
//! SQL. Only [`odds::Effort`] reads a clock, to know when to stop.

mod fidelity;
pub mod files;
mod ids;
pub mod names;
pub mod odds;
mod rolls;
pub mod scan;
pub mod stored;

use std::fmt::Debug;

pub use fidelity::{Caveat, Fidelity};
pub use ids::{
    BattleId, BattleNumber, Caller, ChangeId, ChannelId, GuildId, ItemId, MessageId, PredictionId, ReportId, RoleId,
    RulesId, UserId,
};
pub use rolls::{BattleSeed, FIGHTS_PER_WORLD, FightNumber, Rolls, Seed};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A unit's HP, max HP and shield at one moment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vitals {
    pub hp: u64,
    pub max_hp: u64,
    pub shield: u64,
}

/// How a battle ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// A draw has no winner.
    pub winner: Option<Side>,
    pub rounds: u16,
    /// The turns that seats took.
    pub turns: u32,
    /// Whether the round cap decided the battle.
    pub timed_out: bool,
}

/// Where a battle's events go. `()` hears nothing, and the compiler then builds no events.
pub trait Sink<E> {
    fn emit(&mut self, event: &E);

    /// Returns whether events are wanted, so that an engine can skip making costly ones.
    fn listens(&self) -> bool {
        true
    }
}

impl<E> Sink<E> for () {
    #[inline(always)]
    fn emit(&mut self, _: &E) {}

    fn listens(&self) -> bool {
        false
    }
}

impl<E: Clone> Sink<E> for Vec<E> {
    fn emit(&mut self, event: &E) {
        self.push(event.clone());
    }
}

/// A sink that sums up fights. Each thread has its own, and they are merged in any order.
pub trait Collector<E>: Sink<E> + Default + Send {
    fn merge(&mut self, other: Self);
}

impl<E> Collector<E> for () {
    fn merge(&mut self, (): Self) {}
}

/// How far a battle has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub round: u16,
    /// This number changes whenever one turn gives way to the next.
    pub turn: u32,
}

/// A choice that is made outside its seat's turn.
#[derive(Debug, Clone, Copy)]
pub struct Reaction<'a> {
    pub skill: &'a str,
    /// Whether the AI would think of reacting this way now.
    pub is_timely: bool,
}

/// A state that was made from a stored position, perhaps under other content than it was played with.
#[derive(Debug)]
pub struct Restored<S> {
    pub state: S,
    /// The names of what the position has and the content lacks. The state goes without them.
    pub missing: Vec<String>,
}

/// The bounds on any value that a battle's record holds.
pub trait RecordValue: Debug + Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync {}

impl<T: Debug + Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync> RecordValue for T {}

/// A set of rules bound to one setup. The state rests wherever a seat has to choose, which may be
/// in the middle of someone else's action, and several seats may be waited for at once.
pub trait Ruleset: Send + Sync {
    type State: Clone + Send + Sync;
    type Choice: RecordValue;
    type Ruling: RecordValue;
    /// Why a choice or a ruling is not allowed. It has no words: the game's view gives it those.
    type Refusal: Debug;
    type Event: RecordValue;

    /// Plays up to the first choice.
    fn start(&self, rolls: Rolls, sink: &mut impl Sink<Self::Event>) -> Self::State;

    /// The seats that may act now. There is at least one until the battle has an outcome.
    fn waiting(&self, state: &Self::State) -> impl Iterator<Item = Seat>;

    /// What a person in this seat may choose. With none, the seat is out of their hands.
    fn legal(&self, state: &Self::State, seat: Seat) -> Vec<Self::Choice>;

    /// The choice of a waiting seat that does nothing.
    fn pass(&self, state: &Self::State, seat: Seat) -> Self::Choice;

    /// What the game's own AI would do. It may roll, and changes nothing that can be seen.
    fn choose(&self, state: &mut Self::State, seat: Seat) -> Self::Choice;

    /// Plays a choice and goes on to the next one. A refused choice changes nothing.
    fn apply(
        &self,
        state: &mut Self::State,
        seat: Seat,
        choice: Self::Choice,
        sink: &mut impl Sink<Self::Event>,
    ) -> Result<(), Self::Refusal>;

    /// Applies a referee's ruling and goes on to the next choice. A refused ruling changes nothing.
    fn rule(
        &self,
        state: &mut Self::State,
        ruling: &Self::Ruling,
        sink: &mut impl Sink<Self::Event>,
    ) -> Result<(), Self::Refusal>;

    /// Ends the battle where it stands.
    fn stop(&self, state: &mut Self::State, winner: Option<Side>, sink: &mut impl Sink<Self::Event>);

    fn reseed(&self, state: &mut Self::State, rolls: Rolls);

    fn progress(&self, state: &Self::State) -> Progress;

    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// Returns the number of the open window, in which the waiting seats may react to something or pass. It stays the
    /// same until all have answered, though a reaction can change what the others may choose.
    fn window(&self, _: &Self::State) -> Option<u32> {
        None
    }

    fn reaction(&self, _: &Self::State, _: &Self::Choice) -> Option<Reaction<'_>> {
        None
    }

    /// Plays a whole battle with the AI in every seat.
    fn play(&self, rolls: Rolls, sink: &mut impl Sink<Self::Event>) -> Outcome {
        self.play_out(self.start(rolls, sink), sink)
    }

    fn play_out(&self, mut state: Self::State, sink: &mut impl Sink<Self::Event>) -> Outcome {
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

/// A match of which some parts may not be known. It has a ruleset for each world, which is one draw of those parts.
pub trait UncertainMatch: Sync {
    type Rules: Ruleset;

    fn has_unknowns(&self) -> bool;

    /// Hands `play` the world that a battle with this seed is fought in.
    fn in_world<T>(&self, seed: BattleSeed, play: impl FnOnce(&Self::Rules) -> T) -> T;

    /// Plays one fight of a seed in its world, with the AI in every seat.
    fn fight(&self, seed: Seed, fight: FightNumber, sink: &mut impl Sink<<Self::Rules as Ruleset>::Event>) -> Outcome {
        self.in_world(BattleSeed::Open(seed, fight), |world| world.play(Rolls::new(seed, fight), sink))
    }
}

/// A ruleset by itself is a match with one world.
impl<R: Ruleset> UncertainMatch for R {
    type Rules = Self;

    fn has_unknowns(&self) -> bool {
        false
    }

    fn in_world<T>(&self, _: BattleSeed, play: impl FnOnce(&Self) -> T) -> T {
        play(self)
    }
}
