//! The collection, and what a card comes to at a level.

use itertools::Itertools;
use ringside_engine::files;
use ringside_engine::files::{ContentError, File, OverrideByName};
use serde::{Deserialize, Serialize};

const RARITIES: &str = "rarities.csv";
/// HP, Attack, Defense and Speed, before a card's shape, level and rarity.
pub const BASE: [f64; 4] = [1_200.0, 200.0, 150.0, 20.0];

/// The level that a card is played at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Level(u8);

/// The error for a number that is not a card's level.
#[derive(Debug, thiserror::Error)]
#[error("a card's level runs from 1 to 100")]
pub struct LevelOutOfRange;

/// What is wrong with a card of a content file.
#[derive(Debug, thiserror::Error)]
enum CardError {
    #[error("there is no such rarity")]
    Rarity,
    #[error("a shape runs from 0.1 to 10, points from -200 to 200, and a percentage from 0 to 1000")]
    Figure,
}

impl TryFrom<u64> for Level {
    type Error = LevelOutOfRange;

    fn try_from(level: u64) -> Result<Self, Self::Error> {
        if (1..=100).contains(&level) { Ok(Self(level as u8)) } else { Err(LevelOutOfRange) }
    }
}

impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Lv {}", self.0)
    }
}

impl Level {
    pub const USUAL: Self = Self(50);

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=100).map(Self)
    }

    pub fn distance(self, other: Self) -> u8 {
        self.0.abs_diff(other.0)
    }

    pub fn growth(self) -> f64 {
        let level = f64::from(self.0);
        libm::exp(0.021_43 * level + 0.000_225_3 * level * level)
    }
}

/// A tier of the collection, with the multiplier that its cards have.
#[derive(Debug, Clone, Deserialize)]
pub struct Rarity {
    pub name: String,
    pub multiplier: f64,
}

/// One card of the collection, as its row in the content has it.
#[derive(Debug, Clone, Deserialize)]
pub struct Card {
    pub name: String,
    pub rarity: String,
    pub style: String,
    /// The first four multiply the base values, the next two are points, and the rest are percent.
    figures: [f64; 12],
}

/// A card's combat stats at one level. The shares run from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Attributes {
    pub hp: f64,
    pub attack: f64,
    pub defense: f64,
    pub speed: f64,
    pub accuracy: f64,
    pub evasion: f64,
    pub crit_rate: f64,
    pub crit_damage: f64,
    pub penetration: f64,
    pub lifesteal: f64,
    pub regeneration: f64,
    pub volatility: f64,
}

/// The collection of cards, and their rarities.
#[derive(Debug)]
pub struct Content {
    pub rarities: Vec<Rarity>,
    pub cards: Vec<Card>,
    pub hash: String,
}

impl Content {
    /// A row of `overrides` replaces the one of its name, or is added.
    pub fn load(built_in: &[File], overrides: &[File]) -> Result<Self, ContentError> {
        let all = [built_in, overrides].concat();
        let (rarities, cards): (Vec<_>, Vec<_>) = all.iter().partition(|file| file.path == RARITIES);
        let rarities: Vec<Rarity> = rarities.into_iter().map(File::rows).flatten_ok().try_collect()?;
        if let Some(odd) = rarities.iter().find(|rarity| !(0.01..=1e3).contains(&rarity.multiplier)) {
            return Err(ContentError::new(RARITIES, &odd.name, "a multiplier runs from 0.01 to 1000"));
        }
        let mut content = Self {
            rarities: rarities.into_iter().override_by_name(|rarity| &rarity.name),
            cards: Vec::new(),
            hash: files::hash(&all),
        };
        for file in cards {
            for card in file.rows::<Card>()? {
                content.check(&card).map_err(|cause| ContentError::new(&file.path, &card.name, cause))?;
                content.cards.push(card);
            }
        }
        Ok(Self { cards: content.cards.into_iter().override_by_name(|card| &card.name), ..content })
    }

    fn check(&self, card: &Card) -> Result<(), CardError> {
        let [shapes, points, shares] = [&card.figures[..4], &card.figures[4..6], &card.figures[6..]];
        let is_within =
            |figures: &[f64], least: f64, most: f64| figures.iter().all(|figure| (least..=most).contains(figure));
        match self.rarity(card) {
            None => Err(CardError::Rarity),
            Some(_)
                if is_within(shapes, 0.1, 10.0) && is_within(points, -200.0, 200.0) && is_within(shares, 0.0, 1e3) =>
            {
                Ok(())
            }
            Some(_) => Err(CardError::Figure),
        }
    }

    /// Returns a card's rarity with its index, counted from the commonest.
    pub fn rarity(&self, card: &Card) -> Option<(usize, &Rarity)> {
        self.rarities.iter().find_position(|rarity| rarity.name == card.rarity)
    }

    pub fn scale(&self, card: &Card, level: Level) -> f64 {
        level.growth() * self.rarity(card).map_or(1.0, |(_, rarity)| rarity.multiplier)
    }

    pub fn attributes(&self, card: &Card, level: Level) -> Attributes {
        let [hp, attack, defense, speed] =
            [0, 1, 2, 3].map(|at| (BASE[at] * card.figures[at] * self.scale(card, level)).round().max(1.0));
        let [crit_rate, crit_damage, penetration, lifesteal, regeneration, volatility] =
            [6, 7, 8, 9, 10, 11].map(|at| card.figures[at] / 100.0);
        let accuracy = card.figures[4];
        let evasion = card.figures[5];
        Attributes {
            hp,
            attack,
            defense,
            speed,
            accuracy,
            evasion,
            crit_rate,
            crit_damage,
            penetration,
            lifesteal,
            regeneration,
            volatility,
        }
    }
}
