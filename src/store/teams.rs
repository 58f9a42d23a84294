//! Saved teams, with their starting cells and their edits.

use ringside_arena::setup::Setup;
use ringside_engine::Seed;
use ringside_engine::names::identity;
use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};

use super::{Denial, Guild, Json, StoreError};
use crate::roster::{Caller, LastMatch, MAX_TEAMS, SavedMember, SavedTeam, written};

/// The id of a saved team within its guild.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamId(pub u64);

impl Guild<'_> {
    pub(super) fn teams(&self) -> Result<Vec<SavedTeam>, StoreError> {
        let ids = self.rows("SELECT id FROM teams ORDER BY key", [], |row| row.get(0))?;
        ids.into_iter().filter_map(|id| self.team(id).transpose()).collect()
    }

    pub fn team(&self, id: TeamId) -> Result<Option<SavedTeam>, StoreError> {
        let sql = "SELECT sheet ->> 'name', cell, edits FROM members JOIN fighters ON fighter = key WHERE team = ?1 ORDER BY slot";
        let members = self.rows(sql, [id], |row| {
            let (name, Json(cell), Json(edits)) = row.try_into()?;
            Ok(SavedMember { name, cell, edits })
        })?;
        let team = self.0.query_one("SELECT name, last_match FROM teams WHERE id = ?1", [id], |row| row.try_into());
        Ok(team.optional()?.map(|(name, Json(last_match))| SavedTeam { name, members, last_match }))
    }

    /// Has each saved team of a setup remember its opponent, whoever asked.
    pub fn note_match(&self, Setup { teams: [first, second], switches }: &Setup, seed: Seed) -> Result<(), StoreError> {
        for (team, opponent) in [(first, second), (second, first)] {
            let fixture = LastMatch { opponent: written(opponent), switches: *switches, seed };
            let key = team.name.as_deref().map(identity);
            self.0.execute("UPDATE teams SET last_match = ?2 WHERE key = ?1", params![key, Json(fixture)])?;
        }
        Ok(())
    }

    /// The id of the team of this name, if there is one. It is an error if the caller may not change it.
    pub fn own_team(&self, name: &str, caller: Caller) -> Result<Option<TeamId>, StoreError> {
        let sql = "SELECT id, saved_by FROM teams WHERE key = ?1";
        match self.0.query_one(sql, [identity(name)], |row| Ok((row.get(0)?, row.get(1)?))).optional()? {
            Some((_, owner)) if !caller.may_change([owner]) => Err(Denial::NotYourTeam(name.to_owned()).into()),
            found => Ok(found.map(|(id, _)| id)),
        }
    }

    /// Adds the team, or replaces the one of its name.
    pub fn save_team(&self, team: &SavedTeam, caller: Caller) -> Result<TeamId, StoreError> {
        let count: u32 = self.0.query_one("SELECT count(*) FROM teams", [], |row| row.get(0))?;
        if self.own_team(&team.name, caller)?.is_none() && count as usize >= MAX_TEAMS {
            return Err(Denial::TooManyTeams.into());
        }
        let id: TeamId = self.0.query_one(
            "INSERT INTO teams (key, name, saved_by, last_match) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET name = ?2, last_match = ?4 RETURNING id",
            params![identity(&team.name), team.name, caller.id, Json(&team.last_match)],
            |row| row.get(0),
        )?;
        self.0.execute("DELETE FROM members WHERE team = ?1", [id])?;
        for (slot, SavedMember { name, cell, edits }) in (0u8..).zip(&team.members) {
            self.0.execute(
                "INSERT INTO members VALUES (?1, ?2, ?3, ?4, ?5)",
                params![id, slot, identity(name), Json(cell), Json(edits)],
            )?;
        }
        Ok(id)
    }

    pub fn remove_team(&self, team: &SavedTeam, caller: Caller) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM teams WHERE id = ?1", [self.own_team(&team.name, caller)?])?;
        Ok(())
    }
}
