//! What a thread's task does next, as the store has it.

use std::time::Duration;

use ringside_engine::ChannelId;
use ringside_referee::{Games, Interruption, QueuedPost, Time};
use ringside_store::{GuildTransaction, OutboxEntry, Thread};

use crate::battles::transaction;
use crate::{Error, forget};

/// Why a player's clock should not have been running.
#[derive(Clone, Copy)]
pub struct Outages {
    /// The posts were late, or the connection has been away.
    pub was_cut_off: bool,
    /// It is known only right after a [`NextAction::CheckLine`].
    pub is_cut_off: Option<bool>,
}

/// What a thread's task does next.
pub enum NextAction {
    Send(Box<OutboxEntry<QueuedPost>>),
    Wait(Duration),
    /// A player's time is up, which counts only if a move of theirs would have reached the bot.
    CheckLine,
}

/// None if there is nothing left to do. A battle goes on only when all of it has been told, so where the chat is slow
/// it slows down and never falls behind.
pub fn next(
    games: &Games,
    guild: &GuildTransaction,
    channel: ChannelId,
    outages: Outages,
) -> Result<Option<(Thread, NextAction)>, Error> {
    let Some(thread) = guild.thread(channel)? else { return Ok(None) };
    if !thread.is_stalled
        && let Some(queued) = guild.next_post(channel)?
    {
        return Ok(Some((thread, NextAction::Send(queued.into()))));
    }
    let (mut battle, now) = (transaction::load(games, guild, thread.battle)?, Time::now());
    let Some(alarm) = battle.alarm() else {
        guild.save_thread(&Thread { opened_by: None, ..thread })?;
        forget::finish(games, guild, thread.battle)?;
        return Ok(None);
    };
    let is_time_up = now >= alarm && battle.settings().asked.is_some();
    if is_time_up && !outages.was_cut_off && outages.is_cut_off.is_none() {
        return Ok(Some((thread, NextAction::CheckLine)));
    }
    if outages.was_cut_off || is_time_up && outages.is_cut_off == Some(true) {
        battle.interrupt(Interruption::Delay, now);
    }
    battle.tick(now);
    if now < alarm && battle.alarm() == Some(alarm) && !battle.has_news() {
        return Ok(Some((thread, NextAction::Wait(now.until(alarm)))));
    }
    transaction::commit(guild, battle, &thread).map(|()| Some((thread, NextAction::Wait(Duration::ZERO))))
}

/// Tells a thread's battle of an interruption, if the thread has one.
pub fn record_interruption(
    games: &Games,
    guild: &GuildTransaction,
    channel: ChannelId,
    interruption: Interruption,
) -> Result<(), Error> {
    let Some(thread) = guild.thread(channel)? else { return Ok(()) };
    let mut battle = transaction::load(games, guild, thread.battle)?;
    battle.interrupt(interruption, Time::now());
    let is_stalled = match interruption {
        Interruption::Stall => true,
        Interruption::Recovery => false,
        _ => thread.is_stalled,
    };
    transaction::commit(guild, battle, &Thread { is_stalled, ..thread })?;
    if let Interruption::Loss = interruption {
        guild.forget_thread(channel)?;
        forget::finish(games, guild, thread.battle)?;
    }
    Ok(())
}
