//! The classes, Grooves, statuses and bosses as data, checked and linked.

mod effect;
mod entry;
mod foe;
mod link;
mod skill;

pub use effect::{Apply, Aura, Condition, Count, Effect, GaugeId, NameRef, StatusId, Trigger, TriggerEvent, Value};
pub use entry::{Callcard, Class, Gauge, Groove, NORM, Note, Recipient, Rule, Spend, SpendTarget, Stats, Status};
pub use foe::{Foe, Lines};
pub use link::LinkError;
use ringside_engine::files;
use ringside_engine::files::{ContentError, File, OverrideByName};
use serde::Deserialize;
pub use skill::{Kind, Moment, Only, Skill};

pub(crate) use self::link::Linker;

/// Each file in this folder is one boss, as a referee would upload it.
const BOSSES: &str = "bosses/";

/// Everything that the boss game's content files define, checked and linked.
#[derive(Debug, Clone, Default)]
pub struct Content {
    pub statuses: Vec<Status>,
    pub gauges: Vec<Gauge>,
    /// Every hero has these skills.
    pub common: Vec<Skill>,
    pub classes: Vec<Class>,
    pub grooves: Vec<Groove>,
    pub callcards: Vec<Callcard>,
    pub notes: Vec<Note>,
    pub bosses: Vec<Foe>,
    pub hash: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ContentFile {
    status: Vec<Status>,
    gauge: Vec<Gauge>,
    skill: Vec<Skill>,
    class: Option<Class>,
    groove: Vec<Groove>,
    callcard: Vec<Callcard>,
    note: Vec<Note>,
}

impl Content {
    /// An entry of `overrides` replaces the one of its name, or is added.
    pub fn load(built_in: &[File], overrides: &[File]) -> Result<Self, ContentError> {
        let all = [built_in, overrides].concat();
        let (bosses, pages): (Vec<_>, Vec<_>) = all.iter().partition(|file| file.path.starts_with(BOSSES));
        let mut pages: Vec<(&File, ContentFile)> =
            pages.into_iter().map(|file| Ok((file, file.toml()?))).collect::<Result<_, _>>()?;
        // The names are gathered first, since any page may use those of any other.
        let linker = Linker::new(&Self::of(&pages));
        for (file, page) in &mut pages {
            page.link(&linker).map_err(|LinkError { key, cause }| ContentError::new(&file.path, key, cause))?;
        }
        let content = Self::of(&pages);
        let bosses: Vec<_> = bosses.into_iter().map(|file| Foe::read(&content, file)).collect::<Result<_, _>>()?;
        Ok(Self { bosses: bosses.into_iter().override_by_name(|boss| &boss.name), hash: files::hash(&all), ..content })
    }

    fn of(pages: &[(&File, ContentFile)]) -> Self {
        let pages = || pages.iter().map(|(_, page)| page);
        Self {
            statuses: pages().flat_map(|page| page.status.clone()).override_by_name(|status| &status.name),
            gauges: pages().flat_map(|page| page.gauge.clone()).override_by_name(|gauge| &gauge.name),
            common: pages().flat_map(|page| page.skill.clone()).override_by_name(|skill| &skill.name),
            classes: pages().flat_map(|page| page.class.clone()).override_by_name(|class| &class.name),
            grooves: pages().flat_map(|page| page.groove.clone()).override_by_name(|groove| &groove.name),
            callcards: pages().flat_map(|page| page.callcard.clone()).override_by_name(|card| &card.name),
            notes: pages().flat_map(|page| page.note.clone()).override_by_name(|note| &note.name),
            ..Self::default()
        }
    }

    pub fn status(&self, id: StatusId) -> &Status {
        &self.statuses[id.0]
    }

    pub fn gauge(&self, id: GaugeId) -> &Gauge {
        &self.gauges[id.0]
    }

    pub fn status_with(&self, rule: Rule) -> Option<StatusId> {
        self.statuses.iter().position(|status| status.rule == Some(rule)).map(StatusId)
    }

    pub fn status_named(&self, name: &str) -> Option<StatusId> {
        self.statuses.iter().position(|status| status.name == name).map(StatusId)
    }

    pub fn usual_groove(&self) -> &Groove {
        self.grooves.iter().rfind(|groove| groove.usual).unwrap_or(&self.grooves[0])
    }
}

fn link_class(linker: &Linker, class: &mut Class) -> Result<(), LinkError> {
    for gauge in &mut class.gauges {
        linker.gauge(gauge).map_err(LinkError::under("gauges"))?;
    }
    linker.stats(&class.stats)?;
    linker.skills(&mut class.skill)
}

fn link_groove(linker: &Linker, groove: &mut Groove) -> Result<(), LinkError> {
    linker.gauge(&mut groove.gauge).map_err(LinkError::under("gauge"))?;
    linker.triggers(&mut groove.on)?;
    linker.skills(&mut groove.skill)
}

impl ContentFile {
    fn link(&mut self, linker: &Linker) -> Result<(), LinkError> {
        for (at, status) in self.status.iter_mut().enumerate() {
            linker.status_entry(status).map_err(LinkError::under(format!("status[{at}]")))?;
        }
        for (at, gauge) in self.gauge.iter_mut().enumerate() {
            LinkError::unless(
                gauge.max > 0 && gauge.start <= gauge.max,
                "max",
                "it is at least 1, and at least `start`",
            )
            .and(linker.effects("full", &mut gauge.full))
            .map_err(LinkError::under(format!("gauge[{at}]")))?;
        }
        if let Some(class) = &mut self.class {
            link_class(linker, class).map_err(LinkError::under("class"))?;
        }
        for (at, groove) in self.groove.iter_mut().enumerate() {
            link_groove(linker, groove).map_err(LinkError::under(format!("groove[{at}]")))?;
        }
        if let Some(at) = self.callcard.iter().position(|card| card.ratings.iter().any(|&rating| rating > 3)) {
            return Err(LinkError::new(format!("callcard[{at}].ratings"), "each runs from 0 to 3"));
        }
        linker.skills(&mut self.skill)
    }
}
