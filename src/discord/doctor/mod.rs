//! The part of `ringside doctor` that asks Discord.

mod rehearsal;
mod servers;

use std::num::NonZero;

use super::login::{Login, ServeError, log_in};
use crate::config::Config;

/// What one check found.
pub enum Finding {
    Fine(String),
    /// It says what to do about it.
    Fault(String),
}

/// Reports each finding as it is made. With a channel, it also tries there what the bot takes Discord to do.
pub fn examine(config: &Config, channel: Option<NonZero<u64>>, report: &mut dyn FnMut(Finding)) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    if let Err(why) =
        runtime.map_err(ServeError::from).and_then(|runtime| runtime.block_on(run(config, channel, report)))
    {
        report(Finding::Fault(why.to_string()));
    }
}

async fn run(
    config: &Config,
    channel: Option<NonZero<u64>>,
    report: &mut dyn FnMut(Finding),
) -> Result<(), ServeError> {
    let Login { discord, interactions_url } = log_in(config).await?;
    report(Finding::Fine("Discord takes the token".into()));
    report(Finding::Fine(if discord.reads_messages {
        "the Message Content intent is on, so sheets and ! commands can be typed in chat".into()
    } else {
        "the Message Content intent is off, so chat is read only where it mentions the bot. It is on the portal's Bot page".into()
    }));
    if interactions_url.is_some() {
        report(Finding::Fault(
            "Discord sends the commands to a URL, and not to the bot. Clear Interactions Endpoint URL on the portal's \
             General Information page"
                .into(),
        ));
    }
    servers::examine(&discord, report).await?;
    if let Some(channel) = channel {
        rehearsal::perform(&discord, channel.into(), report).await;
    }
    Ok(())
}
