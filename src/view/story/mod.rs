//! A fight as a story: the whole of it as text, or as posts at a pace.

mod chronicle;
mod narrator;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::chronicle::{Chronicle, Round};
use self::narrator::Narrator;
use super::figures::{counted, short};
use super::markup::badge;
use super::post::{MESSAGE_LIMIT, length, pack};
use super::{Attachment, Markup, Post, odds};
use crate::rules::arena::record::Record;
use crate::rules::arena::setup::Setup;
use crate::rules::{FightNumber, Side};

/// A fast post is about a phone's screen long.
const SCREEN: usize = 1_100;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Pace {
    /// A post for each turn.
    Slow,
    /// A post for every few turns.
    #[default]
    Fast,
    /// A post for each round.
    Highlights,
    /// The result, with the story as a file.
    Instant,
}

/// A post, and how long to leave the one before it on the screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    pub wait_ms: u64,
    pub post: Post,
}

impl Pace {
    /// Each is above a second, since a channel takes five posts in five seconds.
    fn wait_ms(self) -> u64 {
        match self {
            Self::Slow => 4_000,
            Self::Fast => 1_200,
            Self::Highlights => 2_500,
            Self::Instant => 0,
        }
    }
}

pub fn title(setup: &Setup) -> String {
    setup.teams.iter().map(|team| team.title()).join(" vs ")
}

/// Who meets whom, and what it takes to see the same fight again.
pub fn billing(markup: Markup, record: &Record) -> String {
    let teams = Side::BOTH.into_iter().zip(&record.setup.teams).map(|(side, team)| {
        let members = team.members.iter().map(|member| &member.fighter.name).join(", ");
        let members = team.name.as_ref().map(|_| format!(": {}", markup.text(&members))).unwrap_or_default();
        format!("{} {}{members}", badge(side), markup.bold(&team.title()))
    });
    let switches = record.setup.switches;
    let fight = (record.fight != FightNumber(0)).then(|| format!("fight {}", record.fight.0));
    let terms = [format!("{:?}", switches.rules), format!("seed {}", record.seed.0)].into_iter().chain(fight);
    format!("{}\n{}", teams.format("\n"), markup.small(&terms.chain(odds::unusual(switches)).join(" · ")))
}

/// For a terminal or a file.
pub fn transcript(record: &Record) -> String {
    plain(record, blocks)
}

/// The highlights, for a terminal.
pub fn digest(record: &Record) -> String {
    plain(record, highlights)
}

fn plain(record: &Record, tell: fn(&Narrator, &Round) -> Vec<String>) -> String {
    let chronicle = Chronicle::new(&record.events);
    let narrator = Narrator { chronicle: &chronicle, markup: Markup::Plain };
    let blocks = chronicle.rounds.iter().flat_map(|round| tell(&narrator, round));
    [billing(Markup::Plain, record)].into_iter().chain(blocks).chain([summary(&narrator, record)]).join("\n\n")
}

pub fn cues(record: &Record, pace: Pace) -> Vec<Cue> {
    let chronicle = Chronicle::new(&record.events);
    let narrator = Narrator { chronicle: &chronicle, markup: Markup::Discord };
    let texts = chronicle.rounds.iter().flat_map(|round| match pace {
        Pace::Slow => blocks(&narrator, round),
        Pace::Fast => blocks(&narrator, round).into_iter().coalesce(share_screen).collect(),
        Pace::Highlights => highlights(&narrator, round),
        Pace::Instant => Vec::new(),
    });
    let texts = texts.chain([summary(&narrator, record)]).flat_map(|text| pack([text], MESSAGE_LIMIT));
    let waits = [0].into_iter().chain(std::iter::repeat(pace.wait_ms()));
    let mut cues = texts.zip(waits).map(|(text, wait_ms)| Cue { wait_ms, post: Post::text(text) }).collect_vec();
    if let Some(last) = cues.last_mut().filter(|_| matches!(pace, Pace::Highlights | Pace::Instant)) {
        last.post.file = Some(Attachment { name: "battle.txt".into(), text: transcript(record) });
    }
    cues
}

fn share_screen(first: String, second: String) -> Result<String, (String, String)> {
    if length(&first) + length(&second) <= SCREEN { Ok(format!("{first}\n\n{second}")) } else { Err((first, second)) }
}

/// One for each turn. The round's heading goes with the first, and its HP bars with the last.
fn blocks(narrator: &Narrator, round: &Round) -> Vec<String> {
    let mut blocks = round.turns.iter().filter_map(|turn| narrator.turn(turn)).collect_vec();
    if let Some(first) = blocks.first_mut() {
        *first = format!("{}\n{first}", narrator.heading(round));
    }
    if let Some(last) = blocks.last_mut().filter(|_| !is_last(narrator, round)) {
        *last += &format!("\n\n{}", narrator.standings(round));
    }
    blocks
}

/// The summary has the last round's HP bars.
fn is_last(narrator: &Narrator, round: &Round) -> bool {
    narrator.chronicle.rounds.last().is_some_and(|last| last.number == round.number)
}

/// The longest lines give way until the round fits one post.
fn highlights(narrator: &Narrator, round: &Round) -> Vec<String> {
    let mut lines = narrator.highlights(round);
    if lines.is_empty() && round.number == 0 {
        return Vec::new();
    }
    let standings = (!is_last(narrator, round)).then(|| narrator.standings(round));
    loop {
        let post = [&narrator.heading(round)].into_iter().chain(&lines).chain(&standings).join("\n");
        match lines.iter().position_max_by_key(|line| line.len()) {
            Some(longest) if length(&post) > MESSAGE_LIMIT => _ = lines.remove(longest),
            _ => return vec![post],
        }
    }
}

fn summary(narrator: &Narrator, record: &Record) -> String {
    let (markup, outcome) = (narrator.markup, record.outcome);
    let rounds = counted(outcome.rounds, "round");
    let verdict = match outcome.winner {
        Some(side) => {
            format!("🏆 Victory for {} {} in {rounds}", badge(side), record.setup.teams[side.index()].title())
        }
        None => format!("A draw after {rounds}"),
    };
    let cap = outcome.timed_out.then(|| "Time ran out, so it went by fighters standing and then by HP.".to_owned());
    let (tally, standings) = (record.tally(), narrator.chronicle.rounds.last().map(|round| &round.standings));
    let fighters = standings.into_iter().flatten().zip(tally.scores()).map(|(&(id, vitals), score)| {
        let done = format!("dealt {}, healed {}", short(score.damage as f64), short(score.healing as f64));
        format!("{} · {done}", narrator.standing(id, vitals))
    });
    let caveats = odds::caveats(&record.caveats).into_iter().map(|line| markup.small(&line));
    [markup.heading(&verdict)].into_iter().chain(cap).chain(fighters).chain(caveats).join("\n")
}
