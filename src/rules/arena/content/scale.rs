//! One equipped skill's rank and level, ready to turn the numbers on its card into real ones.

use enum_map::EnumMap;

use super::amount::{Amount, Curve, Flat, Ladder, Percent};
use super::tables::{CurveRow, SkillRankRow, Tables};
use crate::rules::arena::rank::{Level, Quality, Rank, SkillRank};
use crate::rules::arena::stat::{Pair, Stat};

/// What a flat number measures, which decides its curve.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    Damage,
    Healing,
    Shield,
    Stat(Stat),
    Loan { tapers: bool },
}

#[derive(Debug, Clone)]
pub struct Scale {
    quality: Quality,
    ladders: SkillRankRow,
    curves: CurveRow,
    usual_curve: Curve,
    late: bool,
    /// The ladder times the curve, for a flat number that names neither.
    usual_sizes: EnumMap<Stat, f64>,
    usual_damage: f64,
}

impl Scale {
    pub fn new(tables: &Tables, owner: Rank, rank: SkillRank, level: Level, usual_curve: Curve) -> Self {
        let mut scale = Self {
            quality: rank.quality(),
            ladders: *tables.skill_rank(rank),
            curves: tables.curves(owner, level),
            usual_curve,
            late: tables.band(owner).late,
            usual_sizes: EnumMap::default(),
            usual_damage: 0.0,
        };
        scale.usual_sizes = EnumMap::from_fn(|stat| scale.size(&Flat::default(), Measure::Stat(stat)));
        scale.usual_damage = scale.size(&Flat::default(), Measure::Damage);
        scale
    }

    /// Orders two copies of a status by strength.
    pub fn strength(&self) -> (f64, f64) {
        (self.ladders.standard, self.curves.level)
    }

    #[inline]
    pub fn share(&self, percent: &Percent) -> f64 {
        percent.at(self.quality)
    }

    #[inline]
    pub fn pair(&self, percent: &Percent, flat: &Flat, measure: Measure) -> Pair {
        Pair { share: self.share(percent), flat: self.flat(flat, measure) }
    }

    #[inline]
    pub fn stat(&self, stat: Stat, amount: &Amount) -> Pair {
        self.pair(&amount.percent, &amount.flat, Measure::Stat(stat))
    }

    #[inline]
    fn flat(&self, flat: &Flat, measure: Measure) -> f64 {
        flat.times
            * match (flat.curve, flat.ladder, measure) {
                (None, None, Measure::Stat(stat)) => self.usual_sizes[stat],
                (None, None, Measure::Damage) => self.usual_damage,
                _ => self.size(flat, measure),
            }
    }

    #[inline(never)]
    fn size(&self, flat: &Flat, measure: Measure) -> f64 {
        let curve = flat.curve.unwrap_or(self.usual_curve);
        let ladder = match flat.ladder.unwrap_or(usual_ladder(measure, curve)) {
            Ladder::Standard => self.ladders.standard,
            Ladder::Steep => self.ladders.steep,
            Ladder::Gentle => self.ladders.gentle,
        };
        ladder * self.curve(curve, measure)
    }

    #[inline]
    fn curve(&self, curve: Curve, measure: Measure) -> f64 {
        let (group, attack) = match curve {
            Curve::Skill(group) | Curve::Stat(group) => (group, self.curves.attack[usize::from(group) - 1]),
            Curve::Fantomon => (1, self.curves.fantomon),
        };
        match measure {
            Measure::Damage => attack,
            Measure::Healing | Measure::Shield => attack * 50.0 / 3.0,
            Measure::Loan { tapers: true } if self.late => attack * 5.0 / 12.0,
            Measure::Loan { .. } => attack * 5.0 / 6.0,
            Measure::Stat(stat) => self.stat_curve(stat, group, attack, matches!(curve, Curve::Stat(_))),
        }
    }

    fn stat_curve(&self, stat: Stat, group: u8, attack: f64, permanent: bool) -> f64 {
        use Stat::*;
        let row = &self.curves;
        // Curves that are only known for group 1 grow with the group as the attack curve does.
        let cap = [f64::INFINITY, f64::INFINITY, f64::INFINITY, 4.7, 7.0, 5.7, 6.7][usize::from(group) - 1];
        let grown = |first: f64| first * cap.min(row.attack[usize::from(group) - 1] / row.attack[0]);
        let value = || if group == 4 { row.value4 } else { grown(row.value1) };
        let mastery = || if group == 3 { row.mastery33 } else { grown(row.mastery31) };
        match stat {
            Def if permanent => grown(row.main31),
            Hp if permanent => grown(row.main31) * 5.0,
            Spd if permanent => grown(row.main31) * 0.8,
            Atk | Def => attack * 5.0 / 6.0,
            Hp => attack * 25.0 / 6.0,
            Spd => attack * 2.0 / 3.0,
            CritRate | CritRes | BlockRate | Accuracy => value(),
            HealingBoost | HealingReceived => value() * if self.late { 1.52 } else { 1.0 },
            CritDmg => attack * 5.0 / 12.0,
            BlockEfficiency => attack * 2.0 / 5.0,
            DamageDealt | DamageTaken => attack / 3.0,
            DamageReduction | TechniqueReduction => attack / 6.0,
            IgnoreDef => attack / 4.0,
            ElementalMastery | ElementalRes | PhysicalMastery | PhysicalRes => mastery(),
            EffectHit => grown(row.effect31),
            EffectRes => 0.1375 * mastery(),
            _ if (WindAffinity..=DarkAegis).contains(&stat) && group == 3 => row.affinity33,
            _ if (WindAffinity..=DarkAegis).contains(&stat) => grown(row.affinity31),
            _ => attack,
        }
    }
}

fn usual_ladder(measure: Measure, curve: Curve) -> Ladder {
    match (measure, curve) {
        (_, Curve::Stat(_)) => Ladder::Gentle,
        (Measure::Damage | Measure::Healing, _) => Ladder::Standard,
        _ => Ladder::Steep,
    }
}
