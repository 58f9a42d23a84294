//! Fills in what nobody has seen of a scouted fighter, from another fighter or from a typical sheet.

use itertools::Itertools;

use super::draft::{Draft, PetDraft, SkillDraft};
use super::{Correction, grouped};
use crate::names::{Index, Match, identity};
use crate::rules::Fidelity;
use crate::rules::arena::content::{Content, SkillKind};
use crate::rules::arena::fighter::{Equipped, Estimate, Fighter, GameId, Pet, SLOTS};
use crate::rules::arena::rank::{Level, SkillRank};
use crate::rules::arena::stat::{Notation, Pair, Stat, Stats};

/// After `Like:`, it stands for a typical sheet of the class.
pub const TYPICAL: &str = "typical";
const RATINGS: std::ops::RangeInclusive<u64> = 1_000..=100_000_000_000;

impl Draft {
    /// If it is scouted, this gives it an [`Estimate`] and leaves it with no gaps.
    pub(super) fn scout<'a>(
        &mut self,
        content: &'static Content,
        stored: Option<&Fighter>,
        models: impl Iterator<Item = &'a Fighter>,
    ) {
        // An export of an estimate has been filled in already.
        if self.estimate.is_some() {
            return;
        }
        let has_core = Stat::CORE.iter().all(|&stat| self.sheet[stat].is_some());
        let is_whole = has_core && self.given(SkillKind::Technique).next().is_some() && self.like.is_none();
        let earlier = stored.and_then(|stored| Some((stored, stored.estimate.as_ref()?)));
        earlier.into_iter().for_each(|(stored, estimate)| self.recall(content, stored, estimate));
        if is_whole || earlier.is_none() && self.like.is_none() && (stored.is_some() || self.listing.rating.is_none()) {
            return;
        }
        if stored.is_some() && earlier.is_none() {
            return self.abandon("an estimate does not replace a pasted sheet. Use another name, or remove this one");
        }
        let like = self.like.take().or(earlier.and_then(|(_, estimate)| Some((self.line, estimate.like.clone()?))));
        let mut model = None;
        if let Some((line, name)) = like.filter(|(_, name)| identity(name) != TYPICAL) {
            let names: Index<_> =
                models.unique_by(|model| identity(&model.name)).map(|model| (&model.name, model)).collect();
            let found = names.find(&name);
            if let Match::Corrected(_, known) = found {
                self.notes.corrections.push(Correction { line, from: name.clone(), to: known.to_owned() });
            }
            model = found.value().copied();
            if model.is_none() {
                let unknown = names.not_found(&name);
                return self.abandon(format!("Like: there is no fighter {unknown}. \"Like: {TYPICAL}\" needs none"));
            }
        }
        self.estimate = Some(Estimate { like: model.map(|model| model.name.clone()), ..Estimate::default() });
        match self.listing.rating.map(|rating| rating as f64).or(model.map(|model| content.rating(model))) {
            _ if self.listing.rating.is_some_and(|rating| !RATINGS.contains(&rating)) => {
                self.abandon("Rating: an estimate needs the whole figure, such as 6.5M");
            }
            Some(rating) => self.fill_in(content, rating, model),
            None => self.abandon("missing: Rating. A typical sheet is scaled to it"),
        }
    }

    /// Takes over what was seen of an earlier estimate, wherever the paste is silent.
    fn recall(&mut self, content: &'static Content, stored: &Fighter, estimate: &Estimate) {
        let line = self.line;
        let draft = |&Equipped { id, rank, level }: &Equipped| {
            content.skills.get(&id).map(|skill| SkillDraft { line, skill, rank: Some(rank), level: Some(level) })
        };
        self.class.get_or_insert_with(|| stored.class.clone());
        let level = *self.level.get_or_insert(stored.level);
        self.rank = self.rank.or((level == stored.level).then_some(stored.rank));
        self.listing.rating = self.listing.rating.or(stored.listing.rating);
        for stat in Stat::on_screen().filter(|stat| !estimate.stats.contains(stat)) {
            self.sheet[stat].get_or_insert(stored.sheet[stat]);
        }
        for kind in SkillKind::BOTH {
            let given = self.given(kind).collect_vec();
            let is_named = |id| given.iter().any(|(_, draft)| draft.is_some_and(|draft| draft.skill.id == id));
            let is_open = |slot| given.iter().all(|given| given.0.is_some_and(|given| given != slot));
            let seen = (1..).zip(stored.loadout(kind)).filter(|(_, skill)| !estimate.skills.contains(&skill.id));
            let seen = seen.filter(|&(slot, skill)| is_open(slot) && !is_named(skill.id));
            self.slots.extend(seen.map(|(slot, skill)| (kind, Some(slot), draft(skill))));
        }
        self.owned.get_or_insert_with(|| stored.owned.iter().filter_map(draft).collect());
        if !estimate.pet {
            self.pet.get_or_insert(stored.pet.and_then(|pet| PetDraft::of(content, pet)));
        }
    }

    fn fill_in(&mut self, content: &'static Content, rating: f64, model: Option<&Fighter>) {
        self.class = self.class.take().or(model.map(|model| model.class.clone()));
        self.level = self.level.or(model.map(|model| model.level));
        let (Some(class), Some(level)) = (self.class.clone(), self.level) else { return };
        let rank = self.rank.or(model.filter(|model| model.level == level).map(|model| model.rank));
        let rank = rank.unwrap_or_else(|| self.assume_rank(content, level));
        self.rank = Some(rank);
        let norm = content.norm(&class, rank);
        let (mut sheet, mut skill_rank) = (norm.sheet(rating), norm.skill_rank(rating));
        if let Some(model) = model {
            let (own, own_rating) = (content.norm(&model.class, model.rank), content.rating(model));
            sheet = rescaled(&model.sheet, &own.sheet(own_rating), &sheet);
            skill_rank += f64::from(model.mean_rank().get()) - own.skill_rank(own_rating);
        }
        let (low, high) = content.tables.typical.fitted;
        if self.listing.rating.is_some() && !(low..=high).contains(&rating) {
            let (low, high) = (grouped(low), grouped(high));
            self.notes
                .warnings
                .push(format!("estimates are fitted on ratings from {low} to {high}, so this one is rough"));
        }

        let stats = Stat::on_screen().filter(|&stat| self.sheet[stat].is_none()).collect_vec();
        sheet.iter().for_each(|(stat, &pair)| _ = self.sheet[stat].get_or_insert(rounded(stat, pair)));
        let rank = self.mean_rank().unwrap_or(SkillRank::nearest(skill_rank));
        let mut skills = Vec::new();
        for kind in SkillKind::BOTH {
            let own = model.filter(|model| model.class == class).into_iter().flat_map(|model| model.loadout(kind));
            let line =
                || content.skills_of(&class, kind).filter(|skill| !matches!(skill.fidelity(), Fidelity::Missing(_)));
            let popular = norm.skills(kind).iter().copied().filter(|&id| line().any(|skill| skill.id == id));
            let likely = own.map(|skill| skill.id).chain(popular).chain(line().map(|skill| skill.id));
            let grade = |id| match model.and_then(|model| Some((model, model.known(id)?))) {
                Some((model, own)) => {
                    let ahead = f64::from(own.rank.get()) - f64::from(model.mean_rank().get());
                    (
                        SkillRank::nearest(f64::from(rank.get()) + ahead),
                        if model.level == level { own.level } else { level },
                    )
                }
                None => (rank, level),
            };
            skills.extend(self.fill_slots(content, kind, likely.unique(), grade));
        }
        let pet = self.pet.is_none();
        let usual = || content.fantomons.get(&norm.fantomon()).map(|fantomon| Pet::usual(fantomon, level));
        self.pet.get_or_insert(model.map_or_else(usual, |model| model.pet).and_then(|pet| PetDraft::of(content, pet)));
        self.estimate = self.estimate.take().map(|estimate| Estimate { stats, skills, pet, ..estimate });
    }

    /// Gives each slot of which nothing was seen a likely skill, and returns those.
    fn fill_slots(
        &mut self,
        content: &'static Content,
        kind: SkillKind,
        likely: impl Iterator<Item = GameId>,
        grade: impl Fn(GameId) -> (SkillRank, Level),
    ) -> Vec<GameId> {
        for draft in self.slots.iter_mut().filter(|slot| slot.0 == kind).filter_map(|slot| slot.2.as_mut()) {
            let (rank, level) = grade(draft.skill.id);
            (draft.rank, draft.level) = (draft.rank.or(Some(rank)), draft.level.or(Some(level)));
        }
        let given = self.given(kind).collect_vec();
        let unnumbered = given.iter().filter(|given| given.0.is_none()).count();
        let open = (unnumbered + 1..=SLOTS).filter(|&slot| given.iter().all(|given| given.0 != Some(slot)));
        let is_new = |id: &GameId| given.iter().all(|(_, draft)| draft.is_none_or(|draft| draft.skill.id != *id));
        let likely =
            likely.filter(is_new).filter_map(|id| content.skills.get(&id)).filter(|skill| skill.kind() == kind);
        let mut guessed = Vec::new();
        for (slot, skill) in open.zip(likely) {
            let (rank, level) = grade(skill.id);
            self.equip(
                kind,
                Some(slot),
                Some(SkillDraft { line: self.line, skill, rank: Some(rank), level: Some(level) }),
            );
            guessed.push(skill.id);
        }
        guessed
    }
}

impl PetDraft {
    fn of(content: &'static Content, Pet { id, form, level, quality }: Pet) -> Option<Self> {
        let fantomon = content.fantomons.get(&id)?;
        Some(Self { fantomon, form: Some(form), level: Some(level), quality: Some(quality) })
    }
}

/// A sheet that stands to one typical sheet as `sheet` does to another.
fn rescaled(sheet: &Stats, from: &Stats, to: &Stats) -> Stats {
    sheet.map(|stat, pair| Pair {
        share: (pair.share + to[stat].share - from[stat].share).max(0.0),
        flat: if from[stat].flat > 0.0 { pair.flat * to[stat].flat / from[stat].flat } else { pair.flat },
    })
}

/// To the digits of the game's screen.
fn rounded(stat: Stat, Pair { share, flat }: Pair) -> Pair {
    let least = if Stat::CORE.contains(&stat) { 1.0 } else { 0.0 };
    let share = if stat.unit() == Notation::Points { share } else { (share * 1e4).round() / 1e4 };
    Pair { share, flat: flat.round().max(least) }
}
