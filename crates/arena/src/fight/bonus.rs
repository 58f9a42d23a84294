//! The stats that depend on the moment: conditional bonuses and auras.

use arrayvec::ArrayVec;

use super::context::{EffectContext, Parties};
use super::unit::ActiveStatus;
use super::{MAX_UNITS, State};
use crate::content::{Bonus, StatusFeature};
use crate::event::UnitId;
use crate::stat::{Pair, Stat, StatSet};

/// One stat of one bonus of a held status, with its size worked out. A unit lists them anew when such a status changes.
#[derive(Debug, Clone, Copy)]
pub struct ActiveBonus {
    bonus: &'static Bonus,
    size: Pair,
    stacks: f64,
    /// They have no other unit, which depends on the moment.
    parties: Parties,
    stat: Stat,
}

/// The stats that units gain for one hit or heal. While they are applied, each pair holds the unit's earlier total, so
/// that it can be restored.
pub type TemporaryBonuses = ArrayVec<(UnitId, Stat, Pair), 32>;

impl State {
    pub(super) fn list_bonuses(&mut self, holder: UnitId) {
        let unit = &mut self.units[holder.index() % MAX_UNITS];
        unit.bonuses.clear();
        for held in unit.held.iter().filter(|held| !held.status.bonuses.is_empty()) {
            let scale = &self.config.scales[usize::from(held.scale.0)];
            let (parties, stacks) = (held.parties(holder, None), held.stacks.into());
            for bonus in &held.status.bonuses {
                if bonus.aura.is_some() {
                    self.aura_stats |= bonus.stats.touched;
                    continue;
                }
                for &(stat, ref amount) in &bonus.stats.amounts {
                    unit.bonuses.push(ActiveBonus { bonus, size: scale.stat(stat, amount), stacks, parties, stat });
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn may_have_bonus(&self, unit: UnitId, wanted: StatSet) -> bool {
        self[unit].flags.bonuses.meets(wanted) || self.aura_stats.meets(wanted)
    }

    /// Collects a unit's conditional bonuses and auras on the wanted stats, as they apply against the other unit.
    #[inline(always)]
    pub(super) fn collect_bonuses(
        &self,
        temporary: &mut TemporaryBonuses,
        context: &EffectContext,
        (unit, other): (UnitId, Option<UnitId>),
        wanted: StatSet,
    ) {
        if self[unit].flags.bonuses.meets(wanted) {
            for own in self[unit].bonuses.iter().filter(|own| wanted.contains(own.stat)) {
                let factor = self.bonus_factor(own.bonus, context, Parties { other, ..own.parties });
                if factor != 0.0 {
                    _ = temporary.try_push((unit, own.stat, own.size * (factor * own.stacks)));
                }
            }
        }
        if self.aura_stats.meets(wanted) && self.fighters.contains(unit) {
            self.collect_aura_bonuses(temporary, context, unit, other, wanted);
        }
    }

    #[inline(always)]
    pub(super) fn apply_bonuses(&mut self, temporary: &mut TemporaryBonuses) {
        for (unit, stat, pair) in temporary {
            let total = &mut self.totals_mut(*unit)[*stat];
            std::mem::swap(total, pair);
            *total += *pair;
        }
    }

    #[inline(always)]
    pub(super) fn remove_bonuses(&mut self, temporary: &TemporaryBonuses) {
        for &(unit, stat, before) in temporary.iter().rev() {
            self.totals_mut(unit)[stat] = before;
        }
    }

    /// A core stat with the bonuses that need no other unit.
    #[inline(never)]
    pub(super) fn current_stat(&self, unit: UnitId, stat: Stat) -> f64 {
        let mut bonus = Pair::default();
        if self.may_have_bonus(unit, StatSet::of(&[stat])) {
            let mut temporary = TemporaryBonuses::new();
            self.collect_bonuses(&mut temporary, &self.context(unit), (unit, None), StatSet::of(&[stat]));
            for &(.., pair) in &temporary {
                bonus += pair;
            }
        }
        self.profile(unit).core_with(stat, bonus)
    }

    #[inline(never)]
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
            let is_aura = |held: &&ActiveStatus| held.status.summary.flags.features.contains(StatusFeature::Aura);
            for held in self[source].held.iter().filter(is_aura) {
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
        for &(held, bonus) in &strongest {
            let factor = self.bonus_factor(bonus, context, held.parties(unit, other)) * f64::from(held.stacks);
            for (stat, amount) in bonus.stats.amounts.iter().filter(|(stat, _)| factor != 0.0 && wanted.contains(*stat))
            {
                _ = temporary.try_push((unit, *stat, self.scale(held.scale).stat(*stat, amount) * factor));
            }
        }
    }

    /// Returns how many times over a bonus applies, which is 0 if its conditions fail.
    #[inline(always)]
    pub(super) fn bonus_factor(&self, bonus: &Bonus, context: &EffectContext, parties: Parties) -> f64 {
        if !self.all_hold(&bonus.when, context, parties) {
            return 0.0;
        }
        bonus.scale.as_ref().map_or(1.0, |scaling| self.factor(scaling, context, parties))
    }
}
