//! Charms, and the moments that they answer.

use crate::event::Event;
use crate::scenario::{fight, fighter};
use crate::stat::Stat;

#[test]
fn rebound_strikes_back_from_def_only_on_a_block() {
    let rebounds = |block| {
        let guard = fighter("B", &["Rebound"]).amount(Stat::Def, 200.0).share(Stat::BlockRate, block);
        fight([fighter("A", &["Poke"])], [guard]).rounds(1).play().amounts("Rebound")
    };
    assert_eq!([rebounds(0.0), rebounds(1.0)], [vec![], vec![56.8]]);
}

#[test]
fn a_charms_strike_sets_off_no_further_charms() {
    let guard = |name, skills| fighter(name, skills).amount(Stat::Def, 100.0).share(Stat::BlockRate, 1.0);
    let log = fight([guard("A", &["Poke", "Rebound"])], [guard("B", &["Rebound"])]).rounds(1).play();
    assert_eq!(log.victims("Rebound"), ["A"]);
}

#[test]
fn a_chain_of_triggers_stops_at_depth_four() {
    let log = fight([fighter("A", &["Poke", "Echo"])], [fighter("B", &["Echo"])]).rounds(1).play();
    assert_eq!(log.victims("Echo"), ["A", "B", "A", "B"]);
}

#[test]
fn an_on_hit_charm_rolls_for_each_damaging_hit() {
    let combo = fight([fighter("A", &["Lion Combo", "Radiant Sear"])], [fighter("B", &[])]).rounds(1);
    // Two of three hits at 50% each, or more.
    assert_eq!(combo.frequency(|log| log.hits("Radiant Sear").len() >= 2), 0.5);
}

#[test]
fn blade_of_judgment_pays_out_at_ten_marks() {
    let log = fight([fighter("A", &["Lion Combo", "Blade of Judgment"])], [fighter("B", &[])]).rounds(7).play();
    assert_eq!(
        (log.hit_turns("A", "Blade of Judgment"), log.amounts("Blade of Judgment")),
        (vec![4, 7], vec![125.73; 2])
    );
}

#[test]
fn curse_resonance_pays_for_each_debuff_on_the_target() {
    let log = fight([fighter("A", &["Poke", "Drag", "Hobble", "Jab", "Curse Resonance"])], [fighter("B", &[])])
        .rounds(1)
        .play();
    assert_eq!([log.amounts("Poke")[0], log.amounts("Jab")[0]], [100.0, 106.0]);
}

#[test]
fn stacks_for_lost_hp_come_off_again_as_hp_climbs_back() {
    let first =
        [fighter("A", &["Poke", "Desperate Valor", "Soulfire Protection"]), fighter("B", &["Healing Touch"]).hp(2.5e6)];
    // Half is three steps of 15%, and B's heal of 20,250 leaves one.
    assert_eq!(fight(first, [fighter("C", &[])]).play().amounts("Poke"), [106.0, 106.0, 102.0]);
}

#[test]
fn frost_guard_fires_at_the_end_of_a_turn_without_a_technique() {
    let log = fight([fighter("A", &["Guardian Ring", "Frost Guard"])], [fighter("B", &[])]).rounds(4).play();
    assert_eq!(
        log.turns_of("A", |event| matches!(event, Event::Status { status, .. } if status == "Icebound")),
        [2, 4]
    );
}

#[test]
fn a_death_save_works_once() {
    let log = fight([fighter("A", &["Poke"])], [fighter("B", &["Indomitable Will"]).hp(10.0)]).play();
    assert_eq!(log.turns_of("A", |event| matches!(event, Event::Saved { .. } | Event::Fall { .. })), [1, 2]);
}

#[test]
fn resurrection_brings_the_first_fallen_ally_back_once() {
    let second = [fighter("Frail", &[]).hp(5.0), fighter("Sage", &["Resurrection"]).at(9, 14)];
    let log = fight([fighter("A", &["Jab"])], second).rounds(2).play();
    assert_eq!(log.events.iter().filter(|event| matches!(event, Event::Revive { .. })).count(), 1);
    assert_eq!((log.fallen(), &log.order()[..3]), (vec!["Frail", "Frail"], &["A", "Frail", "Sage"][..]));
}

#[test]
fn reflective_armor_sends_back_a_share_of_a_technique_that_met_a_shield() {
    let reflected =
        |skills| fight([fighter("A", &["Poke"])], [fighter("B", skills)]).rounds(1).play().amounts("Reflective Armor");
    assert_eq!(
        [reflected(&["Reflective Armor"]), reflected(&["Reflective Armor", "Gale Shield"])],
        [vec![], vec![89.8]]
    );
}

#[test]
fn soul_splash_spreads_the_overkill_as_true_damage() {
    let second = [fighter("Frail", &[]).hp(4.0), fighter("C", &[]).at(11, 12).amount(Stat::Def, 100.0)];
    // The single hit gains 4%, so 100 is left over.
    assert_eq!(
        fight([fighter("A", &["Jab", "Soul Splash"])], second).rounds(1).play().hits("Soul Splash"),
        [("C", 60.0)]
    );
}
