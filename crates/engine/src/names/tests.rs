use super::*;

fn index(names: &[&'static str]) -> Index<&'static str> {
    names.iter().map(|&name| (name, name)).collect()
}

#[test]
fn case_spacing_and_punctuation_are_not_typos() {
    assert_eq!(index(&["Wind's Delight"]).find("WINDS  delight"), Match::Exact(&"Wind's Delight"));
}

#[test]
fn a_small_typo_is_corrected_and_a_large_one_is_not() {
    let skills = index(&["Doom Blade", "Soul Piercer"]);
    assert_eq!(skills.find("Dom Blade"), Match::Corrected(&"Doom Blade", "Doom Blade"));
    assert_eq!(skills.find("Room Shade"), Match::Unknown);
}

#[test]
fn two_equally_near_names_are_never_guessed_between() {
    let labels = index(&["PvP Bonus DMG", "PvE Bonus DMG"]);
    assert_eq!(labels.find("Pv Bonus DMG"), Match::Ambiguous(vec!["PvP Bonus DMG", "PvE Bonus DMG"]));
}

#[test]
fn a_three_letter_name_forgives_only_swapped_letters() {
    assert_eq!(index(&["ATK"]).find("AKT").value(), Some(&"ATK"));
    assert_eq!(index(&["ATK"]).find("ask"), Match::Unknown);
}

#[test]
fn another_number_is_not_a_typo() {
    assert_eq!(index(&["Squad 1"]).find("Squad 2"), Match::Unknown);
    assert_eq!(index(&["Squad 1"]).find("Sqad 1").value(), Some(&"Squad 1"));
}

#[test]
fn names_that_differ_only_in_symbols_stay_apart() {
    let fighters = index(&["Ace", "Ace!", "🔥", "💧"]);
    assert_eq!(fighters.find("ace!"), Match::Exact(&"Ace!"));
    assert_eq!(fighters.find("💧"), Match::Exact(&"💧"));
    assert_eq!(fighters.find("⭐"), Match::Unknown);
}

#[test]
fn a_start_or_a_word_that_one_name_has_is_that_name() {
    let skills = index(&["Soul Impact", "Soul Pact Resonance", "Meteoric Flames", "Cyclone", "Cyclone Lament"]);
    for (typed, name) in [
        ("Soul Pact", "Soul Pact Resonance"),
        ("meteor", "Meteoric Flames"),
        ("LAMENT", "Cyclone Lament"),
        ("Soul Impcat", "Soul Impact"),
    ] {
        assert_eq!(skills.find_short(typed), Match::Corrected(&name, name));
    }
    assert_eq!(skills.find_short("cyclone"), Match::Exact(&"Cyclone"));
    assert_eq!(skills.find_short("soul"), Match::Ambiguous(vec!["Soul Impact", "Soul Pact Resonance"]));
    assert_eq!([skills.find_short("met"), skills.find_short("esonance pact")], [Match::Unknown, Match::Unknown]);
}

#[test]
fn accents_and_the_shapes_of_apostrophes_are_not_typos() {
    assert_eq!(index(&["Zoë"]).find("zoe"), Match::Exact(&"Zoë"));
    assert_eq!(index(&["Zoë", "Zoe"]).find("zoe"), Match::Exact(&"Zoe"));
    assert_eq!(plain_spelling("O’Rell–Zoë"), "o'rell-zoe");
}

#[test]
fn suggestions_put_beginnings_before_middles() {
    let skills = index(&["Rebound", "Doom Blade", "Blade Storm"]);
    assert_eq!(skills.suggest("bla").collect_vec(), ["Blade Storm", "Doom Blade", "Rebound"]);
}
