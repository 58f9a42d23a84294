//! One task for each busy thread. It sends the stored posts, in order and each once, and when
//! there are none it lets the battle go on.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use poise::serenity_prelude::{self as serenity, EditMessage, GetMessages, MessageType, Nonce};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::{Bot, Fault, outgoing, ring};
use crate::host::{self, Cue, Extra, Mishap};
use crate::store::{ChannelId, Guild, GuildId, MessageId, Queued, Thread};
use crate::view::Post;

const LONGEST_BACKOFF: Duration = Duration::from_secs(60);
/// How far back in a thread to look for a post that may have gone out already.
const LOOK_BACK: u8 = 100;
const RATE_WINDOW: Duration = Duration::from_secs(5);
const UNKNOWN_CHANNEL: isize = 10_003;
const STALLED: &str = "⏸️ I cannot post in this battle's thread, so it waits. Unlock the thread or give me back \
    Send Messages in Threads and Attach Files, then use `/ref resume`.";

/// The threads that have a task, and how to wake each.
#[derive(Default)]
pub struct Couriers(Mutex<HashMap<ChannelId, mpsc::Sender<()>>>);

impl Couriers {
    /// Every thread with an open battle has one.
    pub fn has(&self, channel: ChannelId) -> bool {
        self.lock().contains_key(&channel)
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<ChannelId, mpsc::Sender<()>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `unsure` says that the first post may have gone out before a restart.
pub fn wake(bot: &Arc<Bot>, guild: GuildId, channel: ChannelId, unsure: bool) {
    let mut couriers = bot.couriers.lock();
    let bell = couriers.entry(channel).or_insert_with(|| {
        let (bell, rings) = mpsc::channel(1);
        tokio::spawn(Courier { bot: Arc::clone(bot), guild, channel, unsure, rings }.run());
        bell
    });
    _ = bell.try_send(());
}

/// It ends before any interaction is heard, so that none wakes a thread without the doubt.
pub async fn resume_all(bot: &Arc<Bot>) {
    let guilds = bot.work(|bot| bot.store.guilds()).await.and_then(|guilds| Ok(guilds?));
    for guild in guilds.inspect_err(|why| tracing::error!("no battle can be resumed: {why}")).unwrap_or_default() {
        let threads = bot.stored(guild, |guild| Ok(guild.busy_threads()?)).await;
        for thread in threads.inspect_err(|why| tracing::error!(guild = guild.0, "{why}")).unwrap_or_default() {
            befall(bot, guild, thread.channel, Mishap::Restart).await;
        }
    }
}

/// Tells a thread's battle of a mishap, if the thread has one.
pub async fn befall(bot: &Arc<Bot>, guild: GuildId, channel: ChannelId, mishap: Mishap) {
    let host = Arc::clone(bot);
    match bot.stored(guild, move |guild| record_mishap(&host, guild, channel, mishap)).await {
        Ok(()) => wake(bot, guild, channel, true),
        Err(why) => tracing::error!(guild = guild.0, channel = channel.0, "{why}"),
    }
}

fn record_mishap(bot: &Bot, guild: &Guild, channel: ChannelId, mishap: Mishap) -> Result<(), Fault> {
    let Some(thread) = guild.thread(channel)? else { return Ok(()) };
    let mut battle = ring::load(bot, guild, thread.battle)?;
    battle.befall(mishap, host::now());
    let is_stalled = match mishap {
        Mishap::Restart => thread.is_stalled,
        Mishap::Stall | Mishap::Loss => true,
    };
    ring::commit(guild, battle, &Thread { is_stalled, ..thread })
}

enum Errand {
    Send(Thread, Box<Queued<Cue>>),
    Wait(Duration),
    Retire,
}

fn next_errand(bot: &Bot, guild: &Guild, channel: ChannelId) -> Result<Errand, Fault> {
    let Some(thread) = guild.thread(channel)? else { return Ok(Errand::Retire) };
    if let Some(queued) = guild.next_post(channel)?.filter(|_| !thread.is_stalled) {
        return Ok(Errand::Send(thread, queued.into()));
    }
    let (mut battle, now) = (ring::load(bot, guild, thread.battle)?, host::now());
    match battle.alarm() {
        None if thread.is_stalled => guild.forget_thread(channel)?,
        None => {}
        Some(alarm) if now < alarm => return Ok(Errand::Wait(now.until(alarm))),
        Some(_) => {
            battle.tick(now);
            return ring::commit(guild, battle, &thread).map(|()| Errand::Wait(Duration::ZERO));
        }
    }
    Ok(Errand::Retire)
}

struct Courier {
    bot: Arc<Bot>,
    guild: GuildId,
    channel: ChannelId,
    unsure: bool,
    rings: mpsc::Receiver<()>,
}

impl Courier {
    async fn run(mut self) {
        let mut backoff = Duration::ZERO;
        loop {
            match self.run_errand().await {
                Ok(true) => backoff = Duration::ZERO,
                Ok(false) => {
                    let mut couriers = self.bot.couriers.lock();
                    if self.rings.try_recv().is_err() {
                        couriers.remove(&self.channel);
                        return;
                    }
                }
                Err(why) => {
                    tracing::warn!(guild = self.guild.0, channel = self.channel.0, "a battle is held up: {why}");
                    backoff = (2 * backoff).clamp(Duration::from_secs(1), LONGEST_BACKOFF);
                    sleep(backoff).await;
                }
            }
        }
    }

    /// False if there is nothing left to do.
    async fn run_errand(&mut self) -> Result<bool, Fault> {
        let (bot, channel) = (Arc::clone(&self.bot), self.channel);
        match self.bot.stored(self.guild, move |guild| next_errand(&bot, guild, channel)).await? {
            Errand::Retire => return Ok(false),
            Errand::Wait(wait) => _ = timeout(wait, self.rings.recv()).await,
            Errand::Send(thread, queued) => match self.send(thread, *queued).await {
                Err(why) if why.is_final() => self.give_up(thread, &why).await,
                sent => sent?,
            },
        }
        Ok(true)
    }

    async fn send(&mut self, thread: Thread, Queued { number, post: cue }: Queued<Cue>) -> Result<(), Fault> {
        sleep(cue.wait).await;
        // The thread may have been deleted or locked meanwhile.
        let channel = self.channel;
        if self.bot.stored(self.guild, move |guild| Ok(guild.thread(channel)?)).await?.is_none_or(|now| now.is_stalled)
        {
            return Ok(());
        }
        let (extra, is_panel) = (cue.extra, cue.is_panel());
        let post = match extra {
            Extra::None | Extra::Window | Extra::ClosePanel => cue.post,
            _ => {
                let theme = self.bot.theme(self.guild).await?;
                self.bot
                    .study(self.guild, (self.channel, Some(thread.battle)), |battle| Ok(battle.dress(cue, theme)))
                    .await?
            }
        };
        let mut posted = None;
        match (extra, thread.panel) {
            (Extra::Lobby, _) => self.edit(thread.parent, thread.announcement, outgoing::revision(&post)).await?,
            (Extra::ClosePanel, Some(panel)) => {
                self.edit(self.channel, panel, EditMessage::new().components(vec![])).await?
            }
            (Extra::ClosePanel, None) => {}
            _ => posted = Some(self.deliver(&thread, number, &post).await?),
        }
        self.bot
            .stored(self.guild, move |guild| {
                if let Some((thread, last_post)) = guild.thread(channel)?.zip(posted) {
                    guild.save_thread(&Thread {
                        last_post,
                        panel: if is_panel { posted } else { thread.panel },
                        ..thread
                    })?;
                }
                Ok(guild.mark_posted(number)?)
            })
            .await?;
        self.unsure &= posted.is_none();
        Ok(())
    }

    /// A message that is gone or out of reach stays as it is.
    async fn edit(&self, channel: ChannelId, message: MessageId, edit: EditMessage) -> Result<(), Fault> {
        let edited = serenity::ChannelId::new(channel.0).edit_message(&self.bot.http, message.0, edit).await;
        edited.map(drop).map_err(Fault::from).or_else(|why| if why.is_final() { Ok(()) } else { Err(why) })
    }

    /// A nonce makes a retry safe, but only for a few minutes, so a doubt is settled by looking.
    /// Every other message of the bot's in a thread is a reply to something.
    async fn deliver(&mut self, thread: &Thread, number: i64, post: &Post) -> Result<MessageId, Fault> {
        let (http, channel) = (&self.bot.http, serenity::ChannelId::new(self.channel.0));
        if std::mem::replace(&mut self.unsure, true) {
            let is_post = |message: &&serenity::Message| {
                message.author.id == self.bot.user
                    && message.kind == MessageType::Regular
                    && message.webhook_id.is_none()
            };
            let latest = channel.messages(http, GetMessages::new().limit(LOOK_BACK)).await?;
            // The rate limiter has forgotten what was sent before a restart.
            let is_recent = |message: &&serenity::Message| {
                host::now().0 < message.id.created_at().timestamp_millis() as u64 + RATE_WINDOW.as_millis() as u64
            };
            if latest.iter().filter(is_recent).any(|message| message.author.id == self.bot.user) {
                sleep(RATE_WINDOW).await;
            }
            if let Some(sent) = latest.iter().filter(is_post).find(|message| message.id.get() > thread.last_post.0) {
                return Ok(MessageId(sent.id.get()));
            }
        }
        let nonce = Nonce::String(format!("{:x}.{number:x}", self.channel.0));
        let sent = self.bot.send(channel, outgoing::message(post).nonce(nonce).enforce_nonce(true)).await?;
        Ok(MessageId(sent.id.get()))
    }

    async fn give_up(&self, thread: Thread, why: &Fault) {
        tracing::warn!(guild = self.guild.0, channel = self.channel.0, "a thread takes no posts: {why}");
        let mishap = if why.code() == Some(UNKNOWN_CHANNEL) { Mishap::Loss } else { Mishap::Stall };
        befall(&self.bot, self.guild, self.channel, mishap).await;
        if matches!(mishap, Mishap::Stall) && thread.parent != self.channel {
            let parent = serenity::ChannelId::new(thread.parent.0);
            let notice =
                outgoing::message(&Post::text(STALLED)).reference_message((parent, thread.announcement.0.into()));
            _ = self.bot.send(parent, notice).await;
        }
    }
}
