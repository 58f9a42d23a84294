//! Completes a draft's skills and Fantomon.

use itertools::Itertools;

use super::draft::{Draft, PetDraft, SkillDraft};
use crate::rules::Rules;
use crate::rules::arena::content::{Content, SkillKind};
use crate::rules::arena::fighter::{Equipped, Fighter, Loadout, Pet, SLOTS};
use crate::rules::arena::rank::{Level, Quality, SkillRank};
use crate::rules::arena::setup::Switches;

impl Draft {
    /// Numbered slots change those slots alone. A plain list replaces the whole loadout.
    pub(super) fn fill_loadout(
        &mut self,
        content: &Content,
        kind: SkillKind,
        level: Level,
        before: Option<&Fighter>,
    ) -> Loadout {
        let given = self.given(kind).collect_vec();
        let kept = before.filter(|_| given.iter().all(|(slot, _)| slot.is_some()));
        let mut slots = kept.into_iter().flat_map(|before| before.loadout(kind)).copied().map(Some).collect_vec();
        for &(slot, draft) in &given {
            let equipped = draft.map(|draft| self.grade(content, draft, level, before));
            let index = slot.map_or(slots.len(), |slot| slot - 1);
            slots.resize(slots.len().max(index + 1), None);
            // A skill that comes from a slot of which the paste says nothing swaps places.
            let old_place = slots.iter().position(|old| old.zip(equipped).is_some_and(|(old, new)| old.id == new.id));
            if let Some(old_place) =
                old_place.filter(|old| kept.is_some() && given.iter().all(|given| given.0 != Some(old + 1)))
            {
                slots.swap(old_place, index);
            }
            slots[index] = equipped;
        }
        let skills = slots.into_iter().flatten().collect_vec();
        let line = given.iter().rev().find_map(|(_, draft)| Some(draft.as_ref()?.line)).unwrap_or(self.line);
        if let Some(twice) = skills.iter().map(|skill| skill.id).duplicates().find_map(|id| content.skills.get(&id)) {
            self.refuse(line, format!("{} is equipped twice", twice.name()));
        } else if skills.len() > SLOTS {
            self.refuse(line, format!("a fighter has at most {SLOTS} {}s, not {}", kind.word(), skills.len()));
        }
        skills.into_iter().take(SLOTS).collect()
    }

    /// A new list replaces the old. Otherwise a list that is being kept gains what has been taken off.
    pub(super) fn fill_owned(
        &mut self,
        content: &Content,
        fighter: &Fighter,
        before: Option<&Fighter>,
    ) -> Vec<Equipped> {
        let owned = match (self.owned.take(), before) {
            (Some(given), _) => {
                given.into_iter().map(|draft| self.grade(content, draft, fighter.level, before)).collect()
            }
            (None, Some(before)) if !before.owned.is_empty() => {
                before.owned.iter().chain(before.skills()).copied().collect()
            }
            (None, _) => Vec::new(),
        };
        let is_spare = |spare: &Equipped| fighter.skills().all(|skill| skill.id != spare.id);
        owned.into_iter().filter(is_spare).unique_by(|skill| skill.id).collect()
    }

    /// A rank or a level that the paste leaves out is the known one, or else assumed.
    fn grade(&mut self, content: &Content, draft: SkillDraft, level: Level, before: Option<&Fighter>) -> Equipped {
        let usual = self
            .mean_rank()
            .or(SkillRank::mean(before.into_iter().flat_map(Fighter::skills).map(|skill| skill.rank)))
            .or(content.tables.stage.expected_rank(Switches::usual(Rules::Arena).server_days))
            .unwrap_or(Quality::Rare.first_rank());
        let old = before.and_then(|before| before.known(draft.skill.id));
        let (rank, own_level) = (draft.rank.or(old.map(|old| old.rank)), draft.level.or(old.map(|old| old.level)));
        let assumed = [rank.is_none().then(|| usual.to_string()), own_level.is_none().then(|| format!("Lv {level}"))];
        self.assume(draft.skill.name(), assumed);
        Equipped { id: draft.skill.id, rank: rank.unwrap_or(usual), level: own_level.unwrap_or(level) }
    }

    pub(super) fn fill_pet(&mut self, owner_level: Level, before: Option<&Fighter>) -> Option<Pet> {
        let old = before.and_then(|before| before.pet);
        let Some(given) = self.pet else {
            self.notes.assumptions.extend(before.is_none().then(|| "no Fantomon".to_owned()));
            return old;
        };
        let PetDraft { fantomon, form, level, quality } = given?;
        let old = old.filter(|old| old.id == fantomon.id);
        let (form, level) = (form.or(old.map(|old| old.form)), level.or(old.map(|old| old.level)));
        let quality = quality.or(old.map(|old| old.quality));
        let usual = Pet::usual(fantomon, level.unwrap_or(owner_level));
        let assumed = [
            form.is_none().then(|| format!("{:?}", usual.form)),
            level.is_none().then(|| format!("Lv {}", usual.level)),
            quality.is_none().then(|| usual.quality.to_string()),
        ];
        self.assume(&fantomon.name, assumed);
        Some(Pet { form: form.unwrap_or(usual.form), quality: quality.unwrap_or(usual.quality), ..usual })
    }

    pub(super) fn assume(&mut self, name: &str, parts: impl IntoIterator<Item = Option<String>>) {
        let parts = parts.into_iter().flatten().join(" ");
        self.notes.assumptions.extend((!parts.is_empty()).then(|| format!("{name} {parts}")));
    }
}
