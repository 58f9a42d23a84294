//! The list by which the AI ranks cells and aims.

use enum_map::EnumMap;
use itertools::Itertools;
use serde::Deserialize;

use super::error::RepeatedCriterion;

/// One step of the list by which the AI ranks cells and aims.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, enum_map::Enum, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Criterion {
    Clone,
    MostMarked,
    MostTargets,
    /// The shorter walk wins, or the safer cell for a last cast that keeps its distance.
    ShortestWalk,
    LowestHp,
    NearestAim,
    AimOnUnit,
    LeastTotalHp,
}

impl Criterion {
    const DEFAULT: [Self; 7] = [
        Self::MostMarked,
        Self::MostTargets,
        Self::ShortestWalk,
        Self::LowestHp,
        Self::NearestAim,
        Self::AimOnUnit,
        Self::LeastTotalHp,
    ];
    /// The criteria that are about the cells, and not about the targets.
    const OF_CELLS: [Self; 3] = [Self::ShortestWalk, Self::NearestAim, Self::AimOnUnit];

    #[inline]
    pub fn is_about_cells(self) -> bool {
        Self::OF_CELLS.contains(&self)
    }

    /// For a criterion that adds up over the targets, a number that is more than the sum can vary by.
    fn span(self) -> Option<i32> {
        match self {
            Self::MostMarked => Some(1 << 7),
            Self::MostTargets => Some(1 << 12),
            _ => None,
        }
    }
}

/// The ordered criteria by which the AI chooses where to stand and aim for one Technique. What they leave tied goes to
/// the first cell in ring order, and then to the first aim.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<Criterion>")]
pub struct Priority {
    pub list: Vec<Criterion>,
    pub has: EnumMap<Criterion, bool>,
    /// The criteria at the head of the list that only count targets make one number, the lead. This is the weight of
    /// each in it, or 0.
    pub lead: EnumMap<Criterion, i32>,
    /// The rest of the list.
    pub after_lead: Vec<Criterion>,
    pub walk_follows_lead: bool,
    /// Whether it asks about the walk before the aim's distance, and about that before what is aimed at.
    pub is_in_usual_order: bool,
}

impl Default for Priority {
    fn default() -> Self {
        Self::new(Criterion::DEFAULT.into())
    }
}

impl TryFrom<Vec<Criterion>> for Priority {
    type Error = RepeatedCriterion;

    fn try_from(list: Vec<Criterion>) -> Result<Self, Self::Error> {
        if list.iter().all_unique() { Ok(Self::new(list)) } else { Err(RepeatedCriterion) }
    }
}

impl Priority {
    fn new(list: Vec<Criterion>) -> Self {
        let counts = |criterion: &&Criterion| **criterion == Criterion::Clone || criterion.span().is_some();
        let (head, after_lead) = list.split_at(list.iter().take_while(counts).count());
        let (mut lead, mut weight) = (EnumMap::default(), 1);
        for &criterion in head.iter().rev() {
            lead[criterion] = weight;
            weight *= criterion.span().unwrap_or(2);
        }
        let places = list.iter().filter_map(|criterion| Criterion::OF_CELLS.iter().position(|own| own == criterion));
        Self {
            has: EnumMap::from_fn(|criterion| list.contains(&criterion)),
            lead,
            walk_follows_lead: after_lead.first() == Some(&Criterion::ShortestWalk),
            after_lead: after_lead.to_vec(),
            is_in_usual_order: places.is_sorted(),
            list,
        }
    }
}
