//! Sends each thread's stored posts from one task, in order and each once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use poise::serenity_prelude::{self as serenity, GetMessages, Nonce};

use super::{Bot, Fault, outgoing};
use crate::store::{ChannelId, GuildId, Queued};
use crate::view::story::Cue;

const LONGEST_BACKOFF: Duration = Duration::from_secs(60);
/// How far back in a thread to look for a post that may have gone out already.
const LOOK_BACK: u8 = 50;

/// The channels that have a task, and whether each has been woken since it last looked.
#[derive(Default)]
pub struct Couriers(Mutex<HashMap<ChannelId, bool>>);

impl Couriers {
    fn lock(&self) -> MutexGuard<'_, HashMap<ChannelId, bool>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// False if more may have been queued since the task last looked.
    fn retire(&self, channel: ChannelId) -> bool {
        let mut tasks = self.lock();
        let woken = tasks.insert(channel, false) == Some(true);
        !woken && tasks.remove(&channel).is_some()
    }
}

pub async fn resume_all(bot: Arc<Bot>) {
    let guilds = bot.work(|bot| bot.store.guilds()).await.and_then(|guilds| Ok(guilds?));
    for guild in guilds.inspect_err(|why| tracing::error!("no battle can be resumed: {why}")).unwrap_or_default() {
        match bot.stored(guild, |guild| Ok(guild.tellings()?)).await {
            Ok(channels) => channels.into_iter().for_each(|channel| wake(&bot, guild, channel, true)),
            Err(why) => tracing::error!(guild = guild.0, "its battles cannot be resumed: {why}"),
        }
    }
}

/// `unsure` says that the first post may have gone out before a restart.
pub fn wake(bot: &Arc<Bot>, guild: GuildId, channel: ChannelId, unsure: bool) {
    if bot.couriers.lock().insert(channel, true).is_none() {
        tokio::spawn(Courier { bot: Arc::clone(bot), guild, channel, unsure }.run());
    }
}

struct Courier {
    bot: Arc<Bot>,
    guild: GuildId,
    channel: ChannelId,
    unsure: bool,
}

impl Courier {
    async fn run(mut self) {
        let (channel, mut backoff) = (self.channel, Duration::ZERO);
        loop {
            match self.send_next().await {
                Ok(false) if self.bot.couriers.retire(channel) => return,
                Ok(_) => backoff = Duration::ZERO,
                Err(why) => {
                    tracing::warn!(guild = self.guild.0, "a post will be tried again: {why}");
                    backoff = (2 * backoff).clamp(Duration::from_secs(1), LONGEST_BACKOFF);
                    tokio::time::sleep(backoff).await;
                }
            }
        }
    }

    /// False if there was nothing to send.
    async fn send_next(&mut self) -> Result<bool, Fault> {
        let channel = self.channel;
        let next = self.bot.stored(self.guild, move |guild| Ok(guild.next_post(channel)?)).await?;
        let Some(Queued::<Cue> { number, post: cue }) = next else { return Ok(false) };
        tokio::time::sleep(Duration::from_millis(cue.wait_ms)).await;
        match self.deliver(number, &cue).await {
            Err(why) if why.is_final() => {
                tracing::warn!(guild = self.guild.0, "a thread takes no more posts, so its battle goes untold: {why}");
                self.bot.stored(self.guild, move |guild| Ok(guild.drop_posts(channel)?)).await?;
            }
            delivered => {
                delivered?;
                self.bot.stored(self.guild, move |guild| Ok(guild.mark_posted(number)?)).await?;
            }
        }
        self.unsure = false;
        Ok(true)
    }

    /// A nonce makes a retry safe, but only for a few minutes, so a doubt is settled by looking.
    async fn deliver(&mut self, number: i64, cue: &Cue) -> Result<(), Fault> {
        let (http, thread) = (&self.bot.http, serenity::ChannelId::new(self.channel.0));
        if std::mem::replace(&mut self.unsure, true) {
            let latest = thread.messages(http, GetMessages::new().limit(LOOK_BACK)).await?;
            if latest.iter().find(|message| message.author.bot).is_some_and(|last| last.content == cue.post.text) {
                return Ok(());
            }
        }
        let nonce = Nonce::String(format!("{:x}.{number:x}", self.channel.0));
        thread.send_message(http, outgoing::message(&cue.post).nonce(nonce).enforce_nonce(true)).await?;
        Ok(())
    }
}
