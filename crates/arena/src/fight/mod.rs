//! A fight in progress. [`State`] holds it and answers questions about it; [`Fight`] changes it
//! and tells a sink. Each file adds the methods for one part of the rules.

mod board;
mod bonus;
mod cast;
mod choice;
mod clock;
mod condition;
mod context;
mod creature;
mod damage;
mod effect;
mod fall;
mod ground;
mod heal;
mod legal_choices;
mod movement;
mod opening;
mod planner;
mod position;
mod ruling;
mod snapshot;
mod status;
mod targets;
mod trigger;
mod turn;
mod unit;
mod unit_set;

use std::mem::ManuallyDrop;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use arrayvec::ArrayVec;
pub use choice::{Choice, Refusal};
pub use planner::Planner;
pub use position::Position;
use ringside_engine::{Outcome, Rolls, Sink};
pub use ruling::Ruling;
use serde::{Deserialize, Serialize};
pub use snapshot::{Field, Snapshot, UnitSnapshot};
pub use unit::Unit;
pub use unit_set::MAX_UNITS;

use self::board::Board;
use self::cast::{ActiveCast, Victim};
use self::ground::GroundEffect;
use self::turn::Turn;
use self::unit_set::UnitSet;
use crate::content::{Content, Scale};
use crate::event::{Event, UnitId};
use crate::formula::Battlefield;
use crate::grid::Cell;
use crate::setup::{Rules, Switches};

/// What every fight of a matchup shares.
#[derive(Debug)]
pub struct FightConfig {
    pub content: &'static Content,
    pub switches: Switches,
    pub governor: f64,
    pub planner: Planner,
    pub scales: Vec<Scale>,
}

/// One equipped skill of one fighter, as an index into [`FightConfig::scales`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ScaleId(pub u8);

impl ScaleId {
    pub const REFEREE: Self = Self(0);
}

/// A rising number that orders whatever happens in a fight, and tells one cast or one status from the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Serial(u32);

/// An arena fight or a duel at one moment: its units, its board and its dice.
#[derive(Debug, Clone)]
pub struct State {
    config: Arc<FightConfig>,
    pub rolls: Rolls,
    units: Vec<Unit>,
    living: UnitSet,
    sides: [UnitSet; 2],
    fighters: UnitSet,
    clones: UnitSet,
    /// The units that hold an aura.
    auras: UnitSet,
    /// These units are in Stealth or Shadow Form.
    hidden: UnitSet,
    /// These units hold a status that reacts to what other units do.
    watchers: UnitSet,
    /// These fighters have a Fantomon whose gauge is full, and whose adult is not out yet.
    full_gauges: UnitSet,
    /// The creatures that have left in this turn, whose ids the hits under way may still hold.
    departed: UnitSet,
    board: Board,
    ground: Vec<GroundEffect>,
    now: f64,
    round: u16,
    battlefield: Battlefield,
    fighter_turns: u32,
    all_turns: u32,
    turn: Option<Turn>,
    casting: Option<ActiveCast>,
    last_cast: Option<ActiveCast>,
    victims: ArrayVec<Victim, MAX_UNITS>,
    serial: Serial,
    pub outcome: Option<Outcome>,
}

impl State {
    pub fn new(config: Arc<FightConfig>, rolls: Rolls) -> Self {
        Self {
            board: Board::new(&config.content.tables.stage.walls),
            config,
            rolls,
            // Room for the usual crowd, so that a fight seldom allocates once it has begun.
            units: Vec::with_capacity(24),
            ground: Vec::with_capacity(64),
            living: UnitSet::EMPTY,
            sides: [UnitSet::EMPTY; 2],
            fighters: UnitSet::EMPTY,
            clones: UnitSet::EMPTY,
            auras: UnitSet::EMPTY,
            hidden: UnitSet::EMPTY,
            watchers: UnitSet::EMPTY,
            full_gauges: UnitSet::EMPTY,
            departed: UnitSet::EMPTY,
            now: 0.0,
            round: 0,
            battlefield: Battlefield::OFF,
            fighter_turns: 0,
            all_turns: 0,
            turn: None,
            casting: None,
            last_cast: None,
            victims: ArrayVec::new(),
            serial: Serial::default(),
            outcome: None,
        }
    }

    fn content(&self) -> &'static Content {
        self.config.content
    }

    fn scale(&self, id: ScaleId) -> &Scale {
        &self.config.scales[usize::from(id.0)]
    }

    fn next_serial(&mut self) -> Serial {
        self.serial.0 += 1;
        self.serial
    }

    fn has_grid(&self) -> bool {
        self.config.switches.rules == Rules::Arena
    }

    /// In a duel, everybody is beside everybody else.
    fn distance(&self, from: Cell, to: Cell) -> u8 {
        if self.has_grid() { from.distance(to) } else { u8::from(from != to) }
    }

    fn is_alive(&self, unit: UnitId) -> bool {
        self.living.contains(unit)
    }
}

impl Index<UnitId> for State {
    type Output = Unit;

    #[inline]
    fn index(&self, unit: UnitId) -> &Unit {
        &self.units[unit.index()]
    }
}

impl IndexMut<UnitId> for State {
    #[inline]
    fn index_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.units[unit.index()]
    }
}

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
