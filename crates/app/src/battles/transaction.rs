//! Finds the battle that a request is about, and changes it in one transaction.

use ringside_engine::stored::{Camp, GuildLibrary, SavedItem};
use ringside_engine::{BattleId, ChannelId, RulesId, UserId};
use ringside_message::Markup;
use ringside_referee::{Games, HostedBattle, Order, QueuedPost, Refusal, Time};
use ringside_store::{GuildTransaction, ItemState, StoreError, Thread};

use super::records;
use crate::access::Access;
use crate::{Denial, Error, Request, forget, outbox};

/// A button names its battle. A command means that of its thread, or the one open under its channel.
pub fn locate(guild: &GuildTransaction, channel: ChannelId, named: Option<BattleId>) -> Result<BattleId, Error> {
    if let Some(id) = named.or(guild.thread(channel)?.map(|thread| thread.battle)) {
        return Ok(id);
    }
    match guild.battles_under(channel)?[..] {
        [id] => Ok(id),
        [] => Err(Denial::NoBattleHere.into()),
        _ => Err(Denial::SeveralBattles.into()),
    }
}

pub fn load(games: &Games, guild: &GuildTransaction, id: BattleId) -> Result<Box<dyn HostedBattle>, Error> {
    let (headline, body) = guild.battle(id)?.ok_or(Denial::BattleGone)?;
    Ok(games.get(&headline.rules)?.resume(id, &body)?)
}

/// Stores a battle and queues its news in one transaction, so nothing is shown that is not stored.
pub fn commit(guild: &GuildTransaction, mut battle: Box<dyn HostedBattle>, thread: &Thread) -> Result<(), Error> {
    let mut news = battle.news(Markup::Markdown, Time::now());
    let has_ended = battle.needs_payout();
    if has_ended {
        let (items, post) = battle.pay_out(&guild.items()?.into());
        let change = guild.begin_change(UserId::KEYBOARD)?;
        for item in items {
            guild.write_item(change, &ItemState { item, is_removed: false })?;
        }
        news.extend(post);
    }
    let headline = battle.headline();
    guild.save_battle(thread.battle, battle.settings().number, &headline, &battle.save())?;
    if has_ended && !headline.players.is_empty() {
        news.extend(records::after(&headline, &guild.played_battles()?).map(QueuedPost::text));
    }
    guild.save_thread(thread)?;
    Ok(guild.queue(thread.channel, &news)?)
}

/// Whether a battle has a fighter or a team of a library's that is not the whole server's.
pub fn draws_on_a_camp(battle: &dyn HostedBattle, library: &GuildLibrary) -> bool {
    let (fighters, teams) = (battle.items(), battle.headline().teams);
    let is_in = |item: &SavedItem| item.id.is_some_and(|id| fighters.contains(&id)) || teams.contains(&item.name);
    library.items.iter().any(|item| item.camp != Camp::Server && is_in(item))
}

/// Gives a battle an order. A guild that has nobody of its own can enter the samples.
pub fn give(
    games: &Games,
    access: &Access,
    battle: &mut dyn HostedBattle,
    order: Order,
    library: &GuildLibrary,
) -> Result<String, Error> {
    let game = games.get(&battle.headline().rules)?;
    let samples = if order.names_entrants() { game.samples(library) } else { None };
    let mut attempt = |library| battle.order(access.caller(), order.clone(), library, Time::now());
    match (attempt(library), &samples) {
        (Err(first), Some(samples)) => attempt(&samples.library).map_err(|why| {
            if matches!(why, Refusal::Game(_) | Refusal::Unknown(_)) && why != first {
                Denial::OnlySamples(why).into()
            } else {
                why.into()
            }
        }),
        (answer, _) => Ok(answer?),
    }
}

/// Returns what to tell the caller, and the thread that may have posts to send. An order also wakes a thread that had
/// stalled, unless it ends the battle from outside.
fn carry_out(
    games: &Games,
    access: &Access,
    id: BattleId,
    order: Order,
    given_in: ChannelId,
) -> Result<(String, Option<ChannelId>), Error> {
    let guild = access.guild;
    let thread = guild.thread_of(id)?;
    let is_end = matches!(order, Order::End(_));
    let may_shelve = is_end && access.caller().is_manager;
    let mut battle = match load(games, guild, id) {
        Err(Error::DamagedBattle(_) | Error::Store(StoreError::Damaged(_))) if may_shelve => {
            guild.shelve_battle(id)?;
            return Ok(("That battle could not be read, and is put away.".into(), None));
        }
        battle => battle?,
    };
    let is_over = battle.alarm().is_none();
    let thread = thread.filter(|thread| !is_over || thread.is_stalled).ok_or(Refusal::Over)?;
    let is_given_up = is_end && thread.is_stalled && given_in != thread.channel;
    let thread = Thread { is_stalled: false, ..thread };
    if is_over {
        guild.save_thread(&thread)?;
        return Ok(("That battle is over. Any posts that were held up follow.".into(), Some(thread.channel)));
    }
    let library = if order.needs_library() { access.library()? } else { GuildLibrary::default() };
    if access.is_referee() {
        battle.trust(access.caller().id);
    }
    let answer = give(games, access, &mut *battle, order, &library)?;
    if draws_on_a_camp(&*battle, &library) {
        guild.confine_battle(id, thread.parent)?;
    }
    commit(guild, battle, &thread)?;
    if is_given_up {
        guild.forget_thread(thread.channel)?;
        forget::finish(games, guild, id)?;
    }
    Ok((answer, Some(thread.channel)))
}

impl Request<'_> {
    /// The rules of the battle that a command here would mean.
    pub(crate) async fn local_rules(self) -> Option<RulesId> {
        let channel = self.channel;
        let battle = self.transact(move |access| Ok(access.guild.battle(locate(access.guild, channel, None)?)?));
        battle.await.ok()?.map(|(headline, _)| headline.rules)
    }

    /// Looks at a battle, outside the guild's transaction and off the async runtime.
    pub(crate) async fn read_battle<T: Send + 'static>(
        self,
        named: Option<BattleId>,
        look: impl FnOnce(&dyn HostedBattle) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let (games, channel) = (self.app.games, self.channel);
        let battle =
            self.transact(move |access| load(games, access.guild, locate(access.guild, channel, named)?)).await?;
        self.app.work(move || look(&*battle)).await?
    }

    /// Returns what to tell the caller, in plain text.
    pub(crate) async fn give_order(self, named: Option<BattleId>, order: Order) -> Result<String, Error> {
        let (games, channel) = (self.app.games, self.channel);
        let done = self.transact(move |access| {
            let id = locate(access.guild, channel, named)?;
            tracing::Span::current().record("battle", id.0);
            carry_out(games, access, id, order, channel)
        });
        let (answer, thread) = done.await?;
        outbox::wake(self.app, self.guild()?, thread.unwrap_or(channel), true);
        Ok(answer)
    }
}
