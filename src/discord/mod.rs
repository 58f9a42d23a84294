//! The bot: turns interactions into calls and results into messages. It has no rules and no SQL.

mod call;
mod commands;
mod complete;
mod connect;
mod courier;
mod fault;
mod intake;
mod options;
mod outgoing;
mod route;
mod telling;

use std::sync::Arc;

use poise::serenity_prelude::Http;

pub use connect::serve;

use self::courier::Couriers;
use self::fault::Fault;
use crate::glossary::Glossary;
use crate::store::{Guild, GuildId, Store};

type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, Fault>;

struct Bot {
    glossary: Glossary,
    store: Store,
    http: Arc<Http>,
    /// For attachments, which serenity would download with no limit on time or size.
    web: reqwest::Client,
    couriers: Couriers,
}

impl Bot {
    /// Runs simulation or parsing off the async runtime.
    async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let bot = Arc::clone(self);
        Ok(tokio::task::spawn_blocking(move || work(&bot)).await?)
    }

    /// Runs one transaction on a guild's file.
    async fn stored<T: Send + 'static>(
        self: &Arc<Self>,
        guild: GuildId,
        work: impl FnOnce(&Guild) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        self.work(move |bot| bot.store.with(guild, work)).await?
    }
}
