//! CT, ticks and turns, and the beginning and the end.

use std::cmp::Reverse;

use ringside_engine::{Outcome, Side};

use super::{Battle, MAX_UNITS, Refusal, Sigil, StatusDuration, TICKS_IN_ROUND, Turn, Unit, UnitSet};
use crate::content::{Kind, NameRef, Rule, TriggerEvent};
use crate::event::{Event, UnitId};
use crate::{FOES, HEROES};

pub(super) const FULL_CT: u16 = 100;
/// A unit keeps a rolled amount of CT after its turn, from none to this much.
pub(super) const MAX_KEPT_CT: u16 = 20;
/// A hero keeps this much CT on top of the roll. It is never rolled, which is what makes it fair.
pub(super) const BOOSTED_CT: u16 = 5;
/// Content in which units hand each other turns without end still has to finish.
const MAX_TURNS_IN_ROUND: u32 = 100;

impl Battle<'_> {
    pub fn open(&mut self) {
        for kit in 0..=self.matchup.starters {
            _ = self.enter(kit);
        }
        for add in &self.matchup.boss.escort {
            self.summon(add);
        }
        self.emit(|_| Event::Round { round: 1 });
        self.run_to_choice();
    }

    /// Brings in an add, unless the battle has no room for it.
    pub(super) fn summon(&mut self, add: &NameRef) {
        if let Some((kit, _)) = self.matchup.adds().find(|(_, kit)| kit.name == add.name) {
            _ = self.enter(kit);
        }
    }

    /// Brings in the hero of the last kit. The foes are scaled to the larger party, and keep their shares of HP.
    pub fn admit_latecomer(&mut self) -> Result<(), Refusal> {
        self.enter(self.matchup.kits.len() - 1)?;
        for foe in self.view().team(FOES).collect::<UnitSet>().iter() {
            let share = 1.0 - self.state[foe].missing_hp_share();
            self.refresh_profile(foe);
            let own = &mut self.state[foe];
            own.hp = ((share * f64::from(own.profile.max_hp)).round() as u32).max(1);
        }
        let boss = self.view().boss();
        self.emit(|view| Event::Grow { unit: boss, vitals: view.vitals(boss) });
        Ok(())
    }

    pub(super) fn enter(&mut self, place: usize) -> Result<(), Refusal> {
        let kit = &self.matchup.kits[place];
        let content = self.matchup.content;
        let units = &self.state.units;
        // An add that fell in this turn keeps its id, since it may still have a skill under way.
        let is_vacant = |&id: &UnitId| {
            self.view().is_add(id) && self.state[id].is_out() && self.state[id].fell_in_turn < self.state.turns
        };
        let next = (units.len() < MAX_UNITS).then_some(UnitId(units.len() as u8));
        let id = next.or_else(|| self.state.ids().find(is_vacant)).ok_or(Refusal::Crowded)?;
        let actions = || kit.skills.iter().filter(|skill| skill.kind == Kind::Action).map(Sigil::all_of);
        let unit = Unit {
            kit: place,
            is_hero: kit.class.is_some(),
            number: units
                .iter()
                .filter(|unit| unit.kit == place)
                .map(|unit| unit.number.wrapping_add(1))
                .max()
                .unwrap_or(0),
            hp: kit.stats.hp,
            gauges: kit.gauges.iter().map(|&gauge| (gauge, content.gauge(gauge).start)).collect(),
            cooldowns: vec![0; kit.skills.len()],
            shown: [0, 1].map(|part| actions().find_map(|sigils| sigils[part])),
            ct: self.state.rolls.below(usize::from(FULL_CT) + 1) as u16,
            ..Unit::default()
        };
        self.state.units.resize_with(self.state.units.len().max(id.index() + 1), Unit::default);
        self.state[id] = unit;
        self.refresh_profile(id);
        self.emit(|view| Event::Appear {
            unit: id,
            name: view.name(id),
            side: view.state[id].side(),
            vitals: view.vitals(id),
        });
        self.cry(id, &kit.lines.entrance);
        self.fire(id, TriggerEvent::Start, 0.0);
        Ok(())
    }

    pub(super) fn run_to_choice(&mut self) {
        while !self.is_decided() && self.state.window().is_none() {
            match (&self.state.action, &mut self.state.turn) {
                (Some(action), _) if action.has_landed => self.state.action = None,
                (Some(_), _) => self.land_pending(),
                (None, Some(turn)) => {
                    turn.has_begun = true;
                    let unit = turn.unit;
                    if self.state[unit].can_act() {
                        return;
                    }
                    if let Some(status) = [Rule::Stun, Rule::Banish]
                        .into_iter()
                        .find_map(|rule| self.view().status_with_rule(unit, rule).copied())
                    {
                        self.emit(|view| Event::Skip { unit, status: view.label(&status) });
                    }
                    self.end_turn();
                }
                (None, None) => self.advance(),
            }
        }
    }

    /// Delays go off before any turn of their tick, and of two turns the higher CT goes first.
    fn advance(&mut self) {
        let view = self.view();
        let due = view.present().find(|&unit| matches!(self.state[unit].delay, Some((_, 0))));
        let ready =
            view.present().filter(|&unit| self.state[unit].ct >= FULL_CT && !self.state[unit].has(Rule::Banish));
        match (due, ready.min_by_key(|&unit| Reverse(self.state[unit].ct))) {
            (Some(unit), _) => self.release(unit),
            (None, Some(unit)) => self.begin_turn(unit),
            (None, None) => self.tick(),
        }
    }

    fn tick(&mut self) {
        if (self.state.ticks + 1).is_multiple_of(TICKS_IN_ROUND) {
            let round = self.state.progress().round + 1;
            if round > self.matchup.terms.round_cap {
                return self.conclude(None, true);
            }
            self.report_standings();
            self.emit(|_| Event::Round { round });
        }
        self.state.ticks += 1;
        for unit in self.state.ids() {
            let own = &mut self.state[unit];
            if own.is_out() {
                continue;
            }
            if !own.has(Rule::Banish) {
                own.ct += u16::from(own.profile.speed);
                if let Some((_, ticks)) = &mut own.delay {
                    *ticks = ticks.saturating_sub(1);
                }
            }
            let ticks = self.state.ticks;
            self.fire_where(
                unit,
                |event| matches!(event, TriggerEvent::Every(period) if ticks.is_multiple_of(period.into())),
                0.0,
            );
            self.age_statuses(unit, |lasts| {
                if let StatusDuration::Ticks(left) = lasts {
                    (left > 1).then(|| StatusDuration::Ticks(left - 1))
                } else {
                    Some(lasts)
                }
            });
        }
    }

    fn begin_turn(&mut self, unit: UnitId) {
        self.state.turns += 1;
        self.age_statuses(unit, |lasts| (lasts != StatusDuration::Turns(0)).then_some(lasts));
        let own = &mut self.state[unit];
        own.ct -= FULL_CT;
        for turns in &mut own.cooldowns {
            *turns = turns.saturating_sub(1);
        }
        let is_downed = own.is_down();
        self.state.turn = Some(Turn {
            unit,
            tp: own.profile.tp,
            has_begun: false,
            spent: Vec::new(),
            used_limit: false,
            is_resourceful: false,
            loans: Vec::new(),
        });
        self.emit(|_| Event::Turn { unit, is_downed });
        self.fire(unit, TriggerEvent::TurnStart, 0.0);
        self.open_window();
    }

    pub(super) fn end_turn(&mut self) {
        let Some((unit, _)) = self.state.acting() else { return };
        self.state[unit].hand.retain(|card| !card.is_lent);
        self.fire(unit, TriggerEvent::TurnEnd, 0.0);
        for (gauge, before, lent) in self.state.turn.take().into_iter().flat_map(|turn| turn.loans) {
            let left = self.state[unit].gauge(gauge).unwrap_or(0);
            self.state[unit].set_gauge(gauge, left - left.saturating_sub(before).min(lent));
        }
        let mut roll = || self.state.rolls.below(usize::from(MAX_KEPT_CT) + 1) as u16;
        let first = roll();
        let second = roll();
        let own = &mut self.state[unit];
        let kept = match (own.has(Rule::Haste), own.has(Rule::Slow)) {
            (true, false) => first.max(second),
            (false, true) => first.min(second),
            _ => first,
        };
        own.ct += kept + if own.is_hero { BOOSTED_CT } else { 0 };
        self.age_statuses(unit, |lasts| {
            if let StatusDuration::Turns(left) = lasts {
                (left > 1).then(|| StatusDuration::Turns(left - 1))
            } else {
                Some(lasts)
            }
        });
        for (_, turns) in &mut self.state[unit].marks {
            *turns = turns.saturating_sub(1);
        }
        for (status, _) in self.state[unit].marks.extract_if(.., |(_, turns)| *turns == 0).collect::<Vec<_>>() {
            self.emit(|_| Event::Cure { to: unit, status });
        }
        for unit in self.state.ids() {
            self.age_statuses(unit, |lasts| (lasts != StatusDuration::ThisTurn).then_some(lasts));
        }
    }

    fn is_decided(&mut self) -> bool {
        let view = self.view();
        if self.state.outcome.is_some() {
            return true;
        }
        if self.state[view.boss()].is_out() {
            self.conclude(Some(HEROES), false);
        } else if view.team(HEROES).all(|hero| self.state[hero].is_down() || !self.state[hero].can_act()) {
            self.cry(view.boss(), &self.matchup.boss.lines.victory);
            self.conclude(Some(FOES), false);
        } else if self.state.is_over_work_limit()
            || self.state.turns > MAX_TURNS_IN_ROUND * u32::from(self.matchup.terms.round_cap)
        {
            self.conclude(None, true);
        }
        self.state.outcome.is_some()
    }

    pub fn conclude(&mut self, winner: Option<Side>, timed_out: bool) {
        let outcome = Outcome { winner, rounds: self.state.progress().round, turns: self.state.turns, timed_out };
        self.state.outcome = Some(outcome);
        self.state.turn = None;
        self.state.action = None;
        self.state.deciding = UnitSet(0);
        self.report_standings();
        self.emit(|_| Event::End(outcome));
    }

    fn report_standings(&mut self) {
        for unit in self.state.ids() {
            if unit == self.view().boss() || !self.state[unit].is_out() {
                self.emit(|view| Event::Standing { unit, vitals: view.vitals(unit) });
            }
        }
    }
}
