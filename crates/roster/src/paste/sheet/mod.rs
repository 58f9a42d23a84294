//! Reads one fighter's fields into a draft, and tells them from the chat around them.

mod figures;
mod player;

use self::figures::Column;
use super::draft::Draft;
use super::label::{Label, ListKind};
use super::list::List;
use super::scan::{Context, Field, Head, Meaning, Named};
use super::token::{Run, Token};
use super::{Correction, PasteError};
use crate::glossary::Glossary;
use ringside_arena::stat::Stat;

/// The groups of the stat screen's second tab, which lists each stat once for every source.
const SOURCES: [&str; 14] = [
    "base",
    "companions",
    "companion",
    "gear",
    "equipment",
    "relics",
    "relic",
    "gems",
    "gem",
    "food",
    "exploration",
    "guild",
    "wardrobe",
    "astrology",
];
/// A sheet keeps this many labels that may be misspelt stats, and this many lists that have no heading.
const MAX_GUESSES: usize = 16;

/// The reader of one fighter's part of a paste.
pub struct SheetReader<'t> {
    glossary: &'t Glossary,
    pub draft: Draft,
    column: Column<'t>,
    list: Option<List<'t>>,
    /// Whether the open list has no heading of a sheet's, and is only taken for one.
    is_list_guessed: bool,
    guessed_lists: Vec<List<'t>>,
    /// A label whose value may be on the next line.
    pending: Option<Head<'t>>,
    /// Unknown labels that have a figure, each with that figure.
    unknown_labels: Vec<(&'t [Token<'t>], &'t [Token<'t>])>,
    /// What the field before the present one was.
    previous: Previous,
    source_headings: usize,
}

/// A kind of field, as far as it changes the meaning of the next.
#[derive(Clone, Copy, PartialEq)]
enum Previous {
    Name,
    Read,
    Unread,
    SourceHeading,
}

impl<'t> SheetReader<'t> {
    pub fn new(draft: Draft, glossary: &'t Glossary) -> Self {
        Self {
            glossary,
            draft,
            column: Column::default(),
            list: None,
            is_list_guessed: false,
            guessed_lists: Vec::new(),
            pending: None,
            unknown_labels: Vec::new(),
            previous: Previous::Name,
            source_headings: 0,
        }
    }

    pub fn context(&self, is_in_sheet_line: bool, next_line: &'t [Token<'t>]) -> Context<'t> {
        let list = self.list.as_ref().map(|list| list.kind);
        Context { glossary: self.glossary, list, has_level: self.draft.level.is_some(), is_in_sheet_line, next_line }
    }

    /// Returns whether the field is part of the sheet. `Name` and `Team` are for the caller to read.
    pub fn read(&mut self, field: &Field<'t>) -> bool {
        if self.draft.is_past_saving() {
            return false;
        }
        let pending = self.pending.take();
        let is_read = match &field.head {
            Some(head) => self.read_labelled(head, field),
            None => self.read_unlabelled(field, pending),
        };
        let words = field.head.as_ref().map_or(field.body.trimmed(), |head| head.words);
        let is_heading = field.head.is_none() && words.len() == 1 || field.body.trimmed().is_empty();
        let is_stat = field.head.as_ref().is_some_and(|head| head.figure().is_some());
        self.source_headings += usize::from(is_stat && self.previous == Previous::SourceHeading);
        self.previous = match is_read {
            true => Previous::Read,
            false if is_heading && words.first().is_some_and(|word| word.is_one_of(&SOURCES)) => {
                Previous::SourceHeading
            }
            false => Previous::Unread,
        };
        is_read
    }

    /// Reads more of the open list, as a table has it in the cells after a skill's.
    pub fn read_details(&mut self, tokens: &'t [Token<'t>]) {
        if let Some(list) = &mut self.list {
            list.read_line(tokens);
        }
    }

    fn read_labelled(&mut self, head: &Head<'t>, field: &Field<'t>) -> bool {
        self.close_list(head.meaning != Meaning::Foreign);
        match &head.meaning {
            Meaning::Label(Label::Figure(figure)) => self.read_figures(head, &[*figure], field),
            Meaning::Paired(figures) => self.read_figures(head, figures, field),
            Meaning::Ambiguous => self.refuse_ambiguous(head, field.body),
            Meaning::Foreign => {
                self.close_column();
                self.note_unknown_label(head.words, field.body);
                self.guess_list(field.body, Some(head));
                return false;
            }
            Meaning::Label(label) => {
                self.close_column();
                head.take();
                self.draft.note_correction(head.words, head.corrected_to);
                match *label {
                    Label::List(kind) => self.open_list(kind, head, field.body),
                    Label::PetDetail => self.open_list(ListKind::Fantomon, head, field.body),
                    _ => self.read_player_detail(head, field),
                }
            }
        }
        true
    }

    fn read_unlabelled(&mut self, field: &Field<'t>, pending: Option<Head<'t>>) -> bool {
        let tokens = field.body;
        if pending.and_then(|head| head.label()).is_some_and(|label| self.try_player_detail(label, tokens.trimmed())) {
            return true;
        }
        let is_read = match &mut self.list {
            Some(list) => list.read_line(tokens),
            // "Sage" in chat must not change a class, so it counts only under the name.
            None => self.read_bare_values(tokens) || self.read_class_and_rank(tokens, self.previous == Previous::Name),
        };
        if is_read || tokens.trimmed().is_empty() {
            return is_read;
        }
        self.close_column_if_paired();
        if let Some(figure) = tokens.iter().position(Token::is_number)
            && self.list.is_none()
        {
            self.note_unknown_label(tokens[..figure].trimmed(), &tokens[figure..]);
        }
        // Only a Fantomon's list gives way, since it takes no skills.
        if self.list.as_ref().is_none_or(|list| list.kind == ListKind::Fantomon) {
            self.guess_list(tokens, None);
        }
        false
    }

    fn open_list(&mut self, kind: ListKind, head: &Head<'t>, body: &'t [Token<'t>]) {
        let mut list = List::new(kind, Some(head.clone()), self.glossary);
        list.read_beside_heading(body);
        self.list = Some(list);
    }

    /// Opens a list at known names that have no heading, or an unknown one. Ranks tell them from talk of skills.
    fn guess_list(&mut self, tokens: &'t [Token<'t>], heading: Option<&Head<'t>>) {
        if self.guessed_lists.len() < MAX_GUESSES
            && let Some(list) = List::of_known_names(tokens, heading.cloned(), self.glossary)
        {
            let is_sure = list.has_details() && heading.is_none() && self.previous != Previous::Unread;
            self.close_list(false);
            self.is_list_guessed = !is_sure;
            self.list = Some(list);
        }
    }

    fn close_list(&mut self, sheet_goes_on: bool) {
        let Some(list) = self.list.take() else { return };
        if std::mem::take(&mut self.is_list_guessed) {
            self.guessed_lists.push(list);
        } else {
            let is_headed = list.heading.is_some();
            list.close(&mut self.draft, sheet_goes_on && is_headed);
        }
    }

    /// A guessed list counts in a whole sheet that says nothing else of its kind. Otherwise it is skipped.
    fn settle_guessed_lists(&mut self) {
        for list in std::mem::take(&mut self.guessed_lists) {
            let draft = &self.draft;
            let is_open = |named: Named| match named {
                Named::Skill(skill) => draft.given(skill.kind()).next().is_none(),
                Named::Fantomon(_) => draft.pet.is_none(),
            };
            if draft.class.is_none() || !list.names().all(is_open) {
                continue;
            }
            if let Some(heading) = &list.heading {
                heading.take();
                let at = heading.words.excerpt();
                let to = if list.kind == ListKind::Fantomon { "Fantomon" } else { "Skills" };
                self.draft.notes.corrections.push(Correction { line: at.line, from: at.text, to: to.to_owned() });
            }
            list.close(&mut self.draft, false);
        }
    }

    pub fn finish(mut self) -> Draft {
        self.close_column();
        self.close_list(false);
        self.settle_guessed_lists();
        self.refuse_misspelt_stats();
        let repeats = Stat::on_screen().map(|stat| self.draft.conflicts_of(stat.label())).max().unwrap_or(0);
        let is_several_fighters = self.draft.conflicts_of("Class") + self.draft.conflicts_of("Level") > 0;
        if self.source_headings >= 2
            || repeats >= 1 && self.source_headings >= 1
            || repeats >= 2 && !is_several_fighters
        {
            self.draft.abandon_only_for(PasteError::SecondTab);
        }
        self.draft
    }
}
