//! Deleting what is kept of a member, or of the whole guild.

use ringside_engine::stored::{Camp, ItemKind, Prediction};
use ringside_engine::{BattleId, UserId};
use rusqlite::{OptionalExtension, params};

use crate::sql::{Id, Json};
use crate::{GuildTransaction, ItemState, StoreError};

/// A member's own items. A result that others can see is theirs as much as its recorder's.
const OWN: &str = "owner = ?1 AND (kind != ?2 OR camp = ?3)";

fn own(user: UserId) -> (Id<UserId>, Json<ItemKind>, Json<Camp>) {
    (Id(user), Json(ItemKind::RESULT), Json(Camp::Member(user)))
}

impl GuildTransaction<'_> {
    /// The items that [`Self::forget_member`] deletes, removed ones included.
    pub fn items_of(&self, user: UserId) -> Result<Vec<ItemState>, StoreError> {
        self.states(OWN, own(user))
    }

    /// Deletes a member's items, drafts and private odds, and takes their id off everybody else's items and odds.
    pub fn forget_member(&self, user: UserId) -> Result<(), StoreError> {
        self.0.execute(&format!("DELETE FROM items WHERE {OWN}"), own(user))?;
        for sql in [
            "DELETE FROM predictions WHERE asker = ?1 AND private_to != 'null'",
            "DELETE FROM last_matches WHERE user = ?1",
            "DELETE FROM reports WHERE user = ?1",
            "DELETE FROM forms WHERE user = ?1",
            "DELETE FROM member_themes WHERE user = ?1",
            "DELETE FROM players WHERE user = ?1",
            // Anybody's draft goes if it has a fighter that is no longer there.
            "DELETE FROM team_drafts WHERE user = ?1 OR EXISTS (SELECT 1 FROM json_tree(body) AS node
             WHERE node.key = 'fighter' AND node.type = 'integer' AND node.atom NOT IN (SELECT id FROM items))",
        ] {
            self.0.execute(sql, [Id(user)])?;
        }
        for (table, column) in [
            ("items", "owner"),
            ("items", "added_by"),
            ("versions", "owner"),
            ("versions", "added_by"),
            ("versions", "changed_by"),
            ("predictions", "asker"),
        ] {
            let sql = format!("UPDATE {table} SET {column} = ?2 WHERE {column} = ?1");
            self.0.execute(&sql, [Id(user), Id(UserId::ANONYMOUS)])?;
        }
        Ok(())
    }

    /// Rewrites the bodies of all the items of a kind and of their earlier versions, and keeps no trace of it.
    pub fn redact_items(&self, kind: &ItemKind, redact: impl Fn(&str) -> Option<String>) -> Result<(), StoreError> {
        for (table, id) in [("items", "id"), ("versions", "item")] {
            let sql = format!("SELECT rowid, body FROM {table} WHERE {id} IN (SELECT id FROM items WHERE kind = ?1)");
            for (row, body) in self.rows(&sql, [Json(kind)], |row| <(i64, String)>::try_from(row))? {
                if let Some(body) = redact(&body) {
                    self.0.execute(&format!("UPDATE {table} SET body = ?2 WHERE rowid = ?1"), params![row, body])?;
                }
            }
        }
        Ok(())
    }

    /// Odds for which `redact` returns true are stored as it left them, and lose their copies of the sheets.
    pub fn redact_predictions(&self, redact: impl Fn(&mut Prediction) -> bool) -> Result<(), StoreError> {
        for mut stored in self.predictions("TRUE", [])? {
            if redact(&mut stored.prediction) {
                let sql = "UPDATE predictions SET body = ?2, question = NULL WHERE id = ?1";
                self.0.execute(sql, params![Id(stored.id), Json(stored.prediction)])?;
            }
        }
        Ok(())
    }

    /// Deletes the answers that are kept for buttons and have a name in them, in their text or in a file.
    pub fn forget_reports_naming(&self, name: &str) -> Result<(), StoreError> {
        let sql = "DELETE FROM reports WHERE instr(post, trim(json_quote(?1), '\"')) OR instr(post, lower(hex(?1)))";
        self.0.execute(sql, [name])?;
        Ok(())
    }

    pub fn battle_ids(&self) -> Result<Vec<BattleId>, StoreError> {
        self.rows("SELECT id FROM battles", [], |row| row.get(0).map(Id::get))
    }

    /// Notes that a battle which is under way is to lose a member when it is over.
    pub fn forget_later(&self, id: BattleId, user: UserId) -> Result<(), StoreError> {
        let sql =
            "UPDATE battles SET forgotten = json_insert(coalesce(forgotten, '[]'), '$[#]', json(?2)) WHERE id = ?1";
        self.0.execute(sql, params![Id(id), Json(user)])?;
        Ok(())
    }

    /// Returns whom a battle that is over has yet to lose, if anybody, and clears that note.
    pub fn take_forgotten(&self, id: BattleId) -> Result<Option<Vec<UserId>>, StoreError> {
        let sql = "SELECT forgotten FROM battles WHERE id = ?1 AND forgotten NOTNULL AND NOT is_open";
        let Some(Json(users)) = self.0.query_one(sql, [Id(id)], |row| row.get(0)).optional()? else { return Ok(None) };
        self.0.pragma_update(None, "secure_delete", true)?;
        self.0.execute("UPDATE battles SET forgotten = NULL WHERE id = ?1", [Id(id)])?;
        Ok(Some(users))
    }

    /// Only the counters stay, so that an old number never means something new.
    pub fn forget_all(&self) -> Result<(), StoreError> {
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('counters', 'sqlite_sequence')";
        for table in self.rows(sql, [], |row| row.get::<_, String>(0))? {
            self.0.execute(&format!("DELETE FROM {table}"), [])?;
        }
        self.0.execute("INSERT INTO settings DEFAULT VALUES", [])?;
        Ok(())
    }
}
