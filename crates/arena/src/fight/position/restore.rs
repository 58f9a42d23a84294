//! Makes a fight's state of a stored position.

use std::sync::Arc;

use itertools::Itertools;
use ringside_engine::Restored;

use super::names::ScaleNames;
use super::{CreaturePosition, GroundPosition, LastCast, Position, StatusPosition, UnitPosition};
use crate::content::Content;
use crate::event::{Role, UnitId};
use crate::fight::cast::ActiveCast;
use crate::fight::ground::GroundEffect;
use crate::fight::unit::{ActiveStatus, RepeatCount, Unit};
use crate::fight::{FightConfig, State};
use crate::formula::Battlefield;
use crate::grid::Cell;
use crate::setup::Setup;
use crate::stat::StatSet;

/// Looks a position's names up, and notes those that the content lacks.
struct Resolver {
    content: &'static Content,
    scales: ScaleNames,
    missing: Vec<String>,
}

impl Position {
    /// `fighters` are the matchup's, as a fight begins with them. Returns `None` if the position is not of that matchup.
    pub(crate) fn restore(self, config: Arc<FightConfig>, setup: &Setup, fighters: &[Unit]) -> Option<Restored<State>> {
        let mut resolver = Resolver { content: config.content, scales: ScaleNames::of(setup), missing: Vec::new() };
        let battlefield =
            if config.switches.battlefield { Battlefield::in_round(self.round) } else { Battlefield::OFF };
        let mut state = State {
            living: self.living,
            departed: self.departed,
            ground: self.ground.iter().filter_map(|effect| resolver.ground(effect)).collect(),
            now: self.now,
            round: self.round,
            battlefield,
            fighter_turns: self.fighter_turns,
            all_turns: self.all_turns,
            turn: self.turn,
            last_cast: self.last_cast.and_then(|cast| resolver.cast(&cast)),
            serial: self.serial,
            outcome: self.outcome,
            ..State::new(config, self.rolls)
        };
        for (id, stored) in (0..).map(UnitId).zip(&self.units) {
            let unit = match &stored.creature {
                Some(creature) => resolver.creature(id, stored.cell, creature, self.living.contains(id)),
                None => fighters.get(id.index())?.clone(),
            };
            let unit = resolver.unit(unit, stored);
            if let Some(turn) = state.turn.as_mut().filter(|turn| turn.unit == id) {
                // The content may have gained or lost one of the unit's Techniques, which moves its slots.
                let was_ready =
                    |name: &str| stored.slots.iter().zip(turn.ready).any(|(own, is)| is && own.technique == name);
                turn.ready =
                    std::array::from_fn(|at| unit.slots.get(at).is_some_and(|own| was_ready(&own.technique.name)));
            }
            state.put_back(unit, self.on_board.contains(id));
        }
        Some(Restored { state, missing: resolver.missing.into_iter().unique().collect() })
    }
}

impl State {
    fn put_back(&mut self, unit: Unit, is_on_board: bool) {
        let Unit { id, side, role, cell, .. } = unit;
        let is_full = unit.gauge.is_some_and(|gauge| !gauge.out && gauge.fantasmia >= gauge.adult.fantasmia.1.into());
        self.units.push(unit);
        if is_on_board {
            self.board.place(id, cell);
        }
        self.sides[side.index()].set(id, true);
        self.fighters.set(id, role == Role::Fighter);
        self.clones.set(id, role == Role::Clone);
        self.full_gauges.set(id, is_full);
        self.refresh(id, StatSet::ALL);
    }
}

impl Resolver {
    fn found<T>(&mut self, name: &str, entry: Option<T>) -> Option<T> {
        if entry.is_none() {
            self.missing.push(name.to_owned());
        }
        entry
    }

    fn ground(&mut self, stored: &GroundPosition) -> Option<GroundEffect> {
        let &GroundPosition { ref source, cell, kind, maker, scale, until_turn } = stored;
        let damage = self.found(&source.name, source.find(self.content))?;
        Some(GroundEffect { cell, kind, maker, scale: self.scales.scale(scale), damage, until_turn })
    }

    fn cast(&self, &LastCast { ref technique, from, aim, heading }: &LastCast) -> Option<ActiveCast> {
        let technique = technique.find(self.content)?;
        Some(ActiveCast { technique, from, aim, heading, recasts: 0, has_cast_long_status: false })
    }

    /// A creature that the content lacks stays on the board, and has no Techniques.
    fn creature(&mut self, id: UnitId, cell: Cell, stored: &CreaturePosition, is_alive: bool) -> Unit {
        let mut unit = Unit {
            role: stored.role,
            owner: stored.owner,
            link: stored.link,
            last_turn: stored.last_turn,
            creature: Some("creature"),
            ..Unit::new(id, stored.side, cell, stored.sheet, stored.bases, stored.speed_scale)
        };
        let creature = self.content.creatures.iter().find(|creature| creature.name == stored.name);
        if let Some(creature) = if is_alive { self.found(&stored.name, creature) } else { creature } {
            unit.creature = Some(&creature.name);
            for technique in &creature.techniques {
                unit.learn(technique, self.scales.scale(stored.scale));
            }
        }
        unit
    }

    /// Brings a unit from how it entered the fight to how it stands.
    fn unit(&mut self, mut unit: Unit, stored: &UnitPosition) -> Unit {
        for slot in &mut unit.slots {
            if let Some(old) = stored.slots.iter().find(|old| old.technique == slot.technique.name) {
                slot.ready_on = old.ready_on;
                slot.is_spent = old.is_spent;
            }
        }
        if let Some((gauge, (fantasmia, out))) = unit.gauge.as_mut().zip(stored.gauge) {
            gauge.fantasmia = fantasmia;
            gauge.out = out;
        }
        let repeats = |(serial, scale, count)| RepeatCount { of: (serial, self.scales.scale(scale)), count };
        Unit {
            cell: stored.cell,
            mirrored: stored.mirrored,
            hp: stored.hp,
            max_hp: stored.max_hp,
            passives: Default::default(),
            status_holders: stored.status_holders,
            turns: stored.turns,
            due: (stored.due.0.unwrap_or(f64::INFINITY), stored.due.1),
            delayed: stored.delayed,
            ailments_in_a_row: stored.ailments_in_a_row,
            has_new_ailment: stored.has_new_ailment,
            repeats: stored.repeats.map(repeats),
            held: stored.held.iter().filter_map(|held| self.status(held)).take(unit.held.capacity()).collect(),
            ..unit
        }
    }

    fn status(&mut self, stored: &StatusPosition) -> Option<ActiveStatus> {
        let status = self.content.statuses.iter().find(|status| status.name == stored.name);
        Some(ActiveStatus {
            status: self.found(&stored.name, status)?,
            serial: stored.serial,
            creator: stored.creator,
            scale: self.scales.scale(stored.scale),
            stacks: stored.stacks,
            until_turn: stored.until_turn,
            until_round: stored.until_round,
            amount: stored.amount,
            counters: std::array::from_fn(|at| stored.counters.get(at).copied().unwrap_or_default()),
        })
    }
}
