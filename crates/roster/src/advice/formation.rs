//! Starting cells. Four fighters have over 100,000 formations, so the search climbs from a sample of them.

use std::collections::HashSet;

use itertools::Itertools;
use ringside_arena::grid::Cell;
use ringside_engine::Side;
use ringside_engine::odds::Effort;
use ringside_engine::odds::race::RaceEntry;

use super::{AdviceSetup, Found, Step, sample_distinct};
use crate::forecast::FightError;

const SAMPLE_SIZE: usize = 160;
const CLIMBS: usize = 2;
const FINALISTS: usize = 3;

pub fn search(brief: &AdviceSetup, effort: &Effort, share: f64) -> Result<Found, FightError> {
    let present = brief.team.cells(brief.content, Side(0))?;
    let (locked, free): (Vec<_>, Vec<_>) = (0..present.len()).partition(|&member| brief.locks.is_locked(member, None));
    let open = brief.content.tables.stage.box_rows().flatten();
    let open = open.filter(|&cell| locked.iter().all(|&member| present[member] != cell)).collect_vec();

    // One fighter moves, and swaps places with whoever is there.
    let neighbours = |cells: &[Cell]| {
        let moved = |(&member, &to): (&usize, &Cell)| {
            let from = cells[member];
            cells
                .iter()
                .map(|&cell| {
                    if cell == from {
                        to
                    } else if cell == to {
                        from
                    } else {
                        cell
                    }
                })
                .collect_vec()
        };
        free.iter().cartesian_product(&open).map(moved).collect_vec()
    };
    let mut rolls = brief.sampling_rolls();
    let sample = (0..SAMPLE_SIZE).map(|_| {
        let mut cells = present.clone();
        for (&member, cell) in free.iter().zip(sample_distinct(&mut rolls, &open, free.len())) {
            cells[member] = cell;
        }
        cells
    });

    let mut candidates = neighbours(&present).into_iter().chain(sample).collect_vec();
    let mut tried = HashSet::new();
    let mut leaders = Vec::<RaceEntry<Step>>::new();
    for _ in 0..CLIMBS {
        // A team that nobody placed is in no one formation, so the one that it is shown in is a candidate too.
        let formations =
            candidates.into_iter().filter(|cells| *cells != present || !brief.team.is_placed()).unique().collect_vec();
        let share = share / CLIMBS as f64;
        let formations = brief.affordable(effort, share, formations, leaders.len());
        tried.extend(formations.iter().cloned());
        leaders = brief.race(effort, share, formations.into_iter().map(runner).collect(), FINALISTS)?;
        candidates = leaders.iter().filter_map(|leader| leader.candidate.cells()).map(<[_]>::to_vec).collect();
        if let Some(best) = candidates.first() {
            candidates.extend(neighbours(best));
        }
    }
    Ok(Found::of(leaders, tried.len()))
}

fn runner(cells: Vec<Cell>) -> RaceEntry<Step> {
    let lines = |(member, &cell): (usize, &Cell)| {
        <[i8; 2]>::from(cell).into_iter().enumerate().map(move |(axis, line)| [member, axis, line as usize])
    };
    RaceEntry { traits: cells.iter().enumerate().flat_map(lines).collect(), candidate: Step::Place(cells), group: 0 }
}
