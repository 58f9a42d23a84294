//! Battles, open and finished.

use std::io::Read;

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use ringside_engine::{Outcome, Rules};
use rusqlite::types::FromSqlError;
use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};

use super::{ChannelId, Guild, Json, StoreError};

/// The number of a stored battle within its guild.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleId(pub u64);

/// What can be said of a battle without opening it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Headline {
    pub rules: Rules,
    pub teams: Vec<String>,
    pub is_open: bool,
    pub outcome: Option<Outcome>,
}

/// A finished battle in a list.
#[derive(Debug, PartialEq)]
pub struct Listed {
    pub id: BattleId,
    /// In Unix seconds.
    pub opened_at: i64,
    pub headline: Headline,
}

fn drained(mut reader: impl Read) -> rusqlite::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map_err(FromSqlError::other)?;
    Ok(bytes)
}

impl Guild<'_> {
    /// A number for a battle that is about to be saved. It is never given out again.
    pub fn number_battle(&self) -> Result<BattleId, StoreError> {
        Ok(self.0.query_one("UPDATE counters SET battles = battles + 1 RETURNING battles", [], |row| row.get(0))?)
    }

    /// The store does not look inside `body`.
    pub fn save_battle(&self, id: BattleId, headline: &Headline, body: &[u8]) -> Result<(), StoreError> {
        self.0.execute(
            "INSERT INTO battles (id, is_open, headline, body) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET is_open = ?2, headline = ?3, body = ?4",
            params![id, headline.is_open, Json(headline), drained(GzEncoder::new(body, Compression::fast()))?],
        )?;
        Ok(())
    }

    /// Puts away a battle that cannot be read, so that it no longer counts as open.
    pub fn shelve_battle(&self, id: BattleId) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM threads WHERE battle = ?1", [id])?;
        self.0.execute("UPDATE battles SET is_open = FALSE WHERE id = ?1", [id])?;
        Ok(())
    }

    pub fn battle(&self, id: BattleId) -> Result<Option<(Headline, Vec<u8>)>, StoreError> {
        let read = |row: &rusqlite::Row| {
            let (Json(headline), body): (_, Vec<u8>) = (row.get(0)?, row.get(1)?);
            Ok((headline, drained(GzDecoder::new(&body[..]))?))
        };
        Ok(self.0.query_one("SELECT headline, body FROM battles WHERE id = ?1", [id], read).optional()?)
    }

    /// Those that were fought to an end, newest first.
    pub fn finished_battles(&self, count: u32) -> Result<Vec<Listed>, StoreError> {
        let sql = "SELECT id, opened_at, headline FROM battles WHERE headline ->> 'outcome' NOTNULL ORDER BY id DESC LIMIT ?1";
        self.rows(sql, [count], |row| {
            let Json(headline) = row.get(2)?;
            Ok(Listed { id: row.get(0)?, opened_at: row.get(1)?, headline })
        })
    }

    /// The open battles whose threads hang from a channel.
    pub fn battles_under(&self, parent: ChannelId) -> Result<Vec<BattleId>, StoreError> {
        let sql = "SELECT id FROM battles JOIN threads ON battle = id WHERE is_open AND parent = ?1";
        self.rows(sql, [parent], |row| row.get(0))
    }
}
