//! `/team`.

use ringside_app::Error;
use ringside_app::roster::editor::{self, Screen};
use ringside_app::roster::teams;

use super::complete;
use crate::discord::Context;

/// Saved teams
#[poise::command(slash_command, guild_only, subcommands("set", "list", "show", "edit", "place", "remove"))]
pub async fn team(_: Context<'_>) -> Result<(), Error> {
    Ok(())
}

/// Save a team, or change who is in it
#[poise::command(slash_command)]
async fn set(
    context: Context<'_>,
    #[description = "The team's name"] name: String,
    #[description = "One to four fighters, with commas between them"]
    #[autocomplete = "complete::fighters"]
    fighters: String,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(teams::set(call.request(), &name, fighters)).await
}

/// List the saved teams
#[poise::command(slash_command)]
async fn list(context: Context<'_>) -> Result<(), Error> {
    let call = context.data();
    call.answer(teams::list(call.request())).await
}

/// Show a team and where it starts
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "The team"]
    #[autocomplete = "complete::team"]
    name: String,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(teams::show(call.request(), &name)).await
}

/// Try other skills, ranks, Fantomons and stats on a draft of a team
#[poise::command(slash_command)]
async fn edit(
    context: Context<'_>,
    #[description = "The team"]
    #[autocomplete = "complete::team"]
    name: String,
    #[description = "Whom each edit is tried against (its last opponent)"]
    #[autocomplete = "complete::side"]
    against: Option<String>,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(editor::open(call.request(), name, against, Screen::Builds)).await
}

/// Choose where a team's fighters start
#[poise::command(slash_command)]
async fn place(
    context: Context<'_>,
    #[description = "The team"]
    #[autocomplete = "complete::team"]
    name: String,
    #[description = "Whom each move is tried against (its last opponent)"]
    #[autocomplete = "complete::side"]
    against: Option<String>,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(editor::open(call.request(), name, against, Screen::Grid)).await
}

/// Remove a saved team. Its fighters stay
#[poise::command(slash_command)]
async fn remove(
    context: Context<'_>,
    #[description = "The team"]
    #[autocomplete = "complete::team"]
    name: String,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(teams::remove(call.request(), name)).await
}
