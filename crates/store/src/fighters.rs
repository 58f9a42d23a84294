//! Fighters' sheets, and the skills that they are said not to have.

use std::time::Duration;

use ringside_engine::UserId;
use ringside_engine::names::identity;
use ringside_engine::stored::{ItemKind, SavedItem};
use rusqlite::params;

use crate::sql::Id;
use crate::{GuildTransaction, StoreError};

/// A fighter's name in SQL. A damaged sheet goes by its key, so that it fails only those who read it.
pub const NAME: &str = "coalesce(iif(json_valid(sheet), sheet ->> 'name', NULL), fighters.key)";

impl GuildTransaction<'_> {
    pub(crate) fn fighters(&self) -> Result<Vec<SavedItem>, StoreError> {
        let sql = format!(
            "SELECT {NAME}, author, added_by, max(0, unixepoch() - pasted_at), sheet FROM fighters ORDER BY key"
        );
        self.rows(&sql, [], |row| {
            let (name, Id(owner), Id(added_by), age, body): (_, _, _, u32, _) = row.try_into()?;
            Ok(SavedItem { kind: ItemKind::FIGHTER, name, owner, added_by, age: Duration::from_secs(age.into()), body })
        })
    }

    /// Adds a sheet, or replaces the one of its name. Its owner is whoever wrote it, but somebody's own correction does
    /// not take a sheet from the teammate who wrote that.
    pub fn save_fighter(&self, sheet: &SavedItem) -> Result<(), StoreError> {
        self.0.execute(
            "INSERT INTO fighters (key, sheet, added_by, author) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET sheet = ?2, pasted_at = unixepoch(), author = iif(?3 = ?4, author, ?4)",
            params![identity(&sheet.name), sheet.body, Id(sheet.added_by), Id(sheet.owner)],
        )?;
        Ok(())
    }

    /// Whoever added a stored fighter, and whoever wrote its sheet.
    pub fn fighter_owners(&self, name: &str) -> Result<[UserId; 2], StoreError> {
        let sql = "SELECT added_by, author FROM fighters WHERE key = ?1";
        Ok(self.0.query_one(sql, [identity(name)], |row| Ok([row.get(0)?, row.get(1)?].map(Id::get)))?)
    }

    /// Returns the teams that it was in. A team that it leaves empty goes too.
    pub fn remove_fighter(&self, name: &str) -> Result<Vec<String>, StoreError> {
        let key = identity(name);
        let sql = "SELECT name FROM teams JOIN members ON team = id WHERE fighter = ?1 ORDER BY key";
        let teams = self.rows(sql, [&key], |row| row.get(0))?;
        self.0.execute("DELETE FROM fighters WHERE key = ?1", [&key])?;
        self.0.execute("DELETE FROM teams WHERE id NOT IN (SELECT team FROM members)", [])?;
        Ok(teams)
    }

    pub(crate) fn lacks(&self) -> Result<Vec<SavedItem>, StoreError> {
        self.rows("SELECT fighter, skill, author FROM lacks JOIN fighters ON fighter = key", [], |row| {
            let (fighter, skill, Id(owner)): (String, u32, _) = row.try_into()?;
            Ok(SavedItem::new(ItemKind::LACK, &fighter, owner, &skill))
        })
    }

    /// Sets whether advice is to leave a skill out for a fighter.
    pub fn set_lack(&self, fighter: &str, skill_id: u32, is_lacked: bool) -> Result<(), StoreError> {
        let sql = if is_lacked {
            "INSERT OR IGNORE INTO lacks SELECT key, ?2 FROM fighters WHERE key = ?1"
        } else {
            "DELETE FROM lacks WHERE fighter = ?1 AND skill = ?2"
        };
        self.0.execute(sql, params![identity(fighter), skill_id])?;
        Ok(())
    }
}
