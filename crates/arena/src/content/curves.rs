//! The level curves of flat numbers, as a fighter of one band reads them, and how far each reading can be trusted.

use std::ops::Mul;
use std::sync::OnceLock;

use enum_map::{Enum, EnumMap};
use serde::Deserialize;

use super::amount::Curve;
use super::band::{Band, interpolate};
use super::scale::Sizes;
use crate::rank::Level;

/// What a figure rests on, from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Accuracy {
    /// The game's own figures, or a line between two of them.
    Stated,
    Estimated,
    /// The level is beyond the last figure, which is held.
    PastTables,
}

/// A curve's value at one level.
#[derive(Debug, Clone, Copy)]
pub(super) struct CurveValue {
    pub value: f64,
    pub accuracy: Accuracy,
}

impl CurveValue {
    pub fn estimated_if(self, is_estimate: bool) -> Self {
        if is_estimate { Self { accuracy: self.accuracy.max(Accuracy::Estimated), ..self } } else { self }
    }
}

impl Mul<f64> for CurveValue {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { value: self.value * factor, ..self }
    }
}

/// A curve that the tables give, named for what it measures and for its group.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Enum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Column {
    Attack1,
    Attack2,
    Attack3,
    Attack4,
    Attack5,
    Attack6,
    Attack7,
    Fantomon,
    Value1,
    Value4,
    Value5,
    Effect5,
    Main31,
    Mastery31,
    Mastery33,
    Effect31,
    Affinity31,
    Affinity33,
    Affinity34,
    Shield34,
}

impl Column {
    /// The attack curve of a group from 1 to 7.
    pub fn attack(group: u8) -> Self {
        Self::from_usize(usize::from(group) - 1)
    }

    /// Groups 31 to 37 go with groups 1 to 7.
    fn group(self) -> u8 {
        use Column::*;
        match self {
            Attack1 | Value1 | Main31 | Mastery31 | Effect31 | Affinity31 => 1,
            Attack2 => 2,
            Attack3 | Mastery33 | Affinity33 => 3,
            Attack4 | Value4 | Affinity34 | Shield34 => 4,
            Attack5 | Value5 | Effect5 => 5,
            Attack6 => 6,
            Attack7 => 7,
            Fantomon => 11,
        }
    }

    /// Picks this curve's factor from a band's factors past the cap.
    fn factor(self, [attack, value, main, mastery, affinity]: [f64; 5]) -> f64 {
        use Column::*;
        match self {
            Attack1 | Attack2 | Attack3 | Attack4 | Attack5 | Attack6 | Attack7 | Fantomon | Shield34 => attack,
            Value1 | Value4 | Value5 => value,
            Main31 => main,
            Mastery31 | Mastery33 | Effect31 | Effect5 => mastery,
            Affinity31 | Affinity33 | Affinity34 => affinity,
        }
    }
}

/// One row of `curves.csv`.
#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct CurveRow {
    pub level: f64,
    pub attack: [f64; 7],
    fantomon: f64,
    value1: f64,
    value4: f64,
    main31: f64,
    mastery31: f64,
    mastery33: f64,
    effect31: f64,
    affinity31: f64,
    affinity33: f64,
}

impl CurveRow {
    /// Returns `None` for a curve that only some bands give.
    fn get(&self, column: Column) -> Option<f64> {
        use Column::*;
        Some(match column {
            Attack1 | Attack2 | Attack3 | Attack4 | Attack5 | Attack6 | Attack7 => self.attack[column.into_usize()],
            Fantomon => self.fantomon,
            Value1 => self.value1,
            Value4 => self.value4,
            Main31 => self.main31,
            Mastery31 => self.mastery31,
            Mastery33 => self.mastery33,
            Effect31 => self.effect31,
            Affinity31 => self.affinity31,
            Affinity33 => self.affinity33,
            Value5 | Effect5 | Affinity34 | Shield34 => return None,
        })
    }
}

/// Every curve at one skill level, for the fighters of one band.
#[derive(Debug, Clone)]
pub(super) struct Curves {
    pub level: Level,
    pub early: bool,
    pub late: bool,
    readings: EnumMap<Column, Option<CurveValue>>,
    /// Each curve's sizes are worked out when a skill first needs them.
    pub sizes: [OnceLock<Box<Sizes>>; Curve::COUNT],
}

impl Curves {
    /// `bands` are the fighter's own, and then those above it.
    pub fn new(rows: &[CurveRow], bands: &[Band], level: Level) -> Self {
        let readings = EnumMap::from_fn(|column| read(rows, bands, column, level));
        Self { level, early: bands[0].early, late: bands[0].late, readings, sizes: Default::default() }
    }

    /// Returns `None` where the band has no such curve at this level.
    #[inline]
    pub fn find(&self, column: Column) -> Option<CurveValue> {
        self.readings[column]
    }

    /// A curve of `curves.csv`, which every band has at every level.
    #[inline]
    pub fn get(&self, column: Column) -> CurveValue {
        self.find(column).expect("the curve table has this column")
    }
}

fn read(rows: &[CurveRow], bands: &[Band], column: Column, level: Level) -> Option<CurveValue> {
    let sharer = bands.iter().find(|band| band.shared_groups.contains(&column.group()));
    let band = sharer.unwrap_or(&bands[0]);
    let reading =
        from_points(band, column, level).or_else(|| from_rows(rows, band, sharer.is_some(), column, level))?;
    let mut estimates = band.estimated.get(&column).into_iter().flatten();
    Some(reading.estimated_if(estimates.any(|&(from, to)| (from..=to).contains(&level))))
}

fn from_points(band: &Band, column: Column, level: Level) -> Option<CurveValue> {
    let points = band.curves.get(&column)?;
    let at = f64::from(level.get());
    if at < points.first()?.0 {
        return None;
    }
    let [value] = interpolate(points.iter().map(|&(level, value)| (level, [value])), level)?;
    Some(CurveValue { value, accuracy: if at > points.last()?.0 { Accuracy::PastTables } else { Accuracy::Stated } })
}

/// A band never reads the rows of a higher one: past its own last row, a curve grows by the band's factors.
fn from_rows(rows: &[CurveRow], band: &Band, is_shared: bool, column: Column, level: Level) -> Option<CurveValue> {
    let (first, last) = band.levels;
    let row = |level: Level| rows[usize::from(level.get()) - 1].get(column);
    if level <= last {
        let is_own = is_shared || level >= first;
        // A Fantomon often lags far behind its owner, and then the row of its own level is the nearer guess.
        let value = row(if is_own || column == Column::Fantomon { level } else { first })?;
        return Some(CurveValue { value, accuracy: Accuracy::Stated }.estimated_if(!is_own));
    }
    let factors = [(f64::from(last.get()), [1.0; 5])].into_iter().chain(band.curves_past_cap.iter().copied());
    let value = row(last)? * column.factor(interpolate(factors, level)?);
    let is_covered = band.covered_levels().contains(&level.get().into());
    let accuracy = if is_covered { Accuracy::Stated } else { Accuracy::PastTables };
    // The factors were measured on the first group alone.
    Some(CurveValue { value, accuracy }.estimated_if(column.group() != 1))
}
