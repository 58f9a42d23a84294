//! Statuses landing, stacking, running out and being taken off.

use ringside_engine::Sink;

use super::context::EffectContext;
use super::trigger::SIDE_WIDE_MOMENTS;
use super::unit::ActiveStatus;
use super::{Fight, ScaleId, State};
use crate::content::{
    ApplyStatus, DurationClock, Family, Measure, Reapply, Rule, Status, StatusFeature, StatusFlags, StatusKind,
    TriggerEvent,
};
use crate::event::{Event, Role, UnitId};
use crate::formula;
use crate::stat::{Stat, StatSet};

/// How a status lands this time.
#[derive(Clone, Copy)]
pub struct StatusApplication {
    pub stacks: u8,
    /// This replaces the status's own duration.
    pub turns: Option<u8>,
    pub amount: f64,
    /// The amount adds to that of a copy already held. Otherwise the larger stays.
    pub adds: bool,
}

impl StatusApplication {
    pub const ONE: Self = Self { stacks: 1, turns: None, amount: 0.0, adds: false };
}

impl State {
    pub(super) fn is_stronger(&self, scale: ScaleId, than: ScaleId) -> bool {
        self.scale(scale).strength() > self.scale(than).strength()
    }

    pub(super) fn stat_roll(&mut self, attacker: UnitId, target: UnitId, chance: f64) -> bool {
        let chance = chance * formula::effect_ratio(&self[attacker].profile(), &self[target].profile());
        self.rolls.chance(chance)
    }

    /// Gives a unit a Charm or another status that is part of it.
    pub(super) fn add_passive(&mut self, unit: UnitId, status: &'static Status, scale: ScaleId) {
        self.add_status(&EffectContext { scale, ..self.context(unit) }, unit, status, StatusApplication::ONE);
    }

    /// Adds the status, or renews the copy that is held. Returns `None` if it does not land.
    pub(super) fn add_status(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        status: &'static Status,
        application: StatusApplication,
    ) -> Option<ActiveStatus> {
        let by_creator = matches!(status.counted, DurationClock::CreatorEnd | DurationClock::CreatorStart);
        let clock = if by_creator { context.actor } else { target };
        let now = self[clock].turns;
        if by_creator || status.summary.flags.rules.contains(Rule::EndsWithCreator) {
            self[context.actor].status_holders.set(target, true);
        }
        let room = status.stacks.map_or(1, |most| most.saturating_sub(self[target].stacks(status.summary.family)));
        let mut new = ActiveStatus {
            status,
            serial: self.next_serial(),
            creator: context.actor,
            scale: context.scale,
            stacks: application.stacks.min(room),
            until_turn: application.turns.or(status.turns).map(|turns| now.saturating_add(turns.into())),
            until_round: status.rounds.map(|rounds| self.round + u16::from(rounds)),
            amount: application.amount,
            counters: Default::default(),
        };
        let shared = matches!(status.reapply, Reapply::Refresh | Reapply::Never) && status.kind != StatusKind::Shield;
        let is_copy = |held: &ActiveStatus| {
            std::ptr::eq(held.status, status) && (shared || (held.creator, held.scale) == (new.creator, new.scale))
        };
        let may_have = self[target].flags.families & status.summary.flags.families != 0;
        let copy = if may_have { self[target].held.iter().position(is_copy) } else { None };
        match copy {
            Some(_) if status.reapply == Reapply::Never => return None,
            Some(index) => {
                let old = self[target].held[index];
                new.serial = old.serial;
                new.counters = old.counters;
                new.stacks = if status.stacks.is_some() { old.stacks + new.stacks } else { 1 };
                new.amount = if application.adds { old.amount + new.amount } else { old.amount.max(new.amount) };
                if self.is_stronger(old.scale, new.scale)
                    && !(status.summary.changes.is_empty() && status.bonuses.is_empty())
                {
                    new.scale = old.scale;
                }
                if status.reapply == Reapply::Extend {
                    let left = old.until_turn.map_or(0, |end| end.saturating_sub(now));
                    new.until_turn = new.until_turn.map(|end| end.saturating_add(left));
                }
                self[target].held[index] = new;
            }
            None if new.stacks == 0 => return None,
            None => self[target].held.try_push(new).ok()?,
        }
        let mut flags = self[target].flags;
        flags |= status.summary.flags;
        self.set_flags(target, flags, status.summary.changes);
        if status.kind == StatusKind::Shield {
            self[target].add_up_shields();
        }
        Some(new)
    }

    /// Works out again whatever a unit's statuses add up to, after one that changes these stats has gone.
    pub(super) fn refresh(&mut self, id: UnitId, changed: StatSet) {
        let mut flags = StatusFlags::default();
        for held in &self[id].held {
            flags |= held.status.summary.flags;
        }
        self.set_flags(id, flags, changed);
        self[id].add_up_shields();
    }

    #[inline]
    fn set_flags(&mut self, id: UnitId, flags: StatusFlags, changed: StatSet) {
        self.hidden.set(id, !flags.rules.is_disjoint(Rule::Stealth | Rule::ShadowForm));
        self.auras.set(id, flags.features.contains(StatusFeature::Aura));
        self.watchers.set(id, !flags.listens.is_disjoint(SIDE_WIDE_MOMENTS));
        self[id].flags = flags;
        if !changed.is_empty() {
            self.refresh_stats(id, changed);
        }
    }

    fn refresh_stats(&mut self, id: UnitId, mut changed: StatSet) {
        let unit = &mut self.units[id.index()];
        // A status that is outranked may change other stats than the one that outranks it.
        if unit.has(StatusFeature::Outrankable) {
            for held in &unit.held {
                changed |= held.status.summary.changes;
            }
        }
        for stat in changed.iter() {
            unit.totals[stat] = unit.sheet[stat];
        }
        for held in unit.held.iter().filter(|held| held.status.summary.changes.meets(changed)) {
            let status = held.status;
            let scale = &self.config.scales[usize::from(held.scale.0)];
            if status.outranked_by.as_ref().is_some_and(|stronger| unit.stacks(stronger.id()) > 0) {
                continue;
            }
            for (stat, amount) in status.stats.amounts.iter().filter(|(stat, _)| changed.contains(*stat)) {
                unit.totals[*stat] += scale.stat(*stat, amount) * f64::from(held.stacks);
            }
            if changed.contains(Stat::Movement) {
                unit.totals[Stat::Movement].flat += f64::from(status.movement);
            }
            if let Some(loan) = status.lends.as_ref().filter(|loan| changed.contains(loan.stat)) {
                unit.totals[loan.stat].flat += held.amount;
            }
        }
        if changed.contains(Stat::Hp) {
            let max_hp = unit.profile().core(Stat::Hp).floor();
            if max_hp != unit.max_hp {
                unit.hp = (unit.hp_share() * max_hp).round().max(unit.hp.min(1.0));
                unit.max_hp = max_hp;
            }
        }
    }
}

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
        let attacker = &self[context.actor];
        let victim = &self[target];
        let mut chance = match apply.on_creatures {
            Some(chance) if !self.state.fighters.contains(target) => chance.get(),
            _ => apply.chance.get(),
        };
        if by_stats {
            chance *= formula::effect_ratio(&attacker.profile(), &victim.profile());
        }
        if status.kind == StatusKind::Ailment {
            let battlefield = self.state.config.switches.battlefield;
            chance *= formula::ailment_ratio(&attacker.bases, &victim.bases, battlefield, victim.ailments_in_a_row);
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
        let Some(held) = self.state.add_status(context, target, status, application) else { return };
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
                stacks: held.stacks,
                harmful: status.is_harmful(),
                quiet: status.quiet,
            });
        }
        self.trigger_held(context, target, &held, TriggerEvent::Gained, None);
        self.trigger(&context.about(status), context.actor, TriggerEvent::Applied, Some(target));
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

    fn end_status(&mut self, cause: &EffectContext, unit: UnitId, index: usize) {
        let held = self[unit].held.remove(index);
        self.state.refresh(unit, held.status.summary.changes);
        if self.state.is_alive(unit) {
            self.trigger_held(&cause.with_amount(held.amount), unit, &held, TriggerEvent::Ended, None);
            self.trigger(&cause.about(held.status), unit, TriggerEvent::Lost, None);
        }
    }

    /// Checks the statuses that count this unit's turns, at one end of its turn.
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
        let mut changed = StatSet::default();
        for held in self[unit].held.iter_mut().filter(|held| held.status.summary.family == family) {
            let part = held.stacks.min(left);
            held.stacks -= part;
            left -= part;
            spent = Some(held.status);
            changed |= held.status.summary.changes;
        }
        let Some(status) = spent else { return };
        self.state.refresh(unit, changed);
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
            let held = self.state.units[unit.index()].held.iter();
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
