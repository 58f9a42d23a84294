//! Casting a Technique, and landing each of its hits on the units that the hit picks.

use ringside_engine::Sink;

use super::context::{EffectContext, EffectFlag};
use super::planner::PlanRequest;
use super::unit::Slot;
use super::unit_set::UnitSet;
use super::{Fight, State};
use crate::content::{DurationClock, Hit, HitTargets, StatusGroup, Technique, TriggerEvent};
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
        self.state.last_cast = self.state.casting.take();
        let Some(casting) = self.state.last_cast else { return 0 };
        if casting.has_cast_long_status {
            let cast_long = StatusGroup::Timed(DurationClock::Cast);
            for unit in self.state.living.filtered(|&unit| self[unit].held.has(cast_long)) {
                self.end_statuses(context, unit, cast_long, |_| true);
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

    /// Runs some hits as one attack, and then tells each victim of a Technique what it took in all. That uses the context up.
    #[inline(always)]
    pub(super) fn attack(&mut self, context: &mut EffectContext, hits: impl FnOnce(&mut Self, &mut EffectContext)) {
        let first = self.state.victims.len();
        let outer = std::mem::replace(&mut self.state.first_victim, first);
        hits(self, context);
        self.tell_victims(context, first);
        self.state.first_victim = outer;
    }

    #[inline(always)]
    fn tell_victims(&mut self, context: &mut EffectContext, first: usize) {
        let (flags, mut next) = (context.flags, first);
        while let Some(&Victim { unit, damage, on_shield }) = self.state.victims.get(next) {
            next += 1;
            if self[unit].listens(TriggerEvent::Attacked) {
                context.flags = if on_shield { flags | EffectFlag::OnShield } else { flags };
                context.amount = damage;
                self.trigger(context, unit, TriggerEvent::Attacked, Some(context.actor));
            }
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
    pub(super) fn land_hit(&mut self, context: &mut EffectContext, hit: &'static Hit) {
        let named = match hit.to {
            HitTargets::Caster => Some(context.actor),
            HitTargets::Holder => Some(context.holder),
            HitTargets::Other => context.other,
            _ => return self.land_in_area(context, hit),
        };
        if let Some(unit) = named
            && (hit.when.is_empty() || !self.state.meeting_conditions(UnitSet::of(unit), context, hit).is_empty())
        {
            // What a unit pays or consumes is the amount for the hits that follow.
            context.amount = self.apply_effects(context, unit, &hit.does);
        }
    }

    #[inline(never)]
    fn land_in_area(&mut self, context: &EffectContext, hit: &'static Hit) {
        let eligible = self.state.eligible(context, hit);
        if let Some(pick) = &hit.pick {
            return self.land_picked(context, hit, pick, eligible);
        }
        let covered = self.state.covered(eligible, &hit.area, self.state.centre(context, hit.around), context);
        self.land_on(context, hit, covered);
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
    #[inline(always)]
    fn main_target(&self, context: &EffectContext, technique: &'static Technique) -> Option<UnitId> {
        let weighed = self.weighed_targets(context.actor, technique);
        if weighed.is_empty() {
            return None;
        }
        let on_aim = self.board.unit_at(context.aim.key()).filter(|&unit| (weighed - self.hidden).contains(unit));
        if on_aim.is_some() && technique.summary().covers_aim && self.has_grid() {
            return on_aim;
        }
        self.nearest_to_aim(context, technique, weighed)
    }

    /// The unit on the aim comes first, and then the caster's taunter.
    #[inline(never)]
    fn nearest_to_aim(&self, context: &EffectContext, technique: &Technique, weighed: UnitSet) -> Option<UnitId> {
        let covered =
            technique.aimed_hits().fold(UnitSet::EMPTY, |all, hit| all | self.covered_by(weighed, hit, context));
        let visible = self.visible(covered);
        let mut choices = if visible.is_empty() { covered } else { visible };
        if let Some(unit) = self.board.unit_at(context.aim.key()).filter(|&unit| visible.contains(unit)) {
            return Some(unit);
        }
        if let Some(taunter) = self.taunter(context.actor).filter(|&taunter| choices.contains(taunter)) {
            return Some(taunter);
        }
        let first = choices.next()?;
        if choices.is_empty() {
            return Some(first);
        }
        (choices | UnitSet::of(first)).min_by_key(|&unit| context.aim.distance(self[unit].cell))
    }

    #[inline(never)]
    fn covered_by(&self, units: UnitSet, hit: &Hit, context: &EffectContext) -> UnitSet {
        self.covered(units, &hit.area, self.centre(context, hit.around), context)
    }
}
