//! The shapes of ranges and areas, drawn facing up.

use serde::Deserialize;

use crate::grid::{FARTHEST, Offset, rings};

/// The cells of a range or an area, relative to its centre and drawn facing up.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[repr(u8)]
pub enum Shape {
    /// Up to this many steps from the centre.
    Diamond(u8),
    /// Between these numbers of steps from the centre.
    Ring(u8, u8),
    /// The block of side 2n + 1.
    Square(u8),
    /// The centre, and arms of this length.
    Cross(u8),
    /// Up to this far as the crow flies.
    Disc(u8),
    /// This many cells ahead.
    Line(u8),
    /// A block that starts one cell ahead.
    Box {
        wide: u8,
        deep: u8,
    },
    Cells(Vec<Offset>),
    /// Any unit, however far.
    Everywhere,
}

impl Default for Shape {
    /// The centre alone.
    fn default() -> Self {
        Self::Diamond(0)
    }
}

impl Shape {
    #[inline]
    pub fn contains(&self, offset: Offset) -> bool {
        let x = offset.x.unsigned_abs();
        let y = offset.y.unsigned_abs();
        match *self {
            Self::Diamond(steps) => offset.steps() <= steps,
            Self::Ring(from, to) => (from..=to).contains(&offset.steps()),
            Self::Square(half) => x.max(y) <= half,
            Self::Cross(arm) => x.min(y) == 0 && x.max(y) <= arm,
            Self::Disc(radius) => u32::from(x).pow(2) + u32::from(y).pow(2) <= u32::from(radius).pow(2),
            Self::Line(length) => x == 0 && offset.y > 0 && y <= length,
            Self::Box { wide, deep } => x <= wide / 2 && offset.y > 0 && y <= deep,
            Self::Cells(ref cells) => cells.contains(&offset),
            Self::Everywhere => true,
        }
    }

    /// No cell of it is more steps from the centre than this.
    pub fn extent(&self) -> u8 {
        match *self {
            Self::Diamond(steps) | Self::Ring(_, steps) | Self::Cross(steps) | Self::Line(steps) => steps,
            Self::Square(half) => half.saturating_mul(2),
            Self::Disc(radius) => radius.saturating_add(radius / 2),
            Self::Box { wide, deep } => deep.saturating_add(wide / 2),
            Self::Cells(ref cells) => cells.iter().map(|cell| cell.steps()).max().unwrap_or(0),
            Self::Everywhere => FARTHEST,
        }
    }

    pub fn size(&self) -> usize {
        match *self {
            Self::Diamond(steps) => rings(steps).len(),
            _ => self.cells().count(),
        }
    }

    /// Its cells, nearest first.
    pub fn cells(&self) -> impl Iterator<Item = Offset> + Clone {
        rings(self.extent()).iter().copied().filter(|&offset| self.contains(offset))
    }

    pub fn is_one_cell(&self) -> bool {
        matches!(self, Self::Diamond(0) | Self::Line(1))
    }
}
