//! The ids of people, places and stored things, and who is asking.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u64);

        impl From<u64> for $name {
            fn from(number: u64) -> Self {
                Self(number)
            }
        }

        impl From<$name> for u64 {
            fn from(id: $name) -> Self {
                id.0
            }
        }
    )*};
}

ids! {
    /// A chat server's id.
    GuildId,
    /// A user's id.
    UserId,
    /// The id of a role that a guild's members can have.
    RoleId,
    /// A channel's or a thread's id.
    ChannelId,
    /// A chat message's id.
    MessageId,
    /// The id of a stored battle. Like the other ids that a guild gives out, it is never used again.
    BattleId,
    /// The number by which a guild's members know a battle.
    BattleNumber,
    /// The id of something that a guild keeps, such as a fighter or a team.
    ItemId,
    /// The id of all that one request did to a guild's items, which can be undone together.
    ChangeId,
    /// The id of some stored odds within their guild.
    PredictionId,
    /// The id of an answer that is kept for its buttons.
    ReportId,
}

impl UserId {
    /// Whoever runs the command line.
    pub const KEYBOARD: Self = Self(0);
    /// Stands for a member who has been forgotten. No user has this id.
    pub const ANONYMOUS: Self = Self(u64::MAX - 1);
}

/// The user who asks for something, and whether they manage the guild.
#[derive(Debug, Clone, Copy)]
pub struct Caller {
    pub id: UserId,
    pub is_manager: bool,
}

impl Caller {
    /// The host has the files, so nothing is hidden from this caller.
    pub const HOST: Self = Self { id: UserId::KEYBOARD, is_manager: true };

    pub fn may_change(self, owners: impl IntoIterator<Item = UserId>) -> bool {
        self.is_manager || owners.into_iter().any(|owner| owner == self.id)
    }
}

/// The rules that a battle is played under, by the word that users type. A game may have several.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RulesId(Cow<'static, str>);

impl RulesId {
    pub const fn new(word: &'static str) -> Self {
        Self(Cow::Borrowed(word))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RulesId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
