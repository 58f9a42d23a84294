//! A damaging hit: its rolls, its size, and what it earns the attacker.

use std::ops::ControlFlow;

use enumset::EnumSet;
use ringside_engine::Sink;

use super::cast::Victim;
use super::context::{EffectContext, EffectFlag};
use super::damage::{DamageTaken, IncomingDamage};
use super::held::ActiveStatus;
use super::unit::RepeatCount;
use super::{Fight, Serial, State};
use crate::content::{Basis, Damage, Decay, Measure, Rule, StatusFeature, StatusGroup, TriggerEvent};
use crate::event::{Event, Role, Roll, UnitId};
use crate::formula::{self, DamageInput, whole};
use crate::stat::{Pair, Stat};

impl State {
    #[inline]
    pub(super) fn governor_for(&self, actor: UnitId) -> f64 {
        self.governors[self[actor].role]
    }

    /// Counts a repeat on this target, and returns the share of the hit that is left after the earlier repeats.
    #[inline]
    pub(super) fn decay(&mut self, context: &EffectContext, target: UnitId, decay: Option<Decay>) -> f64 {
        let Some(Decay { by, steps, each_turn }) = decay else { return 1.0 };
        let span = if each_turn { self.turn.map_or(Serial::default(), |turn| turn.serial) } else { context.serial };
        let repeats = &mut self[target].repeats[usize::from(each_turn)];
        let earlier = if repeats.of == (span, context.scale) { repeats.count } else { 0 };
        *repeats = RepeatCount { of: (span, context.scale), count: earlier.saturating_add(1) };
        formula::power(1.0 - by.get(), earlier.min(steps.unwrap_or(u8::MAX)))
    }

    /// The number that a percentage is taken of.
    pub(super) fn basis(&self, context: &EffectContext, target: UnitId, basis: Basis) -> f64 {
        match basis {
            Basis::Atk => self.current_stat(context.actor, Stat::Atk),
            Basis::Def => self.current_stat(context.actor, Stat::Def),
            Basis::Hp => self[context.actor].max_hp,
            Basis::TargetHp => self[target].max_hp,
            Basis::MissingHp => self[target].max_hp - self[target].hp,
            Basis::Amount => context.amount,
        }
    }

    #[inline(always)]
    fn roll_hit(&mut self, context: &EffectContext, target: UnitId) -> Roll {
        let (attacker, defender) = (&self.places[context.actor.place()].factors, &self.places[target.place()].factors);
        let rolls = &mut self.rolls;
        if context.is(EffectFlag::Cast) && rolls.chance(attacker.share(Stat::Blind)) {
            Roll::Miss
        } else if rolls.chance(defender.share(Stat::Dodge)) {
            Roll::Dodge
        } else if rolls.chance(formula::block_chance(attacker, defender)) {
            Roll::Block
        } else if rolls.chance(formula::crit_chance(attacker, defender)) {
            Roll::Crit
        } else {
            Roll::Plain
        }
    }

    /// Returns a hit's size and its coefficient.
    #[inline(always)]
    fn size_up(&self, context: &EffectContext, target: UnitId, damage: &Damage, roll: Roll) -> (f64, f64) {
        let (attacker, victim) = (self.factors(context.actor), &self[target]);
        let numbers = self.scale(context.scale).pair(&damage.percent, &damage.flat, Measure::Damage);
        let mut numbers = numbers * (damage.pvp.get() * self.governor_for(context.actor));
        let mut stat = attacker.core(Stat::Atk);
        match damage.of {
            None => {}
            Some(Basis::Def) => stat = attacker.core(Stat::Def),
            // The flat modifiers follow the coefficient, so that of any other basis is the one that this much ATK would need.
            Some(basis) => numbers.share *= self.times_atk(context, target, basis),
        }
        let blow = DamageInput {
            stat,
            numbers,
            element: context.element,
            roll,
            stage: self.battlefield.damage[victim.role],
            technique: context.is(EffectFlag::Technique),
            on_fighter: matches!(victim.role, Role::Fighter | Role::Clone),
            hp_share: victim.hp_share(),
        };
        (formula::damage(&blow, attacker, self.factors(target)), numbers.share)
    }

    #[cold]
    #[inline(never)]
    fn decay_and_scale(&mut self, hit: &EffectContext, target: UnitId, damage: &Damage) -> f64 {
        self.decay(hit, target, damage.decay) * self.scaled(damage.scale.as_ref(), hit)
    }

    #[cold]
    #[inline(never)]
    fn times_atk(&self, context: &EffectContext, target: UnitId, basis: Basis) -> f64 {
        if basis == Basis::Atk {
            1.0
        } else {
            self.basis(context, target, basis) / self.factors(context.actor).core(Stat::Atk)
        }
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Deals one damaging hit, and breaks if it misses. Otherwise the context is left as the hit landed, with the damage as
    /// its amount.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        hit: &mut EffectContext,
        target: UnitId,
        damage: &'static Damage,
    ) -> ControlFlow<()> {
        if let Some(element) = damage.element {
            hit.set_element(element);
        }
        hit.flags -= EffectFlag::Crit | EffectFlag::Blocked | EffectFlag::OnShield;
        let attacker = hit.actor;
        self.state.apply_bonuses(hit, target);
        let roll = self.state.roll_hit(hit, target);
        if matches!(roll, Roll::Miss | Roll::Dodge) {
            self.state.remove_bonuses();
            self.take_plain_damage(hit, target, 0.0, roll);
            return ControlFlow::Break(());
        }
        let (mut amount, coefficient) = self.state.size_up(hit, target, damage, roll);
        if self[target].has(StatusFeature::Ward) {
            amount = self.ward_off(hit, target, (damage, roll), amount);
        }
        self.state.remove_bonuses();
        if damage.decay.is_some() || damage.scale.is_some() {
            amount *= self.state.decay_and_scale(hit, target, damage);
        }
        let doom = damage.doom || (self[attacker].is(Rule::Doom) && hit.is(EffectFlag::Cast));
        if doom && self[target].role == Role::Summon {
            amount *= 2.0;
        }
        hit.flags |= match roll {
            Roll::Crit => EffectFlag::Crit.into(),
            Roll::Block => EffectFlag::Blocked.into(),
            _ => EnumSet::empty(),
        };
        if self[target].shield > 0.0 {
            hit.flags.insert(EffectFlag::OnShield);
        }

        let leeched = self.state.factors(target).share(Stat::Leeched);
        let mut amount = whole(amount);
        if self[target].has(StatusFeature::Redirect) {
            amount = self.redirect(hit, target, amount);
        }
        let DamageTaken { lost, prevented } = self.take_damage(hit, target, IncomingDamage { amount, roll, doom });
        hit.amount = amount - prevented;
        if hit.is(EffectFlag::Technique) {
            self.count_victim(hit, target);
            let mut lifesteal = self.state.factors(attacker).get(Stat::Lifesteal);
            lifesteal.share += damage.lifesteal.get() + leeched;
            if lifesteal != Pair::default() {
                self.steal_life(hit, lifesteal, lost, coefficient);
            }
            self.trigger_with(|| *hit, target, TriggerEvent::Struck, Some(hit.actor));
        }
        ControlFlow::Continue(())
    }

    /// Works a hit out again under the first ward that it is big enough for, which that uses up.
    #[cold]
    #[inline(never)]
    fn ward_off(&mut self, hit: &EffectContext, target: UnitId, (damage, roll): (&Damage, Roll), amount: f64) -> f64 {
        let ward = self[target].held.of(StatusGroup::WithRules).find_map(|held| {
            Some((held, held.status.ward.as_ref().filter(|ward| amount > ward.over.get() * self[target].max_hp)?))
        });
        let Some((&ActiveStatus { serial, scale, .. }, ward)) = ward else { return amount };
        let reduction = self.state.scale(scale).pair(&ward.percent, &ward.flat, Measure::Stat(Stat::DamageReduction));
        self.state.apply_bonus(target, Stat::DamageReduction, reduction);
        let (amount, _) = self.state.size_up(hit, target, damage, roll);
        self.state.remove_bonuses();
        self.end_statuses(hit, target, StatusGroup::WithRules, |held| held.serial == serial);
        amount
    }

    #[inline(always)]
    fn count_victim(&mut self, hit: &EffectContext, unit: UnitId) {
        let on_shield = hit.is(EffectFlag::OnShield);
        match self.state.victims[self.state.first_victim..].iter_mut().find(|victim| victim.unit == unit) {
            Some(victim) => {
                victim.damage += hit.amount;
                victim.on_shield |= on_shield;
            }
            None => _ = self.state.victims.try_push(Victim { unit, damage: hit.amount, on_shield }),
        }
    }

    /// Lets the target's oldest guard take its part, and returns the rest.
    #[cold]
    #[inline(never)]
    fn redirect(&mut self, hit: &EffectContext, target: UnitId, amount: f64) -> f64 {
        let guard = self[target].held.of(StatusGroup::WithRules).find_map(|held| {
            let redirect = held.status.redirect.as_ref()?;
            let applies = hit.is(EffectFlag::Technique) || !redirect.techniques_only;
            (applies && self.state.is_alive(held.creator) && held.creator != target).then_some((*held, redirect))
        });
        let Some((held, redirect)) = guard else { return amount };
        let moved = (amount * redirect.share.get().min(1.0)).floor();
        let lead = self.state.current_stat(held.creator, Stat::Def)
            / self.state.current_stat(target, Stat::Def).max(1.0)
            - 1.0;
        let reduction =
            self.state.scale(held.scale).share(&redirect.percent) + if redirect.def_lead { lead.max(0.0) } else { 0.0 };
        self.true_damage(
            &EffectContext { label: held.status.label(), ..*hit },
            held.creator,
            moved / (1.0 + reduction).max(0.1),
        );
        amount - moved
    }
}
