//! What a paste says of one fighter, and how the gaps are filled: from the stored sheet if there is
//! one, and otherwise by stated assumptions. A core stat is never assumed, unless the fighter is scouted.

use enum_map::EnumMap;
use itertools::Itertools;

use super::segment::is_invisible;
use super::suspicion::suspicions;
use super::write::stat_text;
use super::{Accepted, Line, Notes, Problem, quoted};
use crate::rules::arena::content::{Content, Fantomon, Skill, SkillKind};
use crate::rules::arena::fighter::{Estimate, Fighter, Form, Listing};
use crate::rules::arena::rank::{Level, Quality, Rank, SkillRank};
use crate::rules::arena::stat::{Bases, Pair, Stat, Stats};

pub const MAX_NAME: usize = 40;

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
    pub estimate: Option<Estimate>,
    pub sheet: EnumMap<Stat, Option<Pair>>,
    pub bases: Option<Bases>,
    /// With a slot's number, or in order. None empties the slot.
    pub slots: Vec<(SkillKind, Option<usize>, Option<SkillDraft>)>,
    pub owned: Option<Vec<SkillDraft>>,
    /// `Some(None)` says that there is no Fantomon.
    pub pet: Option<Option<PetDraft>>,
    pub notes: Notes,
    /// What was taken for chat.
    pub skipped: Vec<String>,
    problems: Vec<Problem>,
    abandoned: bool,
}

#[derive(Clone, Copy)]
pub struct SkillDraft {
    pub line: Line,
    pub skill: &'static Skill,
    pub rank: Option<SkillRank>,
    pub level: Option<Level>,
}

#[derive(Clone, Copy)]
pub struct PetDraft {
    pub fantomon: &'static Fantomon,
    pub form: Option<Form>,
    pub level: Option<Level>,
    pub quality: Option<Quality>,
}

/// A name on one line, without the marks that cannot be seen.
pub fn tidy_name(name: &str) -> String {
    let name: String = name.chars().filter(|&c| !is_invisible(c) && (c.is_whitespace() || !c.is_control())).collect();
    name.split_whitespace().join(" ")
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
            estimate: None,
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
        has_stats || has_skills || self.says_who()
    }

    /// Whether it says anything of the player, beyond a build.
    pub fn says_who(&self) -> bool {
        let is_listed = self.listing.rating.is_some() || self.is_rival.is_some() || self.like.is_some();
        is_listed || self.class.is_some() || self.level.is_some() || self.rank.is_some()
    }

    /// What it says of one kind's slots.
    pub fn given(&self, kind: SkillKind) -> impl Iterator<Item = (Option<usize>, Option<SkillDraft>)> {
        self.slots.iter().filter(move |slot| slot.0 == kind).map(|&(_, slot, skill)| (slot, skill))
    }

    /// Of the ranks that it gives.
    pub fn mean_rank(&self) -> Option<SkillRank> {
        SkillRank::mean(self.slots.iter().filter_map(|slot| slot.2?.rank))
    }

    pub fn refuse(&mut self, line: Line, why: impl ToString) {
        self.problems.push(Problem::new(line, why));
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
        if let Some(stored) = stored.filter(|_| self.class.is_none()) {
            self.name.clone_from(&stored.name);
        }
        if !self.abandoned {
            self.scout(content, stored, models);
        }
        if self.abandoned {
            return Err(self.problems);
        }
        // What was seen of an estimate is in the draft by now, and the rest is not to be kept.
        let before = stored.filter(|stored| stored.estimate.is_none());
        let class = self.class.take().or(before.map(|before| before.class.clone()));
        let level = self.level.or(before.map(|before| before.level));
        let has_core = before.is_some() || self.estimate.is_some() && (class.is_none() || level.is_none());
        let core = Stat::CORE.map(|stat| (stat.label(), self.sheet[stat].is_some() || has_core));
        let needed = [("Class", class.is_some()), ("Level", level.is_some())].into_iter().chain(core);
        let missing = needed.filter(|(label, given)| !given && !self.problems.iter().any(|why| why.is_about(label)));
        let missing = missing.map(|(label, _)| label).join(", ");
        if !missing.is_empty() {
            let needs =
                "A new fighter needs class, level, and either four core stats or a Rating to estimate them from";
            self.refuse(self.line, format!("missing: {missing}. {needs}"));
        }
        let (Some(class), Some(level)) = (class, level) else { return Err(self.problems) };
        let rank = self.rank.or(before.map(|before| before.rank)).unwrap_or_else(|| self.assume_rank(content, level));
        let unchanged = before.filter(|before| (before.level, before.rank) == (level, rank));
        let listed =
            stored.map_or(Listing { is_rival: self.estimate.is_some(), ..Listing::default() }, |old| old.listing);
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
            sheet: self.fill_sheet(before),
            bases: self.bases.or(unchanged.map(|before| before.bases)).unwrap_or(content.tables.bases(rank, level)),
            techniques: self.fill_loadout(content, SkillKind::Technique, level, before),
            charms: self.fill_loadout(content, SkillKind::Charm, level, before),
            pet: self.fill_pet(level, before),
            owned: Vec::new(),
            estimate: self.estimate.take(),
        };
        fighter.owned = self.fill_owned(content, &fighter, before);
        if !self.problems.is_empty() {
            return Err(self.problems);
        }
        self.notes.warnings.extend(suspicions(content, &fighter));
        Ok(Accepted { line: self.line, fighter, before: stored.cloned(), notes: self.notes })
    }

    pub fn assume_rank(&mut self, content: &Content, level: Level) -> Rank {
        let rank = content.tables.usual_rank(level);
        self.notes.assumptions.push(format!("rank {}", content.tables.rank(rank).name));
        rank
    }

    fn fill_sheet(&mut self, before: Option<&Fighter>) -> Stats {
        let base = before.map_or_else(Fighter::blank_sheet, |before| before.sheet);
        let assumed = Stat::on_screen().filter(|&stat| self.sheet[stat].is_none() && before.is_none());
        let assumed = assumed.map(|stat| format!("{} {}", stat.label(), stat_text(stat, base[stat])));
        self.notes.assumptions.extend(assumed.collect_vec());
        for stat in [Stat::Atk, Stat::Hp, Stat::Spd] {
            if self.sheet[stat].is_some_and(|pair| pair.flat < 1.0) {
                self.refuse(self.line, format!("{} has to be at least 1", stat.label()));
            }
        }
        // A form shows an export's figures rounded, and sending them back is no change.
        let is_news = |stat, given| {
            before.is_none() || self.bases.is_some() || stat_text(stat, given) != stat_text(stat, base[stat])
        };
        base.map(|stat, known| self.sheet[stat].filter(|&given| is_news(stat, given)).unwrap_or(known))
    }
}

impl Problem {
    /// A value that was refused is not reported as missing too.
    fn is_about(&self, label: &str) -> bool {
        self.message.starts_with(label) || self.message.starts_with(&format!("there is no {}", label.to_lowercase()))
    }
}
