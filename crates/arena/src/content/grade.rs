//! Finds the flat numbers of every entry, and marks as approximate those that rest on an estimated curve.

use itertools::Itertools;
use ringside_engine::Fidelity;

use super::amount::Flat;
use super::link::CreatureId;
use super::{Accuracy, Card, Content, Curve, Effect, Fantomon, Hit, Measure, Skill, StatBlock, StatusId, Tables};
use crate::rank::{Level, Rank};
use crate::stat::Stat;

/// Grades every skill and Fantomon. The content's links have to be bound first.
pub(super) fn grade(content: &mut Content) {
    let of_skills = content.skills.values().map(|skill| skill_flats(content, skill)).collect_vec();
    let of_fantomons = content.fantomons.values().map(|fantomon| fantomon_flats(content, fantomon)).collect_vec();
    let kinds = of_skills.iter().chain(&of_fantomons).flatten().copied().unique();
    let estimates = estimates(&content.tables, kinds.collect());
    for (skill, flats) in content.skills.values_mut().zip(of_skills) {
        let fidelity = match &mut skill.card {
            Card::Technique(technique) => &mut technique.fidelity,
            Card::Charm(charm) => &mut charm.fidelity,
        };
        downgrade(fidelity, &flats, &estimates);
        skill.flats = flats;
    }
    for (fantomon, flats) in content.fantomons.values_mut().zip(of_fantomons) {
        downgrade(&mut fantomon.fidelity, &flats, &estimates);
        fantomon.flats = flats;
    }
}

/// Keeps the kinds of flat number that are estimates at some level that a graded band covers.
fn estimates(tables: &Tables, mut kinds: Vec<(Curve, Measure)>) -> Vec<(Curve, Measure)> {
    let ranks = Rank::all().filter(|&rank| tables.band(rank).graded).unique_by(|&rank| &tables.band(rank).name);
    let rows = ranks.flat_map(|rank| {
        let covered = tables.band(rank).covered_levels();
        Level::all().filter(move |level| covered.contains(&level.get().into())).map(move |at| tables.curves(rank, at))
    });
    let rows = rows.collect_vec();
    kinds.retain(|&(curve, measure)| rows.iter().any(|row| row.of(curve, measure).accuracy != Accuracy::Stated));
    kinds
}

fn downgrade(fidelity: &mut Fidelity, flats: &[(Curve, Measure)], estimates: &[(Curve, Measure)]) {
    let estimated = flats.iter().filter(|flat| estimates.contains(flat));
    let reason = match estimated.map(|&(_, measure)| noun(measure)).unique().collect_vec()[..] {
        [] => return,
        [only] => format!("its flat {only} rests on an estimated level curve"),
        _ => "its flat numbers rest on estimated level curves".to_owned(),
    };
    match fidelity {
        Fidelity::Exact => *fidelity = Fidelity::Approximate(reason),
        Fidelity::Approximate(earlier) => *earlier = format!("{earlier}; {reason}"),
        Fidelity::Missing(_) => {}
    }
}

fn noun(measure: Measure) -> &'static str {
    match measure {
        Measure::Damage => "damage",
        Measure::Healing => "healing",
        Measure::Shield => "shield",
        Measure::Stat(stat) => stat.label(),
        Measure::CasterStatBonus { .. } => "bonus",
    }
}

fn skill_flats(content: &Content, skill: &Skill) -> Vec<(Curve, Measure)> {
    let mut search = FlatSearch::new(content, Curve::Skill(skill.tier));
    match &skill.card {
        Card::Technique(technique) => search.hits(&technique.hits),
        Card::Charm(charm) => {
            search.stats(&charm.stats);
            search.status(charm.passive);
        }
    }
    search.found
}

fn fantomon_flats(content: &Content, fantomon: &Fantomon) -> Vec<(Curve, Measure)> {
    let mut search = FlatSearch::new(content, Curve::Fantomon);
    search.status(fantomon.support.id());
    if let Some(adult) = &fantomon.adult {
        if let Some(support) = &adult.support {
            search.status(support.id());
        }
        search.creature(adult.creature.id());
        for stat in Stat::CORE {
            search.flat(&Flat::ADULT, Measure::Stat(stat));
        }
    }
    search.found
}

/// A walk through all that one entry can bring into a fight.
struct FlatSearch<'a> {
    content: &'a Content,
    usual_curve: Curve,
    seen_statuses: Vec<StatusId>,
    seen_creatures: Vec<CreatureId>,
    found: Vec<(Curve, Measure)>,
}

impl<'a> FlatSearch<'a> {
    fn new(content: &'a Content, usual_curve: Curve) -> Self {
        Self { content, usual_curve, seen_statuses: Vec::new(), seen_creatures: Vec::new(), found: Vec::new() }
    }

    fn flat(&mut self, flat: &Flat, measure: Measure) {
        let kind = (flat.curve.unwrap_or(self.usual_curve), measure);
        if flat.times != [0.0; 6] && !self.found.contains(&kind) {
            self.found.push(kind);
        }
    }

    fn stats(&mut self, stats: &StatBlock) {
        for (stat, amount) in &stats.amounts {
            self.flat(&amount.flat, Measure::Stat(*stat));
        }
    }

    fn hits(&mut self, hits: &[Hit]) {
        for effect in hits.iter().flat_map(Hit::effects) {
            match effect {
                Effect::Damage(damage) | Effect::Burn { damage, .. } | Effect::Spirits { damage, .. } => {
                    self.flat(&damage.flat, Measure::Damage);
                }
                Effect::Heal(heal) => self.flat(&heal.flat, Measure::Healing),
                Effect::Shield(shield) => {
                    self.flat(&shield.flat, Measure::Shield);
                    self.status(shield.status.id());
                }
                Effect::Inflict(apply) | Effect::Grant(apply) => self.status(apply.status.id()),
                Effect::Tally(status) => self.status(status.id()),
                Effect::Summon { creature, .. } => self.creature(creature.id()),
                _ => {}
            }
        }
    }

    fn status(&mut self, id: StatusId) {
        if self.seen_statuses.contains(&id) {
            return;
        }
        self.seen_statuses.push(id);
        let status = self.content.status(id);
        self.stats(&status.stats);
        if let Some(loan) = &status.lends {
            self.flat(&loan.flat, Measure::CasterStatBonus { tapers: loan.tapers });
        }
        if let Some(ward) = &status.ward {
            self.flat(&ward.flat, Measure::Stat(Stat::DamageReduction));
        }
        if let Some(shield) = &status.heals_become {
            self.status(shield.id());
        }
        for bonus in &status.bonuses {
            self.stats(&bonus.stats);
        }
        for trigger in &status.triggers {
            self.hits(&trigger.hits);
        }
    }

    fn creature(&mut self, id: CreatureId) {
        if self.seen_creatures.contains(&id) {
            return;
        }
        self.seen_creatures.push(id);
        let creature = self.content.creature(id);
        if let Some(growth) = &creature.growth {
            self.flat(&growth.flat, Measure::Stat(growth.stat));
        }
        for status in &creature.holds {
            self.status(status.id());
        }
        for technique in &creature.techniques {
            self.hits(&technique.hits);
        }
    }
}
