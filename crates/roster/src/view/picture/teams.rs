//! The odds card, and a team's formation.

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::grid::Cell;
use ringside_arena::setup::{Setup, Team};
use ringside_arena::tally::Tally;
use ringside_engine::Side;
use ringside_engine::odds::Odds;
use ringside_message::Markup;
use ringside_message::figures::{chance, short};
use ringside_message::picture::{Area, Drawing, Style, WIDTH, colour};
use ringside_referee::odds::{headline, range_ends};

use crate::view::odds::titles;

const MARGIN: f64 = 20.0;

pub fn odds(setup: &Setup, odds: &Odds<Tally>) -> Drawing {
    const ROW: f64 = 50.0;
    // No number of fights proves a result certain.
    let shares = Side::BOTH.map(|side| odds.share(side).clamp(0.001, 0.999));
    let alt = Side::BOTH.into_iter().zip(titles(setup));
    let alt = alt.map(|(side, title)| format!("{title} wins {}", headline(Markup::Plain, odds.spread(side))));
    let alt = format!("An odds card. {}. Each fighter's survival and damage follow as bars.", alt.format(", and "));
    let mut drawing = Drawing::new(150.0 + ROW * setup.fighters().count() as f64, alt);
    let bar = Area::new(MARGIN, MARGIN, WIDTH - 2.0 * MARGIN, 56.0);
    drawing.split_bar(bar, shares, "wins");
    let [low, high] = range_ends(odds.spread(Side(0))).map(|end| bar.x + bar.width * end / 100.0);
    let under = bar.y + bar.height + 12.0;
    drawing.line(&[(low, under - 10.0), (low, under), (high, under), (high, under - 10.0)], colour::MUTED, 3.0, false);
    let survival = 330.0;
    let damage = 565.0;
    drawing.text(survival, 124.0, "Survives", Style::muted(22.0));
    drawing.text(damage, 124.0, "Deals", Style::muted(22.0));
    let scores = odds.collected.scores();
    let most = scores.iter().map(|score| score.damage).max().unwrap_or(0).max(1) as f64;
    for (index, ((side, member), score)) in setup.members().zip(scores).enumerate() {
        let y = 138.0 + ROW * index as f64;
        let survives = odds.mean(score.survived as f64);
        drawing.token((MARGIN + 20.0, y + 19.0), 19.0, side, &(index + 1).to_string());
        drawing.name(74.0, y + 28.0, (&member.title(), index + 1), Style::bold(24.0).within(survival - 88.0));
        let bars = [
            (survival, survives, chance(survives, 0)),
            (damage, score.damage as f64 / most, short(odds.mean(score.damage as f64))),
        ];
        for (x, share, label) in bars {
            drawing.bar(Area::new(x, y, 215.0, 38.0), share, colour::of(side));
            drawing.text(x + 10.0, y + 28.0, &label, Style::plain(24.0));
        }
    }
    drawing
}

/// `cells` are its members' starting cells as Team 1.
pub fn formation(content: &Content, team: &Team, cells: &[Cell]) -> Drawing {
    let rows = content.tables.stage.box_rows().collect_vec();
    let members =
        || (1..).zip(&team.members).zip(cells).map(|((number, member), &cell)| (number, member.title(), cell));
    let alt = format!(
        "The formation, facing up. {}.",
        members().map(|(_, name, cell)| format!("{name} at {cell}")).format(", ")
    );
    let width = (WIDTH - 2.0 * MARGIN - 30.0) / rows.first().map_or(1, Vec::len) as f64;
    let height = 112.0;
    let mut drawing = Drawing::new(100.0 + height * rows.len() as f64, alt);
    drawing.text(WIDTH / 2.0 + 15.0, 40.0, "▲ the enemy ▲", Style::muted(24.0).centred());
    for (down, row) in rows.iter().enumerate() {
        for (across, &cell) in row.iter().enumerate() {
            let area = Area::new(MARGIN + 30.0 + width * across as f64, 58.0 + height * down as f64, width, height);
            let (x, y) = area.centre();
            let [column, number] = cell.into();
            drawing.rect(area.inset(2.0), colour::PANEL);
            if across == 0 {
                drawing.text(area.x - 8.0, y + 8.0, &number.to_string(), Style::muted(20.0).right());
            }
            if down + 1 == rows.len() {
                drawing.text(x, area.y + height + 26.0, &column.to_string(), Style::muted(20.0).centred());
            }
            if let Some((number, name, _)) = members().find(|member| member.2 == cell) {
                drawing.token((x, y - 14.0), 30.0, Side(0), &number.to_string());
                drawing.name(x, y + 42.0, (&name, number), Style::bold(21.0).centred().within(width - 12.0));
            }
        }
    }
    drawing
}
