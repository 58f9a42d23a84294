//! How cards and their duels are shown.

pub mod face;
pub mod matches;
mod refusals;
mod standing;
mod story;
