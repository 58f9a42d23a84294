//! Reads what users type in any game: names, lists and numbers.

mod dice;
mod lists;
mod numbers;

pub use dice::{Dice, DiceError, Rolled};
use itertools::Itertools;
pub use lists::{SEPARATORS, continuations, items, list_item};
pub use numbers::{NumberError, points, share, typed_hp, unit_exponent};
use std::borrow::Cow;

/// The most characters in a name that a user gives.
pub const MAX_NAME: usize = 40;

/// Decodes a file as UTF-8, or as UTF-16 if a byte order mark says so.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// A name on one line, without the marks that cannot be seen.
pub fn tidy_name(name: &str) -> String {
    let name: String = name.chars().filter(|&c| !is_invisible(c) && (c.is_whitespace() || !c.is_control())).collect();
    name.split_whitespace().join(" ")
}

/// Text without the `(edited)` that is copied along with a changed message. Spaces take its place, so that every offset
/// stays true.
pub fn without_edit_marks(text: Cow<'_, str>) -> Cow<'_, str> {
    const MARKS: [&str; 7] =
        ["(edited)", "(Bearbeitet)", "(modifié)", "(editado)", "(已编辑)", "（已编辑）", "(수정됨)"];
    match MARKS.iter().find(|mark| text.contains(*mark)) {
        Some(mark) => text.replace(mark, &" ".repeat(mark.len())).into(),
        None => text,
    }
}

/// Zero-width and direction marks, which come along when text is copied.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// The beginning of some text, in quotes, to show what a message is about.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.trim().chars().take(60).collect::<String>())
}
