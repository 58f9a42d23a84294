//! The SPD clock, the global rounds, and the end of the fight.

use ringside_engine::{Outcome, Progress, Side, Sink};

use super::context::EffectContext;
use super::{Fight, Serial, State};
use crate::content::{StatusFeature, StatusGroup};
use crate::event::{Event, Role, UnitId};
use crate::formula::{self, Battlefield};
use crate::stat::Stat;

/// Delays between two turns of a unit add up to at most this share of its interval.
const MAX_DELAY: f64 = 0.8;
/// Content in which creatures hand each other turns without end still has to finish.
const MAX_TURNS_FOR_EACH_FIGHTERS: u32 = 100;

impl State {
    pub fn progress(&self) -> Progress {
        Progress { round: self.round, turn: self.all_turns }
    }

    /// Returns the unit whose turn is due first. Units that are due at the same time keep their order in the queue.
    #[inline(never)]
    pub(super) fn next_due(&self) -> Option<UnitId> {
        let mut units = self.living - self.clones;
        let mut first = units.next()?;
        let mut soonest = self[first].due.0;
        for unit in units {
            let (time, place) = &self[unit].due;
            if *time <= soonest && (*time < soonest || *place < self[first].due.1) {
                (first, soonest) = (unit, *time);
            }
        }
        Some(first)
    }

    pub(super) fn interval(&self, unit: UnitId) -> f64 {
        formula::interval(self.factors(unit).core(Stat::Spd), self[unit].sheet.speed_scale)
    }

    /// Makes a unit due after this share of its present interval. A share of 0 puts it at the head of the queue.
    pub(super) fn requeue(&mut self, unit: UnitId, share: f64) {
        let place = if share == 0.0 { Serial::default() } else { self.next_serial() };
        self[unit].due = (self.now + share * self.interval(unit), place);
    }

    /// The side with more fighters standing leads. If that is level, the higher mean share of HP decides.
    fn leader(&self) -> Option<Side> {
        let [first, second] = self.sides.map(|side| {
            let standing = side & self.fighters & self.living;
            (standing.count(), standing.map(|unit| self[unit].hp_share()).sum::<f64>())
        });
        if first == second {
            return None;
        }
        Some(if first > second { Side(0) } else { Side(1) })
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Moves a unit's next turn sooner by a share of its full interval, or later if it is negative.
    pub(super) fn shift_turn(&mut self, context: &EffectContext, unit: UnitId, share: f64) {
        let share = share.max(self[unit].delayed - MAX_DELAY);
        self[unit].delayed -= share.min(0.0);
        match &mut self.state.turn {
            Some(turn) if turn.unit == unit => turn.head_start += share,
            _ => self[unit].due.0 = (self[unit].due.0 - share * self.state.interval(unit)).max(self.state.now),
        }
        if share != 0.0 {
            self.emit(Event::Tempo { by: context.actor, to: unit, skill: context.label.into(), share });
        }
    }

    /// Starts a new global round if one is due before this unit's turn. Returns false if the cap ends the fight.
    pub(super) fn advance_round(&mut self, next: UnitId) -> bool {
        let round = (self.state.fighter_turns / self.state.config.lineup.len() as u32 + 1) as u16;
        let stalled = self.state.all_turns > (self.state.fighter_turns + 1) * MAX_TURNS_FOR_EACH_FIGHTERS;
        let new_round = round != self.state.round && (self.state.fighters.contains(next) || self.state.round == 0);
        if stalled || (new_round && round > self.state.config.switches.round_cap) {
            self.finish(true);
            return false;
        }
        if new_round {
            self.report_standings();
            self.begin_round(round);
            for unit in self.state.living.filtered(|&unit| self[unit].has(StatusFeature::RoundLimit)) {
                self.end_statuses(&self.state.context(unit), unit, StatusGroup::WithRules, |held| {
                    held.until_round.is_some_and(|end| end <= round)
                });
            }
        }
        true
    }

    pub(super) fn begin_round(&mut self, round: u16) {
        self.state.round = round;
        if self.state.config.switches.battlefield {
            self.state.battlefield = Battlefield::in_round(round);
        }
        self.emit(Event::Round {
            round,
            damage: self.state.battlefield.damage[Role::Fighter],
            healing: self.state.battlefield.healing,
        });
    }

    pub(super) fn finish(&mut self, timed_out: bool) {
        self.conclude(self.state.leader(), timed_out);
    }

    pub fn conclude(&mut self, winner: Option<Side>, timed_out: bool) {
        let outcome = Outcome { winner, rounds: self.state.round, turns: self.state.fighter_turns, timed_out };
        self.state.turn = None;
        self.state.outcome = Some(outcome);
        self.report_standings();
        self.emit(Event::End(outcome));
    }

    fn report_standings(&mut self) {
        for unit in self.state.fighters | self.state.living {
            self.emit(Event::Standing { unit, vitals: self[unit].vitals() });
        }
    }
}
