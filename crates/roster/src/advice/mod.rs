//! What to change to win. Candidates race on common fights, and the winners are measured again on fresh ones, so
//! that the luck which helped them through is not counted as a gain.

mod formation;
mod lineup;
mod loadout;
mod locks;
mod request;
mod stats;
mod step;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use itertools::Itertools;
pub use locks::phrases as lock_phrases;
use rayon::prelude::*;
pub use request::{AdviceError, AdviceRequest, Topic};
use ringside_arena::content::Content;
use ringside_arena::estimate::Estimator;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::{Setup, SetupError, Switches, Team};
use ringside_arena::worlds::Worlds;
use ringside_engine::odds::race::{RaceEntry, race};
use ringside_engine::odds::{Effort, Shift};
use ringside_engine::{Caveat, FightNumber, Rolls, Seed, Side};
pub use step::Step;

use self::locks::Locks;
use crate::forecast::FightError;

/// The share of the fights that goes to the search. The rest measures what it found.
const SEARCH_SHARE: f64 = 0.62;
const FINALISTS: usize = 4;
/// Each fight of advice has a world to itself. The measuring starts at this world of the seed, which no search reaches.
const FIRST_MEASURED_WORLD: u32 = 1 << 29;
const MAX_MEASURED: u32 = 10_000;
/// A match counts as won or lost every time when the other result is no more common than this.
const ONE_SIDED: f64 = 0.02;
/// A gain has to be this many times its 95% margin, which makes it 99%, since several are tried at once.
const PROOF_MARGINS: f64 = 2.576 / 1.96;
/// With fewer fights than this, the margin itself is too unsure.
const FEWEST_FOR_PROOF: usize = 30;

/// A request for advice with its names resolved.
pub struct AdviceSetup {
    pub content: &'static Content,
    estimator: Estimator,
    pub team: Team,
    /// The fights are played against each opponent in turn.
    pub opponents: Vec<Team>,
    pub switches: Switches,
    pub seed: Seed,
    pub space: SearchSpace,
    locks: Locks,
}

/// The kind of change that advice searches, with what its candidates are made from.
pub enum SearchSpace {
    /// Each member has its own list of skills to swap in.
    Loadout(Vec<loadout::SwapCandidates>),
    Formation,
    Lineup {
        pool: Vec<Fighter>,
        passed_over: usize,
    },
    Stats {
        member: usize,
    },
}

/// What findings are ranked and judged by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    Wins,
    HpMargin,
}

/// A changed team and how much better it does, measured on the same fresh fights as the team itself.
#[derive(Debug, Clone)]
pub struct MeasuredChange {
    pub steps: Vec<Step>,
    pub team: Team,
    pub wins: Shift,
    pub hp_margin: Shift,
    /// Whether the change helps beyond noise.
    pub helps: bool,
}

/// The answer to a request for advice: the best changes found, and what each is worth.
pub struct Advice {
    pub brief: AdviceSetup,
    pub metric: Metric,
    /// The share of fights that the unchanged team wins.
    pub wins: f64,
    pub hp_margin: f64,
    /// The findings are sorted with the best first.
    pub findings: Vec<MeasuredChange>,
    /// The result of making all the helpful, compatible changes at once.
    pub together: Option<MeasuredChange>,
    pub caveats: Vec<Caveat>,
    pub tried: usize,
    /// The number of fresh fights that each finding was measured on.
    pub measured: usize,
    pub played: u32,
    pub time_limit_hit: Option<Duration>,
}

/// How one fight went for the team.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Score {
    win: f64,
    hp_margin: f64,
}

/// A search returns its finalists and the number of candidates that it tried.
type SearchResult = (Vec<RaceEntry<Step>>, usize);

impl MeasuredChange {
    pub fn shift(&self, metric: Metric) -> Shift {
        if metric == Metric::Wins { self.wins } else { self.hp_margin }
    }
}

impl Advice {
    /// Returns the findings that can be applied to the team. A finding about a stat is only information.
    pub fn suggestions(&self) -> impl Iterator<Item = &MeasuredChange> {
        self.findings.iter().filter(|finding| finding.helps && !matches!(self.brief.space, SearchSpace::Stats { .. }))
    }
}

impl AdviceSetup {
    pub fn advise(self, effort: &Effort) -> Result<Advice, FightError> {
        let ((finalists, tried), share) = match &self.space {
            SearchSpace::Loadout(choices) => (loadout::search(&self, effort, choices)?, 1.0 - SEARCH_SHARE),
            SearchSpace::Formation => (formation::search(&self, effort)?, 1.0 - SEARCH_SHARE),
            SearchSpace::Lineup { pool, .. } => (lineup::search(&self, effort, pool)?, 1.0 - SEARCH_SHARE),
            &SearchSpace::Stats { member } => (stats::search(&self, effort, member)?, 1.0 - stats::SEARCH_SHARE),
        };
        let singles = finalists.iter().map(|finalist| vec![finalist.candidate.clone()]);
        let plans = [Vec::new()].into_iter().chain(singles).collect_vec();
        let depth = effort.depth(share, plans.len() + 1).min(MAX_MEASURED);
        let mut scores = self.measure(effort, &plans, depth)?;
        let baseline = scores.remove(0);
        let unchanged = self.finding(Vec::new(), &baseline, &baseline, Metric::Wins);
        let is_open = (ONE_SIDED..=1.0 - ONE_SIDED).contains(&unchanged.wins.before);
        let metric = if is_open { Metric::Wins } else { Metric::HpMargin };

        let findings = plans.into_iter().skip(1).zip(scores);
        let findings = findings.map(|(steps, scores)| self.finding(steps, &baseline, &scores, metric));
        let gains = |finding: &MeasuredChange| [finding.shift(metric).gain(), finding.hp_margin.gain()];
        let (findings, groups): (Vec<_>, Vec<_>) = findings
            .zip(finalists.iter().map(|finalist| finalist.group))
            .sorted_by(|a, b| gains(&b.0).partial_cmp(&gains(&a.0)).unwrap_or(std::cmp::Ordering::Equal))
            .unzip();

        let fitting = findings.iter().zip(groups).filter(|(finding, _)| finding.helps).unique_by(|&(_, group)| group);
        let steps = fitting.flat_map(|(finding, _)| finding.steps.clone()).collect_vec();
        let mut together = None;
        if steps.len() > 1 {
            let scores = self.measure(effort, std::slice::from_ref(&steps), baseline.len() as u32)?.remove(0);
            together = Some(self.finding(steps, &baseline[..scores.len()], &scores, metric));
        }
        Ok(Advice {
            metric,
            wins: unchanged.wins.before,
            hp_margin: unchanged.hp_margin.before,
            caveats: self.caveats(findings.iter().filter(|finding| finding.helps).map(|finding| &finding.team))?,
            findings,
            together: together.filter(|together| together.helps),
            tried,
            measured: baseline.len(),
            played: effort.played(),
            time_limit_hit: effort.time_limit_hit(),
            brief: self,
        })
    }

    fn worlds(&self, team: &Team, opponent: &Team) -> Result<Worlds, SetupError> {
        Worlds::new(&self.estimator, Setup { teams: [team.clone(), opponent.clone()], switches: self.switches })
    }

    /// Swaps go by slot, so they are made before any change of order.
    fn changed(&self, steps: &[Step]) -> Team {
        let mut team = self.team.clone();
        for step in steps.iter().sorted_by_key(|step| matches!(step, Step::Reorder { .. })) {
            step.apply(&mut team);
        }
        team
    }

    fn play(&self, effort: &Effort, steps: &[Step], fights: Range<u32>) -> Result<Vec<Score>, FightError> {
        let team = self.changed(steps);
        let matchups = self.opponents.iter().map(|_| OnceLock::new()).collect_vec();
        let score = |fight: u32| {
            effort.spend()?;
            let turn = fight as usize % matchups.len();
            let matchup = matchups[turn].get_or_init(|| self.worlds(&team, &self.opponents[turn]));
            let worlds = matchup.as_ref().map_err(Clone::clone)?;
            let (outcome, hp_margin) = worlds.outcome_and_lead(self.seed, FightNumber::first_of_world(fight));
            Ok(Score { win: f64::from(outcome.winner == Some(Side(0))), hp_margin })
        };
        fights.into_par_iter().map(score).collect()
    }

    /// The margin tells candidates apart in far fewer fights than the result, and does so where all win or lose.
    fn race(
        &self,
        effort: &Effort,
        share: f64,
        runners: Vec<RaceEntry<Step>>,
        keep: usize,
    ) -> Result<Vec<RaceEntry<Step>>, FightError> {
        race(effort, share, runners, keep, |step, fights| {
            let scores = self.play(effort, std::slice::from_ref(step), fights)?;
            Ok(scores.iter().map(|score| score.hp_margin + score.win / 2.0).sum())
        })
    }

    fn measure(&self, effort: &Effort, plans: &[Vec<Step>], depth: u32) -> Result<Vec<Vec<Score>>, FightError> {
        let mut scores = vec![Vec::new(); plans.len()];
        for wave in effort.waves(plans.len(), depth) {
            scores.par_iter_mut().zip(plans).try_for_each(|(scores, steps)| {
                self.play(effort, steps, FIRST_MEASURED_WORLD + wave.start..FIRST_MEASURED_WORLD + wave.end)
                    .map(|more| scores.extend(more))
            })?;
        }
        Ok(scores)
    }

    fn finding(&self, steps: Vec<Step>, before: &[Score], after: &[Score], metric: Metric) -> MeasuredChange {
        let shift = |part: fn(&Score) -> f64| {
            Shift::between(&before.iter().map(part).collect_vec(), &after.iter().map(part).collect_vec())
        };
        let wins = shift(|score| score.win);
        let hp_margin = shift(|score| score.hp_margin);
        let is_proved = |shift: Shift| after.len() >= FEWEST_FOR_PROOF && shift.gain() > PROOF_MARGINS * shift.margin;
        let is_wider = metric == Metric::HpMargin && is_proved(hp_margin) && wins.gain() >= -wins.margin;
        MeasuredChange { team: self.changed(&steps), steps, wins, hp_margin, helps: is_proved(wins) || is_wider }
    }

    fn caveats<'a>(&'a self, teams: impl Iterator<Item = &'a Team>) -> Result<Vec<Caveat>, SetupError> {
        let pairs = [&self.team].into_iter().chain(teams).cartesian_product(&self.opponents);
        let matchups: Vec<_> = pairs.map(|(team, opponent)| self.worlds(team, opponent)).try_collect()?;
        Ok(matchups
            .iter()
            .flat_map(|worlds| worlds.central().caveats())
            .unique_by(|caveat| &caveat.name)
            .cloned()
            .collect())
    }

    /// Returns the random stream that candidates are sampled with. No fight uses this stream.
    fn sampling_rolls(&self) -> Rolls {
        Rolls::new(self.seed, FightNumber(u32::MAX))
    }
}

/// Picks `count` different items at random.
fn sample_distinct<T: Clone>(rolls: &mut Rolls, items: &[T], count: usize) -> Vec<T> {
    let mut left = items.to_vec();
    (0..count.min(items.len())).map(|_| left.swap_remove(rolls.below(left.len()))).collect()
}
