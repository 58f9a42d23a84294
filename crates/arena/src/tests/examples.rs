//! The worked examples that the game's fan references give for its formulas, and their known facts.

use super::content;
use crate::battle_sheet;
use crate::content::{Card, Effect, Measure};
use crate::event::{Event, Role, Roll};
use crate::factors::Factors;
use crate::fighter::{Equipped, Fighter};
use crate::formula::{self, Battlefield, DamageInput};
use crate::rank::Rank;
use crate::scenario::{Log, assert_near, fight, fighter, level};
use crate::setup::Member;
use crate::stat::{Element, Pair, Stat};

const GOVERNOR: f64 = 2.945 / 3.575;

/// Its other skills fill the slots and change nothing that is measured here.
fn champion(first: &str, at: u64, ranks: [u64; 8], rows: &[(Stat, f64, f64)], (affinity, aegis): (f64, f64)) -> Member {
    let idle = ["Rush", "Conjure", "Root", "Soul Spark", "Relentless Frenzy", "Soul Impact", "Resurrection"];
    let mut member = fighter("", &[&[first][..], &idle].concat());
    let fighter = &mut member.fighter;
    fighter.level = level(at);
    fighter.bases = content().tables.bases(fighter.rank, level(at));
    for (skill, rank) in fighter.techniques.iter_mut().chain(&mut fighter.charms).zip(ranks) {
        skill.rank = rank.try_into().unwrap();
        skill.level = level(at);
    }
    fighter.sheet = Fighter::blank_sheet();
    for &(stat, share, flat) in rows {
        fighter.sheet[stat] = Pair { share, flat };
    }
    for (add, cut) in Element::MAGICAL.into_iter().filter_map(Element::stats) {
        fighter.sheet[add] = Pair::flat(affinity);
        fighter.sheet[cut] = Pair::flat(aegis);
    }
    member.share(Stat::PvpBonus, 0.096).share(Stat::PvpRes, 0.096)
}

#[rustfmt::skip]
fn x(skill: &str, rank: u64) -> Member {
    use Stat::*;
    champion(skill, 113, [rank, 22, 20, 44 - rank, 24, 21, 18, 19], &[
        (Hp, 0.0, 1_800_000.0), (Atk, 0.0, 500_000.0), (Def, 0.0, 350_000.0), (Spd, 0.0, 360_000.0),
        (ElementalMastery, 0.0, 80_000.0), (PhysicalMastery, 0.0, 10_000.0),
        (ElementalRes, 0.0, 15_000.0), (PhysicalRes, 0.0, 12_000.0),
        (CritRate, 0.4, 20_000.0), (CritDmg, 0.9, 0.0), (CritRes, 0.25, 0.0),
        (BlockRate, 0.1, 0.0), (BlockEfficiency, 1.0, 0.0), (Accuracy, 0.3, 0.0),
        (DmgBoost, 0.28, 0.0), (DmgRes, 0.18, 0.0), (HealingBoost, 0.4, 0.0),
        (EffectHit, 0.0, 60_000.0), (EffectRes, 0.0, 10_000.0),
    ], (9_000.0, 7_000.0))
}

#[rustfmt::skip]
fn y(skill: &str) -> Member {
    use Stat::*;
    champion(skill, 112, [20, 18, 21, 17, 25, 19, 16, 20], &[
        (Hp, 0.0, 2_000_000.0), (Atk, 0.0, 390_000.0), (Def, 0.0, 450_000.0), (Spd, 0.0, 330_000.0),
        (ElementalMastery, 0.0, 8_000.0), (PhysicalMastery, 0.0, 12_000.0),
        (ElementalRes, 0.0, 25_000.0), (PhysicalRes, 0.0, 16_000.0),
        (CritRate, 0.2, 0.0), (CritDmg, 0.6, 0.0), (CritRes, 0.35, 0.0),
        (BlockRate, 0.8, 15_000.0), (BlockEfficiency, 1.2, 0.0), (Accuracy, 0.2, 0.0),
        (DmgBoost, 0.25, 0.0), (DmgRes, 0.36, 0.0), (HealingBoost, 0.1, 0.0),
        (EffectHit, 0.0, 20_000.0), (EffectRes, 0.0, 30_000.0),
    ], (8_000.0, 8_500.0))
}

fn factors(Member { fighter, .. }: &Member) -> Factors {
    Factors::new(&fighter.sheet, &fighter.bases)
}

/// X's Meteoric Flames on Y.
fn meteor(roll: Roll, round: u16, on_x: &[(Stat, Pair)], on_y: &[(Stat, Pair)]) -> f64 {
    let x = x("Meteoric Flames", 24);
    let y = y("Poke");
    let equipped = &x.fighter.techniques[0];
    let skill = &content().skills[&equipped.id];
    let Card::Technique(technique) = &skill.card else { panic!("it is a Technique") };
    let Effect::Damage(damage) = &technique.hits[0].does[0] else { panic!("it deals damage first") };
    let scale = skill.scale(&content().tables, x.fighter.rank, equipped);
    let blow = DamageInput {
        stat: 500_000.0,
        numbers: scale.pair(&damage.percent, &damage.flat, Measure::Damage) * GOVERNOR,
        element: technique.element,
        roll,
        stage: Battlefield::in_round(round).damage[Role::Fighter],
        technique: true,
        on_fighter: true,
        hp_share: 1.0,
    };
    let [x, y] = [(x.clone(), on_x), (y, on_y)].map(|(mut member, statuses)| {
        for &(stat, pair) in statuses {
            member.fighter.sheet[stat] += pair;
        }
        member
    });
    formula::damage(&blow, &factors(&x), &factors(&y)).floor()
}

/// The first amount that `read` finds in a round.
fn in_round(log: &Log, wanted: u16, read: impl Fn(&Event) -> Option<u64>) -> Option<u64> {
    let from = log.events.iter().skip_while(|event| !matches!(event, Event::Round { round, .. } if *round == wanted));
    from.skip(1).take_while(|event| !matches!(event, Event::Round { .. })).find_map(read)
}

#[test]
fn the_governor_cuts_ranks_ahead_of_the_servers_age_and_bursts_beyond_a_tenth_of_a_health_bar() {
    assert_near(fight([x("Poke", 24)], [y("Poke")]).matchup().governor(), 0.823_776, 1e-6);
    assert_near(fight([x("Poke", 24)], [x("Poke", 24)]).matchup().governor(), 0.299_615, 1e-6);
}

#[test]
fn a_plain_hit() {
    assert_eq!(meteor(Roll::Plain, 1, &[], &[]), 80_502.0);

    let plain = |event: &Event| match event {
        Event::Damage { skill, roll: Roll::Plain, amount, .. } if skill == "Meteoric Flames" => Some(*amount),
        _ => None,
    };
    let [mut x, mut y] = [x("Meteoric Flames", 24), y("Poke")];
    // With no other Technique, and the same mean rank, there is no summon to draw the fire.
    x.fighter.techniques.truncate(1);
    y.fighter.techniques.truncate(1);
    let log = fight([x], [y]).with_battlefield().play_until(|log| in_round(log, 2, plain).is_some());
    assert_eq!(in_round(&log, 2, plain), Some(80_502));
}

#[test]
fn a_crit_with_flat_crit_damage_and_a_status_bonus() {
    let x = x("Poke", 24);
    let y = y("Poke");
    assert_near(formula::block_chance(&factors(&x), &factors(&y)), 0.701_952, 1e-6);
    assert_near(formula::crit_chance(&factors(&x), &factors(&y)), 0.360_940, 1e-6);
    let on_x = [(Stat::CritDmg, Pair::flat(30_000.0)), (Stat::DamageDealt, Pair::share(0.238))];
    assert_eq!(meteor(Roll::Crit, 1, &on_x, &[]), 167_730.0);
}

#[test]
fn a_block_in_round_14_with_flat_efficiency_and_status_resistance() {
    let on_y = [(Stat::BlockEfficiency, Pair::flat(20_000.0)), (Stat::DamageReduction, Pair::share(0.15))];
    assert_eq!(meteor(Roll::Block, 14, &[], &on_y), 86_839.0);
}

#[test]
fn the_chances_of_a_debuff_and_of_a_stun() {
    let x = x("Poke", 24);
    let y = y("Poke");
    let (x_bases, y_bases) = (x.fighter.bases, y.fighter.bases);
    let x = factors(&x);
    let y = factors(&y);
    assert_near(0.5 * formula::effect_ratio(&x, &y), 0.677_549, 1e-6);
    assert_near(
        0.4 * formula::effect_ratio(&y, &x) * formula::ailment_ratio(&y_bases, &x_bases, true, 0),
        0.146_339,
        1e-6,
    );
}

/// The Technique goes every round, since the examples are not about its cooldown.
fn every_round(first: [Member; 2], second: Member, round: u16, read: impl Fn(&Event) -> Option<u64> + Copy) -> u64 {
    let log = |spd| {
        let [caster, friend] = first.clone();
        fight([caster.spd(spd), friend], [second.clone()]).with_battlefield().rounds(round).play()
    };
    (30..60).find_map(|spd| in_round(&log(f64::from(spd) * 1e4), round, read)).expect("a cast in that round")
}

fn alone(mut member: Member) -> Member {
    member.fighter.techniques.truncate(1);
    member.fighter.charms.clear();
    member
}

#[test]
fn a_heal_early_and_in_round_13() {
    // Ranks of 20 on both sides give the examples' governor.
    let healer = alone(x("Healing Touch", 20));
    let hurt = y("Poke");
    let enemy = alone(y("Guardian Ring"));
    let mut hurt = alone(hurt);
    hurt.fighter.techniques.clear();
    hurt.fighter.charms = fighter("", &["Soulfire Protection"]).fighter.charms;
    let heal = |event: &Event| if let Event::Heal { amount, .. } = event { Some(*amount) } else { None };
    assert_eq!(
        [2, 13].map(|round| every_round([healer.clone(), hurt.clone()], enemy.clone(), round, heal)),
        [47_544, 28_526]
    );
}

#[test]
fn a_shield_early_and_in_round_15() {
    let caster = alone(y("Guardian Ring"));
    let idle = alone(x("Healing Touch", 20));
    let shield = |event: &Event| if let Event::Shield { amount, .. } = event { Some(*amount) } else { None };
    assert_eq!(
        [1, 15].map(|round| every_round([caster.clone(), idle.clone()], idle.clone(), round, shield)),
        [76_208, 15_241]
    );
}

#[test]
fn the_turn_interval() {
    let scale = content().tables.rank(Rank::try_from(11).unwrap()).speed_scale;
    let [x, y, slowed] = [360_000.0, 330_000.0, 0.7 * 330_000.0].map(|spd| formula::interval(spd, scale));
    assert_near(x, 166.6667, 1e-4);
    assert_near(y, 174.0777, 1e-4);
    assert_near(y + slowed, 382.1403, 1e-4);
}

/// Whether Y's second turn comes before the first of a marker that is due at `time`.
fn slowed_y_acts_again_before(time: f64, advanced: bool) -> bool {
    let due_at = |time: f64| formula::power(100_000.0 / time, 2);
    let helper = fighter("Helper", if advanced { &["Rush"] } else { &[] }).spd(due_at(200.0)).at(9, 14);
    let first = [fighter("X", &["Drag"]).spd(360_000.0), fighter("Marker", &[]).spd(due_at(time))];
    let log = fight(first, [fighter("Y", &[]).spd(330_000.0), helper]).play();
    log.order().iter().take_while(|&&name| name != "Marker").filter(|&&name| name == "Y").count() == 2
}

#[test]
fn a_slow_counts_from_the_next_wait_and_an_advance_takes_a_share_of_the_whole_interval() {
    assert_eq!([382.13, 382.15].map(|time| slowed_y_acts_again_before(time, false)), [false, true]);
    assert_eq!([340.52, 340.54].map(|time| slowed_y_acts_again_before(time, true)), [false, true]);
}

#[test]
fn block_awareness_at_rank_25_takes_a_block_rate_of_79_56_to_166() {
    let mut fighter = x("Poke", 24).share(Stat::BlockRate, 0.7956).fighter;
    let charm = crate::scenario::fighter("", &["Block Awareness"]).fighter.charms[0];
    fighter.charms[0] = Equipped { rank: 25.try_into().unwrap(), level: level(113), ..charm };
    let sheet = battle_sheet(content(), &fighter);
    assert_near(Factors::new(&sheet, &fighter.bases).share(Stat::BlockRate), 1.6626, 1e-4);
}

#[test]
fn the_pvp_scalers_of_a_level_130_champion_are_1_14_and_1_31() {
    let bases = content().tables.bases(Rank::try_from(12).unwrap(), level(130));
    assert_near(bases.pvp_scaler(), 1.14, 1e-9);
    assert_near(bases.class_scaler(), 1.31, 0.005);
}

#[test]
fn an_expert_past_level_100_has_the_bases_of_its_own_band() {
    let bases = content().tables.bases(Rank::try_from(9).unwrap(), level(120));
    assert_eq!([bases.mastery, bases.affinity, bases.value, bases.effect], [41_509.0, 7_567.0, 33_726.0, 29_978.0]);
}
