//! `/cards`: the collection.

use ringside_app::complete::plain;
use ringside_app::{Answer, Audience, Error, Request, Responder, settings};
use ringside_cards::content::Content;
use ringside_cards::face::{self, LeveledCard};
use ringside_cards::{Matchup, RULES};
use ringside_message::Post;

use crate::discord::complete::{Response, response};
use crate::discord::{Context, complete};

/// The content, unless the guild has switched the game off.
async fn content(request: Request<'_>) -> Result<&'static Content, Error> {
    request.allow(RULES).await?;
    Ok(request.app.games.content::<Matchup>()?)
}

async fn complete_card(context: Context<'_>, typed: &str) -> Response {
    let Ok(content) = context.data().bot.app.games.content::<Matchup>() else { return Response::new() };
    response(plain(face::suggest(content, typed)))
}

async fn draw(request: Request<'_>, names: &[String]) -> Result<Answer, Error> {
    let content = content(request).await?;
    let theme = request.theme().await?;
    let cards: Vec<_> = names.iter().map(|name| LeveledCard::read(content, name)).collect::<Result<_, _>>()?;
    request.defer(Audience::Everyone).await?;
    Ok(Answer::public(request.app.work(move || face::post(&cards, theme)).await?))
}

/// The card collection. Duels are /battle watch and /battle open with rules: cards
#[poise::command(slash_command, guild_only, subcommands("list", "show", "compare", "theme"))]
pub async fn cards(_: Context<'_>) -> Result<(), Error> {
    Ok(())
}

/// List or search the cards
#[poise::command(slash_command)]
async fn list(
    context: Context<'_>,
    #[description = "Part of a name, a style, or a rarity"]
    #[max_length = 100]
    search: Option<String>,
) -> Result<(), Error> {
    let call = context.data();
    let content = content(call.request()).await?;
    let search = search.unwrap_or_default();
    call.send(Answer::private(Post::page(|markup| face::list(markup, content, &search)))).await
}

/// Show a card
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "Its name, and a level from 1 to 100 (50)"]
    #[autocomplete = "complete_card"]
    #[max_length = 100]
    card: String,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(draw(call.request(), &[card])).await
}

/// Show two cards side by side
#[poise::command(slash_command)]
async fn compare(
    context: Context<'_>,
    #[description = "A name, and a level from 1 to 100 (50)"]
    #[autocomplete = "complete_card"]
    #[max_length = 100]
    a: String,
    #[description = "The other"]
    #[autocomplete = "complete_card"]
    #[max_length = 100]
    b: String,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(draw(call.request(), &[a, b])).await
}

/// Choose the colours of your own pictures, and of the battles that you open
#[poise::command(slash_command)]
async fn theme(
    context: Context<'_>,
    #[description = "The theme (the server's)"]
    #[autocomplete = "complete::theme"]
    name: Option<String>,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(settings::choose_own_theme(call.request(), name)).await
}
