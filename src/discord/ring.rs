//! Finds the battle that a call is about, and carries orders to it.

use std::sync::Arc;

use ringside_engine::Rules;

use super::call::Call;
use super::{Bot, Fault, courier};
use crate::host::{self, HostedBattle, Order};
use crate::referee::Refusal;
use crate::roster::{Caller, Roster};
use crate::store::{BattleId, ChannelId, Guild, GuildId, StoreError, Thread};
use crate::view::Markup;

/// A button names its battle. A command means that of its thread, or the one open under its channel.
fn locate(guild: &Guild, channel: ChannelId, named: Option<BattleId>) -> Result<BattleId, Fault> {
    if let Some(id) = named.or(guild.thread(channel)?.map(|thread| thread.battle)) {
        return Ok(id);
    }
    match guild.battles_under(channel)?[..] {
        [id] => Ok(id),
        [] => Err(Fault::refused(
            "there is no battle here. Use this in a battle's thread, or start one with /battle open",
        )),
        _ => Err(Fault::refused("more than one battle is open here, so use this in the thread of yours")),
    }
}

pub fn load(bot: &Bot, guild: &Guild, id: BattleId) -> Result<Box<dyn HostedBattle>, Fault> {
    let missing = || Fault::refused(format!("this server has no battle {}. /battle history lists them", id.0));
    let (headline, body) = guild.battle(id)?.ok_or_else(missing)?;
    Ok(host::load(&bot.glossary, id, headline.rules, &body)?)
}

/// Stores a battle and queues its news in one transaction, so nothing is shown that is not stored.
pub fn commit(guild: &Guild, mut battle: Box<dyn HostedBattle>, thread: &Thread) -> Result<(), Fault> {
    let mut news = battle.news(Markup::Discord, host::now());
    if battle.is_owing() {
        let (kept, queued_post) = battle.settle(&guild.roster()?);
        kept.iter().try_for_each(|kept| guild.keep(kept, Caller { id: kept.owner, is_manager: false }))?;
        news.extend(queued_post);
    }
    guild.save_battle(thread.battle, &battle.headline(), &battle.save())?;
    guild.save_thread(thread)?;
    Ok(guild.queue(thread.channel, &news)?)
}

impl Bot {
    /// Looks at a battle, outside the guild's transaction and off the async runtime.
    pub(super) async fn read_battle<T: Send + 'static>(
        self: &Arc<Self>,
        guild: GuildId,
        (channel, named): (ChannelId, Option<BattleId>),
        look: impl FnOnce(&dyn HostedBattle) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let bot = Arc::clone(self);
        let battle = self.stored(guild, move |guild| load(&bot, guild, locate(guild, channel, named)?)).await?;
        self.work(move |_| look(&*battle)).await?
    }
}

impl Call<'_> {
    /// Those of the battle that a command here would mean.
    pub async fn local_rules(&self) -> Option<Rules> {
        let channel = ChannelId(self.channel.get());
        self.stored(move |guild| Ok(guild.battle(locate(guild, channel, None)?)?))
            .await
            .ok()?
            .map(|(headline, _)| headline.rules)
    }

    pub async fn read_battle<T: Send + 'static>(
        &self,
        named: Option<BattleId>,
        look: impl FnOnce(&dyn HostedBattle) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        self.bot.read_battle(self.guild()?, (ChannelId(self.channel.get()), named), look).await
    }

    /// Returns what to tell the caller, in plain text. An order also wakes a thread that had stalled.
    pub async fn order(&self, named: Option<BattleId>, order: Order) -> Result<String, Fault> {
        let (bot, viewer, channel) = (Arc::clone(self.bot), self.viewer(), ChannelId(self.channel.get()));
        let (answer, channel) = self
            .stored(move |guild| {
                let id = locate(guild, channel, named)?;
                tracing::Span::current().record("battle", id.0);
                let (thread, is_end) = (guild.thread_of(id)?, matches!(order, Order::End(_)));
                let mut battle = match load(&bot, guild, id) {
                    Err(Fault::Unreadable(_) | Fault::Store(StoreError::Damaged(_)))
                        if is_end && viewer.caller.is_manager =>
                    {
                        guild.shelve_battle(id)?;
                        return Ok(("That battle could not be read, and is put away.".into(), channel));
                    }
                    battle => battle?,
                };
                let thread =
                    thread.filter(|thread| battle.alarm().is_some() || thread.is_stalled).ok_or(Refusal::Over)?;
                if battle.alarm().is_none() {
                    guild.save_thread(&Thread { is_stalled: false, ..thread })?;
                    return Ok(("That battle is over. Any posts that were held up follow.".into(), thread.channel));
                }
                let roster = if order.needs_roster() { guild.roster_for(&viewer)? } else { Roster::default() };
                let answer = battle.order(viewer.caller, order, &roster, host::now())?;
                commit(guild, battle, &Thread { is_stalled: false, ..thread })?;
                Ok((answer, thread.channel))
            })
            .await?;
        courier::wake(self.bot, self.guild()?, channel, true);
        Ok(answer)
    }
}
