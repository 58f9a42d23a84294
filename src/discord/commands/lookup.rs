//! `/help`, `/desc`, `/class` and `/classes`.

use crate::discord::call::{Audience, Call};
use crate::discord::{Context, Fault, complete};
use crate::paste;
use crate::rules::arena::rank::Level;
use crate::view::card::{self, Grade};
use crate::view::{self, Post};

/// How to use Ringside
#[poise::command(slash_command)]
pub async fn help(context: Context<'_>) -> Result<(), Fault> {
    Call::from(context).reply(Audience::Caller, &Post::page(|_| view::help::page())).await
}

/// Describe a skill, a status or a Fantomon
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
) -> Result<(), Fault> {
    describe(&context.into(), &name, rank, level).await
}

pub async fn describe(call: &Call<'_>, name: &str, rank: Option<String>, level: Option<u16>) -> Result<(), Fault> {
    let glossary = &call.bot.glossary;
    let topic = glossary
        .topics
        .get(name)
        .map_err(|name| Fault::refused(format!("there is no skill, status or Fantomon {name}")))?;
    let rank = rank.map(|rank| paste::skill_rank(&rank, glossary)).transpose().map_err(Fault::refused)?;
    let level = level.map(|level| Level::try_from(u64::from(level))).transpose().map_err(Fault::refused)?;
    let grade = Grade::or_usual(rank, level);
    call.reply(Audience::Everyone, &Post::page(|markup| card::page(markup, glossary.content, topic, grade))).await
}

/// List a class's Techniques and Charms
#[poise::command(slash_command)]
pub async fn class(
    context: Context<'_>,
    #[description = "The class"]
    #[autocomplete = "complete::class"]
    #[max_length = 100]
    name: String,
) -> Result<(), Fault> {
    show_class(&context.into(), &name).await
}

pub async fn show_class(call: &Call<'_>, name: &str) -> Result<(), Fault> {
    let glossary = &call.bot.glossary;
    let class = glossary.classes.get(name).map_err(|name| Fault::refused(format!("there is no class {name}")))?;
    call.reply(Audience::Everyone, &Post::page(|markup| view::classes::one(markup, glossary.content, class))).await
}

/// List the classes
#[poise::command(slash_command)]
pub async fn classes(context: Context<'_>) -> Result<(), Fault> {
    show_classes(&context.into()).await
}

pub async fn show_classes(call: &Call<'_>) -> Result<(), Fault> {
    call.reply(Audience::Everyone, &Post::page(|markup| view::classes::all(markup, call.bot.glossary.content))).await
}

pub fn no_items() -> Fault {
    Fault::refused("the arena and duel rules have no items. /desc describes skills, statuses and Fantomons")
}
