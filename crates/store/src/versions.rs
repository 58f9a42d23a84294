//! Changes to items. Each keeps how its items were, so that it can be undone.

use ringside_engine::names::identity;
use ringside_engine::{ChangeId, ItemId, UserId};
use rusqlite::{Params, params};

use crate::items::{STATE, read_state};
use crate::sql::{Id, Json};
use crate::{GuildTransaction, ItemState, StoreError};

/// An item keeps this many of its earlier versions.
const KEPT_VERSIONS: u32 = 10;

/// All that one request does to a guild's items.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Change {
    pub id: ChangeId,
    pub by: UserId,
}

/// How an item was before a change.
#[derive(Debug, Clone, PartialEq)]
pub struct Version {
    pub change: Change,
    pub state: ItemState,
}

impl GuildTransaction<'_> {
    /// It also deletes all but the name and the owner of what was removed over 30 days ago.
    pub fn begin_change(&self, by: UserId) -> Result<Change, StoreError> {
        let expired = "SELECT id FROM items WHERE is_removed AND body != 'null'
                       AND (SELECT max(changed_at) FROM versions WHERE item = id) < unixepoch('now', '-30 days')";
        for id in self.rows(expired, [], |row| row.get::<_, i64>(0))? {
            self.0.execute("UPDATE items SET body = 'null' WHERE id = ?1", [id])?;
            self.0.execute("DELETE FROM versions WHERE item = ?1", [id])?;
        }
        Ok(Change { id: self.next_id()?, by })
    }

    /// Stores an item just as it is given. One without an id is added.
    pub fn write_item(&self, change: Change, ItemState { item, is_removed }: &ItemState) -> Result<ItemId, StoreError> {
        let id = item.id.map_or_else(|| self.next_id(), Ok)?;
        let sql = "INSERT OR IGNORE INTO items VALUES (?1, ?2, '', ?3, ?4, ?5, ?6, 0, 'null', TRUE)";
        let (camp, [owner, added_by]) = (Json(item.camp), [item.owner, item.added_by].map(Id));
        self.0.prepare_cached(sql)?.execute(params![Id(id), Json(&item.kind), item.name, camp, owner, added_by])?;
        let sql = "INSERT OR IGNORE INTO versions
                   SELECT id, ?2, ?3, unixepoch(), name, camp, owner, added_by, written_at, body, is_removed
                   FROM items WHERE id = ?1";
        self.0.prepare_cached(sql)?.execute(params![Id(id), Id(change.id), Id(change.by)])?;
        let sql = "DELETE FROM versions WHERE item = ?1
                   AND change IN (SELECT change FROM versions WHERE item = ?1 ORDER BY change DESC LIMIT -1 OFFSET ?2)";
        self.0.prepare_cached(sql)?.execute(params![Id(id), KEPT_VERSIONS])?;
        let sql = "UPDATE items SET key = ?2, name = ?3, camp = ?4, owner = ?5, added_by = ?6,
                   written_at = unixepoch() - ?7, body = ?8, is_removed = ?9 WHERE id = ?1";
        let (key, age) = (identity(&item.name), Id(item.age.as_secs()));
        let values = params![Id(id), key, item.name, camp, owner, added_by, age, item.body, is_removed];
        self.0.prepare_cached(sql)?.execute(values)?;
        Ok(id)
    }

    /// An item's earlier versions, the newest first.
    pub fn versions(&self, item: ItemId) -> Result<Vec<Version>, StoreError> {
        self.versions_where("item = ?1", [Id(item)])
    }

    /// How each item that a change touched was before it.
    pub fn versions_before(&self, change: ChangeId) -> Result<Vec<Version>, StoreError> {
        self.versions_where("change = ?1", [Id(change)])
    }

    fn versions_where(&self, filter: &str, params: impl Params) -> Result<Vec<Version>, StoreError> {
        let sql = format!(
            "SELECT item, (SELECT kind FROM items WHERE id = item), {STATE}, change, changed_by
             FROM versions WHERE {filter} ORDER BY change DESC, item"
        );
        self.rows(&sql, params, |row| {
            let change = Change { id: row.get("change").map(Id::get)?, by: row.get("changed_by").map(Id::get)? };
            Ok(Version { change, state: read_state(row)? })
        })
    }
}
