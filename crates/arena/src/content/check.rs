//! Binds the content's links, and refuses whatever would make a fight go wrong.

use std::collections::HashMap;
use std::fmt::Display;

use itertools::Itertools;
use ringside_engine::Side;
use ringside_engine::files::ContentError;
use ringside_engine::names::Index;

use super::error::{EntryError, TableError};
use super::link::{CreatureId, Family, Link, StatusId};
use super::load::path;
use super::{
    Card, Class, Condition, Conditions, Content, Count, Creature, Damage, Effect, Fact, Fantomon, Hit, Leap,
    MAX_TRIGGERS, Pick, Rule, Scaling, Shape, Status, StatusKind, Tables, Technique, TriggerEvent,
};
use crate::fighter::{GameId, SLOTS};
use crate::grid::{Cell, FARTHEST, Offset};
use crate::rank::{Rank, SkillRank};
use crate::setup::TEAM_SIZE;

/// The file that each entry came from, by its key.
pub(super) type Origins = HashMap<String, String>;

pub(super) fn key(kind: &str, name: impl Display) -> String {
    format!("{kind} \"{name}\"")
}

pub(super) fn skill_key(id: GameId) -> String {
    key("skill", id.0)
}

fn require<E>(holds: bool, error: E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(error) }
}

pub(super) fn check(content: &Content, origins: &Origins) -> Result<(), ContentError> {
    tables(&content.tables)?;
    let checker = Checker(content);
    let blame = |origin: String, key: String, checked: Result<(), EntryError>| {
        checked.map_err(|cause| ContentError::new(origins.get(&origin).map_or("", String::as_str), key, cause))
    };
    for class in &content.classes {
        blame(key("class", &class.name), key("class", &class.name), checker.class(class))?;
    }
    for skill in content.skills.values() {
        let checked = match &skill.card {
            Card::Technique(technique) => checker.technique(technique),
            Card::Charm(charm) => checker.status(content.status(charm.passive)),
        };
        blame(skill_key(skill.id), key(&skill.kind().word().to_lowercase(), skill.name()), checked)?;
    }
    for status in &content.statuses {
        blame(key("status", &status.name), key("status", &status.name), checker.status(status))?;
    }
    for creature in &content.creatures {
        blame(key("creature", &creature.name), key("creature", &creature.name), checker.creature(creature))?;
    }
    for fantomon in content.fantomons.values() {
        blame(key("fantomon", fantomon.id.0), key("fantomon", &fantomon.name), checker.fantomon(fantomon))?;
    }
    Ok(())
}

fn tables(tables: &Tables) -> Result<(), ContentError> {
    let rows =
        |file, holds, cause: TableError| require(holds, cause).map_err(|cause| ContentError::new(file, "rows", cause));
    let positive = |bases: [f64; 6]| bases[..4].iter().all(|&base| base > 0.0) && bases[4].min(bases[5]) >= 0.0;
    let in_order = |levels: Vec<f64>| levels.into_iter().zip(1..).all(|(level, row)| level == f64::from(row));
    let levels = &tables.levels;
    let curves = &tables.curves;
    rows(path::LEVELS, in_order(levels.iter().map(|row| row.0).collect()), TableError::NotOneRowPerLevel)?;
    rows(path::LEVELS, levels.iter().all(|row| positive(row.1)), TableError::BaseNotPositive)?;
    rows(path::CURVES, in_order(curves.iter().map(|row| row.level).collect()), TableError::NotOneRowPerLevel)?;
    rows(path::CURVES, curves.iter().all(|row| row.attack[0] > 0.0), TableError::AttackNotPositive)?;
    rows(
        path::SKILL_RANKS,
        tables.skill_ranks.iter().map(|row| row.rank).eq(SkillRank::all()),
        TableError::NotOneRowPerSkillRank,
    )?;
    rows(path::SKILL_RANKS, tables.skill_ranks.iter().all(|row| row.weight > 0.0), TableError::WeightNotPositive)?;
    rows(path::RANKS, tables.ranks.len() == Rank::all().count(), TableError::NotOneRowPerRank)?;
    for rank in &tables.ranks {
        let band = tables.bands.iter().any(|band| band.name == rank.band);
        rows(path::RANKS, band, TableError::UnknownBand(rank.band.clone()))?;
        rows(path::RANKS, positive(rank.bases()) && rank.speed_scale > 0.0, TableError::BaseOrSpeedNotPositive)?;
    }
    for band in &tables.bands {
        let (first, last) = band.levels;
        let covered = first <= last && usize::from(last.get()) <= curves.len();
        rows(path::BANDS, covered, TableError::BandOutsideCurves(band.name.clone()))?;
        rows(path::BANDS, band.bases_past_cap.iter().all(|row| positive(row.1)), TableError::BaseNotPositive)?;
        let is_curve = |points: &Vec<(f64, f64)>| {
            points.is_sorted_by(|a, b| a.0 < b.0) && points.iter().all(|&(_, value)| value > 0.0 && value.is_finite())
        };
        rows(path::BANDS, band.curves.values().all(is_curve), TableError::InvalidCurve)?;
    }
    let stage = &tables.stage;
    let typical = &tables.typical;
    rows(path::TYPICAL, typical.is_sound(), TableError::InvalidSheets)?;
    let is_open =
        |cell: &Cell| stage.in_box(*cell) && Side::BOTH.iter().all(|&side| !stage.walls.contains(&cell.seen_by(side)));
    let fits = |cells: &[Cell; TEAM_SIZE]| {
        cells.iter().all_unique() && cells.iter().all(|cell| is_open(cell) && is_open(&cell.flipped()))
    };
    let formations_fit = !typical.formations.is_empty() && typical.formations.iter().all(fits);
    rows(path::TYPICAL, formations_fit, TableError::InvalidFormations)
}

struct Checker<'a>(&'a Content);

impl Checker<'_> {
    fn class(&self, class: &Class) -> Result<(), EntryError> {
        require((1..=7).contains(&class.tier), EntryError::TierOutOfRange)?;
        let Some(after) = &class.after else { return Ok(()) };
        let lower = self.0.class(after).is_some_and(|after| after.tier < class.tier);
        require(lower, EntryError::NoLowerClass(after.clone()))
    }

    fn fantomon(&self, fantomon: &Fantomon) -> Result<(), EntryError> {
        self.status_link(&fantomon.support)?;
        let Some(adult) = &fantomon.adult else { return Ok(()) };
        if let Some(support) = &adult.support {
            self.status_link(support)?;
        }
        self.creature_link(&adult.creature)
    }

    fn creature(&self, creature: &Creature) -> Result<(), EntryError> {
        require(creature.techniques.len() <= SLOTS, EntryError::TooManyTechniques)?;
        require(creature.turns != Some(0), EntryError::ZeroTurns)?;
        creature.holds.iter().try_for_each(|link| self.status_link(link))?;
        creature.techniques.iter().try_for_each(|technique| self.technique(technique))
    }

    fn technique(&self, technique: &Technique) -> Result<(), EntryError> {
        shape(&technique.aim.range)?;
        technique.hits.iter().try_for_each(|hit| self.hit(hit))
    }

    fn status(&self, status: &Status) -> Result<(), EntryError> {
        require(status.triggers.len() <= MAX_TRIGGERS, EntryError::TooManyTriggers)?;
        require(status.stacks != Some(0), EntryError::ZeroStacks)?;
        let saves = status.summary.flags.listens.contains(TriggerEvent::Lethal);
        require(saves || !status.rules.contains(&Rule::SavesFirst), EntryError::SavesFirstWithoutSave)?;
        let is_spendable = status.kind != StatusKind::Passive || !status.rules.contains(&Rule::StopsDebuff);
        require(is_spendable, EntryError::PassiveStopsDebuff)?;
        if let Some(stronger) = &status.outranked_by {
            self.family_link(stronger)?;
        }
        if let Some((easing, _)) = &status.eased_by {
            self.family_link(easing)?;
        }
        if let Some(shield) = &status.heals_become {
            self.shield_link(shield)?;
        }
        for bonus in &status.bonuses {
            self.conditions(&bonus.when)?;
            self.scaling(bonus.scale.as_ref())?;
            let counts_buffs = matches!(bonus.scale, Some(Scaling { per: Count::OwnBuffs, .. }));
            require(!(bonus.buff && counts_buffs), EntryError::BuffCountsBuffs)?;
            let leads = matches!(bonus.scale, Some(Scaling { per: Count::Lead(..), .. }));
            require(!leads, EntryError::BonusFollowsLead)?;
        }
        status.triggers.iter().try_for_each(|trigger| {
            require(trigger.every > 0, EntryError::ZeroEvery)?;
            require(trigger.every_hp.is_none_or(|share| share.get() > 0.0), EntryError::ZeroEveryHp)?;
            require(trigger.limit.is_none_or(|(_, turns)| turns > 0), EntryError::ZeroLimitTurns)?;
            self.conditions(&trigger.when)?;
            self.scaling(trigger.scale.as_ref())?;
            trigger.hits.iter().try_for_each(|hit| self.hit(hit))
        })
    }

    fn hit(&self, hit: &Hit) -> Result<(), EntryError> {
        require((1..=32).contains(&hit.times), EntryError::TimesOutOfRange)?;
        shape(&hit.area)?;
        self.conditions(&hit.when)?;
        match &hit.pick {
            Some(Pick::Most(link)) => self.family_link(link)?,
            Some(Pick::Scatter { cells, at_least, .. }) => require(at_least <= cells, EntryError::MoreHitsThanCells)?,
            _ => {}
        }
        self.effects(&hit.does)
    }

    fn effects(&self, effects: &[Effect]) -> Result<(), EntryError> {
        effects.iter().try_for_each(|effect| match effect {
            Effect::Damage(damage) => self.damage(damage),
            Effect::Heal(heal) => self.scaling(heal.scale.as_ref()),
            Effect::Shield(shield) => self.shield_link(&shield.status).and(self.scaling(shield.scale.as_ref())),
            Effect::Inflict(apply) | Effect::Grant(apply) => self.status_link(&apply.status),
            Effect::Tally(link) => self.status_link(link),
            Effect::Remove(link)
            | Effect::AddStack(link)
            | Effect::Spend(link, _)
            | Effect::SetOff { status: link, .. } => self.family_link(link),
            Effect::Leap(Leap::Back(cells) | Leap::Anywhere(cells)) => near(*cells),
            Effect::Summon { creature, at } => self.creature_link(creature).and(offsets(at)),
            Effect::Burn { area, damage, .. } => {
                if let Some(area) = area {
                    shape(area)?;
                }
                self.damage(damage)
            }
            Effect::Spirits { at, damage, .. } => offsets(at).and(self.damage(damage)),
            Effect::If { when, then, .. } => self.conditions(when).and(self.effects(then)),
            Effect::OneOf(choices) => self.effects(choices),
            Effect::Repeat { times, does } => self.scaling(Some(times)).and(self.effects(does)),
            Effect::Burst(hit) => self.hit(hit),
            Effect::Push(push) => require(!(push.aside && push.inward), EntryError::PushAsideAndInward),
            Effect::TrueDamage(_)
            | Effect::End
            | Effect::Cleanse(_)
            | Effect::Dispel(_)
            | Effect::Pull(_)
            | Effect::Leap(_)
            | Effect::Advance(_)
            | Effect::Delay { .. }
            | Effect::CutCooldowns { .. }
            | Effect::Recast(_)
            | Effect::Shorten(_)
            | Effect::ConsumeBurns(_)
            | Effect::PayHp { .. }
            | Effect::SpendShields
            | Effect::Revive
            | Effect::Die => Ok(()),
        })
    }

    fn damage(&self, damage: &Damage) -> Result<(), EntryError> {
        require(damage.decay.is_none_or(|decay| decay.by.get() <= 1.0), EntryError::DecayTooLarge)?;
        self.scaling(damage.scale.as_ref())
    }

    fn conditions(&self, conditions: &Conditions) -> Result<(), EntryError> {
        conditions.iter().try_for_each(|test| match &test.question {
            Condition::Own(fact) | Condition::Other(fact) => match fact {
                Fact::Has(link) | Fact::Lacks(link) | Fact::Stacks(link, _) => self.family_link(link),
                _ => Ok(()),
            },
            Condition::Status(link) => self.family_link(link),
            _ => Ok(()),
        })
    }

    fn scaling(&self, scaling: Option<&Scaling>) -> Result<(), EntryError> {
        match scaling.map(|scaling| &scaling.per) {
            Some(Count::OwnStacks(link) | Count::OtherStacks(link)) => self.family_link(link),
            Some(Count::OwnHpLost(step) | Count::OtherHpLost(step) | Count::Lead(_, step)) => {
                require(step.get() > 0.0, EntryError::ZeroStep)
            }
            Some(Count::Amount(size)) => require(*size > 0, EntryError::ZeroStep),
            _ => Ok(()),
        }
    }

    fn status_link(&self, link: &Link<StatusId>) -> Result<(), EntryError> {
        let all = self.0.statuses.iter().map(|status| (status.name.as_str(), status.summary.id));
        bind(link, "status", all)
    }

    fn shield_link(&self, link: &Link<StatusId>) -> Result<(), EntryError> {
        self.status_link(link)?;
        require(self.0.status(link.id()).kind == StatusKind::Shield, EntryError::NotAShield(link.name.clone()))
    }

    fn family_link(&self, link: &Link<Family>) -> Result<(), EntryError> {
        let statuses = self.0.statuses.iter().filter(|status| status.kind != StatusKind::Passive);
        bind(link, "status", statuses.map(|status| (status.label(), status.summary.family)))
    }

    fn creature_link(&self, link: &Link<CreatureId>) -> Result<(), EntryError> {
        let all = self.0.creatures.iter().zip(0..);
        bind(link, "creature", all.map(|(creature, index)| (creature.name.as_str(), CreatureId(index))))
    }
}

fn bind<'a, Id: Copy>(
    link: &Link<Id>,
    kind: &'static str,
    all: impl Iterator<Item = (&'a str, Id)> + Clone,
) -> Result<(), EntryError> {
    let Some((_, id)) = all.clone().find(|&(name, _)| name == link.name) else {
        let names: Index<Id> = all.unique_by(|&(name, _)| name).collect();
        return Err(EntryError::UnknownName { kind, name: names.not_found(&link.name) });
    };
    link.bind(id);
    Ok(())
}

fn near(steps: u8) -> Result<(), EntryError> {
    require(steps <= FARTHEST, EntryError::TooFar)
}

fn shape(shape: &Shape) -> Result<(), EntryError> {
    near(shape.extent())?;
    require(shape.cells().next().is_some(), EntryError::EmptyShape)
}

fn offsets(offsets: &[Offset]) -> Result<(), EntryError> {
    offsets.iter().try_for_each(|offset| near(offset.steps()))
}
