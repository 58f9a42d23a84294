//! What is kept for one user for a while: the text of a form, and private answers for their buttons.

use ringside_engine::{ReportId, UserId};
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
