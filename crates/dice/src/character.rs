//! A character, and how it grows and heals between battles.

use ringside_engine::ItemId;
use serde::{Deserialize, Serialize};

use crate::content::{Content, TIER_LEVELS};

/// A player's character stops at this level. An NPC can be higher.
pub const LEVEL_CAP: u8 = 20;
pub const NPC_CAP: u8 = 99;
const HP_FOR_LEVEL: u16 = 4;
/// Wounds are counted in these parts of a hit point, so that both a quarter and a fifteenth are whole.
const PARTS_PER_HP: u32 = 60;

/// A character's species, which decides how it heals and what happens when it runs out of HP.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Species {
    Kulgenki,
    Humakin,
}

/// The combat figures on a character's sheet.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub hp: u16,
    pub speed: i16,
    pub defense: i16,
    /// `physical` and `magic` are the modifiers that are added to rolls of their style.
    pub physical: i16,
    pub magic: i16,
}

/// A role-player's character as it is kept between battles, with its experience and its wounds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Character {
    /// The guild's item that it is a copy of, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<ItemId>,
    pub name: String,
    pub kin: Species,
    pub level: u8,
    /// This is the experience toward the next level.
    pub xp: u32,
    pub element: String,
    pub stats: Stats,
    pub moves: Vec<String>,
    pub is_npc: bool,
    pub is_dead: bool,
    /// Whether a referee has allowed its stats to be over its level's budget.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_approved: bool,
    pub(super) wounds: u32,
}

/// A piece of role-play writing that a referee rewards outside battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RoleplayWriting {
    Pages(u8),
    /// A journal entry has this many words.
    Journal(u32),
}

/// Why a character's moves are not open to it.
#[derive(Debug, Clone, PartialEq)]
pub enum MoveError {
    Unknown(String),
    /// The move's tier opens at a higher level.
    TooEarly {
        name: String,
        opens: u8,
    },
    /// The moves together cost more skill points than the character's level has.
    TooDear {
        spent: u32,
        level: u8,
        points: u32,
    },
}

pub fn usual_hp(level: u8) -> u16 {
    16 + HP_FOR_LEVEL * u16::from(level)
}

/// Returns the points that a level has to share among Speed, Defense and the two modifiers.
pub fn stat_points(level: u8) -> i16 {
    i16::from(level) + 3
}

pub fn skill_points(level: u8) -> u32 {
    u32::from(level) + if level < 10 { 2 } else { 3 }
}

pub fn xp_for_next(level: u8) -> u32 {
    30 * u32::from(level)
}

impl Character {
    pub fn new(name: String, kin: Species, level: u8, element: String) -> Self {
        let stats = Stats { hp: usual_hp(level), ..Stats::default() };
        Self {
            id: None,
            is_approved: false,
            name,
            kin,
            level,
            xp: 0,
            element,
            stats,
            moves: Vec::new(),
            is_npc: false,
            is_dead: false,
            wounds: 0,
        }
    }

    pub fn hp(&self) -> u16 {
        u32::from(self.stats.hp).saturating_sub(self.wounds.div_ceil(PARTS_PER_HP)) as u16
    }

    pub fn is_hurt(&self) -> bool {
        self.hp() < self.stats.hp && !self.is_dead
    }

    pub fn spent_skill_points(&self, content: &Content) -> u32 {
        self.moves.iter().filter_map(|name| content.find_move(name)).map(|own| u32::from(own.tier)).sum()
    }

    pub fn spent_stat_points(&self) -> i16 {
        self.stats.speed + self.stats.defense + self.stats.physical + self.stats.magic
    }

    /// A stat below 0 gives back one point at the most, or a useless one could pay for any other.
    pub fn is_over_budget(&self) -> bool {
        let Stats { hp, speed, defense, physical, magic } = self.stats;
        let spent: i16 = [speed, defense, physical, magic].into_iter().map(|stat| stat.max(-1)).sum();
        !self.is_npc && (hp > usual_hp(self.level) || spent > stat_points(self.level))
    }

    pub fn awaits_approval(&self) -> bool {
        self.is_over_budget() && !self.is_approved
    }

    pub fn check_moves(&self, content: &Content) -> Result<(), MoveError> {
        for name in &self.moves {
            let tier = content.find_move(name).ok_or_else(|| MoveError::Unknown(name.clone()))?.tier;
            let opens = TIER_LEVELS[usize::from(tier)];
            if self.level < opens {
                return Err(MoveError::TooEarly { name: name.clone(), opens });
            }
        }
        let spent = self.spent_skill_points(content);
        let points = skill_points(self.level);
        if spent > points {
            return Err(MoveError::TooDear { spent, level: self.level, points });
        }
        Ok(())
    }

    /// Adds experience, and rolls what is left over into the next level. Returns how much was taken, which is none at
    /// the cap and for an NPC.
    pub fn earn(&mut self, xp: u32) -> u32 {
        if self.is_npc || self.is_dead || self.level >= LEVEL_CAP {
            return 0;
        }
        self.xp += xp;
        while self.level < LEVEL_CAP && self.xp >= xp_for_next(self.level) {
            self.xp -= xp_for_next(self.level);
            self.level += 1;
            self.stats.hp += HP_FOR_LEVEL;
        }
        if self.level >= LEVEL_CAP {
            self.xp = 0;
        }
        xp
    }

    pub fn reward(&self, writing: RoleplayWriting) -> u32 {
        let times = match writing {
            RoleplayWriting::Pages(pages) => 10 * u32::from(pages),
            RoleplayWriting::Journal(501..) => 10,
            RoleplayWriting::Journal(300..) => 5,
            RoleplayWriting::Journal(_) => 0,
        };
        times * u32::from(self.level)
    }

    /// Takes the HP lost in a battle, where a negative loss heals. A Humakin that was knocked out wakes with as much HP
    /// as its level.
    pub fn suffer(&mut self, lost: i32) {
        let most = u32::from(self.stats.hp) * PARTS_PER_HP;
        self.wounds = self.wounds.saturating_add_signed(lost * PARTS_PER_HP.cast_signed()).min(most);
        if self.hp() == 0 && self.kin == Species::Humakin && !self.is_dead {
            self.wounds = most.saturating_sub(u32::from(self.level) * PARTS_PER_HP);
        }
    }

    pub fn rest(&mut self, days: u16) {
        let days_to_heal = if self.kin == Species::Kulgenki { 4 } else { 15 };
        if !self.is_dead {
            self.wounds = self
                .wounds
                .saturating_sub((u32::from(self.stats.hp) * PARTS_PER_HP / days_to_heal).saturating_mul(days.into()));
        }
    }
}
