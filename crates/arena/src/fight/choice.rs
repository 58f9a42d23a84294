//! What a fighter can do on its turn, whether that is legal, and what the game's AI would do.

use serde::{Deserialize, Serialize};

use super::State;
use super::planner::PlanRequest;
use super::turn::Turn;
use super::unit::Unit;
use super::unit_set::UnitSet;
use crate::content::{AimAt, AimSide, Rule, Technique};
use crate::event::UnitId;
use crate::fighter::SLOTS;
use crate::grid::Cell;

/// What a fighter does next on its turn. Each choice begins with a walk to `stand`, which may be where the unit is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Cast { slot: usize, stand: Cell, aim: Cell },
    Walk { stand: Cell },
    EndTurn { stand: Cell },
}

/// Why a choice or a ruling is not allowed in an arena fight or a duel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    NotYourTurn,
    TooFar,
    CellTaken,
    NotReady,
    Distracted,
    OutOfRange,
    BadAim,
    NotStanding,
    AboveMaxHp,
    NoSuchStatus,
    NoRoomForStatus,
}

impl State {
    pub fn check(&self, unit: UnitId, choice: Choice) -> Result<(), Refusal> {
        let turn = self.turn.filter(|turn| turn.unit == unit).ok_or(Refusal::NotYourTurn)?;
        let (Choice::Cast { stand, .. } | Choice::Walk { stand } | Choice::EndTurn { stand }) = choice;
        if self[unit].cell.distance(stand) > self.steps_left(&turn) {
            return Err(Refusal::TooFar);
        }
        if !self.is_free_for(unit, stand) {
            return Err(Refusal::CellTaken);
        }
        let Choice::Cast { slot, aim, .. } = choice else { return Ok(()) };
        if turn.ready.get(slot) != Some(&true) {
            return Err(Refusal::NotReady);
        }
        let technique = self[unit].slots[slot].technique;
        if !self.may_cast(unit, technique) {
            return Err(Refusal::Distracted);
        }
        if !self.has_grid() {
            return Ok(());
        }
        if !technique.aim.range.contains(aim - stand) {
            return Err(Refusal::OutOfRange);
        }
        let needs_unit = matches!(technique.aim.at, AimAt::Unit | AimAt::UnitWithRoom);
        let on_unit = aim == stand || self.unit_at(aim).is_some();
        if (needs_unit && !on_unit) || !self.is_valid_aim_cell(unit, technique.aim.at, stand, aim) {
            return Err(Refusal::BadAim);
        }
        Ok(())
    }

    /// A taunted or frenzied unit cannot help its own side.
    #[inline]
    pub(super) fn may_cast(&self, unit: UnitId, technique: &Technique) -> bool {
        self[unit].held.flags.rules.is_disjoint(Rule::Taunt | Rule::Frenzy)
            || !technique.is_supportive()
            || technique.defiant
    }

    /// Makes the AI's choice. It tries each ready Technique in slot order, and then walks towards a target.
    pub fn choose(&mut self) -> Choice {
        let turn = self.turn.as_ref().expect("a choice is only asked for during a turn");
        let Turn { unit, ready, next_slot, .. } = *turn;
        if ready == [false; SLOTS] && !self[unit].is(Rule::Taunt) {
            return Choice::EndTurn { stand: self[unit].cell };
        }
        let steps = self.steps_left(turn);
        // It has a byte for each slot from the next on.
        let mut untried = u32::from_le_bytes(ready.map(u8::from)).checked_shr(8 * next_slot as u32).unwrap_or(0);
        let mut slot = next_slot;
        while untried != 0 {
            let last = untried == 1;
            if untried & 1 == 1
                && let Some(plan) =
                    self.plan(PlanRequest { last, ..PlanRequest::new(unit, self[unit].slots[slot].technique, steps) })
            {
                if let Some(turn) = &mut self.turn {
                    turn.next_slot = slot;
                }
                return Choice::Cast { slot, stand: plan.stand, aim: plan.aim };
            }
            (untried, slot) = (untried >> 8, slot + 1);
        }
        Choice::EndTurn { stand: self.approach(&self[unit], ready, steps).unwrap_or(self[unit].cell) }
    }

    /// The cell nearest to the taunter, or to the nearest target of a Technique that was out of range.
    #[inline(never)]
    fn approach(&self, unit: &Unit, ready: [bool; SLOTS], steps: u8) -> Option<Cell> {
        if steps == 0 || unit.is(Rule::Frenzy) {
            return None;
        }
        let uncast = unit.slots.iter().zip(ready).filter(|(_, ready)| *ready).map(|(slot, _)| slot.technique);
        let aimed = uncast.filter(|technique| matches!(technique.aim.side, AimSide::Enemies | AimSide::Allies));
        let targets = aimed.map(|technique| self.main_targets(unit.id, technique) - UnitSet::of(unit.id));
        let nearest = || targets.flatten().min_by_key(|&target| unit.cell.distance(self[target].cell));
        let goal = self.taunter(unit.id).or_else(nearest)?;
        let is_beside = unit.cell.distance(self[goal].cell) <= 1;
        Some(if is_beside { unit.cell } else { self.stand_at_gap(unit, steps, UnitSet::of(goal), 0) })
    }
}
