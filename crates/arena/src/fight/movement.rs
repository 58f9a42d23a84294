//! Walks, leaps and forced moves. A move is resolved at its destination.

use ringside_engine::Sink;

use super::context::EffectContext;
use super::unit::Unit;
use super::unit_set::UnitSet;
use super::{Fight, State};
use crate::content::{Leap, Pull, PullTo, Push, Rule, Share, TriggerEvent};
use crate::event::{Event, Motion, UnitId};
use crate::grid::{Cell, FARTHEST, Heading, Offset, rings};
use crate::lanes::Costs;
use crate::stat::Stat;
use crate::walk_range::WalkRange;

/// A Knockback into an obstacle deals the lesser of these shares of the victim's max HP and the caster's ATK.
const COLLISION: (f64, f64) = (0.1, 0.6);

impl State {
    #[inline]
    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.board.is_free(cell.key())
    }

    #[inline]
    pub(super) fn is_free_for(&self, unit: UnitId, cell: Cell) -> bool {
        self.is_free(cell) || self[unit].cell == cell
    }

    /// Returns the cells of a walk range that a unit can reach in so many steps, as one bit for each.
    #[inline(always)]
    pub(super) fn open_stands(&self, unit: &Unit, walk_range: &WalkRange, steps: u8) -> u64 {
        let here = self.board.key(unit.id);
        let near = self.board.within(self.board.present - UnitSet::of(unit.id), unit.cell, steps);
        let taken = near.fold(0, |taken, other| taken | walk_range.bit(self.board.key(other) - here));
        self.content().tables.stage.floor(unit.cell, unit.side, walk_range) & walk_range.within(steps) & !taken
    }

    /// The cell within so many steps whose gap to the nearest of `others` is nearest to `ideal`. The first in ring order
    /// wins a tie.
    pub(super) fn stand_at_gap(&self, unit: &Unit, steps: u8, others: UnitSet, ideal: u8) -> Cell {
        let mut best = (u8::MAX, unit.cell);
        for walk_range in WalkRange::up_to(steps, unit.side) {
            let open = self.open_stands(unit, walk_range, steps);
            if open != 0 {
                let (stands, cost) = self.gaps(unit, walk_range, others).off(ideal).cheapest(open, 0);
                if cost < best.0 {
                    best = (cost, unit.cell + walk_range.stand(stands.trailing_zeros() as usize).step);
                }
            }
        }
        best.1
    }

    /// The distance from each of a unit's stands to the nearest of `others`.
    #[inline]
    pub(super) fn gaps(&self, unit: &Unit, walk_range: &WalkRange, others: UnitSet) -> Costs {
        walk_range.gaps.gaps(others.map(|other| self[other].cell - unit.cell))
    }

    /// The first cell in ring order that `fits`. The order is mirrored for Team 2's skills, so that
    /// neither side of the board is the better one.
    pub(super) fn nearest(&self, actor: UnitId, wanted: Cell, fits: impl Fn(Cell) -> bool) -> Option<Cell> {
        rings(FARTHEST).iter().map(|step| wanted + step.seen_by(self[actor].side)).find(|&cell| fits(cell))
    }

    /// One step along the axis from one cell towards another.
    fn axis(&self, actor: UnitId, from: Cell, to: Cell) -> Offset {
        Heading::towards(to - from, self[actor].side, false).turn(Offset::AHEAD)
    }

    /// Where a slide stops, and whether something was in its way.
    fn slide(&self, unit: UnitId, step: Offset, cells: u8) -> (Cell, bool) {
        let mut cell = self[unit].cell;
        for _ in 0..cells {
            if !self.is_free(cell + step) {
                return (cell, true);
            }
            cell = cell + step;
        }
        (cell, false)
    }

    fn roll_forced_move(&mut self, actor: UnitId, unit: UnitId, chance: Option<Share>) -> bool {
        let steadfast = self.factors(unit).share(Stat::Steadfast);
        self.has_grid()
            && !self[unit].is(Rule::CannotBeMoved)
            && !self.clones.contains(unit)
            && chance.is_none_or(|chance| self.stat_roll(actor, unit, chance.get()))
            && !self.rolls.chance(steadfast)
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Walks a unit to a cell. Returns true if it ends there and can still act.
    #[inline(always)]
    pub(super) fn walk(&mut self, unit: UnitId, to: Cell) -> bool {
        if self[unit].cell != to {
            self.set_off_for(unit, to);
        }
        self[unit].cell == to && self.state.can_act(unit)
    }

    fn set_off_for(&mut self, unit: UnitId, to: Cell) {
        let steps = self[unit].cell.distance(to);
        if let Some(turn) = &mut self.state.turn {
            turn.walked += steps;
            self.announce(unit, TriggerEvent::SettingOff);
        }
        self.relocate(&self.state.context(unit), unit, to, Motion::Walk);
        self.materialize_fantomons();
    }

    /// A caster that cannot move stays, and its skill still lands.
    pub(super) fn leap(&mut self, context: &EffectContext, target: UnitId, leap: Leap) {
        let unit = context.actor;
        if !self.state.has_grid() || self[unit].is(Rule::CannotMove) {
            return;
        }
        let here = self[unit].cell;
        let there = self[target].cell;
        let free = |cell| self.state.is_free_for(unit, cell);
        let to = match leap {
            Leap::Aim => self.state.nearest(unit, context.aim, free),
            Leap::Beside => {
                let near_side = there + self.state.axis(unit, there, here);
                let sides = rings(1)[1..].iter().map(|step| there + step.seen_by(self[unit].side));
                [near_side].into_iter().chain(sides).find(|&cell| free(cell))
            }
            Leap::Back(cells) => Some(self.state.slide(unit, self.state.axis(unit, context.aim, here), cells).0),
            Leap::Anywhere(within) => {
                let side = self[unit].side;
                let State { board, rolls, .. } = &mut *self.state;
                let cells = rings(within).iter().map(|step| here + step.seen_by(side));
                rolls.pick(cells.filter(|&cell| board.is_free(cell.key())))
            }
        };
        if let Some(to) = to {
            self.relocate(context, unit, to, Motion::Leap);
        }
    }

    pub(super) fn push(&mut self, context: &EffectContext, unit: UnitId, push: &Push) {
        if !self.state.roll_forced_move(context.actor, unit, push.chance) {
            return;
        }
        let source = self[context.holder].cell;
        let cell = self[unit].cell;
        let step = if push.aside {
            context.heading.turn(Offset { x: if context.heading.unturn(cell - source).x < 0 { -1 } else { 1 }, y: 0 })
        } else if push.inward {
            self.state.axis(context.actor, cell, source)
        } else {
            self.state.axis(context.actor, source, cell)
        };
        let (to, collided) = self.state.slide(unit, step, push.cells);
        self.relocate(context, unit, to, Motion::Push);
        if collided {
            let amount =
                (COLLISION.0 * self[unit].max_hp).min(COLLISION.1 * self.state.current_stat(context.actor, Stat::Atk));
            self.true_damage(&EffectContext { label: "Collision", ..*context }, unit, amount);
        }
    }

    pub(super) fn pull(&mut self, context: &EffectContext, unit: UnitId, pull: &Pull) {
        let anchor = match pull.to {
            PullTo::Caster => self[context.holder].cell,
            PullTo::Front => self[context.holder].cell + context.heading.turn(Offset::AHEAD),
            PullTo::Aim => context.aim,
        };
        let cell = self[unit].cell;
        if cell == anchor || !self.state.roll_forced_move(context.actor, unit, pull.chance) {
            return;
        }
        let to = match pull.cells {
            None => self.state.nearest(context.actor, anchor, |cell| self.state.is_free_for(unit, cell)),
            Some(cells) => {
                let cells = cells.min(cell.distance(anchor) - 1);
                Some(self.state.slide(unit, self.state.axis(context.actor, cell, anchor), cells).0)
            }
        };
        if let Some(to) = to {
            self.relocate(context, unit, to, Motion::Pull);
        }
    }

    fn relocate(&mut self, cause: &EffectContext, unit: UnitId, to: Cell, motion: Motion) {
        let from = self[unit].cell;
        if !self.state.is_free(to) || !self.state.is_alive(unit) {
            return;
        }
        self.state.board.remove(unit);
        self.state.board.place(unit, to);
        self[unit].cell = to;
        self.emit(Event::Move { by: cause.actor, skill: cause.label.into(), unit, from, to, motion });

        self.burn_if_on_fire(cause.depth, unit);
        let moved = || EffectContext { origin: Some(from), ..*cause };
        self.trigger_with(moved, unit, TriggerEvent::Displaced, None);
        if matches!(motion, Motion::Walk | Motion::Leap) {
            self.trigger_with(moved, unit, TriggerEvent::Moved, None);
            if !self.state.watchers.is_empty() {
                self.tell_enemies(&moved(), unit, TriggerEvent::EnemyMoved);
            }
        }
    }
}
