//! `/advise`.

use ringside_engine::Seed;
use ringside_engine::odds::{STUDY_FIGHTS, fresh_seed};

use super::advice;
use crate::advice::{Request, Topic};
use crate::discord::options::{self, ArenaChoice, Switch};
use crate::discord::{Context, Fault, complete};

/// What to change to win
#[poise::command(slash_command, guild_only, subcommands("loadout", "formation", "lineup", "stats"))]
pub async fn advise(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

/// A subcommand with its own options among those that all of them have.
macro_rules! topic {
    ($(#[$doc:meta])* $name:ident($($own:tt)*) => $topic:expr, $lock:expr) => {
        $(#[$doc])*
        #[poise::command(slash_command)]
        #[expect(clippy::too_many_arguments, reason = "each is one of the command's options")]
        async fn $name(
            context: Context<'_>,
            #[description = "A saved team, or up to four fighters with commas between them"]
            #[autocomplete = "complete::side"]
            team: String,
            #[description = "A side, or up to eight with | between them (the team's last opponent)"]
            #[autocomplete = "complete::opponents"]
            against: Option<String>,
            $($own)*
            #[description = "The arena's grid, or a duel of one against one"] rules: Option<ArenaChoice>,
            #[description = "The most fights to play, if 20 seconds allow (24,000)"]
            #[min = 1_000]
            #[max = 1_000_000]
            fights: Option<u32>,
            #[description = "The same seed gives the same advice"] seed: Option<u64>,
            #[description = "Fantomons (on in the arena)"] pets: Option<Switch>,
            #[description = "The PvP stage's statuses (on in the arena)"] battlefield: Option<Switch>,
            #[description = "When time runs out (100 in the arena, 15 in a duel)"]
            #[min = 1]
            #[max = 500]
            round_cap: Option<u16>,
            #[description = "The game server's age, which the governor reads (150)"] server_days: Option<u32>,
        ) -> Result<(), Fault> {
            let request = Request {
                topic: $topic,
                team,
                against: Vec::from_iter(against),
                lock: Option::unwrap_or_default($lock),
                switches: options::switches(rules, pets, battlefield, round_cap, server_days),
                seed: seed.map_or_else(fresh_seed, Seed),
            };
            advice::give(&context.into(), request, fights.unwrap_or(STUDY_FIGHTS)).await
        }
    };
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
    /// Find what a little more of each stat is worth to a fighter
    stats(
        #[description = "Whose stats, unless the team is one fighter"]
        #[autocomplete = "complete::member"]
        fighter: Option<String>,
    ) => Topic::Stats { fighter }, None
}
