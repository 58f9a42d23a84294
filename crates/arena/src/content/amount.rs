//! The numbers on a card: a percentage by quality, and a flat part by rank and level.

use serde::Deserialize;

use super::error::NumberError;
use crate::rank::Quality;

/// A percentage as the card prints it: one value, or six from Rare to Immortal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "ByQuality")]
pub struct Percent([f64; 6]);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or six numbers from Rare to Immortal")]
enum ByQuality {
    Same(f64),
    Each(Vec<f64>),
}

impl ByQuality {
    fn values(self) -> Result<[f64; 6], NumberError> {
        match self {
            Self::Same(value) => Ok([value; 6]),
            Self::Each(values) => values.try_into().or(Err(NumberError::NotSixQualities)),
        }
    }
}

impl TryFrom<ByQuality> for Percent {
    type Error = NumberError;

    fn try_from(form: ByQuality) -> Result<Self, Self::Error> {
        let values = form.values()?;
        if values.iter().all(|value| value.abs() <= 100_000.0) {
            Ok(Self(values.map(|value| value / 100.0)))
        } else {
            Err(NumberError::PercentTooLarge)
        }
    }
}

impl Percent {
    /// As a fraction: 0.28 for 28%.
    #[inline]
    pub fn at(&self, quality: Quality) -> f64 {
        self.0[quality as usize]
    }
}

/// A chance, a share or a multiplier, with 1 for 100%. A base chance may pass 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Share(f64);

impl TryFrom<f64> for Share {
    type Error = NumberError;

    fn try_from(share: f64) -> Result<Self, Self::Error> {
        if (0.0..=5.0).contains(&share) { Ok(Self(share)) } else { Err(NumberError::ShareOutOfRange) }
    }
}

impl Share {
    pub fn whole() -> Self {
        Self(1.0)
    }

    #[inline]
    pub fn get(self) -> f64 {
        self.0
    }
}

/// How a flat number grows with a skill's rank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, enum_map::Enum, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ladder {
    /// Damage and healing follow this ladder, which reaches 19 times at Immortal.
    Standard,
    /// Most stats and shields follow this ladder, which reaches 66.5 times.
    Steep,
    /// Permanent stats follow this ladder, which reaches 14 times.
    Gentle,
    /// No growth with rank.
    None,
}

/// Which of the game's level curves a flat number follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "u8")]
pub enum Curve {
    /// Groups 1 to 7.
    Skill(u8),
    /// Groups 31 to 37, held as 1 to 7.
    Stat(u8),
    /// Group 11.
    Fantomon,
}

impl Curve {
    pub(super) const COUNT: usize = 15;

    /// Its place among all curves.
    pub(super) fn number(self) -> usize {
        match self {
            Self::Fantomon => 0,
            Self::Skill(group) => group.into(),
            Self::Stat(group) => usize::from(group) + 7,
        }
    }
}

impl TryFrom<u8> for Curve {
    type Error = NumberError;

    fn try_from(group: u8) -> Result<Self, Self::Error> {
        match group {
            1..=7 => Ok(Self::Skill(group)),
            11 => Ok(Self::Fantomon),
            31..=37 => Ok(Self::Stat(group - 30)),
            _ => Err(NumberError::UnknownCurve),
        }
    }
}

/// A flat number: a multiplier, times a ladder at the skill's rank, times a curve at its level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "FlatForm")]
pub struct Flat {
    /// There is one multiplier for each quality, from Rare to Immortal.
    pub times: [f64; 6],
    /// The default is the curve of the skill's tier.
    pub curve: Option<Curve>,
    /// The default is the usual ladder for what the number measures, or none where six multipliers are given.
    pub ladder: Option<Ladder>,
}

impl Flat {
    /// What is added to each core stat of an owner before its adult Fantomon takes a share.
    pub const ADULT: Self = Self { times: [4.0; 6], curve: Some(Curve::Fantomon), ladder: Some(Ladder::None) };
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected a number, six numbers from Rare to Immortal, \
    or { times, curve (1-7, 11, 31-37), ladder (standard, steep, gentle, none) }")]
enum FlatForm {
    Times(ByQuality),
    Full { times: ByQuality, curve: Option<Curve>, ladder: Option<Ladder> },
}

impl TryFrom<FlatForm> for Flat {
    type Error = NumberError;

    fn try_from(form: FlatForm) -> Result<Self, Self::Error> {
        let (times, curve, ladder) = match form {
            FlatForm::Times(times) => (times, None, None),
            FlatForm::Full { times, curve, ladder } => (times, curve, ladder),
        };
        let ladder = match times {
            ByQuality::Each(_) => ladder.or(Some(Ladder::None)),
            ByQuality::Same(_) => ladder,
        };
        let times = times.values()?;
        if times.iter().all(|times| times.abs() <= 1000.0) {
            Ok(Self { times, curve, ladder })
        } else {
            Err(NumberError::FlatTooLarge)
        }
    }
}

/// How much of a stat something gives.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Amount {
    #[serde(default)]
    pub percent: Percent,
    #[serde(default)]
    pub flat: Flat,
    /// This share of the percentage and of the flat part is left in PvP.
    #[serde(default = "Share::whole")]
    pub pvp: Share,
}
