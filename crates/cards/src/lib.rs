//! Card duels: two cards of a fixed collection, and no choices.

pub mod content;
pub mod event;
mod matchup;
pub mod power;
#[cfg(test)]
mod tests;

pub use matchup::{Choice, Entrant, Matchup, Ruling, State, Terms};
