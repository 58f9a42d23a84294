//! Stored fighters, and pastes that add or change them.

use std::time::Duration;

use ringside_arena::fighter::{Fighter, GameId};
use ringside_engine::names::identity;
use rusqlite::params;

use super::{Denial, Guild, Json, StoreError};
use crate::paste::{Paste, Reading};
use crate::roster::{Caller, MAX_FIGHTERS, Roster, UserId, Viewer};

/// The fighters of the user `?1`, or all of them if `?2`.
const VISIBLE: &str = "(?2 OR ?1 IN (added_by, author))";

impl Guild<'_> {
    /// The whole of it, whoever may see it.
    pub fn roster(&self) -> Result<Roster, StoreError> {
        self.part_of_roster(UserId::KEYBOARD, true)
    }

    /// A guest gets only their own fighters.
    pub fn roster_for(&self, viewer: &Viewer) -> Result<Roster, StoreError> {
        self.part_of_roster(viewer.caller.id, self.is_open_to(viewer)?)
    }

    fn part_of_roster(&self, user: UserId, is_whole: bool) -> Result<Roster, StoreError> {
        let sql =
            format!("SELECT sheet, key, max(0, unixepoch() - pasted_at) FROM fighters WHERE {VISIBLE} ORDER BY key");
        let rows = self.rows(&sql, params![user, is_whole], |row| {
            let (Json(fighter), key, age): (_, _, u32) = row.try_into()?;
            Ok((fighter, (key, Duration::from_secs(age.into()))))
        });
        let (fighters, ages) = rows?.into_iter().unzip();
        let lacked = self.rows("SELECT fighter, skill FROM lacks", [], |row| Ok((row.get(0)?, GameId(row.get(1)?))))?;
        let sql =
            format!("SELECT sheet ->> 'name' FROM fighters WHERE {VISIBLE} ORDER BY author != ?1, added_by != ?1, key");
        Ok(Roster {
            nearest: self.rows(&sql, params![user, is_whole], |row| row.get(0))?,
            kept: self.kept()?,
            fighters,
            ages,
            lacked,
            teams: if is_whole { self.teams()? } else { Vec::new() },
            is_closed: !is_whole,
        })
    }

    /// Whether advice is to leave a skill out for a fighter.
    pub fn set_lack(&self, fighter: &str, skill: GameId, is_lacked: bool) -> Result<(), StoreError> {
        let sql = if is_lacked {
            "INSERT OR IGNORE INTO lacks SELECT key, ?2 FROM fighters WHERE key = ?1"
        } else {
            "DELETE FROM lacks WHERE fighter = ?1 AND skill = ?2"
        };
        self.0.execute(sql, params![identity(fighter), skill.0])?;
        Ok(())
    }

    /// Keeps each fighter that reads well and that the viewer may change. `author` wrote the text.
    pub fn paste(&self, paste: Paste, viewer: &Viewer, author: UserId) -> Result<Reading, StoreError> {
        let (known, caller) = (self.roster()?.fighters, viewer.caller);
        let mut reading = if self.is_open_to(viewer)? {
            paste.complete(&known)
        } else {
            paste.complete_from(&known, &self.roster_for(viewer)?.fighters)
        };
        let mut count = known.len();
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
