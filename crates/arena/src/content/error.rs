//! The reasons for which content is refused, worded for the hosts who write it.

use ringside_engine::names::NotFound;

use super::MAX_TRIGGERS;
use super::load::path;
use crate::fighter::SLOTS;
use crate::grid::FARTHEST;

/// Why a number on a card cannot be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("expected six numbers, Rare to Immortal")]
    NotSixQualities,
    #[error("a percentage is at most 100000")]
    PercentTooLarge,
    #[error("expected a fraction from 0 to 5, such as 0.3 for 30%")]
    ShareOutOfRange,
    #[error("a curve is 1 to 7, 11, or 31 to 37")]
    UnknownCurve,
    #[error("a flat multiplier is at most 1000")]
    FlatTooLarge,
}

/// The error for a priority list that names one criterion twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a criterion can be on the list only once")]
pub struct RepeatedCriterion;

/// Why a file's entries cannot be added to those that have been read.
#[derive(Debug, thiserror::Error)]
pub(super) enum FileError {
    #[error("the tables are {}", path::TABLES.join(", "))]
    UnknownTable,
    #[error("missing field `id`")]
    MissingId,
    #[error("a new skill needs a [class] in its file")]
    SkillWithoutClass,
    #[error("it is already defined in {first_file}")]
    AlreadyDefined { first_file: String },
}

/// Why the rows of a table cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum TableError {
    #[error("expected one for each level from 1")]
    NotOneRowPerLevel,
    #[error("expected one for each skill rank")]
    NotOneRowPerSkillRank,
    #[error("expected one for each rank")]
    NotOneRowPerRank,
    #[error("a base must be above 0")]
    BaseNotPositive,
    #[error("attack1 must be above 0")]
    AttackNotPositive,
    #[error("a weight must be above 0")]
    WeightNotPositive,
    #[error("bases and speed must be above 0")]
    BaseOrSpeedNotPositive,
    #[error("there is no band \"{0}\"")]
    UnknownBand(String),
    #[error("the levels of \"{0}\" are not rows of {curves}", curves = path::CURVES)]
    BandOutsideCurves(String),
    #[error("a curve's levels must rise, with values above 0")]
    InvalidCurve,
    #[error("expected class lines, a whole sheet, ratings above 0 and no negative stat")]
    InvalidSheets,
    #[error("expected formations of different cells that, also mirrored, are free cells of the deployment box")]
    InvalidFormations,
}

/// Why a class, a skill, a status, a creature or a Fantomon would make a fight go wrong.
#[derive(Debug, thiserror::Error)]
pub(super) enum EntryError {
    #[error("tier: expected 1 to 7")]
    TierOutOfRange,
    #[error("after: there is no class \"{0}\" of a lower tier")]
    NoLowerClass(String),
    #[error("technique: at most {SLOTS}")]
    TooManyTechniques,
    #[error("turns: at least 1")]
    ZeroTurns,
    #[error("on: at most {MAX_TRIGGERS} triggers")]
    TooManyTriggers,
    #[error("stacks: at least 1")]
    ZeroStacks,
    #[error("rules: `saves_first` needs a `lethal` trigger")]
    SavesFirstWithoutSave,
    #[error("rules: `stops_debuff` ends its status, which cannot be a passive")]
    PassiveStopsDebuff,
    #[error("buff: a bonus that counts buffs cannot be one")]
    BuffCountsBuffs,
    #[error("scale: a bonus cannot follow a lead, which depends on bonuses")]
    BonusFollowsLead,
    #[error("every: at least 1")]
    ZeroEvery,
    #[error("every_hp: above 0")]
    ZeroEveryHp,
    #[error("limit: at least 1 turn")]
    ZeroLimitTurns,
    #[error("times: expected 1 to 32")]
    TimesOutOfRange,
    #[error("at_least: more than `cells`")]
    MoreHitsThanCells,
    #[error("push: either `aside` or `inward`")]
    PushAsideAndInward,
    #[error("decay: at most 1")]
    DecayTooLarge,
    #[error("per: a step must be above 0")]
    ZeroStep,
    #[error("\"{0}\" is not of kind shield")]
    NotAShield(String),
    #[error("there is no {kind} {name}")]
    UnknownName { kind: &'static str, name: NotFound },
    #[error("nothing reaches more than {FARTHEST} steps")]
    TooFar,
    #[error("a shape needs at least one cell")]
    EmptyShape,
}
