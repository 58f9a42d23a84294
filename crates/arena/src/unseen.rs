//! Which figures of a sheet nobody has seen. The sheet holds a central estimate for each, and every world draws its own.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::fighter::{Fighter, GameId};
use super::stat::Stat;

/// The parts of one fighter that are estimates.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Unseen {
    /// The fighter that the estimates are scaled from, in place of similar real sheets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub like: Option<String>,
    /// The skills and the Fantomon that were seen on that fighter, which the guesses start from.
    pub lent: Vec<GameId>,
    pub stats: Vec<Stat>,
    /// The equipped skills that are guesses, with their ranks and levels.
    pub skills: Vec<GameId>,
    /// Whether the Fantomon is a guess, with its form, level and quality.
    pub pet: bool,
    /// The skills that are known without their ranks.
    pub ranks: Vec<GameId>,
    /// The skills that are known without their levels.
    pub levels: Vec<GameId>,
    pub details: Vec<Detail>,
    /// The stats that have only the digits which the screen shows, such as `402K`.
    pub digits: Vec<Stat>,
}

/// A single figure that a paste may leave out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Detail {
    /// The player's own rank. It follows from the class and the level, so no world draws it.
    Rank,
    PetForm,
    PetLevel,
    PetQuality,
}

impl Unseen {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn has(&self, detail: Detail) -> bool {
        self.details.contains(&detail) || (self.pet && detail != Detail::Rank)
    }

    pub fn has_rank_of(&self, skill: GameId) -> bool {
        self.skills.contains(&skill) || self.ranks.contains(&skill)
    }

    pub fn has_level_of(&self, skill: GameId) -> bool {
        self.skills.contains(&skill) || self.levels.contains(&skill)
    }

    /// Says of one skill whether its rank, and whether its level, is unseen.
    pub fn mark_grades(&mut self, skill: GameId, is_rank_unseen: bool, is_level_unseen: bool) {
        for (marks, is_unseen) in [(&mut self.ranks, is_rank_unseen), (&mut self.levels, is_level_unseen)] {
            marks.retain(|&marked| marked != skill);
            if is_unseen {
                marks.push(skill);
            }
        }
    }

    /// Marks as unseen all that either of the two marks.
    pub fn with(self, other: Self) -> Self {
        fn union<T: Ord>(own: Vec<T>, other: Vec<T>) -> Vec<T> {
            own.into_iter().chain(other).sorted().dedup().collect()
        }
        Self {
            like: self.like.or(other.like),
            lent: self.lent.into_iter().chain(other.lent).unique().collect(),
            stats: union(self.stats, other.stats),
            skills: union(self.skills, other.skills),
            pet: self.pet || other.pet,
            ranks: union(self.ranks, other.ranks),
            levels: union(self.levels, other.levels),
            details: union(self.details, other.details),
            digits: union(self.digits, other.digits),
        }
    }

    /// Drops the marks of what this fighter does not have.
    pub fn of(mut self, fighter: &Fighter) -> Self {
        self.stats.retain(|stat| Stat::on_screen().contains(stat));
        self.digits.retain(|stat| !self.stats.contains(stat));
        self.skills = fighter.skills().map(|skill| skill.id).filter(|id| self.skills.contains(id)).collect();
        self.ranks.retain(|&id| fighter.known(id).is_some());
        self.levels.retain(|&id| fighter.known(id).is_some());
        self.details.retain(|&detail| detail == Detail::Rank || fighter.pet.is_some());
        let is_modelled = !self.stats.is_empty() || !self.skills.is_empty() || self.pet;
        if is_modelled && self.like.is_some() { self } else { Self { like: None, lent: Vec::new(), ..self } }
    }

    pub fn has_core_stat(&self) -> bool {
        Stat::CORE.iter().any(|stat| self.stats.contains(stat))
    }
}
