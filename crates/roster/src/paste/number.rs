//! A stat's value as players write it: `1.6M`, `27,1 %`, `30.5% + 12,000`.

use ringside_arena::stat::{MAX_POINTS, MAX_SHARE, Notation, Pair};
use ringside_referee::typed::{self, NumberError, unit_exponent};

use super::token::{Run, Token};

/// Written in brackets after a figure, this word says that the figure is meant, however unlikely it is.
pub const SURE: &str = "sure";
/// In Chinese and Korean a smaller part may follow one of these, as in `30万5千`.
const LARGE_UNITS: [char; 6] = ['万', '萬', '만', '亿', '億', '억'];

/// How many tokens the value that they begin with has. A `?` is a value that is not known.
pub fn value_length(tokens: &[Token]) -> Option<usize> {
    if tokens.has_mark(0, "?") {
        return Some(1);
    }
    let sign = usize::from(tokens.has_mark(0, "+-−"));
    let mut length = sign + number_length(&tokens[sign..])?;
    let bracket = usize::from(tokens.has_mark(length, "("));
    if tokens.has_mark(length + bracket, "+")
        && let Some(flat) = number_length(&tokens[length + bracket + 1..])
    {
        length += bracket + 1 + flat;
        length += usize::from(bracket == 1 && tokens.has_mark(length, ")"));
    }
    Some(length)
}

/// A number is its digits, any groups of three that follow after spaces, and its unit.
fn number_length(tokens: &[Token]) -> Option<usize> {
    let first = tokens.first().filter(|first| first.is_number())?;
    let is_group = |token: &&Token| {
        token.is_number() && token.text().split(['.', ',']).next().is_some_and(|digits| digits.len() == 3)
    };
    let has_groups = first.text().len() <= 3 && first.whole_number().is_some();
    let digits = 1 + if has_groups { tokens[1..].iter().take(4).take_while(is_group).count() } else { 0 };
    let unit = match &tokens[digits..] {
        [letter, plus, power, ..] if letter.is_one_of(&["e"]) && plus.is_mark("+") && power.is_number() => 3,
        [unit, ..] => usize::from(is_unit(unit)),
        [] => 0,
    };
    let length = digits + unit;
    let is_smaller = |next: &Token| {
        matches!(
            (tokens[length - 1].text(), next.text()),
            ("万" | "萬" | "만", "千" | "천") | ("亿" | "億" | "억", "万" | "萬" | "만")
        )
    };
    let has_large_unit = tokens[length - 1].text().starts_with(LARGE_UNITS);
    Some(match &tokens[length..] {
        [more, unit, ..] if more.is_number() && is_smaller(unit) => length + 2,
        [more, ..] if has_large_unit && more.is_number() && tokens[length - 1].touches(more) => length + 1,
        _ => length,
    })
}

pub fn is_unit(token: &Token) -> bool {
    token.is_mark("%") || token.is_word() && unit_exponent(&std::slice::from_ref(token).plain()).is_some()
}

/// A value of a paste, before it is known which stat it is of.
#[derive(Debug, Clone, Copy)]
pub struct Value<'t> {
    pub tokens: &'t [Token<'t>],
    /// The [`SURE`] that follows it, if one does.
    sure: &'t [Token<'t>],
}

impl Value<'_> {
    pub fn is_sure(self) -> bool {
        !self.sure.is_empty()
    }

    pub fn take(self) {
        self.tokens.take();
        self.sure.take();
    }
}

/// Splits off the values that some tokens begin with, and returns them with the rest.
pub fn leading_values<'t>(mut tokens: &'t [Token<'t>]) -> (Vec<Value<'t>>, &'t [Token<'t>]) {
    let mut values = Vec::new();
    loop {
        let gap = tokens.iter().take_while(|token| token.is_mark(",;|/\t≈(")).count();
        let Some(length) = value_length(&tokens[gap..]) else { return (values, tokens) };
        let (value, rest) = tokens[gap..].split_at(length);
        let is_sure =
            rest.has_mark(0, "(") && rest.get(1).is_some_and(|word| word.is_one_of(&[SURE])) && rest.has_mark(2, ")");
        let (sure, rest) = rest.split_at(if is_sure { 3 } else { 0 });
        values.push(Value { tokens: value, sure });
        tokens = rest;
    }
}

pub fn value(text: &str, notation: Notation) -> Result<Pair, NumberError> {
    let text = text.trim_start_matches('+');
    match (notation, text.split_once('+')) {
        (Notation::Points, _) => points(text).map(Pair::flat),
        (Notation::Percent, _) | (Notation::Both, None) => typed::share(text, MAX_SHARE).map(Pair::share),
        (Notation::Both, Some((percent, flat))) => {
            let brackets = |c: char| c.is_whitespace() || "()".contains(c);
            Ok(Pair {
                share: typed::share(percent.trim_matches(brackets), MAX_SHARE)?,
                flat: points(flat.trim_matches(brackets))?,
            })
        }
    }
}

/// The likely meanings of a value that was refused, each written so that it can be read in only one way.
pub fn readings(text: &str, why: &NumberError, notation: Notation) -> Vec<String> {
    let pointed = text.replace(',', ".");
    let readings = match why {
        NumberError::Ambiguous(_) if text.ends_with(char::is_numeric) => {
            vec![format!("{pointed}K"), format!("{pointed}M")]
        }
        NumberError::Ambiguous(_) => vec![text.replace(',', ""), pointed],
        NumberError::NoPercentSign(_) => {
            let fraction = pointed.parse::<f64>().ok().filter(|&fraction| fraction < 3.0);
            let scaled = fraction.map(|fraction| format!("{}%", (fraction * 1e4).round() / 100.0));
            scaled.into_iter().chain([format!("{text}%")]).collect()
        }
        NumberError::NotPoints(_) => vec![text.replace('%', "K")],
        // These are the letters that a phone reads for digits in a screenshot.
        NumberError::Unreadable(_) => vec![text.replace(['O', 'o'], "0").replace(['l', 'I'], "1").replace('S', "5")],
        NumberError::OutOfRange(_) => vec![text.trim_start_matches(['-', '−']).to_owned()],
    };
    readings.into_iter().filter(|reading| value(reading, notation).is_ok()).collect()
}

/// Reads `1.2M` as a flat number, or `50%` as a share.
pub fn number_or_share(text: &str) -> Result<Pair, NumberError> {
    value(text, if text.trim_end().ends_with('%') { Notation::Percent } else { Notation::Points })
}

fn points(text: &str) -> Result<f64, NumberError> {
    let read = |text: &str| typed::points(text, MAX_POINTS);
    let large = text.split_inclusive(LARGE_UNITS).next().unwrap_or(text);
    let small = text[large.len()..].trim();
    if small.is_empty() {
        return read(text);
    }
    let unit = read(&format!("1{}", large.chars().last().unwrap_or_default()))?;
    // In speech `30万5` is 305,000, and `30万50` may be anything.
    let small = match small.len() {
        1 => read(small)? * unit / 10.0,
        2 if small.is_ascii() => return Err(NumberError::Ambiguous(text.into())),
        _ => read(small)?,
    };
    let sum = read(large)? + small;
    if sum <= MAX_POINTS { Ok(sum) } else { Err(NumberError::OutOfRange(text.into())) }
}
