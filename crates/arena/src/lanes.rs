//! Up to 64 cells side by side, so that a question about all of them takes a few instructions.

use wide::i8x16;

const LANES: usize = 16;
const VECTORS: usize = 4;

/// The columns and the rows of up to 64 cells or offsets. An answer has a bit for each.
#[derive(Debug, Clone, Copy)]
pub struct Lanes {
    xs: [[i8; LANES]; VECTORS],
    ys: [[i8; LANES]; VECTORS],
}

/// A small number for each of up to 64 cells.
#[derive(Clone, Copy)]
pub struct Costs([i8x16; VECTORS]);

/// The bits of the lanes in which a comparison holds.
#[inline(always)]
fn mask(holds: i8x16) -> u64 {
    u64::from(holds.move_mask() as u16)
}

impl Lanes {
    pub const EMPTY: Self = Self { xs: [[0; LANES]; VECTORS], ys: [[0; LANES]; VECTORS] };

    #[inline]
    pub fn set(&mut self, lane: usize, (x, y): (i8, i8)) {
        self.xs.as_flattened_mut()[lane] = x;
        self.ys.as_flattened_mut()[lane] = y;
    }

    #[inline(always)]
    fn offsets(&self, vector: usize, (x, y): (i8, i8)) -> (i8x16, i8x16) {
        (i8x16::from(self.xs[vector]) - i8x16::splat(x), i8x16::from(self.ys[vector]) - i8x16::splat(y))
    }

    /// Keeps those of `among` whose offsets from a centre pass a test.
    #[inline(always)]
    pub fn filter(&self, among: u64, centre: (i8, i8), test: impl Fn(i8x16, i8x16) -> i8x16) -> u64 {
        // A fight seldom has more units than fit in the first vector.
        if among >> LANES != 0 {
            return among & self.passing(centre, test);
        }
        let (x, y) = self.offsets(0, centre);
        among & mask(test(x, y))
    }

    #[inline(never)]
    fn passing(&self, centre: (i8, i8), test: impl Fn(i8x16, i8x16) -> i8x16) -> u64 {
        let offsets = (0..VECTORS).map(|vector| (vector, self.offsets(vector, centre)));
        offsets.fold(0, |all, (vector, (x, y))| all | mask(test(x, y)) << (LANES * vector))
    }

    /// The distance from each cell to the nearest of `others`.
    #[inline]
    pub fn gaps(&self, others: impl Iterator<Item = (i8, i8)>) -> Costs {
        let mut gaps = [i8x16::splat(i8::MAX); VECTORS];
        for other in others {
            for (vector, gap) in gaps.iter_mut().enumerate() {
                let (x, y) = self.offsets(vector, other);
                *gap = least(*gap, size(x) + size(y));
            }
        }
        Costs(gaps)
    }
}

/// The lesser of numbers that are not negative. Every x86-64 has an instruction for that of unsigned bytes only.
#[inline(always)]
fn least(one: i8x16, other: i8x16) -> i8x16 {
    let unsigned = |lanes: i8x16| wide::u8x16::from(lanes.to_array().map(i8::cast_unsigned));
    unsigned(one).min(unsigned(other)).to_array().map(u8::cast_signed).into()
}

/// The absolute values.
#[inline(always)]
pub fn size(lanes: i8x16) -> i8x16 {
    least(lanes, -lanes)
}

/// Whether each number is at most `limit`.
#[inline(always)]
pub fn at_most(lanes: i8x16, limit: u8) -> i8x16 {
    wide::CmpGt::cmp_gt(i8x16::splat(limit.min(126) as i8 + 1), lanes)
}

impl Costs {
    /// How far each number is from an ideal.
    #[inline]
    pub fn off(self, ideal: u8) -> Self {
        Self(self.0.map(|costs| size(costs - i8x16::splat(ideal as i8))))
    }

    /// The cells that cost at most this much.
    #[inline]
    pub fn up_to(&self, limit: u8) -> u64 {
        (0..VECTORS).fold(0, |all, at| all | mask(at_most(self.0[at], limit)) << (LANES * at))
    }

    /// The cheapest of some cells, and their cost, which is known to be at least `floor`.
    #[inline]
    pub fn cheapest(&self, among: u64, floor: u8) -> (u64, u8) {
        let mut levels = (floor..127).map(|cost| (among & self.up_to(cost), cost));
        levels.find(|&(cells, _)| cells != 0).unwrap_or((among, 127))
    }
}
