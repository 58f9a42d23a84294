//! A guild's past battles.

use itertools::Itertools;

use super::figures::counted;
use super::{Markup, Page};
use crate::store::{Headline, Listed};

/// In plain text.
pub fn result(Headline { teams, outcome, .. }: &Headline) -> String {
    let rounds = counted(outcome.map_or(0, |outcome| outcome.rounds), "round");
    let winner = outcome.and_then(|outcome| outcome.winner).map(|side| side.index());
    let mut losers = teams.iter().enumerate().filter(|&(side, _)| Some(side) != winner).map(|(_, team)| team);
    match winner.and_then(|side| teams.get(side)) {
        Some(winner) => format!("{winner} beat {} in {rounds}", losers.join(" and ")),
        None => format!("{}: no winner after {rounds}", losers.join(" vs ")),
    }
}

pub fn page(markup: Markup, battles: &[Listed]) -> Page {
    let mut page = Page::new("Latest battles");
    for Listed { id, opened_at, headline } in battles {
        page.line(format!(
            "{} {} · <t:{opened_at}:R>",
            markup.mono(&format!("#{}", id.0)),
            markup.text(&result(headline))
        ));
    }
    if battles.is_empty() {
        page.line("None has finished yet. `/battle watch` or `/battle open` starts one.");
    } else {
        page.footer = "/battle replay shows one again.".into();
    }
    page
}
