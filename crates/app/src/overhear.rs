//! Typing in chat: templates in the paste channel, and `!` commands in a battle's thread.

use ringside_engine::Side;
use ringside_referee::Order;
use ringside_referee::plugin::Section;
use ringside_store::GuildTransaction;

use crate::roster::pastes;
use crate::{Answer, Error, Request, Upload, battles, help, lookup};

pub async fn hear(request: Request<'_>, text: &str, files: &[Upload]) -> Result<Answer, Error> {
    let (id, channel) = (request.guild()?, request.channel);
    // Mere chat gives a guild no file.
    let uses = request.app.with_file(id, move |store| {
        let uses = |guild: &GuildTransaction| {
            Ok((guild.thread(channel)?.is_some(), guild.settings()?.paste_channel == Some(channel)))
        };
        if store.has(id) { store.with(id, uses) } else { Ok((false, false)) }
    });
    let (has_battle, takes_pastes) = uses.await?;
    let heard = match text.trim().strip_prefix('!') {
        // A refusal in public would only add to a flood.
        _ if !(has_battle || takes_pastes) || request.count().is_err() => Ok(Answer::Nothing),
        Some(command) if has_battle => obey(request, command).await,
        _ if takes_pastes => pastes::overhear(request, text, files).await,
        _ => Ok(Answer::Nothing),
    };
    // By now the message is known to be for the bot, so a fault of the bot's gets an answer too.
    match heard {
        Err(fault @ (Error::Store(_) | Error::DamagedBattle(_) | Error::DamagedItem(_) | Error::Panic)) => {
            tracing::warn!("{fault}");
            Ok(Answer::Whisper(help::refusal(&fault.explanation())))
        }
        heard => heard,
    }
}

/// Any other word may be meant for another bot, and gets no answer.
async fn obey(request: Request<'_>, command: &str) -> Result<Answer, Error> {
    let (word, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
    let rest = rest.trim();
    match &*word.to_lowercase() {
        "enter" => {
            let (fighter, side) = split_side(rest).map_or((rest, None), |(fighter, side)| (fighter, Some(side)));
            battles::order(request, Order::Enter { fighter: fighter.into(), side }).await
        }
        "status" | "stats" => battles::status(request, None, (!rest.is_empty()).then(|| rest.to_owned())).await,
        "to" | "turnorder" => battles::turn_order(request).await,
        "preset" => battles::order(request, Order::Preset { steps: rest.into(), fighter: None }).await,
        "desc" => lookup::look_up(request, None, Section::Desc.into(), rest).await,
        "item" => lookup::look_up(request, None, Section::Item.into(), rest).await,
        "class" => lookup::look_up(request, None, Section::Class.into(), rest).await,
        "classes" => lookup::classes(request, None).await,
        _ => Ok(Answer::Nothing),
    }
}

/// Splits `NAME side NUMBER`.
fn split_side(text: &str) -> Option<(&str, Side)> {
    let (fighter, number) = text.rsplit_once(" side ")?;
    Some((fighter, Side(number.parse::<u8>().ok()?.checked_sub(1)?)))
}
