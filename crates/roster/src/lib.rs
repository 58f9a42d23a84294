//! All that players do with the arena: sheets, pastes, teams, odds, advice and brackets, the arena's story and boards,
//! and its plug-in for the referee.
//!
//! The rules are in `ringside_arena`, which has no words for users. They are all here. Nothing here does I/O: a guild's
//! data comes in as a [`GuildLibrary`](ringside_engine::stored::Library), and answers go out as posts.

pub mod advice;
pub mod bracket;
pub mod calibration;
pub mod editor;
pub mod forecast;
mod glossary;
pub mod paste;
mod plugin;
mod refusals;
pub mod roster;
pub mod route;
pub mod samples;
pub mod screenshots;
pub mod sheet_call;
pub mod upgrade;
pub mod view;

pub use glossary::Glossary;
pub use plugin::{Arena, in_world, options};
pub use refusals::InvalidSetup;
