//! A knockout, in which the winners of neighbouring matches meet. Its chances are worked out exactly from those of
//! the pairs.

use std::collections::BTreeSet;

use itertools::Itertools;
use ringside_engine::odds::Effort;

use super::meetings::{Chances, Pair, PairResults};
use super::{BracketDraw, Entrant};
use crate::forecast::FightError;

fn rounds(draw: &BracketDraw) -> u32 {
    draw.lines.len().next_power_of_two().ilog2()
}

/// Returns, for each match of a round, the teams that can reach it from either half. A match with an empty half is a
/// bye.
fn matches(draw: &BracketDraw, round: u32) -> impl Iterator<Item = [Vec<Entrant>; 2]> {
    draw.lines.chunks(2 << round).map(move |lines| {
        let halves = lines.split_at(lines.len().min(1 << round));
        [halves.0, halves.1].map(|half| half.iter().flatten().copied().collect())
    })
}

/// Works out each team's chance to be in the next round, from its chance to be in this one.
fn advance(draw: &BracketDraw, round: u32, present: &[f64], odds: &Chances) -> Vec<f64> {
    let mut next = present.to_vec();
    for [first, second] in matches(draw, round) {
        for (half, others) in
            [(&first, &second), (&second, &first)].into_iter().filter(|(_, others)| !others.is_empty())
        {
            for &team in half {
                next[team.0] *= others.iter().map(|&other| present[other.0] * odds.of([team, other])).sum::<f64>();
            }
        }
    }
    next
}

/// Two teams that have met won all their earlier matches, whomever those were against. Returns the results with
/// all that follow from them, or else the first that cannot stand with those before it.
pub fn implied_results(draw: &BracketDraw) -> Result<Vec<Pair>, Pair> {
    let line = |team| draw.lines.iter().position(|&line| line == Some(team)).unwrap_or(0);
    let meeting = |[team, other]: Pair| (line(team) ^ line(other)).ilog2();
    let mut results = BTreeSet::new();
    for &result @ [winner, loser] in &draw.results {
        for (team, rounds_won) in [(winner, meeting(result) + 1), (loser, meeting(result))] {
            let pairs = draw.entrants().filter(|&other| other != team).map(|other| [team, other]);
            for [team, beaten] in pairs.filter(|&pair| meeting(pair) < rounds_won) {
                if results.contains(&[beaten, team]) {
                    return Err(result);
                }
                results.insert([team, beaten]);
            }
        }
    }
    Ok(results.into_iter().collect())
}

/// Simulates round by round, so that the fights go to the pairs that are likely to meet. Returns how many teams are
/// left at each stage.
pub fn play(draw: &BracketDraw, meetings: &mut PairResults, effort: &Effort) -> Result<Vec<usize>, FightError> {
    let mut present = vec![1.0; draw.teams.len()];
    for round in 0..rounds(draw) {
        let pairs = matches(draw, round).flat_map(|[first, second]| first.into_iter().cartesian_product(second));
        let pairs = pairs.map(|(team, other)| ([team, other], present[team.0] * present[other.0]));
        meetings.play(effort, 1.0 / f64::from(rounds(draw)), pairs.collect())?;
        present = advance(draw, round, &present, &meetings.chances());
    }
    Ok((0..rounds(draw)).rev().map(|left| 1 << left).collect())
}

pub fn chances(draw: &BracketDraw, odds: &Chances) -> Vec<Vec<f64>> {
    let mut present = vec![1.0; draw.teams.len()];
    let mut chances = vec![Vec::new(); draw.teams.len()];
    for round in 0..rounds(draw) {
        present = advance(draw, round, &present, odds);
        for (own, &chance) in chances.iter_mut().zip(&present) {
            own.push(chance);
        }
    }
    chances
}
