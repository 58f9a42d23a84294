//! The choices that a person is offered: every legal walk, and each ready Technique's best aims.

use itertools::Itertools;

use super::State;
use super::choice::Choice;
use super::planner::{Plan, PlanRequest};
use super::unit_set::UnitSet;
use crate::content::{Rule, Technique};
use crate::event::UnitId;
use crate::grid::{Cell, Heading, rings};

impl State {
    /// The AI's own plan for a Technique comes first among the choices for it. There are no choices for
    /// a frenzied fighter, which nobody controls.
    pub fn legal(&self) -> Vec<Choice> {
        let Some(turn) = self.turn.filter(|turn| !self[turn.unit].is(Rule::Frenzy)) else { return Vec::new() };
        let unit = turn.unit;
        let here = self[turn.unit].cell;
        let steps = self.steps_left(&turn);
        let last = turn.ready.iter().rposition(|&ready| ready);
        let slots = self[unit].slots.iter().enumerate().filter(|&(slot, _)| turn.ready[slot]);
        let casts = slots.filter(|(_, slot)| self.may_cast(unit, slot.technique)).flat_map(|(slot, known)| {
            let request = PlanRequest { last: Some(slot) == last, ..PlanRequest::new(unit, known.technique, steps) };
            let focuses = [None].into_iter().chain(self.main_targets(unit, known.technique).map(Some));
            let requests = [steps, if self.taunter(unit).is_some() { steps } else { 0 }]
                .into_iter()
                .cartesian_product(focuses)
                .map(|(steps, focus)| PlanRequest { steps, focus, ..request });
            let plans = requests.filter_map(|request| self.search(request));
            let plans =
                plans.unique_by(|&plan| (plan.stand == here, self.reached(unit, known.technique, plan).collect_vec()));
            plans.map(|Plan { stand, aim }| Choice::Cast { slot, stand, aim }).collect_vec()
        });
        // A taunted fighter never backs away from its taunter.
        let gap = |cell: Cell| self.taunter(unit).map_or(0, |taunter| cell.distance(self[taunter].cell));
        let cells =
            rings(steps).iter().map(|&step| here + step).filter(|&cell| self.is_free(cell) && gap(cell) <= gap(here));
        casts.chain(cells.map(|stand| Choice::Walk { stand })).chain([Choice::EndTurn { stand: here }]).collect()
    }

    /// The Technique of a choice, and whom it would reach as things stand.
    pub fn preview(&self, choice: Choice) -> Option<(&'static Technique, Vec<UnitId>)> {
        let Choice::Cast { slot, stand, aim } = choice else { return None };
        let unit = self.acting_unit()?;
        let technique = self[unit].slots.get(slot)?.technique;
        Some((technique, self.reached(unit, technique, Plan { stand, aim }).collect()))
    }

    fn reached(&self, unit: UnitId, technique: &'static Technique, Plan { stand, aim }: Plan) -> UnitSet {
        let targets = self.weighed_targets(unit, technique);
        let place = |target: UnitId| if target == unit { stand } else { self[target].cell };
        if !self.has_grid() {
            let spreads = technique.aimed_hits().any(|hit| !hit.area.is_one_cell());
            return targets.filtered(|&target| spreads || place(target) == aim);
        }
        let heading = Heading::towards(aim - stand, self[unit].side, self[unit].mirrored);
        let area = technique.footprint(aim - stand, heading).map(|cell| stand + cell).collect_vec();
        targets.filtered(|&target| area.contains(&place(target)))
    }
}
