//! The Discord front end: interactions into requests, and answers into messages. Only this module knows serenity.

mod api_error;
mod call;
mod chat;
mod client;
mod commands;
mod complete;
mod decode;
pub mod doctor;
mod events;
mod games;
mod gateway;
mod log;
mod login;
mod managers;
mod metrics;
mod options;
mod outgoing;
mod reply;
mod serve;
mod service;
mod threads;
mod unfinished;
mod webhook;
mod welcome;

use std::sync::Arc;

use ringside_app::{App, Error};
pub use serve::serve;

use self::call::Call;
use self::managers::Managers;
use self::metrics::Metrics;
use self::service::Discord;
use self::unfinished::UnfinishedReplies;

/// poise's data is the one call that a command is run for.
type Context<'a> = poise::ApplicationContext<'a, Call, Error>;
type Command = poise::Command<Call, Error>;

/// The app, and its connection to Discord.
struct Bot {
    app: Arc<App>,
    discord: Arc<Discord>,
    managers: Managers,
    metrics: Metrics,
    unfinished: UnfinishedReplies,
}
