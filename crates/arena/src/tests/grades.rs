//! The grades of entries, and the caveats of a fight.

use itertools::Itertools;
use ringside_engine::Fidelity;

use super::{content, known_entries};
use crate::scenario::{fight, fighter, level, rank};

fn fidelity(name: &str) -> &'static Fidelity {
    content().skills.values().find(|skill| skill.name() == name).expect(name).fidelity()
}

/// The names in the caveats of a fight in which A has one skill.
fn caveats(skill: &str, of: &str, own_level: u64, skill_level: u64) -> Vec<String> {
    let mut member = fighter("A", &[skill]);
    let own = &mut member.fighter;
    own.rank = rank(of);
    own.level = level(own_level);
    for skill in own.techniques.iter_mut().chain(&mut own.charms) {
        skill.level = level(skill_level);
    }
    let matchup = fight([member], [fighter("B", &[])]).matchup();
    matchup.caveats().iter().map(|caveat| caveat.name.clone()).collect_vec()
}

#[test]
fn an_entry_that_rests_on_an_estimated_curve_is_not_exact() {
    // Affinity is known on curve 31, and is only estimated on curve 35.
    assert_eq!(fidelity("Heart of Flame"), &Fidelity::Exact);
    assert_eq!(fidelity("Frostsoul Ward").reason(), Some("its flat Water Affinity rests on an estimated level curve"));
}

#[test]
fn a_master_at_todays_levels_is_within_the_tables() {
    assert_eq!(caveats("Edge Strike", "Master III", 171, 184), [""; 0]);
}

#[test]
fn the_caveats_say_when_a_fighters_level_is_past_the_tables() {
    assert_eq!(caveats("Edge Strike", "Master III", 210, 184), [""; 0]);
    assert_eq!(caveats("Edge Strike", "Master III", 211, 184), ["A's level (past the tables)"]);
    assert_eq!(caveats("Edge Strike", "Paragon III", 191, 184), ["A's level (past the tables)"]);
}

#[test]
fn the_caveats_say_when_a_skills_level_is_past_its_curve() {
    assert_eq!(caveats("Edge Strike", "Master III", 171, 200), [""; 0]);
    assert_eq!(caveats("Edge Strike", "Master III", 171, 201), ["A's skill level (past the tables)"]);
}

#[test]
fn the_caveats_say_when_an_exact_skill_is_read_at_a_level_where_its_curve_is_estimated() {
    assert_eq!(caveats("Edge Strike", "Master III", 171, 100), ["A's skill level (outside the tables)"]);
}

#[test]
fn the_caveats_name_just_what_is_in_the_fight_and_each_once() {
    let skills = ["Flora Summon", "Flaming Path", "Edge Strike"];
    let matchup = fight([fighter("A", &skills)], [fighter("B", &skills)]).matchup();
    let entries = matchup.caveats().iter().filter(|caveat| !caveat.name.contains("level"));
    let entries = entries.map(|caveat| (&*caveat.name, caveat.fidelity.word())).collect_vec();
    assert_eq!(entries, [("Flora Summon", "missing"), ("Flaming Path", "approximate")]);
}

#[test]
fn a_skill_whose_figures_are_all_the_games_is_exact() {
    let charms = ["Insightful Eye", "Mana Surge", "Crit Mastery", "Block Mastery", "Vital Rhythm", "Phoenix Rise"];
    for name in charms.into_iter().chain(["Scarlet Zeal", "Wind Blade Spiral", "Hunter's Judgment"]) {
        assert_eq!(fidelity(name), &Fidelity::Exact, "{name}");
    }
}

#[test]
fn a_skill_with_a_doubtful_figure_or_a_stand_in_area_is_approximate() {
    let summons = ["Thalasson Summon", "Flamewyrm Summon", "Soulweave", "Phantom Summon", "Rock Rex Summon"];
    for name in summons.into_iter().chain(["Gale Plume", "Solaris Storm", "Hexed Blast"]) {
        assert_eq!(fidelity(name).word(), "approximate", "{name}");
    }
}

/// The manual has to count every known entry, and may lag behind those that were added since.
#[test]
fn the_manual_counts_the_entries_of_each_grade() {
    let manual = include_str!("../../../../docs/arena.md");
    for grade in ["exact", "approximate", "missing"] {
        let row = manual.lines().find(|line| line.starts_with(&format!("| {grade} |"))).unwrap();
        let counts = row.split('|').filter_map(|cell| cell.trim().parse::<usize>().ok());
        let [skills, pets] = counts.collect_array().expect(row);

        let known = known_entries::skills().filter(|skill| skill.fidelity().word() == grade).count();
        let all = content().skills.values().filter(|skill| skill.fidelity().word() == grade).count();
        assert!((known..=all).contains(&skills), "{all} skills are not in {row}");

        let known = known_entries::fantomons().filter(|pet| pet.fidelity.word() == grade).count();
        let all = content().fantomons.values().filter(|pet| pet.fidelity.word() == grade).count();
        assert!((known..=all).contains(&pets), "{all} Fantomons are not in {row}");
    }
}
