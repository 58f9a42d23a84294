//! The one language of orders, for chat, `/act`, presets and the terminal: steps such as `Hew at Warden; end`.

use std::collections::HashSet;

use itertools::Itertools;
use ringside_engine::Seat;
use ringside_engine::names::{Index, NotFound, identity, plain_spelling};

use crate::Refusal;
use crate::battle::{Act, Replay};
use crate::plugin::{AUTO, Plugin};

pub const AUTOPILOT_ON: &str = "Auto on";
pub const AUTOPILOT_OFF: &str = "Auto off";
pub const MAX_STEPS: usize = 8;
/// A start of a word has at least this many letters.
const SHORTEST_START: usize = 3;
/// Words that join a skill to its target, and say nothing themselves.
const JOINERS: [&str; 3] = ["at", "on", "the"];
/// Alone in chat, this asks the others to hold on.
const CHAT_WORD: &str = "wait";

/// How sure it is that some words are meant as orders.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// They were given as orders, so typos and starts of words are forgiven.
    Forgiving,
    /// They may be mere chat, so only whole words count, and the first is the order's own.
    Strict,
}

/// Some meanings, each with all the ways to type it. Where two share a spelling, it means the first.
pub struct Vocabulary<T> {
    index: Index<T>,
    /// Each spelling's words, and the name of what it means.
    spellings: Vec<(Vec<String>, String)>,
}

fn words(text: &str) -> Vec<String> {
    let text = plain_spelling(text).replace('\'', "");
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty() && !JOINERS.contains(word))
        .map(String::from)
        .collect()
}

impl<T> Vocabulary<T> {
    fn new(entries: impl IntoIterator<Item = (String, Vec<String>, T)>) -> Self {
        let (mut index, mut spellings, mut taken) = (Index::default(), Vec::new(), HashSet::new());
        for (name, mut others, meaning) in entries {
            taken.insert(identity(&name));
            others.retain(|spelling| taken.insert(identity(spelling)));
            // A game's own spellings come before its labels, since they say which of two alike is meant.
            spellings.extend(
                others.iter().chain(others.is_empty().then_some(&name)).map(|spelling| (words(spelling), name.clone())),
            );
            index.add(&name, others, meaning);
        }
        Self { index, spellings }
    }

    pub fn names(&self) -> &Index<T> {
        &self.index
    }

    /// A spelling comes first, then some of a spelling's words in their order, and last a typo.
    pub fn get(&self, typed: &str, reading: Reading) -> Result<&T, NotFound> {
        let is_chat = reading == Reading::Strict && (typed.contains('?') || words(typed) == [CHAT_WORD]);
        match self.index.exact(typed).or_else(|| self.by_parts(typed, reading)) {
            Some(meaning) if !is_chat => Ok(meaning),
            _ if reading == Reading::Forgiving => self.index.get(typed),
            _ => Err(NotFound { typed: typed.to_owned(), nearest: Vec::new() }),
        }
    }

    /// The spellings that leave out the fewest words have to agree.
    fn by_parts(&self, typed: &str, reading: Reading) -> Option<&T> {
        let typed = words(typed);
        let is_part = |part: &String, word: &String| {
            part == word
                || reading == Reading::Forgiving && part.chars().count() >= SHORTEST_START && word.starts_with(&**part)
        };
        let fits = |spelling: &[String]| {
            let mut rest = spelling.iter();
            let is_order = reading == Reading::Forgiving || typed.len() > 1 && typed.first() == spelling.first();
            is_order && !typed.is_empty() && typed.iter().all(|part| rest.any(|word| is_part(part, word)))
        };
        let nearest =
            self.spellings.iter().filter(|(spelling, _)| fits(spelling)).min_set_by_key(|(spelling, _)| spelling.len());
        // `Hew at Ogre` and `Hew Ogre` have the same words, and the first offer that has them is meant.
        let (_, name) =
            nearest.into_iter().unique_by(|(spelling, _)| spelling).unique_by(|(_, name)| name).exactly_one().ok()?;
        self.index.identical(name)
    }
}

/// The acts that are open to a seat now.
pub fn acts<G: Plugin>(replay: &Replay<G>, seat: Seat) -> Vocabulary<Act<G::Choice>> {
    let offers = replay.game.offers(&replay.state, seat).into_iter();
    let offers = offers.map(|offer| (offer.label, offer.spellings, Act::Choose(offer.choice)));
    Vocabulary::new(offers.chain([(AUTO.to_owned(), Vec::new(), Act::Auto)]))
}

/// What may be open to a seat later, each as its own spelling.
pub fn phrases<G: Plugin>(replay: &Replay<G>, seat: Seat) -> Vocabulary<String> {
    let phrases = replay.game.phrases(&replay.state, seat).into_iter().chain([AUTO.into()]).unique();
    Vocabulary::new(phrases.map(|phrase| (phrase.clone(), Vec::new(), phrase)))
}

/// A step that names something of the seat's which is not open is refused with the rule that closes it.
pub fn read_act<G: Plugin>(
    replay: &Replay<G>,
    seat: Seat,
    text: &str,
    reading: Reading,
) -> Result<Act<G::Choice>, Refusal> {
    acts(replay, seat).get(text, reading).cloned().map_err(|unknown| {
        let is_named = |name: &str| {
            let (name, typed) = (words(name), words(text));
            typed.len() >= name.len() && name.iter().zip(&typed).all(|(word, part)| word.starts_with(&**part))
        };
        let closed = replay.game.closed_choices(&replay.state, seat).into_iter().find(|(name, _)| is_named(name));
        closed.map_or(Refusal::NoSuchChoice(unknown), |(name, rule)| Refusal::Closed { name, rule })
    })
}

/// Splits a line into its steps. A comma parts two as well, unless it is in a cell or a walk, as in `move 11,9`.
pub fn steps(text: &str) -> Vec<&str> {
    let goes_on = |rest: &str| {
        let rest = rest.trim_start().to_lowercase();
        rest.starts_with(|c: char| c.is_ascii_digit()) || rest.starts_with("left ") || rest.starts_with("right ")
    };
    let mut steps = Vec::new();
    for part in text.split([';', '\n']).flat_map(|part| part.split(" then ")) {
        let commas = part.match_indices(',').map(|(at, _)| at).filter(|&at| !goes_on(&part[at + 1..]));
        let mut start = 0;
        for end in commas.chain([part.len()]) {
            steps.push(part[start..end].trim());
            start = end + 1;
        }
    }
    steps.retain(|step| !step.is_empty());
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str, reading: Reading) -> Option<u8> {
        let entries = [
            ("Hew → Kiln Warden", vec!["Hew", "Hew at Kiln Warden", "Hew Kiln Warden"]),
            ("Hew (Exhaust) → Kiln Warden", vec!["Hew at Kiln Warden with Exhaust"]),
            ("Draw Cut → Kiln Warden", vec!["Draw Cut", "Draw Cut at Kiln Warden"]),
            ("End turn", vec!["end", "wait"]),
        ];
        let entries = entries
            .into_iter()
            .zip(0..)
            .map(|((name, others), place)| (name.to_owned(), others.into_iter().map(String::from).collect(), place));
        Vocabulary::new(entries).get(typed, reading).ok().copied()
    }

    #[test]
    fn parts_of_names_are_enough_and_spend_nothing_that_was_not_named() {
        let read = |typed| read(typed, Reading::Forgiving);
        assert_eq!(
            ["hew warden", "Hew at the war", "hew exh", "cut warden", "Drwa Cut"].map(read),
            [0, 0, 1, 2, 2].map(Some)
        );
        assert_eq!(read("hew dragon"), None);
    }

    #[test]
    fn chat_stays_chat() {
        let read = |typed| read(typed, Reading::Strict);
        assert_eq!(["Hew Warden", "draw cut!", "end"].map(read), [0, 2, 3].map(Some));
        assert_eq!(
            ["wait", "Hew Warden?", "the warden", "draw", "kiln warden", "hew it good", "Drwa Cut"].map(read),
            [None; 7]
        );
    }

    #[test]
    fn a_comma_parts_steps_but_not_a_cell_or_a_walk() {
        assert_eq!(
            steps("Jab, move 11,9; move up 2, left 1 then end\n"),
            ["Jab", "move 11,9", "move up 2, left 1", "end"]
        );
    }
}
