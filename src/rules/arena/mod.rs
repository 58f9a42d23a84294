//! Sword x Staff's Team Challenge, and the duel, which is the same game without position.

pub mod content;
pub mod event;
mod fight;
pub mod fighter;
pub mod formula;
mod governor;
pub mod grid;
mod matchup;
pub mod rank;
pub mod setup;
pub mod stat;
pub mod tally;
#[cfg(test)]
pub mod tests;

pub use matchup::{Caveat, Matchup, battle_sheet};

/// Stored with each battle. It goes up when the same setup and seed would play out differently.
pub const ENGINE_VERSION: u32 = 1;
