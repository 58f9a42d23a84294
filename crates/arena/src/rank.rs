//! Levels, player ranks, skill ranks and qualities: small numbers that are only valid in a range.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The error for a level or a rank that is outside its valid range.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("a {what} runs from {min} to {max}, not {found}")]
pub struct OutOfRange {
    what: &'static str,
    min: u16,
    max: u16,
    found: u64,
}

macro_rules! bounded {
    ($(#[$doc:meta])* $name:ident, $what:literal, $min:literal..=$max:literal) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "u64")]
        pub struct $name(u16);

        impl $name {
            pub fn get(self) -> u16 {
                self.0
            }

            pub fn all() -> impl DoubleEndedIterator<Item = Self> {
                ($min..=$max).map(Self)
            }
        }

        impl TryFrom<u64> for $name {
            type Error = OutOfRange;

            fn try_from(found: u64) -> Result<Self, OutOfRange> {
                match u16::try_from(found) {
                    Ok(number @ $min..=$max) => Ok(Self(number)),
                    _ => Err(OutOfRange { what: $what, min: $min, max: $max, found }),
                }
            }
        }
    };
}

bounded! {
    /// The level of a character, a skill or a Fantomon.
    Level, "level", 1..=400
}
bounded! {
    /// A player's place on the ladder from No Rank to Void III.
    Rank, "player rank", 0..=36
}
bounded! {
    /// A skill's promotions, from Rare +0 to Immortal +10.
    SkillRank, "skill rank", 1..=34
}

impl Level {
    /// A Fantomon can be an adult from this level on.
    pub const ADULT_FANTOMON: Self = Self(100);
    /// Numbers are shown at this level to someone who names none.
    pub const TYPICAL: Self = Self(120);

    pub fn nearest(number: f64) -> Self {
        Self((number.round() as u16).clamp(1, 400))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The grade of a skill or a Fantomon, from Rare up to Immortal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quality {
    Rare,
    Epic,
    Legendary,
    Mythic,
    Divine,
    Immortal,
}

impl Quality {
    pub const ALL: [Self; 6] = [Self::Rare, Self::Epic, Self::Legendary, Self::Mythic, Self::Divine, Self::Immortal];

    pub fn first_rank(self) -> SkillRank {
        SkillRank([1, 3, 6, 10, 16, 24][self as usize])
    }

    /// The rank written `Divine +3`, if the quality goes that far.
    pub fn plus(self, steps: u16) -> Option<SkillRank> {
        let rank = SkillRank::try_from(u64::from(self.first_rank().0) + u64::from(steps)).ok()?;
        (rank.quality() == self).then_some(rank)
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl SkillRank {
    pub fn quality(self) -> Quality {
        Quality::ALL.into_iter().rfind(|quality| quality.first_rank() <= self).unwrap_or(Quality::Rare)
    }

    pub fn nearest(number: f64) -> Self {
        Self((number.round() as u16).clamp(1, 34))
    }

    /// The mean of some ranks, rounded down.
    pub fn mean(ranks: impl IntoIterator<Item = Self>) -> Option<Self> {
        let (sum, count) = ranks.into_iter().fold((0, 0), |(sum, count), rank| (sum + rank.0, count + 1));
        sum.checked_div(count).map(Self)
    }
}

impl fmt::Display for SkillRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} +{}", self.quality(), self.0 - self.quality().first_rank().0)
    }
}
