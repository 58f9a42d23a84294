//! Player Info text and roster JSON into sheets, and back.
//!
//! Text goes through three steps: [`segment`] cuts it into labelled pieces, [`template`] reads each
//! fighter's pieces into a [`Draft`], and the draft is completed from what is already known. What is then still unseen
//! gets its central estimate.

mod amend;
mod draft;
mod error;
mod json;
mod label;
mod mention;
mod number;
mod remarks;
mod scout;
mod segment;
mod slots;
mod stats;
mod template;
#[cfg(test)]
mod tests;
mod write;

use std::fmt;

pub use amend::amend;
pub use error::PasteError;
use itertools::Itertools;
pub use json::published;
pub use mention::skill_rank;
use ringside_arena::content::Content;
use ringside_arena::estimate::Estimator;
use ringside_arena::fighter::Fighter;
use ringside_engine::names::identity;
use ringside_referee::typed::{decode, quoted};
use serde::Serialize;
pub use write::{
    Parts, blank_template, filled_template, pet_parts, scouting_template, skill_parts, skill_text, stat_line, stat_text,
};

use self::draft::Draft;
use crate::glossary::Glossary;

pub const MAX_BYTES: usize = 2 << 20;
/// A paste may hold a whole roster, so that any export can be pasted back.
pub const MAX_FIGHTERS: usize = 500;
/// This limit applies only to text. A roster JSON may be one long line.
const MAX_LINES: usize = 30_000;

/// A line of the paste, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Line(pub usize);

/// The result of reading a paste: the fighters that were accepted, and the problems.
#[derive(Debug, Default)]
pub struct PasteResult {
    pub accepted: Vec<Accepted>,
    pub problems: Vec<Problem>,
}

/// A fighter that was read from a paste without being refused, with the notes on how it was read.
#[derive(Debug)]
pub struct Accepted {
    pub line: Line,
    pub fighter: Fighter,
    /// The known fighter that it updates.
    pub before: Option<Fighter>,
    pub notes: Notes,
    /// Whether the fighter's unseen figures need no estimating, as when an export brings its own estimates.
    has_estimates: bool,
}

impl Accepted {
    /// Refuses a fighter that was read well, but cannot be kept for some other reason.
    pub fn refused(self, why: impl ToString) -> Problem {
        Problem { fighter: Some(self.fighter.name), ..Problem::new(self.line, why) }
    }
}

/// What the user should know about how a fighter was read.
#[derive(Debug, Default)]
pub struct Notes {
    pub corrections: Vec<Correction>,
    pub assumptions: Vec<String>,
    pub warnings: Vec<String>,
}

/// A typo in a paste, and what it was read as.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Correction {
    pub line: Line,
    pub from: String,
    pub to: String,
}

/// Why a fighter, or the whole paste, was refused.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Problem {
    pub line: Line,
    pub fighter: Option<String>,
    pub message: String,
}

impl Problem {
    fn new(line: Line, message: impl ToString) -> Self {
        Self { line, fighter: None, message: message.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.fighter {
            write!(f, "{name}, ")?;
        }
        write!(f, "line {}: {}", self.line.0, self.message)
    }
}

/// A paste that has been read, and has yet to be set against the fighters that are already known.
pub struct Paste {
    content: &'static Content,
    drafts: Result<Vec<Draft>, Problem>,
}

pub fn read_bytes(bytes: &[u8], glossary: &Glossary) -> Paste {
    let drafts = check_size(bytes.len()).and_then(|()| drafts(&decode(bytes), glossary));
    Paste { content: glossary.content, drafts }
}

pub fn check_size(bytes: usize) -> Result<(), Problem> {
    let refusal = || Problem::new(Line(1), format!("a paste is at most {} MB", MAX_BYTES >> 20));
    if bytes > MAX_BYTES { Err(refusal()) } else { Ok(()) }
}

pub fn read(text: &str, glossary: &Glossary) -> Paste {
    Paste { content: glossary.content, drafts: drafts(text, glossary) }
}

impl Paste {
    /// Whether the paste has more than a name in it, as chat that happens to say "name:" does not.
    pub fn is_a_sheet(&self) -> bool {
        self.drafts.as_ref().is_ok_and(|drafts| drafts.iter().any(Draft::says_anything))
    }

    /// A name among `known` is an update, and needs to give only what has changed.
    pub fn complete(self, known: &[Fighter]) -> PasteResult {
        self.complete_from(known, known)
    }

    /// Only `models`, and the fighters earlier in the paste, can be named after `Like:` or lend to an estimate.
    pub fn complete_from(self, known: &[Fighter], models: &[Fighter]) -> PasteResult {
        let mut reading = PasteResult::default();
        match self.drafts {
            Ok(drafts) => {
                for draft in drafts {
                    reading.add(self.content, draft, known, models);
                }
            }
            Err(problem) => reading.problems.push(problem),
        }
        reading.estimate(self.content, models);
        reading
    }
}

impl PasteResult {
    pub fn into_fighters(self) -> Vec<Fighter> {
        self.accepted.into_iter().map(|accepted| accepted.fighter).collect()
    }

    fn add(&mut self, content: &'static Content, draft: Draft, known: &[Fighter], models: &[Fighter]) {
        let name = draft.name.clone();
        let key = identity(&draft.name);
        let pasted = self.accepted.iter().map(|earlier| &earlier.fighter);
        let before = pasted.clone().chain(known).find(|known| identity(&known.name) == key);
        let completed = draft.complete(content, before, pasted.chain(models));
        match (completed, self.accepted.iter_mut().find(|earlier| identity(&earlier.fighter.name) == key)) {
            (Ok(accepted), None) => self.accepted.push(accepted),
            (Ok(Accepted { fighter, mut notes, has_estimates, .. }), Some(earlier)) => {
                earlier.fighter = fighter;
                earlier.has_estimates = has_estimates;
                earlier.notes.corrections.append(&mut notes.corrections);
                earlier.notes.assumptions.append(&mut notes.assumptions);
                earlier.notes.warnings = notes.warnings;
                earlier.notes.warnings.push("the name comes twice in this paste, and the later values count".into());
            }
            (Err(problems), _) => {
                let fighter = if name.is_empty() { None } else { Some(name) };
                self.problems.extend(problems.into_iter().map(|why| Problem { fighter: fighter.clone(), ..why }));
            }
        }
    }

    /// Estimates the fighters in the order of the paste, so that a fighter can be like one that was estimated before
    /// it.
    fn estimate(&mut self, content: &'static Content, models: &[Fighter]) {
        let pasted = self.accepted.iter().map(|accepted| &accepted.fighter);
        let estimator = Estimator::new(content, pasted.chain(models).unique_by(|fighter| identity(&fighter.name)));
        for place in 0..self.accepted.len() {
            let (earlier, rest) = self.accepted.split_at_mut(place);
            let Accepted { fighter, before, notes, has_estimates, .. } = &mut rest[0];
            if !*has_estimates {
                let mut known = earlier.iter().map(|earlier| &earlier.fighter).chain(models);
                let is_named = |like: &str| known.find(|model| identity(&model.name) == identity(like));
                let model = fighter.unseen.like.as_deref().map(is_named).and_then(|model| model.or(before.as_ref()));
                estimator.fill_in(fighter, model);
            }
            notes.assumptions.extend(remarks::assumptions(content, fighter, before.as_ref()));
            notes.warnings.extend(remarks::sheet_warnings(content, fighter));
            if let Some(before) = before {
                notes.warnings.extend(remarks::lost_skills(content, fighter, before));
            }
            notes.warnings.extend(remarks::estimate_warnings(&estimator, fighter));
        }
    }
}

fn drafts(text: &str, glossary: &Glossary) -> Result<Vec<Draft>, Problem> {
    let refuse = |message: String| Err(Problem::new(Line(1), message));
    let drafts = match json::find(text) {
        Some(start) => json::drafts(text, start, glossary)?,
        None if text.lines().count() > MAX_LINES => return refuse(format!("a paste is at most {MAX_LINES} lines")),
        None => template::drafts(&segment::segments(text, glossary), glossary),
    };
    match drafts.len() {
        0 => refuse("there is no fighter here. Each one starts at a line such as \"Name: Brannock\"".into()),
        count if count > MAX_FIGHTERS => refuse(format!("a paste holds at most {MAX_FIGHTERS} fighters")),
        _ => Ok(drafts),
    }
}
