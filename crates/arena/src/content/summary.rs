//! What loading works out about a status, so that a fight need not.

use std::ops::BitOrAssign;

use enumset::{EnumSet, EnumSetType};

use super::effect::Effect;
use super::hit::Hit;
use super::link::{Family, StatusId};
use super::status::{DurationClock, Rule, Status, StatusKind, Trigger, TriggerEvent};
use crate::stat::{Stat, StatSet};

/// What loading works out about a status, so that a fight need not.
#[derive(Debug, Default)]
pub struct StatusSummary {
    pub id: StatusId,
    pub family: Family,
    pub flags: StatusFlags,
    /// The stats that it changes for as long as it is held.
    pub changes: StatSet,
    pub(super) label: Box<str>,
    pub(super) source: Box<str>,
}

/// Flags for what a status contains, so that a fight can skip needless searches. Those of a unit's statuses add up.
#[derive(Debug, Clone, Copy, Default)]
pub struct StatusFlags {
    pub listens: EnumSet<TriggerEvent>,
    pub rules: EnumSet<Rule>,
    pub features: EnumSet<StatusFeature>,
    /// The stats of its bonuses, auras aside.
    pub bonuses: StatSet,
    /// A bit that its family shares with a few others.
    pub families: u64,
}

/// A feature that a status may have, such as a shield, an aura or the clock that it runs on.
#[derive(Debug, EnumSetType)]
pub enum StatusFeature {
    Shield,
    Harm,
    Aura,
    Ward,
    Redirect,
    RoundLimit,
    Outrankable,
    /// One of its bonuses counts as a buff while it applies.
    BuffBonus,
    ChangesHeals,
    HolderEnd,
    HolderStart,
    CreatorEnd,
    CreatorStart,
    Cast,
}

impl From<DurationClock> for StatusFeature {
    #[inline]
    fn from(clock: DurationClock) -> Self {
        match clock {
            DurationClock::HolderEnd => Self::HolderEnd,
            DurationClock::HolderStart => Self::HolderStart,
            DurationClock::CreatorEnd => Self::CreatorEnd,
            DurationClock::CreatorStart => Self::CreatorStart,
            DurationClock::Cast => Self::Cast,
        }
    }
}

impl BitOrAssign for StatusFlags {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.listens |= other.listens;
        self.rules |= other.rules;
        self.features |= other.features;
        self.bonuses |= other.bonuses;
        self.families |= other.families;
    }
}

impl Family {
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

impl StatusSummary {
    /// `family_of` numbers a family by its name.
    pub(super) fn new(status: &Status, id: StatusId, family_of: impl FnOnce(&str) -> Family) -> Self {
        let (label, rest) = status.name.split_once(" (").unwrap_or((&status.name, ""));
        let source = if status.kind == StatusKind::Shield { rest.strip_suffix(')').unwrap_or(label) } else { label };
        // A passive keeps to itself, even where a status that it grants shares its name.
        let family = family_of(if status.kind == StatusKind::Passive { &status.name } else { label });
        let features = [
            (StatusFeature::Shield, status.kind == StatusKind::Shield),
            (StatusFeature::Harm, status.is_harmful()),
            (StatusFeature::Aura, status.bonuses.iter().any(|bonus| bonus.aura.is_some())),
            (StatusFeature::Ward, status.ward.is_some()),
            (StatusFeature::Redirect, status.redirect.is_some()),
            (StatusFeature::Outrankable, status.outranked_by.is_some()),
            (
                StatusFeature::BuffBonus,
                status.kind != StatusKind::Buff && status.bonuses.iter().any(|bonus| bonus.buff),
            ),
            (StatusFeature::ChangesHeals, status.heals_become.is_some()),
            (StatusFeature::RoundLimit, status.rounds.is_some()),
            (status.counted.into(), status.kind != StatusKind::Passive || status.turns.is_some()),
        ];
        let bonuses = status.bonuses.iter().filter(|bonus| bonus.aura.is_none());
        let flags = StatusFlags {
            listens: status.triggers.iter().map(|trigger| trigger.event).collect(),
            rules: status.rules.iter().copied().collect(),
            features: features.into_iter().filter(|&(_, has)| has).map(|(feature, _)| feature).collect(),
            bonuses: bonuses.flat_map(|bonus| bonus.stats.touched.iter()).collect(),
            families: family.bit(),
        };
        let mut changes = status.stats.touched;
        if let Some(loan) = &status.lends {
            changes |= StatSet::of(&[loan.stat]);
        }
        if status.movement != 0 {
            changes |= StatSet::of(&[Stat::Movement]);
        }
        Self { id, family, flags, changes, label: label.into(), source: source.into() }
    }
}

impl Trigger {
    /// Fills in what loading works out about it.
    pub(super) fn summarize(&mut self, place: u8) {
        let effects = || self.hits.iter().flat_map(Hit::effects);
        let is_turned = |effect: &Effect| {
            matches!(
                effect,
                Effect::Burst(_)
                    | Effect::Burn { .. }
                    | Effect::Spirits { .. }
                    | Effect::Summon { .. }
                    | Effect::Push(_)
                    | Effect::Pull(_)
            )
        };
        self.needs_heading = self.hits.iter().any(|hit| hit.to.needs_area()) || effects().any(is_turned);
        self.needs_cast = effects().any(|effect| matches!(effect, Effect::Damage(_) | Effect::Heal(_)));
        self.is_counted =
            self.every != 1 || self.every_hp.is_some() || self.limit.is_some() || self.per_battle.is_some();
        self.is_plain = !self.is_counted && !self.when.needs_state && self.scale.is_none();
        self.place = place;
    }
}
