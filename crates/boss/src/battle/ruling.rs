//! What the referee can change.

use serde::{Deserialize, Serialize};

use super::{Battle, Refusal, StatusDuration};
use crate::content::Rule;
use crate::event::{Event, UnitId};

/// These defaults are for a status whose turns or amount the referee leaves open.
pub const USUAL_TURNS: u8 = 3;
const USUAL_BARRIER: f64 = 50.0;
const USUAL_MULTIPLIER: f64 = 1.5;
/// A unit has at most this many of the referee's own statuses.
pub const MAX_MARKS: usize = 5;

/// A referee's direct change to a boss battle: HP, a status, an award of points or a new add.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    Hp {
        unit: UnitId,
        hp: u64,
    },
    /// Adds a status. `figure` is its level, or a Barrier's HP.
    Add {
        unit: UnitId,
        status: String,
        figure: Option<u16>,
        turns: Option<u8>,
    },
    /// Adds a status of the referee's own.
    Mark {
        unit: UnitId,
        status: String,
        turns: u8,
    },
    Remove {
        unit: UnitId,
        status: String,
    },
    Award {
        unit: UnitId,
        points: u8,
    },
    Reinforce {
        add: String,
    },
}

impl Battle<'_> {
    pub fn rule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        let matchup = self.matchup;
        let present = |unit: UnitId| self.view().present().find(|&own| own == unit).ok_or(Refusal::NoSuchUnit);
        match ruling {
            &Ruling::Hp { unit, hp } => self.set_hp(present(unit)?, hp)?,
            Ruling::Add { unit, status, figure, turns } => {
                let id = matchup.status_named(status).ok_or(Refusal::NoSuchStatus)?;
                let (level, amount, usual) = match matchup.status(id).rule {
                    Some(Rule::Barrier) => (1, figure.map_or(USUAL_BARRIER, f64::from), StatusDuration::Innate),
                    Some(Rule::LimitMode | Rule::Exhaust | Rule::Brace | Rule::Assist) => {
                        (1, 0.0, StatusDuration::Innate)
                    }
                    Some(Rule::Banish) => (1, 0.0, StatusDuration::Turns(1)),
                    _ => (figure.unwrap_or(1).clamp(1, 10) as u8, USUAL_MULTIPLIER, StatusDuration::Turns(USUAL_TURNS)),
                };
                self.give_status(present(*unit)?, id, level, turns.map_or(usual, StatusDuration::Turns), amount);
            }
            Ruling::Mark { unit, status, turns } => {
                let to = present(*unit)?;
                let marks = &mut self.state[to].marks;
                marks.retain(|(name, _)| name != status);
                if marks.len() >= MAX_MARKS {
                    return Err(Refusal::TooManyMarks);
                }
                marks.push((status.clone(), *turns));
                self.emit(|_| Event::Mark { to, status: status.clone(), turns: *turns });
            }
            Ruling::Remove { unit, status } => {
                let to = present(*unit)?;
                if self.state[to].marks.extract_if(.., |(name, _)| name == status).count() > 0 {
                    self.emit(|_| Event::Cure { to, status: status.clone() });
                } else if !self.remove(to, |own| own.name == *status) {
                    return Err(Refusal::NoSuchStatus);
                }
            }
            &Ruling::Award { unit, points } => {
                let groove = self.view().kit(present(unit)?).groove.map(|groove| groove.gauge.gauge());
                let id = groove.filter(|&id| matchup.content.gauge(id).awarded).ok_or(Refusal::NoValor)?;
                self.gain(unit, id, points.into());
                self.emit(|_| Event::Gain { unit, what: format!("{points} {}", matchup.content.gauge(id).name) });
            }
            Ruling::Reinforce { add } => {
                self.enter(self.matchup.adds().find(|(_, kit)| kit.name == *add).ok_or(Refusal::NoSuchAdd)?.0)?;
            }
        }
        self.narrow_window();
        self.run_to_choice();
        Ok(())
    }

    fn set_hp(&mut self, unit: UnitId, hp: u64) -> Result<(), Refusal> {
        let own = &mut self.state[unit];
        let hp = u32::try_from(hp).ok().filter(|&hp| hp <= own.profile.max_hp).ok_or(Refusal::AboveMaxHp)?;
        let was_standing = own.hp > 0;
        own.hp = hp;
        self.refresh_profile(unit);
        self.emit(|view| Event::Ruled { unit, vitals: view.vitals(unit) });
        if was_standing && hp == 0 {
            self.fall(unit);
        }
        self.enter_phases(unit);
        Ok(())
    }
}
