//! Announces a battle and opens its thread.

use poise::serenity_prelude::{AutoArchiveDuration, ChannelType, CreateThread, Permissions};

use super::call::{Audience, Call};
use super::wire::persist;
use super::{Fault, courier, ring};
use crate::host::{HostedBattle, QueuedPost};
use crate::store::{BattleId, ChannelId, Guild, MessageId, Thread};
use crate::view::{Post, clip};

/// A guild has at most this many battles open or being told.
const MAX_THREADS: usize = 25;
const THREAD_NAME_LIMIT: usize = 100;
/// Discord's error when an earlier try did arrive.
const HAS_A_THREAD: isize = 160_004;

/// There are no threads within threads, so a battle that is asked for in one is told right there.
fn in_thread(call: &Call) -> bool {
    matches!(call.channel_kind, Some(ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread))
}

fn check_room(guild: &Guild, channel: ChannelId) -> Result<(), Fault> {
    let busy = guild.busy_threads()?;
    if busy.iter().any(|thread| thread.channel == channel) {
        return Err(Fault::refused("this thread already has a battle, so wait for its end or ask in the channel"));
    }
    if busy.len() >= MAX_THREADS {
        return Err(Fault::refused(format!(
            "this server has {MAX_THREADS} battles going, so wait for one to end, or /ref end one"
        )));
    }
    Ok(())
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
            "a battle needs a thread, and I lack a permission in this channel: {}. A server manager can grant it",
            missing.join(", ")
        )));
    }
    if matches!(call.channel_kind, Some(ChannelType::Voice | ChannelType::Stage)) {
        return Err(Fault::refused("a voice channel has no threads, so ask in a text channel"));
    }
    let channel = ChannelId(call.channel.get());
    call.stored(move |guild| check_room(guild, channel)).await?;
    call.defer(Audience::Everyone).await
}

/// What a new thread will hold: a live battle, or the posts of a replay.
pub enum ThreadContent {
    Live(Box<dyn HostedBattle>),
    Replay(Vec<QueuedPost>),
}

pub async fn open(
    call: &Call<'_>,
    announcement: &Post,
    name: &str,
    battle: BattleId,
    matter: ThreadContent,
) -> Result<(), Fault> {
    // The battle is announced only once it is stored, and it can be stored only once it has a thread.
    let anchor = call.revise(&Post::text("⏳ Opening the battle…")).await?.id;
    let channel = if in_thread(call) {
        call.channel
    } else {
        // A thread that is archived pauses its battle, which must not happen to one played by post.
        let is_played =
            matches!(&matter, ThreadContent::Live(battle) if battle.settings().phase == crate::referee::Phase::Lobby);
        let life = if is_played { AutoArchiveDuration::OneWeek } else { AutoArchiveDuration::OneDay };
        let thread = CreateThread::new(clip(name, THREAD_NAME_LIMIT)).auto_archive_duration(life);
        let wire = &call.bot.wire;
        match persist(|| async {
            call.channel.create_thread_from_message(wire.paced().await, anchor, thread.clone()).await
        })
        .await
        {
            // A thread has the id of the message that it hangs from.
            Err(why) if why.code() == Some(HAS_A_THREAD) => anchor.get().into(),
            created => created?.id,
        }
    };
    let (channel, parent, anchor) = (ChannelId(channel.get()), ChannelId(call.channel.get()), MessageId(anchor.get()));
    let thread =
        Thread { channel, battle, parent, announcement: anchor, last_post: anchor, panel: None, is_stalled: false };
    call.stored(move |guild| {
        check_room(guild, channel)?;
        // An earlier battle here may have stalled with posts unsent.
        guild.forget_thread(channel)?;
        match matter {
            ThreadContent::Live(battle) => ring::commit(guild, battle, &thread),
            ThreadContent::Replay(queued_posts) => {
                Ok(guild.save_thread(&thread).and_then(|()| guild.queue(channel, &queued_posts))?)
            }
        }
    })
    .await?;
    tracing::info!(battle = battle.0, "a thread has opened");
    let announced = call.revise(announcement).await;
    courier::wake(call.bot, call.guild()?, channel, false);
    announced.map(drop)
}
