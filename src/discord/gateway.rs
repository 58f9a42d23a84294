//! The shards of this process, and whether each is hearing from Discord.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use poise::serenity_prelude::{ConnectionStage, ShardId, ShardManager};
use ringside_engine::GuildId;

use crate::config::Shards;

/// The shards that this process runs, and the state of their connections to Discord.
pub struct Gateway {
    pub shards: Shards,
    /// It is set before the first event.
    pub manager: OnceLock<Arc<ShardManager>>,
    connections: AtomicU32,
}

impl Gateway {
    pub fn new(shards: Shards) -> Self {
        Self { shards, manager: OnceLock::new(), connections: AtomicU32::new(0) }
    }

    pub fn shard_of(&self, guild: GuildId) -> ShardId {
        ShardId(((guild.0 >> 22) % u64::from(self.shards.total)) as u32)
    }

    /// False too for the guild of another process.
    pub async fn hears(&self, guild: GuildId) -> bool {
        let Some(manager) = self.manager.get() else { return false };
        let runners = manager.runners.lock().await;
        runners.get(&self.shard_of(guild)).is_some_and(|runner| runner.stage == ConnectionStage::Connected)
    }

    pub fn note_connection(&self) {
        self.connections.fetch_add(1, Ordering::Relaxed);
    }

    /// It changes after every gap in which a tap may have gone unheard.
    pub fn connections(&self) -> u32 {
        self.connections.load(Ordering::Relaxed)
    }
}
