//! One interaction or line of chat as a request, and its answers as Discord wants them.

use std::sync::atomic::{AtomicBool, Ordering};

use poise::serenity_prelude::{
    self as serenity, Builder, ChannelType, CreateInteractionResponse as Response, CreateInteractionResponseMessage,
    InteractionId, Permissions,
};
use ringside_app::{Answer, Audience, ChatError, Error, Member, Request, Responder, Upload};
use ringside_engine::{Caller, ChannelId, GuildId, MessageId, RoleId, UserId};
use ringside_message::Post;

use super::client::{chat_error, error_code, persist};
use super::{Bot, Context, outgoing, threads};

/// Discord's error when an earlier try did arrive.
const ALREADY_ANSWERED: isize = 40_060;

/// Whether a request came as an interaction or as a chat message, which decides how it is answered.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// A command, button or form, with the token that its answers are sent under.
    Interaction(InteractionId, &'a str),
    /// Something typed in chat, whose answer is a reply that everyone sees.
    Chat(&'a serenity::Message),
}

/// One request from a Discord user, with who made it and where.
pub struct Call<'a> {
    pub bot: &'a Bot,
    pub origin: Origin<'a>,
    pub guild: Option<serenity::GuildId>,
    pub channel: serenity::ChannelId,
    pub channel_kind: Option<ChannelType>,
    pub member: Member,
    /// The bot's own permissions in this channel.
    pub permissions: Permissions,
    /// An interaction takes one first response.
    pub answered: &'a AtomicBool,
}

/// The three kinds of interaction have these fields in common, and no trait.
macro_rules! call {
    ($bot:expr, $interaction:expr, $answered:expr) => {{
        let member = $interaction.member.as_ref();
        let rights = member.and_then(|member| member.permissions).unwrap_or_default();
        $crate::discord::call::Call {
            bot: $bot,
            origin: $crate::discord::call::Origin::Interaction($interaction.id, &$interaction.token),
            guild: $interaction.guild_id,
            channel: $interaction.channel_id,
            channel_kind: $interaction.channel.as_ref().map(|channel| channel.kind),
            member: $crate::discord::call::member(
                &$interaction.user,
                rights.manage_guild() || rights.administrator(),
                member.map_or(&[], |member| &member.roles),
            ),
            permissions: $interaction.app_permissions.unwrap_or_default(),
            answered: $answered,
        }
    }};
}

pub(super) use call;

pub fn member(user: &serenity::User, is_manager: bool, roles: &[serenity::RoleId]) -> Member {
    Member {
        caller: Caller { id: user_id(user), is_manager },
        roles: roles.iter().map(|role| RoleId(role.get())).collect(),
    }
}

pub fn user_id(user: &serenity::User) -> UserId {
    UserId(user.id.get())
}

pub fn upload(file: &serenity::Attachment) -> Upload {
    Upload {
        name: file.filename.clone(),
        size: file.size as usize,
        url: file.url.clone(),
        is_picture: file.content_type.as_ref().is_some_and(|kind| kind.starts_with("image/")),
    }
}

impl<'a> From<Context<'a>> for Call<'a> {
    fn from(context: Context<'a>) -> Self {
        call!(context.framework.user_data, context.interaction, context.has_sent_initial_response)
    }
}

impl<'a> Call<'a> {
    pub fn from_chat(
        bot: &'a Bot,
        context: &serenity::Context,
        message: &'a serenity::Message,
        answered: &'a AtomicBool,
    ) -> Self {
        let is_manager = message.author_permissions(context).is_some_and(Permissions::manage_guild);
        Self {
            bot,
            origin: Origin::Chat(message),
            guild: message.guild_id,
            channel: message.channel_id,
            channel_kind: None,
            member: member(&message.author, is_manager, message.member.as_ref().map_or(&[], |member| &member.roles)),
            permissions: Permissions::empty(),
            answered,
        }
    }

    pub fn request(&self) -> Request<'_> {
        Request {
            app: &self.bot.app,
            guild: self.guild.map(|guild| GuildId(guild.get())),
            channel: ChannelId(self.channel.get()),
            member: &self.member,
            responder: self,
        }
    }

    /// Runs a command's use case, and sends its answer.
    pub async fn answer(&self, use_case: impl Future<Output = Result<Answer, Error>>) -> Result<(), Error> {
        self.send(use_case.await?).await
    }

    fn is_answered(&self) -> bool {
        self.answered.load(Ordering::SeqCst)
    }

    /// Sends an interaction's first response. A line of chat has none.
    async fn respond(&self, response: Response) -> Result<(), ChatError> {
        let Origin::Interaction(id, token) = self.origin else { return Ok(()) };
        match persist(|| response.clone().execute(&self.bot.discord.client.unlimited, (id, token))).await {
            Err(why) if error_code(&why) == Some(ALREADY_ANSWERED) => {}
            answer => answer.map_err(chat_error)?,
        }
        self.answered.store(true, Ordering::SeqCst);
        Ok(())
    }

    /// Rewrites an interaction's response. A line of chat gets a reply.
    pub async fn revise(&self, post: &Post) -> Result<serenity::Message, ChatError> {
        let client = &self.bot.discord.client;
        match self.origin {
            Origin::Interaction(_, token) => {
                persist(|| outgoing::edit(post).execute(&client.unlimited, token)).await.map_err(chat_error)
            }
            Origin::Chat(message) => {
                client.send(self.channel, outgoing::message(post).reference_message(message)).await
            }
        }
    }

    async fn reply(&self, audience: Audience, post: &Post) -> Result<(), ChatError> {
        if self.is_answered() || !self.can_whisper() {
            return self.revise(post).await.map(drop);
        }
        self.respond(Response::Message(outgoing::response(post).ephemeral(audience == Audience::Caller))).await
    }

    async fn whisper(&self, post: &Post) -> Result<(), ChatError> {
        match self.origin {
            Origin::Interaction(_, token) if self.is_answered() => {
                let http = &self.bot.discord.client.unlimited;
                let follow_up = || outgoing::follow_up(post).ephemeral(true).execute(http, (None, token));
                persist(follow_up).await.map(drop).map_err(chat_error)
            }
            _ => self.reply(Audience::Caller, post).await,
        }
    }
}

#[serenity::async_trait]
impl Responder for Call<'_> {
    fn id(&self) -> u64 {
        match self.origin {
            Origin::Interaction(id, _) => id.get(),
            Origin::Chat(message) => message.id.get(),
        }
    }

    fn can_whisper(&self) -> bool {
        matches!(self.origin, Origin::Interaction(..))
    }

    /// Buys more than the three seconds that an interaction has.
    async fn defer(&self, audience: Audience) -> Result<(), Error> {
        if !self.is_answered() {
            let message = CreateInteractionResponseMessage::new().ephemeral(audience == Audience::Caller);
            self.respond(Response::Defer(message)).await?;
        }
        Ok(())
    }

    async fn send(&self, answer: Answer) -> Result<(), Error> {
        Ok(match answer {
            Answer::Reply(audience, post) => self.reply(audience, &post).await,
            Answer::Revise(post) => self.revise(&post).await.map(drop),
            Answer::Update(post) => self.respond(Response::UpdateMessage(outgoing::response(&post))).await,
            Answer::UpdateControls(post) => self.respond(Response::UpdateMessage(outgoing::controls(&post))).await,
            Answer::Whisper(post) => self.whisper(&post).await,
            Answer::Form(form) => self.respond(Response::Modal(outgoing::modal(&form))).await,
            Answer::Acknowledge => self.respond(Response::Acknowledge).await,
            Answer::Nothing => Ok(()),
        }?)
    }

    async fn download(&self, upload: &Upload) -> Option<Vec<u8>> {
        let response = self.bot.discord.client.web.get(&upload.url).send().await.ok()?;
        Some(response.error_for_status().ok()?.bytes().await.ok()?.into())
    }

    fn check_thread(&self) -> Result<(), Error> {
        threads::check(self).map_err(Error::refused)
    }

    async fn open_thread(&self, name: &str, is_long_lived: bool) -> Result<(ChannelId, MessageId), Error> {
        Ok(threads::open(self, name, is_long_lived).await?)
    }
}
