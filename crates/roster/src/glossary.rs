//! The game's names as players spell them, for pastes, command options and autocomplete.

use crate::paste::{self, Label};
use itertools::Itertools;
use ringside_arena::content::{Class, Content, Fantomon, Skill, Status, StatusKind};
use ringside_arena::content::{NameKind, SkillKind};
use ringside_arena::fighter::Form;
use ringside_arena::rank::{Quality, Rank};
use ringside_engine::names::Index;

/// The arena's content, with indexes that find its entries by the names that players type.
#[derive(Debug)]
pub struct Glossary {
    pub content: &'static Content,

    pub classes: Index<&'static Class>,
    pub skills: Index<&'static Skill>,
    techniques: Index<&'static Skill>,
    charms: Index<&'static Skill>,
    pub fantomons: Index<&'static Fantomon>,
    pub qualities: Index<Quality>,
    pub forms: Index<Form>,
    /// This index finds a rank's name without its numeral, and gives the ranks of that name by numeral.
    pub ranks: Index<Vec<(&'static str, Rank)>>,
    pub topics: Index<Topic>,
    pub(crate) labels: Index<Label>,
}

/// A skill, a Fantomon or a status that can be looked up and described.
#[derive(Debug, Clone)]
pub enum Topic {
    Skill(&'static Skill),
    Fantomon(&'static Fantomon),
    /// A status is described with all the versions that share its label.
    Status(Vec<&'static Status>),
}

impl Glossary {
    pub fn new(content: &'static Content) -> Self {
        let mut classes = Index::default();
        for class in &content.classes {
            classes.add(&class.name, other_names(content, NameKind::Class, &class.name, &class.shorthand), class);
        }
        let mut fantomons = Index::default();
        for pet in content.fantomons.values() {
            fantomons.add(&pet.name, other_names(content, NameKind::Fantomon, &pet.name, &pet.shorthand), pet);
        }
        let mut qualities = Index::default();
        let shorthands: [&[&str]; 6] =
            [&[], &[], &["Leg", "Legend"], &["Myth", "Mythical"], &["Div"], &["Immo", "Imm", "Rainbow"]];
        for (quality, shorthands) in Quality::ALL.into_iter().zip(shorthands) {
            let name = quality.to_string();
            qualities.add(&name, other_names(content, NameKind::Quality, &name, shorthands), quality);
        }
        let mut forms = Index::default();
        let young = ["Child", "Childhood", "Juvenile", "Young", "Infant"];
        forms.add("Baby", other_names(content, NameKind::Term, "Baby", &young), Form::Baby);
        forms.add(
            "Adult",
            other_names(content, NameKind::Term, "Adult", &["Adulthood", "Grown", "Mature"]),
            Form::Adult,
        );
        Self {
            content,
            classes,
            skills: skills(content, &SkillKind::BOTH),
            techniques: skills(content, &[SkillKind::Technique]),
            charms: skills(content, &[SkillKind::Charm]),
            fantomons,
            qualities,
            forms,
            ranks: ranks(content),
            topics: topics(content),
            labels: paste::labels(content),
        }
    }

    /// The skills of one kind, or else all of them.
    pub fn skills_of(&self, kind: Option<SkillKind>) -> &Index<&'static Skill> {
        match kind {
            Some(SkillKind::Technique) => &self.techniques,
            Some(SkillKind::Charm) => &self.charms,
            None => &self.skills,
        }
    }
}

fn translations(content: &'static Content, kind: NameKind, english: &str) -> Vec<&'static str> {
    let rows = content.tables.translations.iter().filter(|row| row.kind == kind && row.english == english);
    rows.flat_map(|row| row.names()).collect()
}

/// Some shorthands for an English name, together with its translations.
pub(crate) fn other_names<'a>(
    content: &'static Content,
    kind: NameKind,
    english: &str,
    shorthands: &'a [impl AsRef<str>],
) -> Vec<&'a str> {
    shorthands.iter().map(AsRef::as_ref).chain(translations(content, kind, english)).collect()
}

fn skills(content: &'static Content, kinds: &[SkillKind]) -> Index<&'static Skill> {
    let mut skills = Index::default();
    for skill in content.skills.values().filter(|skill| kinds.contains(&skill.kind())) {
        skills.add(skill.name(), translations(content, NameKind::Skill, skill.name()), skill);
    }
    skills
}

fn ranks(content: &'static Content) -> Index<Vec<(&'static str, Rank)>> {
    let mut names = Vec::new();
    for rank in Rank::all() {
        let row = content.tables.rank(rank);
        for name in
            [row.name.as_str()].into_iter().chain(other_names(content, NameKind::Rank, &row.name, row.also.as_slice()))
        {
            let parts = name.rsplit_once(' ').filter(|(_, numeral)| numeral.chars().all(|c| "IVX".contains(c)));
            let (title, numeral) = parts.unwrap_or((name, ""));
            names.push((title, (numeral, rank)));
        }
    }
    let mut ranks = Index::default();
    for title in names.iter().map(|&(title, _)| title).unique() {
        let numerals = names.iter().filter(|(other, _)| *other == title).map(|&(_, numeral)| numeral);
        let shorthands: &[&str] = if title == "Champion" { &["Champ", "C"] } else { &[] };
        ranks.add(title, shorthands, numerals.collect());
    }
    ranks
}

/// A status that shares its name with a skill is described with that skill.
fn topics(content: &'static Content) -> Index<Topic> {
    let mut topics = skills(content, &SkillKind::BOTH).map(|skill| Topic::Skill(skill));
    for pet in content.fantomons.values() {
        topics.add(
            &pet.name,
            other_names(content, NameKind::Fantomon, &pet.name, &pet.shorthand),
            Topic::Fantomon(pet),
        );
    }
    let statuses = || content.statuses.iter().filter(|status| status.kind != StatusKind::Passive);
    for label in statuses().map(Status::label).unique() {
        if content.skills.values().all(|skill| skill.name() != label) {
            topics.add(label, [""; 0], Topic::Status(statuses().filter(|status| status.label() == label).collect()));
        }
    }
    topics
}
