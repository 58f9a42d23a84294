//! Dice battles for role-players: up to four characters, a d100 to hit, and progress that lasts.
//!
//! The rules are `character`, `entrant`, `matchup`, `fight` and `payout`, which hold no words for users. `view` tells a
//! battle, and `plugin` hands all of it to the referee.

pub mod character;
pub mod characters;
pub mod content;
mod entrant;
mod entries;
pub mod event;
mod fight;
mod matchup;
pub mod own_moves;
pub mod paste;
pub mod payout;
mod plugin;
mod position;
mod state;
mod tactics;
#[cfg(test)]
mod tests;
mod view;

pub use entrant::Entrant;
pub use fight::{Choice, Ruling};
pub use matchup::{Combatant, Matchup, Terms};
pub use plugin::{ITEM_KIND, MODE, RULES};
pub use state::State;
pub use view::sheet;
