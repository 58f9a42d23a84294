//! A little more of each of a fighter's stats.

use itertools::Itertools;
use ringside_arena::stat::{Notation, Pair, Stat};
use ringside_engine::odds::Effort;
use ringside_engine::odds::race::RaceEntry;

use super::{AdviceSetup, SearchResult, Step};
use crate::forecast::FightError;

/// The share of the fights that finds which stats play any part.
pub const SEARCH_SHARE: f64 = 0.05;
/// A plain number is raised by a tenth, and a percentage by ten points.
const STEP: f64 = 0.1;

/// Finds every stat that changes a fight. There is no race, since each one's worth is asked for.
pub fn search(brief: &AdviceSetup, effort: &Effort, member: usize) -> Result<SearchResult, FightError> {
    let everybody = || brief.opponents.iter().chain([&brief.team]).flat_map(|team| &team.members);
    let raise = |stat: Stat| {
        let own = brief.team.members[member].fighter.sheet[stat].flat;
        let usual = everybody().map(|other| other.fighter.sheet[stat].flat).sum::<f64>() / everybody().count() as f64;
        let points = Pair::flat((STEP * if own > 0.0 { own } else { usual }).ceil());
        vec![Step::Raise { member, stat, by: if stat.unit() == Notation::Points { points } else { Pair::share(STEP) } }]
    };
    let plans = [Vec::new()].into_iter().chain(Stat::on_screen().map(raise)).collect_vec();
    let scores = brief.measure(effort, &plans, effort.depth(SEARCH_SHARE, plans.len()))?;
    let influential = plans.iter().zip(&scores).filter(|(_, own)| **own != scores[0]).flat_map(|(steps, _)| steps);
    Ok((
        influential.map(|step| RaceEntry { candidate: step.clone(), group: 0, traits: Vec::new() }).collect(),
        plans.len() - 1,
    ))
}
