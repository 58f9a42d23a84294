//! A skill, as its card reads.

use serde::{Deserialize, Serialize};

use super::{Aura, Condition, Effect, NameRef, Value};
use crate::notation::{Accuracy, Force, Power, Targets};

/// The category of a skill, which decides when it can be used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Action,
    Support,
    /// The Support Skill that explains its class.
    Mechanic,
    Interrupt,
    Reaction,
    Limit,
}

/// When a skill can be used outside its user's turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    /// Any other unit's turn is starting.
    TurnStart,
    /// Anybody else is using a skill.
    Cast,
    /// An enemy is using an attack on the user, or on one of its allies.
    Threatened,
    AllyThreatened,
    /// An enemy's attack has damaged the user, or one of its allies.
    Hurt,
    AllyHurt,
}

/// A further limit on a skill's targets, among the units that its targeting code allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Only {
    Downed,
    /// Only units beside which the user has deployed a distaff can be targeted.
    Distaff,
}

/// What a skill takes from one of its user's gauges.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cost {
    pub gauge: NameRef,
    pub needs: u16,
    /// Whether the skill takes all of the gauge's points.
    #[serde(default)]
    pub all: bool,
}

/// The definition of a hero's or a foe's skill, as its card reads.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Skill {
    pub name: String,
    pub kind: Kind,
    /// A skill with no accuracy cannot miss.
    pub accuracy: Option<Accuracy>,
    pub power: Option<Power>,
    /// The bonus is added to the power.
    pub bonus: Option<Value>,
    pub hits: u8,
    pub target: Targets,
    pub only: Option<Only>,
    pub tp: u8,
    pub cost: Option<Cost>,
    pub exhaust: bool,
    /// The user may Exhaust itself to multiply the power by this.
    pub overdraw: Option<f64>,
    /// Whether the skill spends a callcard.
    pub card: bool,
    /// The skill goes off after this many ticks.
    pub delay: u8,
    /// The skill is ready again after this many starts of the user's turn.
    pub cooldown: u8,
    pub needs: Vec<Condition>,
    pub when: Vec<Moment>,
    /// These effects happen to each target that is hit.
    pub does: Vec<Effect>,
    /// These effects happen to the user, once.
    pub own: Vec<Effect>,
    pub aura: Aura,
    /// The bot multiplies what the skill seems to be worth by this.
    pub favour: f64,
    pub flavour: String,
    /// The story tells this each time that the skill's Delay begins.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub windup: String,
    /// Rules in words, for what its figures do not show.
    pub text: String,
}

impl Default for Skill {
    fn default() -> Self {
        Self {
            name: String::new(),
            kind: Kind::Action,
            accuracy: None,
            power: None,
            bonus: None,
            hits: 1,
            target: Targets::User,
            only: None,
            tp: 1,
            cost: None,
            exhaust: false,
            overdraw: None,
            card: false,
            delay: 0,
            cooldown: 0,
            needs: Vec::new(),
            when: Vec::new(),
            does: Vec::new(),
            own: Vec::new(),
            aura: Aura::default(),
            favour: 1.0,
            flavour: String::new(),
            windup: String::new(),
            text: String::new(),
        }
    }
}

impl Skill {
    /// A skill with zero power is still an attack.
    pub fn is_attack(&self) -> bool {
        self.power.is_some_and(|power| power.force != Force::Healing)
    }

    pub fn is_passive(&self) -> bool {
        matches!(self.kind, Kind::Support | Kind::Mechanic)
    }

    pub fn is_off_turn(&self) -> bool {
        matches!(self.kind, Kind::Interrupt | Kind::Reaction)
    }

    pub fn moments(&self) -> &[Moment] {
        if self.kind == Kind::Interrupt { &[Moment::TurnStart] } else { &self.when }
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.does.iter().chain(&self.own)
    }

    pub fn has(&self, effect: &Effect) -> bool {
        self.effects().any(|own| own == effect)
    }
}
