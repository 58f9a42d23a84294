//! The teams' chances as a table of bars, with few enough rows and columns for a phone. A small knockout is in the order of
//! its draw, beside its tree. A large one has only its favourites, and the marked team.

use itertools::Itertools;
use ringside_engine::Side;
use ringside_message::picture::{Area, Drawing, Style, WIDTH, colour};

use crate::bracket::{BracketForecast, Entrant, Format};
use crate::view::bracket::{chance_of, stage, third_of};

pub const MAX_ROWS: usize = 16;
const MAX_STAGES: usize = 3;
const MARGIN: f64 = 16.0;
const TOP: f64 = 64.0;
const ROW: f64 = 52.0;
const COLUMN: f64 = 114.0;
/// The width of one round of the tree.
const BRANCH: f64 = 12.0;

/// A column's heading, and for each team the share of its bar and its text.
type Column = (String, Vec<(f64, String)>);

/// The stages shown are the first that is still open, and the last ones.
fn columns(outlook: &BracketForecast) -> Vec<Column> {
    let teams = || 0..outlook.chances.len();
    let count = outlook.stages.len();
    let open = (0..count).find(|&at| outlook.is_certain.iter().any(|own| !own[at])).unwrap_or(count);
    let first = open.min(count.saturating_sub(MAX_STAGES));
    let stages = [first].into_iter().chain((first + 1).max(count.saturating_sub(MAX_STAGES - 1))..count).map(|at| {
        let cells = teams().map(|team| (outlook.chances[team][at], chance_of(outlook, team, at)));
        (stage(outlook.tournament.draw.format, outlook.stages[at]), cells.collect())
    });
    let thirds = outlook.thirds.as_ref().map(|thirds| {
        ("Third".into(), teams().map(|team| (thirds[team], third_of(outlook, team).unwrap_or_default())).collect())
    });
    let wins = outlook
        .mean_wins
        .as_ref()
        .map(|wins| ("Wins".into(), wins.iter().map(|wins| (0.0, format!("{wins:.1}"))).collect()));
    stages.chain(thirds).chain(wins).collect()
}

pub fn draw(outlook: &BracketForecast, own: Option<Entrant>) -> Drawing {
    let draw = &outlook.tournament.draw;
    let own = own.map(Entrant::index);
    let has_tree = draw.format == Format::Knockout && draw.teams.len() <= MAX_ROWS;
    let ranked = outlook.ranking().enumerate().filter(|&(place, team)| place < MAX_ROWS || Some(team) == own);
    let ranked = ranked.map(|(_, team)| team).collect_vec();
    let title =
        |&team: &usize| format!("{} {}", draw.teams[team].title(), chance_of(outlook, team, outlook.stages.len() - 1));
    let alt = format!("A table of the teams' chances. For the title: {}.", ranked.iter().map(title).format(", "));
    let rows = if has_tree { (0..draw.teams.len()).collect_vec() } else { ranked };
    let mut drawing = Drawing::new(TOP + ROW * rows.len() as f64 + MARGIN, alt);

    let columns = columns(outlook);
    let left = |column: usize| WIDTH - MARGIN - COLUMN * (columns.len() - column) as f64;
    for (column, (heading, _)) in columns.iter().enumerate() {
        drawing.text(left(column) + COLUMN / 2.0, TOP - 18.0, heading, Style::muted(26.0).centred());
    }
    if rows.len() < draw.teams.len() {
        drawing.text(MARGIN, TOP - 18.0, &format!("Top {MAX_ROWS} of {}", draw.teams.len()), Style::muted(26.0));
    }
    let indent = MARGIN + if has_tree { BRANCH * outlook.stages.len() as f64 + 8.0 } else { 0.0 };
    for (row, &team) in rows.iter().enumerate() {
        let y = TOP + ROW * row as f64;
        let is_out = outlook.is_certain[team].last() == Some(&true) && outlook.chances[team].last() == Some(&0.0);
        let (mut name, mut style) =
            (draw.teams[team].title(), if is_out { Style::muted(29.0) } else { Style::bold(29.0) });
        if Some(team) == own {
            drawing.rect(Area::new(indent - 6.0, y, WIDTH - indent, ROW), colour::FAINT_GOLD);
            (name, style) = (format!("★ {name}"), style.ink(colour::GOLD));
        }
        drawing.name(indent, y + 36.0, (&name, team + 1), style.within(left(0) - indent - 8.0));
        for (column, (_, cells)) in columns.iter().enumerate() {
            let (area, (share, text)) = (Area::new(left(column), y, COLUMN, ROW).inset(4.0), &cells[team]);
            drawing.bar(area, *share, colour::of(Side(0)));
            let style = if is_out && *share == 0.0 { Style::muted(29.0) } else { Style::plain(29.0) };
            drawing.text(area.centre().0, y + 36.0, text, style.centred());
        }
    }
    if has_tree {
        let heights = draw.lines().map(|team| team.map(|team| TOP + ROW * (team as f64 + 0.5)));
        tree(&mut drawing, indent - 8.0, heights.collect());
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
