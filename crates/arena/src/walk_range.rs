//! The cells that a unit can walk to, which are called its stands, as the bits of a word.

use std::sync::LazyLock;

use ringside_engine::Side;

use super::grid::{FARTHEST, Offset, rings};

/// These are each range's shortest and longest walk. None has more than 64 cells, and the first covers a usual turn.
const WALKS: [(u8, u8); WALK_RANGES] = [(0, 4), (5, 6), (7, 8), (9, 9), (10, FARTHEST)];
pub const WALK_RANGES: usize = 5;
const WIDTH: usize = 2 * FARTHEST as usize + 1;

/// The cells within a range of steps from a unit. A cell's bit is its place among them in the side's ring order.
#[derive(Debug)]
pub struct WalkRange {
    pub number: usize,
    /// The place of its first cell among all cells.
    pub first: usize,
    pub nearest: u8,
    pub cells: &'static [Offset],
    xs: [i8; 64],
    ys: [i8; 64],
    /// The cells up to each number of steps away.
    within: [u64; FARTHEST as usize + 1],
    bits: [[u64; WIDTH]; WIDTH],
}

impl WalkRange {
    /// Returns every range, the nearest first. Their offsets are as Team 1 sees them.
    pub fn all() -> &'static [Self; WALK_RANGES] {
        static ALL: LazyLock<[WalkRange; WALK_RANGES]> = LazyLock::new(|| std::array::from_fn(WalkRange::new));
        &ALL
    }

    fn new(number: usize) -> Self {
        let (nearest, farthest) = WALKS[number];
        let first = nearest.checked_sub(1).map_or(0, |inner| rings(inner).len());
        let cells = &rings(farthest)[first..];
        let cell = |bit: usize| cells.get(bit).copied().unwrap_or_default();
        let xs = std::array::from_fn(|bit| cell(bit).x);
        let ys = std::array::from_fn(|bit| cell(bit).y);
        let mut walk_range =
            Self { number, first, nearest, cells, xs, ys, within: Default::default(), bits: Default::default() };
        for (bit, cell) in cells.iter().enumerate() {
            walk_range.bits[(cell.y + FARTHEST as i8) as usize][(cell.x + FARTHEST as i8) as usize] = 1 << bit;
            for within in &mut walk_range.within[cell.steps().into()..] {
                *within |= 1 << bit;
            }
        }
        walk_range
    }

    #[inline]
    pub fn within(&self, steps: u8) -> u64 {
        self.within[usize::from(steps.min(FARTHEST))]
    }

    /// Returns a cell's bit, or 0 for a cell that is not in this range.
    #[inline]
    pub fn bit(&self, cell: Offset, side: Side) -> u64 {
        let Offset { x, y } = cell.seen_by(side);
        let row = self.bits.get((y + FARTHEST as i8) as usize);
        row.and_then(|row| row.get((x + FARTHEST as i8) as usize)).copied().unwrap_or(0)
    }

    /// Returns the distance from each of the range's cells to the nearest of `others`.
    #[inline]
    pub fn gaps(&self, others: impl Iterator<Item = Offset>, side: Side) -> [u8; 64] {
        let mut gaps = [u8::MAX; 64];
        for Offset { x, y } in others.map(|other| other.seen_by(side)) {
            for (gap, (own_x, own_y)) in gaps.iter_mut().zip(self.xs.iter().zip(&self.ys)) {
                *gap = (*gap).min((own_x - x).unsigned_abs() + (own_y - y).unsigned_abs());
            }
        }
        gaps
    }
}

/// The places of a word's set bits, lowest first.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(bit)
    })
}
