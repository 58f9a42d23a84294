//! Quotes, second halves and near misses.

use super::*;

/// The label of each guess, and the fighter that the first makes.
fn guess(message: &str, own: &[&str]) -> (Vec<String>, Option<Fighter>) {
    let known = sample_roster().fighters;
    let own = own.iter().map(ToString::to_string).collect_vec();
    let fixes = near_misses(message, &known, &own, Some("sender"), glossary());
    let fighter =
        fixes.first().map(|fix| only(read(&fix.apply(message).unwrap(), glossary()).complete(&known)).fighter);
    (fixes.into_iter().map(|fix| fix.label).collect(), fighter)
}

#[test]
fn a_known_name_before_a_figure_is_nearly_an_update() {
    for message in
        ["Brannock hp 1.7m", "brannock: HP: 1.7M", "Brannock's hp is now 1.7m", "hey all\nupdate for Brannock\nHP 1.7m"]
    {
        let (labels, fighter) = guess(message, &[]);
        assert_eq!(
            (labels, fighter.unwrap().sheet[Stat::Hp].flat),
            (vec!["Save as Brannock".to_owned()], 1.7e6),
            "{message}"
        );
    }
}

#[test]
fn a_sheet_with_no_name_is_offered_its_first_line_or_the_senders_own() {
    assert_eq!(guess(&BASE.replace("Name: ", ""), &["Brannock"]).0, ["Save as Ovrin"]);
    let (labels, cyra) = guess("Cyra, destro lv 112 atk 300k def 280k hp 1.4m spd 250k", &[]);
    assert_eq!((labels, cyra.unwrap().class), (vec!["Save as Cyra".to_owned()], "Destroyer".to_owned()));
    let nameless = BASE.replace("Name: Ovrin\n", "");
    assert_eq!(guess(&nameless, &["Ysolde", "Brannock"]).0, ["Save as Brannock", "Save as sender", "Save as Ysolde"]);
    assert_eq!(guess("hp 1.7m", &["Brannock"]).0, ["Save as Brannock"]);
}

#[test]
fn talk_is_no_near_miss() {
    for message in [
        "Brannock is level headed",
        "my hp is low, 2 more days",
        "gg all",
        "my atk is 300k and def 280k, is that ok?",
        "hp?",
        "Brannock, meet at 19:40",
        "anyone have Fireball?",
    ] {
        assert_eq!(guess(message, &["Brannock"]).0, [""; 0], "{message}");
        assert!(!read(message, glossary()).is_a_sheet());
    }
}

#[test]
fn a_message_goes_on_with_a_sheet_if_it_adds_to_it_and_contradicts_nothing() {
    for (place, _) in CLEAN.match_indices('\n') {
        assert!(continues(&CLEAN[..place], &CLEAN[place + 1..], glossary()), "{}", &CLEAN[place..]);
    }
    assert!(!["Ivy\nAccuracy: 30%", "Rapid Cast"].iter().any(|message| continues(BASE, message, glossary())));
    assert!(!["thanks", "ATK: 5K\nAccuracy: 30%", BASE].iter().any(|message| continues(CLEAN, message, glossary())));
    assert_eq!(last_sheet(&format!("hello\n{BASE}\n{CLEAN}"), glossary()), Some(CLEAN));
}

#[test]
fn only_a_quote_with_a_name_in_it_is_left_out() {
    let without = |message| without_quoted_sheets(message, glossary());
    assert_eq!(without("> Name: Ovrin\n> HP: 2M\nis this yours?").as_deref(), Some("\n\nis this yours?"));
    assert_eq!(without("look\n>>> Name: Ovrin\nHP: 2M").as_deref(), Some("look\n\n"));
    assert_eq!(without("Name: Ovrin\nTechniques:\n> Valor Surge"), None);
}
