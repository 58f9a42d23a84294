//! `/boss`: a guild's bosses, and what a hero does about its reactions.

use poise::serenity_prelude as serenity;
use ringside_app::complete::plain;
use ringside_app::{Answer, Audience, Error, Request, Responder};
use ringside_boss::bosses::{self, BossRoute, Variation};
use ringside_boss::content::Content;
use ringside_boss::{Matchup, RULES};
use ringside_message::picture::{Portrait, PortraitError};
use ringside_message::{Attachment, Post};
use ringside_referee::Order;
use ringside_referee::battle::ReactionStance;

use crate::discord::commands::play::order;
use crate::discord::complete::{Response, response};
use crate::discord::options::{Choice, Choices};
use crate::discord::{Call, Context, complete};

const TEMPLATE: &str = include_str!("../../../data/boss/bosses/1-kiln-warden.toml");

/// The stances, and the usual one, which is none of them.
struct StanceName;

impl Choices for StanceName {
    type Value = Option<ReactionStance>;

    fn all() -> Vec<(&'static str, Option<ReactionStance>)> {
        vec![
            ("always", Some(ReactionStance::Always)),
            ("ask", Some(ReactionStance::Ask)),
            ("never", Some(ReactionStance::Never)),
            ("usual", None),
        ]
    }
}

/// The content, unless the guild has switched the game off.
async fn content(request: Request<'_>) -> Result<&'static Content, Error> {
    request.allow(RULES).await?;
    Ok(request.app.games.content::<Matchup>()?)
}

async fn complete_name(context: Context<'_>, typed: &str) -> Response {
    let call = context.data();
    let library = call.request().library().await.unwrap_or_default();
    let Ok(content) = call.bot.app.games.content::<Matchup>() else { return Response::new() };
    response(plain(bosses::all(content, &library).suggest(typed)))
}

async fn fetch_portrait(call: &Call, file: Option<serenity::Attachment>) -> Result<Option<Portrait>, Error> {
    let Some(file) = file.as_ref().map(crate::discord::call::upload) else { return Ok(None) };
    if file.size > Portrait::MAX_BYTES {
        return Err(Error::refused(PortraitError));
    }
    call.defer(Audience::Caller).await?;
    let bytes = call.request().download_bytes(&file).await?;
    call.bot.app.work(move || Portrait::of(&bytes)).await?.map(Some).map_err(Error::refused)
}

pub async fn follow(request: Request<'_>, BossRoute::ShowBoss(id): BossRoute) -> Result<Answer, Error> {
    let content = content(request).await?;
    Ok(Answer::public(request.edit_library(move |edit| bosses::reveal(content, edit, id)).await?.post))
}

/// Boss battles
#[poise::command(
    slash_command,
    guild_only,
    subcommands("list", "show", "copy", "upload", "template", "remove", "react")
)]
pub async fn boss(_: Context<'_>) -> Result<(), Error> {
    Ok(())
}

/// List the bosses
#[poise::command(slash_command)]
async fn list(context: Context<'_>) -> Result<(), Error> {
    let call = context.data();
    let content = content(call.request()).await?;
    let post = bosses::list(content, &call.request().library().await?);
    call.answer(call.request().shareable(post)).await
}

/// Show a boss's stats, skills, phases and adds
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "The boss"]
    #[autocomplete = "complete_name"]
    name: String,
) -> Result<(), Error> {
    let call = context.data();
    let content = content(call.request()).await?;
    let post = bosses::show(content, &call.request().library().await?, call.member.caller, &name)?;
    call.answer(call.request().shareable(post)).await
}

/// Copy a boss under a new name, with more or less HP and power
#[poise::command(slash_command)]
async fn copy(
    context: Context<'_>,
    #[description = "The boss to copy"]
    #[autocomplete = "complete_name"]
    from: String,
    #[description = "The copy's name. One of your own is replaced"] name: String,
    #[description = "Its HP and its adds', in percent (100)"]
    #[min = 10]
    #[max = 1_000]
    hp: Option<u16>,
    #[description = "The power of their attacks, in percent (100)"]
    #[min = 10]
    #[max = 1_000]
    power: Option<u16>,
    #[description = "Show the players no figure for their HP (as it was)"] hide_hp: Option<bool>,
    #[description = "A picture for its entrance"] portrait: Option<serenity::Attachment>,
) -> Result<(), Error> {
    let call = context.data();
    let content = content(call.request()).await?;
    let portrait = fetch_portrait(call, portrait).await?;
    let variation =
        Variation { name, hp_percent: hp.unwrap_or(100), power_percent: power.unwrap_or(100), hide_hp, portrait };
    let post = call.request().edit_library(move |edit| bosses::copy(content, edit, &from, &variation)).await?.post;
    call.send(Answer::private(post)).await
}

/// Add a whole boss from a TOML file, or replace one of your own
#[poise::command(slash_command)]
async fn upload(
    context: Context<'_>,
    #[description = "As /boss template shows it"] file: serenity::Attachment,
    #[description = "A picture for its entrance"] portrait: Option<serenity::Attachment>,
) -> Result<(), Error> {
    let call = context.data();
    let content = content(call.request()).await?;
    let file = crate::discord::call::upload(&file);
    bosses::check_size(file.size)?;
    call.defer(Audience::Caller).await?;
    let text = call.request().download(&file).await?;
    let portrait = fetch_portrait(call, portrait).await?;
    let post =
        call.request().edit_library(move |edit| bosses::upload(content, edit, &file.name, &text, portrait)).await?.post;
    call.send(Answer::private(post)).await
}

/// Get a boss's file to start your own from
#[poise::command(slash_command)]
async fn template(context: Context<'_>) -> Result<(), Error> {
    let text = format!(
        "Change its name and whatever else you like, and `/boss upload` it. It can have {} KB.",
        bosses::MAX_BYTES / 1000
    );
    context.data().send(Answer::private(Post::text(text).with(Attachment::text("boss.toml", TEMPLATE.into())))).await
}

/// Remove one of this server's bosses. Battles that have it go on
#[poise::command(slash_command)]
async fn remove(
    context: Context<'_>,
    #[description = "The boss"]
    #[autocomplete = "complete_name"]
    name: String,
) -> Result<(), Error> {
    let call = context.data();
    call.send(Answer::private(call.request().edit_library(move |edit| bosses::remove(edit, &name)).await?.post)).await
}

/// Say whether a reaction or an interrupt of yours is always used, asked about or never used
#[poise::command(slash_command)]
async fn react(
    context: Context<'_>,
    #[description = "Ask pings you. The usual is to offer it when it looks worth it"] stance: Choice<StanceName>,
    #[description = "The skill (all of yours)"]
    #[autocomplete = "complete::reaction"]
    skill: Option<String>,
) -> Result<(), Error> {
    order(context, Order::Stance { skill, stance: stance.value }).await
}
