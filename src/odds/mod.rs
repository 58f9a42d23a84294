//! Odds: one battle played on many streams of a seed, with nobody listening but a collector.

mod effort;
pub mod race;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub use effort::{Effort, Halt, STUDY_FIGHTS, USUAL_TIME};

use crate::rules::{Collector, FightNumber, Outcome, Rolls, Ruleset, Seed, Side};

pub const USUAL_FIGHTS: u32 = 10_000;
/// For what is played by the way, or again at every tap.
pub const QUICK_FIGHTS: u32 = 1_000;
/// Standard deviations to either end of a 95% interval.
pub const Z: f64 = 1.959_964;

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
    /// Whether the first side won, fight by fight.
    results: Vec<bool>,
    /// For each winner and each length in turns: how many fights, and the first of them.
    lengths: BTreeMap<(Option<Side>, u32), (u32, FightNumber)>,
}

/// A seed for someone who named none. It is short enough to type back.
pub fn fresh_seed() -> Seed {
    Seed(rand::random_range(0..1_000_000_000))
}

impl<C> Odds<C> {
    /// Plays on the present rayon pool. If time runs out, the odds rest on the first fights of the seed.
    pub fn of<R: Ruleset>(rules: &R, seed: Seed, fights: u32, effort: &Effort) -> Result<Self, Halt>
    where
        C: Collector<R::Event>,
    {
        let none = || {
            let (collected, results, lengths) = Default::default();
            Self { seed, fights: 0, collected, timed_out: 0, turns: 0, rounds: 0, results, lengths }
        };
        let play = |mut odds: Self, fight| {
            effort.spend()?;
            let outcome = rules.play(Rolls::new(seed, fight), &mut odds.collected);
            odds.count(fight, outcome);
            Ok(odds)
        };
        let merge = |mut odds: Self, more: Self| {
            odds.collected.merge(more.collected);
            odds.fights += more.fights;
            odds.timed_out += more.timed_out;
            odds.turns += more.turns;
            odds.rounds += more.rounds;
            odds.results.extend(more.results);
            more.lengths.into_iter().for_each(|(length, fights)| odds.count_length(length, fights));
            Ok(odds)
        };
        effort.waves(1, fights).try_fold(none(), |odds, wave| {
            merge(odds, wave.into_par_iter().map(FightNumber).try_fold(none, play).try_reduce(none, merge)?)
        })
    }

    fn count(&mut self, fight: FightNumber, outcome: Outcome) {
        self.fights += 1;
        self.timed_out += u32::from(outcome.timed_out);
        self.turns += u64::from(outcome.turns);
        self.rounds += u64::from(outcome.rounds);
        self.results.push(outcome.winner == Some(Side(0)));
        self.count_length((outcome.winner, outcome.turns), (1, fight));
    }

    /// How the first side's share of wins differs from that in other odds of the same seed.
    pub fn shift_from<D>(&self, before: &Odds<D>) -> Shift {
        let pairs =
            before.results.iter().zip(&self.results).map(|(&before, &after)| (f64::from(before), f64::from(after)));
        let (before, after): (Vec<_>, Vec<_>) = pairs.unzip();
        Shift::between(&before, &after)
    }

    fn count_length(&mut self, length: (Option<Side>, u32), (count, first): (u32, FightNumber)) {
        let known = self.lengths.entry(length).or_insert((0, first));
        *known = (known.0 + count, known.1.min(first));
    }

    /// Shortest first. With no winner, the draws.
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

    pub fn interval(&self, side: Side) -> (f64, f64) {
        wilson(self.share(side), self.fights.into())
    }

    /// A win of median length, if the side has any.
    pub fn typical_win(&self, side: Side) -> Option<FightNumber> {
        let (wins, mut seen) = (self.wins(Some(side)), 0);
        self.won_by(Some(side)).find_map(|(count, first)| {
            seen += count;
            (2 * seen >= wins).then_some(first)
        })
    }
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
    /// From each fight's score, before and after.
    pub fn between(before: &[f64], after: &[f64]) -> Self {
        let count = before.len() as f64;
        let [old, new] = [before, after].map(|scores| scores.iter().sum::<f64>() / count);
        let squares: f64 = before.iter().zip(after).map(|(before, after)| (after - before - (new - old)).powi(2)).sum();
        Self { before: old, after: new, margin: Z * (squares / (count - 1.0).max(1.0) / count).sqrt() }
    }

    pub fn gain(self) -> f64 {
        self.after - self.before
    }

    pub fn is_clear(self) -> bool {
        self.gain().abs() > self.margin
    }
}

/// Each side's chance from a battle's present state. The copies that are played out have rolls of
/// their own, so the answer says nothing of the real ones.
pub fn chances<R: Ruleset>(rules: &R, state: &R::State, sides: u8) -> Vec<f64> {
    const PLAYOUTS: u32 = 200;
    let winners = (0..PLAYOUTS).into_par_iter().map(|fight| {
        let mut copy = state.clone();
        rules.reseed(&mut copy, Rolls::new(Seed(u64::MAX), FightNumber(fight)));
        rules.play_out(copy, &mut ()).winner
    });
    let winners: Vec<_> = winners.collect();
    let wins = |side| winners.iter().filter(|&&winner| winner == Some(Side(side))).count();
    (0..sides).map(|side| wins(side) as f64 / f64::from(PLAYOUTS)).collect()
}

/// Wilson's 95% score interval, which unlike the normal one keeps a width at 0% and 100%.
fn wilson(share: f64, fights: f64) -> (f64, f64) {
    let pull = Z * Z / fights;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let half = Z * ((share * (1.0 - share) + pull / 4.0) / fights).sqrt() / (1.0 + pull);
    ((centre - half).clamp(0.0, share), (centre + half).clamp(share, 1.0))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::rules::arena::tally::Tally;
    use crate::samples::tests::sample_matchup;

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |(low, high): (f64, f64)| ((low * 1e4).round(), (high * 1e4).round());
        assert_eq!(rounded(wilson(0.5, 100.0)), (4038.0, 5962.0));
        assert_eq!(rounded(wilson(0.0, 1000.0)), (0.0, 38.0));
    }

    #[test]
    fn a_shifts_margin_rests_on_the_fights_that_turn() {
        // The differences 0, 1, 1, 0 have a variance of 1/3, so their mean has one of 1/12.
        let shift = Shift::between(&[1.0, 0.0, 0.0, 0.0], &[1.0, 1.0, 1.0, 0.0]);
        assert_eq!((shift.before, shift.after, (1e4 * shift.margin).round()), (0.25, 0.75, 5658.0));
        assert_eq!(Shift::between(&[1.0, 0.0], &[1.0, 0.0]).margin, 0.0);
    }

    #[test]
    fn any_number_of_threads_gives_the_same_odds() {
        let matchup = sample_matchup();
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Odds::<Tally>::of(&matchup, Seed(5), 90, &Effort::new(90, None)))
        };
        assert_eq!(on(1), on(7));
    }

    #[test]
    fn the_odds_count_the_fights_that_can_be_played_one_by_one() {
        let matchup = sample_matchup();
        let odds = Odds::<Tally>::of(&matchup, Seed(5), 30, &Effort::new(30, None)).unwrap();
        let play = |fight| matchup.play(Rolls::new(Seed(5), fight), &mut ());
        let outcomes = (0..30).map(FightNumber).map(play).collect_vec();
        let wins = outcomes.iter().filter(|outcome| outcome.winner == Some(Side(0)));
        let lengths = wins.map(|win| win.turns).sorted().collect_vec();
        assert_eq!(odds.share(Side(0)), lengths.len() as f64 / 30.0);
        assert_eq!(odds.turns, outcomes.iter().map(|outcome| u64::from(outcome.turns)).sum::<u64>());

        let typical = play(odds.typical_win(Side(0)).unwrap());
        assert_eq!((typical.winner, typical.turns), (Some(Side(0)), lengths[(lengths.len() - 1) / 2]));
    }
}
