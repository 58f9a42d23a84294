//! Each team's chance of each stage, as a table of bars. A knockout is in the order of its draw, beside its tree.

use itertools::Itertools;
use ringside_engine::Side;
use ringside_message::picture::{Area, Drawing, Style, WIDTH, colour};

use crate::bracket::{BracketForecast, Format};
use crate::view::bracket::{chance_of, stage};

const MARGIN: f64 = 16.0;
const TOP: f64 = 56.0;
const ROW: f64 = 42.0;
/// The width of one round of the tree.
const BRANCH: f64 = 12.0;

pub fn draw(outlook: &BracketForecast) -> Drawing {
    let draw = &outlook.tournament.draw;
    let is_knockout = draw.format == Format::Knockout;
    let title =
        |team: usize| format!("{} {}", draw.teams[team].title(), chance_of(outlook, team, outlook.stages.len() - 1));
    let alt = format!(
        "A table of each team's chance of each stage. For the title: {}.",
        outlook.ranking().map(title).format(", ")
    );
    let rows = if is_knockout { (0..draw.teams.len()).collect_vec() } else { outlook.ranking().collect() };
    let mut drawing = Drawing::new(TOP + ROW * rows.len() as f64 + MARGIN, alt);

    let columns = outlook.stages.len() + usize::from(outlook.mean_wins.is_some());
    let width = (504.0 / columns as f64).min(150.0);
    let left = |column: usize| WIDTH - MARGIN - width * (columns - column) as f64;
    let headings = outlook.stages.iter().map(|&teams| stage(draw.format, teams)).chain(["Wins".into()]);
    for (column, heading) in headings.take(columns).enumerate() {
        drawing.text(left(column) + width / 2.0, TOP - 16.0, &heading, Style::muted(20.0).centred());
    }
    let indent = MARGIN + if is_knockout { BRANCH * outlook.stages.len() as f64 + 8.0 } else { 0.0 };
    for (row, &team) in rows.iter().enumerate() {
        let y = TOP + ROW * row as f64;
        let chances = &outlook.chances[team];
        let style = if chances.last() == Some(&0.0) { Style::muted(22.0) } else { Style::bold(22.0) };
        drawing.name(indent, y + 28.0, (&draw.teams[team].title(), team + 1), style.within(left(0) - indent - 8.0));
        for (column, &chance) in chances.iter().enumerate() {
            let area = Area::new(left(column), y, width, ROW).inset(3.0);
            drawing.bar(area, chance, colour::of(Side(0)));
            let style = if chance == 0.0 { Style::muted(21.0) } else { Style::plain(21.0) };
            drawing.text(area.centre().0, y + 28.0, &chance_of(outlook, team, column), style.centred());
        }
        if let Some(wins) = &outlook.mean_wins {
            drawing.text(
                left(columns - 1) + width / 2.0,
                y + 28.0,
                &format!("{:.1}", wins[team]),
                Style::plain(21.0).centred(),
            );
        }
    }
    if is_knockout {
        tree(
            &mut drawing,
            indent - 8.0,
            draw.lines().map(|team| team.map(|team| TOP + ROW * (team as f64 + 0.5))).collect(),
        );
    }
    drawing
}

/// Joins each two neighbours, round after round, from `x` leftward. A bye has no height.
fn tree(drawing: &mut Drawing, mut x: f64, mut heights: Vec<Option<f64>>) {
    while heights.len() > 1 {
        let mut join = |pair: &[Option<f64>]| {
            let (top, bottom) = pair.iter().flatten().copied().minmax().into_option()?;
            drawing.line(&[(x, top), (x - BRANCH, top), (x - BRANCH, bottom), (x, bottom)], colour::MUTED, 2.0, false);
            Some(top.midpoint(bottom))
        };
        heights = heights.chunks(2).map(&mut join).collect();
        x -= BRANCH;
    }
}
