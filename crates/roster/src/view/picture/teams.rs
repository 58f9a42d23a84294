//! The odds card, and a team's formation.

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::grid::Cell;
use ringside_arena::setup::{Member, Setup, Team};
use ringside_arena::tally::{Score, Tally};
use ringside_engine::Side;
use ringside_engine::odds::Odds;
use ringside_message::Markup;
use ringside_message::figures::{chance, short};
use ringside_message::picture::{Area, Drawing, Style, WIDTH, colour};
use ringside_referee::odds::{headline, range_ends};

use crate::view::odds::short_title;

const MARGIN: f64 = 20.0;

pub fn odds(setup: &Setup, odds: &Odds<Tally>) -> Drawing {
    const ROW: f64 = 54.0;
    // No number of fights proves a result certain.
    let shares = Side::BOTH.map(|side| odds.share(side).clamp(0.001, 0.999));
    let alt = Side::BOTH.into_iter().zip(setup.teams.iter().map(short_title));
    let alt = alt.map(|(side, title)| format!("{title} wins {}", headline(Markup::Plain, odds.spread(side))));
    let told = |((_, member), score): ((Side, &Member), &Score)| {
        let survives = chance(odds.mean(score.survived as f64), 0);
        format!("{} survives {survives} and deals {}", member.title(), short(odds.mean(score.damage as f64)))
    };
    let fighters = setup.members().zip(odds.collected.scores()).map(told);
    let alt = format!("An odds card. {}. {}.", alt.format(", and "), fighters.format("; "));
    let mut drawing = Drawing::new(150.0 + ROW * setup.fighters().count() as f64, alt);
    let bar = Area::new(MARGIN, MARGIN, WIDTH - 2.0 * MARGIN, 56.0);
    drawing.split_bar(bar, shares, "wins");
    let [low, high] = range_ends(odds.spread(Side(0))).map(|end| bar.x + bar.width * end / 100.0);
    let under = bar.y + bar.height + 12.0;
    drawing.line(&[(low, under - 10.0), (low, under), (high, under), (high, under - 10.0)], colour::MUTED, 3.0, false);
    let survival = 390.0;
    let damage = 590.0;
    drawing.text(survival, 124.0, "Survives", Style::muted(26.0));
    drawing.text(damage, 124.0, "Deals", Style::muted(26.0));
    let scores = odds.collected.scores();
    let most = scores.iter().map(|score| score.damage).max().unwrap_or(0).max(1) as f64;
    for (index, ((side, member), score)) in setup.members().zip(scores).enumerate() {
        let y = 138.0 + ROW * index as f64;
        let survives = odds.mean(score.survived as f64);
        drawing.token((MARGIN + 20.0, y + 21.0), 19.0, side, &(index + 1).to_string());
        drawing.name(74.0, y + 31.0, (&member.title(), index + 1), Style::bold(29.0).within(survival - 88.0));
        let bars = [
            (survival, survives, chance(survives, 0)),
            (damage, score.damage as f64 / most, short(odds.mean(score.damage as f64))),
        ];
        for (x, share, label) in bars {
            drawing.bar(Area::new(x, y, 190.0, 44.0), share, colour::of(side));
            drawing.text(x + 10.0, y + 32.0, &label, Style::plain(29.0));
        }
    }
    drawing
}

/// `cells` are its members' starting cells as Team 1. An enemy is drawn across from it.
pub fn formation(content: &Content, team: &Team, cells: &[Cell], enemy: Option<&Team>) -> Drawing {
    let own_rows = content.tables.stage.box_rows().collect_vec();
    let enemy_cells = enemy.and_then(|enemy| enemy.cells(content, Side(1)).ok()).unwrap_or_default();
    // The enemy's box is drawn only as far back as somebody stands.
    let mirrored = own_rows.iter().rev().map(|row| row.iter().map(|cell| cell.seen_by(Side(1))).collect_vec());
    let mut rows = mirrored.skip_while(|row| row.iter().all(|cell| !enemy_cells.contains(cell))).collect_vec();
    let enemy_rows = rows.len();
    rows.extend(own_rows);
    let own = team.members.iter().zip(cells).map(|(member, &cell)| (Side(0), member.title(), cell));
    let others = enemy
        .iter()
        .flat_map(|enemy| &enemy.members)
        .zip(&enemy_cells)
        .map(|(member, &cell)| (Side(1), member.title(), cell));
    let members = (1..).zip(own.chain(others)).collect_vec();
    let told = members.iter().map(|(_, (_, name, cell))| format!("{name} at {cell}"));
    let width = (WIDTH - 2.0 * MARGIN - 30.0) / rows.first().map_or(1, Vec::len) as f64;
    let height = if enemy.is_some() { 96.0 } else { 112.0 };
    let mut drawing =
        Drawing::new(100.0 + height * rows.len() as f64, format!("The formation, facing up. {}.", told.format(", ")));
    let heading = match enemy {
        Some(enemy) if enemy.is_placed() => "The enemy, as placed",
        Some(_) => "The enemy, in a likely formation",
        None => "▲ the enemy ▲",
    };
    drawing.text(WIDTH / 2.0 + 15.0, 40.0, heading, Style::muted(28.0).centred());
    for (down, row) in rows.iter().enumerate() {
        for (across, &cell) in row.iter().enumerate() {
            let area = Area::new(MARGIN + 30.0 + width * across as f64, 58.0 + height * down as f64, width, height);
            let (x, y) = area.centre();
            let [column, number] = cell.into();
            drawing.rect(area.inset(2.0), if down < enemy_rows { colour::WALL } else { colour::PANEL });
            if across == 0 {
                drawing.text(area.x - 8.0, y + 8.0, &number.to_string(), Style::muted(22.0).right());
            }
            if down + 1 == rows.len() {
                drawing.text(x, area.y + height + 26.0, &column.to_string(), Style::muted(22.0).centred());
            }
            if let Some((number, (side, name, _))) = members.iter().find(|(_, member)| member.2 == cell) {
                drawing.token((x, y - 15.0), 26.0, *side, &number.to_string());
                drawing.name(
                    x,
                    y + 37.0,
                    (name.trim_end_matches(" ✎"), *number),
                    Style::bold(25.0).centred().within(width - 8.0),
                );
            }
        }
    }
    drawing
}
