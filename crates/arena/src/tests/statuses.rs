//! Durations, stacks and control.

use ringside_engine::Side;

use crate::event::{Event, Motion, Roll};
use crate::scenario::{cell, fight, fighter};
use crate::stat::Stat;

#[test]
fn a_buff_on_oneself_is_not_ticked_by_the_end_of_the_turn_that_cast_it() {
    let log = fight([fighter("A", &["Boiling Bloodlust", "Poke"]).share(Stat::CritRate, 0.8)], [fighter("B", &[])]);
    let crits = |turn: usize| log.clone().rounds(6).frequency(|log| log.rolls("Poke")[turn - 1] == Roll::Crit);
    // It lasts 4 turns and adds 20%.
    assert_eq!([1, 5, 6].map(crits), [1.0, 1.0, 0.8]);
}

#[test]
fn a_debuff_counts_its_holders_turns() {
    let hexer = fighter("A", &["Weakening Hex", "Rapid Cast"]).spd(10_001.0);
    let log = fight([hexer], [fighter("B", &["Poke"]).spd(90_000.0)]).rounds(4).play();
    assert_eq!(log.amounts("Poke")[..6], [100.0, 100.0, 85.0, 85.0, 100.0, 100.0]);
}

#[test]
fn erosion_ticks_as_its_holders_turn_starts_and_adds_the_turns_that_were_left() {
    // Two bullets land in B's first wait, and then their caster is felled.
    let caster = fighter("A", &["Dark Bullet"]).spd(50_000.0).hp(50.0);
    let log = fight([caster, fighter("C", &[]).asleep().at(9, 7)], [fighter("B", &["Jab"])]).rounds(4).play();
    assert_eq!((log.holders("Erosion").len(), log.amounts("Erosion")), (2, vec![6.37; 6]));
}

#[test]
fn a_stat_roll_goes_through_effect_hit_and_effect_res() {
    let a = fighter("A", &["Dark Bullet"]).points(Stat::EffectHit, 0.2);
    let b = fighter("B", &[]).points(Stat::EffectRes, 1.0);
    assert_eq!(fight([a], [b]).rounds(1).frequency(|log| log.holders("Erosion").len() == 1), 0.3);
}

#[test]
fn control_lands_a_third_as_often_on_the_battlefield() {
    let a = fighter("A", &["Stunning Strike"]).points(Stat::EffectHit, 0.5);
    let stuns = fight([a], [fighter("B", &[])]).rounds(2);
    let frequencies =
        [stuns.clone(), stuns.with_battlefield()].map(|stuns| stuns.frequency(|log| log.holders("Stun").len() == 1));
    assert_eq!(frequencies, [0.6, 0.2]);
}

#[test]
fn stun_costs_the_turn_and_stops_cooldowns_where_frozen_lets_them_run() {
    let play = |control| fight([fighter("A", &[control])], [fighter("B", &["Poke", "Heavy Impact"])]).rounds(4).play();
    let [stunned, frozen] = ["Daze", "Chill"].map(play);
    assert_eq!([stunned.cast_turns("B", "Poke"), frozen.cast_turns("B", "Poke")], [[2, 3, 4], [2, 3, 4]]);
    assert_eq!([stunned.cast_turns("B", "Heavy Impact"), frozen.cast_turns("B", "Heavy Impact")], [[4], [3]]);
}

#[test]
fn immobilize_cancels_the_move_and_not_the_cast() {
    let log = fight([fighter("A", &["Root"]).at(11, 8)], [fighter("B", &["Poke", "Jab"])]).rounds(1).play();
    assert_eq!((log.casts(), log.moves("B")), (vec!["Root", "Poke"], vec![]));
}

#[test]
fn each_stack_of_cripple_takes_a_quarter_of_movement() {
    let log = fight([fighter("A", &["Hobble"]).at(11, 7)], [fighter("B", &["Jab"]).at(11, 14)]).rounds(1).play();
    assert_eq!(log.moves("B"), [(Motion::Walk, cell(11, 12))]);
}

#[test]
fn a_cleanse_removes_one_debuff() {
    let log = fight([fighter("A", &["Drag", "Hobble"])], [fighter("B", &["Valor Surge"])]).rounds(2).play();
    assert_eq!(log.events.iter().filter(|event| matches!(event, Event::Dispel { .. })).count(), 1);
}

#[test]
fn a_taunted_fighter_closes_on_its_taunter_and_aims_only_at_it() {
    let first = [fighter("Tank", &["Goad"]).at(9, 7), fighter("Frail", &["Soulfire Protection"]).at(11, 10)];
    let log = fight(first, [fighter("B", &["Poke"])]).rounds(1).play();
    assert_eq!(log.victims("Poke"), ["Tank"]);
    assert_eq!(log.moves("B")[0].1.distance(cell(9, 7)), 2);
}

#[test]
fn a_taunted_fighter_can_summon_but_not_help_its_side_unless_the_card_says_so() {
    let skills = ["Guardian Ring", "Treantling Summon", "Light Sword Array"];
    let log = fight([fighter("Tank", &["Goad"])], [fighter("B", &skills)]).play();
    assert_eq!(skills.map(|skill| log.cast_turns("B", skill).iter().any(|&turn| turn > 0)), [false, true, true]);
}

#[test]
fn a_taunt_ends_when_the_taunter_falls() {
    let first = [fighter("Tank", &["Goad"]).hp(50.0), fighter("C", &[])];
    assert_eq!(fight(first, [fighter("B", &["Poke"])]).rounds(2).play().victims("Poke")[..2], ["Tank", "C"]);
}

#[test]
fn a_frenzied_fighter_picks_at_random_among_all_in_range_and_does_not_walk() {
    let second = [fighter("B", &["Jab"]), fighter("Friend", &[]).at(11, 12)];
    let frenzy = fight([fighter("A", &["Madden"]), fighter("Far", &[]).at(9, 7)], second).rounds(1);
    assert_eq!(frenzy.clone().frequency(|log| log.victims("Jab") == ["Friend"]), 0.5);
    assert_eq!(frenzy.frequency(|log| log.victims("Jab") == ["Far"] || !log.moves("B").is_empty()), 0.0);
}

#[test]
fn whoever_inflicted_fear_counts_as_half_a_target() {
    let first = [fighter("Dread", &["Dreadful Shadow", "Rapid Cast", "Soulfire Protection"]), fighter("C", &[])];
    assert_eq!(fight(first, [fighter("B", &["Poke"])]).rounds(1).play().victims("Poke"), ["C"]);
}

#[test]
fn shadow_form_is_immune_and_not_aimed_at_and_ends_in_death_after_the_holders_next_turn() {
    let second = [fighter("Shade", &["Shadow Vengeance", "Heavy Impact"]).hp(50.0), fighter("C", &[])];
    let log = fight([fighter("A", &["Jab", "Poke", "Quake"])], second).rounds(1).play();
    assert_eq!([log.victims("Jab"), log.victims("Poke")], [["Shade"], ["C"]]);
    assert_eq!(log.rolls("Quake"), [Roll::Immune, Roll::Plain]);
    assert_eq!((log.cast_turns("Shade", "Heavy Impact"), log.fallen()), (vec![1], vec!["Shade"]));
}

#[test]
fn a_shadow_that_wins_the_fight_lives() {
    let first = [fighter("A", &["Poke"]).hp(50.0), fighter("B", &[]).hp(50.0).amount(Stat::Atk, 1.0)];
    let log = fight(first, [fighter("Shade", &["Shadow Vengeance", "Quake"]).hp(50.0)]).play();
    assert_eq!((log.outcome.winner, log.fallen()), (Some(Side(1)), vec!["A", "B"]));
}

#[test]
fn shadow_form_ends_after_four_global_rounds_if_no_turn_comes() {
    let log =
        fight([fighter("A", &["Poke"])], [fighter("Shade", &["Shadow Vengeance"]).hp(50.0).asleep()]).rounds(9).play();
    assert_eq!((log.fallen(), log.outcome.rounds), (vec!["Shade"], 5));
}
