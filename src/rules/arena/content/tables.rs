//! The game's tables: bases, level curves, rank ladders, the governor's figures and the board.

use std::sync::OnceLock;

use itertools::Itertools;
use serde::Deserialize;

use super::typical::Typical;
use crate::rules::Side;
use crate::rules::arena::grid::{COLUMNS, Cell, ROWS};
use crate::rules::arena::rank::{Level, Rank, SkillRank};
use crate::rules::arena::stands::{BANDS, Band as Stands};
use crate::rules::arena::stat::Bases;

#[derive(Debug)]
pub struct Tables {
    pub(super) levels: Vec<LevelRow>,
    pub(super) ranks: Vec<RankRow>,
    pub(super) skill_ranks: Vec<SkillRankRow>,
    pub(super) curves: Vec<CurveRow>,
    pub(super) bands: Vec<Band>,
    pub stage: Stage,
    pub typical: Typical,
}

/// Level, then the bases in the order of [`Bases`].
#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct LevelRow(pub f64, pub [f64; 6]);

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

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct SkillRankRow {
    pub(super) rank: SkillRank,
    pub standard: f64,
    pub steep: f64,
    pub gentle: f64,
    /// What the rank weighs with the governor.
    pub weight: f64,
}

/// Every level curve at one level.
#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct CurveRow {
    pub level: f64,
    pub attack: [f64; 7],
    pub fantomon: f64,
    pub value1: f64,
    pub value4: f64,
    pub main31: f64,
    pub mastery31: f64,
    pub mastery33: f64,
    pub effect31: f64,
    pub affinity31: f64,
    pub affinity33: f64,
}

/// The ranks that share a name, such as Champion I to III, and so share their curves.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Band {
    pub name: String,
    /// Its rows of the curve table.
    pub levels: (Level, Level),
    /// Whether it is Paragon or above, where some curves change.
    #[serde(default)]
    pub late: bool,
    /// Level, then factors for the attack, value, main, mastery and affinity curves past the last row.
    #[serde(default)]
    curves_past_cap: Vec<(f64, [f64; 5])>,
    #[serde(default)]
    pub bases_past_cap: Vec<LevelRow>,
    /// A first level, and the governor's balance at each level from there.
    balance: Option<(Level, Vec<f64>)>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub walls: Vec<Cell>,
    /// Team 1's starting cells by slot. Team 2's are the mirror image.
    pub formation: [Cell; 4],
    /// Opposite corners of Team 1's deployment box.
    pub deployment: [Cell; 2],
    /// From this server age in days, this skill rank is expected.
    expected_rank: Vec<(u32, SkillRank)>,
    /// Level, then the fixed ATK, DEF, HP and SPD of an adult Fantomon.
    fantomon_growth: Vec<(f64, [f64; 4])>,
    #[serde(skip)]
    floor: OnceLock<Vec<[[u64; BANDS]; 2]>>,
}

impl Stage {
    /// The stands around a cell that are on the board and are not walls.
    #[inline]
    pub fn floor(&self, around: Cell, side: Side, band: &Stands) -> u64 {
        let of = |centre: Cell, side: Side, band: &Stands| {
            let cells = band.cells.iter().map(|step| centre + step.seen_by(side));
            cells.positions(|cell| cell.index().is_some() && !self.walls.contains(&cell)).map(|bit| 1 << bit).sum()
        };
        let floor = self.floor.get_or_init(|| {
            let cells =
                (1..=ROWS).cartesian_product(1..=COLUMNS).flat_map(|(row, column)| Cell::try_from([column, row]));
            cells.map(|cell| Side::BOTH.map(|side| Stands::all().each_ref().map(|band| of(cell, side, band)))).collect()
        });
        around.index().map_or(0, |cell| floor[cell][side.index()][band.number])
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

    /// In the order of `Stat::CORE`, interpolated geometrically.
    pub fn fantomon_growth(&self, level: Level) -> [f64; 4] {
        let rows = self.fantomon_growth.iter().map(|&(level, stats)| (level, stats.map(f64::ln)));
        interpolate(rows, level).map_or([0.0; 4], |stats| stats.map(f64::exp))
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

    pub(super) fn band(&self, rank: Rank) -> &Band {
        let band = self.bands.iter().find(|band| band.name == self.rank(rank).band);
        band.expect("loading checks that each rank's band exists")
    }

    pub fn bases(&self, rank: Rank, level: Level) -> Bases {
        let band = self.band(rank);
        let row = |level: Level| self.levels.get(usize::from(level.get()) - 1);
        let columns = if level > band.levels.1 && !band.bases_past_cap.is_empty() {
            let rows = row(band.levels.1).into_iter().chain(&band.bases_past_cap);
            interpolate(rows.map(|row| (row.0, row.1)), level).map(|columns| columns.map(f64::round))
        } else {
            row(level).map(|row| row.1)
        };
        let [mastery, affinity, value, effect, pvp_scale, class_scale] =
            columns.unwrap_or_else(|| self.rank(rank).bases());
        Bases { mastery, affinity, value, effect, pvp_scale, class_scale }
    }

    pub fn balance(&self, rank: Rank, level: Level) -> f64 {
        let Some((first, figures)) = &self.band(rank).balance else { return 1.0 };
        let index = usize::from(level.get().saturating_sub(first.get()));
        figures.get(index).or(figures.last()).copied().unwrap_or(1.0)
    }

    /// The curves at a skill's level. They never cross into another band's rows: past the band's
    /// last row they grow by its measured factors.
    pub(super) fn curves(&self, rank: Rank, level: Level) -> CurveRow {
        let band = self.band(rank);
        let (first, last) = band.levels;
        let mut row = self.curves[usize::from(level.clamp(first, last).get()) - 1];
        let factors = [(f64::from(last.get()), [1.0; 5])].into_iter().chain(band.curves_past_cap.iter().copied());
        let [attack, value, main, mastery, affinity] = interpolate(factors, level).unwrap_or([1.0; 5]);
        row.attack = row.attack.map(|curve| curve * attack);
        row.fantomon *= attack;
        row.value1 *= value;
        row.value4 *= value;
        row.main31 *= main;
        row.mastery31 *= mastery;
        row.mastery33 *= mastery;
        row.effect31 *= mastery;
        row.affinity31 *= affinity;
        row.affinity33 *= affinity;
        row
    }
}

/// A straight line between the rows on either side of a level, holding the first and the last.
fn interpolate<const N: usize>(rows: impl Iterator<Item = (f64, [f64; N])>, level: Level) -> Option<[f64; N]> {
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
