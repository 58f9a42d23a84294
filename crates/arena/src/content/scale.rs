//! One equipped skill's rank and level, ready to turn the numbers on its card into real ones.

use enum_map::{EnumMap, enum_map};

use super::amount::{Amount, Curve, Flat, Ladder, Percent};
use super::curves::{Accuracy, Column, CurveValue, Curves};
use super::tables::Tables;
use crate::rank::{Level, Quality, Rank, SkillRank};
use crate::stat::{Pair, Stat};

/// What a flat number measures, which decides its curve.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Measure {
    Damage,
    Healing,
    Shield,
    Stat(Stat),
    CasterStatBonus { tapers: bool },
}

/// The ladders and curves of one skill in one fighter's hands.
#[derive(Debug, Clone, Copy)]
pub struct Scale<'a> {
    quality: Quality,
    ladders: EnumMap<Ladder, f64>,
    curves: &'a Curves,
    usual_curve: Curve,
    usual_sizes: &'a Sizes,
    /// What a flat number of 1 on the usual ladder and curve comes to as damage, and that ladder for a stat.
    usual_damage: f64,
    usual_stat_ladder: f64,
}

/// One curve's value at one level, for everything that a flat number can measure.
#[derive(Debug, Clone)]
pub(super) struct Sizes {
    stats: EnumMap<Stat, f64>,
    damage: f64,
    healing: f64,
    shield: f64,
    /// That which does not taper, and that which does.
    caster_stat_bonus: [f64; 2],
}

impl Sizes {
    fn new(curves: &Curves, curve: Curve) -> Self {
        let size = |measure| curves.of(curve, measure).value;
        Self {
            stats: EnumMap::from_fn(|stat| size(Measure::Stat(stat))),
            damage: size(Measure::Damage),
            healing: size(Measure::Healing),
            shield: size(Measure::Shield),
            caster_stat_bonus: [false, true].map(|tapers| size(Measure::CasterStatBonus { tapers })),
        }
    }

    #[inline(always)]
    fn of(&self, measure: Measure) -> f64 {
        match measure {
            Measure::Stat(stat) => self.stats[stat],
            Measure::Damage => self.damage,
            Measure::Healing => self.healing,
            Measure::Shield => self.shield,
            Measure::CasterStatBonus { tapers } => self.caster_stat_bonus[usize::from(tapers)],
        }
    }
}

impl<'a> Scale<'a> {
    pub fn new(tables: &'a Tables, owner: Rank, rank: SkillRank, level: Level, usual_curve: Curve) -> Self {
        let (row, curves) = (tables.skill_rank(rank), tables.curves(owner, level));
        let ladders = enum_map! {
            Ladder::Standard => row.standard,
            Ladder::Steep => row.steep,
            Ladder::Gentle => row.gentle,
            Ladder::None => 1.0,
        };
        let usual_sizes = curves.sizes(usual_curve);
        Self {
            quality: rank.quality(),
            ladders,
            curves,
            usual_curve,
            usual_sizes,
            usual_damage: ladders[usual_ladder(Measure::Damage, usual_curve)] * usual_sizes.damage,
            usual_stat_ladder: ladders[usual_ladder(Measure::Stat(Stat::Atk), usual_curve)],
        }
    }

    /// Orders two copies of a status by strength.
    pub fn strength(&self) -> (f64, Level) {
        (self.ladders[Ladder::Standard], self.curves.level)
    }

    /// What the least certain of these flat numbers rests on.
    pub fn accuracy(&self, flats: &[(Curve, Measure)]) -> Accuracy {
        let each = flats.iter().map(|&(curve, measure)| self.curves.of(curve, measure).accuracy);
        each.max().unwrap_or(Accuracy::Stated)
    }

    /// What is added to an owner's core stat before its adult Fantomon takes a share.
    #[inline]
    pub fn adult_bonus(&self, stat: Stat) -> f64 {
        self.flat(&Flat::ADULT, Measure::Stat(stat))
    }

    #[inline]
    pub fn share(&self, percent: &Percent) -> f64 {
        percent.at(self.quality)
    }

    #[inline(always)]
    pub fn pair(&self, percent: &Percent, flat: &Flat, measure: Measure) -> Pair {
        Pair { share: self.share(percent), flat: self.flat(flat, measure) }
    }

    #[inline(always)]
    pub fn stat(&self, stat: Stat, amount: &Amount) -> Pair {
        self.pair(&amount.percent, &amount.flat, Measure::Stat(stat)) * amount.pvp.get()
    }

    #[inline(always)]
    fn flat(&self, flat: &Flat, measure: Measure) -> f64 {
        let size = match (flat.curve, flat.ladder, measure) {
            (None, None, Measure::Damage) => self.usual_damage,
            (None, None, Measure::Stat(stat)) => self.usual_stat_ladder * self.usual_sizes.stats[stat],
            (None, Some(ladder), _) => self.ladders[ladder] * self.usual_sizes.of(measure),
            (Some(curve), Some(ladder), _) => self.ladders[ladder] * self.curves.sizes(curve).of(measure),
            _ => self.size_of_one(flat, measure),
        };
        flat.times[self.quality as usize] * size
    }

    #[cold]
    #[inline(never)]
    fn size_of_one(&self, flat: &Flat, measure: Measure) -> f64 {
        let (curve, sizes) =
            flat.curve.map_or((self.usual_curve, self.usual_sizes), |curve| (curve, self.curves.sizes(curve)));
        self.ladders[flat.ladder.unwrap_or(usual_ladder(measure, curve))] * sizes.of(measure)
    }
}

impl Curves {
    #[inline]
    fn sizes(&self, curve: Curve) -> &Sizes {
        self.sizes[curve.number()].get_or_init(|| Box::new(Sizes::new(self, curve)))
    }

    /// The curve of one kind of flat number. Most are a multiple of their group's attack curve.
    pub(super) fn of(&self, curve: Curve, measure: Measure) -> CurveValue {
        let attack = self.attack(curve);
        match measure {
            Measure::Damage => attack,
            Measure::Shield if curve == Curve::Stat(4) => {
                self.find(Column::Shield34).unwrap_or((attack * (50.0 / 3.0)).estimated_if(true))
            }
            Measure::Healing | Measure::Shield => attack * (50.0 / 3.0),
            Measure::CasterStatBonus { tapers: true } if self.late => attack * (5.0 / 12.0),
            Measure::CasterStatBonus { .. } => attack * (5.0 / 6.0),
            Measure::Stat(stat) => self.of_stat(curve, stat),
        }
        // The multiples were read on the classes' curves, not on the Fantomons'.
        .estimated_if(curve == Curve::Fantomon && measure != Measure::Damage)
    }

    fn attack(&self, curve: Curve) -> CurveValue {
        match curve {
            Curve::Skill(group) | Curve::Stat(group) => self.get(Column::attack(group)),
            Curve::Fantomon => self.get(Column::Fantomon),
        }
    }

    /// A curve that is known only for the first group is taken to grow with the group as the attack curve does.
    fn grown(&self, first: Column, curve: Curve) -> CurveValue {
        let cap = match curve {
            Curve::Skill(1) | Curve::Stat(1) => return self.get(first),
            Curve::Skill(4) | Curve::Stat(4) => 4.7,
            Curve::Skill(5) | Curve::Stat(5) | Curve::Fantomon => 7.0,
            Curve::Skill(6) | Curve::Stat(6) => 5.7,
            Curve::Skill(7) | Curve::Stat(7) => 6.7,
            _ => f64::INFINITY,
        };
        (self.get(first) * (self.attack(curve).value / self.get(Column::Attack1).value).min(cap)).estimated_if(true)
    }

    fn of_stat(&self, curve: Curve, stat: Stat) -> CurveValue {
        use Stat::*;
        let attack = self.attack(curve);
        let is_permanent = matches!(curve, Curve::Stat(_));
        let group = match curve {
            Curve::Skill(group) | Curve::Stat(group) => group,
            Curve::Fantomon => 11,
        };
        let own = |of_group: u8, column| if group == of_group { self.find(column) } else { None };
        let grown = |first| self.grown(first, curve);
        let value = || own(4, Column::Value4).or(own(5, Column::Value5)).unwrap_or_else(|| grown(Column::Value1));
        let mastery = || own(3, Column::Mastery33).unwrap_or_else(|| grown(Column::Mastery31));
        match stat {
            Def if is_permanent => grown(Column::Main31),
            Hp if is_permanent => grown(Column::Main31) * 5.0,
            Spd if is_permanent => grown(Column::Main31) * 0.8,
            Atk | Def => attack * (5.0 / 6.0),
            Hp => attack * (25.0 / 6.0),
            Spd => attack * (2.0 / 3.0),
            CritRate | CritRes | BlockRate | Accuracy => value(),
            HealingBoost | HealingReceived => value() * if self.late { 1.52 } else { 1.0 },
            CritDmg => attack * (5.0 / 12.0),
            BlockEfficiency => attack * (2.0 / 5.0),
            DamageDealt | DamageTaken => attack * (1.0 / 3.0),
            // This multiple was read on groups 2 and 4.
            DamageReduction | TechniqueReduction if self.early && group <= 4 => {
                (attack * (1.0 / 3.0)).estimated_if(group % 2 == 1)
            }
            DamageReduction | TechniqueReduction => attack * (1.0 / 6.0),
            IgnoreDef => attack * if self.early { 5.0 / 6.0 } else { 1.0 / 4.0 },
            ElementalMastery | ElementalRes | PhysicalMastery | PhysicalRes => mastery(),
            EffectHit => grown(Column::Effect31),
            EffectRes => own(5, Column::Effect5).unwrap_or_else(|| (mastery() * 0.1375).estimated_if(true)),
            _ if (WindAffinity..=DarkAegis).contains(&stat) => {
                own(3, Column::Affinity33).or(own(4, Column::Affinity34)).unwrap_or_else(|| grown(Column::Affinity31))
            }
            _ => attack,
        }
    }
}

#[inline]
fn usual_ladder(measure: Measure, curve: Curve) -> Ladder {
    match (measure, curve) {
        (_, Curve::Stat(_)) => Ladder::Gentle,
        (Measure::Damage | Measure::Healing, _) => Ladder::Standard,
        _ => Ladder::Steep,
    }
}
