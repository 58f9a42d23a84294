//! A damaging hit: its rolls, its size, and its way through guards and shields to HP.

use std::ops::ControlFlow;

use ringside_engine::Sink;

use super::bonus::TemporaryBonuses;
use super::cast::Victim;
use super::context::{EffectContext, EffectFlag};
use super::unit::{ActiveStatus, RepeatCount};
use super::{Fight, MAX_UNITS, Serial, State};
use crate::content::{Basis, Damage, Decay, Measure, Rule, StatusFeature, StatusKind, TriggerEvent};
use crate::event::{Event, Role, Roll, UnitId};
use crate::formula::{self, DamageInput, at_most, points, whole};
use crate::stat::{Pair, Stat, StatSet};

/// Cuts such as Indomitable's prevent at most this share of a hit between them.
const MAX_FINAL_CUT: f64 = 0.9;
const FINAL_CUT: StatSet = StatSet::of(&[Stat::FinalCut]);

/// Damage on its way to a unit.
#[derive(Clone, Copy)]
struct IncomingDamage {
    amount: f64,
    roll: Roll,
    /// Doom damage counts double against shields.
    doom: bool,
}

/// What shields took of some damage and what got through, and whether any of them is used up.
struct ShieldSplit {
    absorbed: f64,
    through: f64,
    broke: bool,
}

/// What some damage cost in HP, and how much of it a final cut prevented.
#[derive(Default)]
struct DamageTaken {
    lost: f64,
    prevented: f64,
}

struct RolledDamage {
    roll: Roll,
    amount: f64,
    coefficient: f64,
    /// The hit used up this ward.
    ward: Option<Serial>,
}

impl State {
    /// Returns the governor's factor, or 1 for a summon, whose numbers do not grow with rank.
    pub(super) fn governor_for(&self, actor: UnitId) -> f64 {
        if self[actor].role == Role::Summon { 1.0 } else { self.config.governor }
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
    fn roll_damage(&mut self, context: &EffectContext, target: UnitId, damage: &Damage) -> RolledDamage {
        let mut temporary = TemporaryBonuses::new();
        self.collect_bonuses(&mut temporary, context, (context.actor, Some(target)), formula::OFFENCE);
        self.collect_bonuses(&mut temporary, context, (target, Some(context.actor)), formula::DEFENCE);
        // The flat modifiers follow the coefficient, so that of any other basis is the one that this much ATK would need.
        let other_basis =
            damage.of.filter(|of| !matches!(of, Basis::Atk | Basis::Def)).map(|of| self.basis(context, target, of));
        self.apply_bonuses(&mut temporary);
        let profile =
            |unit: UnitId| self.units[unit.index() % MAX_UNITS].profile(&self.totals[unit.index() % MAX_UNITS]);
        let (attacker, defender) = (profile(context.actor), profile(target));
        let rolls = &mut self.rolls;
        let roll = if context.technique.is_some() && rolls.chance(attacker.share(Stat::Blind)) {
            Roll::Miss
        } else if rolls.chance(defender.share(Stat::Dodge)) {
            Roll::Dodge
        } else if rolls.chance(formula::block_chance(&attacker, &defender)) {
            Roll::Block
        } else if rolls.chance(formula::crit_chance(&attacker, &defender)) {
            Roll::Crit
        } else {
            Roll::Plain
        };
        let victim = &self[target];
        let numbers = self.scale(context.scale).pair(&damage.percent, &damage.flat, Measure::Damage);
        let mut numbers = numbers * (damage.pvp.get() * self.governor_for(context.actor));
        let stat = attacker.core(if damage.of == Some(Basis::Def) { Stat::Def } else { Stat::Atk });
        if let Some(basis) = other_basis {
            numbers.share *= basis / stat;
        }
        let blow = DamageInput {
            stat,
            numbers,
            element: context.element,
            roll,
            stage: match victim.role {
                Role::Fighter | Role::Clone => self.battlefield.on_fighters,
                Role::Summon => self.battlefield.on_summons,
                Role::Fantomon => 1.0,
            },
            technique: context.is(EffectFlag::Technique),
            on_fighter: matches!(victim.role, Role::Fighter | Role::Clone),
            missing_hp: 1.0 - victim.hp_share(),
        };
        let amount = formula::damage(&blow, &attacker, &defender);
        let warded =
            if victim.has(StatusFeature::Ward) { self.ward_off(blow, (context.actor, target), amount) } else { None };
        let (amount, ward) = warded.map_or((amount, None), |(amount, ward)| (amount, Some(ward)));
        self.remove_bonuses(&temporary);
        RolledDamage { roll, amount, coefficient: numbers.share, ward }
    }

    /// The share that a unit is spared of whatever gets past its shields, true damage included.
    #[inline(always)]
    fn final_cut(&self, context: &EffectContext, target: UnitId) -> f64 {
        let own = self.totals(target)[Stat::FinalCut].share;
        let has_bonus = self.may_have_bonus(target, FINAL_CUT);
        at_most(if has_bonus { self.with_final_cut_bonuses(context, target, own) } else { own }, MAX_FINAL_CUT)
    }

    #[inline(never)]
    fn with_final_cut_bonuses(&self, context: &EffectContext, target: UnitId, own: f64) -> f64 {
        let mut temporary = TemporaryBonuses::new();
        self.collect_bonuses(&mut temporary, context, (target, Some(context.actor)), FINAL_CUT);
        temporary.iter().fold(own, |cut, (.., pair)| cut + pair.share)
    }

    /// Works a hit out again under the first ward that it is big enough for, and returns that with the ward.
    #[cold]
    #[inline(never)]
    fn ward_off(
        &mut self,
        blow: DamageInput,
        (attacker, target): (UnitId, UnitId),
        amount: f64,
    ) -> Option<(f64, Serial)> {
        let mut wards = self[target].held.iter().filter_map(|held| Some((held, held.status.ward.as_ref()?)));
        let (&ActiveStatus { serial, scale, .. }, ward) =
            wards.find(|(_, ward)| amount > ward.over.get() * self[target].max_hp)?;
        let reduction = self.scale(scale).pair(&ward.percent, &ward.flat, Measure::Stat(Stat::DamageReduction));
        let mut temporary = TemporaryBonuses::from_iter([(target, Stat::DamageReduction, reduction)]);
        self.apply_bonuses(&mut temporary);
        let amount = formula::damage(&blow, &self.profile(attacker), &self.profile(target));
        self.remove_bonuses(&temporary);
        Some((amount, serial))
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Deals one damaging hit, and breaks if it misses. Otherwise the context is left as the hit landed, with the damage as
    /// its amount.
    #[inline(never)]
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
        let RolledDamage { roll, mut amount, coefficient, ward } = self.state.roll_damage(hit, target, damage);
        if matches!(roll, Roll::Miss | Roll::Dodge) {
            self.take_plain_damage(hit, target, 0.0, roll);
            return ControlFlow::Break(());
        }
        if let Some(ward) = ward {
            self.end_statuses(hit, target, |held| held.serial == ward);
        }
        let doom = damage.doom || (self[hit.actor].is(Rule::Doom) && hit.technique.is_some());
        amount *= self.state.decay(hit, target, damage.decay) * self.state.scaled(damage.scale.as_ref(), hit);
        if doom && self[target].role == Role::Summon {
            amount *= 2.0;
        }
        if roll == Roll::Crit {
            hit.flags.insert(EffectFlag::Crit);
        }
        if roll == Roll::Block {
            hit.flags.insert(EffectFlag::Blocked);
        }
        if self[target].shield > 0.0 {
            hit.flags.insert(EffectFlag::OnShield);
        }

        let leeched = self.state.totals(target)[Stat::Leeched].share;
        let mut amount = whole(amount);
        if self[target].has(StatusFeature::Redirect) {
            amount = self.redirect(hit, target, amount);
        }
        let DamageTaken { lost, prevented } = self.take_damage(hit, target, IncomingDamage { amount, roll, doom });
        hit.amount = amount - prevented;
        if hit.is(EffectFlag::Technique) {
            self.count_victim(hit, target);
            let mut lifesteal = self.state.totals(hit.actor)[Stat::Lifesteal];
            lifesteal += Pair::share(damage.lifesteal.get() + leeched);
            if lifesteal != Pair::default() {
                self.steal_life(hit, lifesteal, lost, coefficient);
            }
            self.trigger(hit, target, TriggerEvent::Struck, Some(hit.actor));
        }
        ControlFlow::Continue(())
    }

    pub(super) fn true_damage(&mut self, context: &EffectContext, target: UnitId, amount: f64) {
        if amount >= 1.0 && self.state.is_alive(target) {
            let flags = (context.flags & EffectFlag::ELEMENTS) | EffectFlag::TrueDamage;
            self.take_plain_damage(
                &EffectContext { flags, technique: None, ..*context },
                target,
                whole(amount),
                Roll::True,
            );
        }
    }

    #[inline(never)]
    fn take_plain_damage(&mut self, context: &EffectContext, target: UnitId, amount: f64, roll: Roll) {
        self.take_damage(context, target, IncomingDamage { amount, roll, doom: false });
    }

    #[inline(always)]
    fn count_victim(&mut self, hit: &EffectContext, unit: UnitId) {
        let on_shield = hit.is(EffectFlag::OnShield);
        match self.state.victims[usize::from(hit.first_victim)..].iter_mut().find(|victim| victim.unit == unit) {
            Some(victim) => {
                victim.damage += hit.amount;
                victim.on_shield |= on_shield;
            }
            None => _ = self.state.victims.try_push(Victim { unit, damage: hit.amount, on_shield }),
        }
    }

    /// Lets the target's oldest guard take its part, and returns the rest.
    #[inline(never)]
    fn redirect(&mut self, hit: &EffectContext, target: UnitId, amount: f64) -> f64 {
        let mut guards = self[target].held.iter().filter_map(|held| Some((*held, held.status.redirect.as_ref()?)));
        let Some((held, redirect)) = guards.find(|(held, redirect)| {
            self.state.is_alive(held.creator)
                && held.creator != target
                && (hit.is(EffectFlag::Technique) || !redirect.techniques_only)
        }) else {
            return amount;
        };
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

    /// Damage goes through shields, then the final cut, then HP, and last of all any death save.
    #[inline(always)]
    fn take_damage(&mut self, context: &EffectContext, target: UnitId, mut incoming: IncomingDamage) -> DamageTaken {
        if !self.state.is_alive(target) {
            return DamageTaken::default();
        }
        if self[target].is(Rule::ShadowForm) {
            incoming.amount = 0.0;
            incoming.roll = Roll::Immune;
        }
        let ShieldSplit { absorbed, through: uncut, broke } = self.absorb(target, incoming);
        let cut = self.state.final_cut(context, target);
        let through = if cut == 0.0 { uncut } else { whole(uncut - uncut * cut) };
        let lost = at_most(through, self[target].hp);
        self[target].hp -= lost;
        self.emit(Event::Damage {
            by: context.actor,
            to: target,
            skill: context.label.into(),
            roll: incoming.roll,
            amount: (absorbed + through) as u64,
            absorbed: points(absorbed),
            lost: points(lost),
            vitals: self[target].vitals(),
        });
        let link = self[target].link;
        let (hp, max_hp) = (self[target].hp, self[target].max_hp);
        if self[target].hp < 1.0 {
            self.save_or_fall(&context.with_amount(through - lost), target);
        }
        if broke {
            self.end_statuses(context, target, |held| held.status.kind == StatusKind::Shield && held.amount < 1.0);
        }
        if lost > 0.0 {
            self.state.gain_fantasmia_for_loss(target, lost);
            let loss = || EffectContext { amount: lost, hp_fell: ((hp + lost) / max_hp, hp / max_hp), ..*context };
            self.report_loss(loss, target, Some(context.actor));
        }
        if let Some(link) = link {
            self.true_damage(&EffectContext { label: "Connection", ..*context }, link, through);
        }
        DamageTaken { lost, prevented: uncut - through }
    }

    /// Takes damage off a unit's shields. Timed shields are used up first, the oldest before the newer.
    #[inline(always)]
    fn absorb(&mut self, target: UnitId, IncomingDamage { amount, doom, .. }: IncomingDamage) -> ShieldSplit {
        let unit = &mut self[target];
        if unit.shield == 0.0 {
            return ShieldSplit { absorbed: 0.0, through: amount, broke: false };
        }
        let factor = if doom { 2.0 } else { 1.0 };
        let absorbed = at_most(unit.shield, amount * factor);
        let mut left = absorbed;
        let mut broke = false;
        'shields: for timed in [true, false] {
            let shields = unit.held.iter_mut().filter(|held| held.status.kind == StatusKind::Shield);
            for shield in shields.filter(|shield| shield.until_turn.is_some() == timed) {
                let part = at_most(shield.amount, left);
                shield.amount -= part;
                left -= part;
                broke |= shield.amount < 1.0;
                if left == 0.0 {
                    break 'shields;
                }
            }
        }
        unit.shield -= absorbed;
        ShieldSplit { absorbed, through: whole(amount - absorbed / factor), broke }
    }

    /// Takes a share of a unit's HP as a cost, but never its last point. Returns what was paid.
    pub(super) fn pay_hp(&mut self, context: &EffectContext, unit: UnitId, share: f64, of_max: bool) -> f64 {
        let hp = if of_max { self[unit].max_hp } else { self[unit].hp };
        let paid = whole(hp * share).min(self[unit].hp - 1.0);
        let before = self[unit].hp_share();
        self[unit].hp -= paid;
        self.emit(Event::Pay { unit, skill: context.label.into(), amount: paid as u64 });
        let hp_fell = (before, self[unit].hp_share());
        self.report_loss(|| EffectContext { amount: paid, hp_fell, ..*context }, unit, None);
        paid
    }

    #[inline(always)]
    fn report_loss(&mut self, loss: impl Fn() -> EffectContext, unit: UnitId, attacker: Option<UnitId>) {
        self.trigger_with(&loss, unit, TriggerEvent::LostHp, attacker);
        if !self.state.watchers.is_empty() && (self.state.fighters & self.state.living).contains(unit) {
            for ally in self.state.allies(unit) & self.state.watchers {
                self.trigger_with(&loss, ally, TriggerEvent::AllyLostHp, Some(unit));
            }
        }
    }
}
