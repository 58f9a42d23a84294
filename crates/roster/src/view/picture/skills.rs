//! The damage dealt and taken, the healing and the shields of an average fight, by fighter and skill.

use std::cmp::Reverse;

use itertools::Itertools;
use ringside_arena::details::{Details, Measure};
use ringside_arena::event::UnitId;
use ringside_arena::setup::Setup;
use ringside_engine::Side;
use ringside_engine::odds::Odds;
use ringside_message::figures::short;
use ringside_message::picture::{Area, Drawing, Style, WIDTH, colour};

const MARGIN: f64 = 20.0;
const HEADING: f64 = 64.0;
const ROW: f64 = 50.0;
/// Each section's heading, and how many rows each side has in it.
const SECTIONS: [(Measure, &str, usize); 4] = [
    (Measure::Dealt, "Damage dealt in an average fight", 3),
    (Measure::Taken, "Damage taken, and from what", 2),
    (Measure::Healed, "Healing", 1),
    (Measure::Shielded, "Shields", 1),
];

struct Row<'a> {
    side: Side,
    number: usize,
    name: &'a str,
    skill: &'a str,
    amount: f64,
}

pub fn draw(setup: &Setup, odds: &Odds<Details>) -> Drawing {
    let rows = |measure, most| {
        let of_side = |side| {
            let fighters = (0..).map(UnitId).zip(setup.fighters()).filter(|&(_, (own, _))| own == side);
            let skills = fighters.flat_map(|(unit, (_, fighter))| {
                odds.collected.skills(unit, measure).map(move |(skill, amount)| (amount, unit, &fighter.name, skill))
            });
            let largest = skills.sorted_by_key(|&(amount, ..)| Reverse(amount)).take(most);
            largest.map(move |(amount, unit, name, skill)| Row {
                side,
                number: unit.index() + 1,
                name,
                skill,
                amount: odds.mean(amount as f64),
            })
        };
        Side::BOTH.into_iter().flat_map(of_side).collect_vec()
    };
    let sections = SECTIONS.map(|(measure, heading, most)| (heading, rows(measure, most)));
    let sections = sections.into_iter().filter(|(_, rows)| !rows.is_empty()).collect_vec();
    let told = |row: &Row| format!("{}, {} {}", row.name, row.skill, short(row.amount));
    let alt =
        sections.iter().map(|(heading, rows)| format!("{heading}: {}.", rows.iter().map(told).format("; "))).join(" ");
    let height: f64 = sections.iter().map(|(_, rows)| HEADING + ROW * rows.len() as f64).sum();
    let mut drawing = Drawing::new(height + MARGIN, if alt.is_empty() { "Nobody does anything.".into() } else { alt });
    let most = sections.iter().flat_map(|(_, rows)| rows).map(|row| row.amount).fold(1.0, f64::max);
    let mut y = 0.0;
    for (heading, rows) in &sections {
        drawing.text(MARGIN, y + 48.0, heading, Style::bold(30.0));
        y += HEADING;
        for row in rows {
            let bar = Area::new(MARGIN + 44.0, y + 3.0, WIDTH - 2.0 * MARGIN - 44.0, ROW - 6.0);
            drawing.shape((MARGIN + 16.0, y + ROW / 2.0), 15.0, row.side, colour::of(row.side));
            drawing.bar(bar, row.amount / most, colour::of(row.side));
            drawing.name(bar.x + 10.0, y + 35.0, (row.name, row.number), Style::bold(28.0).within(236.0));
            drawing.text(bar.x + 256.0, y + 35.0, row.skill, Style::plain(28.0).within(340.0));
            drawing.text(WIDTH - MARGIN - 10.0, y + 35.0, &short(row.amount), Style::bold(28.0).right());
            y += ROW;
        }
    }
    drawing
}
