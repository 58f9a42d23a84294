//! Deleting what is kept of a member, or of the whole guild.

use ringside_engine::stored::ItemKind;
use ringside_engine::{BattleId, UserId};
use rusqlite::params;

use crate::sql::{Id, Json};
use crate::{GuildTransaction, StoreError};

impl GuildTransaction<'_> {
    /// Deletes all of a member's but their battles. Returns the kinds and keys of the items that went.
    pub fn forget_member(&self, user: UserId) -> Result<Vec<(ItemKind, String)>, StoreError> {
        let sql = "DELETE FROM fighters WHERE author = ?1 RETURNING key, sheet ->> 'name'";
        let fighters: Vec<(String, String)> = self.rows(sql, [Id(user)], |row| row.try_into())?;
        let read = |row: &rusqlite::Row| row.try_into().map(|(Json(kind), key)| (kind, key));
        let kept = self.rows("DELETE FROM kept WHERE owner = ?1 RETURNING rules, key", [Id(user)], read)?;
        for sql in [
            // A sheet that they only passed on is its author's.
            "UPDATE fighters SET added_by = author WHERE added_by = ?1",
            "DELETE FROM teams WHERE saved_by = ?1 OR id NOT IN (SELECT team FROM members)",
            "UPDATE predictions SET recorded_by = 0 WHERE recorded_by = ?1",
            "DELETE FROM reports WHERE user = ?1",
            "DELETE FROM forms WHERE user = ?1",
        ] {
            self.0.execute(sql, [Id(user)])?;
        }
        for (key, name) in &fighters {
            let sql = "DELETE FROM predictions WHERE instr(?2 || first || ?2 || second || ?2, ?2 || ?1 || ?2)";
            self.0.execute(sql, params![key, "\n"])?;
            self.0.execute("DELETE FROM reports WHERE instr(post, ?1)", [name])?;
            self.0
                .execute("UPDATE teams SET last_match = 'null' WHERE instr(last_match ->> 'opponent', ?1)", [name])?;
        }
        Ok(fighters.into_iter().map(|(key, _)| (ItemKind::FIGHTER, key)).chain(kept).collect())
    }

    pub fn battle_ids(&self) -> Result<Vec<BattleId>, StoreError> {
        self.rows("SELECT id FROM battles", [], |row| row.get(0).map(Id::get))
    }

    /// One that is under way stays until [`Self::drop_if_forgotten`] finds it over.
    pub fn forget_battle(&self, id: BattleId) -> Result<(), StoreError> {
        self.0.execute("UPDATE battles SET is_unwanted = TRUE WHERE id = ?1", [Id(id)])?;
        self.drop_if_forgotten(id)
    }

    pub fn drop_if_forgotten(&self, id: BattleId) -> Result<(), StoreError> {
        self.0.pragma_update(None, "secure_delete", true)?;
        self.0.execute("DELETE FROM battles WHERE id = ?1 AND is_unwanted AND NOT is_open", [Id(id)])?;
        Ok(())
    }

    /// Only the counters stay, so that an old button never means something new.
    pub fn forget_all(&self) -> Result<(), StoreError> {
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('counters', 'sqlite_sequence')";
        for table in self.rows(sql, [], |row| row.get::<_, String>(0))? {
            self.0.execute(&format!("DELETE FROM {table}"), [])?;
        }
        self.0.execute("INSERT INTO settings DEFAULT VALUES", [])?;
        Ok(())
    }
}
