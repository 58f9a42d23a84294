//! How a team's build of a fighter differs from the pasted sheet. It holds only the differences, so
//! that everything else follows the sheet when that is pasted again.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::content::SkillKind;
use super::fighter::{Equipped, Fighter, GameId, Gaps, Loadout, Pet, SLOTS};
use super::rank::{Level, SkillRank};
use super::stat::{Pair, Stat};

type Order = ArrayVec<GameId, SLOTS>;

/// How a team's build of a fighter differs from the pasted sheet.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overlay {
    techniques: Option<Order>,
    charms: Option<Order>,
    #[serde(skip_serializing_if = "Gaps::is_empty")]
    gaps: Gaps,
    /// The guesses in those orders, each with its place in the sheet. Whatever is there later takes over from it.
    guesses: BTreeMap<GameId, usize>,
    ranks: BTreeMap<GameId, SkillRank>,
    levels: BTreeMap<GameId, Level>,
    stats: BTreeMap<Stat, Pair>,
    pet: PetOverride,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PetOverride {
    #[default]
    AsPasted,
    Instead(Option<Pet>),
}

impl Overlay {
    pub fn between(sheet: &Fighter, build: &Fighter) -> Self {
        let order = |loadout: &Loadout| loadout.iter().map(|skill| skill.id).collect::<Order>();
        let changed = |pasted, built| {
            let built = order(built);
            if built == order(pasted) { None } else { Some(built) }
        };
        let skills = || build.skills().map(|skill| (sheet.equipping(skill.id), skill));
        let stats = build.sheet.iter().filter(|&(stat, pair)| sheet.sheet[stat] != *pair);
        let reordered =
            SkillKind::BOTH.into_iter().filter(|&kind| changed(sheet.loadout(kind), build.loadout(kind)).is_some());
        let places = reordered.flat_map(|kind| order(sheet.loadout(kind)).into_iter().zip(0..));
        let is_kept_guess = |id| sheet.unseen.skills.contains(&id) && build.skills().any(|skill| skill.id == id);
        Self {
            guesses: places.filter(|&(id, _)| is_kept_guess(id)).collect(),
            techniques: changed(&sheet.techniques, &build.techniques),
            charms: changed(&sheet.charms, &build.charms),
            gaps: build.gaps,
            ranks: skills().filter(|(old, new)| old.rank != new.rank).map(|(_, new)| (new.id, new.rank)).collect(),
            levels: skills().filter(|(old, new)| old.level != new.level).map(|(_, new)| (new.id, new.level)).collect(),
            stats: stats.map(|(stat, &pair)| (stat, pair)).collect(),
            pet: if build.pet == sheet.pet { PetOverride::AsPasted } else { PetOverride::Instead(build.pet) },
        }
    }

    /// What the build takes off stays among the skills that are owned.
    pub fn on(&self, sheet: &Fighter) -> Fighter {
        let graded = |id| {
            let Equipped { rank, level, .. } = sheet.equipping(id);
            let rank = self.ranks.get(&id).unwrap_or(&rank);
            let level = self.levels.get(&id).unwrap_or(&level);
            Equipped { id, rank: *rank, level: *level }
        };
        let loadout = |order: &Option<Order>, pasted: &Loadout| match order {
            Some(order) => self.with_guesses_renewed(order, pasted).into_iter().map(graded).collect(),
            None => pasted.iter().map(|skill| graded(skill.id)).collect(),
        };
        let mut build = Fighter {
            techniques: loadout(&self.techniques, &sheet.techniques),
            charms: loadout(&self.charms, &sheet.charms),
            gaps: self.gaps,
            sheet: sheet.sheet.map(|stat, pasted| self.stats.get(&stat).copied().unwrap_or(pasted)),
            pet: if let PetOverride::Instead(pet) = self.pet { pet } else { sheet.pet },
            ..sheet.clone()
        };
        let spare = sheet.skills().chain(&sheet.owned).filter(|spare| build.skills().all(|skill| skill.id != spare.id));
        build.owned = spare.copied().collect();
        build
    }

    /// Where the order has that skill already, a guess gives way to the first of the sheet's that it lacks.
    fn with_guesses_renewed(&self, order: &Order, pasted: &Loadout) -> Order {
        let is_chosen = |id: &GameId| order.contains(id) && !self.guesses.contains_key(id);
        let renewed = |id: &GameId| match self.guesses.get(id) {
            Some(&place) => pasted.get(place).map(|skill| skill.id).filter(|new| !is_chosen(new)),
            None => Some(*id),
        };
        let slots: ArrayVec<_, SLOTS> = order.iter().map(renewed).collect();
        let mut spares = pasted.iter().map(|skill| skill.id).filter(|&id| !slots.contains(&Some(id)));
        slots.iter().filter_map(|slot| slot.or_else(|| spares.next())).collect()
    }
}
