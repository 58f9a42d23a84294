//! A sheet as numbers that can be compared between players of different levels and ratings.
//!
//! A core stat is the logarithm of its ratio to the rating. Other points are the logarithm of their ratio to the base
//! that divides them in a fight. A percentage is itself.

use libm::{exp, log};

use crate::fighter::Fighter;
use crate::stat::{Bases, MAX_POINTS, MAX_SHARE, Notation, Pair, Stat};

/// The stats of the screen come first, in its order.
pub const MEAN_SKILL_RANK: usize = Stat::DarkAegis as usize + 1;
/// How far the skills' mean level is above the player's.
pub const SKILL_LEVEL_LEAD: usize = MEAN_SKILL_RANK + 1;
pub const COUNT: usize = SKILL_LEVEL_LEAD + 1;

/// Points below this share of their base count as that much, since 0 has no logarithm.
const LEAST_RATIO: f64 = 0.005;

pub type Figures = [f64; COUNT];
/// A sheet's figures, with `None` for each that was not seen.
pub type SeenFigures = [Option<f64>; COUNT];

/// What a fighter's points are measured against.
#[derive(Debug, Clone, Copy)]
pub struct Baselines {
    pub rating: f64,
    pub bases: Bases,
}

impl Baselines {
    fn of(&self, stat: Stat) -> f64 {
        match stat {
            Stat::Atk | Stat::Def | Stat::Hp | Stat::Spd => self.rating,
            Stat::EffectHit | Stat::EffectRes => self.bases.effect,
            _ if stat >= Stat::WindAffinity => self.bases.affinity,
            _ => self.bases.mastery,
        }
    }

    pub fn figure(&self, stat: Stat, value: Pair) -> f64 {
        match stat {
            Stat::CritRate | Stat::CritRes | Stat::BlockRate | Stat::Accuracy => {
                value.share + value.flat / self.bases.value
            }
            _ if stat.unit() == Notation::Points => log((value.flat / self.of(stat)).max(LEAST_RATIO)),
            _ => value.share,
        }
    }

    /// The stat that a figure stands for, to the digits of a roster export and no lower than any real sheet's.
    pub fn value(&self, stat: Stat, figure: f64) -> Pair {
        match stat.unit() {
            Notation::Points => Pair::flat((self.of(stat) * exp(figure)).round().clamp(1.0, MAX_POINTS)),
            _ => Pair::share(((figure * 1e4).round() / 1e4).clamp(Fighter::blank_sheet()[stat].share, MAX_SHARE)),
        }
    }
}

/// Until the sheets say otherwise, points grow in proportion to the rating. A core stat's figure allows for that already.
pub fn expected_slopes() -> Figures {
    let mut slopes = [0.0; COUNT];
    for stat in Stat::on_screen().filter(|stat| stat.unit() == Notation::Points && !Stat::CORE.contains(stat)) {
        slopes[stat as usize] = 1.0;
    }
    slopes
}

/// Returns the mean, or `None` if there are no numbers.
pub fn mean(numbers: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = numbers.into_iter().fold((0.0, 0.0), |(sum, count), number| (sum + number, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
