//! What came of a paste: who was refused and why, and how everybody else was read.

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_message::figures::counted;
use ringside_message::{Markup, Page};

use super::{changes, sheet};
use crate::paste::{Accepted, Notes, PasteResult};

/// `verb` says what became of a new fighter.
pub fn page(markup: Markup, content: &Content, reading: &PasteResult, verb: &str) -> Page {
    let (new, known): (Vec<_>, Vec<_>) = reading.accepted.iter().partition(|accepted| accepted.before.is_none());
    let refused = reading.problems.iter().filter_map(|problem| problem.fighter.as_ref()).unique().count();
    let counts = [(new.len(), verb.to_lowercase()), (known.len(), "updated".into()), (refused, "refused".into())];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let title = counts.map(|(count, what)| format!("{} {what}", counted(count as u64, "fighter"))).join(", ");
    let mut page = Page::new(if title.is_empty() { format!("Nothing {}", verb.to_lowercase()) } else { title });

    for (fighter, problems) in &reading.problems.iter().chunk_by(|problem| &problem.fighter) {
        if let Some(name) = fighter {
            page.line(format!("❌ Refused {}", markup.bold(name)));
        }
        page.lines.extend(problems.map(|why| markup.text(&format!("Line {}: {}", why.line.0, why.message))));
        page.gap();
    }
    // A warning that several fighters get is said once.
    let shared =
        reading.accepted.iter().flat_map(|accepted| accepted.notes.warnings.iter().unique()).duplicates().collect_vec();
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
        if let Some(line) = sheet::estimate(fighter) {
            page.line(markup.text(&line));
        }
        let own = remarks_except(notes, &shared);
        page.lines.extend(own.map(|line| markup.text(&line)));
        page.gap();
    }
    for warning in shared {
        let warned = reading.accepted.iter().filter(|accepted| accepted.notes.warnings.contains(warning));
        let names = warned.map(|accepted| &accepted.fighter.name).join(", ");
        page.line(markup.text(&format!("⚠️ Warning for {names}: {warning}")));
    }
    if new.iter().any(|accepted| accepted.fighter.listing.is_rival) {
        page.line(
            markup
                .small("A rival is left out of lineup advice. For one of your own, paste its name with \"Rival: no\"."),
        );
    }
    page
}

pub fn remarks(notes: &Notes) -> impl Iterator<Item = String> {
    remarks_except(notes, &[])
}

fn remarks_except(
    Notes { corrections, assumptions, warnings }: &Notes,
    left_out: &[&String],
) -> impl Iterator<Item = String> {
    let corrections = corrections.iter().map(|slip| format!("{} → {}", slip.from, slip.to)).join(", ");
    let lists = [("Corrected", corrections), ("Assumed", assumptions.join(", "))];
    let lists = lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(what, list)| format!("{what}: {list}"));
    let warnings = warnings.iter().filter(|warning| !left_out.contains(warning));
    lists.chain(warnings.map(|warning| format!("⚠️ Warning: {warning}")))
}
