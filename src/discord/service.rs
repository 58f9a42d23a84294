//! Discord as the chat service that battles' threads are posted to.

use std::time::Duration;

use poise::serenity_prelude::{self as serenity, EditMessage, GetMessages, Message, MessageType, Nonce};
use ringside_app::{ChatError, ChatService};
use ringside_engine::{ChannelId, GuildId, MessageId};
use ringside_message::Post;
use ringside_referee::Time;

use super::client::{DiscordClient, chat_error};
use super::gateway::Gateway;
use super::outgoing;

/// How far back in a thread to look for a post that may have gone out already.
const LOOK_BACK: u8 = 100;
/// A channel takes five posts in this time.
const RATE_WINDOW: Duration = Duration::from_secs(5);

/// The bot's connection to Discord.
pub struct Discord {
    pub client: DiscordClient,
    pub gateway: Gateway,
    /// The bot's own account.
    pub user: serenity::UserId,
    /// Whether it has the Message Content intent.
    pub reads_messages: bool,
}

impl Discord {
    async fn change(&self, channel: ChannelId, message: MessageId, edit: EditMessage) -> Result<(), ChatError> {
        let edited = serenity::ChannelId::new(channel.0).edit_message(self.client.paced().await, message.0, edit).await;
        edited.map(drop).map_err(chat_error)
    }
}

#[serenity::async_trait]
impl ChatService for Discord {
    /// The nonce makes a retry safe, for the few minutes that Discord remembers it.
    async fn send(&self, channel: ChannelId, number: i64, post: &Post) -> Result<MessageId, ChatError> {
        let nonce = Nonce::String(format!("{:x}.{number:x}", channel.0));
        let sent = self.client.send(channel.0.into(), outgoing::message(post).nonce(nonce).enforce_nonce(true)).await?;
        Ok(MessageId(sent.id.get()))
    }

    /// Every other message of the bot's in a thread is a reply to something.
    async fn sent_after(&self, channel: ChannelId, last: MessageId) -> Result<Option<MessageId>, ChatError> {
        let latest = serenity::ChannelId::new(channel.0)
            .messages(self.client.paced().await, GetMessages::new().limit(LOOK_BACK));
        let mut own = latest.await.map_err(chat_error)?;
        own.retain(|message| message.author.id == self.user);
        // The rate limiter has forgotten what was sent before a restart.
        let is_recent = |message: &Message| {
            Time::now() < Time(message.id.created_at().timestamp_millis() as u64).after(RATE_WINDOW)
        };
        if own.iter().any(is_recent) {
            tokio::time::sleep(RATE_WINDOW).await;
        }
        let posts = own.iter().filter(|message| message.kind == MessageType::Regular && message.webhook_id.is_none());
        Ok(posts.map(|message| MessageId(message.id.get())).find(|id| id.0 > last.0))
    }

    async fn edit(&self, channel: ChannelId, message: MessageId, post: &Post) -> Result<(), ChatError> {
        self.change(channel, message, outgoing::revision(post)).await
    }

    async fn remove_controls(&self, channel: ChannelId, message: MessageId) -> Result<(), ChatError> {
        self.change(channel, message, EditMessage::new().components(vec![])).await
    }

    async fn reply(&self, channel: ChannelId, message: MessageId, post: &Post) -> Result<(), ChatError> {
        let channel = serenity::ChannelId::new(channel.0);
        self.client
            .send(channel, outgoing::message(post).reference_message((channel, message.0.into())))
            .await
            .map(drop)
    }

    async fn hears(&self, guild: GuildId) -> bool {
        self.gateway.hears(guild).await
    }

    fn connections(&self) -> u32 {
        self.gateway.connections()
    }

    fn reads_messages(&self) -> bool {
        self.reads_messages
    }
}
