//! What happens in a boss battle. Events need nothing else to be read.

use ringside_engine::{Outcome, Side, Vitals};
use serde::{Deserialize, Serialize};

use crate::content::Kind;

/// A unit's number in a battle. The heroes who start come first, then the boss. A later one may take the id of an add that is KO'd.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitId(pub u8);

impl UnitId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Whether an attack hit, was critical or missed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Roll {
    Plain,
    Crit,
    Miss,
}

/// A unit's status or Support Skill that changes a hit. With no name, it is the unit's being Downed.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cause {
    pub unit: UnitId,
    pub name: Option<String>,
}

/// One thing that happens in a boss battle. A unit whose HP is hidden has no `vitals`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Appear {
        unit: UnitId,
        name: String,
        side: Side,
        vitals: Option<Vitals>,
    },
    /// A round is ten ticks.
    Round {
        round: u16,
    },
    /// Where a unit stands as a round or the battle ends.
    Standing {
        unit: UnitId,
        vitals: Option<Vitals>,
    },
    Turn {
        unit: UnitId,
        is_downed: bool,
    },
    /// A status costs the unit its turn.
    Skip {
        unit: UnitId,
        status: String,
    },
    /// `with` has a callcard, a sigil, an Exhaust or what a Groove adds. A Delay goes off after `delay` ticks.
    Use {
        unit: UnitId,
        skill: String,
        kind: Kind,
        targets: Vec<UnitId>,
        with: Vec<String>,
        delay: u8,
    },
    Release {
        unit: UnitId,
        skill: String,
        targets: Vec<UnitId>,
    },
    /// `amount` is what HP took, after a Barrier's `absorbed`.
    Hit {
        by: UnitId,
        to: UnitId,
        roll: Roll,
        amount: u32,
        absorbed: u32,
        vitals: Option<Vitals>,
    },
    Heal {
        by: UnitId,
        to: UnitId,
        amount: u32,
        vitals: Option<Vitals>,
    },
    /// A unit loses HP as a skill's price, or to a status.
    Lose {
        unit: UnitId,
        cause: String,
        amount: u32,
        vitals: Option<Vitals>,
    },
    Status {
        to: UnitId,
        status: String,
        is_ailment: bool,
    },
    Cure {
        to: UnitId,
        status: String,
    },
    /// A status turns a miss into a hit, or keeps its bearer standing.
    Helped {
        unit: UnitId,
        status: String,
    },
    /// A unit gains an item, a callcard, a sigil or TP.
    Gain {
        unit: UnitId,
        what: String,
    },
    Ct {
        to: UnitId,
        by: i16,
    },
    Dodge {
        unit: UnitId,
    },
    Intercept {
        unit: UnitId,
    },
    /// The unit's skill, or with none its next, has this figure in place of its own.
    Rewrite {
        unit: UnitId,
        skill: Option<String>,
        figure: String,
    },
    Cancel {
        unit: UnitId,
        skill: String,
    },
    /// A hero is Downed, and a foe is KO'd.
    Fall {
        unit: UnitId,
    },
    Revive {
        by: UnitId,
        unit: UnitId,
        vitals: Option<Vitals>,
    },
    Phase {
        unit: UnitId,
        name: String,
    },
    /// One of a foe's lines.
    Cry {
        unit: UnitId,
        words: String,
    },
    /// The flavour of the skill that is being used.
    Flavour {
        words: String,
    },
    /// The next hit is this share of what it would be without these causes.
    Why {
        by: UnitId,
        percent: u32,
        causes: Vec<Cause>,
    },
    /// The boss is scaled to a party that a latecomer has joined.
    Grow {
        unit: UnitId,
        vitals: Option<Vitals>,
    },
    /// The referee gives a unit a status of their own.
    Mark {
        to: UnitId,
        status: String,
        turns: u8,
    },
    /// The referee sets a unit's HP.
    Ruled {
        unit: UnitId,
        vitals: Option<Vitals>,
    },
    End(Outcome),
}
