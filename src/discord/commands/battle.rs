//! `/battle`.

use ringside_arena::worlds::Worlds;
use ringside_engine::odds::fresh_seed;
use ringside_engine::{BattleSeed, FightNumber, Seed};

use super::{odds, play};
use crate::discord::call::{Audience, Call};
use crate::discord::options::{self, PaceChoice, RulesChoice, Switch};
use crate::discord::threads::{self, ThreadContent};
use crate::discord::{Context, Fault, complete};
use crate::host::{self, Match, MatchRequest, Order};
use crate::referee::{BattleSettings, Pace};
use crate::store::{BattleId, PredictionId, ReportId};
use crate::view::show::Options;
use crate::view::{self, Attachment, Markup, Post};

const LISTED: u32 = 15;

/// Battles in threads
#[poise::command(slash_command, guild_only, subcommands("open", "start", "watch", "history", "replay"))]
pub async fn battle(_: Context<'_>) -> Result<(), Fault> {
    Ok(())
}

/// Watch one fight in a thread
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is one of the command's options")]
async fn watch(
    context: Context<'_>,
    #[description = "A saved team, or up to four fighters with commas between them"]
    #[autocomplete = "complete::contestant"]
    a: String,
    #[description = "Its opponents"]
    #[autocomplete = "complete::contestant"]
    b: String,
    #[description = "A post for each turn, for a few turns (the usual), for each round, or just one"] pace: Option<
        PaceChoice,
    >,
    #[description = "Which game (arena)"] rules: Option<RulesChoice>,
    #[description = "The same seed gives the same fight"] seed: Option<u64>,
    #[description = "Which of the seed's fights (0)"] fight: Option<u32>,
    #[description = "Fantomons (on in the arena)"] pets: Option<Switch>,
    #[description = "The PvP stage's statuses (on in the arena)"] battlefield: Option<Switch>,
    #[description = "When time runs out (100 in the arena, 15 in a duel)"]
    #[min = 1]
    #[max = 500]
    round_cap: Option<u16>,
    #[description = "The game server's age, which the governor reads (150)"] server_days: Option<u32>,
    #[description = "For dice: colosseum, aggressor or both"]
    #[autocomplete = "complete::mode"]
    mode: Option<String>,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let switches = options::switches(rules, pets, battlefield, round_cap, server_days);
    let seed = seed.map_or_else(fresh_seed, Seed);
    let (dice, pace) =
        (BattleSeed::Open(seed, FightNumber(fight.unwrap_or(0))), pace.map(Pace::from).unwrap_or_default());
    let request = MatchRequest::between(&a, &b, Options { switches, mode: mode.unwrap_or_default() });
    if !request.options.rules().is_arena() {
        return show(&call, call.prepare_match(request).await?, dice, pace, "").await;
    }
    let ((roster, setup, note), content) = (call.line_up([&a, &b], &request.options).await?, call.bot.glossary.content);
    let asked = setup.clone();
    let worlds = call.bot.work(move |_| Worlds::new(&roster.estimator(content), asked)).await??;
    let matched = host::arena(&worlds, dice)?;
    call.stored(move |guild| Ok(guild.note_match(&setup, seed)?)).await?;
    show(&call, matched, dice, pace, &note).await
}

/// A button under the odds. It uses the sheets as they were then.
pub async fn watch_prediction(call: &Call<'_>, id: PredictionId, fight: FightNumber) -> Result<(), Fault> {
    let (matched, dice) = odds::typical_win(call, id, fight).await?;
    show(call, matched, dice, Pace::default(), "").await
}

/// The same under other rules, with the entrants as they are now.
pub async fn watch_request(call: &Call<'_>, id: ReportId, fight: FightNumber) -> Result<(), Fault> {
    let (request, seed) = call.kept_by(odds::ANYBODY, id).await?;
    show(call, call.prepare_match(request).await?, BattleSeed::Open(seed, fight), Pace::default(), "").await
}

/// The same under private odds, since a thread is public.
pub async fn read_prediction(call: &Call<'_>, id: PredictionId, fight: FightNumber) -> Result<(), Fault> {
    let (matched, dice) = odds::typical_win(call, id, fight).await?;
    call.defer(Audience::Caller).await?;
    let theme = call.theme().await?;
    let post = call.bot.work(move |_| {
        let battle = matched.fought(dice)?;
        Ok::<_, Fault>(
            battle
                .retell(Markup::Discord, Pace::Instant)
                .into_iter()
                .next()
                .map(|queued_post| battle.attach_images(queued_post, theme)),
        )
    });
    call.reply_privately(post.await??.unwrap_or_default()).await
}

/// Whoever asks for it is its referee.
async fn show(call: &Call<'_>, matched: Box<dyn Match>, dice: BattleSeed, pace: Pace, note: &str) -> Result<(), Fault> {
    threads::prepare(call).await?;
    let id = call.stored(|guild| Ok(guild.number_battle()?)).await?;
    let settings = BattleSettings::new(call.caller.id, pace, None, host::now());
    let battle = call.bot.work(move |_| matched.stage(id, dice, settings, &[])).await??;
    let announcement = Post::text(format!("{note}\n{}", battle.billing(Markup::Discord)).trim());
    threads::open(call, &announcement, &battle.title(), id, ThreadContent::Live(battle)).await
}

/// Open entries for a battle that players fight turn by turn. You are its referee
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is one of the command's options")]
async fn open(
    context: Context<'_>,
    #[description = "Which game (arena)"] rules: Option<RulesChoice>,
    #[description = "How long a player has for each choice, such as 1m, 1d or off (1m)"]
    #[autocomplete = "complete::timer"]
    timer: Option<String>,
    #[description = "How quickly the bot plays its own turns (fast)"] pace: Option<PaceChoice>,
    #[description = "Fantomons (on in the arena)"] pets: Option<Switch>,
    #[description = "The PvP stage's statuses (on in the arena)"] battlefield: Option<Switch>,
    #[description = "When time runs out (100 in the arena, 15 in a duel)"]
    #[min = 1]
    #[max = 500]
    round_cap: Option<u16>,
    #[description = "The game server's age, which the governor reads (150)"] server_days: Option<u32>,
    #[description = "For dice: colosseum, aggressor or both"]
    #[autocomplete = "complete::mode"]
    mode: Option<String>,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let switches = options::switches(rules, pets, battlefield, round_cap, server_days);
    let options = Options { switches, mode: mode.unwrap_or_default() };
    host::check(&options)?;
    call.allow(options.rules()).await?;
    let timer = timer.map_or(Ok(Some(host::USUAL_TIMER)), |timer| host::timer(&timer))?;
    threads::prepare(&call).await?;
    let id = call.stored(|guild| Ok(guild.number_battle()?)).await?;
    let settings = BattleSettings::new(call.caller.id, pace.map(Pace::from).unwrap_or_default(), timer, host::now());
    let battle = host::open(&call.bot.glossary, id, &options, host::sealed_dice(), settings)?;
    threads::open(
        &call,
        &battle.lobby(),
        &format!("Battle {}: {:?}", id.0, options.rules()),
        id,
        ThreadContent::Live(battle),
    )
    .await
}

/// Close entries and start the battle
#[poise::command(slash_command)]
async fn start(context: Context<'_>) -> Result<(), Fault> {
    play::command(&context.into(), Order::Start).await
}

/// List the latest battles
#[poise::command(slash_command)]
async fn history(context: Context<'_>) -> Result<(), Fault> {
    let call = Call::from(context);
    let battles = call.stored(|guild| Ok(guild.finished_battles(LISTED)?)).await?;
    call.reply(Audience::Caller, &Post::page(|markup| view::history::page(markup, &battles))).await
}

/// Show a finished battle again, with its record
#[poise::command(slash_command)]
async fn replay(
    context: Context<'_>,
    #[description = "Its number in /battle history (the latest)"] id: Option<u64>,
    #[description = "A post for each turn, for a few turns (the usual), for each round, or just one"] pace: Option<
        PaceChoice,
    >,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let viewer = call.viewer();
    // The record holds the sheets, so it matters to whom those are open.
    let facts = call.stored(move |guild| {
        let latest = guild.finished_battles(1)?.pop().map(|latest| latest.id);
        Ok((latest, guild.role()?.is_none(), guild.is_open_to(&viewer)?))
    });
    let (latest, is_open, is_admitted) = facts.await?;
    let id = id.map(BattleId).or(latest).ok_or_else(|| Fault::refused("no battle has finished in this server"))?;
    let (announcement, record, title, queued_posts) = call
        .read_battle(Some(id), move |battle| {
            let record = battle
                .export()
                .ok_or_else(|| Fault::refused(format!("battle {} has not been fought to an end", id.0)))?;
            let announcement = format!("Battle {} again.\n{}", id.0, battle.billing(Markup::Discord));
            Ok((
                announcement,
                Attachment::text(&format!("battle-{}.json", id.0), record),
                battle.title(),
                battle.retell(Markup::Discord, pace.map(Pace::from).unwrap_or_default()),
            ))
        })
        .await?;
    threads::prepare(&call).await?;
    let proof = Post::text("`ringside replay` verifies its record.").with(record);
    let announcement = if is_open {
        Post { text: format!("{announcement}\n{}", proof.text), ..proof.clone() }
    } else {
        Post::text(announcement)
    };
    threads::open(&call, &announcement, &format!("Replay: {title}"), id, ThreadContent::Replay(queued_posts)).await?;
    if is_admitted && !is_open { call.whisper(&proof).await } else { Ok(()) }
}
