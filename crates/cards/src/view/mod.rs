//! How cards and their duels are shown.

pub mod face;
mod refusals;
mod standing;
mod story;
