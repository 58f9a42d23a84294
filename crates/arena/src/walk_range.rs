//! The cells that a unit can walk to, which are called its stands, as the bits of a word.

use std::sync::LazyLock;

use itertools::Itertools;
use ringside_engine::Side;

use super::grid::{FARTHEST, Key, Offset, rings};
use super::lanes::GapTable;

/// These are each range's shortest and longest walk. None has more than 60 cells, and the first covers a usual turn.
const WALKS: [(u8, u8); WALK_RANGES] = [(0, 4), (5, 6), (7, 8), (9, 9), (10, FARTHEST)];
pub const WALK_RANGES: usize = 5;
const NO_STAND: u8 = 63;

/// The cells within a range of steps from a unit of one side. A cell's bit is its place among them in that side's ring order.
#[derive(Debug)]
pub struct WalkRange {
    pub number: usize,
    pub nearest: u8,
    pub farthest: u8,
    pub cells: &'static [Offset],
    pub gaps: Box<GapTable>,
    stands: [Stand; 64],
    /// The cells up to each number of steps away.
    within: [u64; FARTHEST as usize + 1],
    bits: [u8; Key::COUNT],
}

/// One cell of a walk range, from where the unit is.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stand {
    pub step: Offset,
    pub key: Key,
    pub steps: u8,
    /// The stands that are just as far.
    pub ring: u64,
}

impl WalkRange {
    /// Returns every range of a side, the nearest first.
    #[inline]
    pub fn all(side: Side) -> &'static [Self; WALK_RANGES] {
        static ALL: LazyLock<[[WalkRange; WALK_RANGES]; 2]> =
            LazyLock::new(|| Side::BOTH.map(|side| std::array::from_fn(|number| WalkRange::new(number, side))));
        &ALL[side.index() % 2]
    }

    /// Returns the ranges that a walk of at most this many steps can end in.
    #[inline]
    pub fn up_to(steps: u8, side: Side) -> impl Iterator<Item = &'static Self> {
        Self::all(side).iter().take_while(move |range| range.nearest <= steps)
    }

    fn new(number: usize, side: Side) -> Self {
        let (nearest, farthest) = WALKS[number];
        let first = nearest.checked_sub(1).map_or(0, |inner| rings(inner).len());
        let cells = Vec::from_iter(rings(farthest)[first..].iter().map(|step| step.seen_by(side))).leak();
        let mut range = Self {
            number,
            nearest,
            farthest,
            cells,
            gaps: Box::new(GapTable::new(cells)),
            stands: [Stand::default(); 64],
            within: Default::default(),
            bits: [NO_STAND; Key::COUNT],
        };
        for (bit, &step) in range.cells.iter().enumerate() {
            let ring = range.cells.iter().positions(|other| other.steps() == step.steps()).map(|bit| 1 << bit).sum();
            range.stands[bit] = Stand { step, key: step.key(), steps: step.steps(), ring };
            range.bits[step.key().index()] = bit as u8;
            for within in &mut range.within[step.steps().into()..] {
                *within |= 1 << bit;
            }
        }
        range
    }

    #[inline]
    pub fn within(&self, steps: u8) -> u64 {
        self.within[usize::from(steps.min(FARTHEST))]
    }

    #[inline]
    pub fn stand(&self, bit: usize) -> &Stand {
        &self.stands[bit % 64]
    }

    /// Returns an offset's bit, or one that no stand has if it is not in this range.
    #[inline]
    pub fn bit(&self, step: Key) -> u64 {
        1 << (self.bits[step.index()] % 64)
    }
}
