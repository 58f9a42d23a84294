//! Who can enter a game, as users write them.

use ringside_engine::stored::GuildLibrary;
use ringside_engine::{Caller, Side, UserId};

use super::Game;
use crate::Refusal;
use crate::battle::Record;

/// The entrants of one side.
#[derive(Debug, Clone)]
pub struct Party<E> {
    /// Only a saved team has a name.
    pub name: Option<String>,
    pub entrants: Vec<E>,
}

impl<E> From<Vec<E>> for Party<E> {
    fn from(entrants: Vec<E>) -> Self {
        Self { name: None, entrants }
    }
}

/// An entry of an autocomplete list.
#[derive(Debug, Clone, PartialEq)]
pub struct Suggestion {
    pub label: String,
    pub value: String,
}

impl From<String> for Suggestion {
    fn from(value: String) -> Self {
        Self { label: value.clone(), value }
    }
}

/// How a game's entrants are typed, suggested and shown.
pub trait EntrantReader: Game {
    /// Reads a side as users write it. `player` is who will play it.
    fn read_side(
        content: &'static Self::Content,
        library: &GuildLibrary,
        text: &str,
        player: Option<UserId>,
    ) -> Result<Party<Self::Entrant>, Refusal>;

    /// What one entrant that has been typed so far may become, best first.
    fn suggest(
        content: &Self::Content,
        library: &GuildLibrary,
        user: UserId,
        side: Option<Side>,
        typed: &str,
    ) -> Vec<String>;

    /// What a whole side that has been typed so far may become, best first.
    fn suggest_side(
        content: &'static Self::Content,
        library: &GuildLibrary,
        user: UserId,
        typed: &str,
    ) -> Vec<Suggestion> {
        let (done, last) = typed.split_at(typed.rfind([',', '|']).map_or(0, |at| at + 1));
        let entrants = Self::suggest(content, library, user, None, last);
        entrants.iter().map(|entrant| format!("{done} {entrant}").trim().to_owned().into()).collect()
    }

    /// An entrant's name, with any marks.
    fn title(entrant: &Self::Entrant) -> String {
        Self::name(entrant).to_owned()
    }

    /// Whether some of an entrant's figures were drawn, since nobody gave them.
    fn is_estimated(_: &Self::Entrant) -> bool {
        false
    }

    /// Refuses an entrant whose secrets a battle of the caller's own would give away.
    fn check_use(_: &Self::Content, _: &GuildLibrary, _: Caller, _: &Self::Entrant) -> Result<(), Refusal> {
        Ok(())
    }

    /// Refuses an entrant that is not fit for a battle that people play. `player` is who would play it, if not the bot.
    fn check_entry(
        _: &Self::Terms,
        _: &GuildLibrary,
        _: &Self::Entrant,
        _player: Option<UserId>,
    ) -> Result<(), Refusal> {
        Ok(())
    }

    /// As a lobby closes, puts a draw from the battle's seed in place of all that is not known of its entrants.
    fn draw_unknowns(_: &'static Self::Content, _: &GuildLibrary, _: &mut Record<Self>) -> Result<(), Refusal> {
        Ok(())
    }

    /// Moves an entrant's starting place. `others` are the rest of its side.
    fn place(
        _: &Self::Content,
        _: Side,
        _: &mut Self::Entrant,
        _others: Vec<&mut Self::Entrant>,
        _text: &str,
    ) -> Result<(), Refusal> {
        Err(Refusal::NoPlaces)
    }
}
