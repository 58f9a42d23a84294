//! Hits whose results come from the damage routine of the game's client: ATK 1,000 and 125% against DEF 300.

use crate::event::Roll;
use crate::factors::Factors;
use crate::formula::{self, DamageInput};
use crate::scenario::{assert_near, fight, fighter, level, rank};
use crate::setup::Member;
use crate::stat::{Element, Pair, Stat};

fn attacker(skill: &str) -> Member {
    fighter("A", &[skill]).points(Stat::Atk, 1_000.0)
}

fn target() -> Member {
    fighter("B", &[]).points(Stat::Def, 300.0)
}

fn with(mut member: Member, stat: Stat, share: f64, flat: f64) -> Member {
    member.fighter.sheet[stat] = Pair { share, flat };
    member
}

fn damage(attacker: Member, target: Member) -> f64 {
    let log = fight([attacker], [target]).rounds(1).play();
    log.points(log.casts()[0])[0]
}

fn crit(share: f64, flat: f64) -> f64 {
    let attacker = with(attacker("Sample").share(Stat::CritRate, 1.0), Stat::CritDmg, share, flat);
    damage(attacker, target().share(Stat::CritRes, 0.0))
}

fn block(share: f64, flat: f64) -> f64 {
    damage(attacker("Sample"), with(target().share(Stat::BlockRate, 1.0), Stat::BlockEfficiency, share, flat))
}

#[test]
fn a_plain_hit_is_its_share_of_atk_times_atk_over_atk_and_def() {
    assert_eq!(damage(attacker("Sample"), target()), 961.0);
    assert_eq!(damage(attacker("Sample").points(Stat::Atk, 2_500.0), target()), 2_790.0);
}

#[test]
fn a_crit_is_at_least_1_3_times_and_a_block_at_most_two_thirds() {
    // The client's arithmetic falls just short of 1,250.
    assert_near(crit(0.0, 0.0), 1_249.0, 1.0);
    assert_eq!(block(0.0, 0.0), 641.0);
}

#[test]
fn flat_crit_dmg_and_flat_block_efficiency_follow_the_coefficient_and_skip_def() {
    assert_eq!([crit(1.7, 71.0), block(1.7, 71.0)], [2_835.0, 323.0]);
}

#[test]
fn a_skills_flat_part_goes_through_def() {
    let mut novice = attacker("Flat Sample");
    novice.fighter.rank = rank("No Rank");
    assert_eq!(damage(novice, target()), 1_016.0);
}

#[test]
fn a_hit_sized_from_an_amount_goes_through_def_and_may_come_to_nothing() {
    let of = |amount: f64| damage(attacker("Amount Sample").points(Stat::Hp, 2.0 * amount), target());
    assert_eq!([of(700.0), of(1.0)], [538.0, 0.0]);
}

#[test]
fn a_hit_based_on_max_hp_still_sets_atk_against_def() {
    assert_eq!(damage(attacker("HP Sample").points(Stat::Hp, 10_000.0), target()), 9_615.0);
}

#[test]
fn flat_reduction_leaves_a_tenth_and_each_negative_resistance_gives_at_most_ten_times() {
    fn factors(Member { fighter, .. }: &Member) -> Factors {
        Factors::new(&fighter.sheet, &fighter.bases)
    }
    let target = with(target().share(Stat::DmgRes, -2.0), Stat::DamageReduction, -2.0, 1e6);
    let blow = DamageInput {
        stat: 1_000.0,
        numbers: Pair::share(1.25),
        element: Element::Physical,
        roll: Roll::Plain,
        stage: 1.0,
        technique: true,
        on_fighter: true,
        hp_share: 1.0,
    };
    assert_eq!(formula::damage(&blow, &factors(&attacker("Sample")), &factors(&target)).floor(), 9_615.0);
}

#[test]
fn gaps_of_level_and_rank_change_nothing() {
    let mut senior = target();
    senior.fighter.level = level(160);
    senior.fighter.rank = rank("Master III");
    assert_eq!(damage(attacker("Sample"), senior), 961.0);
}
