//! Starting the Discord front end, and listening for as long as Discord allows.

use std::sync::Arc;

use poise::serenity_prelude::{CommandId, Route};
use reqwest::Method;
use ringside_app::App;
use serde::Deserialize;
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::mpsc;

use super::api_error::{ApiError, retry};
use super::client::{fetch, with_json};
use super::events::Listener;
use super::login::{Login, ServeError, invite_link};
use super::{Bot, Discord, Managers, Metrics, UnfinishedReplies, commands, metrics};
use crate::config::Config;
use crate::irc::Irc;

/// Returns only if Discord refuses the bot for good.
pub async fn listen(config: &Config, login: Login, app: Arc<App>, irc: Option<Arc<Irc>>) -> Result<(), ServeError> {
    let bot = start(config, login, app, irc).await?;
    let listener = Arc::new(Listener::new(Arc::clone(&bot)));
    let (deliver, mut deliveries) = mpsc::unbounded_channel();
    let gateway = tokio::spawn(Arc::clone(&bot.discord.gateway).run(deliver));
    tokio::spawn(async move {
        while let Some(delivery) = deliveries.recv().await {
            listener.receive(delivery);
        }
    });
    Err(gateway.await.unwrap_or(ServeError::Watchdog))
}

/// Does all that comes before the gateway, and starts the work that runs beside it.
async fn start(config: &Config, login: Login, app: Arc<App>, irc: Option<Arc<Irc>>) -> Result<Arc<Bot>, ServeError> {
    let Login { discord, interactions_url } = login;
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

    let unfinished = UnfinishedReplies::new(&config.home);
    let bot = Arc::new(Bot { app, discord, irc, managers: Managers::default(), metrics: Metrics::new(), unfinished });
    for placeholder in bot.unfinished.take_leftovers(|guild| range.serves(guild)) {
        let discord = Arc::clone(&bot.discord);
        tokio::spawn(async move { placeholder.say_interrupted(&discord).await });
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
