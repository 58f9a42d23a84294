//! Turns a setup into what a fight reads: its skills looked up and scaled, its sheets summed, and its governor.

use std::sync::Arc;

use arrayvec::ArrayVec;
use ringside_engine::{Fidelity, Side};

use super::content::{Card, Content, Curve, Scale, Skill, SkillKind};
use super::event::UnitId;
use super::fight::{Entrant, FightConfig, Planner, ScaleId, Sheet, Unit};
use super::fighter::{Fighter, Form, SLOTS};
use super::governor::governor;
use super::grid::Cell;
use super::setup::{Setup, SetupError, TEAM_SIZE};
use super::stat::Stats;

/// A fighter's Techniques and then its Charms, each with its scale. The worlds of a match share them unless they are
/// guesses.
pub type ScaledSkills<'a> = ArrayVec<(&'a Skill, Scale<'a>), { 2 * SLOTS }>;

pub fn scaled_skills<'a>(content: &'a Content, fighter: &Fighter) -> Result<ScaledSkills<'a>, SetupError> {
    let mut skills = ScaledSkills::new();
    for kind in SkillKind::BOTH {
        for equipped in fighter.loadout(kind) {
            let unknown = || SetupError::UnknownSkill { fighter: fighter.name.clone(), kind, id: equipped.id };
            let skill = content.skills.get(&equipped.id).filter(|skill| skill.kind() == kind).ok_or_else(unknown)?;
            skills.push((skill, skill.scale(&content.tables, fighter.rank, equipped)));
        }
    }
    Ok(skills)
}

/// A fighter's sheet with the permanent stats of its Charms, as a fight begins with it.
pub fn battle_sheet(content: &Content, fighter: &Fighter) -> Stats {
    let mut sheet = fighter.sheet;
    for equipped in &fighter.charms {
        if let Some(skill) = content.skills.get(&equipped.id) {
            add_permanent_stats(&mut sheet, skill, &skill.scale(&content.tables, fighter.rank, equipped));
        }
    }
    sheet
}

fn add_permanent_stats(sheet: &mut Stats, skill: &Skill, scale: &Scale) {
    if let Card::Charm(charm) = &skill.card {
        for (stat, amount) in &charm.stats.amounts {
            sheet[*stat] += scale.stat(*stat, amount);
        }
    }
}

/// `known` gives the skills of a unit's fighter where they have been scaled before.
pub fn compile<'a>(
    planner: Planner,
    content: &'static Content,
    setup: &Setup,
    known: impl Fn(UnitId, &Fighter) -> Option<&'a ScaledSkills<'static>>,
) -> Result<FightConfig, SetupError> {
    setup.check()?;
    let mut config = FightConfig {
        content,
        switches: setup.switches,
        governor: 1.0,
        planner,
        scales: Vec::with_capacity(1 + 2 * TEAM_SIZE * (2 * SLOTS + 1)),
        entrants: Vec::with_capacity(2 * TEAM_SIZE),
        by_lot: ArrayVec::new(),
    };
    // A status that a referee adds is as strong as an average skill of the first fighter.
    if let Some((_, first)) = setup.fighters().next() {
        config.add_scale(Scale::new(&content.tables, first.rank, first.mean_rank(), first.level, Curve::Skill(1)));
    }
    let mut lots = ArrayVec::<_, { 2 * TEAM_SIZE }>::new();
    for (team, side) in setup.teams.iter().zip(Side::BOTH) {
        for (member, cell) in team.members.iter().zip(team.cells(content, side)?) {
            let (id, fighter) = (UnitId(lots.len() as u8), &member.fighter);
            match known(id, fighter) {
                Some(skills) => config.add_entrant(fighter, skills, side, cell)?,
                None => config.add_entrant(fighter, &scaled_skills(content, fighter)?, side, cell)?,
            }
            lots.push((member.lot, id));
        }
    }
    lots.sort_unstable();
    config.by_lot = lots.iter().map(|&(_, unit)| unit).collect();
    let profiles: ArrayVec<_, { 2 * TEAM_SIZE }> =
        config.entrants.iter().map(|entrant| entrant.unit.sheet.profile()).collect();
    let governor = governor(&content.tables, setup, &profiles);
    drop(profiles);
    Ok(FightConfig { governor, ..config })
}

impl FightConfig {
    fn add_scale(&mut self, scale: Scale<'static>) -> ScaleId {
        self.scales.push(scale);
        ScaleId(self.scales.len() as u8 - 1)
    }

    fn add_entrant(
        &mut self,
        fighter: &Fighter,
        skills: &ScaledSkills<'static>,
        side: Side,
        cell: Cell,
    ) -> Result<(), SetupError> {
        let content = self.content;
        let speed_scale = content.tables.rank(fighter.rank).speed_scale;
        let mut sheet = Sheet { stats: fighter.sheet, bases: fighter.bases, speed_scale };
        for (skill, scale) in skills {
            add_permanent_stats(&mut sheet.stats, skill, scale);
        }
        let mut unit = Unit::new(UnitId(self.entrants.len() as u8), side, cell, Arc::new(sheet));
        let mut passives = ArrayVec::new();
        for &(skill, scale) in skills {
            let scale = self.add_scale(scale);
            match &skill.card {
                _ if matches!(skill.fidelity(), Fidelity::Missing(_)) => {}
                Card::Technique(technique) => unit.learn(technique, scale),
                Card::Charm(charm) => passives.push((content.status(charm.passive), scale)),
            }
        }
        if let Some(pet) = fighter.pet.filter(|_| self.switches.pets) {
            let unknown = || SetupError::UnknownFantomon { fighter: fighter.name.clone(), id: pet.id };
            let fantomon = content.fantomons.get(&pet.id).ok_or_else(unknown)?;
            let scale = self.add_scale(pet.scale(&content.tables, fighter.rank));
            let adult = if pet.form == Form::Adult { fantomon.adult.as_ref() } else { None };
            let support = adult.and_then(|adult| adult.support.as_ref()).unwrap_or(&fantomon.support);
            passives.push((content.status(support.id()), scale));
            if let Some(adult) = adult {
                unit.set_adult_fantomon(adult, scale);
            }
        }
        self.entrants.push(Entrant { unit, passives, title: fighter.title() });
        Ok(())
    }
}
