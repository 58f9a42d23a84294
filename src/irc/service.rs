//! IRC as a chat service, with Discord behind it for every thread that is not a channel of IRC.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use ringside_app::{ChatError, ChatErrorKind, ChatService};
use ringside_engine::{ChannelId, GuildId, MessageId, UserId};
use ringside_message::{Markup, Post};

use super::{Irc, is_irc, text};

/// A server that has not answered a `PING` by then is not taken to be there.
const PONG_TIME: Duration = Duration::from_secs(15);

/// IRC cannot edit a line, so it is told only what each post adds to the story. Discord gets the posts themselves.
pub struct Bridge {
    pub irc: Arc<Irc>,
    pub discord: Option<Arc<dyn ChatService>>,
}

impl Bridge {
    /// None for a channel of IRC.
    fn discord_for(&self, channel: ChannelId) -> Result<Option<&dyn ChatService>, ChatError> {
        let absent = || ChatError { kind: ChatErrorKind::Passing, cause: "there is no Discord token".into() };
        if is_irc(channel) { Ok(None) } else { self.discord.as_deref().map(Some).ok_or_else(absent) }
    }

    /// A player on IRC has no menus, so a prompt for one says what to type.
    fn with_choices(post: &Post) -> Post {
        let prompt = post.text.lines().last().unwrap_or_default();
        let is_for_irc = super::mentions(prompt).any(is_irc);
        let how = match text::choices(post) {
            _ if !is_for_irc => String::new(),
            Some(choices) => format!("`!act` {}, or end", Markup::Markdown.text(&choices)),
            None if post.buttons.iter().flatten().any(|button| button.label == "Pass") => "`!react` or `!pass`".into(),
            None => String::new(),
        };
        Post { text: format!("{}\n{how}", post.text), ..post.clone() }
    }
}

#[async_trait]
impl ChatService for Bridge {
    async fn send(&self, channel: ChannelId, number: i64, post: &Post) -> Result<MessageId, ChatError> {
        match self.discord_for(channel)? {
            Some(discord) => discord.send(channel, number, &self.irc.for_discord(post)).await,
            None => Ok(MessageId(number.unsigned_abs())),
        }
    }

    async fn sent_after(&self, channel: ChannelId, message: MessageId) -> Result<Option<MessageId>, ChatError> {
        let Some(discord) = self.discord_for(channel)? else { return Ok(None) };
        discord.sent_after(channel, message).await
    }

    async fn edit(&self, channel: ChannelId, message: MessageId, post: &Post) -> Result<(), ChatError> {
        let Some(discord) = self.discord_for(channel)? else { return Ok(()) };
        discord.edit(channel, message, &self.irc.for_discord(post)).await
    }

    async fn delete(&self, channel: ChannelId, message: MessageId) -> Result<(), ChatError> {
        let Some(discord) = self.discord_for(channel)? else { return Ok(()) };
        discord.delete(channel, message).await
    }

    async fn invite(&self, thread: ChannelId, user: UserId) -> Result<(), ChatError> {
        let Some(discord) = self.discord_for(thread)?.filter(|_| !is_irc(user)) else { return Ok(()) };
        discord.invite(thread, user).await
    }

    async fn reply(&self, channel: ChannelId, message: MessageId, post: &Post) -> Result<(), ChatError> {
        match self.discord_for(channel)? {
            Some(discord) => discord.reply(channel, message, &self.irc.for_discord(post)).await,
            None => {
                self.irc.tell(channel, None, post).await;
                Ok(())
            }
        }
    }

    async fn tell(&self, channel: ChannelId, number: i64, news: &Post) {
        self.irc.tell(channel, Some(number), &Self::with_choices(news)).await;
    }

    async fn hears(&self, guild: GuildId) -> bool {
        let Some(discord) = &self.discord else { return false };
        discord.hears(guild).await
    }

    async fn hears_in(&self, guild: GuildId, channel: ChannelId) -> bool {
        if let Some(room) = self.irc.room_of(channel) {
            let (pongs, mut states) = (self.irc.state.borrow().pongs, self.irc.state.subscribe());
            self.irc.change(|state| state.wants_ping = true);
            let pong = tokio::time::timeout(PONG_TIME, states.wait_for(|state| state.pongs > pongs));
            if !self.irc.is_in(&room) || pong.await.is_err() {
                return false;
            }
        }
        is_irc(channel) || self.hears(guild).await
    }

    fn connections(&self, guild: GuildId) -> u32 {
        let has_room = self.irc.rooms_of(guild).next().is_some();
        let own = if has_room { self.irc.state.borrow().connections } else { 0 };
        own + self.discord.as_ref().filter(|_| !is_irc(guild)).map_or(0, |discord| discord.connections(guild))
    }

    fn command(&self, path: &str) -> String {
        self.discord.as_ref().map_or_else(|| format!("`/{path}`"), |discord| discord.command(path))
    }

    fn reads_messages(&self) -> bool {
        self.discord.as_ref().is_none_or(|discord| discord.reads_messages())
    }
}
