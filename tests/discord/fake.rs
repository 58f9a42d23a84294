//! Just enough of Discord's API and gateway, on loopback, for the real client to run against.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Json, Response};
use axum::routing::get;
use serde_json::{Value, json};
use tokio::sync::broadcast;

pub const BOT: u64 = 900;

/// A message as the bot sent it.
#[derive(Debug, Clone)]
pub struct Sent {
    pub id: u64,
    /// A channel's id, or the token of the interaction that it answers.
    pub place: String,
    pub body: Value,
    pub files: Vec<(String, Vec<u8>)>,
}

#[derive(Default)]
pub struct World {
    pub url: String,
    pub messages: Vec<Sent>,
    /// The tokens that have had their first response, with its type and its data.
    pub responses: Vec<(String, u64, Value)>,
    pub threads: Vec<u64>,
    pub connections: usize,
    /// The next post that holds this text is stored, and then never answered.
    pub hang_on: Option<String>,
    /// Posts get this status and error code.
    pub refuse: Option<(StatusCode, u32)>,
    last_id: u64,
}

#[derive(Clone)]
pub struct Fake {
    pub world: Arc<Mutex<World>>,
    events: broadcast::Sender<Value>,
}

impl World {
    pub fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        1_000 + self.last_id
    }

    fn store(&mut self, place: &str, body: Value, files: Vec<(String, Vec<u8>)>) -> Value {
        let sent = Sent { id: self.next_id(), place: place.into(), body, files };
        self.messages.push(sent.clone());
        message(sent.id, BOT, sent.body["content"].as_str().unwrap_or_default())
    }
}

pub fn user(id: u64) -> Value {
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
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let world = World { url: format!("http://{}", listener.local_addr().unwrap()), ..World::default() };
        let fake = Self { world: Arc::new(world.into()), events: broadcast::channel(64).0 };
        let upgrade =
            async |State(fake): State<Self>, socket: WebSocketUpgrade| socket.on_upgrade(|socket| fake.gateway(socket));
        let routes = Router::new().route("/", get(upgrade)).fallback(api).with_state(fake.clone());
        tokio::spawn(async { axum::serve(listener, routes).await });
        fake
    }

    pub fn dispatch(&self, name: &str, data: Value) {
        self.events.send(json!({ "op": 0, "s": 2, "t": name, "d": data })).unwrap();
    }

    async fn gateway(self, mut socket: WebSocket) {
        let mut events = self.events.subscribe();
        let mut reply = json!({ "op": 10, "d": { "heartbeat_interval": 45_000 } });
        while socket.send(Message::text(reply.to_string())).await.is_ok() {
            reply = tokio::select! {
                Ok(event) = events.recv() => event,
                frame = socket.recv() => match frame {
                    Some(Ok(Message::Text(text))) if serde_json::from_str::<Value>(&text).unwrap()["op"] == 2 => self.ready(),
                    Some(Ok(_)) => json!({ "op": 11 }),
                    _ => return,
                },
            };
        }
    }

    fn ready(&self) -> Value {
        let mut world = self.world.lock().unwrap();
        world.connections += 1;
        json!({ "op": 0, "s": 1, "t": "READY", "d": {
            "v": 10, "user": user(BOT), "guilds": [], "session_id": "session", "shard": [0, 1],
            "resume_gateway_url": world.url.replace("http", "ws"), "application": { "id": BOT.to_string(), "flags": 0 },
        }})
    }
}

async fn read(request: Request) -> (Value, Vec<(String, Vec<u8>)>) {
    if !request.headers().get("content-type").is_some_and(|kind| kind.as_bytes().starts_with(b"multipart")) {
        return (Json::<Value>::from_request(request, &()).await.map_or(Value::Null, |body| body.0), Vec::new());
    }
    let (mut parts, mut body, mut files) =
        (Multipart::from_request(request, &()).await.unwrap(), Value::Null, Vec::new());
    while let Some(part) = parts.next_field().await.unwrap() {
        match part.file_name().map(String::from) {
            Some(name) => files.push((name, part.bytes().await.unwrap().into())),
            None => body = serde_json::from_slice(&part.bytes().await.unwrap()).unwrap(),
        }
    }
    (body, files)
}

async fn api(State(fake): State<Fake>, request: Request) -> Response {
    let (method, path) = (request.method().to_string(), request.uri().path().to_owned());
    let (body, files) = read(request).await;
    let path: Vec<_> = path.split('/').skip(3).collect();
    let answer = answer(&mut fake.world.lock().unwrap(), &method, &path, body, files);
    match answer {
        Some(response) => response,
        None => std::future::pending().await,
    }
}

/// It does not honour nonces, so a test shows that the bot can do without them after a restart.
fn answer(
    world: &mut World,
    method: &str,
    path: &[&str],
    body: Value,
    files: Vec<(String, Vec<u8>)>,
) -> Option<Response> {
    let answer = match (method, path) {
        ("GET", ["oauth2", ..]) => json!({
            "id": BOT.to_string(), "name": "Ringside", "description": "", "verify_key": "", "flags": 1 << 19,
            "bot_public": true, "bot_require_code_grant": false,
        }),
        ("PUT", ["applications", _, "commands"]) => json!([]),
        ("GET", ["gateway", ..]) => json!({
            "url": world.url.replace("http", "ws"), "shards": 1,
            "session_start_limit": { "total": 9, "remaining": 9, "reset_after": 0, "max_concurrency": 1 },
        }),
        ("POST", ["interactions", _, token, "callback"]) => {
            let kind = body["type"].as_u64().unwrap();
            if matches!(kind, 4 | 7) {
                world.store(token, body["data"].clone(), files);
            }
            world.responses.push((token.to_string(), kind, body["data"].clone()));
            return Some(StatusCode::NO_CONTENT.into_response());
        }
        ("POST" | "PATCH", ["webhooks", _, token, ..]) => world.store(token, body, files),
        ("POST", ["channels", _, "messages", _, "threads"]) => {
            let id = world.next_id();
            world.threads.push(id);
            json!({ "id": id.to_string(), "guild_id": "1", "type": 11, "name": body["name"] })
        }
        ("POST", ["channels", channel, "messages"]) => {
            if let Some((status, code)) = world.refuse {
                return Some((status, Json(json!({ "code": code, "message": "refused" }))).into_response());
            }
            let hangs =
                world.hang_on.take_if(|text| body["content"].as_str().is_some_and(|content| content.contains(&**text)));
            Some(world.store(channel, body, files)).filter(|_| hangs.is_none())?
        }
        ("GET", ["channels", channel, "messages"]) => world
            .messages
            .iter()
            .rev()
            .filter(|sent| sent.place == *channel)
            .map(|sent| message(sent.id, BOT, ""))
            .collect(),
        ("PATCH", ["channels", _, "messages", id]) => message(id.parse().unwrap(), BOT, ""),
        _ => panic!("the fake has no {method} {path:?}"),
    };
    Some(Json(answer).into_response())
}
