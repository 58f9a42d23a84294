//! The words for what the rules refuse.

use std::error::Error;
use std::fmt::{self, Display, Formatter};

use crate::matchup::SetupError;

impl Display for SetupError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sides => write!(f, "a card duel is one card against one"),
            Self::Unknown(name) => write!(f, "there is no card \"{name}\""),
            Self::Turn => write!(f, "it is not that card's turn"),
            Self::AboveMaxHp => write!(f, "that is more than its max HP"),
        }
    }
}

impl Error for SetupError {}
