//! All that comes from the gateway: commands, buttons, menus, forms, chat, and guilds and threads that come and go.

use std::collections::HashSet;
use std::sync::Arc;

use poise::serenity_prelude::{
    self as serenity, ActionRowComponent, ComponentInteractionDataKind, CreateAllowedMentions, Event, FullEvent,
    Interaction, InteractionId, InteractionType, ShardManager,
};
use poise::{FrameworkContext, FrameworkError, FrameworkOptions};
use ringside_app::{Answer, Denial, Error, guilds, outbox, overhear, route};
use ringside_engine::ChannelId;
use ringside_message::Post;
use ringside_referee::Interruption;
use serde::Deserialize;

use super::call::{Call, call, guild_id};
use super::gateway::Delivery;
use super::reply::Reply;
use super::{Bot, chat, commands, decode, games, welcome};
use crate::irc::is_irc;

const UNREADABLE: &str =
    "⚠️ Discord sent me that in a form that I cannot read, so nothing was done. Tell whoever hosts the bot.";

/// The handler of all events from Discord's gateway.
pub struct Listener {
    bot: Arc<Bot>,
    options: FrameworkOptions<Call, Error>,
}

impl Listener {
    pub fn new(bot: Arc<Bot>) -> Self {
        let mut options = FrameworkOptions {
            commands: commands::all(),
            allowed_mentions: Some(CreateAllowedMentions::new()),
            on_error: |error| Box::pin(report(error)),
            ..Default::default()
        };
        poise::set_qualified_names(&mut options.commands);
        Self { bot, options }
    }

    /// Each event is handled in a task of its own.
    pub fn receive(self: &Arc<Self>, mut delivery: Delivery) {
        if let Event::Unknown(unknown) = &delivery.event {
            match decode::again(unknown) {
                Some(Ok(event)) => {
                    tracing::debug!("{} could be read only without its users' decorations", unknown.kind);
                    delivery.event = event;
                }
                Some(Err(why)) => {
                    tracing::error!("{} from Discord cannot be read: {why}", unknown.kind);
                    self.bot.metrics.undecodable_events.inc();
                }
                None => return,
            }
        }
        self.bot.managers.note(&delivery.event);
        let listener = Arc::clone(self);
        // A command's future is large, so it is made only for the events that need it.
        match delivery.event {
            Event::InteractionCreate(event) => {
                tokio::spawn(
                    async move { listener.interact(&delivery.context, &delivery.manager, event.interaction).await },
                )
            }
            Event::MessageCreate(event) => tokio::spawn(async move { listener.hear(&event.message).await }),
            Event::MessageUpdate(event) => {
                let Some(message) = chat::edited(&event) else { return };
                tokio::spawn(async move { listener.hear(&message).await })
            }
            // Thousands come at once as a shard connects, and only their ids are kept.
            Event::GuildCreate(event) => {
                let guild = guild_id(event.guild.id);
                let greeting = welcome::channel(&event.guild, self.bot.discord.user)
                    .map(|channel| (channel, event.guild.joined_at));
                tokio::spawn(async move {
                    guilds::note_presence(&listener.bot.app, guild).await;
                    if let Some((channel, joined)) = greeting {
                        welcome::greet(&listener.bot, channel, joined).await;
                    }
                })
            }
            event => tokio::spawn(async move { listener.note(delivery.context.shard_id.0, event).await }),
        };
    }

    /// Handles an event that is nobody's request.
    async fn note(&self, shard: u32, event: Event) {
        let app = &self.bot.app;
        let interrupt = |guild, thread: serenity::ChannelId, interruption| {
            outbox::interrupt(app, guild_id(guild), ChannelId(thread.get()), interruption)
        };
        match event {
            // A thread that is only archived opens again at the next post.
            Event::ThreadUpdate(event) if event.thread.thread_metadata.is_some_and(|thread| thread.locked) => {
                interrupt(event.thread.guild_id, event.thread.id, Interruption::Stall).await;
            }
            Event::ThreadDelete(event) => interrupt(event.thread.guild_id, event.thread.id, Interruption::Loss).await,
            Event::ChannelDelete(event) => {
                guilds::note_deleted_channel(app, guild_id(event.channel.guild_id), ChannelId(event.channel.id.get()))
                    .await;
            }
            Event::Ready(event) => {
                tracing::info!(shard, guilds = event.ready.guilds.len(), "connected");
                let listed = HashSet::from_iter(event.ready.guilds.iter().map(|guild| guild_id(guild.id)));
                let serves = |guild| !is_irc(guild) && self.bot.discord.gateway.range.shard_of(guild) == shard;
                guilds::take_up(app, serves, &listed).await;
            }
            Event::GuildDelete(event) if !event.guild.unavailable => {
                guilds::note_removal(app, guild_id(event.guild.id)).await
            }
            Event::Unknown(event) if event.kind == "INTERACTION_CREATE" => self.answer_unreadable(&event.value).await,
            _ => {}
        }
    }

    async fn answer_unreadable(&self, interaction: &serde_json::Value) {
        #[derive(Deserialize)]
        struct Envelope {
            id: InteractionId,
            token: String,
            #[serde(rename = "type")]
            kind: InteractionType,
        }

        if let Ok(Envelope { id, token, kind }) = Envelope::deserialize(interaction)
            && kind != InteractionType::Autocomplete
        {
            let reply = Reply::new(Arc::clone(&self.bot), id, token, None, false);
            _ = reply.send(&Answer::Whisper(Post::text(UNREADABLE))).await;
        }
    }

    async fn hear(&self, message: &serenity::Message) {
        let Some(guild) = message.guild_id.filter(|_| !message.author.bot) else { return };
        let call = Call::from_chat(&self.bot, guild, message);
        call.request().serve(overhear::hear(call.request(), chat::overheard(message, self.bot.discord.user))).await;
    }

    async fn interact(&self, context: &serenity::Context, manager: &Arc<ShardManager>, interaction: Interaction) {
        let run_command = |call| {
            let framework = FrameworkContext {
                serenity_context: context,
                options: &self.options,
                user_data: call,
                shard_manager: manager,
            };
            poise::dispatch_event(framework, FullEvent::InteractionCreate { interaction: interaction.clone() })
        };
        let call = match &interaction {
            Interaction::Command(command) | Interaction::Autocomplete(command) => {
                call!(self.bot, command, is_tap: false)
            }
            Interaction::Component(click) => call!(self.bot, click, is_tap: true),
            Interaction::Modal(form) => call!(self.bot, form, is_tap: form.message.is_some()),
            _ => return,
        };
        let (request, Some(reply)) = (call.request(), call.reply()) else { return };
        if let Some(guild) = call.guild {
            let app = Arc::clone(&self.bot.app);
            tokio::spawn(async move { guilds::note_presence(&app, guild).await });
        }
        if let Interaction::Autocomplete(_) = interaction {
            return run_command(&call).await;
        }
        let use_case = async {
            request.count()?;
            let Some((id, values)) = route_and_values(&interaction) else {
                run_command(&call).await;
                return if reply.is_untouched().await {
                    Err(Error::refused(NotDispatched))
                } else {
                    Ok(Answer::Nothing)
                };
            };
            match serde_json::from_str(id) {
                Ok(own) => games::follow(request, own, values).await,
                Err(_) => route::follow(request, id, values).await,
            }
        };
        reply.guard(request.serve(use_case)).await;
    }
}

/// The id of a button, a menu or a form, and what was picked or typed in it. A command has neither.
fn route_and_values(interaction: &Interaction) -> Option<(&str, Vec<String>)> {
    match interaction {
        Interaction::Component(click) => match &click.data.kind {
            ComponentInteractionDataKind::StringSelect { values } => Some((&click.data.custom_id, values.clone())),
            _ => Some((&click.data.custom_id, Vec::new())),
        },
        Interaction::Modal(form) => {
            let fields = form.data.components.iter().flat_map(|row| &row.components);
            let text = |field: &_| match field {
                ActionRowComponent::InputText(field) => Some(field.value.clone().unwrap_or_default()),
                _ => None,
            };
            Some((&form.data.custom_id, fields.filter_map(text).collect()))
        }
        _ => None,
    }
}

/// The error for a command that poise could not run, such as one whose options have changed.
#[derive(Debug, thiserror::Error)]
#[error("I could not carry that command out. Try it again in a minute")]
struct NotDispatched;

/// Every failed command gets an answer, which poise alone would not see to.
async fn report(error: FrameworkError<'_, Call, Error>) {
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
    context.data().request().report(error).await;
}
