//! Finished battles, and the setups that odds offer to show.

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{OptionalExtension, ToSql, params};
use serde::{Deserialize, Serialize};

use super::{Guild, Json, StoreError};
use crate::rules::Outcome;
use crate::rules::arena::record::Record;
use crate::rules::arena::setup::{Setup, Team};

/// The buttons under older odds than this many stop working.
const KEPT_OFFERS: u32 = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BattleId(pub u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct OfferId(pub u64);

/// A battle as a list shows it.
#[derive(Debug, PartialEq)]
pub struct Headline {
    pub id: BattleId,
    /// In Unix seconds.
    pub fought_at: i64,
    pub teams: [String; 2],
    /// None while a thread is still telling it.
    pub outcome: Option<Outcome>,
}

impl Guild<'_> {
    pub fn save_battle(&self, record: &Record) -> Result<BattleId, StoreError> {
        let values = params![Json(record.setup.teams.each_ref().map(Team::title)), Json(record.outcome), record];
        let sql = "INSERT INTO battles (teams, outcome, record) VALUES (?1, ?2, ?3) RETURNING id";
        Ok(self.0.query_one(sql, values, |row| row.get(0))?)
    }

    pub fn battle(&self, id: BattleId) -> Result<Option<Record>, StoreError> {
        Ok(self.0.query_one("SELECT record FROM battles WHERE id = ?1", [id], |row| row.get(0)).optional()?)
    }

    /// Newest first.
    pub fn latest_battles(&self, count: u32) -> Result<Vec<Headline>, StoreError> {
        let sql = "SELECT id, fought_at, teams, iif(id IN (SELECT battle FROM outbox), 'null', outcome)
                   FROM battles ORDER BY id DESC LIMIT ?1";
        self.rows(sql, [count], |row| {
            let (Json(teams), Json(outcome)) = (row.get(2)?, row.get(3)?);
            Ok(Headline { id: row.get(0)?, fought_at: row.get(1)?, teams, outcome })
        })
    }

    pub fn save_offer(&self, setup: &Setup) -> Result<OfferId, StoreError> {
        let id =
            self.0.query_one("INSERT INTO offers (setup) VALUES (?1) RETURNING id", [Json(setup)], |row| row.get(0))?;
        self.0.execute("DELETE FROM offers WHERE id <= ?1 - ?2", params![id, KEPT_OFFERS])?;
        Ok(id)
    }

    pub fn offer(&self, id: OfferId) -> Result<Option<Setup>, StoreError> {
        let setup = self.0.query_one("SELECT setup FROM offers WHERE id = ?1", [id], |row| row.get(0)).optional()?;
        Ok(setup.map(|Json(setup)| setup))
    }
}

impl ToSql for Record {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let pack = || -> std::io::Result<Vec<u8>> {
            let mut packed = Vec::new();
            std::io::copy(&mut GzEncoder::new(&serde_json::to_vec(self)?[..], Compression::default()), &mut packed)?;
            Ok(packed)
        };
        pack().map(Into::into).map_err(|why| rusqlite::Error::ToSqlConversionFailure(why.into()))
    }
}

impl FromSql for Record {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_reader(std::io::BufReader::new(GzDecoder::new(value.as_blob()?))).map_err(FromSqlError::other)
    }
}
