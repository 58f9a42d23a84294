//! Summons, Clones and adult Fantomons: how they come, how long they stay, and how they go.

use std::sync::Arc;

use ringside_engine::{Side, Sink};

use super::context::{EffectContext, EffectFlag};
use super::state::UnitPlace;
use super::status::StatusApplication;
use super::unit::Unit;
use super::unit_set::UnitSet;
use super::{Fight, ScaleId, State};
use crate::content::{Creature, Measure, Status, StatusGroup, TriggerEvent};
use crate::event::{Event, Label, Role, UnitId};
use crate::fighter::SLOTS;
use crate::formula::{at_least, whole};
use crate::grid::{Cell, Heading, Offset};
use crate::stat::{Pair, Stat};

const FANTASMIA_PER_TURN: f64 = 50.0;
/// An owner gains this much Fantasmia for losing the whole of its max HP.
const FANTASMIA_PER_HP_BAR: f64 = 600.0;

/// A creature that is about to appear.
struct Arrival {
    creature: &'static Creature,
    role: Role,
    owner: UnitId,
    /// The creature's sheet is made from this unit's, and it joins this unit's side.
    source: UnitId,
    scale: ScaleId,
    wanted: Cell,
}

impl State {
    /// A creature takes the id of one that has left, once nothing of that one's remains.
    fn free_id(&self) -> Option<UnitId> {
        let lingers = |gone: UnitId| {
            let mut recipients = self.living & self.recipients[gone.place()];
            recipients.any(|unit| self[unit].held.of(StatusGroup::All).any(|held| held.creator == gone))
        };
        UnitSet::from_bits(!(self.board.present | self.departed).bits()).find(|&id| !lingers(id))
    }

    /// A unit's front is where the nearest enemy is.
    fn facing_enemy(&self, unit: UnitId) -> Heading {
        let here = self[unit].cell;
        let enemy = self.opponents(unit).map(|enemy| self[enemy].cell).min_by_key(|cell| cell.distance(here));
        self.heading(unit, enemy.unwrap_or(here))
    }

    /// Makes a creature in the place of a free id.
    fn build(&mut self, arrival: &Arrival) -> Option<UnitId> {
        let Arrival { creature, role, owner, source, scale, wanted } = *arrival;
        let cell = self.nearest(owner, wanted, |cell| self.is_free(cell))?;
        let (id, core, owner) = (self.free_id()?, self.core_of(arrival), self[owner].owner);
        let first_turn = if creature.clone { self[owner].turns } else { 0 };
        let (side, sheet) = (self[source].side, &self[source].sheet);
        // It starts as its owner entered the fight, which as a rule has its sheet already.
        let fresh = &self.config.lineup[owner.index()].fighter.unit;
        let other_sheet = (!Arc::ptr_eq(sheet, &fresh.sheet)).then(|| Arc::clone(sheet));
        let unit = &mut self.places[id.place()].unit;
        unit.copy_from(fresh);
        if let Some(sheet) = other_sheet {
            unit.sheet = sheet;
        }
        (unit.id, unit.side, unit.cell, unit.mirrored) = (id, side, cell, side != Side(0));
        unit.slots.clear();
        unit.core = core;
        unit.movement = Pair::flat(creature.movement.into());
        unit.max_hp = at_least(core[Stat::Hp as usize].flat, 1.0);
        unit.hp = unit.max_hp;
        unit.role = role;
        unit.owner = owner;
        unit.creature = Some(creature.name.as_str());
        unit.link = creature.clone.then_some(source);
        unit.last_turn = creature.turns.map(|turns| first_turn.saturating_add(turns.into()));
        for technique in &creature.techniques {
            unit.learn(technique, scale);
        }
        self.register(id);
        Some(id)
    }

    fn core_of(&self, &Arrival { creature, role, source, scale, .. }: &Arrival) -> [Pair; 4] {
        let scale = self.scale(scale);
        Stat::CORE.map(|stat| {
            let bonus = if role == Role::Fantomon { scale.adult_bonus(stat) } else { 0.0 };
            let growth = creature.growth.as_ref().filter(|growth| growth.stat == stat);
            let growth = growth.map_or(Pair::share(1.0), |by| scale.pair(&by.percent, &by.flat, Measure::Stat(stat)));
            let points = (self[source].base(stat).flat + bonus) * creature.core_shares()[stat as usize];
            Pair::flat(whole(points * growth.share + growth.flat + 0.5))
        })
    }

    /// Gives a unit the place of its id.
    pub(super) fn put(&mut self, unit: &Unit) {
        self[unit.id].copy_from(unit);
        self.register(unit.id);
    }

    /// Works out the factors of the unit that has just taken an id, and counts it in the sets that it belongs to.
    fn register(&mut self, id: UnitId) {
        let Unit { side, role, .. } = self[id];
        let UnitPlace { unit, factors } = &mut self.places[id.place()];
        unit.write_base(factors);
        self.unit_count = self.unit_count.max(id.index() + 1);
        self.fighters.set(id, role == Role::Fighter);
        self.clones.set(id, role == Role::Clone);
        self.sides[side.index()].set(id, true);
        self.sides[1 - side.index()].set(id, false);
    }

    pub(super) fn gain_fantasmia_for_turn(&mut self, unit: UnitId) {
        self.gain_fantasmia(unit, FANTASMIA_PER_TURN);
    }

    pub(super) fn gain_fantasmia_for_loss(&mut self, unit: UnitId, hp: f64) {
        self.gain_fantasmia(unit, FANTASMIA_PER_HP_BAR * hp / self[unit].max_hp);
    }

    fn gain_fantasmia(&mut self, unit: UnitId, gain: f64) {
        if let Some(gauge) = self[unit].gauge.as_mut().filter(|gauge| !gauge.out) {
            gauge.fantasmia += gain;
            if gauge.fantasmia >= gauge.adult.fantasmia.1.into() {
                self.full_gauges.set(unit, true);
            }
        }
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    /// Puts a fighter or a creature, which has been given its place, on the board.
    pub(super) fn enter(
        &mut self,
        id: UnitId,
        passives: impl Iterator<Item = (&'static Status, ScaleId)>,
        name: Label,
    ) {
        let Unit { side, role, owner, cell, .. } = self[id];
        self.state.board.place(id, cell);
        self.state.set_alive(id, true);
        self.state.note_flags(id);
        for (status, scale) in passives {
            self.state.add_status((id, scale), id, status, StatusApplication::ONE);
        }
        // A gauge may be full from the start.
        self.state.gain_fantasmia(id, 0.0);
        self.sink.emit(&Event::Appear { unit: id, name, side, role, owner, cell, vitals: self.state[id].vitals() });
    }

    /// Brings a creature onto the board. It first acts after the share `wait` of its interval.
    fn arrive(&mut self, cause: &EffectContext, arrival: &Arrival, wait: f64) -> Option<UnitId> {
        let id = self.state.build(arrival)?;
        let content = self.state.content();
        let holds = arrival.creature.holds.iter().map(|status| (content.status(status.id()), arrival.scale));
        self.enter(id, holds.take(SLOTS + 1), arrival.creature.name.as_str().into());
        self.state.requeue(id, wait);
        if arrival.role == Role::Summon {
            self.trigger(cause, arrival.owner, TriggerEvent::Summoned, Some(id));
        }
        Some(id)
    }

    pub(super) fn summon(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        creature: &'static Creature,
        at: &[Offset],
    ) {
        let (role, source) = if creature.clone { (Role::Clone, target) } else { (Role::Summon, context.actor) };
        // A Charm has no aim to face.
        let heading =
            if context.is(EffectFlag::Cast) { context.heading } else { self.state.facing_enemy(context.actor) };
        for &offset in at {
            let wanted = self[context.actor].cell + heading.turn(offset);
            let arrival = Arrival { creature, role, owner: context.actor, source, scale: context.scale, wanted };
            if let Some(id) = self.arrive(context, &arrival, if creature.waits { 1.0 } else { 0.0 }) {
                self.burn_if_on_fire(context.depth, id);
            }
        }
    }

    /// Brings out each adult whose gauge is full. A cast is never interrupted for it.
    #[inline(always)]
    pub(super) fn materialize_fantomons(&mut self) {
        if !self.state.full_gauges.is_empty() {
            self.bring_out_adults();
        }
    }

    #[cold]
    #[inline(never)]
    fn bring_out_adults(&mut self) {
        for owner in self.state.living & self.state.full_gauges {
            let Some(mut gauge) = self[owner].gauge else { continue };
            if self.state.is_decided() {
                continue;
            }
            let step = if gauge.adult.behind { Offset::BEHIND } else { Offset::AHEAD };
            let arrival = Arrival {
                creature: self.state.content().creature(gauge.adult.creature.id()),
                role: Role::Fantomon,
                owner,
                source: owner,
                scale: gauge.scale,
                wanted: self[owner].cell + self.state.facing_enemy(owner).turn(step),
            };
            if let Some(id) = self.arrive(&self.state.context(owner), &arrival, 0.5) {
                gauge.out = true;
                gauge.fantasmia = 0.0;
                self[owner].gauge = Some(gauge);
                self.state.full_gauges.set(owner, false);
                self.burn_if_on_fire(0, id);
            }
        }
    }

    /// As a unit's turn ends, its own time may be up, or that of its Clones.
    pub(super) fn age_creatures(&mut self, unit: UnitId) {
        for creature in self.state.living - self.state.fighters {
            let clock = if self.state.clones.contains(creature) { self[creature].owner } else { creature };
            let is_up = self[creature].last_turn.is_some_and(|last| last <= self[unit].turns);
            if clock == unit && is_up && self.state.is_alive(creature) {
                self.fade(&self.state.context(creature), creature);
            }
        }
    }

    pub(super) fn fade(&mut self, cause: &EffectContext, creature: UnitId) {
        self.emit(Event::Fade { unit: creature });
        self.leave(cause, creature);
    }

    /// A creature leaves no body.
    pub(super) fn clear_creature(&mut self, cause: &EffectContext, creature: UnitId) {
        let Unit { role, owner, .. } = self[creature];
        self.state.board.remove(creature);
        self.state.departed.set(creature, true);
        self.trigger(cause, creature, TriggerEvent::Leaving, None);
        match role {
            Role::Summon => _ = self.trigger(cause, owner, TriggerEvent::SummonGone, Some(creature)),
            Role::Fantomon => {
                if let Some(gauge) = &mut self[owner].gauge {
                    gauge.out = false;
                }
            }
            Role::Fighter | Role::Clone => {}
        }
    }
}
