//! The messages that every game's battles have.

mod lobby;
mod notices;
mod panels;
mod verdict;

pub use lobby::{line_up, lobby, seal, title};
pub use notices::{halted, note_text, notice};
pub use panels::{all_choices, panel, reactions, window};
pub use verdict::{chances, summary, turning_point};
