//! One request, be it a command, a button, a form or a line of chat, and the ways to answer it.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use async_trait::async_trait;
use futures_util::FutureExt;
use ringside_engine::{Caller, ChannelId, GuildId, MessageId};
use ringside_message::themes::Theme;
use ringside_message::{Form, Post};
use ringside_referee::typed::decode;
use tracing::Instrument;

use crate::access::Access;
use crate::{App, Denial, Error, Member, help};

/// Who can see an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    Caller,
}

/// What a use case answers with.
#[derive(Debug, Clone, PartialEq)]
pub enum Answer {
    /// It fills in the reply, if that was deferred.
    Reply(Audience, Post),
    /// Stands in a deferred reply until that is filled in.
    Progress(Post),
    /// Rewrites the reply, or the message whose button was acknowledged.
    Revise(Post),
    /// Replaces the message whose button was pressed.
    Update(Post),
    /// Replaces only the menus and buttons of that message.
    UpdateControls(Post),
    /// A message to the caller alone, whatever has been answered before. It takes the place of a reply that is still
    /// to be filled in.
    Whisper(Post),
    /// It has to be the first answer to its request.
    Form(Form),
    /// Answers a tap whose result shows elsewhere, or later.
    Acknowledge,
    /// All has been said, or the request was not meant for the bot.
    Nothing,
}

impl Answer {
    pub fn public(post: Post) -> Self {
        Self::Reply(Audience::Everyone, post)
    }

    pub fn private(post: Post) -> Self {
        Self::Reply(Audience::Caller, post)
    }
}

/// A file that came with a request, and has not been fetched yet.
#[derive(Debug, Clone)]
pub struct Upload {
    pub name: String,
    pub size: usize,
    pub url: String,
    pub is_picture: bool,
}

impl Upload {
    /// Whether its name has one of these endings, in any letter case.
    pub(crate) fn has_ending(&self, endings: &[&str]) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, own)| endings.iter().any(|ending| ending.eq_ignore_ascii_case(own)))
    }
}

/// The means that a front end has to answer one request.
#[async_trait]
pub trait Responder: Send + Sync {
    /// No other request has it.
    fn id(&self) -> u64;

    /// Whether an answer can be shown to the caller alone. One to a line of chat cannot.
    fn can_whisper(&self) -> bool;

    /// Says that the reply will take a while, and who will see it. A front end with a deadline guards that itself.
    async fn defer(&self, audience: Audience) -> Result<(), Error>;

    async fn send(&self, answer: Answer) -> Result<(), Error>;

    /// None if it cannot be had.
    async fn download(&self, upload: &Upload) -> Option<Vec<u8>>;

    /// Refuses if a battle cannot have a thread here.
    fn check_thread(&self) -> Result<(), Error>;

    /// Opens a thread that hangs from the deferred reply, and returns the two. `is_long_lived` is for a battle that
    /// may be played over days.
    async fn open_thread(&self, name: &str, is_long_lived: bool) -> Result<(ChannelId, MessageId), Error>;
}

/// One request: who made it, where, and the means to answer it.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub app: &'a Arc<App>,
    /// None in a direct message.
    pub guild: Option<GuildId>,
    pub channel: ChannelId,
    pub member: &'a Member,
    pub responder: &'a dyn Responder,
}

impl Request<'_> {
    pub fn caller(self) -> Caller {
        self.member.caller
    }

    pub(crate) fn guild(self) -> Result<GuildId, Error> {
        Ok(self.guild.ok_or(Denial::NoGuild)?)
    }

    /// Runs one transaction on the guild's file.
    pub(crate) async fn transact<T: Send + 'static>(
        self,
        work: impl FnOnce(&Access) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let (games, member) = (self.app.games, self.member.clone());
        self.app.transact(self.guild()?, move |guild| work(&Access::new(games, guild, &member)?)).await
    }

    pub async fn theme(self) -> Result<&'static Theme, Error> {
        self.app.theme(self.guild()?, Some(self.caller().id)).await
    }

    pub async fn defer(self, audience: Audience) -> Result<(), Error> {
        self.responder.defer(audience).await
    }

    /// A file's text. The caller has checked its size.
    pub async fn download(self, upload: &Upload) -> Result<String, Error> {
        Ok(decode(&self.download_bytes(upload).await?))
    }

    /// The caller has checked its size.
    pub async fn download_bytes(self, upload: &Upload) -> Result<Vec<u8>, Error> {
        Ok(self.responder.download(upload).await.ok_or_else(|| Denial::Download(upload.name.clone()))?)
    }

    /// Counts the request against its member's allowance.
    pub fn count(self) -> Result<(), Error> {
        if self.app.closing.is_cancelled() {
            return Err(Error::Closing);
        }
        Ok(self.app.limiter.spend(self.guild, self.caller().id)?)
    }

    /// Runs a use case and sends its answer. Whatever becomes of it, it is answered and logged, and the bot does not stop
    /// in the middle of it.
    pub async fn serve(self, use_case: impl Future<Output = Result<Answer, Error>>) {
        let answer = async {
            let answered = AssertUnwindSafe(async { self.responder.send(use_case.await?).await }).catch_unwind().await;
            if let Err(error) = answered.unwrap_or(Err(Error::Panic)) {
                self.report(error).await;
            }
        };
        let span = tracing::error_span!("request", guild = self.guild.map(u64::from), battle = tracing::field::Empty);
        self.app.requests.track_future(answer.instrument(span)).await;
    }

    /// Tells the caller alone that the request failed. The details of a fault that is not theirs go to the log.
    pub async fn report(self, error: Error) {
        if !matches!(error, Error::Refused(_)) {
            tracing::warn!("{error}");
            // It may have been mere chat, which a fault leaves unanswered.
            if !self.responder.can_whisper() {
                return;
            }
        }
        if let Err(why) = self.responder.send(Answer::Whisper(help::refusal(&error.explanation()))).await {
            tracing::warn!("a refusal could not be sent: {why}");
        }
    }
}
