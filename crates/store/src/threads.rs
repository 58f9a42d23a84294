//! The threads that battles are told in, and the posts that wait for each, so that a restart loses none.

use ringside_engine::{BattleId, ChannelId, MessageId, UserId};
use rusqlite::{OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::sql::{Id, Json};
use crate::{GuildTransaction, StoreError};

/// The thread that a battle is told in, and how far posting to it has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Thread {
    pub channel: ChannelId,
    pub battle: BattleId,
    /// The channel of the message that announced the battle.
    pub parent: ChannelId,
    pub announcement: MessageId,
    /// Whatever the bot has posted here since this message is not yet marked as posted.
    pub last_post: MessageId,
    /// The live panel, or the last that there was.
    pub panel: Option<MessageId>,
    /// It takes no posts, so none is tried until someone acts on its battle.
    pub is_stalled: bool,
    /// Whoever asked for it, until all of it has been told.
    pub opened_by: Option<UserId>,
}

/// A stored post that waits to be sent to a thread.
#[derive(Debug)]
pub struct OutboxEntry<P> {
    /// No other post of the guild ever has it.
    pub number: i64,
    pub post: P,
}

impl GuildTransaction<'_> {
    pub fn save_thread(&self, thread: &Thread) -> Result<(), StoreError> {
        let Thread { channel, battle, parent, announcement, last_post, panel, is_stalled, opened_by } = *thread;
        self.0.execute(
            "INSERT INTO threads VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
             SET battle = ?2, parent = ?3, announcement = ?4, last_post = ?5, panel = ?6, is_stalled = ?7, opened_by = ?8",
            params![Id(channel), Id(battle), Id(parent), Id(announcement), Id(last_post), panel.map(Id), is_stalled, opened_by.map(Id)],
        )?;
        Ok(())
    }

    fn threads(&self, filter: &str, params: impl rusqlite::Params) -> Result<Vec<Thread>, StoreError> {
        self.rows(&format!("SELECT threads.* FROM threads JOIN battles ON battle = id WHERE {filter}"), params, |row| {
            let (Id(channel), Id(battle), Id(parent), Id(announcement), Id(last_post), panel, is_stalled, opened_by) =
                row.try_into()?;
            Ok(Thread {
                channel,
                battle,
                parent,
                announcement,
                last_post,
                panel: Option::map(panel, Id::get),
                is_stalled,
                opened_by: Option::map(opened_by, Id::get),
            })
        })
    }

    pub fn thread(&self, channel: ChannelId) -> Result<Option<Thread>, StoreError> {
        Ok(self.threads("channel = ?1", [Id(channel)])?.pop())
    }

    /// An open battle has exactly one. Replays give a finished one more, of which a stalled one is meant.
    pub fn thread_of(&self, battle: BattleId) -> Result<Option<Thread>, StoreError> {
        Ok(self.threads("battle = ?1 ORDER BY is_stalled", [Id(battle)])?.pop())
    }

    /// The threads with an open battle, or with posts that can go out.
    pub fn busy_threads(&self) -> Result<Vec<Thread>, StoreError> {
        self.threads("is_open OR NOT is_stalled AND channel IN (SELECT channel FROM outbox)", [])
    }

    pub fn queue(&self, channel: ChannelId, posts: &[impl Serialize]) -> Result<(), StoreError> {
        let mut insert = self.0.prepare("INSERT INTO outbox (channel, post) VALUES (?1, ?2)")?;
        for post in posts {
            insert.execute(params![Id(channel), Json(post)])?;
        }
        Ok(())
    }

    pub fn next_post<P: DeserializeOwned>(&self, channel: ChannelId) -> Result<Option<OutboxEntry<P>>, StoreError> {
        let sql = "SELECT id, post FROM outbox WHERE channel = ?1 ORDER BY id LIMIT 1";
        let read =
            |row: &rusqlite::Row| Ok(OutboxEntry { number: row.get(0)?, post: row.get(1).map(|Json(post)| post)? });
        Ok(self.0.query_one(sql, [Id(channel)], read).optional()?)
    }

    pub fn mark_posted(&self, number: i64) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM outbox WHERE id = ?1", [number])?;
        Ok(())
    }

    /// Its waiting posts go with it. Its battle stays in the history.
    pub fn forget_thread(&self, channel: ChannelId) -> Result<(), StoreError> {
        self.0.execute("DELETE FROM threads WHERE channel = ?1", [Id(channel)])?;
        Ok(())
    }
}
