//! What a battle's thread is told, and in which posts.

use std::ops::Range;
use std::time::Duration;

use itertools::Itertools;
use ringside_engine::{Seat, UserId};
use ringside_message::story::Detail;
use ringside_message::{Button, MESSAGE_LIMIT, Markup, Post, Route as _, length, pack};
use serde::{Deserialize, Serialize};

use super::Hosted;
use crate::battle::{Input, Note, Phase, PlayedEvents, Replay};
use crate::plugin::Plugin;
use crate::{BattleTap, Pace, Time, view};

/// A fast post is about a phone's screen long.
const FAST_POST_LENGTH: usize = 1_300;
/// This much of a post is kept free for the line on the win chance.
const WIN_CHANCE_ROOM: usize = 60;

/// A post that waits its turn. Pictures are drawn as it is sent, so the outbox holds only text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QueuedPost {
    /// How long to leave the post before it on the screen.
    pub wait: Duration,
    pub post: Post,
    pub extra: PostExtra,
}

/// What is added to a queued post as it is sent, or is done in place of sending one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PostExtra {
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
    /// Nothing is posted, and the last panel loses its menus and buttons.
    ClosePanel,
    Transcript,
    /// The post is replaced by the chart and the animation of the fight.
    Review,
    /// Nothing is posted, and the lobby's message is brought up to date.
    Lobby,
}

impl QueuedPost {
    fn new(post: Post, extra: PostExtra) -> Self {
        Self { wait: Duration::ZERO, post, extra }
    }

    pub fn is_panel(&self) -> bool {
        matches!(self.extra, PostExtra::Panel { .. } | PostExtra::Window)
    }

    pub(super) fn text(text: impl AsRef<str>) -> Self {
        Self::new(Post::text(text), PostExtra::None)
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

/// A piece of a battle's story, before the pieces are joined into posts.
struct Block {
    text: String,
    /// Whether it ends with the notice of an input, which shares a post with whatever follows it.
    is_notice: bool,
}

/// Joins blocks into posts that fit a message. Every post but the first waits as long as the pace says.
fn posts_of(blocks: Vec<Block>, markup: Markup, pace: Pace) -> Vec<QueuedPost> {
    let joined = blocks.into_iter().coalesce(|first, second| {
        let fits_screen = pace == Pace::Fast && length(&first.text) + length(&second.text) <= FAST_POST_LENGTH;
        if !first.is_notice && !fits_screen {
            return Err((first, second));
        }
        let gap = if first.is_notice { "\n" } else { "\n\n" };
        Ok(Block { text: [first.text, second.text].join(gap), is_notice: second.is_notice })
    });
    let limit = if markup == Markup::Markdown { MESSAGE_LIMIT - WIN_CHANCE_ROOM } else { usize::MAX };
    let mut posts = Vec::new();
    for text in joined.flat_map(|block| pack([block.text], limit)) {
        let wait = if posts.is_empty() { Duration::ZERO } else { pace.wait() };
        posts.push(QueuedPost { wait, post: Post { text, ..Post::default() }, extra: PostExtra::None });
    }
    posts
}

/// Ends a story with a panel, which takes in the story's last post if both fit one message. One post for each choice
/// keeps a quick player within the thread's rate limit.
fn append_panel(story: &mut Vec<QueuedPost>, mut panel: QueuedPost) {
    let fits = |last: &mut QueuedPost| {
        length(&last.post.text) + length(&panel.post.text) + 2 * WIN_CHANCE_ROOM <= MESSAGE_LIMIT
    };
    let lead = story.pop_if(fits).unwrap_or(QueuedPost::text(""));
    panel.post.text = format!("{}\n\n{}", lead.post.text, panel.post.text).trim().into();
    panel.wait = lead.wait;
    story.push(panel);
}

impl<G: Plugin> Hosted<G> {
    pub(super) fn tell_lobby(&mut self, news: String) {
        self.pending.extend([QueuedPost::new(Post::default(), PostExtra::Lobby), QueuedPost::text(news)]);
    }

    /// The events are those of a fight that was played again, and the thread is told only how it goes on.
    pub(super) fn skip_story(&mut self) {
        if let Some(carryover) = &self.battle.record.carryover {
            self.posted.events = carryover.events;
            self.posted.round = None;
        }
    }

    /// Whether the record has inputs that the thread has not been told of.
    pub(super) fn has_untold_inputs(&self) -> bool {
        self.posted.inputs < self.battle.record.inputs.len()
    }

    /// Returns all that the thread has yet to be told, and asks whoever has to choose next.
    pub(super) fn gather_news(&mut self, markup: Markup, now: Time) -> Vec<QueuedPost> {
        let mut news = std::mem::take(&mut self.pending);
        let Some(past) = self.battle.past() else { return news };
        let mut posted = self.posted;
        if !posted.opening {
            posted.opening = true;
            if let Some(seal) = view::seal(markup, self.battle.record.dice) {
                news.push(QueuedPost::text(seal));
            }
        }

        let pace = self.story_pace();
        let mut story = self.story(markup, past, &mut posted, self.story_end(past, pace), pace);
        if self.battle.settings.phase == Phase::Over && !posted.ending {
            posted.ending = true;
            story.extend(self.ending(markup, past, pace));
        }

        let mut new_inputs = self.battle.record.inputs.iter().skip(self.posted.inputs);
        if new_inputs.any(|logged| matches!(logged.input, Input::Note(Note::Halted(_))))
            && let Some(obstacle) = self.battle.obstacle()
        {
            let question = view::halted(markup, self.id, self.battle.settings.referee, obstacle);
            story.push(QueuedPost::new(question, PostExtra::None));
        }
        let is_newly_asked = self.ask_after(&story, now);
        let asked = self.battle.settings.asked;
        if posted.panel.is_some() && (is_newly_asked || posted.panel != asked) {
            news.push(QueuedPost::new(Post::default(), PostExtra::ClosePanel));
        }
        posted.panel = asked;

        if let Ok(replay) = self.battle.live() {
            if is_newly_asked && let Some(awaited) = self.battle.awaited() {
                append_panel(&mut story, self.panel(markup, replay, awaited, &mut posted));
            } else if let Some(last) = story.last_mut() {
                self.add_board_if_due(last, replay, pace, &mut posted);
            }
        }
        self.posted = posted;
        news.extend(story);
        news
    }

    /// People who play need every turn told, whatever the pace of the bot's own turns.
    fn story_pace(&self) -> Pace {
        let pace = self.battle.settings.pace;
        let has_players = G::HAS_CHOICES && self.battle.record.entries.iter().any(|entry| entry.player.is_some());
        if has_players && pace != Pace::Slow { Pace::Fast } else { pace }
    }

    /// Returns how many of the events can be told now. The next turn has already begun, and if it is the bot's, it is
    /// held back to be told whole with the bot's next turns.
    fn story_end(&self, past: &PlayedEvents<G>, pace: Pace) -> usize {
        let mut inputs = self.battle.record.inputs.iter().zip(&past.marks);
        let last_move = inputs.rfind(|(logged, _)| !matches!(logged.input, Input::Note(_)));
        let last_move_start = last_move.map_or(0, |(_, &mark)| mark);
        let is_bots_turn = self.battle.settings.phase != Phase::Over && self.battle.awaited().is_none();
        match G::last_block(&past.events, detail(pace)) {
            Some(start) if is_bots_turn && start >= last_move_start => start,
            _ => past.events.len(),
        }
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

    /// Makes the post that asks for a reaction or for a turn's choice. A player is pinged once in each turn.
    fn panel(
        &self,
        markup: Markup,
        replay: &Replay<G>,
        (seat, player): (Seat, UserId),
        posted: &mut PostedProgress,
    ) -> QueuedPost {
        if replay.window().is_some() {
            return QueuedPost::new(view::window(markup, self.id, &self.battle, replay), PostExtra::Window);
        }
        let progress = replay.game.progress(&replay.state);
        let is_new_round = posted.round != Some(progress.round);
        let is_new_turn = posted.turn != Some(progress.turn);
        posted.round = Some(progress.round);
        posted.turn = Some(progress.turn);

        let offers = replay.game.offers(&replay.state, seat);
        let mut post = view::panel(markup, self.id, &self.battle, (seat, player), &offers);
        post.pings = if is_new_turn { vec![player] } else { Vec::new() };
        QueuedPost::new(post, PostExtra::Panel { chances: is_new_round })
    }

    /// A story's last post shows the board once in each round, and after every turn at the slow pace.
    fn add_board_if_due(&self, last: &mut QueuedPost, replay: &Replay<G>, pace: Pace, posted: &mut PostedProgress) {
        let round = replay.game.progress(&replay.state).round;
        let is_new_round = posted.round != Some(round);
        let has_new_events = posted.events > self.posted.events;
        if is_new_round || (has_new_events && pace == Pace::Slow) {
            last.extra = PostExtra::Board { chances: is_new_round };
            if !self.battle.settings.autopilots.is_empty() {
                last.post.buttons = self.autopilot_off_button();
            }
            posted.round = Some(round);
        }
    }

    pub(super) fn whole_story(&self, markup: Markup, pace: Pace) -> Vec<QueuedPost> {
        let Some(past) = self.battle.past() else { return Vec::new() };
        let story = self.story(markup, past, &mut PostedProgress::default(), past.events.len(), pace);
        story.into_iter().chain(self.ending(markup, past, pace)).collect()
    }

    /// Tells the events up to `end` that have not been posted, with the notices of the inputs in their places.
    fn story(
        &self,
        markup: Markup,
        past: &PlayedEvents<G>,
        posted: &mut PostedProgress,
        end: usize,
        pace: Pace,
    ) -> Vec<QueuedPost> {
        let mut new_inputs = self.battle.record.inputs.iter().skip(posted.inputs);
        let went_on_autopilot =
            new_inputs.any(|logged| matches!(logged.input, Input::Note(Note::Autopilot(true) | Note::Absent(_))));
        let mut posts = posts_of(self.story_blocks(markup, past, posted, end, pace), markup, pace);
        if went_on_autopilot
            && self.battle.settings.phase != Phase::Over
            && let Some(last) = posts.last_mut()
        {
            last.post.buttons = self.autopilot_off_button();
        }
        posts
    }

    fn story_blocks(
        &self,
        markup: Markup,
        past: &PlayedEvents<G>,
        posted: &mut PostedProgress,
        end: usize,
        pace: Pace,
    ) -> Vec<Block> {
        let record = &self.battle.record;
        let mut blocks = Vec::new();
        for (logged, &mark) in record.inputs.iter().zip(&past.marks).skip(posted.inputs) {
            let Some(notice) = view::notice(markup, record, logged) else { continue };
            // A mere note need not bring forward the start of the bot's next turn.
            let is_note = matches!(logged.input, Input::Note(_));
            let notice_at = if is_note { mark.min(end).max(posted.events) } else { mark };
            blocks.extend(Self::event_blocks(markup, past, posted.events..notice_at, pace));
            posted.events = notice_at;
            blocks.push(Block { text: notice, is_notice: true });
            // The instant pace tells no events, but a ruling's notice means nothing without the one that it caused.
            if pace == Pace::Instant && matches!(logged.input, Input::Ruling(_)) {
                let ruled = mark..(mark + 1).min(past.events.len());
                blocks.extend(Self::event_blocks(markup, past, ruled, Pace::Slow));
            }
        }
        blocks.extend(Self::event_blocks(markup, past, posted.events..end, pace));
        posted.events = posted.events.max(end);
        posted.inputs = record.inputs.len();
        blocks
    }

    fn event_blocks(markup: Markup, past: &PlayedEvents<G>, events: Range<usize>, pace: Pace) -> Vec<Block> {
        if pace == Pace::Instant || events.is_empty() {
            return Vec::new();
        }
        let texts = G::tell(markup, &past.events, events, detail(pace));
        texts.into_iter().map(|text| Block { text, is_notice: false }).collect()
    }

    fn autopilot_off_button(&self) -> Vec<Vec<Button>> {
        vec![vec![BattleTap::Autopilot(false).route(self.id).button("Take my turns back")]]
    }

    fn ending(&self, markup: Markup, past: &PlayedEvents<G>, pace: Pace) -> Vec<QueuedPost> {
        let summary = view::summary(markup, &self.battle.record, past);
        let limit = if markup == Markup::Markdown { MESSAGE_LIMIT } else { usize::MAX };
        let mut queued_posts = pack([summary], limit)
            .into_iter()
            .map(|text| QueuedPost::new(Post { text, ..Post::default() }, PostExtra::None))
            .collect_vec();
        if matches!(pace, Pace::Highlights | Pace::Instant)
            && let Some(last) = queued_posts.last_mut()
        {
            last.extra = PostExtra::Transcript;
        }
        let was_fought = self.battle.replay.is_some() && self.battle.record.version() > 1;
        if was_fought && markup == Markup::Markdown {
            queued_posts.push(QueuedPost::new(Post::default(), PostExtra::Review));
        }
        queued_posts
    }
}
