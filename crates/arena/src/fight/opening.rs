//! The start of a fight: taking the field, and the phase before round 1.

use std::sync::Arc;

use ringside_engine::Sink;

use super::planner::PlanRequest;
use super::{CompiledFighter, Fight};
use crate::content::{AimSide, Opening, Rule, TriggerEvent};
use crate::event::{Event, UnitId};
use crate::grid::FARTHEST;
use crate::stat::Stat;

/// A part of what happens before the first turn.
#[derive(Clone, Copy)]
pub enum OpeningStage {
    Entry,
    /// Both sides' buffs come before any taunt, or a cleanse would wipe it.
    Buffs,
    Taunts,
}

impl OpeningStage {
    pub const ALL: [Self; 3] = [Self::Entry, Self::Buffs, Self::Taunts];
}

impl<S: Sink<Event>> Fight<'_, S> {
    pub fn open(&mut self) {
        for stage in OpeningStage::ALL {
            self.play_stage(stage);
        }
        self.run_to_choice();
    }

    pub(super) fn play_stage(&mut self, stage: OpeningStage) {
        match stage {
            OpeningStage::Entry => self.take_the_field(),
            OpeningStage::Buffs => {
                for unit in self.state.opening_order.clone() {
                    self.announce(unit, TriggerEvent::BeforeBattle);
                    self.cast_before_battle(unit, false);
                }
            }
            OpeningStage::Taunts => {
                for unit in self.state.opening_order.clone() {
                    self.cast_before_battle(unit, true);
                }
                self.materialize_fantomons();
                for unit in self.state.config.by_lot.clone() {
                    if self.state.is_alive(unit) {
                        self.state.requeue(unit, 1.0);
                    }
                }
            }
        }
    }

    fn take_the_field(&mut self) {
        let config = Arc::clone(&self.state.config);
        for entrant in &config.lineup {
            let CompiledFighter { unit, title, .. } = &*entrant.fighter;
            self.state.put(unit);
            entrant.equip(&mut self[unit.id]);
            self.enter(unit.id, entrant.passives(), title.clone().into());
        }
        // SPD that is cast during the phase does not reorder it.
        let mut order = config.by_lot.clone();
        let spd = |unit: &UnitId| self.state.factors(*unit).core(Stat::Spd);
        order.sort_by(|a, b| spd(b).total_cmp(&spd(a)));
        self.begin_round(0);
        for &unit in &order {
            self.announce(unit, TriggerEvent::Setup);
        }
        self.state.opening_order = order;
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
