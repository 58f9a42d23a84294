//! A fighter or a creature on the board, and the statuses that it holds.

use std::mem::take;
use std::sync::Arc;

use arrayvec::ArrayVec;
use ringside_engine::Side;

use super::bonus::ActiveBonus;
use super::counter::KeptCounter;
use super::unit_set::UnitSet;
use super::{ScaleId, Serial};
use crate::content::{
    Adult, Family, Opening, Rule, Status, StatusFeature, StatusFlags, StatusKind, Technique, TriggerEvent,
};
use crate::event::{Role, UnitId, Vitals};
use crate::fighter::SLOTS;
use crate::formula::Profile;
use crate::grid::Cell;
use crate::stat::{Bases, Pair, Stat, Stats};

/// A unit that holds this many statuses takes no more.
pub const MAX_HELD: usize = 40;

const _: () = assert!(size_of::<Unit>() <= 512 && size_of::<ActiveStatus>() <= 32);

/// What no fight changes of a fighter. Its creatures borrow it too.
#[derive(Debug)]
pub struct Sheet {
    pub stats: Stats,
    pub bases: Bases,
    pub speed_scale: f64,
}

impl Sheet {
    pub fn profile(&self) -> Profile<'_> {
        Profile::new(&self.stats, &self.stats, &self.bases)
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
    /// The unit's statuses are kept with the oldest first.
    pub held: Vec<ActiveStatus>,
    pub counters: Vec<KeptCounter>,
    // Sums over `held`, kept current by `State::refresh`.
    pub max_hp: f64,
    pub shield: f64,
    pub bonuses: Vec<ActiveBonus>,
    /// How many of its statuses are of the kind of a buff.
    pub buffs: u8,
    /// How many of its statuses listen for each moment.
    pub listeners: [u8; TriggerEvent::COUNT],
    pub flags: StatusFlags,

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

/// A status that a unit holds, with its stacks, its expiry and who applied it.
#[derive(Debug, Clone, Copy)]
pub struct ActiveStatus {
    pub status: &'static Status,
    pub serial: Serial,
    pub creator: UnitId,
    pub scale: ScaleId,
    pub stacks: u8,
    /// The status ends at this turn of its holder or of its creator, whichever its clock counts.
    pub until_turn: Option<u16>,
    pub until_round: Option<u16>,
    /// This is a shield's pool, the size of a bonus taken from the caster's stat, or a tally.
    pub amount: f64,
}

impl Unit {
    /// Makes a fighter. A creature starts as one, and then has its role and its owner changed.
    pub fn new(id: UnitId, side: Side, cell: Cell, sheet: Arc<Sheet>) -> Self {
        let max_hp = sheet.profile().core(Stat::Hp).floor();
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
            held: Vec::new(),
            counters: Vec::new(),
            max_hp,
            shield: 0.0,
            bonuses: Vec::new(),
            buffs: 0,
            listeners: [0; TriggerEvent::COUNT],
            flags: StatusFlags::default(),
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
        self.held.reserve(MAX_HELD);
        self.counters.reserve(MAX_HELD);
        self.bonuses.reserve(MAX_HELD);
    }

    /// Becomes a copy of another unit in the room that it has.
    pub fn copy_from(&mut self, other: &Self) {
        self.held.clone_from(&other.held);
        self.counters.clone_from(&other.counters);
        self.bonuses.clone_from(&other.bonuses);
        *self = Self {
            sheet: Arc::clone(&other.sheet),
            slots: other.slots.clone(),
            held: take(&mut self.held),
            counters: take(&mut self.counters),
            bonuses: take(&mut self.bonuses),
            ..*other
        };
    }

    pub fn learn(&mut self, technique: &'static Technique, scale: ScaleId) {
        let ready_on = if technique.opens == Opening::Ready { 1 } else { u16::from(technique.cooldown) + 1 };
        self.slots.push(Slot { technique, scale, ready_on, is_spent: false });
    }

    pub fn set_adult_fantomon(&mut self, adult: &'static Adult, scale: ScaleId) {
        self.gauge = Some(FantomonGauge { adult, scale, fantasmia: adult.fantasmia.0.into(), out: false });
    }

    #[inline]
    pub fn profile<'a>(&'a self, totals: &'a Stats) -> Profile<'a> {
        Profile::new(&self.sheet.stats, totals, &self.sheet.bases).with_core(&self.core)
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
    pub fn write_base(&self, totals: &mut Stats) {
        *totals = self.sheet.stats;
        if self.role != Role::Fighter {
            totals.as_mut_slice()[Stat::Movement as usize..].fill(Pair::default());
            for stat in [
                Stat::Atk,
                Stat::Def,
                Stat::Hp,
                Stat::Spd,
                Stat::CritDmg,
                Stat::BlockEfficiency,
                Stat::Movement,
                Stat::HealingReceived,
            ] {
                totals[stat] = self.base(stat);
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
        self.flags.rules.contains(rule)
    }

    #[inline]
    pub fn has(&self, feature: StatusFeature) -> bool {
        self.flags.features.contains(feature)
    }

    #[inline]
    pub fn listens(&self, moment: TriggerEvent) -> bool {
        self.flags.listens.contains(moment)
    }

    /// The newest status that puts it under a rule.
    #[inline]
    pub fn status_with_rule(&self, rule: Rule) -> Option<&ActiveStatus> {
        if !self.is(rule) {
            return None;
        }
        self.held.iter().rfind(|held| held.status.summary.flags.rules.contains(rule))
    }

    #[inline]
    pub fn of_family(&self, family: Family) -> impl Iterator<Item = &ActiveStatus> {
        let held = if self.flags.families & family.bit() == 0 { &[] } else { &self.held[..] };
        held.iter().filter(move |held| held.status.summary.family == family)
    }

    #[inline]
    pub fn stacks(&self, family: Family) -> u8 {
        if self.flags.families & family.bit() == 0 { 0 } else { self.count_stacks(family) }
    }

    #[inline(never)]
    fn count_stacks(&self, family: Family) -> u8 {
        self.of_family(family).fold(0, |sum, held| sum.saturating_add(held.stacks))
    }

    #[inline]
    /// Counts a status that has come, or with a `change` of -1 one that has gone.
    pub fn count_status(&mut self, status: &Status, change: i8) {
        if status.kind == StatusKind::Buff {
            self.buffs = self.buffs.wrapping_add_signed(change);
        }
        for moment in status.summary.flags.listens {
            self.listeners[moment as usize] = self.listeners[moment as usize].wrapping_add_signed(change);
        }
    }

    #[inline]
    pub fn add_up_shields(&mut self) {
        let held = if self.has(StatusFeature::Shield) { &self.held[..] } else { &[] };
        self.shield =
            held.iter().filter(|held| held.status.kind == StatusKind::Shield).fold(0.0, |sum, held| sum + held.amount);
    }
}
