//! `/cards`: the collection.

use ringside_engine::Rules;

use crate::discord::call::{Audience, Call};
use crate::discord::{Context, Fault, complete};
use crate::view::Post;
use crate::view::cards::face::{self, LeveledCard};

/// The card collection. Duels are /battle watch and /battle open with rules: cards
#[poise::command(slash_command, guild_only, subcommands("list", "show", "compare"))]
pub async fn cards(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

/// List or search the cards
#[poise::command(slash_command)]
async fn list(
    context: Context<'_>,
    #[description = "Part of a name, a style, or a rarity"]
    #[max_length = 100]
    search: Option<String>,
) -> Result<(), Fault> {
    let call = Call::from(context);
    call.allow(Rules::Cards).await?;
    let post =
        Post::page(|markup| face::list(markup, &call.bot.glossary.books.cards, search.as_deref().unwrap_or_default()));
    call.reply(Audience::Caller, &post).await
}

async fn draw(call: &Call<'_>, names: &[String]) -> Result<(), Fault> {
    call.allow(Rules::Cards).await?;
    let (content, theme) = (&call.bot.glossary.books.cards, call.theme().await?);
    let cards: Vec<_> =
        names.iter().map(|name| LeveledCard::read(content, name)).collect::<Result<_, _>>().map_err(Fault::refused)?;
    call.defer(Audience::Everyone).await?;
    let post = call
        .bot
        .work(move |_| Post::page(|markup| face::page(markup, &cards)).with(face::draw(&cards).png("card", theme)));
    call.reply(Audience::Everyone, &post.await?).await
}

/// Show a card
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "Its name, and a level from 1 to 100 (50)"]
    #[autocomplete = "complete::card"]
    #[max_length = 100]
    card: String,
) -> Result<(), Fault> {
    draw(&context.into(), &[card]).await
}

/// Show two cards side by side
#[poise::command(slash_command)]
async fn compare(
    context: Context<'_>,
    #[description = "A name, and a level from 1 to 100 (50)"]
    #[autocomplete = "complete::card"]
    #[max_length = 100]
    a: String,
    #[description = "The other"]
    #[autocomplete = "complete::card"]
    #[max_length = 100]
    b: String,
) -> Result<(), Fault> {
    draw(&context.into(), &[a, b]).await
}
