//! The game's arithmetic for one hit, heal, shield or status roll. Fractions are dropped by the
//! caller, once, at the end.

use enum_map::{EnumMap, enum_map};

use super::event::{Role, Roll};
use super::factors::Factors;
use super::stat::{Bases, Element, Pair, Stat, StatSet};

/// The stats that a hit reads of whoever deals it, and of whoever takes it.
pub const OFFENCE: StatSet = {
    use Stat::*;
    StatSet::of(&[
        Atk,
        Def,
        CritRate,
        CritDmg,
        Accuracy,
        DmgBoost,
        PvpBonus,
        ElementalMastery,
        PhysicalMastery,
        WindAffinity,
        WaterAffinity,
        FireAffinity,
        LightAffinity,
        DarkAffinity,
        Blind,
        DamageDealt,
        IgnoreDef,
        FinalDamage,
        FinalDamageOnFighters,
        TargetHpDamage,
        MissingHpStep,
        MissingHpGain,
        MissingHpLimit,
    ])
};
pub const DEFENCE: StatSet = {
    use Stat::*;
    StatSet::of(&[
        Def,
        Hp,
        CritRes,
        BlockRate,
        BlockEfficiency,
        DmgRes,
        PvpRes,
        ElementalRes,
        PhysicalRes,
        WindAegis,
        WaterAegis,
        FireAegis,
        LightAegis,
        DarkAegis,
        Dodge,
        DamageReduction,
        DamageTaken,
        TechniqueReduction,
        ReductionBoost,
        WaterDamageTaken,
    ])
};

/// `f64::max` without its care for NaN, which no stat is, and which takes it four more instructions.
#[inline]
pub(crate) fn at_least(number: f64, least: f64) -> f64 {
    if number > least { number } else { least }
}

/// The same for `f64::min`.
#[inline]
pub(crate) fn at_most(number: f64, most: f64) -> f64 {
    if number < most { number } else { most }
}

/// Drops the fraction of an amount that is not negative. `f64::floor` is a library call on most targets.
#[inline]
pub fn whole(amount: f64) -> f64 {
    const SHIFT: f64 = (1u64 << 52) as f64;
    let nearest = amount + SHIFT - SHIFT;
    nearest - if nearest > amount { 1.0 } else { 0.0 }
}

/// A whole amount of HP as an integer, up to 2^52. It takes far fewer instructions than `as u64`.
#[inline]
pub(crate) fn points(amount: f64) -> u64 {
    const SHIFT: f64 = (1u64 << 52) as f64;
    (at_most(amount, SHIFT) + SHIFT).to_bits() - SHIFT.to_bits()
}

/// A plain product, which is the same on every platform. `f64::powi` need not be.
#[inline]
pub fn power(base: f64, exponent: u8) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}

#[inline]
pub fn block_chance(attacker: &Factors, target: &Factors) -> f64 {
    target.share(Stat::BlockRate) - attacker.share(Stat::Accuracy)
}

#[inline]
pub fn crit_chance(attacker: &Factors, target: &Factors) -> f64 {
    0.05 + attacker.share(Stat::CritRate) - target.share(Stat::CritRes)
}

/// One damaging hit, with the skill's PvP scale and the governor already in its numbers.
#[derive(Debug, Clone, Copy)]
pub struct DamageInput {
    /// The stat that the coefficient multiplies: usually the attacker's ATK.
    pub stat: f64,
    pub numbers: Pair,
    pub element: Element,
    pub roll: Roll,
    /// The battlefield's scale against this target.
    pub stage: f64,
    pub technique: bool,
    pub on_fighter: bool,
    /// The share of its max HP that the target has left.
    pub hp_share: f64,
}

#[inline(always)]
pub fn damage(blow: &DamageInput, attacker: &Factors, target: &Factors) -> f64 {
    let &DamageInput { stat, numbers, element, roll, stage, technique, on_fighter, hp_share } = blow;
    damage_of((attacker, target), stat, numbers, (stage, hp_share), (element, roll), (technique, on_fighter))
}

/// Pairs are passed in registers, which a whole [`DamageInput`] is not.
#[inline(never)]
fn damage_of(
    (attacker, target): (&Factors, &Factors),
    stat: f64,
    numbers: Pair,
    (stage, hp_share): (f64, f64),
    (element, roll): (Element, Roll),
    (technique, on_fighter): (bool, bool),
) -> f64 {
    let atk = attacker.core(Stat::Atk);
    let coefficient = numbers.share * target.per.pvp_scaler;
    let ignored = attacker.get(Stat::IgnoreDef);
    let def = at_least(target.core(Stat::Def) * (1.0 - ignored.share) - ignored.flat, 0.0);
    let mut damage = (stat * coefficient + numbers.flat) * atk / (atk + def);

    let dealt = attacker.get(Stat::DamageDealt);
    let taken = target.get(Stat::DamageTaken);
    let mut reduced = target.get(Stat::DamageReduction) * (1.0 + target.share(Stat::ReductionBoost));
    if technique {
        reduced += target.get(Stat::TechniqueReduction);
    }
    let (roll_flat, roll_factor) = match roll {
        Roll::Crit => {
            let power = attacker.get(Stat::CritDmg);
            (power.flat, at_least(1.0 + power.share - target.share(Stat::CritRes), 1.3))
        }
        Roll::Block => {
            let power = target.get(Stat::BlockEfficiency);
            (-power.flat, 1.0 / at_least(1.0 + power.share - attacker.share(Stat::Accuracy), 1.5))
        }
        _ => (0.0, 1.0),
    };
    damage += at_least((dealt.flat + taken.flat - reduced.flat + roll_flat) * coefficient, -0.9 * damage);

    let boost = 1.0 + attacker.share(Stat::DmgBoost) + attacker.share(Stat::PvpBonus);
    let resistance = at_least(1.0 + target.share(Stat::DmgRes) + target.share(Stat::PvpRes), 0.1);
    let on_fighters = if on_fighter { attacker.share(Stat::FinalDamageOnFighters) } else { 0.0 };
    damage *= elemental_ratio(element, attacker, target) * boost / resistance * target.per.class_scaler;
    damage *= roll_factor * (1.0 + attacker.share(Stat::FinalDamage)) * (stage + on_fighters);

    if attacker.share(Stat::MissingHpStep) > 0.0 || attacker.share(Stat::TargetHpDamage) != 0.0 {
        damage = with_hp_terms(damage, hp_share, attacker, target);
    }
    damage *= (1.0 + dealt.share + taken.share) / at_least(1.0 + reduced.share, 0.1);

    let cold = if element == Element::Water { target.share(Stat::WaterDamageTaken) } else { 0.0 };
    at_least(damage * (1.0 + cold), 0.0)
}

/// Adds what a hit gains from the HP that its target has lost, and then from the target's max HP.
#[inline(always)]
fn with_hp_terms(mut damage: f64, hp_share: f64, attacker: &Factors, target: &Factors) -> f64 {
    let step = attacker.share(Stat::MissingHpStep);
    if step > 0.0 {
        let gain = attacker.share(Stat::MissingHpGain) * whole((1.0 - hp_share) / step);
        damage *= 1.0 + at_most(gain, attacker.share(Stat::MissingHpLimit));
    }
    damage + attacker.share(Stat::TargetHpDamage) * target.core(Stat::Hp)
}

/// Each side's stat is over the other side's base.
#[inline(always)]
fn elemental_ratio(element: Element, attacker: &Factors, target: &Factors) -> f64 {
    let (affinity, aegis, mastery, res) = match element.stats() {
        Some((affinity, aegis)) => (
            attacker.points(affinity),
            target.points(aegis),
            attacker.points(Stat::ElementalMastery),
            target.points(Stat::ElementalRes),
        ),
        None => (
            attacker.mean_affinity(),
            target.mean_aegis(),
            attacker.points(Stat::PhysicalMastery),
            target.points(Stat::PhysicalRes),
        ),
    };
    let offence = affinity * target.per.affinity + at_least(mastery, 0.0) * target.per.mastery;
    let defence = aegis * attacker.per.affinity + at_least(res, 0.0) * attacker.per.mastery;
    (1.0 + offence) / (1.0 + defence)
}

/// What a stat roll multiplies a base chance by. Each side's stat is over its own base.
#[inline]
pub fn effect_ratio(attacker: &Factors, target: &Factors) -> f64 {
    (1.0 + attacker.points(Stat::EffectHit) * attacker.per.effect)
        / at_least(1.0 + target.points(Stat::EffectRes) * target.per.effect, 0.1)
}

/// What an ailment's chance is further multiplied by, after `in_a_row` others on this target.
pub fn ailment_ratio(attacker: &Bases, target: &Bases, battlefield: bool, in_a_row: u8) -> f64 {
    let outranked = (attacker.effect / target.effect).min(1.0);
    power(outranked, 3) * if battlefield { 1.0 / 3.0 } else { 1.0 } * power(0.5, in_a_row)
}

/// What Healing Boost and Healing Received multiply a heal by.
pub fn healing_ratio(boost: f64, received: f64) -> f64 {
    (1.0 + boost + received).max(0.0)
}

/// The battlefield's scales in a global round.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Battlefield {
    /// This scale goes by the role of whoever takes the damage.
    pub damage: EnumMap<Role, f64>,
    /// This scale applies to healing and to shields.
    pub healing: f64,
}

impl Battlefield {
    pub const OFF: Self = Self { damage: EnumMap::from_array([1.0; 4]), healing: 1.0 };

    /// Swift Resolution gains a stack in each round from the twelfth.
    pub fn in_round(round: u16) -> Self {
        let stacks = f64::from(round.saturating_sub(11).min(99));
        Self {
            damage: enum_map! {
            Role::Fighter | Role::Clone => (2.0 + stacks) / 10.0,
            Role::Summon => (6.0 + stacks) / 10.0,
            Role::Fantomon => 1.0,
            },
            healing: (5.0 - stacks.min(4.0)) / 5.0,
        }
    }
}

/// The time between a unit's turns.
pub fn interval(spd: f64, speed_scale: f64) -> f64 {
    100_000.0 / (at_least(spd, 1.0) * speed_scale).sqrt()
}
