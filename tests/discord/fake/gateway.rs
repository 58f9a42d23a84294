//! The websocket, with its shards.

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{BOT, Fake, World, user};

pub async fn open(State(fake): State<Fake>, socket: WebSocketUpgrade) -> Response {
    if fake.world(|world| world.is_gateway_down) {
        return StatusCode::BAD_GATEWAY.into_response();
    }
    socket.on_upgrade(|socket| converse(fake, socket))
}

fn is_in(guild: u64, [shard, total]: [u64; 2]) -> bool {
    (guild >> 22) % total == shard
}

async fn converse(fake: Fake, mut socket: WebSocket) {
    let (mut events, mut shard) = (fake.events.subscribe(), [0, 1]);
    let mut reply = Some(json!({ "op": 10, "d": { "heartbeat_interval": 45_000 } }));
    loop {
        if let Some(reply) = reply
            && socket.send(Message::text(reply.to_string())).await.is_err()
        {
            return;
        }
        reply = tokio::select! {
            event = events.recv() => match event {
                Ok(Some((guild, event))) => is_in(guild, shard).then_some(event),
                _ => return,
            },
            frame = socket.recv() => match frame {
                Some(Ok(Message::Text(text))) => Some(fake.world(|world| answer(world, &text, &mut shard))),
                _ => return,
            },
        };
    }
}

/// A session's id is its shard.
fn answer(world: &mut World, frame: &str, shard: &mut [u64; 2]) -> Value {
    let frame: Value = serde_json::from_str(frame).unwrap();
    let (name, session) = match frame["op"].as_u64() {
        Some(2) => ("READY", frame["d"]["shard"].to_string()),
        Some(6) => ("RESUMED", frame["d"]["session_id"].as_str().unwrap().into()),
        _ => return json!({ "op": 11 }),
    };
    *shard = serde_json::from_str(&session).unwrap();
    world.connections += 1;
    let guilds = world.guilds.iter().filter(|&&guild| is_in(guild, *shard));
    json!({ "op": 0, "s": 1, "t": name, "d": {
        "v": 10, "user": user(BOT), "session_id": session, "shard": shard,
        "guilds": guilds.map(|guild| json!({ "id": guild.to_string(), "unavailable": true })).collect::<Value>(),
        "resume_gateway_url": world.url.replace("http", "ws"), "application": { "id": BOT.to_string(), "flags": 0 },
    }})
}
