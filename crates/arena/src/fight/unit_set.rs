//! A set of units as one word.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

use crate::bits::count_bits;
use crate::event::UnitId;

/// With this many units in play, a summon does not appear.
pub const MAX_UNITS: usize = 64;

impl UnitId {
    /// Its index in an array of [`MAX_UNITS`], in a form that needs no check of the bounds.
    #[inline(always)]
    pub(crate) fn place(self) -> usize {
        self.index() % MAX_UNITS
    }
}

/// A set of units, held as one bit for each id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitSet(u64);

impl UnitSet {
    pub const EMPTY: Self = Self(0);

    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn of(unit: UnitId) -> Self {
        Self(1 << unit.0)
    }

    pub fn contains(self, unit: UnitId) -> bool {
        self.0 >> unit.0 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn set(&mut self, unit: UnitId, present: bool) {
        *self = if present { *self | Self::of(unit) } else { *self - Self::of(unit) };
    }

    pub fn filtered(self, keep: impl FnMut(&UnitId) -> bool) -> Self {
        self.filter(keep).collect()
    }
}

impl Iterator for UnitSet {
    type Item = UnitId;

    #[inline]
    fn next(&mut self) -> Option<UnitId> {
        if self.0 == 0 {
            return None;
        }
        let unit = UnitId(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(unit)
    }

    #[inline]
    fn count(self) -> usize {
        count_bits(self.0)
    }
}

impl FromIterator<UnitId> for UnitSet {
    fn from_iter<I: IntoIterator<Item = UnitId>>(units: I) -> Self {
        units.into_iter().fold(Self::EMPTY, |set, unit| set | Self::of(unit))
    }
}

impl BitAnd for UnitSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for UnitSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for UnitSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
