//! What a player types in a battle.

use ringside_app::{Error, battles};
use ringside_referee::Order;

use crate::discord::{Context, complete, options};

/// Gives an order to the battle of the command's thread.
pub async fn order(context: Context<'_>, order: Order) -> Result<(), Error> {
    let call = context.data();
    call.answer(battles::order(call.request(), order)).await
}

/// Enter the battle as a fighter
#[poise::command(slash_command, guild_only)]
pub async fn enter(
    context: Context<'_>,
    #[description = "A fighter, a Class/Groove, a character or a card, as the battle's rules have it"]
    #[rename = "as"]
    #[autocomplete = "complete::own_fighter"]
    fighter: String,
    #[description = "Its number (the emptiest)"]
    #[min = 1]
    #[max = 4]
    side: Option<u8>,
) -> Result<(), Error> {
    order(context, Order::Enter { fighter, side: side.map(options::side) }).await
}

/// Leave the battle
#[poise::command(slash_command, guild_only)]
pub async fn leave(context: Context<'_>) -> Result<(), Error> {
    order(context, Order::Leave).await
}

/// Make your move
#[poise::command(slash_command, guild_only)]
pub async fn act(
    context: Context<'_>,
    #[description = "One step or several, such as: Fireball at Garrow; move up 2; end"]
    #[autocomplete = "complete::act"]
    #[max_length = 400]
    action: String,
    #[description = "Role-play to post with it"] say: Option<String>,
) -> Result<(), Error> {
    match say {
        Some(words) => order(context, Order::Perform { action: Some(action), words }).await,
        None => order(context, Order::Act(action)).await,
    }
}

/// Queue your next turn. With no actions, it clears your preset
#[poise::command(slash_command, guild_only)]
pub async fn preset(
    context: Context<'_>,
    #[description = "Such as: Valor Surge; Fireball at Garrow; end"]
    #[autocomplete = "complete::preset"]
    #[max_length = 600]
    actions: Option<String>,
    #[description = "If you play more than one"]
    #[autocomplete = "complete::entrant"]
    fighter: Option<String>,
) -> Result<(), Error> {
    order(context, Order::Preset { steps: actions.unwrap_or_default(), fighter }).await
}

/// Show how everybody stands, or one unit in full
#[poise::command(slash_command, guild_only)]
pub async fn status(
    context: Context<'_>,
    #[description = "Its name or its number"]
    #[autocomplete = "complete::unit"]
    unit: Option<String>,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(battles::status(call.request(), None, unit)).await
}

/// Roll dice for everybody to see
#[poise::command(slash_command, guild_only)]
pub async fn roll(
    context: Context<'_>,
    #[description = "Such as d20 or 2d6+3"]
    #[max_length = 100]
    dice: String,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(async { battles::roll(call.request(), &dice) }).await
}

/// Show who acts next
#[poise::command(slash_command, guild_only)]
pub async fn turnorder(context: Context<'_>) -> Result<(), Error> {
    let call = context.data();
    call.answer(battles::turn_order(call.request())).await
}
