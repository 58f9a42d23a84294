//! What a ruleset's own view has to provide for its battles to be hosted.

use std::ops::Range;

use super::picture::Drawing;
use super::{Markup, Page};
use crate::glossary::Glossary;
use crate::roster::Roster;
use crate::rules::{Game, Seat, Side};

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Turns,
    Highlights,
}

/// Errors are reasons in plain text, to be shown as they are.
pub trait Show: Game {
    fn content_in(glossary: &Glossary) -> &'static Self::Content;

    /// The terms that differ from the usual ones.
    fn remarks(terms: &Self::Terms) -> Vec<String>;

    /// Its name, with any marks.
    fn title(entrant: &Self::Entrant) -> String;

    /// Reads a side as users write it, and gives its name if it is a saved team.
    fn entrants(roster: &Roster, text: &str) -> Result<(Option<String>, Vec<Self::Entrant>), String>;

    /// Moves an entrant's starting place. `others` are those on its side.
    fn place(
        content: &Self::Content,
        side: Side,
        entrant: &mut Self::Entrant,
        others: Vec<&mut Self::Entrant>,
        text: &str,
    ) -> Result<(), String>;

    /// Tells some of the events, a block for each turn or for each round.
    fn tell(markup: Markup, events: &[Self::Event], part: Range<usize>, detail: Detail) -> Vec<String>;

    /// Where the last block of these events begins, along with any heading that leads to it.
    fn last_block(events: &[Self::Event], detail: Detail) -> Option<usize>;

    /// How everybody ended a finished battle.
    fn scores(markup: Markup, events: &[Self::Event]) -> Vec<String>;

    /// What mattered most in a round, in plain words.
    fn key_moment(events: &[Self::Event], rounds: Range<u16>) -> Option<String>;

    fn offers(&self, state: &Self::State, seat: Seat) -> Vec<Offer<Self::Choice>>;

    /// The spellings that the seat's offers may have on a later turn, for presets.
    fn phrases(&self, state: &Self::State, seat: Seat) -> Vec<String>;

    fn unit_names(&self, state: &Self::State) -> Vec<String>;

    fn effect_names(&self) -> Vec<String>;

    fn status(&self, markup: Markup, state: &Self::State, unit: Option<&str>) -> Result<Page, String>;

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

    /// Each side's share of its HP.
    fn health(&self, state: &Self::State) -> Vec<f64>;

    /// A picture of each state, all of one size and framed alike. `chances` are the last one's.
    fn boards(&self, states: &[&Self::State], chances: Option<&[f64]>) -> Vec<Drawing>;
}
