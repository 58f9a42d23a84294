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

pub use self::process::{Process, TOKEN};
pub use self::server::{GENERAL, MANAGER, ROLE, Server};

pub const BOT: u64 = 900;

/// A message as the bot sent it.
#[derive(Debug, Clone)]
pub struct Sent {
    pub id: u64,
    /// A channel's id, or the token of the interaction that it answers.
    pub place: String,
    pub body: Value,
    pub files: Vec<(String, Vec<u8>)>,
    #[allow(dead_code, reason = "only the benchmark reads it")]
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
    pub uploads: Vec<String>,
    pub downloads: usize,
    pub connections: usize,
    pub is_gateway_down: bool,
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

    pub fn at(&self, place: impl ToString) -> impl DoubleEndedIterator<Item = &Sent> {
        self.places.get(&place.to_string()).into_iter().flatten().map(|&index| &self.messages[index])
    }

    fn store(&mut self, sent: Sent) -> Value {
        self.places.entry(sent.place.clone()).or_default().push(self.messages.len());
        let answer = message(sent.id, BOT, sent.body["content"].as_str().unwrap_or_default());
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
    json!({ "id": id.to_string(), "username": format!("user{id}"), "discriminator": "0", "bot": id == BOT })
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
        let world = World { url, proxy, guilds: vec![1], has_intent: true, ..World::default() };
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
