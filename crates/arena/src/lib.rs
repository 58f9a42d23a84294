//! Sword x Staff's Team Challenge, and the duel, which is the same game without position.

mod bits;
mod caveats;
pub mod change;
mod compile;
pub mod content;
pub mod details;
pub mod estimate;
pub mod event;
pub mod factors;
mod fight;
pub mod fighter;
pub mod formula;
mod governor;
pub mod grid;
mod lanes;
mod margin;
mod matchup;
pub mod overlay;
pub mod rank;
#[cfg(any(test, feature = "scenario"))]
pub mod scenario;
pub mod setup;
pub mod stat;
pub mod tally;
#[cfg(test)]
mod tests;
pub mod unseen;
mod walk_range;
pub mod worlds;

pub use compile::battle_sheet;
pub use fight::{Choice, Field, Planner, Position, Refusal, Ruling, Snapshot, UnitSnapshot};
pub use matchup::Matchup;

/// An arena fight or a duel at one moment. It has room for every unit that may come, so it is kept on the heap.
pub type State = Box<fight::State>;

/// It goes up when the same setup, rolls and choices would play out differently.
pub const ENGINE_VERSION: u32 = 3;
