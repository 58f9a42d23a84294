//! What a thread's courier does next, as the store has it.

use std::time::Duration;

use super::{Bot, Fault, ring};
use crate::host::{self, Cue, Mishap};
use crate::store::{ChannelId, Guild, Queued, Thread};

/// Why a player's clock should not have been running.
#[derive(Clone, Copy)]
pub struct Excuses {
    /// The posts were late, or the gateway has been away.
    pub was_cut_off: bool,
    pub is_cut_off: bool,
}

pub enum Errand {
    Send(Box<Queued<Cue>>),
    Wait(Duration),
}

/// None if there is nothing left to do. A battle goes on only when all of it has been told, so where Discord is slow
/// it slows down and never falls behind.
pub fn next(bot: &Bot, guild: &Guild, channel: ChannelId, excuses: Excuses) -> Result<Option<(Thread, Errand)>, Fault> {
    let Some(thread) = guild.thread(channel)? else { return Ok(None) };
    if let Some(queued) = guild.next_post(channel)?.filter(|_| !thread.is_stalled) {
        return Ok(Some((thread, Errand::Send(queued.into()))));
    }
    let (mut battle, now) = (ring::load(bot, guild, thread.battle)?, host::now());
    let Some(alarm) = battle.alarm() else {
        guild.drop_if_forgotten(thread.battle)?;
        return Ok(None);
    };
    if excuses.was_cut_off || excuses.is_cut_off && now >= alarm {
        battle.befall(Mishap::Delay, now);
    }
    battle.tick(now);
    if now < alarm && battle.alarm() == Some(alarm) {
        return Ok(Some((thread, Errand::Wait(now.until(alarm)))));
    }
    ring::commit(guild, battle, &thread).map(|()| Some((thread, Errand::Wait(Duration::ZERO))))
}

/// Tells a thread's battle of a mishap, if the thread has one.
pub fn record_mishap(bot: &Bot, guild: &Guild, channel: ChannelId, mishap: Mishap) -> Result<(), Fault> {
    let Some(thread) = guild.thread(channel)? else { return Ok(()) };
    let mut battle = ring::load(bot, guild, thread.battle)?;
    battle.befall(mishap, host::now());
    let is_stalled = thread.is_stalled || matches!(mishap, Mishap::Stall);
    ring::commit(guild, battle, &Thread { is_stalled, ..thread })?;
    if let Mishap::Loss = mishap {
        guild.forget_thread(channel)?;
        guild.drop_if_forgotten(thread.battle)?;
    }
    Ok(())
}
