//! Announces a battle and opens its thread.

use std::sync::Arc;

use ringside_engine::{BattleId, ChannelId, GuildId};
use ringside_message::Post;
use ringside_referee::battle::Phase;
use ringside_referee::{HostedBattle, QueuedPost};
use ringside_store::{GuildTransaction, Thread};

use super::transaction;
use crate::access::Access;
use crate::{Answer, App, Audience, Denial, Error, Request, outbox};

/// A guild has at most this many battles open or being told.
pub const MAX_THREADS: usize = 25;
/// The share of those that one member can have, unless they are a manager or one of the guild's referees.
pub const MAX_THREADS_OF_MEMBER: usize = 5;

/// What a new thread will hold: a live battle, or the posts of a replay.
pub enum ThreadContent {
    Live(Box<dyn HostedBattle>),
    /// A live battle that has something of a camp's in it.
    Confined(Box<dyn HostedBattle>),
    Replay(Vec<QueuedPost>),
}

/// The channel that a battle's thread hangs from, or else the channel itself.
pub fn home_channel(guild: &GuildTransaction, channel: ChannelId) -> Result<ChannelId, Error> {
    Ok(guild.thread(channel)?.map_or(channel, |thread| thread.parent))
}

/// Whether a thread has a battle that is open or being told.
pub async fn is_busy(app: &Arc<App>, guild: GuildId, channel: ChannelId) -> Result<bool, Error> {
    app.transact(guild, move |guild| Ok(guild.busy_threads()?.iter().any(|thread| thread.channel == channel))).await
}

fn check_room(access: &Access, channel: ChannelId) -> Result<(), Error> {
    let busy = access.guild.busy_threads()?;
    if busy.iter().any(|thread| thread.channel == channel) {
        return Err(Denial::ThreadTaken.into());
    }
    let own = busy.iter().filter(|thread| thread.opened_by == Some(access.caller().id));
    if own.count() >= MAX_THREADS_OF_MEMBER && !access.is_referee() {
        return Err(Denial::TooManyOwnBattles.into());
    }
    if busy.len() >= MAX_THREADS {
        return Err(Denial::TooManyBattles.into());
    }
    Ok(())
}

/// Checks all that can be checked beforehand, while a refusal can still be private, and defers.
pub async fn prepare(request: Request<'_>) -> Result<(), Error> {
    request.responder.check_thread()?;
    let channel = request.channel;
    request.transact(move |access| check_room(access, channel)).await?;
    request.defer(Audience::Everyone).await
}

/// The battle is announced only once it is stored, and it can be stored only once it has a thread.
pub async fn open(
    request: Request<'_>,
    announcement: Post,
    name: &str,
    battle: BattleId,
    content: ThreadContent,
) -> Result<(), Error> {
    let is_played = matches!(&content, ThreadContent::Live(battle) if battle.settings().phase == Phase::Lobby);
    let (channel, anchor) = request.responder.open_thread(name, is_played).await?;
    let parent = request.channel;
    let thread = Thread {
        channel,
        battle,
        parent,
        announcement: anchor,
        last_post: anchor,
        panel: None,
        is_stalled: false,
        opened_by: Some(request.caller().id),
    };
    let stored = request.transact(move |access| {
        let guild = access.guild;
        check_room(access, channel)?;
        // An earlier battle here may have stalled with posts unsent.
        guild.forget_thread(channel)?;
        match content {
            ThreadContent::Live(battle) => transaction::commit(guild, battle, &thread),
            ThreadContent::Confined(live) => {
                transaction::commit(guild, live, &thread)?;
                Ok(guild.confine_battle(battle, parent)?)
            }
            ThreadContent::Replay(posts) => {
                guild.save_thread(&thread)?;
                Ok(guild.queue(channel, &posts)?)
            }
        }
    });
    stored.await?;
    tracing::info!(battle = battle.0, "a thread has opened");
    let announced = request.responder.send(Answer::Revise(announcement)).await;
    outbox::wake(request.app, request.guild()?, channel, false);
    announced
}
