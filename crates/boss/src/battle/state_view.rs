//! What can be read off a state.

use enum_map::EnumMap;
use itertools::Itertools;
use ringside_engine::{Seat, Side, Vitals};

use super::clock::{BOOSTED_CT, FULL_CT, MAX_KEPT_CT};
use super::unit::ActiveStatus;
use super::unit::Card;
use super::{Boost, Sigil, State, Use};
use crate::content::{Aura, Condition, Count, Effect, Rule, Skill, Spend, Value};
use crate::event::UnitId;
use crate::notation::numeral;
use crate::{Kit, Matchup};

/// The present figure of each count that a value can grow with.
pub(super) type Counts = EnumMap<Count, f64>;

impl Value {
    pub(super) fn of(self, counts: &Counts) -> f64 {
        match self {
            Self::Flat(flat) => flat,
            Self::Counted { base, per, of } => base + per * counts[of],
        }
    }
}

/// A read-only view of a boss battle, which answers questions about its state.
#[derive(Clone, Copy)]
pub struct StateView<'a> {
    pub matchup: &'a Matchup,
    pub state: &'a State,
}

impl<'a> StateView<'a> {
    pub fn kit(self, unit: UnitId) -> &'a Kit {
        &self.matchup.kits[self.state[unit].kit]
    }

    pub fn skill(self, unit: UnitId, skill: u8) -> &'a Skill {
        &self.kit(unit).skills[usize::from(skill)]
    }

    pub fn boss(self) -> UnitId {
        UnitId(self.matchup.starters as u8)
    }

    pub fn is_add(self, unit: UnitId) -> bool {
        !self.state[unit].is_hero && unit != self.boss()
    }

    /// The boss's seat plays its adds too.
    pub fn seat(self, unit: UnitId) -> Seat {
        self.kit(unit).seat
    }

    pub fn name(self, unit: UnitId) -> String {
        let letter = self.is_add(unit).then(|| format!(" {}", char::from(b'A' + self.state[unit].number % 26)));
        self.kit(unit).name.clone() + &letter.unwrap_or_default()
    }

    /// Returns the units that are not KO'd.
    pub fn present(self) -> impl Iterator<Item = UnitId> + Clone {
        self.state.ids().filter(move |&unit| !self.state[unit].is_out())
    }

    pub(super) fn team(self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.present().filter(move |&unit| self.state[unit].side() == side)
    }

    /// Returns a unit's vitals even if they are hidden from the players.
    pub fn true_vitals(self, unit: UnitId) -> Vitals {
        let own = &self.state[unit];
        let shield = self.status_with_rule(unit, Rule::Barrier).map_or(0.0, |barrier| barrier.amount);
        Vitals { hp: own.hp.into(), max_hp: own.profile.max_hp.into(), shield: shield as u64 }
    }

    pub fn vitals(self, unit: UnitId) -> Option<Vitals> {
        let is_hidden = self.matchup.boss.hide_hp && !self.state[unit].is_hero && !self.state[unit].is_down();
        (!is_hidden || self.state.outcome.is_some()).then(|| self.true_vitals(unit))
    }

    pub(super) fn status_with_rule(self, unit: UnitId, rule: Rule) -> Option<&'a ActiveStatus> {
        self.state[unit].statuses.iter().find(|active| self.matchup.status(active.status).rule == Some(rule))
    }

    /// Names a status with its level or amount, as in `Power Up II` or `Barrier<40>`.
    pub fn label(self, active: &ActiveStatus) -> String {
        let status = self.matchup.status(active.status);
        match status.rule {
            Some(Rule::Barrier) => format!("{}<{:.0}>", status.name, active.amount),
            Some(Rule::Multiplier) => format!("{} {}x", status.name, (100.0 * active.amount).round() / 100.0),
            _ => status.name.clone() + &numeral(active.level),
        }
    }

    /// The skill that a unit is winding up, and the ticks that are left.
    pub fn delay(self, unit: UnitId) -> Option<(&'a Skill, u8)> {
        self.state[unit].delay.as_ref().map(|(action, ticks)| (self.skill(unit, action.chosen.skill), *ticks))
    }

    /// The skill that can be reacted to, and whether it has landed.
    pub fn pending(self) -> Option<(Use, bool)> {
        self.state.action.as_ref().map(|action| (action.chosen, action.has_landed))
    }

    /// Returns the auras of a unit's Support Skills and statuses, each with its name and level.
    pub(super) fn auras(self, unit: UnitId) -> impl Iterator<Item = (&'a str, &'a Aura, u8)> {
        let passives = self.kit(unit).skills.iter().filter(|skill| skill.is_passive());
        let statuses =
            self.state[unit].statuses.iter().map(move |active| (self.matchup.status(active.status), active.level));
        passives
            .map(|skill| (&*skill.name, &skill.aura, 1))
            .chain(statuses.map(|(status, level)| (&*status.name, &status.aura, level)))
    }

    pub(super) fn holds(self, unit: UnitId, condition: &Condition) -> bool {
        let own = &self.state[unit];
        let turn = self.state.turn.as_ref().filter(|turn| turn.unit == unit);
        match condition {
            Condition::Exhausted => self.status_with_rule(unit, Rule::Exhaust).is_some(),
            Condition::NotExhausted => self.status_with_rule(unit, Rule::Exhaust).is_none(),
            Condition::Delayed => own.delay.is_some(),
            Condition::Follows(names) => turn
                .and_then(|turn| turn.spent.last())
                .is_some_and(|&last| names.contains(&self.skill(unit, last).name)),
            Condition::NoLimit => turn.is_some_and(|turn| !turn.used_limit),
            Condition::Resourceful => turn.is_some_and(|turn| turn.is_resourceful),
            Condition::SigilsOver(most) => {
                own.sigils.iter().filter(|(_, is_written)| !is_written).count() > usize::from(*most)
            }
            Condition::Phase(phase) => self.state[self.boss()].phase + 1 >= *phase,
        }
    }

    pub(super) fn counts(self, unit: UnitId) -> Counts {
        let own = &self.state[unit];
        let mut counts = Counts::default();
        let (size, missing) = self
            .team(own.side())
            .fold((0.0, 0.0), |sum, mate| (sum.0 + 1.0, sum.1 + self.state[mate].missing_hp_share()));
        counts[Count::Peril] = own.missing_hp_share().midpoint(missing / f64::max(size, 1.0));
        counts[Count::Distaves] = own.distaves.len() as f64;
        counts
    }

    pub fn spend(self, chosen: &Use) -> Option<&'static Spend> {
        let Some(Boost::Groove(at)) = chosen.boost else { return None };
        self.kit(chosen.unit).groove?.spend.get(usize::from(at))
    }

    pub fn tp(self, chosen: &Use) -> u8 {
        let skill = self.skill(chosen.unit, chosen.skill);
        if skill.is_off_turn() { 0 } else { self.spend(chosen).and_then(|spend| spend.tp).unwrap_or(skill.tp) }
    }

    /// Returns the sigil that a choice sketches or spends.
    pub(super) fn sigil(self, chosen: &Use) -> Option<Sigil> {
        let skill = self.skill(chosen.unit, chosen.skill);
        let with = usize::from(chosen.with?);
        if skill.has(&Effect::Sketch) {
            self.state[chosen.targets.iter().next()?].shown[with]
        } else if skill.card {
            None
        } else {
            self.state[chosen.unit].sigils.get(with).map(|&(sigil, _)| sigil)
        }
    }

    /// Returns the callcard that a choice spends, if its skill takes one.
    pub(crate) fn chosen_card(self, chosen: &Use) -> Option<Card> {
        let at = usize::from(chosen.with?);
        self.skill(chosen.unit, chosen.skill).card.then(|| self.state[chosen.unit].hand[at])
    }

    /// What a choice adds to its skill, in words.
    pub fn extras(self, chosen: &Use) -> Vec<String> {
        let card = self.chosen_card(chosen).map(|card| self.matchup.content.callcards[card.callcard].name.clone());
        let boost = chosen.boost.map(|_| self.spend(chosen).map_or("Exhaust", |spend| &spend.name).to_owned());
        [card, self.sigil(chosen).map(|sigil| sigil.to_string()), boost].into_iter().flatten().collect()
    }

    /// The coming turns with their ticks from now, if each unit keeps the mean CT.
    pub fn forecast(self, count: usize) -> Vec<(UnitId, u32)> {
        let kept = |unit: UnitId| MAX_KEPT_CT / 2 + if self.state[unit].is_hero { BOOSTED_CT } else { 0 };
        let turns = self.present().filter(|&unit| !self.state[unit].has(Rule::Banish)).flat_map(|unit| {
            let own = &self.state[unit];
            let is_acting = self.state.acting().is_some_and(|acting| acting.0 == unit);
            let speed = u32::from(own.profile.speed);
            let next = move |(tick, ct): (u32, u32)| {
                let wait = u32::from(FULL_CT).saturating_sub(ct).div_ceil(speed);
                (tick + wait, ct + wait * speed)
            };
            let first = next((0, u32::from(own.ct + if is_acting { kept(unit) } else { 0 })));
            let turns = std::iter::successors(Some(first), move |&(tick, ct)| {
                Some(next((tick, ct + u32::from(kept(unit)) - u32::from(FULL_CT))))
            });
            turns.take(count).map(move |(tick, ct)| (tick, std::cmp::Reverse(ct), unit))
        });
        turns.sorted().take(count).map(|(tick, _, unit)| (unit, tick)).collect()
    }
}
