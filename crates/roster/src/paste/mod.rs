//! Player Info text, tables and roster JSON into sheets, and back.
//!
//! Every part of a paste is used, refused or listed as skipped: see [`token`]. [`text`] divides it into JSON, tables
//! and lines. [`scan`] cuts a line into fields, [`sheet`] reads each fighter's fields into a draft, and [`roster`]
//! completes the drafts from what is already known. What is then still unseen gets its central estimate.

mod amend;
mod chat;
mod complete;
mod doubts;
mod draft;
mod error;
mod json;
mod label;
mod list;
mod number;
mod questions;
mod remarks;
mod result;
mod roster;
mod scan;
mod scout;
mod sheet;
mod slots;
mod stats;
mod table;
mod teams;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod write;

pub use amend::amend;
pub use chat::{continues, last_sheet, near_misses, without_quoted_sheets};
pub use error::PasteError;
pub use json::published;
pub(crate) use label::{Figure, Label, labels};
pub(crate) use number::value;
pub use questions::{Decision, Verdict};
pub use result::{Accepted, Correction, Excerpt, Fix, Line, Notes, PasteResult, Problem};
use ringside_arena::content::{Content, SkillKind};
use ringside_engine::names::identity;
use ringside_referee::typed::{decode, quoted};
pub use roster::Known;
pub use scan::skill_rank;
pub(crate) use write::name_line;
pub use write::{
    Parts, blank_template, filled_template, pet_parts, scouting_template, skill_parts, skill_text, spreadsheet,
    stat_line, stat_text,
};

use self::text::Contents;
use crate::glossary::Glossary;

pub const MAX_BYTES: usize = 2 << 20;
/// A paste may hold a whole roster, so that any export can be pasted back.
pub const MAX_FIGHTERS: usize = 500;

/// A paste that has been read, and has yet to be set against the fighters that are already known.
pub struct Paste {
    content: &'static Content,
    contents: Result<Contents, Problem>,
    /// The identities of the fighters that an earlier reading has saved.
    saved: Vec<String>,
}

pub fn read_bytes(bytes: &[u8], glossary: &Glossary) -> Paste {
    let contents = check_size(bytes.len()).and_then(|()| text::read(&decode(bytes), glossary));
    Paste { content: glossary.content, contents, saved: Vec::new() }
}

pub fn check_size(bytes: usize) -> Result<(), Problem> {
    let refusal = || Problem::new(Line(1), format!("a paste is at most {} MB", MAX_BYTES >> 20));
    if bytes > MAX_BYTES { Err(refusal()) } else { Ok(()) }
}

pub fn read(text: &str, glossary: &Glossary) -> Paste {
    Paste { content: glossary.content, contents: text::read(text, glossary), saved: Vec::new() }
}

impl Paste {
    /// Whether the paste is surely meant for the roster. It has a name with more to it, as chat that happens to say
    /// "name:" does not, or a team with its fighters.
    pub fn is_a_sheet(&self) -> bool {
        let Ok(contents) = &self.contents else { return false };
        let has_figure = |text: &str| text.contains(char::is_numeric);
        let is_more_than_a_name = |draft: &draft::Draft| {
            draft.says_anything()
                || draft.problems.iter().any(|problem| !problem.fixes.is_empty())
                || draft.name.contains(' ') && has_figure(&draft.name)
        };
        contents.drafts.iter().any(|draft| draft.is_named() && is_more_than_a_name(draft))
            || contents.teams.iter().any(teams::TeamLine::lists_members)
    }

    /// Talk may have two stats in it, so this takes three.
    pub fn has_a_sheet_without_a_name(&self) -> bool {
        let is_sheet = |draft: &draft::Draft| !draft.is_named() && (draft.facts() > 2 || draft.abandoned);
        self.contents.as_ref().is_ok_and(|contents| contents.drafts.iter().any(is_sheet))
    }

    /// The names of its sheets, in order.
    pub fn names(&self) -> Vec<String> {
        let drafts = self.contents.iter().flat_map(|contents| &contents.drafts);
        drafts.filter(|draft| draft.is_named()).map(|draft| draft.name.clone()).collect()
    }

    /// Whether more lines can be added to its sheet: it has at most one, which is no JSON.
    pub fn is_extensible(&self) -> bool {
        self.contents
            .as_ref()
            .is_ok_and(|contents| matches!(&contents.drafts[..], [] | [draft::Draft { is_json: false, .. }]))
    }

    /// Whether its last sheet has a value under a label such as `Name`, `Crit Rate` or `Charms`.
    pub fn gives(&self, label: &str) -> bool {
        let Some(draft) = self.contents.as_ref().ok().and_then(|contents| contents.drafts.last()) else { return false };
        let is_list = |&kind: &SkillKind| label.strip_suffix('s') == Some(kind.word());
        match SkillKind::BOTH.into_iter().find(is_list) {
            Some(kind) => draft.given(kind).next().is_some(),
            None if label == "Name" => draft.is_named(),
            None => draft.place_of(label).is_some(),
        }
    }

    /// Whether it says anything at all of a fighter.
    pub fn has_facts(&self) -> bool {
        self.contents
            .iter()
            .flat_map(|contents| &contents.drafts)
            .any(|draft| draft.is_named() || draft.says_anything())
    }

    /// Whether it is past a limit, or is broken JSON.
    pub fn is_refused_whole(&self) -> bool {
        self.contents.is_err()
    }

    /// Leaves alone the fighters of these names, so that reading a paste again after a fix does not undo what has
    /// happened to the others since.
    pub fn except(self, saved: &[String]) -> Self {
        Self { saved: saved.iter().map(|name| identity(name)).collect(), ..self }
    }
}
