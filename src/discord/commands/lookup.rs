//! `/help`, `/desc`, `/item`, `/class` and `/classes`.

use ringside_arena::rank::Level;
use ringside_engine::Rules;
use ringside_engine::names::Match;

use crate::discord::call::{Audience, Call};
use crate::discord::options::RulesChoice;
use crate::discord::{Context, Fault, complete};
use crate::host::library;
use crate::paste;
use crate::view::card::{self, Grade};
use crate::view::show::Section;
use crate::view::{self, Post};

/// How to use Ringside
#[poise::command(slash_command)]
pub async fn help(context: Context<'_>) -> Result<(), Fault> {
    Call::from(context).reply(Audience::Caller, &Post::page(|_| view::help::page())).await
}

/// Describe a skill, a status, a Fantomon, a Groove or a move
#[poise::command(slash_command)]
pub async fn desc(
    context: Context<'_>,
    #[description = "Its name"]
    #[autocomplete = "complete::topic"]
    #[max_length = 100]
    name: String,
    #[description = "Such as Divine +3"]
    #[autocomplete = "complete::rank"]
    #[max_length = 100]
    rank: Option<String>,
    #[description = "The level of the skill or the Fantomon"]
    #[min = 1]
    #[max = 400]
    level: Option<u16>,
    #[description = "Whose (those of this thread's battle, or else any)"] rules: Option<RulesChoice>,
) -> Result<(), Fault> {
    describe(&context.into(), &name, rules.map(Rules::from), rank, level).await
}

/// A page from a manual, or else none if the arena is meant. `arena` is what the arena makes of the name, and where
/// no rules are named or in play it comes first among equally good matches.
async fn article<T>(
    call: &Call<'_>,
    rules: Option<Rules>,
    section: Section,
    name: &str,
    arena: Match<'_, T>,
) -> Result<Option<Post>, Fault> {
    let rules = if rules.is_some() { rules } else { call.local_rules().await };
    if rules.map_or(matches!(arena, Match::Exact(_)), Rules::is_arena) {
        return Ok(None);
    }
    let articles = library::manual(&call.bot.glossary, &call.roster().await.unwrap_or_default(), rules, section);
    match (articles.find(name), rules) {
        (Match::Corrected(..), None) if arena.value().is_some() => Ok(None),
        (Match::Exact(article) | Match::Corrected(article, _), _) => Ok(Some(Post::page(&article.page))),
        (_, None) if section != Section::Item => Ok(None),
        _ => Err(Fault::refused(format!("there is no {}", articles.not_found(name)))),
    }
}

pub async fn describe(
    call: &Call<'_>,
    name: &str,
    rules: Option<Rules>,
    rank: Option<String>,
    level: Option<u16>,
) -> Result<(), Fault> {
    let glossary = &call.bot.glossary;
    if let Some(post) = article(call, rules, Section::Desc, name, glossary.topics.find(name)).await? {
        return call.reply(Audience::Everyone, &post).await;
    }
    let topic = glossary
        .topics
        .get(name)
        .map_err(|name| Fault::refused(format!("there is no skill, status or Fantomon {name}")))?;
    let rank = rank.map(|rank| paste::skill_rank(&rank, glossary)).transpose().map_err(Fault::refused)?;
    let level = level.map(|level| Level::try_from(u64::from(level))).transpose().map_err(Fault::refused)?;
    let grade = Grade::or_usual(rank, level);
    call.reply(Audience::Everyone, &Post::page(|markup| card::page(markup, glossary.content, topic, grade))).await
}

/// List a class's skills
#[poise::command(slash_command)]
pub async fn class(
    context: Context<'_>,
    #[description = "The class"]
    #[autocomplete = "complete::class"]
    #[max_length = 100]
    name: String,
    #[description = "Whose (those of this thread's battle, or else any)"] rules: Option<RulesChoice>,
) -> Result<(), Fault> {
    show_class(&context.into(), &name, rules.map(Rules::from)).await
}

pub async fn show_class(call: &Call<'_>, name: &str, rules: Option<Rules>) -> Result<(), Fault> {
    let glossary = &call.bot.glossary;
    if let Some(post) = article(call, rules, Section::Class, name, glossary.classes.find(name)).await? {
        return call.reply(Audience::Everyone, &post).await;
    }
    let class = glossary.classes.get(name).map_err(|name| Fault::refused(format!("there is no class {name}")))?;
    call.reply(Audience::Everyone, &Post::page(|markup| view::classes::one(markup, glossary.content, class))).await
}

/// List the classes
#[poise::command(slash_command)]
pub async fn classes(
    context: Context<'_>,
    #[description = "Whose (those of this thread's battle, or else the arena's)"] rules: Option<RulesChoice>,
) -> Result<(), Fault> {
    show_classes(&context.into(), rules.map(Rules::from)).await
}

pub async fn show_classes(call: &Call<'_>, rules: Option<Rules>) -> Result<(), Fault> {
    let arena = || Post::page(|markup| view::classes::all(markup, call.bot.glossary.content));
    let post = article(call, rules, Section::Classes, "classes", Match::Exact(&())).await?;
    call.reply(Audience::Everyone, &post.unwrap_or_else(arena)).await
}

/// Describe an item or a callcard of the boss battles
#[poise::command(slash_command)]
pub async fn item(
    context: Context<'_>,
    #[description = "Its name"]
    #[autocomplete = "complete::item"]
    #[max_length = 100]
    name: String,
) -> Result<(), Fault> {
    show_item(&context.into(), &name).await
}

pub async fn show_item(call: &Call<'_>, name: &str) -> Result<(), Fault> {
    let post = article(call, None, Section::Item, name, Match::<()>::Unknown).await?;
    let none =
        || Fault::refused("the arena and duel rules have no items. /desc describes skills, statuses and Fantomons");
    call.reply(Audience::Everyone, &post.ok_or_else(none)?).await
}
