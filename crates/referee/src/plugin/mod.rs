//! The traits that a game plugs into, one for each job. Most of their methods have a default.
//!
//! `crates/app/tests/toy_game.rs` is a whole game in one file.

mod board;
mod collection;
mod controls;
mod entrants;
mod game;
mod manual;
mod rulings;
mod story;

use std::time::Duration;

pub use board::{Board, Onlooker};
pub use collection::{FileItems, Samples, SavedItems};
pub use controls::{AUTO, Controls, END_TURN, OfferedChoice, PanelPlace};
pub use entrants::{EntrantReader, EntryMenu, MenuRequest, Party, Suggestion};
pub use game::Game;
pub use manual::{Article, DrawPage, Lookup, Manual, Section};
use ringside_engine::files::{ContentError, File};
use ringside_engine::stored::GuildLibrary;
use ringside_engine::{Caller, RulesId};
pub use rulings::{NamedStatus, RulingRequest, Rulings};
pub use story::{Deed, LineStory, Story};

use crate::{GameOption, KnownMatch, Match, MatchRequest, Options, Refusal, USUAL_TIMER};

/// A whole game, which the program can list with [`GameRegistration::of`](crate::Registration::of).
pub trait Plugin: EntrantReader + Story + Controls + Rulings + Board + SavedItems + Manual {
    /// This names the game's folder of content, in `data/` and in a host's own data folder.
    const FOLDER: &'static str;
    /// These are the rules that the game plays, with its usual ones first.
    const RULES: &'static [RulesId];
    /// The front ends offer these options, and a battle of this game takes no others.
    const OPTIONS: &'static [GameOption] = &[];
    /// Whether a guild can switch the game off.
    const IS_OPTIONAL: bool = true;
    /// How long a player has for each choice, unless the referee says otherwise.
    const USUAL_TIMER: Option<Duration> = Some(USUAL_TIMER);
    /// Whether one member can challenge another.
    const HAS_DUELS: bool = true;
    /// What the lobby tells a newcomer. It is marked up.
    const LOBBY_HELP: &'static str = "Tap Join and pick a fighter. The referee can give the bot some too, and starts.";

    /// An entry of `overrides` replaces the built-in one of its name, or is added.
    fn load(built_in: &[File], overrides: &[File]) -> Result<Self::Content, ContentError>;

    fn terms(options: &Options) -> Result<Self::Terms, Refusal>;

    /// The terms that differ from the usual ones, in plain text.
    fn remarks(_: &Self::Terms) -> Vec<String> {
        Vec::new()
    }

    /// Reads a match's sides. A game with odds of its own kind returns a [`Match`] of its own.
    fn prepare(
        content: &'static Self::Content,
        library: &GuildLibrary,
        request: &MatchRequest,
        caller: Caller,
    ) -> Result<Box<dyn Match>, Refusal> {
        Ok(Box::new(KnownMatch::<Self>::read(content, library, request, caller)?))
    }
}
