//! The pictures and files that are added to a post as it is sent.

use itertools::Itertools;
use ringside_engine::odds::chances;
use ringside_message::picture::chart::Point;
use ringside_message::picture::{animation, chart};
use ringside_message::themes::Theme;
use ringside_message::{Attachment, Markup, Post, clip};

use super::{Hosted, PostExtra, QueuedPost};
use crate::battle::Replay;
use crate::plugin::Plugin;
use crate::{Pace, view};

const MAX_FRAMES: usize = 40;
const MAX_POINTS: usize = 16;
/// The rounds that may be played for a board's win chance, and for all those of a chart.
const BOARD_ROUNDS: u32 = 1_500;
const CHART_ROUNDS: u32 = 10_000;
/// A transcript is cut at this length, which is well within the 10 MB that a file may have.
const TRANSCRIPT_LIMIT: usize = 2_000_000;

/// Keeps at most `most` evenly spread items, among which are the first and the last.
fn thinned<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let last = items.len().saturating_sub(1);
    let step = items.len().div_ceil(most - 1).max(1);
    items.into_iter().enumerate().filter(|(at, _)| at % step == 0 || *at == last).map(|(_, item)| item).collect()
}

impl<G: Plugin> Hosted<G> {
    pub(super) fn with_images(&self, QueuedPost { mut post, extra, .. }: QueuedPost, theme: &Theme) -> Post {
        match (extra, &self.battle.replay) {
            (PostExtra::Lobby, _) => return view::lobby(self.id, &self.battle),
            (PostExtra::Transcript, _) => {
                let story =
                    self.whole_story(Markup::Plain, Pace::Slow).into_iter().map(|queued_post| queued_post.post.text);
                let text = [view::line_up(Markup::Plain, &self.battle.record)].into_iter().chain(story).join("\n\n");
                post.files.push(Attachment::text("battle.txt", clip(&text, TRANSCRIPT_LIMIT)));
            }
            (PostExtra::Board { chances } | PostExtra::Panel { chances }, Some(replay)) => {
                let chances = chances.then(|| self.chances(replay, &replay.state, BOARD_ROUNDS));
                if let Some(chances) = &chances {
                    post.text += &format!("\n{}", Markup::Markdown.aside(&view::chances(chances)));
                }
                let boards = replay.game.boards(&[&replay.state], chances.as_deref());
                post.files.extend(boards.iter().filter_map(|board| board.png("board", theme)));
            }
            (PostExtra::Review, Some(replay)) => return self.review(replay, theme),
            (PostExtra::Review, None) => {
                return Post::text("This battle cannot be played again as it was, so there are no pictures.");
            }
            _ => {}
        }
        post
    }

    fn chances(&self, replay: &Replay<G>, state: &G::State, max_rounds: u32) -> Vec<f64> {
        chances(&replay.game, state, self.battle.record.sides().count() as u8, max_rounds)
    }

    /// Makes the post with the chart, its turning point, and the fight as an animation.
    fn review(&self, end: &Replay<G>, theme: &Theme) -> Post {
        let record = &self.battle.record;
        let game = &end.game;
        let mut frames = Vec::new();
        let mut openings = Vec::<G::State>::new();
        let mut seen = 0;
        let stride = record.standing().len().div_ceil(MAX_FRAMES).max(1);
        let watch = |replay: &Replay<G>, _: &_| {
            if seen % stride == 0 {
                frames.push(replay.state.clone());
            }
            seen += 1;
            if openings.last().is_none_or(|last| game.progress(last).round != game.progress(&replay.state).round) {
                openings.push(replay.state.clone());
            }
            Ok(())
        };
        _ = end.rewound(self.battle.content, record).and_then(|start| start.follow(record, watch));
        let charted = thinned(openings.iter().chain([&end.state]).collect(), MAX_POINTS);
        let max_rounds = CHART_ROUNDS / charted.len() as u32;
        let point = |state: &G::State| Point {
            round: game.progress(state).round + u16::from(game.outcome(state).is_some()),
            health: game.health(state),
            chances: self.chances(end, state, max_rounds),
        };
        let points = charted.into_iter().map(point).collect_vec();
        let winner = end.past.outcome.and_then(|outcome| outcome.winner);
        let turning = winner.and_then(|winner| Some((winner, chart::turning_point(&points, winner)?)));
        let (label, text) =
            turning.map_or((String::new(), "No one round turned this fight.".into()), |(winner, at)| {
                let from = &points[at];
                let to = &points[at + 1];
                let moment = G::key_moment(&end.past.events, from.round..to.round, winner);
                view::turning_point(
                    from.round..to.round,
                    moment,
                    winner,
                    [from, to].map(|point| point.chances[winner.index()]),
                )
            });
        let titles = record.sides().map(|side| record.title(side)).collect_vec();
        let chart = chart::draw(&points, &titles, turning.map(|(_, at)| (at, &*label))).png("chart", theme);
        let frames = game.boards(&frames.iter().chain([&end.state]).collect_vec(), None);
        let replay_gif = animation(
            "replay",
            &frames,
            theme,
            &format!("The board through the fight, in {} frames: {}.", frames.len(), view::title(record)),
        );
        Post {
            files: chart.into_iter().chain(replay_gif).collect(),
            ..Post::text(format!("📈 {}", Markup::Markdown.text(&text)))
        }
    }
}
