//! The task that posts to one thread.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBuilder};
use ringside_engine::{ChannelId, GuildId, MessageId};
use ringside_message::Post;
use ringside_referee::{Interruption, PostExtra, QueuedPost};
use ringside_store::{GuildTransaction, OutboxEntry, Thread};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use tracing::Instrument;

use super::next_action::{self, NextAction, Outages};
use super::{LONGEST_BACKOFF, images, interrupt, record};
use crate::{App, ChatError, ChatErrorKind, Error, help};

/// Posts that go out later than this give a player their time back.
const LATE: Duration = Duration::from_secs(2);
/// After this many lines of chat, a panel is out of sight on a phone.
const BURYING_LINES: u32 = 3;
const STALLED: &str = "⏸️ I cannot post in this battle's thread, so it waits. Unlock the thread or give me back \
    Send Messages in Threads and Attach Files, then use `/ref resume`.";
const REFUSED: &str = "⚠️ Discord refused a post here. `/status` shows how things stand, and `/act` takes a move.";

/// The state of one thread's task.
pub struct Poster {
    app: Arc<App>,
    guild: GuildId,
    channel: ChannelId,
    /// The thread as it was last read.
    thread: Option<Thread>,
    /// Whether the next post may have gone out already.
    is_unsure: bool,
    /// How late the posts have become since the outbox was last empty.
    lag: Duration,
    /// The chat service's count of connections at that time.
    connections: Option<u32>,
    /// What the check of the line in the last step found.
    is_cut_off: Option<bool>,
    wakes: mpsc::Receiver<()>,
    /// The lines of chat since its last post.
    chatter: Arc<AtomicU32>,
}

impl Poster {
    pub fn new(
        app: &Arc<App>,
        guild: GuildId,
        channel: ChannelId,
        is_unsure: bool,
        wakes: mpsc::Receiver<()>,
        chatter: Arc<AtomicU32>,
    ) -> Self {
        let connections = (!is_unsure).then(|| app.chat.connections(guild));
        Self {
            app: Arc::clone(app),
            guild,
            channel,
            thread: None,
            is_unsure,
            lag: Duration::ZERO,
            connections,
            is_cut_off: None,
            wakes,
            chatter,
        }
    }

    pub async fn run(mut self) {
        let backoff = ExponentialBuilder::new().with_max_delay(LONGEST_BACKOFF).without_max_times();
        // It is there from a failure until the next success.
        let mut pauses = None;
        loop {
            let span = tracing::error_span!(
                "thread",
                guild = self.guild.0,
                battle = self.thread.map(|thread| thread.battle.0)
            );
            match self.step().instrument(span.clone()).await {
                Ok(true) => pauses = None,
                Ok(false) => {
                    let mut posters = self.app.posters.lock();
                    if self.wakes.try_recv().is_err() {
                        posters.remove(&self.channel);
                        return;
                    }
                }
                Err(why) => {
                    tracing::warn!(parent: &span, "a battle is held up: {why}");
                    if let Error::Panic = why {
                        interrupt(&self.app, self.guild, self.channel, Interruption::Breakdown).await;
                    } else if pauses.is_none() && !matches!(why, Error::Chat(_)) {
                        self.announce(help::refusal(&format!("this battle has to wait: {}", why.explanation()))).await;
                    }
                    let pause = pauses.get_or_insert_with(|| backoff.build()).next().unwrap_or(LONGEST_BACKOFF);
                    self.lag += LATE + pause;
                    sleep(pause).await;
                }
            }
        }
    }

    /// Sends one post, or waits for the next thing to happen. False if there is nothing left to do.
    async fn step(&mut self) -> Result<bool, Error> {
        let (games, channel) = (self.app.games, self.channel);
        let connections = Some(self.app.chat.connections(self.guild));
        let outages = Outages {
            was_cut_off: self.lag > LATE || self.connections != connections,
            is_cut_off: self.is_cut_off.take(),
        };
        let next =
            self.app.transact(self.guild, move |guild| next_action::next(games, guild, channel, outages)).await?;
        let Some((thread, action)) = next else { return Ok(false) };
        self.thread = Some(thread);
        match action {
            NextAction::Wait(wait) => {
                self.lag = Duration::ZERO;
                self.connections = connections;
                _ = timeout(wait, self.wakes.recv()).await;
            }
            NextAction::CheckLine => self.is_cut_off = Some(!self.app.chat.hears_in(self.guild, channel).await),
            NextAction::Send(entry) => {
                sleep(entry.post.wait).await;
                let began = Instant::now();
                match self.send(thread, *entry).await {
                    Err(Error::Chat(why)) if why.kind != ChatErrorKind::Passing => self.give_up(&why).await?,
                    sent => sent?,
                }
                self.lag += began.elapsed();
            }
        }
        Ok(true)
    }

    async fn send(&mut self, thread: Thread, entry: OutboxEntry<QueuedPost>) -> Result<(), Error> {
        let OutboxEntry { number, post: queued } = entry;
        let channel = self.channel;
        // The thread may have been deleted or locked during the wait.
        let is_open = move |guild: &GuildTransaction| Ok(guild.thread(channel)?.is_some_and(|now| !now.is_stalled));
        if !queued.wait.is_zero() && !self.app.transact(self.guild, is_open).await? {
            return Ok(());
        }
        let (extra, is_panel, replaces_panel) = (queued.extra, queued.is_panel(), queued.replaces_panel);
        let news = queued.news.clone();
        let post = images::attach_images(&self.app, self.guild, &thread, queued).await?;
        let chat = &self.app.chat;
        let posted = match (extra, thread.panel.filter(|_| replaces_panel)) {
            (PostExtra::Lobby, _) => {
                if_in_reach(chat.edit(thread.parent, thread.announcement, &post).await).map(|()| None)
            }
            (PostExtra::Invite(user), _) => if_in_reach(chat.invite(channel, user).await).map(|()| None),
            (_, Some(panel)) if post == Post::default() => {
                if_in_reach(chat.delete(channel, panel).await).map(|()| None)
            }
            (_, Some(panel)) => self.replace(&thread, panel, number, &post, is_panel).await,
            (_, None) => self.deliver(&thread, number, &post).await.map(Some),
        };
        let posted = match posted {
            // The same post would be refused again after any /ref resume.
            Err(why) if why.kind == ChatErrorKind::Rejected => {
                tracing::warn!("a post was refused: {why}");
                Some(self.deliver(&thread, number, &Post::text(REFUSED)).await?)
            }
            posted => posted?,
        };
        if !matches!(extra, PostExtra::Lobby | PostExtra::Invite(_)) {
            let text = news.unwrap_or_else(|| post.text.clone());
            self.app.chat.tell(channel, number, &Post { text, files: Vec::new(), ..post }).await;
        }
        let marked = self.app.transact(self.guild, move |guild| {
            if let Some((thread, last_post)) = guild.thread(channel)?.zip(posted) {
                let panel = if is_panel { posted } else { thread.panel };
                guild.save_thread(&Thread { last_post, panel, ..thread })?;
            }
            Ok(guild.mark_posted(number)?)
        });
        marked.await?;
        if posted.is_some() {
            self.is_unsure = false;
            self.chatter.store(0, Relaxed);
        }
        Ok(())
    }

    /// Edits the live panel. One that chat has buried, or that cannot be edited, is posted anew, and its id is returned.
    async fn replace(
        &mut self,
        thread: &Thread,
        panel: MessageId,
        number: i64,
        post: &Post,
        stays_live: bool,
    ) -> Result<Option<MessageId>, ChatError> {
        if stays_live && self.chatter.load(Relaxed) >= BURYING_LINES {
            // After a restart in between, the edit fails and leads to the same new post.
            if_in_reach(self.app.chat.delete(self.channel, panel).await)?;
            return self.deliver(thread, number, post).await.map(Some);
        }
        match self.app.chat.edit(self.channel, panel, post).await {
            Err(why) if why.kind == ChatErrorKind::Barred => {
                let posted = self.deliver(thread, number, post).await?;
                if_in_reach(self.app.chat.delete(self.channel, panel).await).map(|()| Some(posted))
            }
            edited => edited.map(|()| None),
        }
    }

    /// A service knows a retry only for a few minutes, so a doubt is settled by looking.
    async fn deliver(&mut self, thread: &Thread, number: i64, post: &Post) -> Result<MessageId, ChatError> {
        if self.is_unsure
            && let Some(sent) = self.app.chat.sent_after(self.channel, thread.last_post).await?
        {
            return Ok(sent);
        }
        self.is_unsure = true;
        self.app.chat.send(self.channel, number, post).await
    }

    async fn give_up(&self, why: &ChatError) -> Result<(), Error> {
        tracing::warn!("a thread takes no posts: {why}");
        let is_gone = why.kind == ChatErrorKind::Gone;
        record(&self.app, self.guild, self.channel, if is_gone { Interruption::Loss } else { Interruption::Stall })
            .await?;
        if !is_gone && self.thread.is_some_and(|thread| thread.parent != self.channel) {
            self.announce(Post::text(STALLED)).await;
        }
        Ok(())
    }

    /// Replies to the battle's announcement, for what cannot go through the outbox.
    async fn announce(&self, post: Post) {
        if let Some(Thread { parent, announcement, .. }) = self.thread {
            _ = self.app.chat.reply(parent, announcement, &post).await;
        }
    }
}

/// A message that is gone or out of reach stays as it is.
fn if_in_reach(edited: Result<(), ChatError>) -> Result<(), ChatError> {
    edited.or_else(|why| if why.kind == ChatErrorKind::Passing { Err(why) } else { Ok(()) })
}
