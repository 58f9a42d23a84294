//! A player's character as the game reports it, outside a fight.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::rank::{Level, Quality, Rank, SkillRank};
use super::stat::{Bases, Pair, Stat, Stats, sparse};

/// A fighter equips this many Techniques, and as many Charms.
pub const SLOTS: usize = 4;

/// The game's id of a Technique, a Charm or a Fantomon.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Equipped {
    pub id: GameId,
    pub rank: SkillRank,
    pub level: Level,
}

pub type Loadout = ArrayVec<Equipped, SLOTS>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Baby,
    Adult,
}

/// The Fantomon that a fighter brings.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Pet {
    pub id: GameId,
    pub form: Form,
    pub level: Level,
    pub quality: Quality,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub name: String,
    pub class: String,
    pub level: Level,
    pub rank: Rank,
    pub listing: Listing,
    #[serde(with = "sparse")]
    pub sheet: Stats,
    pub bases: Bases,
    pub techniques: Loadout,
    pub charms: Loadout,
    pub pet: Option<Pet>,
}

/// What the game's leaderboard says of a player. No fight reads it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub player_id: Option<u64>,
    pub rating: Option<u64>,
    pub place: Option<u64>,
}

impl Fighter {
    /// The lowest values that real sheets show, which stand in for any that a paste leaves out.
    pub fn blank_sheet() -> Stats {
        let mut sheet = Stats::default();
        sheet[Stat::CritDmg] = Pair::share(0.5);
        sheet[Stat::BlockEfficiency] = Pair::share(1.0);
        sheet[Stat::Movement] = Pair::flat(4.0);
        sheet
    }

    pub fn skills(&self) -> impl Iterator<Item = &Equipped> {
        self.techniques.iter().chain(&self.charms)
    }
}
