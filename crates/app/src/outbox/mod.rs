//! One task for each busy thread. It sends the stored posts, in order and each once, and when there are none it lets
//! the battle go on.

mod images;
mod next_action;
mod poster;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use backon::{ConstantBuilder, Retryable};
use ringside_engine::{ChannelId, GuildId};
use ringside_referee::Interruption;
use ringside_store::{StoreError, Thread};
use tokio::sync::mpsc;

use self::poster::Poster;
use crate::{App, Error};

const LONGEST_BACKOFF: Duration = Duration::from_secs(60);

/// The threads that have a task, and how to wake each. Every thread with an open battle has one.
#[derive(Default)]
pub(crate) struct Posters(Mutex<HashMap<ChannelId, PosterHandle>>);

struct PosterHandle {
    waker: mpsc::Sender<()>,
    chatter: Arc<AtomicU32>,
}

impl Posters {
    pub fn count(&self) -> usize {
        self.lock().len()
    }

    /// Counts a line of chat, by which a thread's live panel moves out of sight.
    pub fn note_chat(&self, channel: ChannelId) {
        if let Some(poster) = self.lock().get(&channel) {
            poster.chatter.fetch_add(1, Ordering::Relaxed);
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<ChannelId, PosterHandle>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `is_unsure` is for a thread that may be from before a restart, whose first post may then have gone out.
pub(crate) fn wake(app: &Arc<App>, guild: GuildId, channel: ChannelId, is_unsure: bool) {
    let mut posters = app.posters.lock();
    let poster = posters.entry(channel).or_insert_with(|| {
        let (waker, wakes) = mpsc::channel(1);
        let chatter = Arc::default();
        tokio::spawn(Poster::new(app, guild, channel, is_unsure, wakes, Arc::clone(&chatter)).run());
        PosterHandle { waker, chatter }
    });
    _ = poster.waker.try_send(());
}

/// Takes up a guild's battles. While its disk is full, that is tried again in the background.
pub(crate) async fn resume(app: &Arc<App>, guild: GuildId) -> Result<(), Error> {
    let is_disk_full = |error: &Error| matches!(error, Error::Store(StoreError::Disk(_)));
    let result = wake_all(app, guild).await;
    if result.as_ref().is_err_and(is_disk_full) {
        let app = Arc::clone(app);
        let pauses = ConstantBuilder::new().with_delay(LONGEST_BACKOFF).without_max_times();
        tokio::spawn(async move { (|| wake_all(&app, guild)).retry(pauses).when(is_disk_full).await });
    }
    result
}

async fn wake_all(app: &Arc<App>, guild: GuildId) -> Result<(), Error> {
    for thread in app.transact(guild, |guild| Ok(guild.busy_threads()?)).await? {
        wake(app, guild, thread.channel, true);
    }
    Ok(())
}

/// Tells the battle of a thread what has happened to that thread. A thread that is not busy has none to tell.
pub async fn interrupt(app: &Arc<App>, guild: GuildId, channel: ChannelId, interruption: Interruption) {
    if app.posters.lock().contains_key(&channel) {
        record_and_wake(app, guild, channel, interruption).await;
    }
}

/// Tells the battles of some of a guild's busy threads what has happened to those.
pub(crate) async fn interrupt_all(
    app: &Arc<App>,
    guild: GuildId,
    is_hit: impl Fn(&Thread) -> bool,
    interruption: Interruption,
) -> Result<(), Error> {
    let threads = app.with_file(guild, move |store| {
        if store.has(guild) { store.with(guild, |guild| Ok(guild.busy_threads()?)) } else { Ok(Vec::new()) }
    });
    for thread in threads.await? {
        if is_hit(&thread) {
            record_and_wake(app, guild, thread.channel, interruption).await;
        }
    }
    Ok(())
}

async fn record_and_wake(app: &Arc<App>, guild: GuildId, channel: ChannelId, interruption: Interruption) {
    match record(app, guild, channel, interruption).await {
        Ok(()) => wake(app, guild, channel, true),
        Err(why) => tracing::error!(guild = guild.0, channel = channel.0, "{why}"),
    }
}

async fn record(app: &Arc<App>, guild: GuildId, channel: ChannelId, interruption: Interruption) -> Result<(), Error> {
    let games = app.games;
    app.transact(guild, move |guild| next_action::record_interruption(games, guild, channel, interruption)).await
}
