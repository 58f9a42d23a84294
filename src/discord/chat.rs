//! Discord's messages and edits as what the bot overhears.

use std::time::Duration;

use itertools::Itertools;
use poise::serenity_prelude::{self as serenity, Timestamp};
use ringside_app::Upload;
use ringside_app::overhear::ChatMessage;
use ringside_engine::MessageId;

use super::call::upload;

/// Discord also reports an update when a message is pinned or its link unfurls. The time of its last edit is then old.
const FRESH_EDIT_SECONDS: i64 = 60;

/// A message's own text and files, and then those of what it forwards.
pub fn text_and_files(message: &serenity::Message) -> (String, Vec<Upload>) {
    let forwarded = message.message_snapshots.iter().map(|original| (&original.content, &original.attachments));
    let parts = [(&message.content, &message.attachments)].into_iter().chain(forwarded).collect_vec();
    let text = parts.iter().map(|(text, _)| text).filter(|text| !text.is_empty()).join("\n");
    (text, parts.into_iter().flat_map(|(_, files)| files).map(upload).collect())
}

/// The message as it stands after an update, if its sender has just edited it.
pub fn edited(update: &serenity::MessageUpdateEvent) -> Option<serenity::Message> {
    let seconds_ago = Timestamp::now().unix_timestamp() - update.edited_timestamp?.unix_timestamp();
    if seconds_ago > FRESH_EDIT_SECONDS || update.author.is_none() {
        return None;
    }
    let mut message = serenity::Message::default();
    update.apply_to_message(&mut message);
    Some(message)
}

pub fn overheard(message: &serenity::Message, bot: serenity::UserId) -> ChatMessage {
    let (text, files) = text_and_files(message);
    let mentions = [format!("<@{bot}>"), format!("<@!{bot}>")];
    let first_sent = message.message_snapshots.first().map_or(message.timestamp, |original| original.timestamp);
    let seconds = message.edited_timestamp.unwrap_or(message.timestamp).unix_timestamp() - first_sent.unix_timestamp();
    ChatMessage {
        id: MessageId(message.id.get()),
        is_addressed: mentions.iter().any(|mention| message.content.contains(mention)),
        text: mentions.iter().fold(text, |text, mention| text.replace(mention, "")),
        files,
        is_edit: message.edited_timestamp.is_some(),
        age: Duration::from_secs(seconds.try_into().unwrap_or(0)),
    }
}
