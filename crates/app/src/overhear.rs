//! Typing in chat: sheets in the paste channel or with a mention, and orders in a battle's thread or beside its lobby.

use ringside_engine::MessageId;
use ringside_engine::Side;
use ringside_message::Post;
use ringside_referee::Order;
use ringside_referee::plugin::Section;
use ringside_store::GuildTransaction;
use std::time::Duration;

use crate::roster::chat;
use crate::{Answer, Error, Request, Upload, battles, help, lookup};

/// A longer line of chat is not tried as orders.
const MAX_ORDERS_LENGTH: usize = 400;

/// A message in a chat, or an edit of one.
#[derive(Debug, Clone)]
pub struct ChatMessage {
    pub id: MessageId,
    /// Its text and its files, with those of any message that it forwards, and without any mention of the bot.
    pub text: String,
    pub files: Vec<Upload>,
    /// Whether it mentions the bot.
    pub is_addressed: bool,
    pub is_edit: bool,
    /// How long ago its text was first sent. Only an edit or a forward is old.
    pub age: Duration,
}

/// What the bot does in the channel of a message.
#[derive(Default)]
struct ChannelUses {
    /// The channel is a battle's thread.
    is_thread: bool,
    /// The message can reach a battle: it is in the thread, or is a command beside the lobby.
    has_battle: bool,
    is_paste_channel: bool,
}

pub async fn hear(request: Request<'_>, message: ChatMessage) -> Result<Answer, Error> {
    if !message.is_edit {
        request.app.posters.note_chat(request.channel);
    }
    // A message that the bot may not read comes empty.
    if message.text.trim().is_empty() && message.files.is_empty() && !message.is_addressed {
        return Ok(Answer::Nothing);
    }
    let (id, channel) = (request.guild()?, request.channel);
    let text = message.text.trim();
    // A move may stand on a line of its own, in a post of role-play.
    let own_line = text.lines().filter_map(|line| line.trim().strip_prefix('!')).find(|line| line.starts_with("act "));
    let command = text.strip_prefix('!').or(own_line).or(message.is_addressed.then_some(text));
    let is_command = command.is_some();
    // Mere chat gives a guild no file.
    let uses = request.app.with_file(id, move |store| {
        let uses = |guild: &GuildTransaction| {
            let is_thread = guild.thread(channel)?.is_some();
            Ok(ChannelUses {
                is_thread,
                has_battle: is_thread || is_command && !guild.battles_under(channel)?.is_empty(),
                is_paste_channel: guild.settings()?.paste_channel == Some(channel),
            })
        };
        if store.has(id) { store.with(id, uses) } else { Ok(ChannelUses::default()) }
    });
    let ChannelUses { is_thread, has_battle, is_paste_channel } = uses.await?;
    let takes_pastes = is_paste_channel || message.is_addressed;
    let takes_commands = is_command && (has_battle || message.is_addressed);
    // A refusal in public would only add to a flood.
    if !(is_thread || takes_commands || takes_pastes) || request.count().is_err() {
        return Ok(Answer::Nothing);
    }
    let heard = async {
        // An edit does not give an order again.
        if let Some(command) = command.filter(|_| takes_commands && !message.is_edit)
            && let Some(answer) = obey(request, command, has_battle).await?
        {
            return Ok(answer);
        }
        if is_thread && !message.is_edit && !text.starts_with('!') && text.len() <= MAX_ORDERS_LENGTH {
            // With a mention, words that cannot be a sheet were surely meant as a move.
            let is_a_move = message.is_addressed
                && message.files.is_empty()
                && !text.is_empty()
                && !text.contains(|c: char| c.is_numeric() || ":：".contains(c));
            let order = if is_a_move { Order::Act } else { Order::Chat };
            match request.give_order(None, order(text.to_owned())).await {
                Err(Error::Refused(_)) if !is_a_move => {}
                given => return given.map(|_| Answer::Nothing),
            }
        }
        if takes_pastes { chat::overhear(request, &message).await } else { Ok(Answer::Nothing) }
    };
    let heard = heard.await;
    // By now the message is known to be for the bot, so a fault of the bot's gets an answer too.
    match heard {
        Err(fault @ (Error::Store(_) | Error::DamagedBattle(_) | Error::DamagedItem(_) | Error::Panic)) => {
            tracing::warn!("{fault}");
            Ok(Answer::Whisper(help::refusal(&fault.explanation())))
        }
        heard => heard,
    }
}

/// Any other word may be meant for another bot, and gets no answer. A move gets none either, since the story tells it.
pub async fn obey(request: Request<'_>, command: &str, has_battle: bool) -> Result<Option<Answer>, Error> {
    let (word, rest) = first_word(command);
    let play = async |order| request.give_order(None, order).await.map(|_| Answer::Nothing);
    let answer = match &*word {
        "roll" => battles::roll(request, rest),
        _ if !has_battle => return Ok(None),
        "help" => Ok(Answer::public(Post::text(help::ORDERS))),
        "enter" | "join" => {
            let (fighter, side) = split_side(rest);
            battles::order(request, Order::Enter { fighter: fighter.into(), side }).await
        }
        "leave" => play(Order::Leave).await,
        "react" if rest.is_empty() => battles::reactions(request).await,
        "act" | "react" => match (play(Order::Act(rest.into())).await, rest.split_once('\n')) {
            (Err(Error::Refused(_)), Some((first_line, _))) => play(Order::Act(first_line.into())).await,
            (played, _) => played,
        },
        "undo" => play(Order::Undo).await,
        "pass" => play(Order::Act(word.clone())).await,
        "hint" => battles::hint(request, None).await,
        "back" => play(Order::Autopilot(false)).await,
        "status" | "stats" => battles::status(request, None, (!rest.is_empty()).then(|| rest.to_owned())).await,
        "to" | "turnorder" => battles::turn_order(request).await,
        "preset" => battles::order(request, Order::Preset { steps: rest.into(), fighter: None }).await,
        "desc" => lookup::look_up(request, None, Section::Desc.into(), rest).await,
        "item" => lookup::look_up(request, None, Section::Item.into(), rest).await,
        // A sheet that is sent with a mention may begin with its class.
        "class" if !rest.contains([':', '\n']) => lookup::look_up(request, None, Section::Class.into(), rest).await,
        "classes" => lookup::classes(request, None).await,
        _ => return Ok(None),
    };
    answer.map(Some)
}

/// A text's first word in lower case, and the rest.
pub fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_lowercase(), rest.trim())
}

/// Splits `NAME side NUMBER`. Any other text is all name.
pub fn split_side(text: &str) -> (&str, Option<Side>) {
    let split = text.rsplit_once(" side ");
    let split = split.and_then(|(name, number)| Some((name, number.parse::<u8>().ok()?.checked_sub(1)?)));
    split.map_or((text, None), |(name, side)| (name, Some(Side(side))))
}
