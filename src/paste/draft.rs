//! What a paste says of one fighter, and how the gaps are filled: from the stored sheet if there is
//! one, and otherwise by stated assumptions. A core stat is never assumed.

use enum_map::EnumMap;
use itertools::Itertools;

use super::segment::is_invisible;
use super::write::stat_text;
use super::{Accepted, Line, Notes, Problem, quoted};
use crate::rules::Rules;
use crate::rules::arena::content::{Content, Fantomon, Skill, SkillKind};
use crate::rules::arena::fighter::{Equipped, Fighter, Form, Listing, Loadout, Pet, SLOTS};
use crate::rules::arena::rank::{Level, Quality, Rank, SkillRank};
use crate::rules::arena::setup::Switches;
use crate::rules::arena::stat::{Bases, Pair, Stat, Stats};

pub const MAX_NAME: usize = 40;

pub struct Draft {
    pub line: Line,
    pub name: String,
    pub class: Option<String>,
    pub level: Option<Level>,
    pub rank: Option<Rank>,
    pub listing: Listing,
    pub sheet: EnumMap<Stat, Option<Pair>>,
    pub bases: Option<Bases>,
    /// With a slot's number, or in order. None empties the slot.
    slots: Vec<(SkillKind, Option<usize>, Option<SkillDraft>)>,
    /// `Some(None)` says that there is no Fantomon.
    pub pet: Option<Option<PetDraft>>,
    pub notes: Notes,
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
            sheet: EnumMap::default(),
            bases: None,
            slots: Vec::new(),
            pet: None,
            notes: Notes::default(),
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
        has_stats || self.class.is_some() || self.level.is_some() || self.pet.is_some() || !self.slots.is_empty()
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

    pub fn complete(mut self, content: &Content, before: Option<&Fighter>) -> Result<Accepted, Vec<Problem>> {
        if self.abandoned {
            return Err(self.problems);
        }
        // A partial update does not respell the name.
        if let Some(before) = before.filter(|_| self.class.is_none()) {
            self.name.clone_from(&before.name);
        }
        let class = self.class.take().or(before.map(|before| before.class.clone()));
        let level = self.level.or(before.map(|before| before.level));
        let core = Stat::CORE.map(|stat| (stat.label(), self.sheet[stat].is_some() || before.is_some()));
        let needed = [("Class", class.is_some()), ("Level", level.is_some())].into_iter().chain(core);
        let missing = needed.filter(|(label, given)| !given && !self.problems.iter().any(|why| why.is_about(label)));
        let missing = missing.map(|(label, _)| label).join(", ");
        if !missing.is_empty() {
            self.refuse(self.line, format!("missing: {missing}. A new fighter needs class, level and four core stats"));
        }
        let (Some(class), Some(level)) = (class, level) else { return Err(self.problems) };
        let rank = self.rank.or(before.map(|before| before.rank)).unwrap_or_else(|| {
            let rank = content.tables.usual_rank(level);
            self.notes.assumptions.push(format!("rank {}", content.tables.rank(rank).name));
            rank
        });
        let unchanged = before.filter(|before| (before.level, before.rank) == (level, rank));
        let listed = before.map_or(Listing::default(), |before| before.listing);
        let fighter = Fighter {
            class,
            level,
            rank,
            listing: Listing {
                player_id: self.listing.player_id.or(listed.player_id),
                rating: self.listing.rating.or(listed.rating),
                place: self.listing.place.or(listed.place),
            },
            sheet: self.fill_sheet(before),
            bases: self.bases.or(unchanged.map(|before| before.bases)).unwrap_or(content.tables.bases(rank, level)),
            techniques: self.fill_loadout(content, SkillKind::Technique, level, before.map(|old| &old.techniques)),
            charms: self.fill_loadout(content, SkillKind::Charm, level, before.map(|old| &old.charms)),
            pet: self.fill_pet(level, before),
            name: self.name,
        };
        if !self.problems.is_empty() {
            return Err(self.problems);
        }
        self.notes.warnings.extend(suspicions(content, &fighter));
        Ok(Accepted { line: self.line, fighter, before: before.cloned(), notes: self.notes })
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
        base.map(|stat, known| self.sheet[stat].unwrap_or(known))
    }

    /// Numbered slots change those slots alone. A plain list replaces the whole loadout.
    fn fill_loadout(&mut self, content: &Content, kind: SkillKind, level: Level, before: Option<&Loadout>) -> Loadout {
        let given =
            self.slots.iter().filter(|slot| slot.0 == kind).map(|&(_, slot, skill)| (slot, skill)).collect_vec();
        let kept = before.filter(|_| given.iter().all(|(slot, _)| slot.is_some()));
        let mut slots = kept.into_iter().flatten().copied().map(Some).collect_vec();
        let usual = SkillRank::mean(self.slots.iter().filter_map(|slot| slot.2?.rank))
            .or(content.tables.stage.expected_rank(Switches::usual(Rules::Arena).server_days))
            .unwrap_or(Quality::Rare.first_rank());
        for (slot, draft) in &given {
            let equipped = draft.map(|SkillDraft { skill, rank, level: own_level, .. }| {
                let old = before.into_iter().flatten().find(|old| old.id == skill.id);
                let (rank, own_level) = (rank.or(old.map(|old| old.rank)), own_level.or(old.map(|old| old.level)));
                let assumed =
                    [rank.is_none().then(|| usual.to_string()), own_level.is_none().then(|| format!("Lv {level}"))];
                self.assume(skill.name(), assumed);
                Equipped { id: skill.id, rank: rank.unwrap_or(usual), level: own_level.unwrap_or(level) }
            });
            let index = slot.map_or(slots.len(), |slot| slot - 1);
            slots.resize(slots.len().max(index + 1), None);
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

    fn fill_pet(&mut self, owner_level: Level, before: Option<&Fighter>) -> Option<Pet> {
        let old = before.and_then(|before| before.pet);
        let Some(given) = self.pet else {
            self.notes.assumptions.extend(before.is_none().then(|| "no Fantomon".to_owned()));
            return old;
        };
        let PetDraft { fantomon, form, level, quality } = given?;
        let old = old.filter(|old| old.id == fantomon.id);
        let (form, level) = (form.or(old.map(|old| old.form)), level.or(old.map(|old| old.level)));
        let quality = quality.or(old.map(|old| old.quality));
        let grown = fantomon.adult.is_some() && level.unwrap_or(owner_level) >= Level::ADULT_FANTOMON;
        let pet = Pet {
            id: fantomon.id,
            form: form.unwrap_or(if grown { Form::Adult } else { Form::Baby }),
            level: level.unwrap_or(owner_level),
            quality: quality.unwrap_or(Quality::Mythic),
        };
        let assumed = [
            form.is_none().then(|| format!("{:?}", pet.form)),
            level.is_none().then(|| format!("Lv {}", pet.level)),
            quality.is_none().then(|| pet.quality.to_string()),
        ];
        self.assume(&fantomon.name, assumed);
        Some(pet)
    }

    fn assume(&mut self, name: &str, parts: impl IntoIterator<Item = Option<String>>) {
        let parts = parts.into_iter().flatten().join(" ");
        self.notes.assumptions.extend((!parts.is_empty()).then(|| format!("{name} {parts}")));
    }
}

impl Problem {
    /// A value that was refused is not reported as missing too.
    fn is_about(&self, label: &str) -> bool {
        self.message.starts_with(label) || self.message.starts_with(&format!("there is no {}", label.to_lowercase()))
    }
}

/// What is possible, and more often a slip.
fn suspicions(content: &Content, fighter: &Fighter) -> Vec<String> {
    let mut warnings = Vec::new();
    if fighter.sheet[Stat::Hp].flat < fighter.sheet[Stat::Atk].flat {
        warnings.push("HP is below ATK".to_owned());
    }
    if fighter.techniques.is_empty() {
        warnings.push("with no Techniques, this fighter never attacks".to_owned());
    }
    for (equipped, skill) in fighter.skills().filter_map(|equipped| Some((equipped, content.skills.get(&equipped.id)?)))
    {
        if content.class_line(&fighter.class).all(|class| class.name != skill.class) {
            warnings.push(format!("{} is a {} skill, outside the {}'s line", skill.name(), skill.class, fighter.class));
        }
        if equipped.level > fighter.level {
            warnings.push(format!("{} is above the fighter's own level", skill.name()));
        }
    }
    if let Some((pet, fantomon)) = fighter.pet.and_then(|pet| Some((pet, content.fantomons.get(&pet.id)?))) {
        match pet.form {
            Form::Adult if fantomon.adult.is_none() => warnings.push(format!("{} has no adult form", fantomon.name)),
            Form::Adult if pet.level < Level::ADULT_FANTOMON => {
                warnings.push(format!("an adult Fantomon is at least level {}", Level::ADULT_FANTOMON));
            }
            _ => {}
        }
    }
    warnings
}
