//! The bot: turns interactions into calls and results into messages. It has no rules and no SQL.

mod advice;
mod bench;
mod call;
mod chat;
mod commands;
mod complete;
mod connect;
mod courier;
mod events;
mod fault;
mod intake;
mod labour;
mod options;
mod outgoing;
mod queue;
mod reports;
mod ring;
mod threads;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use poise::serenity_prelude::{ChannelId, CreateMessage, Http, Message, UserId};

pub use connect::serve;

use self::courier::Couriers;
use self::fault::Fault;
use self::labour::Jobs;
use self::queue::Queue;
use crate::glossary::Glossary;
use crate::store::{Guild, GuildId, Store};
use crate::themes::Theme;

type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, Fault>;

struct Bot {
    glossary: Glossary,
    store: Store,
    http: Arc<Http>,
    /// For attachments, which serenity would download with no limit on time or size.
    web: reqwest::Client,
    /// Its own account.
    user: UserId,
    /// Whether it has the Message Content intent.
    hears_chat: bool,
    couriers: Couriers,
    queue: Queue,
    jobs: Jobs,
    /// A lock for each channel that something is being sent to.
    senders: Mutex<HashMap<ChannelId, Weak<tokio::sync::Mutex<()>>>>,
}

impl Bot {
    /// serenity's limiter lets two sends to one channel overshoot together, so they take turns.
    async fn send(&self, channel: ChannelId, message: CreateMessage) -> Result<Message, Fault> {
        let lock = {
            let mut senders = self.senders.lock().unwrap_or_else(PoisonError::into_inner);
            senders.retain(|_, lock| lock.strong_count() > 0);
            let lock = senders.get(&channel).and_then(Weak::upgrade).unwrap_or_default();
            senders.insert(channel, Arc::downgrade(&lock));
            lock
        };
        let _turn = lock.lock().await;
        Ok(channel.send_message(&self.http, message).await?)
    }

    /// Runs simulation or parsing off the async runtime.
    async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let bot = Arc::clone(self);
        Ok(tokio::task::spawn_blocking(move || work(&bot)).await?)
    }

    async fn theme(self: &Arc<Self>, guild: GuildId) -> Result<&'static Theme, Fault> {
        let name = self.stored(guild, |guild| Ok(guild.theme()?)).await?;
        Ok(self.glossary.books.themes.named(name.as_deref()))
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
