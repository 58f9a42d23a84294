//! Where the bot introduces itself to a server that has just invited it.

use poise::serenity_prelude::{ChannelId, ChannelType, Guild, Permissions, Timestamp, UserId};
use ringside_app::{ChatService, help};

use super::Bot;

/// Every connection lists every server, so an invitation is told by its time. Discord remembers a post's nonce for
/// longer than this, which keeps a quick reconnection from greeting twice.
const FRESH_SECONDS: i64 = 60;

/// The system channel, or else the first one, of those in which the bot may post. It is `None` unless the bot has just
/// joined.
pub fn channel(guild: &Guild, bot: UserId) -> Option<ChannelId> {
    let member = guild
        .members
        .get(&bot)
        .filter(|_| Timestamp::now().unix_timestamp() - guild.joined_at.unix_timestamp() <= FRESH_SECONDS)?;
    let needed = Permissions::VIEW_CHANNEL | Permissions::SEND_MESSAGES;
    let open = guild.channels.values().filter(|channel| {
        channel.kind == ChannelType::Text && guild.user_permissions_in(channel, member).contains(needed)
    });
    open.min_by_key(|channel| (Some(channel.id) != guild.system_channel_id, channel.position, channel.id))
        .map(|channel| channel.id)
}

pub async fn greet(bot: &Bot, channel: ChannelId, joined: Timestamp) {
    if let Err(why) = bot
        .discord
        .send(ringside_engine::ChannelId(channel.get()), joined.unix_timestamp(), &help::welcome(&bot.app))
        .await
    {
        tracing::debug!("a new server could not be greeted: {why}");
    }
}
