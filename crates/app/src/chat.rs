//! What the app needs of a chat service to tell battles in its threads.

use async_trait::async_trait;
use ringside_engine::{ChannelId, GuildId, MessageId, UserId};
use ringside_message::Post;

/// A chat service's threads and its connection.
#[async_trait]
pub trait ChatService: Send + Sync {
    /// No other post of the channel has `number`, so a service can tell a retry from a new post.
    async fn send(&self, channel: ChannelId, number: i64, post: &Post) -> Result<MessageId, ChatError>;

    /// A post that [`Self::send`] has put in a channel since a message, if there is one.
    async fn sent_after(&self, channel: ChannelId, message: MessageId) -> Result<Option<MessageId>, ChatError>;

    /// Replaces all of a message, its files too. It pings nobody.
    async fn edit(&self, channel: ChannelId, message: MessageId, post: &Post) -> Result<(), ChatError>;

    async fn delete(&self, channel: ChannelId, message: MessageId) -> Result<(), ChatError>;

    /// Has a user follow a thread.
    async fn invite(&self, _thread: ChannelId, _: UserId) -> Result<(), ChatError> {
        Ok(())
    }

    async fn reply(&self, channel: ChannelId, message: MessageId, post: &Post) -> Result<(), ChatError>;

    /// Says what a post or an edit has added to a thread, for readers who see no edits. `number` is that of
    /// [`Self::send`].
    async fn tell(&self, _thread: ChannelId, _number: i64, _news: &Post) {}

    /// Whether what a guild's members do is reaching the bot now. It takes a proof of that, and so a moment.
    async fn hears(&self, guild: GuildId) -> bool;

    /// The same for the players of one thread, who may be on more than one service.
    async fn hears_in(&self, guild: GuildId, _thread: ChannelId) -> bool {
        self.hears(guild).await
    }

    /// A count that changes after every gap in which a tap may have gone unheard.
    fn connections(&self, guild: GuildId) -> u32;

    /// A command such as `team set`, marked up so that a tap begins it where the service allows that.
    fn command(&self, path: &str) -> String {
        format!("`/{path}`")
    }

    /// Whether the bot can read what members type in chat.
    fn reads_messages(&self) -> bool;
}

/// Why a chat service did not do something.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ChatError {
    pub kind: ChatErrorKind,
    pub cause: Box<dyn std::error::Error + Send + Sync>,
}

/// What a chat service's error says about trying again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChatErrorKind {
    /// Another try may work.
    Passing,
    /// The service objects to what was sent.
    Rejected,
    /// The channel takes nothing from the bot for now.
    Barred,
    /// The channel no longer exists.
    Gone,
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A service for tests in which nothing is posted.
    pub struct Unreachable;

    #[async_trait]
    impl ChatService for Unreachable {
        async fn send(&self, _: ChannelId, _: i64, _: &Post) -> Result<MessageId, ChatError> {
            unreachable!()
        }
        async fn sent_after(&self, _: ChannelId, _: MessageId) -> Result<Option<MessageId>, ChatError> {
            unreachable!()
        }
        async fn edit(&self, _: ChannelId, _: MessageId, _: &Post) -> Result<(), ChatError> {
            unreachable!()
        }
        async fn delete(&self, _: ChannelId, _: MessageId) -> Result<(), ChatError> {
            unreachable!()
        }
        async fn reply(&self, _: ChannelId, _: MessageId, _: &Post) -> Result<(), ChatError> {
            unreachable!()
        }
        async fn hears(&self, _: GuildId) -> bool {
            false
        }
        fn connections(&self, _: GuildId) -> u32 {
            0
        }
        fn reads_messages(&self) -> bool {
            false
        }
    }
}
