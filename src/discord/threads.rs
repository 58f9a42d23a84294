//! Opens the thread that a battle is told in.

use poise::serenity_prelude::{
    self as serenity, AutoArchiveDuration, ChannelType, CreateThread, LightMethod, Permissions, Route,
};
use ringside_app::{ChatError, ChatErrorKind, Error};
use ringside_engine::{ChannelId, MessageId};
use ringside_message::{Post, clip};
use serde_json::json;

use super::api_error::{ApiError, ErrorCode, retry};
use super::call::Call;
use super::client::{DiscordClient, Identified};
use super::login::missing_permissions;

const THREAD_NAME_LIMIT: usize = 100;
const NEEDED_IN_THREAD: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::READ_MESSAGE_HISTORY)
    .union(Permissions::ATTACH_FILES);

/// Why a battle cannot have a thread in a channel.
#[derive(Debug, thiserror::Error)]
pub enum NoThread {
    #[error("a battle needs a thread, and I lack a permission in this channel: {}. A server manager can grant it", .0.join(", "))]
    Permissions(Vec<&'static str>),
    #[error("a voice channel has no threads, so ask in a text channel")]
    VoiceChannel,
    #[error("this is a private thread, and I am not in it. Mention me here, which adds me, and ask again")]
    PrivateThread,
    #[error("a battle needs a thread, and Discord would not open one here ({0}). Try another channel")]
    Refused(ApiError),
    #[error("a battle is opened with a slash command or a button")]
    Chat,
}

/// There are no threads within threads, so a battle that is asked for in one is told right there.
fn is_in_thread(call: &Call) -> bool {
    matches!(call.channel_kind, Some(ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread))
}

pub fn check(call: &Call) -> Result<(), NoThread> {
    let mut needed = NEEDED_IN_THREAD;
    needed.set(Permissions::CREATE_PUBLIC_THREADS, !is_in_thread(call));
    let missing = missing_permissions(call.permissions, needed);
    match call.channel_kind {
        Some(ChannelType::Voice | ChannelType::Stage) => Err(NoThread::VoiceChannel),
        _ if missing.is_empty() => Ok(()),
        Some(ChannelType::PrivateThread) if !call.permissions.view_channel() => Err(NoThread::PrivateThread),
        _ => Err(NoThread::Permissions(missing)),
    }
}

/// Returns the thread, and the message that it hangs from.
pub async fn open(call: &Call, name: &str, is_long_lived: bool) -> Result<(ChannelId, MessageId), Error> {
    let client = &call.bot.discord.client;
    // No permission lets a bot into a private thread, so only trying shows whether it is in.
    if call.channel_kind == Some(ChannelType::PrivateThread)
        && client.history(call.channel, 1).await.is_err_and(|why| why.kind() == ChatErrorKind::Barred)
    {
        return Err(Error::refused(NoThread::PrivateThread));
    }
    let reply = call.reply().ok_or(Error::refused(NoThread::Chat))?;
    let anchor = reply.show_progress(&Post::text("⏳ Opening the battle…")).await.map_err(ChatError::from)?;
    if is_in_thread(call) {
        return Ok((ChannelId(call.channel.get()), MessageId(anchor.get())));
    }
    // An archived thread drops out of the channel list, where those who play by post look for it.
    let life = if is_long_lived { AutoArchiveDuration::OneWeek } else { AutoArchiveDuration::OneDay };
    let thread = match retry(ApiError::is_passing, || create(client, call.channel, anchor, name, life)).await {
        Ok(thread) => thread.get(),
        // An earlier try did arrive, and a thread has the id of the message that it hangs from.
        Err(why) if why.is(ErrorCode::HAS_A_THREAD) => anchor.get(),
        Err(why) if why.kind() == ChatErrorKind::Passing => return Err(ChatError::from(why).into()),
        Err(why) => return Err(Error::refused(NoThread::Refused(why))),
    };
    Ok((ChannelId(thread), MessageId(anchor.get())))
}

pub async fn create(
    client: &DiscordClient,
    channel_id: serenity::ChannelId,
    message_id: serenity::MessageId,
    name: &str,
    life: AutoArchiveDuration,
) -> Result<serenity::ChannelId, ApiError> {
    let thread = json!(CreateThread::new(clip(name, THREAD_NAME_LIMIT)).auto_archive_duration(life));
    let route = Route::ChannelMessageThreads { channel_id, message_id };
    client.submit(LightMethod::Post, route, &thread).await.map(|Identified { id }| id)
}
