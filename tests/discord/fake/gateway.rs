//! The websocket, with its shards.

use std::collections::VecDeque;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{BOT, Fake, PERMISSIONS, World, guild, user};

struct Session {
    /// Its number, and how many there are.
    shard: [u64; 2],
    /// Its place among all sessions, from 1.
    number: usize,
    /// The guilds that it has yet to describe.
    guilds: VecDeque<u64>,
}

impl Session {
    fn has(&self, guild: u64) -> bool {
        (guild >> 22) % self.shard[1] == self.shard[0]
    }
}

pub async fn open(State(fake): State<Fake>, socket: WebSocketUpgrade) -> Response {
    if fake.world(|world| world.is_gateway_down) {
        return StatusCode::BAD_GATEWAY.into_response();
    }
    if fake.world(|world| world.hung_handshakes.checked_sub(1).map(|left| world.hung_handshakes = left)).is_some() {
        return std::future::pending().await;
    }
    socket.on_upgrade(|socket| converse(fake, socket))
}

async fn converse(fake: Fake, mut socket: WebSocket) {
    let mut events = fake.events.subscribe();
    let mut session = Session { shard: [0, 1], number: usize::MAX, guilds: VecDeque::new() };
    let mut reply = Some(json!({ "op": 10, "d": { "heartbeat_interval": 45_000 } }));
    loop {
        if let Some(reply) = reply.filter(|_| session.number > fake.world(|world| world.silent_sessions))
            && socket.send(Message::text(reply.to_string())).await.is_err()
        {
            return;
        }
        if let Some(id) = session.guilds.pop_front() {
            let guild = guild(id, PERMISSIONS & !fake.world(|world| world.withheld));
            reply = Some(json!({ "op": 0, "s": 2, "t": "GUILD_CREATE", "d": guild }));
            continue;
        }
        reply = tokio::select! {
            event = events.recv() => match event {
                Ok(Some((guild, event))) => session.has(guild).then_some(event),
                _ => return,
            },
            frame = socket.recv() => match frame {
                Some(Ok(Message::Text(text))) => Some(fake.world(|world| answer(world, &text, &mut session))),
                _ => return,
            },
        };
    }
}

/// A session's id is its shard.
fn answer(world: &mut World, frame: &str, session: &mut Session) -> Value {
    let frame: Value = serde_json::from_str(frame).unwrap();
    let (name, id) = match frame["op"].as_u64() {
        Some(2) => ("READY", frame["d"]["shard"].to_string()),
        Some(6) => ("RESUMED", frame["d"]["session_id"].as_str().unwrap().into()),
        _ => return json!({ "op": 11 }),
    };
    world.connections += 1;
    (session.shard, session.number) = (serde_json::from_str(&id).unwrap(), world.connections);
    if name == "READY" {
        session.guilds = world.guilds.iter().copied().filter(|&guild| session.has(guild)).collect();
    }
    json!({ "op": 0, "s": 1, "t": name, "d": {
        "v": 10, "user": user(BOT), "session_id": id, "shard": session.shard,
        "guilds": session.guilds.iter().map(|guild| json!({ "id": guild.to_string(), "unavailable": true })).collect::<Value>(),
        "resume_gateway_url": world.url.replace("http", "ws"), "application": { "id": BOT.to_string(), "flags": 0 },
    }})
}
