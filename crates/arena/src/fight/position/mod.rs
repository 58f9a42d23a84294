//! A fight at a choice, by names and not by the content's indices, so that it can go on under later content.
//!
//! It has only what the fight has changed. What a fighter brings comes from its matchup, and whatever statuses add up to
//! is worked out again.

mod names;
mod restore;

use ringside_engine::{Outcome, Rolls, Side};
use serde::{Deserialize, Serialize};

use self::names::{GroundSource, ScaleName, ScaleNames};
use super::counter::TriggerCounter;
use super::ground::GroundEffectKind;
use super::held::ActiveStatus;
use super::turn::Turn;
use super::unit::Unit;
use super::unit_set::UnitSet;
use super::{Serial, State};
use crate::content::StatusGroup;
use crate::event::{Role, UnitId};
use crate::grid::{Cell, Heading};
use crate::setup::Setup;
use crate::stat::{Bases, Stats, sparse};

/// A fight at a choice or at its end, in the form in which it is stored.
#[derive(Debug, Serialize, Deserialize)]
pub struct Position {
    rolls: Rolls,
    units: Vec<UnitPosition>,
    living: UnitSet,
    on_board: UnitSet,
    departed: UnitSet,
    ground: Vec<GroundPosition>,
    now: f64,
    round: u16,
    fighter_turns: u32,
    all_turns: u32,
    turn: Option<Turn>,
    last_cast: Option<LastCast>,
    serial: Serial,
    outcome: Option<Outcome>,
}

#[derive(Debug, Serialize, Deserialize)]
struct UnitPosition {
    creature: Option<CreaturePosition>,
    cell: Cell,
    mirrored: bool,
    hp: f64,
    max_hp: f64,
    slots: Vec<SlotPosition>,
    /// The Fantasmia that it has gathered, and whether its adult is out.
    gauge: Option<(f64, bool)>,
    held: Vec<StatusPosition>,
    status_holders: UnitSet,
    turns: u16,
    /// A unit that was never queued is not due at any time.
    due: (Option<f64>, Serial),
    delayed: f64,
    ailments_in_a_row: u8,
    has_new_ailment: bool,
    repeats: [(Serial, ScaleName, u8); 2],
}

/// What a creature took from its source as it appeared.
#[derive(Debug, Serialize, Deserialize)]
struct CreaturePosition {
    name: String,
    side: Side,
    role: Role,
    owner: UnitId,
    link: Option<UnitId>,
    last_turn: Option<u16>,
    #[serde(with = "sparse")]
    sheet: Stats,
    bases: Bases,
    speed_scale: f64,
    scale: ScaleName,
}

#[derive(Debug, Serialize, Deserialize)]
struct SlotPosition {
    technique: String,
    ready_on: u16,
    is_spent: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct StatusPosition {
    name: String,
    serial: Serial,
    creator: UnitId,
    scale: ScaleName,
    stacks: u8,
    until_turn: Option<u16>,
    until_round: Option<u16>,
    amount: f64,
    /// There is one for each of the status's triggers.
    counters: Vec<TriggerCounter>,
}

#[derive(Debug, Serialize, Deserialize)]
struct GroundPosition {
    source: GroundSource,
    cell: Cell,
    kind: GroundEffectKind,
    maker: UnitId,
    scale: ScaleName,
    until_turn: u16,
}

/// The cast whose area the board shows.
#[derive(Debug, Serialize, Deserialize)]
struct LastCast {
    technique: names::TechniqueName,
    from: Cell,
    aim: Cell,
    heading: Heading,
}

impl Position {
    /// `setup` is the one that the fight began with.
    pub fn of(state: &State, setup: &Setup) -> Self {
        let (content, scales) = (state.content(), ScaleNames::of(setup));
        let ground = state.ground.iter().filter_map(|effect| {
            Some(GroundPosition {
                source: GroundSource::of(content, effect.damage)?,
                cell: effect.cell,
                kind: effect.kind,
                maker: effect.maker,
                scale: scales.name(effect.scale),
                until_turn: effect.until_turn,
            })
        });
        let last_cast = state.last_cast.and_then(|cast| {
            let technique = names::TechniqueName::of(content, cast.technique)?;
            Some(LastCast { technique, from: cast.from, aim: cast.aim, heading: cast.heading })
        });
        Self {
            rolls: state.rolls.clone(),
            units: state.units().map(|unit| UnitPosition::of(unit, &scales)).collect(),
            living: state.living,
            on_board: state.board.present,
            departed: state.departed,
            ground: ground.collect(),
            now: state.now,
            round: state.round,
            fighter_turns: state.fighter_turns,
            all_turns: state.all_turns,
            turn: state.turn,
            last_cast,
            serial: state.serial,
            outcome: state.outcome,
        }
    }
}

impl UnitPosition {
    fn of(unit: &Unit, scales: &ScaleNames) -> Self {
        let creature = unit.creature.map(|name| CreaturePosition {
            name: name.to_owned(),
            side: unit.side,
            role: unit.role,
            owner: unit.owner,
            link: unit.link,
            last_turn: unit.last_turn,
            sheet: Stats::from_fn(|stat| unit.base(stat)),
            bases: unit.sheet.bases,
            speed_scale: unit.sheet.speed_scale,
            scale: scales.name(unit.slots.first().map(|slot| slot.scale).unwrap_or_default()),
        });
        let slots = unit.slots.iter().map(|slot| SlotPosition {
            technique: slot.technique.name.clone(),
            ready_on: slot.ready_on,
            is_spent: slot.is_spent,
        });
        Self {
            creature,
            cell: unit.cell,
            mirrored: unit.mirrored,
            hp: unit.hp,
            max_hp: unit.max_hp,
            slots: slots.collect(),
            gauge: unit.gauge.map(|gauge| (gauge.fantasmia, gauge.out)),
            held: unit.held.of(StatusGroup::All).map(|held| StatusPosition::of(unit, held, scales)).collect(),
            status_holders: unit.status_holders,
            turns: unit.turns,
            due: (Some(unit.due.0).filter(|due| due.is_finite()), unit.due.1),
            delayed: unit.delayed,
            ailments_in_a_row: unit.ailments_in_a_row,
            has_new_ailment: unit.has_new_ailment,
            repeats: unit.repeats.map(|repeats| (repeats.of.0, scales.name(repeats.of.1), repeats.count)),
        }
    }
}

impl StatusPosition {
    fn of(holder: &Unit, held: &ActiveStatus, scales: &ScaleNames) -> Self {
        let counter =
            |place| holder.counters.iter().find(|kept| kept.of == (held.serial, place as u8)).map(|kept| kept.counter);
        Self {
            name: held.status.name.clone(),
            serial: held.serial,
            creator: held.creator,
            scale: scales.name(held.scale),
            stacks: held.stacks,
            until_turn: held.until_turn,
            until_round: held.until_round,
            amount: held.amount,
            counters: (0..held.status.triggers.len()).map(|place| counter(place).unwrap_or_default()).collect(),
        }
    }
}
