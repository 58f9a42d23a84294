//! One interaction or line of chat as a request.

use std::sync::{Arc, OnceLock};

use poise::serenity_prelude::{self as serenity, ChannelType, Permissions};
use ringside_app::{Answer, Audience, ChatError, ChatService, Error, Member, Request, Responder, Upload};
use ringside_engine::{Caller, ChannelId, GuildId, MessageId, RoleId, UserId};

use super::reply::Reply;
use super::{Bot, threads};

/// Whether a request came as an interaction or as a chat message, which decides how it is answered.
pub enum Origin {
    /// A command, a button or a form.
    Interaction(Reply),
    /// Something typed in chat, whose answer is a reply that everyone sees.
    Chat(MessageId),
}

/// One request from a Discord user, with who made it and where.
pub struct Call {
    pub bot: Arc<Bot>,
    pub origin: Origin,
    pub guild: Option<GuildId>,
    pub channel: serenity::ChannelId,
    pub channel_kind: Option<ChannelType>,
    pub member: Member,
    /// The bot's own permissions in this channel.
    pub permissions: Permissions,
    /// The IRC channel that is to share a battle which this opens.
    pub irc_room: OnceLock<String>,
    /// The thread that this has opened.
    pub opened_thread: OnceLock<ChannelId>,
}

/// The three kinds of interaction have these fields in common, and no trait.
macro_rules! call {
    ($bot:expr, $interaction:expr, is_tap: $is_tap:expr) => {{
        use $crate::discord::call::{Call, Origin, guild_id, makes_a_manager, member};
        use $crate::discord::reply::Reply;

        let (guild, caller) = ($interaction.guild_id.map(guild_id), $interaction.member.as_ref());
        let rights = caller.and_then(|caller| caller.permissions).unwrap_or_default();
        let reply = Reply::new($bot.clone(), $interaction.id, $interaction.token.clone(), guild, $is_tap);
        Call {
            bot: $bot.clone(),
            origin: Origin::Interaction(reply),
            guild,
            channel: $interaction.channel_id,
            channel_kind: $interaction.channel.as_ref().map(|channel| channel.kind),
            member: member(
                &$interaction.user,
                caller.and_then(|caller| caller.nick.as_deref()),
                makes_a_manager(rights),
                caller.map_or(&[], |caller| &caller.roles),
            ),
            permissions: $interaction.app_permissions.unwrap_or_default(),
            irc_room: Default::default(),
            opened_thread: Default::default(),
        }
    }};
}

pub(super) use call;

pub fn makes_a_manager(rights: Permissions) -> bool {
    rights.manage_guild() || rights.administrator()
}

pub fn member(user: &serenity::User, nickname: Option<&str>, is_manager: bool, roles: &[serenity::RoleId]) -> Member {
    Member {
        caller: Caller { id: user_id(user), is_manager },
        name: nickname.unwrap_or(user.display_name()).to_owned(),
        roles: roles.iter().map(|role| RoleId(role.get())).collect(),
    }
}

pub fn user_id(user: &serenity::User) -> UserId {
    UserId(user.id.get())
}

pub fn guild_id(guild: serenity::GuildId) -> GuildId {
    GuildId(guild.get())
}

pub fn upload(file: &serenity::Attachment) -> Upload {
    Upload {
        name: file.filename.clone(),
        size: file.size as usize,
        url: file.url.clone(),
        is_picture: file.content_type.as_ref().is_some_and(|kind| kind.starts_with("image/")),
    }
}

impl Call {
    pub fn from_chat(bot: &Arc<Bot>, guild: serenity::GuildId, message: &serenity::Message) -> Self {
        let roles = message.member.as_ref().map_or(&[][..], |member| &member.roles);
        let nickname = message.member.as_ref().and_then(|member| member.nick.as_deref());
        Self {
            bot: Arc::clone(bot),
            origin: Origin::Chat(MessageId(message.id.get())),
            guild: Some(guild_id(guild)),
            channel: message.channel_id,
            channel_kind: None,
            member: member(&message.author, nickname, bot.managers.includes(guild, message.author.id, roles), roles),
            permissions: Permissions::empty(),
            irc_room: OnceLock::new(),
            opened_thread: OnceLock::new(),
        }
    }

    pub fn request(&self) -> Request<'_> {
        if let Some((irc, guild)) = self.bot.irc.as_ref().zip(self.guild) {
            irc.note_member(guild, &self.member);
        }
        Request {
            app: &self.bot.app,
            guild: self.guild,
            channel: ChannelId(self.channel.get()),
            member: &self.member,
            responder: self,
        }
    }

    /// A line of chat has none.
    pub fn reply(&self) -> Option<&Reply> {
        if let Origin::Interaction(reply) = &self.origin { Some(reply) } else { None }
    }

    /// Runs a command's use case, and sends its answer.
    pub async fn answer(&self, use_case: impl Future<Output = Result<Answer, Error>>) -> Result<(), Error> {
        self.send(use_case.await?).await
    }
}

#[serenity::async_trait]
impl Responder for Call {
    fn id(&self) -> u64 {
        match &self.origin {
            Origin::Interaction(reply) => reply.id.get(),
            Origin::Chat(message) => message.0,
        }
    }

    fn can_whisper(&self) -> bool {
        self.reply().is_some()
    }

    async fn defer(&self, audience: Audience) -> Result<(), Error> {
        let Some(reply) = self.reply() else { return Ok(()) };
        Ok(reply.defer(audience).await.map_err(ChatError::from)?)
    }

    async fn send(&self, mut answer: Answer) -> Result<(), Error> {
        if let Some(irc) = &self.bot.irc {
            if let (Answer::Revise(lobby), Some(&thread)) = (&answer, self.opened_thread.get()) {
                irc.announce(thread, lobby).await;
            }
            if let Answer::Reply(_, post) | Answer::Revise(post) | Answer::Update(post) | Answer::Whisper(post) =
                &mut answer
            {
                *post = irc.for_discord(post);
            }
        }
        match (&self.origin, &answer) {
            (Origin::Interaction(reply), _) => Ok(reply.send(&answer).await.map_err(ChatError::from)?),
            (Origin::Chat(message), Answer::Reply(_, post) | Answer::Revise(post) | Answer::Whisper(post)) => {
                Ok(self.bot.discord.reply(ChannelId(self.channel.get()), *message, post).await?)
            }
            (Origin::Chat(_), _) => Ok(()),
        }
    }

    async fn download(&self, upload: &Upload) -> Option<Vec<u8>> {
        let response = self.bot.discord.client.web.get(&upload.url).send().await.ok()?;
        Some(response.error_for_status().ok()?.bytes().await.ok()?.into())
    }

    fn check_thread(&self) -> Result<(), Error> {
        threads::check(self).map_err(Error::refused)
    }

    async fn open_thread(&self, name: &str, is_long_lived: bool) -> Result<(ChannelId, MessageId), Error> {
        let (thread, anchor) = threads::open(self, name, is_long_lived).await?;
        if let Some(irc) = &self.bot.irc {
            irc.share(thread, self.irc_room.get().map(String::as_str)).await;
            self.opened_thread.get_or_init(|| thread);
        }
        Ok((thread, anchor))
    }
}
