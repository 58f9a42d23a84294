//! `/roster`, and the message menu that adds to it.

use crate::discord::chat::text_and_files;
use ringside_app::roster::fighters::ExportFormat;

use poise::serenity_prelude as serenity;
use ringside_app::roster::{fighters, pastes, players};
use ringside_app::{Answer, Error, Responder};
use ringside_roster::roster::ranking::{Ranking, SortKey};
use strum::{IntoStaticStr, VariantArray};

use super::complete;
use crate::discord::Context;
use crate::discord::call::{upload, user_id};
use crate::discord::commands::forget::forget;
use crate::discord::options::{Choice, chosen};

#[derive(Debug, Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum Whose {
    Own,
    Rivals,
}

/// The server's fighters
#[poise::command(
    slash_command,
    guild_only,
    subcommands("add", "template", "list", "show", "edit", "remove", "export", "forget")
)]
pub async fn roster(_: Context<'_>) -> Result<(), Error> {
    Ok(())
}

/// Add or update fighters. With no options, it opens a form to paste into
#[poise::command(slash_command)]
async fn add(
    context: Context<'_>,
    #[description = "Player Info, each fighter starting at Name:"] text: Option<String>,
    #[description = "A screenshot of your stats or of a profile card, a text file, or a roster JSON"] file: Option<
        serenity::Attachment,
    >,
    #[description = "Another screenshot of the same fighter"] file2: Option<serenity::Attachment>,
    #[description = "A third"] file3: Option<serenity::Attachment>,
) -> Result<(), Error> {
    let call = context.data();
    let files = Vec::from_iter([file, file2, file3].iter().flatten().map(upload));
    if text.is_none() && files.is_empty() {
        return call.send(Answer::Form(pastes::blank_form())).await;
    }
    call.answer(pastes::take(call.request(), &text.unwrap_or_default(), &files, user_id(context.author()))).await
}

#[poise::command(context_menu_command = "Add to roster", guild_only)]
pub async fn add_message(context: Context<'_>, message: serenity::Message) -> Result<(), Error> {
    let author = user_id(if message.author.bot { context.author() } else { &message.author });
    let (text, files) = text_and_files(&message);
    let call = context.data();
    call.answer(pastes::take(call.request(), &text, &files, author)).await
}

#[poise::command(context_menu_command = "Odds against them", guild_only)]
pub async fn odds_against(context: Context<'_>, user: serenity::User) -> Result<(), Error> {
    let call = context.data();
    call.answer(players::odds_against(call.request(), user_id(&user))).await
}

/// Hand out a blank sheet to copy and fill in
#[poise::command(slash_command)]
async fn template(
    context: Context<'_>,
    #[description = "The short one, for a rival whose sheet is only partly known (no)"] scouting: Option<bool>,
) -> Result<(), Error> {
    context.data().send(fighters::template(scouting == Some(true))).await
}

/// List the fighters, the highest rating first
#[poise::command(slash_command)]
async fn list(
    context: Context<'_>,
    #[description = "Only this class, and those that it is promoted to"]
    #[autocomplete = "complete::class"]
    #[max_length = 100]
    class: Option<String>,
    #[description = "Only the guild's own players, or only rivals"] whose: Option<Choice<Whose>>,
    #[description = "The order (rating)"] sort: Option<Choice<SortKey>>,
    #[description = "The page (1)"]
    #[min = 1]
    page: Option<u16>,
) -> Result<(), Error> {
    let rivals = chosen(whose).map(|whose| whose == Whose::Rivals);
    let ranking = Ranking { class, rivals, by: chosen(sort).unwrap_or_default() };
    let call = context.data();
    call.answer(fighters::list(call.request(), ranking, page.unwrap_or(1).saturating_sub(1).into())).await
}

/// Show a fighter's sheet, as pasted and as it fights
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "The fighter"]
    #[autocomplete = "complete::fighter"]
    name: String,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(fighters::show(call.request(), &name)).await
}

/// Change a fighter's sheet in a form
#[poise::command(slash_command)]
async fn edit(
    context: Context<'_>,
    #[description = "The fighter"]
    #[autocomplete = "complete::fighter"]
    name: String,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(fighters::edit(call.request(), name)).await
}

/// Remove a fighter
#[poise::command(slash_command)]
async fn remove(
    context: Context<'_>,
    #[description = "The fighter"]
    #[autocomplete = "complete::fighter"]
    name: String,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(fighters::remove(call.request(), name)).await
}

/// Download the roster as JSON, or as a table for a spreadsheet
#[poise::command(slash_command)]
async fn export(
    context: Context<'_>,
    #[description = "The kind of file (json)"] format: Option<Choice<ExportFormat>>,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(fighters::export(call.request(), chosen(format).unwrap_or(ExportFormat::Json))).await
}
