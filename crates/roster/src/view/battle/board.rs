//! The picture of a fight: the grid, everybody's bars and statuses, and who comes next.

use itertools::Itertools;
use ringside_arena::event::Role;
use ringside_arena::grid::{COLUMNS, Cell, ROWS};
use ringside_arena::{Field, UnitSnapshot};
use ringside_engine::Side;
use ringside_message::figures::{hp_percent, rounded_percent};
use ringside_message::picture::{Area, Drawing, Style, WIDTH, colour};

use super::BattleView;
use super::status::statuses;

const MARGIN: f64 = 20.0;
const HEADER: f64 = 64.0;
/// The most room that the grid takes, with its ruler. The fighters' cards are beside it, since a chat shrinks a tall picture.
const GRID_WIDTH: f64 = 440.0;
const GRID_HEIGHT: f64 = 624.0;
const LARGEST_CELL: f64 = 104.0;
/// A replay keeps its window until that has this many rows or columns more than it needs.
const SLACK: i8 = 2;
/// Room for the numbers of the rows and columns.
const RULER: f64 = 30.0;
const ROW: f64 = 78.0;
const STRIP_HEIGHT: f64 = 60.0;

/// The part of the board that is drawn.
#[derive(Clone, Copy)]
struct Window {
    /// The column and row of the top left cell.
    corner: [i8; 2],
    size: [i8; 2],
    cell: f64,
}

impl Window {
    /// Returns the smallest window that holds all who are standing, with a cell to spare where the board has one.
    fn around(view: &BattleView) -> Self {
        let span = |axis: usize, last: i8| {
            let (low, high) = standing_cells(view).map(|cell| cell[axis]).minmax().into_option().unwrap_or((1, 1));
            ((low - 1).max(1), (high + 1).min(last))
        };
        let ((left, right), (bottom, top)) = (span(0, COLUMNS), span(1, ROWS));
        let size = [right - left + 1, top - bottom + 1];
        let cell = ((GRID_WIDTH - RULER) / f64::from(size[0])).min((GRID_HEIGHT - RULER) / f64::from(size[1]));
        Self { corner: [left, top], size, cell: cell.min(LARGEST_CELL).floor() }
    }

    /// The window for the next frame of a replay, which moves only when it has to.
    fn follow(self, view: &BattleView) -> Self {
        let tight = Self::around(view);
        let is_snug = self.size.iter().zip(tight.size).all(|(own, needed)| own - needed <= SLACK);
        if is_snug && standing_cells(view).all(|cell| self.area(cell).is_some()) { self } else { tight }
    }

    fn height(&self) -> f64 {
        f64::from(self.size[1]) * self.cell + RULER
    }

    fn area(&self, [column, row]: [i8; 2]) -> Option<Area> {
        let across = column - self.corner[0];
        let down = self.corner[1] - row;
        let left = MARGIN / 2.0 + (GRID_WIDTH + RULER - f64::from(self.size[0]) * self.cell) / 2.0;
        let (x, y) = (left + f64::from(across) * self.cell, HEADER + f64::from(down) * self.cell);
        ((0..self.size[0]).contains(&across) && (0..self.size[1]).contains(&down))
            .then(|| Area::new(x, y, self.cell, self.cell))
    }
}

fn standing_cells<'a>(view: &'a BattleView) -> impl Iterator<Item = [i8; 2]> + 'a {
    view.snapshot.units.iter().filter(|unit| unit.vitals.hp > 0).map(|unit| unit.cell.into())
}

/// The frames of a replay are all as tall as the tallest.
pub(super) fn draw(views: &[BattleView], chances: Option<&[f64]>) -> Vec<Drawing> {
    let mut windows: Vec<Window> = Vec::new();
    for view in views {
        windows.push(windows.last().map_or_else(|| Window::around(view), |last| last.follow(view)));
    }
    let grid_height = windows.iter().map(Window::height).fold(0.0, f64::max);
    views.iter().zip(&windows).map(|(view, window)| view.board(window, grid_height, chances)).collect()
}

impl BattleView<'_> {
    fn board(&self, window: &Window, grid_height: f64, chances: Option<&[f64]>) -> Drawing {
        let cards = self.cards();
        let grid_height = if self.snapshot.field.is_some() { grid_height } else { 0.0 };
        let bottom = cards.iter().map(|(area, _)| area.y + ROW).fold(HEADER + grid_height, f64::max);
        let mut drawing =
            Drawing::new(bottom + STRIP_HEIGHT + if chances.is_some() { STRIP_HEIGHT } else { 0.0 }, self.alt(chances));
        drawing.text(MARGIN, 42.0, &format!("Round {}", self.snapshot.round), Style::bold(30.0));
        if let Some(field) = &self.snapshot.field {
            self.grid(&mut drawing, window, field);
        }
        for (area, unit) in cards {
            self.card(&mut drawing, area, unit);
        }
        let coming = self.snapshot.acting.iter().chain(&self.snapshot.order).filter_map(|&id| self.snapshot.unit(id));
        for (place, unit) in (0..).zip(coming) {
            if place == 0 {
                drawing.text(MARGIN, bottom + 36.0, "Turns", Style::muted(22.0));
            }
            self.token(&mut drawing, (128.0 + f64::from(place) * 60.0, bottom + 28.0), 22.0, unit, place == 0);
        }
        if let Some(&[first, second]) = chances {
            drawing.split_bar(
                Area::new(MARGIN, bottom + STRIP_HEIGHT + 4.0, WIDTH - 2.0 * MARGIN, 40.0),
                [first, second],
                "win chance",
            );
        }
        drawing
    }

    /// Where each fighter's card goes: in one column beside the grid, or else in a column for each side.
    fn cards(&self) -> Vec<(Area, &UnitSnapshot)> {
        let fighters =
            |side| self.snapshot.units.iter().filter(move |unit| unit.role == Role::Fighter && unit.side == side);
        let area = |x: f64, width: f64, row: u8| Area::new(x, HEADER + f64::from(row) * ROW, width, ROW);
        if self.snapshot.field.is_some() {
            let x = GRID_WIDTH + MARGIN;
            let all = Side::BOTH.into_iter().flat_map(fighters);
            return (0..).zip(all).map(|(row, unit)| (area(x, WIDTH - MARGIN - x, row), unit)).collect();
        }
        let column = |side: Side| {
            let x = MARGIN + f64::from(side.0) * (WIDTH - MARGIN) / 2.0;
            (0..).zip(fighters(side)).map(move |(row, unit)| (area(x, (WIDTH - 3.0 * MARGIN) / 2.0, row), unit))
        };
        Side::BOTH.into_iter().flat_map(column).collect()
    }

    fn alt(&self, chances: Option<&[f64]>) -> String {
        let units = self.snapshot.units.iter().map(|unit| {
            let cell = if self.snapshot.field.is_some() { format!(" at {}", unit.cell) } else { String::new() };
            format!("{} {}{cell}, {} HP", Self::number(unit.id), self.name(unit.id), hp_percent(unit.vitals))
        });
        let chance = chances.map(|chances| format!(" Side 1's win chance is {}.", rounded_percent(chances[0], 0)));
        format!("The board in round {}.{} {}.", self.snapshot.round, chance.unwrap_or_default(), units.format("; "))
    }

    fn grid(&self, drawing: &mut Drawing, window: &Window, field: &Field) {
        let area = |cell: &Cell| window.area((*cell).into());
        let columns = window.corner[0]..window.corner[0] + window.size[0];
        let rows = window.corner[1] + 1 - window.size[1]..=window.corner[1];
        for place in columns.clone().cartesian_product(rows.clone()).map(<[i8; 2]>::from) {
            let (Ok(cell), Some(area)) = (Cell::try_from(place), window.area(place)) else { continue };
            drawing.rect(area.inset(1.0), if field.walls.contains(&cell) { colour::WALL } else { colour::PANEL });
            let (x, y) = area.centre();
            if place[0] == columns.start.max(1) {
                drawing.text(area.x - 6.0, y + 6.0, &place[1].to_string(), Style::muted(21.0).right());
            }
            if place[1] == *rows.start().max(&1) {
                drawing.text(x, area.y + area.height + 21.0, &place[0].to_string(), Style::muted(21.0).centred());
            }
        }
        if let Some((skill, cells)) = &field.last_cast {
            for area in cells.iter().filter_map(area) {
                drawing.hatch(area.inset(1.0));
            }
            drawing.hatch(Area::new(WIDTH - MARGIN - 26.0, 20.0, 26.0, 26.0));
            drawing.text(WIDTH - MARGIN - 36.0, 41.0, skill, Style::plain(22.0).right().within(500.0));
        }
        for area in field.fires.iter().filter_map(area) {
            drawing.flame(area);
        }
        for area in field.spirits.iter().filter_map(area) {
            drawing.text(
                area.centre().0,
                area.centre().1 + 0.2 * window.cell,
                "✸",
                Style::bold(0.6 * window.cell).centred().ink(colour::FIRE),
            );
        }
        for (unit, area) in self.snapshot.units.iter().filter_map(|unit| Some((unit, area(&unit.cell)?))) {
            let (x, y) = area.centre();
            self.token(
                drawing,
                (x, y - 0.07 * window.cell),
                0.35 * window.cell,
                unit,
                self.snapshot.acting == Some(unit.id),
            );
            if unit.vitals.hp > 0 {
                bars(
                    drawing,
                    Area::new(area.x + 5.0, area.y + 0.83 * window.cell, window.cell - 10.0, 0.12 * window.cell),
                    unit,
                );
            }
        }
    }

    /// Draws a unit's token, which is hollow for a creature.
    fn token(&self, drawing: &mut Drawing, centre: (f64, f64), radius: f64, unit: &UnitSnapshot, is_highlighted: bool) {
        let number = Self::number(unit.id).to_string();
        if is_highlighted {
            drawing.shape(centre, radius + 4.0, unit.side, colour::INK);
        }
        match unit.role {
            _ if unit.vitals.hp == 0 => drawing.fallen_token(centre, radius, unit.side, &number),
            Role::Fighter => drawing.token(centre, radius, unit.side, &number),
            _ => drawing.hollow_token(centre, radius, unit.side, &number),
        }
    }

    fn card(&self, drawing: &mut Drawing, Area { x, y, width, .. }: Area, unit: &UnitSnapshot) {
        self.token(drawing, (x + 24.0, y + 30.0), 22.0, unit, false);
        let left = x + 58.0;
        let inner = width - 58.0;
        drawing.name(
            left,
            y + 22.0,
            (&self.name(unit.id), Self::number(unit.id)),
            Style::bold(22.0).within(inner - 64.0),
        );
        drawing.text(x + width, y + 22.0, &hp_percent(unit.vitals), Style::plain(22.0).right());
        bars(drawing, Area::new(left, y + 30.0, inner, 14.0), unit);
        let worn =
            statuses(unit).map(|(status, _)| status).unique().sorted_by_key(|status| status.starts_with('▲')).join(" ");
        drawing.text(
            left,
            y + 65.0,
            if unit.vitals.hp > 0 { &worn } else { "Fallen" },
            Style::muted(17.0).within(inner),
        );
    }
}

/// A shield is a pale strip along the top of the HP bar.
fn bars(drawing: &mut Drawing, area: Area, unit: &UnitSnapshot) {
    let share = |amount: u64| amount as f64 / unit.vitals.max_hp as f64;
    drawing.bar(area, share(unit.vitals.hp), colour::HEALTH);
    drawing.rect(Area { height: 0.45 * area.height, ..area.part(share(unit.vitals.shield)) }, colour::INK);
}
