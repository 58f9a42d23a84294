//! `/dice`: a guild's characters, and what happens to them between battles.

use poise::serenity_prelude::Attachment;
use ringside_app::complete::plain;
use ringside_app::forms::{self, FormKind};
use ringside_app::{Answer, Audience, Error, Request, Responder};
use ringside_dice::character::RoleplayWriting;
use ringside_dice::characters::{self, DiceRoute};
use ringside_dice::content::{Content, Style};
use ringside_dice::own_moves::{self, Proposal};
use ringside_dice::{Matchup, RULES, paste, sheet};
use ringside_message::Post;
use ringside_referee::Receipt;

use crate::discord::Context;
use crate::discord::call::upload;
use crate::discord::complete::{Response, response};
use crate::discord::options::{Choice, Choices};

const FORM: FormKind = FormKind("characters");

/// The styles of moves.
struct StyleName;

impl Choices for StyleName {
    type Value = Style;

    fn all() -> Vec<(&'static str, Style)> {
        vec![("physical", Style::Physical), ("magic", Style::Magic), ("heal", Style::Heal), ("aid", Style::Aid)]
    }
}

/// The content, unless the guild has switched the game off.
async fn content(request: Request<'_>) -> Result<&'static Content, Error> {
    request.allow(RULES).await?;
    Ok(request.app.games.content::<Matchup>()?)
}

async fn complete_name(context: Context<'_>, typed: &str) -> Response {
    let library = context.data().request().library().await.unwrap_or_default();
    response(plain(characters::all(&library).suggest(typed)))
}

pub async fn follow(request: Request<'_>, route: DiceRoute, fields: Vec<String>) -> Result<Answer, Error> {
    match route {
        DiceRoute::MendCharacters => return forms::reopen(request, FORM, characters::form()).await,
        DiceRoute::Approve(id, figures) => {
            return Ok(Answer::private(
                request.edit_library(move |edit| characters::approve(edit, id, figures)).await?.post,
            ));
        }
        DiceRoute::ApproveMove => {
            let approved = request.edit_library(move |edit| own_moves::approve(edit, &fields.concat()));
            return Ok(Answer::public(approved.await?.post));
        }
        DiceRoute::Characters => {}
    }
    let taken = take(request, content(request).await?, fields.concat()).await;
    forms::answer(request, FORM, fields, DiceRoute::MendCharacters, taken).await
}

async fn take(request: Request<'_>, content: &'static Content, text: String) -> Result<Receipt, Error> {
    request.defer(Audience::Caller).await?;
    request.edit_library(move |edit| characters::add(content, edit, &text)).await
}

/// Characters for dice battles
#[poise::command(
    slash_command,
    guild_only,
    subcommands("add", "template", "list", "show", "remove", "moves", "propose", "elements", "award", "day")
)]
pub async fn dice(_: Context<'_>) -> Result<(), Error> {
    Ok(())
}

/// Add or update characters. With no option, it opens a form
#[poise::command(slash_command)]
async fn add(
    context: Context<'_>,
    #[description = "One template or more"] text: Option<String>,
    #[description = "The same as a text file"] file: Option<Attachment>,
) -> Result<(), Error> {
    let call = context.data();
    let content = content(call.request()).await?;
    if text.is_none() && file.is_none() {
        return call.answer(forms::reopen(call.request(), FORM, characters::form())).await;
    }
    let text = forms::typed_and_attached(call.request(), text, file.as_ref().map(upload), paste::MAX_BYTES).await?;
    call.send(Answer::private(take(call.request(), content, text).await?.post)).await
}

/// Hand out a blank character sheet
#[poise::command(slash_command)]
async fn template(context: Context<'_>) -> Result<(), Error> {
    let call = context.data();
    call.request().allow(RULES).await?;
    call.send(Answer::public(characters::template())).await
}

/// List the characters
#[poise::command(slash_command)]
async fn list(context: Context<'_>) -> Result<(), Error> {
    let call = context.data();
    call.request().allow(RULES).await?;
    let post = characters::list(&call.request().library().await?);
    call.answer(call.request().shareable(post)).await
}

/// Show a character
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "The character"]
    #[autocomplete = "complete_name"]
    name: String,
) -> Result<(), Error> {
    let call = context.data();
    let content = content(call.request()).await?;
    let post = characters::show(content, &call.request().library().await?, &name)?;
    call.answer(call.request().shareable(post)).await
}

/// Remove a character with its experience, or one of this server's moves
#[poise::command(slash_command)]
async fn remove(
    context: Context<'_>,
    #[description = "The character"]
    #[autocomplete = "complete_name"]
    name: String,
) -> Result<(), Error> {
    let call = context.data();
    call.send(Answer::private(call.request().edit_library(move |edit| characters::remove(edit, &name)).await?.post))
        .await
}

/// List the moves
#[poise::command(slash_command)]
async fn moves(context: Context<'_>) -> Result<(), Error> {
    let call = context.data();
    let content = content(call.request()).await?;
    call.answer(call.request().shareable(own_moves::list(content, &call.request().library().await?))).await
}

/// Propose a move of this server's own, for a referee to approve
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is one of the command's options")]
async fn propose(
    context: Context<'_>,
    #[description = "Its name"] name: String,
    #[description = "What kind of move it is"] style: Choice<StyleName>,
    #[description = "Its damage or healing, such as 1-3"] roll: Option<String>,
    #[description = "As in /dice elements (Neutral)"] element: Option<String>,
    #[description = "Its cost in skill points. The tiers open at levels 1, 4, 8 and 12 (1)"]
    #[min = 1]
    #[max = 4]
    tier: Option<u8>,
    #[description = "An attack hits on a d100 up to this (90)"]
    #[min = 5]
    #[max = 100]
    accuracy: Option<u8>,
    #[description = "How many it reaches (1)"]
    #[min = 1]
    #[max = 3]
    targets: Option<u8>,
    #[description = "A status that it gives, such as Burn"] status: Option<String>,
    #[description = "The status's chance in percent (always)"]
    #[min = 1]
    #[max = 96]
    chance: Option<u8>,
    #[description = "The status's turns (2)"]
    #[min = 1]
    #[max = 9]
    turns: Option<u8>,
) -> Result<(), Error> {
    let call = context.data();
    let content = content(call.request()).await?;
    let (style, tier) = (style.value, tier.unwrap_or(1));
    let proposal = Proposal { name, style, element, tier, roll, accuracy, targets, status, chance, turns };
    let receipt = call.request().edit_library(move |edit| own_moves::propose(content, edit, proposal)).await?;
    call.send(Answer::public(receipt.post)).await
}

/// Show the element chart
#[poise::command(slash_command)]
async fn elements(context: Context<'_>) -> Result<(), Error> {
    let call = context.data();
    let content = content(call.request()).await?;
    call.answer(call.request().shareable(Post::page(|markup| sheet::elements(markup, content)))).await
}

/// Award experience for pages of role-play, or for a journal entry
#[poise::command(slash_command)]
async fn award(
    context: Context<'_>,
    #[description = "The character"]
    #[autocomplete = "complete_name"]
    name: String,
    #[description = "Full pages that it posted on"]
    #[min = 1]
    #[max = 50]
    pages: Option<u8>,
    #[description = "The words of a journal entry"]
    #[min = 300]
    journal: Option<u32>,
) -> Result<(), Error> {
    let call = context.data();
    call.request().allow(RULES).await?;
    let writings =
        Vec::from_iter(pages.map(RoleplayWriting::Pages).into_iter().chain(journal.map(RoleplayWriting::Journal)));
    let post = call.request().edit_library(move |edit| characters::award(edit, &name, &writings)).await?.post;
    call.send(Answer::public(post)).await
}

/// Advance the role-play day, by which wounds heal
#[poise::command(slash_command)]
async fn day(
    context: Context<'_>,
    #[description = "How many days pass (1)"]
    #[min = 1]
    #[max = 365]
    days: Option<u16>,
) -> Result<(), Error> {
    let call = context.data();
    call.request().allow(RULES).await?;
    let post = call.request().edit_library(move |edit| characters::pass_days(edit, days.unwrap_or(1))).await?.post;
    call.send(Answer::public(post)).await
}
