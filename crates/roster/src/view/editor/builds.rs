//! The menus and buttons of `/team edit`: a fighter, then a slot, then what goes into it.

use itertools::Itertools;
use ringside_arena::change::{Change, Slot};
use ringside_arena::content::{Content, SkillKind};
use ringside_arena::fighter::{Equipped, Fighter, Form, Pet};
use ringside_arena::rank::{Level, Quality, SkillRank};

use ringside_message::{MAX_OPTIONS, Menu, Post, Route, RouteMenu};

use super::{EditorCursor, Screen, SlotProperty};
use crate::editor::TeamEditor;
use crate::glossary::Topic;
use crate::roster::NameHash;
use crate::route::{EditorStep, RosterRoute};
use crate::view::changes::slot_text;
use crate::view::description::{Grade, gist};

/// Two of a menu's options turn its pages.
const PAGE: usize = MAX_OPTIONS - 2;

struct MenuChoice {
    change: Change,
    label: String,
    detail: String,
    /// Whether the slot already has this choice.
    is_present: bool,
}

fn choice(change: Change, label: impl ToString, is_present: bool) -> MenuChoice {
    MenuChoice { change, label: label.to_string(), detail: String::new(), is_present }
}

/// With no page, it shows the one with the present choice.
pub fn builds_controls(editor: &TeamEditor, page: Option<usize>) -> Post {
    let (content, sheet, build) = (editor.content(), &editor.sheet, &editor.build());
    let team = editor.roster.field(editor.drafts.current());
    let EditorCursor(id, tag, slot, aspect) = editor.cursor;
    let is_filled = if slot == Slot::Fantomon { build.pet.is_some() } else { slot.equipped(build).is_some() };
    let cursor @ EditorCursor(.., aspect) =
        EditorCursor(id, tag, slot, if is_filled { aspect } else { SlotProperty::Entry });
    let go = |tag, slot| RosterRoute::Editor(EditorCursor(id, tag, slot, SlotProperty::Entry), EditorStep::Go).id();

    let fighters = team
        .members
        .iter()
        .map(|member| [go(NameHash::of(&member.fighter.name), slot), member.title(), member.fighter.class.clone()]);
    let slots = Slot::all().map(|slot| {
        let text = slot_text(content, build, slot);
        let (name, grade) = text.split_once(", ").unwrap_or((&text, ""));
        let mark = if text == slot_text(content, sheet, slot) { "" } else { " ✎" };
        [go(tag, slot), format!("{slot}: {name}{mark}"), grade.to_owned()]
    });
    let picked = |menu| Menu { chosen: Some(go(tag, slot)), ..menu };
    let choices = match (slot.skill(), build.pet) {
        (Some((kind, _)), _) if aspect == SlotProperty::Entry => skills(content, kind, sheet, build, slot),
        (Some(_), _) => grades(build, slot, aspect),
        (None, pet) => pets(content, pet, aspect),
    };
    let names =
        if slot == Slot::Fantomon { ["Fantomon", "Quality, form", "Level"] } else { ["Skill", "Rank", "Level"] };
    let prompt = match aspect {
        SlotProperty::Entry if slot == Slot::Fantomon => "Swap in a Fantomon".to_owned(),
        SlotProperty::Entry => "Swap in a skill, or reorder".to_owned(),
        _ => format!("Choose its {}", names[aspect as usize].to_lowercase().replace(",", " or")),
    };
    let menus = vec![
        picked(Menu::new(RouteMenu { menu: 0 }, "Fighter", fighters)),
        picked(Menu::new(RouteMenu { menu: 1 }, "Slot", slots)),
        Menu::new(RouteMenu { menu: 2 }, &prompt, paged(cursor, &choices, page)),
    ];

    let button = |step, label: &str| RosterRoute::Editor(cursor, step).button(label);
    let aspects = [SlotProperty::Entry, SlotProperty::Rank, SlotProperty::Level].into_iter().zip(names);
    let aspects = aspects.map(|(to, name)| {
        RosterRoute::Editor(EditorCursor(id, tag, slot, to), EditorStep::Go).button(name).highlighted(to == aspect)
    });
    let for_slot = aspects.chain([button(EditorStep::Make(Change::Clear), "Clear")]).filter(|_| is_filled);
    let for_team = [
        Some(button(EditorStep::Save, "Save").highlighted(editor.drafts.is_changed())),
        editor.drafts.before_edit.is_some().then(|| button(EditorStep::Undo, "Undo")),
        team.members[editor.member].is_edited.then(|| button(EditorStep::Reset, "Reset")),
        Some(button(EditorStep::Show(Screen::Grid), "Place")),
        Some(button(EditorStep::Show(Screen::Compare), "Compare")),
    ];
    let buttons =
        vec![for_slot.chain([button(EditorStep::Form, "Stats")]).collect(), for_team.into_iter().flatten().collect()];
    Post { menus, buttons, ..Post::default() }
}

fn paged(cursor: EditorCursor, choices: &[MenuChoice], page: Option<usize>) -> Vec<[String; 3]> {
    let size = if choices.len() <= MAX_OPTIONS { MAX_OPTIONS } else { PAGE };
    let present = choices.iter().position(|choice| choice.is_present).unwrap_or(0);
    let last = choices.len().saturating_sub(1) / size;
    let page = page.unwrap_or(present / size).min(last);
    let turn =
        |to, label: &str| [RosterRoute::Editor(cursor, EditorStep::Turn(to)).id(), label.to_owned(), String::new()];
    let options =
        choices.iter().skip(page * size).take(size).map(|MenuChoice { change, label, detail, is_present }| {
            let label = if *is_present { format!("{label} ✓") } else { label.clone() };
            [RosterRoute::Editor(cursor, EditorStep::Make(*change)).id(), label, detail.clone()]
        });
    let mut rows = Vec::new();
    if page > 0 {
        rows.push(turn(page - 1, "◀ Back"));
    }
    rows.extend(options);
    if page < last {
        rows.push(turn(page + 1, "More ▶"));
    }
    rows
}

/// Lists the equipped skills, then the owned ones, then the rest of the class line.
fn skills(content: &'static Content, kind: SkillKind, sheet: &Fighter, build: &Fighter, slot: Slot) -> Vec<MenuChoice> {
    let known = build.loadout(kind).iter().chain(&build.owned).filter_map(|known| content.skills.get(&known.id));
    let skills = known.filter(|skill| skill.kind() == kind).chain(content.skills_of(&build.class, kind));
    let choices = skills.unique_by(|skill| skill.id).map(|skill| {
        let place = Slot::all().find(|slot| slot.equipped(build).is_some_and(|equipped| equipped.id == skill.id));
        let Equipped { rank, level, .. } = build.known(skill.id).unwrap_or(sheet.equipping(skill.id));
        let label = match (place, sheet.known(skill.id)) {
            (Some(place), _) if place == slot => skill.name().to_owned(),
            (Some(place), _) => format!("{} · swap with {place}", skill.name()),
            (None, Some(_)) => format!("{} · owned, {rank}", skill.name()),
            (None, None) => format!("{} · assumed {rank}", skill.name()),
        };
        let detail = gist(content, &Topic::Skill(skill), Grade { rank, level });
        MenuChoice { detail, ..choice(Change::Equip(skill.id), label, place == Some(slot)) }
    });
    choices.collect()
}

fn grades(build: &Fighter, slot: Slot, aspect: SlotProperty) -> Vec<MenuChoice> {
    let Some(skill) = slot.equipped(build) else { return Vec::new() };
    if aspect == SlotProperty::Level {
        return levels(skill.level);
    }
    SkillRank::all().rev().map(|rank| choice(Change::Rank(rank), rank, rank == skill.rank)).collect()
}

/// Offers every level near the present one, and every fifth level farther off.
fn levels(present: Level) -> Vec<MenuChoice> {
    let is_offered = |level: &Level| match level.get().abs_diff(present.get()) {
        0..=6 => true,
        away => away <= 35 && level.get().is_multiple_of(5),
    };
    Level::all()
        .rev()
        .filter(is_offered)
        .map(|level| choice(Change::Level(level), format!("Lv {level}"), level == present))
        .collect()
}

fn pets(content: &'static Content, pet: Option<Pet>, aspect: SlotProperty) -> Vec<MenuChoice> {
    match (pet, aspect) {
        (Some(pet), SlotProperty::Level) => levels(pet.level),
        (Some(pet), SlotProperty::Rank) => {
            let qualities = Quality::ALL
                .into_iter()
                .rev()
                .map(|quality| choice(Change::Quality(quality), quality, quality == pet.quality));
            let grows = content.fantomons.get(&pet.id).is_some_and(|fantomon| fantomon.adult.is_some());
            let forms =
                [Form::Adult, Form::Baby].map(|form| choice(Change::Form(form), format!("{form:?}"), form == pet.form));
            if grows { qualities.chain(forms).collect() } else { qualities.collect() }
        }
        _ => {
            let all = content.fantomons.values().sorted_by_key(|fantomon| &fantomon.name);
            let grade = Grade::or_usual(pet.map(|pet| pet.quality.first_rank()), pet.map(|pet| pet.level));
            let choices = all.map(|one| MenuChoice {
                detail: gist(content, &Topic::Fantomon(one), grade),
                ..choice(Change::Equip(one.id), &one.name, pet.is_some_and(|pet| pet.id == one.id))
            });
            choices.collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use ringside_arena::scenario::content;
    use ringside_engine::ItemId;

    use super::*;
    use crate::editor::Drafts;
    use crate::samples::tests::sample_roster;

    #[test]
    fn every_skill_and_rank_can_be_reached_by_turning_pages_and_no_route_is_cut_short() {
        let highest = content().classes.last().unwrap();
        let skills = content().skills_of(&highest.name, SkillKind::Technique).count();
        for (slot, aspect, expected) in
            [(Slot::Technique(3), SlotProperty::Entry, skills), (Slot::Charm(3), SlotProperty::Rank, 34)]
        {
            let cursor = EditorCursor(ItemId(u32::MAX.into()), NameHash::of("Brannock"), slot, aspect);
            let mut roster = sample_roster();
            roster.fighters[0].class.clone_from(&highest.name);
            roster.fighters[0].techniques.clear();
            let drafts = Drafts::read(&roster, roster.teams[0].clone(), None);
            let editor = TeamEditor::new(roster, drafts, cursor).unwrap();
            let mut page = Some(0);
            let mut changes = 0;
            while let Some(present) = page.take() {
                for [value, _, detail] in &builds_controls(&editor, Some(present)).menus[2].options {
                    match serde_json::from_str(value).unwrap() {
                        RosterRoute::Editor(_, EditorStep::Turn(to)) => page = (to > present).then_some(to),
                        _ => changes += usize::from(aspect == SlotProperty::Rank || !detail.is_empty()),
                    }
                }
            }
            assert!(expected > MAX_OPTIONS && changes == expected, "{changes} of {expected}");
        }
    }
}
