//! The game's arithmetic for one hit, heal, shield or status roll. Fractions are dropped by the
//! caller, once, at the end.

use super::event::Roll;
use super::stat::{Bases, Element, Pair, Stat, StatSet, Stats};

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
fn at_least(number: f64, least: f64) -> f64 {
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
    if nearest > amount { nearest - 1.0 } else { nearest }
}

/// A whole amount of HP as an integer. It takes far fewer instructions than `as u64`, which has to allow for any number.
#[inline]
pub(crate) fn points(amount: f64) -> u64 {
    const SHIFT: f64 = (1u64 << 52) as f64;
    if amount < SHIFT { (amount + SHIFT).to_bits() - SHIFT.to_bits() } else { large_points(amount) }
}

#[cold]
#[inline(never)]
fn large_points(amount: f64) -> u64 {
    amount as u64
}

/// A plain product, which is the same on every platform. `f64::powi` need not be.
#[inline]
pub fn power(base: f64, exponent: u8) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}

/// A unit's stats at one moment.
#[derive(Clone, Copy)]
pub struct Profile<'a> {
    sheet: &'a Stats,
    /// A creature's core stats are not those of the sheet that it borrows.
    core: &'a [Pair; 4],
    /// The totals are the sheet's stats plus all that adds to them.
    totals: &'a Stats,
    pub bases: &'a Bases,
}

impl<'a> Profile<'a> {
    #[inline]
    pub fn new(sheet: &'a Stats, totals: &'a Stats, bases: &'a Bases) -> Self {
        let core = sheet.as_slice().first_chunk().expect("the core stats come first");
        Self { sheet, core, totals, bases }
    }

    #[inline]
    pub fn with_core(self, core: &'a [Pair; 4]) -> Self {
        Self { core, ..self }
    }

    #[inline]
    pub fn get(&self, stat: Stat) -> Pair {
        self.totals[stat]
    }

    #[inline]
    pub fn share(&self, stat: Stat) -> f64 {
        self.get(stat).share
    }

    #[inline]
    fn points(&self, stat: Stat) -> f64 {
        self.get(stat).flat
    }

    /// A percentage with its points folded in, as for Crit Rate.
    #[inline]
    pub fn rate(&self, stat: Stat) -> f64 {
        let pair = self.get(stat);
        pair.share + pair.flat / self.bases.value
    }

    /// ATK, DEF, max HP or SPD: the sheet's, scaled, and then the statuses' flat parts.
    #[inline]
    pub fn core(&self, stat: Stat) -> f64 {
        Self::bounded(stat, self.own(stat) * self.share(stat) + self.points(stat))
    }

    #[inline]
    pub fn core_with(&self, stat: Stat, bonus: Pair) -> f64 {
        let total = self.totals[stat];
        Self::bounded(stat, self.own(stat) * (total.share + bonus.share) + total.flat + bonus.flat)
    }

    #[inline]
    fn own(&self, stat: Stat) -> f64 {
        self.core.get(stat as usize).unwrap_or(&self.sheet[stat]).flat
    }

    #[inline]
    fn bounded(stat: Stat, value: f64) -> f64 {
        at_least(value, if stat == Stat::Def { 0.0 } else { 1.0 })
    }

    pub fn movement(&self) -> u8 {
        let movement = self.get(Stat::Movement);
        (movement.flat * (1.0 + movement.share)) as u8
    }

    /// The means of the five Affinities and of the five Aegis values.
    #[inline]
    pub(super) fn mean_elements(&self) -> (f64, f64) {
        let stats = Element::MAGICAL.into_iter().filter_map(Element::stats);
        let sums = stats.fold((0.0, 0.0), |sum, (add, cut)| (sum.0 + self.points(add), sum.1 + self.points(cut)));
        (sums.0 / 5.0, sums.1 / 5.0)
    }
}

#[inline]
pub fn block_chance(attacker: &Profile, target: &Profile) -> f64 {
    target.rate(Stat::BlockRate) - attacker.rate(Stat::Accuracy)
}

#[inline]
pub fn crit_chance(attacker: &Profile, target: &Profile) -> f64 {
    0.05 + attacker.rate(Stat::CritRate) - target.rate(Stat::CritRes)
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
    /// The share of its max HP that the target is missing.
    pub missing_hp: f64,
}

#[inline(always)]
pub fn damage(blow: &DamageInput, attacker: &Profile, target: &Profile) -> f64 {
    let atk = attacker.core(Stat::Atk);
    let coefficient = blow.numbers.share / target.bases.pvp_scaler();
    let ignored = attacker.get(Stat::IgnoreDef);
    let def = at_least(target.core(Stat::Def) * (1.0 - ignored.share) - ignored.flat, 0.0);
    let mut damage = (blow.stat * coefficient + blow.numbers.flat) * atk / (atk + def);

    let dealt = attacker.get(Stat::DamageDealt);
    let taken = target.get(Stat::DamageTaken);
    let mut reduced = target.get(Stat::DamageReduction) * (1.0 + target.share(Stat::ReductionBoost));
    if blow.technique {
        reduced += target.get(Stat::TechniqueReduction);
    }
    let (roll_flat, roll_factor) = match blow.roll {
        Roll::Crit => {
            let power = attacker.get(Stat::CritDmg);
            (power.flat, at_least(1.0 + power.share - target.rate(Stat::CritRes), 1.3))
        }
        Roll::Block => {
            let power = target.get(Stat::BlockEfficiency);
            (-power.flat, 1.0 / at_least(1.0 + power.share - attacker.rate(Stat::Accuracy), 1.5))
        }
        _ => (0.0, 1.0),
    };
    damage += at_least((dealt.flat + taken.flat - reduced.flat + roll_flat) * coefficient, -0.9 * damage);

    let boost = 1.0 + attacker.share(Stat::DmgBoost) + attacker.share(Stat::PvpBonus);
    let resistance = at_least(1.0 + target.share(Stat::DmgRes) + target.share(Stat::PvpRes), 0.1);
    let on_fighters = if blow.on_fighter { attacker.share(Stat::FinalDamageOnFighters) } else { 0.0 };
    damage *= elemental_ratio(blow.element, attacker, target) * boost / resistance / target.bases.class_scaler();
    damage *= roll_factor * (1.0 + attacker.share(Stat::FinalDamage)) * (blow.stage + on_fighters);

    let step = attacker.share(Stat::MissingHpStep);
    if step > 0.0 {
        let gain = attacker.share(Stat::MissingHpGain) * (blow.missing_hp / step).floor();
        damage *= 1.0 + gain.min(attacker.share(Stat::MissingHpLimit));
    }
    damage += attacker.share(Stat::TargetHpDamage) * target.core(Stat::Hp);
    damage *= (1.0 + dealt.share + taken.share) / at_least(1.0 + reduced.share, 0.1);

    let cold = if blow.element == Element::Water { target.share(Stat::WaterDamageTaken) } else { 0.0 };
    at_least(damage * (1.0 + cold), 0.0)
}

/// Each side's stat is over the other side's base.
#[inline(always)]
fn elemental_ratio(element: Element, attacker: &Profile, target: &Profile) -> f64 {
    let (affinity, aegis, mastery, res) = match element.stats() {
        Some((affinity, aegis)) => {
            (attacker.points(affinity), target.points(aegis), Stat::ElementalMastery, Stat::ElementalRes)
        }
        None => (attacker.mean_elements().0, target.mean_elements().1, Stat::PhysicalMastery, Stat::PhysicalRes),
    };
    let offence = affinity / target.bases.affinity + at_least(attacker.points(mastery), 0.0) / target.bases.mastery;
    let defence = aegis / attacker.bases.affinity + at_least(target.points(res), 0.0) / attacker.bases.mastery;
    (1.0 + offence) / (1.0 + defence)
}

/// What a stat roll multiplies a base chance by. Each side's stat is over its own base.
#[inline]
pub fn effect_ratio(attacker: &Profile, target: &Profile) -> f64 {
    (1.0 + attacker.points(Stat::EffectHit) / attacker.bases.effect)
        / at_least(1.0 + target.points(Stat::EffectRes) / target.bases.effect, 0.1)
}

/// What an ailment's chance is further multiplied by, after `in_a_row` others on this target.
pub fn ailment_ratio(attacker: &Bases, target: &Bases, battlefield: bool, in_a_row: u8) -> f64 {
    let outranked = (attacker.effect / target.effect).min(1.0);
    power(outranked, 3) * if battlefield { 1.0 / 3.0 } else { 1.0 } * power(0.5, in_a_row)
}

/// What Healing Boost and Healing Received multiply a heal by.
pub fn healing_ratio(healer: &Profile, target: &Profile) -> f64 {
    (1.0 + healer.rate(Stat::HealingBoost) + target.rate(Stat::HealingReceived)).max(0.0)
}

/// The battlefield's scales in a global round.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Battlefield {
    pub on_fighters: f64,
    pub on_summons: f64,
    /// This scale applies to healing and to shields.
    pub healing: f64,
}

impl Battlefield {
    pub const OFF: Self = Self { on_fighters: 1.0, on_summons: 1.0, healing: 1.0 };

    /// Swift Resolution gains a stack in each round from the twelfth.
    pub fn in_round(round: u16) -> Self {
        let stacks = f64::from(round.saturating_sub(11).min(99));
        Self {
            on_fighters: (2.0 + stacks) / 10.0,
            on_summons: (6.0 + stacks) / 10.0,
            healing: (5.0 - stacks.min(4.0)) / 5.0,
        }
    }
}

/// The time between a unit's turns.
pub fn interval(spd: f64, speed_scale: f64) -> f64 {
    100_000.0 / (spd.max(1.0) * speed_scale).sqrt()
}
