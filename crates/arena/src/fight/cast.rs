//! Casting a Technique, and landing each of its hits on the units that the hit picks.

use ringside_engine::Sink;

use super::context::{EffectContext, EffectFlag};
use super::planner::PlanRequest;
use super::unit::Slot;
use super::unit_set::UnitSet;
use super::{Fight, State};
use crate::content::{DurationClock, Hit, HitTargets, StatusFeature, Technique, TriggerEvent};
use crate::event::{Event, UnitId};
use crate::grid::{Cell, Heading};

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
        let mut flags = technique.summary().flags | EffectFlag::Technique | EffectFlag::from(technique.element);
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
            if allowed == 0 {
                return;
            }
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
        self.land_hits(*context, technique);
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
    #[inline(never)]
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

    fn land_hits(&mut self, mut context: EffectContext, technique: &'static Technique) {
        let followed = context.other.filter(|_| technique.aim.follows);
        self.attack(&mut context, |fight, context| {
            for hit in &technique.hits {
                for _ in 0..hit.times {
                    // A counterattack can fell a caster in the middle of its Technique.
                    if !fight.state.is_alive(context.actor) {
                        return;
                    }
                    if let Some(target) = followed {
                        context.aim = fight[target].cell;
                    }
                    fight.land_hit(context, hit);
                }
            }
        });
    }

    /// Runs some hits as one attack, and then tells each victim of a Technique what it took in all.
    #[inline(always)]
    pub(super) fn attack(&mut self, context: &mut EffectContext, hits: impl FnOnce(&mut Self, &mut EffectContext)) {
        let first = self.state.victims.len();
        context.first_victim = first as u8;
        hits(self, context);
        if self.state.victims.len() > first {
            self.tell_victims(context, first);
        }
    }

    fn tell_victims(&mut self, context: &EffectContext, first: usize) {
        for index in first..self.state.victims.len() {
            let Victim { unit, damage, on_shield } = self.state.victims[index];
            let flags = if on_shield { context.flags | EffectFlag::OnShield } else { context.flags };
            let attack = || EffectContext { amount: damage, flags, ..*context };
            self.trigger_with(attack, unit, TriggerEvent::Attacked, Some(context.actor));
        }
        self.state.victims.truncate(first);
    }

    #[inline(always)]
    pub(super) fn land_hit_times(&mut self, context: &mut EffectContext, hit: &'static Hit) {
        for _ in 0..hit.times {
            self.land_hit(context, hit);
        }
    }

    /// Lands one hit, which finds its targets where they stand at that moment.
    #[inline(always)]
    fn land_hit(&mut self, context: &mut EffectContext, hit: &'static Hit) {
        let named = match hit.to {
            HitTargets::Caster => Some(context.actor),
            HitTargets::Holder => Some(context.holder),
            HitTargets::Other => context.other,
            _ => return self.land_in_area(context, hit),
        };
        if let Some(unit) = named.filter(|&unit| {
            hit.when.is_empty() || !self.state.meeting_conditions(UnitSet::of(unit), context, hit).is_empty()
        }) {
            // What a unit pays or consumes is the amount for the hits that follow.
            context.amount = self.apply_effects(context, unit, &hit.does);
        }
    }

    #[inline(never)]
    fn land_in_area(&mut self, context: &EffectContext, hit: &'static Hit) {
        let eligible = self.state.eligible(context, hit);
        if let Some(pick) = &hit.pick {
            self.land_picked(context, hit, pick, eligible);
        } else {
            let covered = self.state.covered(eligible, &hit.area, self.state.centre(context, hit.around), context);
            self.land_on(context, hit, covered);
        }
    }

    #[inline(always)]
    pub(super) fn land_on(&mut self, context: &EffectContext, hit: &'static Hit, units: UnitSet) {
        for unit in units {
            if self.state.is_alive(unit) {
                self.apply_effects(context, unit, &hit.does);
            }
        }
    }
}

impl State {
    /// The unit that a cast is for: the one nearest to the aim among those that it covers.
    fn main_target(&self, context: &EffectContext, technique: &'static Technique) -> Option<UnitId> {
        let weighed = self.weighed_targets(context.actor, technique);
        if weighed.is_empty() {
            return None;
        }
        let on_aim = self.unit_at(context.aim).filter(|&unit| !self.hidden.contains(unit));
        let mut covered = UnitSet::EMPTY;
        for hit in technique.aimed_hits() {
            covered = covered | self.covered(weighed, &hit.area, self.centre(context, hit.around), context);
            if on_aim.is_some_and(|unit| covered.contains(unit)) {
                return on_aim;
            }
        }
        let visible = self.visible(covered);
        let taunter = self.taunter(context.actor);
        let order = |&unit: &UnitId| {
            let gap = context.aim.distance(self[unit].cell);
            if gap == 0 && visible.contains(unit) { 0 } else { 1 + gap + if Some(unit) == taunter { 0 } else { 128 } }
        };
        if visible.is_empty() { covered } else { visible }.min_by_key(order)
    }
}
