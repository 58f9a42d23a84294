//! The choices that a game offers its players.

use ringside_engine::Seat;

use super::Game;

/// The label of the choice that leaves a turn to the bot, which every game has.
pub const AUTO: &str = "Auto";
/// The label of the choice that ends a turn of several steps, and then the other ways to type it.
pub const END_TURN: [&str; 4] = ["End turn", "end", "pass", "wait"];

/// One legal choice, as a player sees it.
#[derive(Debug)]
pub struct OfferedChoice<C> {
    pub choice: C,
    pub shelf: PanelPlace,
    /// The label is plain text, and no other offer has the same one.
    pub label: String,
    pub detail: String,
    /// These are other ways to type the choice. Where two offers share a spelling, it means the first.
    pub spellings: Vec<String>,
}

/// Where on a panel an offer goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PanelPlace {
    /// The offer goes in the menu with this prompt, which takes the first 25.
    Menu(&'static str),
    Button,
    /// The offer is only in the list of all choices.
    Hidden,
}

/// How a seat's choices are shown and typed. A game without choices needs no method.
pub trait Controls: Game {
    /// Whether a panel offers to add role-play.
    const INVITES_ROLEPLAY: bool = false;

    /// Whether a panel offers the AI's move, with its [reason](Self::reason).
    const GIVES_HINTS: bool = false;

    fn offers(&self, _: &Self::State, _: Seat) -> Vec<OfferedChoice<Self::Choice>> {
        Vec::new()
    }

    /// What a choice is expected to do, in a few words for a menu.
    fn forecast(&self, _: &Self::State, _: Seat, _: &Self::Choice) -> Option<String> {
        None
    }

    /// Why the AI makes a choice, in plain text.
    fn reason(&self, _: &Self::State, _: Seat, _: &Self::Choice) -> Option<String> {
        None
    }

    /// The seat's skills that have no offer now, each with the rule that closes it, in words that follow its name.
    fn closed_choices(&self, _: &Self::State, _: Seat) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Whether a choice is one of many alike, such as a walk, which a list puts last or leaves out.
    fn is_minor(_: &Self::Choice) -> bool {
        false
    }

    /// The spellings that the seat's offers may have on a later turn, for presets.
    fn phrases(&self, _: &Self::State, _: Seat) -> Vec<String> {
        Vec::new()
    }

    /// Says in plain text whom a seat is choosing for and with what, where its entrant's name does not say it all.
    fn actor(&self, _: &Self::State, _: Seat) -> Option<String> {
        None
    }

    /// What the open window is a chance to react to, in plain text.
    fn occasion(&self, _: &Self::State) -> String {
        String::new()
    }

    /// The names of all the skills that a seat can use in windows.
    fn reactions(&self, _: Seat) -> Vec<String> {
        Vec::new()
    }
}
