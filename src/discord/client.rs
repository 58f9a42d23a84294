//! Requests to Discord, within its rate limits.
//!
//! Answers are read into small types of our own. serenity's refuse some of what Discord may send, such as a decoration
//! with a null `sku_id`, and one such user would fail a whole page of history.

use std::time::Duration;

use poise::serenity_prelude::{
    self as serenity, ChannelId, CreateAllowedMentions, CreateMessage, EditMessage, Http, HttpBuilder, LightMethod,
    MessageId, MessageType, Request, Route, UserId,
};
use reqwest::RequestBuilder;
use reqwest::header::{AUTHORIZATION, RETRY_AFTER, USER_AGENT};
use ringside_app::KeyedMutex;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use tokio::sync::Mutex;
use tokio::time::{Interval, MissedTickBehavior, interval};

use super::api_error::{ApiError, ErrorCode};

const DISCORD: &str = "https://discord.com";
/// 45 requests a second, of the 50 that a bot has. serenity would find that limit only by running into it.
const BEAT: Duration = Duration::from_millis(22);
/// serenity has no timeout of its own.
const TIMEOUT: Duration = Duration::from_secs(15);

/// The token, and the way that requests take to Discord. It has no `Debug`, so that the token cannot reach a log.
#[derive(Clone)]
pub struct Endpoint {
    pub token: String,
    /// A base URL that does its own rate limiting.
    pub relay: Option<String>,
    pub proxy: Option<(reqwest::Proxy, reqwest::Certificate)>,
}

impl Endpoint {
    /// Each has its own connections, which end with the runtime that opened them.
    pub fn web(&self) -> reqwest::Result<reqwest::Client> {
        let web = reqwest::Client::builder().timeout(TIMEOUT);
        match self.proxy.clone() {
            Some((proxy, certificate)) => web.proxy(proxy).add_root_certificate(certificate).build(),
            None => web.build(),
        }
    }

    pub fn http(&self, web: reqwest::Client) -> HttpBuilder {
        let http = HttpBuilder::new(&self.token).client(web).default_allowed_mentions(CreateAllowedMentions::new());
        // serenity ignores its base URL while its own rate limiter is on.
        if let Some(url) = &self.relay { http.proxy(url).ratelimiter_disabled(true) } else { http }
    }
}

/// Anything of Discord's of which only the id is needed.
#[derive(Deserialize)]
pub struct Identified<Id> {
    pub id: Id,
}

/// A message in a channel's history.
#[derive(Deserialize)]
pub struct PastMessage {
    pub id: MessageId,
    pub author: Identified<UserId>,
    #[serde(rename = "type")]
    kind: MessageType,
    webhook_id: Option<IgnoredAny>,
}

impl PastMessage {
    /// Whether it is neither a reply nor an answer to an interaction.
    pub fn is_plain(&self) -> bool {
        self.kind == MessageType::Regular && self.webhook_id.is_none()
    }
}

/// The HTTP clients that requests to Discord go through.
pub struct DiscordClient {
    /// It also fetches attachments, which serenity would download with no limit on time.
    pub web: reqwest::Client,
    base_url: String,
    limited: Http,
    senders: KeyedMutex<ChannelId>,
    /// None behind a relay that does the limiting.
    beat: Option<Mutex<Interval>>,
}

impl DiscordClient {
    pub fn new(endpoint: &Endpoint) -> reqwest::Result<Self> {
        let web = endpoint.web()?;
        let mut beat = interval(BEAT);
        beat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Ok(Self {
            base_url: endpoint.relay.as_deref().unwrap_or(DISCORD).trim_end_matches('/').to_owned(),
            limited: endpoint.http(web.clone()).build(),
            web,
            senders: KeyedMutex::default(),
            beat: endpoint.relay.is_none().then(|| beat.into()),
        })
    }

    /// Begins a request that goes past serenity's limiter, for [`fetch`]. Answers to interactions are exempt from the
    /// global limit, and that limiter would make all users' follow-ups share one bucket.
    pub fn unlimited(&self, method: reqwest::Method, route: Route) -> RequestBuilder {
        self.web
            .request(method, route.path().replacen(DISCORD, &self.base_url, 1))
            .header(AUTHORIZATION, self.limited.token())
            .header(USER_AGENT, serenity::constants::USER_AGENT)
    }

    /// For one request about a channel. They are served in order, so every battle slows down alike.
    async fn paced(&self) -> &Http {
        if let Some(beat) = &self.beat {
            beat.lock().await.tick().await;
        }
        &self.limited
    }

    async fn request<T: DeserializeOwned>(&self, request: Request<'_>) -> Result<T, ApiError> {
        Ok(serde_json::from_slice(&self.paced().await.request(request).await?.bytes().await?)?)
    }

    pub async fn get<T: DeserializeOwned>(&self, route: Route<'_>) -> Result<T, ApiError> {
        self.request(Request::new(route, LightMethod::Get)).await
    }

    pub async fn submit<T: DeserializeOwned>(
        &self,
        method: LightMethod,
        route: Route<'_>,
        body: &Value,
    ) -> Result<T, ApiError> {
        self.request(Request::new(route, method).body(Some(body.to_string().into_bytes()))).await
    }

    /// The latest messages, newest first.
    pub async fn history(&self, channel_id: ChannelId, limit: u8) -> Result<Vec<PastMessage>, ApiError> {
        let request = Request::new(Route::ChannelMessages { channel_id }, LightMethod::Get);
        self.request(request.params(Some(vec![("limit", limit.to_string())]))).await
    }

    /// serenity's limiter lets two sends to one channel overshoot together, so they take turns. `author` is the bot.
    pub async fn send(
        &self,
        channel: ChannelId,
        author: UserId,
        message: CreateMessage,
    ) -> Result<MessageId, ApiError> {
        const LOOK_BACK: u8 = 10;
        let _turn = self.senders.take(channel).await;
        match channel.send_message(self.paced().await, message).await.map_err(ApiError::from) {
            // It was posted, and serenity cannot read a user whom it mentions or replies to.
            Err(why @ ApiError::Unreadable(_)) => {
                let is_own = |message: &PastMessage| message.author.id == author && message.webhook_id.is_none();
                self.history(channel, LOOK_BACK).await?.into_iter().find(is_own).map(|own| own.id).ok_or(why)
            }
            sent => sent.map(|message| message.id),
        }
    }

    pub async fn edit(&self, channel: ChannelId, message: MessageId, edit: EditMessage) -> Result<(), ApiError> {
        match channel.edit_message(self.paced().await, message, edit).await.map_err(ApiError::from) {
            // The edit was made, and serenity cannot read a user whom it mentions.
            Ok(_) | Err(ApiError::Unreadable(_)) => Ok(()),
            Err(why) => Err(why),
        }
    }

    /// Makes a request that has no body, and whose answer has none.
    pub async fn call(&self, method: LightMethod, route: Route<'_>) -> Result<(), ApiError> {
        Ok(self.paced().await.request(Request::new(route, method)).await.map(drop)?)
    }
}

/// Sends a request that [`DiscordClient::unlimited`] began.
pub async fn fetch<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, ApiError> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Refusal {
        code: ErrorCode,
        message: String,
    }

    let response = request.send().await?;
    let status = response.status();
    let seconds = response.headers().get(RETRY_AFTER).and_then(|seconds| seconds.to_str().ok()?.parse().ok());
    let body = response.bytes().await?;
    if status.is_success() {
        return Ok(serde_json::from_slice(if body.is_empty() { b"null" } else { &body })?);
    }
    let Refusal { code, message } = serde_json::from_slice(&body).unwrap_or_default();
    let retry_after = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Err(ApiError::Refused { status, code, message, retry_after })
}

pub fn with_json(request: RequestBuilder, body: &Value) -> RequestBuilder {
    request.header(reqwest::header::CONTENT_TYPE, "application/json").body(body.to_string())
}
