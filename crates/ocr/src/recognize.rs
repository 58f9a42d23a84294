//! Reads the characters of a line.

use image::RgbImage;
use image::imageops::{FilterType, crop_imm, resize};
use itertools::Itertools;
use ringside_engine::scan::{Rect, TextBox};

use crate::ModelError;
use crate::network::Network;

/// The model takes lines of this many pixels' height.
const HEIGHT: u32 = 48;
/// A screen's lines are read, the shortest first, until they add up to this many times their height. That is enough for
/// 25 rows of stats, and bounds the time that a page of prose takes.
const MAX_LENGTH: f32 = 340.0;
/// Starting the model costs as much as this length does.
const START_LENGTH: f32 = 0.5;
/// A picture that is higher than this many times its width is several screens, stitched together.
const SCREEN_ASPECT: f32 = 2.25;
/// The second look at a number is this much wider, so that a point and its neighbours fall on other steps of the model.
const STRETCH: f32 = 1.35;

/// The model that reads a line, with the characters that it knows.
pub struct Recognizer {
    network: Network,
    /// The model's classes in order. The first is the blank, which parts one character from the next.
    alphabet: Vec<String>,
}

impl Recognizer {
    pub fn new(network: Network) -> Result<Self, ModelError> {
        let alphabet = [""].into_iter().chain(network.metadata("character")?.lines()).chain([" "]);
        Ok(Self { alphabet: alphabet.map(String::from).collect(), network })
    }

    /// Numbers are read twice, because a lost point comes with full confidence.
    pub fn read_all(&self, picture: &RgbImage, lines: Vec<Rect>) -> Result<Vec<TextBox>, ModelError> {
        let length = |line: &Rect| START_LENGTH + line.width() / line.height().max(1.0);
        let screens = (picture.height() as f32 / picture.width() as f32 / SCREEN_ASPECT).max(1.0);
        let (mut boxes, mut spent) = (Vec::new(), 0.0);
        for area in lines.into_iter().sorted_by(|a, b| length(a).total_cmp(&length(b))) {
            if spent > screens * MAX_LENGTH {
                break;
            }
            let (text, confidence) = self.read(picture, area, 1.0)?;
            spent += length(&area);
            let mut other_reading = None;
            if text.contains(char::is_numeric) {
                let (other, _) = self.read(picture, area.grown(0.15 * area.height(), 0.0), STRETCH)?;
                other_reading = Some(other).filter(|other| *other != text);
                spent += STRETCH * length(&area);
            }
            if !text.is_empty() {
                boxes.push(TextBox { text, other_reading, confidence, area });
            }
        }
        Ok(boxes)
    }

    fn read(&self, picture: &RgbImage, area: Rect, stretch: f32) -> Result<(String, f32), ModelError> {
        // A cast saturates, and the crop keeps within the picture.
        let [left, top, right, bottom] = [area.left, area.top, area.right, area.bottom].map(|edge| edge.round() as u32);
        let line = crop_imm(picture, left, top, right - left, bottom - top).to_image();
        if line.is_empty() {
            return Ok((String::new(), 0.0));
        }
        let width = (stretch * (HEIGHT * line.width()) as f32 / line.height() as f32) as u32;
        let steps =
            self.network.run(&resize(&line, width.clamp(HEIGHT / 2, 40 * HEIGHT), HEIGHT, FilterType::CatmullRom))?;
        Ok(decode(&steps, &self.alphabet))
    }
}

/// Takes the likeliest class at each step, and a run of one class as one character. It also returns the probability of
/// the least certain character.
fn decode(steps: &[f32], alphabet: &[String]) -> (String, f32) {
    let likeliest = |step: &[f32]| step.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    let runs = steps.chunks(alphabet.len()).filter_map(likeliest).coalesce(|first, second| {
        if first.0 == second.0 { Ok((first.0, first.1.max(second.1))) } else { Err((first, second)) }
    });
    let (mut text, mut confidence) = (String::new(), 1.0_f32);
    for (class, probability) in runs {
        text += &alphabet[class];
        if !alphabet[class].trim().is_empty() {
            confidence = confidence.min(probability);
        }
    }
    (text.trim().to_owned(), confidence)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_one_character_and_a_blank_parts_two_of_a_kind() {
        let steps = [[0.1, 0.6, 0.3], [0.0, 0.9, 0.1], [0.5, 0.4, 0.1], [0.2, 0.8, 0.0], [0.2, 0.1, 0.7]];
        assert_eq!(decode(steps.as_flattened(), &["", "1", "K"].map(String::from)), ("11K".into(), 0.7));
    }
}
