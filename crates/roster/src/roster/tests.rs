//! Builds, and the leaderboard.

use itertools::Itertools;
use ringside_arena::change::{Change, InvalidChange, Slot};
use ringside_arena::fighter::GameId;
use ringside_arena::overlay::Overlay;
use ringside_arena::rank::Quality;
use ringside_arena::scenario::content;
use ringside_arena::stat::Stat;

use super::ranking::{Ranking, SortKey};
use super::*;
use crate::paste;
use crate::paste::skill_text;
use crate::samples::tests::{glossary, sample_roster};

fn id(name: &str) -> GameId {
    glossary().skills.get(name).map_or_else(|_| glossary().fantomons.get(name).unwrap().id, |skill| skill.id)
}

fn pasted(roster: &mut Roster, text: &str) {
    for fighter in paste::read(text, glossary()).complete(&roster.fighters).into_fighters() {
        roster.fighters.retain(|old| old.name != fighter.name);
        roster.fighters.push(fighter);
    }
}

fn brannock(roster: &Roster) -> Fighter {
    roster.field(&roster.teams[0]).members.remove(0).fighter
}

/// Makes a change to Brannock in the team Dawn, and returns his Techniques.
fn make(roster: &mut Roster, slot: Slot, change: Change) -> Result<Vec<String>, InvalidChange> {
    let sheet = roster.sheet("Brannock").unwrap().into_owned();
    let mut build = brannock(roster);
    change.make(content(), slot, &sheet, &mut build)?;
    roster.teams[0].members[0].edits = Overlay::between(&sheet, &build);
    Ok(brannock(roster).techniques.iter().map(|skill| skill_text(content(), skill)).collect())
}

#[test]
fn a_swapped_in_skill_has_its_owned_rank_or_else_the_fighters_mean() {
    let mut roster = sample_roster();
    pasted(&mut roster, "Name: Brannock\nOwns: Edge Strike, Epic +1, Lv 90");
    assert_eq!(
        make(&mut roster, Slot::Technique(0), Change::Equip(id("Edge Strike"))).unwrap()[0],
        "Edge Strike, Epic +1, Lv 90"
    );
    // The ranks 18, 24, 21, 25, 23, 24, 20 and 20 have a mean of 21.9.
    assert_eq!(
        make(&mut roster, Slot::Technique(0), Change::Equip(id("Lion Combo"))).unwrap()[0],
        "Lion Combo, Divine +5, Lv 114"
    );
    assert_eq!(make(&mut roster, Slot::Technique(0), Change::Equip(id("Rebound"))), Err(InvalidChange));
}

#[test]
fn a_skill_from_another_slot_swaps_places_and_the_way_back_leaves_no_edit() {
    let mut roster = sample_roster();
    let swapped = make(&mut roster, Slot::Technique(0), Change::Equip(id("Swirling Blade"))).unwrap();
    assert!(swapped[0].starts_with("Swirling Blade, Divine +5") && swapped[2].starts_with("Valor Surge, Divine +2"));
    assert!(roster.field(&roster.teams[0]).members[0].is_edited);
    make(&mut roster, Slot::Technique(0), Change::Equip(id("Valor Surge"))).unwrap();
    assert_eq!(roster.teams, sample_roster().teams);
}

#[test]
fn clearing_a_slot_moves_no_other_skill_and_the_next_one_goes_there() {
    let mut roster = sample_roster();
    let slots = |roster: &Roster| {
        let fighter = &roster.field(&roster.teams[0]).members[0].fighter;
        [0, 1, 2, 3].map(|place| Slot::Technique(place).equipped(fighter).map(|skill| skill.id))
    };
    let [first, _, third, fourth] = slots(&roster);
    make(&mut roster, Slot::Technique(1), Change::Clear).unwrap();
    assert_eq!(slots(&roster), [first, None, third, fourth]);
    make(&mut roster, Slot::Technique(1), Change::Equip(id("Edge Strike"))).unwrap();
    assert_eq!(slots(&roster), [first, Some(id("Edge Strike")), third, fourth]);
}

#[test]
fn an_edit_is_the_teams_alone_and_the_rest_follows_the_sheet() {
    let mut roster = sample_roster();
    make(&mut roster, Slot::Technique(1), Change::Clear).unwrap();
    make(&mut roster, Slot::Technique(0), Change::Rank(Quality::Rare.first_rank())).unwrap();
    assert_eq!(roster.fighters, sample_roster().fighters);
    assert!(!roster.side("Brannock", &mut Vec::new()).unwrap().members[0].is_edited);

    pasted(
        &mut roster,
        "Name: Brannock\nHP: 3M\nTechnique 1: Valor Surge, Immortal +9, Lv 120\nTechnique 3: Swirling Blade, Immortal +2",
    );
    let build = brannock(&roster);
    let techniques = build.techniques.iter().map(|skill| skill_text(content(), skill)).collect_vec();
    assert_eq!(techniques[..2], ["Valor Surge, Rare +0, Lv 120", "Swirling Blade, Immortal +2, Lv 114"]);
    assert_eq!((techniques.len(), build.sheet[Stat::Hp].flat), (3, 3e6));
}

#[test]
fn an_edit_beside_guessed_skills_does_not_bring_them_back_once_the_real_ones_are_pasted() {
    let read = |text: &str, known: &[Fighter]| paste::read(text, glossary()).complete(known).into_fighters();
    let guessed = read("Name: Vex\nClass: Guardian\nLevel: 112\nRating: 5.5M", &[]);
    let mut build = guessed[0].clone();
    Change::Equip(id("Fireball")).make(content(), Slot::Technique(1), &guessed[0], &mut build).unwrap();
    let edits = Overlay::between(&guessed[0], &build);
    assert_eq!(edits.on(&guessed[0]).techniques, build.techniques);

    let seen = read("Name: Vex\nTechniques: Edge Strike, Lion Combo, Fireball, Water Shot", &guessed);
    let order = edits.on(&seen[0]).techniques.iter().map(|skill| skill.id).collect_vec();
    assert_eq!(order, ["Edge Strike", "Fireball", "Lion Combo", "Water Shot"].map(id));
}

#[test]
fn another_fantomon_takes_over_the_level_and_an_empty_slot_has_none_to_change() {
    let mut roster = sample_roster();
    make(&mut roster, Slot::Fantomon, Change::Equip(id("Nyxarchon"))).unwrap();
    assert_eq!(
        paste::pet_parts(content(), &Default::default(), brannock(&roster).pet).iter().map(|part| &part.0).join(", "),
        "Nyxarchon, Adult, Lv 110, Mythic"
    );
    make(&mut roster, Slot::Fantomon, Change::Clear).unwrap();
    assert_eq!(brannock(&roster).pet, None);
    assert_eq!(make(&mut roster, Slot::Fantomon, Change::Quality(Quality::Rare)), Err(InvalidChange));
}

#[test]
fn a_fighter_who_stays_in_a_team_keeps_its_edits() {
    let mut roster = sample_roster();
    make(&mut roster, Slot::Charm(0), Change::Clear).unwrap();
    let team = roster.line_up("DAWN".into(), &roster.fighters_named("Garrow, Brannock", &mut Vec::new()).unwrap());
    assert_eq!(roster.field(&team).members.iter().map(|member| member.is_edited).collect_vec(), [false, true]);
}

#[test]
fn the_leaderboard_sorts_and_filters() {
    let mut roster = Roster::empty(crate::samples::tests::glossary());
    let scouted =
        [("Cy", "Guardian", 110, "7M", "yes"), ("Al", "Knight", 120, "4M", "no"), ("Bo", "Sage", 115, "5M", "yes")];
    for (name, class, level, rating, rival) in scouted {
        pasted(&mut roster, &format!("Name: {name}\nClass: {class}\nLevel: {level}\nRating: {rating}\nRival: {rival}"));
    }
    let names = |class: Option<&str>, rivals, by| {
        let ranking = Ranking { class: class.map(String::from), rivals, by };
        roster.ranked(content(), &ranking).iter().map(|fighter| &fighter.name).join(" ")
    };
    assert_eq!(
        [SortKey::Rating, SortKey::Level, SortKey::Name].map(|by| names(None, None, by)),
        ["Cy Bo Al", "Al Bo Cy", "Al Bo Cy"]
    );
    assert_eq!([true, false].map(|rivals| names(None, Some(rivals), SortKey::Rating)), ["Cy Bo", "Al"]);
    assert_eq!(["Knight", "Guardian"].map(|class| names(Some(class), None, SortKey::Rating)), ["Cy Al", "Cy"]);
}
