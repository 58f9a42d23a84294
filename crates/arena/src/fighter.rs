//! A player's character as the game reports it, outside a fight.

use arrayvec::ArrayVec;
use ringside_engine::ItemId;
use ringside_engine::stored::{ItemBody, ItemKind};
use serde::{Deserialize, Serialize};

use super::content::{Fantomon, SkillKind};
use super::rank::{Level, Quality, Rank, SkillRank};
use super::stat::{Bases, Pair, Stat, Stats, sparse};
use super::unseen::Unseen;

/// A fighter equips this many Techniques, and as many Charms.
pub const SLOTS: usize = 4;

/// The game's id of a Technique, a Charm or a Fantomon.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub u32);

impl GameId {
    /// This id holds a slot until a skill has been guessed for it.
    pub const UNKNOWN: Self = Self(0);
}

/// A skill that a fighter has, at its rank and level.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Equipped {
    pub id: GameId,
    pub rank: SkillRank,
    pub level: Level,
}

pub type Loadout = ArrayVec<Equipped, SLOTS>;

/// The empty slots that come before a skill, as one bit each, for the Techniques and for the Charms. A fight reads only
/// the order of the skills, so these matter only to whoever edits a build.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gaps([u8; 2]);

impl Gaps {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Whether a Fantomon is a baby or an adult.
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

impl Pet {
    /// Returns a Fantomon as it is taken to be when only its level is known.
    pub fn usual(fantomon: &Fantomon, level: Level) -> Self {
        let form = if fantomon.adult.is_some() && level >= Level::ADULT_FANTOMON { Form::Adult } else { Form::Baby };
        Self { id: fantomon.id, form, level, quality: Quality::Mythic }
    }
}

/// A player's character outside a fight: its class, stats, skills and Fantomon.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    /// The guild's item that it is a copy of, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<ItemId>,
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
    #[serde(default, skip_serializing_if = "Gaps::is_empty")]
    pub gaps: Gaps,
    pub pet: Option<Pet>,
    /// The player's other skills, where those are known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub owned: Vec<Equipped>,
    #[serde(rename = "estimate", default, skip_serializing_if = "Unseen::is_empty")]
    pub unseen: Unseen,
}

/// What a leaderboard says of a player. No fight reads it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub player_id: Option<u64>,
    pub rating: Option<u64>,
    pub place: Option<u64>,
    /// Whether they play for another guild.
    pub is_rival: bool,
}

impl ItemBody for Fighter {
    const KIND: ItemKind = ItemKind::FIGHTER;

    fn identify(&mut self, id: Option<ItemId>, name: &str) {
        self.id = id;
        name.clone_into(&mut self.name);
    }
}

impl Fighter {
    /// Returns a sheet that has nothing but a name, to stand where one was deleted.
    pub fn blank(name: &str) -> Self {
        let (level, rank) = (Level::try_from(1).expect("a level"), Rank::try_from(1).expect("a rank"));
        Self {
            id: None,
            name: name.to_owned(),
            class: String::new(),
            level,
            rank,
            listing: Listing::default(),
            sheet: Stats::default(),
            bases: Bases::default(),
            techniques: Loadout::new(),
            charms: Loadout::new(),
            pet: None,
            gaps: Gaps::default(),
            owned: Vec::new(),
            unseen: Unseen::default(),
        }
    }

    /// The lowest values that real sheets show.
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

    /// The equipped skills that are not guesses.
    pub fn seen_skills(&self) -> impl Iterator<Item = &Equipped> {
        self.skills().filter(|skill| !self.unseen.skills.contains(&skill.id))
    }

    pub fn loadout(&self, kind: SkillKind) -> &Loadout {
        if kind == SkillKind::Technique { &self.techniques } else { &self.charms }
    }

    pub fn loadout_mut(&mut self, kind: SkillKind) -> &mut Loadout {
        if kind == SkillKind::Technique { &mut self.techniques } else { &mut self.charms }
    }

    /// What is in each slot of a kind. A gap closes if the skills need its room.
    pub fn slots(&self, kind: SkillKind) -> [Option<Equipped>; SLOTS] {
        let mut skills = self.loadout(kind).iter();
        std::array::from_fn(|slot| {
            let is_gap = self.gaps.0[kind as usize] >> slot & 1 == 1 && skills.len() < SLOTS - slot;
            if is_gap { None } else { skills.next().copied() }
        })
    }

    pub fn set_slots(&mut self, kind: SkillKind, slots: [Option<Equipped>; SLOTS]) {
        let last = slots.iter().rposition(Option::is_some).unwrap_or(0);
        self.gaps.0[kind as usize] = (0..last).filter(|&slot| slots[slot].is_none()).map(|slot| 1 << slot).sum();
        *self.loadout_mut(kind) = slots.into_iter().flatten().collect();
    }

    /// A skill that the player is known to have.
    pub fn known(&self, id: GameId) -> Option<Equipped> {
        self.skills().chain(&self.owned).find(|skill| skill.id == id).copied()
    }

    /// Returns any skill as this fighter would equip it. One that it is not known to have is assumed at the mean rank
    /// of those equipped, and at the fighter's level.
    pub fn equipping(&self, id: GameId) -> Equipped {
        self.known(id).unwrap_or_else(|| Equipped { id, rank: self.mean_rank(), level: self.level })
    }

    pub fn mean_rank(&self) -> SkillRank {
        SkillRank::mean(self.skills().map(|skill| skill.rank)).unwrap_or(Quality::Rare.first_rank())
    }

    /// Whether a stat, a skill, a skill's rank or the Fantomon is a guess. Smaller unknowns do not count.
    pub fn is_estimated(&self) -> bool {
        let unseen = &self.unseen;
        !unseen.stats.is_empty() || unseen.pet || self.skills().any(|skill| unseen.has_rank_of(skill.id))
    }

    /// Whether it lacks what a player's own sheet has at the least: the core stats and a Technique.
    pub fn is_scouted(&self) -> bool {
        let is_guess = |skill: &Equipped| self.unseen.skills.contains(&skill.id);
        self.unseen.like.is_some()
            || self.unseen.has_core_stat()
            || (!self.techniques.is_empty() && self.techniques.iter().all(is_guess))
    }

    /// Its name, marked if its sheet is an estimate.
    pub fn title(&self) -> String {
        if self.is_estimated() { format!("≈{}", self.name) } else { self.name.clone() }
    }
}
