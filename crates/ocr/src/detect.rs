//! Finds the lines of text in a picture.

use image::RgbImage;
use image::imageops::{FilterType, resize};
use ringside_engine::scan::Rect;

use crate::ModelError;
use crate::network::Network;

/// The model sees every picture at about this many pixels, which bounds its time and memory.
const PIXELS: f32 = 600_000.0;
/// Its sides are multiples of this.
const STRIDE: f32 = 32.0;
/// These three are the makers' settings. A pixel belongs to a line above the first probability, and a line counts
/// above the second. The model marks only a line's core, which the third grows back.
const PIXEL_THRESHOLD: f32 = 0.3;
const LINE_THRESHOLD: f32 = 0.5;
const GROWTH: f32 = 1.6;
const MIN_CORE: f32 = 3.0;

/// Returns their places in the picture. Lines are taken to be level.
pub fn lines(detector: &Network, picture: &RgbImage) -> Result<Vec<Rect>, ModelError> {
    let [width, height] = [picture.width(), picture.height()].map(|side| side as f32);
    let scale = (PIXELS / (width * height)).sqrt();
    let [columns, rows] = [width, height].map(|side| (side * scale / STRIDE).round().max(1.0) * STRIDE);
    let map = detector.run(&resize(picture, columns as u32, rows as u32, FilterType::Triangle))?;
    let (across, down) = (width / columns, height / rows);
    let line = |core: Rect| {
        let margin = GROWTH * core.width() * core.height() / (2.0 * (core.width() + core.height()));
        let Rect { left, top, right, bottom } = core.grown(margin, margin);
        let [left, top, right, bottom] = [left * across, top * down, right * across, bottom * down].map(f32::round);
        Rect { left, top, right, bottom }
    };
    Ok(cores(map, columns as usize).into_iter().map(line).collect())
}

/// The bounds of each patch of touching pixels that is likely to be text.
fn cores(mut map: Vec<f32>, columns: usize) -> Vec<Rect> {
    let cell = |place: usize| {
        let (left, top) = ((place % columns) as f32, (place / columns) as f32);
        Rect { left, top, right: left + 1.0, bottom: top + 1.0 }
    };
    let mut cores = Vec::new();
    for start in 0..map.len() {
        if map[start] <= PIXEL_THRESHOLD {
            continue;
        }
        let (mut bounds, mut sum, mut count) = (cell(start), 0.0, 0.0);
        let mut pending = vec![start];
        while let Some(place) = pending.pop() {
            let Some(probability) = map.get_mut(place).filter(|probability| **probability > PIXEL_THRESHOLD) else {
                continue;
            };
            sum += std::mem::take(probability);
            count += 1.0;
            bounds = bounds.union(cell(place));
            let column = place % columns;
            pending.extend((column > 0).then(|| place - 1));
            pending.extend((column + 1 < columns).then_some(place + 1));
            pending.extend(place.checked_sub(columns));
            pending.push(place + columns);
        }
        if sum / count >= LINE_THRESHOLD && bounds.width().min(bounds.height()) >= MIN_CORE {
            cores.push(bounds);
        }
    }
    cores
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_does_not_wrap_round_the_edge_and_a_faint_or_thin_one_is_no_line() {
        let rows = ["999..999", "999..999", "999..999", "........", "444.9999", "444.9999", "444....."];
        let map = rows.concat().chars().map(|c| c.to_digit(10).unwrap_or(0) as f32 / 10.0).collect();
        let patch = |left| Rect { left, top: 0.0, right: left + 3.0, bottom: 3.0 };
        assert_eq!(cores(map, 8), [patch(0.0), patch(5.0)]);
    }
}
