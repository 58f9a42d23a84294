//! One real sheet, as estimates use it.

use libm::log;

use super::Norms;
use super::figures::{Baselines, COUNT, Figures, MEAN_SKILL_RANK, SKILL_LEVEL_LEAD, SeenFigures, mean};
use crate::content::{ClassLine, Content, RealSheet};
use crate::fighter::{Fighter, GameId};
use crate::rank::{Level, Rank, SkillRank};
use crate::stat::{Notation, Pair, Stat};

/// A sheet may lack this many secondary stats and still count as whole.
const MAX_UNSEEN_STATS: usize = 4;
/// Players this many levels apart are half as alike.
const LEVEL_SPAN: f64 = 10.0;
/// What is left of the likeness for each band of ranks between two players, since a new band resets the bases.
const ACROSS_BANDS: f64 = 0.02;

/// How far a player has come in the game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Progression {
    band: usize,
    level: Level,
}

impl Progression {
    pub fn of(content: &Content, rank: Rank, level: Level) -> Self {
        Self { band: content.bands_below(rank), level }
    }

    /// Returns 1 for the same band and level, and falls toward 0 as two players are farther apart.
    pub fn likeness(self, other: Self) -> f64 {
        let gap = f64::from(self.level.get().abs_diff(other.level.get())) / LEVEL_SPAN;
        (0..self.band.abs_diff(other.band)).fold(1.0 / (1.0 + gap * gap * gap * gap), |left, _| left * ACROSS_BANDS)
    }
}

/// What was seen of one player.
#[derive(Debug, Clone)]
pub struct Sample {
    /// The built-in samples have no name.
    pub name: Option<String>,
    pub progression: Progression,
    pub line: ClassLine,
    pub tier: u8,
    pub rating: f64,
    pub figures: SeenFigures,
    /// How far each figure is from the typical one, and 0 if it was not seen. The fit sets them.
    pub residuals: Figures,
    /// Techniques and then Charms, in slot order, with the ranks that were seen.
    pub skills: Vec<(GameId, Option<SkillRank>)>,
    pub pet: Option<GameId>,
}

impl Sample {
    pub fn built_in(content: &Content) -> impl Iterator<Item = Self> {
        content.tables.typical.sheets.iter().map(|sheet| Self::of_real(content, sheet))
    }

    fn of_real(content: &Content, sheet: &RealSheet) -> Self {
        let baselines = Baselines { rating: sheet.rating as f64, bases: content.tables.bases(sheet.rank, sheet.level) };
        let skills: Vec<_> = sheet.techniques.iter().chain(&sheet.charms).map(|&(id, rank)| (id, Some(rank))).collect();
        let mut figures = [None; COUNT];
        for (stat, &value) in Stat::on_screen().filter_map(|stat| Some((stat, sheet.stats.get(&stat)?))) {
            let value = if stat.unit() == Notation::Points { Pair::flat(value) } else { Pair::share(value) };
            figures[stat as usize] = Some(baselines.figure(stat, value));
        }
        figures[MEAN_SKILL_RANK] = mean_rank(&skills);
        figures[SKILL_LEVEL_LEAD] = Some(f64::from(sheet.skill_level.get()) - f64::from(sheet.level.get()));
        Self {
            name: None,
            progression: Progression::of(content, sheet.rank, sheet.level),
            line: content.line_of(&sheet.class),
            tier: content.tier_of(&sheet.class),
            rating: baselines.rating,
            figures,
            residuals: [0.0; COUNT],
            skills,
            pet: sheet.fantomon,
        }
    }

    /// Makes a sample of a fighter. If it has no rating, `norms` estimate one.
    pub fn of(content: &Content, norms: &Norms, fighter: &Fighter) -> Self {
        let unseen = &fighter.unseen;
        let baselines = Baselines { rating: norms.rating(content, fighter), bases: fighter.bases };
        let skills: Vec<_> = fighter
            .seen_skills()
            .map(|skill| (skill.id, if unseen.has_rank_of(skill.id) { None } else { Some(skill.rank) }))
            .collect();
        let mut figures = [None; COUNT];
        for stat in Stat::on_screen().filter(|stat| !unseen.stats.contains(stat)) {
            figures[stat as usize] = Some(baselines.figure(stat, fighter.sheet[stat]));
        }
        let levels = fighter
            .seen_skills()
            .filter(|skill| !unseen.has_level_of(skill.id))
            .map(|skill| f64::from(skill.level.get()));
        figures[MEAN_SKILL_RANK] = mean_rank(&skills);
        figures[SKILL_LEVEL_LEAD] = mean(levels).map(|level| level - f64::from(fighter.level.get()));
        Self {
            name: Some(fighter.name.clone()),
            progression: Progression::of(content, fighter.rank, fighter.level),
            line: content.line_of(&fighter.class),
            tier: content.tier_of(&fighter.class),
            rating: baselines.rating,
            figures,
            residuals: [0.0; COUNT],
            skills,
            pet: if unseen.pet { None } else { fighter.pet.map(|pet| pet.id) },
        }
    }

    /// Whether enough of a fighter was seen for other estimates to borrow from it.
    pub fn is_whole(Fighter { unseen, techniques, .. }: &Fighter) -> bool {
        let has_stats = unseen.stats.len() <= MAX_UNSEEN_STATS && !unseen.has_core_stat();
        has_stats && unseen.skills.is_empty() && !techniques.is_empty()
    }

    /// A profile card names no skills, and has only the core stats.
    pub fn is_card(&self) -> bool {
        self.skills.is_empty()
    }

    pub fn log_rating(&self) -> f64 {
        log(self.rating)
    }

    pub fn equips(&self, skill: GameId) -> bool {
        self.skills.iter().any(|&(id, _)| id == skill)
    }
}

fn mean_rank(skills: &[(GameId, Option<SkillRank>)]) -> Option<f64> {
    mean(skills.iter().filter_map(|&(_, rank)| Some(f64::from(rank?.get()))))
}
