use itertools::Itertools;

use super::core::kept;
use super::scenario::*;
use crate::event::UnitId;
use crate::notation::{Aspect, Style};
use crate::{Ruling, StatusDuration};

fn lasts(ring: &Ring) -> Vec<(u8, StatusDuration)> {
    ring.state[A].statuses.iter().map(|active| (active.level, active.lasts)).collect()
}

#[test]
fn every_stat_but_speed_goes_up_and_down_alone_and_in_its_group() {
    let ring = ring(&[]);
    for (aspect, group) in Aspect::ALL.into_iter().zip(["Power", "Defend", "Hit", "Dodge"]) {
        let shares = |status: &str, level| {
            let stats = ring.clone().with(POST, status, level, 9).state[POST].profile.stats;
            assert!(stats.iter().all(|(other, stats)| other == aspect || *stats == [100.0; 3]), "{status}");
            stats[aspect].map(f64::round)
        };
        assert_eq!([1, 2, 3].map(|level| shares(&format!("{group} Up"), level)), [[115.0; 3], [130.0; 3], [150.0; 3]]);
        assert_eq!(shares(&format!("{group} Down"), 3), [65.0; 3]);
        for (style, (way, figure)) in Style::ALL.into_iter().cartesian_product([("Up", 115.0), ("Down", 85.0)]) {
            let expected = Style::ALL.map(|own| if own == style { figure } else { 100.0 });
            assert_eq!(shares(&format!("{}-{} {way}", style.letter(), aspect.label()), 1), expected);
        }
    }
    assert_eq!(
        ["HP Up", "HP Down"].map(|status| ring.clone().with(A, status, 1, 9).state[A].profile.max_hp),
        [1_150, 850]
    );
}

#[test]
fn a_higher_level_overwrites_a_lower_extends_and_the_same_raises() {
    let second = ring(&[]).with(A, "Power Up", 2, 4);
    let then = |level| lasts(&second.clone().with(A, "Power Up", level, 2));
    assert_eq!(
        [3, 1, 2].map(then),
        [[(3, StatusDuration::Turns(2))], [(2, StatusDuration::Turns(5))], [(3, StatusDuration::Turns(4))]]
    );
    assert_eq!(second.with(A, "Power Up", 2, 1).with(A, "Power Up", 3, 1).statuses(A), ["Power Up III"]);
}

#[test]
fn power_up_vii_spills_over_as_in_the_books_example() {
    let ring = ring(&[]).with(A, "Power Up", 7, 3);
    assert_eq!(
        (ring.statuses(A), ring.statuses(POST)),
        (vec!["Defend Up".into(), "Power Up III".into()], vec!["Defend Down II".into()])
    );
    assert_eq!((1..5).flat_map(|ally| ring.statuses(UnitId(ally))).collect_vec(), ["Power Up"]);
}

#[test]
fn turns_count_down_as_their_bearers_turn_ends() {
    let next = ring(&[]).with(A, "Haste", 1, 2).again();
    assert_eq!((lasts(&next), lasts(&next.pass())), (vec![(1, StatusDuration::Turns(1))], vec![]));
}

#[test]
fn zero_turns_last_until_the_next_start_or_end_of_a_turn() {
    assert_eq!(lasts(&ring(&[]).with(A, "Haste", 1, 0).pass()), []);
    let others = ring(&[]).pass().with(A, "Haste", 1, 0);
    assert_eq!((lasts(&others).len(), lasts(&others.turn(A))), (1, vec![]));
}

#[test]
fn ticks_count_down_with_the_clock_and_an_innate_status_stays() {
    let mut ring =
        ring(&[]).cast("Dash", A).rule(Ruling::Add { unit: A, status: "Brace".into(), figure: None, turns: None });
    ring.state.ids().for_each(|unit| ring.state[unit].ct = 0);
    ring.state[B].ct = 60;
    let ring = ring.pass();
    assert_eq!(lasts(&ring), [(1, StatusDuration::Ticks(26)), (1, StatusDuration::Innate)]);
    assert_eq!(ring.again().again().again().again().statuses(A), ["Brace"]);
}

#[test]
fn haste_and_slow_take_the_better_and_the_worse_of_two_rolls() {
    // The greater of two rolls of 0 to 20 has a mean of 13.5, and a hero adds 5.
    let means = ["Haste", "Slow"].map(|status| ring(&[]).with(A, status, 1, 3).mean(kept));
    assert!((means[0] - 18.5).abs() < 0.4 && (means[1] - 11.5).abs() < 0.4, "{means:?}");
    assert_eq!(ring(&[]).with(A, "Haste", 1, 3).with(A, "Haste", 1, 3).statuses(A), ["Haste"]);
}

#[test]
fn quick_adds_a_tp() {
    assert_eq!(ring(&[]).with(A, "Quick", 1, 3).again().tp(), 4);
}

#[test]
fn burn_deals_five_fixed_damage_every_five_ticks() {
    let mut ring = ring(&[]).with(A, "Burn", 1, 9);
    ring.state.ids().for_each(|unit| ring.state[unit].ct = 0);
    ring.state[A].profile.speed = 1;
    assert_eq!(ring.pass().lost(A), 10);
}

#[test]
fn an_assist_rolls_a_miss_again_and_is_spent_only_if_that_hits() {
    let ring = ring(&[]).with(A, "Assist", 1, 9);
    let outcome = |ring: Ring| {
        Some(ring.cast("Gamble", POST)).map(|ring| (ring.lost(POST) > 0, ring.statuses(A).is_empty())).unwrap()
    };
    let shares =
        [(true, false), (true, true), (false, false)].map(|wanted| ring.frequency(|ring| outcome(ring) == wanted));
    // 40%, 60% of 40%, and 60% of 60%.
    assert_eq!(shares, [0.4, 0.25, 0.35]);
}

#[test]
fn a_barrier_absorbs_and_half_the_time_takes_the_excess_as_it_breaks() {
    let dented = ring(&[]).with(POST, "Barrier", 40, 9).cast("Tap", POST);
    assert_eq!((dented.lost(POST), dented.statuses(POST)), (0, vec!["Barrier<30>".into()]));
    let broken = |lost| {
        dented.frequency(|ring| {
            Some(ring.cast("Slam", POST)).is_some_and(|ring| ring.lost(POST) == lost && ring.statuses(POST).is_empty())
        })
    };
    assert_eq!([broken(0), broken(70)], [0.5, 0.5]);
}

#[test]
fn brace_leaves_one_hp_once() {
    let ring = ring(&[]).turn(POST).with(A, "Brace", 1, 9).cast("Thump", A).cast("Crush", A);
    assert_eq!((ring.state[A].hp, ring.statuses(A)), (1, vec![]));
    assert_eq!(ring.cast("Whack", A).state[A].hp, 0);
}

#[test]
fn corrupted_takes_three_tenths_of_max_hp() {
    let ring = ring(&[]).with(A, "Corrupted", 1, 1);
    assert_eq!(
        [&ring, &ring.clone().pass()].map(|ring| (ring.state[A].hp, ring.state[A].profile.max_hp)),
        [(700, 700), (700, 1_000)]
    );
}

#[test]
fn exhaust_bars_the_next_skill_that_exhausts() {
    let ring = ring(&[]).charged(A, "Shadow Photon", 2).cast("Splurge", POST).again();
    assert!(
        !ring.can(A, "Splurge") && ring.rule(Ruling::Remove { unit: A, status: "Exhaust".into() }).can(A, "Splurge")
    );
}

#[test]
fn an_innate_level_is_left_when_a_timed_one_on_top_of_it_runs_out() {
    let on_top = ring(&[]).cast("Train", A).with(A, "Power Up", 1, 1);
    let beneath = ring(&[]).with(A, "Power Up", 3, 0).cast("Train", A);
    assert_eq!([&on_top, &beneath].map(lasts), [[(2, StatusDuration::Turns(1))], [(3, StatusDuration::Turns(1))]]);
    assert_eq!([on_top, beneath].map(|ring| lasts(&ring.again())), [[(1, StatusDuration::Innate)]; 2]);
}

#[test]
fn a_delayed_skill_for_all_takes_whoever_has_come_since() {
    let ring = ring(&[]).cast("Storm", POST).rule(Ruling::Reinforce { add: "Peg".into() }).again().again();
    assert_eq!([POST, UnitId(6)].map(|unit| ring.lost(unit)), [1, 1]);
}
