//! `/boss`: a guild's bosses, and what a hero does about its reactions.

use poise::serenity_prelude::Attachment as Upload;
use ringside_boss::content::Foe;
use ringside_engine::Rules;

use super::play;
use crate::discord::call::{Audience, Call};
use crate::discord::options::StanceChoice;
use crate::discord::{Context, Fault, complete, intake};
use crate::host::Order;
use crate::paste::tidy_name;
use crate::roster::Kept;
use crate::view::boss::{self as view, MAX_BOSS_BYTES};
use crate::view::{Attachment, Post};

const TEMPLATE: &str = include_str!("../../../data/boss/bosses/1-kiln-warden.toml");

/// Boss battles
#[poise::command(
    slash_command,
    guild_only,
    subcommands("list", "show", "copy", "upload", "template", "remove", "react")
)]
pub async fn boss(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

/// List the bosses
#[poise::command(slash_command)]
async fn list(context: Context<'_>) -> Result<(), Fault> {
    let call = Call::from(context);
    call.allow(Rules::Boss).await?;
    let bosses = view::bosses(&call.bot.glossary.books.boss, &call.roster().await?);
    call.reply_privately(Post::page(|markup| view::manual::bosses(markup, &bosses))).await
}

/// The boss of a name, and whether the caller may see what it hides.
async fn named(call: &Call<'_>, name: &str) -> Result<(Foe, bool), Fault> {
    call.allow(Rules::Boss).await?;
    let bosses = view::bosses(&call.bot.glossary.books.boss, &call.roster().await?);
    let (boss, owner) = bosses.get(name).map_err(|name| Fault::refused(format!("there is no boss {name}")))?;
    Ok((boss.clone(), !boss.hide_hp || call.caller.may_change(*owner)))
}

/// Show a boss's stats, skills, phases and adds
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "The boss"]
    #[autocomplete = "complete::boss"]
    name: String,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let (boss, shows_hp) = named(&call, &name).await?;
    call.reply_privately(Post::page(|markup| view::manual::boss(markup, &boss, shows_hp))).await
}

/// Copy a boss under a new name, with more or less HP and power
#[poise::command(slash_command)]
async fn copy(
    context: Context<'_>,
    #[description = "The boss to copy"]
    #[autocomplete = "complete::boss"]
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
) -> Result<(), Fault> {
    let call = Call::from(context);
    let (original, shows_hp) = named(&call, &from).await?;
    if !shows_hp {
        return Err(Fault::refused(
            "that boss's HP is hidden, so only whoever added it or a server manager can copy it",
        ));
    }
    let [hp, power] = [hp, power].map(|percent| f64::from(percent.unwrap_or(100)) / 100.0);
    let mut boss =
        Foe { name: tidy_name(&name), hide_hp: hide_hp.unwrap_or(original.hide_hp), ..original.scaled(hp, power) };
    boss.link(&call.bot.glossary.books.boss).map_err(Fault::refused)?;
    keep(&call, boss).await
}

/// Add a whole boss from a TOML file, or replace one of your own
#[poise::command(slash_command)]
async fn upload(context: Context<'_>, #[description = "As /boss template shows it"] file: Upload) -> Result<(), Fault> {
    let call = Call::from(context);
    call.allow(Rules::Boss).await?;
    view::check_size(file.size as usize).map_err(Fault::refused)?;
    call.defer(Audience::Caller).await?;
    let text = intake::download(&call, &file).await?;
    let boss = call.bot.work(move |bot| view::read(&bot.glossary.books.boss, &file.filename, &text)).await?;
    keep(&call, boss.map_err(Fault::refused)?).await
}

async fn keep(call: &Call<'_>, boss: Foe) -> Result<(), Fault> {
    view::check_name(&call.bot.glossary.books.boss, &boss.name).map_err(Fault::refused)?;
    let (caller, kept) = (call.caller, Kept::new(Rules::Boss, &boss.name, call.caller.id, &boss));
    call.stored(move |guild| Ok(guild.keep(&kept, caller)?)).await?;
    let text = "Kept. `/odds rules:boss` says how a party fares against it.".into();
    call.reply(Audience::Caller, &Post { text, ..Post::page(|markup| view::manual::boss(markup, &boss, true)) }).await
}

/// Get a boss's file to start your own from
#[poise::command(slash_command)]
async fn template(context: Context<'_>) -> Result<(), Fault> {
    let text = format!(
        "Change its name and whatever else you like, and `/boss upload` it. It can have {} KB.",
        MAX_BOSS_BYTES / 1000
    );
    Call::from(context)
        .reply(Audience::Caller, &Post::text(text).with(Attachment::text("boss.toml", TEMPLATE.into())))
        .await
}

/// Remove one of this server's bosses. Battles that have it go on
#[poise::command(slash_command)]
async fn remove(
    context: Context<'_>,
    #[description = "The boss"]
    #[autocomplete = "complete::boss"]
    name: String,
) -> Result<(), Fault> {
    Call::from(context).discard(Rules::Boss, "boss", name).await
}

/// Say whether a reaction or an interrupt of yours is always used, asked about or never used
#[poise::command(slash_command)]
async fn react(
    context: Context<'_>,
    #[description = "The usual is to ask when it looks worth it"] stance: StanceChoice,
    #[description = "The skill (all of yours)"]
    #[autocomplete = "complete::reaction"]
    skill: Option<String>,
) -> Result<(), Fault> {
    play::command(&context.into(), Order::Stance { skill, stance: stance.into() }).await
}
