//! A skill from its price to its effects. Others may react between the two, and after.

use serde::{Deserialize, Serialize};

use super::effect::Source;
use super::state_view::Counts;
use super::unit::{ActiveStatus, Card};
use super::{Battle, Boost, Sigil, StateView, StatusDuration, UnitSet, Use};
use crate::content::{Count, Effect, GaugeId, Kind, Only, Rule, TriggerEvent};
use crate::event::{Event, UnitId};
use crate::notation::{Accuracy, Among, Force, Targets};

/// A skill that is being used, from the payment of its price until its effects have landed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Action {
    pub chosen: Use,
    /// This is the power of each hit, before its bonus and its scale.
    pub power: f64,
    pub accuracy: Option<Accuracy>,
    /// A Groove or an Exhaust multiplies the power by this.
    pub scale: f64,
    pub aim: f64,
    /// This is the share of the power that reactions have left.
    pub strength: f64,
    pub counts: Counts,
    pub sigil: Option<Sigil>,
    /// These points were drawn from the class's gauge and the Groove's, and come back if the action is cancelled.
    pub drawn: [Option<(GaugeId, u16)>; 2],
    pub card: Option<Card>,
    pub reacted: UnitSet,
    pub hurt: UnitSet,
    pub has_landed: bool,
}

impl Action {
    pub fn overwrite(&mut self, sigil: Sigil, hits: u8) {
        match sigil {
            Sigil::Power(points) => self.power = f64::from(points) / f64::from(hits),
            Sigil::Accuracy(accuracy) => self.accuracy = Some(accuracy),
        }
    }
}

impl StateView<'_> {
    /// Works out the action that a choice would be, before anything is paid.
    pub(super) fn action(self, chosen: &Use, mut counts: Counts) -> Action {
        let own = &self.state[chosen.unit];
        let skill = self.skill(chosen.unit, chosen.skill);
        let spend = self.spend(chosen);
        let draw = |gauge: GaugeId, needs, all| (gauge, if all { own.gauge(gauge).unwrap_or(0) } else { needs });
        let cost = skill.cost.as_ref().map(|cost| draw(cost.gauge.gauge(), cost.needs, cost.all));
        let charge = spend
            .zip(self.kit(chosen.unit).groove)
            .map(|(spend, groove)| draw(groove.gauge.gauge(), spend.needs, spend.all));
        let card = self.chosen_card(chosen);
        let ratings = card.map_or([0; 3], |card| self.matchup.content.callcards[card.callcard].ratings);
        for (count, rating) in [Count::Selfless, Count::Dangerous, Count::Tactical].into_iter().zip(ratings) {
            counts[count] = rating.into();
        }
        counts[Count::Spent] = cost.map_or(0.0, |(_, points)| points.into());
        let scale =
            if chosen.boost == Some(Boost::Exhaust) { skill.overdraw } else { spend.and_then(|spend| spend.scale) };
        let mut action = Action {
            chosen: *chosen,
            power: skill.power.map_or(0.0, |power| power.points.into()),
            accuracy: skill.accuracy,
            scale: scale.unwrap_or(1.0),
            aim: spend.and_then(|spend| spend.aim).unwrap_or(1.0),
            strength: 1.0,
            counts,
            sigil: self.sigil(chosen),
            drawn: [cost, charge],
            card,
            reacted: UnitSet(0),
            hurt: UnitSet(0),
            has_landed: false,
        };
        if let Some(sigil) = own.inscribed
            && sigil.fits(skill)
        {
            action.overwrite(sigil, skill.hits);
        }
        action
    }

    pub(super) fn exhausts(self, chosen: &Use) -> bool {
        self.skill(chosen.unit, chosen.skill).exhaust || chosen.boost == Some(Boost::Exhaust)
    }
}

impl Battle<'_> {
    /// Pays for a skill on its user's own turn, and then announces it or starts its Delay.
    pub(super) fn declare(&mut self, chosen: &Use) {
        let action = self.pay(chosen);
        let delay = self.skill(chosen.unit, chosen.skill).delay;
        if delay > 0 {
            self.state[chosen.unit].delay = Some((action, delay));
            self.refresh_profile(chosen.unit);
        } else {
            self.announce(action);
        }
    }

    /// Sets off a unit's delayed skill. A skill that targets everybody takes whoever is there by then.
    pub(super) fn release(&mut self, unit: UnitId) {
        let Some((mut action, _)) = self.state[unit].delay.take() else { return };
        let skill = self.skill(unit, action.chosen.skill);
        if let Targets::Some { count: None, .. } = skill.target {
            action.chosen.targets =
                self.view().target_sets(unit, skill, self.state.ids().collect()).pop().unwrap_or_default();
        }
        let targets = action.chosen.targets;
        self.state.turns += 1;
        self.refresh_profile(unit);
        self.emit(|_| Event::Release { unit, skill: skill.name.clone(), targets: targets.iter().collect() });
        self.announce(action);
    }

    fn announce(&mut self, action: Action) {
        self.state.action = Some(action);
        self.open_window();
    }

    pub(super) fn pay(&mut self, chosen: &Use) -> Action {
        let view = self.view();
        let unit = chosen.unit;
        let skill = self.skill(chosen.unit, chosen.skill);
        let action = view.action(chosen, view.counts(unit));
        let tp = view.tp(chosen);
        let exhausts = view.exhausts(chosen);
        let breaks = view.spend(chosen).is_some_and(|spend| spend.breaks);
        let inscribed = self.state[unit].inscribed.take_if(|sigil| sigil.fits(skill));
        self.emit(|view| {
            let more =
                [skill.exhaust.then(|| "Exhaust".to_owned()), inscribed.map(|sigil| format!("inscribed with {sigil}"))];
            let targets = chosen.targets.iter().collect();
            let with = view.extras(chosen).into_iter().chain(more.into_iter().flatten());
            Event::Use {
                unit,
                skill: skill.name.clone(),
                kind: skill.kind,
                targets,
                with: with.collect(),
                delay: skill.delay,
            }
        });
        self.introduce(chosen);
        for (gauge, points) in action.drawn.into_iter().flatten() {
            self.gain(unit, gauge, -f64::from(points));
        }
        let own = &mut self.state[unit];
        own.is_groove_broken |= breaks;
        own.cooldowns[usize::from(chosen.skill)] = skill.cooldown;
        if skill.kind != Kind::Limit {
            for (shown, sigil) in own.shown.iter_mut().zip(Sigil::all_of(skill)) {
                *shown = sigil.or(*shown);
            }
        }
        match chosen.with.map(usize::from) {
            Some(at) if skill.card => _ = own.hand.remove(at),
            Some(at) if !skill.has(&Effect::Sketch) => _ = own.sigils.remove(at),
            _ => {}
        }
        if !skill.is_off_turn()
            && let Some(turn) = self.state.turn_of(unit)
        {
            turn.tp -= tp;
            turn.spent.push(chosen.skill);
            turn.used_limit |= skill.kind == Kind::Limit;
            turn.is_resourceful |= chosen.with.is_some();
        }
        if exhausts && let Some(exhaust) = self.matchup.content.status_with(Rule::Exhaust) {
            self.state[unit].statuses.push(ActiveStatus {
                status: exhaust,
                level: 1,
                lasts: StatusDuration::Innate,
                amount: 0.0,
                innate: 1,
            });
            self.refresh_profile(unit);
        }
        action
    }

    /// Cancels an action. Its TP and resources come back, but the skill stays used for the turn.
    pub(super) fn cancel(&mut self, action: &Action) {
        let chosen = &action.chosen;
        let unit = action.chosen.unit;
        let skill = self.skill(action.chosen.unit, action.chosen.skill);
        let tp = self.view().tp(chosen);
        let exhausted = self.view().exhausts(chosen);
        let broke = self.view().spend(chosen).is_some_and(|spend| spend.breaks);
        self.emit(|_| Event::Cancel { unit, skill: skill.name.clone() });
        let own = &mut self.state[unit];
        own.is_groove_broken &= !broke;
        own.cooldowns[usize::from(chosen.skill)] = 0;
        own.hand.extend(action.card);
        if let Some(sigil) = action.sigil
            && !skill.has(&Effect::Sketch)
        {
            own.sigils.push((sigil, false));
        }
        for (gauge, points) in action.drawn.into_iter().flatten() {
            own.set_gauge(gauge, (own.gauge(gauge).unwrap_or(0) + points).min(self.matchup.content.gauge(gauge).max));
        }
        if let Some(turn) = self.state.turn_of(unit).filter(|turn| turn.spent.contains(&chosen.skill)) {
            turn.tp += tp;
        }
        self.take_statuses(unit, |status| exhausted && status.rule == Some(Rule::Exhaust));
    }

    pub(super) fn cancel_delay(&mut self, unit: UnitId) {
        if let Some((action, _)) = self.state[unit].delay.take() {
            self.cancel(&action);
            self.refresh_profile(unit);
        }
    }

    pub(super) fn land_pending(&mut self) {
        let Some(mut action) = self.state.action.take() else { return };
        if !self.state[action.chosen.unit].is_out() {
            self.land(&mut action);
        }
        self.announce(Action { has_landed: true, ..action });
    }

    pub(super) fn land(&mut self, action: &mut Action) {
        let user = action.chosen.unit;
        let skill = self.skill(action.chosen.unit, action.chosen.skill);
        let scale = if skill.kind == Kind::Limit { action.scale } else { 1.0 };
        let source = Source { user, name: &skill.name, counts: action.counts, scale, sigil: action.sigil };
        for target in action.chosen.targets.iter() {
            let is_there = self.state[target].can_be_reached()
                || skill.only == Some(Only::Downed)
                || skill.target == Targets::User;
            if is_there && self.strike(action, target) {
                for effect in &skill.does {
                    self.effect(&source, effect, target);
                }
            }
        }
        for effect in &skill.own {
            self.effect(&source, effect, user);
        }
        let is_hostile = skill.is_attack() || matches!(skill.target, Targets::Some { among: Among::Enemies, .. });
        if !is_hostile || skill.power.is_some_and(|power| power.force == Force::Healing) {
            self.fire(user, TriggerEvent::Support, 0.0);
        }
    }
}
