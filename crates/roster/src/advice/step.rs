//! One change that advice can try on a team.

use ringside_arena::change::Slot;
use ringside_arena::content::SkillKind;
use ringside_arena::fighter::{Equipped, GameId, Pet};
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
    /// The player is assumed to have this Fantomon.
    Fantomon {
        member: usize,
        pet: Pet,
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

    /// The member whose build it changes, and the slot. A change of order has none.
    pub fn locus(&self) -> Option<(usize, Option<Slot>)> {
        match *self {
            Self::Swap { member, kind, place, .. } => Some((member, Some(Slot::of(kind, place)))),
            Self::Reorder { member, .. } => Some((member, None)),
            Self::Fantomon { member, .. } => Some((member, Some(Slot::Fantomon))),
            Self::Place(_) | Self::Lineup(_) | Self::Raise { .. } => None,
        }
    }

    /// The member, and the skill or the Fantomon that its player is only assumed to have.
    pub fn assumed(&self) -> Option<(usize, GameId)> {
        match *self {
            Self::Swap { member, skill, is_assumed: true, .. } => Some((member, skill.id)),
            Self::Fantomon { member, pet } => Some((member, pet.id)),
            _ => None,
        }
    }

    /// Whether two changes to builds cannot both be made: they are of one slot, or bring in one skill.
    pub(super) fn excludes(&self, other: &Self) -> bool {
        let brought =
            |step: &Self| if let Self::Swap { member, skill, .. } = step { Some((*member, skill.id)) } else { None };
        self.locus() == other.locus() || (brought(self).is_some() && brought(self) == brought(other))
    }

    /// Steps are made in this order. Swaps go by slot, so they come before any change of order.
    pub(super) fn order(&self) -> (usize, usize) {
        let (member, slot) = self.locus().unwrap_or_default();
        (member, Slot::all().position(|own| Some(own) == slot).unwrap_or(usize::MAX))
    }

    pub(super) fn apply(&self, team: &mut Team) {
        match self {
            &Self::Swap { member, kind, place, skill, .. } => {
                let build = team.members[member].build_mut();
                let mut slots = build.slots(kind);
                if let Some((_, slot)) = Slot::holding(build, kind, place.min(build.loadout(kind).len())).skill() {
                    slots[slot] = Some(skill);
                }
                build.set_slots(kind, slots);
            }
            Self::Reorder { member, places } => {
                let techniques = &mut team.members[*member].build_mut().techniques;
                let before = techniques.clone();
                for (slot, &place) in techniques.iter_mut().zip(places) {
                    *slot = before[place];
                }
            }
            &Self::Fantomon { member, pet } => team.members[member].build_mut().pet = Some(pet),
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

/// A step is a plan of one.
impl AsRef<[Step]> for Step {
    fn as_ref(&self) -> &[Step] {
        std::slice::from_ref(self)
    }
}
