//! What content can ask about a fight, and what it can count.

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::Deserialize;

use super::amount::Share;
use super::link::{Family, Link};
use super::shape::Shape;
use crate::stat::{Element, Stat};

/// A question about the moment. It has two parties: whoever holds the Charm or status, or casts
/// the Technique; and the other unit of the event, or the target of the hit.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[repr(u8)]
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

/// Something that is so of a hit or an event itself, whoever looks at it: where it came from, or how it landed.
#[derive(Debug, EnumSetType)]
pub enum EffectFlag {
    Physical,
    Wind,
    Water,
    Fire,
    Light,
    Dark,
    /// The hit counts as a Technique's, and so sets off Charms.
    Technique,
    /// It is part of the cast of a Technique itself.
    Cast,
    Damaging,
    Supportive,
    Summoning,
    SingleHit,
    Recast,
    Counterattack,
    Spirit,
    TrueDamage,
    Crit,
    Blocked,
    OnShield,
}

impl EffectFlag {
    pub const ELEMENTS: EnumSet<Self> =
        enum_set!(Self::Physical | Self::Wind | Self::Water | Self::Fire | Self::Light | Self::Dark);
}

impl From<Element> for EffectFlag {
    #[inline]
    fn from(element: Element) -> Self {
        match element {
            Element::Physical => Self::Physical,
            Element::Wind => Self::Wind,
            Element::Water => Self::Water,
            Element::Fire => Self::Fire,
            Element::Light => Self::Light,
            Element::Dark => Self::Dark,
        }
    }
}

impl Condition {
    /// The flag that answers it, if one does.
    pub fn flag(&self) -> Option<EffectFlag> {
        Some(match *self {
            Self::Element(element) => element.into(),
            Self::Technique => EffectFlag::Technique,
            Self::Damaging => EffectFlag::Damaging,
            Self::Supportive => EffectFlag::Supportive,
            Self::Summoning => EffectFlag::Summoning,
            Self::SingleHit => EffectFlag::SingleHit,
            Self::Recast => EffectFlag::Recast,
            Self::Counterattack => EffectFlag::Counterattack,
            Self::Spirit => EffectFlag::Spirit,
            Self::TrueDamage => EffectFlag::TrueDamage,
            Self::Crit => EffectFlag::Crit,
            Self::Blocked => EffectFlag::Blocked,
            Self::OnShield => EffectFlag::OnShield,
            _ => return None,
        })
    }

    /// Takes its negations off.
    fn into_test(self) -> Test {
        let (mut question, mut answer) = (self, true);
        while let Self::Not(inner) = question {
            (question, answer) = (*inner, !answer);
        }
        Test { question, answer }
    }
}

/// A condition that is no negation, and the answer that it has to get.
#[derive(Debug)]
pub struct Test {
    pub question: Condition,
    pub answer: bool,
}

/// Conditions that all have to hold.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "Vec<Condition>")]
pub struct Conditions {
    /// Those that flags answer, which are kept as a mask too.
    of_flags: Vec<Test>,
    tested: EnumSet<EffectFlag>,
    required: EnumSet<EffectFlag>,
    /// Those that the state has to be asked about.
    pub of_state: Vec<Test>,
}

impl From<Vec<Condition>> for Conditions {
    fn from(list: Vec<Condition>) -> Self {
        let mut conditions = Self::default();
        for test in list.into_iter().map(Condition::into_test) {
            let Some(flag) = test.question.flag().filter(|&flag| conditions.tested.insert(flag)) else {
                conditions.of_state.push(test);
                continue;
            };
            if test.answer {
                conditions.required |= flag;
            }
            conditions.of_flags.push(test);
        }
        conditions
    }
}

impl Conditions {
    pub fn iter(&self) -> impl Iterator<Item = &Test> {
        self.of_flags.iter().chain(&self.of_state)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.of_flags.len() + self.of_state.len() == 0
    }

    #[inline]
    pub fn allow(&self, flags: EnumSet<EffectFlag>) -> bool {
        flags & self.tested == self.required
    }
}

/// Something that is true or false of one unit.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[repr(u8)]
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
#[repr(u8)]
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

/// A part of a fight's state that a question reads.
#[derive(Debug, EnumSetType)]
pub enum Reading {
    /// Those of the holder.
    Statuses,
    /// Which units are alive, and where they are.
    Board,
    /// The holder's buffs, some of which are bonuses with questions of their own.
    Buffs,
    Anything,
}

impl Conditions {
    pub(super) fn reads(&self) -> EnumSet<Reading> {
        use Fact::*;
        let reads = |test: &Test| match test.question {
            Condition::Own(Has(_) | Lacks(_) | Stacks(..) | Debuffed) => Reading::Statuses,
            Condition::Own(HasSummon | Crowded { .. }) => Reading::Board,
            _ => Reading::Anything,
        };
        self.of_state.iter().map(reads).collect()
    }
}

impl Count {
    pub(super) fn reads(&self) -> EnumSet<Reading> {
        match self {
            Self::Stack | Self::Elements | Self::Techniques(_) => EnumSet::empty(),
            Self::OwnStacks(_) | Self::OwnDebuffs => Reading::Statuses.into(),
            Self::OwnBuffs => Reading::Statuses | Reading::Buffs,
            Self::AlliesWithin(_) => Reading::Board.into(),
            _ => Reading::Anything.into(),
        }
    }
}
