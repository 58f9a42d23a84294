//! All that changes in a fight.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use arrayvec::ArrayVec;
use ringside_engine::{Outcome, Rolls};

use super::board::Board;
use super::cast::{ActiveCast, Victim};
use super::ground::GroundEffect;
use super::turn::Turn;
use super::unit::Unit;
use super::unit_set::{MAX_UNITS, UnitSet};
use super::{FightConfig, ScaleId, Serial};
use crate::content::{Content, Scale};
use crate::event::UnitId;
use crate::formula::{Battlefield, Profile};
use crate::grid::{CELLS, Cell};
use crate::setup::{Rules, TEAM_SIZE};
use crate::stat::{StatSet, Stats};

/// An arena fight or a duel at one moment: its units, its board and its dice.
#[derive(Debug, Clone)]
pub struct State {
    pub(super) config: Arc<FightConfig>,
    pub rolls: Rolls,
    /// There is a place for every id, so that finding a unit takes no check. The first `unit_count` have been used.
    pub(super) units: [Unit; MAX_UNITS],
    pub(super) unit_count: usize,
    /// Each unit's stats, with all that its statuses add for as long as they are held.
    pub(super) totals: [Stats; MAX_UNITS],
    /// For each id, the units that it has ever put a status on.
    pub(super) recipients: [UnitSet; MAX_UNITS],
    pub(super) living: UnitSet,
    pub(super) sides: [UnitSet; 2],
    pub(super) fighters: UnitSet,
    pub(super) clones: UnitSet,
    /// The units that hold an aura, and the stats that any aura of this fight has given.
    pub(super) auras: UnitSet,
    pub(super) aura_stats: StatSet,
    /// These units are in Stealth or Shadow Form.
    pub(super) hidden: UnitSet,
    /// These units hold a status that reacts to what other units do.
    pub(super) watchers: UnitSet,
    /// These fighters have a Fantomon whose gauge is full, and whose adult is not out yet.
    pub(super) full_gauges: UnitSet,
    /// The creatures that have left in this turn, whose ids the hits under way may still hold.
    pub(super) departed: UnitSet,
    pub(super) board: Board,
    pub(super) ground: Vec<GroundEffect>,
    /// The fighters in the order in which they act before round 1.
    pub(super) opening_order: ArrayVec<UnitId, { 2 * TEAM_SIZE }>,
    pub(super) now: f64,
    pub(super) round: u16,
    pub(super) battlefield: Battlefield,
    pub(super) fighter_turns: u32,
    pub(super) all_turns: u32,
    pub(super) turn: Option<Turn>,
    pub(super) casting: Option<ActiveCast>,
    pub(super) last_cast: Option<ActiveCast>,
    pub(super) victims: ArrayVec<Victim, MAX_UNITS>,
    pub(super) serial: Serial,
    pub outcome: Option<Outcome>,
}

impl State {
    pub fn new(config: &Arc<FightConfig>, rolls: Rolls) -> Box<Self> {
        Box::new(Self {
            config: Arc::clone(config),
            rolls,
            units: std::array::from_fn(|_| config.entrants[0].unit.clone()),
            unit_count: 0,
            totals: [Stats::default(); MAX_UNITS],
            recipients: [UnitSet::EMPTY; MAX_UNITS],
            living: UnitSet::EMPTY,
            sides: [UnitSet::EMPTY; 2],
            fighters: UnitSet::EMPTY,
            clones: UnitSet::EMPTY,
            auras: UnitSet::EMPTY,
            aura_stats: StatSet::default(),
            hidden: UnitSet::EMPTY,
            watchers: UnitSet::EMPTY,
            full_gauges: UnitSet::EMPTY,
            departed: UnitSet::EMPTY,
            board: Board::new(&config.content.tables.stage.walls),
            ground: Vec::new(),
            opening_order: ArrayVec::new(),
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
        })
    }

    /// Makes room for all that a fight can bring, so that none allocates.
    pub(super) fn reserve(&mut self) {
        self.units.iter_mut().for_each(Unit::reserve);
        self.ground.reserve(2 * CELLS);
    }

    /// Becomes a copy of another state in the room that it has, but keeps its rolls.
    pub(super) fn copy_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.config, &other.config) {
            self.config = Arc::clone(&other.config);
        }
        for (unit, other) in self.units.iter_mut().zip(&other.units[..other.unit_count]) {
            unit.copy_from(other);
        }
        for (totals, other) in self.totals.iter_mut().zip(&other.totals[..other.unit_count]) {
            *totals = *other;
        }
        self.ground.clone_from(&other.ground);
        self.victims.clone_from(&other.victims);
        self.opening_order.clone_from(&other.opening_order);
        // With no `..` in the pattern, a field that is added to the state cannot be forgotten here.
        Self {
            config: _,
            rolls: _,
            units: _,
            totals: _,
            ground: _,
            victims: _,
            opening_order: _,
            unit_count: self.unit_count,
            recipients: self.recipients,
            living: self.living,
            sides: self.sides,
            fighters: self.fighters,
            clones: self.clones,
            auras: self.auras,
            aura_stats: self.aura_stats,
            hidden: self.hidden,
            watchers: self.watchers,
            full_gauges: self.full_gauges,
            departed: self.departed,
            board: self.board,
            now: self.now,
            round: self.round,
            battlefield: self.battlefield,
            fighter_turns: self.fighter_turns,
            all_turns: self.all_turns,
            turn: self.turn,
            casting: self.casting,
            last_cast: self.last_cast,
            serial: self.serial,
            outcome: self.outcome,
        } = *other;
    }

    #[inline]
    pub(super) fn content(&self) -> &'static Content {
        self.config.content
    }

    #[inline]
    pub(super) fn scale(&self, id: ScaleId) -> &Scale<'static> {
        &self.config.scales[usize::from(id.0)]
    }

    #[inline]
    pub(super) fn totals(&self, unit: UnitId) -> &Stats {
        &self.totals[unit.index() % MAX_UNITS]
    }

    #[inline]
    pub(super) fn totals_mut(&mut self, unit: UnitId) -> &mut Stats {
        &mut self.totals[unit.index() % MAX_UNITS]
    }

    /// A unit's stats without the bonuses that depend on the moment.
    #[inline]
    pub(super) fn profile(&self, unit: UnitId) -> Profile<'_> {
        self[unit].profile(self.totals(unit))
    }

    #[inline]
    pub(super) fn next_serial(&mut self) -> Serial {
        self.serial.0 += 1;
        self.serial
    }

    #[inline]
    pub(super) fn has_grid(&self) -> bool {
        self.config.switches.rules == Rules::Arena
    }

    /// In a duel, everybody is beside everybody else.
    #[inline]
    pub(super) fn distance(&self, from: Cell, to: Cell) -> u8 {
        if self.has_grid() { from.distance(to) } else { u8::from(from != to) }
    }

    #[inline]
    pub(super) fn is_alive(&self, unit: UnitId) -> bool {
        self.living.contains(unit)
    }
}

impl Index<UnitId> for State {
    type Output = Unit;

    #[inline]
    fn index(&self, unit: UnitId) -> &Unit {
        &self.units[unit.index() % MAX_UNITS]
    }
}

impl IndexMut<UnitId> for State {
    #[inline]
    fn index_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.units[unit.index() % MAX_UNITS]
    }
}
