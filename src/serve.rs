//! Running the bot on Discord, on IRC or on both, until it is told to stop.

use std::sync::Arc;
use std::time::Duration;

use ringside_app::{App, ChatService, backups, guilds, open_store};

use crate::config::Config;
use crate::content::Content;
use crate::discord::{self, ServeError};
use crate::irc::{self, Bridge, Irc};
use crate::log;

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
    let is_irc_alone = config.token.is_none() && config.irc.is_some();
    let login = if is_irc_alone { None } else { Some(discord::log_in(config).await?) };
    let store = open_store(&config.home, &content.games);
    store.prepare()?;
    if let Some(schedule) = &config.backups {
        open_store(&schedule.folder, &content.games).prepare().map_err(ServeError::Backups)?;
    }
    let irc = config
        .irc
        .as_ref()
        .map(|settings| Irc::open(settings, &config.home))
        .transpose()
        .map_err(ServeError::IrcState)?;
    let discord = login.as_ref().map(|login| login.discord.clone() as Arc<dyn ChatService>);
    let chat = match irc.clone() {
        Some(irc) => Arc::new(Bridge { irc, discord }),
        None => discord.ok_or(ServeError::NoToken)?,
    };
    let app =
        App::new(&content.games, &content.themes, store, chat, config.models().map(|models| Arc::new(models) as _));

    tokio::spawn(guilds::sweep(Arc::clone(&app)));
    if let Some(schedule) = config.backups.clone() {
        let (shards, has_irc) = (login.as_ref().map(|login| login.discord.gateway.range), irc.is_some());
        let serves =
            move |guild| if irc::is_irc(guild) { has_irc } else { shards.is_none_or(|shards| shards.serves(guild)) };
        tokio::spawn(backups::run(Arc::clone(&app), schedule, serves));
    }
    if let Some(irc) = irc.clone() {
        tokio::spawn(irc::run(irc, Arc::clone(&app)));
    }
    let on_discord = async {
        let Some(login) = login else { return std::future::pending().await };
        discord::listen(config, login, Arc::clone(&app), irc).await
    };
    let stopped = tokio::select! {
        refusal = on_discord => refusal,
        asked = stop_signal() => asked.map_err(ServeError::from),
    };
    app.close(LAST_CALL).await;
    tracing::info!("stopped");
    stopped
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
