//! `/settings`, for server managers.

use poise::serenity_prelude as serenity;
use ringside_engine::Rules;
use ringside_engine::names::Index;

use crate::discord::call::{Audience, Call};
use crate::discord::options::{ExtraChoice, Switch};
use crate::discord::{Context, Fault, complete};
use crate::roster::RoleId;
use crate::store::{ChannelId, Guild, StoreError};
use crate::view::help::Settings;
use crate::view::{Post, help};

/// This server's settings
#[poise::command(
    slash_command,
    guild_only,
    default_member_permissions = "MANAGE_GUILD",
    subcommands("show", "paste", "role", "referees", "theme", "rules")
)]
pub async fn settings(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

async fn tell(call: &Call<'_>) -> Result<(), Fault> {
    let (hears_chat, themes) = (call.bot.hears_chat, &call.bot.glossary.books.themes);
    let settings = call.stored(move |guild| {
        let (theme, paste_channel) = (&themes.named(guild.theme()?.as_deref()).name, guild.paste_channel()?);
        Ok(Settings {
            hears_chat,
            paste_channel,
            role: guild.role()?,
            referees: guild.referees()?,
            theme,
            switched_off: guild.switched_off()?,
        })
    });
    let settings = settings.await?;
    call.reply(Audience::Caller, &Post::page(|markup| help::settings(markup, &settings))).await
}

/// Show the settings
#[poise::command(slash_command)]
async fn show(context: Context<'_>) -> Result<(), Fault> {
    tell(&context.into()).await
}

/// Choose the channel in which pasted templates are picked up by themselves
#[poise::command(slash_command)]
async fn paste(
    context: Context<'_>,
    #[description = "Leave it out to have none"]
    #[channel_types("Text")]
    channel: Option<serenity::PartialChannel>,
) -> Result<(), Fault> {
    let channel = channel.map(|channel| ChannelId(channel.id.get()));
    change(&context.into(), move |guild| guild.set_paste_channel(channel)).await
}

/// Choose the role without which sheets, teams and the export are closed
#[poise::command(slash_command)]
async fn role(
    context: Context<'_>,
    #[description = "Leave it out to open them to everybody"] role: Option<serenity::Role>,
) -> Result<(), Fault> {
    // No member's list of roles has @everyone in it, whose id is the guild's.
    let everyone = context.guild_id().map(|guild| guild.everyone_role());
    let role = role.filter(|role| Some(role.id) != everyone).map(|role| RoleId(role.id.get()));
    change(&context.into(), move |guild| guild.set_role(role)).await
}

/// Choose the role that awards experience, advances the day and makes NPCs for dice battles
#[poise::command(slash_command)]
async fn referees(
    context: Context<'_>,
    #[description = "Leave it out to have only server managers"] role: Option<serenity::Role>,
) -> Result<(), Fault> {
    change(&context.into(), move |guild| guild.set_referees(role.map(|role| RoleId(role.id.get())))).await
}

/// Choose the colours of every picture
#[poise::command(slash_command)]
async fn theme(
    context: Context<'_>,
    #[description = "The theme"]
    #[autocomplete = "complete::theme"]
    name: String,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let themes: Index<_> = call.bot.glossary.books.themes.0.iter().map(|theme| (&theme.name, &theme.name)).collect();
    let &name = themes.get(&name).map_err(|name| Fault::refused(format!("there is no theme {name}")))?;
    change(&call, move |guild| guild.set_theme(name)).await
}

/// Switch a game on or off. Its battles that are under way go on, and nothing of it is deleted
#[poise::command(slash_command)]
async fn rules(
    context: Context<'_>,
    #[description = "The game"] rules: ExtraChoice,
    #[description = "Whether it can be played"] state: Switch,
) -> Result<(), Fault> {
    change(&context.into(), move |guild| guild.switch(Rules::ALL[rules as usize], state == Switch::On)).await
}

async fn change(
    call: &Call<'_>,
    set: impl FnOnce(&Guild) -> Result<(), StoreError> + Send + 'static,
) -> Result<(), Fault> {
    // A command's default permissions only hide it.
    if !call.caller.is_manager {
        return Err(Fault::refused("only a server manager can change the settings"));
    }
    call.stored(move |guild| Ok(set(guild)?)).await?;
    tell(call).await
}
