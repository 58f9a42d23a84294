//! The replies that show a placeholder, noted on disk so that a kill leaves none of them standing.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use poise::serenity_prelude::InteractionId;
use ringside_engine::GuildId;
use ringside_message::Post;
use serde::{Deserialize, Serialize};
use tokio::fs;

use super::outgoing::Body;
use super::service::Discord;
use super::webhook::{Target, Webhook};

const TOKEN_LIFE: Duration = Duration::from_secs(15 * 60);
const INTERRUPTED: &str = "⚠️ I was restarted in the middle of this. If it has not been done, ask again.";

/// What it takes to edit a placeholder.
#[derive(Serialize, Deserialize)]
pub struct Placeholder {
    id: InteractionId,
    token: String,
    target: Target,
}

/// A folder with a file for each placeholder, named for its guild and its interaction.
pub struct UnfinishedReplies(PathBuf);

impl UnfinishedReplies {
    pub fn new(home: &Path) -> Self {
        Self(home.join("unfinished"))
    }

    fn file(&self, guild: GuildId, id: InteractionId) -> PathBuf {
        self.0.join(format!("{}.{id}", guild.0))
    }

    /// The reply goes on if this fails, as it does on a full disk.
    pub async fn add(&self, guild: GuildId, Webhook { id, token, .. }: Webhook<'_>, target: Target) {
        let noted = async {
            fs::create_dir_all(&self.0).await?;
            fs::write(self.file(guild, id), serde_json::to_vec(&Placeholder { id, token: token.into(), target })?).await
        };
        if let Err(why) = noted.await {
            tracing::debug!("a placeholder could not be noted: {why}");
        }
    }

    pub async fn remove(&self, guild: GuildId, id: InteractionId) {
        _ = fs::remove_file(self.file(guild, id)).await;
    }

    /// Takes what an earlier run left for the guilds that this one `serves`, as far as it can still be edited.
    pub fn take_leftovers(&self, serves: impl Fn(GuildId) -> bool) -> Vec<Placeholder> {
        let is_own = |file: &PathBuf| {
            file.file_stem().and_then(|guild| guild.to_str()?.parse().ok()).map(GuildId).is_some_and(&serves)
        };
        let take = |file: PathBuf| -> io::Result<Option<Placeholder>> {
            let (age, bytes) = (file.metadata()?.modified()?.elapsed().unwrap_or_default(), std::fs::read(&file)?);
            std::fs::remove_file(file)?;
            Ok(serde_json::from_slice(&bytes).ok().filter(|_| age < TOKEN_LIFE))
        };
        let files = self.0.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        files.filter(is_own).flat_map(take).flatten().collect()
    }
}

impl Placeholder {
    pub async fn say_interrupted(self, discord: &Discord) {
        let webhook = Webhook { discord, id: self.id, token: &self.token };
        if let Err(why) = webhook.edit(self.target, Body::of(&Post::text(INTERRUPTED))).await {
            tracing::info!("a placeholder from before the restart stays: {why}");
        }
    }
}
