//! The book's shorthand for a skill's figures, such as `[75%]`, `R30` and `1A!S`, and for stats.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The error for text that is not the shorthand that a content file needs there.
#[derive(Debug, thiserror::Error)]
#[error("\"{text}\" is not {expected}")]
pub struct NotationError {
    text: String,
    expected: &'static str,
}

/// Makes each type read from its text, in any letter case, and be stored as that text.
macro_rules! text_conversions {
    ($($name:ident: $form:literal),*) => {$(
        impl TryFrom<String> for $name {
            type Error = NotationError;

            fn try_from(text: String) -> Result<Self, NotationError> {
                Self::read(&text.to_uppercase().replace(' ', "")).ok_or(NotationError { text, expected: $form })
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }
    )*};
}

text_conversions!(
    Power: "a power such as P30, with P, R, M, H or F and 0 to 9999",
    Accuracy: "an accuracy such as 90%, or [75%] for a fixed one",
    Targets: "a targeting code such as 1E, 2A!S, 1T, All E or Self",
    Stat: "a stat such as P-ATK or HP, or ATK, DEF, ACC or EVD for all three styles"
);

pub const MAX_POWER: u16 = 9_999;

/// Which of a unit's three sets of stats an attack reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Physical,
    Ranged,
    Magic,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Physical, Self::Ranged, Self::Magic];

    pub fn letter(self) -> char {
        ['P', 'R', 'M'][self as usize]
    }
}

/// What a skill's power stands for: an attack of some style, healing, or fixed damage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Force {
    Attack(Style),
    Healing,
    Fixed,
}

/// How strong a skill is, as the book writes it in `R30`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Power {
    pub force: Force,
    pub points: u16,
}

impl Force {
    fn letter(self) -> char {
        match self {
            Self::Attack(style) => style.letter(),
            Self::Healing => 'H',
            Self::Fixed => 'F',
        }
    }
}

impl Power {
    fn read(text: &str) -> Option<Self> {
        let forces = Style::ALL.map(Force::Attack).into_iter().chain([Force::Healing, Force::Fixed]);
        let (force, points) = forces.into_iter().find_map(|force| Some((force, text.strip_prefix(force.letter())?)))?;
        Some(Self { force, points: points.parse().ok().filter(|&points| points <= MAX_POWER)? })
    }
}

impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.force.letter(), self.points)
    }
}

/// A skill's base chance to hit, as the book writes it in `[75%]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Accuracy {
    pub percent: u8,
    /// Whether the chance is fixed, so that no stat changes it.
    pub is_fixed: bool,
}

impl Accuracy {
    fn read(text: &str) -> Option<Self> {
        let fixed = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
        Some(Self { percent: fixed.unwrap_or(text).trim_end_matches('%').parse().ok()?, is_fixed: fixed.is_some() })
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_fixed { write!(f, "[{}%]", self.percent) } else { write!(f, "{}%", self.percent) }
    }
}

/// The side from which a skill's targets are chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Among {
    Enemies,
    Allies,
    Anybody,
}

/// Whom a skill can target, and how many of them, as the book writes it in `1A!S`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Targets {
    #[default]
    User,
    /// With no count, the skill targets every unit that fits.
    Some { count: Option<u8>, among: Among, not_self: bool },
}

impl Targets {
    const LETTERS: [(char, Among); 3] = [('E', Among::Enemies), ('A', Among::Allies), ('T', Among::Anybody)];
    /// A skill picks at most this many targets, since every combination of them is offered as a choice.
    const MAX_COUNT: u8 = 3;

    fn read(text: &str) -> Option<Self> {
        if text == "SELF" {
            return Some(Self::User);
        }
        let (code, not_self) = text.strip_suffix("!S").map_or((text, false), |code| (code, true));
        let (count, among) =
            Self::LETTERS.into_iter().find_map(|(letter, among)| Some((code.strip_suffix(letter)?, among)))?;
        let count = if count == "ALL" {
            None
        } else {
            Some(count.parse().ok().filter(|count| (1..=Self::MAX_COUNT).contains(count))?)
        };
        Some(Self::Some { count, among, not_self })
    }
}

impl fmt::Display for Targets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Some { count, among, not_self } = *self else { return f.write_str("Self") };
        let count = count.map_or("All ".into(), |count| count.to_string());
        write!(f, "{count}{}{}", Self::LETTERS[among as usize].0, if not_self { "!S" } else { "" })
    }
}

/// One of the four stats that have a figure for each style of attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, enum_map::Enum, Serialize, Deserialize)]
pub enum Aspect {
    Atk,
    Def,
    Acc,
    Evd,
}

impl Aspect {
    pub const ALL: [Self; 4] = [Self::Atk, Self::Def, Self::Acc, Self::Evd];

    pub fn label(self) -> &'static str {
        ["ATK", "DEF", "ACC", "EVD"][self as usize]
    }
}

/// What a status can raise or lower, which Speed is not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Stat {
    MaxHp,
    /// With no style, the stat is meant for all three styles.
    Of(Aspect, Option<Style>),
}

impl Stat {
    fn read(text: &str) -> Option<Self> {
        let styles = Style::ALL.map(Some).into_iter().chain([None]);
        let stats = Aspect::ALL.into_iter().cartesian_product(styles).map(|(aspect, style)| Self::Of(aspect, style));
        stats.chain([Self::MaxHp]).find(|stat| stat.to_string() == text)
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MaxHp => f.write_str("HP"),
            Self::Of(aspect, None) => f.write_str(aspect.label()),
            Self::Of(aspect, Some(style)) => write!(f, "{}-{}", style.letter(), aspect.label()),
        }
    }
}

/// Writes a status's level as a Roman numeral after a space. The first level goes unwritten.
pub fn numeral(level: u8) -> String {
    const NUMERALS: [&str; 9] = ["II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"];
    usize::from(level)
        .checked_sub(2)
        .map_or(String::new(), |at| NUMERALS.get(at).map_or(format!(" {level}"), |numeral| format!(" {numeral}")))
}
