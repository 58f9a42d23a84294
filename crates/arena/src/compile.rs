//! Turns a setup into what a fight reads: its skills looked up and scaled, its sheets summed, and its governor.

use std::sync::Arc;

use arrayvec::ArrayVec;
use ringside_engine::{Fidelity, Side};

use super::content::{Card, Content, Curve, Scale, Skill, SkillKind};
use super::event::UnitId;
use super::fight::{CompiledFighter, CompiledPet, Entrant, FightConfig, Planner, ScaleId, Sheet, Unit};
use super::fighter::{Fighter, Form, Pet, SLOTS};
use super::governor::governor;
use super::grid::Cell;
use super::setup::{Setup, SetupError, TEAM_SIZE};
use super::stat::{Pair, Stats};

/// A fighter's Techniques and then its Charms, each with its scale.
pub type ScaledSkills = ArrayVec<(&'static Skill, Scale<'static>), { 2 * SLOTS }>;

fn scaled_skills(content: &'static Content, fighter: &Fighter) -> Result<ScaledSkills, SetupError> {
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

/// A fighter that is the same in `earlier`, in the same place, is not compiled again, and nor are skills that are the same.
pub fn compile(
    planner: Planner,
    content: &'static Content,
    setup: &Setup,
    earlier: Option<(&Setup, &FightConfig)>,
) -> Result<FightConfig, SetupError> {
    setup.check()?;
    let mut config = FightConfig {
        content,
        switches: setup.switches,
        governor: 1.0,
        planner,
        scales: Vec::with_capacity(1 + 2 * TEAM_SIZE * (2 * SLOTS + 1)),
        lineup: Vec::with_capacity(2 * TEAM_SIZE),
        by_lot: ArrayVec::new(),
    };
    // A status that a referee adds is as strong as an average skill of the first fighter.
    if let Some((_, first)) = setup.fighters().next() {
        config.scales.push(Scale::new(&content.tables, first.rank, first.mean_rank(), first.level, Curve::Skill(1)));
    }
    let mut earlier = earlier.into_iter().flat_map(|(setup, config)| setup.fighters().zip(&config.lineup));
    let mut lots = ArrayVec::<_, { 2 * TEAM_SIZE }>::new();
    for (team, side) in setup.teams.iter().zip(Side::BOTH) {
        for (member, cell) in team.members.iter().zip(team.cells(content, side)?) {
            let (id, fighter) = (UnitId(lots.len() as u8), &member.fighter);
            let first_scale = ScaleId(config.scales.len() as u8);
            let compiled = match earlier.next() {
                Some(((old_side, old), entrant)) if has_same_skills(old, fighter) => {
                    let compiled = &entrant.fighter;
                    if (old_side, compiled.first_scale) == (side, first_scale) && has_same_sheet(old, fighter) {
                        Arc::clone(compiled)
                    } else {
                        config.compile_fighter(fighter, Arc::clone(&compiled.skills), side)
                    }
                }
                _ => config.compile_fighter(fighter, Arc::new(scaled_skills(content, fighter)?), side),
            };
            config.scales.extend(compiled.skills.iter().map(|&(_, scale)| scale));
            let pet =
                fighter.pet.filter(|_| config.switches.pets).map(|pet| config.add_pet(fighter, pet)).transpose()?;
            config.lineup.push(Entrant { fighter: compiled, cell, pet });
            lots.push((member.lot, id));
        }
    }
    lots.sort_unstable();
    config.by_lot = lots.iter().map(|&(_, unit)| unit).collect();
    let sheets: ArrayVec<_, { 2 * TEAM_SIZE }> =
        config.lineup.iter().map(|entrant| &*entrant.fighter.unit.sheet).collect();
    let governor = governor(&content.tables, setup, &sheets);
    drop(sheets);
    Ok(FightConfig { governor, ..config })
}

fn has_same_skills(one: &Fighter, other: &Fighter) -> bool {
    (one.rank, &one.techniques, &one.charms) == (other.rank, &other.techniques, &other.charms)
}

/// Whether the rest of what goes into a compiled fighter is the same.
fn has_same_sheet(one: &Fighter, other: &Fighter) -> bool {
    // With no early exit, this takes a third of the instructions.
    let differs = |(one, other): (&Pair, &Pair)| {
        (one.share.to_bits() ^ other.share.to_bits()) | (one.flat.to_bits() ^ other.flat.to_bits())
    };
    let has_same_stats =
        one.sheet.as_array().iter().zip(other.sheet.as_array()).map(differs).fold(0, |all, bits| all | bits) == 0;
    has_same_stats && (one.bases, &one.name, one.is_estimated()) == (other.bases, &other.name, other.is_estimated())
}

impl FightConfig {
    /// Compiles the next fighter of the lineup.
    fn compile_fighter(&self, fighter: &Fighter, skills: Arc<ScaledSkills>, side: Side) -> Arc<CompiledFighter> {
        let first_scale = ScaleId(self.scales.len() as u8);
        let content = self.content;
        let speed_scale = content.tables.rank(fighter.rank).speed_scale;
        let mut stats = fighter.sheet;
        for (skill, scale) in skills.iter() {
            add_permanent_stats(&mut stats, skill, scale);
        }
        let mut unit = Unit::new(
            UnitId(self.lineup.len() as u8),
            side,
            Cell::default(),
            Arc::new(Sheet::new(stats, fighter.bases, speed_scale)),
        );
        let mut passives = ArrayVec::new();
        for ((skill, _), scale) in skills.iter().zip((first_scale.0..).map(ScaleId)) {
            match &skill.card {
                _ if matches!(skill.fidelity(), Fidelity::Missing(_)) => {}
                Card::Technique(technique) => unit.learn(technique, scale),
                Card::Charm(charm) => passives.push((content.status(charm.passive), scale)),
            }
        }
        Arc::new(CompiledFighter { unit, passives, title: fighter.title(), skills, first_scale })
    }

    fn add_pet(&mut self, owner: &Fighter, pet: Pet) -> Result<CompiledPet, SetupError> {
        let content = self.content;
        let unknown = || SetupError::UnknownFantomon { fighter: owner.name.clone(), id: pet.id };
        let fantomon = content.fantomons.get(&pet.id).ok_or_else(unknown)?;
        let scale = ScaleId(self.scales.len() as u8);
        self.scales.push(pet.scale(&content.tables, owner.rank));
        let adult = if pet.form == Form::Adult { fantomon.adult.as_ref() } else { None };
        let support = adult.and_then(|adult| adult.support.as_ref()).unwrap_or(&fantomon.support);
        Ok(CompiledPet { support: content.status(support.id()), adult, scale })
    }
}
