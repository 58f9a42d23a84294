//! What the AI's criteria ask of a set of targets.

use std::cmp::Ordering;

use super::Search;
use crate::content::{Criterion, Rule};
use crate::event::UnitId;
use crate::fight::unit_set::UnitSet;
use crate::formula::at_most;

/// The shares of HP that are missing are compared in this many steps.
const HP_STEPS: f64 = ((1 << 24) - 1) as f64;
const PLAIN_WEIGHT: i32 = 10;

impl Search<'_> {
    /// How much a unit counts as a target, in tenths.
    #[inline(always)]
    fn weight(&self, id: UnitId) -> i32 {
        let (state, technique) = (self.state, self.request.technique);
        if technique.is_supportive() {
            let is_held = |buff| {
                let status = state.content().status(buff);
                state[id].held.of_family(status.summary.family).any(|held| std::ptr::eq(held.status, status))
            };
            return if technique.summary().buff.is_some_and(is_held) { 6 } else { PLAIN_WEIGHT };
        }
        if state[id].is(Rule::ShadowForm) {
            -5
        } else if state.clones.contains(id) {
            20
        } else if state[self.request.unit].status_with_rule(Rule::Fear).is_some_and(|fear| fear.creator == id) {
            5
        } else {
            PLAIN_WEIGHT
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
            Criterion::LowestHp => self.most_hp_lost(group).into(),
            Criterion::LeastTotalHp => -(group.map(|id| state[id].hp).sum::<f64>() as i64),
            Criterion::ShortestWalk | Criterion::NearestAim | Criterion::AimOnUnit => 0,
        }
    }

    /// Orders two groups on one criterion, where greater is better.
    #[inline(never)]
    pub(super) fn compare(&self, group: UnitSet, other: UnitSet, criterion: Criterion) -> Ordering {
        // This is nearly always the one that is asked.
        if criterion == Criterion::LowestHp {
            return self.most_hp_lost(group).cmp(&self.most_hp_lost(other));
        }
        self.rate(group, criterion).cmp(&self.rate(other, criterion))
    }

    #[inline(always)]
    fn most_hp_lost(&self, group: UnitSet) -> i32 {
        let lowest = group.fold(1.0, |lowest, id| at_most(self.state[id].hp_share(), lowest));
        ((1.0 - lowest) * HP_STEPS) as i32
    }

    /// The targets that have nothing special about them, and what each adds to a group's lead.
    #[inline(always)]
    pub(super) fn plain_targets(&self) -> (UnitSet, i32) {
        let (state, technique) = (self.state, self.request.technique);
        let lead = technique.priority.lead[Criterion::MostTargets] * PLAIN_WEIGHT;
        if technique.is_supportive() || state[self.request.unit].is(Rule::Fear) {
            return (UnitSet::EMPTY, lead);
        }
        (self.weighed - (state.clones | state.hidden | state.marked), lead)
    }

    /// What a unit adds to a group's lead, and what it adds to one that has no Clone yet, since Clones count once more for a group.
    #[inline(never)]
    pub(super) fn leads(&self, id: UnitId) -> (i32, i32) {
        let weights = &self.request.technique.priority.lead;
        let mark = if self.is_marked(id) { weights[Criterion::MostMarked] } else { 0 };
        let lead = weights[Criterion::MostTargets] * self.weight(id) + mark;
        (lead, lead + self.clone_lead(UnitSet::of(id)))
    }

    /// What a group's Clones add to its lead.
    #[inline(always)]
    pub(super) fn clone_lead(&self, group: UnitSet) -> i32 {
        if (group & self.state.clones).is_empty() { 0 } else { self.request.technique.priority.lead[Criterion::Clone] }
    }
}
