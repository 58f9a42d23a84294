//! Summons, Clones and Fantomons.

use crate::event::{Event, Role};
use crate::fighter::Form;
use crate::scenario::{Log, cell, fight, fighter};
use crate::stat::Stat;

fn fades(log: &Log, clock: &str) -> Vec<u16> {
    log.turns_of(clock, |event| matches!(event, Event::Fade { .. }))
}

fn materializations(log: &Log) -> Vec<u16> {
    log.turns_of("A", |event| matches!(event, Event::Appear { role: Role::Fantomon, .. }))
}

#[test]
fn a_summon_appears_on_its_cell_with_shares_of_its_summoners_stats_and_acts_at_once() {
    let log = fight([fighter("A", &["Stonechief Summon"])], [fighter("B", &[]).at(11, 13)]).rounds(1).play();
    // 18% of max HP at the Rare factor of 0.4, and Rock Break's 32% of 70% of ATK.
    assert_eq!((log.arrivals("Stonechief"), log.amounts("Rock Break")), (vec![(cell(11, 12), 7_200.0)], vec![22.4]));
    assert_eq!(log.order(), ["A", "Stonechief", "B"]);
}

#[test]
fn a_summon_is_made_from_the_unbuffed_sheet() {
    let log = fight([fighter("A", &["Void Blessing", "Stonechief Summon"])], [fighter("B", &[])]).rounds(1).play();
    assert_eq!((log.holders("Max HP Boost"), log.arrivals("Stonechief")[0].1), (vec!["A"], 7_200.0));
}

#[test]
fn a_summon_fades_after_five_of_its_own_turns_or_three_with_soul_spark() {
    let life = |skills| fades(&fight([fighter("A", skills)], [fighter("B", &[])]).rounds(6).play(), "Stonechief");
    assert_eq!([life(&["Stonechief Summon"]), life(&["Stonechief Summon", "Soul Spark"])], [[5], [3]]);
}

#[test]
fn the_battlefield_leaves_60_percent_of_damage_on_a_summon() {
    let log =
        fight([fighter("A", &["Treantling Summon"])], [fighter("B", &["Quake"])]).with_battlefield().rounds(1).play();
    assert_eq!(log.hits("Quake"), [("A", 20.0), ("Treantling", 60.0)]);
}

#[test]
fn the_waterling_heals_from_its_own_max_hp_cut_to_a_third() {
    let log = fight([fighter("A", &["Waterling Summon", "Soulfire Protection"])], [fighter("B", &[])]).rounds(1).play();
    // Its max HP is 19% of 100,000 at 0.4.
    assert_eq!([log.heals("Dewdrop"), log.heals("Misty Vapor")], [[("A", 164.65)], [("A", 121.59)]]);
}

#[test]
fn the_totems_aura_raises_the_atk_of_allies_within_four() {
    let first = [fighter("A", &["Frenzy Totem", "Poke"]), fighter("Far", &["Quake"]).at(9, 7)];
    let log = fight(first, [fighter("B", &[]).at(11, 14)]).rounds(1).play();
    assert_eq!([log.amounts("Poke"), log.amounts("Quake")], [[112.0], [100.0]]);
}

#[test]
fn soul_impact_bursts_around_a_summon_that_falls_or_fades() {
    let log = fight([fighter("A", &["Stonechief Summon", "Soul Impact"])], [fighter("B", &[])]).rounds(6).play();
    assert_eq!((log.hit_turns("Stonechief", "Soul Impact"), log.amounts("Soul Impact")), (vec![5], vec![36.75]));
}

#[test]
fn a_clone_has_its_enemys_hp_never_acts_and_lasts_three_of_its_casters_turns() {
    let log = fight([fighter("A", &["Decoy Clone"])], [fighter("B", &[]).at(11, 14).hp(200_000.0)]).rounds(4).play();
    // 16% at the Rare factor of 0.7517.
    assert_eq!((log.arrivals("Clone"), fades(&log, "A")), (vec![(cell(11, 12), 24_054.4)], vec![4]));
    assert!(!log.order().contains(&"Clone"));
}

#[test]
fn what_a_clone_loses_its_enemy_loses_in_full_past_def_and_with_the_overflow() {
    let enemy = fighter("B", &[]).at(11, 14).hp(200.0).amount(Stat::Def, 100.0);
    let log = fight([fighter("A", &["Decoy Clone", "Poke"])], [enemy]).rounds(1).play();
    // The Clone has 60% of the DEF, and only 24 HP.
    assert_eq!([log.hits("Poke"), log.hits("Connection")], [[("Clone", 62.5)], [("B", 62.5)]]);
}

#[test]
fn a_clones_debuffs_pass_to_its_enemy_when_it_goes() {
    let log = fight([fighter("A", &["Decoy Clone", "Drag", "Poke"])], [fighter("B", &[]).at(11, 14).hp(200.0)])
        .rounds(1)
        .play();
    assert_eq!(log.holders("Slow 2"), ["Clone", "B"]);
}

#[test]
fn no_second_clone_connects_to_the_same_enemy() {
    let log =
        fight([fighter("A", &["Decoy Clone"]), fighter("C", &["Decoy Clone"])], [fighter("B", &[])]).rounds(1).play();
    assert_eq!(log.arrivals("Clone").len(), 1);
}

#[test]
fn unhit_an_adult_nyxarchon_comes_out_after_its_owners_first_turn_and_an_aegiswing_after_the_fourth() {
    let turns =
        |pet, form| materializations(&fight([fighter("A", &[]).pet(pet, form)], [fighter("B", &[])]).rounds(6).play());
    assert_eq!([turns("Nyxarchon", Form::Adult), turns("Aegiswing", Form::Adult)], [[1], [4]]);
    assert_eq!(turns("Nyxarchon", Form::Baby), [0; 0]);
}

#[test]
fn each_percent_of_hp_lost_is_six_fantasmia() {
    // Aegiswing lacks 175, which is just over 29% of max HP.
    let turns = |hp| {
        let owner = fighter("A", &[]).pet("Aegiswing", Form::Adult).hp(hp).asleep();
        let log = fight([owner], [fighter("B", &["Poke"])]).play();
        log.turns_of("B", |event| matches!(event, Event::Appear { role: Role::Fantomon, .. }))[0]
    };
    assert_eq!([100.0 / 0.292, 100.0 / 0.291].map(turns), [1, 2]);
}

#[test]
fn an_adult_appears_in_front_of_its_owner_or_behind_and_takes_full_damage() {
    let play = |pet| {
        let owner = fighter("A", &[]).pet(pet, Form::Adult);
        fight([owner], [fighter("B", &["Quake"]).at(11, 14)]).with_battlefield().rounds(11).play()
    };
    let [front, behind] = ["Nyxarchon", "Mandragora"].map(play);
    assert_eq!(
        [front.arrivals("Nyxarchon")[0], behind.arrivals("Mandragora")[0]],
        [(cell(11, 11), 42_750.0), (cell(11, 9), 33_750.0)]
    );
    assert_eq!(front.hits("Quake")[..2], [("A", 20.0), ("Nyxarchon", 100.0)]);
}

#[test]
fn requiem_blast_follows_a_damaging_technique_twice_in_two_turns() {
    let log = fight([fighter("A", &["Poke", "Jab"]).pet("Nyxarchon", Form::Baby)], [fighter("B", &[])]).play();
    assert_eq!((log.hit_turns("A", "Requiem Blast"), log.amounts("Requiem Blast")), (vec![1, 3], vec![44.99; 4]));
}

#[test]
fn the_young_pet_rests_while_the_adult_is_out_and_is_back_when_it_falls() {
    let blasts = |atk| {
        let enemy = fighter("B", &["Quake"]).amount(Stat::Atk, atk).spd(900.0);
        let owner = fighter("A", &["Poke"]).pet("Nyxarchon", Form::Adult);
        fight([owner], [enemy]).play().hit_turns("A", "Requiem Blast")
    };
    assert_eq!([blasts(1.0), blasts(50_000.0)], [vec![1], vec![1, 4, 5]]);
}

#[test]
fn guardian_angel_restores_half_of_the_lost_hp_after_three_turns() {
    let log = fight([fighter("A", &[]).pet("Aegiswing", Form::Baby)], [fighter("B", &["Poke"])]).play();
    assert_eq!((log.heals("Guardian Angel"), log.holders("Power Unsealed")), (vec![("A", 100.0)], vec!["A"]));
}

#[test]
fn the_switch_turns_fantomons_off_and_their_caveats_with_them() {
    let mut setup = fight([fighter("A", &["Poke"]).pet("Nyxarchon", Form::Adult)], [fighter("B", &[])]);
    assert_eq!(setup.clone().matchup().caveats()[0].name, "Nyxarchon");
    setup.switches.pets = false;
    let bare = fight([fighter("A", &["Poke"])], [fighter("B", &[])]);
    assert_eq!((setup.clone().matchup().caveats(), setup.play().events), (&[][..], bare.play().events));
}
