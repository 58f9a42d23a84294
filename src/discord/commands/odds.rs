//! `/odds`, and its Details.

use ringside_arena::Matchup;
use ringside_engine::odds::{Effort, USUAL_TIME, fresh_seed};
use ringside_engine::{BattleSeed, FightNumber, Seed, Side};

use crate::discord::call::{Audience, Call};
use crate::discord::options::{self, RulesChoice, Switch};
use crate::discord::queue::Lane;
use crate::discord::{Context, Fault, complete};
use crate::forecast::Question;
use crate::host::{self, Match, MatchRequest};
use crate::roster::{CLOSED, UserId};
use crate::store::PredictionId;
use crate::view::picture::cards;
use crate::view::route::Route;
use crate::view::show::Options;
use crate::view::{self, Post};

/// Whose the buttons under public odds are.
pub const ANYBODY: UserId = UserId::KEYBOARD;

/// Work out the odds between two sides
#[poise::command(slash_command, guild_only)]
#[expect(clippy::too_many_arguments, reason = "each is one of the command's options")]
pub async fn odds(
    context: Context<'_>,
    #[description = "A saved team, or up to four fighters with commas between them"]
    #[autocomplete = "complete::contestant"]
    a: String,
    #[description = "Its opponents"]
    #[autocomplete = "complete::contestant"]
    b: String,
    #[description = "Which game (arena)"] rules: Option<RulesChoice>,
    #[description = "How many fights to play (enough to know the chance to a point)"]
    #[min = 1]
    #[max = 100_000]
    fights: Option<u32>,
    #[description = "The same seed gives the same odds"] seed: Option<u64>,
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
    #[description = "Show the odds to you alone (no)"] private: Option<bool>,
) -> Result<(), Fault> {
    let call = Call::from(context);
    let switches = options::switches(rules, pets, battlefield, round_cap, server_days);
    let seed = seed.map_or_else(fresh_seed, Seed);
    let audience = if private == Some(true) { Audience::Caller } else { Audience::Everyone };
    let request = MatchRequest::between(&a, &b, Options { switches, mode: mode.unwrap_or_default() });
    if !request.options.rules().is_arena() {
        return odds_of_other_game(&call, request, (seed, fights), audience).await;
    }
    let ((roster, setup, note), content) = (call.line_up([&a, &b], &request.options).await?, call.bot.glossary.content);
    Matchup::new(content, setup.clone())?;

    let (question, theme) = (Question::new(setup, seed, fights), call.theme().await?);
    let answer = call.run_job(Lane::Odds, audience, question.effort(Some(USUAL_TIME)), move |effort, drafts| {
        let forecast = question.forecast(question.worlds(&roster.estimator(content))?, effort, |setup, odds| {
            let titles = view::odds::titles(setup);
            drafts.show(Post::page(|markup| view::odds::draft(markup, setup.switches.rules, &titles, odds)));
        })?;
        let stale = roster.stale(&question.setup);
        let post = Post::page(|markup| view::odds::page(markup, &forecast, &stale));
        let card = cards::odds(forecast.worlds.central().setup(), &forecast.odds).png("odds", theme);
        let question = question.answered(&forecast.odds);
        Ok((post.with(card), forecast.odds, question))
    });
    let (post, odds, question) = answer.await?;
    let chance = odds.share(Side(0));
    let id = call
        .stored(move |guild| {
            guild.note_match(&question.setup, question.seed)?;
            Ok(guild.save_prediction(&question, chance)?)
        })
        .await?;

    let with_buttons = |verb: &str, route: fn(PredictionId, FightNumber) -> Route| {
        let fights = Side::BOTH.into_iter().zip(["win", "loss"]).filter_map(|(side, result)| {
            Some(route(id, odds.typical_win(side)?).button(format!("{verb} a typical {result}")))
        });
        let others = vec![Route::Details(id).button("Details"), Route::Result(id, None).button("Real result")];
        Post { text: note.clone(), buttons: vec![fights.collect(), others], ..post.clone() }
    };
    let public = with_buttons("Watch", Route::Watch);
    match audience {
        Audience::Everyone => call.reply(audience, &public).await,
        Audience::Caller => {
            call.reply(audience, &with_buttons("Read", Route::Read).and(call.share_button(&public).await?)).await
        }
    }
}

/// Odds under rules that are not the arena's.
async fn odds_of_other_game(
    call: &Call<'_>,
    request: MatchRequest,
    (seed, fights): (Seed, Option<u32>),
    audience: Audience,
) -> Result<(), Fault> {
    let (matched, rules) = (call.prepare_match(request.clone()).await?, request.options.rules());
    let answer =
        call.run_job(Lane::Odds, audience, Effort::for_odds(fights, Some(USUAL_TIME)), move |effort, drafts| {
            let titles = matched.titles();
            let odds = matched.odds(seed, fights, effort, &mut |odds| {
                drafts.show(Post::page(|markup| view::odds::draft(markup, rules, &titles, odds)));
            })?;
            let remarks = || matched.remarks().into_iter().chain(view::odds::hurried(effort.hurry()));
            let wins = (0..titles.len() as u8).map(Side).filter_map(|side| Some((side, odds.typical_win(side)?)));
            Ok((
                Post::page(|markup| view::odds::shares(markup, rules, &titles, &odds, remarks())),
                Vec::from_iter(wins),
            ))
        });
    let (post, wins) = answer.await?;
    if audience == Audience::Caller {
        return call.reply_privately(post).await;
    }
    let id = call.keep_for(ANYBODY, (request, seed)).await?;
    let buttons = wins
        .into_iter()
        .map(|(side, fight)| Route::Show(id, fight).button(format!("Watch a typical {} win", view::badge(side))));
    call.reply(audience, &Post { buttons: vec![buttons.collect()], ..post }).await
}

/// What some odds answered. Their buttons tell of skills, so a guest gets only what is all their own.
pub async fn question(call: &Call<'_>, id: PredictionId) -> Result<Question, Fault> {
    let (roster, question) = (call.roster().await?, call.stored(move |guild| Ok(guild.question(id)?)).await?);
    let is_hidden =
        roster.is_closed && question.setup.fighters().any(|(_, fighter)| roster.sheet(&fighter.name).is_none());
    if is_hidden { Err(Fault::refused(CLOSED)) } else { Ok(question) }
}

/// The match of a typical win under some odds, with the sheets as they were then, and its dice.
pub async fn typical_win(
    call: &Call<'_>,
    id: PredictionId,
    fight: FightNumber,
) -> Result<(Box<dyn Match>, BattleSeed), Fault> {
    let (question, roster, content) = (question(call, id).await?, call.roster().await?, call.bot.glossary.content);
    let found = call.bot.work(move |_| {
        let worlds = question.worlds(&roster.estimator(content))?;
        let dice = question.like_typical_win(&worlds, fight);
        let dice = dice.ok_or_else(|| Fault::refused("those odds are out of date, so ask /odds again"))?;
        Ok((host::arena(&worlds, dice)?, dice))
    });
    found.await?
}

pub async fn tell_details(call: &Call<'_>, question: Question) -> Result<(), Fault> {
    let (roster, content) = (call.roster().await?, call.bot.glossary.content);
    let post = call.run_job(Lane::Odds, Audience::Caller, question.effort(Some(USUAL_TIME)), move |effort, _| {
        let worlds = question.worlds(&roster.estimator(content))?;
        let details = question.details(&worlds, effort)?;
        Ok(Post::page(|markup| view::details::page(markup, worlds.central().setup(), &details)))
    });
    call.reply_privately(post.await?).await
}
