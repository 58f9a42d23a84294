//! What came of a paste: who was refused and why, and how everybody else was read.

use crate::paste::{Excerpt, Fix, Problem, pet_parts, skill_parts};
use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::fighter::Fighter;
use ringside_arena::stat::Stat;
use ringside_message::clip;
use ringside_message::figures::counted;
use ringside_message::figures::short;
use ringside_message::{Markup, Page};

use super::{changes, sheet};
use crate::paste::{Accepted, Notes, PasteResult};

/// How many skipped parts are quoted, and how much of each.
const MAX_QUOTED: usize = 5;
const QUOTE_LIMIT: usize = 40;
const MAX_ASSUMED: usize = 3;
/// More buttons than these fill a phone's screen. Each tap reads the paste again, which brings up the next refusals.
const MAX_FIX_ROWS: usize = 3;
const MAX_FIXES: usize = 5;

/// What a paste would do, while it waits to be confirmed.
pub fn proposal(markup: Markup, content: &Content, reading: &PasteResult) -> Page {
    let words = Wording { mark: "❓", new: "Add", known: "Update" };
    Page {
        title: "Save this?".into(),
        footer: "Nothing has changed yet.".into(),
        ..worded(markup, content, reading, words)
    }
}

/// `verb` says what became of a new fighter.
pub fn page(markup: Markup, content: &Content, reading: &PasteResult, verb: &str) -> Page {
    worded(markup, content, reading, Wording { mark: "✅", new: verb, known: "Updated" })
}

/// The mark and the verbs of the fighters that read well.
#[derive(Clone, Copy)]
struct Wording<'a> {
    mark: &'a str,
    new: &'a str,
    known: &'a str,
}

fn worded(markup: Markup, content: &Content, reading: &PasteResult, words: Wording) -> Page {
    let Wording { mark, new: verb, known: update } = words;
    let (new, known): (Vec<_>, Vec<_>) = reading.accepted.iter().partition(|accepted| accepted.before.is_none());
    let refused = reading.problems.iter().filter_map(|problem| problem.fighter.as_ref()).unique().count();
    let counts = [(new.len(), verb.to_lowercase()), (known.len(), "updated".into()), (refused, "refused".into())];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let mut parts = counts.map(|(count, what)| format!("{} {what}", counted(count as u64, "fighter"))).collect_vec();
    if !reading.teams.is_empty() {
        parts.push(counted(reading.teams.len() as u64, "team"));
    }
    let title = parts.join(", ");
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
            None => {
                page.line(format!("{mark} {verb} {name}, {}", sheet::standing(content, fighter)));
                page.lines.extend(understood(content, fighter).iter().map(|line| markup.text(line)));
            }
            Some(differences) if differences.is_empty() => page.line(format!("{mark} {name}: nothing has changed")),
            Some(differences) => {
                page.line(format!("{mark} {update} {name}"));
                page.lines.extend(differences.iter().map(|line| markup.text(line)));
            }
        }
        if let Some(line) = sheet::estimate(fighter)
            && before.as_ref().and_then(sheet::estimate).as_ref() != Some(&line)
        {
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
    for (_, team) in &reading.teams {
        let members = team.members.iter().map(|member| &member.name).join(", ");
        page.line(format!("{mark} Team {}: {}", markup.bold(&team.name), markup.text(&members)));
    }
    if !reading.skipped.is_empty() {
        page.line(markup.text(&skipped(&reading.skipped)));
    }
    if reading.has_pve_rows {
        page.line(markup.small("The PvE rows play no part in the arena."));
    }
    if new.iter().any(|accepted| accepted.fighter.listing.is_rival) {
        page.line(
            markup
                .small("A rival is left out of lineup advice. For one of your own, paste its name with \"Rival: no\"."),
        );
    }
    page
}

/// The main stats and the names that a new sheet gave, so that a wrong one is seen at once.
fn understood(content: &Content, fighter: &Fighter) -> Vec<String> {
    let unseen = &fighter.unseen;
    let seen = |stat: &Stat| !unseen.stats.contains(stat);
    let mut stats = Stat::CORE
        .into_iter()
        .filter(seen)
        .map(|stat| format!("{} {}", stat.label(), short(fighter.sheet[stat].flat)))
        .collect_vec();
    let others = Stat::on_screen().filter(seen).count() - stats.len();
    if others > 0 {
        stats.push(counted(others as u64, "other stat"));
    }
    let skills = fighter.seen_skills().map(|skill| skill_parts(content, unseen, skill));
    let pet = fighter.pet.filter(|_| !unseen.pet).map(|pet| pet_parts(content, unseen, Some(pet)));
    // A name comes with its rank or its form, and without its level.
    let mut names = skills
        .chain(pet)
        .map(|parts| parts.into_iter().take(2).filter(|(_, is_unseen)| !is_unseen).map(|(text, _)| text).join(" "));
    [stats.join(" · "), names.join(", ")].into_iter().filter(|line| !line.is_empty()).collect()
}

/// Quotes what is likeliest to have been meant for a sheet, and gives the lines of the rest.
fn skipped(skipped: &[Excerpt]) -> String {
    let looks_like_chat = |part: &&Excerpt| !part.text.contains(|c: char| c.is_numeric() || c == ':');
    let by_weight = skipped.iter().sorted_by_key(looks_like_chat).collect_vec();
    let (quoted, rest) = by_weight.split_at(by_weight.len().min(MAX_QUOTED));
    let quoted = quoted
        .iter()
        .sorted_by_key(|part| part.offset)
        .map(|part| format!("\"{}\"", clip(&part.text, QUOTE_LIMIT)))
        .join(", ");
    if rest.is_empty() {
        return format!("Skipped: {quoted}");
    }
    let lines = rest.iter().map(|part| part.line.0).sorted().dedup().map(|line| (line, line));
    let runs = lines.coalesce(|run, next| if run.1 + 1 == next.0 { Ok((run.0, next.1)) } else { Err((run, next)) });
    let mut runs = runs.map(|(first, last)| if first == last { first.to_string() } else { format!("{first}–{last}") });
    format!("Skipped: {quoted}, and more at line {}", runs.join(", "))
}

/// The buttons that answer a paste's refusals: a row for each of the first few, and each fix in the order of its button.
pub fn fix_rows(problems: &[Problem]) -> Vec<Vec<Fix>> {
    let fixable = || problems.iter().filter(|problem| !problem.fixes.is_empty()).take(MAX_FIX_ROWS);
    let shared =
        fixable().flat_map(|problem| problem.fixes.iter().map(|fix| &fix.label).unique()).duplicates().collect_vec();
    let row = |problem: &Problem| {
        let mut fixes = problem.fixes.iter().take(MAX_FIXES).cloned().collect_vec();
        for fix in fixes.iter_mut().filter(|fix| shared.contains(&&fix.label)) {
            fix.label = format!("Line {}: {}", problem.line.0, fix.label);
        }
        fixes
    };
    fixable().map(row).collect()
}

pub fn remarks(notes: &Notes) -> impl Iterator<Item = String> {
    remarks_except(notes, &[])
}

fn remarks_except(
    Notes { corrections, assumptions, warnings }: &Notes,
    left_out: &[&String],
) -> impl Iterator<Item = String> {
    let corrections = corrections.iter().map(|slip| format!("{} → {}", slip.from, slip.to)).unique().join(", ");
    let assumed = match assumptions.len().checked_sub(MAX_ASSUMED + 1) {
        Some(more) => {
            format!("{} and {} more, marked ≈ in /roster show", assumptions[..MAX_ASSUMED - 1].join(", "), more + 2)
        }
        None => assumptions.join(", "),
    };
    let lists = [("Corrected", corrections), ("Assumed", assumed)];
    let lists = lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(what, list)| format!("{what}: {list}"));
    let warnings = warnings.iter().filter(|warning| !left_out.contains(warning));
    lists.chain(warnings.map(|warning| format!("⚠️ Warning: {warning}")))
}
