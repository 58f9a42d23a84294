//! Ringside referees battles on Discord: rosters, odds and turn-by-turn fights for Sword x Staff.
//!
//! This is the program: its settings, its built-in content, its list of games and its front ends. Its interfaces are its
//! commands and their JSON, so the library exposes only the way in. `docs/architecture.md` maps the crates.

mod cli;
mod config;
mod content;
mod discord;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod games;
mod irc;
mod log;
mod serve;

pub use cli::run;
