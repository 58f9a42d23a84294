//! How a battle's events are told.

use std::ops::Range;

use ringside_engine::Side;
use ringside_message::Markup;
use ringside_message::story::{self, Detail, Line};

use super::Game;

/// What one use of a skill came to.
#[derive(Debug, Clone, PartialEq)]
pub struct Deed {
    pub who: String,
    pub side: Side,
    pub skill: String,
    pub round: u16,
    pub damage: u64,
    pub healing: u64,
}

/// How a game's events become text. Most games get it by way of [`LineStory`].
pub trait Story: Game {
    /// Tells some of the events, a block for each turn or for each round.
    fn tell(markup: Markup, events: &[Self::Event], part: Range<usize>, detail: Detail) -> Vec<String>;

    /// Where the last block of these events begins, along with any heading that leads to it.
    fn last_block(events: &[Self::Event], detail: Detail) -> Option<usize>;

    /// How everybody ended a finished battle.
    fn scores(markup: Markup, events: &[Self::Event]) -> Vec<String>;

    /// The deeds of those who can be a battle's MVP.
    fn deeds(events: &[Self::Event]) -> Vec<Deed>;

    /// What helped a side most in some rounds, in plain words.
    fn key_moment(events: &[Self::Event], rounds: Range<u16>, helped: Side) -> Option<String>;
}

/// The story of a game whose events each make a line, or the tail of one.
pub trait LineStory: Game {
    /// Returns one line for each event.
    fn lines(markup: Markup, events: &[Self::Event]) -> Vec<Line>;

    /// How everybody ended a finished battle.
    fn last_lines(markup: Markup, events: &[Self::Event]) -> Vec<String> {
        story::last_bars(Self::lines(markup, events))
    }

    /// See [`Story::deeds`].
    fn all_deeds(_: &[Self::Event]) -> Vec<Deed> {
        Vec::new()
    }
}

impl<G: LineStory> Story for G {
    fn tell(markup: Markup, events: &[G::Event], part: Range<usize>, detail: Detail) -> Vec<String> {
        story::tell(markup, G::lines(markup, events), part, detail)
    }

    fn last_block(events: &[G::Event], detail: Detail) -> Option<usize> {
        story::last_block(&G::lines(Markup::Plain, events), detail)
    }

    fn scores(markup: Markup, events: &[G::Event]) -> Vec<String> {
        G::last_lines(markup, events)
    }

    fn deeds(events: &[G::Event]) -> Vec<Deed> {
        G::all_deeds(events)
    }

    fn key_moment(events: &[G::Event], rounds: Range<u16>, helped: Side) -> Option<String> {
        story::key_moment(G::lines(Markup::Plain, events), rounds, helped)
    }
}
