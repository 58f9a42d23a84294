//! Lists of skills: their order, their numbering, short names and other languages.

use ringside_arena::content::NameKind;

use super::*;

#[track_caller]
fn assert_builds(texts: &[&str], expected: &str) {
    for text in texts {
        assert_eq!(build(&with(text).fighter), expected, "{text}");
    }
}

#[test]
fn a_quality_belongs_to_the_name_that_it_is_written_with() {
    let texts = [
        "Techniques: Valor Surge, Immortal Hamper Strike, Mythic +2 Luminous Shield",
        "Techniques: Valor Surge, Hamper Strike Immortal, Luminous Shield Mythic +2",
        "Techniques: Valor Surge, Hamper Strike, Immortal, Luminous Shield, Mythic +2",
        "Techniques: Valor Surge Hamper Strike, Immortal Luminous Shield, Mythic +2",
        "Techniques: Valor Surge / [Immortal] Hamper Strike / [Mythic] Luminous Shield +2",
        "Techniques: Valor Surge, Hamper Strike (Immortal) and Luminous Shield (Mythic ★★)",
        "Techniques:\nValor Surge\nImmortal Hamper Strike\nMythic 2 - Luminous Shield",
        "Techniques:\nValor Surge\nHamper Strike\nImmortal\nLuminous Shield: Mythic +2",
        "Techniques:\nValor Surge\nHamper Strike\nQuality: Immortal\nLuminous Shield\nRank: Mythic +2",
    ];
    assert_builds(&texts, "Valor Surge; Hamper Strike Immortal +0; Luminous Shield Mythic +2");
}

#[test]
fn a_list_that_begins_with_a_detail_has_them_all_before_their_names() {
    let texts = [
        "Techniques: Divine Valor Surge Lv 110 Immortal Hamper Strike Lv 109",
        "Techniques: Lv 110 Divine Valor Surge, Lv 109 Immortal Hamper Strike",
        "Techniques: Divine Valor Surge, Lv 110, Immortal Hamper Strike, Lv 109",
        "Techniques:\nLv.110\nValor Surge Divine\nLv.109\nHamper Strike Immortal",
        "Techniques:\nValor Surge Divine\nLv.110\nHamper Strike Immortal\nLevel: 109",
    ];
    assert_builds(&texts, "Valor Surge Divine +0 Lv 110; Hamper Strike Immortal +0 Lv 109");
}

#[test]
fn a_lists_numbers_are_its_order_and_no_promotions() {
    let texts = [
        "Techniques: 1. Valor Surge Divine 2. Hamper Strike Immortal 1 3. Luminous Shield Mythic",
        "Techniques: 1) Valor Surge Divine 2) Hamper Strike Immortal +1 3) Luminous Shield Mythic",
        "Techniques: 1 Valor Surge Divine 2 Hamper Strike Immortal+1 3 Luminous Shield Mythic",
        "Techniques: #1 Divine Valor Surge #2 Immortal +1 Hamper Strike #3 Mythic Luminous Shield",
        "Techniques:\n1. Valor Surge Divine   3. Luminous Shield Mythic\n2. Hamper Strike Immortal 1",
        "Techniques\n1: Valor Surge Divine\n2: Hamper Strike Immortal 1\n3: Luminous Shield Mythic",
    ];
    assert_builds(&texts, "Valor Surge Divine +0; Hamper Strike Immortal +1; Luminous Shield Mythic +0");
}

#[test]
fn a_name_that_holds_a_label_or_resembles_one_is_a_name_in_its_list() {
    assert_builds(
        &["Techniques: Valor Surge, Leap Attack", "Techniques:\nValor Surge\nLeap Atack"],
        "Valor Surge; Leap Attack",
    );
    assert_builds(
        &["Charms:\nElemental Mistery\nBlock Mastery", "Charms: Elemental Mastery, Block Mastery"],
        "Elemental Mystery; Block Mastery",
    );
    let fighter = with("Charms: Rebound\nElemental Mastery 7,829").fighter;
    assert_eq!((&*build(&fighter), fighter.sheet[Stat::ElementalMastery].flat), ("Rebound", 7_829.0));
}

#[test]
fn a_unique_start_or_word_is_that_name_and_is_listed() {
    let Accepted { fighter, notes, .. } =
        with("Techniques: meteor Divine, maelstrom\nCharms: Soul Pact, Cyclone Lement\nPet: cabbage");
    assert_eq!(
        build(&fighter),
        "Meteoric Flames Divine +0; Raging Maelstrom; Soul Pact Resonance; Cyclone Lament; Cabbage Dog"
    );
    assert_eq!(
        notes.corrections.iter().map(|slip| &slip.from).collect_vec(),
        ["meteor", "maelstrom", "Soul Pact", "Cyclone Lement", "cabbage"]
    );
    assert_eq!(only(reading(&BASE.replace("Guardian", "destro"))).fighter.class, "Destroyer");
}

#[test]
fn a_short_name_of_several_skills_is_refused_with_those_of_the_class_first() {
    let text = format!("{BASE}\nCharms: Iron, Divine +1");
    assert!(reading(&text).problems[0].message.contains("\"Iron\" (nearest: Iron Fortress, Iron Will"));
    assert_eq!(build(&only(reading(&fixed(&text, &[], "Iron Will"))).fighter), "Iron Will Divine +1");
}

#[test]
fn other_headings_and_none_at_all_still_give_the_skills() {
    let texts = [
        "Actives: Valor Surge\nPassives: Rebound, Iron Will",
        "Techniques: Valor Surge\nBuffs: Rebound, Iron Will",
        "Techniques: Valor Surge\nTalents:\nRebound\nIron Will",
        "Valor Surge, Rebound, Iron Will",
        "T1: Valor Surge\nC1: Rebound\nC2: Iron Will",
        "Techniques: T1 Valor Surge\nthanks\nEquipped Charms: 1️⃣ Rebound 2️⃣ Iron Will",
    ];
    assert_builds(&texts, "Valor Surge; Rebound; Iron Will");
    assert_eq!(skipped(&format!("{BASE}\nTechniques: Valor Surge\nWishlist: Fireball")), ["Wishlist: Fireball"]);
}

#[test]
fn a_fantomons_details_outlast_a_word_that_is_not_known() {
    let texts = [
        "Fantomon: Armopi, Childhood, Lv 101, Legendary",
        "Fantomon: Armopi, shiny, baby, Lv 101, Legendary",
        "Pet: Fluffy (Armopi) Baby Legendary 101",
        "Fantomon: Legendary Baby Armopi\nLv. 101",
        "Fantomon: Armopi\nNickname: Fluffy\nPet Level: 101\nPet Form: Baby\nPet Rarity: Legendary",
        "Fantomon: Armopi\nLevel: 101\nForm: Baby\nQuality: Legendary",
    ];
    assert_builds(&texts, "Armopi Baby Lv 101 Legendary");
    assert_eq!(skipped(&format!("{BASE}\n{}", texts[1])), ["shiny"]);
}

#[test]
fn a_sheet_in_chinese_or_korean_is_the_same_sheet() {
    let english = with("Rank: Champion II\nCrit Rate: 31%\nTechniques: Valor Surge Immortal +2, Treantling Summon\nFantomon: Aegiswing Adult").fighter;
    let chinese = "名字：Ovrin\n职业：守护者\n等级：114\n位阶：超凡中位\n攻击 40.2万\n防御：46.8万\n生命：214万\n速度：33.1 万\n会心率：31％\n战技：战阵鼓舞不朽+2、唤灵：树精\n幻兽：晨曦天使 成年期";
    let korean = "이름: Ovrin\n직업: 가디언\n레벨: 114\nRank: Champion 2\n공격력: 40.2만\n방어력: 46.8만\n체력: 214만\n속도: 33.1만\nCR 31%\n스킬:\n승리의 외침 Immortal +2\n소환: 나무 정령\nPet: 핌핌 Adult";
    for text in [chinese, korean] {
        assert_eq!((only(reading(text)).fighter, skipped(text)), (english.clone(), vec![]));
    }
}

#[test]
fn every_translated_skill_class_and_fantomon_is_known_in_a_paste_and_a_look_up() {
    let glossary = glossary();
    for row in &glossary.content.tables.translations {
        for name in row.names() {
            let found = match row.kind {
                NameKind::Skill => build(&with(&format!("Skills: {name}")).fighter),
                NameKind::Fantomon => build(&with(&format!("Fantomon: {name}")).fighter),
                NameKind::Class => only(reading(&BASE.replace("Guardian", name))).fighter.class,
                NameKind::Rank => {
                    glossary.content.tables.rank(with(&format!("Rank: {name}")).fighter.rank).name.clone()
                }
                NameKind::Quality | NameKind::Term => continue,
            };
            assert_eq!(found, row.english, "{name}");
            if matches!(row.kind, NameKind::Skill | NameKind::Fantomon) {
                assert_eq!(glossary.topics.suggest(name).next(), Some(&*row.english));
            }
        }
    }
}

#[test]
fn a_refused_entry_is_put_right_or_skipped_whole_with_one_fix() {
    let text = format!("{BASE}\nTechniques: Edge Strike, Valiant Urge Divine +2, Hamper Strike");
    let after = |label| build(&only(reading(&fixed(&text, &[], label))).fighter);
    assert_eq!(after("Valor Surge"), "Edge Strike; Valor Surge Divine +2; Hamper Strike");
    assert_eq!(after("Skip \"Valiant Urge Divine +2\""), "Edge Strike; Hamper Strike");
    let text = fixed(&format!("{BASE}\nTechniques: Edge Strike, Rebound"), &[], "Keep it as a Charm");
    assert_eq!(build(&only(reading(&text)).fighter), "Edge Strike; Rebound");
}
