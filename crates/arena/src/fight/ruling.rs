//! A referee's changes to a fight. They are exact: no Charm answers them, and no roll decides them.

use ringside_engine::Sink;
use serde::{Deserialize, Serialize};

use super::choice::Refusal;

use super::status::StatusApplication;
use super::{Fight, ScaleId};
use crate::content::{Status, StatusGroup, StatusKind};
use crate::event::{Change, Event, UnitId};
use crate::stat::StatSet;

/// A referee's direct change to a unit's HP or statuses.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// Sets a unit's HP. At 0 the unit falls, and above 0 a fallen fighter gets up.
    Hp { unit: UnitId, hp: u64 },
    /// Adds the status of this full name, for its own duration unless `turns` gives one.
    Add { unit: UnitId, status: String, turns: Option<u8> },
    /// Removes every status that is shown under this label.
    Remove { unit: UnitId, status: String },
}

impl Status {
    /// A shield needs a size, and a passive is part of its unit.
    pub fn can_be_ruled(&self) -> bool {
        !matches!(self.kind, StatusKind::Shield | StatusKind::Passive)
    }
}

impl<S: Sink<Event>> Fight<'_, S> {
    pub fn rule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        let (Ruling::Hp { unit, .. } | Ruling::Add { unit, .. } | Ruling::Remove { unit, .. }) = *ruling;
        let may_rise = || matches!(ruling, Ruling::Hp { hp: 1.., .. }) && self.state.fighters.contains(unit);
        if unit.index() >= self.state.unit_count || !(self.state.is_alive(unit) || may_rise()) {
            return Err(Refusal::NotStanding);
        }
        match ruling {
            Ruling::Hp { hp, .. } => self.set_hp(unit, *hp as f64)?,
            Ruling::Add { status, turns, .. } => self.add_ruled_status(unit, status, *turns)?,
            Ruling::Remove { status, .. } => self.remove_ruled_status(unit, status)?,
        }
        self.run_to_choice();
        Ok(())
    }

    fn set_hp(&mut self, unit: UnitId, hp: f64) -> Result<(), Refusal> {
        if hp > self[unit].max_hp {
            return Err(Refusal::AboveMaxHp);
        }
        self.stand_up(unit);
        self[unit].hp = hp;
        self.emit(Event::Ruled { unit, change: Change::Hp(self[unit].vitals()) });
        if hp == 0.0 {
            self.emit(Event::Fall { unit });
            self.leave(&self.state.context(unit), unit);
        }
        Ok(())
    }

    /// A harmful status counts as coming from the nearest enemy, which matters to Taunt and Erosion.
    fn add_ruled_status(&mut self, unit: UnitId, name: &str, turns: Option<u8>) -> Result<(), Refusal> {
        let status = self.state.content().statuses.iter().find(|status| status.name == name && status.can_be_ruled());
        let status = status.ok_or(Refusal::NoSuchStatus)?;
        let nearest = (self.state.opponents(unit) & self.state.fighters)
            .min_by_key(|&enemy| self[enemy].cell.distance(self[unit].cell));
        let giver = if status.is_harmful() { nearest.unwrap_or(unit) } else { unit };

        self.state
            .add_status((giver, ScaleId::REFEREE), unit, status, StatusApplication { turns, ..StatusApplication::ONE })
            .ok_or(Refusal::NoRoomForStatus)?;
        self.emit(Event::Ruled { unit, change: Change::Gains(status.label().into()) });
        Ok(())
    }

    fn remove_ruled_status(&mut self, unit: UnitId, label: &str) -> Result<(), Refusal> {
        let fits = |status: &Status| status.label() == label && status.kind != StatusKind::Passive;
        let status = self[unit].held.of(StatusGroup::All).map(|held| held.status).find(|status| fits(status));
        let status = status.ok_or(Refusal::NoSuchStatus)?;
        self[unit].held.retain(|held| !fits(held.status));
        self.state.refresh(unit, StatSet::ALL);
        self.emit(Event::Ruled { unit, change: Change::Loses(status.label().into()) });
        Ok(())
    }
}
