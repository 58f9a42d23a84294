//! The start of a fight: taking the field, and the phase before round 1.

use arrayvec::ArrayVec;
use ringside_engine::Sink;

use super::Fight;
use super::planner::PlanRequest;
use super::unit::Unit;
use crate::content::{AimSide, Opening, Rule, TriggerEvent};
use crate::event::{Event, UnitId};
use crate::grid::FARTHEST;
use crate::setup::TEAM_SIZE;
use crate::stat::Stat;

impl<S: Sink<Event>> Fight<'_, S> {
    pub fn open<'u>(&mut self, fighters: impl Iterator<Item = (&'u Unit, &'u String)>, by_lot: &[UnitId]) {
        for (unit, name) in fighters {
            self.enter(unit.clone(), name.clone().into());
        }
        // SPD that is cast during the phase does not reorder it.
        let mut order: ArrayVec<UnitId, { 2 * TEAM_SIZE }> = by_lot.iter().copied().collect();
        let spd = |unit: &UnitId| self[*unit].profile().core(Stat::Spd);
        order.sort_by(|a, b| spd(b).total_cmp(&spd(a)));

        self.begin_round(0);
        for &unit in &order {
            self.announce(unit, TriggerEvent::Setup);
        }
        // Both sides' buffs come before any taunt, or a cleanse would wipe it.
        for &unit in &order {
            self.announce(unit, TriggerEvent::BeforeBattle);
            self.cast_before_battle(unit, false);
        }
        for &unit in &order {
            self.cast_before_battle(unit, true);
        }
        self.materialize_fantomons();
        for &unit in by_lot {
            if self.state.is_alive(unit) {
                self.state.requeue(unit, 1.0);
            }
        }
        self.run_to_choice();
    }

    fn cast_before_battle(&mut self, unit: UnitId, at_enemies: bool) {
        for slot in 0..self[unit].slots.len() {
            let technique = self[unit].slots[slot].technique;
            if technique.opens != Opening::BeforeBattle || (technique.aim.side == AimSide::Enemies) != at_enemies {
                continue;
            }
            // Movement is a pool for each turn, and this is not a turn.
            let steps = if self[unit].is(Rule::CannotMove) { 0 } else { FARTHEST };
            if self.state.can_act(unit)
                && let Some(plan) = self.state.plan(PlanRequest::new(unit, technique, steps))
                && self.walk(unit, plan.stand)
            {
                self.cast(unit, slot, plan.aim);
            }
        }
    }
}
