//! The best of the pairs of a stand and an aim that cover one group of targets.

use arrayvec::ArrayVec;

use super::{Plan, SAFEST_GAP, Search};
use crate::bits::bits;
use crate::content::{AimAt, AimedCell, CELL_ROW_WIDTH, Criterion, Reach};
use crate::fight::board::Board;
use crate::fight::unit_set::UnitSet;
use crate::grid::{Cell, Key, Offset};
use crate::lanes::Costs;
use crate::walk_range::WalkRange;

const NEIGHBOURS: [Offset; 4] = [Offset::BEHIND, Offset { x: -1, y: 0 }, Offset::AHEAD, Offset { x: 1, y: 0 }];

/// A pair of a stand and an aim in one walk range. Among stands that tie, the least is the best: its bytes are the aim's
/// distance, whether it misses the units that the Technique is for, and the numbers of the stand and the aim.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pair(u32);

impl Pair {
    const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    fn new(distance: u8, is_off_unit: bool, stand: usize, aim: usize) -> Self {
        Self(u32::from(distance) << 24 | u32::from(is_off_unit) << 16 | (stand as u32) << 8 | aim as u32)
    }
}

/// A pair, with what the criteria ask of its stand.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    range: &'a WalkRange,
    pair: Pair,
    pub taunter_gap: u8,
    /// The length of the walk, or the risk of the stand if safety is sought.
    pub walk_cost: u8,
}

impl Candidate<'_> {
    pub fn aim_distance(self) -> u8 {
        self.pair.0.to_be_bytes()[0]
    }

    pub fn is_off_unit(self) -> bool {
        self.pair.0.to_be_bytes()[1] == 1
    }

    /// Its place in ring order.
    pub fn place(self) -> (usize, u16) {
        (self.range.number, self.pair.0 as u16)
    }

    #[inline(always)]
    pub fn plan(self, from: Cell, reach: &Reach) -> Plan {
        let [.., stand, aim] = self.pair.0.to_be_bytes();
        let stand = from + self.range.stand(stand.into()).step;
        Plan { stand, aim: stand + reach.aims[usize::from(aim)].step }
    }
}

/// The stands of one walk range, as one search ranks them.
pub struct Stands<'a> {
    pub search: &'a Search<'a>,
    pub reach: &'a Reach,
    pub range: &'a WalkRange,
    /// The caster's cell.
    pub here: Key,
    /// What the bits of a row stand for, unless they are pairs.
    pub aimed_cells: &'a [[AimedCell; 64]],
    /// Each stand's distance to the taunter, or its risk if safety is sought. They are worked out when first needed.
    costs: Option<Costs>,
}

impl<'a> Stands<'a> {
    #[inline]
    pub fn new(search: &'a Search<'a>, reach: &'a Reach, range: &'a WalkRange, here: Key) -> Self {
        Self { search, reach, range, here, aimed_cells: &[], costs: None }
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
        let is_comparable = self.search.taunter.is_none() && std::ptr::eq(than.range, self.range);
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
        let nearest = self.range.stand(stands.trailing_zeros() as usize);
        (stands & nearest.ring, nearest.steps)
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

    /// `pairs` has a word of stands for each aim, of which only those among `stands` count. They all cover `group`.
    #[inline(always)]
    pub fn best_pair(&mut self, pairs: &[u64], mut stands: u64, group: UnitSet) -> Option<Candidate<'a>> {
        let (search, here) = (self.search, self.here);
        let (board, at) = (&search.state.board, search.request.technique.aim.at);
        if !self.aimed_cells.is_empty() {
            return match at {
                AimAt::Unit => self.best_by_cell(pairs, stands, |_| true),
                AimAt::UnitWithRoom => self.best_by_cell(pairs, stands, |cell| has_room(board, here, cell)),
                AimAt::Cell => self.best_by_cell(pairs, stands, |cell| !board.is_wall(cell)),
                AimAt::FreeCell => self.best_by_cell(pairs, stands, |cell| is_open(board, here, cell)),
            };
        }
        while stands != 0 {
            let (level, taunter_gap, walk_cost) = self.best(stands);
            let pair = match at {
                AimAt::Unit => self.best_on_unit(pairs, level, group, |_| true),
                AimAt::UnitWithRoom => self.best_on_unit(pairs, level, group, |cell| has_room(board, here, cell)),
                AimAt::Cell => self.best_on_cell(pairs, level, |cell| !board.is_wall(cell)),
                AimAt::FreeCell => self.best_on_cell(pairs, level, |cell| is_open(board, here, cell)),
            };
            if pair != Pair::NONE {
                return Some(Candidate { range: self.range, pair, taunter_gap, walk_cost });
            }
            stands &= !level;
        }
        None
    }

    /// The same for a row with a bit for each cell that can be aimed at.
    #[inline(never)]
    fn best_by_cell(&mut self, row: &[u64], stands: u64, is_valid: impl Fn(Key) -> bool) -> Option<Candidate<'a>> {
        let Search { state, main, .. } = self.search;
        let (mut cells, mut reaching) = (ArrayVec::<&AimedCell, { 64 * CELL_ROW_WIDTH }>::new(), 0);
        for (&word, aimed_cells) in row.iter().zip(self.aimed_cells) {
            for aimed in bits(word).map(|bit| &aimed_cells[bit]).filter(|aimed| is_valid(self.here + aimed.key)) {
                reaching |= aimed.stands;
                cells.push(aimed);
            }
        }
        if reaching & stands == 0 {
            return None;
        }
        let (level, taunter_gap, walk_cost) = self.best(reaching & stands);
        let mut pair = Pair::NONE;
        for aimed in cells.iter().filter(|aimed| aimed.stands & level != 0) {
            let is_off_unit = self.reach.may_miss_units
                && state.board.unit_at(self.here + aimed.key).is_none_or(|unit| !main.contains(unit));
            for bit in bits(aimed.stands & level) {
                let (number, distance) = self.reach.aim_at(aimed.key - self.range.stand(bit).key);
                pair = pair.min(Pair::new(distance, is_off_unit, bit, number));
            }
        }
        Some(Candidate { range: self.range, pair, taunter_gap, walk_cost })
    }

    /// The best pair of stands that tie, where the aim has to be on one of the group.
    #[inline(never)]
    fn best_on_unit(&self, pairs: &[u64], level: u64, group: UnitSet, is_valid: impl Fn(Key) -> bool) -> Pair {
        let Search { state, request, main, .. } = self.search;
        let mut best = Pair::NONE;
        for bit in bits(level) {
            let stand = self.here + self.range.stand(bit).key;
            for target in group & *main {
                let cell = if target == request.unit { stand } else { state.board.key(target) };
                let (number, distance) = self.reach.aim_at(cell - stand);
                if pairs.get(number).is_some_and(|stands| stands >> bit & 1 == 1) && is_valid(cell) {
                    best = best.min(Pair::new(distance, false, bit, number));
                }
            }
        }
        best
    }

    /// The best pair of stands that tie, where the aim may be on any valid cell.
    #[inline(never)]
    fn best_on_cell(&self, pairs: &[u64], mut level: u64, is_valid: impl Fn(Key) -> bool) -> Pair {
        let is_empty = |four: &&[u64; 4]| (four[0] | four[1] | four[2] | four[3]) & level == 0;
        let mut number = if pairs.len() > 4 { 4 * pairs.as_chunks().0.iter().take_while(is_empty).count() } else { 0 };
        let (mut pairs, mut best) = (pairs, Pair::NONE);
        while let Some(&stands) = pairs.get(number) {
            if stands & level != 0 {
                let aim = &self.reach.aims[number];
                for bit in bits(stands & level) {
                    let cell = self.here + self.range.stand(bit).key + aim.key;
                    if !is_valid(cell) {
                        continue;
                    }
                    let is_off_unit = self.reach.may_miss_units && !self.is_on_unit(aim.step, cell);
                    best = best.min(Pair::new(aim.distance, is_off_unit, bit, number));
                    pairs = pairs.get(..aim.ring_end.into()).unwrap_or(pairs);
                    // From here on, only an earlier stand can do better.
                    if !is_off_unit {
                        level &= (1 << bit) - 1;
                        break;
                    }
                }
                if level == 0 {
                    break;
                }
            }
            number += 1;
        }
        best
    }

    #[inline(always)]
    fn is_on_unit(&self, aim: Offset, cell: Key) -> bool {
        let Search { state, request, main, .. } = self.search;
        // The caster has left its cell for the stand.
        let other = || state.board.unit_at(cell).filter(|_| cell != self.here);
        if aim == Offset::ZERO { Some(request.unit) } else { other() }.is_some_and(|unit| main.contains(unit))
    }
}

/// Whether a cell is free once the caster has left the one that it is on.
#[inline(always)]
fn is_open(board: &Board, caster: Key, cell: Key) -> bool {
    board.is_free(cell) || cell == caster
}

fn has_room(board: &Board, caster: Key, cell: Key) -> bool {
    NEIGHBOURS.iter().any(|step| is_open(board, caster, cell + step.key()))
}
