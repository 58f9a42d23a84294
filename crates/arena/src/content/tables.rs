//! The game's tables: bases, level curves, rank ladders, the governor's figures and the board.

use super::translation::Translation;
use std::sync::OnceLock;

use itertools::Itertools;
use ringside_engine::Side;
use serde::Deserialize;

use super::band::{Band, LevelRow, interpolate};
use super::curves::{CurveRow, Curves};
use super::typical::Typical;
use crate::grid::{COLUMNS, Cell, ROWS};
use crate::rank::{Level, Rank, SkillRank};
use crate::stat::Bases;
use crate::walk_range::{WALK_RANGES, WalkRange};

/// The game's numeric tables: bases by level and rank, skill ladders, level curves, the board and typical sheets.
#[derive(Debug)]
pub struct Tables {
    pub(super) levels: Vec<LevelRow>,
    pub(super) ranks: Vec<RankRow>,
    pub(super) skill_ranks: Vec<SkillRankRow>,
    pub(super) curves: Vec<CurveRow>,
    pub(super) bands: Vec<Band>,
    /// The curves for each band and then each level are worked out when they are first asked for.
    pub(super) band_curves: OnceLock<Vec<OnceLock<Box<Curves>>>>,
    pub stage: Stage,
    pub typical: Typical,
    pub translations: Vec<Translation>,
}

/// One player rank's row of the rank table: its names, its level cap and its scales.
#[derive(Debug, Deserialize)]
pub struct RankRow {
    pub name: String,
    /// What roster exports call it.
    pub internal: String,
    /// Another name that it has gone by.
    pub also: Option<String>,
    pub(super) band: String,
    pub level_cap: Level,
    pub speed_scale: f64,
    mastery: f64,
    affinity: f64,
    value: f64,
    effect: f64,
    pvp_scale: f64,
    class_scale: f64,
}

impl RankRow {
    pub(super) fn bases(&self) -> [f64; 6] {
        [self.mastery, self.affinity, self.value, self.effect, self.pvp_scale, self.class_scale]
    }
}

/// One skill rank's row of the ladder table, with its multiplier on each ladder.
#[derive(Debug, Clone, Copy, Deserialize)]
pub struct SkillRankRow {
    pub(super) rank: SkillRank,
    pub standard: f64,
    pub steep: f64,
    pub gentle: f64,
    /// What the rank weighs with the governor.
    pub weight: f64,
}

/// The arena's fixed layout, and the skill rank that is expected at each server age.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub walls: Vec<Cell>,
    /// Opposite corners of Team 1's deployment box. Team 2's is the mirror image.
    pub deployment: [Cell; 2],
    /// From this server age in days, this skill rank is expected.
    expected_rank: Vec<(u32, SkillRank)>,
    #[serde(skip)]
    floor: OnceLock<Vec<[[u64; WALK_RANGES]; 2]>>,
}

impl Stage {
    /// The stands around a cell that are on the board and are not walls.
    #[inline(always)]
    pub fn floor(&self, around: Cell, side: Side, walk_range: &WalkRange) -> u64 {
        let of = |centre: Cell, walk_range: &WalkRange| {
            let cells = walk_range.cells.iter().map(|&step| centre + step);
            cells.positions(|cell| cell.index().is_some() && !self.walls.contains(&cell)).map(|bit| 1 << bit).sum()
        };
        let floor = self.floor.get_or_init(|| {
            let cells =
                (1..=ROWS).cartesian_product(1..=COLUMNS).flat_map(|(row, column)| Cell::try_from([column, row]));
            cells
                .map(|cell| {
                    Side::BOTH.map(|side| WalkRange::all(side).each_ref().map(|walk_range| of(cell, walk_range)))
                })
                .collect()
        });
        let Some(cell) = around.index() else { return 0 };
        floor[cell][side.index() % 2][walk_range.number]
    }

    pub fn in_box(&self, cell: Cell) -> bool {
        let [corner, opposite] = self.deployment;
        cell.distance(corner) + cell.distance(opposite) == corner.distance(opposite)
    }

    /// The deployment box, from its front row back.
    pub fn box_rows(&self) -> impl Iterator<Item = Vec<Cell>> {
        let row = |row| (1..=COLUMNS).flat_map(move |column| Cell::try_from([column, row]));
        let rows = (1..=ROWS).rev().map(move |number| row(number).filter(|&cell| self.in_box(cell)).collect_vec());
        rows.filter(|row| !row.is_empty())
    }

    pub fn expected_rank(&self, server_days: u32) -> Option<SkillRank> {
        self.expected_rank.iter().rfind(|&&(from, _)| from <= server_days).map(|&(_, rank)| rank)
    }
}

impl Tables {
    pub fn rank(&self, rank: Rank) -> &RankRow {
        &self.ranks[usize::from(rank.get())]
    }

    pub fn skill_rank(&self, rank: SkillRank) -> &SkillRankRow {
        &self.skill_ranks[usize::from(rank.get()) - 1]
    }

    /// The rank that usually holds a level. Players can be well past their rank's cap.
    pub fn usual_rank(&self, level: Level) -> Rank {
        let holder = Rank::all().find_or_last(|&rank| level <= self.rank(rank).level_cap);
        holder.expect("there are ranks")
    }

    fn band_index(&self, rank: Rank) -> usize {
        let band = self.bands.iter().position(|band| band.name == self.rank(rank).band);
        band.expect("loading checks that each rank's band exists")
    }

    pub(super) fn band(&self, rank: Rank) -> &Band {
        &self.bands[self.band_index(rank)]
    }

    /// The level cap of the highest rank in this rank's band.
    fn band_cap(&self, rank: Rank) -> Level {
        let own = self.rank(rank);
        let peers = self.ranks[usize::from(rank.get())..].iter().take_while(|row| row.band == own.band);
        peers.last().unwrap_or(own).level_cap
    }

    /// A character past its band's cap never takes the next band's row: its own band's table goes on, and the last
    /// row of that is held.
    pub fn bases(&self, rank: Rank, level: Level) -> Bases {
        let cap = self.band_cap(rank);
        let up_to_cap = self.levels.get(usize::from(level.min(cap).get()) - 1);
        let up_to_cap = up_to_cap.map_or_else(|| self.rank(rank).bases(), |row| row.1);
        let past_cap = self.band(rank).bases_past_cap.iter().map(|row| (row.0, row.1));
        let columns = interpolate([(cap.get().into(), up_to_cap)].into_iter().chain(past_cap), level);
        let [mastery, affinity, value, effect, pvp_scale, class_scale] = columns.unwrap_or(up_to_cap).map(f64::round);
        Bases { mastery, affinity, value, effect, pvp_scale, class_scale }
    }

    /// Whether the tables have no bases for this level, so that those of another level stand in.
    pub fn is_past_bases(&self, rank: Rank, level: Level) -> bool {
        let last_row = f64::from(self.band_cap(rank).get()).min(self.levels.len() as f64);
        let last = self.band(rank).bases_past_cap.last().map_or(last_row, |row| row.0);
        f64::from(level.get()) > last && level != self.rank(rank).level_cap
    }

    pub fn balance(&self, rank: Rank, level: Level) -> f64 {
        let Some((first, figures)) = &self.band(rank).balance else { return 1.0 };
        let index = usize::from(level.get().saturating_sub(first.get()));
        figures.get(index).or(figures.last()).copied().unwrap_or(1.0)
    }

    /// The curves that a fighter of this rank reads for a skill of this level.
    pub(super) fn curves(&self, rank: Rank, level: Level) -> &Curves {
        let band = self.band_index(rank);
        let levels = Level::all().count();
        let all = self.band_curves.get_or_init(|| vec![OnceLock::new(); self.bands.len() * levels]);
        all[band * levels + usize::from(level.get()) - 1]
            .get_or_init(|| Box::new(Curves::new(&self.curves, &self.bands[band..], level)))
    }
}
