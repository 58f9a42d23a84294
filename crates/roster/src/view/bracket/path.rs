//! One team's path through a tournament.

use ringside_message::figures::{chance, rounded_percent};
use ringside_message::{Markup, Page};

use super::chance_of;
use crate::bracket::{BracketForecast, Format, Leg, Path};

pub fn page(markup: Markup, outlook: &BracketForecast, Path { team, legs }: &Path) -> Page {
    let draw = &outlook.tournament.draw;
    let mut page = Page::new("My path");
    let title = chance_of(outlook, team.index(), outlook.stages.len() - 1);
    page.line(format!("★ {} takes the title: {}", markup.bold(&draw.teams[team.index()].title()), markup.bold(&title)));
    for Leg { teams, reach, opponents } in legs {
        let round = match teams {
            None if draw.format == Format::RoundRobin => "Matches to come".to_owned(),
            None => "For third place".to_owned(),
            Some(2) => "Final".to_owned(),
            Some(4) => "Semi-final".to_owned(),
            Some(teams) => format!("Last {teams}"),
        };
        let reach = if *reach < 1.0 { format!(" (you get there {})", chance(*reach, 0)) } else { String::new() };
        page.gap();
        page.line(markup.bold(&round) + &reach);
        for &(other, meets, wins) in opponents {
            let likely = if meets < 1.0 { format!(" ({} likely)", rounded_percent(meets, 0)) } else { String::new() };
            page.line(format!(
                "{}{likely}: you win {}",
                markup.text(&draw.teams[other.index()].title()),
                markup.bold(&chance(wins, 0))
            ));
        }
    }
    if legs.is_empty() {
        page.line("It has no match left.");
    }
    page
}
