//! Numbers as players write them: `1.6M`, `1.234.567`, `27,1 %`.

use std::sync::LazyLock;

use regex::Regex;
use ringside_engine::Vitals;

use super::{Dice, quoted};

/// A referee's figure for HP is at most this many points, or this many times the unit's max HP.
const MAX_HP: f64 = 1e12;
const MAX_HP_SHARE: f64 = 100.0;

/// The words that may follow a number, with the power of ten that each stands for. Chinese and Korean count in ten
/// thousands, which players also write as `w`.
const UNITS: [(&[&str], i8); 5] = [
    (&["k", "thousand", "千", "천"], 3),
    (&["w", "万", "萬", "만"], 4),
    (&["m", "kk", "mil", "mill", "mio", "mln", "million", "millions"], 6),
    (&["亿", "億", "억"], 8),
    (&["b", "bn", "billion"], 9),
];

/// A sign, digits and a unit. A space belongs to the digits only before a group of three.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([-−]?)([0-9]+(?:[.,'’][0-9]+| [0-9]{3})*)\s?(%|[eE]\+[0-9]{1,2}|\p{L}*)$").expect("a valid pattern")
});

/// The power of ten that a word such as `K` or `万` stands for, or a spreadsheet's `E+06`.
pub fn unit_exponent(unit: &str) -> Option<i8> {
    let listed = UNITS.iter().find(|(words, _)| words.iter().any(|word| word.eq_ignore_ascii_case(unit)));
    listed.map(|&(_, exponent)| exponent).or_else(|| unit.strip_prefix("e+")?.parse().ok())
}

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

/// A plain number of at most `most`, rounded to a whole one.
pub fn points(text: &str, most: f64) -> Result<f64, NumberError> {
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
    assemble(text, whole, fraction, unit_exponent(&unit).unwrap_or(0), most).map(f64::round)
}

/// A percentage, as a share of at most `most`.
pub fn share(text: &str, most: f64) -> Result<f64, NumberError> {
    let (digits, unit) = parts(text)?;
    let (whole, fraction) = split_fraction(digits);
    let share = assemble(text, whole, fraction, -2, most)?;
    // A bare 0.4 may be 40% or 0.4%, and a bare 12,000 is probably the flat part.
    let plain = share == 0.0 || ((0.03..10.0).contains(&share) && fraction.len() < 3);
    if unit == "%" || (unit.is_empty() && plain) { Ok(share) } else { Err(NumberError::NoPercentSign(text.into())) }
}

/// The HP that `1.2M`, `50%` or a roll of `2d6` stands for. With a sign, it is a change.
pub fn typed_hp(vitals: Vitals, text: &str) -> Result<u64, NumberError> {
    let now = vitals.hp as f64;
    let most = vitals.max_hp as f64;
    let text = text.trim();
    let figure = text.trim_start_matches(['+', '-', '−']);
    let size = match Dice::read(figure) {
        Ok(dice) => dice.roll().total.max(0) as f64,
        Err(_) if figure.ends_with('%') => (share(figure, MAX_HP_SHARE)? * most).ceil(),
        Err(_) => points(figure, MAX_HP)?,
    };
    let hp = match text.chars().next() {
        Some('+') => (now + size).min(most),
        Some('-' | '−') => (now - size).max(0.0),
        _ => size,
    };
    Ok(hp as u64)
}

fn parts(text: &str) -> Result<(&str, String), NumberError> {
    let found = NUMBER.captures(text.trim()).ok_or_else(|| NumberError::Unreadable(text.into()))?;
    if !found[1].is_empty() {
        return Err(NumberError::OutOfRange(text.into()));
    }
    let part = |index| found.get(index).map_or("", |part| part.as_str());
    let unit = part(3).to_lowercase();
    if !(unit.is_empty() || unit == "%" || unit_exponent(&unit).is_some()) {
        return Err(NumberError::Unreadable(text.into()));
    }
    Ok((part(2), unit))
}

/// Splits a number at its last point or comma.
fn split_fraction(digits: &str) -> (&str, &str) {
    digits.rsplit_once(['.', ',']).filter(|(_, last)| last.bytes().all(|c| c.is_ascii_digit())).unwrap_or((digits, ""))
}

/// Goes through decimal text, so that 40.37% is exactly the 0.4037 of a roster export.
fn assemble(text: &str, whole: &str, fraction: &str, exponent: i8, most: f64) -> Result<f64, NumberError> {
    let groups: Vec<_> = whole.split(|c: char| !c.is_numeric()).collect();
    let grouped = groups.len() == 1 || (groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3));
    let number = match format!("{}.{fraction}0e{exponent}", groups.concat()).parse::<f64>() {
        Ok(number) if grouped => number,
        _ => return Err(NumberError::Unreadable(text.into())),
    };
    if number <= most { Ok(number) } else { Err(NumberError::OutOfRange(text.into())) }
}
