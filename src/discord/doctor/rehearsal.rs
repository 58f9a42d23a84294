//! Does in one channel what a battle does, and reports where Discord differs from what the bot assumes.

use poise::serenity_prelude::{self as serenity, AutoArchiveDuration, LightMethod, Route};
use ringside_app::{ChatError, ChatErrorKind, ChatService};
use ringside_engine::{ChannelId, MessageId};
use ringside_message::{Attachment, Button, Post};
use ringside_referee::Time;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::Finding;
use crate::discord::api_error::ErrorCode;
use crate::discord::{Discord, threads};

const OPENING: &str = "🩺 `ringside doctor` is trying this channel.";
const CLOSING: &str = "🩺 `ringside doctor` has tried this channel. This message and its thread can be deleted.";

/// A message as Discord has it now.
#[derive(Deserialize)]
struct Shown {
    content: String,
    attachments: Vec<IgnoredAny>,
    #[serde(default)]
    components: Vec<IgnoredAny>,
}

struct Rehearsal<'a> {
    discord: &'a Discord,
    channel: ChannelId,
    report: &'a mut dyn FnMut(Finding),
    /// What it is doing, for the report of a failure.
    step: &'static str,
}

pub async fn perform(discord: &Discord, channel: serenity::ChannelId, report: &mut dyn FnMut(Finding)) {
    let mut rehearsal = Rehearsal { discord, channel: ChannelId(channel.get()), report, step: "" };
    if let Err(why) = rehearsal.perform().await {
        let advice = match why.kind {
            ChatErrorKind::Gone => "Copy a text channel's id, with Developer Mode on",
            ChatErrorKind::Barred => "Give the bot the permissions of its invite link in that channel",
            ChatErrorKind::Passing => "Try again later",
            ChatErrorKind::Rejected => "If that is a text channel and no thread, report this as a bug",
        };
        (rehearsal.report)(Finding::Fault(format!("the bot could not {} ({why}). {advice}", rehearsal.step)));
    }
}

impl Rehearsal<'_> {
    async fn perform(&mut self) -> Result<(), ChatError> {
        let anchor = self.try_message().await?;
        self.try_thread(anchor).await
    }

    async fn try_message(&mut self) -> Result<MessageId, ChatError> {
        let (discord, channel) = (self.discord, self.channel);
        self.step = "post a message with a file";
        let button = Button { id: "doctor".into(), label: "A test".into(), lit: false };
        let post = Post::text(OPENING).with(Attachment::text("doctor.txt", "A test.".into())).and(button);
        // A nonce has room for a short number only.
        let number = (Time::now().0 % 0x100_0000) as i64;
        let message = discord.send(channel, number, &post).await?;
        let again = discord.send(channel, number, &post).await?;
        self.assume(again == message, "a post that is sent again appears once");

        self.step = "read its own message";
        let shown = self.read(message).await?;
        self.assume(shown.attachments.len() == 1 && shown.components.len() == 1, "a post has its file and its button");

        self.step = "edit its own message";
        discord.edit(channel, message, &Post::text(CLOSING)).await?;
        let shown = self.read(message).await?;
        let is_bare = shown.attachments.is_empty() && shown.components.is_empty();
        self.assume(shown.content == CLOSING && is_bare, "an edit replaces the text, the file and the button");
        Ok(message)
    }

    async fn try_thread(&mut self, anchor: MessageId) -> Result<(), ChatError> {
        let (discord, parent) = (self.discord, self.channel.0.into());
        self.step = "open a thread";
        let open = || {
            threads::create(&discord.client, parent, anchor.0.into(), "Ringside doctor", AutoArchiveDuration::OneHour)
        };
        let channel_id = open().await?;
        let thread = ChannelId(channel_id.get());
        let is_refused = open().await.is_err_and(|why| why.is(ErrorCode::HAS_A_THREAD));
        self.assume(is_refused && thread.0 == anchor.0, "a message has one thread, with the message's own id");

        self.step = "post in the thread";
        let first = discord.send(thread, 1, &Post::text("A battle's posts go here.")).await?;
        self.step = "read the thread's history";
        let found = discord.sent_after(thread, anchor).await?;
        self.assume(found == Some(first), "a post can be found again in its thread's history");

        self.step = "archive the thread";
        let archived = json!({ "archived": true });
        let IgnoredAny = discord.client.submit(LightMethod::Patch, Route::Channel { channel_id }, &archived).await?;
        let reopened = discord.send(thread, 2, &Post::text("A post opens an archived thread again.")).await;
        self.assume(reopened.is_ok(), "an archived thread takes a post");
        Ok(())
    }

    async fn read(&self, message: MessageId) -> Result<Shown, ChatError> {
        let route = Route::ChannelMessage { channel_id: self.channel.0.into(), message_id: message.0.into() };
        Ok(self.discord.client.get(route).await?)
    }

    fn assume(&mut self, holds: bool, assumption: &str) {
        (self.report)(if holds {
            Finding::Fine(assumption.into())
        } else {
            Finding::Fault(format!(
                "Ringside assumes that {assumption}, and here that was not so. Report this as a bug"
            ))
        });
    }
}
