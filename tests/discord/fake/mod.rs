//! Just enough of Discord, on loopback, for the real bot to run against. The tests and the load benchmark share it.

mod api;
mod gateway;
mod process;
mod proxy;
mod server;

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Router;
use axum::http::StatusCode;
use axum::routing::get;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::broadcast;

pub use self::api::RETRY_AFTER;
pub use self::process::{Process, TOKEN};
pub use self::server::{GENERAL, MANAGER, PRIVATE_THREAD, ROLE, Server};

pub const BOT: u64 = 900;
/// A user with an avatar decoration that serenity cannot decode.
pub const DECORATED: u64 = 24;
/// The role that makes a member a manager.
pub const MANAGERS: u64 = 31;
/// Those of the invite link.
pub const PERMISSIONS: u64 = 309_237_763_072;

/// A message as the bot sent it.
#[derive(Debug, Clone)]
pub struct Sent {
    pub id: u64,
    /// A channel's id, or the token of the interaction that it answers.
    pub place: String,
    pub body: Value,
    pub files: Vec<(String, Vec<u8>)>,
    /// The channel's message that it is an edit of.
    pub edit_of: Option<u64>,
    pub at: Instant,
}

/// What goes wrong with a request.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Glitch {
    None,
    TooMany,
    Fails,
    /// It takes effect, and is answered with an error all the same.
    FailsLate,
    /// With this status and error code.
    Refused(StatusCode, u32),
}

#[derive(Default)]
pub struct World {
    pub url: String,
    /// The address of the same behind HTTPS, and its certificate.
    pub proxy: (String, String),
    /// Those that the bot is in.
    pub guilds: Vec<u64>,
    pub has_intent: bool,
    pub commands: Value,
    pub messages: Vec<Sent>,
    /// Each interaction's first response, by its token, with its type.
    pub responses: HashMap<String, (u64, Sent)>,
    pub threads: Vec<u64>,
    /// The attachments that there are, and how often any was fetched.
    pub uploads: Vec<Vec<u8>>,
    pub downloads: usize,
    /// The folder from which it serves models, as their hub would.
    pub models: Option<std::path::PathBuf>,
    pub connections: usize,
    /// As many as it advises.
    pub shards: u64,
    pub is_gateway_down: bool,
    /// This many of the next websockets get no answer to their handshake.
    pub hung_handshakes: usize,
    /// The sessions up to this one in order stay open, and carry nothing either way.
    pub silent_sessions: usize,
    /// What the bot lacks in every guild, of the invite link's permissions.
    pub withheld: u64,
    pub honours_nonces: bool,
    /// When each interaction was sent, by its token.
    pub asked_at: HashMap<String, Instant>,
    /// The tokens whose placeholders were deleted.
    pub deleted: Vec<String>,
    /// Each is for the next request whose method and path, as in `POST webhooks/900/token1`, hold its text.
    pub traps: Vec<(&'static str, Glitch)>,
    /// When each request came, by its method and path.
    pub requests: Vec<(String, Instant)>,
    /// The next post that holds this text is stored, and then never answered.
    pub hang_on: Option<String>,
    /// Posts that hold this text are refused, as by AutoMod.
    pub blocked: Option<String>,
    /// Posts get this status and error code.
    pub refuse: Option<(StatusCode, u32)>,
    /// For the next requests, in order.
    pub glitches: VecDeque<Glitch>,
    /// Between a request's effect and its answer.
    pub latency: Duration,
    /// Discord's rate limits, if they apply: by bucket, when its window began and how many requests it has had.
    pub buckets: Option<HashMap<String, (Instant, u32)>>,
    pub too_many: usize,
    /// The ids of the channels' messages that were deleted.
    pub removed: Vec<u64>,
    /// Who was added to which thread.
    pub thread_members: Vec<(u64, u64)>,
    places: HashMap<String, Vec<usize>>,
    last_id: u64,
}

#[derive(Clone)]
pub struct Fake {
    pub world: Arc<Mutex<World>>,
    /// With their guilds. None drops every connection.
    events: broadcast::Sender<Option<(u64, Value)>>,
}

impl World {
    pub fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        1_000 + self.last_id
    }

    /// A channel's messages as a reader would find them now.
    pub fn shown(&self, channel: impl ToString) -> Vec<Sent> {
        let mut shown = Vec::<Sent>::new();
        for sent in self.at(channel) {
            match shown.iter_mut().find(|earlier| Some(earlier.id) == sent.edit_of) {
                Some(earlier) => earlier.body.as_object_mut().unwrap().extend(sent.body.as_object().unwrap().clone()),
                None if sent.edit_of.is_none() => shown.push(sent.clone()),
                None => {}
            }
        }
        shown.retain(|sent| !self.removed.contains(&sent.id));
        shown
    }

    /// All that was sent to a place, with each edit as a message of its own.
    pub fn at(&self, place: impl ToString) -> impl DoubleEndedIterator<Item = &Sent> {
        self.places.get(&place.to_string()).into_iter().flatten().map(|&index| &self.messages[index])
    }

    fn store(&mut self, sent: Sent) -> Value {
        self.places.entry(sent.place.clone()).or_default().push(self.messages.len());
        let mut answer = message(sent.id, BOT, sent.body["content"].as_str().unwrap_or_default());
        if sent.text().contains(&format!("<@{DECORATED}>")) {
            answer["mentions"] = json!([user(DECORATED)]);
        }
        self.messages.push(sent);
        answer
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
        self.text().starts_with('⏳') || self.text().contains("⏳ Sharpening")
    }

    pub fn is_refusal(&self) -> bool {
        self.text().starts_with("⚠️")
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

fn user(id: u64) -> Value {
    let decoration = (id == DECORATED).then(|| json!({ "asset": "0".repeat(32), "sku_id": null }));
    json!({
        "id": id.to_string(), "username": format!("user{id}"), "discriminator": "0", "bot": id == BOT,
        "avatar_decoration_data": decoration,
    })
}

fn member(id: u64, roles: &[u64]) -> Value {
    let roles = Vec::from_iter(roles.iter().map(u64::to_string));
    json!({ "user": user(id), "roles": roles, "deaf": false, "mute": false, "flags": 0 })
}

fn role(id: u64, name: &str, permissions: u64) -> Value {
    json!({
        "id": id.to_string(), "name": name, "color": 0, "colors": { "primary_color": 0 }, "hoist": false,
        "managed": false, "mentionable": false, "permissions": permissions.to_string(), "position": 1,
    })
}

/// A guild of 30 text channels, in which everybody has these permissions.
pub fn guild(id: u64, permissions: u64) -> Value {
    let channel =
        |number: u64| json!({ "id": (GENERAL + number).to_string(), "type": 0, "name": format!("room-{number}") });
    json!({
        "id": id.to_string(), "name": format!("Guild {id}"), "owner_id": "19", "preferred_locale": "en-US",
        "roles": [role(id, "@everyone", permissions), role(MANAGERS, "Managers", 32)], "members": [member(BOT, &[])],
        "channels": Value::from_iter((0..30).map(channel)), "joined_at": "2026-01-01T00:00:00Z", "member_count": 50,
        "verification_level": 0, "default_message_notifications": 0, "explicit_content_filter": 0, "mfa_level": 0,
        "system_channel_flags": 0, "premium_tier": 0, "nsfw_level": 0, "premium_progress_bar_enabled": false,
        "large": false, "emojis": [], "features": [], "stickers": [], "voice_states": [], "threads": [], "presences": [],
        "stage_instances": [], "guild_scheduled_events": [],
    })
}

pub fn message(id: u64, author: u64, content: &str) -> Value {
    json!({
        "id": id.to_string(), "channel_id": "1", "author": user(author), "content": content, "type": 0,
        "timestamp": "2026-01-01T00:00:00Z", "tts": false, "mention_everyone": false, "pinned": false,
        "mentions": [], "mention_roles": [], "attachments": [], "embeds": [],
    })
}

impl Fake {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let (url, proxy) = (format!("http://{address}"), proxy::start(address).await);
        let world = World { url, proxy, guilds: vec![1], has_intent: true, shards: 1, ..World::default() };
        let fake = Self { world: Arc::new(world.into()), events: broadcast::channel(4_096).0 };
        let routes = Router::new().route("/", get(gateway::open)).fallback(api::serve).with_state(fake.clone());
        let listener = axum::serve::ListenerExt::tap_io(listener, |stream| _ = stream.set_nodelay(true));
        tokio::spawn(async { axum::serve(listener, routes).await });
        fake
    }

    pub fn world<T>(&self, look: impl FnOnce(&mut World) -> T) -> T {
        look(&mut self.world.lock().unwrap())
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

    pub fn dispatch(&self, guild: u64, name: &str, data: Value) {
        _ = self.events.send(Some((guild, json!({ "op": 0, "s": 2, "t": name, "d": data }))));
    }

    pub fn drop_gateway(&self) {
        _ = self.events.send(None);
    }
}
