//! What happens in a card duel.

use ringside_engine::{Outcome, Side, Vitals};
use serde::{Deserialize, Serialize};

/// One thing that happens in a card duel.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Appear {
        side: Side,
        name: String,
        vitals: Vitals,
    },
    Round {
        round: u16,
    },
    Standing {
        side: Side,
        vitals: Vitals,
    },
    /// One card's action. A miss has no `damage`, and `taken` is the part of it that there was HP for.
    Strike {
        side: Side,
        regenerated: u64,
        damage: Option<u64>,
        is_critical: bool,
        taken: u64,
        stolen: u64,
    },
    Fall {
        side: Side,
    },
    Ruled {
        side: Side,
        vitals: Vitals,
    },
    End(Outcome),
}
