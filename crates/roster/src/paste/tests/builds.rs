//! Owned skills, and edits written as text.

use super::*;

fn owned(fighter: &Fighter) -> Vec<String> {
    fighter.owned.iter().map(|skill| skill_text(glossary().content, skill)).collect()
}

fn amended(text: &str) -> Result<Fighter, PasteError> {
    amend(text, &only(reading(CLEAN)).fighter, glossary()).map(|(build, _)| build)
}

#[test]
fn an_owned_skill_brings_its_rank_when_it_is_equipped_and_the_one_taken_off_stays_owned() {
    let text = format!("{CLEAN}\nOwns:\nEdge Strike, Epic +1, Lv 90\nStone Skin, Rare +0, Lv 5\nthanks");
    let stored = [only(reading(&text)).fighter];
    assert_eq!(only(reading(&text.replace("\nthanks", "").replace('\n', " "))).fighter, stored[0]);
    assert_eq!(only(reading(&filled_template(glossary().content, &stored[0]))).fighter, stored[0]);
    assert_eq!(only(reading(&published(glossary().content, &stored[0]).to_string())).fighter, stored[0]);

    let swapped = only(read("Name: Marrow\nTechnique 1: Edge Strike", glossary()).complete(&stored)).fighter;
    assert_eq!(swapped.techniques[0], stored[0].owned[0]);
    assert_eq!(owned(&swapped), ["Stone Skin, Rare +0, Lv 5", "Valor Surge, Immortal +6, Lv 113"]);
}

#[test]
fn a_stat_is_set_or_stepped() {
    for (text, stat, expected) in [
        ("HP: 2M", Stat::Hp, Pair::flat(2e6)),
        ("hp +10%", Stat::Hp, Pair::flat(1.76e6)),
        ("HP: -100k", Stat::Hp, Pair::flat(1.5e6)),
        ("ATK +1, HP+400,000", Stat::Hp, Pair::flat(2e6)),
        ("HP - 1.2M", Stat::Hp, Pair::flat(1.2e6)),
        ("Crit Rate: +5%", Stat::CritRate, Pair { share: 0.355, flat: 12_000.0 }),
        ("CR +5", Stat::CritRate, Pair { share: 0.355, flat: 12_000.0 }),
        ("Crit Rate: 20% + 5,000", Stat::CritRate, Pair { share: 0.2, flat: 5_000.0 }),
    ] {
        assert_eq!(amended(text).map(|build| build.sheet[stat]), Ok(expected), "{text}");
    }
}

#[test]
fn a_skill_named_for_another_slot_swaps_places_and_keeps_its_rank() {
    let mut expected = only(reading(CLEAN)).fighter;
    expected.techniques.swap(0, 1);
    assert_eq!(amended("Technique 1: Wind's Delight").as_ref(), Ok(&expected));
    expected.techniques.truncate(2);
    assert_eq!(amended("Techniques: Wind's Delight, Valor Surge"), Ok(expected));
}

#[test]
fn an_edit_that_is_not_understood_changes_nothing_and_says_why() {
    for (text, cause) in [
        ("make him better", "is not a change"),
        ("ATK: 5k\nSwagger: 7", "\"Swagger: 7\" is not a change"),
        ("Class: Sage", "belongs to the pasted sheet"),
        ("HP: -200%", "out of range"),
        ("Charm 2: Banana Cannon", "there is no skill"),
    ] {
        assert!(amended(text).is_err_and(|why| why.to_string().contains(cause)), "{text}: {:?}", amended(text).err());
    }
}

#[test]
fn a_figure_that_comes_back_as_it_was_shown_keeps_what_was_not_shown() {
    let mut build = only(reading(CLEAN)).fighter;
    build.sheet[Stat::HealingBoost] = Pair { share: 0.123_456, flat: 900.0 };
    assert_eq!(amend("Healing Boost: 12.35%", &build, glossary()).unwrap().0, build);
}
