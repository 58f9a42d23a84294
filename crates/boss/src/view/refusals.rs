//! The words for what the rules refuse.

use std::error::Error;
use std::fmt::{self, Display, Formatter};

use crate::MAX_HEROES;
use crate::battle::{MAX_MARKS, MAX_UNITS, Refusal};
use crate::matchup::SetupError;

impl Display for Refusal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal => write!(f, "that skill cannot be used like that now"),
            Self::NoSuchUnit => write!(f, "that unit is not in the battle"),
            Self::AboveMaxHp => write!(f, "that is more than its max HP"),
            Self::NoSuchStatus => write!(f, "there is no such status, or that unit does not have it"),
            Self::NoValor => write!(f, "that hero's Groove has no Valor"),
            Self::NoSuchAdd => write!(f, "there is no such add"),
            Self::Crowded => write!(f, "the battle has room for {MAX_UNITS} units"),
            Self::TooManyMarks => write!(f, "a unit has at most {MAX_MARKS} statuses of the referee's own"),
        }
    }
}

impl Error for Refusal {}

impl Display for SetupError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sides => write!(f, "a boss battle has 1 to {MAX_HEROES} heroes on side 1, and one boss on side 2"),
            Self::Unknown(name) => write!(f, "there is no class or Groove \"{name}\""),
            Self::Boss(flaw) => write!(f, "the boss cannot be played: {flaw}"),
        }
    }
}

impl Error for SetupError {}
