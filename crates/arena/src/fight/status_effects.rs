//! The effects that put statuses on and take them off, and what that sets off.

use ringside_engine::Sink;

use super::context::EffectContext;
use super::status::StatusApplication;
use super::unit::ActiveStatus;
use super::{Fight, MAX_UNITS};
use crate::content::{ApplyStatus, DurationClock, Family, Measure, Rule, Status, StatusKind, TriggerEvent};
use crate::event::{Event, Role, UnitId};
use crate::formula;
use crate::stat::StatSet;

impl<S: Sink<Event>> Fight<'_, S> {
    /// Rolls for a status. With `by_stats`, Effect Hit and Effect RES change its chance.
    pub(super) fn try_status(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        apply: &'static ApplyStatus,
        by_stats: bool,
    ) {
        let status = self.state.content().status(apply.status.id());
        let victim = &self[target];
        let mut chance = match apply.on_creatures {
            Some(chance) if !self.state.fighters.contains(target) => chance.get(),
            _ => apply.chance.get(),
        };
        if by_stats {
            chance *= formula::effect_ratio(&self.state.profile(context.actor), &self.state.profile(target));
        }
        if status.kind == StatusKind::Ailment {
            let battlefield = self.state.config.switches.battlefield;
            chance *= formula::ailment_ratio(
                &self[context.actor].sheet.bases,
                &victim.sheet.bases,
                battlefield,
                victim.ailments_in_a_row,
            );
        }
        if let Some((_, by)) = status.eased_by.as_ref().filter(|(easing, _)| victim.stacks(easing.id()) > 0) {
            chance *= 1.0 + by.get();
        }
        if !self.state.rolls.chance(chance) {
            return;
        }
        let amount = status.lends.as_ref().map_or(0.0, |loan| {
            let size = self.state.scale(context.scale).pair(
                &loan.percent,
                &loan.flat,
                Measure::CasterStatBonus { tapers: loan.tapers },
            );
            // The caster's own copy of the bonus is left out, or each cast would build on the last.
            let lent: f64 = self[context.actor].of_family(status.summary.family).map(|held| held.amount).sum();
            size.share * (self.state.current_stat(context.actor, loan.stat) - lent) + size.flat
        });
        self.apply_status(
            context,
            target,
            status,
            StatusApplication { stacks: apply.stacks, turns: apply.turns, amount, adds: false },
        );
    }

    pub(super) fn apply_status(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        status: &'static Status,
        application: StatusApplication,
    ) {
        if self[target].role == Role::Fantomon && status.boosts_stats() {
            return;
        }
        if status.is_harmful()
            && let Some(&ward) = self[target].status_with_rule(Rule::StopsDebuff)
        {
            self.emit(Event::Warded { unit: target, skill: ward.status.label().into(), status: status.label().into() });
            return self.end_statuses(context, target, |held| held.serial == ward.serial);
        }
        let Some(place) = self.state.add_status((context.actor, context.scale), target, status, application) else {
            return;
        };
        if status.kind == StatusKind::Ailment {
            self[target].ailments_in_a_row = self[target].ailments_in_a_row.saturating_add(1);
            self[target].has_new_ailment = true;
        }
        if let Some(casting) = &mut self.state.casting {
            casting.has_cast_long_status |= status.counted == DurationClock::Cast;
        }
        if status.kind != StatusKind::Shield {
            self.emit(Event::Status {
                by: context.actor,
                to: target,
                skill: context.label.into(),
                status: status.label().into(),
                stacks: self[target].held.get(place).map_or(0, |held| held.stacks),
                harmful: status.is_harmful(),
                quiet: status.quiet,
            });
        }
        if status.summary.flags.listens.contains(TriggerEvent::Gained) {
            self.trigger_held(|| *context, target, &{ self[target].held[place] }, TriggerEvent::Gained);
        }
        self.trigger_with(|| context.about(status), context.actor, TriggerEvent::Applied, Some(target));
    }

    pub(super) fn add_stack(&mut self, context: &EffectContext, target: UnitId, family: Family) {
        if let Some(&ActiveStatus { status, scale, .. }) = self[target].of_family(family).last() {
            self.apply_status(&EffectContext { scale, ..*context }, target, status, StatusApplication::ONE);
        }
    }

    pub(super) fn tally(&mut self, context: &EffectContext, target: UnitId, status: &'static Status) {
        match self[target].held.iter_mut().find(|held| std::ptr::eq(held.status, status)) {
            Some(held) => held.amount += context.amount,
            None => self.apply_status(
                context,
                target,
                status,
                StatusApplication { amount: context.amount, ..StatusApplication::ONE },
            ),
        }
    }

    /// Ends each of a unit's statuses that fits, leaving alone any that land as a result.
    #[inline]
    pub(super) fn end_statuses(&mut self, cause: &EffectContext, unit: UnitId, ends: impl Fn(&ActiveStatus) -> bool) {
        let newest = self.state.serial;
        while let Some(index) = self[unit].held.iter().position(|held| ends(held) && held.serial <= newest) {
            self.end_status(cause, unit, index);
        }
    }

    #[inline(never)]
    fn end_status(&mut self, cause: &EffectContext, unit: UnitId, index: usize) {
        let held = self.state.remove_status(unit, index);
        if self.state.is_alive(unit) {
            self.trigger_held(|| cause.with_amount(held.amount), unit, &held, TriggerEvent::Ended);
            self.trigger_with(|| cause.about(held.status), unit, TriggerEvent::Lost, None);
        }
    }

    /// Checks the statuses that count this unit's turns, at one end of its turn.
    #[inline(always)]
    pub(super) fn expire_statuses(&mut self, unit: UnitId, own: DurationClock, created: DurationClock) {
        let context = self.state.context(unit);
        let turn = self[unit].turns;
        let is_up = |held: &ActiveStatus| held.until_turn.is_some_and(|end| end <= turn);
        if self[unit].has(own.into()) {
            self.end_statuses(&context, unit, |held| is_up(held) && held.status.counted == own);
        }
        for holder in self.state.living & self[unit].status_holders {
            if self[holder].has(created.into()) {
                self.end_statuses(&context, holder, |held| {
                    held.creator == unit && is_up(held) && held.status.counted == created
                });
            }
        }
    }

    pub(super) fn spend(&mut self, context: &EffectContext, unit: UnitId, family: Family, stacks: u8) {
        let mut left = stacks;
        let mut spent = None;
        let (mut changed, mut has_bonuses) = (StatSet::default(), false);
        for held in self[unit].held.iter_mut().filter(|held| held.status.summary.family == family) {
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
        self.end_statuses(context, unit, |held| held.stacks == 0);
        self.trigger(&context.about(status).with_amount((stacks - left).into()), unit, TriggerEvent::Spent, None);
    }

    pub(super) fn dispel(
        &mut self,
        context: &EffectContext,
        unit: UnitId,
        count: u8,
        wanted: impl Fn(&Status) -> bool,
    ) {
        for _ in 0..count {
            let held = self.state.units[unit.index() % MAX_UNITS].held.iter();
            let held = held.filter(|held| held.status.dispellable && wanted(held.status));
            let Some(&ActiveStatus { serial, status, .. }) = self.state.rolls.pick(held) else { return };
            self.emit(Event::Dispel {
                by: context.actor,
                to: unit,
                skill: context.label.into(),
                status: status.label().into(),
            });
            self.end_statuses(context, unit, |held| held.serial == serial);
        }
    }
}
