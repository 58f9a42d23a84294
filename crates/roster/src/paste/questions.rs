//! What is asked before a paste replaces a stored sheet that it may not be meant for.

use ringside_arena::content::Content;
use ringside_arena::fighter::Fighter;
use ringside_engine::names::identity;
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::{Fix, Known, Problem};

/// A user's answer to such a question, for the sheet of one name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub name: String,
    pub verdict: Verdict,
}

/// What a sheet is to the stored fighter of its name.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Update,
    /// It is another fighter, to be kept in a nearer camp.
    KeepApart,
}

impl Known<'_> {
    pub(super) fn verdict(&self, name: &str) -> Option<Verdict> {
        self.decisions
            .iter()
            .rfind(|decision| identity(&decision.name) == identity(name))
            .map(|decision| decision.verdict)
    }

    /// Returns why a draft does not update a guild's fighter, with the ways on.
    pub(super) fn objection(&self, content: &Content, draft: &Draft, stored: &Fighter) -> Option<Problem> {
        let (id, name) = (stored.id?, &stored.name);
        let is_of_another_line =
            |class: &&String| !content.is_in_line(class, &stored.class) && !content.is_in_line(&stored.class, class);
        let is_estimate = !stored.is_scouted() && !draft.is_json && draft.is_scouted() && !draft.has_core();
        let (why, may_update) = if self.locked.contains(&id) {
            (format!("only whoever added {name}, its camp's captain or a server manager can change it"), false)
        } else if is_estimate && draft.like.is_some() {
            (format!("{name} has a real sheet, and an estimate does not replace one"), false)
        } else if self.verdict(name) == Some(Verdict::Update) {
            return None;
        } else if let Some(class) = draft.class.as_ref().filter(is_of_another_line) {
            (
                format!(
                    "the stored {name} is a {}, and {class} is of another class line. Is it the same player?",
                    stored.class
                ),
                true,
            )
        } else if draft.is_rival == Some(true) && !stored.listing.is_rival {
            (format!("the stored {name} is one of your own, and this is a rival. Is it the same player?"), true)
        } else if is_estimate && draft.class.is_some() {
            (format!("{name} has a real sheet, and this reads like scouting. Is it the same player?"), true)
        } else {
            return None;
        };
        let fix = |label: String, verdict| Fix::decide(label, Decision { name: name.clone(), verdict });
        let stands_alone = (draft.class.is_some() || draft.like.is_some()) && !self.nearest.contains(&id);
        let fixes = [
            stands_alone.then(|| fix(format!("Keep as another {name}"), Verdict::KeepApart)),
            may_update.then(|| fix(format!("Update {name}"), Verdict::Update)),
        ];
        let problem = Problem { fighter: Some(name.clone()), ..Problem::new(draft.line, why) };
        Some(problem.with_fixes(fixes.into_iter().flatten()))
    }
}
