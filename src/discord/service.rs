//! Discord as the chat service that battles' threads are posted to.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use poise::serenity_prelude::{self as serenity, LightMethod, MessageReference, Nonce, Route};
use ringside_app::{ChatError, ChatService};
use ringside_engine::{ChannelId, GuildId, MessageId, UserId};
use ringside_message::Post;
use ringside_referee::Time;

use super::client::{DiscordClient, PastMessage};
use super::gateway::{Gateway, Shard};
use super::outgoing;

/// How far back in a thread to look for a post that may have gone out already.
const LOOK_BACK: u8 = 100;
/// A channel takes five posts in this time.
const RATE_WINDOW: Duration = Duration::from_secs(5);

/// The bot's connection to Discord.
pub struct Discord {
    pub client: DiscordClient,
    pub gateway: Arc<Gateway>,
    pub application: serenity::ApplicationId,
    /// The bot's own account.
    pub user: serenity::UserId,
    /// Whether it has the Message Content intent.
    pub reads_messages: bool,
    /// The ids of the registered commands, by their first words.
    pub command_ids: OnceLock<HashMap<String, serenity::CommandId>>,
}

#[serenity::async_trait]
impl ChatService for Discord {
    /// The nonce makes a retry safe, for the few minutes that Discord remembers it.
    async fn send(&self, channel: ChannelId, number: i64, post: &Post) -> Result<MessageId, ChatError> {
        let message = outgoing::message(post).nonce(Nonce::String(format!("{:x}.{number:x}", channel.0)));
        Ok(MessageId(self.client.send(channel.0.into(), self.user, message.enforce_nonce(true)).await?.get()))
    }

    /// Every other message of the bot's in a thread is a reply to something.
    async fn sent_after(&self, channel: ChannelId, last: MessageId) -> Result<Option<MessageId>, ChatError> {
        let mut own = self.client.history(channel.0.into(), LOOK_BACK).await?;
        own.retain(|message| message.author.id == self.user);
        // The rate limiter has forgotten what was sent before a restart.
        let is_recent = |message: &PastMessage| {
            Time::now() < Time(message.id.created_at().timestamp_millis() as u64).after(RATE_WINDOW)
        };
        if own.iter().any(is_recent) {
            tokio::time::sleep(RATE_WINDOW).await;
        }
        let posts = own.iter().filter(|message| message.is_plain());
        Ok(posts.map(|message| MessageId(message.id.get())).find(|id| id.0 > last.0))
    }

    async fn edit(&self, channel: ChannelId, message: MessageId, post: &Post) -> Result<(), ChatError> {
        Ok(self.client.edit(channel.0.into(), message.0.into(), outgoing::revision(post)).await?)
    }

    async fn delete(&self, channel: ChannelId, message: MessageId) -> Result<(), ChatError> {
        let route = Route::ChannelMessage { channel_id: channel.0.into(), message_id: message.0.into() };
        Ok(self.client.call(LightMethod::Delete, route).await?)
    }

    async fn invite(&self, thread: ChannelId, user: UserId) -> Result<(), ChatError> {
        let route = Route::ChannelThreadMember { channel_id: thread.0.into(), user_id: user.0.into() };
        Ok(self.client.call(LightMethod::Put, route).await?)
    }

    async fn reply(&self, channel: ChannelId, message: MessageId, post: &Post) -> Result<(), ChatError> {
        let channel = serenity::ChannelId::new(channel.0);
        let replied_to = MessageReference::from((channel, message.0.into())).fail_if_not_exists(false);
        self.client.send(channel, self.user, outgoing::message(post).reference_message(replied_to)).await?;
        Ok(())
    }

    async fn hears(&self, guild: GuildId) -> bool {
        let Some(shard) = self.gateway.shard(guild) else { return false };
        shard.is_alive().await
    }

    fn connections(&self, guild: GuildId) -> u32 {
        self.gateway.shard(guild).map_or(0, Shard::sessions)
    }

    fn command(&self, path: &str) -> String {
        let id = self.command_ids.get().zip(path.split(' ').next()).and_then(|(ids, name)| ids.get(name));
        id.map_or_else(|| format!("`/{path}`"), |id| format!("</{path}:{id}>"))
    }

    fn reads_messages(&self) -> bool {
        self.reads_messages
    }
}
