//! Opens a thread for a battle, and queues its story there.

use poise::serenity_prelude::{AutoArchiveDuration, ChannelType, CreateThread, Permissions};

use super::call::{Audience, Call};
use super::{Fault, courier};
use crate::rules::arena::record::Record;
use crate::store::{BattleId, ChannelId};
use crate::view::story::{self, Pace};
use crate::view::{Markup, Post, clip};

/// A guild has at most this many battles being told at once.
const MOST_TELLINGS: usize = 10;
const THREAD_NAME_LIMIT: usize = 100;

/// There are no threads within threads, so a battle that is asked for in one is told right there.
fn in_thread(call: &Call) -> bool {
    matches!(call.channel_kind, Some(ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread))
}

/// Checks all that can be checked beforehand, while a refusal can still be private, and defers.
pub async fn prepare(call: &Call<'_>) -> Result<(), Fault> {
    let needs = [
        (Permissions::VIEW_CHANNEL, "View Channel", true),
        (Permissions::CREATE_PUBLIC_THREADS, "Create Public Threads", !in_thread(call)),
        (Permissions::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads", true),
        (Permissions::READ_MESSAGE_HISTORY, "Read Message History", true),
        (Permissions::ATTACH_FILES, "Attach Files", true),
    ];
    let lacks = |right| !call.permissions.contains(right) && !call.permissions.administrator();
    let missing: Vec<_> =
        needs.into_iter().filter(|&(right, _, needed)| needed && lacks(right)).map(|need| need.1).collect();
    if !missing.is_empty() {
        return Err(Fault::refused(format!(
            "to tell a battle in a thread I need a permission that I lack in this channel: {}. A server manager can grant it",
            missing.join(", ")
        )));
    }
    if matches!(call.channel_kind, Some(ChannelType::Voice | ChannelType::Stage)) {
        return Err(Fault::refused("a voice channel has no threads, so ask in a text channel"));
    }
    if call.stored(|guild| Ok(guild.tellings()?)).await?.len() >= MOST_TELLINGS {
        return Err(Fault::refused(format!(
            "{MOST_TELLINGS} battles are being told in this server, so wait for one to end"
        )));
    }
    call.defer(Audience::Everyone).await
}

/// `saved` is the battle's id if it is being shown again.
pub async fn tell(
    call: &Call<'_>,
    record: Record,
    saved: Option<BattleId>,
    pace: Pace,
    note: &str,
) -> Result<(), Fault> {
    let billing =
        call.revise(&Post::text(format!("{note}\n{}", story::billing(Markup::Discord, &record)).trim())).await?;
    let channel = if in_thread(call) {
        call.channel
    } else {
        let name = clip(&story::title(&record.setup), THREAD_NAME_LIMIT);
        let thread = CreateThread::new(name).auto_archive_duration(AutoArchiveDuration::OneHour);
        call.channel.create_thread_from_message(&call.bot.http, billing.id, thread).await?.id
    };
    let channel = ChannelId(channel.get());
    call.stored(move |guild| {
        let battle = saved.map_or_else(|| guild.save_battle(&record), Ok)?;
        Ok(guild.queue(channel, battle, &story::cues(&record, pace))?)
    })
    .await?;
    courier::wake(call.bot, call.guild()?, channel, false);
    Ok(())
}
