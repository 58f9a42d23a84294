//! The arena's own commands.

pub mod advise;
pub mod bracket;
pub mod complete;
pub mod result;
pub mod roster;
pub mod team;
