//! The flow that every game's battles follow, and the traits that a game plugs into.
//!
//! A game implements [`plugin::Plugin`], and [`Games`] holds the ones that the program lists. From there on nothing names
//! a game's types: a [`Match`] gives odds, and a [`HostedBattle`] takes orders as text and answers in posts. Nothing here
//! waits or does I/O, and the time is an argument.

pub mod battle;
mod hosted;
mod library_edit;
mod matches;
pub mod odds;
mod options;
pub mod plugin;
mod refusal;
mod registry;
mod route;
mod time;
pub mod typed;
mod view;

pub use hosted::{
    CompletionKind, Forgotten, HostedBattle, Interruption, MAX_WORDS, Order, PostExtra, Prompt, QueuedPost,
    VerifyError, replace_name,
};
pub use library_edit::{ItemChange, LibraryEdit, Receipt};
pub use matches::{KnownMatch, Match, MatchRequest};
pub use options::{GameOption, MAX_ROUND_CAP, OptionKind, OptionScope, OptionValue, Options, round_cap_remark};
pub use refusal::Refusal;
pub use registry::{AnyGame, GameFiles, GameRegistration, Games, LoadError};
pub use route::{BattleRoute, BattleTap};
pub use time::{Pace, Time, USUAL_TIMER, read_timer};
