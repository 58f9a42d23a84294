//! A priority list as one number. Each criterion has a field of bits, the first in the highest, so
//! comparing two scores goes down the list one criterion at a time.

use std::ops::BitOr;

use enum_map::EnumMap;

use crate::rules::arena::content::{Criterion, Rule, Technique};
use crate::rules::arena::event::{Role, UnitId};
use crate::rules::arena::fight::State;
use crate::rules::arena::grid::Cell;

/// What the list leaves tied goes to the first cell in ring order, and then to the first aim.
const ORDER_BITS: u32 = 8;
const TAUNT_BITS: u32 = 6;
/// Keeps a sum of weights, which may be negative, above zero.
const WEIGHT_BIAS: i32 = 1 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(u128);

impl BitOr for Score {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

const fn bits(criterion: Criterion) -> u32 {
    match criterion {
        Criterion::Clone | Criterion::AimOnUnit => 1,
        Criterion::ShortestWalk | Criterion::NearestAim => 6,
        Criterion::MostMarked => 7,
        Criterion::MostTargets => 12,
        Criterion::LowestHp => 24,
        Criterion::LeastTotalHp => 48,
    }
}

const fn most(criterion: Criterion) -> u64 {
    (1 << bits(criterion)) - 1
}

/// A unit as the AI weighs it.
pub struct Target {
    /// None for the caster, which is wherever it walks to.
    pub cell: Option<Cell>,
    pub main: bool,
    alone: Group,
}

impl Target {
    pub fn new(state: &State, caster: UnitId, technique: &Technique, id: UnitId, main: bool) -> Self {
        let unit = &state[id];
        let feared = state[caster].held_for(Rule::Fear).is_some_and(|fear| fear.creator == id);
        let buffed = |buff| unit.held.iter().any(|held| held.status.known.id == buff);
        let tenths = match unit.role {
            _ if technique.nature().buff.is_some_and(buffed) => 6,
            _ if technique.is_supportive() => 10,
            _ if unit.is(Rule::ShadowForm) => -5,
            Role::Clone => 20,
            _ if feared => 5,
            _ => 10,
        };
        let alone = Group {
            tenths,
            marked: (unit.is(Rule::Marked) && !technique.is_supportive()).into(),
            clone: unit.role == Role::Clone,
            most_missing: ((1.0 - unit.hp_share()) * most(Criterion::LowestHp) as f64) as u32,
            total_hp: unit.hp as u64,
        };
        Self { cell: (id != caster).then_some(unit.cell), main, alone }
    }
}

/// What the criteria ask of a set of targets.
#[derive(Clone, Copy)]
pub struct Group {
    tenths: i32,
    marked: u8,
    clone: bool,
    most_missing: u32,
    total_hp: u64,
}

impl Group {
    pub const NONE: Self = Self { tenths: 0, marked: 0, clone: false, most_missing: 0, total_hp: 0 };

    #[inline]
    pub fn with(self, Target { alone, .. }: &Target) -> Self {
        Self {
            tenths: self.tenths + alone.tenths,
            marked: self.marked + alone.marked,
            clone: self.clone || alone.clone,
            most_missing: self.most_missing.max(alone.most_missing),
            total_hp: self.total_hp.saturating_add(alone.total_hp),
        }
    }
}

/// Where each criterion's field lies, as the value of its lowest bit. One that is not on the list has 0.
pub struct Scoring {
    places: EnumMap<Criterion, u128>,
    taunt_place: u128,
}

impl Scoring {
    pub fn new(list: &[Criterion]) -> Self {
        let (mut places, mut place) = (EnumMap::default(), 1 << (2 * ORDER_BITS));
        for &criterion in list.iter().rev() {
            places[criterion] = place;
            place <<= bits(criterion);
        }
        Self { places, taunt_place: place }
    }

    #[inline]
    fn field(&self, criterion: Criterion, value: u64) -> Score {
        Score(self.places[criterion] * u128::from(value))
    }

    #[inline]
    pub fn group(&self, group: Group) -> Score {
        self.field(Criterion::Clone, group.clone.into())
            | self.field(Criterion::MostMarked, group.marked.into())
            | self.field(Criterion::MostTargets, (group.tenths + WEIGHT_BIAS) as u64)
            | self.field(Criterion::LowestHp, group.most_missing.into())
            | self.field(Criterion::LeastTotalHp, most(Criterion::LeastTotalHp).saturating_sub(group.total_hp))
    }

    /// A higher `walk` is better. Closing on a taunter comes before the whole list.
    #[inline]
    pub fn stand(&self, order: usize, walk: i32, from_taunter: u8) -> Score {
        let closeness = (1 << TAUNT_BITS) - 1 - u128::from(from_taunter);
        Score((self.taunt_place * closeness) | (255 - order as u128) << ORDER_BITS)
            | self.field(Criterion::ShortestWalk, (walk + 32) as u64)
    }

    #[inline]
    pub fn aim(&self, order: usize, steps: u8, on_unit: bool) -> Score {
        Score(255 - order as u128)
            | self.field(Criterion::NearestAim, most(Criterion::NearestAim) - u64::from(steps))
            | self.field(Criterion::AimOnUnit, on_unit.into())
    }

    #[inline]
    pub fn best_aim(&self) -> Score {
        self.aim(0, 0, true)
    }

    /// No group of these targets and no aim can score more. None if there is nobody to cast for.
    pub fn ceiling(&self, targets: &[Target], widest: usize) -> Option<Score> {
        let alone = targets.iter().filter(|target| target.main).map(|target| self.group(target.alone)).max()?;
        if widest == 1 {
            return Some(alone | self.best_aim());
        }
        let all = targets.iter().fold(Group::NONE, Group::with);
        let tenths = targets.iter().map(|target| target.alone.tenths.max(0)).sum();
        Some(self.group(Group { tenths, total_hp: 0, ..all }) | self.best_aim())
    }
}
