//! Who stands where, kept so that it is quick to ask either way round.

use super::unit_set::{MAX_UNITS, UnitSet};
use crate::event::UnitId;
use crate::grid::{CELLS, Cell};

const FREE: u8 = u8::MAX;
const WALL: u8 = u8::MAX - 1;

/// The positions of a fight's units, which can be looked up by cell or by unit.
#[derive(Debug, Clone)]
pub struct Board {
    /// Each cell holds a unit's id, `FREE` or `WALL`.
    occupants: [u8; CELLS],
    cells: [Cell; MAX_UNITS],
    /// These units take up a cell: the living, and the fighters that have fallen.
    pub present: UnitSet,
}

impl Board {
    pub fn new(walls: &[Cell]) -> Self {
        let mut board = Self { occupants: [FREE; CELLS], cells: [Cell::default(); MAX_UNITS], present: UnitSet::EMPTY };
        for &wall in walls {
            board.set_occupant(wall, WALL);
        }
        board
    }

    #[inline]
    fn occupant(&self, cell: Cell) -> u8 {
        cell.index().map_or(WALL, |cell| self.occupants[cell])
    }

    #[inline]
    fn set_occupant(&mut self, cell: Cell, occupant: u8) {
        if let Some(index) = cell.index() {
            self.occupants[index] = occupant;
        }
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.occupant(cell) == FREE
    }

    /// A cell that is off the board counts as a wall.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.occupant(cell) == WALL
    }

    #[inline]
    pub fn unit_at(&self, cell: Cell) -> Option<UnitId> {
        let occupant = self.occupant(cell);
        if occupant < WALL { Some(UnitId(occupant)) } else { None }
    }

    #[inline]
    pub fn cell(&self, unit: UnitId) -> Cell {
        self.cells[unit.index() % MAX_UNITS]
    }

    #[inline]
    pub fn filtered(&self, units: UnitSet, keep: impl Fn(Cell) -> bool) -> UnitSet {
        units.filtered(|&unit| keep(self.cell(unit)))
    }

    #[inline]
    pub fn place(&mut self, unit: UnitId, cell: Cell) {
        self.set_occupant(cell, unit.0);
        self.cells[unit.index()] = cell;
        self.present.set(unit, true);
    }

    #[inline]
    pub fn remove(&mut self, unit: UnitId) {
        self.set_occupant(self.cell(unit), FREE);
        self.present.set(unit, false);
    }
}
