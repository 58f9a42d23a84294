//! The pictures and files that are added to a post as it is sent.

use itertools::Itertools;
use ringside_engine::odds::chances;

use super::{Cue, Extra, Hosted};
use crate::referee::{Pace, Table};
use crate::themes::Theme;
use crate::view::picture::animation;
use crate::view::picture::chart::{self, Point};
use crate::view::show::Show;
use crate::view::{Attachment, Markup, Post, clip, ring};

const MOST_FRAMES: usize = 40;
const MOST_POINTS: usize = 16;
/// Well within the 10 MB that a file may have.
const TRANSCRIPT_LIMIT: usize = 2_000_000;

/// Evenly spread, with the first and the last.
fn thinned<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let (last, step) = (items.len().saturating_sub(1), items.len().div_ceil(most - 1).max(1));
    items.into_iter().enumerate().filter(|(at, _)| at % step == 0 || *at == last).map(|(_, item)| item).collect()
}

impl<G: Show> Hosted<G> {
    pub(super) fn dress_up(&self, Cue { mut post, extra, .. }: Cue, theme: &Theme) -> Post {
        match (extra, &self.bout.table) {
            (Extra::Lobby, _) => return ring::lobby(self.id, &self.bout),
            (Extra::Transcript, _) => {
                let story = self.whole_story(Markup::Plain, Pace::Slow).into_iter().map(|cue| cue.post.text);
                let text = [ring::billing(Markup::Plain, &self.bout.record)].into_iter().chain(story).join("\n\n");
                post.files.push(Attachment::text("battle.txt", clip(&text, TRANSCRIPT_LIMIT)));
            }
            (Extra::Board { chances } | Extra::Panel { chances }, Some(table)) => {
                let chances = chances.then(|| self.chances(table, &table.state));
                post.text.extend(
                    chances.iter().map(|chances| format!("\n{}", Markup::Discord.aside(&ring::chances(chances)))),
                );
                let boards = table.game.boards(&[&table.state], chances.as_deref());
                post.files.extend(boards.iter().filter_map(|board| board.png("board", theme)));
            }
            (Extra::Review, Some(table)) => return self.review(table, theme),
            (Extra::Review, None) => {
                return Post::text("The rules or content have changed since, so there are no pictures.");
            }
            _ => {}
        }
        post
    }

    fn chances(&self, table: &Table<G>, state: &G::State) -> Vec<f64> {
        chances(&table.game, state, self.bout.record.sides().count() as u8)
    }

    /// The chart with its turning point, and the fight as an animation.
    fn review(&self, end: &Table<G>, theme: &Theme) -> Post {
        let (record, game) = (&self.bout.record, &end.game);
        let (mut frames, mut openings, mut seen) = (Vec::new(), Vec::<G::State>::new(), 0);
        let stride = record.standing().len().div_ceil(MOST_FRAMES).max(1);
        _ = Table::follow(self.bout.content, record, |table, _| {
            frames.extend((seen % stride == 0).then(|| table.state.clone()));
            seen += 1;
            if openings.last().is_none_or(|last| game.progress(last).round != game.progress(&table.state).round) {
                openings.push(table.state.clone());
            }
            Ok(())
        });
        let point = |state: &G::State| Point {
            round: game.progress(state).round + u16::from(game.outcome(state).is_some()),
            health: game.health(state),
            chances: self.chances(end, state),
        };
        let points =
            thinned(openings.iter().chain([&end.state]).collect(), MOST_POINTS).into_iter().map(point).collect_vec();
        let winner = end.past.outcome.and_then(|outcome| outcome.winner);
        let turning = winner.and_then(|winner| Some((winner, chart::turning_point(&points, winner)?)));
        let (label, text) =
            turning.map_or((String::new(), "No one round turned this fight.".into()), |(winner, at)| {
                let (from, to) = (&points[at], &points[at + 1]);
                let moment = G::key_moment(&end.past.events, from.round..to.round);
                ring::turning_point(
                    from.round..to.round,
                    moment,
                    winner,
                    [from, to].map(|point| point.chances[winner.index()]),
                )
            });
        let titles = record.sides().map(|side| record.title(side)).collect_vec();
        let chart = chart::draw(&points, &titles, turning.map(|(_, at)| (at, &*label))).png("chart", theme);
        let frames = game.boards(&frames.iter().chain([&end.state]).collect_vec(), None);
        let film = animation(
            "replay",
            &frames,
            theme,
            &format!("The board through the fight, in {} frames: {}.", frames.len(), ring::title(record)),
        );
        Post {
            files: chart.into_iter().chain(film).collect(),
            ..Post::text(format!("📈 {}", Markup::Discord.text(&text)))
        }
    }
}
