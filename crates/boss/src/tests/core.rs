use itertools::Itertools;
use ringside_engine::{FightNumber, Rolls, Ruleset, Seed};

use super::scenario::*;
use crate::event::{Event, Roll, UnitId};
use crate::notation::Aspect;
use crate::{FOES, HEROES, Ruling};

const PEG: UnitId = UnitId(6);

fn damage(ring: &Ring, skill: &str) -> u32 {
    ring.plainly(|ring| ring.cast(skill, POST)).lost(POST)
}

#[test]
fn a_turn_has_three_tp_and_an_action_is_used_once_in_it() {
    let ring = ring(&[]).cast("Tap", POST);
    assert!(ring.tp() == 2 && !ring.can(A, "Tap") && ring.clone().again().can(A, "Tap"));
    let spent = ring.cast("Slam", POST).cast("Punch", POST);
    assert!(!spent.can(A, "Spell") && spent.can(A, "Pair"));
}

#[test]
fn the_letter_of_a_power_picks_the_attack_and_defence_stats() {
    let ring = ring(&[]);
    assert_about(damage(&ring, "Punch"), 200.0);
    assert_about(damage(&ring, "Spell"), 50.0);
    assert_about(damage(&ring.with(POST, "P-DEF Up", 3, 9), "Punch"), 200.0 / 1.5);
}

#[test]
fn fixed_damage_is_exact_whatever_the_stats() {
    let ring = ring(&[]).with(A, "Power Up", 3, 9).with(POST, "Defend Up", 3, 9).with(A, "Empowered", 1, 9);
    assert!(ring.futures(50).all(|ring| ring.cast("Slam", POST).lost(POST) == 100));
}

#[test]
fn healing_follows_the_mean_defence_always_hits_and_never_crits() {
    assert!(ring(&[]).at_hp(B, 500).futures(50).all(|ring| ring.cast("Salve", B).state[B].hp == 500 + 50 * 2));
}

#[test]
fn accuracy_follows_acc_over_evd_unless_it_is_fixed() {
    let hits = |ring: &Ring, skill| ring.frequency(|ring| ring.cast(skill, POST).lost(POST) > 0);
    let (plain, keen) = (ring(&[]), ring(&[]).with(A, "R-ACC Up", 3, 9));
    assert_eq!([hits(&plain, "Shot"), hits(&keen, "Shot"), hits(&keen, "Gamble")], [0.4, 0.6, 0.4]);
}

#[test]
fn hit_up_raises_the_crit_chance_too() {
    let crits = |ring: Ring| ring.mean(|ring| f64::from(ring.cast("Punch", POST).rolls() == [Roll::Crit]));
    let (plain, keen) = (crits(ring(&[])), crits(ring(&[]).with(A, "Hit Up", 3, 9)));
    assert!((plain - 0.08).abs() < 0.02 && (keen - 0.12).abs() < 0.02, "{plain} {keen}");
}

#[test]
fn negative_power_is_zero_and_still_an_attack() {
    let ring = ring(&[]).declare(A, "Feint", POST);
    assert!(ring.can(POST, "Deny") && ring.settled().lost(POST) == 0);
}

#[test]
fn a_targeting_code_says_how_many_of_whom() {
    let ring = ring(&[]);
    let pairs = ring.targets(A, "Pair");
    assert!(
        pairs.len() == 6 && pairs.iter().all(|pair| pair.len() == 2 && !pair.contains(&A) && !pair.contains(&POST))
    );
    assert_eq!((ring.targets(A, "Tap"), ring.targets(A, "Salve").len()), (vec![vec![POST]], 6));
    assert_eq!(ring.turn(POST).targets(POST, "Quake"), [Vec::from_iter((0..5).map(UnitId))]);
}

#[test]
fn ct_starts_anywhere_from_0_to_100() {
    let game = ring(&[]).game;
    // Until the first turn, every tick adds ten to all alike.
    let gaps = (0..300).map(|fight| {
        let state = game.start(Rolls::new(Seed(0), FightNumber(fight)), &mut ());
        let ct = |unit| i32::from(state[unit].ct) + if state.acting().unwrap().0 == unit { 100 } else { 0 };
        ct(A) - ct(B)
    });
    let (low, high) = gaps.minmax().into_option().unwrap();
    assert!((-100..-80).contains(&low) && (81..=100).contains(&high), "{low} {high}");
}

#[test]
fn ct_rises_by_speed_and_of_two_that_cross_100_the_higher_goes_first() {
    let mut ring = ring(&[]);
    ring.state.ids().for_each(|unit| ring.state[unit].ct = 0);
    (ring.state[B].ct, ring.state[POST].ct) = (82, 87);
    let ring = ring.pass();
    assert_eq!((ring.state.acting().unwrap().0, ring.state[B].ct, ring.state[UnitId(2)].ct), (POST, 102, 20));
    assert_eq!(ring.pass().state.acting().unwrap().0, B);
}

/// The CT that the acting unit gets as its turn ends.
pub fn kept(mut ring: Ring) -> f64 {
    let (unit, next) = (ring.state.acting().unwrap().0, UnitId(3));
    (ring.state[unit].ct, ring.state[next].ct) = (0, 100);
    ring.pass().state[unit].ct.into()
}

#[test]
fn heroes_have_boosted_ct_which_is_never_rolled() {
    let range = |ring: Ring| ring.futures(300).map(kept).minmax().into_option().unwrap();
    assert_eq!([range(ring(&[])), range(ring(&[]).turn(POST))], [(5.0, 25.0), (0.0, 20.0)]);
}

#[test]
fn a_delay_is_paid_at_once_is_the_only_one_and_goes_off_before_any_turn_of_its_tick() {
    let mut ring = ring(&[]).cast("Charge", POST);
    assert!(ring.tp() == 2 && ring.lost(POST) == 0 && !ring.can(A, "Wind Up"));
    let ticks_left = |ring: &Ring| ring.view().delay(A).map(|delay| delay.1);
    while ticks_left(&ring).is_some() {
        assert_ne!(ticks_left(&ring), Some(0));
        ring = ring.pass();
    }
    assert_eq!(ring.settled().lost(POST), 30);
}

#[test]
fn a_cooldown_counts_the_starts_of_its_users_turns() {
    let next = ring(&[]).cast("Dash", A).again();
    assert!(!next.can(A, "Dash") && next.again().can(A, "Dash"));
}

#[test]
fn a_cancelled_skill_refunds_its_tp_and_resources_and_stays_used() {
    let paid = ring(&[]).charged(A, "Shadow Photon", 1).declare(A, "Splurge", POST);
    assert_eq!((paid.gauge(A, "Shadow Photon"), paid.statuses(A), paid.tp()), (0, vec!["Exhaust".into()], 2));
    let ring = paid.declare(POST, "Deny", A);
    assert_eq!((ring.gauge(A, "Shadow Photon"), ring.statuses(A), ring.tp(), ring.lost(POST)), (1, vec![], 3, 0));
    assert!(!ring.can(A, "Splurge"));
}

#[test]
fn a_window_opens_only_if_somebody_can_use_it() {
    assert_eq!(ring(&[]).turn(POST).declare(POST, "Thump", A).state.window(), None);
    let ring = ring(&["Scion", "Scion"]).turn(POST).declare(POST, "Thump", B);
    assert!(!ring.can(A, "Sidestep") && ring.can(B, "Sidestep"));
}

#[test]
fn an_interrupt_comes_at_the_start_of_any_other_units_turn() {
    let own = ring(&["Decider"]).charged(A, "Battery", 100);
    assert!(!own.can(A, "Chaff Burst"));
    let others = own.pass();
    assert!(others.state.acting().unwrap().0 != A && others.can(A, "Chaff Burst"));
    assert_eq!(others.declare(A, "Chaff Burst", POST).state.window(), None);
}

#[test]
fn a_unit_that_reacts_to_a_cast_cannot_also_react_to_its_damage() {
    let cast = ring(&["Profaner/R"]).charged(A, "Pressure", 100).turn(POST).declare(POST, "Thump", A);
    assert!(cast.clone().pass().can(A, "Spite"));
    let braced = cast.declare(A, "Clutch Defense", A);
    assert!(braced.lost(A) == 50 && !braced.can(A, "Spite"));
}

#[test]
fn a_downed_hero_loses_its_statuses_and_its_delay() {
    let ring = ring(&[]).with(A, "Eclipse Form", 1, 9).cast("Charge", POST).turn(POST).cast("Crush", A);
    assert!(ring.state[A].hp == 0 && ring.statuses(A).is_empty() && ring.view().delay(A).is_none());
}

#[test]
fn a_downed_hero_acts_with_stats_a_quarter_lower_one_tp_less_and_less_speed() {
    let ring = ring(&[]).at_hp(A, 0).again();
    assert_eq!(
        (ring.tp(), ring.state[A].profile.speed, ring.state[A].profile.stats[Aspect::Def]),
        (2, 9, [75.0, 150.0, 225.0])
    );
    assert_about(damage(&ring, "Punch"), 150.0);
}

#[test]
fn the_downed_cannot_be_damaged_or_healed_and_only_one_who_stands_brings_them_back() {
    let ring = ring(&[]).at_hp(B, 0);
    assert!(
        !ring.targets(A, "Salve").concat().contains(&B)
            && !ring.clone().turn(POST).targets(POST, "Quake")[0].contains(&B)
    );
    assert!(!ring.clone().at_hp(A, 0).can(A, "Help Up"));
    assert_eq!(ring.cast("Help Up", B).state[B].hp, 200);
}

#[test]
fn a_party_that_is_all_downed_or_unable_to_act_loses() {
    let last = (1..5).fold(ring(&[]), |ring, hero| ring.at_hp(UnitId(hero), 0));
    let winner = |ring: &Ring| ring.game.outcome(&ring.state).map(|outcome| outcome.winner);
    assert_eq!(winner(&last), None);
    assert_eq!([winner(&last.clone().at_hp(A, 0)), winner(&last.with(A, "Stunned", 1, 1))], [Some(Some(FOES)); 2]);
}

#[test]
fn a_phase_begins_at_its_share_of_hp_once_and_opens_skills() {
    let calm = ring(&[]).at_hp(POST, 50_010);
    assert!(!calm.clone().turn(POST).can(POST, "Rage"));
    let angry = calm.cast("Tap", POST).cast("Slam", POST);
    assert!(angry.state.ids().count() == 7 && angry.turn(POST).can(POST, "Rage"));
}

#[test]
fn a_foe_is_knocked_out_and_takes_no_more_turns_and_the_bosss_fall_ends_it() {
    let mut ring = ring(&[]).rule(Ruling::Reinforce { add: "Peg".into() }).cast("Tap", PEG);
    let ct = ring.state[PEG].ct;
    ring = ring.again().again();
    assert!(ring.state[PEG].ct == ct && !ring.events.contains(&Event::Turn { unit: PEG, is_downed: true }));
    let won = ring.at_hp(POST, 100).cast("Slam", POST);
    assert_eq!(won.game.outcome(&won.state).unwrap().winner, Some(HEROES));
}

#[test]
fn a_boss_grows_with_the_party() {
    let boss = |size| matchup(&vec!["Dummy"; size], post()).boss;
    let figures = |size| (boss(size).stats.hp, boss(size).stats.speed, boss(size).skill[0].power.unwrap().points);
    // A fifth of the Speed, and a fifth to the power 0.6 of the rest.
    assert_eq!([figures(5), figures(1)], [(POST_HP, 10, 50), (38_073, 2, 19)]);
}
