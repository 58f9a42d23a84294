//! One request, be it a command, a button, a form or a line of chat, and the ways to answer it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use poise::serenity_prelude::{
    self as serenity, Builder, ChannelType, CreateInteractionResponse as Response, CreateInteractionResponseMessage,
    CreateModal, InteractionId, Permissions,
};
use ringside_engine::Rules;

use super::wire::persist;
use super::{Bot, Context, Fault, outgoing};
use crate::roster::{Caller, RoleId, Roster, UserId, Viewer};
use crate::store::{Guild, GuildId};
use crate::themes::Theme;
use crate::view::{self, Markup, Post};

/// Discord's error when an earlier try did arrive.
const ALREADY_ANSWERED: isize = 40_060;

/// Who can see an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    Caller,
}

/// Whether a request came as an interaction or as a chat message, which decides how it is answered.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// With its token.
    Interaction(InteractionId, &'a str),
    /// Something typed in chat, whose answer is a reply that everyone sees.
    Chat(&'a serenity::Message),
}

/// One request from a Discord user, with who made it, where, and the means to answer it.
pub struct Call<'a> {
    pub bot: &'a Arc<Bot>,
    pub origin: Origin<'a>,
    pub guild: Option<GuildId>,
    pub channel: serenity::ChannelId,
    pub channel_kind: Option<ChannelType>,
    pub caller: Caller,
    pub roles: &'a [serenity::RoleId],
    /// The bot's own, in this channel.
    pub permissions: Permissions,
    /// An interaction takes one first response.
    pub answered: &'a AtomicBool,
}

/// The three kinds of interaction have these fields in common, and no trait.
macro_rules! call {
    ($bot:expr, $interaction:expr, $answered:expr) => {{
        let rights = $interaction.member.as_ref().and_then(|member| member.permissions).unwrap_or_default();
        $crate::discord::call::Call {
            bot: $bot,
            origin: $crate::discord::call::Origin::Interaction($interaction.id, &$interaction.token),
            guild: $interaction.guild_id.map(|guild| $crate::store::GuildId(guild.get())),
            channel: $interaction.channel_id,
            channel_kind: $interaction.channel.as_ref().map(|channel| channel.kind),
            caller: $crate::roster::Caller {
                id: $crate::roster::UserId($interaction.user.id.get()),
                is_manager: rights.manage_guild() || rights.administrator(),
            },
            roles: $interaction.member.as_ref().map_or(&[], |member| &member.roles),
            permissions: $interaction.app_permissions.unwrap_or_default(),
            answered: $answered,
        }
    }};
}

pub(super) use call;

impl<'a> From<Context<'a>> for Call<'a> {
    fn from(context: Context<'a>) -> Self {
        call!(context.framework.user_data, context.interaction, context.has_sent_initial_response)
    }
}

impl<'a> Call<'a> {
    pub fn from_chat(
        bot: &'a Arc<Bot>,
        context: &serenity::Context,
        message: &'a serenity::Message,
        answered: &'a AtomicBool,
    ) -> Self {
        let is_manager = message.author_permissions(context).is_some_and(Permissions::manage_guild);
        Self {
            bot,
            origin: Origin::Chat(message),
            guild: message.guild_id.map(|guild| GuildId(guild.get())),
            channel: message.channel_id,
            channel_kind: None,
            caller: Caller { id: UserId(message.author.id.get()), is_manager },
            roles: message.member.as_ref().map_or(&[], |member| &member.roles),
            permissions: Permissions::empty(),
            answered,
        }
    }

    pub fn interaction(&self) -> Result<(InteractionId, &'a str), Fault> {
        match self.origin {
            Origin::Interaction(id, token) => Ok((id, token)),
            Origin::Chat(_) => Err(Fault::refused("that takes the slash command")),
        }
    }

    pub fn guild(&self) -> Result<GuildId, Fault> {
        self.guild.ok_or_else(|| Fault::refused("this works only in a server"))
    }

    pub async fn stored<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Guild) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        self.bot.stored(self.guild()?, work).await
    }

    pub fn viewer(&self) -> Viewer {
        Viewer { caller: self.caller, roles: self.roles.iter().map(|role| RoleId(role.get())).collect() }
    }

    /// As much of it as the caller may see.
    pub async fn roster(&self) -> Result<Roster, Fault> {
        let viewer = self.viewer();
        self.stored(move |guild| Ok(guild.roster_for(&viewer)?)).await
    }

    /// A transaction for those to whom the sheets and teams are open.
    pub async fn admitted<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Guild) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let viewer = self.viewer();
        self.stored(move |guild| guild.admit(&viewer).map_err(Fault::from).and_then(|()| work(guild))).await
    }

    pub async fn whole_roster(&self) -> Result<Roster, Fault> {
        self.admitted(|guild| Ok(guild.roster()?)).await
    }

    /// Refuses rules that the guild has switched off.
    pub async fn allow(&self, rules: Rules) -> Result<(), Fault> {
        self.stored(move |guild| Ok(guild.allow(rules)?)).await
    }

    pub async fn theme(&self) -> Result<&'static Theme, Fault> {
        self.bot.theme(self.guild()?).await
    }

    /// Removes something that the guild keeps, by its exact name, and says so.
    pub async fn discard(&self, rules: Rules, noun: &str, name: String) -> Result<(), Fault> {
        let (caller, report) = (self.caller, format!("Removed {}.", Markup::Discord.bold(&name)));
        let unknown = Fault::refused(format!("this server has no {noun} of its own called \"{name}\""));
        self.stored(move |guild| guild.discard(rules, &name, caller)?.then_some(()).ok_or(unknown)).await?;
        self.reply(Audience::Caller, &Post::text(report)).await
    }

    async fn respond(&self, response: Response) -> Result<(), Fault> {
        let interaction = self.interaction()?;
        match persist(|| response.clone().execute(&self.bot.wire.prompt, interaction)).await {
            Err(why) if why.code() == Some(ALREADY_ANSWERED) => {}
            answer => answer?,
        }
        self.answered.store(true, Ordering::SeqCst);
        Ok(())
    }

    /// Buys more than three seconds. The reply will have this audience.
    pub async fn defer(&self, audience: Audience) -> Result<(), Fault> {
        if matches!(self.origin, Origin::Chat(_)) || self.answered.load(Ordering::SeqCst) {
            return Ok(());
        }
        self.respond(Response::Defer(CreateInteractionResponseMessage::new().ephemeral(audience == Audience::Caller)))
            .await
    }

    pub async fn reply(&self, audience: Audience, post: &Post) -> Result<(), Fault> {
        if let Origin::Chat(message) = self.origin {
            self.bot.wire.send(self.channel, outgoing::message(post).reference_message(message)).await?;
            return Ok(());
        }
        if self.answered.load(Ordering::SeqCst) {
            return self.revise(post).await.map(drop);
        }
        self.respond(Response::Message(outgoing::response(post).ephemeral(audience == Audience::Caller))).await
    }

    /// Fills in a deferred reply.
    pub async fn revise(&self, post: &Post) -> Result<serenity::Message, Fault> {
        let (_, token) = self.interaction()?;
        persist(|| outgoing::edit(post).execute(&self.bot.wire.prompt, token)).await
    }

    /// Replaces the message whose button was pressed.
    pub async fn update(&self, post: &Post) -> Result<(), Fault> {
        self.respond(Response::UpdateMessage(outgoing::response(post))).await
    }

    /// Replaces only the menus and buttons of that message.
    pub async fn update_controls(&self, post: &Post) -> Result<(), Fault> {
        self.respond(Response::UpdateMessage(outgoing::controls(post))).await
    }

    /// Answers a tap whose result shows in the thread, or in a later [`Self::revise`] of its own message.
    pub async fn acknowledge(&self) -> Result<(), Fault> {
        self.respond(Response::Acknowledge).await
    }

    /// It has to be the first response.
    pub async fn ask(&self, form: CreateModal) -> Result<(), Fault> {
        self.respond(Response::Modal(form)).await
    }

    /// Tells the caller alone if the call failed. The details of a fault that is not theirs go to the log.
    pub async fn settle(&self, result: Result<(), Fault>) {
        let post = Post::text(match result {
            Ok(()) | Err(Fault::Told) => return,
            Err(Fault::Refused(why)) => view::help::refusal(&why),
            Err(fault) => {
                tracing::warn!("{fault}");
                if let Origin::Chat(_) = self.origin {
                    return;
                }
                view::help::refusal(fault.apology())
            }
        });
        self.whisper(&post).await.unwrap_or_else(|why| tracing::warn!("a refusal could not be sent: {why}"));
    }

    /// A message to the caller alone, whatever has been answered before.
    pub async fn whisper(&self, post: &Post) -> Result<(), Fault> {
        match self.origin {
            Origin::Interaction(_, token) if self.answered.load(Ordering::SeqCst) => {
                let follow_up =
                    || outgoing::follow_up(post).ephemeral(true).execute(&self.bot.wire.prompt, (None, token));
                persist(follow_up).await.map(drop)
            }
            _ => self.reply(Audience::Caller, post).await,
        }
    }
}
