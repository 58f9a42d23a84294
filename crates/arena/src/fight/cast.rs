//! Casting a Technique, and landing each of its hits on the units that the hit picks.

use arrayvec::ArrayVec;
use ringside_engine::Sink;

use super::context::{EffectContext, EffectFlag};
use super::planner::PlanRequest;
use super::unit::Slot;
use super::unit_set::{MAX_UNITS, UnitSet};
use super::{Fight, State};
use crate::content::{DurationClock, Hit, Pick, Revisit, StatusFeature, Technique, TriggerEvent};
use crate::event::{Event, UnitId};
use crate::grid::{Cell, Heading};
use crate::stat::Stat;

/// The Technique being cast.
#[derive(Debug, Clone, Copy)]
pub struct ActiveCast {
    pub technique: &'static Technique,
    pub from: Cell,
    pub aim: Cell,
    pub heading: Heading,
    /// An effect has asked for another cast, allowing this many in the turn.
    pub recasts: u8,
    /// Whether any status that ends with the cast has landed.
    pub has_cast_long_status: bool,
}

/// What one unit has taken from the Technique being cast.
#[derive(Debug, Clone, Copy)]
pub struct Victim {
    pub unit: UnitId,
    pub damage: f64,
    pub on_shield: bool,
}

impl<S: Sink<Event>> Fight<'_, S> {
    pub(super) fn cast(&mut self, unit: UnitId, slot: usize, mut aim: Cell) {
        let Slot { technique, scale, .. } = self[unit].slots[slot];
        self[unit].slots[slot].ready_on = self[unit].turns.saturating_add(u16::from(technique.cooldown) + 1);
        self[unit].slots[slot].is_spent = technique.once;
        let mut flags = EffectFlag::Technique.into();
        loop {
            let heading = self.state.heading(unit, aim);
            self[unit].mirrored = heading.mirrored;
            let label = technique.name.as_str();
            let element = technique.element;
            let serial = self.state.next_serial();
            let mut context =
                EffectContext { aim, heading, scale, label, element, flags, serial, ..self.state.context(unit) };
            context.technique = Some(technique);
            context.other = self.state.main_target(&context, technique);
            let allowed = self.cast_once(&context, technique);
            self.materialize_fantomons();
            match self.recast_aim(&context, technique, allowed) {
                Some(next) => aim = next,
                None => return,
            }
            flags |= EffectFlag::Recast;
        }
    }

    /// Returns how many recasts its effects allow.
    fn cast_once(&mut self, context: &EffectContext, technique: &'static Technique) -> u8 {
        let EffectContext { actor, aim, heading, other, .. } = *context;
        let from = self[actor].cell;
        self.state.casting =
            Some(ActiveCast { technique, from, aim, heading, recasts: 0, has_cast_long_status: false });
        self.emit(Event::Cast { unit: actor, skill: context.label.into(), aim });
        self.trigger(context, actor, TriggerEvent::Cast, other);
        self.tell_enemies(context, actor, TriggerEvent::EnemyCast);
        self.land_hits(*context, &technique.hits);
        self.trigger(context, actor, TriggerEvent::CastDone, other);
        let Some(casting) = self.state.casting.take() else { return 0 };
        self.state.last_cast = Some(casting);
        if casting.has_cast_long_status {
            for unit in self.state.living.filtered(|&unit| self[unit].has(StatusFeature::Cast)) {
                self.end_statuses(context, unit, |held| held.status.counted == DurationClock::Cast);
            }
        }
        casting.recasts
    }

    /// A recast takes no walk. It stays on the same target if it can.
    fn recast_aim(&mut self, context: &EffectContext, technique: &'static Technique, allowed: u8) -> Option<Cell> {
        let unit = context.actor;
        let has_recast_left = self.state.turn.is_some_and(|turn| turn.recasts < allowed);
        if !has_recast_left || technique.once || !self.state.can_act(unit) {
            return None;
        }
        let request = PlanRequest::new(unit, technique, 0);
        let plan =
            self.state.plan(PlanRequest { only: context.other, ..request }).or_else(|| self.state.plan(request))?;
        self.state.turn.as_mut()?.recasts += 1;
        Some(plan.aim)
    }

    pub(super) fn land_hits(&mut self, context: EffectContext, hits: &'static [Hit]) {
        let follows = context.technique.is_some_and(|technique| technique.aim.follows);
        self.attack(context, |fight, context| {
            for hit in hits.iter().flat_map(|hit| std::iter::repeat_n(hit, hit.times.into())) {
                // A counterattack can fell a caster in the middle of its Technique.
                if context.technique.is_some() && !fight.state.is_alive(context.actor) {
                    break;
                }
                if follows && let Some(target) = context.other {
                    context.aim = fight[target].cell;
                }
                fight.land_hit(context, hit);
            }
        });
    }

    /// Runs some hits as one attack, and then tells each victim of a Technique what it took in all.
    pub(super) fn attack(&mut self, mut context: EffectContext, hits: impl FnOnce(&mut Self, &mut EffectContext)) {
        let first = self.state.victims.len();
        context.first_victim = first as u8;
        hits(self, &mut context);
        for index in first..self.state.victims.len() {
            let Victim { unit, damage, on_shield } = self.state.victims[index];
            let mut attack = context.with_amount(damage);
            if on_shield {
                attack.flags.insert(EffectFlag::OnShield);
            }
            self.trigger(&attack, unit, TriggerEvent::Attacked, Some(context.actor));
        }
        self.state.victims.truncate(first);
    }

    /// Lands one hit, which finds its targets where they stand at that moment.
    pub(super) fn land_hit(&mut self, context: &mut EffectContext, hit: &'static Hit) {
        let eligible = self.state.eligible(context, hit);
        if !hit.to.needs_area() {
            // What a unit pays or consumes is the amount for the hits that follow.
            for unit in eligible {
                context.amount = self.apply_effects(context, unit, &hit.does);
            }
            return;
        }
        let centre = self.state.centre(context, hit.around);
        let mut covered = self.state.covered(eligible, &hit.area, centre, context);
        match hit.pick {
            None => {}
            Some(Pick::Random(count)) => {
                for _ in 0..count {
                    covered = covered & self.state.living;
                    let Some(unit) = self.state.rolls.pick(covered) else { break };
                    covered.set(unit, false);
                    self.apply_effects(context, unit, &hit.does);
                }
                return;
            }
            Some(Pick::Scatter { cells, at_least, distinct }) => {
                return self.scatter(context, hit, covered, (cells, at_least), distinct);
            }
            Some(Pick::Chain { jumps, within, forks, revisit }) => {
                for first in covered {
                    self.chain(context, hit, first, (jumps, within, forks), revisit);
                }
                return;
            }
            Some(Pick::Sweep) if self.state.has_grid() => {
                for cell in hit.area.cells() {
                    if let Some(unit) = self.state.unit_at(centre + context.heading.turn(cell))
                        && eligible.contains(unit)
                    {
                        self.apply_effects(context, unit, &hit.does);
                    }
                }
                return;
            }
            Some(ref pick) => covered = self.state.pick_one(covered, pick, centre),
        }
        for unit in covered {
            if self.state.is_alive(unit) {
                self.apply_effects(context, unit, &hit.does);
            }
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
        let mut empty = if self.state.has_grid() { hit.area.cells().count().saturating_sub(pool.count()) } else { 0 };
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
    /// The unit that a cast is for: the one nearest to the aim among those that it covers.
    fn main_target(&self, context: &EffectContext, technique: &'static Technique) -> Option<UnitId> {
        let weighed = self.weighed_targets(context.actor, technique);
        let covered = |hit: &Hit| self.covered(weighed, &hit.area, self.centre(context, hit.around), context);
        let covered: UnitSet = technique.aimed_hits().flat_map(covered).collect();
        let visible = self.visible(covered);
        let order = |&unit: &UnitId| (Some(unit) != self.taunter(context.actor), context.aim.distance(self[unit].cell));
        let on_aim = covered.into_iter().find(|&unit| context.aim == self[unit].cell && visible.contains(unit));
        on_aim.or(if visible.is_empty() { covered } else { visible }.min_by_key(order))
    }

    /// Returns the one unit that a pick chooses, for the picks that roll nothing. The first unit wins a tie.
    fn pick_one(&self, units: UnitSet, pick: &Pick, centre: Cell) -> UnitSet {
        let cost = |unit: UnitId| match pick {
            Pick::LowestHp => (self[unit].hp_share(), 0.0),
            Pick::HighestAtk => (-self[unit].profile().core(Stat::Atk), 0.0),
            Pick::LeastShielded => (self[unit].shield, self[unit].hp_share()),
            Pick::Most(tally) => (-self[unit].of_family(tally.id()).map(|held| held.amount).sum::<f64>(), 0.0),
            _ => (self.distance(centre, self[unit].cell).into(), 0.0),
        };
        let least = |a: &UnitId, b: &UnitId| cost(*a).partial_cmp(&cost(*b)).unwrap_or(std::cmp::Ordering::Equal);
        if matches!(pick, Pick::Sweep) { units } else { units.min_by(least).into_iter().collect() }
    }
}
