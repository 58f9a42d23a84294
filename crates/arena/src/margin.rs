//! By how much a fight is won or lost.

use ringside_engine::{Side, Sink};

use super::event::{Event, Role, Vitals};
use super::setup::TEAM_SIZE;

/// A sink that listens to one fight, and measures by what share of HP it was won or lost.
#[derive(Debug, Default)]
pub struct Margin([Option<(Side, Vitals)>; 2 * TEAM_SIZE]);

impl Margin {
    /// The first side's share of its HP that is left, less the second's.
    pub fn lead(&self) -> f64 {
        let share = |side| {
            let own = || self.0.iter().flatten().filter(move |fighter| fighter.0 == side).map(|fighter| fighter.1);
            own().map(|vitals| vitals.hp as f64).sum::<f64>()
                / own().map(|vitals| vitals.max_hp as f64).sum::<f64>().max(1.0)
        };
        share(Side(0)) - share(Side(1))
    }
}

impl Sink<Event> for Margin {
    #[inline(always)]
    fn emit(&mut self, event: &Event) {
        match *event {
            Event::Appear { unit, side, role: Role::Fighter, vitals, .. } => {
                self.0[unit.index()] = Some((side, vitals))
            }
            Event::Standing { unit, vitals } => {
                if let Some(Some(fighter)) = self.0.get_mut(unit.index()) {
                    fighter.1 = vitals;
                }
            }
            _ => {}
        }
    }
}
