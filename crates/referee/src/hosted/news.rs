//! What a battle's thread is told, and in which posts.

use std::time::Duration;

use itertools::Itertools;
use ringside_message::story::Detail;
use ringside_message::{Button, MESSAGE_LIMIT, Markup, Post, Route as _, length, pack};
use serde::{Deserialize, Serialize};

use super::Hosted;
use crate::battle::{Input, Note, Past, Phase, Replay};
use crate::plugin::Plugin;
use crate::{Pace, Tap, Time, view};

/// A fast post is about a phone's screen long.
const SCREEN: usize = 1_300;
/// Room in a post for the line on the win chance.
const RESERVED: usize = 60;

/// A post that waits its turn. Pictures are drawn as it is sent, so the outbox holds only text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QueuedPost {
    /// How long to leave the post before it on the screen.
    pub wait: Duration,
    pub post: Post,
    pub extra: Extra,
}

/// What is added to a queued post as it is sent, or is done in place of sending one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extra {
    None,
    Board {
        chances: bool,
    },
    /// A board that comes with a player's choices.
    Panel {
        chances: bool,
    },
    /// A panel for reactions, which goes without a board so as to be quick.
    Window,
    /// No new post: the last panel loses its menus and buttons.
    ClosePanel,
    Transcript,
    /// The chart and the animation.
    Review,
    /// No new post: the lobby's message is brought up to date.
    Lobby,
}

impl QueuedPost {
    fn new(post: Post, extra: Extra) -> Self {
        Self { wait: Duration::ZERO, post, extra }
    }

    pub fn is_panel(&self) -> bool {
        matches!(self.extra, Extra::Panel { .. } | Extra::Window)
    }

    pub(super) fn text(text: impl AsRef<str>) -> Self {
        Self::new(Post::text(text), Extra::None)
    }
}

/// How much of a battle has been posted to its thread.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct PostedProgress {
    opening: bool,
    inputs: usize,
    events: usize,
    /// The last round whose win chance was given.
    round: Option<u16>,
    /// The last turn for which a player was pinged.
    turn: Option<u32>,
    /// The record's version that the open panel is for.
    panel: Option<u32>,
    ending: bool,

    pub payout: bool,
}

fn detail(pace: Pace) -> Detail {
    if pace == Pace::Highlights { Detail::Highlights } else { Detail::Turns }
}

impl<G: Plugin> Hosted<G> {
    pub(super) fn tell_lobby(&mut self, news: String) {
        self.pending.extend([QueuedPost::new(Post::default(), Extra::Lobby), QueuedPost::text(news)]);
    }

    pub(super) fn gather_news(&mut self, markup: Markup, now: Time) -> Vec<QueuedPost> {
        let (mut queued_posts, mut told, battle) = (std::mem::take(&mut self.pending), self.told, &self.battle);
        let Some(past) = battle.past() else { return queued_posts };
        if !std::mem::replace(&mut told.opening, true) {
            queued_posts.extend(view::seal(markup, battle.record.dice).map(QueuedPost::text));
        }
        // People who play need every turn told, whatever the pace of the bot's own.
        let is_played = G::HAS_CHOICES && battle.record.entries.iter().any(|entry| entry.player.is_some());
        let pace = if is_played && battle.settings.pace != Pace::Slow { Pace::Fast } else { battle.settings.pace };
        // The next turn has begun by now. If it is the bot's, it is told whole with the bot's next turns.
        let moves =
            battle.record.inputs.iter().zip(&past.marks).filter(|(logged, _)| !matches!(logged.input, Input::Note(_)));
        let since = moves.map(|(_, &mark)| mark).next_back().unwrap_or(0);
        let is_bots = battle.settings.phase != Phase::Over && battle.awaited().is_none();
        let next_turn = G::last_block(&past.events, detail(pace)).filter(|&start| is_bots && start >= since);
        let mut story = self.story(markup, past, &mut told, next_turn.unwrap_or(past.events.len()), pace);

        if battle.settings.phase == Phase::Over && !std::mem::replace(&mut told.ending, true) {
            story.extend(self.ending(markup, past, pace));
        }
        let telling: Duration = story.iter().map(|queued_post| queued_post.wait).sum();
        let settings = &mut self.battle.settings;
        settings.due = settings.due.map(|due| if settings.asked.is_none() { due.after(telling) } else { due });
        let is_asked = self.battle.ask(now.after(telling));
        if std::mem::replace(&mut told.panel, self.battle.settings.asked)
            .is_some_and(|open| is_asked || told.panel != Some(open))
        {
            queued_posts.push(QueuedPost::new(Post::default(), Extra::ClosePanel));
        }
        if let Ok(replay @ Replay { game, state, .. }) = self.battle.live() {
            let progress = game.progress(state);
            let is_new_round = told.round != Some(progress.round);
            if let Some(awaited) = self.battle.awaited().filter(|_| is_asked) {
                let (mut panel, extra) = if replay.window().is_some() {
                    (view::window(markup, self.id, &self.battle, replay), Extra::Window)
                } else {
                    let panel = view::panel(markup, self.id, &self.battle, awaited, &game.offers(state, awaited.0));
                    let is_new_turn = told.turn.replace(progress.turn) != Some(progress.turn);
                    let pings = if is_new_turn { vec![awaited.1] } else { Vec::new() };
                    told.round = Some(progress.round);
                    (Post { pings, ..panel }, Extra::Panel { chances: is_new_round })
                };
                // One post for each choice keeps a quick player within the thread's rate limit.
                let fits = |last: &mut QueuedPost| {
                    length(&last.post.text) + length(&panel.text) + 2 * RESERVED <= MESSAGE_LIMIT
                };
                let lead = story.pop_if(fits).unwrap_or(QueuedPost::text(""));
                panel.text = format!("{}\n\n{}", lead.post.text, panel.text).trim().into();
                story.push(QueuedPost { wait: lead.wait, ..QueuedPost::new(panel, extra) });
            } else if let Some(last) =
                story.last_mut().filter(|_| is_new_round || told.events > self.told.events && pace == Pace::Slow)
            {
                last.extra = Extra::Board { chances: is_new_round };
                if !self.battle.settings.autopilots.is_empty() {
                    last.post.buttons = self.return_button();
                }
                told.round = Some(progress.round);
            }
        }
        self.told = told;
        queued_posts.into_iter().chain(story).collect()
    }

    pub(super) fn whole_story(&self, markup: Markup, pace: Pace) -> Vec<QueuedPost> {
        let Some(past) = self.battle.past() else { return Vec::new() };
        let story = self.story(markup, past, &mut PostedProgress::default(), past.events.len(), pace);
        story.into_iter().chain(self.ending(markup, past, pace)).collect()
    }

    /// The events up to `end`, with the notices of the inputs in their places.
    fn story(
        &self,
        markup: Markup,
        past: &Past<G>,
        told: &mut PostedProgress,
        end: usize,
        pace: Pace,
    ) -> Vec<QueuedPost> {
        let record = &self.battle.record;
        let mut blocks: Vec<(bool, String)> = Vec::new();
        let tell = |blocks: &mut Vec<_>, told: &mut PostedProgress, end: usize| {
            let part = std::mem::replace(&mut told.events, end).min(end)..end;
            if pace != Pace::Instant && !part.is_empty() {
                blocks
                    .extend(G::tell(markup, &past.events, part, detail(pace)).into_iter().map(|block| (false, block)));
            }
        };
        let mut offers_return = false;
        for (logged, &mark) in record.inputs.iter().zip(&past.marks).skip(told.inputs) {
            if let Some(notice) = view::notice(markup, record, logged) {
                // A mere note need not bring forward the start of the bot's next turn.
                let is_note = matches!(logged.input, Input::Note(_));
                tell(&mut blocks, told, if is_note { mark.min(end).max(told.events) } else { mark });
                blocks.push((true, notice));
                if pace == Pace::Instant && matches!(logged.input, Input::Ruling(_)) {
                    let ruled = G::tell(markup, &past.events, mark..(mark + 1).min(past.events.len()), Detail::Turns);
                    blocks.extend(ruled.into_iter().map(|block| (false, block)));
                }
                offers_return |= matches!(logged.input, Input::Note(Note::Autopilot(true)));
            }
        }
        tell(&mut blocks, told, end.max(told.events));
        told.inputs = record.inputs.len();

        let posts = blocks.into_iter().coalesce(|first, second| {
            let shares = first.0 || (pace == Pace::Fast && length(&first.1) + length(&second.1) <= SCREEN);
            let gap = if first.0 { "\n" } else { "\n\n" };
            if shares { Ok((second.0, [first.1, second.1].join(gap))) } else { Err((first, second)) }
        });
        let limit = if markup == Markup::Markdown { MESSAGE_LIMIT - RESERVED } else { usize::MAX };
        let posts = posts.flat_map(|(_, text)| pack([text], limit)).map(|text| Post { text, ..Post::default() });
        let waits = [Duration::ZERO].into_iter().chain(std::iter::repeat(pace.wait()));
        let mut queued_posts =
            posts.zip(waits).map(|(post, wait)| QueuedPost { wait, post, extra: Extra::None }).collect_vec();
        if let Some(last) =
            queued_posts.last_mut().filter(|_| offers_return && self.battle.settings.phase != Phase::Over)
        {
            last.post.buttons = self.return_button();
        }
        queued_posts
    }

    fn return_button(&self) -> Vec<Vec<Button>> {
        vec![vec![Tap::Autopilot(false).route(self.id).button("Take my turns back")]]
    }

    fn ending(&self, markup: Markup, past: &Past<G>, pace: Pace) -> Vec<QueuedPost> {
        let mut summary = view::summary(markup, &self.battle.record, past);
        if past.outcome.is_none() {
            summary += &format!(
                "\n{}, the battle cannot go on, since its rules or content have changed. What was told above stands.",
                markup.person(self.battle.settings.referee)
            );
        }
        let limit = if markup == Markup::Markdown { MESSAGE_LIMIT } else { usize::MAX };
        let mut queued_posts = pack([summary], limit)
            .into_iter()
            .map(|text| QueuedPost::new(Post { text, ..Post::default() }, Extra::None))
            .collect_vec();
        if let Some(last) = queued_posts.last_mut().filter(|_| matches!(pace, Pace::Highlights | Pace::Instant)) {
            last.extra = Extra::Transcript;
        }
        let was_fought = self.battle.replay.is_some() && self.battle.record.standing().len() > 1;
        queued_posts.extend(
            (was_fought && markup == Markup::Markdown).then(|| QueuedPost::new(Post::default(), Extra::Review)),
        );
        queued_posts
    }
}
