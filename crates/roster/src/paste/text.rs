//! Divides a paste into JSON, tables and lines, and those lines into sheets.

use std::ops::Range;

use super::draft::Draft;
use super::label::Label;
use super::scan::{Field, head_at, next_field};
use super::sheet::SheetReader;
use super::teams::TeamLine;
use super::token::{Run, Source, Token, leftovers};
use super::{Excerpt, Line, MAX_FIGHTERS, PasteError, Problem, json, table};
use crate::glossary::Glossary;

/// This limit applies only to text. A roster JSON has a line for each figure.
const MAX_LINES: usize = 30_000;

/// All that a paste says, before it is set against the roster.
#[derive(Default)]
pub struct Contents {
    pub drafts: Vec<Draft>,
    pub teams: Vec<TeamLine>,
    pub skipped: Vec<Excerpt>,
    /// Whether some of its bytes were no text.
    pub is_garbled: bool,
}

impl Contents {
    pub fn add(&mut self, draft: Draft) -> Result<(), Problem> {
        if self.drafts.len() == MAX_FIGHTERS {
            return Err(Problem::new(Line(1), PasteError::TooManyFighters));
        }
        self.drafts.push(draft);
        Ok(())
    }

    pub fn add_team(&mut self, team: TeamLine) -> Result<(), Problem> {
        if self.teams.len() == MAX_FIGHTERS {
            return Err(Problem::new(Line(1), PasteError::TooManyTeams));
        }
        self.teams.push(team);
        Ok(())
    }
}

/// A paste, with the places at which its lines begin.
pub struct Text<'a> {
    pub whole: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> Text<'a> {
    fn new(whole: &'a str) -> Self {
        let breaks = whole.match_indices(is_line_break).map(|(place, mark)| place + mark.len());
        let starts = breaks.filter(|&start| !(whole[..start].ends_with('\r') && whole[start..].starts_with('\n')));
        Self { whole, line_starts: [0].into_iter().chain(starts).collect() }
    }

    pub fn line_at(&self, offset: usize) -> Line {
        Line(self.line_starts.partition_point(|&start| start <= offset))
    }

    /// The lines of a part of the paste, without the empty ones.
    fn lines(&self, part: Range<usize>) -> Vec<Source<'a>> {
        let lines = self.whole[part].split(is_line_break).filter(|line| !line.trim().is_empty());
        let source = |line: &'a str| {
            let offset = self.offset_of(line);
            Source::new(line, self.line_at(offset), offset)
        };
        lines.take(MAX_LINES + 1).map(source).collect()
    }

    /// Where a slice of the paste begins.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.whole.as_ptr().addr()
    }
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// An error is a refusal of the whole paste.
pub fn read(paste: &str, glossary: &Glossary) -> Result<Contents, Problem> {
    let text = Text::new(paste);
    let mut contents = Contents { is_garbled: paste.contains(char::REPLACEMENT_CHARACTER), ..Contents::default() };
    let mut start = 0;
    let mut line_count = 0;
    while start < paste.len() {
        let json_start = json::find(&paste[start..]).map(|found| start + found);
        let end = json_start.unwrap_or(paste.len());
        let lines = text.lines(start..end);
        line_count += lines.len();
        if line_count > MAX_LINES {
            return Err(Problem::new(Line(1), format!("a paste is at most {MAX_LINES} lines")));
        }
        read_tables_and_lines(&text, &lines, glossary, &mut contents)?;
        start = match json_start {
            Some(json_start) => json::read(&text, json_start, glossary, &mut contents)?,
            None => end,
        };
    }
    Ok(contents)
}

fn read_tables_and_lines(
    text: &Text,
    mut lines: &[Source],
    glossary: &Glossary,
    contents: &mut Contents,
) -> Result<(), Problem> {
    while let Some((place, delimiter)) = table::find(lines, glossary) {
        read_lines(&lines[..place], glossary, contents)?;
        let length = table::read(text, &lines[place..], delimiter, glossary, contents)?;
        lines = &lines[place + length..];
    }
    read_lines(lines, glossary, contents)
}

fn read_lines(lines: &[Source], glossary: &Glossary, contents: &mut Contents) -> Result<(), Problem> {
    let Some(first) = lines.first() else { return Ok(()) };
    let tokens: Vec<_> = lines.iter().map(Source::tokens).collect();
    let sheet = SheetReader::new(Draft::nameless(first.line), glossary);
    let mut reader =
        LineReader { glossary, contents, sheet, nameless_fields: Vec::new(), blank_name: None, name_label: None };
    for (place, line) in tokens.iter().enumerate() {
        reader.read_line(line, tokens.get(place + 1).map_or(&[], Vec::as_slice))?;
    }
    reader.start_sheet(Draft::nameless(first.line))?;
    for (line, tokens) in lines.iter().zip(&tokens) {
        contents.skipped.extend(leftovers(line, tokens));
    }
    Ok(())
}

/// The reader of a run of lines, which starts a sheet at each name.
struct LineReader<'t, 'c> {
    glossary: &'t Glossary,
    contents: &'c mut Contents,
    sheet: SheetReader<'t>,
    /// What has been read before the first name. Unless it comes to a sheet, it is chat.
    nameless_fields: Vec<&'t [Token<'t>]>,
    /// The line of a `Name:` that has nothing after it, while the name may yet be on the next line.
    blank_name: Option<Line>,
    /// The label that the last name had, in lower case.
    name_label: Option<String>,
}

impl<'t> LineReader<'t, '_> {
    fn read_line(&mut self, line: &'t [Token<'t>], next_line: &'t [Token<'t>]) -> Result<(), Problem> {
        let mut start = 0;
        let mut is_in_sheet_line = false;
        while start < line.len() {
            let field = next_field(line, start, self.sheet.context(is_in_sheet_line, next_line));
            let is_read = self.read_field(&field, &line[start..field.end], next_line)?;
            if is_read && field.head.is_some() && start == 0 && is_numbered(line) {
                line[..1].take();
            }
            is_in_sheet_line |= is_read;
            start = field.end;
        }
        Ok(())
    }

    fn read_field(
        &mut self,
        field: &Field<'t>,
        tokens: &'t [Token<'t>],
        next_line: &'t [Token<'t>],
    ) -> Result<bool, Problem> {
        let line = tokens[0].source.line;
        let blank_name = self.blank_name.take();
        match &field.head {
            Some(head) if head.label() == Some(Label::Name) => {
                if !self.is_new_name(field, next_line) {
                    return Ok(false);
                }
                head.take();
                let mut draft = named(field, line);
                draft.note_correction(head.words, head.corrected_to);
                self.blank_name = draft.name.is_empty().then_some(line);
                self.start_sheet(draft)?;
            }

            None if blank_name.is_some() => {
                self.sheet = SheetReader::new(named(field, blank_name.unwrap_or(line)), self.glossary)
            }
            Some(head) if head.label() == Some(Label::Team) => {
                let sheet = self.sheet.draft.is_named().then_some(self.contents.drafts.len());
                let Some(team) = TeamLine::read(field, sheet, self.contents.drafts.len()) else { return Ok(false) };
                head.take();
                self.contents.add_team(team)?;
            }
            _ => {
                let is_read = self.sheet.read(field);
                if !self.sheet.draft.is_named() {
                    if is_read && self.nameless_fields.is_empty() {
                        self.sheet.draft.line = line;
                    }
                    if is_read || !self.nameless_fields.is_empty() {
                        self.nameless_fields.push(tokens);
                    }
                }
                return Ok(is_read);
            }
        }
        Ok(true)
    }

    /// A paste keeps to one word for its names. Another, such as `Nickname:` after `Name:`, is more about the same
    /// fighter, unless a class follows it and that fighter has one.
    fn is_new_name(&mut self, field: &Field<'t>, next_line: &'t [Token<'t>]) -> bool {
        let Some(head) = &field.head else { return false };
        let label = head.corrected_to.map_or_else(|| head.words.plain(), str::to_owned).to_lowercase();
        let is_usual = label == "name" || self.name_label.as_ref().is_none_or(|usual| *usual == label);
        let is_class = |tokens| {
            head_at(Run::trimmed(tokens), self.glossary).is_some_and(|next| next.label() == Some(Label::Class))
        };
        let rest = &field.line[field.end..];
        let is_new =
            is_usual || self.sheet.draft.class.is_some() && is_class(if rest.is_empty() { next_line } else { rest });
        if is_new {
            self.name_label = Some(label);
        }
        is_new
    }

    fn start_sheet(&mut self, draft: Draft) -> Result<(), Problem> {
        let finished = std::mem::replace(&mut self.sheet, SheetReader::new(draft, self.glossary)).finish();
        let nameless_fields = std::mem::take(&mut self.nameless_fields);
        if finished.is_named() || finished.is_a_sheet_without_its_name() {
            return self.contents.add(finished);
        }
        for field in nameless_fields {
            field.release();
        }
        Ok(())
    }
}

fn named(field: &Field, line: Line) -> Draft {
    field.body.take();
    Draft::new(line, field.line[0].source.excerpt_of(field.verbatim()))
}

fn is_numbered(line: &[Token]) -> bool {
    line[0].is_number() && line.has_mark(1, ".)")
}
