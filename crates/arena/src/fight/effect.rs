//! Carrying out a hit's effects on one unit.

use std::ops::ControlFlow;

use enumset::EnumSet;
use ringside_engine::Sink;

use super::context::{EffectContext, EffectFlag};
use super::{Fight, MAX_UNITS};
use crate::content::{Effect, Hit, StatusFeature, StatusKind, TriggerEvent};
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
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Applies effects to one target, and returns the context's amount as they leave it.
    #[inline(never)]
    pub(super) fn apply_effects(&mut self, context: &EffectContext, target: UnitId, effects: &'static [Effect]) -> f64 {
        let mut context = *context;
        context.other = Some(target);
        if let [Effect::Damage(damage)] = effects {
            if self.state.is_alive(target) && self.strike(&mut context, target, damage).is_continue() {
                self.trigger_on_hit(&context, Landed::of(&context), target);
            }
        } else {
            self.run_all(&mut context, target, effects);
        }
        context.amount
    }

    #[inline(never)]
    fn run_all(&mut self, context: &mut EffectContext, target: UnitId, effects: &'static [Effect]) {
        let mut landed = None;
        _ = self.run_effects(context, target, effects, &mut landed);
        self.trigger_on_hit(context, landed, target);
    }

    /// Charms answer a Technique's hit once its statuses and forced moves have landed too.
    #[inline(always)]
    pub(super) fn trigger_on_hit(&mut self, context: &EffectContext, landed: Option<Landed>, target: UnitId) {
        if let Some(Landed { flags, element, amount }) = landed {
            let hit = || EffectContext { flags, element, amount, ..*context };
            self.trigger_with(hit, context.actor, TriggerEvent::Hit, Some(target));
            self.trigger_with(hit, target, TriggerEvent::Hurt, Some(context.actor));
        }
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
                Effect::Damage(damage) if self.state.is_alive(target) => {
                    self.trigger_on_hit(context, landed.take(), target);
                    if self.state.is_alive(target) {
                        self.strike(context, target, damage)?;
                        *landed = Landed::of(context);
                    }
                }
                Effect::Inflict(apply) if self.state.is_alive(target) => self.try_status(context, target, apply, true),
                Effect::Grant(apply) if self.state.is_alive(target) => self.try_status(context, target, apply, false),
                _ => self.run_effect(context, target, effect, landed)?,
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

    /// Runs any effect but the commonest, which [`Self::run_effects`] sees to.
    #[inline(never)]
    fn run_effect(
        &mut self,
        context: &mut EffectContext,
        target: UnitId,
        effect: &'static Effect,
        landed: &mut Option<Landed>,
    ) -> ControlFlow<()> {
        match effect {
            Effect::If { when, chance, then } => {
                if self.state.all_hold(when, context, context.parties()) && self.state.rolls.chance(chance.get()) {
                    return self.run_nested(context, target, then, landed);
                }
            }
            Effect::OneOf(choices) => {
                let choice = self.state.rolls.pick(choices.chunks(1)).unwrap_or_default();
                return self.run_nested(context, target, choice, landed);
            }
            Effect::Repeat { times, does } => {
                for _ in 0..self.state.scaled(Some(times), context) as u8 {
                    _ = self.run_nested(&mut context.clone(), target, does, landed);
                }
            }
            Effect::Burst(hit) => self.burst(context, target, hit),
            Effect::Revive => self.revive(context, target),
            Effect::End => {
                let own = context.held.map(|(serial, _)| serial);
                self.end_statuses(context, context.holder, |held| Some(held.serial) == own);
            }
            Effect::Leap(leap) => self.leap(context, target, *leap),
            Effect::Burn { chance, area, damage } => self.ignite(context, target, *chance, area.as_ref(), damage),
            Effect::ConsumeBurns(within) => context.amount = self.state.extinguish(context, *within),
            Effect::Spirits { at, damage, as_technique } => {
                self.place_spirits(context, target, at, damage, *as_technique);
            }
            Effect::Recast(most) => {
                if let Some(cast) = &mut self.state.casting {
                    cast.recasts = cast.recasts.max(*most);
                }
            }

            // The effects above act on the board or the caster. The rest need a living target.
            _ if !self.state.is_alive(target) => {}

            Effect::Damage(_) | Effect::Inflict(_) | Effect::Grant(_) => {}
            Effect::TrueDamage(share) => self.true_damage(context, target, context.amount * share.get()),
            Effect::Heal(heal) => self.heal(context, target, heal),
            Effect::Shield(shield) => self.shield(context, target, shield),

            Effect::Remove(family) => {
                self.end_statuses(context, target, |held| held.status.summary.family == family.id());
            }
            Effect::AddStack(family) => self.add_stack(context, target, family.id()),
            Effect::Spend(family, stacks) => self.spend(context, target, family.id(), *stacks),
            Effect::Tally(status) => self.tally(context, target, self.state.content().status(status.id())),
            Effect::SetOff { status, times } => self.set_off(context, target, status.id(), *times),
            Effect::Cleanse(_) if !self[target].has(StatusFeature::Harm) => {}
            Effect::Dispel(_) if self[target].buffs == 0 => {}
            Effect::Cleanse(count) => self.dispel(context, target, *count, |status| status.is_harmful()),
            Effect::Dispel(count) => self.dispel(context, target, *count, |status| status.kind == StatusKind::Buff),
            Effect::Push(push) => self.push(context, target, push),
            Effect::Pull(pull) => self.pull(context, target, pull),
            Effect::Advance(share) => self.shift_turn(context, target, share.get()),
            Effect::Delay { by, chance } => {
                if self.state.stat_roll(context.actor, target, chance.get()) {
                    self.shift_turn(context, target, -by.get());
                }
            }
            Effect::CutCooldowns { by, one } => self.cut_cooldowns(context, target, *by, *one),
            Effect::Summon { creature, at } => {
                self.summon(context, target, self.state.content().creature(creature.id()), at);
            }
            Effect::Shorten(turns) => {
                let last_turn = &mut self[target].last_turn;
                *last_turn = last_turn.map(|last| last.saturating_sub((*turns).into()).max(1));
            }
            Effect::PayHp { share, of_max } => context.amount = self.pay_hp(context, target, share.get(), *of_max),
            Effect::SpendShields => context.amount = self.spend_shields(context, target),
            Effect::Die => self.fall(&self.state.context(target), target, None),
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn burst(&mut self, context: &EffectContext, target: UnitId, hit: &'static Hit) {
        self.land_hit_times(&mut EffectContext { aim: self[target].cell, ..*context }, hit);
    }

    /// Shortens a unit's cooldowns. This makes no Technique ready in the turn that is under way.
    fn cut_cooldowns(&mut self, context: &EffectContext, unit: UnitId, by: u8, one: bool) {
        let next_turn = self[unit].turns + 1;
        let slots = &self.state.units[unit.index() % MAX_UNITS].slots;
        let cooling = (0..slots.len()).filter(|&slot| slots[slot].ready_on > next_turn);
        let chosen = if one { self.state.rolls.pick(cooling) } else { None };
        let mut any = false;
        for (index, slot) in self[unit].slots.iter_mut().enumerate() {
            if slot.ready_on > next_turn && chosen.is_none_or(|chosen| chosen == index) {
                slot.ready_on = slot.ready_on.saturating_sub(by.into()).max(next_turn);
                any = true;
            }
        }
        if any {
            self.emit(Event::Cooldowns { unit, skill: context.label.into(), by });
        }
    }
}
