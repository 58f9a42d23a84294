//! What is said of who is winning, and of who won.

use std::ops::Range;

use itertools::Itertools;
use ringside_engine::Side;
use ringside_message::figures::{counted, rounded_percent};
use ringside_message::{Markup, badge};

use super::recap::honours;
use crate::battle::{PlayedEvents, Record};
use crate::odds::caveat_lines;
use crate::plugin::Plugin;

pub fn chances(chances: &[f64]) -> String {
    let sides = (0..).map(Side).zip(chances);
    format!(
        "Win chance: {}",
        sides.map(|(side, &chance)| format!("{} {}", badge(side), rounded_percent(chance, 0))).format(" · ")
    )
}

/// Describes the turning point as a label for the chart and as a sentence, both in plain text.
pub fn turning_point(rounds: Range<u16>, moment: Option<String>, winner: Side, chances: [f64; 2]) -> (String, String) {
    let when = if rounds.len() > 1 {
        format!("rounds {} to {}", rounds.start, rounds.end - 1)
    } else {
        format!("round {}", rounds.start)
    };
    let moment = moment.map(|moment| format!(", when {moment}"));
    let [from, to] = chances.map(|chance| rounded_percent(chance, 0));
    let sentence = format!(
        "The turning point was {when}{}: {} went from {from} to {to}.",
        moment.unwrap_or_default(),
        badge(winner)
    );
    (format!("Turning point: {when}"), sentence)
}

/// The verdict, everybody's score, and the seed if it was sealed.
pub fn summary<G: Plugin>(markup: Markup, record: &Record<G>, past: &PlayedEvents<G>) -> String {
    let verdict = past.outcome.map_or("Stopped, since its rules or content changed".into(), |outcome| {
        let rounds = counted(outcome.rounds, "round");
        outcome.winner.map_or(format!("No winner after {rounds}"), |side| {
            format!("🏆 Victory for {} {} in {rounds}", badge(side), record.title(side))
        })
    });
    let cap = past.outcome.filter(|outcome| outcome.timed_out).map(|_| "It went to the round cap.".to_owned());
    let scores = if past.outcome.is_some() { G::scores(markup, &past.events) } else { Vec::new() };
    let is_played = record.entries.iter().any(|entry| entry.player.is_some());
    let deeds = if is_played { G::deeds(&past.events) } else { Vec::new() };
    let honours = honours(markup, &deeds, past.outcome.and_then(|outcome| outcome.winner));
    let seed = record.dice.secret().map(|secret| format!("🔓 The seed was {}", markup.mono(&secret)));
    let caveats = caveat_lines(&past.caveats).into_iter().map(|line| markup.small(&line));
    [markup.heading(&verdict)].into_iter().chain(cap).chain(scores).chain(honours).chain(seed).chain(caveats).join("\n")
}
