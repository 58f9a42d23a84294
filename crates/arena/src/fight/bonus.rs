//! The stats that depend on the moment: conditional bonuses and auras.

use arrayvec::ArrayVec;
use enumset::EnumSet;

use super::State;
use super::context::{EffectContext, EffectFlag, Parties};
use super::held::ActiveStatus;
use super::state::UnitPlace;
use super::unit_bonuses::{ActiveBonus, HitRole};
use crate::bits::bits;
use crate::content::{Bonus, Reading, StatusGroup};
use crate::event::UnitId;
use crate::stat::{Pair, Stat, StatSet};

/// Units' stats as they were before the bonuses of one hit were added.
pub type ReplacedStats = ArrayVec<(Pair, UnitId, Stat), 32>;

impl State {
    pub(super) fn list_bonuses(&mut self, holder: UnitId) {
        let UnitPlace { unit, factors } = &mut self.places[holder.place()];
        unit.bonuses.clear();
        let buffs_read = unit
            .held
            .of(StatusGroup::WithBuffBonus)
            .fold(EnumSet::empty(), |all, held| all | held.status.summary.buffs_read);
        for held in unit.held.of(StatusGroup::WithBonuses) {
            let scale = &self.config.scales[usize::from(held.scale.0)];
            let parties = held.parties(holder, None);
            for bonus in &held.status.bonuses {
                if bonus.aura.is_some() {
                    self.aura_stats |= bonus.stats.touched;
                    continue;
                }
                let reads = if bonus.reads.contains(Reading::Buffs) { bonus.reads | buffs_read } else { bonus.reads };
                for &(stat, ref amount) in &bonus.stats.amounts {
                    let size = factors.fold(stat, scale.stat(stat, amount) * f64::from(held.stacks));
                    unit.bonuses.push(ActiveBonus { size, adds: size, bonus, parties, stat }, reads);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn may_have_bonus(&self, unit: UnitId, wanted: StatSet) -> bool {
        (self[unit].bonuses.stats | self.aura_stats).meets(wanted)
    }

    /// Adds the conditional bonuses and auras that a hit reads to the factors of both units. They stay until
    /// [`Self::remove_bonuses`].
    #[inline(always)]
    pub(super) fn apply_bonuses(&mut self, hit: &EffectContext, target: UnitId) {
        if self[hit.actor].bonuses.has(HitRole::Attacker) {
            self.apply_own_bonuses(hit, hit.actor, target, HitRole::Attacker);
        }
        if self[target].bonuses.has(HitRole::Target) {
            self.apply_own_bonuses(hit, target, hit.actor, HitRole::Target);
        }
        if !self.aura_stats.is_empty() {
            self.apply_auras(hit, hit.actor, target, HitRole::Attacker.stats());
            self.apply_auras(hit, target, hit.actor, HitRole::Target.stats());
        }
    }

    #[inline(always)]
    fn apply_own_bonuses(&mut self, hit: &EffectContext, id: UnitId, other: UnitId, role: HitRole) {
        let unit = &mut self.places[id.place()].unit;
        let stale = unit.bonuses.stale(role, unit.held.changes, self.board.changes);
        if stale != 0 {
            self.ask_bonuses(hit, (id, other), stale);
        }
        debug_assert!(self[id].bonuses.answers(role).all(|(own, adds)| adds == self.ask(own, hit, other)));
        let applying = self[id].bonuses.applying(role);
        if applying != 0 {
            self.add_own_bonuses(hit.flags, id, applying);
        }
    }

    #[inline(never)]
    fn ask_bonuses(&mut self, hit: &EffectContext, (id, other): (UnitId, UnitId), stale: u64) {
        for number in bits(stale) {
            let adds = self.ask(&self[id].bonuses.list()[number], hit, other);
            self[id].bonuses.answer(number, adds);
        }
    }

    /// What a bonus adds, if the flags of the hit allow it.
    #[inline(always)]
    fn ask(&self, own: &ActiveBonus, context: &EffectContext, other: UnitId) -> Option<Pair> {
        let (Bonus { when, scale, .. }, parties) = (own.bonus, Parties { other: Some(other), ..own.parties });
        if !self.state_allows(when, context, parties) {
            return None;
        }
        let Some(scaling) = scale else { return Some(own.size) };
        let factor = self.factor(scaling, context, parties);
        (factor > 0.0).then(|| own.size * factor)
    }

    #[inline(never)]
    fn add_own_bonuses(&mut self, flags: EnumSet<EffectFlag>, unit: UnitId, applying: u64) {
        let UnitPlace { unit: holder, factors } = &mut self.places[unit.place()];
        let folded = &mut factors.folded;
        for own in bits(applying).filter_map(|number| holder.bonuses.list().get(number)) {
            if own.bonus.when.allow(flags) && self.replaced.try_push((folded[own.stat], unit, own.stat)).is_ok() {
                folded[own.stat] += own.adds;
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn apply_auras(&mut self, context: &EffectContext, unit: UnitId, other: UnitId, wanted: StatSet) {
        if !self.aura_stats.meets(wanted) || !self.fighters.contains(unit) {
            return;
        }
        let mut gains = ArrayVec::<_, 16>::new();
        self.visit_auras(context, unit, Some(other), wanted, |stat, size| _ = gains.try_push((stat, size)));
        for &(stat, size) in &gains {
            self.apply_bonus(unit, stat, size);
        }
    }

    /// `size` has been folded for the unit.
    #[inline(always)]
    pub(super) fn apply_bonus(&mut self, unit: UnitId, stat: Stat, size: Pair) {
        let total = &mut self.places[unit.place()].factors.folded[stat];
        if self.replaced.try_push((*total, unit, stat)).is_ok() {
            *total += size;
        }
    }

    #[inline(always)]
    pub(super) fn remove_bonuses(&mut self) {
        while let Some(&(before, unit, stat)) = self.replaced.last() {
            self.places[unit.place()].factors.folded[stat] = before;
            self.replaced.pop();
        }
    }

    /// What a unit's conditional bonuses and auras add to one stat.
    #[inline(never)]
    pub(super) fn bonus_on(&self, stat: Stat, context: &EffectContext, unit: UnitId, other: Option<UnitId>) -> Pair {
        let mut sum = Pair::default();
        for own in self[unit].bonuses.list().iter().filter(|own| own.stat == stat) {
            sum += own.size * self.bonus_factor(own.bonus, context, Parties { other, ..own.parties });
        }
        if self.aura_stats.contains(stat) && self.fighters.contains(unit) {
            self.visit_auras(context, unit, other, StatSet::of(&[stat]), |_, size| sum += size);
        }
        sum
    }

    /// A core stat with the bonuses that need no other unit.
    #[inline(never)]
    pub(super) fn current_stat(&self, unit: UnitId, stat: Stat) -> f64 {
        let has_bonus = self.may_have_bonus(unit, StatSet::of(&[stat]));
        let points = if has_bonus { self.bonus_on(stat, &self.context(unit), unit, None).flat } else { 0.0 };
        self.factors(unit).core_with(stat, points)
    }

    /// Visits what each aura gives a unit of the wanted stats, folded for that unit.
    #[inline(always)]
    fn visit_auras(
        &self,
        context: &EffectContext,
        unit: UnitId,
        other: Option<UnitId>,
        wanted: StatSet,
        mut visit: impl FnMut(Stat, Pair),
    ) {
        // Of two copies of an aura, the stronger counts.
        let mut strongest = ArrayVec::<(&ActiveStatus, &Bonus), 8>::new();
        for source in self.auras & self.allies(unit) {
            let gap = self.distance(self[source].cell, self[unit].cell);
            for held in self[source].held.of(StatusGroup::WithBonuses) {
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
            for &(stat, ref amount) in &bonus.stats.amounts {
                if factor > 0.0 && wanted.contains(stat) {
                    visit(stat, self.factors(unit).fold(stat, self.scale(held.scale).stat(stat, amount) * factor));
                }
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
