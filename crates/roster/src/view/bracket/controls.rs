//! The menus and buttons under a saved bracket.

use itertools::Itertools;
use ringside_engine::ItemId;
use ringside_message::{MAX_OPTIONS, Menu, MenuOption, Post, Route, RouteMenu, clip};

use crate::bracket::{BracketDraw, Entrant};
use crate::route::{BracketStep, RosterRoute};

/// One of a menu's options turns its pages. The rest is an even number, so that a match's two stay together.
const PAGE: usize = MAX_OPTIONS - 1;
const TITLE_LIMIT: usize = 40;

/// The last page leads back to the first.
fn paged(
    id: ItemId,
    options: Vec<(BracketStep, String, &str)>,
    page: usize,
    turn: fn(usize) -> BracketStep,
) -> Vec<MenuOption> {
    let pages = options.len().div_ceil(PAGE).max(1);
    let page = page % pages;
    let more = (pages > 1).then(|| (turn(page + 1), format!("More ▶ (this is page {} of {pages})", page + 1), ""));
    let shown = options.into_iter().skip(page * PAGE).take(PAGE).chain(more);
    shown.map(|(step, label, detail)| [RosterRoute::Bracket(id, step).id(), label, detail.to_owned()]).collect()
}

/// The marked team's match comes first.
pub fn results(id: ItemId, draw: &BracketDraw, own: Option<Entrant>, page: usize) -> Post {
    let title = |team: Entrant| clip(&draw.teams[team.index()].title(), TITLE_LIMIT);
    let third = draw.match_for_third();
    let matches = draw.open_matches().into_iter().sorted_by_key(|pair| !own.is_some_and(|own| pair.contains(&own)));
    let options = matches.flat_map(|pair @ [team, other]| {
        let detail = if third == Some(pair) { "For third place" } else { "" };
        [pair, [other, team]].map(|[winner, loser]| {
            (BracketStep::Won(winner, loser), format!("{} beat {}", title(winner), title(loser)), detail)
        })
    });
    let options = paged(id, options.collect(), page, BracketStep::Matches);
    let menus = Vec::from_iter((!options.is_empty()).then(|| Menu::new(RouteMenu { menu: 0 }, "Who won?", options)));
    let button = |step, label: &str| RosterRoute::Bracket(id, step).button(label);
    let buttons = [
        Some(button(BracketStep::Path(None), "My path").highlighted(true)),
        draw.last_result().map(|_| button(BracketStep::TakeBack, "Take back")),
        Some(button(BracketStep::Refresh, "Refresh")),
        Some(button(BracketStep::Share, "Share")),
    ];
    Post { menus, buttons: vec![buttons.into_iter().flatten().collect()], ..Post::default() }
}

/// The same controls, while the chances are being worked out again.
pub fn updating(mut controls: Post) -> Post {
    for menu in &mut controls.menus {
        menu.prompt = "✅ Recorded. New chances are coming. Who else won?".into();
    }
    controls
}

/// The menu from which a team's path is chosen.
pub fn teams(id: ItemId, draw: &BracketDraw, page: usize) -> Menu {
    let options = draw.entrants().map(|team| (BracketStep::Path(Some(team)), draw.teams[team.index()].title(), ""));
    let options = options.sorted_by_cached_key(|(_, title, _)| title.to_lowercase()).collect();
    Menu::new(RouteMenu { menu: 0 }, "Whose path?", paged(id, options, page, BracketStep::Teams))
}
