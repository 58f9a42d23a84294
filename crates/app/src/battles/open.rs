//! Starts a battle: one to watch, or a lobby for players.

use ringside_engine::{BattleSeed, FightNumber, ReportId, Seed};
use ringside_message::figures::capitalized;
use ringside_message::{Markup, Post};
use ringside_referee::battle::BattleSettings;
use ringside_referee::{MatchRequest, Options, Pace, Time, USUAL_TIMER, read_timer};

use super::threads::{self, ThreadContent};
use crate::matches::{self, PreparedMatch};
use crate::reports::ANYBODY;
use crate::{Answer, Error, Request};

/// Opens a lobby, with the caller as its referee. `timer` is as it was typed.
pub async fn open(request: Request<'_>, options: Options, timer: Option<String>, pace: Pace) -> Result<Answer, Error> {
    let game = request.app.games.choose(&options)?;
    let rules = request.app.games.rules(options.rules.as_ref());
    request.allow(rules.clone()).await?;
    let timer = timer.map_or(Ok(Some(USUAL_TIMER)), |timer| read_timer(&timer))?;
    threads::prepare(request).await?;
    let id = request.transact(|access| Ok(access.guild.number_battle()?)).await?;
    let settings = BattleSettings::new(request.caller().id, pace, timer, Time::now());
    let battle = game.open(id, &options, BattleSeed::fresh_sealed(), settings)?;
    let name = format!("Battle {}: {}", id.0, capitalized(rules.as_str()));
    threads::open(request, battle.lobby(), &name, id, ThreadContent::Live(battle)).await?;
    Ok(Answer::Nothing)
}

/// Tells one of a seed's fights in a thread.
pub async fn watch(
    request: Request<'_>,
    asked: MatchRequest,
    seed: Seed,
    fight: FightNumber,
    pace: Pace,
) -> Result<Answer, Error> {
    let prepared = matches::prepare(request, asked).await?;
    let last_matches = prepared.matched.last_matches(seed);
    request.transact(move |access| matches::remember(access, &last_matches)).await?;
    show(request, prepared, BattleSeed::Open(seed, fight), pace).await
}

/// Tells a fight of a match that was kept with its odds, with the entrants as they are now.
pub async fn watch_kept(request: Request<'_>, id: ReportId, fight: FightNumber) -> Result<Answer, Error> {
    let (asked, seed) = request.kept_by(ANYBODY, id).await?;
    watch(request, asked, seed, fight, Pace::default()).await
}

/// Whoever asks for it is its referee.
pub async fn show(
    request: Request<'_>,
    prepared: PreparedMatch,
    seed: BattleSeed,
    pace: Pace,
) -> Result<Answer, Error> {
    let PreparedMatch { matched, note } = prepared;
    threads::prepare(request).await?;
    let id = request.transact(|access| Ok(access.guild.number_battle()?)).await?;
    let settings = BattleSettings::new(request.caller().id, pace, None, Time::now());
    let battle = request.app.work(move || matched.stage(id, seed, settings, &[])).await??;
    let announcement = Post::text(format!("{note}\n{}", battle.line_up(Markup::Markdown)).trim());
    threads::open(request, announcement, &battle.title(), id, ThreadContent::Live(battle)).await?;
    Ok(Answer::Nothing)
}
