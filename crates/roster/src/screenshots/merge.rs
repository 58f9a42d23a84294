//! One reading of several pictures, with all that is doubtful about it.

use std::cmp::Ordering;

use itertools::Itertools;
use ringside_arena::stat::Stat;
use serde::Serialize;

use super::figure::{agree, amount};
use super::plausibility::is_plausible;
use super::shot::{MIN_WIDTH, Shot, ShotKind, Sighting};

const HEAD_LABELS: [&str; 4] = ["Class", "Level", "Rank", "Rating"];

/// A line of a template.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Row {
    pub label: &'static str,
    pub value: String,
}

/// Something that the user should look at before they save.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Doubt {
    /// The row that it is about. A doubt about a whole picture has none.
    pub label: Option<&'static str>,
    pub message: String,
}

/// What some pictures say together.
#[derive(Debug, Default)]
pub struct Reading {
    /// In a template's order.
    pub rows: Vec<Row>,
    /// The labels of the stats that no picture gave.
    pub missing: Vec<&'static str>,
    pub doubts: Vec<Doubt>,
}

impl Reading {
    /// It leaves out the labels that the user has typed a value for.
    pub(super) fn of(shots: &[Shot], is_typed: impl Fn(&str) -> bool) -> Self {
        let mut reading = Self { doubts: (1..).zip(shots).filter_map(doubt_of_picture).collect(), ..Self::default() };
        if are_of_two_fighters(shots) {
            let message = "These pictures look like two fighters'. Send each fighter's in a message of its own".into();
            reading.doubts.insert(0, Doubt { label: None, message });
        }
        let sightings = shots.iter().filter(|shot| shot.has_a_sheet()).flat_map(|shot| &shot.sightings);
        for label in HEAD_LABELS.into_iter().chain(Stat::on_screen().map(Stat::label)).filter(|label| !is_typed(label))
        {
            reading.add(label, &sightings.clone().filter(|sighting| sighting.label == label).collect_vec());
        }
        reading.drop_implausible();
        let is_missing = |label: &&str| !is_typed(label) && reading.value(label).is_none();
        reading.missing = Stat::on_screen().map(Stat::label).filter(is_missing).collect();
        reading
    }

    pub fn value(&self, label: &str) -> Option<&str> {
        self.rows.iter().find(|row| row.label == label).map(|row| row.value.as_str())
    }

    /// It takes a clear sighting before an unclear one, one from the middle of a list before one from its edge, and
    /// then the one with more digits.
    fn add(&mut self, label: &'static str, sightings: &[&Sighting]) {
        let merit = |sighting: &&&Sighting| (sighting.is_clear, !sighting.is_at_edge, sighting.value.len());
        let Some(best) = sightings.iter().rev().max_by_key(merit) else { return };
        let value = &best.value;
        let is_sound = best.is_clear && !best.is_at_edge;
        let (same, other): (Vec<&Sighting>, Vec<_>) = sightings.iter().partition(|other| agree(&other.value, value));
        let problem = match other.iter().find(|other| other.is_clear || !is_sound) {
            Some(other) => Some(format!("is {value} in one place and {} in another. I took {value}", other.value)),
            None if !best.is_clear => Some(format!("may be {value}, but I could not be sure")),
            None if best.is_at_edge && same.len() == 1 => {
                Some(format!("{value} is at the list's edge, and may be cut"))
            }
            None => None,
        };
        self.doubts.extend(problem.map(|problem| Doubt { label: Some(label), message: format!("{label} {problem}") }));
        self.rows.push(Row { label, value: value.clone() });
    }

    /// An estimate is nearer the truth than such a figure is.
    fn drop_implausible(&mut self) {
        let sheet = Stat::on_screen().filter_map(|stat| Some((stat, amount(self.value(stat.label())?)?))).collect_vec();
        for (stat, _) in sheet.iter().filter(|&&(stat, pair)| !is_plausible(stat, pair, &sheet)) {
            let label = stat.label();
            let value = self.value(label).unwrap_or_default();
            let message = format!("{label} reads as {value}, which is implausible, so I left it out");
            self.doubts.retain(|doubt| doubt.label != Some(label));
            self.doubts.push(Doubt { label: Some(label), message });
            self.rows.retain(|row| row.label != label);
        }
    }
}

fn doubt_of_picture((number, shot): (usize, &Shot)) -> Option<Doubt> {
    let problem = match shot.kind {
        ShotKind::Other => "shows no stats, so I left it out".into(),
        ShotKind::BySource => "gives the stats by their sources, so I left it out".into(),
        _ if shot.width < MIN_WIDTH => format!("is only {} pixels wide, so check each figure", shot.width),
        _ if shot.has_small_text => "has very small text, so check each figure".into(),
        _ => return None,
    };
    Some(Doubt { label: None, message: format!("Picture {number} {problem}") })
}

/// How the clear rows that two pictures have in common compare: those that agree, against those that do not.
pub(super) fn agreement(first: &Shot, second: &Shot) -> Ordering {
    let pairs = first.sightings.iter().cartesian_product(&second.sightings);
    let shared = pairs.filter(|(old, new)| old.label == new.label && old.is_clear && new.is_clear);
    let (same, other): (Vec<_>, Vec<_>) = shared.partition(|(old, new)| agree(&old.value, &new.value));
    same.len().cmp(&other.len())
}

/// Whether most of the rows that some two of the pictures have in common differ.
pub(super) fn are_of_two_fighters(shots: &[Shot]) -> bool {
    let sheets = shots.iter().filter(|shot| shot.has_a_sheet());
    sheets.array_combinations().any(|[first, second]| agreement(first, second).is_lt())
}
