//! Plays changed teams against the opponents: in a race, or on fresh fights to measure them.

use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use rayon::prelude::*;
use ringside_arena::setup::{Setup, SetupError, Team};
use ringside_arena::worlds::Worlds;
use ringside_engine::odds::race::{RaceEntry, race};
use ringside_engine::odds::spread::mean;
use ringside_engine::odds::{Effort, Shift, Z};
use ringside_engine::{FightNumber, Rolls, Side};

use super::{AdviceSetup, Metric, Step};
use crate::forecast::FightError;

/// All gains are shown and judged at this level. It is stricter than that of odds, since several are tried at once.
pub const CONFIDENCE: f64 = 0.99;
const CONFIDENCE_Z: f64 = 2.575_829;
/// With fewer fights than this, the margin itself is too unsure.
const FEWEST_FOR_PROOF: usize = 30;
/// A match counts as won or lost every time when the other result is no more common than this.
const ONE_SIDED: f64 = 0.02;
/// Each fight of advice has a world to itself. The measuring starts at this world of the seed, which no search reaches.
/// Any number of opponents divides it, so the first of them has the first fight.
pub(super) const FIRST_MEASURED_WORLD: u32 = 840 << 19;

/// How one fight went for the team.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Score {
    pub win: f64,
    pub hp_margin: f64,
}

impl Score {
    /// What a search goes by. The margin tells candidates apart in far fewer fights than the result, and does so where
    /// all win or lose.
    pub fn merit(self) -> f64 {
        self.hp_margin + self.win / 2.0
    }
}

/// How one team does against another's results in the same fights.
pub(super) struct Comparison {
    pub metric: Metric,
    pub wins: Shift,
    pub hp_margin: Shift,
    pub helps: bool,
    pub hurts: bool,
}

impl Comparison {
    /// It goes by the fights that both have played.
    pub fn of(before: &[Score], after: &[Score]) -> Self {
        let fights = before.len().min(after.len());
        let shift = |part: fn(&Score) -> f64| {
            let [before, after] = [before, after].map(|scores| scores[..fights].iter().map(part).collect_vec());
            let shift = Shift::between(&before, &after);
            Shift { margin: shift.margin * CONFIDENCE_Z / Z, ..shift }
        };
        let (wins, hp_margin) = (shift(|score| score.win), shift(|score| score.hp_margin));
        let metric = if (ONE_SIDED..=1.0 - ONE_SIDED).contains(&wins.before) { Metric::Wins } else { Metric::HpMargin };
        let deciding = if wins.is_clear() || metric == Metric::Wins { wins } else { hp_margin };
        let is_clear = fights >= FEWEST_FOR_PROOF && deciding.is_clear();
        let (helps, hurts) = (is_clear && deciding.gain() > 0.0, is_clear && deciding.gain() < 0.0);
        Self { metric, wins, hp_margin, helps, hurts }
    }
}

impl AdviceSetup {
    pub(super) fn worlds(&self, team: &Team, opponent: &Team) -> Result<Worlds, SetupError> {
        Worlds::new(&self.estimator, Setup { teams: [team.clone(), opponent.clone()], switches: self.switches })
    }

    pub fn changed(&self, steps: &[Step]) -> Team {
        let mut team = self.team.clone();
        for step in steps.iter().sorted_by_cached_key(|step| step.order()) {
            step.apply(&mut team);
        }
        team
    }

    /// Has `fight` play each of some fights of a team, against the opponents in turn.
    pub(super) fn each_fight<T: Send>(
        &self,
        effort: &Effort,
        (team, opponents): (&Team, &[Team]),
        fights: Range<u32>,
        fight: impl Fn(&Worlds, FightNumber) -> T + Sync,
    ) -> Result<Vec<T>, FightError> {
        let matchups = opponents.iter().map(|_| OnceLock::new()).collect_vec();
        let play = |number: u32| {
            effort.spend()?;
            let turn = number as usize % matchups.len();
            let worlds = matchups[turn].get_or_init(|| self.worlds(team, &opponents[turn]));
            Ok(fight(worlds.as_ref().map_err(Clone::clone)?, FightNumber::first_of_world(number)))
        };
        fights.into_par_iter().map(play).collect()
    }

    pub(super) fn scores(
        &self,
        effort: &Effort,
        sides: (&Team, &[Team]),
        fights: Range<u32>,
    ) -> Result<Vec<Score>, FightError> {
        self.each_fight(effort, sides, fights, |worlds, fight| {
            let (outcome, hp_margin) = worlds.outcome_and_lead(self.seed, fight);
            Score { win: f64::from(outcome.winner == Some(Side(0))), hp_margin }
        })
    }

    pub(super) fn play(&self, effort: &Effort, steps: &[Step], fights: Range<u32>) -> Result<Vec<Score>, FightError> {
        self.scores(effort, (&self.changed(steps), &self.opponents), fights)
    }

    pub(super) fn race<T: AsRef<[Step]> + Sync>(
        &self,
        effort: &Effort,
        share: f64,
        runners: Vec<RaceEntry<T>>,
        keep: usize,
    ) -> Result<Vec<RaceEntry<T>>, FightError> {
        race(effort, share, runners, keep, |steps, fights| {
            Ok(self.play(effort, steps.as_ref(), fights)?.into_iter().map(Score::merit).sum())
        })
    }

    /// As many of some candidates as a race on this share of the fights has room for. The first `kept` are among them.
    pub(super) fn affordable<T>(&self, effort: &Effort, share: f64, mut candidates: Vec<T>, kept: usize) -> Vec<T> {
        let mut rolls = self.sampling_rolls();
        while candidates.len() > (effort.depth(share, 3) as usize).max(kept + 1) {
            candidates.swap_remove(kept + rolls.below(candidates.len() - kept));
        }
        candidates
    }

    /// Plays each plan on the same fresh fights.
    pub(super) fn measure(
        &self,
        effort: &Effort,
        plans: &[Vec<Step>],
        depth: u32,
    ) -> Result<Vec<Vec<Score>>, FightError> {
        let mut scores = vec![Vec::new(); plans.len()];
        for wave in effort.waves(plans.len(), depth) {
            scores.par_iter_mut().zip(plans).try_for_each(|(scores, steps)| {
                self.play(effort, steps, fresh(wave.clone())).map(|more| scores.extend(more))
            })?;
        }
        Ok(scores)
    }

    /// The mean of some part of fresh fights' scores, for each opponent that has had one.
    pub(super) fn by_opponent(&self, scores: &[Score], part: fn(Score) -> f64) -> Vec<f64> {
        let count = self.opponents.len();
        let of = |opponent| mean(&scores.iter().copied().skip(opponent).step_by(count).map(part).collect_vec());
        (0..count.min(scores.len())).map(of).collect()
    }

    /// Returns the random stream that candidates are sampled with. No fight uses this stream.
    pub(super) fn sampling_rolls(&self) -> Rolls {
        Rolls::new(self.seed, FightNumber(u32::MAX))
    }
}

/// The numbers of some of the fights that no search has seen.
pub(super) fn fresh(wave: Range<u32>) -> Range<u32> {
    FIRST_MEASURED_WORLD + wave.start..FIRST_MEASURED_WORLD + wave.end
}
