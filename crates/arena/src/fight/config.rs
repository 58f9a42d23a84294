//! What every fight of a matchup shares.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::{Planner, Unit};
use crate::compile::ScaledSkills;
use crate::content::{Adult, Content, Scale, Status};
use crate::event::UnitId;
use crate::fighter::SLOTS;
use crate::grid::Cell;
use crate::setup::{Switches, TEAM_SIZE};

/// What every fight of a matchup shares.
#[derive(Debug)]
pub struct FightConfig {
    pub content: &'static Content,
    pub switches: Switches,
    pub governor: f64,
    pub planner: Planner,
    pub scales: Vec<Scale<'static>>,
    pub lineup: Vec<Entrant>,
    /// The fighters in the order that settles ties in SPD.
    pub by_lot: ArrayVec<UnitId, { 2 * TEAM_SIZE }>,
}

/// A fighter as it enters a fight.
#[derive(Debug)]
pub struct Entrant {
    pub fighter: Arc<CompiledFighter>,
    pub cell: Cell,
    pub pet: Option<CompiledPet>,
}

/// A fighter's sheet and skills. The worlds of a match share them, unless they are guesses.
#[derive(Debug)]
pub struct CompiledFighter {
    pub unit: Unit,
    /// Its Charms, which it takes up as the fight opens.
    pub passives: ArrayVec<(&'static Status, ScaleId), SLOTS>,
    pub title: String,
    pub skills: Arc<ScaledSkills>,
    /// The scales of its skills begin here.
    pub first_scale: ScaleId,
}

/// A fighter's Fantomon in one world.
#[derive(Debug, Clone, Copy)]
pub struct CompiledPet {
    pub support: &'static Status,
    pub adult: Option<&'static Adult>,
    pub scale: ScaleId,
}

impl Entrant {
    /// Gives a copy of the fighter's unit its cell and its Fantomon.
    pub fn equip(&self, unit: &mut Unit) {
        unit.cell = self.cell;
        if let Some(CompiledPet { adult: Some(adult), scale, .. }) = self.pet {
            unit.set_adult_fantomon(adult, scale);
        }
    }

    pub fn passives(&self) -> impl Iterator<Item = (&'static Status, ScaleId)> {
        self.fighter.passives.iter().copied().chain(self.pet.map(|pet| (pet.support, pet.scale)))
    }
}

/// One equipped skill of one fighter, as an index into [`FightConfig::scales`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ScaleId(pub u8);

impl ScaleId {
    pub const REFEREE: Self = Self(0);
}
