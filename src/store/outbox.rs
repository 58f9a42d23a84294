//! Posts that wait for their turn in a thread, so that a restart loses none.

use rusqlite::{OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{BattleId, Guild, Json, StoreError};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChannelId(pub u64);

#[derive(Debug)]
pub struct Queued<P> {
    /// No other post of the guild ever has it.
    pub number: i64,
    pub post: P,
}

impl Guild<'_> {
    pub fn queue(&self, channel: ChannelId, battle: BattleId, posts: &[impl Serialize]) -> Result<(), StoreError> {
        let mut insert = self.0.prepare("INSERT INTO outbox (channel, battle, post) VALUES (?1, ?2, ?3)")?;
        Ok(posts.iter().try_for_each(|post| insert.execute(params![channel, battle, Json(post)]).map(drop))?)
    }

    pub fn next_post<P: DeserializeOwned>(&self, channel: ChannelId) -> Result<Option<Queued<P>>, StoreError> {
        let sql = "SELECT id, post FROM outbox WHERE channel = ?1 ORDER BY id LIMIT 1";
        let read = |row: &rusqlite::Row| Ok(Queued { number: row.get(0)?, post: row.get(1).map(|Json(post)| post)? });
        Ok(self.0.query_one(sql, [channel], read).optional()?)
    }

    pub fn mark_posted(&self, number: i64) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM outbox WHERE id = ?1", [number])?;
        Ok(())
    }

    pub fn drop_posts(&self, channel: ChannelId) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM outbox WHERE channel = ?1", [channel])?;
        Ok(())
    }

    /// The channel of each battle that is being told.
    pub fn tellings(&self) -> Result<Vec<ChannelId>, StoreError> {
        self.rows("SELECT channel FROM outbox GROUP BY channel, battle", [], |row| row.get(0))
    }
}
