//! HP and win chance over a finished fight.

use itertools::Itertools;
use ringside_engine::Side;

use super::{Area, Drawing, Style, WIDTH, colour};
use crate::figures::rounded_percent;

/// How things stood as a round began, or at the end.
#[derive(Debug, Clone)]
pub struct Point {
    pub round: u16,
    pub health: Vec<f64>,
    pub chances: Vec<f64>,
}

/// A value for each side.
type Series = fn(&Point) -> &[f64];

/// The stretch in which a side's chance rose the most, as the index of its first point.
pub fn turning_point(points: &[Point], side: Side) -> Option<usize> {
    let rises = points.iter().tuple_windows().map(|(from, to)| to.chances[side.index()] - from.chances[side.index()]);
    let (at, rise) = rises.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
    // Less than this is within the noise of the playouts.
    (rise >= 0.1).then_some(at)
}

/// `turning` is the stretch to mark, and what to call it.
pub fn draw(points: &[Point], titles: &[String], turning: Option<(usize, &str)>) -> Drawing {
    let steps = |values: Series| {
        let each = |side: usize| points.iter().map(|point| rounded_percent(values(point)[side], 0)).join(" ");
        (0..titles.len()).map(|side| format!("side {}: {}", side + 1, each(side))).join("; ")
    };
    let alt = format!(
        "A chart over the fight. Win chance, {}. HP, {}.",
        steps(|point| &point.chances),
        steps(|point| &point.health)
    );
    let legend = 34.0 * titles.len() as f64;
    let mut drawing = Drawing::new(legend + 692.0, alt);
    for (side, title) in (0..).map(Side).zip(titles) {
        let y = 30.0 + 34.0 * f64::from(side.0);
        drawing.line(&[(20.0, y), (92.0, y)], colour::of(side), 5.0, side != Side(0));
        drawing.shape((56.0, y), 10.0, side, colour::of(side));
        drawing.name(106.0, y + 8.0, (title, side.index() + 1), Style::bold(22.0).within(WIDTH - 126.0));
    }
    let plots: [(_, Series); 2] = [("Win chance", |point| &point.chances), ("HP", |point| &point.health)];
    for ((name, values), top) in plots.into_iter().zip([legend + 62.0, legend + 382.0]) {
        drawing.text(84.0, top - 14.0, name, Style::bold(22.0));
        plot(
            &mut drawing,
            Area::new(84.0, top, WIDTH - 124.0, 230.0),
            points,
            values,
            turning.map(|turning| turning.0),
        );
    }
    drawing.text(
        WIDTH - 40.0,
        legend + 48.0,
        turning.map_or("", |turning| turning.1),
        Style::plain(20.0).right().ink(colour::GOLD),
    );
    drawing.text(WIDTH / 2.0, legend + 674.0, "at the start of each round", Style::muted(19.0).centred());
    drawing
}

fn plot(drawing: &mut Drawing, area: Area, points: &[Point], values: Series, turning: Option<usize>) {
    let (first, last) = points.iter().map(|point| f64::from(point.round)).minmax().into_option().unwrap_or_default();
    let x = |point: &Point| area.x + area.width * (f64::from(point.round) - first) / (last - first).max(1.0);
    let y = |share: f64| area.y + area.height * (1.0 - share);
    drawing.rect(area, colour::PANEL);
    if let Some([from, to, ..]) = turning.map(|at| &points[at..]) {
        drawing.rect(Area { x: x(from), width: x(to) - x(from), ..area }, colour::FAINT_GOLD);
    }
    for share in [0.0, 0.5, 1.0] {
        drawing.line(&[(area.x, y(share)), (area.x + area.width, y(share))], colour::MUTED, 1.0, false);
        drawing.text(area.x - 14.0, y(share) + 7.0, &rounded_percent(share, 0), Style::muted(19.0).right());
    }
    let every = points.len().div_ceil(12);
    for (from_end, point) in points.iter().rev().enumerate().step_by(every) {
        let label = if from_end == 0 { "end".into() } else { point.round.to_string() };
        drawing.text(x(point), area.y + area.height + 30.0, &label, Style::muted(19.0).centred());
    }
    for side in (0..points.first().map_or(0, |point| values(point).len() as u8)).map(Side) {
        let line = points.iter().map(|point| (x(point), y(values(point)[side.index()]))).collect_vec();
        drawing.line(&line, colour::of(side), 5.0, side != Side(0));
        for centre in line {
            drawing.shape(centre, 8.0, side, colour::of(side));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_turning_point_is_the_winners_steepest_rise_and_a_walkover_has_none() {
        let points = |chances: [f64; 4]| {
            chances.map(|chance| Point { round: 0, health: vec![], chances: vec![1.0 - chance, chance] })
        };
        assert_eq!(turning_point(&points([0.6, 0.1, 0.7, 1.0]), Side(1)), Some(1));
        assert_eq!(turning_point(&points([0.95, 0.97, 1.0, 1.0]), Side(1)), None);
    }
}
