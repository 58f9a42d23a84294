//! A boss with its phases and adds. A referee's own is read and checked like the built-in ones.

use itertools::Itertools;
use ringside_engine::ItemId;
use ringside_engine::files::{ContentError, File};
use ringside_engine::names::identity;
use ringside_message::picture::Portrait;
use serde::{Deserialize, Serialize};

use super::link::{LinkError, Linker};
use super::{Content, Effect, Kind, NameRef, Skill, Stats, Status};
use crate::notation::{Force, MAX_POWER};

pub const MAX_HP: u32 = 1_000_000;
const MAX_ADDS: usize = 8;
const MAX_PHASES: usize = 8;
const MAX_STATUSES: usize = 8;

/// The definition of a boss, with its phases and adds, or of one of those adds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Foe {
    /// The guild's item that it is a copy of, if any. What a file says here is ignored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<ItemId>,
    pub name: String,
    #[serde(default)]
    pub text: String,
    /// Players see no figure for its HP, or for that of its adds.
    #[serde(default)]
    pub hide_hp: bool,
    /// Whether only its owner and the guild's referees can look it up. What a file says here is ignored.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_secret: bool,
    /// It comes beside a file, and what that says here is ignored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub portrait: Option<Portrait>,
    #[serde(default)]
    pub lines: Lines,
    pub stats: Stats,
    /// The adds that it starts with.
    #[serde(default)]
    pub escort: Vec<NameRef>,
    pub skill: Vec<Skill>,
    /// These are the boss's phases after the first.
    #[serde(default)]
    pub phase: Vec<Phase>,
    #[serde(default)]
    pub add: Vec<Foe>,
    /// These are the boss's own statuses, beside those that every battle has.
    #[serde(default)]
    pub status: Vec<Status>,
}

/// What the story tells at a foe's great moments. Any may be empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lines {
    pub entrance: String,
    pub defeat: String,
    pub victory: String,
}

/// A later stage of a boss, which begins as its HP falls.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    pub name: String,
    /// It begins when the boss has no more than this share of its HP.
    pub at: f64,
    /// The story tells this as the phase begins.
    #[serde(default)]
    pub line: String,
    #[serde(default)]
    pub does: Vec<Effect>,
}

impl Foe {
    /// Returns a foe that has nothing but a name, to stand where one was deleted.
    pub fn blank(name: &str) -> Self {
        Self {
            id: None,
            name: name.to_owned(),
            text: String::new(),
            hide_hp: false,
            is_secret: false,
            portrait: None,
            lines: Lines::default(),
            status: Vec::new(),
            stats: Stats::default(),
            escort: Vec::new(),
            skill: Vec::new(),
            phase: Vec::new(),
            add: Vec::new(),
        }
    }

    pub fn read(content: &Content, file: &File) -> Result<Self, ContentError> {
        let mut boss = Self { is_secret: false, portrait: None, ..file.toml()? };
        boss.link(content).map_err(|LinkError { key, cause }| ContentError::new(&file.path, key, cause))?;
        Ok(boss)
    }

    /// Returns a copy with its HP and its attacks' power multiplied, and those of its adds too.
    pub fn scaled(&self, hp: f64, power: f64) -> Self {
        let mut foe = Self { add: self.add.iter().map(|add| add.scaled(hp, power)).collect(), ..self.clone() };
        foe.stats.hp = ((f64::from(foe.stats.hp) * hp).round() as u32).clamp(1, MAX_HP);
        for own in foe.skill.iter_mut().filter_map(|skill| skill.power.as_mut()) {
            let factor = if own.force == Force::Healing { hp } else { power };
            own.points = ((f64::from(own.points) * factor).round() as u16).min(MAX_POWER);
        }
        foe
    }

    pub fn link(&mut self, content: &Content) -> Result<(), LinkError> {
        let linker = Linker::new(content);
        LinkError::unless(self.status.len() <= MAX_STATUSES, "status", format!("a boss has at most {MAX_STATUSES}"))?;
        let names = self.status.iter().flat_map(|status| status.aliases.iter().chain([&status.name]));
        let twice = names.clone().duplicates_by(|name| identity(name));
        if let Some(taken) = names.filter(|name| linker.has_status(name)).chain(twice).next() {
            return Err(LinkError::new("status", format!("there is one called {taken} already")));
        }
        self.link_with(&mut linker.with_statuses(&self.status))
    }

    /// The linker has to know the boss's own statuses.
    pub(crate) fn link_with(&mut self, linker: &mut Linker) -> Result<(), LinkError> {
        LinkError::unless(self.add.len() <= MAX_ADDS, "add", format!("a boss has at most {MAX_ADDS} kinds of add"))?;
        let adds = self.add.iter().map(|add| add.name.clone()).collect_vec();
        if let Some(twice) = adds.iter().chain([&self.name]).duplicates_by(|name| identity(name)).next() {
            return Err(LinkError::new("add", format!("two are called {twice}")));
        }
        linker.set_adds(&adds);
        for (at, status) in self.status.iter_mut().enumerate() {
            linker.status_entry(status).map_err(LinkError::under(format!("status[{at}]")))?;
        }
        for (at, add) in self.add.iter_mut().enumerate() {
            let is_plain = add.add.is_empty()
                && add.phase.is_empty()
                && add.escort.is_empty()
                && add.status.is_empty()
                && add.portrait.is_none();
            let checked = LinkError::unless(
                is_plain,
                "name",
                "an add has no phases, adds, escort, statuses or portrait of its own",
            );
            checked.and_then(|()| add.link_own(linker)).map_err(LinkError::under(format!("add[{at}]")))?;
        }
        self.link_own(linker)
    }

    fn link_own(&mut self, linker: &Linker) -> Result<(), LinkError> {
        linker.name(&self.name)?;
        linker.stats(&self.stats)?;
        let Lines { entrance, defeat, victory } = &self.lines;
        for (key, line) in [("lines.entrance", entrance), ("lines.defeat", defeat), ("lines.victory", victory)] {
            linker.line(key, line)?;
        }
        for add in &mut self.escort {
            linker.add(add).map_err(LinkError::under("escort"))?;
        }
        linker.skills(&mut self.skill)?;
        if let Some(at) =
            self.skill.iter().position(|skill| skill.kind == Kind::Limit || skill.cost.is_some() || skill.card)
        {
            return Err(LinkError::new(format!("skill[{at}]"), "a boss has no Groove, gauge or callcards to pay with"));
        }
        LinkError::unless(
            self.skill.iter().any(|skill| skill.kind == Kind::Action),
            "skill",
            "it needs an Action Skill",
        )?;
        LinkError::unless(
            self.phase.len() <= MAX_PHASES,
            "phase",
            format!("a boss has at most {MAX_PHASES} later phases"),
        )?;
        let mut before = 1.0;
        for (at, phase) in self.phase.iter_mut().enumerate() {
            let is_lower = 0.0 < phase.at && phase.at < before;
            before = phase.at;
            LinkError::unless(
                is_lower,
                "at",
                "it is a share of HP between 0 and 1, and lower than that of the phase before",
            )
            .and_then(|()| linker.name(&phase.name))
            .and_then(|()| linker.line("line", &phase.line))
            .and_then(|()| linker.effects("does", &mut phase.does))
            .map_err(LinkError::under(format!("phase[{at}]")))?;
        }
        Ok(())
    }
}
