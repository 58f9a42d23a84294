//! What a referee can change in mid-fight.

use ringside_engine::names::UnknownName;

use super::Game;
use crate::Refusal;
use crate::typed::{MAX_NAME, tidy_name};

const QUOTES: [char; 3] = ['"', '“', '”'];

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
    /// The same ruling for each unit of the group that it names, or else the ruling as it is.
    pub fn for_each_of(&self, group: impl Fn(&str) -> Vec<String>) -> Vec<Self> {
        let members = self.clone().unit_mut().map(|unit| group(unit)).unwrap_or_default();
        let about = |member: String| {
            let mut own = self.clone();
            own.unit_mut().into_iter().for_each(|unit| unit.clone_from(&member));
            own
        };
        if members.is_empty() { vec![self.clone()] } else { members.into_iter().map(about).collect() }
    }

    fn unit_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Hp { unit, .. }
            | Self::AddEffect { unit, .. }
            | Self::RemoveEffect { unit, .. }
            | Self::Award { unit, .. } => Some(unit),
            Self::Reinforce { .. } => None,
        }
    }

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

/// A status that a referee has named: one of the game's, or one of their own, which is only a label.
#[derive(Debug, PartialEq)]
pub enum NamedStatus<T> {
    Known(T),
    Own(String),
}

impl<T> NamedStatus<T> {
    /// A name in quotes is the referee's own. So is one that the game does not know, if it comes with its turns.
    pub fn read(typed: &str, has_turns: bool, known: Result<T, UnknownName>) -> Result<Self, Refusal> {
        let name = tidy_name(typed.trim().trim_matches(QUOTES));
        match known {
            Ok(known) if !typed.trim().starts_with(QUOTES) => Ok(Self::Known(known)),
            Err(unknown) if !has_turns && !typed.trim().starts_with(QUOTES) => Err(Refusal::NoSuchStatus(unknown)),
            _ if (1..=MAX_NAME).contains(&name.chars().count()) => Ok(Self::Own(name)),
            _ => Err(Refusal::StatusName),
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

    /// The units that some words such as `all heroes` stand for. There are none if the words name no group.
    fn group(&self, _: &Self::State, _typed: &str) -> Vec<String> {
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
