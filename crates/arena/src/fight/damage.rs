//! A damaging hit: its rolls, its size, and its way through guards and shields to HP.

use ringside_engine::Sink;

use super::bonus::TemporaryBonuses;
use super::cast::Victim;
use super::context::{EffectContext, EffectFlag};
use super::unit::{ActiveStatus, RepeatCount};
use super::{Fight, Serial, State};
use crate::content::{Basis, Damage, Decay, Measure, Rule, StatusFeature, StatusKind, TriggerEvent};
use crate::event::{Event, Role, Roll, UnitId};
use crate::formula::{self, DamageInput, whole};
use crate::stat::{Pair, Stat, StatSet};

/// Cuts such as Indomitable's prevent at most this share of a hit between them.
const MAX_FINAL_CUT: f64 = 0.9;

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

    fn roll_damage(&mut self, context: &EffectContext, target: UnitId, damage: &Damage) -> RolledDamage {
        let mut temporary = TemporaryBonuses::new();
        self.collect_bonuses(&mut temporary, context, (context.actor, Some(target)), formula::OFFENCE);
        self.collect_bonuses(&mut temporary, context, (target, Some(context.actor)), formula::DEFENCE);
        // The flat modifiers follow the coefficient, so that of any other basis is the one that this much ATK would need.
        let other_basis =
            damage.of.filter(|of| !matches!(of, Basis::Atk | Basis::Def)).map(|of| self.basis(context, target, of));
        self.apply_bonuses(&mut temporary);
        let attacker = self.units[context.actor.index()].profile();
        let defender = self.units[target.index()].profile();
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
        numbers.share *= other_basis.map_or(1.0, |basis| basis / stat);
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
        let mut amount = formula::damage(&blow, &attacker, &defender);
        let ward = if victim.has(StatusFeature::Ward) {
            self.ward_off(&blow, (context.actor, target), &mut amount)
        } else {
            None
        };
        self.remove_bonuses(&temporary);
        RolledDamage { roll, amount, coefficient: numbers.share, ward }
    }

    /// The share that a unit is spared of whatever gets past its shields, true damage included.
    #[inline]
    fn final_cut(&self, context: &EffectContext, target: UnitId) -> f64 {
        let mut temporary = TemporaryBonuses::new();
        self.collect_bonuses(&mut temporary, context, (target, Some(context.actor)), StatSet::of(&[Stat::FinalCut]));
        let cut = temporary.iter().fold(self[target].totals[Stat::FinalCut].share, |cut, (.., pair)| cut + pair.share);
        cut.min(MAX_FINAL_CUT)
    }

    /// Works a hit out again under the first ward that it is big enough for, and returns that ward.
    fn ward_off(
        &mut self,
        blow: &DamageInput,
        (attacker, target): (UnitId, UnitId),
        amount: &mut f64,
    ) -> Option<Serial> {
        let mut wards = self[target].held.iter().filter_map(|held| Some((held, held.status.ward.as_ref()?)));
        let (&ActiveStatus { serial, scale, .. }, ward) =
            wards.find(|(_, ward)| *amount > ward.over.get() * self[target].max_hp)?;
        let reduction = self.scale(scale).pair(&ward.percent, &ward.flat, Measure::Stat(Stat::DamageReduction));
        let mut temporary = TemporaryBonuses::from_iter([(target, Stat::DamageReduction, reduction)]);
        self.apply_bonuses(&mut temporary);
        *amount = formula::damage(blow, &self[attacker].profile(), &self[target].profile());
        self.remove_bonuses(&temporary);
        Some(serial)
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Deals one damaging hit. Returns its context as it landed, with the damage as the amount, or `None` if it missed.
    pub(super) fn strike(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        damage: &'static Damage,
    ) -> Option<EffectContext> {
        let mut hit = EffectContext { element: damage.element.unwrap_or(context.element), ..*context };
        hit.flags -= EffectFlag::Crit | EffectFlag::Blocked | EffectFlag::OnShield;
        let RolledDamage { roll, mut amount, coefficient, ward } = self.state.roll_damage(&hit, target, damage);
        if matches!(roll, Roll::Miss | Roll::Dodge) {
            self.take_damage(&hit, target, IncomingDamage { amount: 0.0, roll, doom: false });
            return None;
        }
        if let Some(ward) = ward {
            self.end_statuses(&hit, target, |held| held.serial == ward);
        }
        let doom = damage.doom || (context.technique.is_some() && self[context.actor].is(Rule::Doom));
        amount *= self.state.decay(context, target, damage.decay)
            * damage.scale.as_ref().map_or(1.0, |by| self.state.factor(by, context));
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

        let leeched = self[target].profile().share(Stat::Leeched);
        let amount = self.redirect(&hit, target, whole(amount));
        let DamageTaken { lost, prevented } = self.take_damage(&hit, target, IncomingDamage { amount, roll, doom });
        hit.amount = amount - prevented;
        if hit.is(EffectFlag::Technique) {
            self.count_victim(&hit, target);
            let mut lifesteal = self[hit.actor].profile().get(Stat::Lifesteal);
            lifesteal += Pair::share(damage.lifesteal.get() + leeched);
            self.steal_life(&hit, lifesteal, lost, coefficient);
            self.trigger(&hit, target, TriggerEvent::Struck, Some(hit.actor));
        }
        Some(hit)
    }

    pub(super) fn true_damage(&mut self, context: &EffectContext, target: UnitId, amount: f64) {
        let context = EffectContext { flags: EffectFlag::TrueDamage.into(), technique: None, ..*context };
        if amount >= 1.0 && self.state.is_alive(target) {
            self.take_damage(&context, target, IncomingDamage { amount: whole(amount), roll: Roll::True, doom: false });
        }
    }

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
    fn redirect(&mut self, hit: &EffectContext, target: UnitId, amount: f64) -> f64 {
        if !self[target].has(StatusFeature::Redirect) {
            return amount;
        }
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
    fn take_damage(&mut self, context: &EffectContext, target: UnitId, mut incoming: IncomingDamage) -> DamageTaken {
        if !self.state.is_alive(target) {
            return DamageTaken::default();
        }
        if self[target].is(Rule::ShadowForm) {
            incoming.amount = 0.0;
            incoming.roll = Roll::Immune;
        }
        let ShieldSplit { absorbed, through: uncut, broke } = self.absorb(target, incoming);
        let through = whole(uncut - uncut * self.state.final_cut(context, target));
        let lost = through.min(self[target].hp);
        self[target].hp -= lost;
        self.emit(Event::Damage {
            by: context.actor,
            to: target,
            skill: context.label.into(),
            roll: incoming.roll,
            amount: (absorbed + through) as u64,
            absorbed: absorbed as u64,
            lost: lost as u64,
            vitals: self[target].vitals(),
        });
        let link = self[target].link;
        let hp_fell = ((self[target].hp + lost) / self[target].max_hp, self[target].hp_share());
        if self[target].hp < 1.0 {
            self.save_or_fall(&context.with_amount(through - lost), target);
        }
        if broke {
            self.end_statuses(context, target, |held| held.status.kind == StatusKind::Shield && held.amount < 1.0);
        }
        if lost > 0.0 {
            self.state.gain_fantasmia_for_loss(target, lost);
            self.report_loss(&EffectContext { amount: lost, hp_fell, ..*context }, target, Some(context.actor));
        }
        if let Some(link) = link {
            self.true_damage(&EffectContext { label: "Connection", ..*context }, link, through);
        }
        DamageTaken { lost, prevented: uncut - through }
    }

    /// Takes damage off a unit's shields. Timed shields are used up first, the oldest before the newer.
    fn absorb(&mut self, target: UnitId, IncomingDamage { amount, doom, .. }: IncomingDamage) -> ShieldSplit {
        let unit = &mut self[target];
        if unit.shield == 0.0 {
            return ShieldSplit { absorbed: 0.0, through: amount, broke: false };
        }
        let factor = if doom { 2.0 } else { 1.0 };
        let absorbed = unit.shield.min(amount * factor);
        let mut left = absorbed;
        let mut broke = false;
        'shields: for timed in [true, false] {
            let shields = unit.held.iter_mut().filter(|held| held.status.kind == StatusKind::Shield);
            for shield in shields.filter(|shield| shield.until_turn.is_some() == timed) {
                let part = shield.amount.min(left);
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
        self.report_loss(&EffectContext { amount: paid, hp_fell, ..*context }, unit, None);
        paid
    }

    #[inline]
    fn report_loss(&mut self, loss: &EffectContext, unit: UnitId, attacker: Option<UnitId>) {
        self.trigger(loss, unit, TriggerEvent::LostHp, attacker);
        if self.state.fighters.contains(unit) && self.state.is_alive(unit) {
            for ally in self.state.allies(unit) & self.state.watchers {
                self.trigger(loss, ally, TriggerEvent::AllyLostHp, Some(unit));
            }
        }
    }
}
