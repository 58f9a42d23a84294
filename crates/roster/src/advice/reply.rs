//! The worst case: what the opponent could do about a team that they knew in advance.

use std::sync::Arc;

use itertools::Itertools;
use ringside_arena::setup::{Rules, Team};
use ringside_engine::odds::Effort;
use ringside_engine::odds::spread::mean;

use super::locks::Locks;
use super::trial::{Score, fresh};
use super::{AdviceSetup, MAX_MEASURED, SearchSpace, Step, formation, loadout};
use crate::forecast::FightError;

/// This share of a reply's fights measures it.
const MEASURING: f64 = 0.1;

/// An opponent's best answer to a team, and how the team does against it.
#[derive(Debug, Clone)]
pub struct Reply {
    /// The opponent as it is, and after its steps. It has none if it can do no better than that.
    pub before: Team,
    pub after: Team,
    pub steps: Vec<Step>,
    /// The advised team's share of the wins.
    pub wins: f64,
}

/// The opponent that the team does worst against looks for a formation, and against a build for one swap too. `scores`
/// are the team's fresh fights against the opponents as they are.
pub fn search(
    brief: &AdviceSetup,
    effort: &Effort,
    share: f64,
    team: &Team,
    scores: &[Score],
) -> Result<Reply, FightError> {
    let hardest =
        brief.by_opponent(scores, Score::merit).into_iter().position_min_by(f64::total_cmp).unwrap_or_default();
    let before = brief.opponents[hardest].clone();
    let mut theirs = AdviceSetup {
        estimator: Arc::clone(&brief.estimator),
        team: before.clone(),
        opponents: vec![team.clone()],
        space: SearchSpace::Formation,
        locks: Locks::default(),
        opponents_swaps: Vec::new(),
        ..*brief
    };
    let (has_grid, swaps) = (brief.switches.rules == Rules::Arena, brief.opponents_swaps.get(hardest));
    let part = share * (1.0 - MEASURING) / if has_grid && swaps.is_some() { 2.0 } else { 1.0 };
    let mut steps = Vec::new();
    if has_grid {
        steps.extend(
            formation::search(&theirs, effort, part)?.finalists.into_iter().take(1).flat_map(|(steps, _)| steps),
        );
        theirs.team = theirs.changed(&steps);
    }
    if let Some(swaps) = swaps {
        let runners = theirs.affordable(effort, part, loadout::runners(&theirs, swaps, false), 0);
        let swap = theirs.race(effort, part, runners, 1)?.into_iter().map(|runner| runner.candidate).collect_vec();
        theirs.team = theirs.changed(&swap);
        steps.extend(swap);
    }

    let mut wins = Vec::new();
    for wave in effort.waves(1, effort.depth(share * MEASURING, 1).min(MAX_MEASURED)) {
        let scores = brief.scores(effort, (team, std::slice::from_ref(&theirs.team)), fresh(wave))?;
        wins.extend(scores.iter().map(|score| score.win));
    }
    let (wins, as_it_is) = (mean(&wins), brief.by_opponent(scores, |score| score.win)[hardest]);
    Ok(if wins < as_it_is {
        Reply { before, after: theirs.team, steps, wins }
    } else {
        Reply { after: before.clone(), before, steps: Vec::new(), wins: as_it_is }
    })
}
