//! Suggestions for what has been typed of an option so far, best first.

use itertools::Itertools;
use ringside_engine::RulesId;
use ringside_engine::names::ranked;
use ringside_message::MAX_OPTIONS;
use ringside_referee::battle::Phase;
use ringside_referee::plugin::{Section, Suggestion};
use ringside_referee::{CompletionKind, read_timer};

use crate::matches::or_samples;
use crate::{Error, Request, lookup};

/// The suggestions for an option, or why there are none.
pub type Suggestions = Result<Vec<Suggestion>, Error>;

/// Suggestions that are shown as they are sent.
pub fn plain(values: impl IntoIterator<Item = impl Into<String>>) -> Suggestions {
    Ok(values.into_iter().map(|value| value.into().into()).collect())
}

pub async fn from_battle(request: Request<'_>, kind: CompletionKind, typed: &str) -> Suggestions {
    let (caller, typed) = (request.caller(), typed.to_owned());
    request.read_battle(None, move |battle| plain(battle.suggest(caller, kind, &typed))).await
}

/// Whom the caller can enter the battle here as.
pub async fn entrant(request: Request<'_>, typed: &str) -> Suggestions {
    let games = request.app.games;
    let game = games.get(&games.rules(request.local_rules().await.as_ref()))?;
    let library = request.library().await?;
    let (user, typed) = (request.caller().id, typed.to_owned());
    request.app.work(move || plain(game.suggest(&or_samples(game, library), user, &typed))).await?
}

/// `takes_samples` is for the commands that a guild with nobody of its own can try on the samples.
pub async fn side(request: Request<'_>, rules: Option<RulesId>, takes_samples: bool, typed: &str) -> Suggestions {
    let games = request.app.games;
    let game = games.get(&games.rules(rules.as_ref()))?;
    let library = request.library().await?;
    let (user, typed) = (request.caller().id, typed.to_owned());
    request
        .app
        .work(move || game.suggest_side(&if takes_samples { or_samples(game, library) } else { library }, user, &typed))
        .await
}

/// A side in the lobby, and afterwards whoever can be brought in.
pub async fn filling(request: Request<'_>, typed: &str) -> Suggestions {
    match request.read_battle(None, |battle| Ok((battle.settings().phase, battle.headline().rules))).await? {
        (Phase::Lobby, rules) => side(request, Some(rules), true, typed).await,
        _ => from_battle(request, CompletionKind::Reinforcement, typed).await,
    }
}

pub async fn article(request: Request<'_>, rules: Option<RulesId>, section: Section, typed: &str) -> Suggestions {
    let manuals = lookup::manuals(request, rules, section.into()).await?;
    let names = manuals.iter().flat_map(|(_, pages)| pages.suggest_with_distances(typed).take(MAX_OPTIONS));
    plain(names.sorted_by_key(|&(distance, _)| distance).map(|(_, name)| name).unique())
}

pub fn theme(request: Request<'_>, typed: &str) -> Suggestions {
    plain(ranked(request.app.themes.0.iter().map(|theme| &theme.name), typed))
}

pub fn timer(typed: &str) -> Suggestions {
    let usual = ["1 minute", "5 minutes", "1 hour", "1 day", "off"].into_iter().filter(|timer| *timer != typed);
    plain(read_timer(typed).ok().map(|_| typed).into_iter().chain(usual))
}
