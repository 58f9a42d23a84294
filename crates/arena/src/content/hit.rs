//! A hit: whom it reaches, and what it does to each of them.

use serde::Deserialize;

use super::condition::Conditions;
use super::effect::Effect;
use super::link::{Family, Link};
use super::one;
use super::shape::Shape;

/// One step of a skill: the units that it reaches, and the effects that it has on each.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    #[serde(default = "one")]
    pub times: u8,
    #[serde(default)]
    pub to: HitTargets,
    #[serde(default)]
    pub around: Anchor,
    #[serde(default)]
    pub area: Shape,
    /// Leaves out the units of which these are not true.
    #[serde(default)]
    pub when: Conditions,
    /// Without a pick, everybody in the area is hit.
    pub pick: Option<Pick>,
    /// The effects apply in order to each target. Damage that misses cancels the rest.
    pub does: Vec<Effect>,
}

/// Which units a hit can reach, by their relation to whoever acts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HitTargets {
    #[default]
    Enemies,
    Allies,
    OtherAllies,
    /// Allied fighters: no summons or Fantomons.
    Fighters,
    OtherFighters,
    OwnSummons,
    /// The fighter that a summon or Fantomon belongs to.
    Owner,
    /// The caster, or whoever applied the status that acts.
    #[serde(rename = "self")]
    Caster,
    /// The unit that holds the status that acts.
    Holder,
    /// The other unit of the event.
    Other,
}

impl HitTargets {
    /// Whether the hit's area has a say. The rest name one unit, wherever it stands.
    pub fn needs_area(self) -> bool {
        !matches!(self, Self::Caster | Self::Holder | Self::Other)
    }
}

/// What an area is centred on. In a trigger, the aim is the other unit of the event.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    #[default]
    Aim,
    /// The caster, or the holder of the status that acts.
    #[serde(rename = "self")]
    Own,
    Owner,
}

/// How a hit chooses among those in its area.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[repr(u8)]
pub enum Pick {
    LowestHp,
    HighestAtk,
    Nearest,
    /// The unit with the smallest shield is picked, and the lowest HP settles a tie.
    LeastShielded,
    /// Whoever has the most tallied on this status.
    Most(Link<Family>),
    /// This many different units at random.
    Random(u8),
    /// Random cells of the area, empty ones too.
    Scatter {
        cells: u8,
        at_least: u8,
        #[serde(default)]
        distinct: bool,
    },
    /// The hit jumps from each victim to a random unit near it.
    Chain {
        jumps: u8,
        within: u8,
        #[serde(default = "one")]
        forks: u8,
        #[serde(default)]
        revisit: Revisit,
    },
    /// The hit lands cell by cell, outward, so that a unit pushed along is hit again.
    Sweep,
}

/// Whether a chain of hits may return to a unit that it has already struck.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Revisit {
    #[default]
    Never,
    /// The chain may return to a unit once nobody new is in reach.
    Last,
    /// The chain may jump to anybody but the unit that it came from.
    NotBack,
    Freely,
}

impl Hit {
    /// Its effects, with those nested in them.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        let mut pending: Vec<_> = self.does.iter().rev().collect();
        std::iter::from_fn(move || {
            let effect = pending.pop()?;
            match effect {
                Effect::If { then: inner, .. } | Effect::OneOf(inner) | Effect::Repeat { does: inner, .. } => {
                    pending.extend(inner.iter().rev());
                }
                Effect::Burst(hit) => pending.extend(hit.does.iter().rev()),
                _ => {}
            }
            Some(effect)
        })
    }
}
