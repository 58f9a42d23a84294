//! One task for each busy thread. It sends the stored posts, in order and each once, and when
//! there are none it lets the battle go on.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use poise::serenity_prelude::{self as serenity, EditMessage, GetMessages, MessageType, Nonce};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use tracing::Instrument;

use super::next_action::{self, Excuses, NextAction};
use super::{Bot, Fault, outgoing, render_pool};
use crate::host::{self, Extra, Interruption, QueuedPost};
use crate::store::{ChannelId, Guild, GuildId, MessageId, OutboxEntry, StoreError, Thread};
use crate::view::{Post, help};

const LONGEST_BACKOFF: Duration = Duration::from_secs(60);
/// Posts that go out later than this give a player their time back.
const LATE: Duration = Duration::from_secs(2);
/// How far back in a thread to look for a post that may have gone out already.
const LOOK_BACK: u8 = 100;
const RATE_WINDOW: Duration = Duration::from_secs(5);
const UNKNOWN_CHANNEL: isize = 10_003;
const STALLED: &str = "⏸️ I cannot post in this battle's thread, so it waits. Unlock the thread or give me back \
    Send Messages in Threads and Attach Files, then use `/ref resume`.";
const REFUSED: &str = "⚠️ Discord refused a post here. `/status` shows how things stand, and `/act` takes a move.";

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

/// `unsure` is for a thread that may be from before a restart, whose first post may then have gone out.
pub fn wake(bot: &Arc<Bot>, guild: GuildId, channel: ChannelId, unsure: bool) {
    let mut couriers = bot.couriers.lock();
    let bell = couriers.entry(channel).or_insert_with(|| {
        let ((bell, rings), connections) = (mpsc::channel(1), (!unsure).then(|| bot.gateway.connections()));
        let (bot, thread, lag) = (Arc::clone(bot), None, Duration::ZERO);
        tokio::spawn(Courier { bot, guild, channel, thread, unsure, lag, connections, rings }.run());
        bell
    });
    _ = bell.try_send(());
}

/// Takes up a guild's battles. While its disk is full, that is tried again in the background.
pub async fn resume(bot: &Arc<Bot>, guild: GuildId) -> Result<(), Fault> {
    let is_disks = |result: &Result<_, _>| matches!(result, Err(Fault::Store(StoreError::Disk(_))));
    let (result, bot) = (wake_all(bot, guild).await, Arc::clone(bot));
    if is_disks(&result) {
        tokio::spawn(async move {
            while is_disks(&wake_all(&bot, guild).await) {
                sleep(LONGEST_BACKOFF).await;
            }
        });
    }
    result
}

async fn wake_all(bot: &Arc<Bot>, guild: GuildId) -> Result<(), Fault> {
    let threads = bot.stored(guild, |guild| Ok(guild.busy_threads()?)).await?;
    threads.into_iter().for_each(|thread| wake(bot, guild, thread.channel, true));
    Ok(())
}

pub async fn interrupt(bot: &Arc<Bot>, guild: GuildId, channel: ChannelId, interruption: Interruption) {
    match record(bot, guild, channel, interruption).await {
        Ok(()) => wake(bot, guild, channel, true),
        Err(why) => tracing::error!(guild = guild.0, channel = channel.0, "{why}"),
    }
}

async fn record(bot: &Arc<Bot>, guild: GuildId, channel: ChannelId, interruption: Interruption) -> Result<(), Fault> {
    let host = Arc::clone(bot);
    bot.stored(guild, move |guild| next_action::record_interruption(&host, guild, channel, interruption)).await
}

struct Courier {
    bot: Arc<Bot>,
    guild: GuildId,
    channel: ChannelId,
    /// As it was last read.
    thread: Option<Thread>,
    unsure: bool,
    /// How late the posts have become since the outbox was last empty.
    lag: Duration,
    /// The gateway's count at that time.
    connections: Option<u32>,
    rings: mpsc::Receiver<()>,
}

impl Courier {
    async fn run(mut self) {
        let mut backoff = Duration::ZERO;
        loop {
            let span = tracing::error_span!(
                "thread",
                guild = self.guild.0,
                battle = self.thread.map(|thread| thread.battle.0)
            );
            match self.run_errand().instrument(span.clone()).await {
                Ok(true) => backoff = Duration::ZERO,
                Ok(false) => {
                    let mut couriers = self.bot.couriers.lock();
                    if self.rings.try_recv().is_err() {
                        couriers.remove(&self.channel);
                        return;
                    }
                }
                Err(why) => {
                    tracing::warn!(parent: &span, "a battle is held up: {why}");
                    if let Fault::Panic = why {
                        interrupt(&self.bot, self.guild, self.channel, Interruption::Breakdown).await;
                    } else if backoff.is_zero() && !matches!(why, Fault::Discord(_)) {
                        self.announce(&help::refusal(&format!("this battle has to wait: {}", why.apology()))).await;
                    }
                    backoff = (2 * backoff).clamp(Duration::from_secs(1), LONGEST_BACKOFF);
                    self.lag += LATE + backoff;
                    sleep(backoff).await;
                }
            }
        }
    }

    /// False if there is nothing left to do.
    async fn run_errand(&mut self) -> Result<bool, Fault> {
        let (bot, channel, connections) = (Arc::clone(&self.bot), self.channel, Some(self.bot.gateway.connections()));
        let was_cut_off = self.lag > LATE || self.connections != connections;
        let excuses = Excuses { was_cut_off, is_cut_off: !bot.gateway.hears(self.guild).await };
        let next_action =
            self.bot.stored(self.guild, move |guild| next_action::next(&bot, guild, channel, excuses)).await?;
        let Some((thread, next_action)) = next_action else { return Ok(false) };
        self.thread = Some(thread);
        match next_action {
            NextAction::Wait(wait) => {
                (self.lag, self.connections) = (Duration::ZERO, connections);
                _ = timeout(wait, self.rings.recv()).await;
            }
            NextAction::Send(queued) => {
                sleep(queued.post.wait).await;
                let began = Instant::now();
                match self.send(thread, *queued).await {
                    Err(why) if why.is_final() => self.give_up(&why).await?,
                    sent => sent?,
                }
                self.lag += began.elapsed();
            }
        }
        Ok(true)
    }

    async fn send(
        &mut self,
        thread: Thread,
        OutboxEntry { number, post: queued_post }: OutboxEntry<QueuedPost>,
    ) -> Result<(), Fault> {
        // The thread may have been deleted or locked during the wait.
        let channel = self.channel;
        let is_open = move |guild: &Guild| Ok(guild.thread(channel)?.is_some_and(|now| !now.is_stalled));
        if !queued_post.wait.is_zero() && !self.bot.stored(self.guild, is_open).await? {
            return Ok(());
        }
        let (extra, is_panel) = (queued_post.extra, queued_post.is_panel());
        let post = render_pool::attach_images(&self.bot, self.guild, &thread, queued_post).await?;
        let mut posted = None;
        match (extra, thread.panel) {
            (Extra::Lobby, _) => self.edit(thread.parent, thread.announcement, outgoing::revision(&post)).await?,
            (Extra::ClosePanel, Some(panel)) => {
                self.edit(self.channel, panel, EditMessage::new().components(vec![])).await?
            }
            (Extra::ClosePanel, None) => {}
            _ => {
                posted = Some(match self.deliver(&thread, number, &post).await {
                    // The same post would be refused again after any /ref resume.
                    Err(why) if why.is_final() && !why.is_barred() => {
                        tracing::warn!("a post was refused: {why}");
                        self.deliver(&thread, number, &Post::text(REFUSED)).await?
                    }
                    sent => sent?,
                })
            }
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
        let edited =
            serenity::ChannelId::new(channel.0).edit_message(self.bot.wire.paced().await, message.0, edit).await;
        edited.map(drop).map_err(Fault::from).or_else(|why| if why.is_final() { Ok(()) } else { Err(why) })
    }

    /// A nonce makes a retry safe, but only for a few minutes, so a doubt is settled by looking.
    /// Every other message of the bot's in a thread is a reply to something.
    async fn deliver(&mut self, thread: &Thread, number: i64, post: &Post) -> Result<MessageId, Fault> {
        let (wire, channel) = (&self.bot.wire, serenity::ChannelId::new(self.channel.0));
        if std::mem::replace(&mut self.unsure, true) {
            let is_post = |message: &&serenity::Message| {
                message.author.id == self.bot.user
                    && message.kind == MessageType::Regular
                    && message.webhook_id.is_none()
            };
            let latest = channel.messages(wire.paced().await, GetMessages::new().limit(LOOK_BACK)).await?;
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
        let sent = wire.send(channel, outgoing::message(post).nonce(nonce).enforce_nonce(true)).await?;
        Ok(MessageId(sent.id.get()))
    }

    async fn give_up(&self, why: &Fault) -> Result<(), Fault> {
        tracing::warn!("a thread takes no posts: {why}");
        let interruption = if why.code() == Some(UNKNOWN_CHANNEL) { Interruption::Loss } else { Interruption::Stall };
        record(&self.bot, self.guild, self.channel, interruption).await?;
        if matches!(interruption, Interruption::Stall)
            && self.thread.is_some_and(|thread| thread.parent != self.channel)
        {
            self.announce(STALLED).await;
        }
        Ok(())
    }

    /// A reply to the battle's announcement, for what cannot go through the outbox.
    async fn announce(&self, text: &str) {
        let Some(Thread { parent, announcement, .. }) = self.thread else { return };
        let parent = serenity::ChannelId::new(parent.0);
        let notice = outgoing::message(&Post::text(text)).reference_message((parent, announcement.0.into()));
        _ = self.bot.wire.send(parent, notice).await;
    }
}
