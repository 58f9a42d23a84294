//! Rolls, damage, heals and shields.

use itertools::Itertools;

use crate::event::{Event, Roll};
use crate::scenario::{fight, fighter, in_units};
use crate::setup::Member;
use crate::stat::Stat;

fn poke(attacker: impl Fn(Member) -> Member, target: impl Fn(Member) -> Member) -> (Roll, f64) {
    let log = fight([attacker(fighter("A", &["Poke"]))], [target(fighter("B", &[]))]).rounds(1).play();
    (log.rolls("Poke")[0], log.amounts("Poke")[0])
}

#[test]
fn def_equal_to_atk_halves_a_hit() {
    assert_eq!(poke(|a| a, |b| b.amount(Stat::Def, 100.0)), (Roll::Plain, 50.0));
}

#[test]
fn a_crit_multiplies_by_at_least_1_3() {
    let crit = |damage| poke(|a| a.share(Stat::CritRate, 1.0).share(Stat::CritDmg, damage), |b| b);
    assert_eq!([crit(0.1), crit(0.85)], [(Roll::Crit, 130.0), (Roll::Crit, 180.0)]);
}

#[test]
fn a_blocked_hit_cannot_crit_and_is_divided_by_at_least_1_5() {
    let blocker = |b: Member| b.share(Stat::BlockRate, 1.0).share(Stat::BlockEfficiency, 0.0);
    assert_eq!(poke(|a| a.share(Stat::CritRate, 1.0), blocker), (Roll::Block, 66.67));
}

#[test]
fn accuracy_counters_block_and_not_dodge() {
    let sure = |a: Member| a.share(Stat::Accuracy, 1.0);
    assert_eq!(poke(sure, |b| b.share(Stat::BlockRate, 1.0)).0, Roll::Plain);
    assert_eq!(poke(sure, |b| b.share(Stat::Dodge, 1.0)), (Roll::Dodge, 0.0));
}

#[test]
fn a_dodged_hit_applies_no_status() {
    let log = fight([fighter("A", &["Dark Bullet"])], [fighter("B", &[]).share(Stat::Dodge, 1.0)]).play();
    assert_eq!((log.hits("Dark Bullet").len(), log.holders("Erosion")), (3, vec![]));
}

#[test]
fn blind_is_a_50_percent_chance_on_each_hit_of_one_technique() {
    let blinded = || fight([fighter("A", &["Dazzle"])], [fighter("B", &["Poke"])]).rounds(2);
    assert_eq!(blinded().frequency(|log| log.rolls("Poke")[0] == Roll::Miss), 0.5);
    assert_eq!(blinded().frequency(|log| log.rolls("Poke")[1] == Roll::Miss), 0.0);
}

#[test]
fn each_hit_of_a_technique_has_its_own_coefficient() {
    let log = fight([fighter("A", &["Lion Combo"])], [fighter("B", &[])]).rounds(1).play();
    assert_eq!(log.amounts("Lion Combo"), [11.62, 11.62, 20.34]);
}

#[test]
fn sixteen_divine_wrath_hits_on_one_target_are_worth_about_2_5() {
    let hits = fight([fighter("A", &["Divine Wrath"])], [fighter("B", &[])]).dueling().play().amounts("Divine Wrath");
    assert_eq!((hits.len(), (hits.iter().sum::<f64>() / 92.33 * 100.0).round()), (16, 250.0));
}

#[test]
fn random_picks_count_empty_cells_and_at_least_three_of_divine_wraths_land() {
    let wrath = || fight([fighter("A", &["Divine Wrath"])], [fighter("B", &[])]);
    assert_eq!(wrath().frequency(|log| log.hits("Divine Wrath").len() < 3), 0.0);
    assert_eq!(wrath().frequency(|log| log.hits("Divine Wrath").len() > 6), 0.0);
}

#[test]
fn winds_delight_is_seven_waves_that_decay_35_percent_on_the_same_target() {
    let log = fight([fighter("A", &["Wind's Delight"])], [fighter("B", &[])]).rounds(2).play();
    assert_eq!(log.amounts("Wind's Delight"), [22.63, 14.71, 9.56, 6.21, 4.04, 2.63, 1.71]);
}

#[test]
fn a_chain_never_strikes_twice_and_stops_when_nobody_is_in_reach() {
    let enemies = [fighter("B", &[]).at(9, 11), fighter("C", &[]).at(9, 13), fighter("D", &[]).at(13, 14)];
    let log = fight([fighter("A", &["Lightning Chain"]).at(9, 8).rooted()], enemies).rounds(1).play();
    assert_eq!(log.victims("Lightning Chain"), ["B", "C"]);
}

#[test]
fn the_battlefield_cuts_damage_to_a_fifth_and_gives_it_back_by_round_19() {
    let amounts =
        fight([fighter("A", &["Poke"])], [fighter("B", &[])]).with_battlefield().rounds(20).play().amounts("Poke");
    assert_eq!([1, 11, 12, 19, 20].map(|round| amounts[round - 1]), [20.0, 20.0, 30.0, 100.0, 110.0]);
}

#[test]
fn the_battlefield_leaves_a_fifth_of_healing_from_round_15() {
    let log = fight([fighter("A", &["Source of Vitality", "Soulfire Protection"])], [fighter("B", &[])])
        .with_battlefield()
        .rounds(16)
        .play();
    let heals = log.heals("Source of Vitality");
    assert_eq!([11, 12, 15, 16].map(|round| heals[round - 1].1), [270.0, 216.0, 54.0, 54.0]);
}

#[test]
fn a_heal_waits_until_someone_in_reach_is_hurt_and_stops_at_full_hp() {
    let healer = || [fighter("A", &["Healing Touch"])];
    assert_eq!(fight(healer(), [fighter("B", &[])]).play().casts(), [""; 0]);
    assert_eq!(fight(healer(), [fighter("B", &["Poke"])]).play().heals("Healing Touch"), [("A", 100.0)]);
}

#[test]
fn healing_boost_and_healing_received_add_up() {
    let healer = fighter("A", &["Healing Touch"]).share(Stat::HealingBoost, 0.3);
    let hurt = fighter("B", &["Soulfire Protection"]).share(Stat::HealingReceived, 0.2);
    // 1.8% of 100,000, at 45% in PvP, times 1.5.
    assert_eq!(fight([healer, hurt], [fighter("C", &[])]).play().heals("Healing Touch"), [("B", 1_215.0)]);
}

fn absorbed(attack: &str, def: f64) -> Vec<(f64, f64)> {
    let guard = fighter("A", &["Gale Shield"]).hp(1_000.0).amount(Stat::Def, def).asleep();
    let log = fight([guard], [fighter("B", &[attack])]).rounds(1).play();
    log.read(|event, _| match event {
        Event::Damage { skill, absorbed, lost, .. } if skill == attack => Some((in_units(*absorbed), in_units(*lost))),
        _ => None,
    })
}

#[test]
fn a_shield_absorbs_before_hp() {
    // The shield is 4% of 1,000.
    assert_eq!(absorbed("Poke", 0.0)[0], (40.0, 60.0));
}

#[test]
fn doom_damage_counts_double_against_a_shield() {
    assert_eq!(absorbed("Light of Dawn", 0.0)[0], (40.0, 21.89));
}

#[test]
fn lifesteal_heals_a_share_of_the_hp_that_a_technique_takes() {
    let log = fight([fighter("A", &["Poke"])], [fighter("B", &["Poke", "Blade of Lament"])]).play();
    assert_eq!(log.heals("Lifesteal").into_iter().unique_by(|heal| heal.0).collect_vec(), [("B", 1.22)]);
}
