//! Chances to interrupt or react. One opens only if somebody can take it, and nobody reacts to a reaction.

use super::{Battle, StateView, UnitSet, Use};
use crate::content::{GaugeId, Moment, Skill};
use crate::event::UnitId;

impl StateView<'_> {
    /// The gauge whose points buy more reactions to one action, if the unit has any of it.
    pub(super) fn extra_reaction_gauge(self, unit: UnitId) -> Option<GaugeId> {
        let is_ready = |&&(gauge, points): &&(GaugeId, u16)| points > 0 && self.matchup.content.gauge(gauge).readies;
        self.state[unit].gauges.iter().find(is_ready).map(|gauge| gauge.0)
    }

    /// Returns the units that an off-turn skill may choose among, if one of its moments has come. A reaction can only
    /// target the units that are involved.
    pub(super) fn off_turn_targets(self, unit: UnitId, skill: &Skill) -> Option<UnitSet> {
        let Some(action) = &self.state.action else {
            let is_starting = self.state.turn.as_ref().is_some_and(|turn| !turn.has_begun && turn.unit != unit);
            return (is_starting && skill.moments().contains(&Moment::TurnStart)).then(|| self.state.ids().collect());
        };
        let Use { unit: by, targets, .. } = action.chosen;
        let is_hostile =
            self.state[by].side() != self.state[unit].side() && self.skill(by, action.chosen.skill).is_attack();
        let is_ally = |&other: &UnitId| other != unit && self.state[other].side() == self.state[unit].side();
        let victims = if action.has_landed { action.hurt } else { targets };
        let involved = |moment: &Moment| match (moment, action.has_landed) {
            (Moment::Cast, false) => Some(UnitSet::from_iter([by])),
            (Moment::Threatened, false) | (Moment::Hurt, true) => {
                (is_hostile && victims.contains(unit)).then(|| UnitSet::from_iter([by, unit]))
            }
            (Moment::AllyThreatened, false) | (Moment::AllyHurt, true) => (is_hostile
                && victims.iter().any(|victim| is_ally(&victim)))
            .then(|| victims.iter().filter(is_ally).chain([by]).collect()),
            _ => None,
        };
        let may_react = by != unit && (!action.reacted.contains(unit) || self.extra_reaction_gauge(unit).is_some());
        if !may_react {
            return None;
        }
        skill.moments().iter().filter_map(involved).reduce(|all, more| all.iter().chain(more.iter()).collect())
    }
}

impl Battle<'_> {
    /// Opens a window for each unit that has an interrupt or a reaction to use.
    pub(super) fn open_window(&mut self) {
        self.state.deciding = self.state.ids().collect();
        self.state.windows += 1;
        self.narrow_window();
    }

    /// Leaves in the open window only those who still have something to use.
    pub(super) fn narrow_window(&mut self) {
        let view = self.view();
        let has_a_way = |&unit: &UnitId| {
            let mut has_one = false;
            for (place, _) in (0..).zip(&view.kit(unit).skills).filter(|(_, skill)| skill.is_off_turn()) {
                view.for_each_use(unit, place, &mut |_| has_one = true);
            }
            has_one
        };
        self.state.deciding = self.state.deciding.iter().filter(has_a_way).collect();
    }

    /// Plays an interrupt or a reaction. It takes effect at once, and whoever has not passed then chooses afresh.
    pub(super) fn react(&mut self, chosen: &Use) {
        let unit = chosen.unit;
        let readiness = self.view().extra_reaction_gauge(chosen.unit);
        let mut reaction = self.pay(chosen);
        match &mut self.state.action {
            Some(action) if !action.reacted.contains(unit) => action.reacted.set(unit, true),
            Some(_) => {
                if let Some(gauge) = readiness {
                    self.gain(unit, gauge, -1.0);
                }
            }
            None => self.state.deciding.set(unit, false),
        }
        self.land(&mut reaction);
        self.narrow_window();
    }
}
