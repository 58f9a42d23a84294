//! Heals, lifesteal and shields.

use ringside_engine::Sink;

use super::Fight;

use super::context::{EffectContext, EffectFlag};
use super::status::StatusApplication;
use crate::content::{Basis, Heal, Measure, Rule, Shield, Status, StatusFeature, StatusGroup, TriggerEvent};
use crate::event::{Event, UnitId};
use crate::formula;
use crate::stat::{Pair, Stat, StatSet};

/// One hit's lifesteal is at most this share of the attacker's max HP.
const MAX_LIFESTEAL: f64 = 0.5;

impl<S: Sink<Event>> Fight<'_, S> {
    pub(super) fn heal(&mut self, context: &EffectContext, target: UnitId, heal: &'static Heal) {
        let numbers = self.state.scale(context.scale).pair(&heal.percent, &heal.flat, Measure::Healing);
        let mut amount = self.state.basis(context, target, heal.of.unwrap_or(Basis::Hp)) * numbers.share + numbers.flat;
        if heal.of == Some(Basis::Amount) {
            self.restore(context, target, amount.floor());
            return;
        }
        amount *= heal.pvp.get() * if heal.governed { self.state.governor_for(context.actor) } else { 1.0 };
        amount *= self.state.decay(context, target, heal.decay) * self.state.scaled(heal.scale.as_ref(), context);
        amount *= if heal.boosted {
            self.healing_ratio(context, target) * (1.0 + self.state.factors(context.actor).share(Stat::FinalHealing))
        } else {
            self.state.battlefield.healing
        };
        let overheal = self.receive_heal(context, target, amount.floor());
        if context.is(EffectFlag::Technique) {
            self.trigger(&context.with_amount(overheal), context.actor, TriggerEvent::Healed, Some(target));
        }
    }

    /// Damage that shields took does not count, and the governor has cut the damage already.
    #[cold]
    #[inline(never)]
    pub(super) fn steal_life(&mut self, hit: &EffectContext, lifesteal: Pair, hp_damage: f64, coefficient: f64) {
        let unit = hit.actor;
        if hp_damage == 0.0 || !self.state.is_alive(unit) {
            return;
        }
        let scalers = self[unit].sheet.bases.pvp_scaler() * self[unit].sheet.bases.class_scaler();
        let amount =
            (hp_damage * lifesteal.share + lifesteal.flat * coefficient / scalers) * self.healing_ratio(hit, unit);
        let amount = amount.min(MAX_LIFESTEAL * self[unit].max_hp).floor();
        self.receive_heal(&EffectContext { label: "Lifesteal", ..*hit }, unit, amount);
    }

    /// Returns the factor on a heal from both units' healing stats and the battlefield's cut in late rounds.
    fn healing_ratio(&self, context: &EffectContext, target: UnitId) -> f64 {
        let share = |stat, unit, other| {
            let has_bonus = self.state.may_have_bonus(unit, StatSet::of(&[stat]));
            let bonus = if has_bonus { self.state.bonus_on(stat, context, unit, Some(other)).share } else { 0.0 };
            self.state.factors(unit).share(stat) + bonus
        };
        let (boost, received) =
            (share(Stat::HealingBoost, context.actor, target), share(Stat::HealingReceived, target, context.actor));
        formula::healing_ratio(boost, received) * self.state.battlefield.healing
    }

    /// Heals a unit, or shields it if one of its statuses turns heals into shields. Returns the overheal.
    fn receive_heal(&mut self, context: &EffectContext, target: UnitId, amount: f64) -> f64 {
        if !self[target].has(StatusFeature::ChangesHeals) {
            return self.restore(context, target, amount);
        }
        let held = self[target].held.of(StatusGroup::WithRules);
        let change = held.filter_map(|held| Some((held.scale, held.status.heals_become.as_ref()?))).next();
        let Some((scale, shield)) = change else { return 0.0 };
        let own = EffectContext { actor: target, scale, ..*context };
        let shield = self.state.content().status(shield.id());
        self.raise_shield(&own, target, shield, StatusApplication { amount, adds: true, ..StatusApplication::ONE });
        0.0
    }

    fn restore(&mut self, context: &EffectContext, target: UnitId, amount: f64) -> f64 {
        if self[target].is(Rule::ShadowForm) {
            return 0.0;
        }
        let healed = amount.clamp(0.0, self[target].max_hp - self[target].hp);
        self[target].hp += healed;
        if healed > 0.0 {
            let skill = context.label.into();
            let vitals = self[target].vitals();
            self.emit(Event::Heal { by: context.actor, to: target, skill, amount: healed as u64, vitals });
        }
        amount - healed
    }

    pub(super) fn shield(&mut self, context: &EffectContext, target: UnitId, shield: &'static Shield) {
        let numbers = self.state.scale(context.scale).pair(&shield.percent, &shield.flat, Measure::Shield);
        let mut amount = self.state.basis(context, target, shield.of) * numbers.share + numbers.flat;
        if shield.of == Basis::Def {
            amount *= 1.0 + self.state.factors(context.actor).share(Stat::DefShieldBoost);
        }
        amount *= shield.pvp.get() * if shield.governed { self.state.governor_for(context.actor) } else { 1.0 };
        amount *= if shield.wanes { self.state.battlefield.healing } else { 1.0 };
        amount *= self.state.scaled(shield.scale.as_ref(), context);
        let amount = amount.min(shield.cap.map_or(f64::MAX, |cap| cap.get() * self[target].max_hp)).floor();
        let application = StatusApplication {
            turns: shield.turns,
            amount,
            adds: shield.of == Basis::Amount,
            ..StatusApplication::ONE
        };
        self.raise_shield(context, target, self.state.content().status(shield.status.id()), application);
    }

    fn raise_shield(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        status: &'static Status,
        application: StatusApplication,
    ) {
        if application.amount >= 1.0 {
            self.emit(Event::Shield {
                by: context.actor,
                to: target,
                skill: context.label.into(),
                amount: application.amount as u64,
            });
            self.apply_status(context, target, status, application);
        }
    }

    /// Ends all of a unit's shields, and returns the points that they held.
    pub(super) fn spend_shields(&mut self, context: &EffectContext, unit: UnitId) -> f64 {
        let spent = self[unit].shield;
        for place in self[unit].held.places(StatusGroup::Shields) {
            self[unit].held[place].amount = 0.0;
        }
        self.end_statuses(context, unit, StatusGroup::Shields, |_| true);
        spent
    }
}
