//! The statuses that a unit holds, and what they add up to.

use super::trigger::SIDE_WIDE_MOMENTS;
use super::unit::{ActiveStatus, MAX_HELD, Unit};
use super::{MAX_UNITS, ScaleId, State};
use crate::content::{
    DurationClock, Reapply, Rule, Scale, Status, StatusFeature, StatusFlags, StatusKind, TriggerEvent,
};
use crate::event::UnitId;
use crate::formula;
use crate::stat::{Stat, StatSet, Stats};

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
        let chance = chance * formula::effect_ratio(&self.profile(attacker), &self.profile(target));
        self.rolls.chance(chance)
    }

    /// Adds the status, or renews the copy that is held. Returns its place, or `None` if it does not land.
    #[inline]
    pub(super) fn add_status(
        &mut self,
        (creator, scale): (UnitId, ScaleId),
        target: UnitId,
        status: &'static Status,
        application: StatusApplication,
    ) -> Option<usize> {
        let summary = &status.summary;
        let by_creator = matches!(status.counted, DurationClock::CreatorEnd | DurationClock::CreatorStart);
        let now = self[if by_creator { creator } else { target }].turns;
        if by_creator || summary.flags.rules.contains(Rule::EndsWithCreator) {
            self[creator].status_holders.set(target, true);
        }
        self.recipients[creator.index() % MAX_UNITS].set(target, true);
        let room = status.stacks.map_or(1, |most| most.saturating_sub(self[target].stacks(summary.family)));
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
        let shared = matches!(status.reapply, Reapply::Refresh | Reapply::Never) && status.kind != StatusKind::Shield;
        let is_copy = |held: &ActiveStatus| {
            std::ptr::eq(held.status, status) && (shared || (held.creator, held.scale) == (creator, scale))
        };
        let may_have = self[target].flags.families & summary.flags.families != 0;
        let place = match if may_have { self[target].held.iter().rposition(is_copy) } else { None } {
            Some(_) if status.reapply == Reapply::Never => return None,
            Some(index) => self.renew_status(target, index, new, application.adds, now),
            None if new.stacks == 0 || self[target].held.len() >= MAX_HELD => return None,
            None => self.push_status(target, new),
        };
        if status.kind == StatusKind::Shield {
            self[target].add_up_shields();
        }
        Some(place)
    }

    #[inline(always)]
    fn push_status(&mut self, id: UnitId, held: ActiveStatus) -> usize {
        let (status, unit) = (held.status, &mut self[id]);
        let place = unit.held.len();
        unit.held.push(held);
        unit.flags |= status.summary.flags;
        unit.count_status(status, 1);
        if is_noted(status.summary.flags) {
            self.note_flags(id);
        }
        if !status.bonuses.is_empty() {
            self.list_bonuses(id);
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
            add_stats(
                &mut self.totals[id.index() % MAX_UNITS],
                &self.units[id.index() % MAX_UNITS].held[place],
                scale,
                StatSet::ALL,
            );
        }
        place
    }

    /// `now` is the turn of the unit whose clock the status counts.
    #[inline(always)]
    fn renew_status(&mut self, id: UnitId, index: usize, mut new: ActiveStatus, adds: bool, now: u16) -> usize {
        let (status, old) = (new.status, self[id].held[index]);
        let changed = status.summary.changes;
        new.serial = old.serial;
        new.stacks = if status.stacks.is_some() { old.stacks + new.stacks } else { 1 };
        new.amount = if adds { old.amount + new.amount } else { old.amount.max(new.amount) };
        let has_numbers = !(changed.is_empty() && status.bonuses.is_empty());
        if old.scale != new.scale && has_numbers && self.is_stronger(old.scale, new.scale) {
            new.scale = old.scale;
        }
        if status.reapply == Reapply::Extend {
            let left = old.until_turn.map_or(0, |end| end.saturating_sub(now));
            new.until_turn = new.until_turn.map(|end| end.saturating_add(left));
        }
        self[id].held[index] = new;
        let is_same =
            (old.stacks, old.scale, old.creator, old.amount) == (new.stacks, new.scale, new.creator, new.amount);
        if !is_same && !status.bonuses.is_empty() {
            self.list_bonuses(id);
        }
        if !changed.is_empty() && (!is_same || self[id].has(StatusFeature::Outrankable)) {
            self.refresh_stats(id, changed);
        }
        index
    }

    pub(super) fn remove_status(&mut self, id: UnitId, index: usize) -> ActiveStatus {
        let unit = &mut self[id];
        let held = unit.held.remove(index);
        let status = held.status;
        unit.flags = flags_of(unit);
        unit.count_status(status, -1);
        if !status.triggers.is_empty() {
            unit.counters.retain(|kept| kept.of.0 != held.serial);
        }
        if status.kind == StatusKind::Shield {
            unit.add_up_shields();
        }
        if is_noted(status.summary.flags) {
            self.note_flags(id);
        }
        if !status.bonuses.is_empty() {
            self.list_bonuses(id);
        }
        if !status.summary.changes.is_empty() {
            self.refresh_stats(id, status.summary.changes);
        }
        held
    }

    /// Works out again all that a unit's statuses add up to, after some that change these stats were changed in place.
    pub(super) fn refresh(&mut self, id: UnitId, changed: StatSet) {
        let unit = &mut self[id];
        unit.flags = flags_of(unit);
        (unit.buffs, unit.listeners) = (0, [0; TriggerEvent::COUNT]);
        for index in 0..unit.held.len() {
            unit.count_status(unit.held[index].status, 1);
        }
        unit.counters.retain(|kept| unit.held.iter().any(|held| held.serial == kept.of.0));
        unit.add_up_shields();
        self.note_flags(id);
        self.list_bonuses(id);
        if !changed.is_empty() {
            self.refresh_stats(id, changed);
        }
    }

    /// Brings the sets of units that have some kind of status up to date.
    pub(super) fn note_flags(&mut self, id: UnitId) {
        let flags = self[id].flags;
        self.hidden.set(id, hides(flags));
        self.auras.set(id, flags.features.contains(StatusFeature::Aura));
        self.watchers.set(id, watches(flags));
    }

    pub(super) fn refresh_stats(&mut self, id: UnitId, mut changed: StatSet) {
        let (unit, totals) = (&mut self.units[id.index() % MAX_UNITS], &mut self.totals[id.index() % MAX_UNITS]);
        // A status that is outranked may change other stats than the one that outranks it.
        if unit.has(StatusFeature::Outrankable) {
            for held in &unit.held {
                changed |= held.status.summary.changes;
            }
        }
        for stat in changed.iter() {
            totals[stat] = unit.base(stat);
        }
        for held in unit.held.iter().filter(|held| held.status.summary.changes.meets(changed)) {
            if held.status.outranked_by.as_ref().is_none_or(|stronger| unit.stacks(stronger.id()) == 0) {
                add_stats(totals, held, &self.config.scales[usize::from(held.scale.0)], changed);
            }
        }
        if changed.contains(Stat::Hp) {
            let max_hp = unit.profile(totals).core(Stat::Hp).floor();
            if max_hp != unit.max_hp {
                unit.hp = (unit.hp_share() * max_hp).round().max(unit.hp.min(1.0));
                unit.max_hp = max_hp;
            }
        }
    }
}

#[inline(always)]
fn add_stats(totals: &mut Stats, held: &ActiveStatus, scale: &Scale, wanted: StatSet) {
    let status = held.status;
    for (stat, amount) in status.stats.amounts.iter().filter(|(stat, _)| wanted.contains(*stat)) {
        totals[*stat] += scale.stat(*stat, amount) * f64::from(held.stacks);
    }
    if status.movement != 0 && wanted.contains(Stat::Movement) {
        totals[Stat::Movement].flat += f64::from(status.movement);
    }
    if let Some(loan) = status.lends.as_ref().filter(|loan| wanted.contains(loan.stat)) {
        totals[loan.stat].flat += held.amount;
    }
}

#[inline]
fn flags_of(unit: &Unit) -> StatusFlags {
    let mut flags = StatusFlags::default();
    for held in &unit.held {
        flags |= held.status.summary.flags;
    }
    flags
}

#[inline]
fn hides(flags: StatusFlags) -> bool {
    !flags.rules.is_disjoint(Rule::Stealth | Rule::ShadowForm)
}

#[inline]
fn watches(flags: StatusFlags) -> bool {
    !flags.listens.is_disjoint(SIDE_WIDE_MOMENTS)
}

/// Whether a status has a say in any of the sets of units.
#[inline]
fn is_noted(flags: StatusFlags) -> bool {
    hides(flags) || watches(flags) || flags.features.contains(StatusFeature::Aura)
}
