//! What is kept for one user for a while: the text of a form, and private answers for their buttons.

use rusqlite::{OptionalExtension, params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Guild, Json, StoreError};
use crate::roster::UserId;

/// For each user, and for a day.
const KEPT_REPORTS: u32 = 20;

/// The id of a private answer that is kept for its buttons.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportId(pub u64);

/// Which form a user's kept text belongs to.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FormKind {
    Paste,
    Stats,
    Pairings,
    Characters,
}

impl Guild<'_> {
    /// Keeps the text of a user's form, in place of their last.
    pub fn keep_form(&self, user: UserId, kind: FormKind, fields: &[String]) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM forms WHERE user = ?1 AND kind = ?2", params![user, Json(kind)])?;
        self.0
            .execute("INSERT INTO forms SELECT ?1, ?2, ?3 WHERE ?3 != '[]'", params![user, Json(kind), Json(fields)])?;
        Ok(())
    }

    pub fn kept_form(&self, user: UserId, kind: FormKind) -> Result<Vec<String>, StoreError> {
        let sql = "SELECT value FROM forms, json_each(fields) WHERE user = ?1 AND kind = ?2 ORDER BY key";
        self.rows(sql, params![user, Json(kind)], |row| row.get(0))
    }

    pub fn keep_report(&self, user: UserId, report: &impl Serialize) -> Result<ReportId, StoreError> {
        self.0.execute(
            "DELETE FROM reports WHERE made_at < unixepoch('now', '-1 day')
             OR id IN (SELECT id FROM reports WHERE user = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2 - 1)",
            params![user, KEPT_REPORTS],
        )?;
        let sql = "INSERT INTO reports (user, post) VALUES (?1, ?2) RETURNING id";
        Ok(self.0.query_one(sql, params![user, Json(report)], |row| row.get(0))?)
    }

    pub fn report<R: DeserializeOwned>(&self, id: ReportId, user: UserId) -> Result<Option<R>, StoreError> {
        let sql = "SELECT post FROM reports WHERE id = ?1 AND user = ?2";
        Ok(self.0.query_one(sql, params![id, user], |row| row.get(0)).optional()?.map(|Json(report)| report))
    }
}
