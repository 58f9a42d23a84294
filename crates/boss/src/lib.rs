//! Boss battles: a party of heroes against the referee's boss.
//!
//! The rules are `battle` and `matchup`, which hold no words for users. `view` tells a battle, and `plugin` hands all of
//! it to the referee.

mod battle;
pub mod bosses;
pub mod content;
mod entries;
pub mod event;
mod matchup;
pub mod notation;
mod plugin;
mod scaling;
#[cfg(test)]
mod tests;
mod view;

pub use battle::{Choice, Ruling, State, StateView, StatusDuration, Use};
pub use matchup::{Entrant, Hero, Kit, Matchup, Tactics, Terms};
pub use plugin::{ITEM_KIND, RULES};
use ringside_engine::Side;

pub const HEROES: Side = Side(0);
pub const FOES: Side = Side(1);
pub const MAX_HEROES: usize = 8;
/// A boss's figures are written for a party of this size.
pub const USUAL_PARTY: usize = 5;
