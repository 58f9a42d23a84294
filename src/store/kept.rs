//! What a ruleset keeps for the guild.

use ringside_engine::Rules;
use ringside_engine::names::identity;
use rusqlite::{OptionalExtension, params};

use super::{Denial, Guild, Json, StoreError};
use crate::roster::{Caller, Kept, UserId};

impl Guild<'_> {
    pub(super) fn kept(&self) -> Result<Vec<Kept>, StoreError> {
        self.rows("SELECT rules, name, owner, body FROM kept ORDER BY key", [], |row| {
            let (Json(rules), name, owner, body) = row.try_into()?;
            Ok(Kept { rules, name, owner, body })
        })
    }

    /// Whether there is one of that name. It is an error if the caller may not change it.
    fn own_kept(&self, rules: Rules, name: &str, caller: Caller) -> Result<bool, StoreError> {
        let sql = "SELECT owner FROM kept WHERE rules = ?1 AND key = ?2";
        let owner: Option<UserId> =
            self.0.query_one(sql, params![Json(rules), identity(name)], |row| row.get(0)).optional()?;
        if owner.is_some() && !caller.may_change(owner) {
            Err(Denial::NotYours(name.to_owned()).into())
        } else {
            Ok(owner.is_some())
        }
    }

    /// Adds it, or replaces the one of its name, whose owner stays.
    pub fn keep(&self, kept: &Kept, caller: Caller) -> Result<(), StoreError> {
        let count: u32 =
            self.0.query_one("SELECT count(*) FROM kept WHERE rules = ?1", [Json(kept.rules)], |row| row.get(0))?;
        if !self.own_kept(kept.rules, &kept.name, caller)? && count as usize >= Kept::most(kept.rules) {
            return Err(Denial::TooMany(Kept::most(kept.rules)).into());
        }
        self.0.execute(
            "INSERT INTO kept VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET name = ?3, body = ?5",
            params![Json(kept.rules), identity(&kept.name), kept.name, kept.owner, kept.body],
        )?;
        Ok(())
    }

    /// False if there is none of that name.
    pub fn discard(&self, rules: Rules, name: &str, caller: Caller) -> Result<bool, StoreError> {
        self.own_kept(rules, name, caller)?;
        Ok(self.0.execute("DELETE FROM kept WHERE rules = ?1 AND key = ?2", params![Json(rules), identity(name)])? > 0)
    }
}
