//! What happens in a fight. Events need nothing else to be read, so a stored battle tells the same
//! story after the content changes.

use std::borrow::Cow;

pub use ringside_engine::Vitals;
use ringside_engine::{Outcome, Side};
use serde::{Deserialize, Serialize};

use super::grid::Cell;

/// A unit's number in a fight.
/// Fighters come first, Team 1's before Team 2's. A creature may take the id of one that has left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitId(pub u8);

impl UnitId {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A name: borrowed from the content during a fight, owned when read back.
pub type Label = Cow<'static, str>;

/// Whether a unit is a player's fighter or one of the kinds of creature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, enum_map::Enum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Fighter,
    Summon,
    Clone,
    Fantomon,
}

/// How a damaging hit came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Roll {
    Plain,
    Crit,
    Block,
    /// True damage, which does not roll.
    True,
    Miss,
    Dodge,
    Immune,
}

/// The way in which a unit moves from one cell to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Walk,
    Leap,
    Push,
    Pull,
}

/// What a referee's ruling did to a unit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Hp(Vitals),
    Gains(Label),
    Loses(Label),
}

/// One thing that happens in an arena fight or a duel.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Appear {
        unit: UnitId,
        name: Label,
        side: Side,
        role: Role,
        owner: UnitId,
        cell: Cell,
        vitals: Vitals,
    },
    /// Round 0 is the phase before the battle. `damage` and `healing` are the battlefield's scales.
    Round {
        round: u16,
        damage: f64,
        healing: f64,
    },
    /// Where a unit stands as a round or the battle ends.
    Standing {
        unit: UnitId,
        vitals: Vitals,
    },
    Turn {
        unit: UnitId,
        /// Whether a taunt limits what it may do.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        taunted: bool,
    },
    /// A status costs the unit its turn.
    Skip {
        unit: UnitId,
        status: Label,
    },
    /// A walk has no skill.
    Move {
        by: UnitId,
        skill: Label,
        unit: UnitId,
        from: Cell,
        to: Cell,
        motion: Motion,
    },
    Cast {
        unit: UnitId,
        skill: Label,
        aim: Cell,
    },
    /// `amount` is the whole hit, of which shields took `absorbed` and HP took `lost`.
    Damage {
        by: UnitId,
        to: UnitId,
        skill: Label,
        roll: Roll,
        amount: u64,
        absorbed: u64,
        lost: u64,
        vitals: Vitals,
    },
    Heal {
        by: UnitId,
        to: UnitId,
        skill: Label,
        amount: u64,
        vitals: Vitals,
    },
    Shield {
        by: UnitId,
        to: UnitId,
        skill: Label,
        amount: u64,
    },
    Pay {
        unit: UnitId,
        skill: Label,
        amount: u64,
    },
    Status {
        by: UnitId,
        to: UnitId,
        skill: Label,
        status: Label,
        stacks: u8,
        harmful: bool,
        quiet: bool,
    },
    Dispel {
        by: UnitId,
        to: UnitId,
        skill: Label,
        status: Label,
    },
    /// The status named by `skill` keeps a harmful one from landing.
    Warded {
        unit: UnitId,
        skill: Label,
        status: Label,
    },
    /// The unit's next turn comes sooner by this share of its interval, or later if it is negative.
    Tempo {
        by: UnitId,
        to: UnitId,
        skill: Label,
        share: f64,
    },
    Cooldowns {
        unit: UnitId,
        skill: Label,
        by: u8,
    },
    /// A cell catches fire, or gets a Blast Spirit.
    Ground {
        by: UnitId,
        skill: Label,
        cell: Cell,
        spirit: bool,
    },
    /// A lethal hit leaves the unit standing.
    Saved {
        unit: UnitId,
        skill: Label,
    },
    Fall {
        unit: UnitId,
    },
    /// A creature's time is up.
    Fade {
        unit: UnitId,
    },
    Revive {
        by: UnitId,
        unit: UnitId,
        skill: Label,
    },
    /// The referee changed a unit.
    Ruled {
        unit: UnitId,
        change: Change,
    },
    End(Outcome),
}
