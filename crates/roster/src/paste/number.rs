//! A stat's value as players write it: `1.6M`, `27,1 %`, `30.5% + 12,000`.

use std::sync::LazyLock;

use regex::Regex;
use ringside_arena::stat::{MAX_POINTS, MAX_SHARE, Notation, Pair};
use ringside_referee::typed::{self, NUMBER, NumberError};

static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"(?i)^[\s,;|]*(\+?{NUMBER}(?:\s*\(?\s*\+\s*{NUMBER}\)?)?)")).expect("a valid pattern")
});

/// Splits off the values that some text begins with, and returns them with the rest.
pub fn leading_values(mut text: &str) -> (Vec<&str>, &str) {
    let mut values = Vec::new();
    while let Some(found) = VALUE.captures(text) {
        values.push(found.get(1).map_or("", |value| value.as_str()));
        text = &text[found[0].len()..];
    }
    (values, text.trim_matches(|c: char| c.is_whitespace() || ",;|.".contains(c)))
}

pub fn value(text: &str, notation: Notation) -> Result<Pair, NumberError> {
    let text = text.trim_start_matches('+');
    match (notation, text.split_once('+')) {
        (Notation::Points, None) => points(text).map(Pair::flat),
        (Notation::Percent | Notation::Both, None) => typed::share(text, MAX_SHARE).map(Pair::share),
        (Notation::Both, Some((percent, flat))) => {
            let brackets = |c: char| c.is_whitespace() || "()".contains(c);
            Ok(Pair {
                share: typed::share(percent.trim_matches(brackets), MAX_SHARE)?,
                flat: points(flat.trim_matches(brackets))?,
            })
        }
        (_, Some(_)) => Err(NumberError::Unreadable(text.into())),
    }
}

/// Reads `1.2M` as a flat number, or `50%` as a share.
pub fn number_or_share(text: &str) -> Result<Pair, NumberError> {
    value(text, if text.trim_end().ends_with('%') { Notation::Percent } else { Notation::Points })
}

pub fn points(text: &str) -> Result<f64, NumberError> {
    typed::points(text, MAX_POINTS)
}
