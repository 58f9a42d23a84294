//! A knockout, in which the winners of neighbouring matches meet. Its chances are worked out exactly from those of
//! the pairs. The losers of the semi-finals meet for third place.

use std::collections::BTreeSet;

use itertools::Itertools;
use ringside_engine::odds::Effort;

use super::meetings::{Chances, Pair, PairResults};
use super::{BracketDraw, Entrant};
use crate::forecast::FightError;

pub fn rounds(draw: &BracketDraw) -> u32 {
    draw.lines.len().next_power_of_two().ilog2()
}

/// Returns, for each match of a round, the teams that can reach it from either half. A match with an empty half is a
/// bye.
pub fn matches(draw: &BracketDraw, round: u32) -> impl Iterator<Item = [Vec<Entrant>; 2]> {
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

/// The teams of a half that have beaten all the others in it. There is one at most.
fn survivor(half: &[Entrant], results: &BTreeSet<Pair>) -> Option<Entrant> {
    half.iter().copied().find(|&team| half.iter().all(|&other| other == team || results.contains(&[team, other])))
}

/// The match for third, once both semi-finals have been lost.
pub fn match_for_third(draw: &BracketDraw, results: &BTreeSet<Pair>) -> Option<Pair> {
    let loser = |halves: [Vec<Entrant>; 2]| {
        let [first, second] = [survivor(&halves[0], results)?, survivor(&halves[1], results)?];
        [[first, second], [second, first]].into_iter().find(|pair| results.contains(pair)).map(|[_, loser]| loser)
    };
    matches(draw, rounds(draw).checked_sub(2)?).filter_map(loser).collect_array()
}

/// The matches whose two teams are known, whether or not they have been played, round by round.
pub fn known_matches(draw: &BracketDraw) -> Vec<Pair> {
    let known =
        |halves: [Vec<Entrant>; 2]| Some([survivor(&halves[0], &draw.results)?, survivor(&halves[1], &draw.results)?]);
    let matches = (0..rounds(draw)).flat_map(|round| matches(draw, round)).filter_map(known);
    matches.chain(match_for_third(draw, &draw.results)).collect()
}

/// Two teams that have met won all their earlier matches, whomever those were against. Returns the given results with
/// all that follow from them, or else the first that cannot stand with those before it.
pub fn implied_results(draw: &BracketDraw) -> Result<BTreeSet<Pair>, Pair> {
    // Teams are numbered in the order of their lines.
    let lines = draw.lines.iter().positions(Option::is_some).collect_vec();
    let meeting = |[team, other]: Pair| (lines[team.0] ^ lines[other.0]).ilog2();
    let mut results = BTreeSet::new();
    for &result @ [winner, loser] in &draw.given {
        let is_for_third = meeting(result) + 1 == rounds(draw)
            && match_for_third(draw, &results).is_some_and(|pair| pair == result || pair == [loser, winner]);
        let earlier =
            [(winner, meeting(result) + 1), (loser, meeting(result))].into_iter().flat_map(|(team, rounds_won)| {
                let pairs = draw.entrants().filter(move |&other| other != team).map(move |other| [team, other]);
                pairs.filter(move |&pair| !is_for_third && meeting(pair) < rounds_won)
            });
        for [team, beaten] in earlier.chain([result]) {
            if results.contains(&[beaten, team]) {
                return Err(result);
            }
            results.insert([team, beaten]);
        }
    }
    Ok(results)
}

/// Simulates round by round, so that the fights go to the pairs that are likely to meet. Returns how many teams are
/// left at each stage.
pub fn play(draw: &BracketDraw, meetings: &mut PairResults, effort: &Effort) -> Result<Vec<usize>, FightError> {
    let mut present = vec![1.0; draw.teams.len()];
    let mut beaten = vec![0.0; draw.teams.len()];
    for round in 0..rounds(draw) {
        // The pairs that may meet in the final are also those that may meet for third.
        let weight =
            |team: Entrant, other: Entrant| present[team.0] * present[other.0] + beaten[team.0] * beaten[other.0];
        let pairs = matches(draw, round).flat_map(|[first, second]| first.into_iter().cartesian_product(second));
        meetings.play(
            effort,
            1.0 / f64::from(rounds(draw)),
            pairs.map(|(team, other)| ([team, other], weight(team, other))).collect(),
        )?;
        let next = advance(draw, round, &present, &meetings.chances());
        if round + 2 == rounds(draw) {
            beaten = dropped(&present, &next);
        }
        present = next;
    }
    Ok((0..rounds(draw)).rev().map(|left| 1 << left).collect())
}

/// Each team's chance to go out between two rounds.
fn dropped(present: &[f64], next: &[f64]) -> Vec<f64> {
    present.iter().zip(next).map(|(present, next)| (present - next).max(0.0)).collect()
}

/// Returns each team's chance to win each round, and then to come third if there are semi-finals.
pub fn chances(draw: &BracketDraw, odds: &Chances) -> Vec<Vec<f64>> {
    let mut stages = vec![vec![1.0; draw.teams.len()]];
    for round in 0..rounds(draw) {
        stages.push(advance(draw, round, &stages[round as usize], odds));
    }
    if let [.., semi_finals, finals, _] = &stages[..] {
        let beaten = dropped(semi_finals, finals);
        let mut thirds = beaten.clone();
        for [first, second] in matches(draw, rounds(draw) - 1) {
            // A team is third unless it loses, so a semi-final that was a bye sends nobody against it.
            for (half, others) in [(&first, &second), (&second, &first)] {
                for &team in half {
                    thirds[team.0] *=
                        1.0 - others.iter().map(|&other| beaten[other.0] * odds.of([other, team])).sum::<f64>();
                }
            }
        }
        stages.push(thirds);
    }
    draw.entrants().map(|team| stages[1..].iter().map(|stage| stage[team.0]).collect()).collect()
}
