//! Charms and statuses answering the moments of a fight.

use arrayvec::ArrayVec;
use enumset::{EnumSet, enum_set};
use ringside_engine::Sink;

use super::context::{EffectContext, EffectFlag};
use super::unit::ActiveStatus;
use super::{Fight, MAX_UNITS, Serial, State};
use crate::content::{Family, Rule, StatusId, Trigger, TriggerEvent};
use crate::event::{Event, UnitId};
use crate::grid::Heading;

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

/// A moment as one unit's statuses hear it.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Occasion {
    holder: UnitId,
    moment: TriggerEvent,
    other: Option<UnitId>,
}

/// Which of a status's triggers can answer a moment.
#[derive(Clone, Copy)]
enum Hearing {
    Whole,
    /// Its holder cannot cast, so those that deal damage or heal cannot.
    Disabled,
    Deaf,
}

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
            if let Some(&held) = self[ally].held.iter().find(|held| held.serial == serial)
                && self.state.is_alive(ally)
                && !fired.contains(&held.status.summary.id)
                && self.run_triggers(
                    &self.state.context(unit),
                    Occasion { holder: ally, moment, other: Some(unit) },
                    &held,
                )
            {
                fired.push(held.status.summary.id);
            }
        }
    }

    /// Tries the death saves of a unit whose HP has run out, and then its allies'. Returns true if one held.
    pub(super) fn try_death_saves(&mut self, blow: &EffectContext, unit: UnitId) -> bool {
        let lethal = Occasion { holder: unit, moment: TriggerEvent::Lethal, other: Some(blow.actor) };
        let first = self[unit].status_with_rule(Rule::SavesFirst).copied();
        let tried = first.map(|first| first.serial).unwrap_or_default();
        if first.is_some_and(|held| self.run_triggers(blow, lethal, &held))
            || self.trigger_listeners(blow, lethal, tried)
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
        self[holder].listens(moment)
            && self.trigger_listeners(cause, Occasion { holder, moment, other }, Serial::default())
    }

    /// The same, where the cause is not worth making unless the unit listens.
    #[inline(always)]
    pub(super) fn trigger_with(
        &mut self,
        cause: impl FnOnce() -> EffectContext,
        holder: UnitId,
        moment: TriggerEvent,
        other: Option<UnitId>,
    ) {
        if self[holder].listens(moment) {
            self.trigger_listeners(&cause(), Occasion { holder, moment, other }, Serial::default());
        }
    }

    /// The status with the serial `skipped` is left out.
    #[inline(never)]
    fn trigger_listeners(&mut self, cause: &EffectContext, occasion: Occasion, skipped: Serial) -> bool {
        let Occasion { holder, moment, .. } = occasion;
        let newest = self.state.serial;
        let (mut next, mut fired) = (0, false);
        for _ in 0..self[holder].listeners[moment as usize] {
            let statuses = &self[holder].held;
            let held = loop {
                let Some(held) = statuses.get(next) else { return fired };
                next += 1;
                if held.status.summary.flags.listens.contains(moment) {
                    break *held;
                }
            };
            if held.serial > newest || (!self.state.is_alive(holder) && moment != TriggerEvent::Leaving) {
                break;
            }
            if held.serial != skipped && self.run_triggers(cause, occasion, &held) {
                // One death save is enough.
                if is_save(moment) {
                    return true;
                }
                fired = true;
                // Statuses may have ended meanwhile. They are in the order of their serials.
                let statuses = &self[holder].held;
                if statuses.get(next - 1).is_none_or(|own| own.serial != held.serial) {
                    next = statuses.partition_point(|own| own.serial <= held.serial);
                }
            }
        }
        fired
    }

    #[inline(always)]
    pub(super) fn trigger_held(
        &mut self,
        cause: impl FnOnce() -> EffectContext,
        holder: UnitId,
        held: &ActiveStatus,
        moment: TriggerEvent,
    ) {
        if held.status.summary.flags.listens.contains(moment) {
            self.run_triggers(&cause(), Occasion { holder, moment, other: None }, held);
        }
    }

    #[inline(always)]
    fn run_triggers(&mut self, cause: &EffectContext, occasion: Occasion, held: &ActiveStatus) -> bool {
        // The unit may change as a trigger fires, but what its status hears is settled before the first.
        let (mut hearing, mut fired) = (None, false);
        for trigger in &held.status.triggers {
            if trigger.event == occasion.moment && trigger.when.allow(cause.flags) {
                fired |= self.answer(cause, occasion, held, trigger, &mut hearing);
            }
        }
        fired
    }

    /// Returns true if the trigger fires.
    #[inline(never)]
    fn answer(
        &mut self,
        cause: &EffectContext,
        occasion: Occasion,
        held: &ActiveStatus,
        trigger: &'static Trigger,
        hearing: &mut Option<Hearing>,
    ) -> bool {
        match *hearing.get_or_insert_with(|| self.state.hearing(cause, occasion, held)) {
            Hearing::Deaf => return false,
            Hearing::Disabled if trigger.needs_cast => return false,
            _ => {}
        }
        let firings = if trigger.is_plain {
            self.state.rolls.chance(trigger.chance.get()).into()
        } else {
            self.state.firings(cause, occasion, held, trigger)
        };
        for _ in 0..firings {
            self.fire(cause, occasion, held, trigger);
        }
        firings > 0
    }

    #[inline(never)]
    fn fire(
        &mut self,
        cause: &EffectContext,
        Occasion { holder, moment, other }: Occasion,
        held: &ActiveStatus,
        trigger: &'static Trigger,
    ) {
        if is_save(moment) {
            let unit = if moment == TriggerEvent::AllyLethal { other.unwrap_or(holder) } else { holder };
            self[unit].hp = 1.0;
            self.emit(Event::Saved { unit, skill: held.status.label().into() });
        }
        let aim = self[other.unwrap_or(holder)].cell;
        let mut context = EffectContext {
            actor: held.creator,
            other,
            aim,
            heading: if trigger.needs_heading { self.state.heading(holder, aim) } else { Heading::default() },
            scale: held.scale,
            label: held.status.source(),
            status: Some(held.status),
            held: Some((held.serial, held.stacks)),
            amount: cause.amount,
            serial: self.state.next_serial(),
            depth: cause.depth + 1,
            ..self.state.context(holder)
        };
        if trigger.counterattack {
            context.flags.insert(EffectFlag::Counterattack);
        }
        if trigger.as_technique {
            context.flags.insert(EffectFlag::Technique);
        }
        self.attack(&mut context, |fight, context| {
            for hit in &trigger.hits {
                fight.land_hit_times(context, hit);
            }
        });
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
                    // It acts as it would at the start of a turn, so it is never taken for a death save.
                    self.fire(
                        cause,
                        Occasion { holder: unit, moment: TriggerEvent::TurnStart, other: None },
                        &held,
                        trigger,
                    );
                }
            }
            if times.is_none() {
                self.end_statuses(cause, unit, |other| other.serial == held.serial);
            }
        }
    }
}

impl State {
    #[inline(always)]
    fn hearing(
        &self,
        cause: &EffectContext,
        Occasion { holder, moment, .. }: Occasion,
        held: &ActiveStatus,
    ) -> Hearing {
        let is_too_deep = cause.depth >= MAX_DEPTH && (cause.depth >= 2 * MAX_DEPTH || !always_triggers(moment));
        let rests = held.status.summary.flags.rules.contains(Rule::RestsWhileAdultIsOut);
        // A Charm that adds a status to a status does not answer its own.
        let is_echo = || moment == TriggerEvent::Applied && cause.held.is_some_and(|(serial, _)| serial == held.serial);
        if is_too_deep || is_echo() || (rests && self[holder].gauge.is_some_and(|gauge| gauge.out)) {
            Hearing::Deaf
        } else if self[holder].is(Rule::CannotCast) && held.creator == holder && !always_triggers(moment) {
            Hearing::Disabled
        } else {
            Hearing::Whole
        }
    }

    /// How often a trigger fires that asks about the state or keeps count.
    #[inline(never)]
    fn firings(&mut self, cause: &EffectContext, occasion: Occasion, held: &ActiveStatus, trigger: &Trigger) -> u8 {
        let parties = held.parties(occasion.holder, occasion.other);
        if !self.all_hold(&trigger.when, cause, parties) {
            return 0;
        }
        let chance =
            trigger.chance.get() * trigger.scale.as_ref().map_or(1.0, |scaling| self.factor(scaling, cause, parties));
        if trigger.is_counted {
            self.count_firings(occasion.holder, (held.serial, trigger.place), trigger, chance, cause.hp_fell)
        } else {
            self.rolls.chance(chance).into()
        }
    }
}
