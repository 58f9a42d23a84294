//! Death saves, falls and revival.

use arrayvec::ArrayVec;
use ringside_engine::Sink;

use super::Fight;
use super::context::EffectContext;
use super::held::{ActiveStatus, MAX_HELD};
use super::status::StatusApplication;
use crate::content::{StatusGroup, StatusKind, TriggerEvent};
use crate::event::{Event, Role, UnitId};
use crate::stat::StatSet;

impl<S: Sink<Event>> Fight<'_, S> {
    /// A unit whose HP has run out falls, unless a death save holds. The context's amount is the overkill.
    #[cold]
    #[inline(never)]
    pub(super) fn save_or_fall(&mut self, blow: &EffectContext, unit: UnitId) {
        if !self.try_death_saves(blow, unit) {
            self.fall(blow, unit, Some(blow.actor));
        }
    }

    pub(super) fn fall(&mut self, cause: &EffectContext, unit: UnitId, killer: Option<UnitId>) {
        self[unit].hp = 0.0;
        self.emit(Event::Fall { unit });
        self.leave(cause, unit);
        let role = self[unit].role;
        if let Some(killer) = killer.filter(|&killer| self[killer].side != self[unit].side) {
            let overkill = cause.amount
                * match role {
                    Role::Fighter | Role::Clone => 1.0,
                    Role::Summon => 0.2,
                    Role::Fantomon => 0.33,
                };
            self.trigger(&cause.with_amount(overkill), killer, TriggerEvent::Kill, Some(unit));
        }
        for ally in self.state.allies(unit) {
            if role == Role::Fighter && !self.state.is_alive(unit) {
                self.trigger(cause, ally, TriggerEvent::AllyFell, Some(unit));
            }
        }
    }

    /// Takes a unit out of play. A fighter's body keeps its cell.
    pub(super) fn leave(&mut self, cause: &EffectContext, unit: UnitId) {
        self.state.set_alive(unit, false);
        self.state.ground.retain(|effect| effect.maker != unit);
        if let Some(link) = self[unit].link {
            self.pass_debuffs(cause, unit, link);
        }
        // What was to last the whole battle is still there after a revival.
        let lasts = |held: &ActiveStatus| {
            let lasting =
                !held.status.dispellable && held.until_turn.is_none() && held.status.kind != StatusKind::Shield;
            held.status.kind == StatusKind::Passive || lasting
        };
        let ending = self[unit].held.filter(StatusGroup::All, |held| !lasts(held));
        if !ending.is_empty() {
            let mut changed = StatSet::default();
            for place in ending {
                changed |= self[unit].held.remove(place).status.summary.changes;
            }
            self.state.refresh(unit, changed);
        }
        for holder in self.state.living & self[unit].status_holders {
            self.end_statuses(cause, holder, StatusGroup::BoundToCreator, |held| held.creator == unit);
        }
        for clone in self.state.clones & self.state.living {
            if self.state.is_alive(clone) && (self[clone].link == Some(unit) || self[clone].owner == unit) {
                self.fade(cause, clone);
            }
        }
        if self[unit].role != Role::Fighter {
            self.clear_creature(cause, unit);
        }
    }

    /// A Clone's debuffs go to its enemy with the turns that they had left.
    fn pass_debuffs(&mut self, cause: &EffectContext, clone: UnitId, enemy: UnitId) {
        let held = ArrayVec::<_, MAX_HELD>::from_iter(self[clone].held.of(StatusGroup::Harmful).copied());
        for ActiveStatus { status, creator, scale, stacks, until_turn, amount, .. } in held {
            if self.state.is_alive(enemy) {
                let turns = until_turn.map(|end| end.saturating_sub(self[clone].turns).try_into().unwrap_or(u8::MAX));
                let context =
                    EffectContext { scale, label: "Connection", depth: cause.depth, ..self.state.context(creator) };
                self.apply_status(&context, enemy, status, StatusApplication { stacks, turns, amount, adds: false });
            }
        }
    }

    pub(super) fn stand_up(&mut self, unit: UnitId) {
        self.state.set_alive(unit, true);
        self[unit].due.0 = self[unit].due.0.max(self.state.now);
    }

    pub(super) fn revive(&mut self, context: &EffectContext, unit: UnitId) {
        if self.state.is_alive(unit) || !self.state.fighters.contains(unit) {
            return;
        }
        self.stand_up(unit);
        self[unit].hp = 1.0;
        self.emit(Event::Revive { by: context.actor, unit, skill: context.label.into() });
    }
}
