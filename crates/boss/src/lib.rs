//! Boss battles: a party of heroes against the referee's boss.

mod battle;
pub mod content;
pub mod event;
mod matchup;
pub mod notation;
#[cfg(test)]
mod tests;

pub use battle::{Choice, Lasts, Ruling, State, StateView, Use};
pub use matchup::{Entrant, Hero, Kit, Matchup, Terms};
use ringside_engine::Side;

pub const HEROES: Side = Side(0);
pub const FOES: Side = Side(1);
pub const MAX_HEROES: usize = 8;
/// A boss's figures are written for a party of this size.
pub const USUAL_PARTY: usize = 5;
