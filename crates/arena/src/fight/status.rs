//! Adding and removing a unit's statuses, and what they add up to.

use super::held::{ActiveStatus, Place};
use super::state::UnitPlace;

use super::{ScaleId, State};
use crate::content::{Reapply, Rule, Scale, Status, StatusFeature, StatusGroup, StatusKind};
use crate::event::{Role, UnitId};
use crate::factors::Factors;
use crate::formula::{self, at_least, whole};
use crate::stat::{Pair, Stat, StatSet};

/// How a status lands this time.
#[derive(Clone, Copy)]
pub struct StatusApplication {
    pub stacks: u8,
    /// This replaces the status's own duration.
    pub turns: Option<u8>,
    pub amount: f64,
    /// The amount adds to that of a copy already held. Otherwise the larger stays.
    pub adds: bool,
}

impl StatusApplication {
    pub const ONE: Self = Self { stacks: 1, turns: None, amount: 0.0, adds: false };
}

impl State {
    pub(super) fn is_stronger(&self, scale: ScaleId, than: ScaleId) -> bool {
        self.scale(scale).strength() > self.scale(than).strength()
    }

    pub(super) fn stat_roll(&mut self, attacker: UnitId, target: UnitId, chance: f64) -> bool {
        let chance = chance * formula::effect_ratio(self.factors(attacker), self.factors(target));
        self.rolls.chance(chance)
    }

    /// Adds the status, or renews the copy that is held. Returns its place, or `None` if it does not land.
    #[inline(always)]
    pub(super) fn add_status(
        &mut self,
        (creator, scale): (UnitId, ScaleId),
        target: UnitId,
        status: &'static Status,
        application: StatusApplication,
    ) -> Option<Place> {
        let summary = &status.summary;
        let by_creator = summary.counts_creators_turns;
        let now = self[if by_creator { creator } else { target }].turns;
        if summary.is_in(StatusGroup::BoundToCreator) {
            self[creator].status_holders.set(target, true);
        }
        self.recipients[creator.place()].set(target, true);
        let (mut copy, mut stacks) = (None, 0u8);
        for place in self[target].held.places(StatusGroup::Near(summary.family)) {
            let held = &self[target].held[place];
            if held.status.summary.family == summary.family {
                stacks = stacks.saturating_add(held.stacks);
                if std::ptr::eq(held.status, status)
                    && (summary.is_shared || (held.creator, held.scale) == (creator, scale))
                {
                    copy = Some(place);
                }
            }
        }
        let room = status.stacks.map_or(1, |most| most.saturating_sub(stacks));
        let new = ActiveStatus {
            status,
            serial: self.next_serial(),
            creator,
            scale,
            stacks: application.stacks.min(room),
            until_turn: application.turns.or(status.turns).map(|turns| now.saturating_add(turns.into())),
            until_round: status.rounds.map(|rounds| self.round + u16::from(rounds)),
            amount: application.amount,
        };
        let place = match copy {
            Some(_) if status.reapply == Reapply::Never => return None,
            Some(place) => self.renew_status(target, place, new, application.adds, now),
            None if new.stacks == 0 || self[target].held.is_full() => return None,
            None => self.push_status(target, new),
        };
        Some(place)
    }

    #[inline(always)]
    fn push_status(&mut self, id: UnitId, held: ActiveStatus) -> Place {
        let (status, place) = (held.status, self[id].held.push(held));
        if status.summary.has_other_sums {
            self.sum_up(id, status);
        }
        let changed = status.summary.changes;
        if changed.is_empty() {
            return place;
        }
        if self[id].has(StatusFeature::Outrankable) || changed.contains(Stat::Hp) {
            self.refresh_stats(id, changed);
        } else {
            // It is the newest, so this is the last step of adding them all up again.
            let scale = &self.config.scales[usize::from(held.scale.0)];
            add_stats(&mut self.places[id.place()].factors, &held, scale, StatSet::ALL);
        }
        place
    }

    /// `now` is the turn of the unit whose clock the status counts.
    #[inline(always)]
    fn renew_status(&mut self, id: UnitId, place: Place, mut new: ActiveStatus, adds: bool, now: u16) -> Place {
        let (status, old) = (new.status, self[id].held[place]);
        let changed = status.summary.changes;
        new.serial = old.serial;
        new.stacks = if status.stacks.is_some() { old.stacks + new.stacks } else { 1 };
        new.amount = if adds { old.amount + new.amount } else { at_least(old.amount, new.amount) };
        let has_numbers = !(changed.is_empty() && status.bonuses.is_empty());
        if old.scale != new.scale && has_numbers && self.is_stronger(old.scale, new.scale) {
            new.scale = old.scale;
        }
        if status.reapply == Reapply::Extend {
            let left = old.until_turn.map_or(0, |end| end.saturating_sub(now));
            new.until_turn = new.until_turn.map(|end| end.saturating_add(left));
        }
        self[id].held[place] = new;
        let is_same =
            (old.stacks, old.scale, old.creator, old.amount) == (new.stacks, new.scale, new.creator, new.amount);
        if !is_same && status.summary.has_other_sums {
            self.sum_up(id, status);
        }
        if !changed.is_empty() && (!is_same || self[id].has(StatusFeature::Outrankable)) {
            self.refresh_stats(id, changed);
        }
        place
    }

    #[inline(always)]
    pub(super) fn remove_status(&mut self, id: UnitId, place: Place) -> ActiveStatus {
        let unit = &mut self[id];
        let held = unit.held.remove(place);
        let status = held.status;

        if !status.triggers.is_empty() {
            unit.counters.retain(|kept| kept.of.0 != held.serial);
        }
        if status.summary.has_other_sums {
            self.sum_up(id, status);
        }
        if !status.summary.changes.is_empty() {
            self.refresh_stats(id, status.summary.changes);
        }
        held
    }

    /// Works out again what a status has a part in, besides its holder's stats.
    #[inline(never)]
    fn sum_up(&mut self, id: UnitId, status: &Status) {
        if status.kind == StatusKind::Shield {
            self[id].add_up_shields();
        }
        if status.summary.flags.singles_out() {
            self.note_flags(id);
        }
        if !status.bonuses.is_empty() {
            self.list_bonuses(id);
        }
    }

    /// Works out again all that a unit's statuses add up to, after some that change these stats were changed in place.
    pub(super) fn refresh(&mut self, id: UnitId, changed: StatSet) {
        let unit = &mut self[id];
        unit.counters.retain(|kept| unit.held.of(StatusGroup::WithTriggers).any(|held| held.serial == kept.of.0));
        unit.add_up_shields();
        self.note_flags(id);
        self.list_bonuses(id);
        if !changed.is_empty() {
            self.refresh_stats(id, changed);
        }
    }

    /// Brings the sets of units that have some kind of status up to date.
    pub(super) fn note_flags(&mut self, id: UnitId) {
        let flags = self[id].held.flags;
        self.hidden.set(id, flags.hides());
        self.marked.set(id, flags.rules.contains(Rule::Marked));
        self.auras.set(id, flags.features.contains(StatusFeature::Aura));
        self.watchers.set(id, flags.watches());
    }

    pub(super) fn refresh_stats(&mut self, id: UnitId, mut changed: StatSet) {
        let UnitPlace { unit, factors } = &mut self.places[id.place()];
        // A status that is outranked may change other stats than the one that outranks it.
        if unit.has(StatusFeature::Outrankable) {
            for held in unit.held.of(StatusGroup::WithStats) {
                changed |= held.status.summary.changes;
            }
        }
        for stat in changed.iter() {
            if unit.role == Role::Fighter {
                factors.folded[stat] = unit.sheet.factors.folded[stat];
            } else {
                factors.set(stat, unit.base(stat));
            }
        }
        for held in unit.held.of(StatusGroup::WithStats).filter(|held| held.status.summary.changes.meets(changed)) {
            if held.status.outranked_by.as_ref().is_none_or(|stronger| unit.stacks(stronger.id()) == 0) {
                add_stats(factors, held, &self.config.scales[usize::from(held.scale.0)], changed);
            }
        }
        if changed.contains(Stat::Hp) {
            let max_hp = whole(factors.core(Stat::Hp));
            if max_hp != unit.max_hp {
                unit.hp = (unit.hp_share() * max_hp).round().max(unit.hp.min(1.0));
                unit.max_hp = max_hp;
            }
        }
    }
}

#[inline(always)]
fn add_stats(factors: &mut Factors, held: &ActiveStatus, scale: &Scale, wanted: StatSet) {
    let status = held.status;
    for (stat, amount) in status.stats.amounts.iter().filter(|(stat, _)| wanted.contains(*stat)) {
        factors.add(*stat, scale.stat(*stat, amount) * f64::from(held.stacks));
    }
    if status.movement != 0 && wanted.contains(Stat::Movement) {
        factors.add(Stat::Movement, Pair::flat(status.movement.into()));
    }
    if let Some(loan) = status.lends.as_ref().filter(|loan| wanted.contains(loan.stat)) {
        factors.add(loan.stat, Pair::flat(held.amount));
    }
}
