//! Each Fantomon's own figures and rules. `saves.rs` has their death saves.

use itertools::Itertools;

use super::{content, known_entries};
use crate::content::{Basis, Effect, Hit};
use crate::event::{Event, Role, Roll};
use crate::fighter::Form;
use crate::rank::Quality;
use crate::scenario::{Log, assert_near, fight, fighter};
use crate::setup::Member;
use crate::stat::Stat;

/// Curve 11 at level 120.
const CURVE: f64 = 46_149.0;

fn owner(pet: &str, form: Form, skills: &[&str]) -> Member {
    fighter("A", skills).pet(pet, form)
}

/// The owner of a Rare level 120 baby, with so little ATK and DEF that flat parts stand out.
fn slight(pet: &str, skills: &[&str]) -> Member {
    owner(pet, Form::Baby, skills).raised(120, Quality::Rare).points(Stat::Atk, 1_000.0).points(Stat::Def, 1_000.0)
}

/// An owner's ATK, DEF, max HP and SPD after some idle turns.
fn stats_after(owner: Member, turns: u16) -> [f64; 4] {
    fight([owner], [fighter("B", &[]).asleep()]).after_passes(turns).units[0].core
}

/// Returns the ATK, DEF, max HP and SPD of an owner's adult Fantomon.
fn adult_stats(owner: Member) -> [f64; 4] {
    fight([owner], [fighter("B", &[]).asleep()]).after_passes(10).units[2].core
}

fn is_adult(event: &Event) -> bool {
    matches!(event, Event::Appear { role: Role::Fantomon, .. })
}

#[test]
fn a_flat_part_is_the_pets_own_multiplier_for_its_quality_and_only_yoldra_has_the_class_ladder() {
    for (pet, skill, quality, flat) in [
        // 0.7071 of the curve.
        ("Nyxarchon", "Requiem Blast", Quality::Mythic, 32_632.0),
        ("Nyxarchon", "Requiem Blast", Quality::Immortal, 0.8999 * CURVE),
        ("Falko", "Golden Flash", Quality::Immortal, 0.2088 * CURVE),
        ("Zeioletus", "Lotus Step", Quality::Immortal, 0.6811 * CURVE),
        ("Terragon", "Sandstone Shot", Quality::Immortal, 0.9505 * CURVE),
        ("Kels", "Purging Spell", Quality::Immortal, 1.1875 * CURVE),
        ("Chomusuke", "Just a Kitty?", Quality::Immortal, 0.7511 * CURVE),
        ("Hexitty", "Growing Ghostfire", Quality::Immortal, 1.721 * CURVE),
        ("Mumpkin", "Bandages & Pumpkins", Quality::Immortal, 0.812 * CURVE),
        ("Yoldra", "Icefall", Quality::Immortal, 0.66 * 19.0 * 632_867.0),
    ] {
        let owner = owner(pet, Form::Baby, &["Poke"]).raised(120, quality).points(Stat::Atk, 1.0);
        assert_near(fight([owner], [fighter("B", &[])]).play().points(skill)[0], flat, 2.0);
    }
}

#[test]
fn every_pet_heal_and_shield_that_is_sized_from_max_hp_or_def_is_a_third_in_pvp() {
    let scales = content().fantomons.values().flat_map(|pet| {
        let creature = pet.adult.iter().map(|adult| content().creature(adult.creature.id()));
        let passives = creature.clone().flat_map(|creature| &creature.holds).chain([&pet.support]);
        let triggered = passives.flat_map(|status| &content().status(status.id()).triggers).flat_map(|on| &on.hits);
        let cast = creature.flat_map(|creature| &creature.techniques).flat_map(|technique| &technique.hits);
        triggered.chain(cast).flat_map(Hit::effects).filter_map(|effect| match effect {
            Effect::Heal(heal) if heal.of != Some(Basis::MissingHp) => Some((&*pet.name, heal.pvp.get())),
            Effect::Shield(shield) => Some((&*pet.name, shield.pvp.get())),
            _ => None,
        })
    });
    let pets = ["Boaro", "Mandragora", "Armopi", "Herbote", "Pandarial", "Cabbage Dog", "Prismora", "Mumpkin"];
    let scales = scales.collect_vec();
    for &(pet, scale) in &scales {
        assert_eq!(scale, 0.3333, "{pet}");
    }
    let known = known_entries::fantomons().map(|pet| &*pet.name);
    assert_eq!(known.filter(|&name| scales.iter().any(|&(pet, _)| pet == name)).collect_vec(), pets);

    let log = fight([owner("Herbote", Form::Baby, &["Soulfire Protection"])], [fighter("B", &[])]).play();
    assert_eq!(log.heals("Emergency Aid")[0], ("A", 206.65));
}

#[test]
fn each_adult_has_its_own_shares_of_its_owners_stats_and_of_four_times_curve_11() {
    let fixed = [10.0 / 3.0, 10.0 / 3.0, 50.0 / 3.0, 8.0 / 3.0].map(|multiple| multiple * CURVE);
    let sheet = [4e5, 3e5, 2e6, 2e5];
    for (pet, shares) in [
        ("Nyxarchon", [0.671, 0.5795, 0.4275, 0.61]),
        ("Pandarial", [0.6588, 0.549, 0.486, 0.5734]),
        ("Aegiswing", [0.5185, 0.671, 0.495, 0.5795]),
        ("Boaro", [0.3825, 0.5175, 0.275, 0.405]),
    ] {
        let owner = owner(pet, Form::Adult, &[]).raised(120, Quality::Divine);
        let owner = Stat::CORE.into_iter().zip(sheet).fold(owner, |owner, (stat, points)| owner.points(stat, points));
        for (at, found) in adult_stats(owner).into_iter().enumerate() {
            assert_near(found, shares[at] * (sheet[at] + fixed[at]), 0.51);
        }
    }
}

#[test]
fn an_adult_cannot_be_given_a_stat_boost() {
    let log = fight([owner("Nyxarchon", Form::Adult, &["Conjure", "Bolster"])], [fighter("B", &[])]).rounds(2).play();
    assert_eq!(log.arrivals("Nyxarchon").len(), 1);
    assert_eq!(log.holders("Valor Surge"), ["A", "Familiar", "A", "Familiar"]);
}

#[test]
fn an_adult_whose_gauge_fills_as_its_owners_turn_starts_is_out_before_the_first_cast() {
    // Aegiswing lacks 175. The Burn is worth 120 when it is lit, and 120 more as the turn starts.
    let owner = owner("Aegiswing", Form::Adult, &["Hum"]).hp(50.0);
    let log = fight([owner], [fighter("B", &["Kindle"]).spd(11_000.0)]).rounds(1).play();
    let before = Log { events: log.events.iter().take_while(|event| !is_adult(event)).cloned().collect(), ..log };
    assert_eq!((before.order(), before.casts()), (vec!["B", "A"], vec!["Kindle"]));
}

#[test]
fn an_adult_does_not_interrupt_the_cast_that_fills_its_gauge_but_is_out_for_the_next() {
    let owner = owner("Nyxarchon", Form::Adult, &[]).hp(1_000.0).asleep();
    let log = fight([owner], [fighter("B", &["Flurry", "Hum"])]).rounds(1).play();
    let before = Log { events: log.events.iter().take_while(|event| !is_adult(event)).cloned().collect(), ..log };
    assert_eq!((before.amounts("Flurry"), before.casts()), (vec![100.0; 2], vec!["Flurry"]));
}

#[test]
fn retribution_takes_8_points_off_crit_rate_and_accuracy() {
    let chance = |judge: Member, victim: Member, roll| {
        fight([judge], [victim]).rounds(1).frequency(|log| log.rolls("Poke") == [roll])
    };
    let judge = fighter("A", &["Judge"]);
    let victim = fighter("B", &["Poke"]);
    assert_eq!(
        chance(judge.clone(), victim.clone().share(Stat::CritRate, 0.58).share(Stat::Accuracy, 0.08), Roll::Crit),
        0.5
    );
    assert_eq!(chance(judge.share(Stat::BlockRate, 0.42), victim, Roll::Block), 0.5);
}

#[test]
fn power_unsealed_and_yearward_cloud_give_points_as_well_as_percentages() {
    // With a value base of 1, a single point is 100%.
    let rolls = |mut owner: Member, enemy: Member| {
        owner.fighter.bases.value = 1.0;
        fight([owner], [enemy]).rounds(20).play().rolls("Poke")
    };
    let blocker = fighter("B", &[]).share(Stat::BlockRate, 1.0);
    assert_eq!(rolls(slight("Aegiswing", &["Poke"]), blocker)[3..], [Roll::Crit; 17]);
    assert_eq!(rolls(slight("Luminarch Steed", &[]), fighter("B", &["Poke"])), [Roll::Block; 20]);
}

#[test]
fn ink_burst_adds_flat_damage_and_yearward_cloud_takes_some_off() {
    let dealt = fight([slight("Pandarial", &["Poke"])], [fighter("B", &[])]).play().points("Poke")[0];
    assert_near(dealt, (1_000.0 + 0.2375 * CURVE / 3.0) * 1.1, 1.0);

    let enemy = fighter("B", &["Poke"]).points(Stat::Atk, 1e5).share(Stat::Accuracy, 1.0);
    let taken = fight([slight("Luminarch Steed", &[]).points(Stat::Def, 0.0)], [enemy]).play().points("Poke")[0];
    assert_near(taken, (1e5 - 0.2666 * CURVE / 6.0) / 1.0712, 1.0);
}

#[test]
fn fragility_adds_5_percent_to_damage_taken() {
    let log = fight([owner("Pandarial", Form::Adult, &["Poke"])], [fighter("B", &[]).asleep()]).rounds(4).play();
    assert_eq!(log.amounts("Poke").into_iter().dedup().collect_vec(), [110.0, 115.0]);
}

#[test]
fn emerald_dew_heals_an_ally_within_four_as_that_allys_turn_starts() {
    let near = owner("Pandarial", Form::Adult, &["Soulfire Protection"]).at(13, 10);
    let far = fighter("Far", &["Soulfire Protection"]).at(9, 7);
    let log = fight([near, far], [fighter("B", &[]).at(13, 11)]).rounds(4).play();
    // A third of 6% of the adult's max HP, which is 48.6% of its owner's.
    assert_eq!(log.heals("Emerald Dew"), [("A", 971.9); 2]);
    let starts = log.events.iter().tuple_windows().filter(|(_, next)| matches!(next, Event::Heal { .. }));
    assert_eq!(starts.filter(|(event, _)| matches!(event, Event::Turn { unit, .. } if unit.0 == 0)).count(), 2);
}

#[test]
fn within_two_pandarials_auras_only_the_newer_heals() {
    let second = fighter("C", &[]).pet("Pandarial", Form::Adult).hp(200_000.0);
    let first = [owner("Pandarial", Form::Adult, &["Soulfire Protection"]), second];
    assert_eq!(fight(first, [fighter("B", &[])]).rounds(3).play().heals("Emerald Dew"), [("A", 1_943.81)]);
}

#[test]
fn purity_stops_the_first_debuff_but_not_the_second_and_reduces_no_damage() {
    let enemy = fighter("B", &["Poke", "Drag", "Hobble"]);
    let log = fight([owner("Prismora", Form::Baby, &[])], [enemy]).rounds(1).play();
    assert_eq!((log.amounts("Poke"), log.holders("Slow 2"), log.holders("Cripple")), (vec![100.0], vec![], vec!["A"]));
}

#[test]
fn purity_stops_an_ailment_and_cannot_be_dispelled() {
    let dispeller = fighter("B", &["Poke", "Daze"]).pet("Kels", Form::Baby);
    let log = fight([owner("Prismora", Form::Baby, &[])], [dispeller]).rounds(1).play();
    let warded = log.read(|event, name| match event {
        Event::Warded { unit, skill, status } => Some((name(unit), &**skill, &**status)),
        _ => None,
    });
    assert_eq!((warded, log.holders("Stun")), (vec![("A", "Purity", "Stun")], vec![]));
}

#[test]
fn each_technique_that_neither_damages_nor_summons_gives_a_stack_of_prismatic_gleam_up_to_four() {
    let taken = |skills| {
        let log = fight([owner("Prismora", Form::Baby, skills)], [fighter("B", &["Quake"])]).rounds(5).play();
        log.hits("Quake").into_iter().filter(|hit| hit.0 == "A").map(|hit| hit.1).collect_vec()
    };
    // Each stack adds 2.73% to the divisor.
    assert_eq!(taken(&["Hum"]), [97.34, 94.82, 92.43, 90.16, 90.16]);
    assert_eq!(taken(&["Shove"])[0], 97.34);
    assert_eq!(taken(&["Poke", "Conjure"]), [100.0; 5]);
}

#[test]
fn each_stack_of_sleep_gives_def_and_the_seventh_turns_them_into_pava() {
    let flat = CURVE * 5.0 / 6.0;
    let [sleeping, awake, later] = [6, 7, 15].map(|turns| stats_after(slight("Cabbage Dog", &[]), turns));
    assert_near(sleeping[1], 1_120.0 + 6.0 * 0.08 * flat, 0.01);
    assert_near(awake[0], 1_100.0 + 0.32 * flat, 0.01);
    assert_eq!((sleeping[0], awake[1], later), (1_000.0, awake[0], awake));
}

#[test]
fn growing_ghostfire_gains_a_fifth_with_each_stack_and_the_fourth_gives_a_damage_bonus() {
    let log = fight([owner("Hexitty", Form::Baby, &[])], [fighter("B", &[])]).rounds(12).play();
    let amounts = log.amounts("Growing Ghostfire");
    // The bonus is 16.43%, and ten stacks make three times.
    assert_eq!((&amounts[..5], &amounts[10..]), (&[86.05, 103.26, 120.47, 137.68, 180.34][..], &[300.56; 2][..]));
}

#[test]
fn hexittys_burn_has_its_own_damage() {
    let setup = fight([owner("Hexitty", Form::Adult, &[])], [fighter("B", &[])]);
    // 45% of the adult's ATK, which is 70.15% of its owner's.
    assert_eq!(setup.play_until(|log| !log.amounts("Burn").is_empty()).amounts("Burn")[0], 31.57);
}

#[test]
fn an_adult_falko_or_terragon_has_a_stronger_support_skill_and_terragons_cuts_less_atk() {
    let play = |pet, form| fight([owner(pet, form, &["Jab"])], [fighter("B", &["Poke"])]).rounds(1).play();
    let forms = [Form::Baby, Form::Adult];
    assert_eq!(forms.map(|form| play("Falko", form).amounts("Golden Flash")), [[10.07], [13.01]]);
    assert_eq!(forms.map(|form| play("Terragon", form).amounts("Sandstone Shot")), [[45.88], [71.44]]);
    assert_eq!(forms.map(|form| play("Terragon", form).amounts("Poke")), [[75.0], [82.0]]);
}

#[test]
fn sylvaeries_buffs_and_armopis_stacks_have_flat_parts() {
    let [atk, _, _, spd] = stats_after(slight("Sylvaerie", &[]), 1);
    assert_near(atk, 1_060.0 + 0.192 * CURVE * 5.0 / 6.0, 0.01);
    assert_near(spd, 10_350.0 + 0.112 * CURVE * 2.0 / 3.0, 0.01);
    assert_near(stats_after(slight("Armopi", &[]), 2)[1], 1_070.0 + 2.0 * 0.112 * CURVE * 5.0 / 6.0, 0.01);
}

#[test]
fn boaros_and_armopis_shields_have_flat_parts() {
    let shield =
        |pet, skill| fight([slight(pet, &["Soulfire Protection"])], [fighter("B", &[])]).play().points(skill)[0];
    assert_near(shield("Boaro", "Mountain Protection"), (60.0 + 0.0084 * CURVE * 50.0 / 3.0) * 0.3333, 1.0);
    assert_near(shield("Armopi", "Armor Protection"), (75.0 + 0.012 * CURVE * 50.0 / 3.0) * 0.3333, 1.0);
}

#[test]
fn luminous_ward_covers_fighters_only() {
    let log = fight([owner("Luminarch Steed", Form::Adult, &["Conjure"])], [fighter("B", &[])]).rounds(7).play();
    assert_eq!(log.holders("Luminous Ward"), ["A"]);
}
