//! What a battle's thread is told, and in which posts.

use std::time::Duration;

use itertools::Itertools;
use ringside_engine::UserId;
use ringside_message::story::Detail;
use ringside_message::{MESSAGE_LIMIT, Markup, Post, Route as _, pack};
use serde::{Deserialize, Serialize};

use super::Hosted;
use super::live::LivePanel;
use super::story::Bookmark;
use crate::battle::{Input, Note, Phase, PlayedEvents, Replay};
use crate::plugin::Plugin;
use crate::{BattleTap, Pace, Time, view};

/// A post that waits its turn. Pictures are drawn as it is sent, so the outbox holds only text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QueuedPost {
    /// How long to leave the post before it on the screen.
    pub wait: Duration,
    pub post: Post,
    pub extra: PostExtra,
    /// Whether it is an edit of the thread's live panel. One with nothing in it deletes that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub replaces_panel: bool,
    /// The part of its text that the thread has not been told before, if that is not all of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub news: Option<String>,
}

/// What is added to a queued post as it is sent, or is done in place of sending one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PostExtra {
    None,
    Board {
        chances: bool,
    },
    /// The post is the thread's live panel, and gets a board.
    Panel {
        chances: bool,
    },
    Transcript,
    /// The post is replaced by the chart and the animation of the fight.
    Review,
    /// Nothing is posted, and the lobby's message is brought up to date.
    Lobby,
    /// Nothing is posted, and the user is added to the thread.
    Invite(UserId),
}

impl QueuedPost {
    pub fn new(post: Post, extra: PostExtra) -> Self {
        Self { wait: Duration::ZERO, post, extra, replaces_panel: false, news: None }
    }

    pub(super) fn in_place_of_panel(text: String, news: String) -> Self {
        Self { replaces_panel: true, news: Some(news), ..Self::text(text) }
    }

    pub fn is_panel(&self) -> bool {
        matches!(self.extra, PostExtra::Panel { .. })
    }

    pub fn text(text: impl AsRef<str>) -> Self {
        Self::new(Post::text(text), PostExtra::None)
    }
}

/// How much of a battle has been posted to its thread.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct PostedProgress {
    opening: bool,
    #[serde(flatten)]
    pub(super) told: Bookmark,
    /// The last round whose win chance was given.
    pub(super) round: Option<u16>,
    /// The last turn for which a player was pinged.
    pub(super) turn: Option<u32>,
    pub(super) live: Option<LivePanel>,
    ending: bool,
    pub payout: bool,
}

impl<G: Plugin> Hosted<G> {
    pub(super) fn tell_lobby(&mut self, news: String) {
        self.pending.extend([QueuedPost::new(Post::default(), PostExtra::Lobby), QueuedPost::text(news)]);
    }

    /// The events are those of a fight that was played again, and the thread is told only how it goes on.
    pub(super) fn skip_story(&mut self) {
        if let Some(carryover) = &self.battle.record.carryover {
            self.posted.told.events = carryover.events;
            self.posted.round = None;
        }
    }

    /// Whether the record has inputs that the thread has not been told of.
    pub(super) fn has_untold_inputs(&self) -> bool {
        self.posted.told.inputs < self.battle.record.inputs.len()
    }

    /// Shows what an undo has taken back, struck out. `undone` are the events as they were before it.
    pub(super) fn tell_undone(&mut self, undone: &[G::Event]) {
        let Some(past) = self.battle.past() else { return };
        let told = self.posted.told;
        let kept = Bookmark { events: told.events.min(past.events.len()), ..told };
        let struck = view::undone(&G::tell(Markup::Plain, undone, kept.events..told.events, Detail::Turns));
        match self.posted.live {
            Some(panel) => {
                let story = self.story_text(Markup::Markdown, past, panel.start..kept);
                self.pending
                    .push(QueuedPost::in_place_of_panel(format!("{story}\n{struck}").trim().to_owned(), struck));
            }
            None if self.battle.is_watched() && !self.battle.has_players() && !struck.is_empty() => {
                self.pending.push(QueuedPost::text(struck))
            }
            None => {}
        }
        self.posted.live = None;
        self.posted.told = kept;
    }

    /// Returns all that the thread has yet to be told, and asks whoever has to choose next.
    pub(super) fn gather_news(&mut self, markup: Markup, now: Time) -> Vec<QueuedPost> {
        let mut news = std::mem::take(&mut self.pending);
        if self.battle.past().is_none() {
            return news;
        }
        if !std::mem::replace(&mut self.posted.opening, true) {
            news.extend(view::seal(markup, self.battle.record.dice).map(QueuedPost::text));
            let opening = self.battle.replay.as_ref().map(|replay| replay.game.opening(markup)).unwrap_or_default();
            news.extend(opening.into_iter().map(|post| QueuedPost::new(post, PostExtra::None)));
        }
        let mut new_inputs = self.battle.record.inputs.iter().skip(self.posted.told.inputs);
        let has_halted = new_inputs.any(|logged| matches!(logged.input, Input::Note(Note::Halted(_))));

        let is_live = markup == Markup::Markdown && (self.is_played() || self.posted.live.is_some());
        news.extend(if is_live { self.live_news(now) } else { self.scrolling_news(markup, now) });

        if has_halted && let Some(obstacle) = self.battle.obstacle() {
            let question = view::halted(markup, self.id, self.battle.settings.referee, obstacle);
            news.push(QueuedPost::new(question, PostExtra::None));
        }
        if self.battle.settings.phase == Phase::Over && !std::mem::replace(&mut self.posted.ending, true) {
            news.extend(self.battle.past().into_iter().flat_map(|past| self.ending(markup, past, self.story_pace())));
            if G::LATECOMERS_SIDE.is_some() && !self.battle.is_watched() {
                news.push(QueuedPost::new(Post::default(), PostExtra::Lobby));
            }
        }
        news
    }

    /// Whether any person makes choices in it.
    fn is_played(&self) -> bool {
        G::HAS_CHOICES && self.battle.has_players()
    }

    /// People who play need every turn told, whatever the pace of the bot's own turns.
    fn story_pace(&self) -> Pace {
        let pace = self.battle.settings.pace;
        if self.is_played() && pace != Pace::Slow { Pace::Fast } else { pace }
    }

    /// Tells a battle in posts that never change, for those who watch it and for a terminal.
    fn scrolling_news(&mut self, markup: Markup, now: Time) -> Vec<QueuedPost> {
        let Some(past) = self.battle.past() else { return Vec::new() };
        let pace = self.story_pace();
        let untold = self.posted.told..self.story_end(past, pace);
        let mut story = self.story_posts(markup, past, untold.clone(), pace);
        self.posted.told = untold.end;
        let is_newly_asked = self.ask_after(&story, now);
        let Ok(replay @ Replay { game, state, .. }) = self.battle.live() else { return story };
        let round = game.progress(state).round;
        let is_new_round = self.posted.round != Some(round);
        if is_newly_asked {
            let occasion = replay.window().map(|_| view::occasion(markup, replay)).unwrap_or_default();
            story.push(QueuedPost::new(Post::text(occasion), PostExtra::Panel { chances: false }));
        } else if let Some(last) = story.last_mut()
            && (is_new_round || pace == Pace::Slow && untold.end.events > untold.start.events)
        {
            last.extra = PostExtra::Board { chances: is_new_round };
            self.posted.round = Some(round);
        }
        story
    }

    /// Sets the clock to run from when the story will have been posted. Returns whether somebody is newly asked.
    fn ask_after(&mut self, story: &[QueuedPost], now: Time) -> bool {
        let posting_time: Duration = story.iter().map(|queued_post| queued_post.wait).sum();
        let settings = &mut self.battle.settings;
        if settings.asked.is_none() {
            settings.due = settings.due.map(|due| due.after(posting_time));
        }
        self.battle.ask(now.after(posting_time))
    }

    pub(super) fn whole_story(&self, markup: Markup, pace: Pace) -> Vec<QueuedPost> {
        let Some(past) = self.battle.past() else { return Vec::new() };
        let end = Bookmark { inputs: self.battle.record.inputs.len(), events: past.events.len() };
        let story = self.story_posts(markup, past, Bookmark::default()..end, pace);
        story.into_iter().chain(self.ending(markup, past, pace)).collect()
    }

    fn ending(&self, markup: Markup, past: &PlayedEvents<G>, pace: Pace) -> Vec<QueuedPost> {
        let summary = view::summary(markup, &self.battle.record, past);
        let limit = if markup == Markup::Markdown { MESSAGE_LIMIT } else { usize::MAX };
        let mut queued_posts = pack([summary], limit)
            .into_iter()
            .map(|text| Post { text, ..Post::default() })
            .map(|post| QueuedPost::new(post, PostExtra::None))
            .collect_vec();
        if let Some(last) = queued_posts.last_mut() {
            if matches!(pace, Pace::Highlights | Pace::Instant) {
                last.extra = PostExtra::Transcript;
            }
            if self.battle.has_players() {
                last.post.buttons = vec![vec![BattleTap::Rematch.route(self.id).button("Rematch")]];
            }
        }
        let was_fought = self.battle.replay.is_some() && self.battle.record.version() > 1;
        if was_fought && markup == Markup::Markdown {
            queued_posts.push(QueuedPost::new(Post::default(), PostExtra::Review));
        }
        queued_posts
    }
}
