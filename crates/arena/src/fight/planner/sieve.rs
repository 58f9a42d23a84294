//! The fast planner. Each pair of a stand and an aim is one bit, in a word for each aim. Target by target, the pairs are
//! sifted into those that cover it, and a part that cannot reach the best lead so far is dropped. What is left of a part
//! covers one group of targets, so only its best pair has to be found.

use std::cmp::Ordering;

use arrayvec::ArrayVec;

use super::pairs::{Candidate, Stands};
use super::{Plan, PlanRequest, Search};
use crate::content::{Cover, Criterion, ROW_WIDTHS};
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
    /// This target and those after it can add at most this much to a lead.
    max_gain: i32,
}

struct Best {
    lead: i32,
    group: UnitSet,
    candidate: Option<Candidate>,
    /// A group of the same lead can only be better from one of these stands.
    rival_stands: u64,
}

/// The search within one walk range.
struct Sieve<'a> {
    search: &'a Search<'a>,
    stands: Stands<'a>,
    best: &'a mut Best,
}

impl Search<'_> {
    #[inline(never)]
    pub(super) fn best_by_sieve(&self) -> Option<Plan> {
        let PlanRequest { technique, steps, unit, .. } = self.request;
        let (state, caster) = (self.state, &self.state[unit]);
        let reach = technique.reach(caster.side, caster.mirrored);
        let mut best = Best { lead: i32::MIN, group: UnitSet::EMPTY, candidate: None, rival_stands: u64::MAX };
        let prefers_short_walk = technique.priority.walk_follows_lead && self.taunter.is_none() && !self.seeks_safety;
        for walk_range in WalkRange::up_to(steps, caster.side) {
            let open = if steps == 0 { 1 } else { state.open_stands(caster, walk_range, steps) };
            let cover = reach.cover(walk_range);
            let mut targets = ArrayVec::<Target, MAX_UNITS>::new();
            let (here, mut max_gain) = (state.board.key(unit), 0);

            for id in if reach.is_single { self.main } else { self.weighed } {
                let row = if id == unit { Cover::CASTER } else { cover.row_of(state.board.key(id) - here) };
                let stands = cover.stands(row) & open;
                if stands != 0 {
                    let lead = self.lead(id);
                    max_gain += lead.max(0) + self.clone_lead(UnitSet::of(id));
                    targets.push(Target { id, row, stands, lead, max_gain });
                }
            }
            best.rival_stands = if prefers_short_walk { 0 } else { u64::MAX };
            let mut sieve = Sieve { search: self, stands: Stands::new(self, reach, walk_range), best: &mut best };
            if reach.is_single || targets.len() < 2 {
                for target in targets.iter().filter(|target| self.main.contains(target.id)) {
                    sieve.offer(
                        cover.pairs_for(target.row, reach.width),
                        target.stands,
                        UnitSet::of(target.id),
                        target.lead,
                    );
                }
            } else {
                targets.reverse();
                match reach.width {
                    width if width == ROW_WIDTHS[0] => sieve.run::<{ ROW_WIDTHS[0] }>(cover, &targets),
                    width if width == ROW_WIDTHS[1] => sieve.run::<{ ROW_WIDTHS[1] }>(cover, &targets),
                    width if width == ROW_WIDTHS[2] => sieve.run::<{ ROW_WIDTHS[2] }>(cover, &targets),
                    width if width == ROW_WIDTHS[3] => sieve.run::<{ ROW_WIDTHS[3] }>(cover, &targets),
                    width if width == ROW_WIDTHS[4] => sieve.run::<{ ROW_WIDTHS[4] }>(cover, &targets),
                    width if width == ROW_WIDTHS[5] => sieve.run::<{ ROW_WIDTHS[5] }>(cover, &targets),
                    _ => sieve.run::<{ ROW_WIDTHS[6] }>(cover, &targets),
                }
            }
            if walk_range.farthest >= steps || (prefers_short_walk && best.lead >= self.highest_lead(reach.is_single)) {
                break;
            }
        }
        best.candidate.map(|candidate| candidate.plan(caster.cell))
    }

    /// No plan can have a higher lead than this.
    fn highest_lead(&self, is_single: bool) -> i32 {
        let leads = self.weighed.map(|id| self.lead(id).max(0));
        self.clone_lead(self.weighed) + if is_single { leads.max().unwrap_or(0) } else { leads.sum() }
    }
}

impl Sieve<'_> {
    #[inline(never)]
    fn run<const AIMS: usize>(&mut self, cover: &Cover, targets: &[Target]) {
        let Some(aimed_rows) = cover.aimed_rows::<AIMS>() else {
            return self.sift::<AIMS>(cover.rows(), None, u64::MAX, targets, (UnitSet::EMPTY, 0));
        };
        let mut pairs = [0; AIMS];
        for target in targets.iter().filter(|target| self.search.main.contains(target.id)) {
            for (stands, aimed) in pairs.iter_mut().zip(&aimed_rows[target.row]) {
                *stands |= aimed;
            }
        }
        self.sift(cover.rows(), Some(&pairs), u64::MAX, targets, (UnitSet::EMPTY, 0));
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
    fn sift<const AIMS: usize>(
        &mut self,
        rows: &[[u64; AIMS]],
        pairs: Option<&[u64; AIMS]>,
        stands: u64,
        mut targets: &[Target],
        (group, lead): (UnitSet, i32),
    ) {
        let clone_lead = self.search.clone_lead(group);
        while let [target, rest @ ..] = targets {
            targets = rest;
            if !self.may_win(lead + clone_lead + target.max_gain, stands) {
                return;
            }
            if stands & target.stands == 0 {
                continue;
            }
            let row = &rows[target.row];
            let larger = (group | UnitSet::of(target.id), lead + target.lead);
            if let Some(pairs) = pairs {
                let (mut covering, mut their_stands) = ([0; AIMS], 0);
                for (covering, (own, row)) in covering.iter_mut().zip(pairs.iter().zip(row)) {
                    *covering = own & row;
                    their_stands |= *covering;
                }
                their_stands &= stands & target.stands;
                if their_stands == 0 {
                    continue;
                }
                self.sift(rows, Some(&covering), their_stands, rest, larger);
            } else {
                self.sift(rows, Some(row), target.stands, rest, larger);
            }
            if target.lead <= 0 {
                return self.sift_without(rows, (pairs, row), stands, rest, (group, lead));
            }
        }
        if let Some(pairs) = pairs.filter(|_| !(group & self.search.main).is_empty()) {
            self.offer(pairs, stands, group, lead);
        }
    }

    /// Goes on with the pairs that do not cover a target.
    #[inline(never)]
    fn sift_without<const AIMS: usize>(
        &mut self,
        rows: &[[u64; AIMS]],
        (pairs, covering): (Option<&[u64; AIMS]>, &[u64; AIMS]),
        stands: u64,
        targets: &[Target],
        group: (UnitSet, i32),
    ) {
        let (mut others, mut their_stands) = (pairs.copied().unwrap_or([u64::MAX; AIMS]), 0);
        for (stands, covering) in others.iter_mut().zip(covering) {
            *stands &= !covering;
            their_stands |= *stands;
        }
        if stands & their_stands != 0 {
            self.sift(rows, Some(&others), stands & their_stands, targets, group);
        }
    }

    /// Takes the best of some pairs that all cover one group, if it is better than the best so far.
    #[inline(always)]
    fn offer(&mut self, pairs: &[u64], stands: u64, group: UnitSet, lead: i32) {
        let lead = lead + self.search.clone_lead(group);
        if self.may_win(lead, stands) {
            self.challenge(pairs, stands, group, lead);
        }
    }

    #[inline(never)]
    fn challenge(&mut self, pairs: &[u64], mut stands: u64, group: UnitSet, lead: i32) {
        let (search, best) = (self.search, &mut *self.best);
        let priority = &search.request.technique.priority;
        let mut criteria = &priority.after_lead[..];
        let by_group = |criterion| search.rate(group, criterion).cmp(&search.rate(best.group, criterion));
        let mut rival = best.candidate.filter(|_| lead == best.lead);
        if let Some(own) = &rival {
            stands &= best.rival_stands;
            if priority.walk_follows_lead && self.stands.are_no_better(stands, own) {
                criteria = &criteria[1..];
            }
            // What the group alone decides needs no pair.
            while let [criterion, rest @ ..] = criteria
                && !criterion.is_about_cells()
            {
                match by_group(*criterion) {
                    Ordering::Less => return,
                    Ordering::Greater => (rival, criteria) = (None, &[]),
                    Ordering::Equal => criteria = rest,
                }
            }
        }
        let Some(candidate) = self.stands.best_pair(pairs, stands) else { return };
        if let Some(rival) = rival {
            let mut orders = criteria.iter().map(|&criterion| match criterion {
                Criterion::ShortestWalk => rival.walk_cost.cmp(&candidate.walk_cost),
                Criterion::NearestAim => rival.aim.steps().cmp(&candidate.aim.steps()),
                Criterion::AimOnUnit => candidate.is_on_unit.cmp(&rival.is_on_unit),
                _ => by_group(criterion),
            });
            let order = rival.taunter_gap.cmp(&candidate.taunter_gap);
            let order =
                order.then_with(|| orders.find(|order| order.is_ne()).unwrap_or(rival.place.cmp(&candidate.place)));
            if order.is_le() {
                return;
            }
        }
        let rival_stands = if priority.walk_follows_lead { self.stands.costing(candidate.walk_cost) } else { u64::MAX };
        *best = Best { lead, group, candidate: Some(candidate), rival_stands };
    }
}
