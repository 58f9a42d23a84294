//! Who stands where, kept so that it is quick to ask either way round.

use wide::i8x16;

use super::unit_set::{MAX_UNITS, UnitSet};
use crate::content::Shape;
use crate::event::UnitId;
use crate::grid::{COLUMNS, Cell, Heading, Key, ROWS};
use crate::lanes::{Lanes, at_most, size};

const FREE: u8 = u8::MAX;
const WALL: u8 = u8::MAX - 1;

/// The positions of a fight's units, which can be looked up by cell or by unit.
#[derive(Debug, Clone, Copy)]
pub struct Board {
    /// Each cell holds a unit's id, `FREE` or `WALL`. A cell that is off the board counts as a wall.
    occupants: [u8; Key::COUNT],
    keys: [Key; MAX_UNITS],
    lanes: Lanes,
    /// These units take up a cell: the living, and the fighters that have fallen.
    pub present: UnitSet,
    /// It goes up whenever a unit is placed, falls or stands up.
    pub changes: u32,
}

impl Board {
    pub fn new(walls: &[Cell]) -> Self {
        let mut occupants = [WALL; Key::COUNT];
        for first in (1..=ROWS).flat_map(|row| Cell::try_from([1, row])) {
            occupants[first.key().index()..][..COLUMNS as usize].fill(FREE);
        }
        for wall in walls {
            occupants[wall.key().index()] = WALL;
        }
        Self { occupants, keys: [Key::default(); MAX_UNITS], lanes: Lanes::EMPTY, present: UnitSet::EMPTY, changes: 0 }
    }

    #[inline]
    pub fn is_free(&self, cell: Key) -> bool {
        self.occupants[cell.index()] == FREE
    }

    #[inline]
    pub fn is_wall(&self, cell: Key) -> bool {
        self.occupants[cell.index()] == WALL
    }

    #[inline]
    pub fn unit_at(&self, cell: Key) -> Option<UnitId> {
        let occupant = self.occupants[cell.index()];
        if occupant < WALL { Some(UnitId(occupant)) } else { None }
    }

    #[inline]
    pub fn key(&self, unit: UnitId) -> Key {
        self.keys[unit.place()]
    }

    #[inline(always)]
    fn filter(&self, units: UnitSet, centre: Cell, test: impl Fn(i8x16, i8x16) -> i8x16) -> UnitSet {
        UnitSet::from_bits(self.lanes.filter(units.bits(), centre.coordinates(), test))
    }

    #[inline(always)]
    pub fn within(&self, units: UnitSet, centre: Cell, steps: u8) -> UnitSet {
        self.filter(units, centre, move |x, y| at_most(size(x) + size(y), steps))
    }

    /// Returns the members of `units` that stand in an area, or `None` for a shape that has to be asked cell by cell.
    #[inline(always)]
    pub fn covered(&self, units: UnitSet, area: &Shape, centre: Cell, heading: Heading) -> Option<UnitSet> {
        let block = |half_width, depth| {
            self.filter(
                units,
                centre,
                #[inline(always)]
                move |x, y| {
                    let (aside, ahead) = heading.aside_and_ahead(x, y);
                    at_most(size(aside), half_width) & at_most(ahead, depth) & !at_most(ahead, 0)
                },
            )
        };
        Some(match *area {
            Shape::Diamond(0) => self.unit_at(centre.key()).map_or(UnitSet::EMPTY, UnitSet::of) & units,
            Shape::Diamond(steps) => self.within(units, centre, steps),
            Shape::Square(half) => {
                self.filter(units, centre, move |x, y| at_most(size(x), half) & at_most(size(y), half))
            }
            Shape::Ring(from @ 1.., to) => self.within(units, centre, to) - self.within(units, centre, from - 1),
            Shape::Cross(arm) => self.filter(units, centre, move |x, y| {
                at_most(size(x) + size(y), arm) & (at_most(size(x), 0) | at_most(size(y), 0))
            }),
            Shape::Line(length) => block(0, length),
            Shape::Box { wide, deep } => block(wide / 2, deep),
            Shape::Everywhere => units,
            Shape::Ring(..) | Shape::Disc(_) | Shape::Cells(_) => return None,
        })
    }

    #[inline]
    pub fn place(&mut self, unit: UnitId, cell: Cell) {
        self.occupants[cell.key().index()] = unit.0;
        self.keys[unit.place()] = cell.key();
        self.lanes.set(unit.place(), cell.coordinates());
        self.present.set(unit, true);
        self.note_change();
    }

    #[inline]
    pub fn note_change(&mut self) {
        self.changes = self.changes.wrapping_add(1);
    }

    #[inline]
    pub fn remove(&mut self, unit: UnitId) {
        self.occupants[self.key(unit).index()] = FREE;
        self.present.set(unit, false);
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use ringside_engine::Side;

    use super::*;
    use crate::grid::rings;

    #[test]
    fn an_area_covers_the_units_on_its_cells_whichever_way_it_faces() {
        let centre = Cell::try_from([11, 10]).unwrap();
        let units = (0..).map(UnitId).zip(&rings(6)[..MAX_UNITS]).collect_vec();
        let mut board = Board::new(&[]);
        for &(unit, &step) in &units {
            board.place(unit, centre + step);
        }
        let shapes = [
            Shape::Diamond(0),
            Shape::Diamond(3),
            Shape::Ring(2, 4),
            Shape::Square(2),
            Shape::Cross(3),
            Shape::Line(4),
            Shape::Box { wide: 3, deep: 2 },
        ];
        // The first 16 units have a quicker way of their own.
        for ((shape, &aim), among) in shapes.iter().cartesian_product(rings(2)).cartesian_product([0xffff, u64::MAX]) {
            let (heading, among) = (Heading::towards(aim, Side(0), false), UnitSet::from_bits(among));
            let expected = among.filtered(|unit| shape.contains(heading.unturn(*units[unit.index()].1)));
            assert_eq!(board.covered(among, shape, centre, heading), Some(expected), "{shape:?} towards {aim:?}");
        }
    }
}
