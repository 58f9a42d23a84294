//! What the AI's criteria ask of a set of targets.

use super::Search;
use crate::content::{Criterion, Rule};
use crate::event::UnitId;
use crate::fight::unit_set::UnitSet;

/// The shares of HP that are missing are compared in this many steps.
const HP_STEPS: f64 = ((1 << 24) - 1) as f64;

impl Search<'_> {
    /// How much a unit counts as a target, in tenths.
    #[inline(always)]
    fn weight(&self, id: UnitId) -> i32 {
        let (state, technique) = (self.state, self.request.technique);
        if technique.is_supportive() {
            let is_held = |buff| {
                let status = state.content().status(buff);
                state[id].of_family(status.summary.family).any(|held| std::ptr::eq(held.status, status))
            };
            return if technique.summary().buff.is_some_and(is_held) { 6 } else { 10 };
        }
        if state[id].is(Rule::ShadowForm) {
            -5
        } else if state.clones.contains(id) {
            20
        } else if state[self.request.unit].status_with_rule(Rule::Fear).is_some_and(|fear| fear.creator == id) {
            5
        } else {
            10
        }
    }

    #[inline(always)]
    fn is_marked(&self, id: UnitId) -> bool {
        self.state[id].is(Rule::Marked) && !self.request.technique.is_supportive()
    }

    /// Rates a group on one criterion, where higher is better. A criterion about the cell or the aim gives 0.
    pub(super) fn rate(&self, group: UnitSet, criterion: Criterion) -> i64 {
        let state = self.state;
        match criterion {
            Criterion::Clone => (!(group & state.clones).is_empty()).into(),
            Criterion::MostMarked => group.filter(|&id| self.is_marked(id)).count() as i64,
            Criterion::MostTargets => group.map(|id| i64::from(self.weight(id))).sum(),
            Criterion::LowestHp => {
                let lowest = group.fold(1.0, |lowest, id| crate::formula::at_most(state[id].hp_share(), lowest));
                (((1.0 - lowest) * HP_STEPS) as i32).into()
            }
            Criterion::LeastTotalHp => -(group.map(|id| state[id].hp).sum::<f64>() as i64),
            Criterion::ShortestWalk | Criterion::NearestAim | Criterion::AimOnUnit => 0,
        }
    }

    /// What a unit adds to a group's lead, leaving aside whether it is a Clone, which counts once for a group.
    #[inline(always)]
    pub(super) fn lead(&self, id: UnitId) -> i32 {
        let lead = &self.request.technique.priority.lead;
        lead[Criterion::MostTargets] * self.weight(id)
            + if self.is_marked(id) { lead[Criterion::MostMarked] } else { 0 }
    }

    /// What a group's Clones add to its lead.
    #[inline(always)]
    pub(super) fn clone_lead(&self, group: UnitSet) -> i32 {
        if (group & self.state.clones).is_empty() { 0 } else { self.request.technique.priority.lead[Criterion::Clone] }
    }
}
