//! What came of a paste: who was refused and why, and how everybody else was read.

use itertools::Itertools;

use super::figures::counted;
use super::{Markup, Page, changes, sheet};
use crate::paste::{Accepted, Notes, Reading};
use crate::rules::arena::content::Content;

/// `verb` says what became of a new fighter.
pub fn page(markup: Markup, content: &Content, reading: &Reading, verb: &str) -> Page {
    let (new, known): (Vec<_>, Vec<_>) = reading.accepted.iter().partition(|accepted| accepted.before.is_none());
    let refused = reading.problems.iter().filter_map(|problem| problem.fighter.as_ref()).unique().count();
    let counts = [(new.len(), verb.to_lowercase()), (known.len(), "updated".into()), (refused, "refused".into())];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let title = counts.map(|(count, what)| format!("{} {what}", counted(count as u64, "fighter"))).join(", ");
    let mut page = Page::new(if title.is_empty() { format!("Nothing {}", verb.to_lowercase()) } else { title });

    for (fighter, problems) in &reading.problems.iter().chunk_by(|problem| &problem.fighter) {
        page.lines.extend(fighter.iter().map(|name| format!("❌ Refused {}", markup.bold(name))));
        page.lines.extend(problems.map(|why| markup.text(&format!("Line {}: {}", why.line.0, why.message))));
        page.gap();
    }
    for Accepted { fighter, before, notes, .. } in &reading.accepted {
        let name = markup.bold(&fighter.title());
        match before.as_ref().map(|before| changes::in_sheet(content, before, fighter)) {
            None => page.line(format!("✅ {verb} {name}, {}", sheet::standing(content, fighter))),
            Some(differences) if differences.is_empty() => page.line(format!("✅ {name}: nothing has changed")),
            Some(differences) => {
                page.line(format!("✅ Updated {name}"));
                page.lines.extend(differences.iter().map(|line| markup.text(line)));
            }
        }
        page.lines.extend(sheet::estimate(content, fighter).map(|line| markup.text(&line)));
        page.lines.extend(remarks(notes).map(|line| markup.text(&line)));
        page.gap();
    }
    page
}

pub fn remarks(Notes { corrections, assumptions, warnings }: &Notes) -> impl Iterator<Item = String> {
    let corrections = corrections.iter().map(|slip| format!("{} → {}", slip.from, slip.to)).join(", ");
    let lists = [("Corrected", corrections), ("Assumed", assumptions.join(", "))];
    let lists = lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(what, list)| format!("{what}: {list}"));
    lists.chain(warnings.iter().map(|warning| format!("⚠️ Warning: {warning}")))
}
