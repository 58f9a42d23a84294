//! Opens the thread that a battle is told in.

use poise::serenity_prelude::{AutoArchiveDuration, ChannelType, CreateThread, Permissions};
use ringside_app::ChatError;
use ringside_engine::{ChannelId, MessageId};
use ringside_message::{Post, clip};

use super::call::Call;
use super::client::{chat_error, error_code, persist};

const THREAD_NAME_LIMIT: usize = 100;
/// Discord's error when an earlier try did arrive.
const HAS_A_THREAD: isize = 160_004;

/// Why a battle cannot have a thread in a channel.
#[derive(Debug, thiserror::Error)]
pub enum NoThread {
    #[error("a battle needs a thread, and I lack a permission in this channel: {}. A server manager can grant it", .0.join(", "))]
    Permissions(Vec<&'static str>),
    #[error("a voice channel has no threads, so ask in a text channel")]
    VoiceChannel,
}

/// There are no threads within threads, so a battle that is asked for in one is told right there.
fn is_in_thread(call: &Call) -> bool {
    matches!(call.channel_kind, Some(ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread))
}

pub fn check(call: &Call) -> Result<(), NoThread> {
    let needs = [
        (Permissions::VIEW_CHANNEL, "View Channel", true),
        (Permissions::CREATE_PUBLIC_THREADS, "Create Public Threads", !is_in_thread(call)),
        (Permissions::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads", true),
        (Permissions::READ_MESSAGE_HISTORY, "Read Message History", true),
        (Permissions::ATTACH_FILES, "Attach Files", true),
    ];
    let lacks = |right| !call.permissions.contains(right) && !call.permissions.administrator();
    let missing = needs.into_iter().filter(|&(right, _, is_needed)| is_needed && lacks(right));
    let missing = Vec::from_iter(missing.map(|(_, name, _)| name));
    if !missing.is_empty() {
        return Err(NoThread::Permissions(missing));
    }
    if matches!(call.channel_kind, Some(ChannelType::Voice | ChannelType::Stage)) {
        return Err(NoThread::VoiceChannel);
    }
    Ok(())
}

/// Returns the thread, and the message that it hangs from.
pub async fn open(call: &Call<'_>, name: &str, is_long_lived: bool) -> Result<(ChannelId, MessageId), ChatError> {
    let anchor = call.revise(&Post::text("⏳ Opening the battle…")).await?.id;
    if is_in_thread(call) {
        return Ok((ChannelId(call.channel.get()), MessageId(anchor.get())));
    }
    // A thread that is archived pauses its battle, which must not happen to one played by post.
    let life = if is_long_lived { AutoArchiveDuration::OneWeek } else { AutoArchiveDuration::OneDay };
    let thread = CreateThread::new(clip(name, THREAD_NAME_LIMIT)).auto_archive_duration(life);
    let client = &call.bot.discord.client;
    let create =
        || async { call.channel.create_thread_from_message(client.paced().await, anchor, thread.clone()).await };
    let channel = match persist(create).await {
        // A thread has the id of the message that it hangs from.
        Err(why) if error_code(&why) == Some(HAS_A_THREAD) => anchor.get(),
        created => created.map_err(chat_error)?.id.get(),
    };
    Ok((ChannelId(channel), MessageId(anchor.get())))
}
