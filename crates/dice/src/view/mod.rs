//! How dice battles are shown and played.

mod offers;
mod refusals;
mod rulings;
pub mod sheet;
mod standing;
mod story;
