//! The elements, moves and statuses, as data.

use ringside_engine::files;
use ringside_engine::files::{ContentError, File, OverrideByName};
use serde::{Deserialize, Serialize};

/// The level at which each tier opens, from tier 0.
pub const TIER_LEVELS: [u8; 5] = [1, 1, 4, 8, 12];

/// An element, with those that it is strong against and those that resist it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Element {
    pub name: String,
    pub strong: Vec<String>,
    pub resisted: Vec<String>,
}

/// Whether a move is a physical attack, a magic attack, a heal or an aid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Physical,
    Magic,
    /// `Heal` and `Aid` are for allies, and never miss.
    Heal,
    Aid,
}

/// The definition of an attack, a heal or an aid that a character can know.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub name: String,
    pub tier: u8,
    pub element: String,
    pub style: Style,
    pub accuracy: Option<u8>,
    /// The roll runs from the first number to the second.
    #[serde(default)]
    pub roll: [u8; 2],
    pub targets: Option<u8>,
    pub status: Option<MoveStatus>,
}

impl Move {
    pub fn is_attack(&self) -> bool {
        matches!(self.style, Style::Physical | Style::Magic)
    }
}

/// A status that a move may put on its targets, with the chance and the duration.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveStatus {
    pub name: String,
    /// The chance is in percent. With no chance, the status always lands.
    pub chance: Option<u8>,
    pub turns: u8,
}

/// The definition of a status: what it does to its bearer's HP, turns and figures.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Status {
    pub name: String,
    /// The bearer's HP changes by this percentage of its max HP as each of its turns starts.
    pub hp: i8,
    pub stuns: bool,
    pub accuracy: i8,
    pub modifier: i8,
    pub defense: i8,
}

/// The dice game's elements, moves and statuses.
#[derive(Debug, Clone, Default)]
pub struct Content {
    pub elements: Vec<Element>,
    pub moves: Vec<Move>,
    pub statuses: Vec<Status>,
    pub hash: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ContentFile {
    element: Vec<Element>,
    #[serde(rename = "move")]
    moves: Vec<Move>,
    status: Vec<Status>,
}

/// What is wrong with a move or an element of a content file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EntryError {
    #[error("there is no element \"{0}\"")]
    Element(String),
    #[error("there is no status \"{0}\"")]
    Status(String),
    #[error("tier: it runs from 0 to 4")]
    Tier,
    #[error("roll: the least comes first")]
    Roll,
    #[error("targets: it is at least 1")]
    Targets,
    #[error("accuracy: an attack has one, and no other move")]
    Accuracy,
}

impl Content {
    /// An entry of `overrides` replaces the one of its name, or is added.
    pub fn load(built_in: &[File], overrides: &[File]) -> Result<Self, ContentError> {
        let all = [built_in, overrides].concat();
        let pages: Vec<ContentFile> = all.iter().map(File::toml).collect::<Result<_, _>>()?;
        let content = Self {
            elements: pages.iter().flat_map(|page| page.element.clone()).override_by_name(|element| &element.name),
            moves: pages.iter().flat_map(|page| page.moves.clone()).override_by_name(|own| &own.name),
            statuses: pages.iter().flat_map(|page| page.status.clone()).override_by_name(|status| &status.name),
            hash: files::hash(&all),
        };
        for (file, page) in all.iter().zip(&pages) {
            let elements = page
                .element
                .iter()
                .map(|own| (&own.name, content.check_elements(own.strong.iter().chain(&own.resisted))));
            for (name, checked) in elements.chain(page.moves.iter().map(|own| (&own.name, content.check(own)))) {
                checked.map_err(|cause| ContentError::new(&file.path, name, cause))?;
            }
        }
        Ok(content)
    }

    fn check_elements<'a>(&self, mut names: impl Iterator<Item = &'a String>) -> Result<(), EntryError> {
        match names.find(|name| self.element(name).is_none()) {
            Some(name) => Err(EntryError::Element(name.clone())),
            None => Ok(()),
        }
    }

    pub(crate) fn check(&self, own: &Move) -> Result<(), EntryError> {
        match &own.status {
            Some(rider) if self.status(&rider.name).is_none() => Err(EntryError::Status(rider.name.clone())),
            _ if usize::from(own.tier) >= TIER_LEVELS.len() => Err(EntryError::Tier),
            _ if own.roll[0] > own.roll[1] => Err(EntryError::Roll),
            _ if own.targets == Some(0) => Err(EntryError::Targets),
            _ if own.accuracy.is_some() != own.is_attack() => Err(EntryError::Accuracy),
            _ => self.check_elements([&own.element].into_iter()),
        }
    }

    pub fn element(&self, name: &str) -> Option<&Element> {
        self.elements.iter().find(|element| element.name == name)
    }

    pub fn status(&self, name: &str) -> Option<&Status> {
        self.statuses.iter().find(|status| status.name == name)
    }

    pub fn find_move(&self, name: &str) -> Option<&Move> {
        self.moves.iter().find(|own| own.name == name)
    }
}
