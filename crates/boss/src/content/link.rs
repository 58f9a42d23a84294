//! Finds what names refer to, and refuses figures that no battle could be played with.

use std::fmt::Display;
use std::ops::RangeInclusive;

use itertools::Itertools;
use ringside_engine::names::{Index, Match, identity};

use super::foe::MAX_HP;
use super::{
    Apply, Aura, Condition, Content, Effect, Kind, NameRef, Skill, Stats, Status, Trigger, TriggerEvent, Value,
};
use crate::notation::{Aspect, Targets};

const MAX_SKILLS: usize = 24;
const MAX_EFFECTS: usize = 8;
const MAX_NAME_LENGTH: usize = 32;
const MAX_TEXT_LENGTH: usize = 600;
const MAX_LINE_LENGTH: usize = 300;

/// A mistake in boss content, with the key at which it was found.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{key}: {cause}")]
pub struct LinkError {
    pub key: String,
    pub cause: String,
}

impl LinkError {
    pub(super) fn new(key: impl Display, cause: impl Display) -> Self {
        Self { key: key.to_string(), cause: cause.to_string() }
    }

    pub(super) fn unless(holds: bool, key: &str, cause: impl Display) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(key, cause)) }
    }

    pub(super) fn under(parent: impl Display) -> impl FnOnce(Self) -> Self {
        move |Self { key, cause }| Self {
            key: if key.is_empty() { parent.to_string() } else { format!("{parent}.{key}") },
            cause,
        }
    }
}

fn within<T: PartialOrd + Display>(key: &str, value: T, range: RangeInclusive<T>) -> Result<(), LinkError> {
    LinkError::unless(
        range.contains(&value),
        key,
        format_args!("it runs from {} to {}, and is {value}", range.start(), range.end()),
    )
}

fn value(key: &str, value: Option<Value>, most: f64) -> Result<(), LinkError> {
    let (base, per) = match value {
        Some(Value::Counted { base, per, .. }) => (base, per),
        Some(Value::Flat(flat)) => (flat, 0.0),
        None => (0.0, 0.0),
    };
    within(key, base, -most..=most).and(within(key, per, -most..=most))
}

/// The indexes by which names of statuses, gauges and adds are resolved as content is checked.
pub(crate) struct Linker {
    statuses: Index<usize>,
    gauges: Index<usize>,
    adds: Index<usize>,
}

impl Linker {
    pub fn new(content: &Content) -> Self {
        let mut statuses = Index::default();
        for (at, status) in content.statuses.iter().enumerate() {
            statuses.add(&status.name, &status.aliases, at);
        }
        Self {
            statuses,
            gauges: content.gauges.iter().map(|gauge| &gauge.name).zip(0..).collect(),
            adds: Index::default(),
        }
    }

    /// Returns a linker that also knows some bosses' own statuses, whose places follow those of the content's.
    pub fn with_statuses<'a>(mut self, own: impl IntoIterator<Item = &'a Status>) -> Self {
        for (status, place) in own.into_iter().zip(self.statuses.values().count()..) {
            self.statuses.add(&status.name, &status.aliases, place);
        }
        self
    }

    pub fn has_status(&self, name: &str) -> bool {
        self.statuses.exact(name).is_some()
    }

    /// From now on, an add is one of these.
    pub fn set_adds(&mut self, adds: &[String]) {
        self.adds = adds.iter().zip(0..).collect();
    }

    /// Checks a line that the story tells.
    pub fn line(&self, key: &str, line: &str) -> Result<(), LinkError> {
        LinkError::unless(
            line.chars().count() <= MAX_LINE_LENGTH,
            key,
            format_args!("it has at most {MAX_LINE_LENGTH} characters"),
        )
    }

    pub fn status_entry(&self, status: &mut Status) -> Result<(), LinkError> {
        self.name(&status.name)?;
        within("text", status.text.chars().count(), 0..=MAX_TEXT_LENGTH)?;
        within("worth", status.worth, 0.0..=10_000.0)?;
        within("aura.by", status.aura.by.len(), 0..=10)?;
        LinkError::unless(
            status.spills.len() <= MAX_EFFECTS,
            "spills",
            format_args!("there are at most {MAX_EFFECTS}"),
        )?;
        for spill in &mut status.spills {
            self.status(&mut spill.status)?;
        }
        self.aura(&mut status.aura)
    }

    fn find(names: &Index<usize>, what: &str, named: &mut NameRef) -> Result<(), LinkError> {
        let Match::Exact(&place) = names.find(&named.name) else {
            return Err(LinkError::new("", format!("there is no {what} {}", names.not_found(&named.name))));
        };
        named.name = names.name(place).to_owned();
        named.place = place;
        Ok(())
    }

    pub fn status(&self, named: &mut NameRef) -> Result<(), LinkError> {
        Self::find(&self.statuses, "status", named)
    }

    pub fn gauge(&self, named: &mut NameRef) -> Result<(), LinkError> {
        Self::find(&self.gauges, "gauge", named)
    }

    pub fn add(&self, named: &mut NameRef) -> Result<(), LinkError> {
        Self::find(&self.adds, "add", named)
    }

    pub fn name(&self, name: &str) -> Result<(), LinkError> {
        let fits = name.contains(char::is_alphanumeric) && name.chars().count() <= MAX_NAME_LENGTH;
        LinkError::unless(
            fits,
            "name",
            format_args!("a name has a letter in it, and at most {MAX_NAME_LENGTH} characters"),
        )
    }

    pub fn stats(&self, stats: &Stats) -> Result<(), LinkError> {
        within("stats.hp", stats.hp, 1..=MAX_HP)?;
        within("stats.speed", stats.speed, 2..=50)?;
        within("stats.tp", stats.tp, 1..=6)?;
        for aspect in Aspect::ALL {
            for figure in stats.of(aspect) {
                within(&format!("stats.{}", aspect.label().to_lowercase()), figure, 10..=1_000)?;
            }
        }
        Ok(())
    }

    pub fn skills(&self, skills: &mut [Skill]) -> Result<(), LinkError> {
        LinkError::unless(skills.len() <= MAX_SKILLS, "skill", format_args!("there are at most {MAX_SKILLS}"))?;
        let names = skills.iter().map(|skill| skill.name.clone()).collect_vec();
        if let Some(twice) = names.iter().duplicates_by(|name| identity(name)).next() {
            return Err(LinkError::new("skill", format!("two are called {twice}")));
        }
        for (at, skill) in skills.iter_mut().enumerate() {
            self.skill(skill, &names).map_err(LinkError::under(format!("skill[{at}]")))?;
        }
        Ok(())
    }

    fn skill(&self, skill: &mut Skill, siblings: &[String]) -> Result<(), LinkError> {
        self.name(&skill.name)?;
        within("hits", skill.hits, 1..=8)?;
        within("tp", skill.tp, 0..=6)?;
        within("delay", skill.delay, 0..=100)?;
        within("favour", skill.favour, 0.0..=100.0)?;
        within("overdraw", skill.overdraw.unwrap_or(1.0), 1.0..=10.0)?;
        within("flavour", skill.flavour.chars().count() + skill.text.chars().count(), 0..=MAX_TEXT_LENGTH)?;
        self.line("windup", &skill.windup)?;
        value("bonus", skill.bonus, 9_999.0)?;
        LinkError::unless(
            !skill.is_attack() || skill.target != Targets::User,
            "target",
            "an attack needs one, such as 1E",
        )?;
        LinkError::unless(
            skill.when.is_empty() != (skill.kind == Kind::Reaction),
            "when",
            "a Reaction has it, and no other skill",
        )?;
        LinkError::unless(skill.delay == 0 || !skill.is_off_turn(), "delay", "an Interrupt or a Reaction has none")?;
        LinkError::unless(skill.is_passive() || skill.aura == Aura::default(), "aura", "only a Support Skill has one")?;
        let follows =
            skill.needs.iter().filter_map(|need| if let Condition::Follows(names) = need { Some(names) } else { None });
        if let Some(unknown) = follows.flatten().find(|name| !siblings.contains(name)) {
            return Err(LinkError::new("needs", format!("there is no skill \"{unknown}\" to follow")));
        }
        if let Some(cost) = &mut skill.cost {
            self.gauge(&mut cost.gauge).map_err(LinkError::under("cost"))?;
        }
        self.effects("does", &mut skill.does)?;
        self.effects("own", &mut skill.own)?;
        self.aura(&mut skill.aura)
    }

    pub fn aura(&self, aura: &mut Aura) -> Result<(), LinkError> {
        for &share in aura.by.iter().chain([&aura.dealt, &aura.taken, &aura.healing]) {
            within("aura", share, -0.9..=10.0)?;
        }
        within("aura.tp", aura.tp, 0..=3)?;
        LinkError::unless(aura.stats.is_empty() == aura.by.is_empty(), "aura", "`stats` and `by` go together")?;
        self.triggers(&mut aura.on).map_err(LinkError::under("aura"))
    }

    pub fn triggers(&self, triggers: &mut [Trigger]) -> Result<(), LinkError> {
        LinkError::unless(triggers.len() <= MAX_EFFECTS, "on", format_args!("there are at most {MAX_EFFECTS}"))?;
        for (at, trigger) in triggers.iter_mut().enumerate() {
            self.trigger(trigger).map_err(LinkError::under(format!("on[{at}]")))?;
        }
        Ok(())
    }

    fn trigger(&self, trigger: &mut Trigger) -> Result<(), LinkError> {
        LinkError::unless(trigger.event != TriggerEvent::Every(0), "event", "it is every tick at most")?;
        value("chance", trigger.chance, 1.0)?;
        self.effects("does", &mut trigger.does)
    }

    pub fn effects(&self, key: &str, effects: &mut [Effect]) -> Result<(), LinkError> {
        LinkError::unless(effects.len() <= MAX_EFFECTS, key, format_args!("there are at most {MAX_EFFECTS}"))?;
        for (at, effect) in effects.iter_mut().enumerate() {
            self.effect(effect).map_err(LinkError::under(format!("{key}[{at}]")))?;
        }
        Ok(())
    }

    fn effect(&self, effect: &mut Effect) -> Result<(), LinkError> {
        match effect {
            Effect::Apply(apply) | Effect::Deploy(apply) => {
                let Apply { status, level, turns, ticks, amount, chance } = apply;
                LinkError::unless(
                    turns.is_none() || ticks.is_none(),
                    "ticks",
                    "a status lasts turns or ticks, and not both",
                )?;
                within("chance", chance.unwrap_or(1.0), 0.0..=1.0)?;
                value("level", *level, 10.0).and(value("amount", *amount, 9_999.0))?;
                self.status(status)
            }
            Effect::Remove(status) => self.status(status),
            Effect::Gain { gauge, by } => value("by", Some(*by), 1_000.0).and(self.gauge(gauge)),
            Effect::Recall(gauge) => self.gauge(gauge),
            Effect::Summon(add) => self.add(add),
            Effect::Ct(by) => value("", Some(*by), 100.0),
            Effect::Weaken(share) => value("", Some(*share), 1.0),
            Effect::Tp(points) => within("", *points, 1..=3),
            Effect::Recover(share) | Effect::Pay(share) | Effect::Revive(share) => within("", *share, 0.0..=1.0),
            _ => Ok(()),
        }
    }
}
