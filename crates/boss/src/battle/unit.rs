//! A hero or a foe as it stands.

use std::fmt;

use enum_map::EnumMap;
use ringside_engine::Side;
use serde::{Deserialize, Serialize};

use super::action::Action;
use crate::content::{Apply, GaugeId, Rule, Skill, StatusId};
use crate::event::UnitId;
use crate::notation::{Accuracy, Aspect};
use crate::{FOES, HEROES};

/// How much longer a status stays on a unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum StatusDuration {
    /// Turns are counted down at the end of the bearer's turn. At zero, the status lasts until the bearer next starts
    /// or ends one.
    Turns(u8),
    Ticks(u8),
    /// The status lasts until the end of the present turn, whoever's that is.
    ThisTurn,
    Innate,
}

/// A status that a unit holds, with its level and the time that it has left.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct ActiveStatus {
    pub status: StatusId,
    pub level: u8,
    pub lasts: StatusDuration,
    pub amount: f64,
    /// The level that is left when its time runs out.
    pub(super) innate: u8,
}

/// A part of a skill that has been copied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sigil {
    /// This is the power of all the skill's hits together.
    Power(u16),
    Accuracy(Accuracy),
}

impl Sigil {
    pub(super) fn all_of(skill: &Skill) -> [Option<Self>; 2] {
        let power = skill.power.map(|power| Self::Power(power.points.saturating_mul(skill.hits.into())));
        [power, skill.accuracy.map(Self::Accuracy)]
    }

    /// Whether the skill has such a part to replace.
    pub(super) fn fits(self, skill: &Skill) -> bool {
        Self::all_of(skill)[usize::from(matches!(self, Self::Accuracy(_)))].is_some()
    }
}

impl fmt::Display for Sigil {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Power(points) => write!(f, "power {points}"),
            Self::Accuracy(accuracy) => write!(f, "accuracy {accuracy}"),
        }
    }
}

/// A callcard in a hero's hand.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Card {
    /// This is an index into the content's callcards.
    pub callcard: usize,
    /// A lent card leaves the hand at the end of the turn.
    pub(super) is_lent: bool,
}

/// A device that a hero has deployed beside a unit, with the status that it can give that unit.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Distaff {
    pub beside: UnitId,
    pub gives: Apply,
}

/// A unit's stats with all its statuses counted in.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Profile {
    pub stats: EnumMap<Aspect, [f64; 3]>,
    pub max_hp: u32,
    pub speed: u8,
    pub tp: u8,
    pub(super) dealt: f64,
    pub(super) taken: f64,
    pub(super) healing: f64,
    /// A bit for each rule that one of its statuses has.
    pub(super) rules: u16,
}

/// A hero or a foe in a battle, with its HP, statuses, gauges and cooldowns.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Unit {
    /// This is an index into the matchup's kits.
    pub kit: usize,
    pub is_hero: bool,
    /// Adds of one kind are lettered from this.
    pub(super) number: u8,
    pub hp: u32,
    /// The count of turns when it last fell.
    pub(super) fell_in_turn: u32,
    pub ct: u16,
    pub profile: Profile,
    pub statuses: Vec<ActiveStatus>,
    /// The referee's own statuses, which are only labels, each with the turns that it has left.
    #[serde(default)]
    pub marks: Vec<(String, u8)>,
    pub gauges: Vec<(GaugeId, u16)>,
    pub is_groove_broken: bool,
    /// For each skill, the starts of its turn that it still waits for.
    pub cooldowns: Vec<u8>,
    /// This is the action that the unit is winding up, with the ticks that are left.
    pub(super) delay: Option<(Action, u8)>,
    /// This counts the phases after the first that a boss has entered.
    pub phase: u8,
    pub hand: Vec<Card>,
    pub distaves: Vec<Distaff>,
    /// Each sigil comes with whether it is written down.
    pub sigils: Vec<(Sigil, bool)>,
    /// An inscribed sigil overwrites a part of the next skill that it fits.
    pub inscribed: Option<Sigil>,
    /// The last power and accuracy that it used, which can be sketched.
    pub shown: [Option<Sigil>; 2],
}

impl Unit {
    pub fn side(&self) -> Side {
        if self.is_hero { HEROES } else { FOES }
    }

    /// Returns whether the unit has no HP, which makes a hero Downed and a foe KO'd.
    pub fn is_down(&self) -> bool {
        self.hp == 0
    }

    pub fn is_out(&self) -> bool {
        self.is_down() && !self.is_hero
    }

    pub(super) fn has(&self, rule: Rule) -> bool {
        self.profile.rules >> rule as u8 & 1 == 1
    }

    pub(super) fn can_act(&self) -> bool {
        !(self.is_out() || self.has(Rule::Stun) || self.has(Rule::Banish))
    }

    pub(super) fn can_be_reached(&self) -> bool {
        !self.is_down() && !self.has(Rule::Banish)
    }

    pub(super) fn missing_hp_share(&self) -> f64 {
        1.0 - f64::from(self.hp) / f64::from(self.profile.max_hp)
    }

    pub(super) fn gauge(&self, id: GaugeId) -> Option<u16> {
        self.gauges.iter().find(|gauge| gauge.0 == id).map(|gauge| gauge.1)
    }

    pub(super) fn set_gauge(&mut self, id: GaugeId, value: u16) {
        for gauge in self.gauges.iter_mut().filter(|gauge| gauge.0 == id) {
            gauge.1 = value;
        }
    }
}
