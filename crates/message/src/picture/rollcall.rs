//! A battle without a map: each unit with its HP, and two lines about it.

use itertools::Itertools;
use ringside_engine::{Side, Vitals};

use super::{Area, Drawing, Style, WIDTH, colour};
use crate::figures::rounded_percent;
use crate::{Markup, story};

const MARGIN: f64 = 16.0;
const TOP: f64 = 62.0;
const ROW: f64 = 96.0;
/// Where the bars begin.
const MIDDLE: f64 = 400.0;

/// One unit's entry in the picture of a battle that has no map.
pub struct Row {
    pub side: Side,
    pub number: usize,
    pub name: String,
    /// A unit whose HP is hidden has no vitals.
    pub vitals: Option<Vitals>,
    /// This says how near the unit's next turn is, as a share and in words.
    pub charge: Option<(f64, String)>,
    pub is_acting: bool,
    pub notes: String,
    pub statuses: String,
}

impl Row {
    /// Writes the row as lines of text.
    pub fn lines(&self, markup: Markup) -> impl Iterator<Item = String> + use<> {
        let hp = self.vitals.map(|vitals| format!(" {}/{}", vitals.hp, vitals.max_hp)).unwrap_or_default();
        let bar =
            story::bar(markup, self.side, &markup.bold(&format!("{} {}", self.number, self.name)), self.vitals) + &hp;
        [bar, markup.text(&self.notes), markup.text(&self.statuses)].into_iter().filter(|line| !line.is_empty())
    }
}

/// Draws a picture for each frame, all as tall as the one with the most rows. `chances` go on the last.
pub fn draw(frames: Vec<(u16, Vec<Row>)>, chances: Option<&[f64]>) -> Vec<Drawing> {
    let height = TOP + ROW * frames.iter().map(|(_, rows)| rows.len()).max().unwrap_or(0) as f64 + MARGIN / 2.0;
    let frames = frames.into_iter().with_position();
    frames
        .map(|(place, (round, rows))| frame(height, round, &rows, if place.is_last { chances } else { None }))
        .collect()
}

fn frame(height: f64, round: u16, rows: &[Row], chances: Option<&[f64]>) -> Drawing {
    let hp = |row: &Row| row.vitals.map_or("? ? ?".into(), |vitals| format!("{} / {}", vitals.hp, vitals.max_hp));
    let alt_text = |row: &Row| {
        [format!("{}, HP {}", row.name, hp(row)), row.notes.clone(), row.statuses.clone()]
            .iter()
            .filter(|part| !part.is_empty())
            .join(", ")
    };
    let mut drawing = Drawing::new(height, format!("Round {round}. {}.", rows.iter().map(alt_text).format(". ")));
    drawing.text(MARGIN, 40.0, &format!("Round {round}"), Style::bold(26.0));
    let sides = (0..).map(Side).zip(chances.unwrap_or_default()).collect_vec();
    for (from_right, &(side, &chance)) in sides.iter().rev().enumerate() {
        let x = WIDTH - MARGIN - 112.0 * (from_right + 1) as f64;
        drawing.shape((x + 24.0, 31.0), 12.0, side, colour::of(side));
        drawing.text(x + 42.0, 40.0, &rounded_percent(chance, 0), Style::plain(24.0));
    }
    for (at, row) in rows.iter().enumerate() {
        let area = Area::new(MARGIN, TOP + ROW * at as f64, WIDTH - 2.0 * MARGIN, ROW - 8.0);
        let y = area.y;
        let number = row.number.to_string();
        let bars = WIDTH - MARGIN - 10.0 - MIDDLE;
        if row.is_acting {
            drawing.rect(area.inset(-3.0), colour::GOLD);
        }
        drawing.rect(area, colour::PANEL);
        if row.vitals.is_some_and(|vitals| vitals.hp == 0) {
            drawing.fallen_token((MARGIN + 28.0, y + 26.0), 19.0, row.side, &number);
        } else {
            drawing.token((MARGIN + 28.0, y + 26.0), 19.0, row.side, &number);
        }
        drawing.name(
            MARGIN + 56.0,
            y + 34.0,
            (&row.name, row.number),
            Style::bold(24.0).within(MIDDLE - MARGIN - 64.0),
        );
        let health = Area::new(MIDDLE, y + 8.0, if row.charge.is_some() { bars - 104.0 } else { bars }, 30.0);
        drawing.bar(
            health,
            row.vitals.map_or(0.0, |vitals| vitals.hp as f64 / vitals.max_hp as f64),
            colour::of(row.side),
        );
        drawing.text(health.centre().0, y + 31.0, &hp(row), Style::bold(21.0).centred());
        if let Some((share, label)) = &row.charge {
            let charge = Area::new(MIDDLE + bars - 96.0, y + 32.0, 96.0, 6.0);
            drawing.bar(charge, *share, colour::GOLD);
            drawing.text(charge.centre().0, y + 26.0, label, Style::plain(20.0).centred());
        }
        drawing.text(MARGIN + 56.0, y + 59.0, &row.notes, Style::muted(20.0).within(area.width - 64.0));
        drawing.text(MARGIN + 56.0, y + 82.0, &row.statuses, Style::plain(20.0).within(area.width - 64.0));
    }
    drawing
}
