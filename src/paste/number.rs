//! Numbers as players write them: `1.6M`, `1.234.567`, `27,1 %`, `30.5% + 12,000`.

use std::sync::LazyLock;

use regex::Regex;
use ringside_arena::stat::{MAX_POINTS, MAX_SHARE, Notation, Pair};

use super::quoted;

/// One number, with its unit. A space belongs to it only before a group of three digits.
const NUMBER: &str = r"(-?)(\d+(?:[.,'’]\d+| \d{3}\b)*)\s?(%|(?:thousand|million|billion|mil|[kmb])\b)?";

static ONE: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!("(?i)^{NUMBER}$")).expect("a valid pattern"));
static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"(?i)^[\s,;|]*(\+?{NUMBER}(?:\s*\(?\s*\+\s*{NUMBER}\)?)?)")).expect("a valid pattern")
});

/// Why a typed number could not be read.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum NumberError {
    #[error("{} is not a number", quoted(.0))]
    Unreadable(String),
    #[error("{} can be read in two ways; write it out in full", quoted(.0))]
    Ambiguous(String),
    #[error("{} needs its % sign", quoted(.0))]
    NoPercentSign(String),
    #[error("{} is a percentage, and this is a plain number", quoted(.0))]
    NotPoints(String),
    #[error("{} is out of range", quoted(.0))]
    OutOfRange(String),
}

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
        (Notation::Percent | Notation::Both, None) => share(text).map(Pair::share),
        (Notation::Both, Some((percent, flat))) => {
            let brackets = |c: char| c.is_whitespace() || "()".contains(c);
            Ok(Pair { share: share(percent.trim_matches(brackets))?, flat: points(flat.trim_matches(brackets))? })
        }
        (_, Some(_)) => Err(NumberError::Unreadable(text.into())),
    }
}

/// `1.2M` as a flat number, or `50%` as a share.
pub fn number_or_share(text: &str) -> Result<Pair, String> {
    let notation = if text.trim_end().ends_with('%') { Notation::Percent } else { Notation::Points };
    value(text, notation).map_err(|why| why.to_string())
}

pub fn points(text: &str) -> Result<f64, NumberError> {
    let (digits, unit) = parts(text)?;
    let (whole, fraction) = match (unit.as_str(), split_fraction(digits)) {
        ("%", _) => return Err(NumberError::NotPoints(text.into())),
        // Without a suffix, points are whole, so three digits after a mark are a group.
        ("", (_, fraction)) if fraction.len() == 3 => (digits, ""),
        ("", (_, fraction)) if fraction.bytes().any(|digit| digit != b'0') => {
            return Err(NumberError::Ambiguous(text.into()));
        }
        (_, (whole, fraction)) if fraction.len() == 3 && digits[whole.len()..].starts_with(',') => {
            return Err(NumberError::Ambiguous(text.into()));
        }
        (_, split) => split,
    };
    let exponent = match unit.as_str() {
        "" => 0,
        "k" | "thousand" => 3,
        "b" | "billion" => 9,
        _ => 6,
    };
    assemble(text, whole, fraction, exponent, MAX_POINTS).map(f64::round)
}

fn share(text: &str) -> Result<f64, NumberError> {
    let (digits, unit) = parts(text)?;
    let (whole, fraction) = split_fraction(digits);
    let share = assemble(text, whole, fraction, -2, MAX_SHARE)?;
    // A bare 0.4 may be 40% or 0.4%, and a bare 12,000 is probably the flat part.
    let plain = share == 0.0 || ((0.03..10.0).contains(&share) && fraction.len() < 3);
    if unit == "%" || (unit.is_empty() && plain) { Ok(share) } else { Err(NumberError::NoPercentSign(text.into())) }
}

fn parts(text: &str) -> Result<(&str, String), NumberError> {
    let found = ONE.captures(text.trim()).ok_or_else(|| NumberError::Unreadable(text.into()))?;
    if !found[1].is_empty() {
        return Err(NumberError::OutOfRange(text.into()));
    }
    let part = |index| found.get(index).map_or("", |part| part.as_str());
    Ok((part(2), part(3).to_lowercase()))
}

/// At the last point or comma.
fn split_fraction(digits: &str) -> (&str, &str) {
    digits.rsplit_once(['.', ',']).filter(|(_, last)| last.bytes().all(|c| c.is_ascii_digit())).unwrap_or((digits, ""))
}

/// Goes through decimal text, so that 40.37% is exactly the 0.4037 of a roster export.
fn assemble(text: &str, whole: &str, fraction: &str, exponent: i8, most: f64) -> Result<f64, NumberError> {
    let groups: Vec<_> = whole.split(|c: char| !c.is_numeric()).collect();
    let grouped = groups.len() == 1 || (groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3));
    let number = format!("{}.{fraction}0e{exponent}", groups.concat()).parse::<f64>().ok().filter(|_| grouped);
    let number = number.ok_or_else(|| NumberError::Unreadable(text.into()))?;
    if number <= most { Ok(number) } else { Err(NumberError::OutOfRange(text.into())) }
}
