//! Stored fighters, and pastes that add or change them.

use rusqlite::params;

use super::{Denial, Guild, Json, StoreError};
use crate::names::identity;
use crate::paste::{Paste, Reading};
use crate::roster::{Caller, MAX_FIGHTERS, UserId};
use crate::rules::arena::fighter::Fighter;

impl Guild<'_> {
    pub(super) fn fighters(&self) -> Result<Vec<Fighter>, StoreError> {
        self.rows("SELECT sheet FROM fighters ORDER BY key", [], |row| row.get(0).map(|Json(fighter)| fighter))
    }

    /// Keeps each fighter that reads well and that the caller may change. `author` wrote the text.
    pub fn paste(&self, paste: Paste, caller: Caller, author: UserId) -> Result<Reading, StoreError> {
        let known = self.fighters()?;
        let (mut reading, mut count) = (paste.complete(&known), known.len());
        for accepted in std::mem::take(&mut reading.accepted) {
            let allowed = match &accepted.before {
                Some(before) => self.check_owner(before, caller),
                None if count >= MAX_FIGHTERS => Err(Denial::RosterFull.into()),
                None => Ok(()),
            };
            if let Err(StoreError::Denied(why)) = allowed {
                reading.problems.push(accepted.refused(why));
                continue;
            }
            allowed?;
            // Someone's own correction does not take the sheet from the teammate who wrote it.
            self.0.execute(
                "INSERT INTO fighters (key, sheet, added_by, author) VALUES (?1, ?2, ?3, ?4)
                 ON CONFLICT DO UPDATE SET sheet = ?2, pasted_at = unixepoch(), author = iif(?3 = ?4, author, ?4)",
                params![identity(&accepted.fighter.name), Json(&accepted.fighter), caller.id, author],
            )?;
            count += usize::from(accepted.before.is_none());
            reading.accepted.push(accepted);
        }
        Ok(reading)
    }

    /// Keeps the text of a user's form, in place of their last.
    pub fn keep_form(&self, user: UserId, fields: &[String]) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM forms WHERE user = ?1", [user])?;
        self.0.execute("INSERT INTO forms SELECT ?1, ?2 WHERE ?2 != '[]'", params![user, Json(fields)])?;
        Ok(())
    }

    pub fn kept_form(&self, user: UserId) -> Result<Vec<String>, StoreError> {
        self.rows("SELECT value FROM forms, json_each(fields) WHERE user = ?1 ORDER BY key", [user], |row| row.get(0))
    }

    /// The names of the fighters that a user added or wrote, and then of the others.
    pub fn names_for(&self, user: UserId) -> Result<Vec<String>, StoreError> {
        let sql = "SELECT sheet ->> 'name' FROM fighters ORDER BY author != ?1, added_by != ?1, key";
        self.rows(sql, [user], |row| row.get(0))
    }

    pub fn check_owner(&self, fighter: &Fighter, caller: Caller) -> Result<(), StoreError> {
        let sql = "SELECT added_by, author FROM fighters WHERE key = ?1";
        let owners = self.0.query_one(sql, [identity(&fighter.name)], |row| Ok([row.get(0)?, row.get(1)?]))?;
        if caller.may_change(owners) { Ok(()) } else { Err(Denial::NotYourFighter(fighter.name.clone()).into()) }
    }

    /// Returns the teams that it was in. One that it leaves empty goes too.
    pub fn remove_fighter(&self, fighter: &Fighter, caller: Caller) -> Result<Vec<String>, StoreError> {
        self.check_owner(fighter, caller)?;
        let key = identity(&fighter.name);
        let sql = "SELECT name FROM teams JOIN members ON team = id WHERE fighter = ?1 ORDER BY key";
        let teams = self.rows(sql, [&key], |row| row.get(0))?;
        self.0.execute("DELETE FROM fighters WHERE key = ?1", [&key])?;
        self.0.execute("DELETE FROM teams WHERE id NOT IN (SELECT team FROM members)", [])?;
        Ok(teams)
    }
}
