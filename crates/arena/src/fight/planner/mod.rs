//! The AI's choice of a cell to stand on and a cell to aim at.

mod group;
mod pairs;
mod plain;
mod sieve;

use super::State;
use super::unit_set::UnitSet;
use crate::content::{AimAt, AimSide, EffectFlag, Rule, Shape, Technique};
use crate::event::UnitId;
use crate::grid::{Cell, rings};

/// Farther from the nearest enemy is safer, up to this many cells.
const SAFEST_GAP: u8 = 6;

/// Which implementation of the AI's search is used. Both make the same choices.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Planner {
    #[default]
    Fast,
    Plain,
}

/// A request to plan one cast: the unit, its Technique, and the limits on its walk and its targets.
#[derive(Clone, Copy)]
pub struct PlanRequest {
    pub unit: UnitId,
    pub technique: &'static Technique,
    /// How far the unit may walk first.
    pub steps: u8,
    /// Whether it is the turn's last ready Technique.
    pub last: bool,
    /// If this is set, the AI weighs no other target.
    pub only: Option<UnitId>,
    /// If this is set, the cast has to reach this target.
    pub focus: Option<UnitId>,
}

impl PlanRequest {
    pub fn new(unit: UnitId, technique: &'static Technique, steps: u8) -> Self {
        Self { unit, technique, steps, last: false, only: None, focus: None }
    }
}

/// The cell that the AI has chosen to stand on, and the cell to aim at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    pub stand: Cell,
    pub aim: Cell,
}

/// A plan request, with its targets worked out from the present state.
struct Search<'a> {
    state: &'a State,
    request: PlanRequest,
    /// The AI counts the `weighed` units, and the Technique may be cast for the `main` ones among them.
    weighed: UnitSet,
    main: UnitSet,
    /// The caster has to close on this taunter.
    taunter: Option<UnitId>,
    seeks_safety: bool,
}

impl State {
    #[inline(always)]
    pub(super) fn plan(&mut self, mut request: PlanRequest) -> Option<Plan> {
        if !self.may_cast(request.unit, request.technique) {
            return None;
        }
        if !self.has_grid() {
            request.steps = 0;
        }
        if self[request.unit].is(Rule::Frenzy) && request.technique.aim.side == AimSide::Enemies {
            return self.plan_in_frenzy(PlanRequest { steps: 0, ..request });
        }
        self.search(request)
    }

    #[cold]
    #[inline(never)]
    fn plan_in_frenzy(&mut self, request: PlanRequest) -> Option<Plan> {
        let in_range = |&only: &UnitId| self.search(PlanRequest { only: Some(only), ..request }).is_some();
        let in_range = self.main_targets(request.unit, request.technique).filtered(in_range);
        let only = Some(self.rolls.pick(in_range)?);
        self.search(PlanRequest { only, ..request })
    }

    pub(super) fn search(&self, request: PlanRequest) -> Option<Plan> {
        Search::new(self, request).best()
    }

    /// Whether a cell is of the kind that an aim needs, leaving aside who stands on it.
    #[inline]
    pub(super) fn is_valid_aim_cell(&self, unit: UnitId, at: AimAt, stand: Cell, aim: Cell) -> bool {
        match at {
            AimAt::Unit => true,
            AimAt::Cell => !self.board.is_wall(aim.key()),
            AimAt::FreeCell => self.is_free_for(unit, aim),
            AimAt::UnitWithRoom => {
                rings(1)[1..].iter().any(|&step| aim + step == stand || self.is_free_for(unit, aim + step))
            }
        }
    }
}

impl<'a> Search<'a> {
    #[inline(always)]
    fn new(state: &'a State, request: PlanRequest) -> Self {
        let PlanRequest { unit, technique, .. } = request;
        let summary = technique.summary();
        let bound = technique.aim.side == AimSide::Enemies
            && !summary.is(EffectFlag::Summoning)
            && !state[unit].is(Rule::Frenzy);
        let taunter = if bound { state.taunter(unit) } else { None };
        let mut weighed = state.weighed_targets(unit, technique);
        let mut main = state.main_among(weighed, technique);
        if let Some(only) = taunter.or(request.only) {
            weighed = weighed & UnitSet::of(only);
            main = weighed;
        }
        if let Some(focus) = request.focus {
            main = main & UnitSet::of(focus);
        }
        Self {
            state,
            request,
            weighed,
            main,
            taunter: taunter.filter(|_| summary.is(EffectFlag::Damaging)),
            seeks_safety: request.last && technique.aim.keeps_distance && taunter.is_none(),
        }
    }

    #[inline(always)]
    fn best(&self) -> Option<Plan> {
        match self.request.technique.aim.side {
            AimSide::Caster | AimSide::Nobody => self.best_without_targets(),
            _ if !self.state.has_grid() => self.best_without_grid(),
            _ if self.main.is_empty() => None,
            _ if self.state.config.planner == Planner::Plain || !self.request.technique.priority.is_in_usual_order => {
                self.best_one_by_one()
            }
            _ => self.best_by_sieve(),
        }
    }

    fn threats(&self) -> UnitSet {
        self.state.opponents(self.request.unit) - self.state.clones
    }

    fn gap_to_enemy(&self, cell: Cell) -> u8 {
        self.threats().map(|enemy| cell.distance(self.state[enemy].cell)).min().unwrap_or(0)
    }

    /// Plans a cast on oneself, or one that places something, which then faces the nearest enemy.
    #[inline(never)]
    fn best_without_targets(&self) -> Option<Plan> {
        let PlanRequest { unit, technique, .. } = self.request;
        let safest = || self.state.stand_at_gap(&self.state[unit], self.request.steps, self.threats(), SAFEST_GAP);
        let stand = if self.seeks_safety { safest() } else { self.state[unit].cell };
        if let (Shape::Diamond(0), AimAt::Cell) = (&technique.aim.range, technique.aim.at) {
            return Some(Plan { stand, aim: stand });
        }
        let aims = technique.aim.range.cells().map(|aim| stand + aim.seen_by(self.state[unit].side));
        let aims = aims.filter(|&aim| self.state.is_valid_aim_cell(unit, technique.aim.at, stand, aim));
        Some(Plan { stand, aim: aims.min_by_key(|&aim| self.gap_to_enemy(aim))? })
    }

    #[inline(never)]
    fn best_without_grid(&self) -> Option<Plan> {
        let list = &self.request.technique.priority.list;
        let rates = |target| list.iter().map(move |&criterion| self.rate(UnitSet::of(target), criterion));
        let target = self.main.min_by(|&a, &b| rates(b).cmp(rates(a)))?;
        Some(Plan { stand: self.state[self.request.unit].cell, aim: self.state[target].cell })
    }
}
