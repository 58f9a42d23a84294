//! Who is friend and foe, and whom a hit or an aim can reach.

use super::State;
use super::context::{EffectContext, EffectFlag, Parties};
use super::unit_set::UnitSet;
use crate::content::{Anchor, Hit, HitTargets, Rule, Shape, Technique};
use crate::event::{Role, UnitId};
use crate::grid::{Cell, Heading, Offset};

impl State {
    /// The other side's living units.
    pub(super) fn opponents(&self, unit: UnitId) -> UnitSet {
        self.living - self.sides[self[unit].side.index() % 2]
    }

    /// Returns the living units of a unit's side, itself included. A Clone stands on a side but gets no help from it.
    pub(super) fn allies(&self, unit: UnitId) -> UnitSet {
        (self.living & self.sides[self[unit].side.index() % 2]) - self.clones
    }

    #[inline]
    pub(super) fn summons(&self, owner: UnitId) -> UnitSet {
        (self.living - self.fighters).filtered(|&unit| self[unit].role == Role::Summon && self[unit].owner == owner)
    }

    pub(super) fn taunter(&self, unit: UnitId) -> Option<UnitId> {
        self[unit].status_with_rule(Rule::Taunt).map(|held| held.creator).filter(|&taunter| self.is_alive(taunter))
    }

    #[inline]
    pub(super) fn unit_at(&self, cell: Cell) -> Option<UnitId> {
        self.board.unit_at(cell.key()).filter(|&unit| self.is_alive(unit))
    }

    #[inline(always)]
    pub(super) fn within(&self, units: UnitSet, centre: Cell, steps: u8) -> UnitSet {
        // In a duel, only a unit on the centre itself is not one step away.
        if self.has_grid() || steps == 0 { self.board.within(units, centre, steps) } else { units }
    }

    /// Returns the units that a hit may affect, wherever they stand.
    #[inline(always)]
    pub(super) fn eligible(&self, context: &EffectContext, hit: &Hit) -> UnitSet {
        let is_plain = hit.to == HitTargets::Enemies && hit.when.is_empty() && !self[context.actor].is(Rule::Frenzy);
        if is_plain { self.opponents(context.actor) } else { self.eligible_by_relation(context, hit) }
    }

    #[inline(never)]
    fn eligible_by_relation(&self, context: &EffectContext, hit: &Hit) -> UnitSet {
        let actor = context.actor;
        let own = UnitSet::of(context.actor);
        let units = match hit.to {
            HitTargets::Enemies if context.is(EffectFlag::Cast) && self[actor].is(Rule::Frenzy) => self.living - own,
            HitTargets::Enemies => self.opponents(actor),
            HitTargets::Allies => self.allies(actor),
            HitTargets::OtherAllies => self.allies(actor) - own,
            HitTargets::Fighters => self.allies(actor) & self.fighters,
            HitTargets::OtherFighters => (self.allies(actor) & self.fighters) - own,
            HitTargets::OwnSummons => self.summons(actor),
            HitTargets::Owner => UnitSet::of(self[actor].owner) & self.living,
            HitTargets::Caster => own,
            HitTargets::Holder => UnitSet::of(context.holder),
            HitTargets::Other => context.other.into_iter().collect(),
        };
        if hit.when.is_empty() { units } else { self.meeting_conditions(units, context, hit) }
    }

    #[inline(never)]
    pub(super) fn meeting_conditions(&self, units: UnitSet, context: &EffectContext, hit: &Hit) -> UnitSet {
        units.filtered(|&unit| self.all_hold(&hit.when, context, Parties { other: Some(unit), ..context.parties() }))
    }

    pub(super) fn centre(&self, context: &EffectContext, anchor: Anchor) -> Cell {
        match anchor {
            Anchor::Aim => context.aim,
            Anchor::Own => self[context.holder].cell,
            Anchor::Owner => self[self[context.holder].owner].cell,
        }
    }

    /// Returns the members of `units` that stand in an area.
    #[inline(always)]
    pub(super) fn covered(&self, units: UnitSet, area: &Shape, centre: Cell, context: &EffectContext) -> UnitSet {
        if !self.has_grid() {
            return self.covered_in_duel(units, area, centre, context);
        }
        let covered = self.board.covered(units, area, centre, context.heading);
        covered.unwrap_or_else(|| self.covered_cell_by_cell(units, area, centre, context.heading))
    }

    #[cold]
    #[inline(never)]
    fn covered_cell_by_cell(&self, units: UnitSet, area: &Shape, centre: Cell, heading: Heading) -> UnitSet {
        units.filtered(|&unit| area.contains(heading.unturn(self[unit].cell - centre)))
    }

    /// In a duel an area covers everybody, a single cell covers whoever was aimed at, and a ring that starts beyond the
    /// neighbours covers nobody.
    #[inline(never)]
    fn covered_in_duel(&self, units: UnitSet, area: &Shape, centre: Cell, context: &EffectContext) -> UnitSet {
        match area {
            Shape::Ring(2.., _) => UnitSet::EMPTY,
            _ if area.is_one_cell() => units.filtered(|&unit| self[unit].cell == context.aim),
            _ if area.contains(Offset::ZERO) => units,
            _ => units.filtered(|&unit| self[unit].cell != centre),
        }
    }

    /// Returns the units that the AI counts when it aims a Technique.
    #[inline(always)]
    pub(super) fn weighed_targets(&self, unit: UnitId, technique: &'static Technique) -> UnitSet {
        let is_plain = technique.summary().weighs_enemies && !self[unit].is(Rule::Frenzy);
        if is_plain { self.opponents(unit) } else { self.weighed_by_first_hit(unit, technique) }
    }

    #[inline(never)]
    fn weighed_by_first_hit(&self, unit: UnitId, technique: &'static Technique) -> UnitSet {
        let Some(hit) = technique.aimed_hits().next() else { return UnitSet::EMPTY };
        let units = self.eligible_by_relation(&self.context(unit).with_technique(technique), hit);
        if technique.summary().healing { units.filtered(|&unit| self[unit].hp < self[unit].max_hp) } else { units }
    }

    /// Returns the units that a Technique may be cast for. Hidden units are only caught by its area.
    pub(super) fn main_targets(&self, unit: UnitId, technique: &'static Technique) -> UnitSet {
        self.main_among(self.weighed_targets(unit, technique), technique)
    }

    #[inline]
    pub(super) fn main_among(&self, units: UnitSet, technique: &Technique) -> UnitSet {
        let hides = !technique.is_supportive() || technique.summary().healing;
        if hides { self.visible(units) } else { units }
    }

    #[inline]
    pub(super) fn visible(&self, units: UnitSet) -> UnitSet {
        units - (units & self.hidden).filtered(|&unit| self.exposed(self.allies(unit)) != Some(unit))
    }

    /// When a whole side is hidden one unit is exposed: a creature before a fighter, then the one
    /// with the least time left, then the one that hid first.
    #[cold]
    #[inline(never)]
    fn exposed(&self, side: UnitSet) -> Option<UnitId> {
        let order = |&unit: &UnitId| {
            let held = self[unit].status_with_rule(Rule::Stealth).or(self[unit].status_with_rule(Rule::ShadowForm));
            let left =
                held.and_then(|held| held.until_turn).map_or(u16::MAX, |end| end.saturating_sub(self[unit].turns));
            (self.fighters.contains(unit), left, held.map(|held| held.serial))
        };
        if (side - self.hidden).is_empty() { side.min_by_key(order) } else { None }
    }

    /// How a unit's areas lie when it aims at a cell. Aimed at its own cell, it faces the other team.
    pub(super) fn heading(&self, unit: UnitId, aim: Cell) -> Heading {
        Heading::towards(aim - self[unit].cell, self[unit].side, self[unit].mirrored)
    }
}
