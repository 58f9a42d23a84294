//! Ringside referees battles on Discord: rosters, odds and turn-by-turn fights for Sword x Staff.
//!
//! Its interfaces are its commands and their JSON, so the library exposes only the way in.
//! `docs/architecture.md` maps the crates and modules.

mod advice;
mod bracket;
mod cli;
mod config;
mod data;
mod discord;
mod forecast;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod glossary;
mod hindsight;
mod host;
mod paste;
mod referee;
mod roster;
mod samples;
mod store;
mod themes;
mod view;

pub use cli::run;
