//! Telling Charms and statuses of the moments of a fight.

use arrayvec::ArrayVec;

use ringside_engine::Sink;

use super::context::EffectContext;
use super::held::{ActiveStatus, Places};
use super::{Fight, MAX_UNITS, Serial};
use crate::content::{Family, Rule, StatusGroup, StatusId, TriggerEvent};
use crate::event::{Event, UnitId};

/// A chain of triggers stops at this depth.
pub const MAX_DEPTH: u8 = 4;

/// A moment as one unit's statuses hear it.
#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    pub cause: &'a EffectContext,
    pub holder: UnitId,
    pub moment: TriggerEvent,
    pub other: Option<UnitId>,
}

pub fn is_save(moment: TriggerEvent) -> bool {
    matches!(moment, TriggerEvent::Lethal | TriggerEvent::AllyLethal)
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Runs a unit's triggers for a moment that involves no other unit.
    #[inline(always)]
    pub(super) fn announce(&mut self, unit: UnitId, moment: TriggerEvent) {
        if self[unit].listens(moment) {
            self.announce_to_listener(unit, moment);
        }
    }

    #[inline(never)]
    fn announce_to_listener(&mut self, unit: UnitId, moment: TriggerEvent) {
        self.trigger(&self.state.context(unit), unit, moment, None);
    }

    #[inline(always)]
    pub(super) fn tell_enemies(&mut self, cause: &EffectContext, unit: UnitId, moment: TriggerEvent) {
        if !self.state.watchers.is_empty() {
            self.tell_watching_enemies(cause, unit, moment);
        }
    }

    #[inline(never)]
    fn tell_watching_enemies(&mut self, cause: &EffectContext, unit: UnitId, moment: TriggerEvent) {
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
            let held = self[ally]
                .held
                .of(StatusGroup::WithTriggers)
                .filter(|held| held.status.summary.flags.listens.contains(moment));
            listeners.extend(held.map(|held| (held.serial, ally)).take(listeners.remaining_capacity()));
        }
        listeners.sort_unstable();
        let mut fired = ArrayVec::<StatusId, MAX_UNITS>::new();
        for &(serial, ally) in listeners.iter().rev() {
            let place = self[ally].held.find(StatusGroup::WithTriggers, |held| held.serial == serial);
            if let Some(held) = place.map(|place| self[ally].held[place])
                && self.state.is_alive(ally)
                && !fired.contains(&held.status.summary.id)
                && self.run_triggers(
                    &Occasion { cause: &self.state.context(unit), holder: ally, moment, other: Some(unit) },
                    &held,
                )
            {
                fired.push(held.status.summary.id);
            }
        }
    }

    /// Tries the death saves of a unit whose HP has run out, and then its allies'. Returns true if one held.
    pub(super) fn try_death_saves(&mut self, blow: &EffectContext, unit: UnitId) -> bool {
        let lethal = Occasion { cause: blow, holder: unit, moment: TriggerEvent::Lethal, other: Some(blow.actor) };
        let first = self[unit].status_with_rule(Rule::SavesFirst).copied();
        if first.is_some_and(|held| self.run_triggers(&lethal, &held)) {
            return true;
        }
        let is_untried = |held: &ActiveStatus| first.is_none_or(|first| first.serial != held.serial);
        if self.trigger_places(&lethal, self[unit].held.filter(StatusGroup::Listening(lethal.moment), is_untried)) {
            return true;
        }
        let mut allies = self.state.allies(unit) & self.state.watchers;
        self.state.fighters.contains(unit)
            && allies.any(|ally| self.trigger(blow, ally, TriggerEvent::AllyLethal, Some(unit)))
    }

    /// Runs the triggers of a unit's statuses for a moment, oldest status first. Returns true if any fired.
    #[inline(always)]
    pub(super) fn trigger(
        &mut self,
        cause: &EffectContext,
        holder: UnitId,
        moment: TriggerEvent,
        other: Option<UnitId>,
    ) -> bool {
        self[holder].listens(moment)
            && self.trigger_places(
                &Occasion { cause, holder, moment, other },
                self[holder].held.places(StatusGroup::Listening(moment)),
            )
    }

    /// The same for a moment that few listen for, where the cause is not worth making unless the unit does.
    #[inline(always)]
    pub(super) fn trigger_with(
        &mut self,
        cause: impl FnOnce() -> EffectContext,
        holder: UnitId,
        moment: TriggerEvent,
        other: Option<UnitId>,
    ) {
        if self[holder].listens(moment) {
            self.trigger_seldom(&cause(), holder, moment, other);
        }
    }

    #[cold]
    #[inline(never)]
    fn trigger_seldom(&mut self, cause: &EffectContext, holder: UnitId, moment: TriggerEvent, other: Option<UnitId>) {
        self.trigger(cause, holder, moment, other);
    }

    #[inline(always)]
    fn trigger_places(&mut self, occasion: &Occasion, places: Places) -> bool {
        if places.has_several() {
            self.trigger_in_turn(occasion, places)
        } else {
            places.first().is_some_and(|place| self.trigger_place(occasion, place))
        }
    }

    #[inline(never)]
    fn trigger_in_turn(&mut self, occasion: &Occasion, mut places: Places) -> bool {
        let (newest, mut fired) = (self.state.serial, false);
        while let Some(place) = places.next() {
            let serial = self[occasion.holder].held[place].serial;
            if self.trigger_place(occasion, place) {
                // One death save is enough.
                if places.is_empty() || is_save(occasion.moment) {
                    return true;
                }
                fired = true;
                // Statuses may have ended or moved meanwhile.
                let is_left = |held: &ActiveStatus| held.serial > serial && held.serial <= newest;
                places = self[occasion.holder].held.filter(StatusGroup::Listening(occasion.moment), is_left);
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
            self.trigger_own(&cause(), holder, held, moment);
        }
    }

    #[cold]
    #[inline(never)]
    fn trigger_own(&mut self, cause: &EffectContext, holder: UnitId, held: &ActiveStatus, moment: TriggerEvent) {
        self.run_triggers(&Occasion { cause, holder, moment, other: None }, held);
    }

    /// Makes each status of a family act now, through its first trigger.
    pub(super) fn set_off(&mut self, cause: &EffectContext, unit: UnitId, family: Family, times: Option<u8>) {
        let newest = self.state.serial;
        let mut done = Serial::default();
        while cause.depth < MAX_DEPTH
            && let Some(&held) =
                { self[unit].held.of_family(family).find(|held| held.serial > done && held.serial <= newest) }
        {
            done = held.serial;
            let turns_left = held.until_turn.map_or(1, |end| end.saturating_sub(self[unit].turns));
            if let Some(trigger) = held.status.triggers.first() {
                for _ in 0..times.map_or(turns_left, u16::from) {
                    // It acts as it would at the start of a turn, so it is never taken for a death save.
                    self.fire(
                        &Occasion { cause, holder: unit, moment: TriggerEvent::TurnStart, other: None },
                        &held,
                        trigger,
                    );
                }
            }
            if times.is_none() {
                self.end_statuses(cause, unit, StatusGroup::Near(family), |other| other.serial == held.serial);
            }
        }
    }
}
