use super::*;
use crate::tests::content;

const CLEAN: &str = "Name: Ser Pip\nKind: Kulgenki\nLevel: 4\nElement: Fire\nHP: 32\nSpeed: 3\nDefense: 1\nPhysical: 1\nMagic: 2\nMoves: Spark Flick, Kiln Breath";

fn sheet(text: &str, known: &[Character], is_referee: bool) -> Sheet {
    read(content(), text, known, is_referee).unwrap().into_iter().exactly_one().unwrap()
}

fn character(text: &str) -> Character {
    sheet(text, &[], false).character.unwrap_or_else(|why| panic!("{text}: {why}"))
}

#[test]
fn a_template_reads_the_same_however_it_is_written() {
    let clean = character(CLEAN);
    assert_eq!(
        (&*clean.name, clean.level, clean.stats.hp, clean.stats.magic, clean.moves.len()),
        ("Ser Pip", 4, 32, 2, 2)
    );
    for text in [
        CLEAN.replace('\n', " "),
        CLEAN.replace('\n', " | ").replace(": ", " = "),
        CLEAN.replace('\n', "\r\n\r\n").replace("Name:", "NAME:").replace("Fire", "FIRE"),
        format!("here is mine, level up soon!\n{CLEAN}\nthanks all"),
        "**Name:** Ser Pip\n> Species: kulgenky\nAge: 12\nLv. 4\nElemnt: Fier\nHP 20/32\nStats: Spd 3, Def 1\n\
             Modifiers: +2 for magic attacks, +1 physical\nSkills:\n- Spark Flik (tier 1)\n- kiln breath"
            .into(),
        CLEAN.replace(" Spark Flick, Kiln Breath", "\n- Spark Flick: 1-3 fire\n**Kiln Breath:** hot. Accuracy: 85%"),
    ] {
        assert_eq!(character(&text), clean, "{text}");
    }
}

#[test]
fn a_typo_is_corrected_and_listed() {
    assert_eq!(sheet(&CLEAN.replace("Kiln", "Klin"), &[], false).notes, ["Read \"Klin Breath\" as Kiln Breath"]);
}

#[test]
fn a_refusal_names_its_cause() {
    for (right, wrong, cause) in [
        ("Kind: Kulgenki\n", "", "needs Kind"),
        ("Level: 4", "Level: 21", "Level is a whole number from 1 to 20"),
        ("Level: 4", "Level: 3", "Kiln Breath opens at level 4"),
        ("HP: 32", "HP: 3.5", "HP is a whole number"),
        ("Spark Flick", "Riptide, Sunlance, Glint", "cost 7 skill points, and level 4 has 6"),
        ("Spark Flick", "Hyper Beam", "there is no move \"Hyper Beam\""),
        ("Fire", "Fire\nNPC: yes", "only a referee"),
    ] {
        let why = sheet(&CLEAN.replace(right, wrong), &[], false).character.unwrap_err().to_string();
        assert!(why.contains(cause), "{why}");
    }
}

#[test]
fn an_update_keeps_the_rest_and_only_a_referee_sets_a_level_or_passes_the_cap() {
    let known = [character(CLEAN)];
    let update = |text, is_referee| {
        sheet(text, &known, is_referee).character.map(|own| (own.level, own.stats.speed, own.moves.len()))
    };
    assert_eq!(
        [false, true].map(|is_referee| update("Name: ser pip Level: 9 Speed: 4", is_referee)),
        [Ok((4, 4, 2)), Ok((9, 4, 2))]
    );
    assert_eq!(update("Name: Ser Pip NPC: yes Level: 35", true), Ok((35, 3, 2)));
    let npc = [sheet("Name: Ser Pip NPC: yes Level: 35", &known, true).character.unwrap()];
    assert!(sheet("Name: Ser Pip NPC: no", &npc, true).character.unwrap_err().to_string().contains("over level 20"));
}

#[test]
fn a_sheet_from_before_a_level_up_takes_nothing_back() {
    let mut known = [character(CLEAN)];
    known[0].earn(130);
    let update = |text: &str, is_referee| {
        let own = sheet(text, &known, is_referee).character.unwrap();
        (own.level, own.xp, own.stats.hp, own.stats.speed)
    };
    let faster = CLEAN.replace("Speed: 3", "Speed: 4");
    assert_eq!([false, true].map(|is_referee| update(&faster, is_referee)), [(5, 10, 36, 4); 2]);
    assert_eq!(update(&format!("{faster}\nXP: 0"), true), (4, 0, 32, 4));
}

#[test]
fn tables_typography_and_other_layouts_read_the_same() {
    let header = "Name,Kind,Level,Element,HP,Speed,Defense,Physical,Magic,Moves";
    let row = "Ser Pip,Kulgenki,4,Fire,32,3,1,1,2,\"Spark Flick, Kiln Breath\"";
    for text in [
        format!("Our party\n\n{header}\n,,,,,,,,,\n{row}"),
        format!(
            "| {} |\n|---|---|---|\n| {} |",
            header.replace(',', " | "),
            row.replace(", ", " / ").replace(',', " | ").replace('"', "")
        ),
        CLEAN.replace(':', "\u{a0}:") + " (edited)",
        CLEAN.replace("Speed: 3\nDefense: 1", "Speed/Defense: 3/1"),
        CLEAN.replace("HP: 32", "HP\n32").replace("Kind", "Guild Name: Northwind\nPet Level: 9\nKind"),
        CLEAN.replace("Spark Flick, Kiln Breath", "1. Spark Flick (tier 1) 2. kiln"),
    ] {
        assert_eq!(character(&text), character(CLEAN), "{text}");
    }
}

#[test]
fn what_is_not_read_is_listed_or_refused() {
    let notes = |text: &str| sheet(text, &[], false).notes.join("\n");
    assert_eq!(notes(&format!("hello\n{CLEAN}\nAge: 12")), "Skipped \"hello\", \"Age: 12\"");
    assert_eq!(notes(&CLEAN.replace("HP: 32", "HP: 32 (rolled 9)")), "Skipped \"(rolled 9)\"");
    for (wrong, cause) in [
        ("HP: 3k", "HP is a whole number"),
        ("HP: 30 + 2", "HP is a whole number"),
        ("HP: 32\nHP: 30", "HP comes twice"),
    ] {
        assert!(
            sheet(&CLEAN.replace("HP: 32", wrong), &[], false).character.unwrap_err().to_string().contains(cause),
            "{wrong}"
        );
    }
}

#[test]
fn a_name_from_another_keyboard_is_the_same_character() {
    let known = [character(&CLEAN.replace("Ser Pip", "Zoë O’Rell"))];
    let updated = sheet("Name: Zoe O'Rell Speed: 2", &known, false).character.unwrap();
    assert_eq!((&*updated.name, updated.stats.speed), ("Zoë O’Rell", 2));
}
