//! What Support Skills, statuses and Grooves do as things happen, and the gauges that they fill.

use super::Battle;
use super::effect::Source;
use crate::content::{GaugeId, Trigger, TriggerEvent};
use crate::event::{Event, UnitId};

/// Triggers that set each other off stop at this depth.
const MAX_TRIGGER_DEPTH: u8 = 3;

impl<'a> Battle<'a> {
    pub(super) fn fire(&mut self, unit: UnitId, happening: TriggerEvent, size: f64) {
        self.fire_where(unit, |event| event == happening, size);
    }

    pub(super) fn fire_for_team(&mut self, unit: UnitId, happening: TriggerEvent, size: f64) {
        for mate in self.state.ids() {
            if self.state[mate].side() == self.state[unit].side() {
                self.fire(mate, happening, size);
            }
        }
    }

    /// Fires a unit's matching triggers. The Groove's come last, since they may depend on what the class's have done.
    pub(super) fn fire_where(&mut self, unit: UnitId, fits: impl Fn(TriggerEvent) -> bool, size: f64) {
        let own = &self.state[unit];
        let matchup = self.matchup;
        let kit = &self.matchup.kits[own.kit];
        let passives = kit.skills.iter().map(|skill| (&skill.name, &skill.aura.on));
        let statuses = own
            .statuses
            .iter()
            .map(|active| matchup.status(active.status))
            .map(|status| (&status.name, &status.aura.on));
        let all = passives.chain(statuses).chain(kit.groove.map(|groove| (&groove.name, &groove.on)));
        let all = all.flat_map(|(name, triggers)| triggers.iter().map(move |trigger| (name, trigger)));
        let due: Vec<(&'a String, &'a Trigger)> = all.filter(|(_, trigger)| fits(trigger.event)).collect();
        for (name, trigger) in due {
            let view = self.view();
            let source = Source::of(self.view(), unit, name, size);
            let applies = !self.state[unit].is_out() && trigger.condition.iter().all(|need| view.holds(unit, need));
            if applies && self.state.rolls.chance(trigger.chance.map_or(1.0, |chance| chance.of(&source.counts))) {
                self.nested(|battle| {
                    for effect in &trigger.does {
                        battle.effect(&source, effect, unit);
                    }
                });
            }
        }
    }

    fn nested(&mut self, work: impl FnOnce(&mut Self)) {
        if self.depth < MAX_TRIGGER_DEPTH {
            self.depth += 1;
            work(self);
            self.depth -= 1;
        }
    }

    /// Adds points to a unit's gauge, or takes them away. A unit without that gauge gains nothing.
    pub(super) fn gain(&mut self, unit: UnitId, id: GaugeId, by: f64) {
        let gauge = self.matchup.content.gauge(id);
        let own = &self.state[unit];
        let is_groove = self.view().kit(unit).groove.is_some_and(|groove| groove.gauge.gauge() == id);
        if is_groove && own.is_groove_broken {
            return;
        }
        let Some(before) = own.gauge(id) else { return };
        let after = ((f64::from(before) + by).round() as u16).min(gauge.max);
        let is_filled = after == gauge.max && before < after;
        self.state[unit].set_gauge(id, if is_filled && gauge.resets { 0 } else { after });
        if after != before && !is_groove {
            self.note_resource(unit);
        }
        if after > before && (gauge.item || gauge.max == 1) {
            let count = if after - before > 1 { format!(" ×{}", after - before) } else { String::new() };
            self.emit(|_| Event::Gain { unit, what: gauge.name.clone() + &count });
        }
        if is_filled {
            let source = Source::of(self.view(), unit, &gauge.name, 0.0);
            self.nested(|battle| {
                for effect in &gauge.full {
                    battle.effect(&source, effect, unit);
                }
            });
        }
    }

    pub(super) fn note_resource(&mut self, unit: UnitId) {
        if let Some(turn) = self.state.turn_of(unit) {
            turn.is_resourceful = true;
        }
    }
}
