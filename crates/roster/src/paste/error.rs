//! Why a part of a paste, or an edit that is written like one, is refused.

use super::MAX_FIGHTERS;
use ringside_arena::content::SkillKind;
use ringside_arena::fighter::GameId;
use ringside_arena::rank::{OutOfRange, Quality};
use ringside_engine::names::UnknownName;
use ringside_referee::typed::quoted;

/// Why a part of a paste is refused. The texts in it are as they were typed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum PasteError {
    #[error("a paste holds at most {MAX_FIGHTERS} fighters")]
    TooManyFighters,
    #[error("a paste has at most {MAX_FIGHTERS} Team lines")]
    TooManyTeams,
    #[error(
        "there is no fighter here. Each one starts at a line such as \"Name: Brannock\", or has a row under a Name column. A table needs its line breaks, so send it in the form or as a file"
    )]
    NoFighter,
    #[error("some letters are garbled, since the file is not UTF-8. Save it as UTF-8, which Excel calls \"CSV UTF-8\"")]
    Encoding,
    #[error("this sheet has no name. Put a line such as \"Name: Brannock\" above it")]
    NoName,
    #[error(
        "this looks like the stat screen's second tab, which splits each stat by its source, so its figures are only parts. Copy the first tab, which has the totals"
    )]
    SecondTab,
    #[error(
        "this row has {cells} cells under {columns} headings. Put a cell with a comma in quotes, and a \"-\" in an empty one"
    )]
    UnevenRow { cells: usize, columns: usize },
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("Rival is yes or no, not {}", quoted(.0))]
    NotYesOrNo(String),
    #[error("the rank {} needs one of the numerals {}", quoted(.typed), known.join(", "))]
    Numeral { typed: String, known: Vec<&'static str> },

    // These errors come from a list of skills.
    #[error("{name} is a {}, and is listed with the {}s", kind.word(), listed_as.word())]
    WrongKind { name: String, kind: SkillKind, listed_as: SkillKind },
    #[error("{} has +{plus} without a quality, such as Divine +{plus}", quoted(.skill))]
    PlusAlone { skill: String, plus: u64 },
    #[error("{}: there is no rank {quality} +{plus}", quoted(.skill))]
    NoSuchRank { skill: String, quality: Quality, plus: u64 },
    #[error("{}: {cause}", quoted(.skill))]
    OutOfRange { skill: String, cause: OutOfRange },
    #[error("{} is not a rank, such as Divine +3", quoted(.0))]
    NotARank(String),

    // These errors come from a roster JSON.
    #[error("this is the raw export; use the published one")]
    RawExport,
    /// The message is the JSON parser's own.
    #[error("{0}")]
    Json(String),
    #[error("there is no {} with the id {}", kind.word(), id.0)]
    UnknownSkillId { kind: SkillKind, id: GameId },
    #[error("{key}: there is no skill with the id {}", id.0)]
    UnknownListedId { key: &'static str, id: GameId },
    #[error("there is no Fantomon with the id {}", .0.0)]
    UnknownFantomonId(GameId),
    #[error("sheet.{key}: expected a number from 0 to {most}")]
    SheetNumber { key: String, most: f64 },
    #[error("sheet.bases: a base is at least 1")]
    SmallBase,

    // These errors come from an edit.
    #[error("an edit has no \"Name:\" in it")]
    NameInEdit,
    #[error("an edit changes stats, skills and the Fantomon. The rest belongs to the pasted sheet")]
    BeyondEdit,
    #[error("{} is not a change, such as \"ATK: +5%\" or \"Charm 2: Rebound\"", quoted(.0))]
    NotAChange(String),
    /// The edit has a problem that would refuse a pasted sheet too.
    #[error("{}", .0.message)]
    OnSheet(super::Problem),
}
