//! How sure a chance is, from the results of fights that come a few to each world.
//!
//! Two fights of one world are both won as often as the square of that world's chance. So the share of such pairs
//! tells how far the worlds' chances differ, with none of the fights' own luck in it.

use std::f64::consts::{FRAC_PI_2, SQRT_2, TAU};

use itertools::Itertools;
use libm::{erfc, exp, sin};

use super::Z;
use crate::FIGHTS_PER_WORLD;

/// Standard deviations to either end of an 80% range.
const Z_80: f64 = 1.281_552;
/// A spread of fewer standard errors than this is taken for luck.
const NOISE: f64 = 1.5;
const BISECTIONS: usize = 48;
const INTEGRATION_STEPS: u32 = 64;

/// One side's chance to win, and how sure that chance is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spread {
    pub chance: f64,
    /// The variance of the chance between worlds.
    pub variance: f64,
    /// This many independent fights would measure the chance just as well.
    effective_fights: f64,
}

impl Spread {
    /// `wins` has a result for each fight of a seed, from the first. Without unknowns every world is the same.
    pub fn of(wins: &[bool], has_unknowns: bool) -> Self {
        let fights = wins.len() as f64;
        let size = f64::from(FIGHTS_PER_WORLD);
        let share = |wins: &[bool]| wins.iter().filter(|&&won| won).count() as f64 / wins.len() as f64;
        let chance = share(wins);
        if !has_unknowns {
            return Self { chance, variance: 0.0, effective_fights: fights };
        }
        let products = wins.chunks_exact(FIGHTS_PER_WORLD as usize).map(share).map(|own| {
            let both_won = own * (size * own - 1.0) / (size - 1.0);
            both_won - 2.0 * chance * own + chance * chance
        });
        let products = products.collect_vec();
        let most = chance * (1.0 - chance);
        // With all the results alike, nothing shows that a world's fights are worth more than one.
        let likeness = if most > 0.0 && products.len() > 1 { (mean(&products) / most).clamp(0.0, 1.0) } else { 1.0 };
        let effective_fights = (fights / (1.0 + (size - 1.0) * likeness)).max(1.0);
        Self { chance, variance: beyond_noise(&products).min(most), effective_fights }
    }

    /// Wilson's 95% score interval for the mean of all worlds. Unlike the normal one, it keeps a width at 0% and 100%.
    pub fn interval(self) -> (f64, f64) {
        let share = self.chance;
        let fights = self.effective_fights;
        let pull = Z * Z / fights;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let half = Z * ((share * (1.0 - share) + pull / 4.0) / fights).sqrt() / (1.0 + pull);
        ((centre - half).clamp(0.0, share), (centre + half).clamp(share, 1.0))
    }

    /// Where the true chance lies in four worlds out of five. It has the mean's own error in it, and the mean itself.
    ///
    /// A world's chance is taken to be the normal distribution function of a normal number, which is how it comes
    /// about if many unknowns add up to an edge and luck does the rest.
    pub fn range(self) -> (f64, f64) {
        let centre = (self.chance * self.effective_fights + 0.5) / (self.effective_fights + 1.0);
        let variance = self.variance + centre * (1.0 - centre) / (self.effective_fights + 1.0);
        let edge = solve(normal_share, centre, (-8.0, 8.0));
        let likeness = sin(solve(|angle| variance_at(edge, angle), variance, (0.0, FRAC_PI_2))).min(1.0 - 1e-9);
        let end = |z: f64| normal_share((edge + z * likeness.sqrt()) / (1.0 - likeness).sqrt());
        (end(-Z_80).min(self.chance), end(Z_80).max(self.chance))
    }
}

pub fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

/// The square of the mean's standard error.
pub fn variance_of_mean(numbers: &[f64]) -> f64 {
    let count = numbers.len() as f64;
    let mean = mean(numbers);
    numbers.iter().map(|number| (number - mean) * (number - mean)).sum::<f64>() / (count - 1.0).max(1.0) / count
}

/// The mean of numbers whose true mean cannot be negative. It is drawn to 0 where it is near its own noise.
pub fn beyond_noise(numbers: &[f64]) -> f64 {
    let mean = if numbers.len() > 1 { mean(numbers) } else { 0.0 };
    if mean > 0.0 { (mean - NOISE * NOISE * variance_of_mean(numbers) / mean).max(0.0) } else { 0.0 }
}

/// The standard normal distribution function.
fn normal_share(z: f64) -> f64 {
    erfc(-z / SQRT_2) / 2.0
}

/// The variance of the worlds' chances when two fights of a world have the correlation `sin(angle)`. It is Sheppard's
/// integral for the bivariate normal distribution.
fn variance_at(edge: f64, angle: f64) -> f64 {
    let step = angle / f64::from(INTEGRATION_STEPS);
    let heights = (0..INTEGRATION_STEPS).map(|at| exp(-edge * edge / (1.0 + sin((f64::from(at) + 0.5) * step))));
    heights.sum::<f64>() * step / TAU
}

/// Where a rising function reaches `target`, by bisection.
fn solve(function: impl Fn(f64) -> f64, target: f64, ends: (f64, f64)) -> f64 {
    let halve = |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if function(middle) < target { (middle, high) } else { (low, middle) }
    };
    let (low, high) = (0..BISECTIONS).fold(ends, halve);
    low.midpoint(high)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{FightNumber, Rolls, Seed};

    /// In whole points, over 20,000 worlds whose chances `draw` gives.
    fn range(seed: u64, draw: impl Fn(&mut Rolls) -> f64) -> (f64, f64) {
        let mut rolls = Rolls::new(Seed(seed), FightNumber(0));
        let wins = (0..20_000).flat_map(|_| {
            let chance = draw(&mut rolls);
            (0..FIGHTS_PER_WORLD).map(|_| rolls.chance(chance)).collect_vec()
        });
        let (low, high) = Spread::of(&wins.collect_vec(), true).range();
        (100.0 * low, 100.0 * high)
    }

    #[track_caller]
    fn assert_near(found: (f64, f64), expected: (f64, f64), within: f64) {
        assert!((found.0 - expected.0).abs() < within && (found.1 - expected.1).abs() < within, "{found:?}");
    }

    #[test]
    fn the_range_holds_four_worlds_out_of_five() {
        assert_near(range(1, Rolls::unit), (10.0, 90.0), 1.0);
        // The normal distribution function at 0.5 ± 0.641.
        assert_near(range(1, |rolls| normal_share(0.5 + rolls.normal() / 2.0)), (44.4, 87.3), 1.0);
        assert_near(range(1, |rolls| f64::from(rolls.chance(0.5))), (0.0, 100.0), 1.0);
    }

    #[test]
    fn the_luck_of_fights_is_not_taken_for_a_difference_between_worlds() {
        // The shares of four fights would run from 25% to 100%.
        let widths = (0..20).map(|seed| range(seed, |_| 0.6)).map(|(low, high)| high - low).collect_vec();
        assert!(widths.iter().filter(|&&width| width < 1.0).count() >= 16, "{widths:?}");
    }

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |wins: &[bool]| {
            let (low, high) = Spread::of(wins, false).interval();
            ((low * 1e4).round(), (high * 1e4).round())
        };
        assert_eq!(rounded(&[true, false].repeat(50)), (4038.0, 5962.0));
        assert_eq!(rounded(&[false; 1_000]), (0.0, 38.0));
    }

    #[test]
    fn fights_that_always_go_with_their_world_count_as_one() {
        let worlds = [[true; FIGHTS_PER_WORLD as usize], [false; FIGHTS_PER_WORLD as usize]].concat().repeat(50);
        assert_eq!(Spread::of(&worlds, true).interval(), Spread::of(&[true, false].repeat(50), false).interval());
    }
}
