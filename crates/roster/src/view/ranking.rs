//! The roster as a leaderboard, a page at a time.

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_message::figures::{ago, counted};
use ringside_message::{Button, Page, Post, Route};

use super::sheet::rating;
use crate::roster::Roster;
use crate::roster::ranking::{Ranking, SortKey};
use crate::route::RosterRoute;

const ROWS: usize = 15;

/// Returns a page, counted from 0, and the buttons that turn it.
pub fn page(content: &Content, roster: &Roster, ranking: &Ranking, number: usize) -> (Post, Vec<Button>) {
    let fighters = roster.ranked(content, ranking);
    let pages = fighters.len().div_ceil(ROWS).max(1);
    let number = number.min(pages - 1);
    let rows = (1..).zip(&fighters).skip(number * ROWS).take(ROWS).collect_vec();
    let post = Post::page(|markup| {
        let whose = ranking.rivals.map_or("Roster", |rivals| if rivals { "Rivals" } else { "Our players" });
        let class = ranking.class.as_ref().map(|class| format!(" of the {class} line")).unwrap_or_default();
        let mut page = Page::new(format!("{whose}: {}{class}", counted(fighters.len() as u64, "fighter")));
        for (place, fighter) in &rows {
            let facts = [
                Some(markup.text(&rating(content, fighter))),
                Some(format!("Lv {} {}", fighter.level, fighter.class)),
                (fighter.listing.is_rival && ranking.rivals.is_none()).then(|| "rival".to_owned()),
                (ranking.by == SortKey::Age).then(|| ago(roster.age(&fighter.name))),
            ];
            let place = markup.mono(&format!("{place:>2}"));
            let name = markup.bold(&fighter.title());
            page.line(format!("{place} {name} {}", facts.into_iter().flatten().format(" · ")));
        }
        if roster.fighters.is_empty() {
            page.line("Nobody yet. `/roster template` hands out a blank sheet, and `/roster add` takes it filled in.");
        } else if fighters.is_empty() {
            page.line("Nobody fits that.");
        }
        let notes = [
            (pages > 1).then(|| format!("Page {} of {pages}", number + 1)),
            rows.iter().any(|(_, fighter)| fighter.is_estimated()).then(|| "≈ is estimated".to_owned()),
            (rows.iter().any(|(_, fighter)| fighter.listing.rating.is_none()))
                .then(|| "~ is worked out from the stats, for want of a Rating line".to_owned()),
        ];
        page.footer = notes.into_iter().flatten().join(" · ");
        page
    });
    let turn = |to, label: &str| RosterRoute::List(ranking.clone(), to).button(label);
    let mut buttons = Vec::new();
    if number > 0 {
        buttons.push(turn(number - 1, "◀ Previous"));
    }
    if number + 1 < pages {
        buttons.push(turn(number + 1, "Next ▶"));
    }
    (post, buttons)
}
