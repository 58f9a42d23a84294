//! Card duels: two cards of a fixed collection, and no choices.

pub mod content;
pub mod event;
mod matchup;
mod plugin;
pub mod power;
#[cfg(test)]
mod tests;
mod view;

pub use matchup::{Choice, Entrant, Matchup, Ruling, State, Terms};
pub use plugin::RULES;
pub use view::face;
