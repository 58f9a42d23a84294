//! `/settings`, for server managers.

use poise::serenity_prelude as serenity;

use crate::discord::call::{Audience, Call};
use crate::discord::{Context, Fault};
use crate::store::ChannelId;
use crate::view::{Post, help};

/// This server's settings
#[poise::command(slash_command, guild_only, default_member_permissions = "MANAGE_GUILD", subcommands("show", "paste"))]
pub async fn settings(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

async fn tell(call: &Call<'_>) -> Result<(), Fault> {
    let channel = call.stored(|guild| Ok(guild.paste_channel()?)).await?;
    call.reply(Audience::Caller, &Post::page(|_| help::settings(call.bot.hears_chat, channel))).await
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
    let call = Call::from(context);
    // A command's default permissions only hide it.
    if !call.caller.is_manager {
        return Err(Fault::refused("only a server manager can change the settings"));
    }
    let channel = channel.map(|channel| ChannelId(channel.id.get()));
    call.stored(move |guild| Ok(guild.set_paste_channel(channel)?)).await?;
    tell(&call).await
}
