//! The Discord front end: interactions into requests, and answers into messages. Only this module knows serenity.

mod call;
mod chat;
mod client;
mod commands;
mod complete;
mod connect;
mod events;
mod games;
mod gateway;
mod log;
mod options;
mod outgoing;
mod service;
mod threads;

use std::sync::Arc;

pub use connect::serve;
use ringside_app::{App, Error};

use self::service::Discord;

type Context<'a> = poise::ApplicationContext<'a, Bot, Error>;
type Command = poise::Command<Bot, Error>;

/// The app, and its connection to Discord.
struct Bot {
    app: Arc<App>,
    discord: Arc<Discord>,
}
