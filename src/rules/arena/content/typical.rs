//! Typical sheets of each class line, and how a sheet grows with the rating.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Content, SkillKind};
use crate::rules::arena::fighter::{Fighter, GameId};
use crate::rules::arena::rank::Rank;
use crate::rules::arena::stat::{Notation, Pair, Stat, Stats};

const LINES: usize = 4;
/// The band of ranks that has a term of its own in the fit.
const EXPERT: &str = "Expert";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Typical {
    /// The one at which each figure is given.
    rating: f64,
    /// The lowest and the highest rating of the sheets that were fitted.
    pub fitted: (f64, f64),
    skill_rank: Figure,
    stats: BTreeMap<Stat, Figure>,
    #[serde(rename = "line")]
    lines: [Line; LINES],
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Figure {
    lines: [f64; LINES],
    growth: f64,
    expert: f64,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    class: String,
    fantomon: GameId,
    techniques: Vec<GameId>,
    charms: Vec<GameId>,
}

impl Typical {
    pub(super) fn is_sound(&self) -> bool {
        let mut points = self.stats.iter().filter(|(stat, _)| stat.unit() == Notation::Points);
        let grows = |stat| self.stats.get(stat).is_some_and(|figure| figure.growth > 0.0);
        self.rating > 0.0
            && (f64::MIN_POSITIVE..=self.fitted.1).contains(&self.fitted.0)
            && points.all(|(_, figure)| figure.lines.iter().all(|&value| value > 0.0))
            && Stat::CORE.iter().all(grows)
    }
}

/// What is typical of one class at one rank.
pub struct Norm<'a> {
    typical: &'a Typical,
    line: usize,
    /// 1 at the Expert ranks, and otherwise 0.
    expert: f64,
}

impl Content {
    /// A class from before the lines part takes the first line that it leads to.
    pub fn norm(&self, class: &str, rank: Rank) -> Norm<'_> {
        let typical = &self.tables.typical;
        let fits = |line: &Line| self.is_in_line(class, &line.class) || self.is_in_line(&line.class, class);
        let expert = f64::from(self.tables.rank(rank).band == EXPERT);
        Norm { typical, line: typical.lines.iter().position(fits).unwrap_or(0), expert }
    }

    /// The pasted rating, or else the one at which its core stats would be typical.
    pub fn rating(&self, fighter: &Fighter) -> f64 {
        let implied = || self.norm(&fighter.class, fighter.rank).rating_of(&fighter.sheet);
        fighter.listing.rating.map_or_else(implied, |rating| rating as f64)
    }
}

impl Norm<'_> {
    fn points(&self, figure: &Figure, rating: f64) -> f64 {
        figure.lines[self.line]
            * (rating / self.typical.rating).powf(figure.growth)
            * (figure.expert * self.expert).exp()
    }

    /// Such a figure is not followed beyond the ratings that were fitted.
    fn linear(&self, figure: &Figure, rating: f64) -> f64 {
        let size = (rating.clamp(self.typical.fitted.0, self.typical.fitted.1) / self.typical.rating).ln();
        (figure.lines[self.line] + figure.growth * size + figure.expert * self.expert).max(0.0)
    }

    pub fn sheet(&self, rating: f64) -> Stats {
        Fighter::blank_sheet().map(|stat, blank| match (self.typical.stats.get(&stat), stat.unit()) {
            (None, _) => blank,
            (Some(figure), Notation::Points) => Pair::flat(self.points(figure, rating)),
            (Some(figure), _) => Pair::share(self.linear(figure, rating)),
        })
    }

    fn rating_of(&self, sheet: &Stats) -> f64 {
        let core = || Stat::CORE.into_iter().filter_map(|stat| Some((stat, self.typical.stats.get(&stat)?)));
        let excess =
            core().map(|(stat, figure)| (sheet[stat].flat.max(1.0) / self.points(figure, self.typical.rating)).ln());
        self.typical.rating * (excess.sum::<f64>() / core().map(|(_, figure)| figure.growth).sum::<f64>()).exp()
    }

    /// As a number, for it lies between two ranks.
    pub fn skill_rank(&self, rating: f64) -> f64 {
        self.linear(&self.typical.skill_rank, rating)
    }

    /// The most popular first.
    pub fn skills(&self, kind: SkillKind) -> &[GameId] {
        let line = &self.typical.lines[self.line];
        if kind == SkillKind::Technique { &line.techniques } else { &line.charms }
    }

    pub fn fantomon(&self) -> GameId {
        self.typical.lines[self.line].fantomon
    }
}
