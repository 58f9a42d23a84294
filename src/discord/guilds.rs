//! Guilds as they come and go: their battles are taken up, and their data outlasts the bot only for a while.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::Ready;

use super::{Bot, Fault, courier};
use crate::store::GuildId;

const SWEEP: Duration = Duration::from_secs(6 * 60 * 60);

async fn on_file(bot: &Arc<Bot>) -> Vec<GuildId> {
    let guilds = bot.work(|bot| bot.store.guilds()).await.and_then(|guilds| Ok(guilds?));
    guilds.inspect_err(|why| tracing::error!("{why}")).unwrap_or_default()
}

fn report(guild: GuildId, result: Result<(), Fault>) {
    result.unwrap_or_else(|why| tracing::error!(guild = guild.0, "{why}"));
}

pub async fn note_membership(bot: &Arc<Bot>, guild: GuildId, is_member: bool) {
    report(guild, bot.filed(guild, move |store| Ok(store.note_membership(guild, is_member)?)).await);
}

/// A shard has connected. Its list of guilds also shows which removed the bot while it was away.
pub async fn roll_call(bot: &Arc<Bot>, ready: &Ready) {
    let members = HashSet::<_>::from_iter(ready.guilds.iter().map(|guild| GuildId(guild.id.get())));
    let is_own = |&guild: &GuildId| ready.shard.is_none_or(|shard| shard.id == bot.gateway.shard_of(guild));
    for guild in on_file(bot).await.into_iter().filter(is_own) {
        note_membership(bot, guild, members.contains(&guild)).await;
        if members.contains(&guild) {
            report(guild, courier::resume(bot, guild).await);
        }
    }
}

pub async fn sweep(bot: Arc<Bot>) {
    loop {
        tokio::time::sleep(SWEEP).await;
        for guild in on_file(&bot).await {
            if bot.gateway.hears(guild).await {
                report(guild, bot.filed(guild, move |store| Ok(store.expire(guild)?)).await);
            }
        }
    }
}
