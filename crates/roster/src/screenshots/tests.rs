//! The files in `scans/` were recorded from synthetic pictures, and the expected values are those that were drawn.

use itertools::Itertools;
use proptest::prelude::*;
use ringside_arena::content::SkillKind;
use ringside_arena::fighter::Fighter;
use ringside_arena::stat::{Notation, Pair, Stat};
use ringside_engine::scan::{Rect, Scan, TextBox};

use super::figure::tidy;
use super::*;
use crate::paste;
use crate::samples::tests::glossary;

const HEAD: &str = "Name: Vex\nClass: Guardian\nLevel: 114";
const CORE: [&str; 4] = ["ATK|446K", "DEF|454K", "HP|2.1M", "SPD|339K"];
const TOP: &str = include_str!("scans/list-top.json");
const BOTTOM: &str = include_str!("scans/list-bottom.json");

fn recorded(json: &str) -> Scan {
    serde_json::from_str(json).unwrap()
}

/// A picture with a line for each text, and a column for each of its parts between bars.
fn drawn(lines: &[&str]) -> Scan {
    let line = |(row, line): (usize, &&str)| {
        let cell = |(column, text): (usize, &str)| {
            let (left, top) = (300.0 * column as f32, 70.0 * row as f32);
            let area = Rect { left, top, right: left + 14.0 * text.chars().count() as f32, bottom: top + 40.0 };
            TextBox { text: text.into(), other_reading: None, confidence: 1.0, area }
        };
        line.split('|').enumerate().filter(|(_, text)| !text.is_empty()).map(cell).collect_vec()
    };
    Scan { width: 1_080, boxes: lines.iter().enumerate().flat_map(line).collect() }
}

/// A list from its first row to its last, with these between.
fn list(rows: &[&str]) -> Scan {
    drawn(&[&CORE, rows, &["Dark Aegis|9.02K"]].concat())
}

fn draft(typed: &str, scans: &[Scan]) -> Draft {
    Draft::new(glossary(), typed, scans.iter().map(|scan| Shot::read(scan, glossary())).collect())
}

fn read(scans: &[Scan]) -> Reading {
    draft("", scans).reading(glossary())
}

fn values(reading: &Reading) -> String {
    reading.rows.iter().map(|row| &row.value).join(" ")
}

fn doubted(reading: &Reading) -> Vec<&str> {
    reading.doubts.iter().map(|doubt| doubt.label.unwrap_or("picture")).collect()
}

fn fighter(draft: &Draft, stored: &[Fighter]) -> Fighter {
    let result = paste::read(&draft.text(glossary()), glossary()).complete(stored);
    assert!(result.problems.is_empty() && result.skipped.is_empty(), "{result:?}");
    result.into_fighters().remove(0)
}

#[test]
fn two_overlapping_shots_make_one_whole_sheet_in_either_order() {
    let expected = "446K 454K 2.1M 339K 43.1% 64.2% 31.4% 58.7% 100% 40.6% 34.9% 38.5% 12.6% 9.6% 9.6% 10.4K 7.82K \
        8.36K 11.1K 28.1K 44.4K 9.64K 9.66K 9.55K 8.58K 8.51K 8.75K 8.17K 9.24K 10.2K 9.02K";
    for shots in [[TOP, BOTTOM], [BOTTOM, TOP]] {
        let reading = read(&shots.map(recorded));
        assert_eq!(values(&reading), expected);
        assert!(reading.doubts.is_empty() && reading.missing.is_empty(), "{reading:?}");
    }
}

#[test]
fn a_row_that_was_not_read_is_unknown_or_stays_as_it_is_stored() {
    let new = fighter(&draft(HEAD, &[recorded(TOP)]), &[]);
    assert!(new.unseen.stats.contains(&Stat::ElementalMastery) && new.sheet[Stat::ElementalMastery].flat > 0.0);
    let updated = fighter(&draft("Name: Vex", &[recorded(BOTTOM)]), &[new]);
    assert_eq!([Stat::Atk, Stat::ElementalMastery].map(|stat| updated.sheet[stat].flat), [446_000.0, 8_360.0]);
    assert!(updated.unseen.stats.is_empty() && updated.unseen.skills.len() == 8);
}

#[test]
fn a_chinese_list_reads_like_an_english_one() {
    let vex = fighter(&draft(HEAD, &[recorded(include_str!("scans/chinese-list-top.json"))]), &[]);
    assert_eq!(Stat::CORE.map(|stat| vex.sheet[stat].flat), [356_000.0, 347_000.0, 1_740_000.0, 326_000.0]);
    assert_eq!(
        [Stat::CritRes, Stat::DmgRes, Stat::PvpRes].map(|stat| vex.sheet[stat]),
        [0.401, 0.311, 0.096].map(Pair::share)
    );
}

#[test]
fn a_card_gives_the_players_level_and_not_that_of_the_class_a_skill_or_the_fantomon() {
    let cards = [
        (include_str!("scans/card.json"), "Magister 171 Master III 35.4M 2.36M 2.07M 9.19M 1.51M", &[][..]),
        (
            include_str!("scans/card-with-strip.json"),
            "Magister 170 Master III 32.1M 1.97M 1.42M 6.89M 1.42M",
            &["Rating"],
        ),
        (include_str!("scans/chinese-card.json"), "Magister 171 Master III 3080万 217万 160万 735万 145万", &[]),
    ];
    for (card, expected, doubts) in cards {
        let reading = read(&[recorded(card)]);
        assert_eq!((values(&reading).as_str(), &doubted(&reading)[..]), (expected, doubts));
    }
}

#[test]
fn picked_skills_fill_the_slots_in_order_with_the_levels_on_the_cards_icons() {
    let mut draft = draft("Name: Vex", &[recorded(include_str!("scans/card.json"))]);
    let offers = |draft: &Draft, before| draft.offers(glossary(), SkillKind::Charm, &fighter(draft, &[]), before);
    let (guessed, likely) =
        (fighter(&draft, &[]).charms.iter().map(|skill| skill.id).collect_vec(), offers(&draft, None).unwrap());
    assert_eq!(likely.iter().take(4).map(|skill| skill.id).collect_vec(), guessed);
    for place in [5, 0, 1, 0] {
        draft.toggle(glossary(), likely[place]);
    }
    let vex = fighter(&draft, &[]);
    let seen = vex.seen_skills().map(|skill| (skill.id, skill.level.get())).collect_vec();
    assert_eq!(seen, [(likely[5].id, 184), (likely[1].id, 183)]);
    assert!(offers(&draft, Some(&vex)).is_none());
}

#[test]
fn a_number_is_taken_only_in_a_form_that_a_screen_prints() {
    let points = |text| tidy(text, Notation::Points);
    for (read, meant) in
        [("1.076,046", "1,076,046"), ("10 220", "10,220"), ("7 92k", "7.92K"), ("6,85 K", "6.85K"), ("３５万", "35万")]
    {
        assert_eq!(points(read).as_deref(), Some(meant));
    }
    assert!(
        ["4.6SK", "7 92V", "4.0", "0685", "1,23,456", "+120", "56/120", "9.6%"].map(points).iter().all(Option::is_none)
    );
    assert_eq!(tidy("34,4%+9.32K", Notation::Both).as_deref(), Some("34.4% + 9.32K"));
    assert_eq!([tidy("34.4", Notation::Both), tidy("9% + 1K", Notation::Percent)], [None, None]);
}

#[test]
fn a_lost_point_is_left_out_with_a_doubt() {
    let elements = ["Wind Affinity|6.9K", "Water Affinity|71K", "Fire Affinity|7.2K"];
    for (rows, label) in [
        (&["Effect RES|685K"][..], "Effect RES"),
        (&["Crit Rate|351%"], "Crit Rate"),
        (&["PvP DMG RES|96%"], "PvP DMG RES"),
        (&elements, "Water Affinity"),
    ] {
        let reading = read(&[list(rows)]);
        assert!(doubted(&reading) == [label] && reading.missing.contains(&label), "{reading:?}");
    }
    assert_eq!(doubted(&read(&[drawn(&["ATK|446K", "DEF|454K", "HP|21M", "SPD|339K"])])), ["HP"]);
}

#[test]
fn a_doubt_comes_of_two_shots_or_two_looks_that_disagree_of_a_lists_edge_and_of_a_narrow_picture() {
    let plain = || list(&["Crit Rate|43.1%"]);
    assert!(read(&[plain(), drawn(&["ATK|446,912", "DEF|454K", "HP|2.1M"])]).doubts.is_empty());
    assert_eq!(doubted(&read(&[plain(), list(&["Crit Rate|48.1%"])])), ["Crit Rate"]);
    let cards = [include_str!("scans/card.json"), include_str!("scans/card-with-strip.json")].map(recorded);
    assert!(read(&cards).doubts[0].message.contains("two fighters"));
    let mut cropped = plain();
    cropped.boxes[9].area.right = 1_080.0;
    assert_eq!(doubted(&read(&[cropped])), ["Crit Rate"]);
    let mut unsure = plain();
    unsure.boxes[9].other_reading = Some("48.1%".into());
    assert_eq!(doubted(&read(&[unsure])), ["Crit Rate"]);
    assert_eq!(doubted(&read(&[drawn(&[&CORE[..], &["Crit Rate|43.1%"]].concat())])), ["Crit Rate"]);
    assert_eq!(doubted(&read(&[Scan { width: 699, ..plain() }])), ["picture"]);
    assert!(read(&[Scan { width: 700, ..plain() }]).doubts.is_empty());
}

#[test]
fn icons_clocks_and_other_rows_are_not_taken_for_stats_and_a_lost_value_does_not_take_the_next() {
    let rows = [
        "9:41 PM|12K",
        "D DMG RES|38.5%",
        "Knight DMG Boost|3%",
        "PvE DMG RES|7%",
        "Crit Rate",
        "Crit DMG|64.2%",
        "Resilience|5K",
    ];
    assert_eq!(values(&read(&[list(&rows)])), "446K 454K 2.1M 339K 64.2% 38.5% 9.02K");
    assert_eq!(values(&read(&[drawn(&["ATK:446K|DEF 454K", "HP|SPD", "2.1M|339K"])])), "446K 454K 2.1M 339K");
}

#[test]
fn the_tab_by_sources_and_a_meme_are_no_sheet() {
    let kind = |lines: &[&str]| Shot::read(&drawn(lines), glossary()).kind;
    assert_eq!(kind(&["Base", "ATK|12K", "DEF|11K", "HP|50K", "Gear", "ATK|90K", "DEF|80K"]), ShotKind::BySource);
    assert_eq!(kind(&["when the Guardian has", "HP 9000", "Speed 1"]), ShotKind::Other);
}

#[test]
fn what_is_typed_wins_and_a_caption_is_no_part_of_the_sheet() {
    let typed = draft(&format!("{HEAD}\nCrit Rate: 35.1%\nTechniques:\nHeavy Impact"), &[list(&["Crit Rate|351%"])]);
    assert!(typed.reading(glossary()).doubts.is_empty());
    assert_eq!(fighter(&typed, &[]).sheet[Stat::CritRate], Pair::share(0.351));
    assert!(draft("here you go, captain", &[list(&[])]).text(glossary()).starts_with("ATK: 446K"));
}

#[test]
fn a_later_picture_joins_a_draft_only_if_it_goes_on_with_the_same_list() {
    let top = draft(HEAD, &[recorded(TOP)]);
    let joins = |typed, scan| top.continued_by(&draft(typed, &[scan])).is_some();
    assert!(joins("", recorded(BOTTOM)) && !joins("Name: Other", recorded(BOTTOM)));
    assert!(!joins("", recorded(include_str!("scans/chinese-list-top.json"))));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn whatever_is_lost_or_added_no_other_figure_changes(lost in prop::collection::vec(any::<prop::sample::Index>(), 0..20), noise in "\\PC{0,12}") {
        let (mut scan, whole) = (recorded(TOP), read(&[recorded(TOP)]));
        for index in lost {
            scan.boxes.remove(index.index(scan.boxes.len()));
        }
        scan.boxes.extend(drawn(&[&noise]).boxes);
        prop_assert!(read(&[scan]).rows.iter().all(|row| whole.rows.contains(row)));
    }
}
