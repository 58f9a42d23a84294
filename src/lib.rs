pub mod names;
pub mod rules;
