//! The AI's choice of a cell to stand on and a cell to aim at.
//!
//! Every pair gets a [`Score`], and the highest wins. Pairs are not scored one by one: from each
//! cell, the aims are split into the groups that cover the same targets, and only the nearest
//! aims of a group can win.

mod score;

use arrayvec::ArrayVec;

use self::score::{Group, Score, Scoring, Target};
use super::State;
use super::unit_set::{MAX_UNITS, UnitSet};
use crate::rules::arena::content::{AimAt, AimSide, Batch, Criterion, Rule, Technique};
use crate::rules::arena::event::UnitId;
use crate::rules::arena::grid::{Cell, Offset, rings};

/// What is to be planned.
#[derive(Clone, Copy)]
pub struct Brief {
    pub unit: UnitId,
    pub technique: &'static Technique,
    /// How far the unit may walk first.
    pub steps: u8,
    /// Whether it is the turn's last ready Technique.
    pub last: bool,
    /// The one target to weigh.
    pub only: Option<UnitId>,
    /// A target that has to be among those that it reaches.
    pub focus: Option<UnitId>,
}

impl Brief {
    pub fn new(unit: UnitId, technique: &'static Technique, steps: u8) -> Self {
        Self { unit, technique, steps, last: false, only: None, focus: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    pub stand: Cell,
    pub aim: Cell,
}

/// A brief, worked out against the present state.
struct Search<'a> {
    state: &'a State,
    brief: Brief,
    scoring: Scoring,
    targets: ArrayVec<Target, MAX_UNITS>,
    /// The unit that the caster has to close on.
    taunter: Option<Cell>,
    seeks_safety: bool,
}

impl State {
    pub(super) fn plan(&mut self, mut brief: Brief) -> Option<Plan> {
        let Brief { unit, technique, .. } = brief;
        if !self.may_cast(unit, technique) {
            return None;
        }
        if !self.has_grid() {
            brief.steps = 0;
        }
        if self[unit].is(Rule::Frenzy) && technique.aim.side == AimSide::Enemies {
            brief.steps = 0;
            let in_range = |&only: &UnitId| self.search(Brief { only: Some(only), ..brief }).is_some();
            let in_range = self.main_targets(unit, technique).those(in_range);
            brief.only = Some(self.rolls.pick(in_range)?);
        }
        self.search(brief)
    }

    pub(super) fn search(&self, brief: Brief) -> Option<Plan> {
        Search::new(self, brief).best()
    }

    /// Whether a cell is of the kind that an aim needs, leaving aside who stands on it.
    pub(super) fn suits(&self, unit: UnitId, at: AimAt, stand: Cell, aim: Cell) -> bool {
        match at {
            AimAt::Unit => true,
            AimAt::Cell => aim.index().is_some_and(|cell| !self.stage.walls[cell]),
            AimAt::FreeCell => self.is_free_for(unit, aim),
            AimAt::UnitWithRoom => {
                rings(1)[1..].iter().any(|&step| aim + step == stand || self.is_free_for(unit, aim + step))
            }
        }
    }
}

impl<'a> Search<'a> {
    fn new(state: &'a State, brief: Brief) -> Self {
        let Brief { unit, technique, .. } = brief;
        let nature = technique.nature();
        let bound = technique.aim.side == AimSide::Enemies && !nature.summoning && !state[unit].is(Rule::Frenzy);
        let taunter = state.taunter(unit).filter(|_| bound);
        let mut weighed = state.weighed_targets(unit, technique);
        let mut main = state.main_targets(unit, technique);
        if let Some(only) = taunter.or(brief.only) {
            weighed = weighed & UnitSet::of(only);
            main = weighed;
        }
        if let Some(focus) = brief.focus {
            main = main & UnitSet::of(focus);
        }
        Self {
            state,
            brief,
            scoring: Scoring::new(technique.priority.as_deref().unwrap_or(&Criterion::DEFAULT)),
            targets: weighed.map(|target| Target::new(state, unit, technique, target, main.contains(target))).collect(),
            taunter: taunter.filter(|_| nature.damaging).map(|taunter| state[taunter].cell),
            seeks_safety: brief.last && technique.aim.keeps_distance && taunter.is_none(),
        }
    }

    fn best(&self) -> Option<Plan> {
        match self.brief.technique.aim.side {
            AimSide::Caster | AimSide::Nobody => self.best_without_targets(),
            _ if !self.state.has_grid() => self.best_without_grid(),
            _ => self.best_on_grid(),
        }
    }

    /// The cells that the unit can walk to, each with its part of the score.
    fn stands(&self) -> impl Iterator<Item = (Cell, Score)> {
        let unit = &self.state[self.brief.unit];
        let cells = rings(self.brief.steps).iter().map(|step| unit.cell + step.seen_by(unit.side));
        let free = cells.enumerate().filter(|&(_, cell)| self.state.is_free_for(unit.id, cell));
        free.map(|(order, cell)| {
            let walk = if self.seeks_safety { self.safety(cell) } else { -i32::from(unit.cell.distance(cell)) };
            (cell, self.scoring.stand(order, walk, self.taunter.map_or(0, |taunter| cell.distance(taunter))))
        })
    }

    /// Farther from the enemy is safer, up to six cells.
    fn safety(&self, cell: Cell) -> i32 {
        let gap = i32::from(self.gap_to_enemy(cell));
        gap.min(12 - gap)
    }

    fn gap_to_enemy(&self, cell: Cell) -> u8 {
        let enemies = self.state.opponents(self.brief.unit) - self.state.clones;
        enemies.map(|enemy| cell.distance(self.state[enemy].cell)).min().unwrap_or(0)
    }

    /// A cast on oneself, or one that places something, which then faces the nearest enemy.
    fn best_without_targets(&self) -> Option<Plan> {
        let Brief { unit, technique, .. } = self.brief;
        let (stand, _) =
            if self.seeks_safety { self.stands().max_by_key(|&(_, score)| score) } else { self.stands().next() }?;
        let aims = technique.aim.range.cells().map(|aim| stand + aim.seen_by(self.state[unit].side));
        let aims = aims.filter(|&aim| self.state.suits(unit, technique.aim.at, stand, aim));
        Some(Plan { stand, aim: aims.min_by_key(|&aim| self.gap_to_enemy(aim))? })
    }

    fn best_without_grid(&self) -> Option<Plan> {
        let main = self.targets.iter().filter(|target| target.main).rev();
        let target = main.max_by_key(|target| self.scoring.group(Group::NONE.with(target)))?;
        let stand = self.state[self.brief.unit].cell;
        Some(Plan { stand, aim: target.cell.unwrap_or(stand) })
    }

    fn best_on_grid(&self) -> Option<Plan> {
        let Brief { unit, technique, .. } = self.brief;
        let reach = technique.reach(self.state[unit].side, self.state[unit].mirrored);
        let ceiling = self.scoring.ceiling(&self.targets, reach.widest)?;
        let needs_unit = matches!(technique.aim.at, AimAt::Unit | AimAt::UnitWithRoom);
        let mut best = None;
        for (stand, score) in self.stands() {
            if best.is_some_and(|(best, _)| best >= score | ceiling) {
                continue;
            }
            for (index, batch) in reach.batches.iter().enumerate() {
                let mut covers = ArrayVec::<_, MAX_UNITS>::new();
                let (mut on_unit, mut useful) = (0, 0);
                for target in &self.targets {
                    let offset = target.cell.map_or(Offset::ZERO, |cell| cell - stand);
                    let aims = if offset.steps() <= reach.extent { batch.at(offset) } else { continue };
                    if aims.covering != 0 {
                        covers.push((target, aims.covering));
                    }
                    if target.main {
                        on_unit |= aims.on;
                        useful |= if needs_unit { aims.on & aims.covering } else { aims.covering };
                    }
                }
                let spot = Spot { search: self, stand, score, batch, first_aim: 64 * index, on_unit };
                spot.split(useful, &covers, Group::NONE, &mut best);
            }
        }
        best.map(|(_, plan)| plan)
    }
}

/// One cell to stand on, and one batch of the aims from there.
struct Spot<'a> {
    search: &'a Search<'a>,
    stand: Cell,
    score: Score,
    batch: &'a Batch,
    first_aim: usize,
    on_unit: u64,
}

impl Spot<'_> {
    /// Splits `aims`, which all cover `group`, by which of the remaining targets they cover.
    fn split(&self, aims: u64, covers: &[(&Target, u64)], group: Group, best: &mut Option<(Score, Plan)>) {
        if aims == 0 {
            return;
        }
        if let [(target, covering), rest @ ..] = covers {
            self.split(aims & covering, rest, group.with(target), best);
            return self.split(aims & !covering, rest, group, best);
        }
        let score = self.score | self.search.scoring.group(group);
        if best.is_none_or(|(best, _)| best < score | self.search.scoring.best_aim()) {
            self.offer_nearest(aims, score, best);
            self.offer_nearest(aims & self.on_unit, score, best);
        }
    }

    fn offer_nearest(&self, mut aims: u64, score: Score, best: &mut Option<(Score, Plan)>) {
        let Search { state, brief, scoring, .. } = self.search;
        while aims != 0 {
            let bit = aims.trailing_zeros() as usize;
            let offset = self.batch.aims[bit];
            let plan = Plan { stand: self.stand, aim: self.stand + offset };
            if state.suits(brief.unit, brief.technique.aim.at, plan.stand, plan.aim) {
                let score = score | scoring.aim(self.first_aim + bit, offset.steps(), self.on_unit >> bit & 1 == 1);
                if best.is_none_or(|(best, _)| best < score) {
                    *best = Some((score, plan));
                }
                return;
            }
            aims &= aims - 1;
        }
    }
}
