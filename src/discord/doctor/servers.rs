//! Connects to the gateway as the bot does, and looks at its permissions in each server.

use std::collections::HashSet;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{ChannelType, Event, Guild, Permissions, UserId};
use ringside_message::figures::counted;
use tokio::sync::mpsc;

use super::Finding;
use crate::discord::login::{ServeError, invite_link, missing_permissions};
use crate::discord::{Discord, decode};

/// How long to wait for the next shard or server.
const PATIENCE: Duration = Duration::from_secs(20);

pub async fn examine(discord: &Discord, report: &mut dyn FnMut(Finding)) -> Result<(), ServeError> {
    let (deliver, mut deliveries) = mpsc::unbounded_channel();
    let mut gateway = pin!(Arc::clone(&discord.gateway).run(deliver));
    let mut silence = pin!(tokio::time::sleep(PATIENCE));
    let (mut connected, mut listed, mut seen, mut fine) = (HashSet::new(), HashSet::new(), HashSet::new(), 0_u64);
    while connected.len() < discord.gateway.shards.len() || !listed.is_subset(&seen) {
        let delivery = tokio::select! {
            refusal = &mut gateway => return Err(refusal),
            Some(delivery) = deliveries.recv() => delivery,
            () = &mut silence => break,
        };
        let event = match delivery.event {
            Event::Unknown(unknown) => decode::again(&unknown).and_then(Result::ok),
            event => Some(event),
        };
        match event {
            Some(Event::Ready(event)) if connected.insert(delivery.context.shard_id) => {
                listed.extend(event.ready.guilds.iter().map(|guild| guild.id));
            }
            Some(Event::GuildCreate(event)) if seen.insert(event.guild.id) => match fault(&event.guild, discord.user) {
                Some(fault) => report(Finding::Fault(fault)),
                None => fine += 1,
            },
            _ => continue,
        }
        silence.set(tokio::time::sleep(PATIENCE));
    }

    if connected.len() < discord.gateway.shards.len() {
        let advice =
            "the gateway does not answer. Let the bot open websockets to *.discord.gg on port 443, with no proxy";
        report(Finding::Fault(advice.into()));
        return Ok(());
    }
    report(Finding::Fine(format!(
        "the gateway takes the bot and its intents, on {}",
        counted(connected.len() as u64, "shard")
    )));
    for guild in listed.difference(&seen) {
        report(Finding::Fault(format!("Discord sent nothing readable about the server {guild}. Try again later")));
    }
    if listed.is_empty() {
        report(Finding::Fault(format!("the bot is in no server. Invite it with {}", invite_link(discord.application))));
    } else if fine > 0 {
        report(Finding::Fine(format!("the bot has a channel with all its permissions in {}", counted(fine, "server"))));
    }
    Ok(())
}

/// A server may keep the bot to some of its channels, so one in which it has everything is enough.
fn fault(guild: &Guild, bot: UserId) -> Option<String> {
    let server = format!("{} ({})", guild.name, guild.id);
    let Some(member) = guild.members.get(&bot) else {
        return Some(format!("Discord does not list the bot in {server}"));
    };
    let channels =
        guild.channels.values().filter(|channel| matches!(channel.kind, ChannelType::Text | ChannelType::News));
    let missing =
        channels.map(|channel| missing_permissions(guild.user_permissions_in(channel, member), Permissions::all()));
    match missing.min_by_key(Vec::len) {
        Some(fewest) if fewest.is_empty() => None,
        Some(fewest) => Some(format!(
            "in {server} the bot lacks {}. Grant that to its role under Server Settings, Roles, and in the channel's own permissions",
            fewest.join(", ")
        )),
        None => Some(format!("{server} has no text channel. Make one for battles")),
    }
}
