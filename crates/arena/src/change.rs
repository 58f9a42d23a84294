//! One step from a fighter's build to another.

use serde::{Deserialize, Serialize};

use super::content::{Content, SkillKind};
use super::fighter::{Equipped, Fighter, Form, GameId, Pet, SLOTS};
use super::rank::{Level, Quality, SkillRank};

/// One place in a fighter's build: a Technique, a Charm or the Fantomon. Skills' places count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    Technique(usize),
    Charm(usize),
    Fantomon,
}

impl Slot {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SLOTS).map(Self::Technique).chain((0..SLOTS).map(Self::Charm)).chain([Self::Fantomon])
    }

    pub fn of(kind: SkillKind, place: usize) -> Self {
        if kind == SkillKind::Technique { Self::Technique(place) } else { Self::Charm(place) }
    }

    /// The slot of the skill at a place in a fighter's order. The places past the last skill are the empty slots.
    pub fn holding(fighter: &Fighter, kind: SkillKind, place: usize) -> Self {
        let slots = fighter.slots(kind);
        let (filled, empty): (Vec<_>, Vec<_>) = (0..SLOTS).partition(|&slot| slots[slot].is_some());
        Self::of(kind, filled.into_iter().chain(empty).nth(place).unwrap_or(place))
    }

    pub fn skill(self) -> Option<(SkillKind, usize)> {
        match self {
            Self::Technique(place) => Some((SkillKind::Technique, place)),
            Self::Charm(place) => Some((SkillKind::Charm, place)),
            Self::Fantomon => None,
        }
    }

    pub fn equipped(self, fighter: &Fighter) -> Option<Equipped> {
        self.skill().and_then(|(kind, place)| *fighter.slots(kind).get(place)?)
    }
}

impl std::fmt::Display for Slot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.skill() {
            Some((kind, place)) => write!(f, "{} {}", kind.word(), place + 1),
            None => f.write_str("Fantomon"),
        }
    }
}

/// An edit to one slot of a fighter's build.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// A skill that is in another slot swaps places with this one's.
    Equip(GameId),
    Clear,
    Rank(SkillRank),
    Level(Level),
    Quality(Quality),
    Form(Form),
}

/// The error for a change that does not fit the slot as it stands.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct InvalidChange;

impl Change {
    /// `sheet` is what was pasted, and gives a new skill its rank and level.
    pub fn make(
        self,
        content: &Content,
        slot: Slot,
        sheet: &Fighter,
        build: &mut Fighter,
    ) -> Result<(), InvalidChange> {
        let Some((kind, place)) = slot.skill() else { return self.make_to_pet(content, sheet, &mut build.pet) };
        let mut slots = build.slots(kind);
        match (self, slots.get_mut(place).ok_or(InvalidChange)?) {
            (Self::Equip(id), _) => {
                if content.skills.get(&id).is_none_or(|skill| skill.kind() != kind) {
                    return Err(InvalidChange);
                }
                match slots.iter().position(|slot| slot.is_some_and(|skill| skill.id == id)) {
                    Some(other) => slots.swap(place, other),
                    None => slots[place] = Some(sheet.equipping(id)),
                }
            }
            (Self::Clear, slot) => *slot = None,
            (Self::Rank(rank), Some(skill)) => skill.rank = rank,
            (Self::Level(level), Some(skill)) => skill.level = level,
            _ => return Err(InvalidChange),
        }
        build.set_slots(kind, slots);
        Ok(())
    }

    /// Another Fantomon takes over the level and quality of the one before.
    fn make_to_pet(self, content: &Content, sheet: &Fighter, slot: &mut Option<Pet>) -> Result<(), InvalidChange> {
        *slot = match (self, *slot) {
            (Self::Equip(id), _) if sheet.pet.is_some_and(|pasted| pasted.id == id) => sheet.pet,
            (Self::Equip(id), old) => {
                let usual = Pet::usual(
                    content.fantomons.get(&id).ok_or(InvalidChange)?,
                    old.map_or(sheet.level, |old| old.level),
                );
                Some(Pet { quality: old.map_or(usual.quality, |old| old.quality), ..usual })
            }
            (Self::Clear, _) => None,
            (Self::Level(level), Some(pet)) => Some(Pet { level, ..pet }),
            (Self::Quality(quality), Some(pet)) => Some(Pet { quality, ..pet }),
            (Self::Form(form), Some(pet)) => Some(Pet { form, ..pet }),
            _ => return Err(InvalidChange),
        };
        Ok(())
    }
}
