//! A copy of every guild for each day, in a folder named for the date, and the deletion of old ones.

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use ringside_engine::GuildId;
use ringside_store::{Store, StoreError};
use serde::Deserialize;

use crate::{App, Error, guilds, open_store};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Each round copies only what the day still lacks, so a failure or a restart is made good at the next.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(60 * 60);

/// Where the daily backups go, and how long they stay.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schedule {
    pub folder: PathBuf,
    #[serde(default = "two_weeks")]
    pub keep_days: NonZero<u16>,
}

fn two_weeks() -> NonZero<u16> {
    const { NonZero::new(14).expect("it is not zero") }
}

/// Backs up the guilds that this process `serves`, for as long as the bot runs.
pub async fn run(app: Arc<App>, schedule: Schedule, serves: impl Fn(GuildId) -> bool + Copy + Send + 'static) {
    loop {
        if let Err(why) = back_up(&app, &schedule, serves).await {
            tracing::error!("there is no backup for today: {why}");
        }
        tokio::time::sleep(BETWEEN_ROUNDS).await;
    }
}

async fn back_up(
    app: &Arc<App>,
    schedule: &Schedule,
    serves: impl Fn(GuildId) -> bool + Copy + Send + 'static,
) -> Result<(), Error> {
    let (games, now, folder) = (app.games, SystemTime::now(), schedule.folder.clone());
    let today = Arc::new(open_store(&folder.join(date(now)), games));
    let copies = Arc::clone(&today);
    app.work(move || copies.prepare()).await??;
    let mut failed = Vec::new();
    for guild in guilds::on_file(app).await?.into_iter().filter(|&guild| serves(guild)) {
        let today = Arc::clone(&today);
        let copy = move |store: &Store| Ok(if today.has(guild) { Ok(()) } else { store.copy(guild, &today) }?);
        if let Err(why) = app.with_file(guild, copy).await {
            tracing::error!(guild = guild.0, "its old backups are kept, since it cannot be copied: {why}");
            failed.push(guild);
        }
    }
    let last_day_to_go = date(now - DAY * schedule.keep_days.get().into());
    let pruned = app.work(move || {
        for old in days_until(&folder, &last_day_to_go) {
            let copies = open_store(&old, games);
            for guild in copies.guilds()?.into_iter().filter(|guild| serves(*guild) && !failed.contains(guild)) {
                copies.delete(guild)?;
            }
            // It stays if anything else is in it.
            _ = fs::remove_dir(old);
        }
        Ok::<_, StoreError>(())
    });
    Ok(pruned.await??)
}

/// As in `2027-01-31`, by UTC.
fn date(time: SystemTime) -> String {
    humantime::format_rfc3339(time).to_string().chars().take_while(|&letter| letter != 'T').collect()
}

/// The folders that are named for a date up to `last`.
fn days_until(folder: &Path, last: &str) -> Vec<PathBuf> {
    let is_old = |name: &str| name <= last && humantime::parse_rfc3339(&format!("{name}T00:00:00Z")).is_ok();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_name().to_str().is_some_and(is_old)).map(|entry| entry.path()).collect()
}
