//! The stats that depend on the moment: conditional bonuses and auras.

use arrayvec::ArrayVec;

use super::State;
use super::scene::Scene;
use super::unit::Held;
use crate::rules::arena::content::Bonus;
use crate::rules::arena::event::UnitId;
use crate::rules::arena::formula::Extras;
use crate::rules::arena::stat::Stat;

impl State {
    /// What a unit gains in this scene, facing this other unit.
    #[inline]
    pub(super) fn bonuses(&self, scene: &Scene, unit: UnitId, other: Option<UnitId>) -> Extras {
        let mut extras = Extras::default();
        if self[unit].has_bonuses {
            for held in &self[unit].held {
                for bonus in held.status.bonuses.iter().filter(|bonus| bonus.aura.is_none()) {
                    self.add_bonus(&mut extras, &scene.seen_by(unit, held, other), held, bonus);
                }
            }
        }
        if !self.auras.is_empty() && self.fighters.contains(unit) {
            self.add_auras(&mut extras, scene, unit, other);
        }
        extras
    }

    /// A core stat with the bonuses that need no other unit.
    pub(super) fn current(&self, unit: UnitId, stat: Stat) -> f64 {
        self[unit].profile().with(self.bonuses(&self.scene(unit), unit, None)).core(stat)
    }

    fn add_auras(&self, extras: &mut Extras, scene: &Scene, unit: UnitId, other: Option<UnitId>) {
        // Of two copies of an aura, the stronger counts.
        let mut strongest = ArrayVec::<(&Held, &Bonus), 8>::new();
        for source in self.auras & self.allies(unit) {
            let gap = self.distance(self[source].cell, self[unit].cell);
            for held in &self[source].held {
                for bonus in held.status.bonuses.iter().filter(|bonus| bonus.aura.is_some_and(|reach| gap <= reach)) {
                    let copy = (held, bonus);
                    match strongest.iter_mut().find(|known| std::ptr::eq(known.1, bonus)) {
                        Some(known) if self.is_stronger(held.scale, known.0.scale) => *known = copy,
                        Some(_) => {}
                        None => _ = strongest.try_push(copy),
                    }
                }
            }
        }
        for (held, bonus) in strongest {
            self.add_bonus(extras, &scene.seen_by(unit, held, other), held, bonus);
        }
    }

    fn add_bonus(&self, extras: &mut Extras, scene: &Scene, held: &Held, bonus: &Bonus) {
        let factor = self.bonus_factor(scene, bonus) * f64::from(held.stacks);
        if factor != 0.0 {
            let scale = self.scale(held.scale);
            bonus.stats.iter().for_each(|(&stat, amount)| extras.add(stat, scale.stat(stat, amount) * factor));
        }
    }

    /// How many times over a bonus applies, which may be none.
    pub(super) fn bonus_factor(&self, scene: &Scene, bonus: &Bonus) -> f64 {
        if !self.holds(&bonus.when, scene) {
            return 0.0;
        }
        bonus.scale.as_ref().map_or(1.0, |scaling| self.factor(scaling, scene))
    }
}
