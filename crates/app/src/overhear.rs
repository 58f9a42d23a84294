//! Typing in chat: sheets in the paste channel or with a mention, and `!` commands in a battle's thread.

use ringside_engine::MessageId;
use ringside_engine::Side;
use ringside_referee::Order;
use ringside_referee::plugin::Section;
use ringside_store::GuildTransaction;
use std::time::Duration;

use crate::roster::chat;
use crate::{Answer, Error, Request, Upload, battles, help, lookup};

/// A message in a chat, or an edit of one.
#[derive(Debug, Clone)]
pub struct ChatMessage {
    pub id: MessageId,
    /// What the chat calls its sender.
    pub author_name: String,
    /// Its text and its files, with those of any message that it forwards, and without any mention of the bot.
    pub text: String,
    pub files: Vec<Upload>,
    /// Whether it mentions the bot.
    pub is_addressed: bool,
    pub is_edit: bool,
    /// How long ago its text was first sent. Only an edit or a forward is old.
    pub age: Duration,
}

pub async fn hear(request: Request<'_>, message: ChatMessage) -> Result<Answer, Error> {
    // A message that the bot may not read comes empty.
    if message.text.trim().is_empty() && message.files.is_empty() && !message.is_addressed {
        return Ok(Answer::Nothing);
    }
    let (id, channel) = (request.guild()?, request.channel);
    // Mere chat gives a guild no file.
    let uses = request.app.with_file(id, move |store| {
        let uses = |guild: &GuildTransaction| {
            Ok((guild.thread(channel)?.is_some(), guild.settings()?.paste_channel == Some(channel)))
        };
        if store.has(id) { store.with(id, uses) } else { Ok((false, false)) }
    });
    let (has_battle, is_paste_channel) = uses.await?;
    let takes_pastes = is_paste_channel || message.is_addressed;
    let heard = match message.text.trim().strip_prefix('!') {
        // A refusal in public would only add to a flood.
        _ if !(has_battle || takes_pastes) || request.count().is_err() => Ok(Answer::Nothing),
        // An edit does not give an order again.
        Some(_) if has_battle && message.is_edit => Ok(Answer::Nothing),
        Some(command) if has_battle => obey(request, command).await,
        _ if takes_pastes => chat::overhear(request, &message).await,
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
