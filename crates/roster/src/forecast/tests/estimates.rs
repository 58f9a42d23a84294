//! What a fighter's unseen figures are estimated to be.

use ringside_arena::fighter::Fighter;
use ringside_arena::scenario::content;
use ringside_arena::stat::{Pair, Stat};
use ringside_engine::{FightNumber, Rolls, Seed};

use super::*;
use crate::paste;
use crate::samples::tests::{glossary, sample_roster};

const SCOUTED: &str = "Name: Vex\nClass: Conqueror\nLevel: 112\nRating: 5.5M";

fn among(known: &[Fighter], text: &str) -> Fighter {
    paste::read(text, glossary()).complete(known).into_fighters().remove(0)
}

fn drawn(known: &[Fighter], text: &str) -> Vec<Fighter> {
    let fighter = among(known, text);
    let guess = Estimator::new(content(), known).guess(&fighter).unwrap();
    let draw = |world| {
        let mut drawn = fighter.clone();
        guess.draw(&mut drawn, &mut Rolls::new(Seed(1), FightNumber(world)), Rolls::new(Seed(2), FightNumber(world)));
        drawn
    };
    (0..400).map(draw).collect()
}

/// Sixty whole sheets of the scouted fighter's class, each changed by its number.
fn peers(change: impl Fn(&mut Fighter, usize)) -> Vec<Fighter> {
    let model = sample_roster().fighters.into_iter().find(|fighter| fighter.class == "Conqueror").unwrap();
    let copy = |number| {
        let mut copy = Fighter { name: format!("Copy {number}"), ..model.clone() };
        change(&mut copy, number);
        copy
    };
    (0..60).map(copy).collect()
}

#[test]
fn a_crit_build_stays_a_crit_build() {
    // Every second player has 90% Crit Rate with 160% Crit DMG, and the others have 20% with 60%.
    let known = peers(|peer, number| {
        let crit = [[0.9, 1.6], [0.2, 0.6]][number % 2].map(Pair::share);
        [peer.sheet[Stat::CritRate], peer.sheet[Stat::CritDmg]] = crit;
    });
    let damage = |rate| among(&known, &format!("{SCOUTED}\nCrit Rate: {rate}%")).sheet[Stat::CritDmg].share;
    assert!(damage(90) > damage(20) + 0.5, "{} and {}", damage(90), damage(20));

    let worlds = drawn(&known, SCOUTED);
    let agrees = |one: &&Fighter| (one.sheet[Stat::CritRate].share > 0.55) == (one.sheet[Stat::CritDmg].share > 1.1);
    assert!(
        worlds.iter().filter(agrees).count() > 320 && worlds.iter().any(|one| one.sheet[Stat::CritDmg].share > 1.5)
    );
}

#[test]
fn a_servers_own_whole_sheets_move_its_estimates_and_a_joke_does_not() {
    let copies = |crit_res| peers(|peer, _| peer.sheet[Stat::CritRes] = Pair::share(crit_res));
    let crit_res = |known: &[Fighter]| among(known, SCOUTED).sheet[Stat::CritRes].share;
    assert!(crit_res(&copies(1.2)) > crit_res(&[]) + 0.3);
    assert_eq!(crit_res(&copies(50.0)), crit_res(&[]));
}

#[test]
fn a_tier_that_no_sheet_shows_gets_its_own_skills_and_more_varied_ones() {
    let loadouts = |text: &str| {
        drawn(&[], text).iter().map(|one| one.skills().map(|skill| skill.id).sorted().collect_vec()).collect_vec()
    };
    let known = loadouts(SCOUTED);
    let new = loadouts("Name: Vex\nClass: Ravager\nLevel: 168\nRating: 25M");
    let share_of_tier =
        |tier| new.iter().flatten().filter(|id| content().skills[id].tier == tier).count() as f64 / 3_200.0;
    assert!((0.2..0.45).contains(&share_of_tier(5)) && share_of_tier(6) == 0.0, "{}", share_of_tier(5));
    assert!(new.iter().unique().count() > known.iter().unique().count());
}

#[test]
fn a_copy_takes_the_skills_that_its_model_was_seen_to_have_and_not_its_guesses() {
    let model = [among(&[], &format!("{SCOUTED}\nTechniques: Edge Strike"))];
    let own = drawn(&[], &format!("{SCOUTED}\nTechniques: Edge Strike"));
    let copies = drawn(&model, "Name: Copy\nLike: Vex");
    let share =
        |worlds: &[Fighter], skill| worlds.iter().filter(|one| one.known(skill).is_some()).count() as f64 / 400.0;
    assert!(share(&copies, model[0].techniques[0].id) > 0.8);
    let gaps = model[0].charms.iter().map(|guess| share(&copies, guess.id) - share(&own, guess.id));
    assert!(gaps.sum::<f64>().abs() / 4.0 < 0.1);
}

#[test]
fn the_real_profile_cards_get_their_rank_from_class_and_level() {
    let cards = content().tables.typical.sheets.iter().filter(|sheet| sheet.level.get() >= 157).collect_vec();
    assert!(cards.len() >= 30);
    for card in cards {
        assert_eq!(content().likely_rank(&card.class, card.level), card.rank, "{} {}", card.class, card.level);
    }
}

#[test]
fn a_whole_sheet_has_nothing_to_guess() {
    assert!(Estimator::new(content(), []).guess(&sample_roster().fighters[0]).is_none());
}
