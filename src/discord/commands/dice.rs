//! `/dice`: a guild's characters, and what happens to them between battles.

use poise::serenity_prelude::Attachment;
use ringside_dice::character::{Character, Writing};
use ringside_engine::Rules;

use crate::discord::call::{Audience, Call};
use crate::discord::intake::{self, Receipt};
use crate::discord::{Context, Fault, complete};
use crate::paste::character::{self as paste, MAX_BYTES};
use crate::roster::{Caller, Kept, UserId};
use crate::store::{FormKind, Guild, StoreError};
use crate::view::dice::{characters, sheet};
use crate::view::figures::counted;
use crate::view::route::Route;
use crate::view::{Markup, Page, Post};

/// Characters for dice battles
#[poise::command(
    slash_command,
    guild_only,
    subcommands("add", "template", "list", "show", "remove", "moves", "elements", "award", "day")
)]
pub async fn dice(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

async fn allowed(context: Context<'_>) -> Result<Call<'_>, Fault> {
    let call = Call::from(context);
    call.allow(Rules::Dice).await.map(|()| call)
}

fn find(guild: &Guild, name: &str) -> Result<(Character, UserId), Fault> {
    characters(&guild.roster()?)
        .get(name)
        .cloned()
        .map_err(|name| Fault::refused(format!("there is no character {name}")))
}

/// Add or update characters. With no option, it opens a form
#[poise::command(slash_command)]
async fn add(
    context: Context<'_>,
    #[description = "One template or more"] text: Option<String>,
    #[description = "The same as a text file"] file: Option<Attachment>,
) -> Result<(), Fault> {
    let call = allowed(context).await?;
    let text = match (text, file) {
        (None, None) => return open_form(&call).await,
        (text, file) => call.typed_and_attached(text, file, MAX_BYTES).await?,
    };
    call.reply(Audience::Caller, &take(&call, text).await?.post).await
}

pub async fn open_form(call: &Call<'_>) -> Result<(), Fault> {
    intake::ask_for_text(
        call,
        Route::Characters,
        FormKind::Characters,
        ["Characters", "One template or more", "Name: …\nKind: …\nLevel: …"],
    )
    .await
}

pub async fn take_form(call: &Call<'_>, fields: Vec<String>) -> Result<(), Fault> {
    call.allow(Rules::Dice).await?;
    let taken = take(call, fields.concat()).await;
    intake::answer_form(call, FormKind::Characters, fields, Route::MendCharacters, taken).await
}

async fn take(call: &Call<'_>, text: String) -> Result<Receipt, Fault> {
    call.defer(Audience::Caller).await?;
    let (viewer, content) = (call.viewer(), &call.bot.glossary.books.dice);
    call.stored(move |guild| {
        let (known, is_referee) =
            (Vec::from_iter(guild.roster()?.kept(Rules::Dice).map(|(known, _)| known)), guild.is_referee(&viewer)?);
        let mut sheets = paste::read(content, &text, &known, is_referee).map_err(Fault::refused)?;
        for sheet in &mut sheets {
            let kept = sheet
                .character
                .iter()
                .map(|character| Kept::new(Rules::Dice, &character.name, viewer.caller.id, character))
                .next();
            match kept.map_or(Ok(()), |kept| guild.keep(&kept, Caller { is_manager: is_referee, ..viewer.caller })) {
                Err(StoreError::Denied(why)) => sheet.character = Err(why.to_string()),
                kept => kept?,
            }
        }
        let has_refusal = sheets.iter().any(|sheet| sheet.character.is_err());
        Ok(Receipt { post: Post::page(|markup| sheet::receipt(markup, &sheets)), has_refusal })
    })
    .await
}

/// Hand out a blank character sheet
#[poise::command(slash_command)]
async fn template(context: Context<'_>) -> Result<(), Fault> {
    let text = format!(
        "{}\nFill it in and paste it into `/dice add`. `/dice moves` has the moves.",
        Markup::Discord.block(paste::TEMPLATE)
    );
    allowed(context).await?.reply(Audience::Everyone, &Post::text(text)).await
}

/// List the characters
#[poise::command(slash_command)]
async fn list(context: Context<'_>) -> Result<(), Fault> {
    let call = allowed(context).await?;
    let all = Vec::from_iter(call.roster().await?.kept::<Character>(Rules::Dice));
    let page = |markup| Page {
        lines: all.iter().map(|(own, _)| sheet::line(markup, own)).collect(),
        ..Page::new(counted(all.len() as u64, "character"))
    };
    call.reply_privately(Post::page(page)).await
}

/// Show a character
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "The character"]
    #[autocomplete = "complete::character"]
    name: String,
) -> Result<(), Fault> {
    let call = allowed(context).await?;
    let (character, owner) = call.stored(move |guild| find(guild, &name)).await?;
    call.reply_privately(Post::page(|markup| sheet::page(markup, &call.bot.glossary.books.dice, &character, owner)))
        .await
}

/// Remove a character, with its experience
#[poise::command(slash_command)]
async fn remove(
    context: Context<'_>,
    #[description = "The character"]
    #[autocomplete = "complete::character"]
    name: String,
) -> Result<(), Fault> {
    Call::from(context).discard(Rules::Dice, "character", name).await
}

/// List the moves
#[poise::command(slash_command)]
async fn moves(context: Context<'_>) -> Result<(), Fault> {
    let call = allowed(context).await?;
    call.reply_privately(Post::page(|markup| sheet::moves(markup, &call.bot.glossary.books.dice))).await
}

/// Show the element chart
#[poise::command(slash_command)]
async fn elements(context: Context<'_>) -> Result<(), Fault> {
    let call = allowed(context).await?;
    call.reply_privately(Post::page(|markup| sheet::elements(markup, &call.bot.glossary.books.dice))).await
}

/// Changes characters as a referee, and tells the channel.
async fn referee(
    call: &Call<'_>,
    change: impl FnOnce(&Guild) -> Result<(Vec<(Character, UserId)>, Post), Fault> + Send + 'static,
) -> Result<(), Fault> {
    let viewer = call.viewer();
    let post = call.stored(move |guild| {
        if !guild.is_referee(&viewer)? {
            return Err(Fault::refused(
                "only a server manager, or someone with the role of /settings referees, can do that",
            ));
        }
        let (changed, post) = change(guild)?;
        for (character, owner) in changed {
            guild.keep(
                &Kept::new(Rules::Dice, &character.name, owner, &character),
                Caller { is_manager: true, ..viewer.caller },
            )?;
        }
        Ok(post)
    });
    call.reply(Audience::Everyone, &post.await?).await
}

/// Award experience for pages of role-play, or for a journal entry
#[poise::command(slash_command)]
async fn award(
    context: Context<'_>,
    #[description = "The character"]
    #[autocomplete = "complete::character"]
    name: String,
    #[description = "Full pages that it posted on"]
    #[min = 1]
    #[max = 50]
    pages: Option<u8>,
    #[description = "The words of a journal entry"]
    #[min = 300]
    journal: Option<u32>,
) -> Result<(), Fault> {
    let writings = Vec::from_iter(pages.map(Writing::Pages).into_iter().chain(journal.map(Writing::Journal)));
    writings.first().ok_or_else(|| Fault::refused("give the pages, or the words of the journal entry"))?;
    referee(&allowed(context).await?, move |guild| {
        let (before, owner) = find(guild, &name)?;
        let mut after = before.clone();
        let xp = after.earn(writings.into_iter().map(|writing| before.reward(writing)).sum());
        let post = Post::text(sheet::progress(Markup::Discord, &before, &after, xp));
        Ok((vec![(after, owner)], post))
    })
    .await
}

/// Advance the role-play day, by which wounds heal
#[poise::command(slash_command)]
async fn day(
    context: Context<'_>,
    #[description = "How many days pass (1)"]
    #[min = 1]
    #[max = 365]
    days: Option<u16>,
) -> Result<(), Fault> {
    let days = days.unwrap_or(1);
    referee(&allowed(context).await?, move |guild| {
        let mut hurt = Vec::from_iter(guild.roster()?.kept::<Character>(Rules::Dice).filter(|(own, _)| own.is_hurt()));
        hurt.iter_mut().for_each(|(character, _)| character.rest(days));
        let page = |markup| {
            let lines = hurt
                .iter()
                .map(|(own, _)| sheet::line(markup, own))
                .chain(hurt.is_empty().then(|| "Nobody was hurt.".into()));
            Page { lines: lines.collect(), ..Page::new(format!("{} later", counted(days, "day"))) }
        };
        let post = Post::page(page);
        Ok((hurt, post))
    })
    .await
}
