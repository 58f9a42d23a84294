//! Every part of a paste is used, listed as skipped, or refused.
//!
//! These tests look only at what a user sees, so a reader that takes a word and does nothing with it fails them.

use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

/// One sheet in each layout that the reader has a way for.
fn layouts() -> Vec<String> {
    let fighter = only(reading(CLEAN)).fighter;
    vec![
        CLEAN.to_owned(),
        CLEAN.replace('\n', " "),
        CLEAN.replace(": ", "\n").replace("Name\n", "Name: "),
        CLEAN.replace(": ", " ").replace("Name ", "Name: ").replace(", ", " "),
        format!(
            "Team: Red\n{BASE}\nCrit Rate/DMG: 31%/78%\nBlock Rate 47.2%\n+12,000\nTechniques: 1. Divine Valor Surge 2. Mythic Hamper Strike\nLv.110\nBuffs: Rebound"
        ),
        spreadsheet(glossary().content, &[fighter])
            .replace(',', " , ")
            .replace(" , \"", " ,\"")
            .replace("\" , ", "\", "),
    ]
}

/// All that a receipt says or a roster keeps.
fn account(result: &PasteResult) -> String {
    let fighters = result.accepted.iter().map(|accepted| {
        format!("{} {:?}", filled_template(glossary().content, &accepted.fighter), accepted.notes.corrections)
    });
    let teams = result.teams.iter().map(|(_, team)| team.name.clone());
    fighters
        .chain(teams)
        .chain(result.skipped.iter().map(|part| part.text.clone()))
        .chain(result.problems.iter().map(ToString::to_string))
        .join("\n")
}

fn gaps(text: &str) -> Vec<usize> {
    text.match_indices([' ', '\n']).map(|(place, _)| place).chain([text.len()]).collect()
}

#[test]
fn a_clean_sheet_skips_nothing_in_any_layout() {
    for text in layouts() {
        let result = reading(&text);
        assert_eq!((result.accepted.len(), result.problems, result.skipped), (1, vec![], vec![]), "{text}");
    }
}

#[test]
fn text_around_a_json_and_its_unknown_keys_are_listed() {
    let export = published(glossary().content, &with("").fighter).to_string().replace("\"cr\"", "\"crit\"");
    assert_eq!(skipped(&format!("here is mine\n{export}\nthanks")), ["here is mine", "sheet.crit", "thanks"]);
    assert_eq!(reading(&format!("{export}\n{CLEAN}")).accepted.len(), 2);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), failure_persistence: None, cases: 600, ..Default::default() })]

    #[test]
    fn what_is_put_into_a_sheet_shows_in_the_account_or_refuses_it(
        text in select(layouts()),
        gap: Index,
        (before, after) in select(&[(" ", ""), ("\n", "\n"), (", ", ","), (" (", ")")][..]),
        (part, sign) in select(&[("zqxv", "zqxv"), ("Zqxv: 17", "Zqxv"), ("zqxv wug 3", "zqxv"), ("377", "377"), ("91.7%", "91.7"), ("+377", "377"), ("Lv 377", "377"), ("Epic", "Epic"), ("Edge Strike", "Edge Strike"), ("Accuracy 91.7%", "91.7")][..]),
    ) {
        let place = *gap.get(&gaps(&text));
        let text = format!("{}{before}{part}{after}{}", &text[..place], &text[place..]);
        let result = reading(&text);
        prop_assert!(!result.problems.is_empty() || account(&result).contains(sign), "{text}\n\n{}", account(&result));
    }

    #[test]
    fn no_figure_is_read_and_then_lost(text in select(layouts()), digit: Index) {
        let digits = text.match_indices(|c: char| c.is_ascii_digit()).map(|(place, _)| place).collect_vec();
        let place = *digit.get(&digits);
        // A list's own numbers give only its order, and a table's header only its slots.
        prop_assume!(!text[place + 1..].starts_with(". ") && !["Technique ", "Charm "].iter().any(|label| text[..place].ends_with(label)));
        let changed = format!("{}{}{}", &text[..place], if &text[place..=place] == "7" { 8 } else { 7 }, &text[place + 1..]);
        prop_assert_ne!(account(&reading(&changed)), account(&reading(&text)), "{}", changed);
    }
}
