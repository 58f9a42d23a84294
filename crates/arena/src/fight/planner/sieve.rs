//! The fast planner. Each pair of a stand and an aim is one bit, in a word for each aim. Target by
//! target, the pairs are sifted into those that cover it and those that do not, and a part that
//! cannot reach the best count so far is dropped. What is left of a part all covers the same
//! targets, so only its best stands and nearest aims need a score.

use arrayvec::ArrayVec;

use super::group::TargetGroup;
use super::{Plan, PlanRequest, Search, safety};
use crate::content::{Cover, Criterion, Priority, ROW_WIDTHS, Reach, Score};
use crate::fight::MAX_UNITS;
use crate::grid::Offset;
use crate::walk_range::{WalkRange, bits};

/// Keeps the measure of a walk, which may be negative, above zero.
const WALK_BIAS: u8 = 32;

struct Target<'a, const AIMS: usize> {
    /// These pairs of a stand and an aim cover the target, and `stands` has all of their stands.
    pairs: &'a [u64; AIMS],
    stands: u64,
    alone: TargetGroup,
    /// This target and those after it can add at most this much to a lead.
    max_gain: i32,
}

#[derive(Clone, Copy)]
struct Best {
    lead: i32,
    score: Score,
    plan: Option<Plan>,
}

/// The search within one walk range.
struct Sieve<'a> {
    search: &'a Search<'a>,
    priority: &'a Priority,
    reach: &'a Reach,
    walk_range: &'a WalkRange,
    /// These are the distances from each stand to the taunter, or to the nearest enemy if safety is sought.
    gaps: Option<[u8; 64]>,
    best: Best,
}

impl Search<'_> {
    pub(super) fn best_by_sieve(&self) -> Option<Plan> {
        let PlanRequest { technique, steps, .. } = self.request;
        let caster = &self.state[self.request.unit];
        let reach = technique.reach(caster.side, caster.mirrored);
        let best = Best { lead: i32::MIN, score: Score::default(), plan: None };
        let mut sieve = Sieve {
            search: self,
            priority: &technique.priority,
            reach,
            walk_range: &WalkRange::all()[0],
            gaps: None,
            best,
        };
        for walk_range in WalkRange::all().iter().take_while(|walk_range| walk_range.nearest <= steps) {
            sieve.walk_range = walk_range;
            sieve.gaps = None;
            let is_settled = match reach.width {
                width if width == ROW_WIDTHS[0] => sieve.run::<{ ROW_WIDTHS[0] }>(),
                width if width == ROW_WIDTHS[1] => sieve.run::<{ ROW_WIDTHS[1] }>(),
                width if width == ROW_WIDTHS[2] => sieve.run::<{ ROW_WIDTHS[2] }>(),
                width if width == ROW_WIDTHS[3] => sieve.run::<{ ROW_WIDTHS[3] }>(),
                width if width == ROW_WIDTHS[4] => sieve.run::<{ ROW_WIDTHS[4] }>(),
                width if width == ROW_WIDTHS[5] => sieve.run::<{ ROW_WIDTHS[5] }>(),
                _ => sieve.run::<{ ROW_WIDTHS[6] }>(),
            };
            if is_settled {
                break;
            }
        }
        sieve.best.plan
    }
}

impl Sieve<'_> {
    /// Searches the present walk range. Returns true if no longer walk can do better.
    fn run<const AIMS: usize>(&mut self) -> bool {
        let search = self.search;
        let cover = self.reach.cover(self.walk_range);
        let state = search.state;
        let caster = &search.state[search.request.unit];
        let open = if search.request.steps == 0 {
            1
        } else {
            state.open_stands(caster, self.walk_range) & self.walk_range.within(search.request.steps)
        };
        let aimed_rows = cover.aimed_rows::<AIMS>();
        let mut pairs = [if aimed_rows.is_some() { 0 } else { open }; AIMS];
        let mut targets = ArrayVec::<Target<AIMS>, MAX_UNITS>::new();
        for id in search.weighed {
            let (stands, row) =
                if id == caster.id { (open, Cover::CASTER) } else { cover.at(state[id].cell - caster.cell) };
            if stands & open != 0 {
                let alone = search.weigh(id);
                if alone.has_main
                    && let Some(rows) = aimed_rows
                {
                    for (stands, aimed) in pairs.iter_mut().zip(&rows[row]) {
                        *stands |= aimed & open;
                    }
                }
                targets.push(Target { pairs: cover.row(row), stands, alone, max_gain: 0 });
            }
        }
        let mut max_gain = 0;
        for target in targets.iter_mut().rev() {
            max_gain += target.alone.lead(self.priority).max(0);
            target.max_gain = max_gain;
        }
        if !targets.is_empty() {
            self.sift(&mut pairs, open, &targets, TargetGroup::default());
        }
        let walk_is_next =
            || self.priority.list.iter().find(|&&next| self.priority.lead[next] == 0) == Some(&Criterion::ShortestWalk);
        let covers_all = self.best.lead == max_gain && targets.len() == search.weighed.count();
        covers_all && search.taunter.is_none() && !search.seeks_safety && walk_is_next()
    }

    /// All of `pairs` cover `group`, and none of the other targets before `rest`. Their stands are among `stands`.
    fn sift<const AIMS: usize>(
        &mut self,
        pairs: &mut [u64; AIMS],
        stands: u64,
        rest: &[Target<AIMS>],
        group: TargetGroup,
    ) {
        let lead = group.lead(self.priority);
        for (at, target) in rest.iter().enumerate() {
            if lead + target.max_gain < self.best.lead {
                return;
            }
            if stands & target.stands == 0 {
                continue;
            }
            let mut covering: [u64; AIMS] = std::array::from_fn(|aim| pairs[aim] & target.pairs[aim]);
            let their_stands = covering.iter().fold(0, |all, stands| all | stands);
            if their_stands == 0 {
                continue;
            }
            let others = if self.reach.is_single { &[] } else { &rest[at + 1..] };
            self.sift(&mut covering, their_stands, others, group.with(&target.alone));
            if lead + rest.get(at + 1).map_or(0, |next| next.max_gain) < self.best.lead {
                return;
            }
            if !self.reach.is_single {
                for (stands, covering) in pairs.iter_mut().zip(target.pairs) {
                    *stands &= !covering;
                }
            }
        }
        if group.has_main && lead >= self.best.lead {
            self.offer(pairs, pairs.iter().fold(0, |all, stands| all | stands), group.score(self.priority), lead);
        }
    }

    /// Scores pairs that all cover one group, the best stands first.
    fn offer(&mut self, pairs: &[u64], mut stands: u64, group: Score, lead: i32) {
        let Search { state, request, .. } = self.search;
        let priority = self.priority;
        let caster = &state[request.unit];
        let nearness =
            |aim: Offset| priority.field(Criterion::NearestAim, Criterion::NearestAim.most() - u64::from(aim.steps()));
        let on_unit = priority.field(Criterion::AimOnUnit, 1);
        let first = Score::order(0, 0);
        while stands != 0 {
            let (level, standing) = self.best_stands(stands);
            stands &= !level;
            if self.best.score > group | standing | nearness(Offset::ZERO) | on_unit | first {
                return;
            }
            for (number, (&aim, stands)) in
                self.reach.aims.iter().zip(pairs).enumerate().filter(|(_, (_, stands))| *stands & level != 0)
            {
                let score = group | standing | nearness(aim);
                if self.best.score > score | on_unit | first {
                    break;
                }
                for bit in bits(stands & level) {
                    let stand = caster.cell + self.walk_range.cells[bit].seen_by(caster.side);
                    let plan = Plan { stand, aim: stand + aim };
                    let mut score = score | Score::order(self.walk_range.first + bit, number);
                    if self.best.score > score | on_unit {
                        break;
                    }
                    if self.search.is_on_unit(plan) {
                        score = score | on_unit;
                    }
                    if self.best.score < score
                        && state.is_valid_aim_cell(request.unit, request.technique.aim.at, stand, plan.aim)
                    {
                        self.best = Best { lead, score, plan: Some(plan) };
                    }
                }
            }
        }
    }

    /// Returns the stands that tie for the best among `stands`, and their part of the score.
    #[inline]
    fn best_stands(&mut self, stands: u64) -> (u64, Score) {
        let search = self.search;
        let walk_range = self.walk_range;
        let caster = &search.state[search.request.unit];
        let shortest = |stands: u64, from_taunter| {
            let steps = walk_range.cells[stands.trailing_zeros() as usize].steps();
            let walk = self.priority.field(Criterion::ShortestWalk, (WALK_BIAS - steps).into());
            (stands & walk_range.within(steps), Score::closeness(from_taunter) | walk)
        };
        if let Some(taunter) = search.taunter {
            let gaps =
                self.gaps.get_or_insert_with(|| walk_range.gaps([taunter - caster.cell].into_iter(), caster.side));
            let (closest, gap) = least(stands, |bit| gaps[bit]);
            shortest(closest, gap)
        } else if search.seeks_safety {
            let enemies = search.threats().map(|enemy| search.state[enemy].cell - caster.cell);
            let gaps = self
                .gaps
                .get_or_insert_with(|| walk_range.gaps(enemies, caster.side).map(|gap| (6 - safety(gap)) as u8));
            let (safest, risk) = least(stands, |bit| gaps[bit]);
            (
                safest,
                Score::closeness(0)
                    | self.priority.field(Criterion::ShortestWalk, (WALK_BIAS + 6).saturating_sub(risk).into()),
            )
        } else {
            shortest(stands, 0)
        }
    }
}

/// The stands with the least cost, and that cost.
#[inline]
fn least(stands: u64, cost: impl Fn(usize) -> u8) -> (u64, u8) {
    bits(stands).fold((0, u8::MAX), |(best, least), bit| match cost(bit) {
        cost if cost > least => (best, least),
        cost if cost == least => (best | 1 << bit, least),
        cost => (1 << bit, cost),
    })
}
