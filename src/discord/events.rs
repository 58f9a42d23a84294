//! All that comes from the gateway: commands, buttons, menus, forms, chat, and guilds and threads that come and go.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use futures_util::FutureExt;
use poise::serenity_prelude::{
    self as serenity, ActionRowComponent, ComponentInteractionDataKind, CreateAllowedMentions, FullEvent, Interaction,
};
use poise::{FrameworkContext, FrameworkError, FrameworkOptions};
use tracing::Instrument;

use super::call::{Call, call};
use super::{Bot, Fault, chat, commands, courier, guilds, routes};
use crate::host::{self, Interruption};
use crate::store::{ChannelId, GuildId};

/// The handler of all events from Discord's gateway.
pub struct Listener {
    bot: Arc<Bot>,
    options: FrameworkOptions<Arc<Bot>, Fault>,
}

#[serenity::async_trait]
impl serenity::Framework for Listener {
    async fn dispatch(&self, context: serenity::Context, event: FullEvent) {
        let (bot, answered) = (&self.bot, AtomicBool::new(false));
        let interruption = |guild: serenity::GuildId, thread: serenity::ChannelId, interruption| {
            courier::interrupt(bot, GuildId(guild.get()), ChannelId(thread.get()), interruption)
        };
        let is_busy = |thread: serenity::ChannelId| bot.couriers.has(ChannelId(thread.get()));
        match &event {
            FullEvent::InteractionCreate { interaction } => self.interact(&context, interaction).await,
            FullEvent::Message { new_message } if !new_message.author.bot && new_message.guild_id.is_some() => {
                let call = Call::from_chat(bot, &context, new_message, &answered);
                call.serve(chat::hear(&call, new_message)).await;
            }
            FullEvent::ThreadUpdate { new, .. }
                if new.thread_metadata.is_some_and(|thread| thread.archived || thread.locked) && is_busy(new.id) =>
            {
                interruption(new.guild_id, new.id, Interruption::Stall).await;
            }
            FullEvent::ThreadDelete { thread, .. } if is_busy(thread.id) => {
                interruption(thread.guild_id, thread.id, Interruption::Loss).await;
            }
            FullEvent::Ready { data_about_bot } => {
                tracing::info!(shard = context.shard_id.0, guilds = data_about_bot.guilds.len(), "connected");
                bot.gateway.note_connection();
                guilds::roll_call(bot, data_about_bot).await;
            }
            FullEvent::Resume { .. } => bot.gateway.note_connection(),
            FullEvent::GuildCreate { guild, .. } => guilds::note_membership(bot, GuildId(guild.id.get()), true).await,
            FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
                guilds::note_membership(bot, GuildId(incomplete.id.get()), false).await;
            }
            _ => {}
        }
    }
}

impl Listener {
    pub fn new(bot: &Arc<Bot>) -> Self {
        let mut options = FrameworkOptions {
            commands: commands::all(),
            allowed_mentions: Some(CreateAllowedMentions::new()),
            on_error: |error| Box::pin(report(error)),
            ..Default::default()
        };
        poise::set_qualified_names(&mut options.commands);
        Self { bot: Arc::clone(bot), options }
    }

    async fn interact(&self, context: &serenity::Context, interaction: &Interaction) {
        let (bot, answered) = (&self.bot, AtomicBool::new(false));
        match interaction {
            Interaction::Autocomplete(_) => self.command(context, interaction).await,
            Interaction::Command(command) => {
                call!(bot, command, &answered).admit(self.command(context, interaction).map(Ok)).await;
            }
            Interaction::Component(click) => {
                let values = match &click.data.kind {
                    ComponentInteractionDataKind::StringSelect { values } => values.clone(),
                    _ => Vec::new(),
                };
                let call = call!(bot, click, &answered);
                call.admit(routes::follow(&call, &click.data.custom_id, values)).await;
            }
            Interaction::Modal(form) => {
                let fields = form.data.components.iter().flat_map(|row| &row.components);
                let text = |field: &_| match field {
                    ActionRowComponent::InputText(field) => Some(field.value.clone().unwrap_or_default()),
                    _ => None,
                };
                let (call, values) = (call!(bot, form, &answered), fields.filter_map(text).collect());
                call.admit(routes::follow(&call, &form.data.custom_id, values)).await;
            }
            _ => {}
        }
    }

    async fn command(&self, serenity_context: &serenity::Context, interaction: &Interaction) {
        let Self { bot: user_data, options } = self;
        let Some(shard_manager) = user_data.gateway.manager.get() else { return };
        let event = FullEvent::InteractionCreate { interaction: interaction.clone() };
        poise::dispatch_event(FrameworkContext { serenity_context, options, user_data, shard_manager }, event).await;
    }
}

impl Call<'_> {
    /// Counts a request against its member's allowance.
    pub fn count(&self) -> Result<(), Fault> {
        if self.bot.closing.is_cancelled() {
            return Err(Fault::Closing);
        }
        self.bot.allowance.spend((self.guild, self.caller.id), host::now())
    }

    async fn admit(&self, request: impl Future<Output = Result<(), Fault>>) {
        self.serve(async {
            self.count()?;
            request.await
        })
        .await;
    }

    /// Whatever becomes of a request, it is answered and logged, and the bot does not stop in the middle of it.
    async fn serve(&self, request: impl Future<Output = Result<(), Fault>>) {
        let (guild, battle) = (self.guild.map(|guild| guild.0), tracing::field::Empty);
        let answer =
            async { self.settle(AssertUnwindSafe(request).catch_unwind().await.unwrap_or(Err(Fault::Panic))).await };
        self.bot.requests.track_future(answer.instrument(tracing::error_span!("request", guild, battle))).await;
    }
}

/// Every failed command gets an answer, which poise alone would not see to.
async fn report(error: FrameworkError<'_, Arc<Bot>, Fault>) {
    let Some(poise::Context::Application(context)) = error.ctx() else { return tracing::debug!("{error}") };
    let fault = match error {
        FrameworkError::Command { error, .. } => error,
        FrameworkError::CommandPanic { .. } => Fault::Panic,
        FrameworkError::GuildOnly { .. } => Fault::refused("this works only in a server"),
        error => {
            tracing::error!("{error}");
            Fault::refused("I could not carry that command out. Try it again in a minute")
        }
    };
    Call::from(context).settle(Err(fault)).await;
}
