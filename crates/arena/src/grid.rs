//! The board: cells, the ways an area can face, and the order in which cells are searched.

use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::sync::LazyLock;

use ringside_engine::Side;
use serde::{Deserialize, Serialize};

pub const COLUMNS: i8 = 21;
pub const ROWS: i8 = 20;
pub const CELLS: usize = COLUMNS as usize * ROWS as usize;

/// No search, walk, range or area goes farther than this many steps.
pub const FARTHEST: u8 = 10;

/// A place on the board, with rows counted upward. Users and files count both ways from 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i8; 2]", into = "[i8; 2]")]
pub struct Cell {
    x: i8,
    y: i8,
}

/// The error for a cell that is not on the board.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("the board has columns 1 to {COLUMNS} and rows 1 to {ROWS}")]
pub struct OffBoard;

impl TryFrom<[i8; 2]> for Cell {
    type Error = OffBoard;

    fn try_from([column, row]: [i8; 2]) -> Result<Self, OffBoard> {
        let cell = Self { x: column.saturating_sub(1), y: row.saturating_sub(1) };
        if cell.index().is_some() { Ok(cell) } else { Err(OffBoard) }
    }
}

impl From<Cell> for [i8; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x + 1, cell.y + 1]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x + 1, self.y + 1)
    }
}

impl Cell {
    /// Its place in an array of [`CELLS`]. Adding an offset can lead off the board.
    #[inline]
    pub fn index(self) -> Option<usize> {
        let on_board = (0..COLUMNS).contains(&self.x) && (0..ROWS).contains(&self.y);
        on_board.then(|| self.y as usize * COLUMNS as usize + self.x as usize)
    }

    #[inline]
    pub fn key(self) -> Key {
        Offset { x: self.x, y: self.y }.key()
    }

    /// Its column and its row, counted from 0.
    #[inline]
    pub fn coordinates(self) -> (i8, i8) {
        (self.x, self.y)
    }

    /// Its mirror image across the middle column.
    pub fn flipped(self) -> Self {
        Self { x: COLUMNS - 1 - self.x, ..self }
    }

    /// Team 1's cell as it is for the given side, whose half of the board is the mirror image.
    pub fn seen_by(self, side: Side) -> Self {
        if side == Side(0) { self } else { Self { x: self.x, y: ROWS - 1 - self.y } }
    }

    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

/// A step from one cell to another. In an area, `y` points ahead.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "[i8; 2]")]
pub struct Offset {
    pub x: i8,
    pub y: i8,
}

impl From<[i8; 2]> for Offset {
    fn from([x, y]: [i8; 2]) -> Self {
        Self { x, y }
    }
}

impl Offset {
    pub const ZERO: Self = Self { x: 0, y: 0 };
    pub const AHEAD: Self = Self { x: 0, y: 1 };
    pub const BEHIND: Self = Self { x: 0, y: -1 };

    #[inline]
    pub fn steps(self) -> u8 {
        self.x.unsigned_abs().saturating_add(self.y.unsigned_abs())
    }

    #[inline]
    pub const fn key(self) -> Key {
        Key(self.y as i16 * Key::STRIDE + self.x as i16)
    }

    /// The same step as the other team would take it, since the teams face each other.
    #[inline]
    pub fn seen_by(self, side: Side) -> Self {
        if side == Side(0) { self } else { Self { x: self.x, y: -self.y } }
    }
}

impl Add<Offset> for Cell {
    type Output = Self;

    #[inline]
    fn add(self, step: Offset) -> Self {
        Self { x: self.x + step.x, y: self.y + step.y }
    }
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Offset {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Sub for Cell {
    type Output = Offset;

    #[inline]
    fn sub(self, other: Self) -> Offset {
        Offset { x: self.x - other.x, y: self.y - other.y }
    }
}

/// A cell or an offset as one number, so that a table is looked up with one addition and no check of the board's edges.
/// No two offsets between cells of the board share a key, and no cell within 20 steps of the board has one of the board's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Key(i16);

impl Key {
    const STRIDE: i16 = 2 * COLUMNS as i16 - 1;
    /// The length of a table that has a place for every key.
    pub const COUNT: usize = 2048;

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }
}

impl Add for Key {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Key {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Facing {
    #[default]
    Up,
    Down,
    Left,
    Right,
}

impl Facing {
    /// The way to face for each offset between two cells. An exact diagonal counts as sideways.
    const fn by_offset() -> [Self; Key::COUNT] {
        let (mut facings, mut y) = ([Self::Up; Key::COUNT], 1 - ROWS);
        while y < ROWS {
            let mut x = 1 - COLUMNS;
            while x < COLUMNS {
                facings[Offset { x, y }.key().index()] = match (y.abs() > x.abs(), x, y) {
                    (true, _, 1..) => Self::Up,
                    (true, ..) => Self::Down,
                    (false, 1.., _) => Self::Right,
                    (false, ..) => Self::Left,
                };
                x += 1;
            }
            y += 1;
        }
        facings
    }
}

/// How an area that is drawn facing up lies on the board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    facing: Facing,
    pub mirrored: bool,
}

impl Heading {
    /// A straight aim keeps the last mirroring.
    #[inline]
    pub fn towards(aim: Offset, side: Side, was_mirrored: bool) -> Self {
        static FACINGS: [Facing; Key::COUNT] = Facing::by_offset();
        let seen = if aim == Offset::ZERO { Offset::AHEAD.seen_by(side) } else { aim };
        Self { facing: FACINGS[seen.key().index()], mirrored: if aim.x == 0 { was_mirrored } else { aim.x < 0 } }
    }

    /// From the drawing to the board.
    pub fn turn(self, Offset { x, y }: Offset) -> Offset {
        let x = if self.mirrored { -x } else { x };
        Offset::from(match self.facing {
            Facing::Up => [x, y],
            Facing::Down => [-x, -y],
            Facing::Left => [-y, x],
            Facing::Right => [y, -x],
        })
    }

    /// Splits the parts of an offset on the board into how far it leads to either side, and how far ahead.
    #[inline]
    pub fn aside_and_ahead<T: Neg<Output = T>>(self, x: T, y: T) -> (T, T) {
        match self.facing {
            Facing::Up => (x, y),
            Facing::Down => (x, -y),
            Facing::Left => (y, -x),
            Facing::Right => (y, x),
        }
    }

    /// From the board to the drawing.
    #[inline]
    pub fn unturn(self, Offset { x, y }: Offset) -> Offset {
        let [x, y] = match self.facing {
            Facing::Up => [x, y],
            Facing::Down => [-x, -y],
            Facing::Left => [y, -x],
            Facing::Right => [-y, x],
        };
        Offset { x: if self.mirrored { -x } else { x }, y }
    }
}

/// Every offset up to `steps` away, in the game's ring order: breadth first from the centre,
/// trying down, left, up and right.
#[inline]
pub fn rings(steps: u8) -> &'static [Offset] {
    static ORDER: LazyLock<Vec<Offset>> = LazyLock::new(|| {
        let mut order = vec![Offset::ZERO];
        let mut next = 0;
        while order[next].steps() < FARTHEST {
            for step in [[0, -1], [-1, 0], [0, 1], [1, 0]] {
                let neighbour = order[next] + step.into();
                if !order.contains(&neighbour) {
                    order.push(neighbour);
                }
            }
            next += 1;
        }
        order
    });
    let steps = usize::from(steps.min(FARTHEST));
    &ORDER[..1 + 2 * steps * (steps + 1)]
}
