//! Dice battles for role-players: up to four characters, a d100 to hit, and progress that lasts.

pub mod character;
pub mod content;
pub mod event;
mod fight;
mod matchup;
pub mod payout;
mod tactics;
#[cfg(test)]
mod tests;

pub use fight::{Choice, Ruling, State};
pub use matchup::{Entrant, Form, Matchup, Terms};
