//! A picture's text as words and numbers, and which number stands by which words. It assumes only that lines are level,
//! and that a value is to the right of its label or else under it.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use ringside_engine::scan::{Rect, Scan, TextBox};

/// An icon reads as one character, and less surely than this.
const ICON_CONFIDENCE: f32 = 0.9;
/// Boxes on a line are one phrase across a gap of up to this many times their height.
const WORD_GAP: f32 = 0.4;
/// A value under its label begins within this many times the label's height.
const LINE_GAP: f32 = 1.2;

/// Where a label runs into its number, as in `ATK354K`, `Lv.120` or `攻击35万`.
static JOINT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?<label>(?:[A-Za-z]{2}|[\p{Han}--[万亿]])[.:：]?)(?<digit>\d)").expect("the pattern is sound")
});

/// A run of words, or one value.
#[derive(Debug)]
pub struct Piece {
    pub text: String,
    pub is_number: bool,
    /// What the second look made of a number.
    pub second_look: String,
    pub confidence: f32,
    pub area: Rect,
    /// Its line's number, from the top.
    pub line: usize,
}

/// A picture's pieces, line by line and from left to right.
pub fn pieces(scan: &Scan) -> Vec<Piece> {
    let is_text = |found: &&TextBox| found.text.chars().count() > 1 || found.confidence >= ICON_CONFIDENCE;
    let mut lines: Vec<Vec<&TextBox>> = Vec::new();
    for found in scan.boxes.iter().filter(is_text).sorted_by(|a, b| a.area.middle().total_cmp(&b.area.middle())) {
        let is_level = |first: &TextBox| {
            found.area.middle() - first.area.middle() < found.area.height().max(first.area.height()) / 2.0
        };
        match lines.last_mut() {
            Some(line) if is_level(line[0]) => line.push(found),
            _ => lines.push(vec![found]),
        }
    }
    // Text that reaches the picture's side may have been cropped.
    let doubted_at_side = |found: &TextBox| TextBox {
        confidence: if found.area.right >= scan.width as f32 { 0.0 } else { found.confidence },
        ..found.clone()
    };
    let phrases = |(number, line): (usize, Vec<&TextBox>)| {
        let boxes = line.into_iter().map(doubted_at_side).sorted_by(|a, b| a.area.left.total_cmp(&b.area.left));
        let mut phrases = Vec::<TextBox>::new();
        for found in boxes {
            match phrases.last_mut().filter(|last| is_near(last, &found)) {
                Some(last) => *last = join(last, &found),
                None => phrases.push(found),
            }
        }
        phrases.into_iter().flat_map(move |phrase| split(&phrase, number))
    };
    lines.into_iter().enumerate().flat_map(phrases).collect()
}

fn second_look(found: &TextBox) -> &str {
    found.other_reading.as_deref().unwrap_or(&found.text)
}

fn is_near(left: &TextBox, right: &TextBox) -> bool {
    right.area.left - left.area.right <= WORD_GAP * left.area.height().min(right.area.height())
}

fn join(left: &TextBox, right: &TextBox) -> TextBox {
    TextBox {
        text: format!("{} {}", left.text, right.text),
        other_reading: Some(format!("{} {}", second_look(left), second_look(right))),
        confidence: left.confidence.min(right.confidence),
        area: left.area.union(right.area),
    }
}

/// The runs of words and of numbers in a text. A word with any digit in it is a number, however badly read.
fn runs(text: &str) -> Vec<(bool, String)> {
    let text = JOINT.replace_all(text, "$label $digit");
    let is_number =
        |word: &&str| word.contains(|c: char| c.is_ascii_digit()) || ["+", "%", "K", "M", "万", "亿"].contains(word);
    let runs = text.split_whitespace().chunk_by(is_number);
    runs.into_iter().map(|(is_number, mut words)| (is_number, words.join(" "))).collect()
}

/// Each piece gets a part of the phrase's width by its share of the characters.
fn split(phrase: &TextBox, line: usize) -> Vec<Piece> {
    let (own, other) = (runs(&phrase.text), runs(second_look(phrase)));
    let letter = phrase.area.width() / own.iter().map(|(_, text)| text.chars().count()).sum::<usize>() as f32;
    let mut other_numbers = other.into_iter().filter_map(|(is_number, text)| is_number.then_some(text));
    let mut left = phrase.area.left;
    let piece = |(is_number, text): (bool, String)| {
        let area = Rect { left, right: left + letter * text.chars().count() as f32, ..phrase.area };
        left = area.right;
        let second_look = if is_number { other_numbers.next().unwrap_or_default() } else { String::new() };
        Piece { text, is_number, second_look, confidence: phrase.confidence, area, line }
    };
    own.into_iter().map(piece).collect()
}

/// Pairs each label with its value, as places among the pieces. `labels` are places too.
pub fn pair(pieces: &[Piece], labels: &[usize]) -> Vec<(usize, usize)> {
    let beside = |label: usize| {
        pieces.get(label + 1).filter(|next| next.is_number && next.line == pieces[label].line).map(|_| label + 1)
    };
    let taken = labels.iter().filter_map(|&label| beside(label)).collect_vec();
    let under = |label: usize| {
        let Piece { area, line, .. } = pieces[label];
        let is_under = |other: &Piece| {
            other.line > line
                && other.area.top - area.bottom < LINE_GAP * area.height()
                && other.area.left < area.right
                && other.area.right > area.left
        };
        pieces.iter().position(is_under).filter(|&place| pieces[place].is_number && !taken.contains(&place))
    };
    labels.iter().filter_map(|&label| Some((label, beside(label).or_else(|| under(label))?))).collect()
}
