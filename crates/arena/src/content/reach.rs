//! A Technique's geometry turned inside out for the AI: not "which cells does this aim cover from
//! here?" but "from where does each aim cover this cell?", as one bit for each place to stand.

use std::sync::OnceLock;

use itertools::Itertools;
use ringside_engine::Side;

use super::entry::{AimAt, Technique};
use super::hit::Anchor;
use crate::grid::{Heading, Offset, rings};
use crate::walk_range::{WALK_RANGES, WalkRange};

/// A row has a word for each aim, and is padded to one of these lengths.
pub const ROW_WIDTHS: [usize; 7] = [1, 4, 14, 26, 42, 62, 222];

/// A Technique's aims and the cells that each covers, worked out for one side so that the AI can search them quickly.
#[derive(Debug)]
pub struct Reach {
    /// The aims are in the order that breaks ties, which has the nearest first.
    pub aims: Vec<Offset>,
    /// Each aim covers these cells.
    footprints: Vec<Vec<Offset>>,
    /// Whether no aim covers two cells.
    pub is_single: bool,
    pub width: usize,
    needs_unit: bool,
    side: Side,
    covers: [OnceLock<Cover>; WALK_RANGES],
}

/// A table that gives, for each cell around a unit, the stands of one walk range from which each aim covers that cell.
#[derive(Debug)]
pub struct Cover {
    radius: i8,
    /// For each cell, the stands from which any aim covers it, and the number of its row.
    cells: Vec<(u64, usize)>,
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
            aims,
            footprints,
            side,
        }
    }

    #[inline]
    pub fn cover(&self, walk_range: &WalkRange) -> &Cover {
        self.covers[walk_range.number].get_or_init(|| Cover::new(self, walk_range))
    }
}

impl Cover {
    /// The caster's own row. It goes wherever the caster walks, so an aim covers it from every stand or none.
    pub const CASTER: usize = 0;

    fn new(reach: &Reach, walk_range: &WalkRange) -> Self {
        let farthest = |cells: &[Offset]| cells.iter().map(|cell| cell.steps()).max().unwrap_or(0);
        let radius = (farthest(walk_range.cells)
            + reach.footprints.iter().map(|cells| farthest(cells)).max().unwrap_or(0)) as i8;
        let cells = vec![(0, 0); (2 * radius as usize + 1).pow(2)];
        let mut cover = Self { radius, cells, rows: Vec::new(), aimed_rows: Vec::new() };
        cover.add_row(reach);
        for (number, (&aim, footprint)) in reach.aims.iter().zip(&reach.footprints).enumerate() {
            let mark = |cover: &mut Self, row: usize, cell: Offset, stands: u64| {
                cover.rows[row * reach.width + number] |= stands;
                if reach.needs_unit && cell == aim {
                    cover.aimed_rows[row * reach.width + number] |= stands;
                }
            };
            if footprint.contains(&Offset::ZERO) {
                mark(&mut cover, Self::CASTER, Offset::ZERO, u64::MAX);
            }
            for ((bit, stand), &cell) in walk_range.cells.iter().enumerate().cartesian_product(footprint) {
                let Some(index) = cover.index(stand.seen_by(reach.side) + cell) else { continue };
                let (stands, row) = cover.cells[index];
                let row = if stands == 0 { cover.add_row(reach) } else { row };
                cover.cells[index] = (stands | 1 << bit, row);
                mark(&mut cover, row, cell, 1 << bit);
            }
        }
        cover
    }

    fn add_row(&mut self, reach: &Reach) -> usize {
        self.rows.resize(self.rows.len() + reach.width, 0);
        self.aimed_rows.resize(if reach.needs_unit { self.rows.len() } else { 0 }, 0);
        self.rows.len() / reach.width - 1
    }

    #[inline]
    fn index(&self, cell: Offset) -> Option<usize> {
        let side = 2 * self.radius as usize + 1;
        let [x, y] = [cell.x, cell.y].map(|part| (part + self.radius) as usize);
        (x < side && y < side).then(|| y * side + x)
    }

    /// The stands from which any aim covers a cell, and the number of its row.
    #[inline]
    pub fn at(&self, cell: Offset) -> (u64, usize) {
        self.index(cell).map_or((0, 0), |index| self.cells[index])
    }

    #[inline]
    pub fn row<const WIDTH: usize>(&self, number: usize) -> &[u64; WIDTH] {
        &self.rows.as_chunks().0[number]
    }

    /// Returns `None` if the aim need not be on a unit.
    #[inline]
    pub fn aimed_rows<const WIDTH: usize>(&self) -> Option<&[[u64; WIDTH]]> {
        let rows = self.aimed_rows.as_chunks().0;
        if rows.is_empty() { None } else { Some(rows) }
    }
}
