//! `/help`, `/desc`, `/item`, `/class` and `/classes`.

use ringside_app::{Error, Responder, lookup};
use ringside_referee::plugin::{Lookup, Section};

use crate::discord::games::arena;
use crate::discord::options::{AnyRules, Choice, chosen};
use crate::discord::{Context, complete};

/// How to use Ringside
#[poise::command(slash_command)]
pub async fn help(context: Context<'_>) -> Result<(), Error> {
    context.data().send(ringside_app::help::help(&context.data().bot.app)).await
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
    #[autocomplete = "arena::complete::rank"]
    #[max_length = 100]
    rank: Option<String>,
    #[description = "The level of the skill or the Fantomon"]
    #[min = 1]
    #[max = 400]
    level: Option<u16>,
    #[description = "Whose (those of this thread's battle, or else any)"] rules: Option<Choice<AnyRules>>,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(lookup::look_up(call.request(), chosen(rules), Lookup { section: Section::Desc, rank, level }, &name))
        .await
}

/// List a class's skills
#[poise::command(slash_command)]
pub async fn class(
    context: Context<'_>,
    #[description = "The class"]
    #[autocomplete = "complete::class"]
    #[max_length = 100]
    name: String,
    #[description = "Whose (those of this thread's battle, or else any)"] rules: Option<Choice<AnyRules>>,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(lookup::look_up(call.request(), chosen(rules), Section::Class.into(), &name)).await
}

/// List the classes
#[poise::command(slash_command)]
pub async fn classes(
    context: Context<'_>,
    #[description = "Whose (those of this thread's battle, or else the arena's)"] rules: Option<Choice<AnyRules>>,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(lookup::classes(call.request(), chosen(rules))).await
}

/// Describe an item or a callcard of the boss battles
#[poise::command(slash_command)]
pub async fn item(
    context: Context<'_>,
    #[description = "Its name"]
    #[autocomplete = "complete::item"]
    #[max_length = 100]
    name: String,
) -> Result<(), Error> {
    let call = context.data();
    call.answer(lookup::look_up(call.request(), None, Section::Item.into(), &name)).await
}
