//! What skills, statuses and Grooves are made of.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::notation::Stat;

/// The name of a status, a gauge or an add, and once it is linked its place among those.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NameRef {
    pub name: String,
    #[serde(skip)]
    pub(crate) place: usize,
}

impl fmt::Display for NameRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A status's index in the loaded content.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatusId(pub(crate) usize);

/// A gauge's index in the loaded content.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct GaugeId(pub(crate) usize);

impl NameRef {
    pub fn status(&self) -> StatusId {
        StatusId(self.place)
    }

    pub fn gauge(&self) -> GaugeId {
        GaugeId(self.place)
    }
}

/// A number in the content, which is either fixed or grows with a count.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a number, or { base = 1, per = 2, of = \"spent\" }")]
pub enum Value {
    Flat(f64),
    Counted {
        #[serde(default)]
        base: f64,
        per: f64,
        of: Count,
    },
}

/// What a value can grow with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, enum_map::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Count {
    /// The amount of HP in the event that set a trigger off.
    Size,
    /// What the skill took from its gauge.
    Spent,
    /// The mean of the user's and its team's missing shares of HP.
    Peril,
    Selfless,
    Dangerous,
    Tactical,
    /// The number of distaves that the user has deployed.
    Distaves,
}

/// An effect that puts a status on a unit, with the level, the duration and the chance.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Apply {
    pub status: NameRef,
    pub level: Option<Value>,
    /// With neither `turns` nor `ticks`, the status is innate.
    pub turns: Option<u8>,
    pub ticks: Option<u8>,
    /// A Barrier's HP, or a multiplier.
    pub amount: Option<Value>,
    pub chance: Option<f64>,
}

/// One thing that a skill or a trigger does. It happens to the skill's target, to its user, or to the trigger's bearer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    Apply(Apply),
    Remove(NameRef),
    /// Takes off every ailment.
    Cure,
    /// Takes off every boon but a Limit Mode.
    Dispel,
    Gain {
        gauge: NameRef,
        by: Value,
    },
    Ct(Value),
    Tp(u8),
    /// `Recover`, `Pay` and `Revive` take a share of max HP. Paying never Downs a unit.
    Recover(f64),
    Pay(f64),
    Revive(f64),
    /// Fixed damage.
    Lose(u16),
    /// Draws callcards whose total rank is at least `rank`.
    Draw {
        cards: u8,
        #[serde(default)]
        rank: u8,
    },
    Discard,
    /// Plants a distaff that gives this status.
    Deploy(Apply),
    Reapply,
    /// Brings the user's distaves back into this gauge.
    Recall(NameRef),
    Sketch,
    Inscribe,
    Study,
    /// `Write`, `Dodge`, `Intercept`, `Weaken` and `Cancel` act on the skill that is being reacted to.
    Write,
    Dodge,
    Intercept,
    Weaken(Value),
    Cancel,
    CancelDelay,
    Summon(NameRef),
}

/// Something that has to be true for a skill to be used, a trigger to fire or an aura to hold.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Exhausted,
    NotExhausted,
    Delayed,
    /// One of these was the last skill of this turn.
    Follows(Vec<String>),
    /// No Limit Break was used this turn.
    NoLimit,
    /// A resource of the class was gained or spent this turn.
    Resourceful,
    /// More sigils than this are held and not written down.
    SigilsOver(u8),
    /// The boss has reached this phase, counted from 1.
    Phase(u8),
}

/// An event that sets a trigger off. If it involves an amount of HP, that amount is its [`Count::Size`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TriggerEvent {
    Start,
    /// It happens once in this many ticks.
    Every(u8),
    TurnStart,
    TurnEnd,
    Hit,
    Kill,
    Hurt,
    Heal,
    /// Using a skill that heals, or that helps without attacking.
    Support,
    /// `TeamHurt` and `TeamDown` count the bearer as well as its allies.
    TeamHurt,
    TeamDown,
}

/// The effects that follow when a given event happens to a unit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub event: TriggerEvent,
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
    pub chance: Option<Value>,
    pub does: Vec<Effect>,
}

/// What a status or a Support Skill does for as long as a unit has it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Aura {
    /// The condition limits the aura's figures, and not its triggers.
    #[serde(rename = "while")]
    pub condition: Option<Condition>,
    pub stats: Vec<Stat>,
    /// This has the share by which `stats` change, for each level.
    pub by: Vec<f64>,
    /// Shares added to damage dealt and taken, and to healing done.
    pub dealt: f64,
    pub taken: f64,
    pub healing: f64,
    pub tp: u8,
    pub on: Vec<Trigger>,
}
