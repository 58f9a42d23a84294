use ringside_message::Post;

use super::*;
use crate::samples::tests::glossary;

fn describe(name: &str, rank: u64, level: u64) -> String {
    let grade = Grade { rank: rank.try_into().unwrap(), level: level.try_into().unwrap() };
    page(Markup::Plain, glossary().content, glossary().topics.get(name).unwrap(), grade).to_string()
}

#[test]
fn a_technique_shows_its_real_numbers_at_the_rank_and_level() {
    // 0.6903 × 19 × 17,699 is the flat part.
    let text = describe("Meteoric Flames", 24, 113);
    assert!(text.contains("Each enemy in the 3×3 around the aim: 161.06% of ATK + 232,135 as Fire damage."), "{text}");
    assert!(text.contains("Fire · cooldown 1 · aimed at a cell within 5") && text.contains("Exact: "), "{text}");
}

#[test]
fn the_diagram_shows_the_range_and_the_area_of_the_farthest_aim() {
    let drawing = ". # .\n. # .\n. # .\n. X .\no @ o\n. o .\n\n@ caster  o range  X aim, hit  # hit";
    assert!(describe("Wind Blade Slash", 1, 1).contains(drawing));
}

#[test]
fn a_status_that_a_skill_names_is_explained_with_it() {
    let text = describe("Leap Attack", 1, 1);
    assert!(
        text.contains("50% base chance of Armor Break 2.\n")
            && text.contains("Armor Break 2 (debuff, 2 turns)\nDEF −30%.")
    );
}

#[test]
fn an_entry_that_is_not_exact_says_why() {
    assert!(describe("Flora Summon", 1, 1).contains("Missing: no source gives the aims or the number of hits"));
    assert!(describe("nyx", 10, 110).contains("Fantasmia starts at 990"));
}

#[test]
fn a_card_gives_a_shields_pvp_cut_a_single_use_and_an_inward_push() {
    for (name, words) in [
        ("Guardian Ring", "45% of that in PvP"),
        ("Thalasson Summon", "Once a battle"),
        ("Rock Rex Summon", "does not act at once"),
        ("Raging Maelstrom", "a push towards the caster by 1 cell"),
    ] {
        assert!(describe(name, 1, 110).contains(words), "{}", describe(name, 1, 110));
    }
}

#[test]
fn a_fantomons_card_gives_its_saves_its_aura_and_its_adults_own_figures() {
    for (name, words) in [
        ("Aegiswing", "It goes before any other death save."),
        ("Aegiswing", "Healing Boost does not change it"),
        ("Prismora", "It stops the next debuff or ailment"),
        ("Pandarial", "As an ally's turn starts"),
        ("Falko", "An adult's support skill: Golden Flash"),
        // 0.671 of ten thirds of 46,149.
        ("Nyxarchon", "ATK 67.1% + 103,220"),
    ] {
        assert!(describe(name, 10, 120).contains(words), "{}", describe(name, 10, 120));
    }
}

#[test]
fn every_topic_has_something_to_say_and_fits_one_message() {
    let glossary = glossary();
    for name in glossary.topics.suggest("") {
        let topic = glossary.topics.get(name).unwrap();
        let post = Post::page(|markup| page(markup, glossary.content, topic, Grade::or_usual(None, None)));
        assert!(post.files.is_empty() && post.page.unwrap().lines.len() > 2, "{name}");
    }
}
