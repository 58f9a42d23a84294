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

pub use login::{ServeError, log_in};
use ringside_app::{App, Error};
pub use serve::listen;

use self::call::Call;
use self::managers::Managers;
use self::metrics::Metrics;
use self::service::Discord;
use self::unfinished::UnfinishedReplies;
use crate::irc::Irc;

/// poise's data is the one call that a command is run for.
type Context<'a> = poise::ApplicationContext<'a, Call, Error>;
type Command = poise::Command<Call, Error>;

/// The app, and its connection to Discord.
struct Bot {
    app: Arc<App>,
    discord: Arc<Discord>,
    irc: Option<Arc<Irc>>,
    managers: Managers,
    metrics: Metrics,
    unfinished: UnfinishedReplies,
}
