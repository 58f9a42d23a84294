//! Finding out from Discord who the bot is and how it is to connect, and why that fails.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use poise::serenity_prelude::{self as serenity, ApplicationFlags, ApplicationId, GatewayError, Permissions, Route};
use reqwest::{Method, StatusCode};
use ringside_store::StoreError;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::api_error::{ApiError, retry};
use super::client::{DiscordClient, Endpoint, Identified, fetch};
use super::gateway::Gateway;
use super::service::Discord;
use crate::config::{Api, Config, ConfigError, Shards, read_text};

/// All that the bot ever uses, by the names that Discord's settings have for them.
const PERMISSIONS: [(Permissions, &str); 7] = [
    (Permissions::VIEW_CHANNEL, "View Channel"),
    (Permissions::SEND_MESSAGES, "Send Messages"),
    (Permissions::EMBED_LINKS, "Embed Links"),
    (Permissions::CREATE_PUBLIC_THREADS, "Create Public Threads"),
    (Permissions::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads"),
    (Permissions::READ_MESSAGE_HISTORY, "Read Message History"),
    (Permissions::ATTACH_FILES, "Attach Files"),
];

/// Why the bot could not start, or could not keep running.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("there is no token. Set DISCORD_TOKEN, or `token` in config.toml")]
    NoToken,
    #[error("the token is wrong. Reset it on the Bot page of https://discord.com/developers/applications")]
    BadToken,
    #[error("the Message Content intent is off. Switch it on in the portal, or set message_content = false")]
    Intent,
    #[error("Discord cannot be reached ({0}). Check the network, and DISCORD_API_URL if that is set")]
    Unreachable(ApiError),
    #[error(
        "Discord is limiting this bot or this address ({0}). Wait an hour, and stop any other copy that keeps restarting"
    )]
    RateLimited(ApiError),
    #[error("Discord has a fault on its side ({0}). Try again later, and see https://discordstatus.com")]
    Outage(ApiError),
    #[error("Discord refused to {0} ({1}). Check DISCORD_API_URL if that is set, and otherwise report this as a bug")]
    Refused(&'static str, ApiError),
    #[error("Discord has closed the connection for good: {0}. Check `shards` in config.toml")]
    Closed(Box<serenity::Error>),
    #[error("the task that keeps a shard connected has failed. The log has the details")]
    Watchdog,
    #[error("DISCORD_API_URL or DISCORD_API_CA cannot be used: {0}")]
    Proxy(#[from] reqwest::Error),
    #[error("cannot listen on {0}: {1}. Change `metrics` in config.toml")]
    Listen(SocketAddr, io::Error),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("{0}. Set RINGSIDE_HOME to a folder that the bot may write in")]
    Store(#[from] StoreError),
    #[error("{0}. Set the `folder` of `backups` to one that the bot may write in")]
    Backups(StoreError),
    #[error(
        "cannot read irc.json in the data folder: {0}. Without it, IRC's players who have no account lose their seats"
    )]
    IrcState(io::Error),
    #[error(transparent)]
    Runtime(#[from] io::Error),
}

impl ServeError {
    /// `purpose` completes "Discord refused to".
    pub fn of_request(purpose: &'static str, why: ApiError) -> Self {
        match (why.status(), &why) {
            (Some(StatusCode::UNAUTHORIZED), _) => Self::BadToken,
            (Some(StatusCode::TOO_MANY_REQUESTS), _) => Self::RateLimited(why),
            (Some(status), _) if status.is_server_error() => Self::Outage(why),
            (_, ApiError::NoAnswer(_)) => Self::Unreachable(why),
            _ => Self::Refused(purpose, why),
        }
    }
}

impl From<serenity::Error> for ServeError {
    fn from(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Gateway(GatewayError::InvalidAuthentication) => Self::BadToken,
            serenity::Error::Gateway(GatewayError::DisallowedGatewayIntents) => Self::Intent,
            error => Self::Closed(error.into()),
        }
    }
}

#[derive(Deserialize)]
struct Application {
    id: ApplicationId,
    flags: Option<ApplicationFlags>,
    interactions_endpoint_url: Option<String>,
}

#[derive(Deserialize)]
struct GatewayAdvice {
    url: String,
    shards: u32,
}

/// The bot as Discord knows it.
pub struct Login {
    pub discord: Arc<Discord>,
    /// If the portal has such a URL, Discord sends every command there and none to the bot.
    pub interactions_url: Option<String>,
}

pub async fn log_in(config: &Config) -> Result<Login, ServeError> {
    let endpoint = endpoint(config)?;
    let client = DiscordClient::new(&endpoint)?;
    let application: Application = ask(&client, "describe the application", Route::Oauth2ApplicationCurrent).await?;
    let intent = ApplicationFlags::GATEWAY_MESSAGE_CONTENT | ApplicationFlags::GATEWAY_MESSAGE_CONTENT_LIMITED;
    let is_granted = application.flags.is_some_and(|flags| flags.intersects(intent));
    let reads_messages = config.message_content.unwrap_or(is_granted);
    if reads_messages && !is_granted {
        return Err(ServeError::Intent);
    }
    let Identified { id: user } = ask(&client, "describe the bot", Route::UserMe).await?;
    let advice: GatewayAdvice = ask(&client, "name its gateway", Route::GatewayBot).await?;
    let total = advice.shards.max(1);
    let range = config.shards.unwrap_or(Shards { first: 0, last: total - 1, total });
    let gateway = Arc::new(Gateway::new(endpoint, advice.url, range, reads_messages));
    Ok(Login {
        discord: Arc::new(Discord {
            client,
            gateway,
            application: application.id,
            user,
            reads_messages,
            command_ids: Default::default(),
        }),
        interactions_url: application.interactions_endpoint_url.filter(|url| !url.is_empty()),
    })
}

/// serenity's limiter would wait out a ban of an hour without a word.
async fn ask<T: DeserializeOwned>(
    client: &DiscordClient,
    purpose: &'static str,
    route: Route<'_>,
) -> Result<T, ServeError> {
    let answer = retry(ApiError::is_passing, || fetch(client.unlimited(Method::GET, route))).await;
    answer.map_err(|why| ServeError::of_request(purpose, why))
}

fn endpoint(config: &Config) -> Result<Endpoint, ServeError> {
    let token = config.token.clone().ok_or(ServeError::NoToken)?;
    if reqwest::header::HeaderValue::from_str(&token).is_err() {
        return Err(ServeError::BadToken);
    }
    let (relay, proxy) = match &config.api {
        Api::Discord => (None, None),
        Api::Relay(url) => (Some(url.clone()), None),
        Api::Proxy(url, certificate) => {
            let certificate = reqwest::Certificate::from_pem(read_text(certificate)?.as_bytes())?;
            (None, Some((reqwest::Proxy::all(url)?, certificate)))
        }
    };
    Ok(Endpoint { token, relay, proxy })
}

pub fn invite_link(application: ApplicationId) -> String {
    let permissions = PERMISSIONS.iter().map(|&(permission, _)| permission).collect::<Permissions>().bits();
    format!(
        "https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={permissions}"
    )
}

/// The names of those of the bot's permissions that are `needed` and not `granted`.
pub fn missing_permissions(granted: Permissions, needed: Permissions) -> Vec<&'static str> {
    let missing = if granted.administrator() { Permissions::empty() } else { needed - granted };
    PERMISSIONS.into_iter().filter(|&(permission, _)| missing.contains(permission)).map(|(_, name)| name).collect()
}
