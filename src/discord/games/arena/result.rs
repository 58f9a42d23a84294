//! `/result`: how matches really went in the game.

use ringside_app::Error;
use ringside_app::roster::{battle_reports, results};

use super::complete;
use crate::discord::Context;

/// Real results, and how well the odds have held
#[poise::command(slash_command, guild_only, subcommands("record", "show", "export", "remove"))]
pub async fn result(_: Context<'_>) -> Result<(), Error> {
    Ok(())
}

/// Record who won in the game, against odds that you were given for that match
#[poise::command(slash_command)]
async fn record(
    context: Context<'_>,
    #[description = "The side that won"]
    #[autocomplete = "complete::side"]
    winner: String,
    #[description = "The side that lost"]
    #[autocomplete = "complete::side"]
    loser: String,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(results::record(call.request(), winner, loser)).await
}

/// Show how well the odds have held
#[poise::command(slash_command)]
async fn show(context: Context<'_>) -> Result<(), Error> {
    let call = context.data();
    call.answer(results::show(call.request())).await
}

/// Download the results with their sheets, under no names
#[poise::command(slash_command)]
async fn export(context: Context<'_>) -> Result<(), Error> {
    let call = context.data();
    call.answer(battle_reports::export(call.request())).await
}

/// Take back a result
#[poise::command(slash_command)]
async fn remove(context: Context<'_>, #[description = "Its number in /result show"] id: u64) -> Result<(), Error> {
    let call = context.data();
    call.answer(results::remove(call.request(), id)).await
}
