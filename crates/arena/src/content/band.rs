//! A band: the ranks that share a name, such as Champion I to III, and so share their bases and curves.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::curves::Column;
use crate::rank::Level;

/// One row of the level table: the level, then the bases in the order of [`Bases`](crate::stat::Bases).
#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct LevelRow(pub f64, pub [f64; 6]);

/// The ranks that share a name, and so their bases and curves. It is one entry of `bands.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Band {
    pub name: String,
    /// Its rows of the curve table.
    pub levels: (Level, Level),
    /// Whether it is Champion or below, where some flat numbers are a larger multiple of their curve.
    #[serde(default)]
    pub early: bool,
    /// Whether it is Paragon or above, where some curves change.
    #[serde(default)]
    pub late: bool,
    /// The groups in which it has one curve with all the bands below it.
    #[serde(default)]
    pub shared_groups: Vec<u8>,
    /// Whether an entry has to rest on stated figures in this band to be exact.
    #[serde(default)]
    pub graded: bool,
    /// Level, then factors for the attack, value, main, mastery and affinity curves past the last row.
    #[serde(default)]
    pub curves_past_cap: Vec<(f64, [f64; 5])>,
    #[serde(default)]
    pub bases_past_cap: Vec<LevelRow>,
    /// A first level, and the governor's balance at each level from there.
    pub balance: Option<(Level, Vec<f64>)>,
    /// Levels and values of its own curves, which come before the curve table and the factors.
    #[serde(default)]
    pub curves: BTreeMap<Column, Vec<(f64, f64)>>,
    /// The spans of levels in which a curve's figures are estimates.
    #[serde(default)]
    pub estimated: BTreeMap<Column, Vec<(Level, Level)>>,
}

impl Band {
    /// The skill levels that its rows and its factors cover.
    pub fn covered_levels(&self) -> RangeInclusive<f64> {
        let (first, last) = self.levels;
        f64::from(first.get())..=self.curves_past_cap.last().map_or(last.get().into(), |row| row.0)
    }
}

/// A straight line between the rows on either side of a level, holding the first and the last.
pub(super) fn interpolate<const N: usize>(
    rows: impl Iterator<Item = (f64, [f64; N])>,
    level: Level,
) -> Option<[f64; N]> {
    let level = f64::from(level.get());
    let mut below: Option<(f64, [f64; N])> = None;
    for (at, values) in rows {
        if at >= level {
            let Some((from, start)) = below else { return Some(values) };
            let part = (level - from) / (at - from);
            return Some(std::array::from_fn(|i| start[i] + (values[i] - start[i]) * part));
        }
        below = Some((at, values));
    }
    below.map(|(_, values)| values)
}
