//! Takes a forgotten member out of a finished battle, and leaves the others its story.

use ringside_engine::{ItemId, UserId};

use super::{Hosted, Saved};
use crate::battle::{Input, Note, StoredBattle};
use crate::plugin::Plugin;

/// Who and what is to go from a battle.
#[derive(Clone, Copy)]
pub struct Forgotten<'a> {
    pub users: &'a [UserId],
    pub has_item: &'a dyn Fn(ItemId) -> bool,
}

/// Replaces a name wherever it is not a part of a longer word.
pub fn replace_name(text: &str, name: &str, alias: &str) -> String {
    let mut replaced = String::new();
    let mut done = 0;
    for (start, _) in text.match_indices(name).filter(|_| !name.is_empty()) {
        let end = start + name.len();
        if !text[..start].ends_with(char::is_alphanumeric) && !text[end..].starts_with(char::is_alphanumeric) {
            replaced += &text[done..start];
            replaced += alias;
            done = end;
        }
    }
    replaced + &text[done..]
}

impl<G: Plugin> Hosted<G> {
    /// Returns the saved battle without what is forgotten, or `None` if it has none of that. It plays no fight.
    pub fn anonymize(saved: &[u8], forgotten: Forgotten) -> serde_json::Result<Option<Vec<u8>>> {
        let mut saved: Saved<G> = serde_json::from_slice(saved)?;
        let had_items = remove_entrants(&mut saved.battle, forgotten);
        let had_people = remove_people(&mut saved.battle, forgotten.users);
        (had_people || had_items).then(|| serde_json::to_vec(&saved)).transpose()
    }
}

/// Their own words go with them. Returns whether the battle named any of them.
fn remove_people<G: Plugin>(StoredBattle { settings, record, .. }: &mut StoredBattle<G>, users: &[UserId]) -> bool {
    for logged in record.inputs.iter_mut().filter(|logged| logged.by.is_some_and(|by| users.contains(&by))) {
        if let Input::Note(Note::Say(words) | Note::Roleplay(_, words)) = &mut logged.input {
            *words = "…".into();
        }
        if let Input::Note(Note::Dropped(step, why)) = &mut logged.input {
            (*step, *why) = ("…".into(), "…".into());
        }
    }
    let running = settings.trusted.iter_mut().chain(&mut settings.autopilots).chain([&mut settings.referee]);
    let running = running.chain(settings.challenge.iter_mut().flatten());
    let named = record.people_mut().chain(running).filter(|user| users.contains(user));
    named.map(|user| *user = UserId::ANONYMOUS).count() > 0
}

/// Returns whether the battle had a copy of any of the items, or an entrant with the name of any of the users.
fn remove_entrants<G: Plugin>(battle: &mut StoredBattle<G>, forgotten: Forgotten) -> bool {
    let StoredBattle { record, past, .. } = battle;
    let mut has_removed = false;
    for (seat, entry) in (1..).zip(&mut record.entries) {
        let mut items = G::items_in(&entry.entrant);
        items.retain(|&item| (forgotten.has_item)(item));
        if items.is_empty() && entry.named_after.is_none_or(|user| !forgotten.users.contains(&user)) {
            continue;
        }
        if !items.is_empty() {
            past.iter_mut().flat_map(|past| &mut past.events).for_each(G::redact);
        }
        has_removed = true;
        for (name, alias) in G::anonymize(&mut entry.entrant, &items, &mut || format!("Anonymous {seat}")) {
            let replace = |text: &mut String| *text = replace_name(text, &name, &alias);
            if let Some(past) = past {
                let newcomers = past.events.iter_mut().filter_map(G::newcomer);
                newcomers.filter(|(side, _)| *side == entry.side).for_each(|(_, name)| replace(name));
                past.caveats.retain(|caveat| replace_name(&caveat.name, &name, "") == caveat.name);
            }
            record.teams.iter_mut().for_each(|(_, team)| replace(team));
            for logged in &mut record.inputs {
                if let Input::Note(Note::Say(words) | Note::Roleplay(_, words) | Note::Unplayable(words)) =
                    &mut logged.input
                {
                    replace(words);
                }
                if let Input::Note(Note::Dropped(step, why)) = &mut logged.input {
                    replace(step);
                    replace(why);
                }
            }
        }
    }
    if has_removed {
        // A position has figures that follow from the sheets.
        record.carryover = None;
        battle.position = None;
        battle.is_redacted = true;
        battle.settings.presets.clear();
    }
    has_removed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_replaced_only_as_a_whole_word() {
        assert_eq!(replace_name("≈Ann, Anna, JoAnn + Ann's", "Ann", "X"), "≈X, Anna, JoAnn + X's");
    }
}
