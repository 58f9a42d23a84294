//! How boss battles are shown and played.

mod hint;
pub mod manual;
mod offers;
mod refusals;
mod rulings;
mod scores;
mod standing;
mod story;
mod wording;
