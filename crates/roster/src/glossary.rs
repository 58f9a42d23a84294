//! The game's names as players spell them, for pastes, command options and autocomplete.

use itertools::Itertools;
use ringside_arena::content::{Class, Content, Fantomon, Skill, Status, StatusKind};
use ringside_arena::fighter::Form;
use ringside_arena::rank::{Quality, Rank};
use ringside_engine::names::Index;

/// The arena's content, with indexes that find its entries by the names that players type.
#[derive(Debug)]
pub struct Glossary {
    pub content: &'static Content,

    pub classes: Index<&'static Class>,
    pub skills: Index<&'static Skill>,
    pub fantomons: Index<&'static Fantomon>,
    pub qualities: Index<Quality>,
    pub forms: Index<Form>,
    /// This index finds a rank's name without its numeral, and gives the ranks of that name by numeral.
    pub ranks: Index<Vec<(&'static str, Rank)>>,
    pub topics: Index<Topic>,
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
            classes.add(&class.name, &class.shorthand, class);
        }
        let mut fantomons = Index::default();
        for pet in content.fantomons.values() {
            fantomons.add(&pet.name, &pet.shorthand, pet);
        }
        let mut qualities = Index::default();
        let shorthands: [&[&str]; 6] = [&[], &[], &["Leg", "Legend"], &["Myth"], &["Div"], &["Immo", "Imm", "Rainbow"]];
        for (quality, shorthands) in Quality::ALL.into_iter().zip(shorthands) {
            qualities.add(&quality.to_string(), shorthands, quality);
        }
        Self {
            content,
            classes,
            skills: content.skills.values().map(|skill| (skill.name(), skill)).collect(),
            fantomons,
            qualities,
            forms: [("Baby", Form::Baby), ("Adult", Form::Adult)].into_iter().collect(),
            ranks: ranks(content),
            topics: topics(content),
        }
    }
}

fn ranks(content: &'static Content) -> Index<Vec<(&'static str, Rank)>> {
    let mut names = Vec::new();
    for rank in Rank::all() {
        let row = content.tables.rank(rank);
        for name in [&row.name].into_iter().chain(&row.also) {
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
    let skills = content.skills.values().map(|skill| (skill.name(), Topic::Skill(skill)));
    let mut topics: Index<Topic> = skills.collect();
    for pet in content.fantomons.values() {
        topics.add(&pet.name, &pet.shorthand, Topic::Fantomon(pet));
    }
    let statuses = || content.statuses.iter().filter(|status| status.kind != StatusKind::Passive);
    for label in statuses().map(Status::label).unique() {
        if content.skills.values().all(|skill| skill.name() != label) {
            topics.add(label, [""; 0], Topic::Status(statuses().filter(|status| status.label() == label).collect()));
        }
    }
    topics
}
