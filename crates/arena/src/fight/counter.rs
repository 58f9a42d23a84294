//! The triggers that fire only on every nth event, or only so often.

use serde::{Deserialize, Serialize};

use super::{Serial, State};
use crate::content::{StatusGroup, Trigger};
use crate::event::UnitId;

/// What one trigger has seen and done.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct TriggerCounter {
    seen: u8,
    fired: u8,
    fired_in_window: u8,
    window: u16,
    /// The share of max HP lost towards the next firing, and in which turn of the fight.
    hp_lost: f32,
    hp_lost_in: u16,
}

/// A held status, and the place of one of its triggers.
pub type TriggerKey = (Serial, u8);

/// The counter of a trigger that has met an event. Its unit keeps it until the status ends.
#[derive(Debug, Clone, Copy)]
pub struct KeptCounter {
    pub of: TriggerKey,
    pub counter: TriggerCounter,
}

impl State {
    /// Counts an event that met a trigger's conditions, and says how often the trigger now fires. `hp_fell` has the shares
    /// of max HP before and after a loss.
    pub(super) fn count_firings(
        &mut self,
        holder: UnitId,
        of: TriggerKey,
        trigger: &Trigger,
        chance: f64,
        hp_fell: (f64, f64),
    ) -> u8 {
        let unit = &mut self.places[holder.place()].unit;
        let place = unit.counters.iter().position(|kept| kept.of == of).or_else(|| {
            unit.held.of(StatusGroup::WithTriggers).find(|held| held.serial == of.0)?;
            unit.counters.push(KeptCounter { of, counter: TriggerCounter::default() });
            Some(unit.counters.len() - 1)
        });
        // A status that has just ended has no counters left.
        let mut spare = TriggerCounter::default();
        let counter = place.map_or(&mut spare, |place| &mut unit.counters[place].counter);

        let mut events = 1;
        if let Some(step) = trigger.every_hp {
            let any_turn = self.all_turns as u16;
            if trigger.in_one_turn && std::mem::replace(&mut counter.hp_lost_in, any_turn) != any_turn {
                counter.hp_lost = 0.0;
            }
            let lost = f64::from(counter.hp_lost) + hp_fell.0 - hp_fell.1;
            if lost.abs() < step.get() {
                counter.hp_lost = lost as f32;
                return 0;
            }
            events = (lost / step.get()) as u8;
            counter.hp_lost = (lost % step.get()) as f32;
        }
        if let Some((_, turns)) = trigger.limit {
            let window = unit.turns.div_ceil(turns.into());
            if std::mem::replace(&mut counter.window, window) != window {
                counter.fired_in_window = 0;
            }
        }
        let mut firings = 0;
        for _ in 0..events {
            counter.seen = (counter.seen + 1) % trigger.every;
            let allowed = trigger.per_battle.is_none_or(|most| counter.fired < most)
                && trigger.limit.is_none_or(|(most, _)| counter.fired_in_window < most);
            if counter.seen == 0 && allowed && self.rolls.chance(chance) {
                counter.fired = counter.fired.saturating_add(1);
                counter.fired_in_window = counter.fired_in_window.saturating_add(1);
                firings += 1;
            }
        }
        firings
    }
}
