//! The messages that every game's battles have.

mod lobby;
mod notices;
mod panels;
mod recap;
mod verdict;

pub use lobby::{entry_menu, invitation, line_up, lobby, seal, title};
pub use notices::{halted, note_text, notice, undone};
pub use panels::{all_choices, hint, occasion, panel, reactions};
pub use verdict::{chances, summary, turning_point};
