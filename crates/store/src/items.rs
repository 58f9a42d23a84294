//! A guild's library, and the items of it that have no table of their own.

use std::time::Duration;

use ringside_engine::UserId;
use ringside_engine::names::identity;
use ringside_engine::stored::{GuildLibrary, ItemKind, SavedItem};
use rusqlite::params;

use crate::sql::{Id, Json};
use crate::{GuildTransaction, StoreError};

impl GuildTransaction<'_> {
    /// All of it, whoever may see it.
    pub fn library(&self) -> Result<GuildLibrary, StoreError> {
        Ok([self.fighters()?, self.lacks()?, self.teams()?, self.other_items()?].concat().into())
    }

    fn other_items(&self) -> Result<Vec<SavedItem>, StoreError> {
        self.rows("SELECT rules, name, owner, body FROM kept ORDER BY key", [], |row| {
            let (Json(kind), name, Id(owner), body): (_, _, Id<UserId>, _) = row.try_into()?;
            Ok(SavedItem { kind, name, owner, added_by: owner, age: Duration::ZERO, body })
        })
    }

    /// Adds an item, or replaces the one of its name, whose owner stays.
    pub fn save_item(&self, item: &SavedItem) -> Result<(), StoreError> {
        self.0.execute(
            "INSERT INTO kept VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET name = ?3, body = ?5",
            params![Json(&item.kind), identity(&item.name), item.name, Id(item.owner), item.body],
        )?;
        Ok(())
    }

    pub fn remove_item(&self, kind: &ItemKind, name: &str) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM kept WHERE rules = ?1 AND key = ?2", params![Json(kind), identity(name)])?;
        Ok(())
    }
}
