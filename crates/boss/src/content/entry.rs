//! Statuses, gauges, classes, Grooves and callcards.

use serde::{Deserialize, Serialize};

use super::{Aura, Effect, NameRef, Skill, Trigger};
use crate::notation::Aspect;

/// A stat of 100 against one of 100 leaves a power or an accuracy as it is.
pub const NORM: u16 = 100;

/// A unit's base stats. ATK, DEF, ACC and EVD each have a figure for P, R and M.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stats {
    pub hp: u32,
    pub speed: u8,
    pub tp: u8,
    pub atk: [u16; 3],
    pub def: [u16; 3],
    pub acc: [u16; 3],
    pub evd: [u16; 3],
}

impl Default for Stats {
    fn default() -> Self {
        Self { hp: 0, speed: 10, tp: 3, atk: [NORM; 3], def: [NORM; 3], acc: [NORM; 3], evd: [NORM; 3] }
    }
}

impl Stats {
    pub fn of(&self, aspect: Aspect) -> [u16; 3] {
        [self.atk, self.def, self.acc, self.evd][aspect as usize]
    }
}

/// The part that a status plays in the rules themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Exhaust,
    Haste,
    Slow,
    Assist,
    Barrier,
    Brace,
    /// HP cannot drop below 1.
    Clutch,
    /// Damage dealt is multiplied by its amount.
    Multiplier,
    Stun,
    /// The bearer cannot act, gain CT or be targeted.
    Banish,
    LimitMode,
    /// The status comes with a Limit Mode above 100%.
    ModeBonus,
}

/// The definition of a boon or an ailment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    pub name: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub ailment: bool,
    pub rule: Option<Rule>,
    #[serde(default)]
    pub aura: Aura,
    /// Levels above the status's highest go to these, in order.
    #[serde(default)]
    pub spills: Vec<Spill>,
    /// The bot takes each level to be worth this much HP, or each point if the status has an amount.
    #[serde(default = "Status::usual_worth")]
    pub worth: f64,
    #[serde(default)]
    pub text: String,
}

impl Status {
    fn usual_worth() -> f64 {
        20.0
    }

    pub fn levels(&self) -> u8 {
        self.aura.by.len().max(1) as u8
    }
}

/// A status that is given in place of another's levels above its highest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spill {
    pub status: NameRef,
    pub to: Recipient,
    pub most: u8,
}

/// Who receives a spill, as the bearer sees them. An enemy or an ally is a random one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recipient {
    Bearer,
    Enemy,
    Ally,
}

/// The definition of a resource that a unit gains and spends in points.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gauge {
    pub name: String,
    pub max: u16,
    pub start: u16,
    /// Whether the gauge counts things that `/item` describes.
    pub item: bool,
    /// These effects happen when the gauge becomes full.
    pub full: Vec<Effect>,
    pub resets: bool,
    /// Each point buys another reaction to the same action.
    pub readies: bool,
    /// Whether the referee can award points of the gauge.
    pub awarded: bool,
    /// What the bot takes a point to be worth, in HP.
    pub worth: f64,
    pub text: String,
}

impl Gauge {
    pub fn is_percent(&self) -> bool {
        self.max >= 100
    }
}

/// A hero's class, with its stats, its gauges and its skills.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    pub skillset: String,
    pub text: String,
    pub stats: Stats,
    #[serde(default)]
    pub gauges: Vec<NameRef>,
    pub skill: Vec<Skill>,
}

/// A hero's style of play, chosen apart from the class: a gauge, what fills it, and the ways to spend it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Groove {
    pub name: String,
    /// Whether this is the Groove of a hero that names none.
    #[serde(default)]
    pub usual: bool,
    pub text: String,
    pub gauge: NameRef,
    pub on: Vec<Trigger>,
    pub spend: Vec<Spend>,
    #[serde(default)]
    pub skill: Vec<Skill>,
}

/// One way to put a Groove's gauge into a skill.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spend {
    pub name: String,
    pub on: SpendTarget,
    pub needs: u16,
    /// Whether this takes the whole gauge. Of several that do, only the dearest that can be paid is open.
    #[serde(default)]
    pub all: bool,
    pub scale: Option<f64>,
    pub aim: Option<f64>,
    /// This TP cost replaces the skill's own.
    pub tp: Option<u8>,
    /// Whether the gauge never fills again afterwards.
    #[serde(default)]
    pub breaks: bool,
}

/// The skills that a Groove's gauge can be spent on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpendTarget {
    Limit,
    Attack,
    /// Any Action Skill with a power.
    Power,
}

/// The definition of a card that an Arbiter can hold and spend on skills.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Callcard {
    pub name: String,
    /// The ratings are Selfless, Dangerous and Tactical, in that order.
    pub ratings: [u8; 3],
    pub text: String,
}

impl Callcard {
    pub fn rank(&self) -> u8 {
        self.ratings.iter().sum()
    }

    /// Returns the card's power class, and its weight in a draw.
    pub fn rarity(&self) -> (&'static str, usize) {
        match self.rank() {
            0..=3 => ("Normal", 8),
            4..=6 => ("Strong", 4),
            7..=8 => ("Extreme", 2),
            _ => ("Perfect", 1),
        }
    }
}

/// Something of the rules that `/desc` explains.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub name: String,
    pub text: String,
}
