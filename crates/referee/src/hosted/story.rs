//! A part of a battle as text: its events, with the notices of its inputs in their places.

use std::ops::Range;
use std::time::Duration;

use itertools::Itertools;
use ringside_message::story::Detail;
use ringside_message::{MESSAGE_LIMIT, Markup, Post, length, pack};
use serde::{Deserialize, Serialize};

use super::{Hosted, PostExtra, QueuedPost};
use crate::battle::{Input, Phase, PlayedEvents};
use crate::plugin::Plugin;
use crate::{Pace, view};

/// About a phone's screen of story.
pub(super) const SCREEN_LENGTH: usize = 1_300;
/// This much of a post is kept free for the line on the win chance.
const WIN_CHANCE_ROOM: usize = 60;

/// A place in a battle's story, as the numbers of inputs and of events before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Bookmark {
    pub inputs: usize,
    pub events: usize,
}

/// A piece of a battle's story, before the pieces are joined into posts.
struct Block {
    text: String,
    /// Whether it ends with the notice of an input, which shares a post with whatever follows it.
    is_notice: bool,
}

impl Block {
    fn followed_by(self, next: Self) -> Self {
        let gap = if self.is_notice { "\n" } else { "\n\n" };
        Self { text: [self.text, next.text].join(gap), is_notice: next.is_notice }
    }
}

fn detail(pace: Pace) -> Detail {
    if pace == Pace::Highlights { Detail::Highlights } else { Detail::Turns }
}

impl<G: Plugin> Hosted<G> {
    /// Returns how far the story can be told now. The next turn has already begun, and if it is the bot's, it is held
    /// back to be told whole with the bot's next turns.
    pub(super) fn story_end(&self, past: &PlayedEvents<G>, pace: Pace) -> Bookmark {
        let inputs = &self.battle.record.inputs;
        let last_move = inputs.iter().zip(&past.marks).rfind(|(logged, _)| !matches!(logged.input, Input::Note(_)));
        let last_move_start = last_move.map_or(0, |(_, &mark)| mark);
        let is_bots_turn = self.battle.settings.phase != Phase::Over && self.battle.awaited().is_none();
        let events = match G::last_block(&past.events, detail(pace)) {
            Some(start) if is_bots_turn && start >= last_move_start => start,
            _ => past.events.len(),
        };
        Bookmark { inputs: inputs.len(), events: events.max(self.posted.told.events) }
    }

    /// The places in a part of the story at which a turn begins, the last first.
    pub(super) fn turn_starts(past: &PlayedEvents<G>, part: &Range<Bookmark>) -> impl Iterator<Item = Bookmark> {
        let before = |end: usize| G::last_block(&past.events[..end], Detail::Turns);
        let starts = std::iter::successors(before(part.end.events), move |&start| before(start));
        starts.take_while(|&events| events >= part.start.events).map(|events| Bookmark {
            inputs: past.marks.partition_point(|&mark| mark < events).clamp(part.start.inputs, part.end.inputs),
            events,
        })
    }

    /// Tells a part of the story as one text, however long.
    pub(super) fn story_text(&self, markup: Markup, past: &PlayedEvents<G>, part: Range<Bookmark>) -> String {
        let blocks = self.blocks(markup, past, part, Pace::Fast).into_iter();
        blocks.reduce(Block::followed_by).map(|block| block.text).unwrap_or_default()
    }

    /// Tells a part of the story in posts that fit a message. Every post but the first waits as long as the pace says.
    pub(super) fn story_posts(
        &self,
        markup: Markup,
        past: &PlayedEvents<G>,
        part: Range<Bookmark>,
        pace: Pace,
    ) -> Vec<QueuedPost> {
        let joined = self.blocks(markup, past, part, pace).into_iter().coalesce(|first, second| {
            let fits_screen = pace == Pace::Fast && length(&first.text) + length(&second.text) <= SCREEN_LENGTH;
            if first.is_notice || fits_screen { Ok(first.followed_by(second)) } else { Err((first, second)) }
        });
        let limit = if markup == Markup::Markdown { MESSAGE_LIMIT - WIN_CHANCE_ROOM } else { usize::MAX };
        let post = |(place, text)| QueuedPost {
            wait: if place == 0 { Duration::ZERO } else { pace.wait() },
            ..QueuedPost::new(Post { text, ..Post::default() }, PostExtra::None)
        };
        joined.flat_map(|block| pack([block.text], limit)).enumerate().map(post).collect()
    }

    fn blocks(&self, markup: Markup, past: &PlayedEvents<G>, part: Range<Bookmark>, pace: Pace) -> Vec<Block> {
        let record = &self.battle.record;
        let mut blocks = Vec::new();
        let mut told = part.start.events;
        for (index, &mark) in past.marks.iter().enumerate().take(part.end.inputs).skip(part.start.inputs) {
            let Some(notice) = view::notice(markup, record, index) else { continue };
            // A mere note need not bring forward the start of the bot's next turn.
            let notice_at = mark.min(part.end.events).max(told);
            blocks.extend(Self::event_blocks(markup, past, told..notice_at, pace));
            told = notice_at;
            blocks.push(Block { text: notice, is_notice: true });
            // The instant pace tells no events, but a ruling's notice means nothing without the one that it caused.
            if pace == Pace::Instant && matches!(record.inputs[index].input, Input::Ruling(_)) {
                blocks.extend(Self::event_blocks(markup, past, mark..(mark + 1).min(past.events.len()), Pace::Slow));
            }
        }
        blocks.extend(Self::event_blocks(markup, past, told..part.end.events, pace));
        blocks
    }

    fn event_blocks(markup: Markup, past: &PlayedEvents<G>, events: Range<usize>, pace: Pace) -> Vec<Block> {
        if pace == Pace::Instant || events.is_empty() {
            return Vec::new();
        }
        let texts = G::tell(markup, &past.events, events, detail(pace));
        texts.into_iter().map(|text| Block { text, is_notice: false }).collect()
    }
}
