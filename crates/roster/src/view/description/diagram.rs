//! A Technique's range, and the area of one aim, in characters.

use std::collections::HashSet;

use itertools::Itertools;
use ringside_arena::content::{Shape, Technique};
use ringside_arena::grid::{Heading, Offset};
use ringside_engine::Side;

/// With a space between cells, a wider drawing would wrap on a phone.
const MAX_COLUMNS: i8 = 15;

/// None if the Technique reaches no farther than its caster, or everywhere.
pub fn draw(technique: &Technique) -> Option<String> {
    if technique.aimed_hits().any(|hit| hit.area == Shape::Everywhere) {
        return None;
    }
    let range: HashSet<_> = technique.aim.range.cells().collect();
    let aim = range.iter().copied().max_by_key(|aim| (aim.y, -aim.x.abs(), aim.x))?;
    let area: HashSet<_> = technique.footprint(aim, Heading::towards(aim, Side(0), false)).collect();
    let cells = || range.iter().chain(&area).chain([&Offset::ZERO]);
    let (left, right) = cells().map(|cell| cell.x).minmax().into_option()?;
    let (bottom, top) = cells().map(|cell| cell.y).minmax().into_option()?;
    if (left, bottom) == (right, top) {
        return None;
    }
    let symbol = |cell: Offset| match cell {
        Offset::ZERO => '@',
        _ if area.contains(&cell) => {
            if cell == aim {
                'X'
            } else {
                '#'
            }
        }
        _ if cell == aim => 'x',
        _ if range.contains(&cell) => 'o',
        _ => '.',
    };
    let gap = if right - left < MAX_COLUMNS { " " } else { "" };
    let drawing = (bottom..=top).rev().map(|y| (left..=right).map(|x| symbol(Offset { x, y })).join(gap)).join("\n");
    let key = [('@', "caster"), ('o', "range"), ('x', "aim"), ('X', "aim, hit"), ('#', "hit")];
    let key =
        key.iter().filter(|(symbol, _)| drawing.contains(*symbol)).map(|(symbol, what)| format!("{symbol} {what}"));
    Some(format!("{drawing}\n\n{}", key.format("  ")))
}
