//! What happens in a dice battle, with every roll and every term of its sums.

use ringside_engine::{Outcome, Seat, Side, Vitals};
use serde::{Deserialize, Serialize};

/// How well an attack's element does against its target's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Affinity {
    Plain,
    Strong,
    Resisted,
}

/// The terms of an attack's damage: `(roll + modifier - defense) x multiplier`, rounded up, and at least `minimum`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DamageTerms {
    pub roll: u8,
    pub range: [u8; 2],
    pub modifier: i16,
    pub defense: i16,
    pub is_critical: bool,
    pub affinity: Affinity,
    pub minimum: u16,
}

impl DamageTerms {
    pub fn base(self) -> i16 {
        i16::from(self.roll) + self.modifier - self.defense
    }

    pub fn multiplier(self) -> f64 {
        match (self.is_critical, self.affinity) {
            (true, Affinity::Strong) => 3.0,
            (true, Affinity::Plain) | (false, Affinity::Strong) => 1.5,
            (true, Affinity::Resisted) | (false, Affinity::Plain) => 1.0,
            (false, Affinity::Resisted) => 0.5,
        }
    }

    pub fn product(self) -> i16 {
        (f64::from(self.base()) * self.multiplier()).ceil() as i16
    }

    pub fn damage(self) -> u16 {
        self.product().max(0).cast_unsigned().max(self.minimum)
    }
}

/// What becomes of a status that would land.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StatusOutcome {
    Lands,
    HasIt,
    HasTwo,
}

/// What becomes of a fighter that runs out of HP.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Fades,
    Unconscious,
    Dies,
}

/// One thing that happens in a dice battle, with the rolls behind it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Fighters appear in the order of their turns. `d20s` are the rolls that broke a tie.
    Appear {
        seat: Seat,
        name: String,
        side: Side,
        speed: i16,
        d20s: Vec<u8>,
        is_aggressor: bool,
        vitals: Vitals,
    },
    Round {
        round: u16,
    },
    Standing {
        seat: Seat,
        vitals: Vitals,
    },
    Turn {
        seat: Seat,
    },
    Skip {
        seat: Seat,
        status: Option<String>,
    },
    Use {
        seat: Seat,
        name: String,
        element: String,
    },
    /// A miss has no sum.
    Attack {
        to: Seat,
        d100: u8,
        accuracy: u8,
        sum: Option<DamageTerms>,
        vitals: Vitals,
    },
    Heal {
        to: Seat,
        roll: u8,
        range: [u8; 2],
        modifier: i16,
        vitals: Vitals,
    },
    /// A status would land. `window` is the highest d100 on which it does, and the lowest is 4.
    Status {
        to: Seat,
        status: String,
        turns: u8,
        window: Option<u8>,
        landing: StatusOutcome,
    },
    /// What a status does to HP as a turn starts.
    Tick {
        seat: Seat,
        status: String,
        by: i32,
        vitals: Vitals,
    },
    Recover {
        seat: Seat,
        status: String,
    },
    Fall {
        seat: Seat,
        fate: Fate,
    },
    Ruled {
        seat: Seat,
        vitals: Vitals,
    },
    End(Outcome),
}
