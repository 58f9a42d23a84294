//! Makes a fight's state of a stored position.

use std::sync::Arc;

use itertools::Itertools;
use ringside_engine::Restored;

use super::names::ScaleNames;
use super::{CreaturePosition, GroundPosition, LastCast, Position, StatusPosition, UnitPosition};
use crate::content::Content;
use crate::event::UnitId;
use crate::fight::cast::ActiveCast;
use crate::fight::counter::KeptCounter;
use crate::fight::ground::GroundEffect;
use crate::fight::held::ActiveStatus;
use crate::fight::unit::{RepeatCount, Sheet, Unit};
use crate::fight::unit_set::UnitSet;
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
    /// Returns `None` if the position is not of this matchup.
    pub(crate) fn restore(self, config: &Arc<FightConfig>, setup: &Setup) -> Option<Restored<Box<State>>> {
        let mut resolver = Resolver { content: config.content, scales: ScaleNames::of(setup), missing: Vec::new() };
        let mut state = State::new(config, self.rolls);

        state.departed = self.departed;
        state.recipients.fill(UnitSet::from_bits(u64::MAX));
        state.ground = self.ground.iter().filter_map(|effect| resolver.ground(effect)).collect();
        state.now = self.now;
        state.round = self.round;
        if config.switches.battlefield {
            state.battlefield = Battlefield::in_round(self.round);
        }
        state.fighter_turns = self.fighter_turns;
        state.all_turns = self.all_turns;
        state.turn = self.turn;
        state.last_cast = self.last_cast.and_then(|cast| resolver.cast(&cast));
        state.serial = self.serial;
        state.outcome = self.outcome;
        for (id, stored) in (0..).map(UnitId).zip(&self.units) {
            let unit = match &stored.creature {
                Some(creature) => resolver.creature(id, stored.cell, creature, self.living.contains(id)),
                None => {
                    let entrant = config.lineup.get(id.index())?;
                    let mut unit = entrant.fighter.unit.clone();
                    entrant.equip(&mut unit);
                    unit
                }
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
            state.set_alive(id, self.living.contains(id));
        }
        Some(Restored { state, missing: resolver.missing.into_iter().unique().collect() })
    }
}

impl State {
    fn put_back(&mut self, unit: Unit, is_on_board: bool) {
        let Unit { id, cell, .. } = unit;
        let is_full = unit.gauge.is_some_and(|gauge| !gauge.out && gauge.fantasmia >= gauge.adult.fantasmia.1.into());
        self.put(&unit);
        if is_on_board {
            self.board.place(id, cell);
        }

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
        let sheet = Sheet::new(stored.sheet, stored.bases, stored.speed_scale);
        let mut unit = Unit {
            role: stored.role,
            owner: stored.owner,
            link: stored.link,
            last_turn: stored.last_turn,
            creature: Some("creature"),
            ..Unit::new(id, stored.side, cell, Arc::new(sheet))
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
            counters: stored.held.iter().flat_map(counters).collect(),
            status_holders: stored.status_holders,
            turns: stored.turns,
            due: (stored.due.0.unwrap_or(f64::INFINITY), stored.due.1),
            delayed: stored.delayed,
            ailments_in_a_row: stored.ailments_in_a_row,
            has_new_ailment: stored.has_new_ailment,
            repeats: stored.repeats.map(repeats),
            held: stored.held.iter().filter_map(|held| self.status(held)).collect(),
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
        })
    }
}

fn counters(stored: &StatusPosition) -> impl Iterator<Item = KeptCounter> {
    stored.counters.iter().zip(0..).map(|(&counter, place)| KeptCounter { of: (stored.serial, place), counter })
}
