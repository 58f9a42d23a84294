//! The clock, cooldowns, the phase before the battle, and how a fight ends.

use ringside_engine::Side;

use crate::Matchup;
use crate::event::{Event, Motion};
use crate::scenario::{cell, fight, fighter};
use crate::setup::SetupError;
use crate::stat::Stat;

#[test]
fn four_times_the_spd_acts_twice_as_often() {
    let log = fight([fighter("A", &[]).spd(40_001.0)], [fighter("B", &[])]).play();
    assert_eq!(log.order(), ["A", "A", "B", "A", "A", "B"]);
}

#[test]
fn equal_times_keep_queue_order_which_starts_with_team_1() {
    let log = fight([fighter("A", &[]), fighter("B", &[])], [fighter("C", &[])]).rounds(2).play();
    assert_eq!(log.order(), ["A", "B", "C", "A", "B", "C"]);
}

#[test]
fn a_turn_casts_every_ready_technique_in_slot_order() {
    let log =
        fight([fighter("A", &["Lion Combo", "Edge Strike", "Heavy Impact"])], [fighter("B", &[])]).rounds(1).play();
    assert_eq!(log.casts(), ["Lion Combo", "Edge Strike"]);
}

#[test]
fn a_cooldown_2_skill_first_goes_on_turn_3_or_on_turn_2_with_rapid_cast() {
    let turns =
        |skills| fight([fighter("A", skills)], [fighter("B", &[])]).rounds(6).play().cast_turns("A", "Heavy Impact");
    assert_eq!(turns(&["Heavy Impact"]), [3, 6]);
    assert_eq!(turns(&["Heavy Impact", "Rapid Cast"]), [2, 5]);
}

#[test]
fn a_zero_initial_cooldown_skill_goes_on_turn_1() {
    let log = fight([fighter("A", &["Guardian Ring"])], [fighter("B", &[])]).play();
    assert_eq!(log.cast_turns("A", "Guardian Ring"), [1, 3]);
}

#[test]
fn a_skill_cast_before_the_battle_then_sits_on_its_cooldown() {
    let log = fight([fighter("A", &["Valor Surge"])], [fighter("B", &[])]).play();
    assert_eq!(log.cast_turns("A", "Valor Surge"), [0, 2]);
}

#[test]
fn before_the_battle_both_sides_buffs_go_fastest_first_and_then_the_taunts() {
    let fast = fighter("A", &["Heart of Challenge", "Gale Dance"]).spd(20_000.0);
    let log = fight([fast], [fighter("B", &["Valor Surge"])]).rounds(1).play();
    assert_eq!(log.casts()[..3], ["Gale Dance", "Valor Surge", "Heart of Challenge"]);
}

#[test]
fn spd_cast_before_the_battle_counts_for_the_first_turn() {
    let log = fight([fighter("A", &[]).spd(1.05e6)], [fighter("B", &["Gale Dance"]).spd(1e6)]).rounds(1).play();
    assert_eq!(log.order(), ["B", "A"]);
}

#[test]
fn the_walk_to_a_cast_before_the_battle_is_not_held_to_movement() {
    let log = fight([fighter("A", &["Heart of Challenge"]).at(9, 7)], [fighter("B", &[]).at(13, 11)]).rounds(1).play();
    let (motion, to) = log.moves("A")[0];
    assert_eq!((motion, cell(9, 7).distance(to), to.distance(cell(13, 11))), (Motion::Walk, 5, 3));
}

#[test]
fn delays_between_two_turns_add_up_to_at_most_80_percent() {
    let log = fight([fighter("A", &["Stall"])], [fighter("B", &[])]).play();
    let delays =
        log.read(|event, _| if let Event::Tempo { share, .. } = event { Some((100.0 * share).round()) } else { None });
    assert_eq!(delays, [-50.0, -30.0]);
}

#[test]
fn a_global_round_is_one_turn_for_each_fighter_and_summons_do_not_count() {
    let log = fight([fighter("A", &["Treantling Summon"]), fighter("B", &[])], [fighter("C", &[])]).rounds(2).play();
    assert!(log.order().contains(&"Treantling"));
    assert_eq!((log.outcome.turns, log.outcome.rounds, log.outcome.timed_out), (6, 2, true));
}

#[test]
fn at_the_cap_more_fighters_standing_win_whatever_their_hp() {
    let frail = |name| fighter(name, &[]).hp(400.0);
    let log = fight([fighter("A", &["Quake"])], [frail("B"), frail("C")]).play();
    assert_eq!(log.outcome.winner, Some(Side(1)));
}

#[test]
fn at_the_cap_equal_numbers_go_by_the_mean_share_of_hp_and_else_draw() {
    let winner = |hp| fight([fighter("A", &["Poke"])], [fighter("B", &["Poke"]).hp(hp)]).play().outcome.winner;
    assert_eq!([90_000.0, 100_000.0, 110_000.0].map(winner), [Some(Side(0)), None, Some(Side(1))]);
}

#[test]
fn the_fight_ends_as_the_last_fighter_of_a_side_falls_though_its_summon_stands() {
    let log = fight([fighter("A", &["Treantling Summon"]).hp(150.0).amount(Stat::Atk, 1.0)], [fighter("B", &["Poke"])])
        .play();
    assert_eq!((log.fallen(), log.outcome.winner, log.outcome.timed_out), (vec!["A"], Some(Side(1)), false));
}

#[test]
fn in_a_duel_everything_is_in_range_and_nobody_moves() {
    let a = fighter("A", &["Edge Strike", "Doom Blade", "Tempest Sphere"]).at(9, 7);
    let log = fight([a], [fighter("B", &["Shove", "Repelling Wind"]).at(13, 14)]).dueling().rounds(2).play();
    assert_eq!(["Edge Strike", "Doom Blade", "Tempest Sphere"].map(|skill| log.hits(skill).len()), [2, 1, 5]);
    assert_eq!((log.moves("A"), log.hits("Repelling Wind")), (vec![], vec![]));
}

#[test]
fn a_duel_is_one_against_one() {
    let setup = fight([fighter("A", &[]), fighter("B", &[])], [fighter("C", &[])]).dueling();
    assert_eq!(Matchup::new(super::content(), setup).unwrap_err(), SetupError::NotADuel);
}
