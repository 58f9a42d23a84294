//! How a battle's events are told.

use std::ops::Range;

use ringside_engine::Side;
use ringside_message::Markup;
use ringside_message::story::{self, Detail, Line};

use super::Game;

/// How a game's events become text. Most games get it by way of [`LineStory`].
pub trait Story: Game {
    /// Tells some of the events, a block for each turn or for each round.
    fn tell(markup: Markup, events: &[Self::Event], part: Range<usize>, detail: Detail) -> Vec<String>;

    /// Where the last block of these events begins, along with any heading that leads to it.
    fn last_block(events: &[Self::Event], detail: Detail) -> Option<usize>;

    /// How everybody ended a finished battle.
    fn scores(markup: Markup, events: &[Self::Event]) -> Vec<String>;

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

    fn key_moment(events: &[G::Event], rounds: Range<u16>, helped: Side) -> Option<String> {
        story::key_moment(G::lines(Markup::Plain, events), rounds, helped)
    }
}
