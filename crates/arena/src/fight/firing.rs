//! Whether one status's triggers answer a moment, and their hits when they do.

use ringside_engine::Sink;

use super::context::EffectContext;
use super::held::{ActiveStatus, Place};
use super::trigger::{MAX_DEPTH, Occasion, is_save};
use super::{Fight, State};
use crate::content::{Hit, Rule, Status, Trigger, TriggerEvent};
use crate::event::Event;

/// Which of a status's triggers can answer a moment.
#[derive(Clone, Copy, PartialEq, Eq)]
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

impl<S: Sink<Event>> Fight<'_, S> {
    #[inline(never)]
    pub(super) fn trigger_place(&mut self, occasion: &Occasion, place: Place) -> bool {
        if !self.state.is_alive(occasion.holder) {
            return self.trigger_of_fallen(occasion, place);
        }
        let held = &self[occasion.holder].held[place];
        let status = held.status;
        match &status.triggers[..] {
            [trigger] if !trigger.answers(occasion.moment, occasion.cause.flags) => false,
            // Most are of this kind, for which all is done in one call.
            [trigger] if trigger.is_plain && self.state.hears_as_usual(occasion, status) => {
                let held = *held;
                let fires = self.state.rolls.chance(trigger.chance.get());
                if fires {
                    self.fire_inline(occasion, &held, trigger);
                }
                fires
            }
            _ => self.run_triggers(occasion, &held.clone()),
        }
    }

    #[cold]
    #[inline(never)]
    fn trigger_of_fallen(&mut self, occasion: &Occasion, place: Place) -> bool {
        occasion.moment == TriggerEvent::Leaving
            && self.run_triggers(occasion, &self[occasion.holder].held[place].clone())
    }

    #[inline(never)]
    pub(super) fn run_triggers(&mut self, occasion: &Occasion, held: &ActiveStatus) -> bool {
        // The unit may change as a trigger fires, but what its status hears is settled before the first.
        let hearing = self.state.hearing(occasion, held);
        let triggers =
            held.status.triggers.iter().filter(|trigger| trigger.answers(occasion.moment, occasion.cause.flags));
        triggers.fold(false, |fired, trigger| fired | self.answer(occasion, held, trigger, hearing))
    }

    /// Returns true if the trigger fires.
    #[inline(always)]
    fn answer(
        &mut self,
        occasion: &Occasion,
        held: &ActiveStatus,
        trigger: &'static Trigger,
        hearing: Hearing,
    ) -> bool {
        if hearing == Hearing::Deaf || (hearing == Hearing::Disabled && trigger.needs_cast) {
            return false;
        }
        let firings = self.state.firings(occasion, held, trigger);
        for _ in 0..firings {
            self.fire(occasion, held, trigger);
        }
        firings > 0
    }

    #[inline(never)]
    pub(super) fn fire(&mut self, occasion: &Occasion, held: &ActiveStatus, trigger: &'static Trigger) {
        self.fire_inline(occasion, held, trigger);
    }

    #[inline(always)]
    fn fire_inline(&mut self, occasion: &Occasion, held: &ActiveStatus, trigger: &'static Trigger) {
        let &Occasion { cause, holder, moment, other } = occasion;
        if is_save(moment) {
            self.save(occasion, held.status);
        }
        let mut context = EffectContext {
            actor: held.creator,
            other,
            scale: held.scale,
            label: held.status.source(),
            status: Some(held.status),
            held: held.serial,
            stacks: held.stacks,
            flags: trigger.flags,
            amount: cause.amount,
            serial: self.state.next_serial(),
            depth: cause.depth + 1,
            aim: self[other.unwrap_or(holder)].cell,
            ..self.state.context(holder)
        };
        if trigger.needs_heading {
            context.heading = self.state.heading(holder, context.aim);
        }
        match &trigger.hits[..] {
            [hit] if hit.times == 1 && !trigger.as_technique => self.land_hit(&mut context, hit),
            hits => self.land_attack(&mut context, hits),
        }
    }

    #[cold]
    #[inline(never)]
    fn save(&mut self, &Occasion { holder, moment, other, .. }: &Occasion, status: &'static Status) {
        let unit = if moment == TriggerEvent::AllyLethal { other.unwrap_or(holder) } else { holder };
        self[unit].hp = 1.0;
        self.emit(Event::Saved { unit, skill: status.label().into() });
    }

    #[inline(never)]
    fn land_attack(&mut self, context: &mut EffectContext, hits: &'static [Hit]) {
        self.attack(context, |fight, context| {
            for hit in hits {
                fight.land_hit_times(context, hit);
            }
        });
    }
}

impl State {
    #[inline(always)]
    fn hearing(&self, occasion: &Occasion, held: &ActiveStatus) -> Hearing {
        if self.hears_as_usual(occasion, held.status) { Hearing::Whole } else { self.unusual_hearing(occasion, held) }
    }

    #[inline(always)]
    fn hears_as_usual(&self, occasion: &Occasion, status: &Status) -> bool {
        occasion.cause.depth < MAX_DEPTH
            && occasion.moment != TriggerEvent::Applied
            && !self[occasion.holder].is(Rule::CannotCast)
            && !status.summary.flags.rules.contains(Rule::RestsWhileAdultIsOut)
    }

    #[inline(never)]
    fn unusual_hearing(&self, &Occasion { cause, holder, moment, .. }: &Occasion, held: &ActiveStatus) -> Hearing {
        let is_too_deep = cause.depth >= MAX_DEPTH && (cause.depth >= 2 * MAX_DEPTH || !always_triggers(moment));
        let rests = held.status.summary.flags.rules.contains(Rule::RestsWhileAdultIsOut);
        // A Charm that adds a status to a status does not answer its own.
        let is_echo = || moment == TriggerEvent::Applied && cause.held == held.serial;
        if is_too_deep || is_echo() || (rests && self[holder].gauge.is_some_and(|gauge| gauge.out)) {
            Hearing::Deaf
        } else if self[holder].is(Rule::CannotCast) && held.creator == holder && !always_triggers(moment) {
            Hearing::Disabled
        } else {
            Hearing::Whole
        }
    }

    /// How often a trigger fires.
    #[inline(always)]
    fn firings(&mut self, occasion: &Occasion, held: &ActiveStatus, trigger: &Trigger) -> u8 {
        let cause = occasion.cause;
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
