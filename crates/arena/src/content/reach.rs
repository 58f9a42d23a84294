//! A Technique's geometry turned inside out for the AI: not "which cells does this aim cover from
//! here?" but "from where does each aim cover this cell?", as one bit for each place to stand.

use std::sync::OnceLock;

use itertools::Itertools;
use ringside_engine::Side;

use super::entry::{AimAt, Technique};
use super::hit::Anchor;
use crate::grid::{COLUMNS, Heading, Key, Offset, ROWS, rings};
use crate::walk_range::{WALK_RANGES, WalkRange};

/// A row has a word for each aim, and is padded to one of these lengths.
pub const ROW_WIDTHS: [usize; 7] = [1, 4, 14, 26, 42, 62, 222];

/// A Technique's aims and the cells that each covers, worked out for one side so that the AI can search them quickly.
#[derive(Debug)]
pub struct Reach {
    /// The aims are in the order that breaks ties, which has the nearest first.
    pub aims: Vec<Aim>,
    /// Each aim covers these cells.
    footprints: Vec<Vec<Offset>>,
    /// Whether no aim covers two cells.
    pub is_single: bool,
    pub width: usize,
    needs_unit: bool,
    covers: [OnceLock<Cover>; WALK_RANGES],
}

/// One of a Technique's aims, from where its caster stands.
#[derive(Debug, Clone, Copy)]
pub struct Aim {
    pub step: Offset,
    pub key: Key,
    /// The number of the first aim that is farther than this one.
    pub ring_end: u16,
}

/// A table that gives, for each cell around a unit, the stands of one walk range from which each aim covers that cell.
#[derive(Debug)]
pub struct Cover {
    /// The number of each cell's row.
    cells: Box<[u16; Key::COUNT]>,
    /// For each row, the stands from which any aim covers its cell.
    stands: Vec<u64>,
    rows: Vec<u64>,
    /// Where the aim has to be on a unit, the pairs that are aimed at the row's cell and cover it.
    aimed_rows: Vec<u64>,
}

impl Technique {
    /// The cells that an aim's counted hits cover, from the caster. Some come more than once.
    pub fn footprint(&self, aim: Offset, heading: Heading) -> impl Iterator<Item = Offset> {
        self.aimed_hits().filter(|hit| hit.around != Anchor::Owner).flat_map(move |hit| {
            let centre = if hit.around == Anchor::Aim { aim } else { Offset::ZERO };
            hit.area.cells().map(move |cell| centre + heading.turn(cell))
        })
    }
}

impl Reach {
    pub(super) fn new(technique: &Technique, side: Side, mirrored: bool) -> Self {
        let range = &technique.aim.range;
        let aims =
            rings(range.extent()).iter().map(|aim| aim.seen_by(side)).filter(|&aim| range.contains(aim)).collect_vec();
        let footprint = |&aim| technique.footprint(aim, Heading::towards(aim, side, mirrored)).unique().collect_vec();
        let footprints = aims.iter().map(footprint).collect_vec();
        Self {
            is_single: footprints.iter().all(|cells| cells.len() <= 1),
            width: ROW_WIDTHS.into_iter().find_or_last(|&width| aims.len() <= width).unwrap_or_default(),
            needs_unit: matches!(technique.aim.at, AimAt::Unit | AimAt::UnitWithRoom),
            covers: Default::default(),
            aims: aims
                .iter()
                .map(|&step| {
                    let ring_end = aims.partition_point(|other| other.steps() <= step.steps()) as u16;
                    Aim { step, key: step.key(), ring_end }
                })
                .collect(),
            footprints,
        }
    }

    #[inline]
    pub fn cover(&self, walk_range: &WalkRange) -> &Cover {
        self.covers[walk_range.number].get_or_init(|| Cover::new(self, walk_range))
    }
}

impl Cover {
    /// The row of the cells that nothing covers.
    const UNCOVERED: usize = 0;
    /// The caster's own row. It goes wherever the caster walks, so an aim covers it from every stand or none.
    pub const CASTER: usize = 1;

    fn new(reach: &Reach, walk_range: &WalkRange) -> Self {
        let cells = Box::new([Self::UNCOVERED as u16; Key::COUNT]);
        let mut cover = Self { cells, stands: Vec::new(), rows: Vec::new(), aimed_rows: Vec::new() };
        cover.add_row(reach);
        cover.add_row(reach);
        for (number, (aim, footprint)) in reach.aims.iter().zip(&reach.footprints).enumerate() {
            let mark = |cover: &mut Self, row: usize, cell: Offset, stands: u64| {
                cover.stands[row] |= stands;
                cover.rows[row * reach.width + number] |= stands;
                if reach.needs_unit && cell == aim.step {
                    cover.aimed_rows[row * reach.width + number] |= stands;
                }
            };
            if footprint.contains(&Offset::ZERO) {
                mark(&mut cover, Self::CASTER, Offset::ZERO, u64::MAX);
            }
            for ((bit, &stand), &cell) in walk_range.cells.iter().enumerate().cartesian_product(footprint) {
                let covered = stand + cell;
                if covered.x.abs() < COLUMNS && covered.y.abs() < ROWS {
                    if cover.row_of(covered.key()) == Self::UNCOVERED {
                        cover.cells[covered.key().index()] = cover.add_row(reach);
                    }
                    let row = cover.row_of(covered.key());
                    mark(&mut cover, row, cell, 1 << bit);
                }
            }
        }
        cover
    }

    fn add_row(&mut self, reach: &Reach) -> u16 {
        self.stands.push(0);
        self.rows.resize(self.rows.len() + reach.width, 0);
        self.aimed_rows.resize(if reach.needs_unit { self.rows.len() } else { 0 }, 0);
        self.stands.len() as u16 - 1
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
        if self.aimed_rows.is_empty() { None } else { Some(self.aimed_rows.as_chunks().0) }
    }

    /// The pairs that can be cast for a row's cell and cover it.
    #[inline]
    pub fn pairs_for(&self, row: usize, width: usize) -> &[u64] {
        let rows = if self.aimed_rows.is_empty() { &self.rows } else { &self.aimed_rows };
        &rows[row * width..][..width]
    }
}
