//! The words for what the arena's rules refuse.

use std::error::Error;
use std::fmt::{self, Display, Formatter};

use ringside_arena::Refusal;
use ringside_arena::setup::{MAX_ROUND_CAP, SetupError, TEAM_SIZE};

use crate::advice::AdviceError;
use crate::forecast::FightError;
use crate::roster::SideError;

/// A choice or a ruling that the arena does not allow, in words.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct IllegalMove(pub Refusal);

impl Display for IllegalMove {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Refusal::NotYourTurn => "it is not that fighter's turn",
            Refusal::TooFar => "that cell is beyond the Movement that is left",
            Refusal::CellTaken => "that cell is taken",
            Refusal::NotReady => "that Technique is not ready",
            Refusal::Distracted => "Taunt or Frenzy rules that Technique out",
            Refusal::OutOfRange => "the aim is out of range",
            Refusal::BadAim => "that Technique cannot be aimed there",
            Refusal::NotStanding => "that unit is not on its feet",
            Refusal::AboveMaxHp => "that is more than its max HP",
            Refusal::NoSuchStatus => "that unit cannot take that status, or does not have it",
            Refusal::NoRoomForStatus => "that unit already has as much of that status as it can",
        })
    }
}

impl Error for IllegalMove {}

/// A setup that the arena cannot play, in words.
#[derive(Debug, Clone, PartialEq)]
pub struct InvalidSetup(pub SetupError);

impl Display for InvalidSetup {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.0 {
            SetupError::TeamSize(size) => write!(f, "a team has 1 to {TEAM_SIZE} fighters, not {size}"),
            SetupError::NotADuel => write!(f, "a duel is one fighter against one"),
            SetupError::PetsInDuel => write!(f, "a duel has no Fantomons"),
            SetupError::RoundCap => write!(f, "the round cap runs from 1 to {MAX_ROUND_CAP}"),
            SetupError::OutsideBox(cell) => write!(f, "{cell} is not a cell of the deployment box"),
            SetupError::SharedCell(cell) => write!(f, "two fighters start on {cell}"),
            SetupError::UnknownSkill { fighter, kind, id } => {
                write!(f, "{fighter} has a {} with the id {}, which the game data lacks", kind.word(), id.0)
            }
            SetupError::UnknownFantomon { fighter, id } => {
                write!(f, "{fighter} has a Fantomon with the id {}, which the game data lacks", id.0)
            }
        }
    }
}

impl Error for InvalidSetup {}

impl From<SetupError> for FightError {
    fn from(why: SetupError) -> Self {
        Self::Setup(InvalidSetup(why))
    }
}

impl From<SetupError> for AdviceError {
    fn from(why: SetupError) -> Self {
        Self::Setup(InvalidSetup(why))
    }
}

macro_rules! game_refusals {
    ($($error:ty),*) => {$(
        impl From<$error> for ringside_referee::Refusal {
            fn from(why: $error) -> Self {
                Self::game(why)
            }
        }
    )*};
}

game_refusals!(InvalidSetup, FightError, SideError);
