//! A fighter or a creature on the board.

use std::sync::Arc;

use arrayvec::ArrayVec;
use ringside_engine::Side;

use super::counter::KeptCounter;
use super::held::{ActiveStatus, HeldStatuses, MAX_HELD};
use super::unit_bonuses::UnitBonuses;
use super::unit_set::UnitSet;
use super::{ScaleId, Serial};
use crate::content::{Adult, Family, Opening, Rule, StatusFeature, StatusGroup, Technique, TriggerEvent};
use crate::event::{Role, UnitId, Vitals};
use crate::factors::Factors;
use crate::fighter::SLOTS;
use crate::formula::whole;
use crate::grid::Cell;
use crate::stat::{Bases, Pair, Stat, Stats};

const _: () = assert!(size_of::<Unit>() <= 832);

/// What no fight changes of a fighter. Its creatures borrow it too.
#[derive(Debug)]
pub struct Sheet {
    pub stats: Stats,
    pub bases: Bases,
    pub factors: Factors,
    pub speed_scale: f64,
}

impl Sheet {
    #[inline]
    pub fn new(stats: Stats, bases: Bases, speed_scale: f64) -> Self {
        Self { factors: Factors::new(&stats, &bases), stats, bases, speed_scale }
    }
}

/// A fighter or a creature in a fight, with its stats, its skills and its statuses.
#[derive(Debug, Clone)]
pub struct Unit {
    pub id: UnitId,
    pub side: Side,
    pub role: Role,
    /// The name of a unit that is not a fighter.
    pub creature: Option<&'static str>,
    /// The fighter that it belongs to, which for a fighter is itself.
    pub owner: UnitId,
    pub cell: Cell,
    /// Whether its last cast's areas were mirrored.
    pub mirrored: bool,

    pub sheet: Arc<Sheet>,
    /// A creature has core stats and a Movement of its own.
    pub core: [Pair; 4],
    pub movement: Pair,
    pub slots: ArrayVec<Slot, SLOTS>,
    pub gauge: Option<FantomonGauge>,
    /// A Clone passes its losses on to this enemy.
    pub link: Option<UnitId>,
    /// A creature leaves at the end of this turn. A Clone counts its owner's turns, and any other creature its own.
    pub last_turn: Option<u16>,

    pub hp: f64,
    pub held: HeldStatuses,
    pub counters: Vec<KeptCounter>,
    // These follow from the statuses, and are worked out when one changes.
    pub max_hp: f64,
    pub shield: f64,
    pub bonuses: UnitBonuses,

    /// These units may hold a status that counts this unit's turns, or that ends when this unit falls.
    pub status_holders: UnitSet,
    /// How many turns it has begun.
    pub turns: u16,
    /// When it next acts, and when that was queued.
    pub due: (f64, Serial),
    /// The share of an interval by which it has been delayed since its last turn.
    pub delayed: f64,
    pub ailments_in_a_row: u8,
    pub has_new_ailment: bool,
    /// Repeats decay within a cast and within a turn, and the two are counted in that order.
    pub repeats: [RepeatCount; 2],
}

/// One of a unit's equipped Techniques, with its cooldown.
#[derive(Debug, Clone, Copy)]
pub struct Slot {
    pub technique: &'static Technique,
    pub scale: ScaleId,
    /// The first of its owner's turns on which it can be cast.
    pub ready_on: u16,
    /// The Technique can be cast only once a battle, and has been.
    pub is_spent: bool,
}

/// A fighter's adult Fantomon, with the Fantasmia that it has gathered and whether it is on the board.
#[derive(Debug, Clone, Copy)]
pub struct FantomonGauge {
    pub adult: &'static Adult,
    pub scale: ScaleId,
    pub fantasmia: f64,
    pub out: bool,
}

/// How often one skill has reached a unit within a cast or a turn, which decides how far its repeats decay.
#[derive(Debug, Clone, Copy, Default)]
pub struct RepeatCount {
    pub of: (Serial, ScaleId),
    pub count: u8,
}

impl Unit {
    /// Makes a fighter. A creature starts as one, and then has its role and its owner changed.
    pub fn new(id: UnitId, side: Side, cell: Cell, sheet: Arc<Sheet>) -> Self {
        let max_hp = whole(sheet.factors.core(Stat::Hp));
        Self {
            id,
            side,
            role: Role::Fighter,
            creature: None,
            owner: id,
            cell,
            mirrored: side != Side(0),
            core: Stat::CORE.map(|stat| sheet.stats[stat]),
            movement: sheet.stats[Stat::Movement],
            sheet,
            slots: ArrayVec::new(),
            gauge: None,
            link: None,
            last_turn: None,
            hp: max_hp,
            held: HeldStatuses::default(),
            counters: Vec::new(),
            max_hp,
            shield: 0.0,
            bonuses: UnitBonuses::default(),
            status_holders: UnitSet::EMPTY,
            turns: 0,
            due: (f64::INFINITY, Serial::default()),
            delayed: 0.0,
            ailments_in_a_row: 0,
            has_new_ailment: false,
            repeats: Default::default(),
        }
    }

    pub fn reserve(&mut self) {
        self.held.reserve();
        self.counters.reserve(MAX_HELD);
        self.bonuses.reserve();
    }

    /// Becomes a copy of another unit in the room that it has.
    pub fn copy_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.sheet, &other.sheet) {
            self.sheet = Arc::clone(&other.sheet);
        }
        self.held.copy_from(&other.held);
        copy_list(&mut self.counters, &other.counters);
        self.bonuses.copy_from(&other.bonuses);
        self.slots = other.slots.clone();
        // With no `..` in the pattern, a field that is added to a unit cannot be forgotten here.
        Self {
            sheet: _,
            held: _,
            counters: _,
            bonuses: _,
            slots: _,
            id: self.id,
            side: self.side,
            role: self.role,
            creature: self.creature,
            owner: self.owner,
            cell: self.cell,
            mirrored: self.mirrored,
            core: self.core,
            movement: self.movement,
            gauge: self.gauge,
            link: self.link,
            last_turn: self.last_turn,
            hp: self.hp,
            max_hp: self.max_hp,
            shield: self.shield,

            status_holders: self.status_holders,
            turns: self.turns,
            due: self.due,
            delayed: self.delayed,
            ailments_in_a_row: self.ailments_in_a_row,
            has_new_ailment: self.has_new_ailment,
            repeats: self.repeats,
        } = *other;
    }

    pub fn learn(&mut self, technique: &'static Technique, scale: ScaleId) {
        let ready_on = if technique.opens == Opening::Ready { 1 } else { u16::from(technique.cooldown) + 1 };
        self.slots.push(Slot { technique, scale, ready_on, is_spent: false });
    }

    pub fn set_adult_fantomon(&mut self, adult: &'static Adult, scale: ScaleId) {
        self.gauge = Some(FantomonGauge { adult, scale, fantasmia: adult.fantasmia.0.into(), out: false });
    }

    /// A stat before any status. A creature takes from its source the stats of the stats screen and the points of Healing
    /// Received. Crit DMG and Block Efficiency come without their flat parts.
    #[inline(always)]
    pub fn base(&self, stat: Stat) -> Pair {
        let pair = self.sheet.stats[stat];
        match stat {
            Stat::Atk | Stat::Def | Stat::Hp | Stat::Spd => self.core[stat as usize],
            _ if self.role == Role::Fighter => pair,
            Stat::Movement => self.movement,
            Stat::CritDmg | Stat::BlockEfficiency => Pair::share(pair.share),
            Stat::HealingReceived => Pair::flat(pair.flat),
            _ if stat <= Stat::DarkAegis => pair,
            _ => Pair::default(),
        }
    }

    /// Sets all stats to their [`Self::base`].
    #[inline]
    pub fn write_base(&self, factors: &mut Factors) {
        *factors = self.sheet.factors;
        if self.role != Role::Fighter {
            factors.own_core = self.core.map(|stat| stat.flat);
            factors.folded.as_mut_slice()[Stat::Movement as usize..].fill(Pair::default());
            for stat in Stat::CORE {
                factors.set(stat, self.base(stat));
            }
            for stat in [Stat::CritDmg, Stat::BlockEfficiency, Stat::Movement, Stat::HealingReceived] {
                factors.set(stat, self.base(stat));
            }
        }
    }

    #[inline]
    pub fn hp_share(&self) -> f64 {
        self.hp / self.max_hp
    }

    #[inline]
    pub fn vitals(&self) -> Vitals {
        Vitals { hp: self.hp as u64, max_hp: self.max_hp as u64, shield: self.shield as u64 }
    }

    #[inline]
    pub fn is(&self, rule: Rule) -> bool {
        self.held.flags.rules.contains(rule)
    }

    #[inline]
    pub fn has(&self, feature: StatusFeature) -> bool {
        self.held.flags.features.contains(feature)
    }

    #[inline]
    pub fn listens(&self, moment: TriggerEvent) -> bool {
        self.held.flags.listens.contains(moment)
    }

    /// The newest status that puts it under a rule.
    #[inline]
    pub fn status_with_rule(&self, rule: Rule) -> Option<&ActiveStatus> {
        if !self.is(rule) {
            return None;
        }
        let has_rule = |held: &&ActiveStatus| held.status.summary.flags.rules.contains(rule);
        self.held.of(StatusGroup::WithRules).filter(has_rule).last()
    }

    #[inline(always)]
    pub fn stacks(&self, family: Family) -> u8 {
        self.held.of_family(family).fold(0, |sum, held| sum.saturating_add(held.stacks))
    }

    #[inline]
    pub fn add_up_shields(&mut self) {
        self.shield = self.held.of(StatusGroup::Shields).fold(0.0, |sum, held| sum + held.amount);
    }
}

/// Most of a unit's lists are empty, which takes no call to copy.
#[inline(always)]
pub(super) fn copy_list<T: Copy>(list: &mut Vec<T>, other: &[T]) {
    list.clear();
    if !other.is_empty() {
        list.extend_from_slice(other);
    }
}
