//! Requests to Discord, within its rate limits.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use poise::serenity_prelude::{
    self as serenity, ApplicationId, ChannelId, CreateAllowedMentions, CreateMessage, Http, HttpBuilder, HttpError,
    Message,
};
use ringside_app::{ChatError, ChatErrorKind, KeyedMutex};
use tokio::sync::Mutex;
use tokio::time::{Interval, MissedTickBehavior, interval};

use crate::config::Api;

/// 45 requests a second, of the 50 that a bot has. serenity would find that limit only by running into it.
const BEAT: Duration = Duration::from_millis(22);
/// Pauses of 0.2, 0.8, 3.2 and 5 seconds. The first two fit within the three seconds of a first response.
const RETRIES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(200))
    .with_factor(4.0)
    .with_max_delay(Duration::from_secs(5))
    .with_max_times(4);
const UNKNOWN_CHANNEL: isize = 10_003;
const THREAD_ARCHIVED: isize = 50_083;

/// The HTTP clients that requests to Discord go through, within its rate limits.
pub struct DiscordClient {
    /// For answers to interactions, which are exempt from the global limit. serenity's limiter would make all users'
    /// follow-ups share one bucket, and keep a bucket for each interaction for good.
    pub unlimited: Http,
    /// For attachments, which serenity would download with no limit on time or size.
    pub web: reqwest::Client,
    limited: Http,
    senders: KeyedMutex<ChannelId>,
    /// None behind a proxy that does the limiting.
    beat: Option<Mutex<Interval>>,
}

pub fn http(token: &str, api: &Api, web: &reqwest::Client) -> HttpBuilder {
    let http = HttpBuilder::new(token).client(web.clone()).default_allowed_mentions(CreateAllowedMentions::new());
    // serenity ignores its base URL while its own rate limiter is on.
    if let Api::Relay(url) = api { http.proxy(url).ratelimiter_disabled(true) } else { http }
}

impl DiscordClient {
    pub fn new(token: &str, api: &Api, web: reqwest::Client, application: ApplicationId) -> Self {
        let http = || http(token, api, &web).application_id(application);
        let mut beat = interval(BEAT);
        beat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let beat = (!matches!(api, Api::Relay(_))).then(|| beat.into());
        Self {
            unlimited: http().ratelimiter_disabled(true).build(),
            limited: http().build(),
            web,
            senders: KeyedMutex::default(),
            beat,
        }
    }

    /// For one request about a channel. They are served in order, so every battle slows down alike.
    pub async fn paced(&self) -> &Http {
        if let Some(beat) = &self.beat {
            beat.lock().await.tick().await;
        }
        &self.limited
    }

    /// serenity's limiter lets two sends to one channel overshoot together, so they take turns.
    pub async fn send(&self, channel: ChannelId, message: CreateMessage) -> Result<Message, ChatError> {
        let _turn = self.senders.take(channel).await;
        channel.send_message(self.paced().await, message).await.map_err(chat_error)
    }
}

/// Tries again after a 429, a 5xx or a timeout. It is for requests that do no harm if they arrive twice.
pub async fn persist<T, F: Future<Output = serenity::Result<T>>>(request: impl FnMut() -> F) -> serenity::Result<T> {
    request.retry(RETRIES).when(|why| kind_of(why) == ChatErrorKind::Passing).await
}

/// Discord's own number for what went wrong.
pub fn error_code(error: &serenity::Error) -> Option<isize> {
    let serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) = error else { return None };
    Some(response.error.code)
}

fn kind_of(error: &serenity::Error) -> ChatErrorKind {
    let status = match error {
        serenity::Error::Http(http) => http.status_code().map(|status| status.as_u16()),
        serenity::Error::Model(_) => return ChatErrorKind::Rejected,
        _ => None,
    };
    match (status, error_code(error)) {
        (None | Some(..=399 | 429 | 500..), _) => ChatErrorKind::Passing,
        (_, Some(UNKNOWN_CHANNEL)) => ChatErrorKind::Gone,
        (Some(401 | 403 | 404), _) | (_, Some(THREAD_ARCHIVED)) => ChatErrorKind::Barred,
        _ => ChatErrorKind::Rejected,
    }
}

pub fn chat_error(error: serenity::Error) -> ChatError {
    ChatError { kind: kind_of(&error), cause: error.into() }
}
