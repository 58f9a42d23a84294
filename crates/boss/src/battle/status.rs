//! Statuses: their levels, their durations, and the figures that follow from them.

use enum_map::EnumMap;

use super::effect::Source;
use super::unit::{ActiveStatus, Profile};
use super::{Battle, StatusDuration};
use crate::content::{Apply, Recipient, Rule, Status, StatusId};
use crate::event::{Event, UnitId};
use crate::notation::{Stat, Style};

const DOWNED_STATS: f64 = 0.75;
const DOWNED_SPEED: u8 = 1;
/// No stat or multiplier falls below this share of itself.
const MIN_STAT_SHARE: f64 = 0.1;
/// A lower level extends a higher one by this many ticks, or by one turn if that lasts turns.
const EXTRA_TICKS: u8 = 5;

impl StatusDuration {
    /// Returns the duration in ticks, of which a turn takes about ten.
    fn length(self) -> Option<u16> {
        match self {
            Self::ThisTurn => Some(0),
            Self::Turns(turns) => Some(10 * u16::from(turns) + 1),
            Self::Ticks(ticks) => Some(ticks.into()),
            Self::Innate => None,
        }
    }

    fn extended(self) -> Self {
        match self {
            Self::Turns(turns) => Self::Turns(turns.saturating_add(1)),
            Self::Ticks(ticks) => Self::Ticks(ticks.saturating_add(EXTRA_TICKS)),
            other => other,
        }
    }
}

impl Source<'_> {
    /// A Barrier's HP is a raw power. Of a multiplier, only what is above 1 is scaled.
    pub(super) fn amount(&self, apply: &Apply, status: &Status) -> f64 {
        let amount = apply.amount.map_or(1.0, |amount| amount.of(&self.counts)).max(0.0);
        if status.rule == Some(Rule::Multiplier) {
            1.0 + (amount - 1.0) * self.scale
        } else {
            (amount * self.scale).round()
        }
    }

    pub(super) fn level(&self, apply: &Apply) -> u8 {
        apply.level.map_or(1.0, |level| level.of(&self.counts)) as u8
    }
}

impl Battle<'_> {
    pub(super) fn apply(&mut self, source: &Source, apply: &Apply, to: UnitId) {
        let matchup = self.matchup;
        let id = apply.status.status();
        let status = matchup.status(id);
        let level = source.level(apply);
        if level == 0 || !self.state.rolls.chance(apply.chance.unwrap_or(1.0)) {
            return;
        }
        let lasts = apply
            .turns
            .map(StatusDuration::Turns)
            .or(apply.ticks.map(StatusDuration::Ticks))
            .unwrap_or(StatusDuration::Innate);
        let lasts = if source.scale < 1.0 { StatusDuration::ThisTurn } else { lasts };
        self.give_status(to, id, level, lasts, source.amount(apply, status));
        let is_mode = status.rule == Some(Rule::LimitMode) && source.scale >= 2.0;
        if is_mode && let Some(bonus) = matchup.content.status_with(Rule::ModeBonus) {
            self.stack_status(to, bonus, source.scale as u8 - 1, StatusDuration::Innate, 0.0);
        }
    }

    /// Gives a unit a status, and spills any levels above its highest over into other statuses.
    pub(super) fn give_status(&mut self, to: UnitId, id: StatusId, level: u8, lasts: StatusDuration, amount: f64) {
        let status = self.matchup.status(id);
        let mut left = level.saturating_sub(status.levels());
        self.stack_status(to, id, level - left, lasts, amount);
        for spill in &status.spills {
            let level = left.min(spill.most);
            let state = &*self.state;
            let fits = |&other: &UnitId| {
                let is_ally = state[other].side() == state[to].side();
                let is_meant = if spill.to == Recipient::Bearer {
                    other == to
                } else {
                    other != to && is_ally == (spill.to == Recipient::Ally)
                };
                is_meant && level > 0 && state[other].can_be_reached()
            };
            let units: super::UnitSet = state.ids().filter(fits).collect();
            if let Some(unit) = self.state.rolls.pick(units.iter()) {
                self.stack_status(unit, spill.status.status(), level, lasts, 0.0);
                left -= level;
            }
        }
    }

    /// A higher level overwrites, a lower one extends a little, and the same one raises the level. An innate
    /// level stays beneath a timed one.
    pub(super) fn stack_status(&mut self, to: UnitId, id: StatusId, level: u8, lasts: StatusDuration, amount: f64) {
        let status = self.matchup.status(id);
        let own = &mut self.state[to];
        if own.is_out() {
            return;
        }
        let lasts = match lasts {
            // One who takes no turns would never count them down.
            StatusDuration::Turns(turns) if status.rule == Some(Rule::Banish) => {
                StatusDuration::Ticks(turns.saturating_mul(10))
            }
            _ => lasts,
        };
        let level = level.min(status.levels());
        let tp = own.profile.tp;
        let new = ActiveStatus {
            status: id,
            level,
            lasts,
            amount,
            innate: if lasts == StatusDuration::Innate { level } else { 0 },
        };
        let old = own.statuses.iter().position(|active| active.status == id).map(|at| own.statuses.remove(at));
        let mut active = match old {
            Some(old) if new.level < old.level => ActiveStatus { lasts: old.lasts.extended(), ..old },
            Some(old) if new.level == old.level => ActiveStatus {
                level: (old.level + 1).min(status.levels()),
                lasts: std::cmp::max_by_key(old.lasts, lasts, |lasts| lasts.length()),
                amount: old.amount.max(amount),
                ..old
            },
            _ => new,
        };
        active.innate = if active.lasts == StatusDuration::Innate {
            active.level
        } else {
            new.innate.max(old.map_or(0, |old| old.innate))
        };
        if active.innate == active.level {
            active.lasts = StatusDuration::Innate;
        }
        own.statuses.push(active);
        self.refresh_profile(to);
        // A mode may last for this turn only, so its TP cannot wait for the next.
        let more = self.state[to].profile.tp.saturating_sub(tp);
        if status.rule == Some(Rule::LimitMode)
            && let Some(turn) = self.state.turn_of(to)
        {
            turn.tp += more;
        }
        self.emit(|view| Event::Status { to, status: view.label(&active), is_ailment: status.ailment });
    }

    /// Takes the matching statuses off a unit, with an event for each. Returns whether there were any.
    pub(super) fn remove(&mut self, to: UnitId, fits: impl Fn(&Status) -> bool) -> bool {
        let gone = self.take_statuses(to, fits);
        for active in &gone {
            self.emit(|view| Event::Cure { to, status: view.label(active) });
        }
        !gone.is_empty()
    }

    pub(super) fn take_statuses(&mut self, unit: UnitId, fits: impl Fn(&Status) -> bool) -> Vec<ActiveStatus> {
        let matchup = self.matchup;
        let gone: Vec<_> =
            self.state[unit].statuses.extract_if(.., |active| fits(matchup.status(active.status))).collect();
        if !gone.is_empty() {
            self.refresh_profile(unit);
        }
        gone
    }

    /// Counts a unit's statuses down. `older` gives what is left of a duration, or `None` if it has run out.
    pub(super) fn age_statuses(&mut self, unit: UnitId, older: impl Fn(StatusDuration) -> Option<StatusDuration>) {
        let mut has_run_out = false;
        self.state[unit].statuses.retain_mut(|active| {
            match older(active.lasts) {
                Some(lasts) => active.lasts = lasts,
                None => {
                    active.level = active.innate;
                    active.lasts = StatusDuration::Innate;
                    has_run_out = true;
                }
            }
            active.level > 0
        });
        if has_run_out {
            self.refresh_profile(unit);
        }
    }

    /// Works a unit's figures out again. The shares of all its auras are added up.
    pub(super) fn refresh_profile(&mut self, unit: UnitId) {
        let view = self.view();
        let own = &self.state[unit];
        let matchup = self.matchup;
        let base = &view.kit(unit).stats;
        let is_down = own.is_down();
        let mut shares = EnumMap::from_fn(|_| [1.0; 3]);
        let mut hp = 1.0;
        let mut tp = base.tp - u8::from(is_down);
        let [mut dealt, mut taken, mut healing] = [1.0; 3];
        for (_, aura, level) in
            view.auras(unit).filter(|(_, aura, _)| aura.condition.iter().all(|need| view.holds(unit, need)))
        {
            let by = aura.by.get(usize::from(level) - 1).copied().unwrap_or(0.0);
            for stat in &aura.stats {
                match *stat {
                    Stat::MaxHp => hp += by,
                    Stat::Of(aspect, only) => {
                        for style in Style::ALL {
                            if only.is_none_or(|only| only == style) {
                                shares[aspect][style as usize] += by;
                            }
                        }
                    }
                }
            }
            dealt += aura.dealt;
            taken += aura.taken;
            healing += aura.healing;
            tp = tp.saturating_add(aura.tp);
        }
        let weakness = if is_down { DOWNED_STATS } else { 1.0 };
        let multiplier = view.status_with_rule(unit, Rule::Multiplier).map_or(1.0, |active| active.amount);
        let rules = own.statuses.iter().filter_map(|active| matchup.status(active.status).rule);
        let profile = Profile {
            stats: shares.map(|aspect, shares: [f64; 3]| {
                [0, 1, 2].map(|style| f64::from(base.of(aspect)[style]) * shares[style].max(MIN_STAT_SHARE) * weakness)
            }),
            max_hp: ((f64::from(base.hp) * f64::max(hp, MIN_STAT_SHARE)).round() as u32).max(1),
            speed: base.speed - if is_down { DOWNED_SPEED } else { 0 },
            tp,
            dealt: f64::max(dealt, MIN_STAT_SHARE) * multiplier,
            taken: f64::max(taken, MIN_STAT_SHARE),
            healing: f64::max(healing, MIN_STAT_SHARE),
            rules: rules.fold(0, |bits, rule| bits | 1 << rule as u8),
        };
        let own = &mut self.state[unit];
        own.hp = own.hp.min(profile.max_hp);
        own.profile = profile;
    }
}
