//! What a draft needs for its gaps to be estimated: a model or a rating. Also an export's own estimates.

use itertools::Itertools;
use ringside_arena::content::SkillKind;
use ringside_arena::fighter::Fighter;
use ringside_arena::unseen::Detail;
use ringside_engine::names::{Index, Match, identity};

use super::draft::{Draft, SkillDraft};
use super::{Correction, Fix, Problem};

/// After `Like:`, this word stands for the similar real sheets that serve when no fighter is named.
const TYPICAL: &str = "typical";
const RATINGS: std::ops::RangeInclusive<u64> = 1_000..=100_000_000_000;

impl Draft {
    /// Whether the draft has the least that a player's own sheet has: the core stats and a list of Techniques.
    fn has_build(&self) -> bool {
        self.has_core() && self.given(SkillKind::Technique).next().is_some()
    }

    /// Whether the draft reads like the sheet of somebody in another guild.
    pub(super) fn is_scouted(&self) -> bool {
        self.like.is_some()
            || self.exported_unseen.has_core_stat()
            || (self.listing.rating.is_some() && !self.has_build())
    }

    /// Finds the fighter that `Like:` names. Without that line an earlier model stays, until a paste has the whole
    /// build.
    pub(super) fn find_model<'a>(
        &mut self,
        stored: Option<&Fighter>,
        models: impl Iterator<Item = &'a Fighter>,
    ) -> Option<&'a Fighter> {
        let Some((name, at)) = self.like.clone().zip(self.place_of("Like").cloned()) else {
            self.unseen.like = match stored {
                Some(stored) if !self.has_build() => stored.unseen.like.clone(),
                _ => None,
            };
            return None;
        };
        if stored.is_some_and(|stored| !stored.is_scouted()) {
            self.abandon("an estimate does not replace a pasted sheet. Use another name, or remove this one");
            return None;
        }
        if identity(&name) == TYPICAL {
            return None;
        }
        let names: Index<_> =
            models.unique_by(|model| identity(&model.name)).map(|model| (&model.name, model)).collect();
        let found = names.find(&name);
        if let Match::Corrected(_, known) = found {
            self.notes.corrections.push(Correction { line: at.line, from: name.clone(), to: known.to_owned() });
        }
        let model = found.value().copied();
        if model.is_none() {
            let unknown = names.not_found(&name);
            let fixes = unknown
                .nearest
                .iter()
                .map(String::as_str)
                .chain([TYPICAL])
                .map(|name| Fix::new(format!("Like {name}"), &at, name));
            let why = format!("Like: there is no fighter {unknown}. \"Like: {TYPICAL}\" needs none");
            self.refuse(Problem::new(at.line, why).with_fixes(fixes));
            self.abandoned = true;
        }
        self.unseen.like = model.map(|model| model.name.clone());
        model
    }

    /// Core stats are estimated from the rating, or else from the model's.
    pub(super) fn check_rating(&mut self, rating: Option<u64>) {
        match rating {
            _ if !self.unseen.has_core_stat() || self.is_refused() => {}
            Some(rating) if !RATINGS.contains(&rating) => {
                self.refuse(Problem::new(self.line, "Rating: an estimate needs the whole figure, such as 6.5M"));
            }
            None if self.unseen.like.is_none() => {
                self.refuse(Problem::new(self.line, "missing: Rating. The stats are estimated from it"))
            }
            _ => {}
        }
    }

    /// Leaves only what an export says was seen, as a template would have given it.
    pub(super) fn drop_exported_estimates(&mut self) {
        let mut exported_unseen = std::mem::take(&mut self.exported_unseen);
        self.exported_unseen.digits = std::mem::take(&mut exported_unseen.digits);
        if exported_unseen.has(Detail::Rank) {
            self.rank = None;
            self.bases = None;
        }
        for &stat in &exported_unseen.stats {
            self.sheet[stat] = None;
        }
        let is_json = self.is_json;
        self.is_json &= exported_unseen.stats.is_empty() && exported_unseen.skills.is_empty() && !exported_unseen.pet;
        let as_seen = |draft: SkillDraft| SkillDraft {
            rank: if exported_unseen.has_rank_of(draft.skill.id) { None } else { draft.rank },
            level: if exported_unseen.has_level_of(draft.skill.id) { None } else { draft.level },
            ..draft
        };
        let is_guess =
            |draft: &Option<SkillDraft>| draft.is_some_and(|draft| exported_unseen.skills.contains(&draft.skill.id));
        let mut slots = Vec::new();
        for kind in SkillKind::BOTH {
            let has_guesses = self.given(kind).any(|(_, draft)| is_guess(&draft));
            let seen = (1..).zip(self.given(kind)).filter(|(_, (_, draft))| !is_guess(draft));
            for (number, (slot, draft)) in seen {
                let slot = if has_guesses { Some(number) } else { slot };
                slots.push((kind, slot, draft.map(as_seen)));
            }
            // A list without guesses is whole, however short it is.
            if !has_guesses && is_json && self.given(kind).next().is_some() {
                slots.push((kind, None, None));
            }
        }
        self.slots = slots;
        for draft in self.owned.iter_mut().flatten() {
            *draft = as_seen(*draft);
        }
        if exported_unseen.pet {
            self.pet = None;
        }
        if let Some(Some(pet)) = &mut self.pet {
            if exported_unseen.has(Detail::PetForm) {
                pet.form = None;
            }
            if exported_unseen.has(Detail::PetLevel) {
                pet.level = None;
            }
            if exported_unseen.has(Detail::PetQuality) {
                pet.quality = None;
            }
        }
    }
}
