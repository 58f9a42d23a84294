//! Figures that read well and are probably slips: a wrong unit, a lost point, a letter for a digit.
//!
//! Each is refused with the likelier figures as its fixes, and counts if the paste says `(sure)` after it. The bounds
//! are several times wider than any real sheet needs, so that only a slip is asked about.

use std::ops::RangeInclusive;

use itertools::Itertools;
use ringside_arena::content::Content;
use ringside_arena::fighter::Fighter;
use ringside_arena::rank::Level;
use ringside_arena::stat::{Notation, Pair, Stat};
use ringside_message::figures::short;

use super::draft::Draft;
use super::label::Figure;
use super::number::SURE;
use super::write::stat_text;
use super::{Excerpt, Fix, Problem, quoted};

/// On real sheets ATK is 2.4 to 13 times the level's mastery base.
const ATK_PER_MASTERY_BASE: f64 = 4.0;
/// The figures that grow together, each with its usual size as a multiple of ATK.
const MAIN_FIGURES: [(Figure, f64); 5] = [
    (Figure::Stat(Stat::Atk), 1.0),
    (Figure::Stat(Stat::Def), 0.95),
    (Figure::Stat(Stat::Hp), 4.7),
    (Figure::Stat(Stat::Spd), 0.8),
    (Figure::Rating, 17.0),
];
/// How many times a main figure may be above or below what is usual for the level, what the sheet's other main figures
/// suggest, and what is stored.
const FROM_LEVEL: f64 = 40.0;
const FROM_OTHERS: f64 = 6.0;
const FROM_STORED: f64 = 3.0;
/// No real sheet or card is known far outside these levels, so there the level says less.
const KNOWN_LEVELS: RangeInclusive<u16> = 105..=180;
const FROM_UNKNOWN_LEVEL: f64 = 200.0;
/// New gear moves the other plain stats far more than the main ones.
const SECONDARY_FROM_STORED: f64 = 30.0;
/// The other plain stats as multiples of ATK. Real ones run from a hundredth to a third.
const SECONDARY: RangeInclusive<f64> = 0.000_5..=1.0;
const MAX_RATE: f64 = 2.0;
/// Crit DMG and Block Efficiency start at 50% and 100%.
const MAX_MULTIPLIER: f64 = 4.0;
/// A level falls back by up to about 25 as a season ends, and a player gains about as many in one.
const MAX_LEVEL_CHANGE: u16 = 40;

/// Where a figure is expected to lie, and why.
struct Expected {
    range: RangeInclusive<f64>,
    /// It follows the figure in a refusal.
    reason: String,
}

impl Expected {
    fn around(centre: f64, factor: f64, reason: String) -> Self {
        Self { range: centre / factor..=centre * factor, reason }
    }
}

/// A sheet's figures, set against its level and against what is stored.
struct Check<'a> {
    content: &'a Content,
    draft: &'a Draft,
    class: &'a str,
    level: Level,
    stored: Option<&'a Fighter>,
}

/// Returns a refusal for each unlikely figure that the draft gives and does not vouch for.
pub fn doubts(content: &Content, draft: &Draft, class: &str, level: Level, stored: Option<&Fighter>) -> Vec<Problem> {
    let check = Check { content, draft, class, level, stored };
    if let Some(doubt) = check.doubt_of_a_new_level() {
        return vec![doubt];
    }
    let figures = [Figure::Level, Figure::Rating].into_iter().chain(Stat::on_screen().map(Figure::Stat));
    let unsure = figures.filter(|figure| !draft.sure.contains(figure));
    unsure.filter_map(|figure| check.doubt(figure, draft.place_of(figure.label())?)).collect()
}

impl Check<'_> {
    /// If no main figure fits a level at which few play, it is the level that has the slip.
    fn doubt_of_a_new_level(&self) -> Option<Problem> {
        if self.stored.is_some() || KNOWN_LEVELS.contains(&self.level.get()) {
            return None;
        }
        let unsure = MAIN_FIGURES.iter().filter(|(figure, _)| !self.draft.sure.contains(figure));
        let fits = unsure
            .filter_map(|&(figure, size)| Some(self.for_level(size).range.contains(&self.given(figure)?.flat)))
            .collect_vec();
        if fits.len() < 3 || fits.contains(&true) {
            return None;
        }
        let at = self.draft.place_of("Level")?;
        let why = format!(
            "Level: {} does not fit these stats. Check it and their units. If all is right, put \"({SURE})\" after it",
            quoted(&at.text)
        );
        Some(Problem::new(at.line, why).with_fixes([keep("Level", at)]))
    }

    fn doubt(&self, figure: Figure, at: &Excerpt) -> Option<Problem> {
        let given = self.given(figure)?;
        if matches!(figure, Figure::Stat(Stat::Atk | Stat::Hp | Stat::Spd)) && given.flat == 0.0 {
            // No fighter can have it, so it is refused outright.
            return None;
        }
        let old = self.stored(figure);
        if let Figure::Stat(stat) = figure
            && old.is_some_and(|old| stat_text(stat, old) == stat_text(stat, given))
        {
            return None;
        }
        let label = figure.label();
        let (reason, likelier) = if figure == Figure::Level {
            let old = self.stored?.level;
            (old.get().abs_diff(self.level.get()) > MAX_LEVEL_CHANGE)
                .then(|| (format!("is far from the stored {old}"), Vec::new()))?
        } else if let Some(limit) = share_limit(figure).filter(|&limit| given.share > limit) {
            let shares = [10.0, 100.0]
                .map(|factor| given.share / factor)
                .into_iter()
                .filter(|&share| share <= limit && given.flat == 0.0);
            (
                "is far above any real sheet's".to_owned(),
                shares.map(|share| format!("{}%", (share * 1e4).round() / 100.0)).collect(),
            )
        } else {
            let expected = self.expected(figure, given.flat);
            let failed = expected.iter().find(|expected| !expected.range.contains(&given.flat))?;
            let scaled = [1e3, 1e-3, 1e6, 1e-6, 0.1, 10.0, 0.01, 100.0, 1e4].map(|factor| given.flat * factor);
            let fitting = scaled
                .into_iter()
                .filter(|points| given.share == 0.0 && expected.iter().all(|expected| expected.range.contains(points)));
            (failed.reason.clone(), fitting.take(2).map(exactly).collect_vec())
        };
        let fixes = likelier.iter().map(|text| Fix::new(format!("{label} {text}"), at, text));
        // A new fighter cannot do without a main stat.
        let is_needed = self.stored.is_none() && matches!(figure, Figure::Stat(stat) if Stat::CORE.contains(&stat));
        let leave_out = if is_needed { None } else { Some(Fix::leave_out(label, at)) };
        let why = format!("{label}: {} {reason}. If it is right, put \"({SURE})\" after it", quoted(&at.text));
        Some(Problem::new(at.line, why).with_fixes(fixes).with_fixes([keep(label, at)]).with_fixes(leave_out))
    }

    /// The ranges that a figure's plain number has to lie in.
    fn expected(&self, figure: Figure, points: f64) -> Vec<Expected> {
        let mut expected = Vec::new();
        let growth = self.stored.map_or(1.0, |stored| self.usual_atk(self.level) / self.usual_atk(stored.level));
        let old = self.stored(figure).map(|old| old.flat).filter(|&old| old > 0.0);
        let near_stored = |factor: f64| {
            old.map(|old| Expected {
                range: old * growth.min(1.0) / factor..=old * growth.max(1.0) * factor,
                reason: format!("is far from the stored {}", short(old)),
            })
        };
        let Some(&(_, size)) = MAIN_FIGURES.iter().find(|(main, _)| *main == figure) else {
            if points > 0.0 {
                let atk = self.atk_by_others(None).unwrap_or_else(|| self.usual_atk(self.level));
                let reason = format!("is out of scale with an ATK of about {}", short(atk));
                expected.extend(near_stored(SECONDARY_FROM_STORED));
                expected.push(Expected { range: atk * SECONDARY.start()..=atk * SECONDARY.end(), reason });
            }
            return expected;
        };
        if let Some(near_stored) = near_stored(FROM_STORED) {
            return vec![near_stored];
        }
        expected.push(self.for_level(size));
        if let Some(atk) = self.atk_by_others(Some(figure)) {
            expected.push(Expected::around(
                atk * size,
                FROM_OTHERS,
                "is out of scale with the other main stats".to_owned(),
            ));
        }
        expected
    }

    fn for_level(&self, size: f64) -> Expected {
        let factor = match KNOWN_LEVELS.contains(&self.level.get()) {
            // A level that is vouched for is vouched for with its stats.
            _ if self.draft.sure.contains(&Figure::Level) => f64::INFINITY,
            true => FROM_LEVEL,
            false => FROM_UNKNOWN_LEVEL,
        };
        Expected::around(self.usual_atk(self.level) * size, factor, format!("is unlikely at level {}", self.level))
    }

    fn usual_atk(&self, level: Level) -> f64 {
        ATK_PER_MASTERY_BASE * self.content.tables.bases(self.content.likely_rank(self.class, level), level).mastery
    }

    /// The ATK that the main figures suggest: the middle one of those that are credible. To judge one of them,
    /// `judged`, it takes three, so that the odd one out is in the minority.
    fn atk_by_others(&self, judged: Option<Figure>) -> Option<f64> {
        let atk = |&(figure, size): &(Figure, f64)| {
            let is_credible =
                |pair: &Pair| self.draft.sure.contains(&figure) || self.for_level(size).range.contains(&pair.flat);
            Some(self.stored(figure).or(self.given(figure).filter(is_credible))?.flat / size)
        };
        let sizes = MAIN_FIGURES.iter().filter_map(atk).sorted_by(f64::total_cmp).collect_vec();
        sizes.get(sizes.len() / 2).copied().filter(|_| judged.is_none() || sizes.len() >= 3)
    }

    fn given(&self, figure: Figure) -> Option<Pair> {
        match figure {
            Figure::Stat(stat) => self.draft.sheet[stat],
            Figure::Rating => self.draft.listing.rating.map(|rating| Pair::flat(rating as f64)),
            _ => self.draft.level.map(|level| Pair::flat(level.get().into())),
        }
    }

    /// The stored figure, unless it was only estimated.
    fn stored(&self, figure: Figure) -> Option<Pair> {
        let stored = self.stored?;
        match figure {
            Figure::Stat(stat) => (!stored.unseen.stats.contains(&stat)).then(|| stored.sheet[stat]),
            Figure::Rating => stored.listing.rating.map(|rating| Pair::flat(rating as f64)),
            _ => None,
        }
    }
}

fn keep(label: &str, at: &Excerpt) -> Fix {
    Fix::new(format!("Keep {label} {}", at.text), at, format!("{} ({SURE})", at.text))
}

fn share_limit(figure: Figure) -> Option<f64> {
    match figure {
        Figure::Stat(Stat::CritDmg | Stat::BlockEfficiency) => Some(MAX_MULTIPLIER),
        Figure::Stat(stat) if stat.unit() != Notation::Points => Some(MAX_RATE),
        _ => None,
    }
}

/// Writes a number with all its digits and no comma, which would split a table's cell.
fn exactly(points: f64) -> String {
    let points = points.round();
    match [(1e6, "M"), (1e3, "K")].into_iter().find(|&(unit, _)| points >= unit && points % (unit / 100.0) == 0.0) {
        Some((unit, suffix)) => format!("{}{suffix}", points / unit),
        None => points.to_string(),
    }
}
