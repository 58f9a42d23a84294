//! The HTTP API, with its rate limits and its failures.

use std::time::{Duration, Instant};

use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Json, Response};
use serde_json::{Value, json};

use super::{BOT, DECORATED, Fake, GENERAL, Glitch, Sent, TOKEN, World, message, user};

/// What a glitch asks for. It is longer than the pause that the bot would make by itself.
pub const RETRY_AFTER: Duration = Duration::from_millis(600);

type Body = (Value, Vec<(String, Vec<u8>)>);

/// None if the bot died while it was sending.
async fn read(request: Request) -> Option<Body> {
    let kind = request.headers().get("content-type").map(|kind| kind.as_bytes().starts_with(b"multipart"));
    if kind != Some(true) {
        let bytes = axum::body::to_bytes(request.into_body(), usize::MAX).await.ok()?;
        return Some((serde_json::from_slice(&bytes).unwrap_or_default(), Vec::new()));
    }
    let (mut parts, mut body, mut files) = (Multipart::from_request(request, &()).await.ok()?, Value::Null, Vec::new());
    while let Some(part) = parts.next_field().await.ok()? {
        match part.file_name().map(String::from) {
            Some(name) => files.push((name, part.bytes().await.ok()?.into())),
            None => body = serde_json::from_slice(&part.bytes().await.ok()?).unwrap(),
        }
    }
    Some((body, files))
}

fn error(status: StatusCode, code: u32) -> Response {
    (status, Json(json!({ "code": code, "message": "refused" }))).into_response()
}

fn too_many(wait: Duration) -> Response {
    ([("retry-after", wait.as_secs_f64().to_string())], error(StatusCode::TOO_MANY_REQUESTS, 0)).into_response()
}

pub async fn serve(State(fake): State<Fake>, request: Request) -> Response {
    let (method, path) = (request.method().to_string(), request.uri().path().to_owned());
    if let Some(number) = path.strip_prefix("/uploads/") {
        fake.world(|world| world.downloads += 1);
        return fake.world(|world| world.uploads[number.parse::<usize>().unwrap()].clone()).into_response();
    }
    if let Some(file) = path.strip_prefix("/models/") {
        let folder = fake.world(|world| world.models.clone());
        let model = folder.and_then(|folder| std::fs::read(folder.join(file.rsplit('/').next()?)).ok());
        return model.ok_or(StatusCode::NOT_FOUND).into_response();
    }
    if request.headers()["authorization"] != format!("Bot {TOKEN}") {
        return error(StatusCode::UNAUTHORIZED, 0);
    }
    let (path, Some(body)) = (Vec::from_iter(path.split('/').skip(3)), read(request).await) else {
        return error(StatusCode::BAD_REQUEST, 0);
    };
    let response = fake.world(|world| match glitch(world, format!("{method} {}", path.join("/"))) {
        Glitch::None => limited(world, &method, &path, body),
        Glitch::TooMany => Some(too_many(RETRY_AFTER)),
        Glitch::Refused(status, code) => Some(error(status, code)),
        Glitch::Fails => Some(error(StatusCode::INTERNAL_SERVER_ERROR, 0)),
        Glitch::FailsLate => answer(world, &method, &path, body).and(Some(error(StatusCode::BAD_GATEWAY, 0))),
    });
    tokio::time::sleep(fake.world(|world| world.latency)).await;
    match response {
        Some(response) => response,
        None => std::future::pending().await,
    }
}

fn glitch(world: &mut World, request: String) -> Glitch {
    let trap = world.traps.iter().position(|(text, _)| request.contains(text)).map(|at| world.traps.remove(at).1);
    world.requests.push((request, Instant::now()));
    trap.or_else(|| world.glitches.pop_front()).unwrap_or(Glitch::None)
}

/// 50 requests a second in all, and 5 of a kind in 5 seconds for a channel. Interactions are exempt.
fn limited(world: &mut World, method: &str, path: &[&str], body: Body) -> Option<Response> {
    let (Some(buckets), ["channels", channel, ..]) = (&mut world.buckets, path) else {
        return answer(world, method, path, body);
    };
    let mut spend = |bucket: String, most: u32, seconds| {
        let (window, fresh) = (Duration::from_secs(seconds), (Instant::now(), 0));
        let bucket = buckets.entry(bucket).or_insert(fresh);
        *bucket = Some(*bucket).filter(|(began, _)| began.elapsed() < window).unwrap_or(fresh);
        bucket.1 += 1;
        (most.checked_sub(bucket.1), window.saturating_sub(bucket.0.elapsed()))
    };
    // The tests' guilds all share one channel for their commands, which real ones would not.
    let own = if channel.parse() == Ok(GENERAL) { path.join("/") } else { format!("{method} {channel}") };
    let (left, reset) = match (spend("global".into(), 50, 1), spend(own, 5, 5)) {
        ((Some(_), _), (Some(left), reset)) => (left, reset),
        ((None, wait), _) | (_, (None, wait)) => {
            world.too_many += 1;
            return Some(too_many(wait));
        }
    };
    let headers = [
        ("x-ratelimit-limit", "5".into()),
        ("x-ratelimit-remaining", left.to_string()),
        ("x-ratelimit-reset-after", reset.as_secs_f64().to_string()),
    ];
    Some((headers, answer(world, method, path, body)?).into_response())
}

fn registered(world: &World) -> Value {
    let commands = world.commands.as_array().into_iter().flatten().zip(500..);
    commands.map(|(command, id): (_, u64)| json!({ "id": id.to_string(), "name": command["name"] })).collect()
}

/// Unless it is told to, it does not honour nonces, so a test shows that the bot can do without them after a restart.
fn answer(world: &mut World, method: &str, path: &[&str], (body, files): Body) -> Option<Response> {
    let id = world.next_id();
    let sent = |place: &str, body: &Value| Sent {
        id,
        place: place.into(),
        body: body.clone(),
        files,
        edit_of: None,
        at: Instant::now(),
    };
    let answer = match (method, path) {
        ("GET", ["oauth2", ..]) => json!({
            "id": BOT.to_string(), "name": "Ringside", "description": "", "verify_key": "",
            "flags": u64::from(world.has_intent) << 19, "bot_public": true, "bot_require_code_grant": false,
        }),
        ("GET", ["users", "@me"]) => user(BOT),
        ("PUT", ["applications", _, "commands"]) => {
            world.commands = body;
            registered(world)
        }
        ("GET", ["applications", _, "commands"]) => registered(world),
        ("GET", ["gateway", ..]) => json!({
            "url": world.url.replace("http", "ws"), "shards": world.shards,
            "session_start_limit": { "total": 9, "remaining": 9, "reset_after": 0, "max_concurrency": 1 },
        }),
        ("POST", ["interactions", _, token, "callback"]) => {
            if world.responses.contains_key(*token) {
                return Some(error(StatusCode::BAD_REQUEST, 40_060));
            }
            let (kind, sent) = (body["type"].as_u64().unwrap(), sent(token, &body["data"]));
            if matches!(kind, 4 | 7) {
                world.store(sent.clone());
            }
            world.responses.insert(token.to_string(), (kind, sent));
            return Some(StatusCode::NO_CONTENT.into_response());
        }
        ("POST" | "PATCH", ["webhooks", _, token, ..]) => world.store(sent(token, &body)),
        ("DELETE", ["webhooks", _, token, ..]) => {
            world.deleted.push(token.to_string());
            return Some(StatusCode::NO_CONTENT.into_response());
        }
        ("POST", ["channels", _, "messages", anchor, "threads"]) => {
            if world.threads.contains(&anchor.parse().unwrap()) {
                return Some(error(StatusCode::BAD_REQUEST, 160_004));
            }
            world.threads.push(anchor.parse().unwrap());
            json!({ "id": anchor, "guild_id": "1", "type": 11, "name": body["name"] })
        }
        ("PATCH" | "DELETE", ["channels", _, "messages", id]) if world.removed.contains(&id.parse().unwrap()) => {
            return Some(error(StatusCode::NOT_FOUND, 10_008));
        }
        ("POST" | "PATCH", ["channels", channel, "messages", edited @ ..]) => {
            if let Some((status, code)) = world.refuse {
                return Some(error(status, code));
            }
            let holds = |text: &String| body["content"].as_str().is_some_and(|content| content.contains(text));
            if world.blocked.as_ref().is_some_and(holds) {
                return Some(error(StatusCode::BAD_REQUEST, 200_000));
            }
            let edit_of = edited.first().map(|id| id.parse().unwrap());
            let honours_nonce = world.honours_nonces && edit_of.is_none();
            let twin = world.at(channel).find(|sent| honours_nonce && sent.body["nonce"] == body["nonce"]);
            if let Some(twin) = twin {
                return Some(Json(message(twin.id, BOT, "")).into_response());
            }
            let hangs = world.hang_on.take_if(|text| holds(text));
            Some(world.store(Sent { edit_of, ..sent(channel, &body) })).filter(|_| hangs.is_none())?
        }
        ("GET", ["channels", channel, "messages"]) => {
            let own = world.shown(channel).into_iter().rev().take(99).map(|sent| message(sent.id, BOT, ""));
            [message(id, DECORATED, "Go on!")].into_iter().chain(own).collect()
        }
        ("GET", ["channels", channel, "messages", id]) => {
            world.shown(channel).into_iter().find(|sent| sent.id.to_string() == *id).unwrap().body
        }
        ("DELETE", ["channels", _, "messages", id]) => {
            world.removed.push(id.parse().unwrap());
            return Some(StatusCode::NO_CONTENT.into_response());
        }
        ("PUT", ["channels", thread, "thread-members", user]) => {
            world.thread_members.push((thread.parse().unwrap(), user.parse().unwrap()));
            return Some(StatusCode::NO_CONTENT.into_response());
        }
        ("PATCH", ["channels", id]) => json!({ "id": id }),
        _ => panic!("the fake has no {method} {path:?}"),
    };
    Some(Json(answer).into_response())
}
