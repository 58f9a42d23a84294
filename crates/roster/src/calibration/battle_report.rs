//! What the game's battle report shows of a match, and where that falls among simulated fights.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use ringside_arena::setup::{MAX_ROUND_CAP, Setup, Team};
use ringside_arena::tally::{Score, ScoresByFight};
use ringside_arena::worlds::Worlds;
use ringside_engine::names::Index;
use ringside_referee::typed::{NumberError, points, quoted};
use serde::{Deserialize, Serialize};

const MAX_AMOUNT: f64 = 1e15;
/// The usual range of a figure leaves out this share of the simulated fights at either end.
const TAIL: f64 = 0.1;

/// A figure, a mark for one that is left out, or a word that says which figure comes next.
static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?i)(?<figure>\d+(?:[.,]\d+)*(?: ?(?:[kmbw]\b|[万萬만亿]))?)|(?<gap>\?|(?:^|\s)[-–](?:\s|$))|(?<word>\p{L}+)",
    )
    .expect("a valid pattern")
});

/// As much of the game's battle report as somebody typed in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct BattleReport {
    pub rounds: Option<u16>,
    /// There is one for each fighter, in the order of the setup's members.
    pub fighters: Vec<Figures>,
}

/// One fighter's effective damage and healing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub damage: Option<f64>,
    pub healing: Option<f64>,
}

/// Why a typed battle report is refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ReportError {
    #[error("the rounds are a number from 1 to {MAX_ROUND_CAP}, not {}", quoted(.0))]
    Rounds(String),
    #[error("{} is not a fighter of that side with its damage and then its healing, as in Ysolde: 3.2M 150K", quoted(.0))]
    Line(String),
    #[error("in {}, {}", quoted(.0), .1)]
    Number(String, NumberError),
    #[error("there is no figure in it")]
    Empty,
}

/// What a figure of a report is of. A number is a place among the setup's members.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Subject {
    Rounds,
    Damage(usize),
    Healing(usize),
}

/// A real figure among the same figure of simulated fights.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placing {
    pub subject: Subject,
    pub real: f64,
    /// Four in five of the simulated fights are from the first to the last.
    pub usual: [f64; 2],
    pub median: f64,
    /// The share of the simulated fights with less. Equal ones count half.
    pub above: f64,
}

impl BattleReport {
    /// `sides` have a line for each fighter. A line without a name is for the fighter in its place.
    pub fn read(setup: &Setup, rounds: &str, sides: [&str; 2]) -> Result<Self, ReportError> {
        let number = rounds.trim().trim_matches(|c: char| c.is_alphabetic() || c.is_whitespace() || c == ':');
        let count = number.parse().ok().filter(|count| (1..=MAX_ROUND_CAP).contains(count));
        if count.is_none() && !rounds.trim().is_empty() {
            return Err(ReportError::Rounds(rounds.to_owned()));
        }
        let fighters =
            setup.teams.iter().zip(sides).map(|(team, text)| read_side(team, text)).flatten_ok().try_collect()?;
        let report = Self { rounds: count, fighters };
        if report.figures().next().is_some() { Ok(report) } else { Err(ReportError::Empty) }
    }

    fn figures(&self) -> impl Iterator<Item = (Subject, f64)> {
        let fighters = self.fighters.iter().enumerate();
        let fighters = fighters
            .flat_map(|(member, own)| [(Subject::Damage(member), own.damage), (Subject::Healing(member), own.healing)]);
        let all = [(Subject::Rounds, self.rounds.map(f64::from))].into_iter().chain(fighters);
        all.filter_map(|(subject, figure)| Some((subject, figure?)))
    }

    /// Places each figure among some fights of `worlds`, which were made from `setup`.
    pub fn among(&self, setup: &Setup, worlds: &Worlds, scores: &ScoresByFight) -> Vec<Placing> {
        let place = |(subject, real): (Subject, f64)| {
            let of_fighter = |member: usize, amount: fn(&Score) -> u128| {
                let (side, fighter) = setup.fighters().nth(member)?;
                let unit = worlds.unit(side, &fighter.name)?;
                Some(scores.fights.iter().map(|(_, tally)| amount(&tally.scores()[unit.index()]) as f64).collect())
            };
            let simulated = match subject {
                Subject::Rounds => scores.fights.iter().map(|&(rounds, _)| rounds.into()).collect(),
                Subject::Damage(member) => of_fighter(member, |score| score.damage)?,
                Subject::Healing(member) => of_fighter(member, |score| score.healing)?,
            };
            Placing::new(subject, real, simulated)
        };
        self.figures().filter_map(place).collect()
    }
}

fn read_side(team: &Team, text: &str) -> Result<Vec<Figures>, ReportError> {
    let names = || team.members.iter().map(|member| &member.fighter.name);
    let index: Index<usize> = names().zip(0..).collect();
    let mut figures = vec![Figures::default(); team.members.len()];
    for (place, line) in text.lines().map(str::trim).filter(|line| !line.is_empty()).enumerate() {
        // A name may end in a figure, so the longest start that is one comes first.
        let ends = line.match_indices([':', ' ', '\t']).map(|(end, _)| end).chain([line.len()]).collect_vec();
        let exact = ends.iter().rev().find_map(|&end| Some((*index.exact(&line[..end])?, end)));
        let near = || {
            ends.iter().find_map(|&end| {
                Some((
                    *index.get(&line[..end]).ok().or_else(|| index.starting_with(&line[..end]).exactly_one().ok())?,
                    end,
                ))
            })
        };
        let (member, end) = exact.or_else(near).unwrap_or((place, 0));
        let own = figures.get_mut(member).filter(|own| **own == Figures::default());
        let refusal = || ReportError::Line(line.to_owned());
        *own.ok_or_else(refusal)? =
            read_figures(&line[end..]).map_err(|why| ReportError::Number(line.to_owned(), why))?.ok_or_else(refusal)?;
    }
    Ok(figures)
}

/// Returns `None` for a third figure, or for a word that names neither.
fn read_figures(text: &str) -> Result<Option<Figures>, NumberError> {
    let mut figures = [None; 2];
    let mut next = 0;
    for piece in PIECE.captures_iter(text) {
        match piece.name("word").map(|word| word.as_str().to_lowercase()).as_deref() {
            Some("damage" | "dmg" | "dealt") => next = 0,
            Some("healing" | "heal" | "heals" | "healed") => next = 1,
            Some(_) => return Ok(None),
            None => {
                let Some(figure @ None) = figures.get_mut(next) else { return Ok(None) };
                *figure = piece.name("figure").map(|figure| points(figure.as_str(), MAX_AMOUNT)).transpose()?;
                next += 1;
            }
        }
    }
    Ok(Some(Figures { damage: figures[0], healing: figures[1] }))
}

impl Placing {
    fn new(subject: Subject, real: f64, mut simulated: Vec<f64>) -> Option<Self> {
        simulated.sort_by(f64::total_cmp);
        let last = simulated.len().checked_sub(1)?;
        let quantile = |share: f64| simulated[(share * last as f64).round() as usize];
        let less = simulated.partition_point(|&own| own < real) + simulated.partition_point(|&own| own <= real);
        let above = less as f64 / 2.0 / simulated.len() as f64;
        Some(Self { subject, real, usual: [TAIL, 1.0 - TAIL].map(quantile), median: quantile(0.5), above })
    }

    pub fn is_usual(&self) -> bool {
        (self.usual[0]..=self.usual[1]).contains(&self.real)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::tests::sample_roster;

    fn read(first_side: &str) -> Result<Vec<Figures>, ReportError> {
        let setup = sample_roster().setup(["Brannock, Ysolde", "Garrow"], Default::default()).unwrap().0;
        BattleReport::read(&setup, "6 rounds", [first_side, "Garrow:"]).map(|report| report.fighters)
    }

    #[test]
    fn a_report_reads_the_same_however_it_is_typed() {
        let figures = |damage, healing| Figures { damage, healing };
        let expected = vec![figures(Some(1.2e6), Some(5.4e5)), figures(Some(3e6), None), Figures::default()];
        for text in [
            "Brannock: 1.2M 540K\nYsolde: 3M",
            "ysolde 3,000,000\n\nbranock 1,2m, 540 k",
            "1.2M / 540K\n3M ?",
            "Bra: healing 540K, damage: 1.2M\nYso: 3M -",
        ] {
            assert_eq!(read(text).as_ref(), Ok(&expected), "{text}");
        }
        for text in ["Garrow: 1M", "Brannock: 1M 2M 3M", "Brannock: 1M\nBrannock: 2M", "1M\n2M\n3M"] {
            assert!(matches!(read(text), Err(ReportError::Line(_))), "{text}");
        }
    }

    #[test]
    fn a_figure_is_usual_among_the_middle_four_fifths() {
        let placing = |real| Placing::new(Subject::Rounds, real, (0..=100).map(f64::from).collect()).unwrap();
        assert_eq!((placing(50.0).usual, placing(50.0).above), ([10.0, 90.0], 0.5));
        assert_eq!([9.0, 10.0, 90.0, 91.0].map(|real| placing(real).is_usual()), [false, true, true, false]);
    }
}
