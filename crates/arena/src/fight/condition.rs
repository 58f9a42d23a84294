//! Answering the content's conditions and counts.

use super::State;
use super::context::{EffectContext, EffectFlag};
use super::unit::ActiveStatus;
use crate::content::{Condition, Count, Fact, Scaling, Share, StatusFeature, StatusKind};
use crate::event::{Role, UnitId};
use crate::grid::Cell;

impl State {
    #[inline]
    pub(super) fn all_hold(&self, conditions: &[Condition], context: &EffectContext) -> bool {
        conditions.iter().all(|condition| self.is_met(condition, context))
    }

    fn is_met(&self, condition: &Condition, context: &EffectContext) -> bool {
        let summary = || context.technique.map(|technique| technique.summary());
        let here = self[context.holder].cell;
        let other = |test: &dyn Fn(UnitId) -> bool| context.other.is_some_and(test);
        match condition {
            Condition::Own(fact) => self.is_true(fact, context.holder),
            Condition::Other(fact) => other(&|unit| self.is_true(fact, unit)),
            Condition::Not(inner) => !self.is_met(inner, context),
            Condition::Within(steps) => other(&|unit| self.distance(here, self[unit].cell) <= *steps),
            Condition::Entered(area) => {
                let inside = |cell: Cell| area.contains(cell - here);
                other(&|unit| inside(self[unit].cell)) && context.origin.is_some_and(|origin| !inside(origin))
            }
            Condition::ByCreator => other(&|unit| self[unit].owner == context.actor || unit == context.actor),
            Condition::Technique => context.is(EffectFlag::Technique),
            Condition::Element(element) => context.element == *element,
            Condition::Damaging => summary().is_some_and(|summary| summary.damaging),
            Condition::Supportive => context.technique.is_some_and(|technique| technique.is_supportive()),
            Condition::Summoning => summary().is_some_and(|summary| summary.summoning),
            Condition::SingleHit => summary().is_some_and(|summary| summary.single_hit),
            Condition::Recast => context.is(EffectFlag::Recast),
            Condition::Counterattack => context.is(EffectFlag::Counterattack),
            Condition::Spirit => context.is(EffectFlag::Spirit),
            Condition::TrueDamage => context.is(EffectFlag::TrueDamage),
            Condition::Crit => context.is(EffectFlag::Crit),
            Condition::Blocked => context.is(EffectFlag::Blocked),
            Condition::OnShield => context.is(EffectFlag::OnShield),
            Condition::Status(family) => context.status.is_some_and(|status| status.summary.family == family.id()),
            Condition::Debuff => context.status.is_some_and(|status| status.is_harmful()),
            Condition::Crossed(share) => context.hp_fell.0 >= share.get() && context.hp_fell.1 < share.get(),
        }
    }

    fn is_true(&self, fact: &Fact, id: UnitId) -> bool {
        let unit = &self[id];
        let turn = self.turn.as_ref().filter(|turn| turn.unit == id);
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
            Fact::Acting => turn.is_some(),
            Fact::Idle => turn.is_some_and(|turn| !turn.has_cast),
            Fact::Turn(least) => unit.turns >= *least,
            Fact::Crowded { within, enemies } => {
                let opponents = self.opponents(id);
                let least = usize::from(*enemies);
                opponents.count() >= least && self.within(opponents, unit.cell, *within).count() >= least
            }
        }
    }

    pub(super) fn factor(&self, scaling: &Scaling, context: &EffectContext) -> f64 {
        let count =
            self.count(&scaling.per, context).saturating_sub(scaling.beyond.into()).min(scaling.up_to.into()) as f64;
        scaling.by.map_or(count, |by| 1.0 + by.get() * count)
    }

    fn count(&self, count: &Count, context: &EffectContext) -> usize {
        let own = &self[context.holder];
        let other = |count: &dyn Fn(UnitId) -> usize| context.other.map_or(0, count);
        // The nudge keeps 30% from being just short of two steps of 15%.
        let steps = |share: f64, step: Share| (share / step.get() + 1e-9) as usize;
        let damaging = || own.slots.iter().map(|slot| slot.technique).filter(|technique| technique.summary().damaging);
        match count {
            Count::OwnStacks(family) => own.stacks(family.id()).into(),
            Count::OtherStacks(family) => other(&|unit| self[unit].stacks(family.id()).into()),
            Count::Stack => context.held.map_or(0, |(_, stacks)| stacks.into()),
            Count::OwnBuffs => own.held.iter().filter(|held| self.is_buff(context.holder, held)).count(),
            Count::OwnDebuffs => self.debuffs(context.holder),
            Count::OtherDebuffs => other(&|unit| self.debuffs(unit)),
            Count::OwnHpLost(step) => steps(1.0 - own.hp_share(), *step),
            Count::OtherHpLost(step) => other(&|unit| steps(1.0 - self[unit].hp_share(), *step)),
            Count::Lead(stat, step) => other(&|unit| {
                steps(self.current_stat(own.id, *stat) / self.current_stat(unit, *stat).max(1.0) - 1.0, *step)
            }),
            Count::Elements => {
                let elements = damaging().filter(|technique| technique.element.stats().is_some());
                elements.fold(0u8, |seen, technique| seen | 1 << technique.element as u8).count_ones() as usize
            }
            Count::Techniques(element) => damaging().filter(|technique| technique.element == *element).count(),
            Count::BurningCellsWithin(steps) => self.burning_cells(own.side, own.cell, *steps),
            Count::AlliesWithin(steps) => {
                let near = self.within(self.allies(context.actor) & self.fighters, self[context.actor].cell, *steps);
                near.filter(|&unit| unit != context.actor).count()
            }
            Count::Amount(size) => (context.amount / f64::from(*size)) as usize,
        }
    }

    fn is_buff(&self, unit: UnitId, held: &ActiveStatus) -> bool {
        let applies = |bonus| self.bonus_factor(&self.context(unit).seen_by(unit, held, None), bonus) > 0.0;
        held.status.kind == StatusKind::Buff || held.status.bonuses.iter().filter(|bonus| bonus.buff).any(applies)
    }

    /// Counts a unit's different debuffs and ailments. Each skill's own Erosion counts as a different one.
    fn debuffs(&self, unit: UnitId) -> usize {
        let held = &self[unit].held;
        let is_first =
            |index: usize| held[..index].iter().all(|earlier| !std::ptr::eq(earlier.status, held[index].status));
        (0..held.len()).filter(|&index| held[index].status.is_harmful() && is_first(index)).count()
    }
}
