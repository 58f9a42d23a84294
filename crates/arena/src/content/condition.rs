//! What content can ask about a fight, and what it can count.

use serde::Deserialize;

use super::amount::Share;
use super::link::{Family, Link};
use super::shape::Shape;
use crate::stat::{Element, Stat};

/// A question about the moment. It has two parties: whoever holds the Charm or status, or casts
/// the Technique; and the other unit of the event, or the target of the hit.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Condition {
    Own(Fact),
    Other(Fact),
    Not(Box<Condition>),
    /// The two units are at most this many steps apart.
    Within(u8),
    /// The other's move ended in this area around the holder, and began outside it.
    Entered(Shape),
    /// The other applied this status, or belongs to the one who did.
    ByCreator,
    /// It comes from a Technique, not from a Charm or a status.
    Technique,
    Element(Element),
    Damaging,
    /// The Technique is aimed at allies or at its caster.
    Supportive,
    Summoning,
    SingleHit,
    Recast,
    Counterattack,
    Spirit,
    TrueDamage,
    Crit,
    Blocked,
    /// The hit met a shield.
    OnShield,
    /// The status that acts, or that was just gained, lost or spent.
    Status(Link<Family>),
    /// The status that acts, or that was just gained, lost or spent, is a debuff or an ailment.
    Debuff,
    /// This loss took HP from at least this share to under it.
    Crossed(Share),
}

/// Something that is true or false of one unit.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Fact {
    Has(Link<Family>),
    Lacks(Link<Family>),
    /// At least this many stacks.
    Stacks(Link<Family>, u8),
    HpBelow(Share),
    HpAbove(Share),
    Debuffed,
    Alive,
    Fighter,
    /// A summon with no time limit.
    Permanent,
    /// No Clone is connected to it.
    Unlinked,
    HasSummon,
    /// It is this unit's turn.
    Acting,
    /// It has cast no Technique this turn.
    Idle,
    /// It has begun at least this many turns.
    Turn(u16),
    Crowded {
        within: u8,
        enemies: u8,
    },
}

/// A quantity in a fight that a number can scale with, such as stacks held or HP lost.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Count {
    OwnStacks(Link<Family>),
    OtherStacks(Link<Family>),
    /// The stacks of the status that acts.
    Stack,
    OwnBuffs,
    OwnDebuffs,
    OtherDebuffs,
    /// Whole steps of this share of max HP.
    OwnHpLost(Share),
    OtherHpLost(Share),
    /// Whole steps of this share by which a stat passes the other's.
    Lead(Stat, Share),
    /// Distinct elements among the damaging Techniques equipped.
    Elements,
    Techniques(Element),
    BurningCellsWithin(u8),
    /// Other allied fighters near whoever applied the status.
    AlliesWithin(u8),
    /// The amount at hand, in whole units of this size.
    Amount(u8),
}

/// A factor that follows a count: the count itself, or with `by`, 1 plus that much for each.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scaling {
    pub per: Count,
    /// This much is taken off the count first.
    #[serde(default)]
    pub beyond: u8,
    pub up_to: u8,
    pub by: Option<Share>,
}
