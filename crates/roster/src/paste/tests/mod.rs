mod accounting;
mod builds;
mod chat;
mod figures;
mod labels;
mod lists;
mod scouting;
mod tables;
mod teams;

use itertools::Itertools;
use proptest::prelude::*;
use ringside_arena::fighter::{Equipped, Fighter};
use ringside_arena::stat::{Pair, Stat};

use super::*;
use crate::samples::tests::{glossary, sample_roster};

const CLEAN: &str = "\
Name: Marrow
Class: Guardian
Level: 113
Rank: Champion II
ATK: 391,700
DEF: 445,000
HP: 1,600,000
SPD: 367,100
Crit Rate: 30.5% + 12,000
Block Rate: 79.5%
PvP Bonus DMG: 9.6%
Effect Hit Rate: 22,200
Techniques:
Valor Surge, Immortal +6, Lv 113
Wind's Delight, Divine +0, Lv 110
Charms:
Block Awareness, Mythic +1, Lv 112
Fantomon: Aegiswing, Adult, Lv 110, Mythic";

fn reading(text: &str) -> PasteResult {
    read(text, glossary()).complete(&[])
}

#[track_caller]
fn only(reading: PasteResult) -> Accepted {
    assert_eq!(reading.problems, []);
    reading.accepted.into_iter().exactly_one().unwrap()
}

#[track_caller]
fn assert_reads_clean(text: &str) {
    let reading = reading(text);
    assert_eq!(reading.problems, [], "{text}");
    assert_eq!(reading.into_fighters(), [only(self::reading(CLEAN)).fighter], "{text}");
}

fn seen_skills(fighter: &Fighter) -> Vec<Equipped> {
    fighter.seen_skills().copied().collect()
}

/// A new fighter's least sheet, to which a test adds its own lines.
const BASE: &str = "Name: Ovrin\nClass: Guardian\nLevel: 114\nATK: 402K\nDEF: 468K\nHP: 2.14M\nSPD: 331K";

#[track_caller]
fn with(lines: &str) -> Accepted {
    let reading = reading(&format!("{BASE}\n{lines}"));
    assert_eq!(reading.problems, [], "{lines}");
    only(reading)
}

/// The skills and the Fantomon that were seen, each with what was seen of it.
fn build(fighter: &Fighter) -> String {
    let content = glossary().content;
    let skills = fighter.seen_skills().map(|skill| skill_parts(content, &fighter.unseen, skill));
    let pet = (!fighter.unseen.pet).then(|| pet_parts(content, &fighter.unseen, fighter.pet));
    skills.chain(pet).map(|parts| parts.into_iter().filter(|part| !part.1).map(|part| part.0).join(" ")).join("; ")
}

fn skipped(text: &str) -> Vec<String> {
    reading(text).skipped.into_iter().map(|part| part.text).collect()
}

/// The paste after the fix with this label, which one of its refusals must offer.
#[track_caller]
fn fixed(text: &str, known: &[Fighter], label: &str) -> String {
    let problems = read(text, glossary()).complete(known).problems;
    let fix = problems.iter().flat_map(|problem| &problem.fixes).find(|fix| fix.label == label);
    fix.unwrap_or_else(|| panic!("no fix {label} for {text}: {problems:#?}")).apply(text).unwrap()
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    CLEAN.lines().map(change).join("\n")
}

#[track_caller]
fn refusal(right: &str, wrong: &str) -> String {
    let reading = reading(&CLEAN.replace(right, wrong));
    assert!(reading.accepted.is_empty(), "{wrong} was accepted");
    reading.problems.iter().join("\n")
}

#[test]
fn a_clean_template_gives_its_values() {
    let Accepted { fighter, notes, .. } = only(reading(CLEAN));
    assert_eq!(
        (&*fighter.name, &*fighter.class, fighter.level.get(), fighter.rank.get()),
        ("Marrow", "Guardian", 113, 11)
    );
    assert_eq!(fighter.sheet[Stat::Hp], Pair::flat(1_600_000.0));
    assert_eq!(fighter.sheet[Stat::CritRate], Pair { share: 0.305, flat: 12_000.0 });
    let skills = seen_skills(&fighter).iter().map(|skill| (skill.rank.get(), skill.level.get())).collect_vec();
    assert_eq!((fighter.techniques[0].id.0, skills), (10066, vec![(30, 113), (16, 110), (11, 112)]));
    assert_eq!((fighter.pet.unwrap().id.0, fighter.bases.mastery, notes.corrections), (1610, 90_582.0, vec![]));
}

#[test]
fn chat_and_formatting_around_a_template_change_nothing() {
    assert_reads_clean(&format!(
        "marrow — Today at 9:41 PM\nhere's mine, my ATK went up 5k\n```\n{CLEAN}\n```\nthanks, gl all"
    ));
    for lead in ["> ", "- ", "• ", "* ", "  ", "\u{200b}"] {
        assert_reads_clean(&each_line(|line| format!("{lead}{line}")));
    }
    assert_reads_clean(&each_line(|line| {
        line.split_once(':').map_or(line.into(), |(label, rest)| format!("**{label}:**{rest}"))
    }));
    assert_reads_clean(&each_line(|line| format!("**{line}**")));
    assert_reads_clean(&each_line(|line| format!("{line}\r\n\r")));
}

#[test]
fn letter_case_and_separators_change_nothing() {
    assert_reads_clean(&CLEAN.to_uppercase().replace("MARROW", "Marrow"));
    assert_reads_clean(&CLEAN.to_lowercase().replace("marrow", "Marrow"));
    for separator in [" = ", "\t", " - ", "：", " ", " | ", ":\n"] {
        assert_reads_clean(&CLEAN.replace(": ", separator));
    }
    assert_reads_clean(&CLEAN.replace(", ", " ").replace('\'', "’"));
}

#[test]
fn a_template_whose_line_breaks_were_flattened_reads_the_same() {
    assert_reads_clean(&CLEAN.replace('\n', " "));
    let two = format!("{CLEAN}\n{}", CLEAN.replace("Marrow", "Level Best")).replace('\n', " ");
    assert_eq!(
        reading(&two).into_fighters().iter().map(|fighter| &fighter.name).collect_vec(),
        ["Marrow", "Level Best"]
    );
}

#[test]
fn every_spelling_of_a_number_is_the_same_number() {
    for hp in ["1.6M", "1,6 m", "1600k", "1.600.000", "1 600 000", "1'600'000", "1600000", "1.6 mil"] {
        assert_reads_clean(&CLEAN.replace("1,600,000", hp));
    }
    for crit in ["30,5 % + 12.000", "30.5%+12K", "30.5% (+12000)"] {
        assert_reads_clean(&CLEAN.replace("30.5% + 12,000", crit));
    }
}

#[test]
fn shorthand_and_either_numeral_are_understood_without_a_correction() {
    let short = [
        ("Champion II", "champ 2"),
        ("Effect Hit Rate", "EHR"),
        ("Level", "Lv"),
        ("Crit Rate", "CR"),
        ("Immortal +6", "immo 6"),
    ];
    let text = short.into_iter().fold(CLEAN.to_owned(), |text, (long, short)| text.replace(long, short));
    assert_reads_clean(&text);
    assert_eq!(only(reading(&text)).notes.corrections, []);
}

#[test]
fn all_the_labels_and_then_all_the_values_pair_up_in_order() {
    let lines = CLEAN.lines().collect_vec();
    let (labels, values): (Vec<_>, Vec<_>) = lines[4..12].iter().filter_map(|line| line.split_once(": ")).unzip();
    assert_reads_clean(&[&lines[..4], &labels, &values, &lines[12..]].concat().join("\n"));
    let short = [&lines[..4], &labels, &values[1..], &lines[12..]].concat().join("\n");
    assert!(reading(&short).problems[0].message.contains("do not pair up"));
}

#[test]
fn utf_16_from_notepad_reads_the_same() {
    let bytes = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    assert_eq!(only(read_bytes(&bytes, glossary()).complete(&[])).fighter, only(reading(CLEAN)).fighter);
}

#[test]
fn small_typos_are_corrected_and_each_is_listed_with_its_line() {
    let slips = [
        (2, "Gaurdian", "Guardian"),
        (10, "Blok Rate", "Block Rate"),
        (14, "Valour Surge", "Valor Surge"),
        (18, "Aegiswng", "Aegiswing"),
    ];
    let text = slips.into_iter().fold(CLEAN.to_owned(), |text, (_, wrong, right)| text.replace(right, wrong));
    assert_reads_clean(&text);
    let listed = slips.map(|(line, from, to)| Correction { line: Line(line), from: from.into(), to: to.into() });
    assert_eq!(only(reading(&text)).notes.corrections, listed);
}

#[test]
fn every_skill_and_fantomon_is_known_by_its_name_on_a_line_and_in_a_run() {
    let content = glossary().content;
    let head = CLEAN.split("Techniques").next().unwrap();
    for separator in ["\n", " "] {
        for skill in content.skills.values() {
            let text = format!("{head}{}s:\n{}, Divine +1, Lv 100", skill.kind().word(), skill.name())
                .replace('\n', separator);
            assert_eq!(
                seen_skills(&only(reading(&text)).fighter).iter().map(|skill| skill.id).collect_vec(),
                [skill.id],
                "{text}"
            );
        }
        for pet in content.fantomons.values() {
            let text = format!("{head}Fantomon: {}", pet.name).replace('\n', separator);
            assert_eq!(only(reading(&text)).fighter.pet.unwrap().id, pet.id);
        }
    }
}

#[test]
fn whatever_is_assumed_is_listed() {
    let text = CLEAN
        .replace("Rank: Champion II\n", "")
        .replace(", Divine +0, Lv 110", "")
        .replace(", Adult, Lv 110, Mythic", "");
    let assumed = only(reading(&text)).notes.assumptions;
    let [rank, skill, pet] = &assumed[..] else { panic!("{assumed:?}") };
    assert_eq!([rank, pet], ["rank Champion II", "Aegiswing Adult Lv 113 Mythic"]);
    assert!(skill.starts_with("Wind's Delight ") && skill.contains(" Lv "), "{skill}");
}

#[test]
fn a_refusal_gives_the_line_the_cause_and_the_nearest_names() {
    for (right, wrong, expected) in [
        (
            "PvP Bonus",
            "Pv Bonus",
            "line 11: the label could be more than one stat: \"Pv Bonus DMG\" (nearest: PvP Bonus DMG, PvE Bonus DMG)",
        ),
        ("HP: 1,600,000\n", "", "line 1: missing: HP"),
        ("Valor Surge", "Valiant Urge", "line 14: there is no skill \"Valiant Urge\" (nearest: Valor Surge"),
        ("Guardian", "Gardener", "line 2: there is no class \"Gardener\""),
        ("Aegiswing", "Toaster", "line 18: there is no Fantomon \"Toaster\""),
        ("1,600,000", "1,600M", "line 7: HP: \"1,600M\" can be read in two ways"),
        ("1,600,000", "-5", "line 7: HP: \"-5\" is out of range"),
        ("1,600,000", "lots", "line 7: HP: \"lots\" is not a number"),
        ("79.5%", "NaN", "line 10: Block Rate: \"NaN\" is not a number"),
        ("79.5%", "0.795", "line 10: Block Rate: \"0.795\" needs its % sign"),
        ("Champion II", "Champion", "line 4: the rank \"Champion\" needs one of the numerals I, II, III"),
        ("Mythic +1", "Mythic +9", "there is no rank Mythic +9"),
        ("Wind's Delight", "Valor Surge", "Valor Surge is equipped twice"),
        ("Wind's Delight", "Rebound", "is a Charm, and is listed with the Techniques"),
        ("SPD", "ATK", "line 8: ATK comes twice with different values"),
    ] {
        let refusal = refusal(right, wrong);
        assert!(refusal.starts_with("Marrow, ") && refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn a_refused_fighter_does_not_take_the_others_with_it() {
    let bad = CLEAN.replace("Marrow", "Bad").replace("HP:", "?");
    let reading = reading(&[CLEAN, &bad, &CLEAN.replace("Marrow", "Third")].join("\n"));
    assert_eq!(reading.problems.iter().map(|problem| problem.fighter.as_deref()).dedup().collect_vec(), [Some("Bad")]);
    assert_eq!(reading.into_fighters().iter().map(|fighter| &fighter.name).collect_vec(), ["Marrow", "Third"]);
}

#[test]
fn suspicious_values_are_accepted_with_a_warning() {
    let warnings = only(reading(&CLEAN.replace("1,600,000", "1,600 (sure)"))).notes.warnings;
    assert_eq!(warnings, ["HP is below ATK", "Wind's Delight is a Mage skill, outside the Guardian's line"]);
}

#[test]
fn a_partial_paste_changes_only_what_it_gives() {
    let stored = [only(reading(CLEAN)).fighter];
    let update = |text| only(read(text, glossary()).complete(&stored));
    let hp = update("name: MARROW\nhp: 2M");
    let slot = update("Name: Marrow\nTechnique 2: Edge Strike Rare +1 Lv 5");
    assert_eq!(slot.fighter.techniques[..2].iter().map(|skill| skill.id.0).collect_vec(), [10066, 10008]);
    let expected = only(reading(&CLEAN.replace("1,600,000", "2M"))).fighter;
    assert_eq!((hp.fighter, hp.notes.assumptions), (expected, vec![]));
}

#[test]
fn none_empties_a_slot_or_removes_the_fantomon() {
    let stored = [only(reading(CLEAN)).fighter];
    let fighter = only(read("Name: Marrow\nTechnique 1: none\nFantomon: None", glossary()).complete(&stored)).fighter;
    assert_eq!((fighter.techniques.len(), fighter.techniques[0], fighter.pet), (3, stored[0].techniques[1], None));
}

#[test]
fn the_manuals_example_is_a_players_own_sheet() {
    let fighter = only(reading(include_str!("../../../../../docs/pasting.md").split("```").nth(1).unwrap())).fighter;
    assert_eq!((&*fighter.name, seen_skills(&fighter).len(), fighter.is_scouted()), ("Brannock", 4, false));
}

#[test]
fn a_filled_template_and_an_export_both_read_back_as_they_were() {
    let fighters = sample_roster().fighters;
    let templates = fighters.iter().map(|fighter| filled_template(glossary().content, fighter)).join("\n");
    let export = fighters.iter().map(|fighter| published(glossary().content, fighter)).collect_vec();
    assert_eq!(reading(&templates).into_fighters(), fighters);
    assert_eq!(reading(&format!("ours:\n```json\n{:#}\n```", serde_json::json!(export))).into_fighters(), fighters);
}

#[test]
fn an_export_reads_the_same_with_its_numbers_saved_as_text_or_with_a_point() {
    let fighter = &sample_roster().fighters[0];
    let export = published(glossary().content, fighter).to_string();
    for (number, spelling) in [(r":(\d+)([,}])", ":$1.0$2"), (r":([\d.]+)([,}])", r#":"$1"$2"#)] {
        let saved = regex::Regex::new(number).unwrap().replace_all(&export, spelling);
        assert_ne!(saved, export);
        assert_eq!(&only(reading(&saved)).fighter, fighter);
    }
}

#[test]
fn the_blank_template_takes_values_and_is_refused_as_it_is() {
    assert_eq!(reading(&blank_template()).accepted.len(), 0);
    let filled = CLEAN
        .lines()
        .filter_map(|line| line.split_once(": "))
        .fold(format!("\n{}\n", blank_template()), |text, (label, value)| {
            text.replace(&format!("\n{label}: \n"), &format!("\n{label}: {value}\n"))
        });
    let without_skills = CLEAN.split("Techniques").next().unwrap();
    assert_eq!(only(reading(&filled)).fighter.unseen.stats, only(reading(CLEAN)).fighter.unseen.stats);
    assert_eq!(only(reading(&filled)).fighter.sheet, only(reading(without_skills)).fighter.sheet);
}

#[test]
fn a_mistake_in_an_export_names_its_fighter_and_key() {
    let export = published(glossary().content, &only(reading(CLEAN)).fighter).to_string();
    let refusal = |right: &str, wrong| reading(&export.replace(right, wrong)).problems.iter().join("\n");
    assert!(refusal("\"hp\":1600000", "\"hp\":\"x\"").starts_with("Marrow, line 1: sheet.hp: expected a number"));
    assert!(refusal("10066", "5").contains("there is no Technique with the id 5"));
    assert!(refusal("\"level\":113,\"subRank\"", "\"level\":113 \"subRank\"").contains("the JSON is broken"));
}

#[test]
fn a_paste_past_a_limit_is_refused_whole() {
    let too_many = reading(&"Name: A\n".repeat(MAX_FIGHTERS + 1));
    assert_eq!(too_many.problems.iter().join(""), "line 1: a paste holds at most 500 fighters");
    let too_big = read_bytes(&vec![b'x'; MAX_BYTES + 1], glossary()).complete(&[]);
    assert_eq!(too_big.problems.iter().join(""), "line 1: a paste is at most 2 MB");
}

#[test]
fn a_rank_can_be_given_alone() {
    let ranks =
        ["Divine +3", "div 3", "19", "divine+3"].map(|text| skill_rank(text, glossary()).map(|rank| rank.get()));
    assert_eq!(ranks, [Ok(19), Ok(19), Ok(19), Ok(19)]);
    assert!(["", "Divine +9", "Divine 30", "shiny", "99"].iter().all(|text| skill_rank(text, glossary()).is_err()));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, cases: 1_000, ..Default::default()
    })]

    #[test]
    fn any_damage_to_a_template_gives_a_fighter_or_a_problem(at in 0..CLEAN.len(), cut in 0..30usize, noise in "(?s).{0,6}|[ :\n+%.,0-9*`-]{0,6}") {
        let text = format!("{}{noise}{}", &CLEAN[..at], CLEAN.get(at + cut..).unwrap_or_default());
        for text in [text.replace('\n', " "), text] {
            let reading = reading(&text);
            prop_assert!(reading.accepted.len() + reading.problems.len() > 0);
        }
    }
}
