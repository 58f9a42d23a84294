//! Boss battles: a party of heroes against the referee's boss.

mod battle;
pub mod content;
mod encounter;
pub mod event;
pub mod notation;
#[cfg(test)]
mod tests;

pub use battle::{Choice, Lasts, Ruling, Scene, State, Use};
pub use encounter::{Encounter, Entrant, Hero, Kit, Terms};
use ringside_engine::Side;

pub const HEROES: Side = Side(0);
pub const FOES: Side = Side(1);
pub const MOST_HEROES: usize = 8;
/// A boss's figures are written for a party of this size.
pub const USUAL_PARTY: usize = 5;
