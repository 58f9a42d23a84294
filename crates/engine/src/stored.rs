//! What passes between the games and the store. The store keeps a game's things as JSON, and only that game reads it.

use std::borrow::Cow;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Outcome, PredictionId, RulesId, Side, UserId};

/// A kind of thing that guilds keep for a game, such as a boss or a character.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ItemKind(Cow<'static, str>);

impl ItemKind {
    // Fighters, teams and lacks refer to each other, so the store gives each kind a table of its own.
    pub const FIGHTER: Self = Self::new("fighter");
    /// A team's body is `{"name", "members": [{"name", "cell", "edits"}], "last_match"}`.
    pub const TEAM: Self = Self::new("team");
    /// A skill that a fighter is said not to have. It has the fighter's name, and its body is the skill's id.
    pub const LACK: Self = Self::new("lack");

    pub const fn new(word: &'static str) -> Self {
        Self(Cow::Borrowed(word))
    }
}

/// One thing that a guild keeps. No other of its kind has its name.
#[derive(Debug, Clone, PartialEq)]
pub struct SavedItem {
    pub kind: ItemKind,
    pub name: String,
    pub owner: UserId,
    /// This user handed the item in, perhaps on its owner's behalf.
    pub added_by: UserId,
    /// The time since it was last written, for the kinds whose age is kept.
    pub age: Duration,
    /// The body is JSON, which only the item's game reads.
    pub body: String,
}

/// The error for an item whose body is not what its kind has.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("the stored {} cannot be read: {cause}", kind.0)]
pub struct DamagedItem {
    kind: ItemKind,
    cause: String,
}

impl SavedItem {
    pub fn new(kind: ItemKind, name: &str, owner: UserId, body: &impl Serialize) -> Self {
        let body = serde_json::to_string(body).expect("an item is plain data");
        Self { kind, name: name.to_owned(), owner, added_by: owner, age: Duration::ZERO, body }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, DamagedItem> {
        serde_json::from_str(&self.body).map_err(|why| DamagedItem { kind: self.kind.clone(), cause: why.to_string() })
    }
}

/// All that a guild keeps, as far as one member may see it. Each kind is in the order of its names.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct GuildLibrary {
    pub items: Vec<SavedItem>,
    /// Whether the guild's fighters and teams are closed to this member, so that only their own are here.
    pub is_closed: bool,
}

impl From<Vec<SavedItem>> for GuildLibrary {
    fn from(items: Vec<SavedItem>) -> Self {
        Self { items, is_closed: false }
    }
}

impl GuildLibrary {
    pub fn of_kind(&self, kind: ItemKind) -> impl Iterator<Item = &SavedItem> {
        self.items.iter().filter(move |item| item.kind == kind)
    }

    /// The items of a kind that can be read, each with its owner.
    pub fn readable<T: DeserializeOwned>(&self, kind: ItemKind) -> impl Iterator<Item = (T, UserId)> {
        self.of_kind(kind).filter_map(|item| Some((item.read().ok()?, item.owner)))
    }
}

/// What can be said of a battle without opening it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleSummary {
    pub rules: RulesId,
    pub teams: Vec<String>,
    pub is_open: bool,
    pub outcome: Option<Outcome>,
}

/// Odds as they are stored, so that the real match's result can be held against them.
#[derive(Debug, Clone)]
pub struct NewPrediction {
    /// For each side, the identities of its fighters' names in order, one to a line.
    pub keys: [String; 2],
    pub titles: [String; 2],
    /// The first side's chance to win.
    pub chance: f64,
    /// All that the game needs to play the same fights again.
    pub question: serde_json::Value,
}

/// The odds that were given for a match, and its real winner once that has been recorded.
#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    pub id: PredictionId,
    /// In Unix seconds.
    pub given_at: i64,
    pub titles: [String; 2],
    /// This is the first side's chance to win.
    pub chance: f64,
    pub winner: Option<Side>,
    pub recorded_by: Option<UserId>,
}
