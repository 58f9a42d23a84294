//! A Technique's geometry turned inside out for the AI: not "which cells does this aim cover?" but
//! "which aims cover this cell?", as one bit an aim.

use super::entry::Technique;
use super::hit::Anchor;
use crate::rules::Side;
use crate::rules::arena::grid::{Heading, Offset, rings};

#[derive(Debug)]
pub struct Reach {
    /// The aims in the order that breaks ties, 64 to a batch.
    pub batches: Vec<Batch>,
    /// No covered cell is more steps from the caster than this.
    pub extent: u8,
    /// The most cells that one aim covers.
    pub widest: usize,
}

#[derive(Debug)]
pub struct Batch {
    pub aims: Vec<Offset>,
    radius: i8,
    cells: Vec<AimSets>,
}

/// For one cell: the aims that cover it, and the aim that sits on it.
#[derive(Debug, Clone, Copy, Default)]
pub struct AimSets {
    pub covering: u64,
    pub on: u64,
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
        let rings = rings(range.extent()).iter();
        let aims: Vec<_> = rings.map(|aim| aim.seen_by(side)).filter(|&aim| range.contains(aim)).collect();
        let footprint = |aim| technique.footprint(aim, Heading::towards(aim, side, mirrored));
        let extent = aims.iter().flat_map(|&aim| footprint(aim).chain([aim])).map(Offset::steps).max().unwrap_or(0);
        let batch = |aims: &[Offset]| {
            let side = 2 * usize::from(extent) + 1;
            let cells = vec![AimSets::default(); side * side];
            let mut batch = Batch { aims: aims.to_vec(), radius: extent as i8, cells };
            for (bit, &aim) in aims.iter().enumerate() {
                batch.at_mut(aim).on |= 1 << bit;
                footprint(aim).for_each(|cell| batch.at_mut(cell).covering |= 1 << bit);
            }
            batch
        };
        let distinct = |aim| footprint(aim).collect::<std::collections::HashSet<_>>().len();
        let widest = aims.iter().copied().map(distinct).max().unwrap_or(0);
        Self { batches: aims.chunks(64).map(batch).collect(), extent, widest }
    }
}

impl Batch {
    #[inline]
    fn index(&self, cell: Offset) -> usize {
        (cell.y + self.radius) as usize * (2 * self.radius as usize + 1) + (cell.x + self.radius) as usize
    }

    fn at_mut(&mut self, cell: Offset) -> &mut AimSets {
        let index = self.index(cell);
        &mut self.cells[index]
    }

    /// The cell must be within the reach's extent.
    #[inline]
    pub fn at(&self, cell: Offset) -> AimSets {
        self.cells[self.index(cell)]
    }
}
