//! `/battle`.

use crate::discord::call::{Audience, Call};
use crate::discord::options::{self, PaceChoice, RulesChoice, Switch};
use crate::discord::{Context, Fault, complete, telling};
use crate::odds::fresh_seed;
use crate::rules::arena::Matchup;
use crate::rules::arena::record::Record;
use crate::rules::arena::setup::Setup;
use crate::rules::{FightNumber, Seed};
use crate::store::{BattleId, OfferId};
use crate::view::story::Pace;
use crate::view::{self, Markup, Post};

const LISTED: u32 = 15;

/// Battles in threads
#[poise::command(slash_command, guild_only, subcommands("watch", "history", "replay"))]
pub async fn battle(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

/// Watch one fight in a thread
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is one of the command's options")]
async fn watch(
    context: Context<'_>,
    #[description = "A saved team, or up to four fighters with commas between them"]
    #[autocomplete = "complete::side"]
    a: String,
    #[description = "Its opponents"]
    #[autocomplete = "complete::side"]
    b: String,
    #[description = "A post for each turn, for a few turns (the usual), for each round, or just one"] pace: Option<
        PaceChoice,
    >,
    #[description = "The arena's grid, or a duel of one against one"] rules: Option<RulesChoice>,
    #[description = "The same seed gives the same fight"] seed: Option<u64>,
    #[description = "Which of the seed's fights (0)"] fight: Option<u32>,
    #[description = "Fantomons (on in the arena)"] pets: Option<Switch>,
    #[description = "The PvP stage's statuses (on in the arena)"] battlefield: Option<Switch>,
    #[description = "When time runs out (100 in the arena, 15 in a duel)"]
    #[min = 1]
    #[max = 500]
    round_cap: Option<u16>,
    #[description = "The game server's age, which the governor reads (150)"] server_days: Option<u32>,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let switches = options::switches(rules, pets, battlefield, round_cap, server_days);
    let (setup, corrections) = call.roster().await?.setup([&a, &b], switches)?;
    let rolls = (seed.map_or_else(fresh_seed, Seed), FightNumber(fight.unwrap_or(0)));
    show(
        &call,
        setup,
        rolls,
        pace.map(Pace::from).unwrap_or_default(),
        &view::odds::corrected(Markup::Discord, &corrections),
    )
    .await
}

/// A button under the odds. It uses the sheets as they were then.
pub async fn watch_offer(call: &Call<'_>, offer: OfferId, seed: Seed, fight: FightNumber) -> Result<(), Fault> {
    let setup = call.stored(move |guild| Ok(guild.offer(offer)?)).await?;
    let setup = setup.ok_or_else(|| Fault::refused("those odds are too old to watch, so ask /odds again"))?;
    show(call, setup, (seed, fight), Pace::default(), "").await
}

async fn show(
    call: &Call<'_>,
    setup: Setup,
    (seed, fight): (Seed, FightNumber),
    pace: Pace,
    note: &str,
) -> Result<(), Fault> {
    let matchup = Matchup::new(call.bot.glossary.content, setup)?;
    telling::prepare(call).await?;
    let record = call.bot.work(move |_| Record::play(&matchup, seed, fight)).await?;
    telling::tell(call, record, None, pace, note).await
}

/// List the latest battles
#[poise::command(slash_command)]
async fn history(context: Context<'_>) -> Result<(), Fault> {
    let call = Call::from(context);
    let battles = call.stored(|guild| Ok(guild.latest_battles(LISTED)?)).await?;
    call.reply(Audience::Caller, &Post::page(|markup| view::history::page(markup, &battles))).await
}

/// Show a past battle again
#[poise::command(slash_command)]
async fn replay(
    context: Context<'_>,
    #[description = "Its number in /battle history"] id: u64,
    #[description = "A post for each turn, for a few turns (the usual), for each round, or just one"] pace: Option<
        PaceChoice,
    >,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let record = call.stored(move |guild| Ok(guild.battle(BattleId(id))?)).await?;
    let record =
        record.ok_or_else(|| Fault::refused(format!("this server has no battle {id}. /battle history lists them")))?;
    telling::prepare(&call).await?;
    telling::tell(&call, record, Some(BattleId(id)), pace.map(Pace::from).unwrap_or_default(), "A replay").await
}
