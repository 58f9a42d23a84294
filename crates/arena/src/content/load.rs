//! Reads the content files: the built-in ones, then a host's own, whose entries win.

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use itertools::Itertools;
use ringside_engine::files::{self, ContentError, File};
use serde::Deserialize;

use super::band::Band;
use super::check::{self, Origins};
use super::entry::{Charm, Class, Creature, Fantomon, Technique};
use super::error::FileError;
use super::link::{Family, StatusId};
use super::status::Bonus;
use super::status::{Status, StatusKind};
use super::summary::StatusSummary;
use super::tables::{Stage, Tables};
use super::{Card, Content, Skill};
use crate::fighter::GameId;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Page {
    class: Option<Class>,
    #[serde(default)]
    technique: Vec<Technique>,
    #[serde(default)]
    charm: Vec<Charm>,
    #[serde(default)]
    status: Vec<Status>,
    #[serde(default)]
    creature: Vec<Creature>,
    #[serde(default)]
    fantomon: Vec<Fantomon>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bands {
    band: Vec<Band>,
}

pub(super) mod path {
    pub const LEVELS: &str = "tables/levels.csv";
    pub const RANKS: &str = "tables/ranks.csv";
    pub const SKILL_RANKS: &str = "tables/skill-ranks.csv";
    pub const CURVES: &str = "tables/curves.csv";
    pub const BANDS: &str = "tables/bands.toml";
    pub const STAGE: &str = "tables/stage.toml";
    pub const TYPICAL: &str = "tables/typical.toml";
    pub const NAMES: &str = "tables/names.csv";
    pub const TABLES: [&str; 8] = [LEVELS, RANKS, SKILL_RANKS, CURVES, BANDS, STAGE, TYPICAL, NAMES];
}

impl Content {
    /// Loads the built-in content with `overrides` on top. A table replaces the table of the same
    /// path; any other file's entries replace those of the same id or name, or are added.
    pub fn load(built_in: &[File], overrides: &[File]) -> Result<Self, ContentError> {
        let all = || built_in.iter().chain(overrides);
        let table = |path| all().rfind(|file| file.path == path).expect("every table is built in");
        let tables = Tables {
            levels: table(path::LEVELS).rows()?,
            ranks: table(path::RANKS).rows()?,
            skill_ranks: table(path::SKILL_RANKS).rows()?,
            curves: table(path::CURVES).rows()?,
            bands: table(path::BANDS).toml::<Bands>()?.band,
            band_curves: OnceLock::new(),
            stage: table(path::STAGE).toml::<Stage>()?,
            typical: table(path::TYPICAL).toml()?,
            translations: table(path::NAMES).rows()?,
        };
        let mut entries = Entries::default();
        for layer in [built_in, overrides] {
            entries.defined.clear();
            for file in layer.iter().filter(|file| !path::TABLES.contains(&file.path.as_str())) {
                entries.add(file)?;
            }
        }
        // Translations change no fight, so a battle goes on when they change.
        let hash = files::hash(all().filter(|file| file.path != path::NAMES));
        let (mut content, origins) = entries.finish(tables, hash);
        check::check(&content, &origins)?;
        super::grade::grade(&mut content);
        Ok(content)
    }
}

/// The entries read so far.
#[derive(Default)]
struct Entries {
    classes: BTreeMap<String, Class>,
    skills: BTreeMap<GameId, Skill>,
    fantomons: BTreeMap<GameId, Fantomon>,
    statuses: BTreeMap<String, Status>,
    creatures: BTreeMap<String, Creature>,
    origins: Origins,
    /// The keys of this layer, in which each may appear once.
    defined: HashMap<String, String>,
}

impl Entries {
    fn add(&mut self, file: &File) -> Result<(), ContentError> {
        if !file.path.ends_with(".toml") {
            return Err(ContentError::new(&file.path, "unknown table", FileError::UnknownTable));
        }
        let page: Page = file.toml()?;
        let techniques = page.technique.into_iter().map(|card| (card.id, Card::Technique(Box::new(card))));
        let charms = page.charm.into_iter().map(|card| (Some(card.id), Card::Charm(Box::new(card))));
        for (id, card) in techniques.chain(charms) {
            let id = id.ok_or_else(|| ContentError::new(&file.path, "technique", FileError::MissingId))?;
            let key = self.claim(file, check::skill_key(id))?;
            let class = page.class.as_ref().map(|class| (class.name.clone(), class.tier));
            let (class, tier) = class
                .or_else(|| self.skills.get(&id).map(|old| (old.class.clone(), old.tier)))
                .ok_or_else(|| ContentError::new(&file.path, key, FileError::SkillWithoutClass))?;
            self.skills.insert(id, Skill { id, class, tier, card, flats: Vec::new() });
        }
        if let Some(class) = page.class {
            self.origins.insert(check::key("class", &class.name), file.path.clone());
            self.classes.insert(class.name.clone(), class);
        }
        for status in page.status {
            self.claim(file, check::key("status", &status.name))?;
            self.statuses.insert(status.name.clone(), status);
        }
        for creature in page.creature {
            self.claim(file, check::key("creature", &creature.name))?;
            self.creatures.insert(creature.name.clone(), creature);
        }
        for fantomon in page.fantomon {
            self.claim(file, check::key("fantomon", fantomon.id.0))?;
            self.fantomons.insert(fantomon.id, fantomon);
        }
        Ok(())
    }

    fn claim(&mut self, file: &File, key: String) -> Result<String, ContentError> {
        if let Some(first_file) = self.defined.insert(key.clone(), file.path.clone()) {
            return Err(ContentError::new(&file.path, key, FileError::AlreadyDefined { first_file }));
        }
        self.origins.insert(key.clone(), file.path.clone());
        Ok(key)
    }

    fn finish(mut self, tables: Tables, hash: String) -> (Content, Origins) {
        let mut statuses = self.statuses.into_values().collect_vec();
        for skill in self.skills.values_mut() {
            if let Card::Charm(charm) = &mut skill.card {
                charm.passive = StatusId(statuses.len() as u16);
                statuses.push(Status {
                    name: format!("{} (Charm)", charm.name),
                    kind: StatusKind::Passive,
                    heals_become: charm.heals_become.take(),
                    bonuses: std::mem::take(&mut charm.bonus),
                    triggers: std::mem::take(&mut charm.on),
                    ..Status::default()
                });
            }
        }
        let mut families = HashMap::new();
        for (index, status) in (0..).zip(&mut statuses) {
            let family_of = |name: &str| *families.entry(name.to_owned()).or_insert(Family(index));
            status.bonuses.iter_mut().for_each(Bonus::summarize);
            status.summary = StatusSummary::new(status, StatusId(index), family_of);
            for (place, trigger) in status.triggers.iter_mut().enumerate() {
                trigger.summarize(place as u8);
            }
        }
        let content = Content {
            tables,
            classes: self.classes.into_values().sorted_by_key(|class| class.tier).collect(),
            skills: self.skills,
            fantomons: self.fantomons,
            statuses,
            creatures: self.creatures.into_values().collect(),
            hash,
        };
        (content, self.origins)
    }
}
