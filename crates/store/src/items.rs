//! All that a guild keeps for its games, and the notes on its fighters and teams.

use std::time::Duration;

use ringside_engine::names::identity;
use ringside_engine::stored::{ItemKind, SavedItem};
use ringside_engine::{ItemId, UserId};
use rusqlite::{Params, Row, params};
use serde::Serialize;

use crate::sql::{Id, Json};
use crate::{GuildTransaction, StoreError};

/// The columns of an [`ItemState`] that an item and its versions both have.
pub(crate) const STATE: &str = "name, camp, owner, added_by, max(0, unixepoch() - written_at), body, is_removed";

/// An item as it is or once was.
#[derive(Debug, Clone, PartialEq)]
pub struct ItemState {
    pub item: SavedItem,
    pub is_removed: bool,
}

/// Reads a row that begins with an item's id, its kind and the columns of [`STATE`].
pub(crate) fn read_state(row: &Row) -> rusqlite::Result<ItemState> {
    let (Id(id), Json(kind), name, Json(camp), Id(owner), Id(added_by), age, body, is_removed) = row.try_into()?;
    let age = Duration::from_secs(u32::into(age));
    Ok(ItemState { item: SavedItem { id: Some(id), kind, name, camp, owner, added_by, age, body }, is_removed })
}

impl GuildTransaction<'_> {
    pub(crate) fn states(&self, filter: &str, params: impl Params) -> Result<Vec<ItemState>, StoreError> {
        self.rows(&format!("SELECT id, kind, {STATE} FROM items WHERE {filter} ORDER BY key, id"), params, read_state)
    }

    fn present(&self, filter: &str, params: impl Params) -> Result<Vec<SavedItem>, StoreError> {
        Ok(self.states(&format!("NOT is_removed AND {filter}"), params)?.into_iter().map(|state| state.item).collect())
    }

    /// Every item but the records, whoever may see it, in the order of their names.
    pub fn items(&self) -> Result<Vec<SavedItem>, StoreError> {
        self.present("kind NOT IN (?1, ?2, ?3)", ItemKind::RECORDS.map(Json))
    }

    pub fn items_of_kind(&self, kind: &ItemKind) -> Result<Vec<SavedItem>, StoreError> {
        self.present("kind = ?1", [Json(kind)])
    }

    /// The items of a name, of any kind and in any camp.
    pub fn items_named(&self, name: &str) -> Result<Vec<SavedItem>, StoreError> {
        self.present("key = ?1", [identity(name)])
    }

    pub fn count_items(&self, kind: &ItemKind) -> Result<usize, StoreError> {
        let sql = "SELECT count(*) FROM items WHERE kind = ?1 AND NOT is_removed";
        Ok(self.0.query_one(sql, [Json(kind)], |row| row.get::<_, u32>(0))? as usize)
    }

    /// Returns `None` only for an item that has been forgotten, or was never here.
    pub fn item(&self, id: ItemId) -> Result<Option<ItemState>, StoreError> {
        Ok(self.states("id = ?1", [Id(id)])?.pop())
    }

    /// The next number for a real result.
    pub fn number_result(&self) -> Result<u64, StoreError> {
        let sql = "UPDATE counters SET results = results + 1 RETURNING results";
        Ok(self.0.query_one(sql, [], |row| row.get(0).map(Id::get))?)
    }

    /// The skills that fighters lack, who plays whom, and a user's last matches. Each has the id of the item that it is
    /// about.
    pub fn notes(&self, user: UserId) -> Result<Vec<SavedItem>, StoreError> {
        let sql = "SELECT ?2, fighter, ?1, CAST(skill AS TEXT) FROM lacks
                   UNION ALL SELECT ?3, team, ?1, body FROM last_matches WHERE user = ?1
                   UNION ALL SELECT ?4, fighter, user, 'null' FROM players";
        let [lack, last_match, player] = [ItemKind::LACK, ItemKind::LAST_MATCH, ItemKind::PLAYER].map(Json);
        self.rows(sql, params![Id(user), lack, last_match, player], |row| {
            let (Json(kind), Id(id), Id(owner), body) = row.try_into()?;
            Ok(SavedItem { id: Some(id), body, ..SavedItem::new(kind, "", owner, &()) })
        })
    }

    /// Notes which fighter a user is, in place of any other.
    pub fn set_player(&self, user: UserId, fighter: ItemId) -> Result<(), StoreError> {
        self.0
            .execute("REPLACE INTO players SELECT ?1, id FROM items WHERE id = ?2", params![Id(user), Id(fighter)])?;
        Ok(())
    }

    /// Sets whether advice is to leave a skill out for a fighter.
    pub fn set_lack(&self, fighter: ItemId, skill_id: u32, is_lacked: bool) -> Result<(), StoreError> {
        let sql = if is_lacked {
            "INSERT OR IGNORE INTO lacks SELECT id, ?2 FROM items WHERE id = ?1"
        } else {
            "DELETE FROM lacks WHERE fighter = ?1 AND skill = ?2"
        };
        self.0.execute(sql, params![Id(fighter), skill_id])?;
        Ok(())
    }

    pub fn set_last_match(&self, user: UserId, team: ItemId, last_match: &impl Serialize) -> Result<(), StoreError> {
        let sql = "REPLACE INTO last_matches SELECT ?1, id, ?3 FROM items WHERE id = ?2";
        self.0.execute(sql, params![Id(user), Id(team), Json(last_match)])?;
        Ok(())
    }
}
