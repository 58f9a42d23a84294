//! Carrying out one effect on one unit.

use ringside_engine::Sink;

use super::Fight;
use super::context::EffectContext;
use crate::content::{Effect, Hit, StatusGroup};
use crate::event::{Event, UnitId};

impl<S: Sink<Event>> Fight<'_, S> {
    /// Runs any effect that [`Self::run_effects`] does not see to itself.
    #[inline(never)]
    pub(super) fn run_effect(&mut self, context: &mut EffectContext, target: UnitId, effect: &'static Effect) {
        match effect {
            Effect::Damage(_)
            | Effect::Inflict(_)
            | Effect::Grant(_)
            | Effect::If { .. }
            | Effect::OneOf(_)
            | Effect::Repeat { .. } => {}
            Effect::Burst(hit) => self.burst(context, target, hit),
            Effect::Revive => self.revive(context, target),
            Effect::End => {
                self.end_statuses(context, context.holder, StatusGroup::WithTriggers, |held| {
                    held.serial == context.held
                });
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

            Effect::TrueDamage(share) => self.true_damage(context, target, context.amount * share.get()),
            Effect::Heal(heal) => self.heal(context, target, heal),
            Effect::Shield(shield) => self.shield(context, target, shield),

            Effect::Remove(family) => {
                let family = family.id();
                self.end_statuses(context, target, StatusGroup::Near(family), |held| {
                    held.status.summary.family == family
                });
            }
            Effect::AddStack(family) => self.add_stack(context, target, family.id()),
            Effect::Spend(family, stacks) => self.spend(context, target, family.id(), *stacks),
            Effect::Tally(status) => self.tally(context, target, self.state.content().status(status.id())),
            Effect::SetOff { status, times } => self.set_off(context, target, status.id(), *times),
            Effect::Cleanse(count) => self.dispel(context, target, *count, StatusGroup::Harmful),
            Effect::Dispel(count) => self.dispel(context, target, *count, StatusGroup::Buffs),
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
    }

    #[inline(never)]
    fn burst(&mut self, context: &EffectContext, target: UnitId, hit: &'static Hit) {
        self.land_hit_times(&mut EffectContext { aim: self[target].cell, ..*context }, hit);
    }

    /// Shortens a unit's cooldowns. This makes no Technique ready in the turn that is under way.
    fn cut_cooldowns(&mut self, context: &EffectContext, unit: UnitId, by: u8, one: bool) {
        let next_turn = self[unit].turns + 1;
        let slots = &self.state.places[unit.place()].unit.slots;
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
