//! Completes a draft's stats.

use super::{Fix, Problem};
use itertools::Itertools;
use ringside_arena::estimate::could_be_cut;
use ringside_arena::fighter::Fighter;
use ringside_arena::stat::{Stat, Stats};

use super::draft::Draft;
use super::write::stat_text;

/// From this value up, only one exact figure in a thousand is as round as the screen's are.
const MIN_SURELY_ROUNDED: f64 = 100_000.0;

impl Draft {
    /// Whether a figure that the draft leaves out is zero, rather than unseen.
    pub(super) fn omitted_means_zero(&self) -> bool {
        self.is_json && self.has_core()
    }

    /// An unseen stat has a blank sheet's value until it is estimated.
    pub(super) fn fill_sheet(&mut self, stored: Option<&Fighter>) -> Stats {
        for stat in [Stat::Atk, Stat::Hp, Stat::Spd] {
            if self.sheet[stat].is_some_and(|pair| pair.flat < 1.0) {
                let at = self.place_of(stat.label());
                let problem =
                    Problem::new(at.map_or(self.line, |at| at.line), format!("{} has to be at least 1", stat.label()));
                self.refuse(problem.with_fixes(at.map(|at| Fix::leave_out(stat.label(), at))));
            }
        }
        Fighter::blank_sheet().map(|stat, blank| {
            let seen = stored.filter(|stored| !stored.unseen.stats.contains(&stat));
            // A form shows an export's figures rounded, and sending them back is no change.
            let is_changed = |&given: &_| {
                self.is_json || seen.is_none_or(|seen| stat_text(stat, given) != stat_text(stat, seen.sheet[stat]))
            };
            if let Some(given) = self.sheet[stat].filter(is_changed) {
                if self.is_from_screen(given.flat) {
                    self.unseen.digits.push(stat);
                }
                return given;
            }
            if let Some(seen) = seen {
                if seen.unseen.digits.contains(&stat) {
                    self.unseen.digits.push(stat);
                }
                return seen.sheet[stat];
            }
            match (Stat::on_screen().contains(&stat), self.omitted_means_zero()) {
                (true, true) => self.notes.assumptions.push(format!("{} {}", stat.label(), stat_text(stat, blank))),
                (true, false) => self.unseen.stats.push(stat),
                (false, _) => {}
            }
            blank
        })
    }

    /// Whether a figure may have had digits cut off by the game's screen. This goes by the number and not by its
    /// spelling, since `402,000` is how some people copy `402K`.
    fn is_from_screen(&self, points: f64) -> bool {
        let has_full_digits =
            self.sheet.values().flatten().any(|pair| pair.flat >= 1_000.0 && !could_be_cut(pair.flat));
        !self.is_json && could_be_cut(points) && (points >= MIN_SURELY_ROUNDED || !has_full_digits)
    }
}
