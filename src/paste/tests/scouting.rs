//! Estimates. Expected figures are worked from data/arena/tables/typical.toml.

use super::*;

const SCOUTED: &str = "Name: Vex\nClass: Guardian\nLevel: 112\nRating: 5.5M";

fn after(known: &[Fighter], text: &str) -> Fighter {
    only(read(text, glossary()).complete(known)).fighter
}

fn names(skills: &[crate::rules::arena::fighter::Equipped]) -> Vec<&'static str> {
    skills.iter().map(|skill| glossary().content.skills[&skill.id].name()).collect()
}

#[test]
fn class_level_and_rating_give_the_typical_sheet_of_a_rival() {
    let vex = after(&[], SCOUTED);
    assert_eq!((vex.sheet[Stat::Atk].flat, vex.sheet[Stat::BlockRate].share), (302_670.0, 0.564));
    assert_eq!(names(&vex.techniques), ["Valor Surge", "Light Sword Array", "Luminous Shield", "Heart of Challenge"]);
    assert_eq!((vex.techniques[0].rank.get(), vex.title(), vex.listing.is_rival), (18, "≈Vex".to_owned(), true));
    assert_eq!(after(&[], &SCOUTED.replace('\n', " ")), vex);
}

#[test]
fn a_typical_sheet_grows_with_the_rating_and_gives_that_rating_back() {
    let mut vex = after(&[], &SCOUTED.replace("5.5M", "7.7M"));
    // 302,670 × 1.4 ^ 0.954, and 56.4% + 32% × ln 1.4.
    assert_eq!(
        (vex.sheet[Stat::Atk].flat, vex.sheet[Stat::BlockRate].share),
        ((302_670.0 * 1.4f64.powf(0.954)).round(), 0.6717)
    );
    vex.listing.rating = None;
    assert_eq!((glossary().content.rating(&vex) / 1e3).round(), 7_700.0);
}

#[test]
fn every_class_gets_a_full_loadout_from_its_own_line() {
    for class in &glossary().content.classes {
        let Accepted { fighter, notes, .. } = only(reading(&SCOUTED.replace("Guardian", &class.name)));
        assert_eq!((fighter.skills().count(), notes.warnings), (8, vec![]), "{}", class.name);
    }
}

#[test]
fn like_copies_a_fighter_and_scales_it_to_the_rating() {
    let known = [after(&[], &CLEAN.replace("Rank:", "Rating: 5M\nRank:"))];
    let twin = after(&known, "Name: Twin\nlike: marow");
    assert_eq!((twin.sheet, &twin.techniques[..2], twin.pet), (known[0].sheet, &known[0].techniques[..], known[0].pet));
    let bigger = after(&known, "Name: Twin Like: Marrow Rating: 6M DEF: 1k");
    assert_eq!(
        [Stat::Atk, Stat::Def].map(|stat| bigger.sheet[stat].flat),
        [(391_700.0 * 1.2f64.powf(0.954)).round(), 1e3]
    );
}

#[test]
fn what_was_seen_stays_as_more_is_learnt_and_a_whole_sheet_ends_the_estimate() {
    let first = [after(&[], &format!("{SCOUTED}\nHP: 2M\nTechniques: Edge Strike, Rare +1, Lv 100"))];
    let second = [after(&first, "Name: vex\nRating: 7.7M\nCharm 2: Stone Skin")];
    let vex = &second[0];
    assert_eq!(
        (vex.sheet[Stat::Hp].flat, vex.techniques[0], names(&vex.charms)[1]),
        (2e6, first[0].techniques[0], "Stone Skin")
    );
    assert!(
        vex.sheet[Stat::Atk].flat > first[0].sheet[Stat::Atk].flat && vex.estimate.as_ref().unwrap().skills.len() == 6
    );

    let whole = after(&second, &CLEAN.replace("Marrow", "Vex"));
    assert_eq!((whole.sheet, whole.estimate), (after(&[], CLEAN).sheet, None));
}

#[test]
fn an_estimate_reads_back_from_its_template_and_its_export() {
    let vex = [after(&[], &format!("{SCOUTED}\nHP: 2M\nTechniques: Edge Strike\nRival: no"))];
    assert_eq!(after(&vex, &filled_template(glossary().content, &vex[0])), vex[0]);
    assert_eq!(after(&[], &published(glossary().content, &vex[0]).to_string()), vex[0]);
}

#[test]
fn the_scouting_template_takes_just_what_is_known() {
    let filled = scouting_template().replace("Name: ", "Name: Vex").replace("Class: ", "Class: Guardian");
    let filled = filled.replace("Level: ", "Level: 112").replace("Rating: ", "Rating: 5.5M");
    assert_eq!(
        [after(&[], &filled), after(&[], &filled.replace('\n', " "))],
        [after(&[], SCOUTED), after(&[], SCOUTED)]
    );
}

#[test]
fn the_manuals_example_is_two_estimates() {
    let fighters = reading(include_str!("../../../docs/captains.md").split("```").nth(1).unwrap()).into_fighters();
    assert_eq!(fighters.iter().map(Fighter::title).collect_vec(), ["≈Vex", "≈Wren"]);
}

#[test]
fn chat_about_likes_and_rivals_is_not_scouting() {
    assert_reads_clean(&format!("{CLEAN}\nlike I said, our rival owns us\nrival guild is next"));
}

#[test]
fn an_estimate_that_cannot_be_made_is_refused_with_its_cause() {
    let known = [after(&[], CLEAN)];
    for (text, cause) in [
        ("Name: Vex\nLike: Sparrow", "there is no fighter \"Sparrow\" (nearest: Marrow)"),
        ("Name: Vex\nLike: typical\nClass: Sage\nLevel: 9", "missing: Rating"),
        ("Name: Vex\nRating: 5M", "missing: Class, Level."),
        ("Name: Vex\nClass: Sage\nLevel: 9\nRating: 6", "needs the whole figure"),
        ("Name: Marrow\nLike: typical\nRating: 5M", "does not replace a pasted sheet"),
        ("Name: Marrow\nRival: maybe", "Rival is yes or no"),
    ] {
        let problems = read(text, glossary()).complete(&known).problems.iter().join("\n");
        assert!(problems.contains(cause), "{text}: {problems}");
    }
}
