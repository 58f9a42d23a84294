//! What a battle's thread is told, and in which posts.

use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Hosted;
use crate::referee::{Input, Note, Pace, Past, Phase, Table, Time};
use crate::view::route::{Route, Tap};
use crate::view::show::{Detail, Show};
use crate::view::{Button, MESSAGE_LIMIT, Markup, Post, length, pack, ring};

/// A fast post is about a phone's screen long.
const SCREEN: usize = 1_300;
/// Room in a post for the line on the win chance.
const RESERVED: usize = 60;

/// A post that waits its turn. Pictures are drawn as it is sent, so the outbox holds only text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    /// How long to leave the post before it on the screen.
    pub wait: Duration,
    pub post: Post,
    pub extra: Extra,
}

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

impl Cue {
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

/// How far the thread has been told.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Told {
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
    #[serde(default)]
    pub payout: bool,
}

fn detail(pace: Pace) -> Detail {
    if pace == Pace::Highlights { Detail::Highlights } else { Detail::Turns }
}

impl<G: Show> Hosted<G> {
    pub(super) fn tell_lobby(&mut self, news: String) {
        self.pending.extend([Cue::new(Post::default(), Extra::Lobby), Cue::text(news)]);
    }

    pub(super) fn gather_news(&mut self, markup: Markup, now: Time) -> Vec<Cue> {
        let (mut cues, mut told, bout) = (std::mem::take(&mut self.pending), self.told, &self.bout);
        let Some(past) = bout.past() else { return cues };
        if !std::mem::replace(&mut told.opening, true) {
            cues.extend(ring::seal(markup, bout.record.dice).map(Cue::text));
        }
        // People who play need every turn told, whatever the pace of the bot's own.
        let is_played = G::HAS_CHOICES && bout.record.entries.iter().any(|entry| entry.player.is_some());
        let pace = if is_played && bout.desk.pace != Pace::Slow { Pace::Fast } else { bout.desk.pace };
        // The next turn has begun by now. If it is the bot's, it is told whole with the next helping.
        let moves =
            bout.record.inputs.iter().zip(&past.marks).filter(|(logged, _)| !matches!(logged.input, Input::Note(_)));
        let since = moves.map(|(_, &mark)| mark).next_back().unwrap_or(0);
        let is_bots = bout.desk.phase != Phase::Over && bout.awaited().is_none();
        let next_turn = G::last_block(&past.events, detail(pace)).filter(|&start| is_bots && start >= since);
        let mut story = self.story(markup, past, &mut told, next_turn.unwrap_or(past.events.len()), pace);

        if bout.desk.phase == Phase::Over && !std::mem::replace(&mut told.ending, true) {
            story.extend(self.ending(markup, past, pace));
        }
        let telling: Duration = story.iter().map(|cue| cue.wait).sum();
        let desk = &mut self.bout.desk;
        desk.due = desk.due.map(|due| if desk.asked.is_none() { due.after(telling) } else { due });
        let is_asked = self.bout.ask(now.after(telling));
        if std::mem::replace(&mut told.panel, self.bout.desk.asked)
            .is_some_and(|open| is_asked || told.panel != Some(open))
        {
            cues.push(Cue::new(Post::default(), Extra::ClosePanel));
        }
        if let Ok(table @ Table { game, state, .. }) = self.bout.live() {
            let progress = game.progress(state);
            let is_new_round = told.round != Some(progress.round);
            if let Some(awaited) = self.bout.awaited().filter(|_| is_asked) {
                let (mut panel, extra) = if table.window().is_some() {
                    (ring::window(markup, self.id, &self.bout, table), Extra::Window)
                } else {
                    let panel = ring::panel(markup, self.id, &self.bout, awaited, &game.offers(state, awaited.0));
                    let ping = (told.turn.replace(progress.turn) != Some(progress.turn)).then_some(awaited.1);
                    told.round = Some(progress.round);
                    (Post { ping, ..panel }, Extra::Panel { chances: is_new_round })
                };
                // One post for each choice keeps a quick player within the thread's rate limit.
                let fits =
                    |last: &mut Cue| length(&last.post.text) + length(&panel.text) + 2 * RESERVED <= MESSAGE_LIMIT;
                let lead = story.pop_if(fits).unwrap_or(Cue::text(""));
                panel.text = format!("{}\n\n{}", lead.post.text, panel.text).trim().into();
                story.push(Cue { wait: lead.wait, ..Cue::new(panel, extra) });
            } else if let Some(last) =
                story.last_mut().filter(|_| is_new_round || told.events > self.told.events && pace == Pace::Slow)
            {
                last.extra = Extra::Board { chances: is_new_round };
                if !self.bout.desk.autopilots.is_empty() {
                    last.post.buttons = self.return_button();
                }
                told.round = Some(progress.round);
            }
        }
        self.told = told;
        cues.into_iter().chain(story).collect()
    }

    pub(super) fn whole_story(&self, markup: Markup, pace: Pace) -> Vec<Cue> {
        let Some(past) = self.bout.past() else { return Vec::new() };
        let story = self.story(markup, past, &mut Told::default(), past.events.len(), pace);
        story.into_iter().chain(self.ending(markup, past, pace)).collect()
    }

    /// The events up to `end`, with the notices of the inputs in their places.
    fn story(&self, markup: Markup, past: &Past<G>, told: &mut Told, end: usize, pace: Pace) -> Vec<Cue> {
        let record = &self.bout.record;
        let mut blocks: Vec<(bool, String)> = Vec::new();
        let tell = |blocks: &mut Vec<_>, told: &mut Told, end: usize| {
            let part = std::mem::replace(&mut told.events, end).min(end)..end;
            if pace != Pace::Instant && !part.is_empty() {
                blocks
                    .extend(G::tell(markup, &past.events, part, detail(pace)).into_iter().map(|block| (false, block)));
            }
        };
        let mut offers_return = false;
        for (logged, &mark) in record.inputs.iter().zip(&past.marks).skip(told.inputs) {
            if let Some(notice) = ring::notice(markup, record, logged) {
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
        let limit = if markup == Markup::Discord { MESSAGE_LIMIT - RESERVED } else { usize::MAX };
        let posts = posts.flat_map(|(_, text)| pack([text], limit)).map(|text| Post { text, ..Post::default() });
        let waits = [Duration::ZERO].into_iter().chain(std::iter::repeat(pace.wait()));
        let mut cues = posts.zip(waits).map(|(post, wait)| Cue { wait, post, extra: Extra::None }).collect_vec();
        if let Some(last) = cues.last_mut().filter(|_| offers_return && self.bout.desk.phase != Phase::Over) {
            last.post.buttons = self.return_button();
        }
        cues
    }

    fn return_button(&self) -> Vec<Vec<Button>> {
        vec![vec![Route::Battle(self.id, Tap::Autopilot(false)).button("Take my turns back")]]
    }

    fn ending(&self, markup: Markup, past: &Past<G>, pace: Pace) -> Vec<Cue> {
        let mut summary = ring::summary(markup, &self.bout.record, past);
        if past.outcome.is_none() {
            summary += &format!(
                "\n{}, the battle cannot go on, since its rules or content have changed. What was told above stands.",
                markup.person(self.bout.desk.referee)
            );
        }
        let limit = if markup == Markup::Discord { MESSAGE_LIMIT } else { usize::MAX };
        let mut cues = pack([summary], limit)
            .into_iter()
            .map(|text| Cue::new(Post { text, ..Post::default() }, Extra::None))
            .collect_vec();
        if let Some(last) = cues.last_mut().filter(|_| matches!(pace, Pace::Highlights | Pace::Instant)) {
            last.extra = Extra::Transcript;
        }
        let was_fought = self.bout.table.is_some() && self.bout.record.standing().len() > 1;
        cues.extend((was_fought && markup == Markup::Discord).then(|| Cue::new(Post::default(), Extra::Review)));
        cues
    }
}
