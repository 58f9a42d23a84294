//! A guild's past battles.

use super::figures::counted;
use super::{Markup, Page};
use crate::store::Headline;

pub fn page(markup: Markup, battles: &[Headline]) -> Page {
    let mut page = Page::new("Latest battles");
    for Headline { id, fought_at, teams, outcome } in battles {
        let [first, second] = teams.each_ref().map(|team| markup.text(team));
        let result = match outcome.map(|outcome| (outcome.winner, counted(outcome.rounds, "round"))) {
            None => format!("{first} against {second}, still being told"),
            Some((None, rounds)) => format!("{first} drew with {second} in {rounds}"),
            Some((Some(side), rounds)) => {
                format!("{} beat {} in {rounds}", markup.bold(&teams[side.index()]), [second, first][side.index()])
            }
        };
        page.line(format!("{} {result} · <t:{fought_at}:R>", markup.mono(&format!("#{}", id.0))));
    }
    if battles.is_empty() {
        page.line("None yet. `/battle watch` starts one.");
    } else {
        page.footer = "/battle replay shows one again.".into();
    }
    page
}
