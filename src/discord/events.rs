//! All that comes from the gateway: commands, buttons, menus, forms, chat, and guilds and threads that come and go.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use poise::serenity_prelude::{
    self as serenity, ActionRowComponent, ComponentInteractionDataKind, CreateAllowedMentions, FullEvent, Interaction,
};
use poise::{FrameworkContext, FrameworkError, FrameworkOptions};
use ringside_app::{Answer, Denial, Error, guilds, outbox, overhear, route};
use ringside_engine::{ChannelId, GuildId};
use ringside_referee::Interruption;

use super::call::{Call, call};
use super::{Bot, chat, commands, games};

/// The handler of all events from Discord's gateway.
pub struct Listener {
    bot: Bot,
    options: FrameworkOptions<Bot, Error>,
}

#[serenity::async_trait]
impl serenity::Framework for Listener {
    async fn dispatch(&self, context: serenity::Context, event: FullEvent) {
        let (app, gateway) = (&self.bot.app, &self.bot.discord.gateway);
        let interrupt = |guild: serenity::GuildId, thread: serenity::ChannelId, interruption| {
            outbox::interrupt(app, GuildId(guild.get()), ChannelId(thread.get()), interruption)
        };
        match &event {
            FullEvent::InteractionCreate { interaction } => self.interact(&context, interaction).await,
            FullEvent::Message { new_message } => self.hear(&context, new_message).await,
            FullEvent::MessageUpdate { event, .. } => {
                if let Some(message) = chat::edited(event) {
                    self.hear(&context, &message).await;
                }
            }
            FullEvent::ThreadUpdate { new, .. }
                if new.thread_metadata.is_some_and(|thread| thread.archived || thread.locked) =>
            {
                interrupt(new.guild_id, new.id, Interruption::Stall).await;
            }
            FullEvent::ThreadDelete { thread, .. } => interrupt(thread.guild_id, thread.id, Interruption::Loss).await,
            FullEvent::Ready { data_about_bot: ready } => {
                tracing::info!(shard = context.shard_id.0, guilds = ready.guilds.len(), "connected");
                gateway.note_connection();
                let listed = HashSet::from_iter(ready.guilds.iter().map(|guild| GuildId(guild.id.get())));
                let serves = |guild| ready.shard.is_none_or(|shard| shard.id == gateway.shard_of(guild));
                guilds::take_up(app, serves, &listed).await;
            }
            FullEvent::Resume { .. } => gateway.note_connection(),
            FullEvent::GuildCreate { guild, .. } => guilds::note_membership(app, GuildId(guild.id.get()), true).await,
            FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
                guilds::note_membership(app, GuildId(incomplete.id.get()), false).await;
            }
            _ => {}
        }
    }
}

impl Listener {
    pub fn new(bot: Bot) -> Self {
        let mut options = FrameworkOptions {
            commands: commands::all(),
            allowed_mentions: Some(CreateAllowedMentions::new()),
            on_error: |error| Box::pin(report(error)),
            ..Default::default()
        };
        poise::set_qualified_names(&mut options.commands);
        Self { bot, options }
    }

    async fn hear(&self, context: &serenity::Context, message: &serenity::Message) {
        if message.author.bot || message.guild_id.is_none() {
            return;
        }
        let answered = AtomicBool::new(false);
        let call = Call::from_chat(&self.bot, context, message, &answered);
        call.request().serve(overhear::hear(call.request(), chat::overheard(message, self.bot.discord.user))).await;
    }

    async fn interact(&self, context: &serenity::Context, interaction: &Interaction) {
        let answered = AtomicBool::new(false);
        match interaction {
            Interaction::Autocomplete(_) => self.command(context, interaction).await,
            Interaction::Command(command) => {
                let call = call!(&self.bot, command, &answered);
                let served = call.request().serve(async {
                    call.request().count()?;
                    self.command(context, interaction).await;
                    Ok(Answer::Nothing)
                });
                served.await;
            }
            Interaction::Component(click) => {
                let values = match &click.data.kind {
                    ComponentInteractionDataKind::StringSelect { values } => values.clone(),
                    _ => Vec::new(),
                };
                follow(call!(&self.bot, click, &answered), &click.data.custom_id, values).await;
            }
            Interaction::Modal(form) => {
                let fields = form.data.components.iter().flat_map(|row| &row.components);
                let text = |field: &_| match field {
                    ActionRowComponent::InputText(field) => Some(field.value.clone().unwrap_or_default()),
                    _ => None,
                };
                let values = fields.filter_map(text).collect();
                follow(call!(&self.bot, form, &answered), &form.data.custom_id, values).await;
            }
            _ => {}
        }
    }

    async fn command(&self, serenity_context: &serenity::Context, interaction: &Interaction) {
        let Self { bot: user_data, options } = self;
        let Some(shard_manager) = user_data.discord.gateway.manager.get() else { return };
        let event = FullEvent::InteractionCreate { interaction: interaction.clone() };
        poise::dispatch_event(FrameworkContext { serenity_context, options, user_data, shard_manager }, event).await;
    }
}

/// Follows a button, a menu or a form.
async fn follow(call: Call<'_>, id: &str, values: Vec<String>) {
    let request = call.request();
    let served = request.serve(async {
        request.count()?;
        match serde_json::from_str(id) {
            Ok(own) => games::follow(request, own, values).await,
            Err(_) => route::follow(request, id, values).await,
        }
    });
    served.await;
}

/// The error for a command that poise could not run, such as one whose options have changed.
#[derive(Debug, thiserror::Error)]
#[error("I could not carry that command out. Try it again in a minute")]
struct NotDispatched;

/// Every failed command gets an answer, which poise alone would not see to.
async fn report(error: FrameworkError<'_, Bot, Error>) {
    let Some(poise::Context::Application(context)) = error.ctx() else { return tracing::debug!("{error}") };
    let error = match error {
        FrameworkError::Command { error, .. } => error,
        FrameworkError::CommandPanic { .. } => Error::Panic,
        FrameworkError::GuildOnly { .. } => Denial::NoGuild.into(),
        error => {
            tracing::error!("{error}");
            Error::refused(NotDispatched)
        }
    };
    Call::from(context).request().report(error).await;
}
