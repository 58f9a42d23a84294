//! A Technique's aims, and the cells that each of them covers.

use std::sync::OnceLock;

use itertools::Itertools;
use ringside_engine::Side;

use super::cover::Cover;
use super::entry::{AimAt, AimSide, Technique};
use super::hit::Anchor;
use super::priority::Criterion;
use crate::grid::{Heading, Key, Offset, rings};
use crate::walk_range::{WALK_RANGES, WalkRange};

/// A Technique's aims and the cells that each covers, worked out for one side so that the AI can search them quickly.
#[derive(Debug)]
pub struct Reach {
    /// The aims are in the order that breaks ties, which has the nearest first.
    pub aims: Vec<Aim>,
    /// Each aim covers these cells.
    pub(super) footprints: Vec<Vec<Offset>>,
    /// Whether no aim covers two cells.
    pub is_single: bool,
    /// The cells that are covered around the aim, if it is aimed at enemies and they are the same for every aim.
    pub(super) area: Option<Vec<Offset>>,
    /// Whether the AI would rather aim at a unit, and some aims may be on one and others not.
    pub may_miss_units: bool,
    /// The number and the distance of the aim at each offset.
    by_offset: Box<[(u8, u8); Key::COUNT]>,
    pub(super) needs_unit: bool,
    covers: [OnceLock<Cover>; WALK_RANGES],
}

/// One of a Technique's aims, from where its caster stands.
#[derive(Debug, Clone, Copy)]
pub struct Aim {
    pub step: Offset,
    pub key: Key,
    /// It is 0 where the AI does not prefer the nearest aim.
    pub distance: u8,
    /// The number of the first aim of a greater distance.
    pub ring_end: u16,
}

impl Technique {
    /// The cells that an aim's counted hits cover, from the caster. Some come more than once.
    pub fn footprint(&self, aim: Offset, heading: Heading) -> impl Iterator<Item = Offset> {
        self.aimed_hits().filter(|hit| hit.around != Anchor::Owner).flat_map(move |hit| {
            let centre = if hit.around == Anchor::Aim { aim } else { Offset::ZERO };
            hit.area.cells().map(move |cell| centre + heading.turn(cell))
        })
    }
}

impl Reach {
    pub(super) fn new(technique: &Technique, side: Side, mirrored: bool) -> Self {
        let range = &technique.aim.range;
        let aims =
            rings(range.extent()).iter().map(|aim| aim.seen_by(side)).filter(|&aim| range.contains(aim)).collect_vec();
        let footprint = |&aim| technique.footprint(aim, Heading::towards(aim, side, mirrored)).unique().collect_vec();
        let footprints = aims.iter().map(footprint).collect_vec();
        let has = &technique.priority.has;
        let distance = |aim: &Offset| if has[Criterion::NearestAim] { aim.steps() } else { 0 };
        let aim = |step: &Offset| {
            let ring_end = aims.partition_point(|other| distance(other) <= distance(step)) as u16;
            Aim { step: *step, key: step.key(), distance: distance(step), ring_end }
        };
        let mut by_offset = Box::new([(u8::MAX, 0); Key::COUNT]);
        for (number, step) in (0..).zip(&aims) {
            by_offset[step.key().index()] = (number, distance(step));
        }
        let mut areas = aims.iter().zip(&footprints).map(|(&aim, cells)| {
            cells.iter().map(|&cell| cell - aim).sorted_by_key(|cell| (cell.x, cell.y)).collect_vec()
        });
        // No enemy is ever on a free cell.
        let is_never_on_unit = technique.aim.at == AimAt::FreeCell && technique.aim.side == AimSide::Enemies;
        Self {
            is_single: footprints.iter().all(|cells| cells.len() <= 1),
            area: areas.all_equal_value().ok().filter(|_| technique.aim.side == AimSide::Enemies),
            may_miss_units: has[Criterion::AimOnUnit] && !is_never_on_unit,
            by_offset,
            needs_unit: matches!(technique.aim.at, AimAt::Unit | AimAt::UnitWithRoom),
            covers: Default::default(),
            aims: aims.iter().map(aim).collect(),
            footprints,
        }
    }

    /// The number and the distance of the aim at an offset. Where there is none, the number is past the end of every row.
    #[inline]
    pub fn aim_at(&self, offset: Key) -> (usize, u8) {
        let (number, distance) = self.by_offset[offset.index()];
        (number.into(), distance)
    }

    #[inline]
    pub fn cover(&self, walk_range: &WalkRange) -> &Cover {
        self.covers[walk_range.number].get_or_init(|| Cover::new(self, walk_range))
    }
}
