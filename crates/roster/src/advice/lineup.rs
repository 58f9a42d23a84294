//! Who should play. A large pool is narrowed by racing a sample of its lineups.

use itertools::Itertools;
use ringside_arena::fighter::Fighter;
use ringside_arena::grid::Cell;
use ringside_arena::setup::{Member, Rules, TEAM_SIZE};
use ringside_arena::stat::Stat;
use ringside_engine::Side;
use ringside_engine::odds::Effort;
use ringside_engine::odds::race::RaceEntry;

use super::{AdviceSetup, Found, SEARCH_SHARE, Step, sample_distinct};
use crate::forecast::FightError;

/// When a roster has more fighters than this, only the highest rated are tried.
pub const MAX_CANDIDATES: usize = 32;
/// A large pool is narrowed to this many fighters. They make 210 lineups of four, which can all be raced.
const NARROWED_POOL: usize = 10;
const SAMPLE_SIZE: usize = 400;
const FINALISTS: usize = 3;

/// Counts the places in the team that are not locked.
pub fn openings(brief: &AdviceSetup) -> usize {
    let size = if brief.switches.rules == Rules::Duel { 1 } else { TEAM_SIZE };
    size.saturating_sub((0..brief.team.members.len()).filter(|&member| brief.locks.is_locked(member, None)).count())
}

pub fn search(brief: &AdviceSetup, effort: &Effort, pool: &[Fighter]) -> Result<Found, FightError> {
    let cells = brief.team.cells(brief.content, Side(0))?;
    let openings = openings(brief).min(pool.len());
    let runners = |picks: Vec<Vec<usize>>| {
        let runner = |picks: Vec<usize>| {
            let members = lineup_with(brief, &cells, picks.iter().map(|&pick| &pool[pick]).collect())?;
            Some(RaceEntry {
                candidate: Step::Lineup(members),
                group: 0,
                traits: picks.iter().map(|&pick| [pick; 3]).collect(),
            })
        };
        picks.into_iter().filter_map(runner).collect_vec()
    };
    let mut candidates = (0..pool.len()).collect_vec();
    let mut share = SEARCH_SHARE;
    let mut tried = Vec::new();
    if candidates.iter().combinations(openings).nth(SAMPLE_SIZE).is_some() {
        let mut rolls = brief.sampling_rolls();
        let draw = |_| sample_distinct(&mut rolls, &candidates, openings).into_iter().sorted().collect_vec();
        tried = (0..SAMPLE_SIZE).map(draw).unique().collect();
        share /= 2.0;
        let leaders = brief.race(effort, share, runners(tried.clone()), NARROWED_POOL)?;
        candidates = leaders
            .iter()
            .flat_map(|leader| &leader.traits)
            .map(|pick| pick[0])
            .unique()
            .take(NARROWED_POOL)
            .sorted()
            .collect();
    }
    let lineups = candidates.into_iter().combinations(openings).collect_vec();
    let tried = tried.iter().chain(&lineups).unique().count();
    Ok(Found::of(brief.race(effort, share, runners(lineups), FINALISTS)?, tried))
}

/// Builds the team that these picks make, or returns `None` if nothing changes. Members who stay keep their builds and
/// cells. The sturdiest newcomer takes the vacancy nearest the front.
fn lineup_with(brief: &AdviceSetup, cells: &[Cell], picks: Vec<&Fighter>) -> Option<Vec<Member>> {
    let mut members = brief.team.members.iter().cloned().map(Some).collect_vec();
    let is_picked = |member: &Member| picks.iter().any(|pick| pick.name == member.fighter.name);
    let leaves = |&slot: &usize| !brief.locks.is_locked(slot, None) && !is_picked(&brief.team.members[slot]);
    let vacancies =
        (0..members.len()).filter(leaves).sorted_by_key(|&slot| -<[i8; 2]>::from(cells[slot])[1]).collect_vec();
    let bulk = |fighter: &Fighter| fighter.sheet[Stat::Hp].flat * fighter.sheet[Stat::Def].flat;
    let is_new = |pick: &&&Fighter| brief.team.members.iter().all(|member| member.fighter.name != pick.name);
    let mut newcomers = picks
        .iter()
        .filter(is_new)
        .sorted_by(|a, b| bulk(b).total_cmp(&bulk(a)))
        .map(|&pick| Member::from(pick.clone()));
    for slot in vacancies {
        members[slot] = newcomers.next().map(|newcomer| Member { cell: brief.team.members[slot].cell, ..newcomer });
    }
    let members = members.into_iter().flatten().chain(newcomers).collect_vec();
    (members != brief.team.members).then_some(members)
}
