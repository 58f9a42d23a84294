//! Up to 64 cells side by side, so that a question about all of them takes a few instructions.

use wide::i8x16;

use crate::grid::Offset;

const LANES: usize = 16;
const VECTORS: usize = 4;

/// The columns and the rows of up to 64 cells. An answer has a bit for each.
#[derive(Debug, Clone, Copy)]
pub struct Lanes {
    xs: [[i8; LANES]; VECTORS],
    ys: [[i8; LANES]; VECTORS],
}

/// A small number for each of up to 64 cells.
#[derive(Debug, Clone, Copy)]
pub struct Costs([i8x16; VECTORS]);

/// The bits of the lanes in which a comparison holds.
#[inline(always)]
fn mask(holds: i8x16) -> u64 {
    u64::from(holds.move_mask() as u16)
}

/// A number in every lane. Looking it up takes half the instructions of spreading it.
#[inline(always)]
fn splat(number: i8) -> i8x16 {
    static SPLATS: [i8x16; 256] = {
        let (mut splats, mut byte) = ([i8x16::new([0; LANES]); 256], 0);
        while byte < splats.len() {
            splats[byte] = i8x16::new([byte as i8; LANES]);
            byte += 1;
        }
        splats
    };
    SPLATS[usize::from(number.cast_unsigned())]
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
        (i8x16::from(self.xs[vector]) - splat(x), i8x16::from(self.ys[vector]) - splat(y))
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

    #[cold]
    #[inline(never)]
    fn passing(&self, centre: (i8, i8), test: impl Fn(i8x16, i8x16) -> i8x16) -> u64 {
        let offsets = (0..VECTORS).map(|vector| (vector, self.offsets(vector, centre)));
        offsets.fold(0, |all, (vector, (x, y))| all | mask(test(x, y)) << (LANES * vector))
    }
}

/// The distances from up to 64 offsets to each column and to each row, ready to be added up.
#[derive(Debug)]
pub struct GapTable {
    to_column: [Costs; 64],
    to_row: [Costs; 64],
}

impl GapTable {
    pub fn new(offsets: &[Offset]) -> Self {
        let along = |part: fn(&Offset) -> i8| {
            std::array::from_fn(|line| {
                // The lines before 0 come last.
                let line = (line as i8) << 2 >> 2;
                let gap = |lane: usize| offsets.get(lane).map_or(0, |offset| (part(offset) - line).abs());
                Costs(std::array::from_fn(|vector| std::array::from_fn(|lane| gap(LANES * vector + lane)).into()))
            })
        };
        Self { to_column: along(|offset| offset.x), to_row: along(|offset| offset.y) }
    }

    /// The distance from each offset to the nearest of `others`.
    #[inline]
    pub fn gaps(&self, others: impl Iterator<Item = Offset>) -> Costs {
        let mut gaps = [i8x16::splat(i8::MAX); VECTORS];
        for Offset { x, y } in others {
            let (across, along) = (&self.to_column[x as usize % 64], &self.to_row[y as usize % 64]);
            for (vector, gap) in gaps.iter_mut().enumerate() {
                *gap = least(*gap, across.0[vector] + along.0[vector]);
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

/// Whether each number is at most `limit`. Both are taken as unsigned, so no negative number is.
#[inline(always)]
pub fn at_most(lanes: i8x16, limit: u8) -> i8x16 {
    wide::CmpEq::cmp_eq(least(lanes, splat(limit.cast_signed())), lanes)
}

impl Costs {
    /// How far each number is from an ideal.
    #[inline]
    pub fn off(self, ideal: u8) -> Self {
        Self(self.0.map(|costs| size(costs - splat(ideal as i8))))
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
