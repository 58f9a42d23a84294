//! What the AI's criteria ask of a set of targets.

use super::Search;
use crate::content::{Criterion, Priority, Rule, Score};
use crate::event::{Role, UnitId};

/// Keeps a sum of weights, which may be negative, above zero.
const WEIGHT_BIAS: i32 = 1 << 10;

/// The totals over a set of targets that the AI's criteria compare.
#[derive(Clone, Copy, Default)]
pub struct TargetGroup {
    /// The targets' weights add up to this many tenths.
    tenths: i32,
    marked: u8,
    clone: bool,
    /// Whether one of them is a unit that the Technique may be cast for.
    pub has_main: bool,
    most_missing: u32,
    total_hp: i64,
}

impl Search<'_> {
    /// One unit as the AI weighs it.
    #[inline]
    pub(super) fn weigh(&self, id: UnitId) -> TargetGroup {
        let caster = &self.state[self.request.unit];
        let unit = &self.state[id];
        let technique = self.request.technique;
        let buffed = |buff| unit.held.iter().any(|held| held.status.summary.id == buff);
        let tenths = match unit.role {
            _ if technique.is_supportive() && technique.summary().buff.is_some_and(buffed) => 6,
            _ if technique.is_supportive() => 10,
            _ if unit.is(Rule::ShadowForm) => -5,
            Role::Clone => 20,
            _ if caster.status_with_rule(Rule::Fear).is_some_and(|fear| fear.creator == id) => 5,
            _ => 10,
        };
        TargetGroup {
            tenths,
            marked: (unit.is(Rule::Marked) && !technique.is_supportive()).into(),
            clone: unit.role == Role::Clone,
            has_main: self.main.contains(id),
            most_missing: ((1.0 - unit.hp_share()) * Criterion::LowestHp.most() as f64) as u32,
            total_hp: unit.hp as i64,
        }
    }
}

impl TargetGroup {
    #[inline]
    pub fn with(self, other: &Self) -> Self {
        Self {
            tenths: self.tenths + other.tenths,
            marked: self.marked + other.marked,
            clone: self.clone | other.clone,
            has_main: self.has_main | other.has_main,
            most_missing: self.most_missing.max(other.most_missing),
            total_hp: self.total_hp.wrapping_add(other.total_hp),
        }
    }

    /// Rates the group on one criterion, where higher is better. A criterion about the cell or the aim gives 0.
    #[inline]
    pub fn value(&self, criterion: Criterion) -> u64 {
        match criterion {
            Criterion::Clone => self.clone.into(),
            Criterion::MostMarked => self.marked.into(),
            Criterion::MostTargets => (self.tenths + WEIGHT_BIAS) as u64,
            Criterion::LowestHp => self.most_missing.into(),
            Criterion::LeastTotalHp => criterion.most().saturating_sub(self.total_hp as u64),
            Criterion::ShortestWalk | Criterion::NearestAim | Criterion::AimOnUnit => 0,
        }
    }

    #[inline]
    pub fn score(&self, priority: &Priority) -> Score {
        let field = |criterion| priority.field(criterion, self.value(criterion));
        field(Criterion::Clone)
            | field(Criterion::MostMarked)
            | field(Criterion::MostTargets)
            | field(Criterion::LowestHp)
            | field(Criterion::LeastTotalHp)
    }

    /// Rates the group on the criteria at the head of the list. Two groups together rate at most the sum of the two.
    #[inline]
    pub fn lead(&self, Priority { lead, .. }: &Priority) -> i32 {
        lead[Criterion::Clone] * i32::from(self.clone)
            + lead[Criterion::MostMarked] * i32::from(self.marked)
            + lead[Criterion::MostTargets] * self.tenths
    }
}
