//! What loading works out about a status, so that a fight need not.

use std::ops::BitOrAssign;

use enumset::{EnumSet, EnumSetType};

use super::condition::{EffectFlag, Reading};
use super::effect::Effect;
use super::hit::Hit;
use super::link::{Family, StatusId};
use super::status::{Bonus, DurationClock, Reapply, Rule, Status, StatusKind, Trigger, TriggerEvent};
use crate::stat::{Stat, StatSet};

/// What loading works out about a status, so that a fight need not.
#[derive(Debug, Default)]
pub struct StatusSummary {
    pub id: StatusId,
    pub family: Family,
    pub flags: StatusFlags,
    /// The groups that a unit files it under, as one bit for each [`StatusGroup::number`].
    pub groups: u64,
    /// The stats that it changes for as long as it is held.
    pub changes: StatSet,
    /// Whether it counts the turns of whoever applied it.
    pub counts_creators_turns: bool,
    /// Whether a unit holds one copy of it, whoever applies it.
    pub is_shared: bool,
    /// Whether it has a part in its holder's shield or bonuses, or singles its holder out.
    pub has_other_sums: bool,
    /// What those of its bonuses read that count as buffs.
    pub buffs_read: EnumSet<Reading>,
    pub(super) label: Box<str>,
    pub(super) source: Box<str>,
}

/// Flags for what a status does, so that a fight can skip needless searches. Those of a unit's statuses add up.
#[derive(Debug, Clone, Copy, Default)]
pub struct StatusFlags {
    pub listens: EnumSet<TriggerEvent>,
    pub rules: EnumSet<Rule>,
    pub features: EnumSet<StatusFeature>,
}

/// Something that few statuses do.
#[derive(Debug, EnumSetType)]
pub enum StatusFeature {
    Aura,
    Ward,
    Redirect,
    RoundLimit,
    Outrankable,
    ChangesHeals,
}

/// A kind of status that a fight looks for among those of a unit.
#[derive(Debug, Clone, Copy)]
pub enum StatusGroup {
    All,
    Buffs,
    /// Debuffs and ailments.
    Harmful,
    Shields,
    /// Those that change stats for as long as they are held.
    WithStats,
    WithBonuses,
    /// Those that are no buffs, but have a bonus that counts as one while it applies.
    WithBuffBonus,
    WithTriggers,
    /// Those that have a rule or a feature.
    WithRules,
    /// Those that end when whoever applied them falls.
    BoundToCreator,
    /// Those that may run out on this clock.
    Timed(DurationClock),
    /// The members of a family, and those of a few other families with them.
    Near(Family),
    /// Those that listen for a moment, and those that listen for a few others with them.
    Listening(TriggerEvent),
}

impl StatusGroup {
    pub const COUNT: usize = 42;

    #[inline(always)]
    pub fn number(self) -> usize {
        match self {
            Self::All => 0,
            Self::Buffs => 1,
            Self::Harmful => 2,
            Self::Shields => 3,
            Self::WithStats => 4,
            Self::WithBonuses => 5,
            Self::WithBuffBonus => 6,
            Self::WithTriggers => 7,
            Self::WithRules => 8,
            Self::BoundToCreator => 9,
            Self::Timed(clock) => 10 + clock as usize,
            Self::Near(family) => 15 + usize::from(family.0) % 16,
            Self::Listening(moment) => 31 + moment as usize % 11,
        }
    }
}

impl StatusFlags {
    #[inline]
    pub fn hides(self) -> bool {
        !self.rules.is_disjoint(Rule::Stealth | Rule::ShadowForm)
    }

    /// Whether it listens for any of the moments that are told to a whole side.
    #[inline]
    pub fn watches(self) -> bool {
        use TriggerEvent::*;
        !self.listens.is_disjoint(AllyTurnStart | AllyLostHp | AllyLethal | EnemyMoved | EnemyCast | EnemyTurnEnd)
    }

    /// Whether it puts its holder in one of the sets of units that a fight keeps.
    #[inline]
    pub fn singles_out(self) -> bool {
        self.hides()
            || self.watches()
            || self.rules.contains(Rule::Marked)
            || self.features.contains(StatusFeature::Aura)
    }
}

impl BitOrAssign for StatusFlags {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.listens |= other.listens;
        self.rules |= other.rules;
        self.features |= other.features;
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
            (StatusFeature::Aura, status.bonuses.iter().any(|bonus| bonus.aura.is_some())),
            (StatusFeature::Ward, status.ward.is_some()),
            (StatusFeature::Redirect, status.redirect.is_some()),
            (StatusFeature::Outrankable, status.outranked_by.is_some()),
            (StatusFeature::ChangesHeals, status.heals_become.is_some()),
            (StatusFeature::RoundLimit, status.rounds.is_some()),
        ];
        let flags = StatusFlags {
            listens: status.triggers.iter().map(|trigger| trigger.event).collect(),
            rules: status.rules.iter().copied().collect(),
            features: chosen(features).collect(),
        };
        let mut changes = status.stats.touched;
        if let Some(loan) = &status.lends {
            changes |= StatSet::of(&[loan.stat]);
        }
        if status.movement != 0 {
            changes |= StatSet::of(&[Stat::Movement]);
        }
        let counts_creators_turns = matches!(status.counted, DurationClock::CreatorEnd | DurationClock::CreatorStart);
        let is_buff = status.kind == StatusKind::Buff;
        let groups = [
            (StatusGroup::All, true),
            (StatusGroup::Buffs, is_buff),
            (StatusGroup::Harmful, status.is_harmful()),
            (StatusGroup::Shields, status.kind == StatusKind::Shield),
            (StatusGroup::WithStats, !changes.is_empty()),
            (StatusGroup::WithBonuses, !status.bonuses.is_empty()),
            (StatusGroup::WithBuffBonus, !is_buff && status.bonuses.iter().any(|bonus| bonus.buff)),
            (StatusGroup::WithTriggers, !status.triggers.is_empty()),
            (StatusGroup::WithRules, !(flags.rules.is_empty() && flags.features.is_empty())),
            (StatusGroup::Timed(status.counted), status.kind != StatusKind::Passive || status.turns.is_some()),
            (StatusGroup::BoundToCreator, counts_creators_turns || flags.rules.contains(Rule::EndsWithCreator)),
            (StatusGroup::Near(family), true),
        ];
        let groups = chosen(groups).chain(flags.listens.iter().map(StatusGroup::Listening));
        Self {
            id,
            family,
            flags,
            groups: groups.fold(0, |all, group| all | 1 << group.number()),
            changes,
            counts_creators_turns,
            is_shared: matches!(status.reapply, Reapply::Refresh | Reapply::Never) && status.kind != StatusKind::Shield,
            buffs_read: status.bonuses.iter().filter(|bonus| bonus.buff).flat_map(|bonus| bonus.reads).collect(),
            has_other_sums: status.kind == StatusKind::Shield || !status.bonuses.is_empty() || flags.singles_out(),
            label: label.into(),
            source: source.into(),
        }
    }

    #[inline(always)]
    pub fn is_in(&self, group: StatusGroup) -> bool {
        self.groups >> group.number() & 1 == 1
    }
}

/// The items that come with `true`.
pub(super) fn chosen<T>(items: impl IntoIterator<Item = (T, bool)>) -> impl Iterator<Item = T> {
    items.into_iter().filter_map(|(item, is_chosen)| is_chosen.then_some(item))
}

impl Bonus {
    /// Fills in what loading works out about it.
    pub(super) fn summarize(&mut self) {
        self.reads = self.when.reads() | self.scale.as_ref().map_or(EnumSet::empty(), |scaling| scaling.per.reads());
    }
}

impl Trigger {
    /// Whether it is for this moment, and for a cause with these flags.
    #[inline(always)]
    pub fn answers(&self, moment: TriggerEvent, flags: EnumSet<EffectFlag>) -> bool {
        self.event == moment && self.when.allow(flags)
    }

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
        self.is_plain = !self.is_counted && self.when.of_state.is_empty() && self.scale.is_none();
        self.place = place;
        let flags = [(EffectFlag::Counterattack, self.counterattack), (EffectFlag::Technique, self.as_technique)];
        self.flags = chosen(flags).chain([EffectFlag::Physical]).collect();
    }
}
