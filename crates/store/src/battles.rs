//! Battles, open and finished.

use ringside_engine::stored::BattleSummary;
use ringside_engine::{BattleId, BattleNumber, ChannelId};
use rusqlite::{OptionalExtension, params};

use crate::sql::{Gzip, Id, Json};
use crate::{GuildTransaction, StoreError};

/// A battle in a list.
#[derive(Debug, PartialEq)]
pub struct ListedBattle {
    pub number: BattleNumber,
    /// In Unix seconds.
    pub opened_at: i64,
    pub headline: BattleSummary,
    /// The only channel in which it may be shown, if it is kept to one.
    pub home: Option<ChannelId>,
}

impl ListedBattle {
    pub fn may_be_shown_in(&self, channel: ChannelId) -> bool {
        self.home.is_none_or(|home| home == channel)
    }
}

impl GuildTransaction<'_> {
    /// An id and a number for a battle that is about to be saved.
    pub fn number_battle(&self) -> Result<(BattleId, BattleNumber), StoreError> {
        let sql = "UPDATE counters SET battles = battles + 1 RETURNING battles";
        Ok((self.next_id()?, self.0.query_one(sql, [], |row| row.get(0).map(Id::get))?))
    }

    pub fn battle_numbered(&self, number: BattleNumber) -> Result<Option<BattleId>, StoreError> {
        let sql = "SELECT id FROM battles WHERE number = ?1";
        Ok(self.0.query_one(sql, [Id(number)], |row| row.get(0).map(Id::get)).optional()?)
    }

    /// The store does not look inside `body`.
    pub fn save_battle(
        &self,
        id: BattleId,
        number: BattleNumber,
        headline: &BattleSummary,
        body: &[u8],
    ) -> Result<(), StoreError> {
        self.0.execute(
            "INSERT INTO battles (id, is_open, headline, body, number) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT (id) DO UPDATE SET is_open = ?2, headline = ?3, body = ?4",
            params![Id(id), headline.is_open, Json(headline), Gzip(body), Id(number)],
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

    fn listed_battles(&self, filter: &str, params: impl rusqlite::Params) -> Result<Vec<ListedBattle>, StoreError> {
        self.rows(&format!("SELECT number, opened_at, headline, home FROM battles WHERE {filter}"), params, |row| {
            let Json(headline) = row.get(2)?;
            let home = row.get::<_, Option<_>>(3)?.map(Id::get);
            Ok(ListedBattle { number: row.get(0).map(Id::get)?, opened_at: row.get(1)?, headline, home })
        })
    }

    pub fn listed_battle(&self, id: BattleId) -> Result<Option<ListedBattle>, StoreError> {
        Ok(self.listed_battles("id = ?1", [Id(id)])?.pop())
    }

    /// The battles that were fought to an end and may be shown in a channel, newest first.
    pub fn finished_battles(&self, channel: ChannelId, count: u32) -> Result<Vec<ListedBattle>, StoreError> {
        let filter = "headline ->> 'outcome' NOTNULL AND ifnull(home, ?1) = ?1 ORDER BY id DESC LIMIT ?2";
        self.listed_battles(filter, params![Id(channel), count])
    }

    /// The finished battles in which anybody played.
    pub fn played_battles(&self) -> Result<Vec<BattleSummary>, StoreError> {
        let battles = self.listed_battles("NOT is_open AND headline ->> 'players' NOTNULL ORDER BY id", [])?;
        Ok(battles.into_iter().map(|battle| battle.headline).collect())
    }

    /// Keeps a battle to one channel.
    pub fn confine_battle(&self, id: BattleId, home: ChannelId) -> Result<(), StoreError> {
        self.0.execute("UPDATE battles SET home = ?2 WHERE id = ?1", params![Id(id), Id(home)])?;
        Ok(())
    }

    /// The open battles whose threads hang from a channel.
    pub fn battles_under(&self, parent: ChannelId) -> Result<Vec<BattleId>, StoreError> {
        let sql = "SELECT id FROM battles JOIN threads ON battle = id WHERE is_open AND parent = ?1";
        self.rows(sql, [Id(parent)], |row| row.get(0).map(Id::get))
    }
}
