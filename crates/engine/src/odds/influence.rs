//! How much of the difference between worlds one unknown explains.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::spread::mean;

/// What an unknown is in one world, as numbers under keys of their own. A key that a world lacks stands for 0.
pub type Features = Vec<(u32, f64)>;

/// How well the unknown foretells each world's share of wins, in standard errors. Each half of the worlds is foretold
/// from the other half, so an unknown with many features gains nothing by that.
pub fn influence(features: &[Features], shares: &[f64]) -> f64 {
    let mut columns = BTreeMap::<u32, Vec<f64>>::new();
    for (world, own) in features.iter().enumerate() {
        for &(key, value) in own {
            columns.entry(key).or_insert_with(|| vec![0.0; shares.len()])[world] = value;
        }
    }
    let columns = columns.values().map(|column| standardized(column)).collect_vec();
    let shares = standardized(shares);
    let halves = [0..shares.len() / 2, shares.len() / 2..shares.len()];
    let mut foretold = vec![0.0; shares.len()];
    for (column, (fitted, tried)) in columns.iter().cartesian_product([(0, 1), (1, 0)]) {
        let slope: f64 = halves[fitted].clone().map(|world| column[world] * shares[world]).sum();
        for world in halves[tried].clone() {
            foretold[world] += slope * column[world];
        }
    }
    let agreement: f64 = standardized(&foretold).iter().zip(&shares).map(|(foretold, share)| foretold * share).sum();
    agreement / (shares.len().max(1) as f64).sqrt()
}

/// Rescales numbers to a mean of 0 and a variance of 1, or to all 0 if they do not vary.
fn standardized(numbers: &[f64]) -> Vec<f64> {
    let centre = mean(numbers);
    let deviation = mean(&numbers.iter().map(|number| (number - centre) * (number - centre)).collect_vec()).sqrt();
    let varies = !numbers.iter().all_equal();
    numbers.iter().map(|number| if varies { (number - centre) / deviation } else { 0.0 }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{FightNumber, Rolls, Seed};

    #[test]
    fn one_feature_that_tells_outweighs_many_that_do_not() {
        let mut rolls = Rolls::new(Seed(1), FightNumber(0));
        let shares = (0..400).map(|_| rolls.unit()).collect_vec();
        let telling = shares.iter().map(|&share| vec![(7, 5.0 - share)]).collect_vec();
        let idle = (0..400).map(|_| (0..200).map(|key| (key, rolls.unit())).collect()).collect_vec();
        // A correlation of 1 over 400 worlds is 20 standard errors.
        assert_eq!(influence(&telling, &shares).round(), 20.0);
        assert!(influence(&idle, &shares).abs() < 4.0);
        assert_eq!(influence(&vec![vec![(1, 0.1)]; 400], &shares), 0.0);
    }
}
