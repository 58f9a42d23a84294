//! Dice as players write them: `d20`, `2d6+3`, `3d8 - 1d4`.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use ringside_engine::odds::fresh_seed;
use ringside_engine::{FightNumber, Rolls};

use super::quoted;

const MAX_DICE: u32 = 100;
const MAX_FACES: u32 = 1_000;
const MAX_TERMS: usize = 10;

static TERM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^\s*([+−-]?)\s*(?:([0-9]{0,4})\s?d([0-9]{1,5})|([0-9]{1,7}))\s*").expect("a valid pattern")
});

/// Some dice and numbers to add up.
#[derive(Debug, Clone, PartialEq)]
pub struct Dice(Vec<Term>);

/// A plain number is that many dice with no faces to roll.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Term {
    is_subtracted: bool,
    count: u32,
    faces: Option<u32>,
}

/// Why typed dice are refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum DiceError {
    #[error("{} is not a roll. Write it as d20 or 2d6+3", quoted(.0))]
    Unreadable(String),
    #[error("a roll has 1 to {MAX_DICE} dice of 2 to {MAX_FACES} faces, in at most {MAX_TERMS} parts")]
    OutOfRange,
}

/// How some dice came up.
#[derive(Debug, PartialEq)]
pub struct Rolled {
    pub total: i64,
    /// The sum written out, as in `2d6 (4, 1) + 3`.
    pub working: String,
}

impl Dice {
    pub fn read(text: &str) -> Result<Self, DiceError> {
        let unreadable = || DiceError::Unreadable(text.to_owned());
        let (mut terms, mut rest) = (Vec::new(), text);
        while !rest.is_empty() && terms.len() <= MAX_TERMS {
            let found =
                TERM.captures(rest).filter(|found| terms.is_empty() || !found[1].is_empty()).ok_or_else(unreadable)?;
            let number = |group| found.get(group).and_then(|digits| digits.as_str().parse().ok());
            let is_subtracted = !["", "+"].contains(&&found[1]);
            terms.push(Term { is_subtracted, count: number(2).or(number(4)).unwrap_or(1), faces: number(3) });
            rest = &rest[found[0].len()..];
        }
        let dice = terms.iter().filter_map(|term| Some((term.count, term.faces?))).collect_vec();
        let is_odd = |&(count, faces): &(u32, u32)| count == 0 || !(2..=MAX_FACES).contains(&faces);
        match dice.iter().map(|(count, _)| count).sum::<u32>() {
            _ if dice.is_empty() => Err(unreadable()),
            count if count > MAX_DICE || terms.len() > MAX_TERMS || dice.iter().any(is_odd) => {
                Err(DiceError::OutOfRange)
            }
            _ => Ok(Self(terms)),
        }
    }

    /// These rolls have nothing to do with any battle's sealed ones.
    pub fn roll(&self) -> Rolled {
        self.roll_with(&mut Rolls::new(fresh_seed(), FightNumber(0)))
    }

    fn roll_with(&self, rolls: &mut Rolls) -> Rolled {
        let mut rolled = Rolled { total: 0, working: String::new() };
        for &Term { is_subtracted, count, faces } in &self.0 {
            let (sum, text) = faces.map_or((count.into(), count.to_string()), |faces| {
                let shown = (0..count).map(|_| 1 + rolls.below(faces as usize) as i64).collect_vec();
                (shown.iter().sum::<i64>(), format!("{count}d{faces} ({})", shown.iter().format(", ")))
            });
            rolled.total += if is_subtracted { -sum } else { sum };
            rolled.working += match (is_subtracted, rolled.working.is_empty()) {
                (true, _) => " − ",
                (false, false) => " + ",
                (false, true) => "",
            };
            rolled.working += &text;
        }
        rolled
    }
}

#[cfg(test)]
mod tests {
    use ringside_engine::Seed;

    use super::*;

    #[test]
    fn a_roll_gives_every_total_in_its_range_and_no_other() {
        let mut rolls = Rolls::new(Seed(1), FightNumber(0));
        for (text, range) in [("2d6+3", 5..=15), ("D4", 1..=4), (" 1d6 - 1d4 − 1 ", -4..=4)] {
            let dice = Dice::read(text).unwrap();
            assert!((0..2_000).map(|_| dice.roll_with(&mut rolls).total).sorted().dedup().eq(range), "{text}");
        }
    }

    #[test]
    fn what_is_no_roll_or_too_large_is_refused() {
        assert!(
            ["", "7", "2d6 3", "2d6+", "fireball"]
                .iter()
                .all(|text| matches!(Dice::read(text), Err(DiceError::Unreadable(_))))
        );
        assert!(["101d6", "0d6", "d1", "d1001"].iter().all(|text| Dice::read(text) == Err(DiceError::OutOfRange)));
    }
}
