//! How faithfully the content follows the game that it comes from.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How far an entry can be trusted to act as it does in the game.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fidelity {
    /// Everything that the entry does rests on stated figures.
    #[default]
    Exact,
    /// A figure or a condition is a stand-in.
    Approximate(String),
    /// The entry has no effect in a fight.
    Missing(String),
}

impl Fidelity {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Approximate(_) => "approximate",
            Self::Missing(_) => "missing",
        }
    }

    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Exact => None,
            Self::Approximate(reason) | Self::Missing(reason) => Some(reason),
        }
    }
}

/// Something in a fight that may not act as it does in the game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Caveat {
    pub name: String,
    pub fidelity: Fidelity,
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}: {}", self.name, self.fidelity.word(), self.fidelity.reason().unwrap_or_default())
    }
}
