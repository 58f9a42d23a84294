//! Guilds as they come and go: their battles are taken up, and their data outlasts the bot only for a while.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use ringside_engine::GuildId;

use crate::{App, Error, outbox};

const SWEEP: Duration = Duration::from_secs(6 * 60 * 60);

async fn on_file(app: &Arc<App>) -> Vec<GuildId> {
    let own = Arc::clone(app);
    let guilds = app.work(move || own.store.guilds()).await.and_then(|guilds| Ok(guilds?));
    guilds.inspect_err(|why| tracing::error!("{why}")).unwrap_or_default()
}

fn report(guild: GuildId, result: Result<(), Error>) {
    if let Err(why) = result {
        tracing::error!(guild = guild.0, "{why}");
    }
}

pub async fn note_membership(app: &Arc<App>, guild: GuildId, is_member: bool) {
    report(guild, app.with_file(guild, move |store| Ok(store.note_membership(guild, is_member)?)).await);
}

/// A connection has opened for the guilds that it `serves`. Those of them that it does not list have removed the bot.
pub async fn take_up(app: &Arc<App>, serves: impl Fn(GuildId) -> bool, listed: &HashSet<GuildId>) {
    for guild in on_file(app).await.into_iter().filter(|&guild| serves(guild)) {
        note_membership(app, guild, listed.contains(&guild)).await;
        if listed.contains(&guild) {
            report(guild, outbox::resume(app, guild).await);
        }
    }
}

/// Deletes the files of guilds that have been gone for long enough, for as long as the bot runs.
pub async fn sweep(app: Arc<App>) {
    loop {
        tokio::time::sleep(SWEEP).await;
        for guild in on_file(&app).await {
            if app.chat.hears(guild).await {
                report(guild, app.with_file(guild, move |store| Ok(store.expire(guild)?)).await);
            }
        }
    }
}
