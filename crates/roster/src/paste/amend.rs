//! Changes to a build, written as the lines of a template: `Technique 2: Edge Strike`, `ATK: +10%`.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use ringside_arena::fighter::Fighter;
use ringside_arena::stat::{Notation, Pair};
use ringside_arena::unseen::Unseen;

use super::label::{Figure, Label};
use super::number::number_or_share;
use super::{Accepted, Notes, remarks, stat_line, text};
use crate::glossary::Glossary;
use crate::paste::PasteError;

/// Returns the build with the changes made, and how they were read.
pub fn amend(text: &str, build: &Fighter, glossary: &Glossary) -> Result<(Fighter, Notes), PasteError> {
    let written = format!("Name: Build\n{}", resolve_relative_stats(text, build, glossary));
    let contents = text::read(&written, glossary).map_err(PasteError::OnSheet)?;
    let Ok([mut draft]) = <[_; 1]>::try_from(contents.drafts) else { return Err(PasteError::NameInEdit) };
    draft.is_checked = false;
    if draft.has_player_details() || draft.owned.is_some() || !contents.teams.is_empty() {
        return Err(PasteError::BeyondEdit);
    }
    // Nothing in an edit is chat, so whatever would be skipped is a mistake.
    let says_anything = draft.says_anything();
    let skipped = contents.skipped.into_iter().next();
    let sheet = Fighter { unseen: Unseen::default(), ..build.clone() };
    let accepted = draft.complete(glossary.content, Some(&sheet), std::iter::empty());
    let Accepted { fighter, mut notes, .. } =
        accepted.map_err(|problems| problems.into_iter().next().map_or(PasteError::BeyondEdit, PasteError::OnSheet))?;
    if let Some(unread) = skipped {
        return Err(PasteError::NotAChange(unread.text));
    }
    if !says_anything {
        return Err(PasteError::NotAChange(text.to_owned()));
    }
    notes.assumptions.extend(remarks::assumptions(glossary.content, &fighter, None));
    notes.warnings.extend(remarks::sheet_warnings(glossary.content, &fighter));
    Ok((Fighter { unseen: build.unseen.clone(), gaps: build.gaps, ..fighter }, notes))
}

/// Works out each stat that is given as a step up or down. A percentage of a plain number multiplies it.
fn resolve_relative_stats(text: &str, build: &Fighter, glossary: &Glossary) -> String {
    static STEP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?mi)(\p{L}[\p{L} ]*?)[ :=]*([+−-]) ?(\d(?:[\d.,]*\d)? ?[%kmb]?) *($|[,;] )")
            .expect("a valid pattern")
    });
    let worked_out = |found: &Captures| {
        let &Label::Figure(Figure::Stat(stat)) = glossary.labels.find(&found[1]).value()? else { return None };
        // "ATK - 400K" has a dash for a colon.
        if found[0].contains(" - ") && !found[0].contains([':', '=']) {
            return None;
        }
        let old = build.sheet[stat];
        let step = number_or_share(&found[3]).ok()? * if &found[2] == "+" { 1.0 } else { -1.0 };
        let new = match stat.unit() {
            Notation::Points => Pair::flat(old.flat * (1.0 + step.share) + step.flat),
            // As on a sheet, a small number needs no % sign.
            _ if step.flat.abs() < 1_000.0 => Pair { share: old.share + step.share + step.flat / 100.0, ..old },
            _ => Pair { flat: old.flat + step.flat, ..old },
        };
        Some(format!("{}\n", stat_line(stat, new)))
    };
    STEP.replace_all(text, |found: &Captures| worked_out(found).unwrap_or_else(|| found[0].to_owned())).into_owned()
}
