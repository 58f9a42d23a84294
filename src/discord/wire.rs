//! Requests to Discord, within its rate limits.

use std::time::Duration;

use poise::serenity_prelude::{
    ApplicationId, ChannelId, CreateAllowedMentions, CreateMessage, Http, HttpBuilder, Message,
};
use tokio::sync::Mutex;
use tokio::time::{Interval, MissedTickBehavior, interval, sleep};

use super::Fault;
use super::keyed_mutex::KeyedMutex;
use crate::config::Api;

/// 45 requests a second, of the 50 that a bot has. serenity would find that limit only by running into it.
const BEAT: Duration = Duration::from_millis(22);
/// Before each new try. The first two fit within the three seconds of a first response.
const PAUSES: [Duration; 4] =
    [Duration::from_millis(200), Duration::from_secs(1), Duration::from_secs(2), Duration::from_secs(5)];

/// The HTTP clients that requests to Discord go through, within its rate limits.
pub struct DiscordClient {
    /// For answers to interactions, which are exempt from the global limit. serenity's limiter would make all users'
    /// follow-ups share one bucket, and keep a bucket for each interaction for good.
    pub prompt: Http,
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
            prompt: http().ratelimiter_disabled(true).build(),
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
    pub async fn send(&self, channel: ChannelId, message: CreateMessage) -> Result<Message, Fault> {
        let _turn = self.senders.take(channel).await;
        Ok(channel.send_message(self.paced().await, message).await?)
    }
}

/// Tries again after a 429, a 5xx or a timeout. It is for requests that do no harm if they arrive twice.
pub async fn persist<T, F>(request: impl Fn() -> F) -> Result<T, Fault>
where
    F: Future<Output = poise::serenity_prelude::Result<T>>,
{
    let mut pauses = PAUSES.into_iter();
    loop {
        match (request().await.map_err(Fault::from), pauses.next()) {
            (Err(why), Some(pause)) if !why.is_final() => sleep(pause).await,
            (answer, _) => return answer,
        }
    }
}
