//! `/ref`: what a battle's referee, or a server manager, can do.

use poise::serenity_prelude::User;
use ringside_app::Error;
use ringside_referee::battle::Note;
use ringside_referee::plugin::RulingRequest;
use ringside_referee::{Order, Pace, read_timer};

use super::play::order;
use crate::discord::call::user_id;
use crate::discord::options::{self, Choice};
use crate::discord::{Context, complete};

/// The error for handing a battle over to a bot.
#[derive(Debug, thiserror::Error)]
#[error("a bot cannot referee")]
struct BotReferee;

/// Referee the battle
#[poise::command(
    slash_command,
    guild_only,
    rename = "ref",
    subcommands(
        "add", "place", "pause", "resume", "step", "pace", "timer", "skip", "undo", "act", "hp", "effect", "award",
        "say", "auto", "kick", "handover", "end"
    )
)]
pub async fn referee(_: Context<'_>) -> Result<(), Error> {
    Ok(())
}

async fn note(context: Context<'_>, note: Note) -> Result<(), Error> {
    order(context, Order::Administer(note)).await
}

/// Add fighters that the bot plays, or bring an add into a boss battle
#[poise::command(slash_command)]
async fn add(
    context: Context<'_>,
    #[description = "A saved team, or fighters with commas between them"]
    #[autocomplete = "complete::filling"]
    team: String,
    #[description = "Its number, unless the rules settle it"]
    #[min = 1]
    #[max = 4]
    side: Option<u8>,
    #[description = "In the lobby, take the bot's other fighters off that side (no)"] replace: Option<bool>,
) -> Result<(), Error> {
    let side = side.map(options::side);
    order(context, if replace == Some(true) { Order::Refill { side, team } } else { Order::Fill { side, team } }).await
}

/// Have Auto play for somebody until they are back
#[poise::command(slash_command)]
async fn auto(context: Context<'_>, #[description = "The player"] user: User) -> Result<(), Error> {
    order(context, Order::StandIn(user_id(&user))).await
}

/// Set where a fighter starts
#[poise::command(slash_command)]
async fn place(
    context: Context<'_>,
    #[description = "The fighter"]
    #[autocomplete = "complete::entrant"]
    fighter: String,
    #[description = "Column 9 to 13, then row 7 to 10 (side 1) or 11 to 14 (side 2)"]
    #[max_length = 20]
    cell: String,
    #[description = "If it is on both"]
    #[min = 1]
    #[max = 4]
    side: Option<u8>,
) -> Result<(), Error> {
    order(context, Order::Place { fighter, side: side.map(options::side), cell }).await
}

/// Stop the bot's turns and the turn timer
#[poise::command(slash_command)]
async fn pause(context: Context<'_>) -> Result<(), Error> {
    note(context, Note::Pause).await
}

/// Go on after a pause
#[poise::command(slash_command)]
async fn resume(context: Context<'_>) -> Result<(), Error> {
    note(context, Note::Resume).await
}

/// Have Auto play one turn of a paused battle
#[poise::command(slash_command)]
async fn step(context: Context<'_>) -> Result<(), Error> {
    note(context, Note::Step).await
}

/// Change how quickly the bot plays its turns
#[poise::command(slash_command)]
async fn pace(context: Context<'_>, #[description = "The pace"] pace: Choice<Pace>) -> Result<(), Error> {
    note(context, Note::Pace(pace.value)).await
}

/// Change how long a player has for each choice
#[poise::command(slash_command)]
async fn timer(
    context: Context<'_>,
    #[description = "Such as 1m, 1d or off"]
    #[autocomplete = "complete::timer"]
    timer: String,
) -> Result<(), Error> {
    note(context, Note::Timer(read_timer(&timer)?)).await
}

/// End the present turn with nothing more done
#[poise::command(slash_command)]
async fn skip(context: Context<'_>) -> Result<(), Error> {
    order(context, Order::Skip).await
}

/// Take back the last move or ruling
#[poise::command(slash_command)]
async fn undo(context: Context<'_>) -> Result<(), Error> {
    order(context, Order::Undo).await
}

/// Make the move of whoever's turn it is
#[poise::command(slash_command)]
async fn act(
    context: Context<'_>,
    #[description = "As for /act"]
    #[autocomplete = "complete::act"]
    #[max_length = 200]
    action: String,
) -> Result<(), Error> {
    order(context, Order::ActFor(action)).await
}

/// Set a unit's HP
#[poise::command(slash_command)]
async fn hp(
    context: Context<'_>,
    #[description = "Its name or its number"]
    #[autocomplete = "complete::unit"]
    unit: String,
    #[description = "Such as 1.2M, 50%, 0, or -200K or -2d6 for a change"] hp: String,
) -> Result<(), Error> {
    order(context, Order::Rule(RulingRequest::Hp { unit, hp })).await
}

/// Give a unit a status, or take one off
#[poise::command(slash_command)]
async fn effect(
    context: Context<'_>,
    #[description = "Its name or its number"]
    #[autocomplete = "complete::unit"]
    unit: String,
    #[description = "A status, or in a boss or dice battle one of your own in quotes"]
    #[autocomplete = "complete::effect"]
    #[rename = "status"]
    effect: String,
    #[description = "Take it off"] remove: Option<bool>,
    #[description = "In place of its own duration"]
    #[min = 1]
    #[max = 99]
    turns: Option<u8>,
) -> Result<(), Error> {
    let request = if remove == Some(true) {
        RulingRequest::RemoveEffect { unit, effect }
    } else {
        RulingRequest::AddEffect { unit, effect, turns }
    };
    order(context, Order::Rule(request)).await
}

/// Award Valor to a hero with N-Groove
#[poise::command(slash_command)]
async fn award(
    context: Context<'_>,
    #[description = "Its name or its number"]
    #[autocomplete = "complete::unit"]
    unit: String,
    #[description = "How much (1)"]
    #[min = 1]
    #[max = 6]
    points: Option<u8>,
) -> Result<(), Error> {
    order(context, Order::Rule(RulingRequest::Award { unit, points: points.unwrap_or(1) })).await
}

/// Narrate
#[poise::command(slash_command)]
async fn say(context: Context<'_>, #[description = "Your words"] text: String) -> Result<(), Error> {
    note(context, Note::Say(text)).await
}

/// Remove a player. In mid-fight the bot plays on for them
#[poise::command(slash_command)]
async fn kick(context: Context<'_>, #[description = "The player"] user: User) -> Result<(), Error> {
    note(context, Note::Kick(user_id(&user))).await
}

/// Make someone else the referee
#[poise::command(slash_command)]
async fn handover(context: Context<'_>, #[description = "The new referee"] user: User) -> Result<(), Error> {
    if user.bot {
        return Err(Error::refused(BotReferee));
    }
    note(context, Note::Handover(user_id(&user))).await
}

/// End the battle, or close its lobby
#[poise::command(slash_command)]
async fn end(
    context: Context<'_>,
    #[description = "The side that wins (neither)"]
    #[min = 1]
    #[max = 4]
    winner: Option<u8>,
) -> Result<(), Error> {
    order(context, Order::End(winner.map(options::side))).await
}
