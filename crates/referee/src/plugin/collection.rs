//! What guilds keep for a game between its battles.

use ringside_engine::stored::{GuildLibrary, SavedItem};
use ringside_engine::{ItemId, Side};
use ringside_message::Markup;

use super::Game;
use crate::Refusal;

/// What a file holds, and the parts of it that were refused.
#[derive(Debug, Default)]
pub struct FileItems {
    pub items: Vec<SavedItem>,
    /// Each problem is described in plain text.
    pub problems: Vec<String>,
}

impl From<Vec<SavedItem>> for FileItems {
    fn from(items: Vec<SavedItem>) -> Self {
        Self { items, problems: Vec::new() }
    }
}

/// Invented entrants, for trying a game before a guild has its own.
#[derive(Debug)]
pub struct Samples {
    pub library: GuildLibrary,
    /// The note tells users that these are samples, and how to add their own. It is marked up.
    pub note: &'static str,
}

/// The things that guilds keep for a game, such as fighters or bosses. A game that keeps none needs no method.
pub trait SavedItems: Game {
    /// Reads a file that stands in for a guild's library on the command line.
    fn read_file(_: &'static Self::Content, _name: &str, _bytes: &[u8]) -> Result<FileItems, Refusal> {
        Err(Refusal::NoFiles)
    }

    /// The samples in `text`, if the library has nobody yet for this game.
    fn samples(_: &'static Self::Content, _: &GuildLibrary, _text: &str) -> Option<Samples> {
        None
    }

    /// The guild's items that an entrant holds copies of.
    fn items_in(_: &Self::Entrant) -> Vec<ItemId> {
        Vec::new()
    }

    /// Deletes an entrant's copies of some items. Returns each name that went, with the one from `alias` that took its
    /// place.
    fn anonymize(
        _: &mut Self::Entrant,
        _items: &[ItemId],
        _alias: &mut dyn FnMut() -> String,
    ) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Deletes from an event the words that came from an item which has been forgotten.
    fn redact(_: &mut Self::Event) {}

    /// The name in an event that brings somebody into the story, with their side.
    fn newcomer(_: &mut Self::Event) -> Option<(Side, &mut String)> {
        None
    }

    /// The items that a finished battle changes, and lines that tell of it.
    fn pay_out(&self, _: Markup, _: &Self::State, _: &GuildLibrary) -> (Vec<SavedItem>, Vec<String>) {
        Default::default()
    }
}
