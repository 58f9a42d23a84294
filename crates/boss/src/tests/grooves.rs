use ringside_engine::Ruleset;

use super::scenario::*;
use crate::Ruling;

#[test]
fn h_builds_from_damage_and_healing_and_spends_half_on_a_boost_or_all_on_a_limit_break() {
    let ring = ring(&["Dummy/H"]).at_hp(B, 1).cast("Slam", POST).cast("Salve", B);
    assert_eq!(ring.gauge(A, "Adrenaline"), 20 + 30);
    assert!(!ring.can(A, "Burst with 100%") && ring.clone().cast("Tap with Boost", POST).lost(POST) == 100 + 18);
    let hurt = ring.pass().turn(POST).cast("Thump", A);
    assert_eq!(hurt.gauge(A, "Adrenaline"), 50 - 2 + 15);
    let burst = hurt.turn(A).charged(A, "Adrenaline", 100).cast("Burst with 100%", POST);
    assert_eq!((burst.lost(POST), burst.tp(), burst.gauge(A, "Adrenaline")), (200, 2, 20));
}

#[test]
fn l_builds_when_hit_and_a_limit_break_takes_one_two_or_three_hundred() {
    assert_eq!(ring(&["Dummy/L"]).turn(POST).cast("Thump", A).gauge(A, "Bloobel"), 5 + 25);
    let full = ring(&["Dummy/L"]).charged(A, "Bloobel", 300);
    let burst = |scale| {
        Some(full.clone().cast(&format!("Burst with {scale}%"), POST))
            .map(|ring| (ring.lost(POST), ring.gauge(A, "Bloobel")))
    };
    assert_eq!([100, 200, 300].map(burst), [(100, 200), (200, 100), (300, 0)].map(Some));
}

#[test]
fn above_full_power_a_multiplier_grows_by_its_increase_and_a_mode_brings_power_up() {
    let statuses = |name| ring(&["Dummy/L"]).charged(A, "Bloobel", 300).cast(name, A).again().statuses(A).join(", ");
    assert_eq!(statuses("Surge with 300%"), "Empowered 2.5x");
    let modes = ["Mode with 100%", "Mode with 200%", "Mode with 300%"].map(statuses);
    assert_eq!(modes, ["Eclipse Form", "Eclipse Form, Power Up", "Eclipse Form, Power Up II"]);
}

#[test]
fn below_full_power_modes_and_items_last_only_the_turn() {
    let surged = ring(&["Dummy/V"]).charged(A, "Shadow Photon", 1).cast("Surge with 50%", A);
    assert_eq!((surged.statuses(A), surged.gauge(A, "Shadow Photon")), (vec!["Empowered 1.25x".into()], 3));
    let after = surged.cast("Splurge", POST).pass();
    assert_eq!((after.statuses(A), after.gauge(A, "Shadow Photon")), (vec!["Exhaust".into()], 1));
    assert!(ring(&["Dummy/V"]).cast("Mode with 50%", A).pass().statuses(A).is_empty());
}

#[test]
fn f_gives_a_limit_turn_more_often_the_worse_things_stand() {
    let is_lucky = |ring: Ring| ring.again().gauge(A, "Limit Turn") == 1;
    let (well, dying) = (ring(&["Dummy/F"]), ring(&["Dummy/F"]).at_hp(A, 1));
    // 6%, and 18% more of the mean of its own missing share, 1, and the party's, a fifth.
    assert_eq!([well.frequency(is_lucky), dying.frequency(is_lucky)], [0.05, 0.15]);
    let lucky = dying.futures(99).map(Ring::again).find(|ring| ring.gauge(A, "Limit Turn") == 1).unwrap();
    assert_eq!((lucky.tp(), lucky.clone().pass().gauge(A, "Limit Turn")), (5, 0));
    let burst = lucky.cast("Burst with 100%", POST);
    assert!(burst.tp() == 4 && !burst.can(A, "Mode with 100%"));
}

#[test]
fn v_gains_a_drive_for_a_turn_without_a_limit_break_and_two_buy_one_at_half_power() {
    let ring = ring(&["Dummy/V"]).charged(A, "Drive", 1);
    assert!(!ring.can(A, "Burst with 50%"));
    let burst = ring.again().cast("Burst with 50%", POST).again();
    assert_eq!((burst.lost(POST), burst.gauge(A, "Drive")), (50, 0));
    assert_eq!(burst.charged(A, "Drive", 5).again().gauge(A, "Drive"), 5);
}

#[test]
fn a_fills_with_hits_and_buys_a_free_attack_or_half_a_limit_break() {
    let full = ring(&["Dummy/A"]).cast("Flurry", POST);
    let rush = full.clone().cast("Slam with Rush", POST);
    assert_eq!((full.gauge(A, "Rengeki"), rush.tp(), rush.gauge(A, "Rengeki")), (100, 2, 32));
    assert_eq!(full.clone().cast("Burst with 50%", POST).lost(POST), 4 + 50);
    assert_eq!(full.again().gauge(A, "Rengeki"), 94);
}

#[test]
fn r_never_decays_and_has_its_five_pressure_skills() {
    assert_eq!(ring(&["Dummy/R"]).cast("Slam", POST).again().gauge(A, "Pressure"), 16);
    let full = ring(&["Dummy/R"]).charged(A, "Pressure", 100);
    assert_eq!(full.frequency(|ring| ring.cast("Shot with Precise", POST).lost(POST) > 0), 0.6);
    assert_eq!(full.clone().cast("Slam with Powerful", POST).lost(POST), 150);
    assert_eq!(full.clone().cast("Burst with Pressure Break", POST).lost(POST), 100);
    let wind = full.clone().at_hp(A, 100).with(A, "Burn", 1, 9).cast("Second Wind", A);
    assert_eq!((wind.state[A].hp, wind.statuses(A), wind.gauge(A, "Pressure")), (600, vec![], 0));
    let clutch = full.turn(POST).declare(POST, "Crush", A).declare(A, "Clutch Defense", A).cast("Thump", A);
    assert_eq!((clutch.state[A].hp, clutch.state[A].profile.stats.as_array()[1][0]), (1, 200.0));
    assert!(clutch.turn(A).statuses(A).is_empty());
}

#[test]
fn n_gains_valor_for_a_turn_with_a_class_resource_or_from_the_referee_and_six_buy_a_limit_break() {
    let ring = ring(&["Dummy/N", "Dummy/H"]).charged(A, "Valor", 3).cast("Tap", POST).again();
    assert_eq!(ring.gauge(A, "Valor"), 3);
    let ring = ring.cast("Hoard", A).again().cast("Splurge", POST).again();
    assert!(ring.gauge(A, "Valor") == 5 && !ring.can(A, "Burst with 100%"));
    let mut ring = ring.rule(Ruling::Award { unit: A, points: 3 });
    assert!(ring.gauge(A, "Valor") == 6 && ring.can(A, "Burst with 100%"));
    assert!(ring.game.rule(&mut ring.state, &Ruling::Award { unit: B, points: 1 }, &mut ()).is_err());
}

#[test]
fn w_builds_from_the_partys_wounds_multiplies_by_its_hundreds_and_breaks_on_a_greater_limit_break() {
    assert_eq!(ring(&["Dummy/W"]).turn(POST).cast("Crush", B).gauge(A, "Overdrive"), 90 + 25);
    let ring = ring(&["Dummy/W"]).charged(A, "Overdrive", 290);
    assert!(!ring.can(A, "Burst with 100%") && !ring.can(A, "Burst with 300%"));
    let after = |name| {
        let ring = ring.clone().cast(name, POST).turn(POST).cast("Crush", B);
        (ring.lost(POST), ring.gauge(A, "Overdrive"))
    };
    assert_eq!([after("Slam with Overdrive 2x"), after("Burst with 200%")], [(200, 115), (200, 0)]);
}

#[test]
fn z_builds_from_support_and_healing_alone() {
    let ring = ring(&["Dummy/Z"]).cast("Tap", POST);
    assert_eq!(ring.gauge(A, "SP"), 0);
    let ring = ring.cast("Salve", B).cast("Dash", A).again();
    assert_eq!(ring.gauge(A, "SP"), 2 * 34 - 6);
    assert!(ring.cast("Salve", B).cast("Hoard", A).can(A, "Burst with 100%"));
}
