//! What comes from the gateway besides commands: buttons, menus, forms, chat, and threads that close.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use poise::FrameworkError;
use poise::serenity_prelude::{
    self as serenity, ActionRowComponent, ComponentInteractionDataKind, FullEvent, Interaction,
};

use super::call::{Call, call};
use super::commands::{battle, bracket, dice, odds, play, result, roster, team};
use super::{Bot, Fault, advice, bench, chat, courier, intake, reports};
use crate::host::Mishap;
use crate::store::{ChannelId, GuildId};
use crate::view::route::Route;

pub async fn hear(bot: &Arc<Bot>, context: &serenity::Context, event: &FullEvent) -> Result<(), Fault> {
    let answered = AtomicBool::new(false);
    let mishap = |guild: serenity::GuildId, thread: serenity::ChannelId, mishap| {
        courier::befall(bot, GuildId(guild.get()), ChannelId(thread.get()), mishap)
    };
    let is_busy = |thread: serenity::ChannelId| bot.couriers.has(ChannelId(thread.get()));
    match event {
        FullEvent::InteractionCreate { interaction: Interaction::Component(click) } => {
            let values = if let ComponentInteractionDataKind::StringSelect { values } = &click.data.kind {
                &values[..]
            } else {
                &[]
            };
            let call = call!(bot, click, &answered);
            call.settle(follow(&call, &click.data.custom_id, values.to_vec()).await).await;
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => {
            let fields = form.data.components.iter().flat_map(|row| &row.components);
            let text = |field: &_| match field {
                ActionRowComponent::InputText(field) => Some(field.value.clone().unwrap_or_default()),
                _ => None,
            };
            let call = call!(bot, form, &answered);
            call.settle(follow(&call, &form.data.custom_id, fields.filter_map(text).collect()).await).await;
        }
        FullEvent::Message { new_message } if !new_message.author.bot && new_message.guild_id.is_some() => {
            let call = Call::from_chat(bot, context, new_message, &answered);
            call.settle(chat::hear(&call, new_message).await).await;
        }
        FullEvent::ThreadUpdate { new, .. }
            if new.thread_metadata.is_some_and(|thread| thread.archived || thread.locked) && is_busy(new.id) =>
        {
            mishap(new.guild_id, new.id, Mishap::Stall).await;
        }
        FullEvent::ThreadDelete { thread, .. } if is_busy(thread.id) => {
            mishap(thread.guild_id, thread.id, Mishap::Loss).await;
        }
        _ => {}
    }
    Ok(())
}

async fn follow(call: &Call<'_>, id: &str, values: Vec<String>) -> Result<(), Fault> {
    let read = |id: &str| serde_json::from_str(id).map_err(|_| Fault::refused("that button no longer means anything"));
    let route = match (read(id)?, values.first()) {
        (Route::Menu(_), Some(value)) => read(value)?,
        (route, _) => route,
    };
    match route {
        Route::Menu(_) => call.acknowledge().await,
        Route::Paste => intake::take_form(call, values).await,
        Route::Mend => intake::reopen_form(call).await,
        Route::List(ranking, page) => call.update(&roster::ranked(call, ranking, page).await?).await,
        Route::Share(id) => reports::share(call, id).await,
        Route::Watch(id, fight) => battle::watch_prediction(call, id, fight).await,
        Route::Read(id, fight) => battle::read_prediction(call, id, fight).await,
        Route::Show(id, fight) => battle::watch_bill(call, id, fight).await,
        Route::Details(id) => odds::tell_details(call, odds::question(call, id).await?).await,
        Route::Result(id, winner) => result::tap(call, id, winner).await,
        Route::Lift(id, tag) => team::arrange(call, id, tag, None).await,
        Route::Place(id, tag, cell) => team::arrange(call, id, tag, Some(cell)).await,
        Route::Placed(id) => team::finish_placing(call, id).await,
        Route::Bench(spot, step) => bench::tap(call, spot, step, values).await,
        Route::Cancel(id) => call.cancel(id).await,
        Route::Advice(id, heed) => advice::tap(call, id, heed).await,
        Route::Pairings(id) => bracket::take_form(call, id, values).await,
        Route::Characters => dice::take_form(call, values).await,
        Route::MendCharacters => dice::open_form(call).await,
        Route::Reopen(id) => bracket::open_form(call, id).await,
        Route::Battle(id, tap) => play::tap(call, id, tap, values.into_iter().next().unwrap_or_default()).await,
    }
}

/// Every failed command gets an answer, which poise alone would not see to.
pub async fn report(error: FrameworkError<'_, Arc<Bot>, Fault>) {
    let Some(poise::Context::Application(context)) = error.ctx() else { return tracing::debug!("{error}") };
    let fault = match error {
        FrameworkError::Command { error, .. } => error,
        FrameworkError::GuildOnly { .. } => Fault::refused("this works only in a server"),
        error => {
            tracing::error!("{error}");
            Fault::refused("I could not carry that command out. Try it again in a minute")
        }
    };
    Call::from(context).settle(Err(fault)).await;
}
