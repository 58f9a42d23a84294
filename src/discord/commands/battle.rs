//! `/battle`.

use poise::serenity_prelude::User;
use ringside_app::{Denial, Error, battles};
use ringside_engine::{BattleNumber, FightNumber};
use ringside_referee::{MatchRequest, Order, Pace};
use ringside_roster::options::DUEL;

use super::play::order;
use crate::discord::call::user_id;
use crate::discord::options::{self, AnyRules, Choice, OptionsOf, chosen};
use crate::discord::{Context, complete};
use crate::games::GAMES;
use crate::irc::ShareError;

/// Battles in threads
#[poise::command(slash_command, guild_only, subcommands("open", "challenge", "start", "watch", "history", "replay"))]
pub async fn battle(_: Context<'_>) -> Result<(), Error> {
    Ok(())
}

/// Watch one fight in a thread
#[poise::command(slash_command, custom_data = "OptionsOf(GAMES)")]
async fn watch(
    context: Context<'_>,
    #[description = "A saved team, or up to four fighters with commas between them"]
    #[autocomplete = "complete::side_or_sample"]
    a: String,
    #[description = "Its opponents"]
    #[autocomplete = "complete::side_or_sample"]
    b: String,
    #[description = "A post for each turn, for a few turns (the usual), for each round, or just one"] pace: Option<
        Choice<Pace>,
    >,
    #[description = "Which game (arena)"] rules: Option<Choice<AnyRules>>,
    #[description = "The same seed gives the same fight"] seed: Option<u64>,
    #[description = "Which of the seed's fights (0)"] fight: Option<u32>,
) -> Result<(), Error> {
    let asked = MatchRequest { options: options::read(context, rules), sides: vec![a, b] };
    let fight = fight.map(FightNumber).unwrap_or_default();
    let call = context.data();
    call.answer(battles::watch(call.request(), asked, options::seed(seed), fight, chosen(pace).unwrap_or_default()))
        .await
}

/// Open entries for a battle that players fight turn by turn. You are its referee
#[poise::command(slash_command, custom_data = "OptionsOf(GAMES)")]
async fn open(
    context: Context<'_>,
    #[description = "Which game (arena)"] rules: Option<Choice<AnyRules>>,
    #[description = "How long a player has for each choice, such as 1m, 1d or off (1m, and off for dice)"]
    #[autocomplete = "complete::timer"]
    timer: Option<String>,
    #[description = "How quickly the bot plays its own turns (fast)"] pace: Option<Choice<Pace>>,
    #[description = "Play it in this server's IRC channel too"] irc: Option<bool>,
) -> Result<(), Error> {
    let call = context.data();
    if irc == Some(true) {
        let (irc, guild) = call.bot.irc.as_ref().zip(call.guild).ok_or(Error::refused(ShareError::Untied))?;
        _ = call.irc_room.set(irc.free_room(&call.bot.app, guild).await?);
    }
    call.answer(battles::open(call.request(), options::read(context, rules), timer, chosen(pace).unwrap_or_default()))
        .await
}

/// Invite one member to a duel. It needs no referee
#[poise::command(slash_command, custom_data = "OptionsOf(GAMES)")]
async fn challenge(
    context: Context<'_>,
    #[description = "Your opponent"] user: User,
    #[description = "Which game (duel)"] rules: Option<Choice<AnyRules>>,
    #[description = "How long each has for a choice, such as 1m, 1d or off (1m, and off for dice)"]
    #[autocomplete = "complete::timer"]
    timer: Option<String>,
) -> Result<(), Error> {
    if user.bot {
        return Err(Denial::OwnChallenge.into());
    }
    let mut options = options::read(context, rules);
    options.rules.get_or_insert(DUEL);
    let call = context.data();
    call.answer(battles::challenge(call.request(), user_id(&user), options, timer)).await
}

/// Close entries and start the battle
#[poise::command(slash_command)]
async fn start(context: Context<'_>) -> Result<(), Error> {
    order(context, Order::Start).await
}

/// List the latest battles, and see or end what is going on
#[poise::command(slash_command)]
async fn history(context: Context<'_>) -> Result<(), Error> {
    let call = context.data();
    call.answer(battles::history(call.request())).await
}

/// Show a finished battle again, with its record
#[poise::command(slash_command)]
async fn replay(
    context: Context<'_>,
    #[description = "Its number in /battle history (the latest)"] id: Option<u64>,
    #[description = "A post for each turn, for a few turns (the usual), for each round, or just one"] pace: Option<
        Choice<Pace>,
    >,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(battles::replay(call.request(), id.map(BattleNumber), chosen(pace).unwrap_or_default())).await
}
