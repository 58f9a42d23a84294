//! The best of the pairs of a stand and an aim that cover one group of targets.

use super::{Plan, SAFEST_GAP, Search};
use crate::content::{AimAt, Criterion, Reach};
use crate::fight::unit_set::UnitSet;
use crate::grid::{Cell, Offset};
use crate::lanes::Costs;
use crate::walk_range::{WalkRange, bits};

const NEIGHBOURS: [Offset; 4] = [Offset::BEHIND, Offset { x: -1, y: 0 }, Offset::AHEAD, Offset { x: 1, y: 0 }];

/// A pair of a stand and an aim, with what the criteria ask of it.
#[derive(Clone, Copy)]
pub struct Candidate {
    /// From the caster to its stand, and from there to the aim.
    step: Offset,
    pub aim: Offset,
    pub taunter_gap: u8,
    /// The length of the walk, or the risk of the stand if safety is sought.
    pub walk_cost: u8,
    pub is_on_unit: bool,
    /// Its place in ring order: its walk range, its stand there, and its aim.
    pub place: (u8, u8, u8),
}

impl Candidate {
    pub fn plan(self, from: Cell) -> Plan {
        Plan { stand: from + self.step, aim: from + self.step + self.aim }
    }
}

/// The stands of one walk range, as one search ranks them.
pub struct Stands<'a> {
    search: &'a Search<'a>,
    reach: &'a Reach,
    range: &'a WalkRange,
    /// Each stand's distance to the taunter, or its risk if safety is sought. They are worked out when first needed.
    costs: Option<Costs>,
}

impl<'a> Stands<'a> {
    #[inline]
    pub fn new(search: &'a Search<'a>, reach: &'a Reach, range: &'a WalkRange) -> Self {
        Self { search, reach, range, costs: None }
    }

    /// The stands whose walk costs at most this much. Where closing on a taunter comes first, that is all of them.
    #[inline]
    pub fn costing(&self, most: u8) -> u64 {
        match &self.costs {
            None => self.range.within(most),
            Some(_) if self.search.taunter.is_some() => u64::MAX,
            Some(risks) => risks.up_to(most),
        }
    }

    /// Whether all of some stands are known to be no better than a candidate's.
    #[inline]
    pub fn are_no_better(&self, stands: u64, than: &Candidate) -> bool {
        let is_comparable = self.search.taunter.is_none() && usize::from(than.place.0) == self.range.number;
        is_comparable && than.walk_cost.checked_sub(1).is_none_or(|less| stands & self.costing(less) == 0)
    }

    /// Returns the stands that tie for the best among some, with their gap to the taunter and the cost of their walk.
    #[inline(always)]
    fn best(&mut self, stands: u64) -> (u64, u8, u8) {
        let search = self.search;
        if search.taunter.is_some() || search.seeks_safety {
            return self.best_by_gaps(stands);
        }
        let (stands, steps) = self.nearest(stands);
        (stands, 0, steps)
    }

    #[inline(always)]
    fn nearest(&self, stands: u64) -> (u64, u8) {
        if !self.search.request.technique.priority.has[Criterion::ShortestWalk] {
            return (stands, 0);
        }
        let steps = self.range.stand(stands.trailing_zeros() as usize).steps;
        (stands & self.range.within(steps), steps)
    }

    #[inline(never)]
    fn best_by_gaps(&mut self, stands: u64) -> (u64, u8, u8) {
        let (search, range) = (self.search, self.range);
        let (state, caster) = (search.state, &search.state[search.request.unit]);
        if let Some(taunter) = search.taunter {
            let gaps = self.costs.get_or_insert_with(|| state.gaps(caster, range, UnitSet::of(taunter)));
            let least = caster.cell.distance(state[taunter].cell).saturating_sub(search.request.steps).max(1);
            let (closest, gap) = gaps.cheapest(stands, least);
            let (stands, steps) = self.nearest(closest);
            return (stands, gap, steps);
        }
        if !search.request.technique.priority.has[Criterion::ShortestWalk] {
            return (stands, 0, 0);
        }
        let risks = self.costs.get_or_insert_with(|| state.gaps(caster, range, search.threats()).off(SAFEST_GAP));
        let (safest, risk) = risks.cheapest(stands, 0);
        (safest, 0, risk)
    }

    /// `pairs` has a word of stands for each aim, of which only those among `stands` count.
    #[inline(always)]
    pub fn best_pair(&mut self, pairs: &[u64], mut stands: u64) -> Option<Candidate> {
        while stands != 0 {
            let (level, taunter_gap, walk_cost) = self.best(stands);
            stands &= !level;
            if let Some((rank, number)) = self.best_aim(pairs, level) {
                let (bit, aim) = (rank % 64, self.reach.aims[number].step);
                let place = (self.range.number as u8, bit as u8, number as u8);
                let step = self.range.stand(bit).step;
                return Some(Candidate { step, aim, taunter_gap, walk_cost, is_on_unit: rank < 64, place });
            }
        }
        None
    }

    /// Returns the rank and the aim of the best pair of stands that tie. A rank is the stand's bit, and 64 more unless
    /// the aim is on a unit that the Technique is for.
    #[inline(always)]
    fn best_aim(&self, pairs: &[u64], level: u64) -> Option<(usize, usize)> {
        let Search { state, request, main, .. } = self.search;
        let (at, has) = (request.technique.aim.at, &request.technique.priority.has);
        let here = state.board.key(request.unit);
        let others = if has[Criterion::AimOnUnit] { *main - UnitSet::of(request.unit) } else { UnitSet::EMPTY };
        let is_for_caster = has[Criterion::AimOnUnit] && main.contains(request.unit);
        let is_open = |cell| state.board.is_free(cell) || cell == here;
        let (mut best, mut best_aim) = (usize::MAX, 0);
        let is_empty = |four: &&[u64; 4]| (four[0] | four[1] | four[2] | four[3]) & level == 0;
        let mut next = 4 * pairs.as_chunks().0.iter().take_while(is_empty).count();
        let mut end = self.reach.aims.len();
        while next < end {
            let (number, stands) = (next, pairs[next] & level);
            next += 1;
            if stands == 0 {
                continue;
            }
            let aim = &self.reach.aims[number];
            for bit in bits(stands).take_while(move |&bit| bit < best) {
                let stand = self.range.stand(bit);
                let cell = here + stand.key + aim.key;
                let is_on_unit = if aim.step == Offset::ZERO {
                    is_for_caster
                } else {
                    state.board.unit_at(cell).is_some_and(|unit| others.contains(unit))
                };
                let rank = if is_on_unit { bit } else { bit + 64 };
                let is_valid = || match at {
                    AimAt::Unit => true,
                    AimAt::Cell => !state.board.is_wall(cell),
                    AimAt::FreeCell => is_open(cell),
                    AimAt::UnitWithRoom => NEIGHBOURS.iter().any(|step| is_open(cell + step.key())),
                };
                if rank < best && is_valid() {
                    (best, best_aim) = (rank, number);
                }
            }
            if best != usize::MAX && has[Criterion::NearestAim] {
                end = aim.ring_end.into();
            }
        }
        (best != usize::MAX).then_some((best, best_aim))
    }
}
