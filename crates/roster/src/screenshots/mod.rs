//! Screenshots of the game into the text of a sheet, which the paste reader then takes like any other.
//!
//! [`layout`] pairs labels with values by where they stand, [`shot`] makes one picture's rows of those, and [`merge`]
//! makes one reading of several pictures, with its doubts. A [`Draft`] adds what the user has typed and picked.

mod draft;
mod figure;
mod layout;
mod merge;
mod plausibility;
mod shot;
#[cfg(test)]
mod tests;

pub use self::draft::{Draft, IDENTITY_LABELS};
pub use self::merge::{Doubt, Reading, Row};
pub use self::shot::{Shot, ShotKind};
