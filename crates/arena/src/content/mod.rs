//! The game's content as data: the vocabulary that its files are written in, and the loaded whole.

mod amount;
mod band;
mod check;
mod condition;
mod cover;
mod curves;
mod effect;
mod entry;
mod error;
mod grade;
mod hit;
mod link;
mod load;
mod priority;
mod reach;
mod scale;
mod shape;
mod status;
mod summary;
mod tables;
mod translation;
mod typical;

use std::collections::BTreeMap;

pub use amount::{Curve, Share};
pub use condition::{Condition, Conditions, Count, EffectFlag, Fact, Reading, Scaling, Test};
pub use cover::{AimedCell, CELL_ROW_WIDTH, Cover, ROW_WIDTHS};
pub use curves::Accuracy;
pub use effect::{ApplyStatus, Basis, Damage, Decay, Effect, Heal, Leap, Pull, PullTo, Push, Shield};
pub use entry::{Adult, AimAt, AimSide, Charm, Class, Creature, Fantomon, Opening, Technique};
pub use error::{NumberError, RepeatedCriterion};
pub use hit::{Anchor, Hit, HitTargets, Pick, Revisit};
use itertools::Itertools;
pub use link::{CreatureId, Family, StatusId};
pub use priority::{Criterion, Priority};
pub use reach::Reach;
use ringside_engine::Fidelity;
pub use scale::{Measure, Scale};
use serde::{Deserialize, Serialize};
pub use shape::Shape;
pub use status::{
    Bonus, CasterStatBonus, DurationClock, MAX_TRIGGERS, Reapply, Rule, StatBlock, Status, StatusKind, Trigger,
    TriggerEvent,
};
pub use summary::{StatusFeature, StatusFlags, StatusGroup};
pub use tables::Tables;
pub use translation::NameKind;
pub use typical::{ClassLine, RealSheet};

use super::fighter::{Equipped, GameId, Pet};
use super::rank::Rank;

/// Everything that the content files define, checked and linked. It is loaded once and lives as
/// long as the program, so fights hold plain references into it.
#[derive(Debug)]
pub struct Content {
    pub tables: Tables,
    pub classes: Vec<Class>,
    pub skills: BTreeMap<GameId, Skill>,
    pub fantomons: BTreeMap<GameId, Fantomon>,
    pub statuses: Vec<Status>,
    pub creatures: Vec<Creature>,
    /// This hash changes whenever any file does.
    pub hash: String,
}

/// A Technique or a Charm that a class can equip.
#[derive(Debug)]
pub struct Skill {
    pub id: GameId,
    pub class: String,
    pub tier: u8,
    pub card: Card,
    /// The kinds of flat number in it, and in the statuses and creatures that it brings.
    pub flats: Vec<(Curve, Measure)>,
}

/// A skill's definition, which is either a Technique's or a Charm's.
#[derive(Debug)]
pub enum Card {
    Technique(Box<Technique>),
    Charm(Box<Charm>),
}

/// Whether a skill is a Technique, which is cast, or a Charm, which is passive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SkillKind {
    Technique,
    Charm,
}

impl SkillKind {
    pub const BOTH: [Self; 2] = [Self::Technique, Self::Charm];

    pub fn word(self) -> &'static str {
        match self {
            Self::Technique => "Technique",
            Self::Charm => "Charm",
        }
    }
}

impl Skill {
    pub fn name(&self) -> &str {
        match &self.card {
            Card::Technique(technique) => &technique.name,
            Card::Charm(charm) => &charm.name,
        }
    }

    pub fn kind(&self) -> SkillKind {
        match self.card {
            Card::Technique(_) => SkillKind::Technique,
            Card::Charm(_) => SkillKind::Charm,
        }
    }

    pub fn fidelity(&self) -> &Fidelity {
        match &self.card {
            Card::Technique(technique) => &technique.fidelity,
            Card::Charm(charm) => &charm.fidelity,
        }
    }

    pub fn scale<'a>(&self, tables: &'a Tables, owner: Rank, equipped: &Equipped) -> Scale<'a> {
        Scale::new(tables, owner, equipped.rank, equipped.level, Curve::Skill(self.tier))
    }
}

impl Pet {
    pub fn scale<'a>(&self, tables: &'a Tables, owner: Rank) -> Scale<'a> {
        Scale::new(tables, owner, self.quality.first_rank(), self.level, Curve::Fantomon)
    }
}

impl Content {
    #[inline]
    pub fn status(&self, id: StatusId) -> &Status {
        &self.statuses[usize::from(id.0)]
    }

    pub fn creature(&self, id: CreatureId) -> &Creature {
        &self.creatures[usize::from(id.0)]
    }

    /// The curve that a status's flat numbers follow: that of the first skill that applies it.
    pub fn usual_curve(&self, status: &Status) -> Curve {
        let applies = |skill: &&Skill| {
            let (hits, triggers) = match &skill.card {
                Card::Technique(technique) => (&technique.hits[..], &[][..]),
                Card::Charm(charm) => (&[][..], &self.status(charm.passive).triggers[..]),
            };
            let mut effects =
                hits.iter().chain(triggers.iter().flat_map(|trigger| &trigger.hits)).flat_map(Hit::effects);
            effects.any(|effect| matches!(effect, Effect::Inflict(apply) | Effect::Grant(apply) if apply.status.id() == status.summary.id))
        };
        self.skills.values().find(applies).map_or(Curve::Fantomon, |skill| Curve::Skill(skill.tier))
    }

    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }

    /// A class and those that it was promoted from, whose skills it keeps.
    pub fn class_line(&self, name: &str) -> impl Iterator<Item = &Class> {
        std::iter::successors(self.class(name), |class| self.class(class.after.as_ref()?))
    }

    pub fn is_in_line(&self, class: &str, earlier: &str) -> bool {
        self.class_line(class).any(|class| class.name == earlier)
    }

    /// What a class can equip, the highest tier first.
    pub fn skills_of(&self, class: &str, kind: SkillKind) -> impl Iterator<Item = &Skill> + use<'_> {
        let skills = self.skills.values().filter(|skill| skill.kind() == kind && self.is_in_line(class, &skill.class));
        skills.sorted_by_key(|&skill| (std::cmp::Reverse(skill.tier), skill.name()))
    }
}

fn one() -> u8 {
    1
}

fn yes() -> bool {
    true
}
