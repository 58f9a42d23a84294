//! Logging in, registering the commands, and running until told to stop.

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude as serenity;
use poise::serenity_prelude::{ApplicationFlags, GatewayIntents, HttpError, Permissions};
use ringside_app::{App, guilds, open_store};
use ringside_store::StoreError;

use super::client::{self, DiscordClient};
use super::events::Listener;
use super::gateway::Gateway;
use super::{Bot, Discord, commands, log};
use crate::config::{Api, Config, ConfigError, Shards, read_text};
use crate::content::Content;

/// Only the blocking threads touch guilds' files, each one file at a time, so their number bounds the open files.
const WORKERS: usize = 48;
/// Once the bot is told to stop, it waits this long for the requests that it has begun, and again for its threads.
const LAST_CALL: Duration = Duration::from_secs(4);
/// serenity has no timeout of its own.
const TIMEOUT: Duration = Duration::from_secs(15);

/// All that the bot ever uses.
const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::READ_MESSAGE_HISTORY)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    .union(Permissions::SEND_MESSAGES_IN_THREADS);
/// An unoptimised build copies the commands' futures on the stack, which overflows tokio's usual 2 MB.
const STACK_BYTES: usize = 8 << 20;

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
    Discord(Box<serenity::Error>),
    #[error("DISCORD_API_URL or DISCORD_API_CA cannot be used: {0}")]
    Proxy(#[from] reqwest::Error),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("{0}. Set RINGSIDE_HOME to a folder that the bot may write in")]
    Store(#[from] StoreError),
    #[error(transparent)]
    Runtime(#[from] std::io::Error),
}

impl From<serenity::Error> for ServeError {
    fn from(error: serenity::Error) -> Self {
        match &error {
            serenity::Error::Http(HttpError::InvalidHeader(_)) => Self::BadToken,
            serenity::Error::Http(http) if http.status_code().is_some_and(|status| status == 401) => Self::BadToken,
            serenity::Error::Gateway(serenity::GatewayError::InvalidAuthentication) => Self::BadToken,
            serenity::Error::Gateway(serenity::GatewayError::DisallowedGatewayIntents) => Self::Intent,
            _ => Self::Discord(error.into()),
        }
    }
}

pub fn serve(config: Config, content: &'static Content) -> Result<(), ServeError> {
    log::start();
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(WORKERS)
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    let stopped = runtime.block_on(run(config, content));
    runtime.shutdown_timeout(LAST_CALL);
    stopped
}

async fn run(config: Config, content: &'static Content) -> Result<(), ServeError> {
    let token = config.token.as_deref().ok_or(ServeError::NoToken)?;
    let store = open_store(&config.home, &content.games);
    store.prepare()?;
    let web = web_client(&config.api)?;
    // serenity's client answers only autocomplete with it.
    let http = client::http(token, &config.api, &web).ratelimiter_disabled(true).build();

    let serenity::CurrentApplicationInfo { id: application, flags, .. } = http.get_current_application_info().await?;
    let intent = ApplicationFlags::GATEWAY_MESSAGE_CONTENT | ApplicationFlags::GATEWAY_MESSAGE_CONTENT_LIMITED;
    let is_granted = flags.is_some_and(|flags| flags.intersects(intent));
    let reads_messages = config.message_content.unwrap_or(is_granted);
    if reads_messages && !is_granted {
        return Err(ServeError::Intent);
    }
    http.set_application_id(application);
    let (user, advised) = (http.get_current_user().await?.id, http.get_bot_gateway().await?);
    let total = advised.shards.max(1);
    let shards = config.shards.unwrap_or(Shards { first: 0, last: total - 1, total });
    let client = DiscordClient::new(token, &config.api, web, application);
    if shards.first == 0 {
        poise::builtins::register_globally(client.paced().await, &commands::all()).await?;
    }
    let query = format!("client_id={application}&scope=bot+applications.commands&permissions={}", PERMISSIONS.bits());
    eprintln!("Invite the bot with https://discord.com/oauth2/authorize?{query}");

    let discord = Arc::new(Discord { client, gateway: Gateway::new(shards), user, reads_messages });
    let app = App::new(&content.games, &content.themes, store, discord.clone());
    let mut client = gateway_client(http, Bot { app: Arc::clone(&app), discord: Arc::clone(&discord) }).await?;
    // If the builder's own look-up fails, it falls back to the real gateway.
    *client.ws_url.lock().await = advised.url;
    tokio::spawn(guilds::sweep(Arc::clone(&app)));
    let manager = Arc::clone(discord.gateway.manager.get_or_init(|| Arc::clone(&client.shard_manager)));
    tokio::select! {
        // serenity includes the end of this range.
        stopped = client.start_shard_range(shards.first..shards.last, shards.total) => return Ok(stopped?),
        asked = stop_signal() => asked?,
    }
    app.close(LAST_CALL).await;
    _ = tokio::time::timeout(LAST_CALL / 4, manager.shutdown_all()).await;
    tracing::info!("stopped");
    Ok(())
}

/// The cache serves only to tell whether the author of a line of chat is a manager.
fn gateway_client(http: serenity::Http, bot: Bot) -> serenity::ClientBuilder {
    let reads_messages = bot.discord.reads_messages;
    // Without the Message Content intent, only a message that mentions the bot comes with its text.
    let mut intents = GatewayIntents::GUILDS | GatewayIntents::GUILD_MESSAGES;
    intents.set(GatewayIntents::MESSAGE_CONTENT, reads_messages);
    let mut cache = serenity::Settings::default();
    (cache.cache_guilds, cache.cache_channels, cache.cache_users) = (reads_messages, reads_messages, false);
    serenity::ClientBuilder::new_with_http(http, intents).cache_settings(cache).framework(Listener::new(bot))
}

async fn stop_signal() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
        tokio::select! {
            _ = terminate.recv() => Ok(()),
            interrupted = tokio::signal::ctrl_c() => interrupted,
        }
    }
    #[cfg(not(unix))]
    tokio::signal::ctrl_c().await
}

fn web_client(api: &Api) -> Result<reqwest::Client, ServeError> {
    let web = reqwest::Client::builder().timeout(TIMEOUT);
    let Api::Proxy(url, certificate) = api else { return Ok(web.build()?) };
    let certificate = reqwest::Certificate::from_pem(read_text(certificate)?.as_bytes())?;
    Ok(web.proxy(reqwest::Proxy::all(url)?).add_root_certificate(certificate).build()?)
}
