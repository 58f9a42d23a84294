//! Divides a paste into each character's values, and keeps an account of the rest.

use std::collections::BTreeMap;

use itertools::Itertools;
use ringside_engine::names::{Index, identity};
use ringside_referee::typed::{is_invisible, without_edit_marks};

use super::MAX_CHARACTERS;
use super::labels::{Label, fields, list, loose_figures};
use super::table::Header;
use crate::content::Content;

/// What a paste says of one character.
pub struct Draft {
    pub line: usize,
    pub fields: BTreeMap<Label, String>,
    /// A label that came twice with different values.
    pub conflict: Option<Label>,
    /// The text among and before its fields that was not read.
    pub skipped: Vec<String>,
}

struct Divider<'a> {
    moves: Index<&'a String>,
    drafts: Vec<Draft>,
    /// What was skipped before the first name.
    skipped: Vec<String>,
    /// The label of the last field, which a later line may go on with.
    last: Option<Label>,
    is_value_awaited: bool,
}

/// It stops at one character past the limit.
pub fn drafts(content: &Content, text: &str) -> Vec<Draft> {
    let moves = content.moves.iter().map(|own| (&own.name, &own.name)).collect();
    let mut divider = Divider { moves, drafts: Vec::new(), skipped: Vec::new(), last: None, is_value_awaited: false };
    let mut header = None;
    for (line, number) in text.split("\r\n").flat_map(|line| line.split(['\n', '\r'])).zip(1..) {
        let plain_space = |c: char| if c.is_whitespace() && c != '\t' { ' ' } else { c };
        let line: String =
            without_edit_marks(line.into()).chars().filter(|&c| !is_invisible(c)).map(plain_space).collect();
        if let Some(new) = Header::read(&line) {
            header = Some(new);
            continue;
        }
        if fields(&line).first().is_some_and(|(label, _)| *label == Some(Label::Name)) {
            header = None;
        }
        let found = header.as_ref().and_then(|header| header.fields(&line)).unwrap_or_else(|| divider.fields_of(&line));
        for (label, value) in found {
            divider.add(number, label, value);
        }
        if divider.drafts.len() > MAX_CHARACTERS {
            break;
        }
    }
    divider.drafts
}

impl Divider<'_> {
    /// A line's values with their labels. All else that it has comes with no label.
    fn fields_of(&self, line: &str) -> Vec<(Option<Label>, String)> {
        let found = fields(line);
        let is_unlabelled = found.iter().all(|(label, _)| label.is_none());
        if is_unlabelled && self.last == Some(Label::Moves) && self.is_move_line(line) {
            // In a list of moves, a colon may lead to what the move does.
            let (name, description) = line.split_once([':', '：']).unwrap_or((line, ""));
            return vec![(None, description.to_owned()), (Some(Label::Moves), name.to_owned())];
        }
        if is_unlabelled
            && self.is_value_awaited
            && !line.contains(':')
            && line.split_whitespace().count() <= 2
            && !line.trim().is_empty()
        {
            return vec![(self.last, line.to_owned())];
        }
        let split = |(label, value): (Option<Label>, &str)| match label {
            None if value.contains(':') || loose_figures(value).1.trim().is_empty() => {
                let (figures, rest) = loose_figures(value);
                figures.into_iter().map(|(label, figure)| (Some(label), figure)).chain([(None, rest)]).collect()
            }
            _ => vec![(label, value.to_owned())],
        };
        found.into_iter().flat_map(split).collect()
    }

    fn is_move_line(&self, line: &str) -> bool {
        let name = line.split([':', '：']).next().unwrap_or_default();
        let is_move = |typed: &str| self.moves.find_short(typed).value().is_some();
        if name.len() < line.len() {
            return list(name).exactly_one().is_ok_and(is_move);
        }
        let line = line.trim_start();
        let has_bullet = line.starts_with(['-', '*', '•']) && !line.starts_with("**")
            || line.starts_with(char::is_numeric) && line.contains(". ");
        has_bullet || list(line).any(is_move)
    }

    fn add(&mut self, line: usize, label: Option<Label>, value: String) {
        let is_blank = !value.contains(char::is_alphanumeric);
        if label.is_some() || !is_blank {
            self.is_value_awaited =
                is_blank && label.is_some_and(|label| label != Label::Moves && label != Label::Name);
            self.last = label;
        }
        match (label, self.drafts.last_mut()) {
            (Some(Label::Name), _) => {
                let skipped = std::mem::take(&mut self.skipped);
                self.drafts.push(Draft { line, fields: [(Label::Name, value)].into(), conflict: None, skipped });
            }
            (Some(Label::Moves), Some(draft)) => *draft.fields.entry(Label::Moves).or_default() += &format!(",{value}"),
            _ if is_blank => {}
            (Some(label), Some(draft)) => {
                let first = draft.fields.entry(label).or_insert_with(|| value.clone());
                let plain = |text: &str| identity(text.trim_matches(|c: char| !c.is_alphanumeric() && c != '-'));
                if plain(first) != plain(&value) {
                    draft.conflict.get_or_insert(label);
                }
            }
            (None, Some(draft)) => draft.skipped.push(value.trim().to_owned()),
            (_, None) => self.skipped.push(value.trim().to_owned()),
        }
    }
}
