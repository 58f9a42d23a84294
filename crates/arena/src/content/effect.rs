//! What a hit can do to a unit.
//!
//! Effects pass one number along, *the amount*: it starts as the size of the event (damage taken,
//! overkill, overheal), and an effect that deals, pays or consumes something replaces it.

use serde::Deserialize;

use super::amount::{Flat, Percent, Share};
use super::condition::{Conditions, Scaling};
use super::hit::Hit;
use super::link::{CreatureId, Family, Link, StatusId};
use super::shape::Shape;
use super::{one, yes};
use crate::grid::Offset;
use crate::stat::Element;

/// One thing that a hit does to a target, such as damage, a heal, a status or a move.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[repr(u8)]
pub enum Effect {
    Damage(Damage),
    /// Deals this share of the amount as damage that no stat changes.
    TrueDamage(Share),
    Heal(Heal),
    Shield(Shield),
    /// A status that rolls Effect Hit against Effect RES.
    Inflict(ApplyStatus),
    /// A status whose chance, if it has one, is taken as it is.
    Grant(ApplyStatus),
    Remove(Link<Family>),
    /// One more stack of a status that is held, with the numbers that it has.
    AddStack(Link<Family>),
    /// Takes this many stacks off.
    Spend(Link<Family>, u8),
    /// Ends the status that acts.
    End,
    /// Adds the amount to what this status has counted, granting it if need be.
    Tally(Link<StatusId>),
    /// Makes a status act now: so many `times`, or else once for each turn left, which uses it up.
    SetOff {
        status: Link<Family>,
        times: Option<u8>,
    },
    /// Removes this many random debuffs or ailments.
    Cleanse(u8),
    /// Removes this many random buffs.
    Dispel(u8),
    Push(Push),
    Pull(Pull),
    /// Moves the caster.
    Leap(Leap),
    Advance(Share),
    Delay {
        by: Share,
        chance: Share,
    },
    CutCooldowns {
        by: u8,
        /// Only one Technique's cooldown is cut, chosen at random.
        #[serde(default)]
        one: bool,
    },
    /// Casts the Technique again, if that makes at most this many extra casts this turn.
    Recast(u8),
    Summon {
        creature: Link<CreatureId>,
        at: Vec<Offset>,
    },
    /// Takes turns off a summon's life, leaving at least one.
    Shorten(u8),
    /// Sets cells alight: those in `area` around the target, or else those that the Technique covers.
    Burn {
        chance: Share,
        area: Option<Shape>,
        damage: Damage,
    },
    /// Puts out the caster's side's burning cells this near to the aim.
    ConsumeBurns(u8),
    /// Leaves Blast Spirits on these cells from the target.
    Spirits {
        at: Vec<Offset>,
        damage: Damage,
        #[serde(default)]
        as_technique: bool,
    },
    /// Costs a share of current HP, or of max HP, but never the last point.
    PayHp {
        share: Share,
        #[serde(default)]
        of_max: bool,
    },
    SpendShields,
    Revive,
    /// Kills, past every shield and save.
    Die,
    If {
        #[serde(default)]
        when: Conditions,
        #[serde(default = "Share::whole")]
        chance: Share,
        then: Vec<Effect>,
    },
    OneOf(Vec<Effect>),
    Repeat {
        times: Scaling,
        does: Vec<Effect>,
    },
    /// Another hit, aimed at the target.
    Burst(Box<Hit>),
}

/// What a percentage is taken of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Atk,
    Def,
    /// The caster's max HP.
    Hp,
    TargetHp,
    MissingHp,
    Amount,
}

/// The numbers and properties of an effect that deals damage.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    pub percent: Percent,
    #[serde(default)]
    pub flat: Flat,
    /// The percentage is taken of ATK by default.
    pub of: Option<Basis>,
    /// The element is the Technique's by default, and physical where there is no Technique.
    pub element: Option<Element>,
    #[serde(default = "Share::whole")]
    pub pvp: Share,
    /// Doom damage is doubled against shields and summons.
    #[serde(default)]
    pub doom: bool,
    #[serde(default)]
    pub lifesteal: Share,
    pub decay: Option<Decay>,
    pub scale: Option<Scaling>,
}

/// The rule by which each repeat on the same target within a cast, or within a turn, is weaker.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decay {
    pub by: Share,
    pub steps: Option<u8>,
    #[serde(default)]
    pub each_turn: bool,
}

/// The numbers and properties of an effect that restores HP.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heal {
    pub percent: Percent,
    #[serde(default)]
    pub flat: Flat,
    /// The percentage is taken of the caster's max HP by default. A heal of the amount is taken as it is.
    pub of: Option<Basis>,
    #[serde(default = "Share::whole")]
    pub pvp: Share,
    #[serde(default = "yes")]
    pub governed: bool,
    /// Whether Healing Boost and the other healing stats change it.
    #[serde(default = "yes")]
    pub boosted: bool,
    pub decay: Option<Decay>,
    pub scale: Option<Scaling>,
}

/// An effect that gives a pool of shield points, which a status holds.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shield {
    /// The status that holds the pool.
    pub status: Link<StatusId>,
    pub turns: Option<u8>,
    pub percent: Percent,
    #[serde(default)]
    pub flat: Flat,
    pub of: Basis,
    #[serde(default = "Share::whole")]
    pub pvp: Share,
    #[serde(default = "yes")]
    pub governed: bool,
    /// Whether the battlefield's late cut to shields applies.
    #[serde(default = "yes")]
    pub wanes: bool,
    /// The most it can be, as a share of the holder's max HP.
    pub cap: Option<Share>,
    pub scale: Option<Scaling>,
}

/// An effect that puts a status on its target, with the chance, the stacks and the duration.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ApplyStatus {
    pub status: Link<StatusId>,
    #[serde(default = "Share::whole")]
    pub chance: Share,
    /// The chance on summons and Fantomons, where it differs.
    pub on_creatures: Option<Share>,
    #[serde(default = "one")]
    pub stacks: u8,
    /// This replaces the status's own duration.
    pub turns: Option<u8>,
}

/// A Knockback. With a `chance`, it rolls like a status.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Push {
    pub cells: u8,
    pub chance: Option<Share>,
    /// The push goes out of the caster's path, and not away from the caster.
    #[serde(default)]
    pub aside: bool,
    /// The push goes towards the caster. Unlike a pull, it ends in a collision if the way is blocked.
    #[serde(default)]
    pub inward: bool,
}

/// An effect that drags its target towards the caster or the aim.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pull {
    pub to: PullTo,
    /// The target is pulled this many cells, or all the way by default.
    pub cells: Option<u8>,
    pub chance: Option<Share>,
}

/// Where a pull drags its target.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PullTo {
    Caster,
    /// The cell ahead of the caster.
    Front,
    Aim,
}

/// Where a leaping unit lands.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leap {
    Aim,
    /// The unit lands on the near side of the target.
    Beside,
    /// The unit lands this many cells farther from the aim.
    Back(u8),
    /// The unit lands on a random free cell within this many steps.
    Anywhere(u8),
}
