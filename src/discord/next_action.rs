//! What a thread's courier does next, as the store has it.

use std::time::Duration;

use super::{Bot, Fault, ring};
use crate::host::{self, Interruption, QueuedPost};
use crate::store::{ChannelId, Guild, OutboxEntry, Thread};

/// Why a player's clock should not have been running.
#[derive(Clone, Copy)]
pub struct Excuses {
    /// The posts were late, or the gateway has been away.
    pub was_cut_off: bool,
    pub is_cut_off: bool,
}

/// What a thread's courier does next: send a post, or wait.
pub enum NextAction {
    Send(Box<OutboxEntry<QueuedPost>>),
    Wait(Duration),
}

/// None if there is nothing left to do. A battle goes on only when all of it has been told, so where Discord is slow
/// it slows down and never falls behind.
pub fn next(
    bot: &Bot,
    guild: &Guild,
    channel: ChannelId,
    excuses: Excuses,
) -> Result<Option<(Thread, NextAction)>, Fault> {
    let Some(thread) = guild.thread(channel)? else { return Ok(None) };
    if let Some(queued) = guild.next_post(channel)?.filter(|_| !thread.is_stalled) {
        return Ok(Some((thread, NextAction::Send(queued.into()))));
    }
    let (mut battle, now) = (ring::load(bot, guild, thread.battle)?, host::now());
    let Some(alarm) = battle.alarm() else {
        guild.drop_if_forgotten(thread.battle)?;
        return Ok(None);
    };
    if excuses.was_cut_off || excuses.is_cut_off && now >= alarm {
        battle.interrupt(Interruption::Delay, now);
    }
    battle.tick(now);
    if now < alarm && battle.alarm() == Some(alarm) {
        return Ok(Some((thread, NextAction::Wait(now.until(alarm)))));
    }
    ring::commit(guild, battle, &thread).map(|()| Some((thread, NextAction::Wait(Duration::ZERO))))
}

/// Tells a thread's battle of an interruption, if the thread has one.
pub fn record_interruption(
    bot: &Bot,
    guild: &Guild,
    channel: ChannelId,
    interruption: Interruption,
) -> Result<(), Fault> {
    let Some(thread) = guild.thread(channel)? else { return Ok(()) };
    let mut battle = ring::load(bot, guild, thread.battle)?;
    battle.interrupt(interruption, host::now());
    let is_stalled = thread.is_stalled || matches!(interruption, Interruption::Stall);
    ring::commit(guild, battle, &Thread { is_stalled, ..thread })?;
    if let Interruption::Loss = interruption {
        guild.forget_thread(channel)?;
        guild.drop_if_forgotten(thread.battle)?;
    }
    Ok(())
}
