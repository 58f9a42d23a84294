//! The real bot in a process of its own, and the members of a server who talk to it.

use std::process::{Child, Command};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::fake::{self, BOT, Fake, Sent, World};

pub const GENERAL: u64 = 10;
pub const MANAGER: u64 = 20;
pub const ROLE: u64 = 30;
/// Those of the invite link.
const PERMISSIONS: u64 = 309_237_763_072;

pub struct Server {
    pub fake: Fake,
    pub guild: u64,
    pub permissions: u64,
    /// Who has [`ROLE`].
    pub trusted: Vec<u64>,
    home: TempDir,
    bot: Option<Child>,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Sent {
    /// With that of its embed.
    pub fn text(&self) -> String {
        let embed = &self.body["embeds"][0];
        [&self.body["content"], &embed["title"], &embed["description"]]
            .map(|text| text.as_str().unwrap_or_default())
            .join("\n")
    }

    pub fn is_progress(&self) -> bool {
        self.text().starts_with('⏳')
    }

    pub fn is_private(&self) -> bool {
        self.body["flags"] == 64
    }

    /// The id of the button or menu whose label or prompt this is.
    pub fn control(&self, label: &str) -> String {
        let mut controls =
            self.body["components"].as_array().unwrap().iter().flat_map(|row| row["components"].as_array().unwrap());
        let control = controls.find(|control| control["label"] == label || control["placeholder"] == label);
        control.unwrap_or_else(|| panic!("no {label} in {}", self.body))["custom_id"].as_str().unwrap().into()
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
    pub async fn start() -> Self {
        let mut server = Self {
            fake: Fake::start().await,
            guild: 1,
            permissions: PERMISSIONS,
            trusted: Vec::new(),
            home: TempDir::new().unwrap(),
            bot: None,
        };
        server.launch().await;
        server
    }

    pub async fn launch(&mut self) {
        let (url, before) = self.world(|world| (world.url.clone(), world.connections));
        let mut bot = Command::new(env!("CARGO_BIN_EXE_ringside"));
        bot.env_clear().envs([("DISCORD_TOKEN", "token"), ("DISCORD_API_URL", &url), ("RUST_LOG", "error")]);
        self.bot = Some(bot.current_dir(&self.home).spawn().unwrap());
        self.until(|world| (world.connections > before).then_some(())).await;
    }

    pub fn kill(&mut self) {
        if let Some(mut bot) = self.bot.take() {
            bot.kill().and_then(|()| bot.wait()).unwrap();
        }
    }

    pub fn world<T>(&self, look: impl FnOnce(&mut World) -> T) -> T {
        look(&mut self.fake.world.lock().unwrap())
    }

    /// The patience is only there to end a test that has failed.
    pub async fn until<T>(&self, probe: impl Fn(&World) -> Option<T>) -> T {
        for _ in 0..9_000 {
            if let Some(found) = self.world(|world| probe(world)) {
                return found;
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        panic!(
            "it never happened. The last messages: {:#?}",
            self.world(|world| world.messages.iter().rev().take(5).map(Sent::text).collect::<Vec<_>>())
        );
    }

    pub fn posts(&self, channel: u64) -> Vec<Sent> {
        self.world(|world| world.messages.iter().filter(|sent| sent.place == channel.to_string()).cloned().collect())
    }

    /// The first post in a channel, after a message, that holds some text.
    pub async fn post(&self, channel: u64, after: u64, text: &str) -> Sent {
        let fits = |sent: &&Sent| sent.place == channel.to_string() && sent.id > after && sent.text().contains(text);
        self.until(|world| world.messages.iter().find(fits).cloned()).await
    }

    /// The thread that is opened as this one in order, counted from 1.
    pub async fn thread(&self, count: usize) -> u64 {
        self.until(|world| world.threads.get(count - 1).copied()).await
    }

    fn member(&self, user: u64) -> Value {
        let roles = Vec::from_iter(self.trusted.contains(&user).then(|| ROLE.to_string()));
        let rights = if user == MANAGER { "32" } else { "0" };
        json!({ "user": fake::user(user), "roles": roles, "deaf": false, "mute": false, "flags": 0, "permissions": rights })
    }

    /// Returns the reply. A bare acknowledgement or a form has the response's data as its body.
    async fn interact(&self, user: u64, channel: u64, kind: u8, data: Value) -> Sent {
        let id = self.world(World::next_id);
        let token = format!("token{id}");
        let interaction = json!({
            "id": id.to_string(), "application_id": BOT.to_string(), "type": kind, "data": data, "token": token, "version": 1,
            "guild_id": self.guild.to_string(), "channel_id": channel.to_string(), "member": self.member(user),
            "channel": { "id": channel.to_string(), "type": if channel == GENERAL { 0 } else { 11 } },
            "message": fake::message(1, BOT, ""), "app_permissions": self.permissions.to_string(), "locale": "en-US",
            "entitlements": [], "attachment_size_limit": 10_485_760,
        });
        self.fake.dispatch("INTERACTION_CREATE", interaction);
        self.until(|world| {
            let (_, kind, data) = world.responses.iter().find(|response| response.0 == token)?;
            let bare =
                matches!(kind, 6 | 8 | 9).then(|| Sent { id, place: token.clone(), body: data.clone(), files: vec![] });
            let mut sent =
                bare.or(world.messages.iter().find(|sent| sent.place == token && !sent.is_progress()).cloned())?;
            // A reply keeps the audience that it was deferred with.
            if *kind == 5 && sent.body["flags"].is_null() {
                sent.body["flags"] = data["flags"].clone();
            }
            Some(sent)
        })
        .await
    }

    pub async fn slash(&self, user: u64, channel: u64, path: &str, options: Value) -> Sent {
        let kind = |value: &Value| if value.is_string() { 3 } else { 4 + u8::from(value.is_boolean()) };
        let option = |(name, value): (&String, &Value)| json!({ "name": name, "type": kind(value), "value": value });
        self.interact(user, channel, 2, command(path, options.as_object().unwrap().iter().map(option).collect())).await
    }

    /// What is offered for an option that has nothing typed in it.
    pub async fn suggestions(&self, user: u64, path: &str, option: &str) -> usize {
        let options = json!([{ "name": option, "type": 3, "value": "", "focused": true }]);
        self.interact(user, GENERAL, 4, command(path, options)).await.body["choices"].as_array().unwrap().len()
    }

    pub async fn close_roster(&self, user: u64) -> Sent {
        let role = json!({
            "id": ROLE.to_string(), "name": "Officers", "color": 0, "colors": { "primary_color": 0 }, "hoist": false,
            "managed": false, "mentionable": false, "permissions": "0", "position": 1,
        });
        let mut data = command("settings role", json!([{ "name": "role", "type": 8, "value": ROLE.to_string() }]));
        data["resolved"] = json!({ "roles": { ROLE.to_string(): role } });
        self.interact(user, GENERAL, 2, data).await
    }

    /// The message that follows a bare acknowledgement.
    pub async fn sequel(&self, acknowledgement: Sent) -> Sent {
        self.until(|world| world.messages.iter().find(|sent| sent.place == acknowledgement.place).cloned()).await
    }

    /// Picks the option whose label begins like this.
    pub async fn pick(&self, user: u64, message: &Sent, prompt: &str, label: &str) -> Sent {
        let mut rows = message.body["components"].as_array().unwrap().iter().map(|row| &row["components"][0]);
        let mut options =
            rows.find(|menu| menu["placeholder"] == prompt).unwrap()["options"].as_array().unwrap().iter();
        let option = options.find(|option| option["label"].as_str().unwrap().starts_with(label));
        self.select(user, message, prompt, option.unwrap()["value"].as_str().unwrap()).await
    }

    /// For a command that works only once the bot has caught up with something.
    pub async fn slash_until(&self, user: u64, channel: u64, path: &str, options: Value, text: &str) {
        for _ in 0..500 {
            if self.slash(user, channel, path, options.clone()).await.text().contains(text) {
                return;
            }
        }
        panic!("/{path} never answered with {text}");
    }

    pub async fn add_message(&self, user: u64, author: u64, text: &str) -> Sent {
        let resolved = json!({ "messages": { "5": fake::message(5, author, text) } });
        self.interact(
            user,
            GENERAL,
            2,
            json!({ "id": "1", "name": "Add to roster", "type": 3, "target_id": "5", "resolved": resolved }),
        )
        .await
    }

    pub async fn submit(&self, user: u64, form: &Sent, texts: &[&str]) -> Sent {
        let row = |text| json!({ "type": 1, "components": [{ "type": 4, "custom_id": "field", "value": text }] });
        let data =
            json!({ "custom_id": form.body["custom_id"], "components": texts.iter().map(row).collect::<Value>() });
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

    pub fn say(&self, user: u64, channel: u64, text: &str) {
        let mut message = fake::message(self.world(World::next_id), user, text);
        (message["channel_id"], message["guild_id"]) = (channel.to_string().into(), self.guild.to_string().into());
        self.fake.dispatch("MESSAGE_CREATE", message);
    }
}
