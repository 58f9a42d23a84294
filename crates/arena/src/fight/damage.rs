//! Damage on its way through shields to HP, and HP that is paid as a cost.

use ringside_engine::Sink;

use super::context::{EffectContext, EffectFlag};
use super::unit::Unit;
use super::{Fight, State};
use crate::content::{Rule, StatusGroup, TriggerEvent};
use crate::event::{Event, Roll, UnitId};
use crate::formula::{at_most, points, whole};
use crate::stat::{Stat, StatSet};

/// Cuts such as Indomitable's prevent at most this share of a hit between them.
const MAX_FINAL_CUT: f64 = 0.9;
const FINAL_CUT: StatSet = StatSet::of(&[Stat::FinalCut]);

/// Damage on its way to a unit.
#[derive(Clone, Copy)]
pub struct IncomingDamage {
    pub amount: f64,
    pub roll: Roll,
    /// Doom damage counts double against shields.
    pub doom: bool,
}

/// What shields took of some damage and what got through, and whether any of them is used up.
struct ShieldSplit {
    absorbed: f64,
    through: f64,
    broke: bool,
}

/// What some damage cost in HP, and how much of it a final cut prevented.
#[derive(Default)]
pub struct DamageTaken {
    pub lost: f64,
    pub prevented: f64,
}

impl State {
    #[cold]
    #[inline(never)]
    fn final_cut_bonus(&self, context: &EffectContext, target: UnitId) -> f64 {
        self.bonus_on(Stat::FinalCut, context, target, Some(context.actor)).share
    }

    /// Returns what is left of some damage that got past a unit's shields, true damage included, after its final cut.
    #[inline(always)]
    fn after_final_cut(&self, context: &EffectContext, target: UnitId, amount: f64) -> f64 {
        let mut cut = self.factors(target).share(Stat::FinalCut);
        if self.may_have_bonus(target, FINAL_CUT) {
            cut += self.final_cut_bonus(context, target);
        }
        if cut == 0.0 { amount } else { whole(amount - amount * at_most(cut, MAX_FINAL_CUT)) }
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    pub(super) fn true_damage(&mut self, context: &EffectContext, target: UnitId, amount: f64) {
        if amount >= 1.0 && self.state.is_alive(target) {
            let flags = (context.flags & EffectFlag::ELEMENTS) | EffectFlag::TrueDamage;
            self.take_plain_damage(&EffectContext { flags, ..*context }, target, whole(amount), Roll::True);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn take_plain_damage(&mut self, context: &EffectContext, target: UnitId, amount: f64, roll: Roll) {
        self.take_damage(context, target, IncomingDamage { amount, roll, doom: false });
    }

    /// Damage goes through shields, then the final cut, then HP, and last of all any death save.
    #[inline(always)]
    pub(super) fn take_damage(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        mut incoming: IncomingDamage,
    ) -> DamageTaken {
        if !self.state.is_alive(target) {
            return DamageTaken::default();
        }
        if self[target].is(Rule::ShadowForm) {
            incoming.amount = 0.0;
            incoming.roll = Roll::Immune;
        }
        let ShieldSplit { absorbed, through: uncut, broke } = self[target].absorb(incoming);
        let through = self.state.after_final_cut(context, target, uncut);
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
        let taken = DamageTaken { lost, prevented: uncut - through };
        let unit = &self[target];
        let is_watched = unit.listens(TriggerEvent::LostHp) || !self.state.watchers.is_empty();
        if unit.hp < 1.0 || broke || is_watched || unit.link.is_some() {
            self.follow_up_damage(context, target, (lost, through), broke);
        } else {
            self.state.gain_fantasmia_for_loss(target, lost);
        }
        taken
    }

    #[cold]
    #[inline(never)]
    fn follow_up_damage(&mut self, context: &EffectContext, target: UnitId, (lost, through): (f64, f64), broke: bool) {
        let Unit { link, hp, max_hp, .. } = self[target];
        if hp < 1.0 {
            self.save_or_fall(&context.with_amount(through - lost), target);
        }
        if broke {
            self.end_statuses(context, target, StatusGroup::Shields, |held| held.amount < 1.0);
        }
        if lost > 0.0 {
            self.state.gain_fantasmia_for_loss(target, lost);
            let loss = || EffectContext { amount: lost, hp_fell: ((hp + lost) / max_hp, hp / max_hp), ..*context };
            self.report_loss(loss, target, Some(context.actor));
        }
        if let Some(link) = link {
            self.true_damage(&EffectContext { label: "Connection", ..*context }, link, through);
        }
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

impl Unit {
    /// Takes damage off its shields.
    #[inline(always)]
    fn absorb(&mut self, IncomingDamage { amount, doom, .. }: IncomingDamage) -> ShieldSplit {
        if self.shield <= 0.0 {
            return ShieldSplit { absorbed: 0.0, through: amount, broke: false };
        }
        let factor = if doom { 2.0 } else { 1.0 };
        let absorbed = at_most(self.shield, amount * factor);
        self.shield -= absorbed;
        let shields = self.held.places(StatusGroup::Shields);
        let broke = match shields.first().filter(|_| !shields.has_several()) {
            Some(place) => {
                let pool = self.held.amount_mut(place);
                *pool -= absorbed;
                *pool < 1.0
            }
            None => self.drain_shields(absorbed),
        };
        ShieldSplit { absorbed, through: whole(amount - absorbed / factor), broke }
    }

    /// Timed shields are used up first, the oldest before the newer. Returns true if any is.
    #[cold]
    #[inline(never)]
    fn drain_shields(&mut self, mut left: f64) -> bool {
        let mut broke = false;
        for timed in [true, false] {
            for place in self.held.filter(StatusGroup::Shields, |shield| shield.until_turn.is_some() == timed) {
                let pool = self.held.amount_mut(place);
                let part = at_most(*pool, left);
                *pool -= part;
                left -= part;
                broke |= *pool < 1.0;
                if left == 0.0 {
                    return broke;
                }
            }
        }
        broke
    }
}
