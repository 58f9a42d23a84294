//! Guilds as they come and go: their battles are taken up, and their data outlasts the bot only for a while.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use ringside_engine::{ChannelId, GuildId};
use ringside_referee::Interruption;

use crate::{App, Error, outbox};

const SWEEP: Duration = Duration::from_secs(6 * 60 * 60);

pub(crate) async fn on_file(app: &Arc<App>) -> Result<Vec<GuildId>, Error> {
    let own = Arc::clone(app);
    Ok(app.work(move || own.store.guilds()).await??)
}

fn report(guild: GuildId, result: Result<(), Error>) {
    if let Err(why) = result {
        tracing::error!(guild = guild.0, "{why}");
    }
}

/// The bot has been invited to a guild, or is being used in it. If it was away, the battles that this held up go on.
pub async fn note_presence(app: &Arc<App>, guild: GuildId) {
    let resumed = match app.with_file(guild, move |store| Ok(store.note_presence(guild)?)).await {
        Ok(true) => outbox::interrupt_all(app, guild, |_| true, Interruption::Recovery).await,
        noted => noted.map(drop),
    };
    report(guild, resumed);
}

/// Takes up a guild's battles, if it has a file.
pub async fn resume(app: &Arc<App>, guild: GuildId) {
    if matches!(app.with_file(guild, move |store| Ok(store.has(guild))).await, Ok(true)) {
        report(guild, outbox::resume(app, guild).await);
    }
}

/// The bot has been removed from a guild. Its battles there pause, so that no timer runs out.
pub async fn note_removal(app: &Arc<App>, guild: GuildId) {
    report(guild, outbox::interrupt_all(app, guild, |_| true, Interruption::Stall).await);
    report(guild, app.with_file(guild, move |store| Ok(store.note_absence(guild)?)).await);
}

/// A channel's threads go with it, and no event tells of them.
pub async fn note_deleted_channel(app: &Arc<App>, guild: GuildId, channel: ChannelId) {
    report(guild, outbox::interrupt_all(app, guild, |thread| thread.parent == channel, Interruption::Loss).await);
}

/// A connection has opened for the guilds that it `serves`. Those of them that it does not list have removed the bot.
pub async fn take_up(app: &Arc<App>, serves: impl Fn(GuildId) -> bool, listed: &HashSet<GuildId>) {
    let guilds = on_file(app).await.inspect_err(|why| tracing::error!("{why}")).unwrap_or_default();
    // A guild that invites the bot a moment later must not be marked after that, so the quick part comes first.
    let (present, absent): (Vec<_>, Vec<_>) =
        guilds.into_iter().filter(|&guild| serves(guild)).partition(|guild| listed.contains(guild));
    for guild in absent {
        let noted =
            app.with_file(guild, move |store| Ok(store.note_absence(guild).and_then(|()| store.expire(guild))?));
        report(guild, noted.await);
    }
    for guild in present {
        note_presence(app, guild).await;
        report(guild, outbox::resume(app, guild).await);
    }
}

/// Deletes the files of guilds that have been gone for long enough, for as long as the bot runs.
pub async fn sweep(app: Arc<App>) {
    loop {
        tokio::time::sleep(SWEEP).await;
        for guild in on_file(&app).await.unwrap_or_default() {
            let has_expired = app.with_file(guild, move |store| Ok(store.has_expired(guild))).await;
            // A bot that hears nothing would not know that it has been invited back.
            if matches!(has_expired, Ok(true)) && app.chat.hears(guild).await {
                report(guild, app.with_file(guild, move |store| Ok(store.expire(guild)?)).await);
            }
        }
    }
}
