//! The shards of this process, each kept connected by a watchdog.
//!
//! serenity opens its websocket with no timeout, and notices a dead line only at a missed heartbeat, up to 90 seconds
//! later. So each shard sends heartbeats of its own, and a connection that answers none is thrown away.

mod connection;
mod shard;

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{Context, Event, GatewayIntents, ShardManager};
use ringside_engine::GuildId;
use tokio::sync::{Mutex, mpsc};
use tokio::task::JoinSet;
use tokio::time::{Interval, MissedTickBehavior, interval};

pub use self::shard::Shard;
use super::client::Endpoint;
use super::login::ServeError;
use crate::config::Shards;

/// Discord takes one new session in this time.
const BETWEEN_SESSIONS: Duration = Duration::from_secs(5);

/// An event, with what poise needs to run a command for it.
pub struct Delivery {
    pub event: Event,
    pub context: Context,
    pub manager: Arc<ShardManager>,
}

/// What the shards need to connect, and the state of each.
pub struct Gateway {
    pub range: Shards,
    pub shards: Vec<Shard>,
    endpoint: Endpoint,
    url: String,
    intents: GatewayIntents,
    session_starts: Mutex<Interval>,
}

impl Gateway {
    pub fn new(endpoint: Endpoint, url: String, range: Shards, reads_messages: bool) -> Self {
        // Without the Message Content intent, only a message that mentions the bot comes with its text.
        let mut intents = GatewayIntents::GUILDS | GatewayIntents::GUILD_MESSAGES;
        intents.set(GatewayIntents::MESSAGE_CONTENT, reads_messages);
        let mut session_starts = interval(BETWEEN_SESSIONS);
        session_starts.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let shards = (range.first..=range.last).map(Shard::new).collect();
        Self { range, shards, endpoint, url, intents, session_starts: session_starts.into() }
    }

    /// None for a guild of another process.
    pub fn shard(&self, guild: GuildId) -> Option<&Shard> {
        self.shards.iter().find(|shard| shard.id == self.range.shard_of(guild))
    }

    /// Keeps every shard connected, and returns only if Discord will not have the bot.
    pub async fn run(self: Arc<Self>, events: mpsc::UnboundedSender<Delivery>) -> ServeError {
        let mut watchdogs = JoinSet::new();
        for index in 0..self.shards.len() {
            let (gateway, events) = (Arc::clone(&self), events.clone());
            watchdogs.spawn(async move { gateway.shards[index].keep_connected(&gateway, &events).await });
        }
        watchdogs.join_next().await.and_then(Result::ok).unwrap_or(ServeError::Watchdog)
    }
}
