//! What a paste says of one fighter, and where it says it.

use enum_map::EnumMap;
use ringside_arena::content::{Fantomon, Skill, SkillKind};
use ringside_arena::fighter::{Form, GameId, Listing, SLOTS};
use ringside_arena::rank::{Level, Quality, Rank, SkillRank};
use ringside_arena::stat::{Bases, Pair, Stat};
use ringside_arena::unseen::Unseen;
use ringside_referee::typed::{MAX_NAME, tidy_name};

use super::label::Figure;
use super::token::{Run, Token};
use super::{Correction, Excerpt, Fix, Line, Notes, Problem};

/// After this many refusals the rest of a sheet is not read, and is listed as skipped.
const MAX_PROBLEMS: usize = 8;
/// Past this many skills a sheet is refused at once, and not when it is completed.
const MAX_EQUIPPED: usize = 8 * SLOTS;

/// What a paste says of one fighter, before its gaps are filled.
pub struct Draft {
    pub line: Line,
    pub name: String,
    /// The name as it was typed. It is `None` for what comes before any `Name:`.
    pub typed_name: Option<Excerpt>,
    pub class: Option<String>,
    pub level: Option<Level>,
    pub rank: Option<Rank>,
    pub listing: Listing,
    pub is_rival: Option<bool>,
    /// The name after `Like:`.
    pub like: Option<String>,
    /// A roster JSON gives every digit, and a stat that it omits is 0.
    pub is_json: bool,
    /// Whether unlikely figures are refused. Those of an export or of a what-if edit are meant as they stand.
    pub is_checked: bool,
    /// The figures that the paste vouches for.
    pub sure: Vec<Figure>,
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
    pub has_pve_rows: bool,
    pub notes: Notes,
    /// Where each label's value and each equipped skill stands, for the fixes of a refusal.
    places: Vec<(&'static str, Excerpt)>,
    pub skill_places: Vec<(GameId, Excerpt)>,
    /// The labels that came again with another value.
    conflicts: Vec<&'static str>,
    pub problems: Vec<Problem>,
    /// Whether it was not read to its end, so that nothing can be said to be missing.
    pub abandoned: bool,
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
    pub fn nameless(line: Line) -> Self {
        Self {
            line,
            name: String::new(),
            typed_name: None,
            class: None,
            level: None,
            rank: None,
            listing: Listing::default(),
            is_rival: None,
            like: None,
            is_json: false,
            is_checked: true,
            sure: Vec::new(),
            exported_unseen: Unseen::default(),
            unseen: Unseen::default(),
            sheet: EnumMap::default(),
            bases: None,
            slots: Vec::new(),
            owned: None,
            pet: None,
            has_pve_rows: false,
            notes: Notes::default(),
            places: Vec::new(),
            skill_places: Vec::new(),
            conflicts: Vec::new(),
            problems: Vec::new(),
            abandoned: false,
        }
    }

    pub fn new(line: Line, typed_name: Excerpt) -> Self {
        let name = tidy_name(&typed_name.text);
        let mut draft =
            Self { name: name.chars().take(MAX_NAME).collect(), typed_name: Some(typed_name), ..Self::nameless(line) };
        if name.is_empty() || name != draft.name {
            draft.refuse(Problem::new(line, format!("a fighter needs a name of 1 to {MAX_NAME} characters")));
        }
        draft
    }

    pub fn is_named(&self) -> bool {
        self.typed_name.is_some()
    }

    /// How many things it says, besides the name.
    pub fn facts(&self) -> usize {
        self.places.len()
            + self.slots.len()
            + self.owned.as_ref().map_or(0, |owned| owned.len().max(1))
            + usize::from(self.pet.is_some())
    }

    pub fn says_anything(&self) -> bool {
        self.is_json || self.facts() > 0
    }

    /// Chat may have one figure with a label. Two are a sheet.
    pub fn is_a_sheet_without_its_name(&self) -> bool {
        self.facts() + self.conflicts.len() >= 2
    }

    pub fn has_core(&self) -> bool {
        Stat::CORE.iter().all(|&stat| self.sheet[stat].is_some())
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

    pub fn refuse(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    pub fn is_refused(&self) -> bool {
        !self.problems.is_empty()
    }

    pub fn is_past_saving(&self) -> bool {
        self.problems.len() >= MAX_PROBLEMS || self.slots.len() > MAX_EQUIPPED
    }

    /// Refuses a fighter that was not read to its end, and of which nothing else can be said.
    pub fn abandon(&mut self, why: impl ToString) {
        self.refuse(Problem::new(self.line, why));
        self.abandoned = true;
    }

    /// Refuses it for one cause, in place of all the refusals that follow from that.
    pub fn abandon_only_for(&mut self, why: impl ToString) {
        self.problems.clear();
        self.abandon(why);
    }

    pub fn note_correction(&mut self, typed: &[Token], corrected_to: Option<&str>) {
        if let Some(to) = corrected_to {
            let at = typed.excerpt();
            self.notes.corrections.push(Correction { line: at.line, from: at.text, to: to.to_owned() });
        }
    }

    /// Saying a thing twice is fine. Two values are refused, as they are often two fighters.
    pub fn set<T: PartialEq>(
        &mut self,
        label: &'static str,
        at: Excerpt,
        field: impl Fn(&mut Self) -> &mut Option<T>,
        value: T,
    ) {
        match field(self) {
            Some(first) if *first == value => {}
            Some(_) => {
                let keep = |kept: &Excerpt, dropped| Fix::new(format!("Keep {label} {}", kept.text), dropped, "?");
                let fixes = self.place_of(label).map(|first| [keep(first, &at), keep(&at, first)]);
                let why = format!("{label} comes twice with different values. Is a \"Name:\" line missing?");
                self.refuse(Problem::new(at.line, why).with_fixes(fixes.into_iter().flatten()));
                self.conflicts.push(label);
            }
            empty => {
                *empty = Some(value);
                self.places.push((label, at));
            }
        }
    }

    /// Where the value of a label stands.
    pub fn place_of(&self, label: &str) -> Option<&Excerpt> {
        self.places.iter().find(|(own, _)| *own == label).map(|(_, at)| at)
    }

    pub fn has_conflicts(&self) -> bool {
        !self.conflicts.is_empty()
    }

    /// How many more values than one a label has.
    pub fn conflicts_of(&self, label: &str) -> usize {
        self.conflicts.iter().filter(|own| **own == label).count()
    }

    pub fn equip(&mut self, kind: SkillKind, slot: Option<usize>, skill: Option<SkillDraft>) {
        self.slots.push((kind, slot, skill));
        if self.slots.len() == MAX_EQUIPPED + 1 {
            self.abandon(format!("a fighter has at most {SLOTS} Techniques and {SLOTS} Charms"));
        }
    }
}
