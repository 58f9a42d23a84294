//! Lasting names for the parts of the content and of a matchup that a fight holds by index or by reference.

use serde::{Deserialize, Serialize};

use crate::content::{Card, Content, Damage, Effect, Hit, Technique};
use crate::event::UnitId;
use crate::fight::ScaleId;
use crate::fighter::GameId;
use crate::setup::Setup;

/// The fighter and the skill or Fantomon whose rank an effect has. What a referee adds has none.
pub type ScaleName = Option<(UnitId, GameId)>;

/// The names of a matchup's scales, in the order in which it makes them.
pub struct ScaleNames(Vec<ScaleName>);

impl ScaleNames {
    pub fn of(setup: &Setup) -> Self {
        let equipped = (0..).map(UnitId).zip(setup.fighters()).flat_map(|(unit, (_, fighter))| {
            let pet = fighter.pet.filter(|_| setup.switches.pets).map(|pet| pet.id);
            fighter.skills().map(|skill| skill.id).chain(pet).map(move |id| Some((unit, id)))
        });
        Self([None].into_iter().chain(equipped).collect())
    }

    pub fn name(&self, scale: ScaleId) -> ScaleName {
        self.0[usize::from(scale.0)]
    }

    pub fn scale(&self, name: ScaleName) -> ScaleId {
        self.0.iter().position(|own| *own == name).map_or(ScaleId::REFEREE, |place| ScaleId(place as u8))
    }
}

/// Every Technique, with the name of its creature if it is a creature's.
fn techniques(content: &'static Content) -> impl Iterator<Item = (Option<&'static str>, &'static Technique)> {
    let own = content.skills.values().filter_map(|skill| match &skill.card {
        Card::Technique(technique) => Some((None, &**technique)),
        Card::Charm(_) => None,
    });
    let creatures = content.creatures.iter();
    own.chain(creatures.flat_map(|creature| creature.techniques.iter().map(|own| (Some(creature.name.as_str()), own))))
}

/// A Technique by its name, and by its creature's if it is a creature's.
#[derive(Debug, Serialize, Deserialize)]
pub struct TechniqueName(Option<String>, String);

impl TechniqueName {
    pub fn of(content: &'static Content, technique: &Technique) -> Option<Self> {
        let (creature, _) = techniques(content).find(|&(_, own)| std::ptr::eq(own, technique))?;
        Some(Self(creature.map(String::from), technique.name.clone()))
    }

    pub fn find(&self, content: &'static Content) -> Option<&'static Technique> {
        let is_meant =
            |(creature, own): &(Option<&str>, &Technique)| *creature == self.0.as_deref() && own.name == self.1;
        techniques(content).find(is_meant).map(|(_, technique)| technique)
    }
}

/// The Technique or the status that made a fire or a Blast Spirit, and which of those that make any under this name.
#[derive(Debug, Serialize, Deserialize)]
pub struct GroundSource {
    pub name: String,
    place: usize,
}

/// The damage of every fire and Blast Spirit in the content, with the name of the entry that makes it.
fn ground_damages(content: &'static Content) -> impl Iterator<Item = (&'static str, &'static Damage)> {
    let cast = techniques(content).map(|(_, technique)| (technique.name.as_str(), &technique.hits));
    let triggered =
        content.statuses.iter().flat_map(|status| status.triggers.iter().map(|own| (status.name.as_str(), &own.hits)));
    cast.chain(triggered).flat_map(|(name, hits)| {
        hits.iter().flat_map(Hit::effects).filter_map(move |effect| match effect {
            Effect::Burn { damage, .. } | Effect::Spirits { damage, .. } => Some((name, damage)),
            _ => None,
        })
    })
}

impl GroundSource {
    pub fn of(content: &'static Content, damage: &Damage) -> Option<Self> {
        let is_meant = |&(_, own): &(&str, &Damage)| std::ptr::eq(own, damage);
        let (name, _) = ground_damages(content).find(is_meant)?;
        let place = ground_damages(content).filter(|&(own, _)| own == name).position(|own| is_meant(&own))?;
        Some(Self { name: name.to_owned(), place })
    }

    pub fn find(&self, content: &'static Content) -> Option<&'static Damage> {
        ground_damages(content).filter(|&(name, _)| name == self.name).nth(self.place).map(|(_, damage)| damage)
    }
}
