//! Going through a hit's list of effects for one unit, and telling the Charms how the hit landed.

use std::mem::replace;
use std::ops::ControlFlow;

use enumset::EnumSet;
use ringside_engine::Sink;

use super::context::{EffectContext, EffectFlag};
use super::{Fight, State};
use crate::content::{Conditions, Damage, Effect, Scaling, Share, TriggerEvent};
use crate::event::{Event, UnitId};
use crate::stat::Element;

/// How a hit of a Technique has landed, which its Charms have yet to hear.
#[derive(Clone, Copy)]
pub struct Landed {
    flags: EnumSet<EffectFlag>,
    element: Element,
    amount: f64,
}

impl Landed {
    #[inline]
    pub fn of(hit: &EffectContext) -> Option<Self> {
        hit.is(EffectFlag::Technique).then_some(Self { flags: hit.flags, element: hit.element, amount: hit.amount })
    }

    /// Makes a context say how the hit landed, and returns what it said before.
    #[inline(always)]
    fn swap_into(self, context: &mut EffectContext) -> Self {
        Self {
            flags: replace(&mut context.flags, self.flags),
            element: replace(&mut context.element, self.element),
            amount: replace(&mut context.amount, self.amount),
        }
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Applies effects to one target, and returns the context's amount as they leave it.
    #[inline(always)]
    pub(super) fn apply_effects(&mut self, context: &EffectContext, target: UnitId, effects: &'static [Effect]) -> f64 {
        match effects {
            [Effect::Damage(damage), rest @ ..] => self.apply_damage(context, target, damage, rest),
            [Effect::Grant(apply)] => {
                self.try_status(context, target, apply, false);
                context.amount
            }
            _ => self.apply_each(context, target, effects),
        }
    }

    /// Most lists begin with damage, and many end with it.
    #[inline(never)]
    fn apply_damage(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        damage: &'static Damage,
        rest: &'static [Effect],
    ) -> f64 {
        let mut hit = *context;
        hit.other = Some(target);
        if !self.state.is_alive(target) {
            return self.apply_each(context, target, rest);
        }
        if self.strike(&mut hit, target, damage).is_break() {
            return hit.amount;
        }
        match rest {
            [] => {}
            // A status leaves the context as the hit landed.
            [Effect::Inflict(apply)] => self.try_status(&hit, target, apply, true),
            [Effect::Grant(apply)] => self.try_status(&hit, target, apply, false),
            _ => return self.finish_list(&mut hit, target, rest),
        }
        if hit.is(EffectFlag::Technique) {
            self.tell_of_hit(&hit, target);
        }
        hit.amount
    }

    /// Goes on after damage has landed, and returns the amount that is left.
    #[inline(never)]
    fn finish_list(&mut self, context: &mut EffectContext, target: UnitId, effects: &'static [Effect]) -> f64 {
        let mut landed = Landed::of(context);
        _ = self.run_effects(context, target, effects, &mut landed);
        self.trigger_on_hit(context, landed, target);
        context.amount
    }

    /// [`Self::strike`] is large, so all but the most common caller share this copy of it.
    #[inline(never)]
    pub(super) fn strike_apart(
        &mut self,
        hit: &mut EffectContext,
        target: UnitId,
        damage: &'static Damage,
    ) -> ControlFlow<()> {
        self.strike(hit, target, damage)
    }

    #[inline(always)]
    fn tell_of_hit(&mut self, hit: &EffectContext, target: UnitId) {
        self.trigger(hit, hit.actor, TriggerEvent::Hit, Some(target));
        self.trigger(hit, target, TriggerEvent::Hurt, Some(hit.actor));
    }

    #[inline(never)]
    fn apply_each(&mut self, context: &EffectContext, target: UnitId, effects: &'static [Effect]) -> f64 {
        let mut context = *context;
        context.other = Some(target);
        let mut landed = None;
        _ = self.run_effects(&mut context, target, effects, &mut landed);
        self.trigger_on_hit(&mut context, landed, target);
        context.amount
    }

    /// Charms answer a Technique's hit once its statuses and forced moves have landed too.
    #[inline(always)]
    pub(super) fn trigger_on_hit(&mut self, context: &mut EffectContext, landed: Option<Landed>, target: UnitId) {
        if let Some(landed) = landed
            && (self[context.actor].listens(TriggerEvent::Hit) || self[target].listens(TriggerEvent::Hurt))
        {
            let later = landed.swap_into(context);
            self.tell_of_hit(context, target);
            later.swap_into(context);
        }
    }

    #[inline(always)]
    fn strike_in_list(
        &mut self,
        context: &mut EffectContext,
        target: UnitId,
        damage: &'static Damage,
        landed: &mut Option<Landed>,
    ) -> ControlFlow<()> {
        if landed.is_some() && self.state.is_alive(target) {
            self.trigger_on_earlier_hit(context, landed, target);
        }
        if self.state.is_alive(target) {
            self.strike_apart(context, target, damage)?;
            *landed = Landed::of(context);
        }
        ControlFlow::Continue(())
    }

    #[cold]
    #[inline(never)]
    fn trigger_on_earlier_hit(&mut self, context: &mut EffectContext, landed: &mut Option<Landed>, target: UnitId) {
        self.trigger_on_hit(context, landed.take(), target);
    }

    /// Runs effects in order, and skips the rest once damage misses.
    #[inline(always)]
    fn run_effects(
        &mut self,
        context: &mut EffectContext,
        target: UnitId,
        effects: &'static [Effect],
        landed: &mut Option<Landed>,
    ) -> ControlFlow<()> {
        for effect in effects {
            match effect {
                Effect::Damage(damage) => self.strike_in_list(context, target, damage, landed)?,
                Effect::Inflict(apply) => self.try_status(context, target, apply, true),
                Effect::Grant(apply) => self.try_status(context, target, apply, false),
                Effect::If { when, chance, then } => {
                    if when.allow(context.flags) && self.state.is_chosen(when, *chance, context) {
                        self.run_nested(context, target, then, landed)?;
                    }
                }
                Effect::OneOf(choices) => self.run_one_of(context, target, choices, landed)?,
                Effect::Repeat { times, does } => self.repeat(context, target, (times, does), landed),
                _ => self.run_effect(context, target, effect),
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn run_nested(
        &mut self,
        context: &mut EffectContext,
        target: UnitId,
        effects: &'static [Effect],
        landed: &mut Option<Landed>,
    ) -> ControlFlow<()> {
        self.run_effects(context, target, effects, landed)
    }

    #[inline(never)]
    fn run_one_of(
        &mut self,
        context: &mut EffectContext,
        target: UnitId,
        choices: &'static [Effect],
        landed: &mut Option<Landed>,
    ) -> ControlFlow<()> {
        let choice = self.state.rolls.pick(choices.chunks(1)).unwrap_or_default();
        self.run_nested(context, target, choice, landed)
    }

    #[inline(never)]
    fn repeat(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        (times, effects): (&Scaling, &'static [Effect]),
        landed: &mut Option<Landed>,
    ) {
        for _ in 0..self.state.scaled(Some(times), context) as u8 {
            _ = self.run_nested(&mut context.clone(), target, effects, landed);
        }
    }
}

impl State {
    #[inline(never)]
    fn is_chosen(&mut self, when: &Conditions, chance: Share, context: &EffectContext) -> bool {
        self.all_hold(when, context, context.parties()) && self.rolls.chance(chance.get())
    }
}
