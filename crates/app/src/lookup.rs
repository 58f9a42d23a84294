//! `/desc`, `/item`, `/class` and `/classes`, across the games' manuals.

use itertools::Itertools;
use ringside_engine::RulesId;
use ringside_engine::names::{Index, Match};
use ringside_message::Post;
use ringside_referee::plugin::{DrawPage, Lookup, Section};
use ringside_referee::{AnyGame, Refusal};

use crate::{Answer, Error, Request};

type GameManual = (&'static dyn AnyGame, Index<DrawPage>);

/// The manual of the rules that were named, or else of the battle here, or else those of all the games.
pub(crate) async fn manuals(
    request: Request<'_>,
    rules: Option<RulesId>,
    lookup: Lookup,
) -> Result<Vec<GameManual>, Error> {
    let rules = if rules.is_some() { rules } else { request.local_rules().await };
    let games = match rules {
        Some(rules) => vec![request.app.games.get(&rules)?],
        None => request.app.games.all().collect(),
    };
    // What is built in can be looked up even where there is no guild, or its file is damaged.
    let library = request.library().await.unwrap_or_default();
    let manual = move |game: &'static dyn AnyGame| Ok::<_, Refusal>((game, game.pages(&library, &lookup)?));
    Ok(request.app.work(move || games.into_iter().map(manual).try_collect()).await??)
}

/// An exact name comes before a corrected one, and among equals the earlier game's.
pub async fn look_up(
    request: Request<'_>,
    rules: Option<RulesId>,
    lookup: Lookup,
    name: &str,
) -> Result<Answer, Error> {
    let section = lookup.section;
    let manuals = manuals(request, rules, lookup).await?;
    let found = manuals.iter().map(|(_, pages)| pages.find_short(name)).filter(|found| found.value().is_some());
    if let Some(page) = found.min_by_key(|found| !matches!(found, Match::Exact(_))).and_then(|found| found.value()) {
        return Ok(Answer::public(Post::page(page)));
    }
    let likeliest = manuals.iter().find_or_first(|(_, pages)| pages.values().next().is_some());
    let (game, pages) = likeliest.expect("there is at least one game");
    Err(game.missing(section, pages.not_found(name)).into())
}

pub async fn classes(request: Request<'_>, rules: Option<RulesId>) -> Result<Answer, Error> {
    look_up(request, rules, Section::Classes.into(), "classes").await
}
