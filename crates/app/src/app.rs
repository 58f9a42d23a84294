//! What all requests share, and the ways to run work off the async runtime.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ringside_engine::{ChannelId, GuildId, UserId};
use ringside_message::themes::{Theme, Themes};
use ringside_referee::Games;
use ringside_roster::{Arena, upgrade};
use ringside_store::{GuildTransaction, Store};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::Span;

use crate::jobs::Jobs;
use crate::outbox::Posters;
use crate::queue::Queue;
use crate::rate_limit::MemberLimiter;
use crate::roster::{OpenDrafts, RecentSheets};
use crate::{ChatService, Error, KeyedMutex, Ocr};

/// The running bot, apart from its connection to any chat.
pub struct App {
    pub games: &'static Games,
    pub themes: &'static Themes,
    pub(crate) store: Store,
    pub(crate) chat: Arc<dyn ChatService>,
    /// None if the host has switched the reading of pictures off.
    pub(crate) ocr: Option<Arc<dyn Ocr>>,
    pub(crate) open_drafts: OpenDrafts,
    pub(crate) posters: Posters,
    pub(crate) queue: Queue,
    pub(crate) jobs: Jobs,
    pub(crate) recent_sheets: RecentSheets,
    /// A member's lock is held while one of their messages is read as a sheet.
    pub(crate) chat_turns: KeyedMutex<(ChannelId, UserId)>,
    pub(crate) limiter: MemberLimiter,
    /// A guild's lock is held by whoever is using its file.
    file_locks: KeyedMutex<GuildId>,
    /// The requests that are being answered.
    pub(crate) requests: TaskTracker,
    pub(crate) closing: CancellationToken,
}

/// How much the app has to do at one moment.
pub struct Workload {
    /// Battles and replays that are open or being told.
    pub threads: usize,
    /// Each queue's name, and how many requests it has running or waiting.
    pub queues: Vec<(&'static str, usize)>,
}

/// The store in a folder, able to bring old files up to date.
pub fn open_store(home: &Path, games: &Games) -> Store {
    let arena = games.content::<Arena>().ok();
    Store::at(home, move |sheets| {
        if let Some(glossary) = arena {
            upgrade::mark_unseen(glossary.content, sheets);
        }
    })
}

impl App {
    pub fn new(
        games: &'static Games,
        themes: &'static Themes,
        store: Store,
        chat: Arc<dyn ChatService>,
        ocr: Option<Arc<dyn Ocr>>,
    ) -> Arc<Self> {
        Arc::new(Self {
            games,
            themes,
            store,
            chat,
            ocr,
            open_drafts: OpenDrafts::default(),
            posters: Posters::default(),
            queue: Queue::default(),
            jobs: Jobs::default(),
            recent_sheets: RecentSheets::default(),
            chat_turns: KeyedMutex::default(),
            limiter: MemberLimiter::default(),
            file_locks: KeyedMutex::default(),
            requests: TaskTracker::new(),
            closing: CancellationToken::new(),
        })
    }

    pub fn workload(&self) -> Workload {
        Workload { threads: self.posters.count(), queues: self.queue.lengths() }
    }

    /// Refuses new requests, and waits up to `patience` for those that have begun.
    pub async fn close(&self, patience: Duration) {
        self.closing.cancel();
        self.requests.close();
        _ = tokio::time::timeout(patience, self.requests.wait()).await;
    }

    /// Runs simulation, parsing or drawing off the async runtime.
    pub async fn work<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
        let span = Span::current();
        let (finish, finished) = tokio::sync::oneshot::channel();
        // Boxed, so that tokio's task is compiled once and not for each caller.
        let task: Box<dyn FnOnce() + Send> = Box::new(move || _ = finish.send(span.in_scope(work)));
        tokio::task::spawn_blocking(task);
        finished.await.map_err(|_| Error::Panic)
    }

    /// The theme of the pictures that a member has asked for: their own, or else the guild's.
    pub(crate) async fn theme(
        self: &Arc<Self>,
        guild: GuildId,
        asker: Option<UserId>,
    ) -> Result<&'static Theme, Error> {
        let name = self.transact(guild, move |guild| {
            let own = asker.map(|user| guild.member_theme(user)).transpose()?.flatten();
            Ok(own.or(guild.settings()?.theme))
        });
        Ok(self.themes.named(name.await?.as_deref()))
    }

    /// Has a guild's file to itself. It holds no thread while it waits, so a slow guild holds up no other.
    pub(crate) async fn with_file<T: Send + 'static>(
        self: &Arc<Self>,
        guild: GuildId,
        work: impl FnOnce(&Store) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let lock = self.file_locks.take(guild).await;
        let app = Arc::clone(self);
        self.work(move || {
            let _lock = lock;
            work(&app.store)
        })
        .await?
    }

    /// Runs one transaction on a guild's file.
    pub(crate) async fn transact<T: Send + 'static>(
        self: &Arc<Self>,
        guild: GuildId,
        work: impl FnOnce(&GuildTransaction) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        self.with_file(guild, move |store| store.with(guild, work)).await
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;
    use ringside_store::Settings;

    use super::*;
    use crate::chat::tests::Unreachable;

    #[tokio::test]
    async fn a_panic_in_one_fight_fails_that_request_changes_nothing_and_leaves_the_guild_working() {
        let (home, guild) = (tempfile::TempDir::new().unwrap(), GuildId(1));
        let games = Box::leak(Box::new(Games::load(&[], |_| Default::default()).unwrap()));
        let themes = Box::leak(Box::new(Themes(Vec::new())));
        let app = App::new(games, themes, open_store(home.path(), games), Arc::new(Unreachable), None);
        let failed = app.transact(guild, |guild| {
            guild.save_settings(&Settings { theme: Some("Moss".into()), ..guild.settings()? })?;
            (0..100).into_par_iter().for_each(|fight| assert_ne!(fight, 7));
            Ok(())
        });
        assert!(failed.await.unwrap_err().explanation().contains("a bug in the bot"));
        assert_eq!(app.transact(guild, |guild| Ok(guild.settings()?.theme)).await.unwrap(), None);
    }
}
