//! Battles, open and finished.

use ringside_engine::stored::BattleSummary;
use ringside_engine::{BattleId, ChannelId};
use rusqlite::{OptionalExtension, params};

use crate::sql::{Gzip, Id, Json};
use crate::{GuildTransaction, StoreError};

/// A finished battle in a list.
#[derive(Debug, PartialEq)]
pub struct ListedBattle {
    pub id: BattleId,
    /// In Unix seconds.
    pub opened_at: i64,
    pub headline: BattleSummary,
}

impl GuildTransaction<'_> {
    /// A number for a battle that is about to be saved. It is never given out again.
    pub fn number_battle(&self) -> Result<BattleId, StoreError> {
        Ok(self.0.query_one("UPDATE counters SET battles = battles + 1 RETURNING battles", [], |row| {
            row.get(0).map(Id::get)
        })?)
    }

    /// The store does not look inside `body`.
    pub fn save_battle(&self, id: BattleId, headline: &BattleSummary, body: &[u8]) -> Result<(), StoreError> {
        self.0.execute(
            "INSERT INTO battles (id, is_open, headline, body) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET is_open = ?2, headline = ?3, body = ?4",
            params![Id(id), headline.is_open, Json(headline), Gzip(body)],
        )?;
        Ok(())
    }

    /// Puts away a battle that cannot be read, so that it no longer counts as open.
    pub fn shelve_battle(&self, id: BattleId) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM threads WHERE battle = ?1", [Id(id)])?;
        self.0.execute("UPDATE battles SET is_open = FALSE WHERE id = ?1", [Id(id)])?;
        Ok(())
    }

    pub fn battle(&self, id: BattleId) -> Result<Option<(BattleSummary, Vec<u8>)>, StoreError> {
        let read = |row: &rusqlite::Row| {
            let (Json(headline), Gzip(body)) = row.try_into()?;
            Ok((headline, body))
        };
        Ok(self.0.query_one("SELECT headline, body FROM battles WHERE id = ?1", [Id(id)], read).optional()?)
    }

    /// The battles that were fought to an end, newest first.
    pub fn finished_battles(&self, count: u32) -> Result<Vec<ListedBattle>, StoreError> {
        let sql = "SELECT id, opened_at, headline FROM battles WHERE headline ->> 'outcome' NOTNULL ORDER BY id DESC LIMIT ?1";
        self.rows(sql, [count], |row| {
            let Json(headline) = row.get(2)?;
            Ok(ListedBattle { id: row.get(0).map(Id::get)?, opened_at: row.get(1)?, headline })
        })
    }

    /// The open battles whose threads hang from a channel.
    pub fn battles_under(&self, parent: ChannelId) -> Result<Vec<BattleId>, StoreError> {
        let sql = "SELECT id FROM battles JOIN threads ON battle = id WHERE is_open AND parent = ?1";
        self.rows(sql, [Id(parent)], |row| row.get(0).map(Id::get))
    }
}
