//! Saved teams, with their starting cells and their edits.

use ringside_engine::names::identity;
use ringside_engine::stored::{ItemKind, SavedItem};
use ringside_engine::{TeamId, UserId};
use rusqlite::types::FromSqlError;
use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::fighters::NAME;
use crate::sql::{Id, Json};
use crate::{GuildTransaction, StoreError};

/// The body of a team's item. Its members are rows of their own, so that they go with their fighters.
#[derive(Serialize, Deserialize)]
struct TeamBody {
    name: String,
    members: Vec<MemberBody>,
    last_match: Value,
}

#[derive(Serialize, Deserialize)]
struct MemberBody {
    name: String,
    cell: Value,
    edits: Value,
}

impl GuildTransaction<'_> {
    pub(crate) fn teams(&self) -> Result<Vec<SavedItem>, StoreError> {
        let ids = self.rows("SELECT id FROM teams ORDER BY key", [], |row| row.get(0).map(Id::get))?;
        ids.into_iter().filter_map(|id| self.team(id).transpose()).collect()
    }

    pub fn team(&self, id: TeamId) -> Result<Option<SavedItem>, StoreError> {
        let sql = format!(
            "SELECT {NAME}, cell, edits FROM members JOIN fighters ON fighter = key WHERE team = ?1 ORDER BY slot"
        );
        let members = self.rows(&sql, [Id(id)], |row| {
            let (name, Json(cell), Json(edits)) = row.try_into()?;
            Ok(MemberBody { name, cell, edits })
        })?;
        let sql = "SELECT name, saved_by, last_match FROM teams WHERE id = ?1";
        let team = self.0.query_one(sql, [Id(id)], |row| {
            let (name, Id(owner), Json(last_match)) = row.try_into()?;
            let body = TeamBody { name, members, last_match };
            Ok(SavedItem::new(ItemKind::TEAM, &body.name, owner, &body))
        });
        Ok(team.optional()?)
    }

    /// The id of the team of a name, and whoever saved it.
    pub fn team_named(&self, name: &str) -> Result<Option<(TeamId, UserId)>, StoreError> {
        let team =
            self.0.query_one("SELECT id, saved_by FROM teams WHERE key = ?1", [identity(name)], |row| row.try_into());
        Ok(team.optional()?.map(|(Id(id), Id(owner))| (id, owner)))
    }

    pub fn count_teams(&self) -> Result<usize, StoreError> {
        Ok(self.0.query_one("SELECT count(*) FROM teams", [], |row| row.get::<_, u32>(0))? as usize)
    }

    /// Adds a team, or replaces the one of its name, whose owner stays.
    pub fn save_team(&self, team: &SavedItem) -> Result<TeamId, StoreError> {
        let body: TeamBody = team.read().map_err(|why| rusqlite::Error::from(FromSqlError::other(why)))?;
        let Id(id) = self.0.query_one(
            "INSERT INTO teams (key, name, saved_by, last_match) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET name = ?2, last_match = ?4 RETURNING id",
            params![identity(&team.name), team.name, Id(team.owner), Json(&body.last_match)],
            |row| row.get(0),
        )?;
        self.0.execute("DELETE FROM members WHERE team = ?1", [Id(id)])?;
        for (slot, MemberBody { name, cell, edits }) in (0u8..).zip(&body.members) {
            self.0.execute(
                "INSERT INTO members VALUES (?1, ?2, ?3, ?4, ?5)",
                params![Id(id), slot, identity(name), Json(cell), Json(edits)],
            )?;
        }
        Ok(id)
    }

    pub fn set_last_match(&self, team: &str, last_match: &impl Serialize) -> Result<(), StoreError> {
        self.0.execute("UPDATE teams SET last_match = ?2 WHERE key = ?1", params![identity(team), Json(last_match)])?;
        Ok(())
    }

    pub fn remove_team(&self, id: TeamId) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM teams WHERE id = ?1", [Id(id)])?;
        Ok(())
    }
}
