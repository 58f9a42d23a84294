//! The fast planner. Each pair of a stand and an aim is one bit, in a word for each aim. Target by target, the pairs are
//! sifted into those that cover it, and a part that cannot reach the best lead so far is dropped. What is left of a part
//! covers one group of targets, so only its best pair has to be found.

use std::cmp::Ordering;

use arrayvec::ArrayVec;

use super::pairs::{Candidate, Stands};
use super::{Plan, PlanRequest, Search};
use crate::content::{CELL_ROW_WIDTH, Cover, Criterion, ROW_WIDTHS};
use crate::event::UnitId;
use crate::fight::MAX_UNITS;
use crate::fight::unit_set::UnitSet;
use crate::walk_range::WalkRange;

/// A unit that some pair of the present walk range may cover.
struct Target {
    id: UnitId,
    row: usize,
    /// The open stands from which some aim covers it.
    stands: u64,
    lead: i32,
    /// What it adds to a group that has no Clone yet.
    first_lead: i32,
    /// This target and those before it can add at most this much to a lead.
    max_gain: i32,
}

struct Best<'a> {
    lead: i32,
    group: UnitSet,
    candidate: Option<Candidate<'a>>,
    /// A group of the same lead can only be better from one of these stands.
    rival_stands: u64,
}

/// The search within one walk range.
struct Sieve<'a> {
    stands: Stands<'a>,
    best: Best<'a>,
    /// These two are asked for at every step.
    main: UnitSet,
    clones: UnitSet,
}

impl Search<'_> {
    #[inline(always)]
    pub(super) fn best_by_sieve(&self) -> Option<Plan> {
        let PlanRequest { technique, steps, unit, .. } = self.request;
        let (caster, here) = (&self.state[unit], self.state.board.key(unit));
        let (reach, ranges) = (technique.reach(caster.side, caster.mirrored), WalkRange::all(caster.side));
        let best = Best { lead: i32::MIN, group: UnitSet::EMPTY, candidate: None, rival_stands: u64::MAX };
        let mut sieve = Sieve {
            stands: Stands::new(self, reach, &ranges[0], here),
            best,
            main: self.main,
            clones: self.state.clones,
        };
        sieve.search_range();
        if steps > ranges[0].farthest {
            sieve.search_farther(&ranges[1..]);
        }
        Some(sieve.best.candidate?.plan(caster.cell, reach))
    }

    /// No plan can have a higher lead than this.
    fn highest_lead(&self, is_single: bool) -> i32 {
        let leads = self.weighed.map(|id| self.leads(id).0.max(0));
        self.clone_lead(self.weighed) + if is_single { leads.max().unwrap_or(0) } else { leads.sum() }
    }
}

impl<'a> Sieve<'a> {
    #[cold]
    #[inline(never)]
    fn search_farther(&mut self, ranges: &'a [WalkRange]) {
        let Stands { search, reach, here, .. } = self.stands;
        let PlanRequest { technique, steps, .. } = search.request;
        let prefers_short_walk =
            technique.priority.walk_follows_lead && search.taunter.is_none() && !search.seeks_safety;
        for range in ranges.iter().take_while(|range| range.nearest <= steps) {
            if prefers_short_walk && self.best.lead >= search.highest_lead(reach.is_single) {
                return;
            }
            self.best.rival_stands = if prefers_short_walk { 0 } else { u64::MAX };
            self.stands = Stands::new(search, reach, range, here);
            self.search_range();
        }
    }

    #[inline(always)]
    fn search_range(&mut self) {
        let Stands { search, reach, range, here, .. } = self.stands;
        let (state, PlanRequest { unit, steps, .. }) = (search.state, search.request);
        let open = if steps == 0 { 1 } else { state.open_stands(&state[unit], range, steps) };
        let cover = reach.cover(range);
        self.stands.aimed_cells = &cover.aimed_cells;
        let (plain, plain_lead) = search.plain_targets();
        let (mut targets, mut max_gain) = (ArrayVec::<Target, MAX_UNITS>::new(), 0);
        for id in if reach.is_single { search.main } else { search.weighed } {
            let row = if id == unit { Cover::CASTER } else { cover.row_of(state.board.key(id) - here) };
            let stands = cover.stands(row) & open;
            if stands != 0 {
                let (lead, first_lead) = if plain.contains(id) { (plain_lead, plain_lead) } else { search.leads(id) };
                max_gain += lead.max(0) + first_lead - lead;
                targets.push(Target { id, row, stands, lead, first_lead, max_gain });
            }
        }
        match cover.width {
            _ if reach.is_single || targets.len() < 2 => self.offer_each(cover, &targets),
            _ if !cover.aimed_cells.is_empty() => self.run::<CELL_ROW_WIDTH, true>(cover, &targets),
            width if width == ROW_WIDTHS[0] => self.run::<{ ROW_WIDTHS[0] }, false>(cover, &targets),
            width if width == ROW_WIDTHS[1] => self.run::<{ ROW_WIDTHS[1] }, false>(cover, &targets),
            width if width == ROW_WIDTHS[2] => self.run::<{ ROW_WIDTHS[2] }, false>(cover, &targets),
            width if width == ROW_WIDTHS[3] => self.run::<{ ROW_WIDTHS[3] }, false>(cover, &targets),
            width if width == ROW_WIDTHS[4] => self.run::<{ ROW_WIDTHS[4] }, false>(cover, &targets),
            width if width == ROW_WIDTHS[5] => self.run::<{ ROW_WIDTHS[5] }, false>(cover, &targets),
            _ => self.run::<{ ROW_WIDTHS[6] }, false>(cover, &targets),
        }
    }

    /// No pair covers two of these targets.
    #[inline(always)]
    fn offer_each(&mut self, cover: &Cover, targets: &[Target]) {
        for target in targets {
            if self.main.contains(target.id) && self.may_win(target.first_lead, target.stands) {
                self.challenge(cover.casts_for(target.row), target.stands, UnitSet::of(target.id), target.first_lead);
            }
        }
    }

    #[inline(never)]
    fn run<const WIDTH: usize, const BY_CELL: bool>(&mut self, cover: &Cover, targets: &[Target]) {
        let Some(aimed_rows) = cover.aimed_rows::<WIDTH>() else {
            return self.sift::<WIDTH, BY_CELL>(cover.rows(), None, u64::MAX, targets, (UnitSet::EMPTY, 0));
        };
        let mut pairs = [0; WIDTH];
        for target in targets.iter().filter(|target| self.main.contains(target.id)) {
            for (stands, aimed) in pairs.iter_mut().zip(&aimed_rows[target.row]) {
                *stands |= aimed;
            }
        }
        self.sift::<WIDTH, BY_CELL>(cover.rows(), Some(&pairs), u64::MAX, targets, (UnitSet::EMPTY, 0));
    }

    /// Whether a group with at most this lead may beat the best from one of these stands.
    #[inline(always)]
    fn may_win(&self, lead: i32, stands: u64) -> bool {
        lead > self.best.lead || (lead == self.best.lead && stands & self.best.rival_stands != 0)
    }

    /// Those of `pairs` that stand among `stands` all cover `group`. With none given, that is every pair.
    ///
    /// A pair that covers a target which adds to the lead is not taken out once that group has been tried: it has been
    /// offered with a higher lead, so any smaller group that it is part of is dropped.
    fn sift<const WIDTH: usize, const BY_CELL: bool>(
        &mut self,
        rows: &[[u64; WIDTH]],
        pairs: Option<&[u64; WIDTH]>,
        stands: u64,
        mut targets: &[Target],
        (group, lead): (UnitSet, i32),
    ) {
        while let [rest @ .., target] = targets {
            targets = rest;
            if !self.may_win(lead + target.max_gain, stands) {
                return;
            }
            if stands & target.stands == 0 {
                continue;
            }
            let row = &rows[target.row];
            let larger = (
                group | UnitSet::of(target.id),
                lead + if (group & self.clones).is_empty() { target.first_lead } else { target.lead },
            );
            if let Some(pairs) = pairs {
                let mut covering = [0; WIDTH];
                let their_stands =
                    combine::<WIDTH, BY_CELL>(&mut covering, pairs, row, |own, row| own & row) & stands & target.stands;
                if their_stands == 0 {
                    continue;
                }
                self.sift_on::<WIDTH, BY_CELL>(rows, &covering, their_stands, rest, larger);
            } else {
                self.sift_on::<WIDTH, BY_CELL>(rows, row, target.stands, rest, larger);
            }
            if target.lead <= 0 {
                return self.sift_without::<WIDTH, BY_CELL>(rows, (pairs, row), stands, rest, (group, lead));
            }
        }
        if let Some(pairs) = pairs {
            self.offer(pairs, stands, (group, lead));
        }
    }

    /// The same, with no call where no target is left.
    #[inline(always)]
    fn sift_on<const WIDTH: usize, const BY_CELL: bool>(
        &mut self,
        rows: &[[u64; WIDTH]],
        pairs: &[u64; WIDTH],
        stands: u64,
        targets: &[Target],
        group: (UnitSet, i32),
    ) {
        if targets.is_empty() {
            self.offer(pairs, stands, group)
        } else {
            self.sift::<WIDTH, BY_CELL>(rows, Some(pairs), stands, targets, group)
        }
    }

    #[inline(always)]
    fn offer(&mut self, pairs: &[u64], stands: u64, (group, lead): (UnitSet, i32)) {
        if self.may_win(lead, stands) && !(group & self.main).is_empty() {
            self.challenge(pairs, stands, group, lead);
        }
    }

    /// Goes on with the pairs that do not cover a target.
    #[cold]
    #[inline(never)]
    fn sift_without<const WIDTH: usize, const BY_CELL: bool>(
        &mut self,
        rows: &[[u64; WIDTH]],
        (pairs, covering): (Option<&[u64; WIDTH]>, &[u64; WIDTH]),
        stands: u64,
        targets: &[Target],
        group: (UnitSet, i32),
    ) {
        let (mut others, all) = ([0; WIDTH], [u64::MAX; WIDTH]);
        let their_stands =
            combine::<WIDTH, BY_CELL>(&mut others, pairs.unwrap_or(&all), covering, |own, row| own & !row);
        if stands & their_stands != 0 {
            self.sift::<WIDTH, BY_CELL>(rows, Some(&others), stands & their_stands, targets, group);
        }
    }

    /// Takes the best of some pairs that all cover one group, if it is better than the best so far. Its lead is no lower.
    #[inline(always)]
    fn challenge(&mut self, pairs: &[u64], stands: u64, group: UnitSet, lead: i32) {
        match self.best.candidate {
            Some(_) if lead == self.best.lead => self.break_tie(pairs, stands & self.best.rival_stands, group),
            _ => self.replace_best(pairs, stands, group, lead),
        }
    }

    #[inline(never)]
    fn replace_best(&mut self, pairs: &[u64], stands: u64, group: UnitSet, lead: i32) {
        if let Some(candidate) = self.stands.best_pair(pairs, stands, group) {
            self.keep(candidate, group, lead);
        }
    }

    #[inline(never)]
    fn break_tie(&mut self, pairs: &[u64], stands: u64, group: UnitSet) {
        let Best { lead, group: rivals_group, candidate: Some(rival), .. } = self.best else { return };
        let search = self.stands.search;
        let priority = &search.request.technique.priority;
        let mut criteria = &priority.after_lead[..];
        if priority.walk_follows_lead && self.stands.are_no_better(stands, &rival) {
            criteria = &criteria[1..];
        }
        // What the group alone decides needs no pair.
        while let [criterion, rest @ ..] = criteria
            && !criterion.is_about_cells()
        {
            match search.compare(group, rivals_group, *criterion) {
                Ordering::Less => return,
                Ordering::Greater => return self.replace_best(pairs, stands, group, lead),
                Ordering::Equal => criteria = rest,
            }
        }
        let Some(candidate) = self.stands.best_pair(pairs, stands, group) else { return };
        let mut orders = criteria.iter().map(|&criterion| match criterion {
            Criterion::ShortestWalk => rival.walk_cost.cmp(&candidate.walk_cost),
            Criterion::NearestAim => rival.aim_distance().cmp(&candidate.aim_distance()),
            Criterion::AimOnUnit => rival.is_off_unit().cmp(&candidate.is_off_unit()),
            _ => search.compare(group, rivals_group, criterion),
        });
        let by_criteria =
            || orders.find(|order| order.is_ne()).unwrap_or_else(|| rival.place().cmp(&candidate.place()));
        if rival.taunter_gap.cmp(&candidate.taunter_gap).then_with(by_criteria).is_gt() {
            self.keep(candidate, group, lead);
        }
    }

    #[inline(always)]
    fn keep(&mut self, candidate: Candidate<'a>, group: UnitSet, lead: i32) {
        let walk_follows_lead = self.stands.search.request.technique.priority.walk_follows_lead;
        let rival_stands = if walk_follows_lead { self.stands.costing(candidate.walk_cost) } else { u64::MAX };
        self.best = Best { lead, group, candidate: Some(candidate), rival_stands };
    }
}

/// Combines two rows word by word, and returns the stands that the result may have.
#[inline(always)]
fn combine<const WIDTH: usize, const BY_CELL: bool>(
    result: &mut [u64; WIDTH],
    one: &[u64; WIDTH],
    other: &[u64; WIDTH],
    op: impl Fn(u64, u64) -> u64,
) -> u64 {
    let mut any = 0;
    for (word, (&one, &other)) in result.iter_mut().zip(one.iter().zip(other)) {
        *word = op(one, other);
        any |= *word;
    }
    if BY_CELL && any != 0 { u64::MAX } else { any }
}
