//! Answering the content's conditions and counts.

use super::State;
use super::context::{EffectContext, Parties};
use super::unit::ActiveStatus;
use super::unit_set::UnitSet;
use crate::content::{Condition, Conditions, Count, Fact, Scaling, Share, StatusFeature};
use crate::event::{Role, UnitId};
use crate::grid::Cell;

impl State {
    #[inline(always)]
    pub(super) fn all_hold(&self, conditions: &Conditions, context: &EffectContext, parties: Parties) -> bool {
        conditions.allow(context.flags)
            && (!conditions.needs_state || conditions.iter().all(|condition| self.is_met(condition, context, parties)))
    }

    #[inline(never)]
    fn is_met(&self, condition: &Condition, context: &EffectContext, parties: Parties) -> bool {
        match (condition, parties.other) {
            (Condition::Own(fact), _) => self.is_true(fact, parties.holder),
            (Condition::Other(fact), Some(other)) => self.is_true(fact, other),
            _ => self.is_met_by_event(condition, context, parties),
        }
    }

    #[inline(never)]
    fn is_met_by_event(&self, condition: &Condition, context: &EffectContext, parties: Parties) -> bool {
        let here = self[parties.holder].cell;
        match (condition, parties.other) {
            (Condition::Not(inner), _) => !self.is_met(inner, context, parties),
            (Condition::Within(steps), Some(other)) => self.distance(here, self[other].cell) <= *steps,
            (Condition::Entered(area), Some(other)) => {
                let inside = |cell: Cell| area.contains(cell - here);
                inside(self[other].cell) && context.origin.is_some_and(|origin| !inside(origin))
            }
            (Condition::ByCreator, Some(other)) => self[other].owner == parties.actor || other == parties.actor,
            (Condition::Status(family), _) => context.status.is_some_and(|status| status.summary.family == family.id()),
            (Condition::Debuff, _) => context.status.is_some_and(|status| status.is_harmful()),
            (Condition::Crossed(share), _) => context.hp_fell.0 >= share.get() && context.hp_fell.1 < share.get(),
            // What is about the other unit is false where there is none.
            _ => condition.flag().is_some_and(|flag| context.is(flag)),
        }
    }

    #[inline(never)]
    fn is_true(&self, fact: &Fact, id: UnitId) -> bool {
        let unit = &self[id];
        let turn = || self.turn.as_ref().filter(|turn| turn.unit == id);
        match fact {
            Fact::Has(family) => unit.stacks(family.id()) > 0,
            Fact::Lacks(family) => unit.stacks(family.id()) == 0,
            Fact::Stacks(family, least) => unit.stacks(family.id()) >= *least,
            Fact::HpBelow(share) => unit.hp_share() < share.get(),
            Fact::HpAbove(share) => unit.hp_share() > share.get(),
            Fact::Debuffed => unit.has(StatusFeature::Harm),
            Fact::Alive => self.is_alive(id),
            Fact::Fighter => unit.role == Role::Fighter,
            Fact::Permanent => unit.role == Role::Summon && unit.last_turn.is_none(),
            Fact::Unlinked => (self.clones & self.living).all(|clone| self[clone].link != Some(id)),
            Fact::HasSummon => !self.summons(id).is_empty(),
            Fact::Acting => turn().is_some(),
            Fact::Idle => turn().is_some_and(|turn| !turn.has_cast),
            Fact::Turn(least) => unit.turns >= *least,
            Fact::Crowded { within, enemies } => {
                self.within(self.opponents(id), unit.cell, *within).has_at_least(*enemies)
            }
        }
    }

    /// The factor of a number that may have none.
    #[inline(always)]
    pub(super) fn scaled(&self, scaling: Option<&Scaling>, context: &EffectContext) -> f64 {
        scaling.map_or(1.0, |scaling| self.factor(scaling, context, context.parties()))
    }

    #[inline(never)]
    pub(super) fn factor(&self, scaling: &Scaling, context: &EffectContext, parties: Parties) -> f64 {
        let count = self.count(&scaling.per, context, parties).saturating_sub(scaling.beyond.into());
        let count = f64::from(count.min(scaling.up_to.into()) as u8);
        scaling.by.map_or(count, |by| 1.0 + by.get() * count)
    }

    #[inline(always)]
    fn count(
        &self,
        count: &Count,
        context: &EffectContext,
        Parties { actor, holder, other, stacks }: Parties,
    ) -> usize {
        let own = &self[holder];
        // The nudge keeps 30% from being just short of two steps of 15%.
        let steps = |share: f64, step: Share| (share / step.get() + 1e-9) as u32 as usize;
        let damaging = || own.slots.iter().map(|slot| slot.technique).filter(|technique| technique.summary().damaging);
        match count {
            Count::OwnStacks(family) => own.stacks(family.id()).into(),
            Count::OtherStacks(family) => other.map_or(0, |unit| self[unit].stacks(family.id()).into()),
            Count::Stack => stacks.into(),
            Count::OwnBuffs => usize::from(own.buffs) + self.bonuses_that_are_buffs(holder),
            Count::OwnDebuffs => self.debuffs(holder),
            Count::OtherDebuffs => other.map_or(0, |unit| self.debuffs(unit)),
            Count::OwnHpLost(step) => steps(1.0 - own.hp_share(), *step),
            Count::OtherHpLost(step) => other.map_or(0, |unit| steps(1.0 - self[unit].hp_share(), *step)),
            Count::Lead(stat, step) => other.map_or(0, |unit| {
                steps(self.current_stat(holder, *stat) / self.current_stat(unit, *stat).max(1.0) - 1.0, *step)
            }),
            Count::Elements => {
                let elements = damaging().filter(|technique| technique.element.stats().is_some());
                elements.fold(0u8, |seen, technique| seen | 1 << technique.element as u8).count_ones() as usize
            }
            Count::Techniques(element) => damaging().filter(|technique| technique.element == *element).count(),
            Count::BurningCellsWithin(steps) => self.burning_cells(own.side, own.cell, *steps),
            Count::AlliesWithin(steps) => {
                (self.within(self.allies(actor) & self.fighters, self[actor].cell, *steps) - UnitSet::of(actor)).count()
            }
            Count::Amount(size) => (context.amount / f64::from(*size)) as usize,
        }
    }

    /// Counts the statuses that are not buffs themselves, but have a bonus that counts as one and applies now.
    #[inline(never)]
    fn bonuses_that_are_buffs(&self, unit: UnitId) -> usize {
        if !self[unit].has(StatusFeature::BuffBonus) {
            return 0;
        }
        let is_buff = |held: &&ActiveStatus| {
            held.status.summary.flags.features.contains(StatusFeature::BuffBonus) && self.is_buff_now(unit, held)
        };
        self[unit].held.iter().filter(is_buff).count()
    }

    #[inline(never)]
    fn is_buff_now(&self, unit: UnitId, held: &ActiveStatus) -> bool {
        let applies = |bonus| self.bonus_factor(bonus, &self.context(unit), held.parties(unit, None)) > 0.0;
        held.status.bonuses.iter().filter(|bonus| bonus.buff).any(applies)
    }

    /// Counts a unit's different debuffs and ailments. Each skill's own Erosion counts as a different one.
    #[inline(never)]
    fn debuffs(&self, unit: UnitId) -> usize {
        let held = if self[unit].has(StatusFeature::Harm) { &self[unit].held[..] } else { &[] };
        let is_first =
            |index: usize| held[..index].iter().all(|earlier| !std::ptr::eq(earlier.status, held[index].status));
        (0..held.len()).filter(|&index| held[index].status.is_harmful() && is_first(index)).count()
    }
}
