//! What is usual where nobody has seen: real players' sheets, the ranks that go with classes, and formations.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use itertools::Itertools;
use serde::Deserialize;

use super::Content;
use crate::estimate::Norms;
use crate::fighter::GameId;
use crate::grid::Cell;
use crate::rank::{Level, Rank, SkillRank};
use crate::setup::TEAM_SIZE;
use crate::stat::{Bases, MAX_POINTS, Stat};

/// The real sheets, ranks and formations that estimates start from, as `tables/typical.toml` has them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Typical {
    /// The first class of each line, from the one that stands in front to the one at the back.
    pub lines: Vec<String>,
    /// A class's tier, and the highest rank that its players are taken to have.
    top_ranks: Vec<(u8, Rank)>,
    /// Team 1's cells, from the front role to the back one.
    pub formations: Vec<[Cell; TEAM_SIZE]>,
    #[serde(rename = "sheet")]
    pub sheets: Vec<RealSheet>,
    /// The fit of these sheets alone, once something has needed it.
    #[serde(skip)]
    pub norms: OnceLock<Norms>,
}

/// A real player's whole sheet, or a profile card, which has only the core stats.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RealSheet {
    pub class: String,
    pub level: Level,
    pub rank: Rank,
    pub rating: u64,
    pub skill_level: Level,
    pub fantomon: Option<GameId>,
    #[serde(default)]
    pub techniques: Vec<(GameId, SkillRank)>,
    #[serde(default)]
    pub charms: Vec<(GameId, SkillRank)>,
    /// Points, or a share for a percentage.
    pub stats: BTreeMap<Stat, f64>,
}

/// A class line, as its place in [`Typical::lines`]. The lower one stands nearer the front.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClassLine(pub usize);

impl Typical {
    pub(super) fn is_sound(&self) -> bool {
        let is_whole = |sheet: &RealSheet| Stat::on_screen().all(|stat| sheet.stats.contains_key(&stat));
        let is_usable =
            |sheet: &RealSheet| sheet.rating > 0 && sheet.stats.values().all(|value| (0.0..MAX_POINTS).contains(value));
        !self.lines.is_empty()
            && self.sheets.iter().any(|sheet| is_whole(sheet) && !sheet.techniques.is_empty())
            && self.sheets.iter().all(is_usable)
    }
}

impl Content {
    /// A class from before the lines part takes the first line that it leads to.
    pub fn line_of(&self, class: &str) -> ClassLine {
        let fits = |line: &String| self.is_in_line(class, line) || self.is_in_line(line, class);
        ClassLine(self.tables.typical.lines.iter().position(fits).unwrap_or(0))
    }

    pub fn tier_of(&self, class: &str) -> u8 {
        self.class(class).map_or(1, |class| class.tier)
    }

    /// The rank that holds the level, unless players of this class have yet to reach it.
    pub fn likely_rank(&self, class: &str, level: Level) -> Rank {
        let top = self.tables.typical.top_ranks.iter().find(|&&(tier, _)| tier == self.tier_of(class));
        let usual = self.tables.usual_rank(level);
        top.map_or(usual, |&(_, top)| usual.min(top))
    }

    /// Whether a sheet has the bases of the band that usually holds its level, when its own rank is in an earlier one.
    /// The game never gives those, so whatever wrote them took them by the level alone.
    pub fn are_of_a_later_band(&self, bases: &Bases, rank: Rank, level: Level) -> bool {
        let [own, usual] = [rank, self.tables.usual_rank(level)].map(|rank| self.tables.bases(rank, level).divisors());
        bases.divisors() == usual && usual != own
    }

    /// How many bands of ranks, such as Champion I to III, lie below this rank's.
    pub fn bands_below(&self, rank: Rank) -> usize {
        Rank::all().filter(|&lower| lower <= rank).map(|lower| &self.tables.rank(lower).band).dedup().count() - 1
    }
}
