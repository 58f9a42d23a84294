//! What a referee can change in mid-fight.

use super::Game;
use crate::Refusal;

/// A ruling, with its words still as the referee typed them.
#[derive(Debug, Clone)]
pub enum RulingRequest {
    Hp {
        unit: String,
        hp: String,
    },
    AddEffect {
        unit: String,
        effect: String,
        turns: Option<u8>,
    },
    RemoveEffect {
        unit: String,
        effect: String,
    },
    Award {
        unit: String,
        points: u8,
    },
    /// Brings somebody in.
    Reinforce {
        name: String,
    },
}

impl RulingRequest {
    /// The refusal of a game that has no such ruling.
    pub fn unsupported(&self) -> Refusal {
        match self {
            Self::Hp { .. } => Refusal::NoHp,
            Self::AddEffect { .. } | Self::RemoveEffect { .. } => Refusal::NoStatuses,
            Self::Award { .. } => Refusal::NoAwards,
            Self::Reinforce { .. } => Refusal::NoReinforcements,
        }
    }
}

/// How a referee's words become a game's rulings. A game without rulings needs no method.
pub trait Rulings: Game {
    fn read_ruling(&self, _: &Self::State, request: &RulingRequest) -> Result<Self::Ruling, Refusal> {
        Err(request.unsupported())
    }

    /// The units that a ruling or `/status` can name.
    fn unit_names(&self, _: &Self::State) -> Vec<String> {
        Vec::new()
    }

    fn effect_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// The names that [`RulingRequest::Reinforce`] takes.
    fn reinforcements(&self) -> Vec<String> {
        Vec::new()
    }
}
