//! How a sheet's figures go together, and so what the seen ones say of the others.

use std::array::from_fn;

use super::figures::{COUNT, Figures};

/// A few dozen sheets show many links by chance alone, so each seen figure is trusted as if it had this much noise
/// again as it has variance.
const SHRINKAGE: f64 = 1.0;
/// Keeps a figure that is the same on every sheet from dividing by zero.
const LEAST_VARIANCE: f64 = 1e-6;

/// The covariances of every two figures.
#[derive(Debug, Default)]
pub struct Covariance(Vec<Figures>);

impl Covariance {
    pub fn of<'a>(residuals: impl Iterator<Item = &'a Figures>) -> Self {
        let rows: Vec<_> = residuals.collect();
        let between = |a: usize, b: usize| rows.iter().map(|row| row[a] * row[b]).sum::<f64>() / rows.len() as f64;
        Self((0..COUNT).map(|a| from_fn(|b| between(a, b))).collect())
    }

    pub fn deviation(&self, figure: usize) -> f64 {
        (self.0[figure][figure] + LEAST_VARIANCE).sqrt()
    }

    /// For each of the seen figures, how far every figure moves with one unit of it while the others stay.
    pub fn gains(&self, seen: &[usize]) -> Vec<Figures> {
        let entry = |a: usize, b: usize| self.0[a][b] + f64::from(a == b) * (SHRINKAGE * self.0[a][a] + LEAST_VARIANCE);
        let mut rows: Vec<(Vec<f64>, Figures)> =
            seen.iter().map(|&a| (seen.iter().map(|&b| entry(a, b)).collect(), self.0[a])).collect();
        // Gauss-Jordan elimination. The matrix is positive definite, so no pivot is zero.
        for pivot in 0..rows.len() {
            let (left, right) = rows[pivot].clone();
            for (at, (own_left, own_right)) in rows.iter_mut().enumerate() {
                let factor = (own_left[pivot] - f64::from(at == pivot)) / left[pivot];
                let cells = own_left.iter_mut().zip(&left).chain(own_right.iter_mut().zip(&right));
                for (own, from_pivot) in cells {
                    *own -= factor * from_pivot;
                }
            }
        }
        rows.into_iter().map(|(_, gains)| gains).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_seen_figures_that_say_the_same_share_their_gain() {
        // Figures 0, 1 and 2 are always equal, with a variance of 1. Shrinkage makes the system [[2, 1], [1, 2]].
        let rows = [1.0, -1.0].map(|value| from_fn(|figure| if figure < 3 { value } else { 0.0 }));
        let covariance = Covariance::of(rows.iter());
        let gain_on = |figure: usize, seen: &[usize]| (1e3 * covariance.gains(seen)[0][figure]).round();
        assert_eq!([gain_on(2, &[0]), gain_on(2, &[0, 1]), gain_on(3, &[0, 1])], [500.0, 333.0, 0.0]);
    }
}
