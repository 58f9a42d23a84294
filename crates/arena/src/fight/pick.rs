//! The hits that do not land on everybody in their area.

use arrayvec::ArrayVec;
use ringside_engine::Sink;

use super::context::EffectContext;
use super::unit_set::{MAX_UNITS, UnitSet};
use super::{Fight, State};
use crate::content::{Hit, Pick, Revisit};
use crate::event::{Event, UnitId};
use crate::grid::Cell;
use crate::stat::Stat;

impl<S: Sink<Event>> Fight<'_, S> {
    #[inline(never)]
    pub(super) fn land_picked(&mut self, context: &EffectContext, hit: &'static Hit, pick: &Pick, eligible: UnitSet) {
        let centre = self.state.centre(context, hit.around);
        let mut covered = self.state.covered(eligible, &hit.area, centre, context);
        match *pick {
            Pick::Random(count) => {
                for _ in 0..count {
                    covered = covered & self.state.living;
                    let Some(unit) = self.state.rolls.pick(covered) else { break };
                    covered.set(unit, false);
                    self.apply_effects(context, unit, &hit.does);
                }
            }
            Pick::Scatter { cells, at_least, distinct } => {
                self.scatter(context, hit, covered, (cells, at_least), distinct)
            }
            Pick::Chain { jumps, within, forks, revisit } => {
                for first in covered {
                    self.chain(context, hit, first, (jumps, within, forks), revisit);
                }
            }
            Pick::Sweep if self.state.has_grid() => {
                for cell in hit.area.cells() {
                    if let Some(unit) = self.state.unit_at(centre + context.heading.turn(cell))
                        && eligible.contains(unit)
                    {
                        self.apply_effects(context, unit, &hit.does);
                    }
                }
            }
            _ => self.land_on(context, hit, self.state.pick_one(covered, pick, centre)),
        }
    }

    /// Draws cells of the area. The last draws go to units if too few have found one.
    fn scatter(
        &mut self,
        context: &EffectContext,
        hit: &'static Hit,
        mut pool: UnitSet,
        (draws, at_least): (u8, u8),
        distinct: bool,
    ) {
        let mut empty = if self.state.has_grid() { hit.area.size().saturating_sub(pool.count()) } else { 0 };
        let mut owed = at_least;
        for left in (1..=draws).rev() {
            pool = pool & self.state.living;
            let cells = pool.count() + if owed >= left { 0 } else { empty };
            match pool.clone().nth(self.state.rolls.below(cells)) {
                Some(unit) => {
                    owed = owed.saturating_sub(1);
                    pool.set(unit, !distinct);
                    self.apply_effects(context, unit, &hit.does);
                }
                None => empty = empty.saturating_sub(distinct.into()),
            }
        }
    }

    /// Jumps from victim to victim, breadth first.
    fn chain(
        &mut self,
        context: &EffectContext,
        hit: &'static Hit,
        first: UnitId,
        (jumps, within, forks): (u8, u8, u8),
        revisit: Revisit,
    ) {
        let mut links = ArrayVec::<_, MAX_UNITS>::from_iter([(first, first, 0)]);
        let mut visited = UnitSet::of(first);
        let mut next = 0;
        while let Some(&(unit, before, jumped)) = links.get(next) {
            next += 1;
            self.apply_effects(context, unit, &hit.does);
            for _ in 0..if jumped < jumps { forks } else { 0 } {
                let near =
                    self.state.within(self.state.eligible(context, hit) - UnitSet::of(unit), self[unit].cell, within);
                let pool = match revisit {
                    Revisit::Last if (near - visited).is_empty() => near,
                    Revisit::Never | Revisit::Last => near - visited,
                    Revisit::NotBack => near - UnitSet::of(before),
                    Revisit::Freely => near,
                };
                if let Some(target) = self.state.rolls.pick(pool)
                    && !links.is_full()
                {
                    visited.set(target, true);
                    links.push((target, unit, jumped + 1));
                }
            }
        }
    }
}

impl State {
    /// Returns the one unit that a pick chooses, for the picks that roll nothing. The first unit wins a tie.
    fn pick_one(&self, units: UnitSet, pick: &Pick, centre: Cell) -> UnitSet {
        let cost = |unit: UnitId| match pick {
            Pick::LowestHp => (self[unit].hp_share(), 0.0),
            Pick::HighestAtk => (-self.factors(unit).core(Stat::Atk), 0.0),
            Pick::LeastShielded => (self[unit].shield, self[unit].hp_share()),
            Pick::Most(tally) => (-self[unit].held.of_family(tally.id()).map(|held| held.amount).sum::<f64>(), 0.0),
            _ => (self.distance(centre, self[unit].cell).into(), 0.0),
        };
        let least = |a: &UnitId, b: &UnitId| cost(*a).partial_cmp(&cost(*b)).unwrap_or(std::cmp::Ordering::Equal);
        if matches!(pick, Pick::Sweep) { units } else { units.min_by(least).into_iter().collect() }
    }
}
