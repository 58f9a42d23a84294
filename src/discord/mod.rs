//! The bot: turns interactions into calls and results into messages. It has no rules and no SQL.

mod allowance;
mod call;
mod chat;
mod commands;
mod complete;
mod connect;
mod courier;
mod events;
mod fault;
mod gateway;
mod guilds;
mod intake;
mod jobs;
mod keyed_mutex;
mod log;
mod next_action;
mod options;
mod outgoing;
mod queue;
mod render_pool;
mod reports;
mod ring;
mod routes;
mod sides;
mod threads;
mod wire;

use std::sync::Arc;

pub use connect::serve;
use poise::serenity_prelude::UserId;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::Span;

use self::allowance::RateLimiter;
use self::courier::Couriers;
use self::fault::Fault;
use self::gateway::Gateway;
use self::jobs::Jobs;
use self::keyed_mutex::KeyedMutex;
use self::queue::Queue;
use self::render_pool::RenderPool;
use self::wire::DiscordClient;
use crate::glossary::Glossary;
use crate::store::{Guild, GuildId, Store};
use crate::themes::Theme;

type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, Fault>;

struct Bot {
    glossary: Glossary,
    store: Store,
    wire: DiscordClient,
    gateway: Gateway,
    /// Its own account.
    user: UserId,
    /// Whether it has the Message Content intent.
    hears_chat: bool,
    couriers: Couriers,
    render_pool: RenderPool,
    queue: Queue,
    jobs: Jobs,
    allowance: RateLimiter,
    /// At each guild's file.
    turns: KeyedMutex<GuildId>,
    /// Those that are being answered.
    requests: TaskTracker,
    closing: CancellationToken,
}

impl Bot {
    fn new(
        glossary: Glossary,
        store: Store,
        wire: DiscordClient,
        gateway: Gateway,
        user: UserId,
        hears_chat: bool,
    ) -> Self {
        let (couriers, render_pool, queue, jobs, allowance, turns, requests, closing) = Default::default();
        Self {
            glossary,
            store,
            wire,
            gateway,
            user,
            hears_chat,
            couriers,
            render_pool,
            queue,
            jobs,
            allowance,
            turns,
            requests,
            closing,
        }
    }

    /// Runs simulation or parsing off the async runtime.
    async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let (bot, span, (finish, finished)) = (Arc::clone(self), Span::current(), tokio::sync::oneshot::channel());
        // Boxed, so that tokio's task is compiled once and not for each caller.
        let task: Box<dyn FnOnce() + Send> = Box::new(move || _ = finish.send(span.in_scope(|| work(&bot))));
        tokio::task::spawn_blocking(task);
        finished.await.map_err(|_| Fault::Panic)
    }

    async fn theme(self: &Arc<Self>, guild: GuildId) -> Result<&'static Theme, Fault> {
        let name = self.stored(guild, |guild| Ok(guild.theme()?)).await?;
        Ok(self.glossary.books.themes.named(name.as_deref()))
    }

    /// Has a guild's file to itself. It holds no thread while it waits, so a slow guild holds up no other.
    async fn filed<T: Send + 'static>(
        self: &Arc<Self>,
        guild: GuildId,
        work: impl FnOnce(&Store) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let turn = self.turns.take(guild).await;
        self.work(move |bot| (work(&bot.store), turn).0).await?
    }

    /// Runs one transaction on a guild's file.
    async fn stored<T: Send + 'static>(
        self: &Arc<Self>,
        guild: GuildId,
        work: impl FnOnce(&Guild) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        self.filed(guild, move |store| store.with(guild, work)).await
    }
}

#[cfg(test)]
mod tests {
    use poise::serenity_prelude::ApplicationId;
    use rayon::prelude::*;

    use super::*;
    use crate::config::{Api, Shards};
    use crate::samples::tests::glossary;

    #[tokio::test]
    async fn a_panic_in_one_fight_fails_that_request_changes_nothing_and_leaves_the_guild_working() {
        let (home, guild) = (tempfile::TempDir::new().unwrap(), GuildId(1));
        let wire = DiscordClient::new(
            "",
            &Api::Relay("http://127.0.0.1".into()),
            reqwest::Client::new(),
            ApplicationId::new(1),
        );
        let (glossary, gateway) =
            (Glossary::new(glossary().content, glossary().books), Gateway::new(Shards { first: 0, last: 0, total: 1 }));
        let bot = Arc::new(Bot::new(glossary, Store::at(home.path()), wire, gateway, UserId::new(1), false));
        let failed = bot.stored(guild, |guild| {
            guild.set_theme("Moss")?;
            (0..100).into_par_iter().for_each(|fight| assert_ne!(fight, 7));
            Ok(())
        });
        assert!(failed.await.unwrap_err().apology().contains("a bug in the bot"));
        assert_eq!(bot.theme(guild).await.unwrap().name, "Midnight");
    }
}
