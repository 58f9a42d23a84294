//! A boss battle's state, and the steps that change it.

mod action;
mod clock;
mod effect;
pub(crate) mod legal;
mod position;
mod ruling;
mod state_view;
mod status;
mod strike;
mod tactics;
mod telling;
mod trigger;
mod unit;
mod window;

use std::ops::{Index, IndexMut};

pub use position::Position;
use ringside_engine::{Outcome, Progress, Rolls, Seat, Sink};
pub use ruling::{MAX_MARKS, Ruling, USUAL_TURNS};
use serde::{Deserialize, Serialize};
pub use state_view::StateView;
pub use unit::{Sigil, StatusDuration, Unit};

use self::action::Action;
use crate::Matchup;
use crate::content::{GaugeId, Skill};
use crate::event::{Event, UnitId};

/// A battle has room for this many heroes and foes together.
pub const MAX_UNITS: usize = 16;
const TICKS_IN_ROUND: u32 = 10;
/// A battle ends after this many effects and events. A guild's own boss may set off any number, and its battle still
/// has to end and be stored.
const MAX_WORK: u32 = 60_000;

/// A set of units, held as one bit for each id.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitSet(u16);

impl UnitSet {
    pub fn contains(self, unit: UnitId) -> bool {
        self.0.checked_shr(unit.0.into()).is_some_and(|bits| bits & 1 == 1)
    }

    pub fn iter(self) -> impl Iterator<Item = UnitId> + Clone {
        let rest = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0).map(|bits| UnitId(bits.trailing_zeros() as u8))
    }

    fn set(&mut self, unit: UnitId, is_in: bool) {
        self.0 = self.0 & !(1 << unit.0) | u16::from(is_in) << unit.0;
    }
}

impl FromIterator<UnitId> for UnitSet {
    fn from_iter<I: IntoIterator<Item = UnitId>>(units: I) -> Self {
        Self(units.into_iter().fold(0, |bits, unit| bits | 1 << unit.0))
    }
}

/// What a seat does on its turn, or with a chance to react.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Use(Use),
    /// Ends the turn, or lets a chance to react go by.
    Pass,
}

/// A unit's choice of a skill, with its targets and any boost.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Use {
    pub unit: UnitId,
    /// This is the skill's index in the unit's kit.
    pub skill: u8,
    pub targets: UnitSet,
    pub boost: Option<Boost>,
    /// The place of a callcard in the hand, of a sigil in mind, or of the part to sketch.
    pub with: Option<u8>,
}

/// An extra price that a unit pays to improve a skill: its Groove's gauge, or becoming Exhausted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Boost {
    /// The number is an index into the Groove's ways to spend its gauge.
    Groove(u8),
    Exhaust,
}

/// Why a choice or a ruling is not allowed in a boss battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Illegal,
    NoSuchUnit,
    AboveMaxHp,
    NoSuchStatus,
    NoValor,
    NoSuchAdd,
    Crowded,
    TooManyMarks,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Turn {
    unit: UnitId,
    tp: u8,
    /// Whether the chance to interrupt the turn has passed.
    has_begun: bool,
    /// The skills that have been used or cancelled.
    spent: Vec<u8>,
    used_limit: bool,
    is_resourceful: bool,
    /// A Limit Break below full power only lends points. Each loan has the gauge, its points before, and the points
    /// lent.
    loans: Vec<(GaugeId, u16, u16)>,
}

/// A boss battle at one moment: its units, its clock and any action under way.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    pub(super) rolls: Rolls,
    pub(super) outcome: Option<Outcome>,
    units: Vec<Unit>,
    ticks: u32,
    turns: u32,
    work: u32,
    turn: Option<Turn>,
    /// The skill that is being used, while others may react to it.
    action: Option<Action>,
    /// These units may yet interrupt or react.
    deciding: UnitSet,
    windows: u32,
    /// For each kit, a bit for each skill whose flavour has been told.
    #[serde(default)]
    introduced: Vec<u64>,
}

impl State {
    pub(super) fn new(rolls: Rolls) -> Self {
        Self {
            rolls,
            outcome: None,
            units: Vec::new(),
            ticks: 0,
            turns: 0,
            work: 0,
            turn: None,
            action: None,
            deciding: UnitSet(0),
            windows: 0,
            introduced: Vec::new(),
        }
    }

    pub fn progress(&self) -> Progress {
        Progress { round: (self.ticks / TICKS_IN_ROUND + 1) as u16, turn: self.turns }
    }

    pub fn window(&self) -> Option<u32> {
        (self.deciding != UnitSet(0)).then_some(self.windows)
    }

    pub fn ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        (0..self.units.len() as u8).map(UnitId)
    }

    /// Whose turn it is, and the TP that is left.
    pub fn acting(&self) -> Option<(UnitId, u8)> {
        self.turn.as_ref().map(|turn| (turn.unit, turn.tp))
    }

    fn is_over_work_limit(&self) -> bool {
        self.work > MAX_WORK
    }

    fn turn_of(&mut self, unit: UnitId) -> Option<&mut Turn> {
        self.turn.as_mut().filter(|turn| turn.unit == unit)
    }
}

impl Index<UnitId> for State {
    type Output = Unit;

    fn index(&self, unit: UnitId) -> &Unit {
        &self.units[unit.index()]
    }
}

impl IndexMut<UnitId> for State {
    fn index_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.units[unit.index()]
    }
}

/// A boss battle's state together with the sink for its events, for as long as it is being changed.
pub(super) struct Battle<'a> {
    matchup: &'a Matchup,
    state: &'a mut State,
    sink: &'a mut dyn Sink<Event>,
    /// How many triggers are running inside each other.
    depth: u8,
}

impl<'a> Battle<'a> {
    pub fn new(matchup: &'a Matchup, state: &'a mut State, sink: &'a mut dyn Sink<Event>) -> Self {
        Self { matchup, state, sink, depth: 0 }
    }

    pub fn play(&mut self, seat: Seat, choice: Choice) -> Result<(), Refusal> {
        let view = self.view();
        let own: UnitSet = view.choosers().filter(|&unit| view.seat(unit) == seat).collect();
        match (choice, self.state.window()) {
            (Choice::Use(chosen), _) if !own.contains(chosen.unit) || !view.allows(&chosen) => {
                return Err(Refusal::Illegal);
            }
            (Choice::Pass, _) if own == UnitSet(0) => return Err(Refusal::Illegal),
            (Choice::Use(chosen), Some(_)) => self.react(&chosen),
            (Choice::Use(chosen), None) => self.declare(&chosen),
            (Choice::Pass, Some(_)) => {
                for unit in own.iter() {
                    self.state.deciding.set(unit, false);
                }
            }
            (Choice::Pass, None) => self.end_turn(),
        }
        self.run_to_choice();
        Ok(())
    }

    fn view(&self) -> StateView<'_> {
        self.matchup.view(self.state)
    }

    fn skill(&self, unit: UnitId, skill: u8) -> &'a Skill {
        &self.matchup.kits[self.state[unit].kit].skills[usize::from(skill)]
    }

    /// The event is only made for a sink that listens.
    fn emit(&mut self, event: impl FnOnce(StateView) -> Event) {
        self.state.work += 1;
        if self.sink.listens() {
            self.sink.emit(&event(self.matchup.view(self.state)));
        }
    }
}
