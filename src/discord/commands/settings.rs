//! `/settings`, for server managers.

use poise::serenity_prelude as serenity;

use crate::discord::call::{Audience, Call};
use crate::discord::{Context, Fault};
use crate::roster::RoleId;
use crate::store::{ChannelId, Guild, StoreError};
use crate::view::{Post, help};

/// This server's settings
#[poise::command(
    slash_command,
    guild_only,
    default_member_permissions = "MANAGE_GUILD",
    subcommands("show", "paste", "role")
)]
pub async fn settings(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

async fn tell(call: &Call<'_>) -> Result<(), Fault> {
    let (channel, role) = call.stored(|guild| Ok((guild.paste_channel()?, guild.role()?))).await?;
    call.reply(Audience::Caller, &Post::page(|_| help::settings(call.bot.hears_chat, channel, role))).await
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
