//! How boss battles are shown and played.

pub mod manual;
mod offers;
mod refusals;
mod rulings;
mod standing;
mod story;
mod wording;
