//! Death saves, and the statuses that follow them.

use crate::event::Event;
use crate::fighter::Form;
use crate::scenario::{assert_near, fight, fighter, in_units};
use crate::setup::Member;
use crate::stat::Stat;

/// It goes first, and each of its hits is twice a fighter's max HP.
fn killer(skills: &[&str]) -> Member {
    fighter("Killer", skills).amount(Stat::Atk, 200_000.0).spd(11_000.0)
}

fn with_angel(skills: &[&str]) -> Member {
    fighter("A", skills).pet("Aegiswing", Form::Baby)
}

/// Before anybody else's turn, it casts four times and so gains Clear Heart.
fn with_clear_heart(skills: &[&str]) -> Member {
    fighter("A", &[&["Hum"], skills].concat()).pet("Prismora", Form::Baby).spd(250_000.0)
}

#[test]
fn guardian_angel_saves_its_holder_once_and_its_end_heals_and_unseals() {
    let log = fight([with_angel(&[])], [killer(&["Poke"])]).play();
    assert_eq!((log.saves(), log.heals("Guardian Angel")), (vec![("A", "Guardian Angel")], vec![("A", 50_000.0)]));
    assert_eq!((log.holders("Power Unsealed"), log.fallen(), log.outcome.rounds), (vec!["A"], vec!["A"], 2));
}

#[test]
fn guardian_angel_goes_before_indomitable_will_which_stays_unused() {
    let log = fight([with_angel(&["Indomitable Will"])], [killer(&["Poke"])]).rounds(2).play();
    assert_eq!(log.turns_of("Killer", |event| matches!(event, Event::Saved { .. })), [1, 2]);
    assert_eq!(log.saves(), [("A", "Guardian Angel"), ("A", "Indomitable Will")]);
}

#[test]
fn guardian_angels_heal_is_the_same_at_any_healing_boost() {
    for boost in [0.0, 1.0] {
        let log = fight([with_angel(&[]).share(Stat::HealingBoost, boost)], [killer(&["Smite"])]).play();
        assert_eq!(log.heals("Guardian Angel"), [("A", 50_000.0)]);
    }
}

#[test]
fn indomitable_and_revitalization_cut_true_damage_by_90_percent() {
    let pierced = |first: Vec<Member>| fight(first, [killer(&["Smite", "Pierce"])]).rounds(1).play().amounts("Pierce");
    let reviver = fighter("Sage", &["Resurrection"]).at(9, 7);
    assert_eq!(pierced(vec![fighter("A", &["Indomitable Will"])]), [100.0]);
    assert_eq!(pierced(vec![fighter("A", &[]), reviver]), [100.0]);
}

#[test]
fn indomitable_cuts_only_what_gets_past_a_shield() {
    let hit_for = |atk| {
        let late = fighter("Late", &["Poke"]).amount(Stat::Atk, atk).spd(9_000.0);
        let log = fight([fighter("A", &["Brace", "Indomitable Will"])], [killer(&["Smite"]), late]).rounds(1).play();
        log.read(|event, _| match event {
            Event::Damage { skill, lost, vitals, .. } if skill == "Poke" => Some([*lost, vitals.shield].map(in_units)),
            _ => None,
        })
    };
    // The shield holds 5,000.
    assert_eq!([hit_for(1_000.0), hit_for(6_000.0)], [[[0.0, 4_000.0]], [[100.0, 0.0]]]);
}

#[test]
fn clear_heart_saves_one_allied_fighter_heals_a_fifth_and_advances_its_holder() {
    let first = [with_clear_heart(&[]), fighter("Frail", &[]).hp(50.0).asleep()];
    let log = fight(first, [fighter("B", &["Quake"]).spd(11_000.0)]).rounds(8).play();
    assert_eq!((log.saves(), log.heals("Clear Heart")), (vec![("Frail", "Clear Heart")], vec![("Frail", 10.0)]));
    let advances = log.read(|event, name| match event {
        Event::Tempo { to, share, .. } => Some((name(to), *share)),
        _ => None,
    });
    assert_eq!((advances, log.holders("Clear Heart"), log.fallen()), (vec![("A", 0.3)], vec!["A"], vec!["Frail"]));
}

#[test]
fn clear_heart_saves_its_own_holder_after_the_holders_own_saves() {
    let log = fight([with_clear_heart(&["Potential Rebirth"])], [killer(&["Flurry"])]).rounds(3).play();
    assert_eq!(log.saves(), [("A", "Potential Rebirth"), ("A", "Clear Heart")]);
}

#[test]
fn clear_heart_is_not_spent_on_a_summon() {
    let enemy = fighter("B", &["Tremor"]).amount(Stat::Atk, 20_000.0).spd(11_000.0);
    let log = fight([with_clear_heart(&["Conjure"])], [enemy]).rounds(3).play();
    assert_eq!((log.holders("Clear Heart"), log.fallen(), log.saves()), (vec!["A"], vec!["Familiar"], vec![]));
}

#[test]
fn a_rhythm_saves_and_heals_at_56_percent() {
    let log = fight([fighter("A", &["Vital Rhythm"]).spd(12_000.0)], [killer(&["Smite"])]).play();
    assert_eq!(log.heals("Rhythm"), [("A", 487.2)]);
}

#[test]
fn phoenix_rise_shields_at_56_percent_for_each_burning_cell_and_ends_by_healing_half_of_max_hp() {
    let log = fight([fighter("A", &["Kindle", "Phoenix Rise"]).spd(12_000.0)], [killer(&["Smite"])]).play();
    // Five cells burn, at 1.6% each. The heal's PvP scale is 112%.
    assert_near(log.shields("Phoenix Rise")[0], 4_480.0, 0.02);
    assert_eq!(log.heals("Immolation"), [("A", 56_000.0)]);
}
