//! All that changes in a fight.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use arrayvec::ArrayVec;
use enum_map::EnumMap;
use ringside_engine::{Outcome, Rolls};

use super::board::Board;
use super::bonus::ReplacedStats;
use super::cast::{ActiveCast, Victim};
use super::ground::GroundEffect;
use super::turn::Turn;
use super::unit::Unit;
use super::unit_set::{MAX_UNITS, UnitSet};
use super::{FightConfig, ScaleId, Serial};
use crate::content::{Content, Scale};
use crate::event::{Role, UnitId};
use crate::factors::Factors;
use crate::formula::Battlefield;
use crate::grid::{CELLS, Cell};
use crate::setup::{Rules, TEAM_SIZE};
use crate::stat::StatSet;

/// A unit and its factors, which lie side by side since they are asked for together.
#[derive(Debug, Clone)]
pub(super) struct UnitPlace {
    pub unit: Unit,
    /// Its stats, with all that its statuses add for as long as they are held.
    pub factors: Factors,
}

/// An arena fight or a duel at one moment: its units, its board and its dice.
#[derive(Debug, Clone)]
pub struct State {
    pub(super) config: Arc<FightConfig>,
    /// These three follow from the config, and are asked for all the time.
    content: &'static Content,
    has_grid: bool,
    pub(super) governors: EnumMap<Role, f64>,
    pub rolls: Rolls,
    /// There is a place for every id, so that finding a unit takes no check. The first `unit_count` have been used.
    pub(super) places: [UnitPlace; MAX_UNITS],
    pub(super) unit_count: usize,

    /// For each id, the units that it has ever put a status on.
    pub(super) recipients: [UnitSet; MAX_UNITS],
    pub(super) living: UnitSet,
    /// Whether one side has no fighter left.
    is_decided: bool,
    pub(super) sides: [UnitSet; 2],
    pub(super) fighters: UnitSet,
    pub(super) clones: UnitSet,
    /// The units that hold an aura, and the stats that any aura of this fight has given.
    pub(super) auras: UnitSet,
    pub(super) aura_stats: StatSet,
    /// These units are in Stealth or Shadow Form.
    pub(super) hidden: UnitSet,
    pub(super) marked: UnitSet,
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
    /// The victims of the attacks under way. Those of the innermost begin at `first_victim`.
    pub(super) victims: ArrayVec<Victim, MAX_UNITS>,
    pub(super) first_victim: usize,
    /// Each bonus that applies to the hit or the heal at hand has left the stat's earlier value here.
    pub(super) replaced: ReplacedStats,
    pub(super) serial: Serial,
    pub outcome: Option<Outcome>,
}

impl State {
    pub fn new(config: &Arc<FightConfig>, rolls: Rolls) -> Box<Self> {
        Box::new(Self {
            config: Arc::clone(config),
            content: config.content,
            has_grid: config.switches.rules == Rules::Arena,
            governors: governors(config),
            rolls,
            places: std::array::from_fn(|_| UnitPlace {
                unit: config.lineup[0].fighter.unit.clone(),
                factors: Factors::default(),
            }),
            unit_count: 0,

            recipients: [UnitSet::EMPTY; MAX_UNITS],
            living: UnitSet::EMPTY,
            is_decided: false,
            sides: [UnitSet::EMPTY; 2],
            fighters: UnitSet::EMPTY,
            clones: UnitSet::EMPTY,
            auras: UnitSet::EMPTY,
            aura_stats: StatSet::default(),
            hidden: UnitSet::EMPTY,
            marked: UnitSet::EMPTY,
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
            first_victim: 0,
            replaced: ReplacedStats::new(),
            serial: Serial::default(),
            outcome: None,
        })
    }

    /// Makes a state that nobody has entered one of another matchup with the same content.
    pub(super) fn set_config(&mut self, config: &Arc<FightConfig>) {
        self.config = Arc::clone(config);
        self.has_grid = config.switches.rules == Rules::Arena;
        self.governors = governors(config);
    }

    /// Makes room for all that a fight can bring, so that none allocates.
    pub(super) fn reserve(&mut self) {
        self.places.iter_mut().for_each(|place| place.unit.reserve());
        self.ground.reserve(2 * CELLS);
    }

    /// Becomes a copy of another state in the room that it has, but keeps its rolls. No attack is under way in either.
    pub(super) fn copy_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.config, &other.config) {
            self.config = Arc::clone(&other.config);
        }
        for (place, other) in self.places.iter_mut().zip(&other.places[..other.unit_count]) {
            place.unit.copy_from(&other.unit);
            place.factors = other.factors;
        }
        self.ground.clone_from(&other.ground);

        self.opening_order.clone_from(&other.opening_order);
        // With no `..` in the pattern, a field that is added to the state cannot be forgotten here.
        Self {
            config: _,
            content: self.content,
            has_grid: self.has_grid,
            governors: self.governors,
            rolls: _,
            places: _,
            ground: _,
            victims: _,
            first_victim: _,
            replaced: _,
            opening_order: _,
            unit_count: self.unit_count,
            recipients: self.recipients,
            living: self.living,
            is_decided: self.is_decided,
            sides: self.sides,
            fighters: self.fighters,
            clones: self.clones,
            auras: self.auras,
            aura_stats: self.aura_stats,
            hidden: self.hidden,
            marked: self.marked,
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

    /// The units whose places have been used, whether or not they are still in play.
    pub(super) fn units(&self) -> impl Iterator<Item = &Unit> {
        self.places[..self.unit_count].iter().map(|place| &place.unit)
    }

    #[inline]
    pub(super) fn content(&self) -> &'static Content {
        self.content
    }

    #[inline]
    pub(super) fn scale(&self, id: ScaleId) -> &Scale<'static> {
        &self.config.scales[usize::from(id.0)]
    }

    #[inline]
    pub(super) fn factors(&self, unit: UnitId) -> &Factors {
        &self.places[unit.place()].factors
    }

    #[inline]
    pub(super) fn next_serial(&mut self) -> Serial {
        self.serial.0 += 1;
        self.serial
    }

    #[inline]
    pub(super) fn has_grid(&self) -> bool {
        self.has_grid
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

    #[inline]
    pub(super) fn set_alive(&mut self, unit: UnitId, is_alive: bool) {
        self.living.set(unit, is_alive);
        self.board.note_change();
        self.is_decided = self.sides.iter().any(|&side| (side & self.fighters & self.living).is_empty());
    }

    #[inline]
    pub(super) fn is_decided(&self) -> bool {
        self.is_decided
    }
}

/// The governor spares summons, whose numbers do not grow with rank.
fn governors(config: &FightConfig) -> EnumMap<Role, f64> {
    EnumMap::from_fn(|role| if role == Role::Summon { 1.0 } else { config.governor })
}

impl Index<UnitId> for State {
    type Output = Unit;

    #[inline]
    fn index(&self, unit: UnitId) -> &Unit {
        &self.places[unit.place()].unit
    }
}

impl IndexMut<UnitId> for State {
    #[inline]
    fn index_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.places[unit.place()].unit
    }
}
