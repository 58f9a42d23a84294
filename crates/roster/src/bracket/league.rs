//! A round robin, in which each team meets each other once. Teams with equal wins are placed by lot.

use itertools::Itertools;
use ringside_engine::Rolls;
use ringside_engine::odds::Effort;

use super::BracketDraw;
use super::meetings::{Chances, Pair, PairResults};
use crate::forecast::FightError;

/// Whole seasons are sampled from the chances of their matches, until about this many matches have been drawn.
const MATCHES_DRAWN: usize = 4_000_000;
const MAX_SEASONS: usize = 40_000;

pub fn pairs(draw: &BracketDraw) -> Vec<Pair> {
    draw.entrants().array_combinations().collect()
}

/// Simulates every pair, and returns the sizes of the stages that are reported: the top 8, 4, 2 and 1.
pub fn play(draw: &BracketDraw, meetings: &mut PairResults, effort: &Effort) -> Result<Vec<usize>, FightError> {
    meetings.play(effort, 1.0, pairs(draw).into_iter().map(|pair| (pair, 1.0)).collect())?;
    Ok([8, 4, 2, 1].into_iter().filter(|&places| places < draw.teams.len()).collect())
}

pub fn mean_wins(draw: &BracketDraw, odds: &Chances) -> Vec<f64> {
    let wins = |team| draw.entrants().filter(|&other| other != team).map(|other| odds.of([team, other])).sum();
    draw.entrants().map(wins).collect()
}

/// Returns how many seasons have to be sampled to tell the chances well enough.
pub fn seasons(draw: &BracketDraw) -> usize {
    MAX_SEASONS.min(MATCHES_DRAWN / pairs(draw).len())
}

pub fn is_over(draw: &BracketDraw) -> bool {
    pairs(draw).into_iter().all(|pair| draw.winner(pair).is_some())
}

pub fn chances(
    draw: &BracketDraw,
    odds: &Chances,
    stages: &[usize],
    seasons: usize,
    mut rolls: Rolls,
) -> Vec<Vec<f64>> {
    let pairs = pairs(draw);
    let teams = draw.teams.len();
    let mut sums = vec![vec![0.0; stages.len()]; teams];
    for _ in 0..seasons {
        let mut wins = vec![0; teams];
        let mut teams_by_wins = vec![0usize; teams];
        for &pair in &pairs {
            let winner = if rolls.chance(odds.of(pair)) { pair[0] } else { pair[1] };
            wins[winner.0] += 1;
        }
        for &count in &wins {
            teams_by_wins[count] += 1;
        }
        for (sums, &wins) in sums.iter_mut().zip(&wins) {
            let ahead: usize = teams_by_wins[wins + 1..].iter().sum();
            for (sum, places) in sums.iter_mut().zip(stages) {
                *sum += (places.saturating_sub(ahead) as f64 / teams_by_wins[wins] as f64).min(1.0);
            }
        }
    }
    sums.into_iter().map(|sums| sums.into_iter().map(|sum| sum / seasons as f64).collect()).collect()
}
