use super::*;
use crate::paste;
use crate::rules::arena::stat::{Pair, Stat};
use crate::rules::arena::tests::content;
use crate::rules::{FightNumber, Rolls, Seed};
use crate::samples::tests::{glossary, sample_roster};

const SCOUTED: &str = "Name: Vex\nClass: Conqueror\nLevel: 112\nRating: 5.5M";

fn among(known: &[Fighter], text: &str) -> Fighter {
    paste::read(text, glossary()).complete(known).into_fighters().remove(0)
}

fn drawn(fighter: &Fighter) -> Vec<Fighter> {
    let guess = Estimator::new(content(), []).guess(fighter).unwrap();
    let draw = |world| {
        let mut drawn = fighter.clone();
        guess.draw(&mut drawn, &mut Rolls::new(Seed(1), FightNumber(world)), Rolls::new(Seed(2), FightNumber(world)));
        drawn
    };
    (0..400).map(draw).collect()
}

#[test]
fn a_seen_stat_moves_those_that_go_with_it() {
    // Within a class line, the real sheets' DMG Boost and DMG RES have a correlation of 0.7.
    let resistance = |boost| among(&[], &format!("{SCOUTED}\nDMG Boost: {boost}%")).sheet[Stat::DmgRes].share;
    assert!(resistance(40) > resistance(15) + 0.05, "{} and {}", resistance(40), resistance(15));
    let aegis = |seen| among(&[], &format!("{SCOUTED}\nWind Aegis: {seen}")).sheet[Stat::FireAegis].flat;
    assert!(aegis(9_001) > aegis(3_001));
}

#[test]
fn a_servers_own_whole_sheets_move_its_estimates_and_a_joke_does_not() {
    let model = sample_roster().fighters.remove(0);
    let copies = |crit_res: f64| {
        let copy = |number| {
            let mut copy = Fighter { name: format!("Copy {number}"), ..model.clone() };
            copy.sheet[Stat::CritRes] = Pair::share(crit_res);
            copy
        };
        (0..30).map(copy).collect_vec()
    };
    let crit_res =
        |known: &[Fighter]| among(known, &SCOUTED.replace("Conqueror", &model.class)).sheet[Stat::CritRes].share;
    assert!(crit_res(&copies(1.2)) > crit_res(&[]) + 0.3);
    assert_eq!(crit_res(&copies(50.0)), crit_res(&[]));
}

#[test]
fn a_tier_that_no_sheet_shows_gets_its_own_skills_and_more_varied_ones() {
    let loadouts = |text: &str| {
        drawn(&among(&[], text))
            .iter()
            .map(|one| one.skills().map(|skill| skill.id).sorted().collect_vec())
            .collect_vec()
    };
    let (known, new) = (loadouts(SCOUTED), loadouts("Name: Vex\nClass: Ravager\nLevel: 168\nRating: 25M"));
    let share_of_tier =
        |tier| new.iter().flatten().filter(|id| content().skills[id].tier == tier).count() as f64 / 3_200.0;
    assert!((0.2..0.45).contains(&share_of_tier(5)) && share_of_tier(6) == 0.0, "{}", share_of_tier(5));
    assert!(new.iter().unique().count() > known.iter().unique().count());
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
