//! The words for what the rules refuse.

use std::error::Error;
use std::fmt::{self, Display, Formatter};

use crate::character::MoveError;
use crate::entrant::EntryRefusal;
use crate::fight::Refusal;
use crate::matchup::SetupError;

impl Display for Refusal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal => write!(f, "that move cannot be used like that now"),
            Self::AboveMaxHp => write!(f, "that is more than its max HP"),
            Self::Status => write!(f, "that fighter is not standing, or cannot take or does not have that status"),
        }
    }
}

impl Error for Refusal {}

impl Display for SetupError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dead(name) => write!(f, "{name} is dead"),
            Self::Spent(name) => {
                write!(f, "{name} has no HP. Open the battle with mode:colosseum, or ask a manager for /dice day")
            }
            Self::Twice(name) => write!(f, "{name} is in the battle twice"),
            Self::Move(name, lost) => write!(f, "{name} has a move that there no longer is: {lost}"),
        }
    }
}

impl Error for SetupError {}

impl Display for EntryRefusal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fusion => write!(f, "a fusion is one Humakin and one Kulgenki"),
            Self::Consent => write!(f, "only a Humakin can die, and only its owner can agree to that"),
        }
    }
}

impl Error for EntryRefusal {}

impl Display for MoveError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(name) => write!(f, "there is no move {name}"),
            Self::TooEarly { name, opens } => write!(f, "{name} opens at level {opens}"),
            Self::TooDear { spent, level, points } => {
                write!(f, "its moves cost {spent} skill points, and level {level} has {points}")
            }
        }
    }
}

impl Error for MoveError {}
