//! Starting the bot, and running it until it is told to stop.

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{CommandId, Route};
use reqwest::Method;
use ringside_app::{App, backups, guilds, open_store};
use serde::Deserialize;
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::mpsc;

use super::api_error::{ApiError, retry};
use super::client::{fetch, with_json};
use super::events::Listener;
use super::login::{Login, ServeError, invite_link, log_in};
use super::{Bot, Discord, Managers, Metrics, UnfinishedReplies, commands, log, metrics};
use crate::config::Config;
use crate::content::Content;

/// Only the blocking threads touch guilds' files, each one file at a time, so their number bounds the open files.
const WORKERS: usize = 48;
/// Once the bot is told to stop, it waits this long for the requests that it has begun, and again for its threads.
const LAST_CALL: Duration = Duration::from_secs(4);
/// An unoptimised build copies the commands' futures on the stack, which overflows tokio's usual 2 MB.
const STACK_BYTES: usize = 8 << 20;

pub fn serve(config: &Config, content: &'static Content) -> Result<(), ServeError> {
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

async fn run(config: &Config, content: &'static Content) -> Result<(), ServeError> {
    let bot = start(config, content).await?;
    let listener = Arc::new(Listener::new(Arc::clone(&bot)));
    let (deliver, mut deliveries) = mpsc::unbounded_channel();
    let gateway = tokio::spawn(Arc::clone(&bot.discord.gateway).run(deliver));
    tokio::spawn(async move {
        while let Some(delivery) = deliveries.recv().await {
            listener.receive(delivery);
        }
    });
    let stopped = tokio::select! {
        refusal = gateway => Err(refusal.unwrap_or(ServeError::Watchdog)),
        asked = stop_signal() => asked.map_err(ServeError::from),
    };
    bot.app.close(LAST_CALL).await;
    tracing::info!("stopped");
    stopped
}

/// Does all that comes before the gateway, and starts the work that runs beside it.
async fn start(config: &Config, content: &'static Content) -> Result<Arc<Bot>, ServeError> {
    let Login { discord, interactions_url } = log_in(config).await?;
    let store = open_store(&config.home, &content.games);
    store.prepare()?;
    if let Some(schedule) = &config.backups {
        open_store(&schedule.folder, &content.games).prepare().map_err(ServeError::Backups)?;
    }
    let scrapes = match config.metrics {
        Some(address) => Some(TcpListener::bind(address).await.map_err(|why| ServeError::Listen(address, why))?),
        None => None,
    };
    let range = discord.gateway.range;
    let commands = if range.first == 0 {
        register_commands(&discord).await.map_err(|why| ServeError::of_request("register the commands", why))?
    } else {
        // Another process registers them. Without their ids, the help only names them.
        discord.client.get(Route::Commands { application_id: discord.application }).await.unwrap_or_default()
    };
    discord.command_ids.get_or_init(|| commands.into_iter().map(|Registered { name, id }| (name, id)).collect());
    eprintln!("Invite the bot with {}", invite_link(discord.application));
    if interactions_url.is_some() {
        tracing::warn!("no command will reach the bot until the Interactions Endpoint URL in the portal is cleared");
    }

    let bot = Arc::new(Bot {
        app: App::new(
            &content.games,
            &content.themes,
            store,
            discord.clone(),
            config.models().map(|models| Arc::new(models) as _),
        ),
        discord,
        managers: Managers::default(),
        metrics: Metrics::new(),
        unfinished: UnfinishedReplies::new(&config.home),
    });
    for placeholder in bot.unfinished.take_leftovers(|guild| range.serves(guild)) {
        let discord = Arc::clone(&bot.discord);
        tokio::spawn(async move { placeholder.say_interrupted(&discord).await });
    }
    tokio::spawn(guilds::sweep(Arc::clone(&bot.app)));
    if let Some(schedule) = config.backups.clone() {
        tokio::spawn(backups::run(Arc::clone(&bot.app), schedule, move |guild| range.serves(guild)));
    }
    if let Some(scrapes) = scrapes {
        tokio::spawn(metrics::serve(scrapes, Arc::clone(&bot)));
    }
    Ok(bot)
}

/// A command as Discord lists it.
#[derive(Deserialize)]
struct Registered {
    name: String,
    id: CommandId,
}

async fn register_commands(discord: &Discord) -> Result<Vec<Registered>, ApiError> {
    let commands = json!(poise::builtins::create_application_commands(&commands::all()));
    let route = Route::Commands { application_id: discord.application };
    let request = || fetch(with_json(discord.client.unlimited(Method::PUT, route), &commands));
    retry(ApiError::is_passing, request).await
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
