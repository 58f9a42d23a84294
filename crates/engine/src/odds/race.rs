//! Finds the best few of many candidates by successive halving: all play the same fights, and each heat drops
//! the worse half.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::Effort;

/// What its traits lead one to expect of a candidate counts as this many of its own fights.
const PRIOR_FIGHTS: f64 = 24.0;
/// The ridge penalty pulls the effect of a trait that few candidates have toward zero.
const RIDGE: f64 = 0.5;
const SWEEPS: usize = 6;
/// More fights in a heat than this tell nothing that is worth the wait.
const MAX_HEAT_FIGHTS: u32 = 1_000;

/// Something that candidates have in common, such as the skill that they bring in. The numbers are the caller's.
pub type Trait = [usize; 3];

/// A candidate in a race by successive halving, with its group and the traits that it shares with others.
pub struct RaceEntry<T> {
    pub candidate: T,
    /// Candidates of one group exclude each other, so no group may crowd out the rest.
    pub group: usize,
    /// The first heats have only a few fights for each runner, so it is also judged by the others that share its
    /// traits.
    pub traits: Vec<Trait>,
}

struct Tally<T> {
    runner: RaceEntry<T>,
    sum: f64,
    fights: f64,
}

/// Returns the `keep` best runners, best first. `play` gives the sum of a candidate's scores in some fights.
pub fn race<T: Sync, E: Send>(
    effort: &Effort,
    share: f64,
    runners: Vec<RaceEntry<T>>,
    keep: usize,
    play: impl Fn(&T, Range<u32>) -> Result<f64, E> + Sync,
) -> Result<Vec<RaceEntry<T>>, E> {
    let halved = |&count: &usize| (count > keep).then(|| count.div_ceil(2).max(keep));
    let sizes = std::iter::successors(Some(runners.len()), halved).skip(1).collect_vec();
    let mut tallies = runners.into_iter().map(|runner| Tally { runner, sum: 0.0, fights: 0.0 }).collect_vec();
    let mut running = tallies.len();
    for &size in &sizes {
        // No earlier heat or race has played a fight of so high a number.
        let first = effort.played();
        let depth = effort.depth(share / sizes.len() as f64, running).min(MAX_HEAT_FIGHTS);
        for wave in effort.waves(running, depth) {
            let fights = first + wave.start..first + wave.end;
            let sums = tallies[..running].par_iter().map(|tally| play(&tally.runner.candidate, fights.clone()));
            let sums: Vec<_> = sums.collect::<Result<_, E>>()?;
            for (tally, sum) in tallies.iter_mut().zip(sums) {
                tally.sum += sum;
                tally.fights += wave.len() as f64;
            }
        }
        tallies = ranked(tallies, running, size.div_ceil(keep));
        running = size;
    }
    Ok(tallies.into_iter().take(keep).map(|tally| tally.runner).collect())
}

/// Sorts the first `running` runners, best first. A runner past the first `quota` of its group comes after all the
/// others.
fn ranked<T>(mut tallies: Vec<Tally<T>>, running: usize, quota: usize) -> Vec<Tally<T>> {
    let estimates = estimates(&tallies);
    let dropped = tallies.split_off(running);
    let mut places = BTreeMap::<usize, usize>::new();
    let best_first = tallies.into_iter().zip(estimates).sorted_by(|a, b| b.1.total_cmp(&a.1)).map(|(tally, _)| tally);
    let (within, past): (Vec<_>, Vec<_>) = best_first
        .partition(|tally| *places.entry(tally.runner.group).and_modify(|place| *place += 1).or_default() < quota);
    within.into_iter().chain(past).chain(dropped).collect()
}

/// Each runner's mean, drawn toward the sum of its traits' effects, which are fitted by ridge regression.
fn estimates<T>(tallies: &[Tally<T>]) -> Vec<f64> {
    let weights = tallies.iter().map(|tally| tally.fights / (tally.fights + PRIOR_FIGHTS)).collect_vec();
    let means = tallies.iter().map(|tally| tally.sum / tally.fights).collect_vec();
    let overall =
        weights.iter().zip(&means).map(|(weight, mean)| weight * mean).sum::<f64>() / weights.iter().sum::<f64>();
    let mut residuals = means.iter().map(|mean| mean - overall).collect_vec();
    let mut by_trait = BTreeMap::<Trait, (f64, Vec<usize>)>::new();
    for (at, tally) in tallies.iter().enumerate() {
        for &shared in &tally.runner.traits {
            by_trait.entry(shared).or_default().1.push(at);
        }
    }
    for _ in 0..SWEEPS {
        for (effect, holders) in by_trait.values_mut() {
            let pull: f64 = holders.iter().map(|&at| weights[at] * (residuals[at] + *effect)).sum();
            let fitted = pull / (RIDGE + holders.iter().map(|&at| weights[at]).sum::<f64>());
            for &at in holders.iter() {
                residuals[at] += *effect - fitted;
            }
            *effect = fitted;
        }
    }
    (0..tallies.len()).map(|at| means[at] - (1.0 - weights[at]) * residuals[at]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::Halt;
    use crate::{FightNumber, Rolls, Seed};

    /// Each candidate is a coin that comes up with this many chances in a hundred.
    fn best_coins(fights: u32, coins: impl Iterator<Item = (u64, usize)>, keep: usize) -> (Vec<u64>, u32) {
        let effort = Effort::new(fights, None);
        let runners = coins.map(|(candidate, group)| RaceEntry { candidate, group, traits: Vec::new() }).collect();
        let toss = |coin: u64, fight| Rolls::new(Seed(coin), FightNumber(fight)).chance(coin as f64 / 100.0);
        let play = |&coin: &u64, fights: Range<u32>| {
            fights.map(|fight| effort.spend().map(|()| f64::from(toss(coin, fight)))).sum::<Result<f64, Halt>>()
        };
        let winners = race(&effort, 1.0, runners, keep, play).unwrap();
        (winners.into_iter().map(|runner| runner.candidate).collect(), effort.played())
    }

    #[test]
    fn the_best_win_and_the_race_stays_within_its_fights() {
        let (winners, played) = best_coins(12_000, (0..50).chain([90, 70]).map(|coin| (coin, 0)), 2);
        assert!(winners == [90, 70] && played <= 12_000, "{winners:?} after {played}");
    }

    #[test]
    fn a_strong_group_leaves_room_for_the_best_of_another() {
        let coins = [(100, 0), (80, 0), (79, 0), (78, 0), (0, 1), (40, 1)];
        assert_eq!(best_coins(6_000, coins.into_iter(), 2).0, [100, 40]);
    }

    #[test]
    fn of_two_equal_records_the_one_with_better_kin_is_ahead() {
        let tally = |sum, by_trait| Tally {
            runner: RaceEntry { candidate: (), group: 0, traits: vec![[by_trait; 3]] },
            sum,
            fights: 2.0,
        };
        let estimates = estimates(&[tally(1.0, 0), tally(1.0, 1), tally(0.0, 0), tally(2.0, 1)]);
        assert!(estimates[1] > estimates[0]);
    }
}
