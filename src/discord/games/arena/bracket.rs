//! `/bracket`.

use poise::serenity_prelude::Attachment;
use ringside_app::Error;
use ringside_engine::odds::STUDY_FIGHTS;
use ringside_roster::bracket::{BracketTerms, Format};
use ringside_roster::options::switches;

use crate::discord::Context;
use crate::discord::call::upload;
use crate::discord::options::{self, ArenaRules, Choice, OptionsOf, chosen};
use crate::games::ARENA;

/// Follow a knockout or a round robin. With no pairings, it opens a form
#[poise::command(slash_command, guild_only, custom_data = "OptionsOf(&[ARENA])")]
#[allow(clippy::too_many_arguments, reason = "each is one of the command's options")]
pub async fn bracket(
    context: Context<'_>,
    #[description = "In order, with results, such as: Dawn vs Dusk, Frost beat Gale"] pairings: Option<String>,
    #[description = "The same as a text file"] file: Option<Attachment>,
    #[description = "A name to save it under, or a saved one to open"]
    #[autocomplete = "super::complete::bracket"]
    name: Option<String>,
    #[description = "How the teams meet (knockout)"] format: Option<Choice<Format>>,
    #[description = "The arena's grid, or duels, which fighters can enter by name"] rules: Option<Choice<ArenaRules>>,
    #[description = "The most fights to play, if 20 seconds allow (24,000)"]
    #[min = 1_000]
    #[max = 1_000_000]
    fights: Option<u32>,
    #[description = "The same seed gives the same chances"] seed: Option<u64>,
) -> Result<(), Error> {
    let terms = BracketTerms {
        format: chosen(format).unwrap_or_default(),
        switches: switches(&options::read(context, rules)).into(),
        seed: options::seed(seed),
        fights: fights.unwrap_or(STUDY_FIGHTS),
    };
    let call = context.data();
    call.answer(ringside_app::roster::bracket::bracket(
        call.request(),
        terms,
        name,
        pairings,
        file.as_ref().map(upload),
    ))
    .await
}
