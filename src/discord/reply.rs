//! The reply to one interaction, from the deadline of its first response to its last edit.
//!
//! Discord fixes who sees a reply as it is deferred, and the deadline may come before the use case has said. So the
//! guard holds a command with a private "thinking" and a tap with nothing to see, and a reply that then turns out to
//! be for everybody comes as a follow-up. In the same way a failure takes the place of a public placeholder.

use std::sync::Arc;
use std::time::{Duration, Instant};

use poise::serenity_prelude::{InteractionId, MessageId};
use ringside_app::{Answer, Audience};
use ringside_engine::GuildId;
use ringside_message::Post;
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::Bot;
use super::api_error::ApiError;
use super::outgoing::{self, Body};
use super::webhook::{FirstResponse, Target, Webhook};

/// Half of the three seconds that a first response has. The rest is for its way to Discord, and for a second try.
const PATIENCE: Duration = Duration::from_millis(1_500);
const LATE_FORM: &str = "⚠️ I was too slow to open that form. Try again.";

/// How far a reply has come.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Stage {
    Unanswered,
    /// The guard has put up a private placeholder, and nobody has yet said who is to see the reply.
    Held,
    /// A tap is answered, and has no reply of its own so far.
    Acknowledged,
    /// The reply is still to come, in place of this placeholder if there is one.
    Owed(Audience, Option<Target>),
    Given(Target),
}

/// The reply to one interaction.
pub struct Reply {
    bot: Arc<Bot>,
    pub id: InteractionId,
    token: String,
    guild: Option<GuildId>,
    /// Whether it came from a message's button or menu, or from a form that one opened.
    is_tap: bool,
    received: Instant,
    /// It is locked for as long as a request is on its way, so that they arrive in order.
    stage: Mutex<Stage>,
}

impl Reply {
    pub fn new(bot: Arc<Bot>, id: InteractionId, token: String, guild: Option<GuildId>, is_tap: bool) -> Self {
        Self { bot, id, token, guild, is_tap, received: Instant::now(), stage: Mutex::new(Stage::Unanswered) }
    }

    /// Runs `work`, and defers the reply if that has not answered in time.
    pub async fn guard(&self, work: impl Future<Output = ()>) {
        let hold = async {
            tokio::time::sleep(PATIENCE).await;
            if let Err(why) = self.hold().await {
                tracing::warn!("a request could not be deferred: {why}");
            }
            std::future::pending().await
        };
        tokio::select! {
            () = work => {}
            () = hold => {}
        }
    }

    async fn hold(&self) -> Result<(), ApiError> {
        let stage = &mut *self.stage.lock().await;
        match *stage {
            Stage::Unanswered if self.is_tap => self.acknowledge(stage).await,
            Stage::Unanswered => self.think(Audience::Caller).await.map(|()| *stage = Stage::Held),
            _ => Ok(()),
        }
    }

    /// Whether the use case has said nothing so far.
    pub async fn is_untouched(&self) -> bool {
        matches!(*self.stage.lock().await, Stage::Unanswered | Stage::Held)
    }

    pub async fn defer(&self, audience: Audience) -> Result<(), ApiError> {
        self.promise(&mut *self.stage.lock().await, audience).await
    }

    pub async fn send(&self, answer: &Answer) -> Result<(), ApiError> {
        let stage = &mut *self.stage.lock().await;
        match (answer, *stage) {
            (Answer::Reply(audience, post), _) => self.reply(stage, *audience, post).await,
            (Answer::Progress(post), _) => self.write_progress(stage, post).await.map(drop),
            (Answer::Revise(post) | Answer::Update(post), _) => self.update(stage, Body::of(post)).await,
            (Answer::UpdateControls(post), _) => self.update(stage, Body::controls(post)).await,
            (Answer::Whisper(post), _) => self.whisper(stage, post).await,
            (Answer::Form(form), Stage::Unanswered) => {
                self.respond(FirstResponse::Form, Body::bare(json!(outgoing::modal(form)))).await?;
                *stage = Stage::Acknowledged;
                Ok(())
            }
            (Answer::Form(_), _) => self.whisper(stage, &Post::text(LATE_FORM)).await,
            (Answer::Acknowledge, Stage::Unanswered) => self.acknowledge(stage).await,
            (Answer::Acknowledge | Answer::Nothing, _) => Ok(()),
        }
    }

    /// Returns the message that shows it, which is the one that the reply will be in.
    pub async fn show_progress(&self, post: &Post) -> Result<MessageId, ApiError> {
        self.write_progress(&mut *self.stage.lock().await, post).await
    }

    /// Fixes who sees the reply, unless that is fixed already.
    async fn promise(&self, stage: &mut Stage, audience: Audience) -> Result<(), ApiError> {
        let placeholder = match *stage {
            Stage::Unanswered => self.think(audience).await.map(|()| Some(Target::Original))?,
            Stage::Held if audience == Audience::Caller => Some(Target::Original),
            Stage::Held => self.withdraw(Target::Original).await.map(|()| None)?,
            Stage::Acknowledged => None,
            Stage::Owed(..) | Stage::Given(_) => return Ok(()),
        };
        *stage = Stage::Owed(audience, placeholder);
        Ok(())
    }

    async fn reply(&self, stage: &mut Stage, audience: Audience, post: &Post) -> Result<(), ApiError> {
        let target = if *stage == Stage::Unanswered {
            self.respond(FirstResponse::Message, Body::of(post).shown_to(audience)).await?;
            Target::Original
        } else {
            self.promise(stage, audience).await?;
            self.note_finished().await;
            self.write(*stage, Body::of(post)).await?.0
        };
        *stage = Stage::Given(target);
        Ok(())
    }

    async fn update(&self, stage: &mut Stage, body: Body<'_>) -> Result<(), ApiError> {
        if *stage == Stage::Unanswered {
            return self.respond(FirstResponse::Update, body).await.map(|()| *stage = Stage::Acknowledged);
        }
        self.note_finished().await;
        let written = self.write(*stage, body).await.map(|(target, _)| target);
        // Even if the edit failed, the placeholder stays from now on, since a battle's thread may hang from it.
        match (&written, *stage) {
            (_, Stage::Acknowledged) => {}
            (&Ok(target), _) | (_, Stage::Owed(Audience::Everyone, Some(target))) => *stage = Stage::Given(target),
            _ => {}
        }
        written.map(drop)
    }

    async fn whisper(&self, stage: &mut Stage, post: &Post) -> Result<(), ApiError> {
        match *stage {
            Stage::Unanswered | Stage::Held | Stage::Owed(Audience::Caller, _) => {
                return self.reply(stage, Audience::Caller, post).await;
            }
            // A follow-up to a placeholder would fill it in, for everybody to see.
            Stage::Owed(Audience::Everyone, Some(placeholder)) => self.withdraw(placeholder).await?,
            _ => {}
        }
        let sent = self.webhook().follow_up(Body::of(post).shown_to(Audience::Caller)).await?;
        if let Stage::Owed(..) = stage {
            *stage = Stage::Given(Target::FollowUp(sent));
        }
        Ok(())
    }

    async fn write_progress(&self, stage: &mut Stage, post: &Post) -> Result<MessageId, ApiError> {
        self.promise(stage, Audience::Caller).await?;
        let (target, message) = self.write(*stage, Body::of(post)).await?;
        if let Stage::Owed(_, placeholder @ None) = stage {
            *placeholder = Some(target);
            self.note_unfinished(target).await;
        }
        Ok(message)
    }

    /// Edits the message that the reply is in, or makes one if it has none.
    async fn write(&self, stage: Stage, body: Body<'_>) -> Result<(Target, MessageId), ApiError> {
        let target = match stage {
            Stage::Owed(audience, None) => {
                return self.webhook().follow_up(body.shown_to(audience)).await.map(|id| (Target::FollowUp(id), id));
            }
            Stage::Owed(_, Some(target)) | Stage::Given(target) => target,
            Stage::Unanswered | Stage::Held | Stage::Acknowledged => Target::Original,
        };
        Ok((target, self.webhook().edit(target, body).await?))
    }

    async fn think(&self, audience: Audience) -> Result<(), ApiError> {
        self.respond(FirstResponse::Defer, Body::bare(json!({})).shown_to(audience)).await?;
        self.note_unfinished(Target::Original).await;
        Ok(())
    }

    async fn acknowledge(&self, stage: &mut Stage) -> Result<(), ApiError> {
        self.respond(FirstResponse::Acknowledge, Body::bare(Value::Null)).await.map(|()| *stage = Stage::Acknowledged)
    }

    async fn withdraw(&self, placeholder: Target) -> Result<(), ApiError> {
        self.note_finished().await;
        self.webhook().delete(placeholder).await
    }

    async fn respond(&self, kind: FirstResponse, body: Body<'_>) -> Result<(), ApiError> {
        let result = self.webhook().respond(kind, body).await;
        self.bot.metrics.note_first_response(self.received.elapsed(), result.is_ok());
        result
    }

    async fn note_unfinished(&self, placeholder: Target) {
        if let Some(guild) = self.guild {
            self.bot.unfinished.add(guild, self.webhook(), placeholder).await;
        }
    }

    /// It comes before the last edit, so that no restart can overwrite a real answer.
    async fn note_finished(&self) {
        if let Some(guild) = self.guild {
            self.bot.unfinished.remove(guild, self.id).await;
        }
    }

    fn webhook(&self) -> Webhook<'_> {
        Webhook { discord: &self.bot.discord, id: self.id, token: &self.token }
    }
}
