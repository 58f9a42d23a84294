//! What a ruleset's own view has to provide for its battles to be hosted.

use std::ops::Range;

use ringside_arena::setup::SwitchChoices;
use ringside_engine::{Game, Rules, Seat, Side};
use serde::{Deserialize, Serialize};

use super::picture::Drawing;
use super::{Markup, Page};
use crate::glossary::Glossary;
use crate::referee::Record;
use crate::roster::{Caller, Kept, Roster, UserId};

/// One legal choice, as a player sees it.
#[derive(Debug)]
pub struct Offer<C> {
    pub choice: C,
    pub shelf: Shelf,
    /// Plain text that no other offer has.
    pub label: String,
    pub detail: String,
    /// Other ways to type it. Where two offers share one, the first has it.
    pub spellings: Vec<String>,
}

/// Where on a panel an offer goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    /// In the menu with this prompt, which takes the first 25.
    Menu(&'static str),
    Button,
    /// It can only be typed.
    Hidden,
}

/// Whether a battle's story tells every turn or only the highlights.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Turns,
    Highlights,
}

/// What a user has chosen for a battle, under any rules.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Options {
    pub switches: SwitchChoices,
    /// Words that the ruleset reads.
    pub mode: String,
}

impl Options {
    pub fn rules(&self) -> Rules {
        self.switches.rules.unwrap_or_default()
    }

    /// For rules that have no mode.
    pub fn modeless(&self) -> Result<&Self, String> {
        if self.mode.trim().is_empty() {
            Ok(self)
        } else {
            Err(format!("the {} rules have no modes", self.rules().word()))
        }
    }

    /// For rules that have none of the arena's other switches.
    pub fn round_cap(&self, usual: u16) -> Result<u16, String> {
        match self.switches {
            SwitchChoices { pets: None, battlefield: None, server_days: None, round_cap, .. } => {
                Ok(round_cap.unwrap_or(usual))
            }
            _ => Err("pets, battlefield and server days are only for the arena and the duel".into()),
        }
    }
}

/// The commands that look things up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Desc,
    Item,
    Class,
    Classes,
}

/// One page of a ruleset's manual.
pub struct Article {
    pub section: Section,
    pub name: String,
    pub aliases: Vec<String>,
    pub page: Box<dyn Fn(Markup) -> Page + Send>,
}

impl Article {
    pub fn new(section: Section, name: &str, page: impl Fn(Markup) -> Page + Send + 'static) -> Self {
        Self { section, name: name.to_owned(), aliases: Vec::new(), page: Box::new(page) }
    }
}

/// What a game's view provides so that its battles can be hosted.
/// Errors are reasons in plain text, to be shown as they are.
pub trait GameView: Game {
    /// Whether a panel offers to add role-play.
    const INVITES_WORDS: bool = false;

    fn content_in(glossary: &Glossary) -> &'static Self::Content;

    fn terms(options: &Options) -> Result<Self::Terms, String>;

    /// The terms that differ from the usual ones.
    fn remarks(terms: &Self::Terms) -> Vec<String>;

    /// Its name, with any marks.
    fn title(entrant: &Self::Entrant) -> String;

    fn is_estimated(_: &Self::Entrant) -> bool {
        false
    }

    /// Reads a side as users write it, and gives its name if it is a saved team. `player` is who will play it.
    fn entrants(
        content: &Self::Content,
        roster: &Roster,
        text: &str,
        player: Option<UserId>,
    ) -> Result<(Option<String>, Vec<Self::Entrant>), String>;

    /// Refuses an entrant whose secrets a battle of the caller's own would give away.
    fn check_use(_: &Self::Content, _: &Roster, _: Caller, _: &Self::Entrant) -> Result<(), String> {
        Ok(())
    }

    /// As a lobby closes, puts a draw from the battle's dice in place of all that is not known of its entrants.
    fn draw_unknowns(_: &'static Self::Content, _: &Roster, _: &mut Record<Self>) {}

    /// What one entrant that has been typed so far may become, best first.
    fn entries(content: &Self::Content, roster: &Roster, user: UserId, side: Option<Side>, typed: &str) -> Vec<String>;

    /// What a file adds to those that a guild keeps for these rules.
    fn read(_: &Self::Content, _name: &str, _text: &str) -> Result<Vec<Kept>, String> {
        Err("these rules take no file".into())
    }

    fn manual(_: &'static Self::Content, _: &Roster) -> Vec<Article> {
        Vec::new()
    }

    /// What a battle that is over changes of the things that the guild keeps, and lines that tell of it.
    fn settle(&self, _: Markup, _: &Self::State, _: &Roster) -> (Vec<Kept>, Vec<String>) {
        Default::default()
    }

    /// Moves an entrant's starting place. `others` are those on its side.
    fn place(
        _: &Self::Content,
        _: Side,
        _: &mut Self::Entrant,
        _others: Vec<&mut Self::Entrant>,
        _text: &str,
    ) -> Result<(), String> {
        Err("these rules have no places".into())
    }

    /// Tells some of the events, a block for each turn or for each round.
    fn tell(markup: Markup, events: &[Self::Event], part: Range<usize>, detail: Detail) -> Vec<String>;

    /// Where the last block of these events begins, along with any heading that leads to it.
    fn last_block(events: &[Self::Event], detail: Detail) -> Option<usize>;

    /// How everybody ended a finished battle.
    fn scores(markup: Markup, events: &[Self::Event]) -> Vec<String>;

    /// What mattered most in a round, in plain words.
    fn key_moment(events: &[Self::Event], rounds: Range<u16>) -> Option<String>;

    fn offers(&self, state: &Self::State, seat: Seat) -> Vec<Offer<Self::Choice>>;

    /// Whom a seat is choosing for and with what, in plain text, where its entrant's name does not say it all.
    fn actor(&self, _: &Self::State, _: Seat) -> Option<String> {
        None
    }

    /// What a window is a chance to react to, in plain text.
    fn occasion(&self, _: &Self::State) -> String {
        String::new()
    }

    /// The names of all the skills that a seat can use in windows.
    fn reactions(&self, _: Seat) -> Vec<String> {
        Vec::new()
    }

    /// The spellings that the seat's offers may have on a later turn, for presets.
    fn phrases(&self, state: &Self::State, seat: Seat) -> Vec<String>;

    fn unit_names(&self, state: &Self::State) -> Vec<String>;

    fn effect_names(&self) -> Vec<String>;

    /// The referee is shown what is hidden from the players.
    fn status(&self, markup: Markup, state: &Self::State, unit: Option<&str>, is_referee: bool)
    -> Result<Page, String>;

    fn turn_order(&self, markup: Markup, state: &Self::State) -> Page;

    fn set_hp(&self, state: &Self::State, unit: &str, hp: &str) -> Result<Self::Ruling, String>;

    fn add_effect(
        &self,
        state: &Self::State,
        unit: &str,
        effect: &str,
        turns: Option<u8>,
    ) -> Result<Self::Ruling, String>;

    fn remove_effect(&self, state: &Self::State, unit: &str, effect: &str) -> Result<Self::Ruling, String>;

    fn award(&self, _: &Self::State, _unit: &str, _points: u8) -> Result<Self::Ruling, String> {
        Err("these rules have nothing to award in a battle".into())
    }

    /// Brings somebody in once the battle has begun.
    fn reinforce(&self, _name: &str) -> Result<Self::Ruling, String> {
        Err("these rules let nobody new in once the battle has started".into())
    }

    /// The names that [`Self::reinforce`] takes.
    fn reinforcements(&self) -> Vec<String> {
        Vec::new()
    }

    /// Each side's share of its HP.
    fn health(&self, state: &Self::State) -> Vec<f64>;

    /// A picture of each state, all of one size and framed alike. `chances` are the last one's.
    fn boards(&self, states: &[&Self::State], chances: Option<&[f64]>) -> Vec<Drawing>;
}
