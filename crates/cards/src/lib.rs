//! Card duels: two cards of a fixed collection, and no choices.

pub mod content;
mod duel;
pub mod event;
pub mod power;
#[cfg(test)]
mod tests;

pub use duel::{Choice, Duel, Entrant, Ruling, State, Terms};
