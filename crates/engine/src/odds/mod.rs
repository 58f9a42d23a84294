//! Odds: one battle played in many worlds and on many streams of a seed, with nobody listening but a collector.

mod effort;
pub mod influence;
pub mod race;
pub mod spread;

use std::collections::BTreeMap;
use std::ops::Range;

pub use effort::{Effort, Halt, STUDY_FIGHTS, USUAL_TIME};
use itertools::Itertools;
use rayon::prelude::*;

use self::spread::{Spread, mean, variance_of_mean};
use crate::{
    BattleSeed, Collector, FIGHTS_PER_WORLD, FightNumber, Outcome, Rolls, Ruleset, Seed, Side, UncertainMatch,
};

/// Odds for which no number of fights is named stop when their 95% interval reaches this far to either side.
const SHARP_ENOUGH: f64 = 0.0125;
/// Odds for which no number of fights is named stop after this many at the latest.
const MAX_AUTOMATIC_FIGHTS: u32 = 20_000;
/// This many fights are played for odds that are a side remark, or that are worked out again at every tap.
pub const QUICK_FIGHTS: u32 = 1_000;
/// Standard deviations to either end of a 95% interval.
pub const Z: f64 = 1.959_964;

/// The results of many fights of one match.
/// Every sum is of whole numbers, so the result does not depend on how threads share the fights.
#[derive(Debug, PartialEq)]
pub struct Odds<C> {
    pub seed: Seed,
    pub fights: u32,
    pub collected: C,
    /// The fights that the round cap decided.
    pub timed_out: u32,
    pub turns: u64,
    rounds: u64,
    has_unknowns: bool,
    /// This has the winner of each fight, in order.
    winners: Vec<Option<Side>>,
    /// For each winner and each length in turns: how many fights, and the first of them.
    lengths: BTreeMap<(Option<Side>, u32), (u32, FightNumber)>,
}

/// A seed for someone who named none. It is short enough to type back.
pub fn fresh_seed() -> Seed {
    Seed(rand::random_range(0..1_000_000_000))
}

impl<C> Odds<C> {
    /// Plays on the present rayon pool. Without a number of fights, it stops once the chance is known to about a point.
    /// If time runs out, the odds rest on the first fights of the seed.
    pub fn of<M: UncertainMatch>(matchup: &M, seed: Seed, fights: Option<u32>, effort: &Effort) -> Result<Self, Halt>
    where
        C: Collector<<M::Rules as Ruleset>::Event>,
    {
        Self::with_drafts(matchup, seed, fights, effort, |_| ())
    }

    /// `draft` sees the odds after each batch that leaves more to play.
    pub fn with_drafts<M: UncertainMatch>(
        matchup: &M,
        seed: Seed,
        fights: Option<u32>,
        effort: &Effort,
        mut draft: impl FnMut(&Self),
    ) -> Result<Self, Halt>
    where
        C: Collector<<M::Rules as Ruleset>::Event>,
    {
        let none = || Self {
            seed,
            fights: 0,
            collected: C::default(),
            timed_out: 0,
            turns: 0,
            rounds: 0,
            has_unknowns: matchup.has_unknowns(),
            winners: Vec::new(),
            lengths: BTreeMap::new(),
        };
        let play = |mut odds: Self, fights: Range<u32>| {
            matchup.in_world(BattleSeed::Open(seed, FightNumber(fights.start)), |world| {
                for fight in fights.map(FightNumber) {
                    effort.spend()?;
                    let outcome = world.play(Rolls::new(seed, fight), &mut odds.collected);
                    odds.count(fight, outcome);
                }
                Ok(odds)
            })
        };
        let merge = |mut odds: Self, more: Self| {
            odds.collected.merge(more.collected);
            odds.fights += more.fights;
            odds.timed_out += more.timed_out;
            odds.turns += more.turns;
            odds.rounds += more.rounds;
            odds.winners.extend(more.winners);
            for (length, fights) in more.lengths {
                odds.count_length(length, fights);
            }
            Ok(odds)
        };
        let mut odds = none();
        for batch in effort.batches(fights.unwrap_or(MAX_AUTOMATIC_FIGHTS)) {
            if odds.fights > 0 {
                draft(&odds);
            }
            let worlds = batch.clone().into_par_iter().step_by(FIGHTS_PER_WORLD as usize);
            let worlds = worlds.map(|first| first..batch.end.min(first + FIGHTS_PER_WORLD));
            odds = merge(odds, worlds.try_fold(none, play).try_reduce(none, merge)?)?;
            if fights.is_none() && odds.is_sharp() {
                break;
            }
        }
        Ok(odds)
    }

    /// The first side counts even if it has yet to win, and any other once it has.
    fn is_sharp(&self) -> bool {
        let sides = self.lengths.keys().filter_map(|&(winner, _)| winner).chain([Side(0)]).dedup();
        sides.map(|side| self.spread(side).interval()).all(|(low, high)| high - low <= 2.0 * SHARP_ENOUGH)
    }

    fn count(&mut self, fight: FightNumber, outcome: Outcome) {
        self.fights += 1;
        self.timed_out += u32::from(outcome.timed_out);
        self.turns += u64::from(outcome.turns);
        self.rounds += u64::from(outcome.rounds);
        self.winners.push(outcome.winner);
        self.count_length((outcome.winner, outcome.turns), (1, fight));
    }

    /// How the first side's share of wins differs from that in other odds of the same seed.
    pub fn shift_from<D>(&self, before: &Odds<D>) -> Shift {
        let fights = self.fights.min(before.fights) as usize;
        let [before, after] = [&before.winners[..fights], &self.winners[..fights]];
        // The fights of one world go together, so the margin is worked out from the worlds.
        let margin = Shift::between(&shares_by_world(before), &shares_by_world(after)).margin;
        Shift { before: first_sides_share(before), after: first_sides_share(after), margin }
    }

    /// The first side's share of the wins in each world, from the seed's first.
    pub fn shares_by_world(&self) -> Vec<f64> {
        shares_by_world(&self.winners)
    }

    fn count_length(&mut self, length: (Option<Side>, u32), (count, first): (u32, FightNumber)) {
        let known = self.lengths.entry(length).or_insert((0, first));
        *known = (known.0 + count, known.1.min(first));
    }

    /// Returns the count and the first fight of each length of a side's wins, shortest first. With no winner, it
    /// returns the draws.
    fn won_by(&self, winner: Option<Side>) -> impl Iterator<Item = (u32, FightNumber)> {
        self.lengths.range((winner, 0)..=(winner, u32::MAX)).map(|(_, &fights)| fights)
    }

    fn wins(&self, winner: Option<Side>) -> u32 {
        self.won_by(winner).map(|(count, _)| count).sum()
    }

    /// A sum over all the fights, as the mean of one.
    pub fn mean(&self, sum: f64) -> f64 {
        sum / f64::from(self.fights)
    }

    pub fn share(&self, side: Side) -> f64 {
        self.mean(self.wins(Some(side)).into())
    }

    pub fn draws(&self) -> f64 {
        self.mean(self.wins(None).into())
    }

    pub fn mean_rounds(&self) -> f64 {
        self.mean(self.rounds as f64)
    }

    pub fn spread(&self, side: Side) -> Spread {
        Spread::of(&self.winners.iter().map(|&winner| winner == Some(side)).collect_vec(), self.has_unknowns)
    }

    /// A win of median length, if the side has any.
    pub fn typical_win(&self, side: Side) -> Option<FightNumber> {
        let wins = self.wins(Some(side));
        let mut seen = 0;
        self.won_by(Some(side)).find_map(|(count, first)| {
            seen += count;
            (2 * seen >= wins).then_some(first)
        })
    }
}

fn first_sides_share(winners: &[Option<Side>]) -> f64 {
    winners.iter().filter(|&&winner| winner == Some(Side(0))).count() as f64 / winners.len() as f64
}

fn shares_by_world(winners: &[Option<Side>]) -> Vec<f64> {
    winners.chunks(FIGHTS_PER_WORLD as usize).map(first_sides_share).collect()
}

/// How a change moves a side's share of wins, measured on the same fights with it and without.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub struct Shift {
    pub before: f64,
    pub after: f64,
    /// Half the width of the difference's 95% interval.
    pub margin: f64,
}

impl Shift {
    /// Measures the shift from pairs of scores, before and after. The pairs have to be independent of each other.
    pub fn between(before: &[f64], after: &[f64]) -> Self {
        let gains = before.iter().zip(after).map(|(before, after)| after - before).collect_vec();
        Self { before: mean(before), after: mean(after), margin: Z * variance_of_mean(&gains).sqrt() }
    }

    pub fn gain(self) -> f64 {
        self.after - self.before
    }

    pub fn is_clear(self) -> bool {
        self.gain().abs() > self.margin
    }
}

/// Each side's chance from a battle's present state. The copies that are played out have rolls of their own, so the
/// answer says nothing of the real ones. No more are begun once they have taken `max_rounds` between them, so that a
/// stalemate costs about as much as any other fight.
pub fn chances<R: Ruleset>(rules: &R, state: &R::State, sides: u8, max_rounds: u32) -> Vec<f64> {
    const MAX_PLAYOUTS: u32 = 200;
    const BATCH: u32 = 8;
    let play_out = |fight| {
        let mut copy = state.clone();
        rules.reseed(&mut copy, Rolls::new(Seed(u64::MAX), FightNumber(fight)));
        rules.play_out(copy, &mut ())
    };
    let rounds_before = rules.progress(state).round.saturating_sub(1);
    let mut outcomes = Vec::new();
    for first in (0..MAX_PLAYOUTS).step_by(BATCH as usize) {
        outcomes.par_extend((first..first + BATCH).into_par_iter().map(play_out));
        let rounds = outcomes.iter().map(|outcome| u32::from(outcome.rounds.saturating_sub(rounds_before)));
        if rounds.sum::<u32>() >= max_rounds {
            break;
        }
    }
    let playouts = outcomes.len() as f64;
    let wins = |side| outcomes.iter().filter(|outcome| outcome.winner == Some(Side(side))).count();
    // Only a battle that is over is certain.
    let doubt = if rules.outcome(state).is_some() { 0.0 } else { 0.5 / playouts };
    (0..sides).map(|side| (wins(side) as f64 / playouts).clamp(doubt, 1.0 - doubt)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shifts_margin_rests_on_the_fights_that_turn() {
        // The differences 0, 1, 1, 0 have a variance of 1/3, so their mean has one of 1/12.
        let shift = Shift::between(&[1.0, 0.0, 0.0, 0.0], &[1.0, 1.0, 1.0, 0.0]);
        assert_eq!((shift.before, shift.after, (1e4 * shift.margin).round()), (0.25, 0.75, 5658.0));
        assert_eq!(Shift::between(&[1.0, 0.0], &[1.0, 0.0]).margin, 0.0);
    }
}
