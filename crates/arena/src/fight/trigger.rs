//! Charms and statuses answering the moments of a fight.

use arrayvec::ArrayVec;
use enumset::{EnumSet, enum_set};
use ringside_engine::Sink;

use super::context::{EffectContext, EffectFlag};
use super::unit::{ActiveStatus, TriggerCounter};
use super::{Fight, MAX_UNITS, Serial, State};
use crate::content::{Family, Rule, StatusId, Trigger, TriggerEvent};
use crate::event::{Event, UnitId};

/// A chain of triggers stops at this depth.
const MAX_DEPTH: u8 = 4;

/// The moments that are told to a whole side.
pub const SIDE_WIDE_MOMENTS: EnumSet<TriggerEvent> = enum_set!(
    TriggerEvent::AllyTurnStart
        | TriggerEvent::AllyLostHp
        | TriggerEvent::AllyLethal
        | TriggerEvent::EnemyMoved
        | TriggerEvent::EnemyCast
        | TriggerEvent::EnemyTurnEnd
);

/// A death save or a status's end is not lost because a long chain or a Stun led to it.
fn always_triggers(moment: TriggerEvent) -> bool {
    is_save(moment) || matches!(moment, TriggerEvent::AllyFell | TriggerEvent::Ended | TriggerEvent::Leaving)
}

fn is_save(moment: TriggerEvent) -> bool {
    matches!(moment, TriggerEvent::Lethal | TriggerEvent::AllyLethal)
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Runs a unit's triggers for a moment that involves no other unit.
    #[inline]
    pub(super) fn announce(&mut self, unit: UnitId, moment: TriggerEvent) {
        if self[unit].listens(moment) {
            self.trigger(&self.state.context(unit), unit, moment, None);
        }
    }

    #[inline]
    pub(super) fn tell_enemies(&mut self, cause: &EffectContext, unit: UnitId, moment: TriggerEvent) {
        for enemy in self.state.opponents(unit) & self.state.watchers {
            if self[enemy].listens(moment) && self.state.is_alive(unit) {
                self.trigger(cause, enemy, moment, Some(unit));
            }
        }
    }

    /// Tells a unit's allies that its turn starts. Copies of one status do not add up: the newest that fires counts.
    pub(super) fn tell_allies_of_turn(&mut self, unit: UnitId) {
        let moment = TriggerEvent::AllyTurnStart;
        let mut listeners = ArrayVec::<(Serial, UnitId), MAX_UNITS>::new();
        for ally in
            (self.state.allies(unit) & self.state.watchers).filtered(|&ally| ally != unit && self[ally].listens(moment))
        {
            let held = self[ally].held.iter().filter(|held| held.status.summary.flags.listens.contains(moment));
            listeners.extend(held.map(|held| (held.serial, ally)).take(listeners.remaining_capacity()));
        }
        listeners.sort_unstable();
        let mut fired = ArrayVec::<StatusId, MAX_UNITS>::new();
        for &(serial, ally) in listeners.iter().rev() {
            if let Some(&mut held) = self[ally].held_mut(serial)
                && self.state.is_alive(ally)
                && !fired.contains(&held.status.summary.id)
                && self.run_triggers(&self.state.context(unit), ally, &held, moment, Some(unit))
            {
                fired.push(held.status.summary.id);
            }
        }
    }

    /// Tries the death saves of a unit whose HP has run out, and then its allies'. Returns true if one held.
    pub(super) fn try_death_saves(&mut self, blow: &EffectContext, unit: UnitId) -> bool {
        let attacker = Some(blow.actor);
        let first = self[unit].status_with_rule(Rule::SavesFirst).copied();
        let is_other = |held: &ActiveStatus| first.is_none_or(|first| first.serial != held.serial);
        if first.is_some_and(|held| self.run_triggers(blow, unit, &held, TriggerEvent::Lethal, attacker))
            || self.trigger_listeners(blow, unit, TriggerEvent::Lethal, attacker, is_other)
        {
            return true;
        }
        let mut allies = self.state.allies(unit) & self.state.watchers;
        self.state.fighters.contains(unit)
            && allies.any(|ally| self.trigger(blow, ally, TriggerEvent::AllyLethal, Some(unit)))
    }

    /// Runs the triggers of a unit's statuses for a moment, oldest status first. Returns true if any fired.
    #[inline]
    pub(super) fn trigger(
        &mut self,
        cause: &EffectContext,
        holder: UnitId,
        moment: TriggerEvent,
        other: Option<UnitId>,
    ) -> bool {
        self[holder].listens(moment) && self.trigger_listeners(cause, holder, moment, other, |_| true)
    }

    fn trigger_listeners(
        &mut self,
        cause: &EffectContext,
        holder: UnitId,
        moment: TriggerEvent,
        other: Option<UnitId>,
        wanted: impl Fn(&ActiveStatus) -> bool,
    ) -> bool {
        let newest = self.state.serial;
        let mut done = Serial::default();
        let mut fired = false;
        let listens =
            |held: &&ActiveStatus, done| held.status.summary.flags.listens.contains(moment) && held.serial > done;
        while let Some(&held) = self[holder].held.iter().find(|held| listens(held, done) && held.serial <= newest) {
            // One death save is enough.
            if (!self.state.is_alive(holder) && moment != TriggerEvent::Leaving) || (fired && is_save(moment)) {
                break;
            }
            done = held.serial;
            fired |= wanted(&held) && self.run_triggers(cause, holder, &held, moment, other);
        }
        fired
    }

    #[inline]
    pub(super) fn trigger_held(
        &mut self,
        cause: &EffectContext,
        holder: UnitId,
        held: &ActiveStatus,
        moment: TriggerEvent,
        other: Option<UnitId>,
    ) {
        if held.status.summary.flags.listens.contains(moment) {
            self.run_triggers(cause, holder, held, moment, other);
        }
    }

    fn run_triggers(
        &mut self,
        cause: &EffectContext,
        holder: UnitId,
        held: &ActiveStatus,
        moment: TriggerEvent,
        other: Option<UnitId>,
    ) -> bool {
        let most_depth = if always_triggers(moment) { 2 * MAX_DEPTH } else { MAX_DEPTH };
        if cause.depth >= most_depth || self.state.is_suppressed(cause, holder, held, moment) {
            return false;
        }
        let seen = cause.seen_by(holder, held, other);
        let disabled = held.creator == holder && self[holder].is(Rule::CannotCast) && !always_triggers(moment);
        let mut fired = false;
        for (index, trigger) in held.status.triggers.iter().enumerate() {
            if trigger.event != moment || (disabled && trigger.needs_cast) || !self.state.all_hold(&trigger.when, &seen)
            {
                continue;
            }
            for _ in 0..self.state.count_firings(&seen, held.serial, index, trigger) {
                if is_save(moment) {
                    let unit = if moment == TriggerEvent::AllyLethal { other.unwrap_or(holder) } else { holder };
                    self[unit].hp = 1.0;
                    self.emit(Event::Saved { unit, skill: held.status.label().into() });
                }
                self.fire(&seen, held, trigger);
                fired = true;
            }
        }
        fired
    }

    fn fire(&mut self, seen: &EffectContext, held: &ActiveStatus, trigger: &'static Trigger) {
        let aim = self[seen.other.unwrap_or(seen.holder)].cell;
        let mut context = EffectContext {
            actor: held.creator,
            other: seen.other,
            aim,
            heading: self.state.heading(seen.holder, aim),
            scale: held.scale,
            label: held.status.source(),
            status: Some(held.status),
            held: seen.held,
            amount: seen.amount,
            serial: self.state.next_serial(),
            depth: seen.depth + 1,
            ..self.state.context(seen.holder)
        };
        if trigger.counterattack {
            context.flags.insert(EffectFlag::Counterattack);
        }
        if trigger.as_technique {
            context.flags.insert(EffectFlag::Technique);
        }
        self.land_hits(context, &trigger.hits);
    }

    /// Makes each status of a family act now, through its first trigger.
    pub(super) fn set_off(&mut self, cause: &EffectContext, unit: UnitId, family: Family, times: Option<u8>) {
        let newest = self.state.serial;
        let mut done = Serial::default();
        while cause.depth < MAX_DEPTH
            && let Some(&held) =
                { self[unit].of_family(family).find(|held| held.serial > done && held.serial <= newest) }
        {
            done = held.serial;
            let turns_left = held.until_turn.map_or(1, |end| end.saturating_sub(self[unit].turns));
            if let Some(trigger) = held.status.triggers.first() {
                for _ in 0..times.map_or(turns_left, u16::from) {
                    self.fire(&cause.seen_by(unit, &held, None), &held, trigger);
                }
            }
            if times.is_none() {
                self.end_statuses(cause, unit, |other| other.serial == held.serial);
            }
        }
    }
}

impl State {
    fn is_suppressed(&self, cause: &EffectContext, holder: UnitId, held: &ActiveStatus, moment: TriggerEvent) -> bool {
        let adult_is_out = self[holder].gauge.is_some_and(|gauge| gauge.out);
        // A Charm that adds a status to a status does not answer its own.
        let echo = moment == TriggerEvent::Applied && cause.held.is_some_and(|(serial, _)| serial == held.serial);
        echo || (adult_is_out && held.status.summary.flags.rules.contains(Rule::RestsWhileAdultIsOut))
    }

    /// Counts an event that met a trigger's conditions, and says how often the trigger now fires.
    fn count_firings(&mut self, seen: &EffectContext, serial: Serial, index: usize, trigger: &Trigger) -> u8 {
        let chance = trigger.chance.get() * trigger.scale.as_ref().map_or(1.0, |scaling| self.factor(scaling, seen));
        let own_turn = self[seen.holder].turns;
        let any_turn = self.all_turns as u16;
        // A status that has just ended has no counters left.
        let mut spare = TriggerCounter::default();
        let held = self.units[seen.holder.index()].held_mut(serial);
        let counter = held.map_or(&mut spare, |held| &mut held.counters[index]);

        let mut events = 1;
        if let Some(step) = trigger.every_hp {
            if trigger.in_one_turn && std::mem::replace(&mut counter.hp_lost_in, any_turn) != any_turn {
                counter.hp_lost = 0.0;
            }
            let lost = f64::from(counter.hp_lost) + seen.hp_fell.0 - seen.hp_fell.1;
            events = (lost / step.get()) as u8;
            counter.hp_lost = (lost % step.get()) as f32;
        }
        if let Some((_, turns)) = trigger.limit {
            let window = own_turn.div_ceil(turns.into());
            if std::mem::replace(&mut counter.window, window) != window {
                counter.fired_in_window = 0;
            }
        }
        let mut firings = 0;
        for _ in 0..events {
            counter.seen = (counter.seen + 1) % trigger.every;
            let allowed = trigger.per_battle.is_none_or(|most| counter.fired < most)
                && trigger.limit.is_none_or(|(most, _)| counter.fired_in_window < most);
            if counter.seen == 0 && allowed && self.rolls.chance(chance) {
                counter.fired = counter.fired.saturating_add(1);
                counter.fired_in_window = counter.fired_in_window.saturating_add(1);
                firings += 1;
            }
        }
        firings
    }
}
