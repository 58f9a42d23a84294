//! Reads the templates of dice characters, with or without their line breaks.

mod draft;
mod labels;
mod reader;
mod table;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use ringside_engine::names::{UnknownName, identity, plain_spelling};
use ringside_referee::Refusal;
use ringside_referee::typed::{MAX_NAME, quoted, tidy_name};

use self::draft::{Draft, drafts};
use self::labels::{LABELS, Label};
use self::reader::Reader;
use crate::character::{Character, LEVEL_CAP, MoveError};
use crate::content::Content;

pub const TEMPLATE: &str = "Name:\nKind: Kulgenki or Humakin\nLevel: 1\nElement:\nHP: 20\nSpeed: 1\nDefense: 1\nPhysical: +1\nMagic: +1\nMoves:";
pub const MAX_BYTES: usize = 500_000;
/// One paste, and one guild, may have at most this many characters.
pub const MAX_CHARACTERS: usize = 500;
/// A receipt quotes this many of the parts that a sheet skips, and counts the rest.
const MAX_SKIPPED: usize = 6;

/// Why a whole paste is refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum PasteError {
    #[error("a paste of characters has at most {} KB", MAX_BYTES / 1000)]
    TooLong,
    #[error("a paste has 1 to {MAX_CHARACTERS} characters, each beginning with Name:, and this has {0}")]
    Count(usize),
}

/// Why one character of a paste is refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SheetError {
    #[error("a name has 1 to {MAX_NAME} characters, and no plus sign, comma, semicolon or bar")]
    Name,
    #[error("it needs Kind: Kulgenki or Humakin")]
    NoKind,
    #[error("it needs a Level")]
    NoLevel,
    #[error("it needs an Element")]
    NoElement,
    #[error("{0} comes twice with different values. Is a \"Name:\" line missing?")]
    Twice(&'static str),
    #[error("{label} is a whole number from {least} to {most}, not \"{typed}\"")]
    Number { label: &'static str, least: i32, most: i32, typed: String },
    #[error("only an NPC is over level {LEVEL_CAP}, so give its new Level and XP")]
    OverCap,
    #[error("only a referee can make an NPC")]
    NotReferee,
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    Moves(#[from] MoveError),
    /// The template is valid, but the guild's library does not take the character.
    #[error(transparent)]
    NotKept(Refusal),
}

/// One dice character's template, as it was read from a paste.
#[derive(Debug, Clone, PartialEq)]
pub struct Sheet {
    pub name: String,
    pub line: usize,
    pub character: Result<Character, SheetError>,
    /// Remarks, assumptions and warnings.
    pub notes: Vec<String>,
}

/// `known` are the guild's characters, which a template of the same name updates. Only a referee may change a level
/// or experience, or make an NPC.
pub fn read(content: &Content, text: &str, known: &[Character], is_referee: bool) -> Result<Vec<Sheet>, PasteError> {
    if text.len() > MAX_BYTES {
        return Err(PasteError::TooLong);
    }
    let drafts = drafts(content, text);
    if !(1..=MAX_CHARACTERS).contains(&drafts.len()) {
        return Err(PasteError::Count(drafts.len()));
    }
    let sheet = |Draft { line, fields, conflict, skipped }| {
        let mut name =
            tidy_name(fields[&Label::Name].trim_matches(|c: char| c.is_whitespace() || "*_`,;|\"".contains(c)));
        let mut reader = Reader { content, fields, notes: Vec::new() };
        let before = known.iter().find(|known| identity(&known.name) == identity(&name));
        // One keyboard writes Zoë and O’Rell, and another Zoe and O'Rell.
        let respelt =
            || known.iter().filter(|known| plain_spelling(&known.name) == plain_spelling(&name)).exactly_one().ok();
        let before = before.or_else(respelt);
        if let Some(before) = before
            && identity(&before.name) != identity(&name)
        {
            reader.notes.push(format!("Read \"{name}\" as {}", before.name));
            name.clone_from(&before.name);
        }
        let character = match conflict {
            Some(label) => Err(SheetError::Twice(LABELS.name(label as usize))),
            None => reader.character(&name, before, is_referee),
        };
        if !skipped.is_empty() {
            let more = skipped
                .len()
                .checked_sub(MAX_SKIPPED + 1)
                .map_or(String::new(), |more| format!(" and {} more", more + 1));
            reader.notes.push(format!(
                "Skipped {}{more}",
                skipped.iter().take(MAX_SKIPPED).map(|text| quoted(text)).join(", ")
            ));
        }
        Sheet { name: name.chars().take(MAX_NAME).collect(), line, character, notes: reader.notes }
    };
    Ok(drafts.into_iter().map(sheet).collect())
}
