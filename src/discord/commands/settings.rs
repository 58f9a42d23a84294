//! `/settings`, for server managers.

use poise::serenity_prelude as serenity;
use ringside_app::Error;
use ringside_app::settings::{self as app, CampRole, Change};
use ringside_engine::{ChannelId, RoleId};
use ringside_referee::typed::tidy_name;

use crate::discord::call::user_id;
use crate::discord::options::{Choice, OptionalRules, Switch, chosen};
use crate::discord::{Context, complete};

/// This server's settings
#[poise::command(
    slash_command,
    guild_only,
    default_member_permissions = "MANAGE_GUILD",
    subcommands("show", "paste", "role", "camp", "referees", "theme", "rules")
)]
pub async fn settings(_: Context<'_>) -> Result<(), Error> {
    Ok(())
}

/// Show the settings
#[poise::command(slash_command)]
async fn show(context: Context<'_>) -> Result<(), Error> {
    let call = context.data();
    call.answer(app::show(call.request())).await
}

/// Choose the channel in which pasted templates are picked up by themselves
#[poise::command(slash_command)]
async fn paste(
    context: Context<'_>,
    #[description = "Leave it out to have none"]
    #[channel_types("Text")]
    channel: Option<serenity::PartialChannel>,
) -> Result<(), Error> {
    change(context, Change::PasteChannel(channel.map(|channel| ChannelId(channel.id.get())))).await
}

/// Choose the role without which the whole server's sheets, teams and results are closed
#[poise::command(slash_command)]
async fn role(
    context: Context<'_>,
    #[description = "Leave it out to open them to everybody"] role: Option<serenity::Role>,
) -> Result<(), Error> {
    // No member's list of roles has the everyone role in it, whose id is the guild's.
    let everyone = context.guild_id().map(|guild| guild.everyone_role());
    let role = role.filter(|role| Some(role.id) != everyone).map(|role| RoleId(role.id.get()));
    change(context, Change::Role(role)).await
}

/// Let a role keep its sheets, teams and results from the rest of the server
#[poise::command(slash_command)]
async fn camp(
    context: Context<'_>,
    #[description = "The role, such as one guild's"] role: serenity::Role,
    #[description = "A member of it who may change all of the camp's things (nobody)"] captain: Option<serenity::User>,
    #[description = "Off sends nothing new there, and leaves the role what it has (on)"] state: Option<Choice<Switch>>,
) -> Result<(), Error> {
    let id = RoleId(role.id.get());
    let camp = CampRole { role: id, name: tidy_name(&role.name), captain: captain.as_ref().map(user_id) };
    change(context, if chosen(state) == Some(Switch::Off) { Change::NoCamp(id) } else { Change::Camp(camp) }).await
}

/// Choose the role that awards experience, advances the day and makes NPCs for dice battles
#[poise::command(slash_command)]
async fn referees(
    context: Context<'_>,
    #[description = "Leave it out to have only server managers"] role: Option<serenity::Role>,
) -> Result<(), Error> {
    change(context, Change::Referees(role.map(|role| RoleId(role.id.get())))).await
}

/// Choose the colours of every picture
#[poise::command(slash_command)]
async fn theme(
    context: Context<'_>,
    #[description = "The theme"]
    #[autocomplete = "complete::theme"]
    name: String,
) -> Result<(), Error> {
    change(context, Change::Theme(name)).await
}

/// Switch a game on or off. Its battles that are under way go on, and nothing of it is deleted
#[poise::command(slash_command)]
async fn rules(
    context: Context<'_>,
    #[description = "The game"] rules: Choice<OptionalRules>,
    #[description = "Whether it can be played"] state: Choice<Switch>,
) -> Result<(), Error> {
    change(context, Change::Rules { rules: rules.value, is_on: state.value == Switch::On }).await
}

async fn change(context: Context<'_>, change: Change) -> Result<(), Error> {
    let call = context.data();
    call.answer(app::change(call.request(), change)).await
}
