//! What lies on cells without blocking them: fire and Blast Spirits.

use ringside_engine::{Side, Sink};
use serde::{Deserialize, Serialize};

use super::context::{EffectContext, EffectFlag};
use super::effect_list::Landed;
use super::{Fight, ScaleId, State};
use crate::content::{Damage, Rule, Shape, Share};
use crate::event::{Event, UnitId};
use crate::grid::{CELLS, Cell, Offset, rings};

/// A fire or a Blast Spirit lasts this many of its maker's turns.
const TURNS: u16 = 3;
const BLAST_RADIUS: u8 = 2;
/// A guided spirit flies to the best cell this near to its maker.
const GUIDED_RANGE: u8 = 3;

/// A fire or a Blast Spirit that lies on a cell without blocking it.
#[derive(Debug, Clone, Copy)]
pub struct GroundEffect {
    pub cell: Cell,
    pub kind: GroundEffectKind,
    pub maker: UnitId,
    pub scale: ScaleId,
    pub damage: &'static Damage,
    pub until_turn: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum GroundEffectKind {
    Fire,
    Spirit { as_technique: bool },
}

impl State {
    fn is_fire_near(&self, effect: &GroundEffect, side: Side, centre: Cell, steps: u8) -> bool {
        effect.kind == GroundEffectKind::Fire
            && self[effect.maker].side == side
            && self.distance(effect.cell, centre) <= steps
    }

    #[inline(never)]
    pub(super) fn burning_cells(&self, side: Side, centre: Cell, steps: u8) -> usize {
        self.ground.iter().filter(|effect| self.is_fire_near(effect, side, centre, steps)).count()
    }

    pub(super) fn ground_cells(&self, spirits: bool) -> Vec<Cell> {
        self.ground
            .iter()
            .filter(|effect| (effect.kind != GroundEffectKind::Fire) == spirits)
            .map(|effect| effect.cell)
            .collect()
    }

    /// Puts out the fires of the actor's side near the aim, and returns how many there were.
    pub(super) fn extinguish(&mut self, context: &EffectContext, steps: u8) -> f64 {
        let mut ground = std::mem::take(&mut self.ground);
        let count = ground
            .extract_if(.., |effect| self.is_fire_near(effect, self[context.actor].side, context.aim, steps))
            .count();
        self.ground = ground;
        count as f64
    }

    /// Where a spirit would catch the most enemies, if it would catch any.
    fn blast_cell(&self, spirit: &GroundEffect) -> Option<Cell> {
        let maker = &self[spirit.maker];
        let enemies = self.opponents(spirit.maker);
        let caught = |cell: &Cell| self.within(enemies, *cell, BLAST_RADIUS).count();
        let range = if maker.is(Rule::GuidesSpirits) { rings(GUIDED_RANGE) } else { &[] };
        let cells = range.iter().rev().map(|step| maker.cell + step.seen_by(maker.side));
        if caught(&spirit.cell) == 0 {
            return None;
        }
        cells.chain([spirit.cell]).max_by_key(caught)
    }

    fn ground_context(&mut self, effect: &GroundEffect, label: &'static str, depth: u8) -> EffectContext {
        EffectContext {
            aim: effect.cell,
            scale: effect.scale,
            label,
            serial: self.next_serial(),
            depth,
            ..self.context(effect.maker)
        }
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    pub(super) fn ignite(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        chance: Share,
        area: Option<&Shape>,
        damage: &'static Damage,
    ) {
        let centre = self[target].cell;
        let mut rolled = [false; CELLS];
        let mut light = |fight: &mut Self, cell: Cell| {
            let fresh = cell.index().is_some_and(|index| !std::mem::replace(&mut rolled[index], true))
                && !fight.state.board.is_wall(cell.key());
            if fresh && fight.state.rolls.chance(chance.get()) {
                fight.state.ground.retain(|effect| effect.cell != cell || effect.kind != GroundEffectKind::Fire);
                fight.add_ground_effect(context, cell, GroundEffectKind::Fire, damage);
                if let Some(unit) = fight.state.unit_at(cell) {
                    fight.burn_if_on_fire(context.depth, unit);
                }
            }
        };
        if !self.state.has_grid() {
            for enemy in self.state.opponents(context.actor) {
                light(self, self[enemy].cell);
            }
        } else if let Some(area) = area {
            for cell in area.cells() {
                light(self, centre + context.heading.turn(cell));
            }
        } else if let Some(cast) = self.state.casting {
            for cell in cast.technique.footprint(cast.aim - cast.from, cast.heading) {
                light(self, cast.from + cell);
            }
        }
    }

    /// Burns a unit that stands on its enemies' fire. `depth` is that of the cause.
    #[inline(always)]
    pub(super) fn burn_if_on_fire(&mut self, depth: u8, unit: UnitId) {
        if !self.state.ground.is_empty() {
            self.burn(depth, unit);
        }
    }

    #[inline(never)]
    fn burn(&mut self, depth: u8, unit: UnitId) {
        let here = |effect: &&GroundEffect| effect.cell == self[unit].cell && effect.kind == GroundEffectKind::Fire;
        if let Some(&fire) = self.state.ground.iter().find(here)
            && self.state.opponents(fire.maker).contains(unit)
        {
            let context = self.state.ground_context(&fire, "Burn", depth.saturating_add(1));
            _ = self.strike_apart(&mut EffectContext { other: Some(unit), ..context }, unit, fire.damage);
        }
    }

    pub(super) fn place_spirits(
        &mut self,
        context: &EffectContext,
        target: UnitId,
        at: &[Offset],
        damage: &'static Damage,
        as_technique: bool,
    ) {
        for &offset in at {
            let wanted = self[target].cell + context.heading.turn(offset);
            let open = |cell: Cell| !self.state.board.is_wall(cell.key());
            if let Some(cell) = self.state.nearest(context.actor, wanted, open) {
                self.add_ground_effect(context, cell, GroundEffectKind::Spirit { as_technique }, damage);
            }
        }
    }

    fn add_ground_effect(
        &mut self,
        context: &EffectContext,
        cell: Cell,
        kind: GroundEffectKind,
        damage: &'static Damage,
    ) {
        if !self.state.is_alive(context.actor) {
            return;
        }
        let until_turn = self[context.actor].turns.saturating_add(TURNS);
        self.state.ground.push(GroundEffect {
            cell,
            kind,
            maker: context.actor,
            scale: context.scale,
            damage,
            until_turn,
        });
        self.emit(Event::Ground {
            by: context.actor,
            skill: context.label.into(),
            cell,
            spirit: kind != GroundEffectKind::Fire,
        });
    }

    /// As a unit's turn ends, its spirits that have an enemy near go off, and its expired fires and spirits go.
    #[inline(never)]
    pub(super) fn update_ground(&mut self, maker: UnitId) {
        let armed = |state: &State| {
            let spirits = state
                .ground
                .iter()
                .enumerate()
                .filter(|(_, effect)| effect.maker == maker && effect.kind != GroundEffectKind::Fire);
            spirits.into_iter().find_map(|(index, spirit)| Some((index, state.blast_cell(spirit)?)))
        };
        while let Some((index, cell)) = armed(self.state) {
            let spirit = GroundEffect { cell, ..self.state.ground.remove(index) };
            let mut context = self.state.ground_context(&spirit, "Blast Spirit", 0);
            context.flags.insert(EffectFlag::Spirit);
            if spirit.kind == (GroundEffectKind::Spirit { as_technique: true }) {
                context.flags.insert(EffectFlag::Technique);
            }
            let enemies = self.state.within(self.state.opponents(maker), cell, BLAST_RADIUS);
            self.attack(&mut context, |fight, context| {
                for enemy in enemies {
                    let mut hit = EffectContext { other: Some(enemy), ..*context };
                    if fight.strike_apart(&mut hit, enemy, spirit.damage).is_continue() {
                        let landed = Landed::of(&hit);
                        fight.trigger_on_hit(&mut hit, landed, enemy);
                    }
                }
            });
        }
        let turn = self[maker].turns;
        self.state.ground.retain(|effect| effect.maker != maker || effect.until_turn > turn);
    }
}
