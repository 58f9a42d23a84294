//! Answering the content's conditions and counts.

use super::State;
use super::context::{EffectContext, EffectFlag, Parties};
use super::held::ActiveStatus;
use super::unit_set::UnitSet;
use crate::content::{Condition, Conditions, Count, Fact, Scaling, Share, StatusGroup, Test};
use crate::event::{Role, UnitId};
use crate::grid::Cell;

impl State {
    #[inline(always)]
    pub(super) fn all_hold(&self, conditions: &Conditions, context: &EffectContext, parties: Parties) -> bool {
        conditions.allow(context.flags) && self.state_allows(conditions, context, parties)
    }

    /// Whether those conditions hold that flags do not answer.
    #[inline(always)]
    pub(super) fn state_allows(&self, conditions: &Conditions, context: &EffectContext, parties: Parties) -> bool {
        match &conditions.of_state[..] {
            [] => true,
            [Test { question: Condition::Own(fact), answer }] => self.is_true(fact, parties.holder) == *answer,
            tests => self.all_pass(tests, context, parties),
        }
    }

    #[inline(never)]
    fn all_pass(&self, tests: &[Test], context: &EffectContext, parties: Parties) -> bool {
        tests.iter().all(|test| self.is_met(&test.question, context, parties) == test.answer)
    }

    #[inline(always)]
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

    #[inline(always)]
    fn is_true(&self, fact: &Fact, unit: UnitId) -> bool {
        match *fact {
            Fact::Crowded { within, enemies } => self.is_crowded(unit, within, enemies),
            _ => self.look_up(fact, unit),
        }
    }

    #[inline(never)]
    fn look_up(&self, fact: &Fact, id: UnitId) -> bool {
        let unit = &self[id];
        let turn = || self.turn.as_ref().filter(|turn| turn.unit == id);
        match fact {
            Fact::Has(family) => unit.stacks(family.id()) > 0,
            Fact::Lacks(family) => unit.stacks(family.id()) == 0,
            Fact::Stacks(family, least) => unit.stacks(family.id()) >= *least,
            Fact::HpBelow(share) => unit.hp_share() < share.get(),
            Fact::HpAbove(share) => unit.hp_share() > share.get(),
            Fact::Debuffed => unit.held.has(StatusGroup::Harmful),
            Fact::Alive => self.is_alive(id),
            Fact::Fighter => unit.role == Role::Fighter,
            Fact::Permanent => unit.role == Role::Summon && unit.last_turn.is_none(),
            Fact::Unlinked => (self.clones & self.living).all(|clone| self[clone].link != Some(id)),
            Fact::HasSummon => self.has_summon(id),
            Fact::Acting => turn().is_some(),
            Fact::Idle => turn().is_some_and(|turn| !turn.has_cast),
            Fact::Turn(least) => unit.turns >= *least,
            Fact::Crowded { within, enemies } => self.is_crowded(id, *within, *enemies),
        }
    }

    #[inline(never)]
    fn has_summon(&self, unit: UnitId) -> bool {
        !self.summons(unit).is_empty()
    }

    #[inline(never)]
    fn is_crowded(&self, unit: UnitId, within: u8, enemies: u8) -> bool {
        self.within(self.opponents(unit), self[unit].cell, within).count() >= enemies.into()
    }

    /// The factor of a number that may have none.
    #[inline(always)]
    pub(super) fn scaled(&self, scaling: Option<&Scaling>, context: &EffectContext) -> f64 {
        scaling.map_or(1.0, |scaling| self.factor(scaling, context, context.parties()))
    }

    #[inline(never)]
    pub(super) fn factor(&self, scaling: &Scaling, context: &EffectContext, parties: Parties) -> f64 {
        let enough = usize::from(scaling.beyond) + usize::from(scaling.up_to);
        let count = self.count(&scaling.per, enough, context, parties).saturating_sub(scaling.beyond.into());
        let count = f64::from(count.min(scaling.up_to.into()) as u8);
        scaling.by.map_or(count, |by| 1.0 + by.get() * count)
    }

    /// It may stop counting at `enough`.
    #[inline(always)]
    fn count(
        &self,
        count: &Count,
        enough: usize,
        context: &EffectContext,
        Parties { actor, holder, other, stacks }: Parties,
    ) -> usize {
        let own = &self[holder];
        // The nudge keeps 30% from being just short of two steps of 15%.
        let steps = |share: f64, step: Share| (share / step.get() + 1e-9) as u32 as usize;
        let damaging = || {
            own.slots.iter().map(|slot| slot.technique).filter(|technique| technique.summary().is(EffectFlag::Damaging))
        };
        match count {
            Count::OwnStacks(family) => own.stacks(family.id()).into(),
            Count::OtherStacks(family) => other.map_or(0, |unit| self[unit].stacks(family.id()).into()),
            Count::Stack => stacks.into(),
            Count::OwnBuffs => self.buffs(holder, enough),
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

    /// Counts a unit's buffs, and its other statuses that have a bonus which counts as one and applies now.
    #[inline(always)]
    fn buffs(&self, unit: UnitId, enough: usize) -> usize {
        let mut count = self[unit].held.places(StatusGroup::Buffs).count();
        for held in self[unit].held.of(StatusGroup::WithBuffBonus) {
            count += usize::from(count < enough && self.is_buff_now(unit, held));
        }
        count
    }

    #[inline(never)]
    fn is_buff_now(&self, unit: UnitId, held: &ActiveStatus) -> bool {
        let context = self.context(unit);
        let applies = |bonus| self.bonus_factor(bonus, &context, held.parties(unit, None)) > 0.0;
        held.status.bonuses.iter().filter(|bonus| bonus.buff).any(applies)
    }

    /// Counts a unit's different debuffs and ailments. Each skill's own Erosion counts as a different one.
    #[inline(never)]
    fn debuffs(&self, unit: UnitId) -> usize {
        let held = &self[unit].held;
        let is_first = |own: &&ActiveStatus| {
            let mut family = held.of(StatusGroup::Near(own.status.summary.family));
            family.find(|other| std::ptr::eq(other.status, own.status)).is_some_and(|first| first.serial == own.serial)
        };
        held.of(StatusGroup::Harmful).filter(is_first).count()
    }
}
