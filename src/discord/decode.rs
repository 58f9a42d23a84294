//! A second try at the events that serenity could not decode, which it would pass over in silence.

use poise::serenity_prelude::{Event, UnknownEvent};
use serde::Deserialize;
use serde_json::Value;

/// The parts of a user or a member that serenity reads more strictly than Discord's schema. The bot needs none of them.
const COSMETICS: [&str; 3] = ["avatar_decoration_data", "collectibles", "primary_guild"];

/// Returns the event as it reads without its cosmetics, or why it still does not. An event that the bot has no use for
/// gives `None`.
pub fn again(UnknownEvent { kind, value, .. }: &UnknownEvent) -> Option<serde_json::Result<Event>> {
    let mut value = value.clone();
    remove_cosmetics(&mut value);
    Some(match kind.as_str() {
        "READY" => Deserialize::deserialize(value).map(Event::Ready),
        "INTERACTION_CREATE" => Deserialize::deserialize(value).map(Event::InteractionCreate),
        "MESSAGE_CREATE" => Deserialize::deserialize(value).map(Event::MessageCreate),
        "MESSAGE_UPDATE" => Deserialize::deserialize(value).map(Event::MessageUpdate),
        "THREAD_UPDATE" => Deserialize::deserialize(value).map(Event::ThreadUpdate),
        "THREAD_DELETE" => Deserialize::deserialize(value).map(Event::ThreadDelete),
        "CHANNEL_DELETE" => Deserialize::deserialize(value).map(Event::ChannelDelete),
        "GUILD_CREATE" => Deserialize::deserialize(value).map(Event::GuildCreate),
        "GUILD_UPDATE" => Deserialize::deserialize(value).map(Event::GuildUpdate),
        "GUILD_DELETE" => Deserialize::deserialize(value).map(Event::GuildDelete),
        "GUILD_ROLE_CREATE" => Deserialize::deserialize(value).map(Event::GuildRoleCreate),
        "GUILD_ROLE_UPDATE" => Deserialize::deserialize(value).map(Event::GuildRoleUpdate),
        _ => return None,
    })
}

fn remove_cosmetics(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, _| !COSMETICS.contains(&name.as_str()));
            fields.values_mut().for_each(remove_cosmetics);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_cosmetics),
        _ => {}
    }
}
