//! What a paste says of one fighter. A gap is filled from the stored sheet if that shows the figure, and is otherwise
//! marked as unseen.

use enum_map::EnumMap;
use itertools::Itertools;
use ringside_arena::content::{Content, Fantomon, Skill, SkillKind};
use ringside_arena::fighter::{Fighter, Form, Listing};
use ringside_arena::rank::{Level, Quality, Rank, SkillRank};
use ringside_arena::stat::{Bases, Pair, Stat};
use ringside_arena::unseen::{Detail, Unseen};
use ringside_referee::typed::{MAX_NAME, tidy_name};

use super::{Accepted, Line, Notes, Problem, quoted};

/// What a paste says of one fighter, before its gaps are filled.
pub struct Draft {
    pub line: Line,
    pub name: String,
    pub class: Option<String>,
    pub level: Option<Level>,
    pub rank: Option<Rank>,
    pub listing: Listing,
    pub is_rival: Option<bool>,
    /// The name after `Like:`.
    pub like: Option<(Line, String)>,
    /// A roster JSON gives every digit, and a stat that it omits is 0.
    pub is_json: bool,
    /// Which of an export's own figures are estimates.
    pub exported_unseen: Unseen,
    /// The figures that are found to be unseen while the draft is completed.
    pub unseen: Unseen,
    pub sheet: EnumMap<Stat, Option<Pair>>,
    pub bases: Option<Bases>,
    /// Each skill has a slot's number, or else takes the next slot in order. A skill of `None` empties the slot.
    pub slots: Vec<(SkillKind, Option<usize>, Option<SkillDraft>)>,
    pub owned: Option<Vec<SkillDraft>>,
    /// `Some(None)` says that there is no Fantomon.
    pub pet: Option<Option<PetDraft>>,
    pub notes: Notes,
    /// The lines that were taken for chat and skipped.
    pub skipped: Vec<String>,
    problems: Vec<Problem>,
    abandoned: bool,
}

/// A skill as a paste gives it, perhaps without its rank or its level.
#[derive(Clone, Copy)]
pub struct SkillDraft {
    pub line: Line,
    pub skill: &'static Skill,
    pub rank: Option<SkillRank>,
    pub level: Option<Level>,
}

/// A Fantomon as a paste gives it, perhaps without its form, level or quality.
#[derive(Clone, Copy)]
pub struct PetDraft {
    pub fantomon: &'static Fantomon,
    pub form: Option<Form>,
    pub level: Option<Level>,
    pub quality: Option<Quality>,
}

impl Draft {
    pub fn new(line: Line, name: &str) -> Self {
        let name = tidy_name(name);
        let mut draft = Self {
            line,
            name: name.chars().take(MAX_NAME).collect(),
            class: None,
            level: None,
            rank: None,
            listing: Listing::default(),
            is_rival: None,
            like: None,
            is_json: false,
            exported_unseen: Unseen::default(),
            unseen: Unseen::default(),
            owned: None,
            sheet: EnumMap::default(),
            bases: None,
            slots: Vec::new(),
            pet: None,
            notes: Notes::default(),
            skipped: Vec::new(),
            problems: Vec::new(),
            abandoned: false,
        };
        if name.is_empty() || name != draft.name {
            draft.refuse(line, format!("a fighter needs a name of 1 to {MAX_NAME} characters"));
        }
        draft
    }

    pub fn says_anything(&self) -> bool {
        let has_stats = self.sheet.values().any(Option::is_some);
        let has_skills = self.pet.is_some() || !self.slots.is_empty() || self.owned.is_some();
        has_stats || has_skills || self.has_player_details()
    }

    /// Whether the paste says anything of the player, beyond a build.
    pub fn has_player_details(&self) -> bool {
        let is_listed = self.listing.rating.is_some() || self.is_rival.is_some() || self.like.is_some();
        is_listed || self.class.is_some() || self.level.is_some() || self.rank.is_some()
    }

    /// Returns what the paste says of the slots of one kind of skill.
    pub fn given(&self, kind: SkillKind) -> impl Iterator<Item = (Option<usize>, Option<SkillDraft>)> {
        self.slots.iter().filter(move |slot| slot.0 == kind).map(|&(_, slot, skill)| (slot, skill))
    }

    /// Returns the mean of the skill ranks that the paste gives.
    pub fn mean_rank(&self) -> Option<SkillRank> {
        SkillRank::mean(self.slots.iter().filter_map(|slot| slot.2?.rank))
    }

    pub fn refuse(&mut self, line: Line, why: impl ToString) {
        self.problems.push(Problem::new(line, why));
    }

    pub fn is_refused(&self) -> bool {
        !self.problems.is_empty()
    }

    /// Refuses a fighter that was not read to its end, and of which nothing else can be said.
    pub fn abandon(&mut self, why: impl ToString) {
        self.refuse(self.line, why);
        self.abandoned = true;
    }

    pub fn skip(&mut self, line: Line, text: &str) {
        self.notes.warnings.push(format!("line {}, {}, was taken for chat and skipped", line.0, quoted(text)));
        self.skipped.push(text.to_owned());
    }

    /// Saying a thing twice is fine. Two values are refused, as they are often two fighters.
    pub fn set<T: PartialEq>(
        &mut self,
        line: Line,
        label: &str,
        field: impl Fn(&mut Self) -> &mut Option<T>,
        value: T,
    ) {
        match field(self) {
            Some(first) if *first != value => {
                self.refuse(line, format!("{label} comes twice with different values. Is a \"Name:\" line missing?"));
            }
            field => *field = Some(value),
        }
    }

    pub fn equip(&mut self, kind: SkillKind, slot: Option<usize>, skill: Option<SkillDraft>) {
        self.slots.push((kind, slot, skill));
    }

    /// `stored` is the known fighter of this name, and `models` are those that it can be like.
    pub fn complete<'a>(
        mut self,
        content: &'static Content,
        stored: Option<&Fighter>,
        models: impl Iterator<Item = &'a Fighter>,
    ) -> Result<Accepted, Vec<Problem>> {
        // A partial update does not respell the name.
        if let Some(stored) = stored
            && self.class.is_none()
        {
            self.name.clone_from(&stored.name);
        }
        // An export's estimates must not replace what has been seen since.
        if stored.is_some() {
            self.drop_exported_estimates();
        }
        let model = if self.abandoned { None } else { self.find_model(stored, models) };
        if self.abandoned {
            return Err(self.problems);
        }
        let known = stored.or(model);
        let class = self.class.take().or(known.map(|known| known.class.clone()));
        let level = self.level.or(known.map(|known| known.level));
        self.check_needs(class.is_some(), level.is_some(), known.is_some());
        let (Some(class), Some(level)) = (class, level) else { return Err(self.problems) };
        let rank = self.fill_rank(content, &class, level, stored, model);
        let unchanged = stored.filter(|stored| (stored.level, stored.rank) == (level, rank));
        let bases = self.bases.filter(|bases| !content.are_of_a_later_band(bases, rank, level));
        let listed = stored.map_or(Listing { is_rival: self.is_scouted(), ..Listing::default() }, |old| old.listing);
        let mut fighter = Fighter {
            name: self.name.clone(),
            class,
            level,
            rank,
            listing: Listing {
                player_id: self.listing.player_id.or(listed.player_id),
                rating: self.listing.rating.or(listed.rating),
                place: self.listing.place.or(listed.place),
                is_rival: self.is_rival.unwrap_or(listed.is_rival),
            },
            sheet: self.fill_sheet(stored),
            bases: bases.or(unchanged.map(|stored| stored.bases)).unwrap_or(content.tables.bases(rank, level)),
            techniques: self.fill_loadout(content, SkillKind::Technique, level, stored),
            charms: self.fill_loadout(content, SkillKind::Charm, level, stored),
            pet: self.fill_pet(level, stored),
            owned: Vec::new(),
            unseen: Unseen::default(),
        };
        fighter.owned = self.fill_owned(content, &fighter, stored);
        self.check_rating(fighter.listing.rating);
        if self.is_refused() {
            return Err(self.problems);
        }
        let has_estimates = self.unseen.is_empty();
        fighter.unseen = self.unseen.with(self.exported_unseen).of(&fighter);
        Ok(Accepted { line: self.line, fighter, before: stored.cloned(), notes: self.notes, has_estimates })
    }

    pub fn has_core(&self) -> bool {
        Stat::CORE.iter().all(|&stat| self.sheet[stat].is_some())
    }

    fn check_needs(&mut self, has_class: bool, has_level: bool, is_known: bool) {
        let can_estimate = is_known || self.listing.rating.is_some();
        let core = Stat::CORE.map(|stat| (stat.label(), self.sheet[stat].is_some() || can_estimate));
        let needed = [("Class", has_class), ("Level", has_level)].into_iter().chain(core);
        let missing = needed.filter(|(label, given)| !given && !self.problems.iter().any(|why| why.is_about(label)));
        let missing = missing.map(|(label, _)| label).join(", ");
        if !missing.is_empty() {
            let needs =
                "A new fighter needs class, level, and either four core stats or a Rating to estimate them from";
            self.refuse(self.line, format!("missing: {missing}. {needs}"));
        }
    }

    /// A rank that was never seen follows the class and the level as those change.
    fn fill_rank(
        &mut self,
        content: &Content,
        class: &str,
        level: Level,
        stored: Option<&Fighter>,
        model: Option<&Fighter>,
    ) -> Rank {
        let seen = stored.filter(|stored| !stored.unseen.has(Detail::Rank));
        self.rank.or(seen.map(|stored| stored.rank)).unwrap_or_else(|| {
            self.unseen.details.push(Detail::Rank);
            let peer = model.filter(|model| model.level == level);
            peer.map_or_else(|| content.likely_rank(class, level), |peer| peer.rank)
        })
    }
}

impl Problem {
    /// A value that was refused is not reported as missing too.
    fn is_about(&self, label: &str) -> bool {
        self.message.starts_with(label) || self.message.starts_with(&format!("there is no {}", label.to_lowercase()))
    }
}
