//! `/advise`.

use ringside_app::Error;
use ringside_app::roster::advice;
use ringside_roster::advice::{AdviceRequest, Topic};
use ringside_roster::options::switches;

use super::complete;
use crate::discord::Context;
use crate::discord::options::{self, ArenaRules, Choice, OptionsOf};
use crate::games::ARENA;

/// What to change to win
#[poise::command(slash_command, guild_only, subcommands("build", "loadout", "formation", "lineup", "stats"))]
pub async fn advise(_: Context<'_>) -> Result<(), Error> {
    Ok(())
}

/// A subcommand with its own options among those that all of them have.
macro_rules! topic {
    ($(#[$doc:meta])* $name:ident($($own:tt)*) => $topic:expr, $lock:expr) => {
        $(#[$doc])*
        #[poise::command(slash_command, custom_data = "OptionsOf(&[ARENA])")]
        #[allow(clippy::too_many_arguments, reason = "each is one of the command's options")]
        async fn $name(
            context: Context<'_>,
            #[description = "A saved team, or up to four fighters with commas between them"]
            #[autocomplete = "complete::side"]
            team: String,
            #[description = "A side, or up to eight with | between them (the team's last opponent)"]
            #[autocomplete = "complete::opponents"]
            against: Option<String>,
            $($own)*
            #[description = "The arena's grid, or a duel of one against one"] rules: Option<Choice<ArenaRules>>,
            #[description = "The most fights to play, if 20 seconds allow (24,000 or more)"]
            #[min = 1_000]
            #[max = 1_000_000]
            fights: Option<u32>,
            #[description = "The same seed gives the same advice"] seed: Option<u64>,
        ) -> Result<(), Error> {
            let asked = AdviceRequest {
                topic: $topic,
                team,
                against: Vec::from_iter(against),
                lock: Option::unwrap_or_default($lock),
                switches: switches(&options::read(context, rules)),
                seed: options::seed(seed),
            };
            let call = context.data();
            let fights = fights.unwrap_or(asked.topic.usual_fights());
            call.answer(advice::give(call.request(), asked, fights)).await
        }
    };
}

topic! {
    /// Find the best whole build: skills, their order and Fantomons, of all fighters together
    build(
        #[description = "Fighters, slots or skills to leave alone, with commas between them"]
        #[autocomplete = "complete::lock"]
        lock: Option<String>,
        #[description = "Try the whole class line even where a sheet lists the skills that are owned (no)"]
        assume: Option<bool>,
    ) => Topic::Build { assume: assume == Some(true) }, lock
}

topic! {
    /// Find the best swaps of skills, and the best order of Techniques
    loadout(
        #[description = "Fighters, slots or skills to leave alone, with commas between them"]
        #[autocomplete = "complete::lock"]
        lock: Option<String>,
        #[description = "Try the whole class line even where a sheet lists the skills that are owned (no)"]
        assume: Option<bool>,
    ) => Topic::Loadout { assume: assume == Some(true) }, lock
}

topic! {
    /// Find the best starting cells
    formation(
        #[description = "Fighters who stay where they are, with commas between them"]
        #[autocomplete = "complete::lock"]
        lock: Option<String>,
    ) => Topic::Formation, lock
}

topic! {
    /// Find the best four of the roster, or of a shortlist
    lineup(
        #[description = "The fighters to choose among, with commas between them (all but the rivals)"]
        #[autocomplete = "complete::shortlist"]
        shortlist: Option<String>,
        #[description = "Fighters who stay in the team, with commas between them"]
        #[autocomplete = "complete::lock"]
        lock: Option<String>,
    ) => Topic::Lineup { shortlist }, lock
}

topic! {
    /// Find what a little more of each stat is worth to the team, or to one fighter
    stats(
        #[description = "Whose stats (the whole team's)"]
        #[autocomplete = "complete::member"]
        fighter: Option<String>,
    ) => Topic::Stats { fighter }, None
}
