//! A Technique's geometry turned inside out for the AI: not "which cells does this aim cover from here?" but "which ways
//! of casting it cover this cell?", as a row of bits.

use itertools::Itertools;

use super::reach::Reach;
use crate::grid::{COLUMNS, Key, Offset, ROWS};
use crate::walk_range::WalkRange;

/// A row of pairs is padded to one of these lengths.
pub const ROW_WIDTHS: [usize; 7] = [1, 4, 14, 26, 42, 62, 222];
/// The length of a row of aimed cells.
pub const CELL_ROW_WIDTH: usize = 4;

/// A table that has a row for each cell around a unit, with the casts from one walk range that cover that cell.
///
/// A row has a word for each aim, with a bit for each stand. But where the area only depends on the cell that is aimed at,
/// a row has a bit for each such cell, which is much shorter.
#[derive(Debug)]
pub struct Cover {
    pub width: usize,
    /// The cells of each word of a row. It is empty if the rows are of pairs.
    pub aimed_cells: Vec<[AimedCell; 64]>,
    /// The number of each cell's row.
    cells: Box<[u16; Key::COUNT]>,
    /// For each row, the stands from which any aim covers its cell.
    stands: Vec<u64>,
    rows: Vec<u64>,
    /// Where the aim has to be on a unit, the casts that are aimed at the row's cell and cover it.
    aimed_rows: Vec<u64>,
    needs_unit: bool,
}

/// A cell from the caster's, and the stands from which it can be aimed at.
#[derive(Debug, Clone, Copy, Default)]
pub struct AimedCell {
    step: Offset,
    pub key: Key,
    pub stands: u64,
}

impl Cover {
    /// The row of the cells that nothing covers.
    const UNCOVERED: usize = 0;
    /// The caster's own row. It goes wherever the caster walks, so an aim covers it from every stand or none.
    pub const CASTER: usize = 1;

    pub(super) fn new(reach: &Reach, walk_range: &WalkRange) -> Self {
        let width = ROW_WIDTHS.into_iter().find_or_last(|&width| reach.aims.len() <= width).unwrap_or_default();
        let Some(area) = reach.area.as_ref().filter(|_| width > CELL_ROW_WIDTH && !reach.is_single) else {
            return Self::of_pairs(reach, walk_range, width);
        };
        let cells = aimed_cells(reach, walk_range);
        if cells.len() > 64 * CELL_ROW_WIDTH {
            return Self::of_pairs(reach, walk_range, width);
        }
        let mut cover = Self::empty(reach, CELL_ROW_WIDTH);
        for ((number, aim), &cell) in cells.iter().enumerate().cartesian_product(area) {
            if let Some(row) = cover.row_for(aim.step + cell) {
                cover.mark(row, (number / 64, 1 << (number % 64)), aim.stands, cell == Offset::ZERO);
            }
        }
        let padded = |word: &[AimedCell]| std::array::from_fn(|bit| word.get(bit).copied().unwrap_or_default());
        Self { aimed_cells: cells.chunks(64).map(padded).collect(), ..cover }
    }

    fn of_pairs(reach: &Reach, walk_range: &WalkRange, width: usize) -> Self {
        let mut cover = Self::empty(reach, width);
        for (number, (aim, footprint)) in reach.aims.iter().zip(&reach.footprints).enumerate() {
            if footprint.contains(&Offset::ZERO) {
                cover.mark(Self::CASTER, (number, u64::MAX), u64::MAX, aim.step == Offset::ZERO);
            }
            for ((bit, &stand), &cell) in walk_range.cells.iter().enumerate().cartesian_product(footprint) {
                if let Some(row) = cover.row_for(stand + cell) {
                    cover.mark(row, (number, 1 << bit), 1 << bit, cell == aim.step);
                }
            }
        }
        cover
    }

    fn empty(reach: &Reach, width: usize) -> Self {
        let mut cover = Self {
            width,
            aimed_cells: Vec::new(),
            cells: Box::new([Self::UNCOVERED as u16; Key::COUNT]),
            stands: Vec::new(),
            rows: Vec::new(),
            aimed_rows: Vec::new(),
            needs_unit: reach.needs_unit,
        };
        cover.add_row();
        cover.add_row();
        cover
    }

    fn add_row(&mut self) -> u16 {
        self.stands.push(0);
        self.rows.resize(self.rows.len() + self.width, 0);
        self.aimed_rows.resize(if self.needs_unit { self.rows.len() } else { 0 }, 0);
        self.stands.len() as u16 - 1
    }

    /// Finds or adds a cell's row. A cell that is too far to be on the board has none.
    fn row_for(&mut self, cell: Offset) -> Option<usize> {
        if cell.x.abs() >= COLUMNS || cell.y.abs() >= ROWS {
            return None;
        }
        if self.row_of(cell.key()) == Self::UNCOVERED {
            self.cells[cell.key().index()] = self.add_row();
        }
        Some(self.row_of(cell.key()))
    }

    fn mark(&mut self, row: usize, (word, bits): (usize, u64), stands: u64, is_aimed_at: bool) {
        self.stands[row] |= stands;
        self.rows[row * self.width + word] |= bits;
        if self.needs_unit && is_aimed_at {
            self.aimed_rows[row * self.width + word] |= bits;
        }
    }

    /// The number of the row of a cell, which is given from the caster.
    #[inline]
    pub fn row_of(&self, cell: Key) -> usize {
        self.cells[cell.index()].into()
    }

    /// The stands from which any aim covers a row's cell.
    #[inline]
    pub fn stands(&self, row: usize) -> u64 {
        self.stands[row]
    }

    #[inline]
    pub fn rows<const WIDTH: usize>(&self) -> &[[u64; WIDTH]] {
        self.rows.as_chunks().0
    }

    /// Returns `None` if the aim need not be on a unit.
    #[inline]
    pub fn aimed_rows<const WIDTH: usize>(&self) -> Option<&[[u64; WIDTH]]> {
        self.needs_unit.then(|| self.aimed_rows.as_chunks().0)
    }

    /// The casts that can be made for a row's cell and cover it.
    #[inline]
    pub fn casts_for(&self, row: usize) -> &[u64] {
        let rows = if self.needs_unit { &self.aimed_rows } else { &self.rows };
        &rows[row * self.width..][..self.width]
    }
}

/// The cells that can be aimed at from a walk range. The nearest come first, so that those of a group share few words.
fn aimed_cells(reach: &Reach, walk_range: &WalkRange) -> Vec<AimedCell> {
    let pairs = walk_range.cells.iter().enumerate().cartesian_product(&reach.aims);
    let by_cell = pairs.map(|((bit, &stand), aim)| (stand + aim.step, 1u64 << bit)).into_grouping_map().sum();
    let cells = by_cell.into_iter().map(|(step, stands)| AimedCell { step, key: step.key(), stands });
    cells.sorted_by_key(|cell| (cell.step.steps(), cell.step.y, cell.step.x)).collect()
}
