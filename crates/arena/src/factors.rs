//! A unit's stats in the form in which the formulas read them.

use super::formula::at_least;
use super::stat::{Bases, Element, Pair, Stat, StatSet, Stats};

/// The stats whose points count as a share, by the unit's base.
const RATES: StatSet = {
    use Stat::*;
    StatSet::of(&[CritRate, CritRes, BlockRate, Accuracy, HealingBoost, HealingReceived])
};

/// A unit's stats, with the two parts of each folded into one number wherever they only count together. A core stat is
/// held as points, and a rate, such as Crit Rate, as a share. What is folded still adds up.
#[derive(Debug, Clone, Copy, Default)]
pub struct Factors {
    pub(crate) folded: Stats,
    /// A percentage of a core stat is taken of these.
    pub(crate) own_core: [f64; 4],
    value_base: f64,
    pub per: Reciprocals,
}

/// One over each of the [`Bases`] that a hit or a status roll divides by.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reciprocals {
    pub mastery: f64,
    pub affinity: f64,
    pub effect: f64,
    pub pvp_scaler: f64,
    pub class_scaler: f64,
}

impl Factors {
    #[inline]
    pub fn new(sheet: &Stats, bases: &Bases) -> Self {
        let per = Reciprocals {
            mastery: bases.mastery.recip(),
            affinity: bases.affinity.recip(),
            effect: bases.effect.recip(),
            pvp_scaler: bases.pvp_scaler().recip(),
            class_scaler: bases.class_scaler().recip(),
        };
        let own_core = Stat::CORE.map(|stat| sheet[stat].flat);
        let mut factors = Self { folded: *sheet, own_core, value_base: bases.value, per };
        for stat in Stat::CORE {
            factors.set(stat, sheet[stat]);
        }
        for stat in RATES.iter() {
            factors.set(stat, sheet[stat]);
        }
        factors
    }

    /// Turns an amount of a stat into what it adds to these factors.
    #[inline(always)]
    pub fn fold(&self, stat: Stat, amount: Pair) -> Pair {
        match self.own_core.get(stat as usize) {
            Some(own) => Pair::flat(own * amount.share + amount.flat),
            None if RATES.contains(stat) => Pair::share(amount.share + amount.flat / self.value_base),
            None => amount,
        }
    }

    #[inline(always)]
    pub fn set(&mut self, stat: Stat, amount: Pair) {
        self.folded[stat] = self.fold(stat, amount);
    }

    #[inline(always)]
    pub fn add(&mut self, stat: Stat, amount: Pair) {
        let folded = self.fold(stat, amount);
        self.folded[stat] += folded;
    }

    #[inline]
    pub fn get(&self, stat: Stat) -> Pair {
        self.folded[stat]
    }

    #[inline]
    pub fn share(&self, stat: Stat) -> f64 {
        self.folded[stat].share
    }

    #[inline]
    pub fn points(&self, stat: Stat) -> f64 {
        self.folded[stat].flat
    }

    /// ATK, DEF, max HP or SPD.
    #[inline]
    pub fn core(&self, stat: Stat) -> f64 {
        self.core_with(stat, -0.0)
    }

    /// A core stat with some more points.
    #[inline]
    pub fn core_with(&self, stat: Stat, points: f64) -> f64 {
        at_least(self.points(stat) + points, if stat == Stat::Def { 0.0 } else { 1.0 })
    }

    #[inline]
    pub fn movement(&self) -> u8 {
        let movement = self.get(Stat::Movement);
        (movement.flat * (1.0 + movement.share)) as u8
    }

    #[inline]
    pub fn mean_affinity(&self) -> f64 {
        self.mean(|(affinity, _)| affinity)
    }

    #[inline]
    pub fn mean_aegis(&self) -> f64 {
        self.mean(|(_, aegis)| aegis)
    }

    #[inline(always)]
    fn mean(&self, pick: impl Fn((Stat, Stat)) -> Stat) -> f64 {
        Element::MAGICAL.into_iter().filter_map(Element::stats).map(|stats| self.points(pick(stats))).sum::<f64>() / 5.0
    }
}
