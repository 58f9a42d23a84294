//! What passes between the games and the store. The store keeps a game's things as JSON, and only that game reads it.

use std::borrow::Cow;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{ItemId, Outcome, RoleId, RulesId, Side, UserId};

/// A kind of thing that guilds keep for a game, such as a boss or a character.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ItemKind(Cow<'static, str>);

impl ItemKind {
    pub const FIGHTER: Self = Self::new("fighter");
    pub const TEAM: Self = Self::new("team");
    /// How a real match went. Its name is its number.
    pub const RESULT: Self = Self::new("result");
    /// A tournament, with its results so far.
    pub const BRACKET: Self = Self::new("bracket");
    /// The names on a captain's card that asks for sheets.
    pub const SHEET_CALL: Self = Self::new("sheet call");
    /// No match is made of these kinds, so a library goes without them.
    pub const RECORDS: [Self; 3] = [Self::RESULT, Self::BRACKET, Self::SHEET_CALL];
    /// The fighter that a member has said they are. It has the fighter's id, and that member as its owner.
    pub const PLAYER: Self = Self::new("player");
    /// A skill that a fighter is said not to have. It has the fighter's id, and its body is the skill's.
    pub const LACK: Self = Self::new("lack");
    /// The match that a member last asked about with a team. It has the team's id.
    pub const LAST_MATCH: Self = Self::new("last match");

    pub const fn new(word: &'static str) -> Self {
        Self(Cow::Borrowed(word))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether things of this kind can be kept from some of a guild's members. All others are the whole server's.
    pub fn has_camps(&self) -> bool {
        [Self::FIGHTER, Self::TEAM, Self::RESULT, Self::BRACKET].contains(self)
    }
}

/// The people to whom an item belongs. The nearest camp sorts first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Camp {
    Member(UserId),
    Role(RoleId),
    Server,
}

/// One thing that a guild keeps. No other of its kind and its camp has its name.
#[derive(Debug, Clone, PartialEq)]
pub struct SavedItem {
    /// An item that no guild has stored has none.
    pub id: Option<ItemId>,
    pub kind: ItemKind,
    pub name: String,
    pub camp: Camp,
    pub owner: UserId,
    /// This user handed the item in, perhaps on its owner's behalf.
    pub added_by: UserId,
    /// The time since its body was last written.
    pub age: Duration,
    /// The body is JSON, which only the item's game reads.
    pub body: String,
}

/// The body of an item that battles hold copies of. A copy knows its item, so a namesake is never taken for it.
pub trait ItemBody: DeserializeOwned {
    const KIND: ItemKind;

    /// Takes the item's id and name, which count over any that were stored in the body.
    fn identify(&mut self, id: Option<ItemId>, name: &str);
}

/// The error for an item whose body is not what its kind has.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("the stored {} cannot be read: {cause}", kind.0)]
pub struct DamagedItem {
    kind: ItemKind,
    cause: String,
}

impl SavedItem {
    /// Makes an item of the whole server that has yet to be stored.
    pub fn new(kind: ItemKind, name: &str, owner: UserId, body: &impl Serialize) -> Self {
        let body = serde_json::to_string(body).expect("an item is plain data");
        Self {
            id: None,
            kind,
            name: name.to_owned(),
            camp: Camp::Server,
            owner,
            added_by: owner,
            age: Duration::ZERO,
            body,
        }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, DamagedItem> {
        serde_json::from_str(&self.body).map_err(|why| DamagedItem { kind: self.kind.clone(), cause: why.to_string() })
    }

    /// Reads the body, and gives it the item's id and name.
    pub fn identified<T: ItemBody>(&self) -> Result<T, DamagedItem> {
        let mut body: T = self.read()?;
        body.identify(self.id, &self.name);
        Ok(body)
    }
}

/// All that a guild keeps, as far as one member may see it. Each kind is in the order of its names, and no name comes
/// twice in a kind.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct GuildLibrary {
    pub items: Vec<SavedItem>,
    /// The member whose view it is, if it is anybody's.
    pub viewer: Option<UserId>,
    /// What the chat calls that member.
    pub viewer_name: String,
    /// Whether the whole server's fighters and teams are closed to this member.
    pub is_closed: bool,
    /// Whether the guild trusts this member with everybody's progress.
    pub is_referee: bool,
}

impl From<Vec<SavedItem>> for GuildLibrary {
    fn from(items: Vec<SavedItem>) -> Self {
        Self { items, ..Self::default() }
    }
}

impl GuildLibrary {
    pub fn of_kind(&self, kind: ItemKind) -> impl Iterator<Item = &SavedItem> {
        self.items.iter().filter(move |item| item.kind == kind)
    }

    /// The item of an id, and not one of the notes on it.
    pub fn get(&self, id: ItemId) -> Option<&SavedItem> {
        self.items.iter().find(|item| item.id == Some(id))
    }

    /// The items of a kind that can be read, each with its owner.
    pub fn readable<T: ItemBody>(&self) -> impl Iterator<Item = (T, UserId)> {
        self.of_kind(T::KIND).filter_map(|item| Some((item.identified().ok()?, item.owner)))
    }
}

/// What can be said of a battle without opening it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleSummary {
    pub rules: RulesId,
    pub teams: Vec<String>,
    pub is_open: bool,
    pub outcome: Option<Outcome>,
    /// Each person who plays, with their side.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<(UserId, Side)>,
    /// The name and the side of an entrant that only a referee may play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub boss: Option<(String, Side)>,
}

/// The odds that were given for a match, so that the real match's result can be held against them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// Each side's stored fighters, in the order of their ids.
    pub fighters: [Vec<ItemId>; 2],
    pub titles: [String; 2],
    /// The first side's chance to win.
    pub chance: f64,
    /// What sets these odds apart from the usual ones for the same sides, in plain text.
    pub terms: String,
    /// Whether they are about stats that nobody has, so that no real match can test them.
    pub is_what_if: bool,
    /// The edition of the rules that gave them.
    pub edition: String,
}
