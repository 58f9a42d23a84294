//! Starts a battle: one to watch, or a lobby for players.

use std::time::Duration;

use ringside_engine::{BattleId, BattleSeed, FightNumber, ReportId, Seed, UserId};
use ringside_message::figures::capitalized;
use ringside_message::{Markup, Post, Route};
use ringside_referee::battle::BattleSettings;
use ringside_referee::{HostedBattle, MatchRequest, Options, Pace, Time, read_timer};
use serde::{Deserialize, Serialize};

use super::threads::{self, ThreadContent};
use crate::matches::{self, PreparedMatch};
use crate::odds::KeptMatch;
use crate::queue::Lane;
use crate::reports::ANYBODY;
use crate::route::AppRoute;
use crate::{Answer, Denial, Error, Request};

/// A typical win that has come to go the other way is looked for in this many fights.
const MAX_SEARCHED_FIGHTS: usize = 50;
const SHOWS_A_CAMP: &str = "This fight has sheets or a team that are not the whole server's. Everybody who can read this \
    channel would see their skills, HP and positions. `/odds` gives you a typical fight in private.";

/// Opens a lobby, with the caller as its referee. `timer` is as it was typed.
pub async fn open(request: Request<'_>, options: Options, timer: Option<String>, pace: Pace) -> Result<Answer, Error> {
    open_between(request, None, options, timer, pace).await
}

/// Invites one member to a duel, which has no referee and starts when both have chosen.
pub async fn challenge(
    request: Request<'_>,
    opponent: UserId,
    options: Options,
    timer: Option<String>,
) -> Result<Answer, Error> {
    if opponent == request.caller().id {
        return Err(Denial::OwnChallenge.into());
    }
    open_between(request, Some([request.caller().id, opponent]), options, timer, Pace::default()).await
}

async fn open_between(
    request: Request<'_>,
    challenge: Option<[UserId; 2]>,
    options: Options,
    timer: Option<String>,
    pace: Pace,
) -> Result<Answer, Error> {
    let game = request.app.games.choose(&options)?;
    request.allow(request.app.games.rules(options.rules.as_ref())).await?;
    let timer = timer.map_or(Ok(game.usual_timer()), |timer| read_timer(&timer))?;
    let lobby =
        |id, settings| game.open(id, &options, BattleSeed::fresh_sealed(), BattleSettings { challenge, ..settings });
    // A refusal has to come before the reply is made public.
    lobby(BattleId(0), BattleSettings::untimed())?;
    threads::prepare(request).await?;
    let (id, settings) = new_battle(request, pace, timer).await?;
    open_lobby(request, id, lobby(id, settings)?).await?;
    Ok(Answer::Nothing)
}

pub(super) async fn open_lobby(request: Request<'_>, id: BattleId, lobby: Box<dyn HostedBattle>) -> Result<(), Error> {
    let name = format!("Battle {}: {}", lobby.settings().number.0, capitalized(lobby.headline().rules.as_str()));
    threads::open(request, lobby.lobby(), &name, id, ThreadContent::Live(lobby)).await
}

/// Offers a lobby under each of the rules that the guild plays.
pub async fn choose_rules(request: Request<'_>) -> Result<Answer, Error> {
    let switched_off = request.transact(|access| Ok(access.settings.switched_off.clone())).await?;
    let rules = request.app.games.all_rules().filter(|rules| !switched_off.contains(rules));
    let buttons = rules.map(|rules| AppRoute::OpenLobby(Some(rules.clone())).button(capitalized(rules.as_str())));
    let question = Post::text("Which kind of battle? It opens a lobby here, with you as its referee.");
    Ok(Answer::private(buttons.fold(question, Post::and)))
}

/// A fight that somebody has asked to watch.
#[derive(Serialize, Deserialize)]
struct WatchRequest(MatchRequest, Seed, FightNumber, Pace);

/// Tells one of a seed's fights in a thread. It asks first if that would show something of a camp's.
pub async fn watch(
    request: Request<'_>,
    asked: MatchRequest,
    seed: Seed,
    fight: FightNumber,
    pace: Pace,
) -> Result<Answer, Error> {
    let prepared = matches::prepare(request, asked.clone()).await?;
    if prepared.is_common() {
        return start(request, prepared, seed, fight, pace).await;
    }
    let kept = request.keep(WatchRequest(asked, seed, fight, pace)).await?;
    Ok(Answer::private(Post::text(SHOWS_A_CAMP).and(AppRoute::WatchHere(kept).button("Watch it here"))))
}

pub async fn watch_confirmed(request: Request<'_>, id: ReportId) -> Result<Answer, Error> {
    let WatchRequest(asked, seed, fight, pace) = request.kept(id).await?;
    start(request, matches::prepare(request, asked).await?, seed, fight, pace).await
}

async fn start(
    request: Request<'_>,
    prepared: PreparedMatch,
    seed: Seed,
    fight: FightNumber,
    pace: Pace,
) -> Result<Answer, Error> {
    let last_matches = prepared.matched.last_matches(seed);
    request.transact(move |access| matches::remember(access, &last_matches)).await?;
    show(request, prepared, BattleSeed::Open(seed, fight), pace).await
}

pub(super) async fn new_battle(
    request: Request<'_>,
    pace: Pace,
    timer: Option<Duration>,
) -> Result<(BattleId, BattleSettings), Error> {
    let (id, number) = request.transact(|access| Ok(access.guild.number_battle()?)).await?;
    Ok((id, BattleSettings { number, ..BattleSettings::new(request.caller().id, pace, timer, Time::now()) }))
}

/// Tells a typical win of a match that was kept with its odds, with the entrants as they are now. If that fight has
/// come to go the other way, it tells the next that the same side wins.
pub async fn watch_kept(request: Request<'_>, id: ReportId, fight: FightNumber) -> Result<Answer, Error> {
    let KeptMatch(asked, seed, wins, edition) = request.kept_by(ANYBODY, id).await?;
    let &(winner, _) = wins.iter().find(|(_, own)| *own == fight).ok_or(Denial::MovedOdds)?;
    let is_same_edition = request.app.games.choose(&asked.options)?.edition() == edition;
    let prepared = matches::prepare(request, asked).await?;
    let found = request.queued(Lane::Odds, move || {
        let is_won = |&seed: &BattleSeed| {
            let outcome = prepared.matched.play_to_end(seed).ok().and_then(|battle| battle.headline().outcome);
            outcome.is_some_and(|outcome| outcome.winner == Some(winner))
        };
        let seeds = (fight.0..).take(MAX_SEARCHED_FIGHTS).map(|fight| BattleSeed::Open(seed, FightNumber(fight)));
        seeds.into_iter().find(is_won).map(|seed| (prepared, seed))
    });
    let (mut prepared, found) = found.await?.ok_or(Denial::MovedOdds)?;
    let change = change_note(is_same_edition, found == BattleSeed::Open(seed, fight));
    prepared.note = format!("{} {change}", prepared.note);
    show(request, prepared, found, Pace::default()).await
}

/// Says how a typical win differs from the one that its odds had, if it does.
pub fn change_note(is_same_edition: bool, is_same_fight: bool) -> &'static str {
    match (is_same_edition, is_same_fight) {
        (true, true) => "",
        (true, false) => "The sides have changed since those odds, so this is another fight with the same winner.",
        (false, _) => {
            "The rules have been updated since those odds. This is a fight with the same winner, under today's."
        }
    }
}

/// Whoever asks for it is its referee.
pub async fn show(
    request: Request<'_>,
    prepared: PreparedMatch,
    seed: BattleSeed,
    pace: Pace,
) -> Result<Answer, Error> {
    let content = if prepared.is_common() { ThreadContent::Live } else { ThreadContent::Confined };
    let PreparedMatch { matched, note, .. } = prepared;
    threads::prepare(request).await?;
    let (id, settings) = new_battle(request, pace, None).await?;
    let battle = request.app.work(move || matched.stage(id, seed, settings, &[])).await??;
    let announcement = Post::text(format!("{note}\n{}", battle.line_up(Markup::Markdown)).trim());
    threads::open(request, announcement, &battle.title(), id, content(battle)).await?;
    Ok(Answer::Nothing)
}
