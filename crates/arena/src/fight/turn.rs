//! A unit's turn, from its start to its end.

use ringside_engine::{Outcome, Sink};
use serde::{Deserialize, Serialize};

use super::choice::Choice;
use super::unit_set::UnitSet;
use super::{Fight, Serial, State};
use crate::content::{DurationClock, Rule, TriggerEvent};
use crate::event::{Event, Role, UnitId};
use crate::fighter::SLOTS;
use crate::grid::FARTHEST;

/// An advance during a unit's own turn shortens the coming wait by at most this share.
const MAX_HEAD_START: f64 = 0.9;

/// The turn under way: whose it is, and what that unit has done and may still do.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Turn {
    pub unit: UnitId,
    pub serial: Serial,
    /// These slots' Techniques were ready as the turn began, and have not been cast.
    pub ready: [bool; SLOTS],
    /// The AI goes through the slots once, and has come this far.
    pub next_slot: usize,
    pub walked: u8,
    pub has_cast: bool,
    pub recasts: u8,
    pub head_start: f64,
}

impl State {
    /// The fighter whose choice the fight waits for.
    pub fn acting_unit(&self) -> Option<UnitId> {
        self.turn.map(|turn| turn.unit)
    }

    pub(super) fn can_act(&self, unit: UnitId) -> bool {
        self.is_alive(unit) && !self[unit].is(Rule::CannotCast) && !self.is_decided()
    }

    /// What is left of the turn's pool of Movement.
    pub(super) fn steps_left(&self, turn: &Turn) -> u8 {
        let unit = &self[turn.unit];
        if unit.is(Rule::CannotMove) || !self.has_grid() {
            return 0;
        }
        self.factors(turn.unit).movement().saturating_sub(turn.walked).min(FARTHEST)
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Plays a legal choice, and then runs the fight until a fighter has to choose again.
    pub fn play(&mut self, choice: Choice) {
        self.perform(choice);
        self.run_to_choice();
    }

    /// Plays on to the end. The AI's choices are legal, which only a debug build takes the time to check.
    pub fn play_out(&mut self) -> Outcome {
        loop {
            if let Some(outcome) = self.state.outcome {
                return outcome;
            }
            let choice = self.state.choose();
            debug_assert_eq!(self.state.acting_unit().map(|unit| self.state.check(unit, choice)), Some(Ok(())));
            self.play(choice);
        }
    }

    /// Plays creatures' turns and lost turns until a fighter has to choose or the fight is over.
    pub(super) fn run_to_choice(&mut self) {
        while self.state.outcome.is_none() {
            match self.state.turn {
                _ if self.state.is_decided() => self.finish(false),
                None => self.begin_turn(),
                Some(turn) if !self.state.can_act(turn.unit) => self.end_turn(turn.unit),
                Some(turn) if self.state.fighters.contains(turn.unit) => return,
                Some(_) => {
                    let choice = self.state.choose();
                    self.perform(choice);
                }
            }
        }
    }

    fn perform(&mut self, choice: Choice) {
        let Some(unit) = self.state.acting_unit() else { return };
        match choice {
            // A unit that is knocked back on its way keeps the Technique, and may walk in again.
            Choice::Cast { slot, stand, aim } => {
                if self.walk(unit, stand)
                    && let Some(turn) = &mut self.state.turn
                {
                    turn.ready[slot] = false;
                    turn.has_cast = true;
                    self.cast(unit, slot, aim);
                }
            }
            Choice::Walk { stand } => _ = self.walk(unit, stand),
            Choice::EndTurn { stand } => {
                self.walk(unit, stand);
                if !self.state.is_decided() {
                    self.end_turn(unit);
                }
            }
        }
    }

    fn begin_turn(&mut self) {
        let Some(unit) = self.state.next_due() else { return self.finish(false) };
        // A new round can end a Shadow Form, and its holder with it.
        if !self.advance_round(unit) || !self.state.is_alive(unit) || self.state.is_decided() {
            return;
        }
        self.state.now = self[unit].due.0;
        self.state.departed = UnitSet::EMPTY;
        self.state.all_turns += 1;
        self.state.fighter_turns += u32::from(self[unit].role == Role::Fighter);
        self[unit].turns = self[unit].turns.saturating_add(1);
        self[unit].delayed = 0.0;
        self.emit(Event::Turn { unit, taunted: self[unit].is(Rule::Taunt) });

        let turns = self[unit].turns;
        if self[unit].is(Rule::CooldownsStop) {
            for slot in self[unit].slots.iter_mut().filter(|slot| slot.ready_on >= turns) {
                slot.ready_on = slot.ready_on.saturating_add(1);
            }
        }
        let ready = std::array::from_fn(|slot| {
            self[unit].slots.get(slot).is_some_and(|slot| slot.ready_on <= turns && !slot.is_spent)
        });
        let serial = self.state.next_serial();
        self.state.turn =
            Some(Turn { unit, serial, ready, next_slot: 0, walked: 0, has_cast: false, recasts: 0, head_start: 0.0 });

        self.expire_statuses(unit, DurationClock::HolderStart, DurationClock::CreatorStart);
        self.announce(unit, TriggerEvent::TurnStart);
        if !self.state.watchers.is_empty() && self.state.is_alive(unit) {
            self.tell_allies_of_turn(unit);
        }
        self.burn_if_on_fire(0, unit);
        self.materialize_fantomons();
        if let Some(held) = self[unit].status_with_rule(Rule::CannotCast) {
            self.emit(Event::Skip { unit, status: held.status.label().into() });
        }
    }

    fn end_turn(&mut self, unit: UnitId) {
        if self.state.is_alive(unit) {
            self.announce(unit, TriggerEvent::TurnEnd);
            if !self.state.ground.is_empty() {
                self.update_ground(unit);
            }
            if !self.state.watchers.is_empty() {
                self.tell_enemies(&self.state.context(unit), unit, TriggerEvent::EnemyTurnEnd);
            }
            if self[unit].role == Role::Summon {
                self.trigger(&self.state.context(unit), self[unit].owner, TriggerEvent::SummonTurnEnd, Some(unit));
            }
        }
        if self.state.is_decided() {
            return;
        }
        self.expire_statuses(unit, DurationClock::HolderEnd, DurationClock::CreatorEnd);
        if !std::mem::take(&mut self[unit].has_new_ailment) {
            self[unit].ailments_in_a_row = 0;
        }
        self.age_creatures(unit);
        let head_start = self.state.turn.take().map_or(0.0, |turn| turn.head_start);
        self.state.requeue(unit, 1.0 - head_start.min(MAX_HEAD_START));
        self.state.gain_fantasmia_for_turn(unit);
        self.materialize_fantomons();
    }
}
