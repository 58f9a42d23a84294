//! What is unseen on a sheet, and what becomes of it as more is pasted.

use super::*;

const SCOUTED: &str = "Name: Vex\nClass: Guardian\nLevel: 112\nRating: 5.5M";

fn after(known: &[Fighter], text: &str) -> Fighter {
    only(read(text, glossary()).complete(known)).fighter
}

fn names(skills: &[Equipped]) -> Vec<&'static str> {
    skills.iter().map(|skill| glossary().content.skills[&skill.id].name()).collect()
}

#[test]
fn class_level_and_rating_give_an_estimate_of_a_rival() {
    let vex = after(&[], SCOUTED);
    assert_eq!((vex.unseen.stats.len(), vex.unseen.skills.len(), vex.unseen.pet), (31, 8, true));
    assert_eq!((vex.title(), vex.listing.is_rival, vex.pet.is_some()), ("≈Vex".to_owned(), true, true));
    assert_eq!(after(&[], &SCOUTED.replace('\n', " ")), vex);
}

#[test]
fn an_estimate_grows_with_the_rating_and_gives_that_rating_back() {
    let mut vex = after(&[], &SCOUTED.replace("5.5M", "7.7M"));
    let growth = vex.sheet[Stat::Atk].flat / after(&[], SCOUTED).sheet[Stat::Atk].flat;
    assert!((1.3..1.5).contains(&growth), "{growth} for 1.4 times the rating");
    vex.listing.rating = None;
    assert!((glossary().content.rating(&vex) / 7.7e6 - 1.0).abs() < 0.02);
}

#[test]
fn a_stat_that_a_template_leaves_out_is_unseen_and_a_typed_zero_is_zero() {
    let marrow = after(&[], &format!("{CLEAN}\nAccuracy: 0%\nCrit DMG: "));
    let is_unseen = |stat| marrow.unseen.stats.contains(&stat);
    assert_eq!([Stat::PhysicalRes, Stat::CritDmg, Stat::Accuracy].map(is_unseen), [true, true, false]);
    assert!(marrow.sheet[Stat::PhysicalRes].flat > 1_000.0 && marrow.sheet[Stat::Accuracy] == Pair::default());
    assert_eq!((marrow.title(), marrow.listing.is_rival), ("≈Marrow".to_owned(), false));
}

#[test]
fn a_key_that_a_roster_json_omits_is_zero() {
    let json =
        r#"{"name": "Vex", "cls": "Guardian", "level": 112, "sheet": {"hp": 2e6, "atk": 4e5, "def": 4e5, "spd": 3e5}}"#;
    for known in [&[][..], &[after(&[], SCOUTED)]] {
        let vex = after(known, json);
        assert_eq!(
            (vex.sheet[Stat::PhysicalRes], vex.unseen.stats.len(), vex.unseen.digits.len()),
            (Pair::default(), 0, 0)
        );
    }
}

#[test]
fn a_short_list_leaves_its_other_slots_unseen_unless_it_ends_in_none() {
    let techniques = |text: &str| after(&[], &format!("{SCOUTED}\nTechniques: {text}")).techniques.len();
    assert_eq!([techniques("Valor Surge"), techniques("Valor Surge, none"), techniques("none")], [4, 1, 0]);
}

#[test]
fn a_player_past_the_cap_of_a_rank_keeps_that_rank_and_a_skill_may_be_above_their_level() {
    let text = "Name: Vex\nClass: Magister\nLevel: 171\nRating: 35.4M\nTechniques: Fireball, Lv 184";
    let Accepted { fighter, notes, .. } = only(reading(text));
    assert_eq!(glossary().content.tables.rank(fighter.rank).name, "Master III");
    assert!(notes.warnings.iter().all(|warning| !warning.contains("Fireball")), "{:?}", notes.warnings);
}

#[test]
fn an_export_of_an_estimate_does_not_replace_what_has_been_seen_since() {
    let export = published(glossary().content, &after(&[], SCOUTED)).to_string();
    let seen = [after(&[], &format!("{SCOUTED}\nHP: 2,000,001\nCharms: Stone Skin\nFantomon: Boaro"))];
    assert_eq!(after(&seen, &export), seen[0]);
}

#[test]
fn every_class_gets_a_full_loadout_from_its_own_line() {
    for class in &glossary().content.classes {
        let Accepted { fighter, notes, .. } = only(reading(&SCOUTED.replace("Guardian", &class.name)));
        assert_eq!(fighter.skills().count(), 8, "{}", class.name);
        assert!(notes.warnings.iter().all(|warning| warning.ends_with("rough")), "{:?}", notes.warnings);
    }
}

#[test]
fn like_copies_a_fighter_and_scales_it_to_the_rating() {
    let mut known = [sample_roster().fighters.remove(0)];
    known[0].listing.rating = Some(5_000_000);
    let twin = after(&known, "Name: Twin\nlike: branock");
    let core = |fighter: &Fighter| Stat::CORE.map(|stat| fighter.sheet[stat].flat);
    assert_eq!(
        (core(&twin), &twin.techniques, twin.pet.map(|pet| pet.id)),
        (core(&known[0]), &known[0].techniques, known[0].pet.map(|pet| pet.id))
    );
    let growth = core(&after(&known, "Name: Twin Like: Brannock Rating: 6M"))[0] / core(&twin)[0];
    assert!((1.15..1.25).contains(&growth), "{growth} for 1.2 times the rating");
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
    assert!(vex.sheet[Stat::Atk].flat > first[0].sheet[Stat::Atk].flat && vex.unseen.skills.len() == 6);

    let brannock = &sample_roster().fighters[0];
    let whole = after(&second, &filled_template(glossary().content, brannock).replace("Brannock", "Vex"));
    assert_eq!((whole.sheet, whole.is_estimated()), (brannock.sheet, false));
}

#[test]
fn an_estimate_reads_back_from_its_template_and_its_export() {
    let partial = [
        "HP: 2M\nTechniques: Edge Strike\nRival: no",
        "Charm 2: Stone Skin, Lv 9\nTechniques: Edge Strike, none\nPet: Boaro, Epic",
    ];
    for text in partial.map(|seen| format!("{SCOUTED}\n{seen}")).into_iter().chain([CLEAN.to_owned()]) {
        let vex = [after(&[], &text)];
        for written in
            [filled_template(glossary().content, &vex[0]), published(glossary().content, &vex[0]).to_string()]
        {
            assert_eq!([after(&[], &written), after(&vex, &written)], [vex[0].clone(), vex[0].clone()], "{written}");
        }
    }
}

#[test]
fn a_slipped_rating_and_a_list_that_takes_off_seen_skills_are_warned_of() {
    let warnings =
        |known: &[Fighter], text: &str| only(read(text, glossary()).complete(known)).notes.warnings.join("\n");
    assert!(
        warnings(&[], &SCOUTED.replace("5.5M", "55M")).contains("check the Rating")
            && warnings(&[], SCOUTED).is_empty()
    );
    let known = [after(&[], &format!("{SCOUTED}\nCharms: Rebound, Iron Will"))];
    assert!(warnings(&known, "Name: Vex\nCharms: Stone Skin").contains("takes off Rebound, Iron Will"));
    assert_eq!(warnings(&known, "Name: Vex\nCharm 4: Stone Skin"), "");
}

#[test]
fn an_estimate_stays_within_what_a_paste_may_give() {
    let giant = [after(
        &[],
        "Name: Giant\nClass: Sage\nLevel: 400\nATK: 999B (sure)\nDEF: 0 (sure)\nHP: 1 (sure)\nSPD: 1 (sure)",
    )];
    let bigger = after(&giant, "Name: Bigger\nLike: Giant\nRating: 99B");
    assert_eq!(after(&[], &published(glossary().content, &bigger).to_string()), bigger);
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
    let fighters = reading(
        include_str!("../../../../../docs/captains.md")
            .split_once("## Scouting")
            .unwrap()
            .1
            .split("```")
            .nth(1)
            .unwrap(),
    )
    .into_fighters();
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
        ("Name: Vex\nLike: typical\nClass: Sage\nLevel: 9", "missing: ATK, DEF, HP, SPD. A new fighter needs"),
        ("Name: Vex\nRating: 5M", "missing: Class, Level."),
        ("Name: Vex\nClass: Sage\nLevel: 9\nRating: 6 (sure)", "needs the whole figure"),
        ("Name: Marrow\nLike: typical\nRating: 5M", "does not replace a pasted sheet"),
        ("Name: Marrow\nRival: maybe", "Rival is yes or no"),
    ] {
        let problems = read(text, glossary()).complete(&known).problems.iter().join("\n");
        assert!(problems.contains(cause), "{text}: {problems}");
    }
}
