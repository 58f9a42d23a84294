//! Completes a draft's skills and Fantomon.

use super::{Fix, Problem};
use itertools::Itertools;
use ringside_arena::content::{Content, SkillKind};
use ringside_arena::fighter::{Equipped, Fighter, GameId, Loadout, Pet, SLOTS};
use ringside_arena::rank::{Level, Quality, SkillRank};
use ringside_arena::setup::{Rules, Switches};
use ringside_arena::unseen::Detail;

use super::draft::{Draft, PetDraft, SkillDraft};

impl Draft {
    /// Whether a list or a Fantomon that the draft does not mention is absent, rather than unseen.
    fn omitted_means_absent(&self) -> bool {
        self.omitted_means_zero() && !self.is_scouted()
    }

    /// Numbered slots change those slots alone. A plain list replaces the whole loadout. A short one leaves the other
    /// slots unseen, unless it has a `none` or the sheet has every stat.
    pub(super) fn fill_loadout(
        &mut self,
        content: &Content,
        kind: SkillKind,
        level: Level,
        stored: Option<&Fighter>,
    ) -> Loadout {
        let given = self.given(kind).collect_vec();
        let unknown = Equipped { id: GameId::UNKNOWN, rank: Quality::Rare.first_rank(), level };
        let is_open = if given.is_empty() { !self.omitted_means_absent() } else { !self.unseen.stats.is_empty() };
        let is_numbered = given.iter().all(|(slot, _)| slot.is_some());
        let mut slots = match stored {
            Some(stored) if is_numbered => {
                stored.loadout(kind).iter().map(|&old| Some(self.keep_stored(stored, old).unwrap_or(unknown))).collect()
            }
            None if is_numbered && is_open => vec![Some(unknown); SLOTS],
            _ => Vec::new(),
        };
        for &(slot, draft) in &given {
            let equipped = draft.map(|draft| self.with_rank_and_level(content, draft, level, stored));
            let index = slot.map_or(slots.len(), |slot| slot - 1);
            slots.resize(slots.len().max(index + 1), None);
            // A skill that comes from a slot of which the paste says nothing swaps places.
            let old_place = slots.iter().position(|old| old.zip(equipped).is_some_and(|(old, new)| old.id == new.id));
            if let Some(old_place) =
                old_place.filter(|old| is_numbered && given.iter().all(|given| given.0 != Some(old + 1)))
            {
                slots.swap(old_place, index);
            }
            slots[index] = equipped;
        }
        if is_open && !is_numbered && given.iter().all(|(_, draft)| draft.is_some()) {
            slots.resize(slots.len().max(SLOTS), None);
            for slot in &mut slots {
                slot.get_or_insert(unknown);
            }
        }
        let skills = slots.into_iter().flatten().collect_vec();
        let line = given.iter().rev().find_map(|(_, draft)| Some(draft.as_ref()?.line)).unwrap_or(self.line);
        if let Some(twice) = skills.iter().map(|skill| skill.id).duplicates().find_map(|id| content.skills.get(&id)) {
            let places = self.skill_places.iter().rev().filter(|(id, _)| *id == twice.id).take(2);
            let fixes = places.map(|(_, at)| Fix::skip(at)).collect_vec();
            self.refuse(Problem::new(line, format!("{} is equipped twice", twice.name())).with_fixes(fixes));
        } else if skills.len() > SLOTS {
            let places = self.skill_places.iter().rev().filter(|(id, _)| skills.iter().any(|skill| skill.id == *id));
            let fixes = places.map(|(_, at)| Fix::skip(at)).collect_vec();
            let why = format!("a fighter has at most {SLOTS} {}s, not {}", kind.word(), skills.len());
            self.refuse(Problem::new(line, why).with_fixes(fixes));
        }
        self.unseen.skills.extend(skills.iter().map(|skill| skill.id).filter(|&id| id == GameId::UNKNOWN));
        skills.into_iter().take(SLOTS).collect()
    }

    /// A new list replaces the old. Otherwise a list that is being kept gains what has been taken off.
    pub(super) fn fill_owned(
        &mut self,
        content: &Content,
        fighter: &Fighter,
        stored: Option<&Fighter>,
    ) -> Vec<Equipped> {
        let is_spare = |id: GameId| fighter.skills().all(|skill| skill.id != id);
        let owned = match (self.owned.take(), stored) {
            (Some(given), _) => {
                let spares =
                    given.into_iter().filter(|draft| is_spare(draft.skill.id)).unique_by(|draft| draft.skill.id);
                spares.map(|draft| self.with_rank_and_level(content, draft, fighter.level, stored)).collect()
            }
            (None, Some(stored)) if !stored.owned.is_empty() => {
                let spares = stored.owned.iter().chain(stored.skills()).filter(|skill| is_spare(skill.id));
                spares.filter_map(|&skill| self.keep_stored(stored, skill)).collect()
            }
            (None, _) => Vec::new(),
        };
        owned.into_iter().unique_by(|skill| skill.id).collect()
    }

    /// Keeps a stored skill, and carries over which of its rank and level are unseen. Returns `None` if the skill was
    /// only a guess.
    fn keep_stored(&mut self, stored: &Fighter, skill: Equipped) -> Option<Equipped> {
        let id = skill.id;
        let unseen = &stored.unseen;
        if unseen.skills.contains(&id) {
            return None;
        }
        self.unseen.mark_grades(id, unseen.has_rank_of(id), unseen.has_level_of(id));
        Some(skill)
    }

    /// A rank or a level that the paste leaves out is the one that was seen before, or else unseen.
    fn with_rank_and_level(
        &mut self,
        content: &Content,
        draft: SkillDraft,
        level: Level,
        stored: Option<&Fighter>,
    ) -> Equipped {
        let id = draft.skill.id;
        let usual = self
            .mean_rank()
            .or(SkillRank::mean(stored.into_iter().flat_map(Fighter::skills).map(|skill| skill.rank)))
            .or(content.tables.stage.expected_rank(Switches::usual(Rules::Arena).server_days))
            .unwrap_or(Quality::Rare.first_rank());
        let old = stored.and_then(|stored| Some((stored.known(id)?, &stored.unseen)));
        let rank = draft.rank.or(old.filter(|(_, unseen)| !unseen.has_rank_of(id)).map(|(old, _)| old.rank));
        let own_level = draft.level.or(old.filter(|(_, unseen)| !unseen.has_level_of(id)).map(|(old, _)| old.level));
        self.unseen.mark_grades(id, rank.is_none(), own_level.is_none());
        Equipped { id, rank: rank.unwrap_or(usual), level: own_level.unwrap_or(level) }
    }

    pub(super) fn fill_pet(&mut self, owner_level: Level, stored: Option<&Fighter>) -> Option<Pet> {
        let seen = stored.filter(|stored| !stored.unseen.pet);
        let Some(given) = self.pet else {
            let marks = seen.into_iter().flat_map(|seen| &seen.unseen.details);
            self.unseen.details.extend(marks.filter(|&&detail| detail != Detail::Rank));
            self.unseen.pet = seen.is_none() && !self.omitted_means_absent();
            if seen.is_none() && !self.unseen.pet {
                self.notes.assumptions.push("no Fantomon".to_owned());
            }
            return seen?.pet;
        };
        let PetDraft { fantomon, form, level, quality } = given?;
        let old = |detail| seen.filter(|seen| !seen.unseen.has(detail))?.pet.filter(|old| old.id == fantomon.id);
        let form = form.or(old(Detail::PetForm).map(|old| old.form));
        let level = level.or(old(Detail::PetLevel).map(|old| old.level));
        let quality = quality.or(old(Detail::PetQuality).map(|old| old.quality));
        let unseen = [
            (Detail::PetForm, form.is_none()),
            (Detail::PetLevel, level.is_none()),
            (Detail::PetQuality, quality.is_none()),
        ];
        for (detail, is_unseen) in unseen {
            if is_unseen {
                self.unseen.details.push(detail);
            }
        }
        let usual = Pet::usual(fantomon, level.unwrap_or(owner_level));
        Some(Pet { form: form.unwrap_or(usual.form), quality: quality.unwrap_or(usual.quality), ..usual })
    }
}
