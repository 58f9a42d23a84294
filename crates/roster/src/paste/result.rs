//! What came of a paste: the fighters and teams, and an account of every other part of it.

use std::fmt;

use ringside_arena::fighter::Fighter;
use ringside_engine::names::NotFound;
use ringside_referee::typed::quoted;
use serde::{Deserialize, Serialize};

use super::Decision;
use crate::roster::SavedTeam;

/// A refusal offers at most this many names in place of one that is unknown.
const MAX_NAME_FIXES: usize = 3;

/// A line of the paste, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Line(pub usize);

/// A piece of a paste, as it was typed, and where it stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub line: Line,
    /// Where the text begins in the whole paste, in bytes.
    pub offset: usize,
    pub text: String,
}

/// The result of reading a paste.
#[derive(Debug, Default)]
pub struct PasteResult {
    pub accepted: Vec<Accepted>,
    /// The teams that its `Team:` lines make or add to.
    pub teams: Vec<(Line, SavedTeam)>,
    pub problems: Vec<Problem>,
    /// All that was neither used nor refused, such as chat.
    pub skipped: Vec<Excerpt>,
    /// Whether it has rows of the game's screen that play no part in PvP.
    pub has_pve_rows: bool,
}

impl PasteResult {
    /// The names of its fighters, be they accepted or refused.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let refused = self.problems.iter().filter_map(|problem| problem.fighter.as_ref());
        self.accepted.iter().map(|accepted| &accepted.fighter.name).chain(refused)
    }

    pub fn into_fighters(self) -> Vec<Fighter> {
        self.accepted.into_iter().map(|accepted| accepted.fighter).collect()
    }
}

/// A fighter that was read from a paste without being refused, with the notes on how it was read.
#[derive(Debug)]
pub struct Accepted {
    pub line: Line,
    pub fighter: Fighter,
    /// The known fighter that it updates.
    pub before: Option<Fighter>,
    pub notes: Notes,
    /// Whether it is new, and is an entry of a roster JSON that does not say whose player it is.
    pub is_unclaimed: bool,
    /// Whether the fighter's unseen figures need no estimating, as when an export brings its own estimates.
    pub(super) has_estimates: bool,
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

/// A typo or a short name in a paste, and what it was read as.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Correction {
    pub line: Line,
    pub from: String,
    pub to: String,
}

/// Why a fighter, a team or the whole paste was refused.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Problem {
    pub line: Line,
    pub fighter: Option<String>,
    pub message: String,
    /// The likely ways to put it right, best first.
    #[serde(skip)]
    pub fixes: Vec<Fix>,
}

impl Problem {
    pub fn new(line: Line, message: impl ToString) -> Self {
        Self { line, fighter: None, message: message.to_string(), fixes: Vec::new() }
    }

    pub(super) fn with_fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    /// Refuses a name that is not known, and offers the nearest ones in its place.
    pub(super) fn unknown(noun: &str, at: &Excerpt, mut name: NotFound) -> Self {
        name.nearest.truncate(2 * MAX_NAME_FIXES);
        let fixes = name.nearest.iter().take(MAX_NAME_FIXES).map(|name| Fix::replace(at, name));
        Self::new(at.line, format!("there is no {noun} {name}")).with_fixes(fixes)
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

/// A change to the text of a paste that answers a refusal. The paste is then read again like any other.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// What its button says.
    pub label: String,
    at: Excerpt,
    replacement: String,
    /// What it says of a stored fighter, which the text has no way to say.
    pub decision: Option<Decision>,
}

impl Fix {
    pub(super) fn new(label: impl Into<String>, at: &Excerpt, replacement: impl Into<String>) -> Self {
        Self { label: label.into(), at: at.clone(), replacement: replacement.into(), decision: None }
    }

    pub(super) fn replace(at: &Excerpt, replacement: &str) -> Self {
        Self::new(replacement, at, replacement)
    }

    /// Strikes a piece out, so that it is listed as skipped.
    pub(super) fn skip(at: &Excerpt) -> Self {
        Self::new(format!("Skip {}", quoted(&at.text)), at, format!("~~{}~~", at.text.replace('~', "")))
    }

    /// Puts a question mark for a figure, which keeps its place in a column of them.
    pub(super) fn leave_out(label: &str, at: &Excerpt) -> Self {
        Self::new(format!("Leave {label} out"), at, "?")
    }

    /// Leaves the paste as it is, for one that only has to be confirmed.
    pub fn confirm(label: &str) -> Self {
        Self::new(label, &Excerpt { line: Line(1), offset: 0, text: String::new() }, "")
    }

    pub(super) fn decide(label: String, decision: Decision) -> Self {
        Self { decision: Some(decision), ..Self::confirm(&label) }
    }

    /// Returns `None` if the paste does not have the piece in its place.
    pub fn apply(&self, paste: &str) -> Option<String> {
        let (before, rest) = paste.split_at_checked(self.at.offset)?;
        Some([before, &self.replacement, rest.strip_prefix(&self.at.text)?].concat())
    }
}
