//! Bases and level curves, inside a band's levels and past its cap.

use super::content;
use crate::content::{Curve, Measure, Scale};
use crate::rank::Quality;
use crate::scenario::{level, rank};
use crate::stat::Stat;

fn bases(of: &str, at: u64) -> [f64; 6] {
    let bases = content().tables.bases(rank(of), level(at));
    [bases.mastery, bases.affinity, bases.value, bases.effect, bases.pvp_scale, bases.class_scale]
}

/// A flat number of multiplier 1 at skill rank 1, to the nearest point.
fn curve(of: &str, at: u64, group: u8, measure: Measure) -> f64 {
    let curve = Curve::try_from(group).unwrap();
    let scale = Scale::new(&content().tables, rank(of), Quality::Rare.first_rank(), level(at), curve);
    let flat = serde_json::from_str("1").unwrap();
    scale.pair(&Default::default(), &flat, measure).flat.round()
}

fn attack(of: &str, at: u64, group: u8) -> f64 {
    curve(of, at, group, Measure::Damage)
}

fn stat(of: &str, at: u64, group: u8, stat: Stat) -> f64 {
    curve(of, at, group, Measure::Stat(stat))
}

#[test]
fn past_its_bands_cap_a_character_has_the_bases_of_its_own_band() {
    assert_eq!(bases("Master III", 171), [488_379.0, 13_360.0, 488_379.0, 282_746.0, 2_082.0, 6_099.0]);
    assert_eq!(bases("Champion III", 149), [257_037.0, 10_529.0, 217_492.0, 148_345.0, 1_400.0, 4_000.0]);
    assert_eq!(bases("Expert III", 105), [22_736.0, 6_386.0, 18_473.0, 16_420.0, 1_400.0, 1_600.0]);
}

#[test]
fn bases_follow_a_straight_line_between_sparse_rows_and_hold_the_last() {
    // Two fifths of the way from 804,697 at level 190 to 889,594 at level 195.
    assert_eq!(bases("Master III", 192)[0], 838_656.0);
    assert_eq!([bases("Master III", 210)[0], bases("Master III", 260)[0]], [1_314_011.0; 2]);
}

#[test]
fn a_band_with_no_rows_past_its_cap_holds_the_row_of_its_cap() {
    let masteries = [("Elite III", 90), ("Paragon III", 205), ("Saint III", 230)].map(|(of, at)| bases(of, at)[0]);
    assert_eq!(masteries, [4_007.0, 608_229.0, 1_045_932.0]);
}

#[test]
fn the_class_scale_has_a_floor_in_the_first_levels_of_champion_and_of_master() {
    assert_eq!([101, 108, 110].map(|at| bases("Champion I", at)[5]), [2_200.0, 2_200.0, 2_245.0]);
    assert_eq!([131, 138, 140].map(|at| bases("Master I", at)[5]), [4_500.0, 4_500.0, 4_550.0]);
}

#[test]
fn past_the_cap_a_champion_and_a_master_have_attack_curves_of_their_own() {
    let champion = [1, 2, 3, 4].map(|group| attack("Champion III", 150, group));
    assert_eq!(champion, [14_065.0, 30_945.0, 43_279.0, 53_584.0]);
    let master = [1, 2, 3, 4, 5].map(|group| attack("Master III", 180, group));
    assert_eq!(master, [25_557.0, 25_557.0, 85_925.0, 120_481.0, 187_360.0]);
}

#[test]
fn a_bands_own_curve_is_straight_between_its_points_and_holds_the_last() {
    assert_eq!([177, 220, 240].map(|at| attack("Master III", at, 5)), [178_753.0, 474_670.0, 474_670.0]);
}

#[test]
fn every_band_up_to_paragon_shares_a_lower_curve_6_whose_first_point_is_held_below() {
    assert_eq!(["Champion II", "Master III", "Paragon I"].map(|of| attack(of, 170, 6)), [425_944.0; 3]);
    assert_eq!(attack("Expert I", 80, 6), 223_223.0);
}

#[test]
fn a_shared_curve_takes_no_factor_within_the_rows_that_its_bands_share() {
    assert_eq!(attack("Expert III", 123, 4), 33_743.0);
    assert_eq!(attack("Expert III", 150, 4), 53_584.0);
    assert_eq!(attack("Champion III", 160, 5), 140_880.0);
    assert_eq!([120, 180].map(|at| attack("Master III", at, 7)), [632_867.0, 915_718.0]);
}

#[test]
fn value_and_effect_curves_come_from_the_bands_own_points() {
    // Three tenths of the way from 13,848 to 14,461.
    assert_eq!(stat("Champion II", 113, 4, Stat::CritRate), 14_032.0);
    let master = [1, 4, 5].map(|group| stat("Master III", 180, group, Stat::HealingReceived));
    assert_eq!(master, [8_160.0, 31_315.0, 45_437.0]);
    assert_eq!(stat("Master III", 180, 5, Stat::EffectRes), 26_270.0);
}

#[test]
fn up_to_champion_curve_34_has_a_shield_and_an_affinity_of_its_own() {
    assert_eq!(curve("Champion II", 113, 34, Measure::Shield), 634_853.0);
    // Three tenths of the way from 2,342 to 2,686.
    assert_eq!([Stat::WaterAffinity, Stat::WindAffinity].map(|of| stat("Champion II", 113, 34, of)), [2_445.0; 2]);
}

#[test]
fn flat_damage_reduction_and_ignored_def_are_larger_multiples_up_to_champion() {
    let multiples = |of| [Stat::DamageReduction, Stat::IgnoreDef].map(|measured| stat(of, 170, 4, measured));
    // A third and five sixths of 99,461, and then a sixth and a quarter of 100,351.
    assert_eq!([multiples("Champion III"), multiples("Master III")], [[33_154.0, 82_884.0], [16_725.0, 25_088.0]]);
    assert_eq!(stat("Champion III", 160, 5, Stat::DamageReduction), 140_880.0 / 6.0);
}

#[test]
fn a_curve_without_points_of_its_own_grows_past_the_cap_by_the_bands_factor() {
    // Curve 11 is 56,372 at level 130, and a Champion's attack factors are 1.089 and 1.413.
    assert_eq!([140, 150].map(|at| attack("Champion III", at, 11)), [61_389.0, 79_654.0]);
    let growth = |at| stat("Master III", at, 31, Stat::Def) / stat("Master III", 160, 31, Stat::Def);
    assert_eq!([170, 180, 190].map(|at| (growth(at) * 1e3).round()), [1_309.0, 1_806.0, 2_361.0]);
}

#[test]
fn a_masters_fantomon_past_level_160_does_not_take_paragons_curve() {
    assert_eq!([160, 170].map(|at| attack("Master III", at, 11)), [198_010.0, 269_170.0]);
}

#[test]
fn a_fantomon_below_its_owners_band_reads_the_row_of_its_own_level() {
    assert_eq!(attack("Master III", 120, 11), 46_149.0);
}
