//! Which words are labels, what a name is, and typography.

use super::*;

#[test]
fn a_label_about_something_else_is_skipped_and_listed() {
    let expected = with("").fighter;
    for other in [
        "Guild Name: Northwind",
        "Class Lv. 205",
        "Class Level: 241",
        "Likes: 2.4K",
        "Server Rank: 3",
        "Gear Lv 120",
        "Mount Name: Dobbin",
        "Pet ATK: 12K",
        "Guild Level: 12",
        "Discord: ovrin",
    ] {
        for (place, _) in BASE.match_indices('\n').chain([(BASE.len(), "")]) {
            let text = format!("{}\n{other}{}", &BASE[..place], &BASE[place..]);
            assert_eq!(
                (only(reading(&text)).fighter, skipped(&text)),
                (expected.clone(), vec![other.to_owned()]),
                "{text}"
            );
        }
    }
    assert_eq!(only(reading(&BASE.replace("Ovrin", "Ovrin Guild: Northwind"))).fighter, expected);
    let one_line = BASE.replace("\nClass", " Guild Name: Northwind Class Lv. 205 Likes: 2.4K Class").replace('\n', " ");
    assert_eq!(only(reading(&one_line)).fighter, expected);
}

#[test]
fn a_name_may_have_any_word_in_it_and_reads_back_from_its_template() {
    for name in [
        "Lucky Charm",
        "Max Speed",
        "Level Best",
        "Power",
        "Pet Rock",
        "Top Class",
        "Re:Zero",
        "xX_Hp_Xx",
        "~Neko~",
        "🔥",
        "Guild Master",
        "战力",
    ] {
        for separator in ["\n", " "] {
            assert_eq!(only(reading(&BASE.replace("Ovrin", name).replace('\n', separator))).fighter.name, name);
        }
    }
    for name in ["Max Power 9000", "HP: none", "*star*", "\"Q\"", "The Class Mage", "-dash-"] {
        let fighter = Fighter { name: name.into(), ..with("").fighter };
        assert_eq!(only(reading(&filled_template(glossary().content, &fighter))).fighter.name, name);
    }
}

#[test]
fn typography_changes_nothing() {
    for colon in ["\u{a0}: ", "\u{202f}:\u{a0}", " : ", "\u{200b}:", "："] {
        assert_reads_clean(&CLEAN.replace(": ", colon));
    }
    assert_reads_clean(&CLEAN.replace(' ', "\u{a0}"));
    assert_reads_clean(&each_line(|line| format!("{line} (edited)")));
    assert_reads_clean(&each_line(|line| format!("\u{1b}[32m{line}\u{1b}[0m")));
    assert_eq!(skipped(&format!("{CLEAN} (edited)")), [""; 0]);
    assert_reads_clean(&CLEAN.replace("ATK: ", "ATK: ~~380,000~~ "));
}

#[test]
fn a_name_from_another_keyboard_is_the_same_fighter() {
    for (stored, typed) in [("O’Rell", "O'Rell"), ("O'Rell", "o’rell"), ("Zoë", "Zoe"), ("Zoe", "Zoë")] {
        let both = format!("{}\nName: {typed}\nATK: 410K", BASE.replace("Ovrin", stored));
        let Accepted { fighter, notes, .. } = only(reading(&both));
        assert_eq!((&*fighter.name, fighter.sheet[Stat::Atk].flat, notes.corrections.len()), (stored, 410e3, 1));
    }
    let known = ["Zoë", "Zoe"].map(|name| Fighter { name: name.into(), ..with("").fighter });
    assert_eq!(only(read("Name: zoe ATK: 410K", glossary()).complete(&known)).fighter.name, "Zoe");
}

#[test]
fn an_update_needs_no_colon_but_the_names() {
    let stored = [with("").fighter];
    for text in ["Name: Ovrin atk 360k", "name: ovrin, ATK 360K, hp 2.14m thanks", "Name: Ovrin - attack is now 360k"] {
        let fighter = only(read(text, glossary()).complete(&stored)).fighter;
        assert_eq!((&*fighter.name, fighter.sheet[Stat::Atk].flat), ("Ovrin", 360e3), "{text}");
    }
    assert_eq!(fixed("Name: Ovrn atk 360k", &stored, "Update Ovrin"), "Name: Ovrin atk 360k");
}

#[test]
fn a_profile_cards_class_and_rank_need_no_labels() {
    let expected = with("Rank: Champion II").fighter;
    for head in [
        "Guardian\nClass Level 241\nLevel 114\nChampion II",
        "Guardian Lv 114 Champion II",
        "Guardian 114\nChampion II",
        "Class: T4 Guardian (Champion II), Lv. 114",
    ] {
        assert_eq!(only(reading(&BASE.replace("Class: Guardian\nLevel: 114", head))).fighter, expected, "{head}");
    }
}

#[test]
fn a_sheet_before_any_name_is_refused_and_one_figure_is_chat() {
    let nameless = BASE.replace("Name: Ovrin\n", "");
    let result = reading(&format!("{nameless}\n{CLEAN}"));
    assert!(result.accepted.len() == 1 && result.problems[0].message.contains("has no name"));
    assert_eq!(skipped(&format!("hp 2m\n{CLEAN}")), ["hp 2m"]);
}

#[test]
fn a_name_that_another_encoding_garbled_is_refused_with_the_cure() {
    let windows_1252 = [b"Name: Zo\xeb", &BASE.as_bytes()["Name: Ovrin".len()..]].concat();
    for bytes in [&windows_1252[..], b"\xc3\xfb\xd7\xd6,\xd6\xb0\xd2\xb5"] {
        assert!(read_bytes(bytes, glossary()).complete(&[]).problems[0].message.contains("Save it as UTF-8"));
    }
}
