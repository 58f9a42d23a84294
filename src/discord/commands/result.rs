//! `/result`: how matches really went in the game.

use ringside_arena::setup::SwitchChoices;
use ringside_engine::Side;

use crate::discord::call::{Audience, Call};
use crate::discord::{Context, Fault, complete};
use crate::roster::Caller;
use crate::store::{Guild, PredictionId};
use crate::view::{Markup, Post, results};

/// Real results, and how well the odds have held
#[poise::command(slash_command, guild_only, subcommands("record", "show", "remove"))]
pub async fn result(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

/// Record who won in the game, against the last odds given for that match
#[poise::command(slash_command)]
async fn record(
    context: Context<'_>,
    #[description = "The side that won"]
    #[autocomplete = "complete::side"]
    winner: String,
    #[description = "The side that lost"]
    #[autocomplete = "complete::side"]
    loser: String,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let caller = call.caller;
    let post = call.admitted(move |guild| {
        let [winner, loser] = guild.roster()?.setup([&winner, &loser], SwitchChoices::default())?.0.teams;
        let unforeseen = || Fault::refused("I gave no odds for that match, so there is nothing to hold it against. Ask /odds first");
        let (prediction, side) = guild.last_prediction(&winner, &loser)?.ok_or_else(unforeseen)?;
        if prediction.winner.is_some() {
            return Err(Fault::refused(format!(
                "the last odds for that match have a result already. For a rematch, ask /odds again. To correct it, use /result remove id:{}",
                prediction.id.0
            )));
        }
        enter(guild, prediction.id, side, caller)
    });
    call.reply(Audience::Caller, &post.await?).await
}

/// The Real result button, and then the winner's.
pub async fn tap(call: &Call<'_>, id: PredictionId, winner: Option<Side>) -> Result<(), Fault> {
    let caller = call.caller;
    match winner {
        None => {
            call.reply(Audience::Caller, &results::ask(&call.admitted(move |guild| Ok(guild.prediction(id)?)).await?))
                .await
        }
        Some(winner) => call.update(&call.admitted(move |guild| enter(guild, id, winner, caller)).await?).await,
    }
}

fn enter(guild: &Guild, id: PredictionId, winner: Side, caller: Caller) -> Result<Post, Fault> {
    guild.record_result(id, Some(winner), caller)?;
    let line = results::line(Markup::Discord, &guild.prediction(id)?).unwrap_or_default();
    Ok(Post::text(format!("Recorded. `/result show` has them all.\n{line}")))
}

/// Show how well the odds have held
#[poise::command(slash_command)]
async fn show(context: Context<'_>) -> Result<(), Fault> {
    let call = Call::from(context);
    let results = call.admitted(|guild| Ok(guild.results()?)).await?;
    call.reply_privately(Post::page(|markup| results::page(markup, &results))).await
}

/// Take back a result
#[poise::command(slash_command)]
async fn remove(context: Context<'_>, #[description = "Its number in /result show"] id: u64) -> Result<(), Fault> {
    let call = Call::from(context);
    let caller = call.caller;
    call.admitted(move |guild| {
        let result = guild.results()?.into_iter().find(|result| result.id.0 == id);
        let result =
            result.ok_or_else(|| Fault::refused(format!("there is no result {id}. /result show lists them")))?;
        Ok(guild.record_result(result.id, None, caller)?)
    })
    .await?;
    call.reply(Audience::Caller, &Post::text("Removed.")).await
}
