//! A number as it was recognised. Only the forms that the game's screens print are taken, so that a misread one is
//! rather lost than believed.

use std::sync::LazyLock;

use regex::Regex;
use ringside_arena::stat::{Notation, Pair};
use ringside_engine::names::identity;

use crate::paste;

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is sound")
}

/// In small print, a comma, a point and a gap are taken for each other. The digits that follow say which it is.
static MARK: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?<before>\d)(?: ?[.,] ?| )(?<after>\d)"));
static GROUPED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[1-9][0-9]{0,2}(\.[0-9]{3})+$"));
static WHOLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(0|[1-9][0-9]{0,11})$"));
static SHORTENED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[1-9][0-9]{0,3}(\.[0-9]{1,2})?[KMB万亿]$"));
static PERCENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(0|[1-9][0-9]{0,3})(\.[0-9]{1,2})?%$"));

fn points(text: &str) -> Option<String> {
    if GROUPED.is_match(text) {
        return Some(text.replace('.', ","));
    }
    (WHOLE.is_match(text) || SHORTENED.is_match(text)).then(|| text.to_owned())
}

/// Returns the number as the paste reader takes it, or `None` if no screen would print it.
pub fn tidy(text: &str, notation: Notation) -> Option<String> {
    let text = MARK.replace_all(&identity(text), "$before.$after").replace(' ', "").to_uppercase();
    let percent = |text: &str| PERCENT.is_match(text).then(|| text.to_owned());
    match (notation, text.split_once('+')) {
        (Notation::Points, _) => points(&text),
        (Notation::Both, Some((share, flat))) => Some(format!("{} + {}", percent(share)?, points(flat)?)),
        _ => percent(&text),
    }
}

/// What a tidy number stands for.
pub fn amount(tidy: &str) -> Option<Pair> {
    paste::value(tidy, if tidy.contains('%') { Notation::Both } else { Notation::Points }).ok()
}

/// Whether two values can be the same one, as `543K` and `543,642` can.
pub fn agree(first: &str, second: &str) -> bool {
    let is_short = |text: &str| text.ends_with(char::is_alphabetic);
    let is_near = |(a, b): (Pair, Pair)| {
        let leeway = if is_short(first) == is_short(second) { 0.0 } else { 0.01 };
        a.share == b.share && (a.flat - b.flat).abs() <= leeway * a.flat.max(b.flat)
    };
    first == second || amount(first).zip(amount(second)).is_some_and(is_near)
}
