//! The live panel of a battle that people play: one message with the latest story, the board and the controls.
//!
//! It is edited in place until somebody has to be pinged, which an edit cannot do, until somebody speaks, or until its
//! story fills a screen. Then it is cut down to its story, and a new panel follows it.

use std::ops::Range;
use std::time::Duration;

use ringside_engine::UserId;
use ringside_message::{MESSAGE_LIMIT, Markup, Post, length};
use serde::{Deserialize, Serialize};

use super::story::{Bookmark, SCREEN_LENGTH};
use super::{Hosted, PostExtra, QueuedPost};
use crate::battle::{Input, Note, PlayedEvents, Replay};
use crate::plugin::Plugin;
use crate::{Pace, Time, view};

const MARKUP: Markup = Markup::Markdown;

/// What a thread's live panel shows.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct LivePanel {
    /// Its story runs from here to all that has been told, and is worded afresh for each edit.
    pub start: Bookmark,
    /// The record's version that its controls are for.
    asked: Option<u32>,
    has_chances: bool,
}

impl<G: Plugin> Hosted<G> {
    /// Returns the posts and the edits that bring the thread up to date, and asks whoever has to choose next.
    pub(super) fn live_news(&mut self, now: Time) -> Vec<QueuedPost> {
        let is_newly_asked = self.battle.ask(now);
        let Some(past) = self.battle.past() else { return Vec::new() };
        let replay = self.battle.live().ok();
        let pings = replay.filter(|_| is_newly_asked).map(|replay| self.pings(replay)).unwrap_or_default();
        let (mut posted, mut news) = (self.posted, Vec::new());
        let mut untold = posted.told..self.story_end(past, Pace::Fast);
        let text = |part: Range<Bookmark>| self.story_text(MARKUP, past, part);
        let fits = |start: &Bookmark| length(&text(*start..untold.end)) <= SCREEN_LENGTH;

        let words_end = self.end_of_words(past, &untold);
        let kept = posted
            .live
            .filter(|panel| replay.is_some() && pings.is_empty() && words_end.is_none() && fits(&panel.start));
        if let Some(panel) = posted.live.take().filter(|_| kept.is_none()) {
            let end = if words_end.is_some() { untold.start } else { untold.end };
            let (last_edit, rest) = self.close_panel(past, panel, &(untold.start..end));
            news.push(last_edit);
            untold.start = rest;
        }
        let start = match (kept, replay) {
            (Some(panel), _) => panel.start,
            (None, Some(_)) => {
                let starts = [untold.start].into_iter().chain(Self::turn_starts(past, &untold).next());
                let starts = starts.filter(|start| words_end.is_none_or(|end| start.inputs >= end.inputs));
                starts.chain(words_end).find(fits).unwrap_or(untold.end)
            }
            (None, None) => untold.end,
        };
        if kept.is_none() {
            let posts = self.story_posts(MARKUP, past, untold.start..start, Pace::Fast);
            news.extend(posts.into_iter().map(|post| QueuedPost { wait: Duration::ZERO, ..post }));
        }

        if let Some(replay) = replay {
            let progress = replay.game.progress(&replay.state);
            let asked = self.battle.settings.asked;
            let has_chances = posted.round != Some(progress.round) || kept.is_some_and(|panel| panel.has_chances);
            let story = text(start..untold.end);
            let is_unchanged = |panel: LivePanel| {
                let has_no_news =
                    if asked.is_some() { untold.start == untold.end } else { story == text(start..untold.start) };
                has_no_news && !is_newly_asked && panel.asked == asked
            };
            if !kept.is_some_and(is_unchanged) {
                let panel = Post { pings, ..view::panel(self.id, &self.battle, replay, &story) };
                let extra = PostExtra::Panel { chances: has_chances };
                let mut fresh = text(if kept.is_some() { untold.start } else { start }..untold.end);
                if is_newly_asked {
                    fresh = view::panel(self.id, &self.battle, replay, &fresh).text;
                }
                news.push(QueuedPost {
                    replaces_panel: kept.is_some(),
                    news: Some(fresh),
                    ..QueuedPost::new(panel, extra)
                });
            }
            posted.live = Some(LivePanel { start, asked, has_chances });
            posted.round = Some(progress.round);
            if asked.is_some() && replay.window().is_none() {
                posted.turn = Some(progress.turn);
            }
        }
        posted.told = untold.end;
        self.posted = posted;
        news
    }

    /// Where the last of people's own words end in a part of the story. They are kept out of the panel, so that readers
    /// are told of them, and so that words which Discord refuses do not take every later edit with them.
    fn end_of_words(&self, past: &PlayedEvents<G>, part: &Range<Bookmark>) -> Option<Bookmark> {
        let is_words = |&index: &usize| {
            matches!(self.battle.record.inputs[index].input, Input::Note(Note::Say(_) | Note::Roleplay(..)))
        };
        let last = (part.start.inputs..part.end.inputs).rfind(is_words)?;
        let events = (*past.marks.get(last)?).min(part.end.events).max(part.start.events);
        Some(Bookmark { inputs: last + 1, events })
    }

    /// A player is pinged once in each turn of theirs, and for the reactions that they have asked to be called for.
    fn pings(&self, replay: &Replay<G>) -> Vec<UserId> {
        if replay.window().is_some() {
            return self.battle.called_to_react(replay);
        }
        let is_new_turn = self.posted.turn != Some(replay.game.progress(&replay.state).turn);
        Vec::from_iter(self.battle.awaited().filter(|_| is_new_turn).map(|(_, player)| player))
    }

    /// Cuts a panel down to its story, with the rest of the turn that it was telling if there is room for that. Returns
    /// the edit, and where the story goes on.
    fn close_panel(
        &self,
        past: &PlayedEvents<G>,
        panel: LivePanel,
        untold: &Range<Bookmark>,
    ) -> (QueuedPost, Bookmark) {
        let text = |end| self.story_text(MARKUP, past, panel.start..end);
        let turn_end = Self::turn_starts(past, untold).last().unwrap_or(untold.end);
        let end = if length(&text(turn_end)) <= MESSAGE_LIMIT { turn_end } else { untold.start };
        (QueuedPost::in_place_of_panel(text(end), self.story_text(MARKUP, past, untold.start..end)), end)
    }
}
