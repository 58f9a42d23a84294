//! Who can enter a game, as users write them.

use ringside_engine::stored::GuildLibrary;
use ringside_engine::{Caller, Side, UserId};
use ringside_message::{MenuOption, badge};

use super::Game;
use crate::Refusal;
use crate::battle::{Entry, Record};
use crate::typed::list_item;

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

/// Who wants a menu of entrants, and for what.
pub struct MenuRequest<'a, E> {
    pub library: &'a GuildLibrary,
    pub user: UserId,
    pub side: Side,
    /// Those who have entered so far.
    pub entries: &'a [Entry<E>],
}

/// A menu of entrants, or of a part of one. Each option's value is all that has been picked so far, as it is typed.
#[derive(Debug)]
pub struct EntryMenu {
    /// The question is marked up.
    pub question: String,
    pub prompt: &'static str,
    pub options: Vec<MenuOption>,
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

    /// The label of the lobby's button for a side.
    fn join_label(side: Side) -> String {
        format!("Join {} side {}", badge(side), side.0 + 1)
    }

    /// The menu behind that button.
    fn menu(content: &Self::Content, request: &MenuRequest<Self::Entrant>) -> EntryMenu {
        let names = Self::suggest(content, request.library, request.user, Some(request.side), "");
        let options = names.into_iter().map(|name| [name.clone(), name, String::new()]).collect();
        EntryMenu { question: "Who do you enter as?".into(), prompt: "A fighter", options }
    }

    /// The menu that follows a pick, if there is more to choose.
    fn next_menu(_: &Self::Content, _picked: &str) -> Option<EntryMenu> {
        None
    }

    /// What to type to enter as the same entrant again. Without `with_name`, any name that it was given is left out.
    fn spelling(entrant: &Self::Entrant, _with_name: bool) -> String {
        list_item(Self::name(entrant))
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
