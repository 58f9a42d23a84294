//! What is kept for one user for a while: the text of a form, drafts of a team, and private answers for their buttons.

use ringside_engine::{ItemId, ReportId, UserId};
use rusqlite::{OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::sql::{Id, Json};
use crate::{GuildTransaction, StoreError};

/// This many reports are kept for each user, each for a day.
const KEPT_REPORTS: u32 = 20;

/// Which form a user's kept text belongs to, by a word that no other form has.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct FormKind(pub &'static str);

impl GuildTransaction<'_> {
    /// Keeps the text of a user's form, in place of their last.
    pub fn keep_form(&self, user: UserId, kind: FormKind, fields: &[String]) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM forms WHERE user = ?1 AND kind = ?2", params![Id(user), Json(kind)])?;
        self.0.execute(
            "INSERT INTO forms SELECT ?1, ?2, ?3 WHERE ?3 != '[]'",
            params![Id(user), Json(kind), Json(fields)],
        )?;
        Ok(())
    }

    pub fn kept_form(&self, user: UserId, kind: FormKind) -> Result<Vec<String>, StoreError> {
        let sql = "SELECT value FROM forms, json_each(fields) WHERE user = ?1 AND kind = ?2 ORDER BY key";
        self.rows(sql, params![Id(user), Json(kind)], |row| row.get(0))
    }

    /// Keeps a user's drafts of a team in place of their last, or with `None` deletes those.
    pub fn keep_team_drafts(
        &self,
        user: UserId,
        team: ItemId,
        drafts: Option<impl Serialize>,
    ) -> Result<(), StoreError> {
        match drafts {
            Some(drafts) => self
                .0
                .execute("REPLACE INTO team_drafts VALUES (?1, ?2, ?3)", params![Id(user), Id(team), Json(drafts)])?,
            None => {
                self.0.execute("DELETE FROM team_drafts WHERE user = ?1 AND team = ?2", params![Id(user), Id(team)])?
            }
        };
        Ok(())
    }

    pub fn team_drafts<D: DeserializeOwned>(&self, user: UserId, team: ItemId) -> Result<Option<D>, StoreError> {
        let sql = "SELECT body FROM team_drafts WHERE user = ?1 AND team = ?2";
        Ok(self.0.query_one(sql, params![Id(user), Id(team)], |row| row.get(0)).optional()?.map(|Json(drafts)| drafts))
    }

    pub fn keep_report(&self, user: UserId, report: &impl Serialize) -> Result<ReportId, StoreError> {
        self.0.execute(
            "DELETE FROM reports WHERE made_at < unixepoch('now', '-1 day')
             OR id IN (SELECT id FROM reports WHERE user = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2 - 1)",
            params![Id(user), KEPT_REPORTS],
        )?;
        let id = self.next_id()?;
        self.0.execute(
            "INSERT INTO reports (id, user, post) VALUES (?1, ?2, ?3)",
            params![Id(id), Id(user), Json(report)],
        )?;
        Ok(id)
    }

    pub fn report<R: DeserializeOwned>(&self, id: ReportId, user: UserId) -> Result<Option<R>, StoreError> {
        let sql = "SELECT post FROM reports WHERE id = ?1 AND user = ?2";
        Ok(self.0.query_one(sql, params![Id(id), Id(user)], |row| row.get(0)).optional()?.map(|Json(report)| report))
    }
}
