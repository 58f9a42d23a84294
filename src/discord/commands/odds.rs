//! `/odds`, and its Details.

use crate::discord::call::{Audience, Call};
use crate::discord::options::{self, RulesChoice, Switch};
use crate::discord::queue::Lane;
use crate::discord::{Context, Fault, complete};
use crate::forecast::Question;
use crate::host::Bill;
use crate::odds::{Effort, USUAL_FIGHTS, USUAL_TIME, fresh_seed};
use crate::roster::{CLOSED, UserId};
use crate::rules::arena::Matchup;
use crate::rules::{FightNumber, Seed, Side};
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
    #[description = "How many fights to play (10,000)"]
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
    let (seed, fights) = (seed.map_or_else(fresh_seed, Seed), fights.unwrap_or(USUAL_FIGHTS));
    let audience = if private == Some(true) { Audience::Caller } else { Audience::Everyone };
    let bill = Bill::between(&a, &b, Options { switches, mode: mode.unwrap_or_default() });
    if !bill.options.rules().is_arena() {
        return billed(&call, bill, (seed, fights), audience).await;
    }
    let ((roster, setup, note), content) = (call.line_up([&a, &b], &bill.options).await?, call.bot.glossary.content);
    Matchup::new(content, setup.clone())?;

    let (question, theme) = (Question { setup, seed, fights }, call.theme().await?);
    let answer = call.labour(Lane::Odds, audience, question.effort(Some(USUAL_TIME)), move |effort| {
        let (forecast, stale) = (question.forecast(content, effort)?, roster.stale(&question.setup));
        let question = Question { fights: forecast.odds.fights, ..question };
        let post = Post::page(|markup| view::odds::page(markup, &forecast, &stale));
        Ok((post.with(cards::odds(&question.setup, &forecast.odds).png("odds", theme)), forecast.odds, question))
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
async fn billed(call: &Call<'_>, bill: Bill, (seed, fights): (Seed, u32), audience: Audience) -> Result<(), Fault> {
    let (matched, rules) = (call.billed(bill.clone()).await?, bill.options.rules());
    let answer = call.labour(Lane::Odds, audience, Effort::new(fights, Some(USUAL_TIME)), move |effort| {
        let (odds, titles) = (matched.odds(seed, fights, effort)?, matched.titles());
        let remarks = || matched.remarks().into_iter().chain(view::odds::hurried(effort.hurry()));
        let wins = (0..titles.len() as u8).map(Side).filter_map(|side| Some((side, odds.typical_win(side)?)));
        Ok((Post::page(|markup| view::odds::shares(markup, rules, &titles, &odds, remarks())), Vec::from_iter(wins)))
    });
    let (post, wins) = answer.await?;
    if audience == Audience::Caller {
        return call.confide(post).await;
    }
    let id = call.keep_for(ANYBODY, (bill, seed)).await?;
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

pub async fn tell_details(call: &Call<'_>, question: Question) -> Result<(), Fault> {
    let (content, effort) = (call.bot.glossary.content, Effort::new(question.fights, Some(USUAL_TIME)));
    let post = call.labour(Lane::Odds, Audience::Caller, effort, move |effort| {
        let details = question.odds(content, effort)?;
        Ok(Post::page(|markup| view::details::page(markup, &question.setup, &details)))
    });
    call.confide(post.await?).await
}
