//! Numbers for a reader on a phone.

use itertools::Itertools;
use ringside_engine::{Side, Vitals};

use crate::{Markup, badge};

const BAR_CELLS: usize = 10;
/// A name beside an HP bar is cut to this length, so that the row fits a phone.
pub const ROW_NAME: usize = 15;

/// Writes a number as three digits and a suffix, as the game prints them.
pub fn short(number: f64) -> String {
    let units = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "K")];
    let Some((unit, suffix)) = units.into_iter().find(|(unit, _)| number.abs() >= unit * 0.9995) else {
        return format!("{number:.0}");
    };
    let scaled = number / unit;
    let decimals = usize::from(scaled.abs() < 99.95) + usize::from(scaled.abs() < 9.995);
    format!("{scaled:.decimals$}{suffix}")
}

/// Writes a share as a percentage with up to two decimals, and no trailing zeros.
pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1e4).round() / 100.0)
}

/// Only a share of exactly none or all is shown as 0% or 100%.
pub fn rounded_percent(share: f64, decimals: usize) -> String {
    let step = 0.1f64.powi(decimals as i32);
    let percent = if 0.0 < share && share < 1.0 { (100.0 * share).clamp(step, 100.0 - step) } else { 100.0 * share };
    format!("{percent:.decimals$}%")
}

/// A chance that fights have measured. No number of them proves it certain, so it is never 0% or 100%.
pub fn chance(share: f64, decimals: usize) -> String {
    rounded_percent(share.clamp(f64::EPSILON, 1.0 - f64::EPSILON), decimals)
}

pub fn hp_percent(vitals: Vitals) -> String {
    rounded_percent(vitals.hp as f64 / vitals.max_hp as f64, 0)
}

pub fn bar(share: f64) -> String {
    let full = ((share * BAR_CELLS as f64).round() as usize).clamp(usize::from(share > 0.0), BAR_CELLS);
    "█".repeat(full) + &"░".repeat(BAR_CELLS - full)
}

/// An HP bar, with a name that is already marked up.
pub fn gauge(markup: Markup, side: Side, name: &str, vitals: Vitals) -> String {
    let bar = format!("{} {:>4}", bar(vitals.hp as f64 / vitals.max_hp as f64), hp_percent(vitals));
    let note = match vitals {
        Vitals { hp: 0, .. } => " 💀".to_owned(),
        Vitals { shield: 1.., .. } => format!(" 🛡️ {}", short(vitals.shield as f64)),
        _ => String::new(),
    };
    format!("{} {} {name}{note}", badge(side), markup.mono(&bar))
}

/// A whole number with commas between its thousands.
pub fn grouped(number: f64) -> String {
    let digits = format!("{:.0}", number.abs());
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    if number <= -0.5 { format!("-{groups}") } else { groups }
}

pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count as f64), if count == 1 { "" } else { "s" })
}

pub fn ago(age: std::time::Duration) -> String {
    match age.as_secs() / (24 * 60 * 60) {
        0 => "today".into(),
        days => format!("{} ago", counted(days, "day")),
    }
}

pub fn times(count: u8) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_number_has_three_digits_on_both_sides_of_a_unit() {
        let numbers = [999.0, 1_234.0, 99_960.0, 999_400.0, 999_600.0, 2_002_600.0];
        assert_eq!(numbers.map(short), ["999", "1.23K", "100K", "999K", "1.00M", "2.00M"]);
    }

    #[test]
    fn rounding_never_turns_some_into_none_or_all() {
        assert_eq!([0.0, 0.001, 0.999, 1.0].map(|share| rounded_percent(share, 0)), ["0%", "1%", "99%", "100%"]);
        assert_eq!(bar(0.001), "█░░░░░░░░░");
    }
}
