//! **Rematch**: the referee's tap opens a lobby like that of a finished battle, and each tap enters its player as before.
//!
//! Nobody is entered on somebody else's word, since a sheet may be private and a character has something at stake.

use ringside_engine::{BattleId, BattleSeed, ChannelId};
use ringside_message::{Markup, Post};
use ringside_referee::battle::{BattleSettings, Phase};
use ringside_referee::{Games, Pace, Refusal, Time};
use ringside_store::GuildTransaction;

use super::open::{new_battle, open_lobby};
use super::{threads, transaction};
use crate::{Answer, Error, Request, help};

/// The lobby of a battle's rematch, if one is open in a channel or under it.
fn open_rematch(
    games: &Games,
    guild: &GuildTransaction,
    channel: ChannelId,
    earlier: BattleId,
) -> Result<Option<BattleId>, Error> {
    let own = guild.thread(channel)?.map(|thread| thread.battle);
    for id in own.into_iter().chain(guild.battles_under(channel)?) {
        let battle = transaction::load(games, guild, id)?;
        if battle.settings().rematch_of == Some(earlier) && battle.settings().phase == Phase::Lobby {
            return Ok(Some(id));
        }
    }
    Ok(None)
}

pub async fn rematch(request: Request<'_>, earlier: BattleId) -> Result<Answer, Error> {
    let (games, channel, caller) = (request.app.games, request.channel, request.caller());
    let found = request.transact(move |access| {
        let battle = transaction::load(games, access.guild, earlier)?;
        access.allow(&battle.headline().rules)?;
        Ok((battle, open_rematch(games, access.guild, channel, earlier)?))
    });
    let (battle, lobby) = found.await?;
    let own_entries = battle.same_entries(Some(caller.id));
    if let Some(lobby) = lobby {
        let mut answer = Err(Refusal::NotInRematch.into());
        if request.read_battle(Some(lobby), move |lobby| Ok(lobby.has_player(caller.id))).await? {
            return Ok(Answer::private(Post::text("You have entered already.")));
        }
        for order in own_entries {
            answer = Ok(request.give_order(Some(lobby), order).await?);
        }
        return answer.map(|answer| Answer::private(Post::text(Markup::Markdown.text(&answer))));
    }

    // A refusal has to come before the reply is made public.
    let trial = BattleSettings::new(caller.id, Pace::default(), None, Time::now());
    battle.rematch(caller, earlier, BattleSeed::fresh_sealed(), trial)?;
    threads::prepare(request).await?;
    let (id, settings) = new_battle(request, Pace::default(), None).await?;
    let lobby = battle.rematch(caller, id, BattleSeed::fresh_sealed(), settings)?;
    let orders = battle.same_entries(None).into_iter().chain(own_entries);
    open_lobby(request, id, lobby).await?;
    let mut refusal = None;
    for order in orders {
        match request.give_order(Some(id), order).await {
            Err(Error::Refused(why)) => refusal = Some(why),
            given => _ = given?,
        }
    }
    Ok(refusal.map_or(Answer::Nothing, |why| {
        Answer::Whisper(help::refusal(&format!("not everybody could enter again: {why}")))
    }))
}
