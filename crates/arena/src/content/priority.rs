//! The list by which the AI ranks cells and aims, and that list as one number. Each criterion has a
//! field of bits, the first in the highest, so comparing two scores goes down the list.

use std::ops::BitOr;

use enum_map::EnumMap;
use itertools::Itertools;
use serde::Deserialize;

use super::error::RepeatedCriterion;

/// What the list leaves tied goes to the first cell in ring order, and then to the first aim.
const ORDER_BITS: u32 = 8;

/// One step of the list by which the AI ranks cells and aims.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, enum_map::Enum, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Criterion {
    Clone,
    MostMarked,
    MostTargets,
    /// The shorter walk wins, or the safer cell for a last cast that keeps its distance.
    ShortestWalk,
    LowestHp,
    NearestAim,
    AimOnUnit,
    LeastTotalHp,
}

impl Criterion {
    const DEFAULT: [Self; 7] = [
        Self::MostMarked,
        Self::MostTargets,
        Self::ShortestWalk,
        Self::LowestHp,
        Self::NearestAim,
        Self::AimOnUnit,
        Self::LeastTotalHp,
    ];

    const fn bits(self) -> u32 {
        match self {
            Self::Clone | Self::AimOnUnit => 1,
            Self::ShortestWalk | Self::NearestAim => 6,
            Self::MostMarked => 7,
            Self::MostTargets => 12,
            Self::LowestHp => 24,
            Self::LeastTotalHp => 48,
        }
    }

    /// The highest value that its field holds.
    pub const fn most(self) -> u64 {
        (1 << self.bits()) - 1
    }
}

/// How the AI rates a cell and an aim, with every criterion packed into one number. Higher is better.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(u128);

impl BitOr for Score {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Score {
    #[inline]
    pub fn order(stand: usize, aim: usize) -> Self {
        Self(((255 - stand) << ORDER_BITS | (255 - aim)) as u128)
    }

    /// Closing on a taunter comes before the whole list.
    #[inline]
    pub fn closeness(from_taunter: u8) -> Self {
        Self(u128::from(63 - from_taunter) << 122)
    }
}

/// The ordered criteria by which the AI chooses where to stand and aim for one Technique.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<Criterion>")]
pub struct Priority {
    pub list: Vec<Criterion>,
    /// The value of the lowest bit of each criterion's field. One that is not on the list has 0.
    places: EnumMap<Criterion, u128>,
    /// These are the bit values on a smaller scale, for the criteria at the head of the list that only count targets.
    pub lead: EnumMap<Criterion, i32>,
}

impl Default for Priority {
    fn default() -> Self {
        Self::new(Criterion::DEFAULT.into())
    }
}

impl TryFrom<Vec<Criterion>> for Priority {
    type Error = RepeatedCriterion;

    fn try_from(list: Vec<Criterion>) -> Result<Self, Self::Error> {
        if list.iter().all_unique() { Ok(Self::new(list)) } else { Err(RepeatedCriterion) }
    }
}

impl Priority {
    fn new(list: Vec<Criterion>) -> Self {
        let places = |list: &[Criterion], lowest: u32| {
            let mut places = EnumMap::default();
            let mut place = 1u128 << lowest;
            for &criterion in list.iter().rev() {
                places[criterion] = place;
                place <<= criterion.bits();
            }
            places
        };
        let counts = |criterion: &&Criterion| {
            matches!(criterion, Criterion::Clone | Criterion::MostMarked | Criterion::MostTargets)
        };
        let lead = places(&list[..list.iter().take_while(counts).count()], 0).map(|_, place| place as i32);
        Self { places: places(&list, 2 * ORDER_BITS), lead, list }
    }

    /// Puts a criterion's value in its field of a score. A higher value is better.
    #[inline]
    pub fn field(&self, criterion: Criterion, value: u64) -> Score {
        Score(self.places[criterion] * u128::from(value))
    }
}
