//! What is the same for all of a guild's things: writing them, and their receipts' buttons.

mod camps;
mod receipt;
mod rename;
mod undo;
mod write;

pub(crate) use camps::{Subject, choose_camp, move_to};
pub(crate) use receipt::append;
pub(crate) use rename::rename;
pub(crate) use undo::{restore, undo};
