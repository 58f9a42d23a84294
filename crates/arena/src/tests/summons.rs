//! The creatures of the higher tiers, and what every creature inherits.

use crate::event::{Event, Motion, Roll};
use crate::fighter::Form;
use crate::scenario::{Log, assert_near, cell, fight, fighter};
use crate::stat::Stat;

fn play(skills: &[&str], rounds: u16) -> Log {
    fight([fighter("A", skills)], [fighter("B", &[]).at(11, 12)]).rounds(rounds).play()
}

fn fades(log: &Log) -> usize {
    log.events.iter().filter(|event| matches!(event, Event::Fade { .. })).count()
}

/// A creature's first hit with a skill is the skill's percentage of its share of ATK, at the Rare factor of 0.7.
#[track_caller]
fn assert_hit(log: &Log, skill: &str, percent: f64, share: f64) {
    assert_near(log.amounts(skill)[0], percent * share * 0.7, 0.02);
}

#[test]
fn a_thalasson_and_a_phantom_come_once_a_battle_beside_their_caster_act_at_once_and_stay() {
    for (name, share, skills) in [
        ("Thalasson", 3.0, [("Water Shot", 45.0), ("Heavy Water Shot", 90.0)]),
        ("Phantom", 2.3, [("Dark Shot", 39.91), ("Heavy Dark Shot", 73.32)]),
    ] {
        let log = play(&[&format!("{name} Summon")], 10);
        assert_eq!((log.arrivals(name), log.order()[1], fades(&log)), (vec![(cell(12, 10), 60_000.0)], name, 0));
        for (skill, percent) in skills {
            assert_hit(&log, skill, percent, share);
        }
    }
}

#[test]
fn a_technique_that_goes_once_a_battle_is_not_brought_back_by_cuts_to_cooldowns() {
    assert_eq!(play(&["Thalasson Summon", "Temporal Swiftness"], 100).cast_turns("A", "Thalasson Summon"), [1]);
}

#[test]
fn a_rock_rex_waits_for_its_first_turn_and_then_strikes_around_itself() {
    let log = play(&["Rock Rex Summon"], 3);
    // 40% of max HP at the Rare factor of 0.4, and 47.5% of 80% of ATK.
    assert_eq!((log.arrivals("Rock Rex"), log.amounts("Rock Stomp")[0]), (vec![(cell(11, 11), 16_000.0)], 38.0));
    assert_eq!(log.order()[..5], ["A", "B", "A", "B", "Rock Rex"]);
}

#[test]
fn a_flamewyrm_dives_at_once_bites_twice_and_fades_after_three_turns() {
    let log = fight([fighter("A", &["Flamewyrm Summon"])], [fighter("B", &[]).at(11, 14)]).play();
    assert_eq!(
        (log.arrivals("Flamewyrm"), log.moves("Flamewyrm")[0]),
        (vec![(cell(11, 11), 19_500.0)], (Motion::Leap, cell(11, 13)))
    );
    assert_hit(&log, "Fire Dive", 88.97, 2.0);
    assert_hit(&log, "Fire Bite", 23.34, 2.0);
    assert_eq!(
        (log.hit_turns("Flamewyrm", "Fire Dive"), log.amounts("Fire Bite").len(), fades(&log)),
        (vec![1, 3], 6, 1)
    );
}

#[test]
fn soulweave_brings_one_fire_demon_ahead_once_three_summons_have_gone() {
    let log = play(&["Flame Wolf Summon", "Soulweave"], 15);
    let mut gone = 0;
    let arrivals = log.read(|event, _| {
        gone += u8::from(matches!(event, Event::Fade { .. }));
        matches!(event, Event::Appear { name, .. } if name == "Fire Demon").then_some(gone)
    });
    assert_eq!((arrivals, log.arrivals("Fire Demon")[0].1), (vec![3], 80_000.0));
    assert_hit(&log, "Fire Blow", 40.0, 3.5);
    assert_hit(&log, "Heavy Fire Blow", 120.0, 3.5);
}

#[test]
fn a_creature_does_not_take_the_id_of_one_that_fell_in_the_same_turn() {
    let summoner = fighter("A", &["Conjure", "Flame Wolf Summon", "Soulweave"]);
    let log = fight([summoner], [fighter("B", &["Tremor"]).amount(Stat::Atk, 20_000.0)]).rounds(1).play();
    let appeared = log.read(|event, _| if let Event::Appear { unit, .. } = event { Some(unit.0) } else { None });
    assert_eq!((log.fallen().len(), appeared), (3, vec![0, 1, 2, 3, 4, 5]));
}

#[test]
fn a_summon_and_an_adult_inherit_block_rate_but_not_dodge() {
    let rolls = |stat| {
        let source = fighter("A", &["Conjure"]).pet("Nyxarchon", Form::Adult).share(stat, 1.0);
        fight([source], [fighter("B", &["Quake"])]).rounds(1).play().rolls("Quake")
    };
    assert_eq!(rolls(Stat::BlockRate), [Roll::Block; 3]);
    assert_eq!(rolls(Stat::Dodge), [Roll::Dodge, Roll::Plain, Roll::Plain]);
}

#[test]
fn a_summon_does_not_inherit_the_percentage_of_healing_received() {
    let summoner = fighter("A", &["Waterling Summon"]).share(Stat::HealingReceived, 1.0);
    let log = fight([summoner], [fighter("B", &["Tremor"]).amount(Stat::Atk, 3_000.0)]).play();
    assert_eq!(log.heals("Misty Vapor")[..2], [("A", 243.18), ("Waterling", 121.59)]);
}
