//! Typing in chat: templates in the paste channel, and `!` commands in a battle's thread.

use poise::serenity_prelude::Message;
use ringside_engine::Side;

use super::call::Call;
use super::commands::{lookup, play};
use super::{Fault, intake};
use crate::host::Order;
use crate::store::{ChannelId, Guild};

pub async fn hear(call: &Call<'_>, message: &Message) -> Result<(), Fault> {
    let (id, channel) = (call.guild()?, ChannelId(call.channel.get()));
    // Mere chat gives a guild no file.
    let uses = call.bot.filed(id, move |store| {
        let uses = |guild: &Guild| Ok((guild.thread(channel)?.is_some(), guild.paste_channel()? == Some(channel)));
        if store.has(id) { store.with(id, uses) } else { Ok((false, false)) }
    });
    let (has_battle, takes_pastes) = uses.await?;
    let heard = match message.content.trim().strip_prefix('!') {
        // A refusal in public would only add to a flood.
        _ if !(has_battle || takes_pastes) || call.count().is_err() => Ok(()),
        Some(command) if has_battle => obey(call, command).await,
        _ if takes_pastes => intake::overhear(call, message).await,
        _ => Ok(()),
    };
    // Up to here it might have been mere chat, which a fault leaves unanswered.
    heard.map_err(|fault| match fault {
        Fault::Store(_) | Fault::Unreadable(_) | Fault::Panic => {
            tracing::warn!("{fault}");
            Fault::refused(fault.apology())
        }
        fault => fault,
    })
}

/// Any other word may be meant for another bot, and gets no answer.
async fn obey(call: &Call<'_>, command: &str) -> Result<(), Fault> {
    let (word, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
    let rest = rest.trim().to_owned();
    match &*word.to_lowercase() {
        "enter" => {
            let side = |(fighter, number): (&str, &str)| {
                Some((fighter.to_owned(), Side(number.parse::<u8>().ok()?.checked_sub(1)?)))
            };
            let (fighter, side) = rest
                .rsplit_once(" side ")
                .and_then(side)
                .map_or((rest.clone(), None), |(fighter, side)| (fighter, Some(side)));
            play::command(call, Order::Enter { fighter, side }).await
        }
        "status" | "stats" => play::show_status(call, None, Some(rest).filter(|unit| !unit.is_empty())).await,
        "to" | "turnorder" => play::show_turn_order(call).await,
        "preset" => play::command(call, Order::Preset { steps: rest, fighter: None }).await,
        "desc" => lookup::describe(call, &rest, None, None, None).await,
        "item" => lookup::show_item(call, &rest).await,
        "class" => lookup::show_class(call, &rest, None).await,
        "classes" => lookup::show_classes(call, None).await,
        _ => Ok(()),
    }
}
