//! A little more of each stat, for one fighter or for all of a team's at once.

use itertools::Itertools;
use ringside_arena::stat::{Notation, Pair, Stat};
use ringside_engine::odds::Effort;

use super::{AdviceSetup, Found, Step};
use crate::forecast::FightError;

/// The share of the fights that finds which stats play any part.
pub const SEARCH_SHARE: f64 = 0.05;
/// A plain number is raised by a tenth, and a percentage by ten points.
const STEP: f64 = 0.1;

/// Finds every stat that changes a fight. There is no race, since each one's worth is asked for.
pub fn search(brief: &AdviceSetup, effort: &Effort, only: Option<usize>) -> Result<Found, FightError> {
    let everybody = || brief.opponents.iter().chain([&brief.team]).flat_map(|team| &team.members);
    let raise = |stat: Stat, member: usize| {
        let own = brief.team.members[member].fighter.sheet[stat].flat;
        let usual = everybody().map(|other| other.fighter.sheet[stat].flat).sum::<f64>() / everybody().count() as f64;
        let points = Pair::flat((STEP * if own > 0.0 { own } else { usual }).ceil());
        Step::Raise { member, stat, by: if stat.unit() == Notation::Points { points } else { Pair::share(STEP) } }
    };
    let members = (0..brief.team.members.len()).filter(|&member| only.is_none_or(|only| only == member));
    let plan = |stat| members.clone().map(|member| raise(stat, member)).collect_vec();
    let plans = [Vec::new()].into_iter().chain(Stat::on_screen().map(plan)).collect_vec();
    let scores = brief.measure(effort, &plans, effort.depth(SEARCH_SHARE, plans.len()))?;
    let influential = plans.iter().zip(&scores).filter(|(_, own)| **own != scores[0]);
    Ok(Found { finalists: influential.map(|(steps, _)| (steps.clone(), 0)).collect(), tried: plans.len() - 1 })
}
