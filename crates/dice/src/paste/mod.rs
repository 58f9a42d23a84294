//! Reads the templates of dice characters, with or without their line breaks.

mod labels;
mod reader;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use itertools::Itertools;
use ringside_engine::names::{Index, UnknownName, identity};
use ringside_referee::Refusal;
use ringside_referee::typed::{MAX_NAME, tidy_name};

use self::labels::{Label, fields, list, loose_figures};
use self::reader::Reader;
use crate::character::{Character, LEVEL_CAP, MoveError};
use crate::content::Content;

pub const TEMPLATE: &str = "Name:\nKind: Kulgenki or Humakin\nLevel: 1\nElement:\nHP: 20\nSpeed: 1\nDefense: 1\nPhysical: +1\nMagic: +1\nMoves:";
pub const MAX_BYTES: usize = 500_000;
/// One paste, and one guild, may have at most this many characters.
pub const MAX_CHARACTERS: usize = 500;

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
    /// Corrections, assumptions and warnings.
    pub notes: Vec<String>,
}

/// `known` are the guild's characters, which a template of the same name updates. Only a referee may change a level
/// or experience, or make an NPC.
pub fn read(content: &Content, text: &str, known: &[Character], is_referee: bool) -> Result<Vec<Sheet>, PasteError> {
    if text.len() > MAX_BYTES {
        return Err(PasteError::TooLong);
    }
    let moves: Index<&String> = content.moves.iter().map(|own| (&own.name, &own.name)).collect();
    let mut drafts: Vec<(usize, BTreeMap<Label, String>)> = Vec::new();
    let mut last = None;
    for (line, number) in text.split("\r\n").flat_map(|line| line.split(['\n', '\r'])).zip(1..) {
        let mut found = fields(line).into_iter().map(|(label, value)| (label, value.to_owned())).collect_vec();
        // In a list of moves, a colon may lead to what the move does.
        let head = line.split([':', '：']).next().unwrap_or_default();
        let is_described = found.first().is_some_and(|(label, _)| label.is_none())
            && list(head).exactly_one().is_ok_and(|name| moves.find(name).value().is_some());
        let is_listed = line.trim_start().starts_with(['-', '*', '•']) && !line.trim_start().starts_with("**")
            || list(line).any(|item| moves.find(item).value().is_some());
        if last == Some(Label::Moves) && (is_described || found.is_empty() && is_listed) {
            found = vec![(Some(Label::Moves), head.to_owned())];
        }
        let loose =
            found.iter().filter(|(label, _)| label.is_none()).flat_map(|(_, value)| loose_figures(value).collect_vec());
        let loose = loose.map(|(label, value)| (Some(label), value)).collect_vec();
        for (label, value) in found.into_iter().chain(loose) {
            last = label;
            match (label, drafts.last_mut()) {
                (Some(Label::Name), _) => drafts.push((number, [(Label::Name, value)].into())),
                (Some(Label::Moves), Some((_, draft))) => {
                    *draft.entry(Label::Moves).or_default() += &format!(",{value}")
                }
                (Some(label), Some((_, draft))) => _ = draft.entry(label).or_insert(value),
                _ => {}
            }
        }
    }
    if !(1..=MAX_CHARACTERS).contains(&drafts.len()) {
        return Err(PasteError::Count(drafts.len()));
    }
    let sheet = |(line, fields): (usize, BTreeMap<Label, String>)| {
        let name = tidy_name(fields[&Label::Name].trim_matches(|c: char| c.is_whitespace() || "*_`,;|\"".contains(c)));
        let mut reader = Reader { content, fields, notes: Vec::new() };
        let character =
            reader.character(&name, known.iter().find(|known| identity(&known.name) == identity(&name)), is_referee);
        Sheet { name: name.chars().take(MAX_NAME).collect(), line, character, notes: reader.notes }
    };
    Ok(drafts.into_iter().map(sheet).collect())
}
