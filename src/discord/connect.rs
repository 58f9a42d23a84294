//! Logging in, registering the commands, and running until told to stop.

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{
    self as serenity, ApplicationFlags, CreateAllowedMentions, GatewayIntents, HttpBuilder, Permissions,
};
use tracing_subscriber::EnvFilter;

use super::{Bot, commands, courier, events};
use crate::config::{Api, Config, ConfigError, read_text};
use crate::glossary::Glossary;
use crate::store::{Store, StoreError};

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

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("there is no token. Set DISCORD_TOKEN, or `token` in config.toml")]
    NoToken,
    #[error("Discord refused the token. Reset it on the Bot page of https://discord.com/developers/applications")]
    BadToken,
    #[error("Discord refused the Message Content intent. Switch it on in the portal, or set message_content = false")]
    Intent,
    #[error("the connection to Discord failed: {0}")]
    Discord(Box<serenity::Error>),
    #[error("DISCORD_API_URL or DISCORD_API_CA cannot be used: {0}")]
    Proxy(#[from] reqwest::Error),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Runtime(#[from] std::io::Error),
}

impl From<serenity::Error> for ServeError {
    fn from(error: serenity::Error) -> Self {
        match &error {
            serenity::Error::Http(http) if http.status_code().is_some_and(|status| status == 401) => Self::BadToken,
            serenity::Error::Gateway(serenity::GatewayError::DisallowedGatewayIntents) => Self::Intent,
            _ => Self::Discord(error.into()),
        }
    }
}

pub fn serve(config: Config, glossary: Glossary) -> Result<(), ServeError> {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("warn,ringside=info"));
    _ = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).with_ansi(false).try_init();
    tokio::runtime::Runtime::new()?.block_on(run(config, glossary))
}

async fn run(config: Config, glossary: Glossary) -> Result<(), ServeError> {
    let token = config.token.as_deref().ok_or(ServeError::NoToken)?;
    let store = Store::open(&config.home)?;
    let web = web_client(&config.api)?;
    let http = HttpBuilder::new(token).client(web.clone()).default_allowed_mentions(CreateAllowedMentions::new());
    // serenity ignores its base URL while its own rate limiter is on.
    let http =
        if let Api::Relay(url) = &config.api { http.proxy(url).ratelimiter_disabled(true) } else { http }.build();

    // Before the gateway, since a framework whose set-up fails stays online and deaf.
    let serenity::CurrentApplicationInfo { id: application, flags, .. } = http.get_current_application_info().await?;
    let granted = ApplicationFlags::GATEWAY_MESSAGE_CONTENT | ApplicationFlags::GATEWAY_MESSAGE_CONTENT_LIMITED;
    let hears_chat = config.message_content.unwrap_or(flags.is_some_and(|flags| flags.intersects(granted)));
    let chat = if hears_chat {
        GatewayIntents::GUILD_MESSAGES | GatewayIntents::MESSAGE_CONTENT
    } else {
        GatewayIntents::empty()
    };
    http.set_application_id(application);
    poise::builtins::register_globally(&http, &commands::all()).await?;
    let gateway = http.get_gateway().await?.url;

    let options = poise::FrameworkOptions {
        commands: commands::all(),
        allowed_mentions: Some(CreateAllowedMentions::new()),
        initialize_owners: false,
        prefix_options: poise::PrefixFrameworkOptions { mention_as_prefix: false, ..Default::default() },
        event_handler: |framework, event| {
            Box::pin(events::hear(framework.user_data, framework.serenity_context, event))
        },
        on_error: |error| Box::pin(events::report(error)),
        ..Default::default()
    };
    let framework = poise::Framework::new(options, move |context, ready, _| {
        let (couriers, queue, jobs, senders) = Default::default();
        let (http, user) = (Arc::clone(&context.http), ready.user.id);
        let bot = Arc::new(Bot { glossary, store, http, web, user, hears_chat, couriers, queue, jobs, senders });
        Box::pin(async move {
            courier::resume_all(&bot).await;
            let query =
                format!("client_id={application}&scope=bot+applications.commands&permissions={}", PERMISSIONS.bits());
            tracing::info!("Ready. Invite the bot with https://discord.com/oauth2/authorize?{query}");
            Ok(bot)
        })
    });
    let mut client =
        serenity::ClientBuilder::new_with_http(http, GatewayIntents::GUILDS | chat).framework(framework).await?;
    // If the builder's own look-up fails, it falls back to the real gateway.
    *client.ws_url.lock().await = gateway;
    let shards = Arc::clone(&client.shard_manager);
    tokio::select! {
        stopped = client.start_autosharded() => Ok(stopped?),
        asked = stop_signal() => {
            shards.shutdown_all().await;
            Ok(asked?)
        }
    }
}

fn web_client(api: &Api) -> Result<reqwest::Client, ServeError> {
    let web = reqwest::Client::builder().timeout(TIMEOUT);
    let Api::Proxy(url, certificate) = api else { return Ok(web.build()?) };
    let certificate = reqwest::Certificate::from_pem(read_text(certificate)?.as_bytes())?;
    Ok(web.proxy(reqwest::Proxy::all(url)?).add_root_certificate(certificate).build()?)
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
