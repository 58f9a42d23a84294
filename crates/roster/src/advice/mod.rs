//! What to change to win. Candidates race on common fights, and the winners are measured again on fresh ones, so
//! that the luck which helped them through is not counted as a gain.

mod build;
mod formation;
mod lineup;
mod loadout;
mod locks;
mod reasons;
mod reply;
mod request;
mod stats;
mod step;
#[cfg(test)]
mod tests;
mod trial;

use std::sync::Arc;
use std::time::Duration;

pub use build::BestSoFar;
use itertools::Itertools;
pub use locks::phrases as lock_phrases;
pub use reasons::{Fact, Reason};
pub use reply::Reply;
pub use request::{AdviceError, AdviceRequest, MAX_OPPONENTS, Topic};
use ringside_arena::content::Content;
use ringside_arena::estimate::Estimator;
use ringside_arena::fighter::Fighter;
use ringside_arena::setup::{SetupError, Switches, Team};
use ringside_engine::odds::race::RaceEntry;
use ringside_engine::odds::{Effort, Shift};
use ringside_engine::{Caveat, Rolls, Seed};
pub use step::Step;
pub use trial::CONFIDENCE;

use self::loadout::SwapCandidates;
use self::locks::Locks;
use self::trial::{Comparison, Score};
use crate::forecast::FightError;

/// The share of the fights that goes to a search of swaps or lineups. The rest measures what it found.
const SEARCH_SHARE: f64 = 0.62;
const FINALISTS: usize = 4;
const MAX_MEASURED: u32 = 10_000;

/// A request for advice with its names resolved.
pub struct AdviceSetup {
    pub content: &'static Content,
    estimator: Arc<Estimator>,
    pub team: Team,
    /// The fights are played against each opponent in turn.
    pub opponents: Vec<Team>,
    pub switches: Switches,
    pub seed: Seed,
    pub space: SearchSpace,
    pub locks: Locks,
    /// What each opponent's members could swap in, where their answer to a build is searched for.
    opponents_swaps: Vec<Vec<SwapCandidates>>,
}

/// The kind of change that advice searches, with what its candidates are made from.
pub enum SearchSpace {
    /// Each member has its own list of skills to swap in.
    Loadout(Vec<SwapCandidates>),
    /// The same, for any number of changes at once.
    Build(Vec<SwapCandidates>),
    Formation,
    Lineup {
        pool: Vec<Fighter>,
        passed_over: usize,
    },
    /// With no member, all of them gain the stat.
    Stats {
        member: Option<usize>,
    },
}

impl SearchSpace {
    pub fn swaps(&self) -> &[SwapCandidates] {
        if let Self::Loadout(choices) | Self::Build(choices) = self { choices } else { &[] }
    }

    fn budget(&self) -> Budget {
        match self {
            Self::Loadout(_) | Self::Lineup { .. } => Budget { measuring: 0.33, reasons: 0.05, replies: 0.0 },
            Self::Build(_) => Budget { measuring: 0.07, reasons: 0.01, replies: 0.16 },
            Self::Formation => Budget { measuring: 0.15, reasons: 0.02, replies: 0.53 },
            Self::Stats { .. } => Budget { measuring: 1.0 - stats::SEARCH_SHARE, reasons: 0.0, replies: 0.0 },
        }
    }
}

/// The shares of the fights that go to what follows a search.
struct Budget {
    measuring: f64,
    reasons: f64,
    replies: f64,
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
    /// Whether the change helps beyond noise, and whether it hurts.
    pub helps: bool,
    pub hurts: bool,
    /// Its share of the wins against each opponent.
    pub by_opponent: Vec<f64>,
    /// What it changes most in the fights, if it is suggested.
    pub reasons: Vec<Reason>,
    pub reply: Option<Reply>,
}

/// The answer to a request for advice: the best changes found, and what each is worth.
pub struct Advice {
    pub brief: AdviceSetup,
    pub metric: Metric,
    /// The share of fights that the unchanged team wins.
    pub wins: f64,
    pub hp_margin: f64,
    pub by_opponent: Vec<f64>,
    /// The best answer to the unchanged team.
    pub reply: Option<Reply>,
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

/// A finalist with its fresh fights and its group.
type Measured = (MeasuredChange, Vec<Score>, usize);

/// What a search has found.
struct Found {
    /// Each has its steps and its group. Those of different groups fit together.
    finalists: Vec<(Vec<Step>, usize)>,
    tried: usize,
}

impl Found {
    fn of(finalists: Vec<RaceEntry<Step>>, tried: usize) -> Self {
        Self { finalists: finalists.into_iter().map(|runner| (vec![runner.candidate], runner.group)).collect(), tried }
    }
}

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
    /// `draft` sees the best build so far, as a search of builds goes on.
    pub fn advise(self, effort: &Effort, draft: &dyn Fn(&Self, BestSoFar)) -> Result<Advice, FightError> {
        let budget = self.space.budget();
        let Found { finalists, tried } = match &self.space {
            SearchSpace::Loadout(choices) => loadout::search(&self, effort, choices)?,
            SearchSpace::Build(choices) => build::search(&self, effort, choices, &|best| draft(&self, best))?,
            SearchSpace::Formation => {
                formation::search(&self, effort, 1.0 - budget.measuring - budget.reasons - budget.replies)?
            }
            SearchSpace::Lineup { pool, .. } => lineup::search(&self, effort, pool)?,
            &SearchSpace::Stats { member } => stats::search(&self, effort, member)?,
        };
        let (plans, groups): (Vec<_>, Vec<_>) = finalists.into_iter().unzip();
        let plans = [vec![Vec::new()], plans].concat();
        let depth = effort.depth(budget.measuring, plans.len() + 1).min(MAX_MEASURED);
        let mut scores = self.measure(effort, &plans, depth)?;
        let baseline = scores.remove(0);
        let Comparison { metric, wins, hp_margin, .. } = Comparison::of(&baseline, &baseline);

        let mut measured = plans
            .into_iter()
            .skip(1)
            .zip(scores)
            .zip(groups)
            .map(|((steps, scores), group)| (self.finding(steps, &baseline, &scores), scores, group))
            .collect_vec();
        if let SearchSpace::Build(_) = self.space {
            measured = without_idle_rungs(measured);
        }
        let gains = |finding: &MeasuredChange| {
            [
                if finding.wins.is_clear() { finding.wins.gain() } else { 0.0 },
                finding.shift(metric).gain(),
                finding.hp_margin.gain(),
            ]
        };
        measured.sort_by(|a, b| gains(&b.0).partial_cmp(&gains(&a.0)).unwrap_or(std::cmp::Ordering::Equal));

        let fitting =
            measured.iter().filter(|(finding, ..)| finding.helps).unique_by(|&&(.., group)| group).collect_vec();
        let mut together = None;
        if fitting.len() > 1 {
            let steps = fitting.iter().flat_map(|(finding, ..)| finding.steps.clone()).collect_vec();
            let scores = self.measure(effort, std::slice::from_ref(&steps), baseline.len() as u32)?.remove(0);
            together = Some(self.finding(steps, &baseline, &scores)).filter(|together| together.helps);
        }

        let mut suggestions = measured.iter_mut().filter(|(finding, ..)| finding.helps).collect_vec();
        if budget.reasons > 0.0 && !suggestions.is_empty() {
            let teams = suggestions.iter().map(|(finding, ..)| &finding.team).collect_vec();
            let all = reasons::find(&self, effort, budget.reasons, &teams)?;
            suggestions.iter_mut().zip(all).for_each(|((finding, ..), reasons)| finding.reasons = reasons);
        }
        let mut reply = None;
        if budget.replies > 0.0 {
            // The present team is answered too, to compare with. Of the builds, only the best is.
            if let SearchSpace::Build(_) = self.space {
                suggestions.truncate(1);
            }
            let share = budget.replies / (suggestions.len() + 1) as f64;
            reply = Some(reply::search(&self, effort, share, &self.team, &baseline)?);
            for (finding, scores, _) in suggestions {
                finding.reply = Some(reply::search(&self, effort, share, &finding.team, scores)?);
            }
        }

        let findings = measured.into_iter().map(|(finding, ..)| finding).collect_vec();
        Ok(Advice {
            metric,
            wins: wins.before,
            hp_margin: hp_margin.before,
            by_opponent: self.by_opponent(&baseline, |score| score.win),
            reply,
            caveats: self.caveats(findings.iter().filter(|finding| finding.helps).map(|finding| &finding.team))?,
            findings,
            together,
            tried,
            measured: baseline.len(),
            played: effort.played(),
            time_limit_hit: effort.time_limit_hit(),
            brief: self,
        })
    }

    fn finding(&self, steps: Vec<Step>, before: &[Score], after: &[Score]) -> MeasuredChange {
        let Comparison { wins, hp_margin, helps, hurts, .. } = Comparison::of(before, after);
        MeasuredChange {
            team: self.changed(&steps),
            steps,
            wins,
            hp_margin,
            helps,
            hurts,
            by_opponent: self.by_opponent(after, |score| score.win),
            reasons: Vec::new(),
            reply: None,
        }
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
}

/// Drops each rung of a ladder, which has the shortest first, that is not clearly better than a helpful one below it.
fn without_idle_rungs(ladder: Vec<Measured>) -> Vec<Measured> {
    let mut kept = Vec::<Measured>::new();
    for rung in ladder {
        let below = kept.iter().rfind(|(finding, ..)| finding.helps);
        if below.is_none_or(|(_, scores, _)| Comparison::of(scores, &rung.1).helps) {
            kept.push(rung);
        }
    }
    kept
}

/// Picks `count` different items at random.
fn sample_distinct<T: Clone>(rolls: &mut Rolls, items: &[T], count: usize) -> Vec<T> {
    let mut left = items.to_vec();
    (0..count.min(items.len())).map(|_| left.swap_remove(rolls.below(left.len()))).collect()
}
