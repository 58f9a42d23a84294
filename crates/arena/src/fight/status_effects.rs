//! The effects that put statuses on and take them off, and what that sets off.

use ringside_engine::Sink;

use super::context::EffectContext;
use super::held::{ActiveStatus, Place};
use super::status::StatusApplication;
use super::{Fight, State};
use crate::content::{
    ApplyStatus, CasterStatBonus, DurationClock, Family, Measure, Rule, Status, StatusGroup, StatusKind, TriggerEvent,
};
use crate::event::{Event, Role, UnitId};
use crate::formula;
use crate::stat::StatSet;

impl State {
    /// What is left of a status's chance if it is an ailment, and what another status on the target adds to it.
    #[cold]
    #[inline(never)]
    fn ease_or_resist(&self, actor: UnitId, target: UnitId, status: &Status, mut chance: f64) -> f64 {
        let victim = &self[target];
        if status.kind == StatusKind::Ailment {
            chance *= formula::ailment_ratio(
                &self[actor].sheet.bases,
                &victim.sheet.bases,
                self.config.switches.battlefield,
                victim.ailments_in_a_row,
            );
        }
        if let Some((_, by)) = status.eased_by.as_ref().filter(|(easing, _)| victim.stacks(easing.id()) > 0) {
            chance *= 1.0 + by.get();
        }
        chance
    }

    #[cold]
    #[inline(never)]
    fn loan_size(&self, context: &EffectContext, status: &Status, loan: &CasterStatBonus) -> f64 {
        let size =
            self.scale(context.scale).pair(&loan.percent, &loan.flat, Measure::CasterStatBonus { tapers: loan.tapers });
        // The caster's own copy of the bonus is left out, or each cast would build on the last.
        let lent: f64 = self[context.actor].held.of_family(status.summary.family).map(|held| held.amount).sum();
        size.share * (self.current_stat(context.actor, loan.stat) - lent) + size.flat
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Rolls for a status. With `by_stats`, Effect Hit and Effect RES change its chance.
    #[inline(never)]
    pub(super) fn try_status(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        apply: &'static ApplyStatus,
        by_stats: bool,
    ) {
        if !self.state.is_alive(target) {
            return;
        }
        let status = self.state.content().status(apply.status.id());

        let mut chance = match apply.on_creatures {
            Some(chance) if !self.state.fighters.contains(target) => chance.get(),
            _ => apply.chance.get(),
        };
        if by_stats {
            chance *= formula::effect_ratio(self.state.factors(context.actor), self.state.factors(target));
        }
        if status.kind == StatusKind::Ailment || status.eased_by.is_some() {
            chance = self.state.ease_or_resist(context.actor, target, status, chance);
        }
        if self.state.rolls.chance(chance) {
            let amount = status.lends.as_ref().map_or(0.0, |loan| self.state.loan_size(context, status, loan));
            self.land_status(
                context,
                target,
                status,
                StatusApplication { stacks: apply.stacks, turns: apply.turns, amount, adds: false },
            );
        }
    }

    #[inline(never)]
    pub(super) fn apply_status(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        status: &'static Status,
        application: StatusApplication,
    ) {
        self.land_status(context, target, status, application);
    }

    #[inline(always)]
    fn land_status(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        status: &'static Status,
        application: StatusApplication,
    ) {
        if self[target].role == Role::Fantomon && status.boosts_stats() {
            return;
        }
        if self[target].is(Rule::StopsDebuff) && status.is_harmful() {
            return self.stop_debuff(context, target, status);
        }
        let Some(place) = self.state.add_status((context.actor, context.scale), target, status, application) else {
            return;
        };
        if status.kind == StatusKind::Ailment {
            self[target].ailments_in_a_row = self[target].ailments_in_a_row.saturating_add(1);
            self[target].has_new_ailment = true;
        }
        if status.counted == DurationClock::Cast
            && let Some(casting) = &mut self.state.casting
        {
            casting.has_cast_long_status = true;
        }
        let stacks = self[target].held.get(place).map_or(0, |held| held.stacks);
        if status.kind != StatusKind::Shield {
            self.emit(Event::Status {
                by: context.actor,
                to: target,
                skill: context.label.into(),
                status: status.label().into(),
                stacks,
                harmful: status.is_harmful(),
                quiet: status.quiet,
            });
        }
        if status.summary.flags.listens.contains(TriggerEvent::Gained) {
            self.trigger_held(|| *context, target, &self[target].held[place].clone(), TriggerEvent::Gained);
        }
        self.trigger_with(|| context.about(status), context.actor, TriggerEvent::Applied, Some(target));
    }

    #[cold]
    #[inline(never)]
    fn stop_debuff(&mut self, context: &EffectContext, target: UnitId, status: &'static Status) {
        if let Some(&ward) = self[target].status_with_rule(Rule::StopsDebuff) {
            self.emit(Event::Warded { unit: target, skill: ward.status.label().into(), status: status.label().into() });
            self.end_statuses(context, target, StatusGroup::WithRules, |held| held.serial == ward.serial);
        }
    }

    pub(super) fn add_stack(&mut self, context: &EffectContext, target: UnitId, family: Family) {
        if let Some(&ActiveStatus { status, scale, .. }) = self[target].held.of_family(family).last() {
            self.apply_status(&EffectContext { scale, ..*context }, target, status, StatusApplication::ONE);
        }
    }

    pub(super) fn tally(&mut self, context: &EffectContext, target: UnitId, status: &'static Status) {
        match self[target].held.find(StatusGroup::Near(status.summary.family), |held| std::ptr::eq(held.status, status))
        {
            Some(place) => self[target].held[place].amount += context.amount,
            None => self.apply_status(
                context,
                target,
                status,
                StatusApplication { amount: context.amount, ..StatusApplication::ONE },
            ),
        }
    }

    /// Ends each of a unit's statuses of a group that fits, leaving alone any that land as a result.
    #[inline(always)]
    pub(super) fn end_statuses(
        &mut self,
        cause: &EffectContext,
        unit: UnitId,
        group: StatusGroup,
        ends: impl Fn(&ActiveStatus) -> bool,
    ) {
        let newest = self.state.serial;
        while let Some(place) = self[unit].held.find(group, |held| ends(held) && held.serial <= newest) {
            self.end_status(cause, unit, place);
        }
    }

    #[inline(never)]
    fn end_status(&mut self, cause: &EffectContext, unit: UnitId, place: Place) {
        let held = self.state.remove_status(unit, place);
        if self.state.is_alive(unit) {
            self.trigger_held(|| cause.with_amount(held.amount), unit, &held, TriggerEvent::Ended);
            self.trigger_with(|| cause.about(held.status), unit, TriggerEvent::Lost, None);
        }
    }

    /// Checks the statuses that count this unit's turns, at one end of its turn.
    #[inline(always)]
    pub(super) fn expire_statuses(&mut self, unit: UnitId, own: DurationClock, created: DurationClock) {
        let turn = self[unit].turns;
        let is_up = |held: &ActiveStatus| held.until_turn.is_some_and(|end| end <= turn);
        let (own, created) = (StatusGroup::Timed(own), StatusGroup::Timed(created));
        if self[unit].held.of(own).any(is_up) {
            self.end_expired(unit, unit, own, is_up);
        }
        for holder in self.state.living & self[unit].status_holders {
            if self[holder].held.has(created) {
                self.end_expired(unit, holder, created, |held| held.creator == unit && is_up(held));
            }
        }
    }

    #[inline(never)]
    fn end_expired(&mut self, unit: UnitId, holder: UnitId, group: StatusGroup, is_up: impl Fn(&ActiveStatus) -> bool) {
        self.end_statuses(&self.state.context(unit), holder, group, is_up);
    }

    pub(super) fn spend(&mut self, context: &EffectContext, unit: UnitId, family: Family, stacks: u8) {
        let mut left = stacks;
        let mut spent = None;
        let (mut changed, mut has_bonuses) = (StatSet::default(), false);
        for place in self[unit].held.filter(StatusGroup::Near(family), |held| held.status.summary.family == family) {
            let held = &mut self[unit].held[place];
            let part = held.stacks.min(left);
            held.stacks -= part;
            left -= part;
            spent = Some(held.status);
            changed |= held.status.summary.changes;
            has_bonuses |= !held.status.bonuses.is_empty();
        }
        let Some(status) = spent else { return };
        if has_bonuses {
            self.state.list_bonuses(unit);
        }
        if !changed.is_empty() {
            self.state.refresh_stats(unit, changed);
        }
        self.end_statuses(context, unit, StatusGroup::Near(family), |held| held.stacks == 0);
        self.trigger_with(
            || context.about(status).with_amount((stacks - left).into()),
            unit,
            TriggerEvent::Spent,
            None,
        );
    }

    pub(super) fn dispel(&mut self, context: &EffectContext, unit: UnitId, count: u8, group: StatusGroup) {
        for _ in 0..count {
            let places = self[unit].held.filter(group, |held| held.status.dispellable);
            let Some(place) = self.state.rolls.pick(places) else { return };
            let status = self[unit].held[place].status;
            self.emit(Event::Dispel {
                by: context.actor,
                to: unit,
                skill: context.label.into(),
                status: status.label().into(),
            });
            self.end_status(context, unit, place);
        }
    }
}
