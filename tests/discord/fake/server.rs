//! The members of a server, who talk to the bot.

use std::ops::Deref;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{BOT, Fake, PERMISSIONS, Process, Sent, World, member, message, role, user};

pub const GENERAL: u64 = 10;
pub const MANAGER: u64 = 20;
pub const ROLE: u64 = 30;
pub const PRIVATE_THREAD: u64 = 12;
/// An acknowledgement that takes this long may be only the bot's guard of its deadline, with the answer still to come.
const SLOW: Duration = Duration::from_millis(1_500);

#[derive(Clone)]
pub struct Server {
    fake: Fake,
    pub guild: u64,
    pub permissions: u64,
    /// Who has [`ROLE`].
    pub trusted: Vec<u64>,
}

impl Deref for Server {
    type Target = Fake;

    fn deref(&self) -> &Fake {
        &self.fake
    }
}

fn command(path: &str, options: Value) -> Value {
    let (name, options) = match path.split_once(' ') {
        Some((name, subcommand)) => (name, json!([{ "name": subcommand, "type": 1, "options": options }])),
        None => (path, options),
    };
    json!({ "id": "1", "name": name, "type": 1, "options": options })
}

impl Server {
    /// With a bot that has yet to be launched.
    pub async fn new() -> (Self, Process) {
        let fake = Fake::start().await;
        (Self { fake: fake.clone(), guild: 1, permissions: PERMISSIONS, trusted: Vec::new() }, Process::new(&fake))
    }

    pub async fn start() -> (Self, Process) {
        let (server, mut bot) = Self::new().await;
        bot.launch().await;
        (server, bot)
    }

    /// Another server with the same bot.
    pub fn other(&self, guild: u64) -> Self {
        self.world(|world| world.guilds.push(guild));
        Self { guild, ..self.clone() }
    }

    /// A channel's messages as a reader would find them now.
    pub fn posts(&self, channel: u64) -> Vec<Sent> {
        self.world(|world| world.shown(channel))
    }

    /// The first post or edit in a channel, after a message, that holds some text.
    pub async fn post(&self, channel: u64, after: u64, text: &str) -> Sent {
        self.until(|world| world.at(channel).find(|sent| sent.id > after && sent.text().contains(text)).cloned()).await
    }

    /// The thread that is opened as this one in order, counted from 1.
    pub async fn thread(&self, count: usize) -> u64 {
        self.until(|world| world.threads.get(count - 1).copied()).await
    }

    /// The thread that hangs from a reply.
    pub fn thread_of(&self, reply: &Sent) -> u64 {
        self.world(|world| world.at(&reply.place).map(|sent| sent.id).find(|id| world.threads.contains(id)))
            .unwrap_or_else(|| panic!("no thread: {}", reply.text()))
    }

    fn member(&self, id: u64) -> Value {
        let mut member = member(id, if self.trusted.contains(&id) { &[ROLE] } else { &[] });
        member["permissions"] = if id == MANAGER { "32" } else { "0" }.into();
        member
    }

    /// Returns the interaction's id. Its token is `token` and that.
    pub fn send(&self, user: u64, channel: u64, kind: u8, data: Value) -> u64 {
        let id = self.world(World::next_id);
        self.world(|world| world.asked_at.insert(format!("token{id}"), Instant::now()));
        let channel_kind = match channel {
            GENERAL => 0,
            PRIVATE_THREAD => 12,
            _ => 11,
        };
        let interaction = json!({
            "id": id.to_string(), "application_id": BOT.to_string(), "type": kind, "data": data, "token": format!("token{id}"),
            "guild_id": self.guild.to_string(), "channel_id": channel.to_string(), "member": self.member(user),
            "channel": { "id": channel.to_string(), "type": channel_kind },
            "message": message(1, BOT, ""), "app_permissions": self.permissions.to_string(), "locale": "en-US",
            "entitlements": [], "attachment_size_limit": 10_485_760, "version": 1,
        });
        self.dispatch(self.guild, "INTERACTION_CREATE", interaction);
        id
    }

    /// A bare acknowledgement or a form has the response's data as its body.
    pub async fn reply(&self, interaction: u64) -> Sent {
        let token = format!("token{interaction}");
        self.until(|world| {
            let (kind, response) = world.responses.get(&token)?;
            let may_be_held = *kind == 6 && response.at - world.asked_at[&token] >= SLOW;
            let bare = (matches!(kind, 6 | 8 | 9) && !may_be_held).then_some(response);
            let given_up = (may_be_held && response.at.elapsed() > 10 * SLOW).then_some(response);
            let mut sent = bare.or(world.at(&token).find(|sent| !sent.is_progress())).or(given_up)?.clone();
            // An edit keeps the audience of its message.
            let earlier = [response].into_iter().chain(world.at(&token).take_while(|earlier| earlier.id <= sent.id));
            let flags = earlier.map(|sent| &sent.body["flags"]).filter(|flags| !flags.is_null()).last();
            sent.body["flags"] = flags.cloned().unwrap_or_default();
            Some(sent)
        })
        .await
    }

    pub async fn interact(&self, user: u64, channel: u64, kind: u8, data: Value) -> Sent {
        self.reply(self.send(user, channel, kind, data)).await
    }

    /// An option is a plain value, or `{"user": id}`, `{"channel": id}`, `{"role": id}` or `{"file": text}`.
    pub fn type_in(&self, author: u64, channel: u64, path: &str, options: Value) -> u64 {
        let mut resolved = json!({});
        let option = |(name, value): (&String, &Value)| {
            let (kind, value) = match value.as_object().and_then(|object| object.iter().next()) {
                Some((kind, value)) => self.resolve(kind, value, &mut resolved),
                None => (if value.is_string() { 3 } else { 4 + u8::from(value.is_boolean()) }, value.clone()),
            };
            json!({ "name": name, "type": kind, "value": value })
        };
        let mut data = command(path, options.as_object().unwrap().iter().map(option).collect());
        data["resolved"] = resolved;
        self.send(author, channel, 2, data)
    }

    /// Uploads a file, for a message or for an option `{"attachment": …}`.
    pub fn attachment(&self, name: &str, kind: &str, bytes: Vec<u8>) -> Value {
        let size = bytes.len();
        let url = self.world(|world| {
            world.uploads.push(bytes);
            format!("https://discord.com/uploads/{}", world.uploads.len() - 1)
        });
        json!({ "id": "1", "filename": name, "content_type": kind, "size": size, "url": url, "proxy_url": url })
    }

    fn resolve(&self, kind: &str, value: &Value, resolved: &mut Value) -> (u8, Value) {
        let id = value.as_u64().unwrap_or(1);
        let (number, list, mut entry) = match (kind, value.as_str()) {
            ("user", _) => (6, "users", user(id)),
            ("channel", _) => (7, "channels", json!({ "name": "sheets", "type": 0 })),
            ("file", Some(text)) => (11, "attachments", self.attachment("upload.txt", "text/plain", text.into())),
            ("attachment", _) => (11, "attachments", value.clone()),
            _ => (8, "roles", role(id, "Officers", 0)),
        };
        entry["id"] = id.to_string().into();
        resolved[list][id.to_string()] = entry;
        (number, id.to_string().into())
    }

    pub async fn slash(&self, user: u64, channel: u64, path: &str, options: Value) -> Sent {
        self.reply(self.type_in(user, channel, path, options)).await
    }

    /// What is offered for an option that has nothing typed in it.
    pub async fn suggestions(&self, user: u64, path: &str, option: &str) -> usize {
        let options = json!([{ "name": option, "type": 3, "value": "", "focused": true }]);
        self.interact(user, GENERAL, 4, command(path, options)).await.body["choices"].as_array().unwrap().len()
    }

    /// The message that follows a bare acknowledgement.
    pub async fn sequel(&self, acknowledgement: Sent) -> Sent {
        self.until(|world| world.at(&acknowledgement.place).next().cloned()).await
    }

    /// Picks the option whose label begins like this.
    pub async fn pick(&self, user: u64, message: &Sent, prompt: &str, label: &str) -> Sent {
        let mut rows = message.body["components"].as_array().unwrap().iter().map(|row| &row["components"][0]);
        let mut options =
            rows.find(|menu| menu["placeholder"] == prompt).unwrap()["options"].as_array().unwrap().iter();
        let option = options.find(|option| option["label"].as_str().unwrap().starts_with(label));
        self.select(user, message, prompt, option.unwrap()["value"].as_str().unwrap()).await
    }

    pub async fn add_message(&self, user: u64, author: u64, text: &str) -> Sent {
        let resolved = json!({ "messages": { "5": message(5, author, text) } });
        self.interact(
            user,
            GENERAL,
            2,
            json!({ "id": "1", "name": "Add to roster", "type": 3, "target_id": "5", "resolved": resolved }),
        )
        .await
    }

    pub async fn odds_against(&self, author: u64, other: u64) -> Sent {
        let resolved = json!({ "users": { other.to_string(): user(other) } });
        let data = json!({ "id": "1", "name": "Odds against them", "type": 2, "target_id": other.to_string(), "resolved": resolved });
        self.interact(author, GENERAL, 2, data).await
    }

    pub async fn submit(&self, user: u64, form: &Sent, texts: &[&str]) -> Sent {
        self.submit_to(user, form.body["custom_id"].as_str().unwrap(), texts).await
    }

    pub async fn submit_to(&self, user: u64, form: &str, texts: &[&str]) -> Sent {
        let row = |text| json!({ "type": 1, "components": [{ "type": 4, "custom_id": "field", "value": text }] });
        let data = json!({ "custom_id": form, "components": texts.iter().map(row).collect::<Value>() });
        self.interact(user, GENERAL, 5, data).await
    }

    pub async fn click(&self, user: u64, message: &Sent, label: &str) -> Sent {
        self.interact(user, GENERAL, 3, json!({ "custom_id": message.control(label), "component_type": 2 })).await
    }

    pub async fn select(&self, user: u64, message: &Sent, prompt: &str, value: &str) -> Sent {
        self.interact(
            user,
            GENERAL,
            3,
            json!({ "custom_id": message.control(prompt), "component_type": 3, "values": [value] }),
        )
        .await
    }

    pub fn say(&self, user: u64, channel: u64, text: &str) -> u64 {
        self.say_with(user, channel, text, json!({}))
    }

    /// Sends a message that has some more fields, and returns its id. With an `edited_timestamp` it is an edit.
    pub fn say_with(&self, user: u64, channel: u64, text: &str, fields: Value) -> u64 {
        let id = self.world(World::next_id);
        let mut message = message(id, user, text);
        message["channel_id"] = channel.to_string().into();
        message["guild_id"] = self.guild.to_string().into();
        for (name, value) in fields.as_object().unwrap() {
            message[name] = value.clone();
        }
        let event = if fields.get("edited_timestamp").is_some() { "MESSAGE_UPDATE" } else { "MESSAGE_CREATE" };
        self.dispatch(self.guild, event, message);
        id
    }
}
