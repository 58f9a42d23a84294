//! The stats that depend on the moment: conditional bonuses and auras.

use arrayvec::ArrayVec;

use super::State;
use super::context::EffectContext;
use super::unit::ActiveStatus;
use crate::content::Bonus;
use crate::event::UnitId;
use crate::stat::{Pair, Stat, StatSet};

/// The stats that units gain for one hit or heal. While they are applied, each pair holds the unit's earlier total, so
/// that it can be restored.
pub type TemporaryBonuses = ArrayVec<(UnitId, Stat, Pair), 32>;

impl State {
    /// Collects a unit's conditional bonuses and auras on the wanted stats, as they apply against the other unit.
    #[inline]
    pub(super) fn collect_bonuses(
        &self,
        temporary: &mut TemporaryBonuses,
        context: &EffectContext,
        (unit, other): (UnitId, Option<UnitId>),
        wanted: StatSet,
    ) {
        if self[unit].flags.bonuses.meets(wanted) {
            self.collect_own_bonuses(temporary, context, unit, other, wanted);
        }
        if !self.auras.is_empty() && self.fighters.contains(unit) {
            self.collect_aura_bonuses(temporary, context, unit, other, wanted);
        }
    }

    #[inline]
    pub(super) fn apply_bonuses(&mut self, temporary: &mut TemporaryBonuses) {
        for (unit, stat, pair) in temporary {
            let total = &mut self[*unit].totals[*stat];
            std::mem::swap(total, pair);
            *total += *pair;
        }
    }

    #[inline]
    pub(super) fn remove_bonuses(&mut self, temporary: &TemporaryBonuses) {
        for &(unit, stat, before) in temporary.iter().rev() {
            self[unit].totals[stat] = before;
        }
    }

    /// A core stat with the bonuses that need no other unit.
    pub(super) fn current_stat(&self, unit: UnitId, stat: Stat) -> f64 {
        let mut temporary = TemporaryBonuses::new();
        let mut bonus = Pair::default();
        self.collect_bonuses(&mut temporary, &self.context(unit), (unit, None), StatSet::of(&[stat]));
        for &(.., pair) in &temporary {
            bonus += pair;
        }
        self[unit].profile().core_with(stat, bonus)
    }

    fn collect_own_bonuses(
        &self,
        temporary: &mut TemporaryBonuses,
        context: &EffectContext,
        unit: UnitId,
        other: Option<UnitId>,
        wanted: StatSet,
    ) {
        let mut seen = EffectContext { holder: unit, other, ..*context };
        for held in self[unit].held.iter().filter(|held| held.status.summary.flags.bonuses.meets(wanted)) {
            seen.actor = held.creator;
            seen.held = Some((held.serial, held.stacks));
            for bonus in
                held.status.bonuses.iter().filter(|bonus| bonus.stats.touched.meets(wanted) && bonus.aura.is_none())
            {
                self.add_bonus(temporary, &seen, held, bonus, wanted);
            }
        }
    }

    fn collect_aura_bonuses(
        &self,
        temporary: &mut TemporaryBonuses,
        context: &EffectContext,
        unit: UnitId,
        other: Option<UnitId>,
        wanted: StatSet,
    ) {
        // Of two copies of an aura, the stronger counts.
        let mut strongest = ArrayVec::<(&ActiveStatus, &Bonus), 8>::new();
        for source in self.auras & self.allies(unit) {
            let gap = self.distance(self[source].cell, self[unit].cell);
            for held in &self[source].held {
                let reaches =
                    |bonus: &&Bonus| bonus.aura.is_some_and(|reach| gap <= reach) && bonus.stats.touched.meets(wanted);
                for bonus in held.status.bonuses.iter().filter(reaches) {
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
            self.add_bonus(temporary, &context.seen_by(unit, held, other), held, bonus, wanted);
        }
    }

    #[inline(always)]
    fn add_bonus(
        &self,
        temporary: &mut TemporaryBonuses,
        context: &EffectContext,
        held: &ActiveStatus,
        bonus: &Bonus,
        wanted: StatSet,
    ) {
        let factor = self.bonus_factor(context, bonus);
        if factor != 0.0 {
            let scale = self.scale(held.scale);
            let factor = factor * f64::from(held.stacks);
            for (stat, amount) in bonus.stats.amounts.iter().filter(|(stat, _)| wanted.contains(*stat)) {
                _ = temporary.try_push((context.holder, *stat, scale.stat(*stat, amount) * factor));
            }
        }
    }

    /// Returns how many times over a bonus applies, which is 0 if its conditions fail.
    #[inline(always)]
    pub(super) fn bonus_factor(&self, context: &EffectContext, bonus: &Bonus) -> f64 {
        if !self.all_hold(&bonus.when, context) {
            return 0.0;
        }
        bonus.scale.as_ref().map_or(1.0, |scaling| self.factor(scaling, context))
    }
}
