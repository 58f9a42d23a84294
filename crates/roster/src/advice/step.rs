//! One change that advice can try on a team.

use ringside_arena::content::SkillKind;
use ringside_arena::fighter::Equipped;
use ringside_arena::grid::Cell;
use ringside_arena::setup::{Member, Team};
use ringside_arena::stat::{Pair, Stat};

/// One change that advice can try on a team.
/// A `member` is a place in the team, and like a skill's `place` counts from 0.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// A place past the last skill is an empty slot.
    Swap {
        member: usize,
        kind: SkillKind,
        place: usize,
        skill: Equipped,
        is_assumed: bool,
    },
    /// The member's Techniques are taken from these places, in this order.
    Reorder {
        member: usize,
        places: Vec<usize>,
    },
    /// Each member starts on the cell with the same index.
    Place(Vec<Cell>),
    /// These members replace the whole team.
    Lineup(Vec<Member>),
    Raise {
        member: usize,
        stat: Stat,
        by: Pair,
    },
}

impl Step {
    pub fn cells(&self) -> Option<&[Cell]> {
        if let Self::Place(cells) = self { Some(cells) } else { None }
    }

    pub(super) fn apply(&self, team: &mut Team) {
        match self {
            &Self::Swap { member, kind, place, skill, .. } => {
                let loadout = team.members[member].build_mut().loadout_mut(kind);
                loadout.pop_at(place);
                loadout.insert(place, skill);
            }
            Self::Reorder { member, places } => {
                let techniques = &mut team.members[*member].build_mut().techniques;
                let before = techniques.clone();
                for (slot, &place) in techniques.iter_mut().zip(places) {
                    *slot = before[place];
                }
            }
            Self::Place(cells) => {
                for (member, &cell) in team.members.iter_mut().zip(cells) {
                    member.cell = Some(cell);
                }
            }
            Self::Lineup(members) => team.members.clone_from(members),
            &Self::Raise { member, stat, by } => team.members[member].build_mut().sheet[stat] += by,
        }
    }
}
