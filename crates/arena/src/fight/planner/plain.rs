//! The planner as the rules read: every cell and every aim, scored one by one. It is the oracle that
//! the fast one is tested against, and the baseline that it is measured against.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::{Plan, PlanRequest, SAFEST_GAP, Search};
use crate::content::{AimAt, Anchor, Criterion, Hit};
use crate::fight::unit_set::UnitSet;
use crate::grid::{Cell, FARTHEST, Heading, rings};

impl Search<'_> {
    /// Returns the best plan. Among equal plans, the first in ring order wins.
    #[inline(never)]
    pub(super) fn best_one_by_one(&self) -> Option<Plan> {
        let PlanRequest { unit, technique, .. } = self.request;
        let side = self.state[self.request.unit].side;

        let range = &technique.aim.range;
        let aims = rings(range.extent()).iter().map(|aim| aim.seen_by(side)).filter(|&aim| range.contains(aim));
        let plans = self.stands().flat_map(|stand| aims.clone().map(move |aim| Plan { stand, aim: stand + aim }));
        let plans = plans.filter(|plan| self.state.is_valid_aim_cell(unit, technique.aim.at, plan.stand, plan.aim));
        let ranked = plans.filter_map(|plan| Some((self.rank(plan)?, plan)));
        ranked.min_by(|a, b| b.0.cmp(&a.0)).map(|(_, plan)| plan)
    }

    /// The cells that the unit can walk to, in ring order.
    fn stands(&self) -> impl Iterator<Item = Cell> {
        let unit = &self.state[self.request.unit];
        let cells = rings(self.request.steps).iter().map(|step| unit.cell + step.seen_by(unit.side));
        cells.filter(|&cell| self.state.is_free_for(unit.id, cell))
    }

    /// Rates a plan on each criterion in turn, where higher is better. Returns `None` if it reaches no valid target.
    fn rank(&self, plan: Plan) -> Option<(Reverse<u8>, ArrayVec<i64, 8>)> {
        let Plan { stand, aim } = plan;
        let caster = &self.state[self.request.unit];
        let technique = self.request.technique;
        let heading = Heading::towards(aim - stand, caster.side, caster.mirrored);
        let mut group = UnitSet::EMPTY;
        let mut is_on_unit = false;
        let mut covers_its_unit = false;
        for target in self.weighed {
            let cell = if target == caster.id { stand } else { self.state[target].cell };
            let covers = |hit: &Hit| {
                let offset = cell - if hit.around == Anchor::Aim { aim } else { stand };
                hit.around != Anchor::Owner && offset.steps() <= FARTHEST && hit.area.contains(heading.unturn(offset))
            };
            let is_aimed_at = self.main.contains(target) && cell == aim;
            is_on_unit |= is_aimed_at;
            if technique.aimed_hits().any(covers) {
                group.set(target, true);
                covers_its_unit |= is_aimed_at;
            }
        }
        let needs_unit = matches!(technique.aim.at, AimAt::Unit | AimAt::UnitWithRoom);
        if (group & self.main).is_empty() || (needs_unit && !covers_its_unit) {
            return None;
        }
        let values = technique.priority.list.iter().map(|&criterion| match criterion {
            Criterion::ShortestWalk if self.seeks_safety => -i64::from(self.gap_to_enemy(stand).abs_diff(SAFEST_GAP)),
            Criterion::ShortestWalk => -i64::from(caster.cell.distance(stand)),
            Criterion::NearestAim => -i64::from(stand.distance(aim)),
            Criterion::AimOnUnit => is_on_unit.into(),
            _ => self.rate(group, criterion),
        });
        Some((Reverse(self.taunter.map_or(0, |taunter| stand.distance(self.state[taunter].cell))), values.collect()))
    }
}
