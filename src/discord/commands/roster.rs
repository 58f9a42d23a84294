//! `/roster`, and the message menu that adds to it.

use itertools::Itertools;
use poise::serenity_prelude as serenity;
use ringside_arena::setup::TEAM_SIZE;

use super::forget::forget;
use crate::discord::call::{Audience, Call};
use crate::discord::options::{SortChoice, Whose};
use crate::discord::{Context, Fault, complete, intake};
use crate::paste;
use crate::roster::ranking::{Ranking, SortKey};
use crate::roster::{Spelling, UserId};
use crate::view::{self, Attachment, Markup, Post, sheet};

/// The server's fighters
#[poise::command(
    slash_command,
    guild_only,
    subcommands("add", "template", "list", "show", "edit", "remove", "export", "forget")
)]
pub async fn roster(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

/// Add or update fighters. With no options, it opens a form to paste into
#[poise::command(slash_command)]
async fn add(
    context: Context<'_>,
    #[description = "Player Info, each fighter starting at Name:"] text: Option<String>,
    #[description = "A text file of Player Info, or a roster JSON"] file: Option<serenity::Attachment>,
) -> Result<(), Fault> {
    let call = Call::from(context);
    if text.is_none() && file.is_none() {
        return call.ask(intake::form("Add to roster", TEAM_SIZE, &[])).await;
    }
    intake::take(&call, &text.unwrap_or_default(), file.as_slice(), call.caller.id).await
}

#[poise::command(context_menu_command = "Add to roster", guild_only)]
pub async fn add_message(context: Context<'_>, message: serenity::Message) -> Result<(), Fault> {
    let call = Call::from(context);
    let author = if message.author.bot { call.caller.id } else { UserId(message.author.id.get()) };
    let forwarded = message.message_snapshots.first().map(|original| (&original.content, &original.attachments));
    let (text, files) = forwarded.unwrap_or((&message.content, &message.attachments));
    intake::take(&call, text, files, author).await
}

/// Hand out a blank sheet to copy and fill in
#[poise::command(slash_command)]
async fn template(
    context: Context<'_>,
    #[description = "The short one, for a rival whose sheet is only partly known (no)"] scouting: Option<bool>,
) -> Result<(), Fault> {
    let template = if scouting == Some(true) { paste::scouting_template().into() } else { paste::blank_template() };
    Call::from(context).reply(Audience::Everyone, &Post::text(template)).await
}

/// List the fighters, the highest rating first
#[poise::command(slash_command)]
async fn list(
    context: Context<'_>,
    #[description = "Only this class, and those that it is promoted to"]
    #[autocomplete = "complete::class"]
    #[max_length = 100]
    class: Option<String>,
    #[description = "Only the guild's own players, or only rivals"] whose: Option<Whose>,
    #[description = "The order (rating)"] sort: Option<SortChoice>,
    #[description = "The page (1)"]
    #[min = 1]
    page: Option<u16>,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let class = class.map(|typed| call.bot.glossary.classes.get(&typed).map(|class| class.name.clone()));
    let ranking = Ranking {
        class: class.transpose().map_err(|name| Fault::refused(format!("there is no class {name}")))?,
        rivals: whose.map(|whose| whose == Whose::Rivals),
        by: sort.map(SortKey::from).unwrap_or_default(),
    };
    call.reply(Audience::Caller, &ranked(&call, ranking, page.unwrap_or(1).saturating_sub(1).into()).await?).await
}

pub async fn ranked(call: &Call<'_>, ranking: Ranking, page: usize) -> Result<Post, Fault> {
    let (post, turns) = view::ranking::page(call.bot.glossary.content, &call.whole_roster().await?, &ranking, page);
    let share = call.share_button(&post).await?;
    Ok(Post { buttons: vec![turns], ..post }.and(share))
}

/// Show a fighter's sheet, as pasted and as it fights
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "The fighter"]
    #[autocomplete = "complete::fighter"]
    name: String,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let (roster, content) = (call.roster().await?, call.bot.glossary.content);
    let fighter = roster.fighter(&name, Spelling::Forgiving)?;
    call.reply_privately(Post::page(|markup| sheet::page(markup, content, fighter, roster.age(&fighter.name)))).await
}

/// Change a fighter's sheet in a form
#[poise::command(slash_command)]
async fn edit(
    context: Context<'_>,
    #[description = "The fighter"]
    #[autocomplete = "complete::fighter"]
    name: String,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let (viewer, content) = (call.viewer(), call.bot.glossary.content);
    let template = call.stored(move |guild| {
        let roster = guild.roster_for(&viewer)?;
        let fighter = roster.fighter(&name, Spelling::Forgiving)?;
        guild.check_owner(fighter, viewer.caller)?;
        Ok(paste::filled_template(content, fighter))
    });
    call.ask(intake::form("Edit a fighter", 1, &[template.await?])).await
}

/// Remove a fighter
#[poise::command(slash_command)]
async fn remove(
    context: Context<'_>,
    #[description = "The fighter"]
    #[autocomplete = "complete::fighter"]
    name: String,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let viewer = call.viewer();
    let report = call.stored(move |guild| {
        let roster = guild.roster_for(&viewer)?;
        let fighter = roster.fighter(&name, Spelling::Strict)?;
        let teams = guild.remove_fighter(fighter, viewer.caller)?;
        let teams = if teams.is_empty() || roster.is_closed {
            String::new()
        } else {
            format!(" and from {}", teams.join(", "))
        };
        Ok(format!("Removed {} from the roster{teams}.", fighter.name))
    });
    call.reply(Audience::Caller, &Post::text(Markup::Discord.text(&report.await?))).await
}

/// Download the roster as JSON
#[poise::command(slash_command)]
async fn export(context: Context<'_>) -> Result<(), Fault> {
    let call = Call::from(context);
    call.defer(Audience::Caller).await?;
    let (roster, content) = (call.whole_roster().await?, call.bot.glossary.content);
    let entries = roster.fighters.iter().map(|fighter| paste::published(content, fighter));
    let file = Attachment::text("roster.json", format!("[\n{}\n]\n", entries.format(",\n")));
    let post = Post::text("`/roster add` and `ringside odds --roster` both read this file.");
    call.reply_privately(post.with(file)).await
}
