//! How one sheet or build differs from another, in plain text.

use itertools::Itertools;
use ringside_arena::change::Slot;
use ringside_arena::content::Content;
use ringside_arena::fighter::Fighter;
use ringside_arena::stat::Stat;
use ringside_message::figures::grouped;

use super::sheet::marked;
use crate::paste::{pet_parts, skill_parts, skill_text, stat_text};

/// Returns the labelled rows of a sheet that are not part of its build, such as class and level.
fn player_rows(content: &Content, fighter: &Fighter) -> Vec<(String, String)> {
    let yes_or_no = |holds| if holds { "yes" } else { "no" }.to_owned();
    let rows = [
        ("Name", fighter.name.clone()),
        ("Class", fighter.class.clone()),
        ("Level", fighter.level.to_string()),
        ("Rank", content.tables.rank(fighter.rank).name.clone()),
        ("Rating", fighter.listing.rating.map_or("none".to_owned(), |rating| grouped(rating as f64))),
        ("Rival", yes_or_no(fighter.listing.is_rival)),
        ("Estimated", yes_or_no(fighter.is_estimated())),
    ];
    rows.map(|(label, value)| (label.to_owned(), value)).into()
}

pub fn slot_text(content: &Content, fighter: &Fighter, slot: Slot) -> String {
    match (slot, slot.equipped(fighter)) {
        (Slot::Fantomon, _) => marked(&pet_parts(content, &fighter.unseen, fighter.pet)),
        (_, skill) => skill.map_or("none".to_owned(), |skill| marked(&skill_parts(content, &fighter.unseen, &skill))),
    }
}

fn changed(before: Vec<(String, String)>, after: Vec<(String, String)>) -> impl Iterator<Item = String> {
    let changed = before.into_iter().zip(after).filter(|(old, new)| old != new);
    changed.map(|((label, old), (_, new))| format!("{label}: {old} → {new}"))
}

/// Lists how two builds differ. Each paste makes an estimate's guesses afresh, so without `with_guesses` all guesses
/// but the core stats are left out.
pub fn in_build(content: &Content, before: &Fighter, after: &Fighter, with_guesses: bool) -> Vec<String> {
    let is_guess =
        |stat| !Stat::CORE.contains(&stat) && [before, after].iter().all(|one| one.unseen.stats.contains(&stat));
    let is_guessed_slot = |slot: Slot| {
        let is_in = |one: &Fighter| {
            slot.equipped(one)
                .map_or(slot == Slot::Fantomon && one.unseen.pet, |skill| one.unseen.skills.contains(&skill.id))
        };
        is_in(before) && is_in(after)
    };
    let rows = |fighter: &Fighter| {
        let stats = fighter.sheet.iter().filter(|&(stat, _)| with_guesses || !is_guess(stat));
        let mark = |stat| if !with_guesses && fighter.unseen.stats.contains(&stat) { "≈" } else { "" };
        let stats =
            stats.map(|(stat, &pair)| (stat.label().to_owned(), format!("{}{}", mark(stat), stat_text(stat, pair))));
        let slots = Slot::all().filter(|&slot| with_guesses || !is_guessed_slot(slot));
        stats.chain(slots.map(|slot| (slot.to_string(), slot_text(content, fighter, slot)))).collect_vec()
    };
    changed(rows(before), rows(after)).collect()
}

pub fn in_sheet(content: &Content, before: &Fighter, after: &Fighter) -> Vec<String> {
    let gained =
        after.owned.iter().filter(|skill| !before.owned.contains(skill)).map(|skill| skill_text(content, skill));
    let lost =
        before.owned.iter().filter(|skill| after.known(skill.id).is_none()).map(|skill| skill_text(content, skill));
    let owned = [("Owns", gained.collect_vec()), ("No longer owns", lost.collect_vec())];
    let owned = owned.into_iter().filter(|(_, skills)| !skills.is_empty());
    let build_changes = in_build(content, before, after, false);
    let has_new_guesses = build_changes.is_empty() && !in_build(content, before, after, true).is_empty();
    let mut lines =
        changed(player_rows(content, before), player_rows(content, after)).chain(build_changes).collect_vec();
    if has_new_guesses {
        lines.push("Its unseen figures have been estimated again".to_owned());
    }
    lines.extend(owned.map(|(label, skills)| format!("{label}: {}", skills.join("; "))));
    lines
}
