//! Sheets from a spreadsheet or a Markdown table: a header of labels, and a fighter in each row.

use itertools::Either;
use std::ops::Range;

use super::draft::Draft;
use super::label::{Figure, Label};
use super::scan::{Field, Head, detail_at, head_at};
use super::sheet::SheetReader;
use super::teams::TeamLine;
use super::text::{Contents, Text};
use super::token::{Run, Source, Token, leftovers};
use super::{Excerpt, PasteError, Problem};
use crate::glossary::Glossary;

/// Discord turns each tab of a message into this.
const TAB_AS_SPACES: &str = "    ";
/// A header has at most this many bytes.
const MAX_HEADER: usize = 4_000;
/// A row with one of these for a name sums up the others.
const SUMMARIES: [&str; 4] = ["total", "average", "avg", "sum"];

/// What stands between the cells of a row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Delimiter {
    Mark(u8),
    TabAsSpaces,
    /// Two spaces or more, which line the columns up. An empty cell leaves no trace.
    Gap,
}

impl Delimiter {
    const ALL: [Self; 6] =
        [Self::Mark(b'\t'), Self::Mark(b';'), Self::Mark(b'|'), Self::Mark(b','), Self::TabAsSpaces, Self::Gap];

    /// The cells of a line, with no regard for quotes. It has none if it is not written with this delimiter.
    fn split(self, line: &str) -> Vec<&str> {
        let cells: Vec<_> = match self {
            Self::Mark(mark) => line.split(char::from(mark)).collect(),
            Self::TabAsSpaces => line.split(TAB_AS_SPACES).collect(),
            Self::Gap => line.split("  ").filter(|cell| !cell.trim().is_empty()).collect(),
        };
        let is_lined_up =
            self == Self::TabAsSpaces && cells.iter().any(|cell| cell.starts_with(' ') || cell.contains("  "));
        if cells.len() < 2 || is_lined_up { Vec::new() } else { cells }
    }
}

/// What a column holds.
enum Column<'t> {
    Field(Head<'t>),
    /// The rank or the level of the skill in the column before, as under `Technique 1 Level`.
    Detail {
        is_level: bool,
    },
    Unknown,
}

/// The place of the first line that is a header, and its delimiter.
pub fn find(lines: &[Source], glossary: &Glossary) -> Option<(usize, Delimiter)> {
    (0..lines.len()).find_map(|place| Some((place, header_delimiter(&lines[place..], glossary)?)))
}

/// A header has `Name` and other labels, and no colon. `Name | Speed` may also be a fighter called Speed, and then the
/// next line begins with a label too.
fn header_delimiter(lines: &[Source], glossary: &Glossary) -> Option<Delimiter> {
    let header = &lines[0];
    if header.text.len() > MAX_HEADER || header.text.contains([':', '：']) {
        return None;
    }
    let label_of = |cell: &str| {
        let cell = Source::new(cell, header.line, 0);
        whole_head(&cell.tokens(), glossary).and_then(|head| head.label())
    };
    Delimiter::ALL.into_iter().find(|delimiter| {
        let cells = delimiter.split(&header.text);
        if !cells.iter().any(|cell| glossary.labels.exact(cell) == Some(&Label::Name)) {
            return false;
        }
        let has_others = cells.iter().any(|cell| label_of(cell).is_some_and(|label| label != Label::Name));
        // `Name | Marrow | Level | 113` has its values between its labels.
        let has_figures = cells.iter().any(|cell| cell.trim().starts_with(char::is_numeric));
        let is_filled = |cell: &&str| !cell.trim().is_empty();
        let next_start = lines.get(1).and_then(|next| delimiter.split(&next.text).into_iter().find(is_filled));
        let is_vertical =
            cells.iter().copied().filter(is_filled).count() == 2 && next_start.and_then(label_of).is_some();
        has_others && !has_figures && !is_vertical
    })
}

fn whole_head<'t>(cell: &'t [Token<'t>], glossary: &'t Glossary) -> Option<Head<'t>> {
    let head = head_at(cell, glossary).filter(|head| cell[head.tokens.len()..].trimmed().is_empty())?;
    Some(Head { is_marked: true, ..head })
}

fn columns<'t>(header: &'t [Vec<Token<'t>>], glossary: &'t Glossary) -> Vec<Column<'t>> {
    let mut last_list = None;
    let column = |cell: &'t Vec<Token<'t>>| {
        if let Some(head) = whole_head(cell, glossary) {
            last_list = head.label().filter(|label| matches!(label, Label::List(_))).map(|label| (label, head.slot));
            return Column::Field(head);
        }
        let Some((word, owner)) = cell.split_last() else { return Column::Unknown };
        let is_level = word.is_one_of(&["level", "lv", "lvl"]);
        let owner = whole_head(owner, glossary).and_then(|head| Some((head.label()?, head.slot)));
        if owner.is_none() || owner != last_list || !(is_level || word.is_one_of(&["rank", "quality"])) {
            return Column::Unknown;
        }
        cell.take();
        Column::Detail { is_level }
    };
    header.iter().map(column).collect()
}

/// Reads the table whose header is the first of some lines, and returns how many of them it has. It ends at another
/// header, or where a template begins.
pub fn read(
    text: &Text,
    lines: &[Source],
    delimiter: Delimiter,
    glossary: &Glossary,
    contents: &mut Contents,
) -> Result<usize, Problem> {
    let ends_table = |&place: &usize| {
        let tokens = lines[place].tokens();
        let head = head_at(tokens.trimmed(), glossary).filter(|head| head.is_marked);
        head.is_some_and(|head| matches!(head.label(), Some(Label::Name | Label::Team)))
            || header_delimiter(&lines[place..], glossary).is_some()
    };
    let length = (1..lines.len()).find(ends_table).unwrap_or(lines.len());
    let last = &lines[length - 1];
    let mut rows = match delimiter {
        Delimiter::Mark(mark) => Either::Left(csv_rows(text, lines[0].offset..last.offset + last.text.len(), mark)),
        _ => Either::Right(lines[..length].iter().map(|line| spaced_row(line, delimiter))),
    };
    let header = rows.next().unwrap_or_default();
    let header_tokens: Vec<_> = header.iter().map(Source::tokens).collect();
    let columns = columns(&header_tokens, glossary);

    for column in &columns {
        if let Column::Field(head) = column
            && head.figure() != Some(Figure::Unrelated)
        {
            head.take();
        }
    }
    contents.skipped.extend(header.iter().zip(&header_tokens).flat_map(|(cell, tokens)| leftovers(cell, tokens)));
    for row in rows {
        let tokens: Vec<_> = row.iter().map(Source::tokens).collect();
        read_row(&columns, delimiter, &row, &tokens, glossary, contents)?;
        contents.skipped.extend(row.iter().zip(&tokens).flat_map(|(cell, tokens)| leftovers(cell, tokens)));
    }
    Ok(length)
}

fn spaced_row(line: &Source, delimiter: Delimiter) -> Vec<Source<'static>> {
    let mut cells = delimiter.split(&line.text);
    if cells.is_empty() {
        cells.push(&line.text);
    }
    let cells = cells.into_iter().map(|cell| line.excerpt_of(cell));
    cells.map(|cell| Source::new(cell.text, cell.line, cell.offset)).collect()
}

fn csv_rows<'a>(text: &'a Text, part: Range<usize>, delimiter: u8) -> impl Iterator<Item = Vec<Source<'static>>> + 'a {
    let table = &text.whole[part.clone()];
    // Markdown has no quoting.
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .quoting(delimiter != b'|')
        .has_headers(false)
        .flexible(true)
        .from_reader(table.as_bytes());
    // A flexible reader of text that is already UTF-8 has no errors.
    reader.into_records().flatten().map(move |record| {
        let mut place = record.position().map_or(0, |position| position.byte() as usize);
        place += table.as_bytes()[place..].iter().take_while(|&&byte| matches!(byte, b'\r' | b'\n')).count();
        let cell = |cell: &str| {
            let is_quoted = delimiter != b'|' && table.as_bytes().get(place) == Some(&b'"');
            let offset = part.start + place + usize::from(is_quoted);
            place += cell.len() + 1 + if is_quoted { 2 + cell.matches('"').count() } else { 0 };
            Source::new(cell.replace(['\r', '\n'], ";"), text.line_at(offset), offset)
        };
        record.iter().map(cell).collect()
    })
}

fn read_row<'t>(
    columns: &[Column<'t>],
    delimiter: Delimiter,
    row: &'t [Source],
    tokens: &'t [Vec<Token<'t>>],
    glossary: &'t Glossary,
    contents: &mut Contents,
) -> Result<(), Problem> {
    let is_name = |column: &Column| matches!(column, Column::Field(head) if head.label() == Some(Label::Name));
    let name_places = || (0..columns.len()).filter(|&place| is_name(&columns[place]));
    let is_plain_name =
        |&place: &usize| matches!(&columns[place], Column::Field(head) if head.words[0].is_one_of(&["name", "ign"]));
    let Some(name_place) = name_places().find(is_plain_name).or(name_places().next()) else { return Ok(()) };
    let filled = tokens.iter().filter(|cell| !cell.trimmed().is_empty()).count();
    let has_figure = tokens.iter().any(|cell| cell.iter().any(Token::is_number));
    let is_summary = row.get(name_place).is_some_and(|name| {
        SUMMARIES.iter().any(|word| word.eq_ignore_ascii_case(name.text.trim_matches([' ', '*', ':'])))
    });
    // A title, a rule or chat has too few cells to be a fighter.
    if filled < 2 || is_summary || row.len() < columns.len() && !has_figure || name_place >= row.len() {
        return Ok(());
    }
    tokens[name_place].take();
    let mut sheet = SheetReader::new(Draft::new(row[0].line, name_in(&row[name_place])), glossary);
    let cells = tokens.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    if cells > columns.len() || cells < columns.len() && delimiter == Delimiter::Gap {
        sheet.draft.abandon(PasteError::UnevenRow { cells, columns: columns.len() });
        return contents.add(sheet.finish());
    }
    for (column, cell) in columns.iter().zip(tokens).filter(|(column, cell)| !cell.is_empty() && !is_name(column)) {
        match column {
            Column::Field(head) => read_cell(head, cell, &mut sheet, glossary, contents),
            Column::Detail { is_level } if *is_level || cell[0].is_word() => sheet.read_details(cell),
            Column::Detail { .. } | Column::Unknown => {}
        }
    }
    contents.add(sheet.finish())
}

fn read_cell<'t>(
    head: &Head<'t>,
    cell: &'t [Token<'t>],
    sheet: &mut SheetReader<'t>,
    glossary: &'t Glossary,
    contents: &mut Contents,
) {
    let context = sheet.context(true, &[]);
    let is_detail = match head.label() {
        Some(Label::Figure(Figure::Level)) => context.has_level,
        Some(Label::Rank) => cell[0].is_word() && detail_at(cell, false, glossary).is_some(),
        _ => false,
    };
    let field = Field { head: Some(head.clone()), body: cell, line: cell, end: cell.len() };
    if is_detail && context.list.is_some() {
        sheet.read_details(cell);
    } else if head.label() == Some(Label::Team) {
        cell.take();
        contents.teams.push(TeamLine::of_sheet(name_in(cell[0].source), contents.drafts.len()));
    } else if head.label() == Some(Label::Like) {
        cell.take();
        let name = name_in(cell[0].source);
        sheet.draft.set("Like", name.clone(), |draft| &mut draft.like, name.text);
    } else {
        sheet.read(&field);
    }
}

/// A cell's text, without Markdown's bold or the apostrophe that kept it from being a formula.
fn name_in(cell: &Source) -> Excerpt {
    let mut name = cell.text.trim();
    name = name.strip_prefix("**").and_then(|name| name.strip_suffix("**")).unwrap_or(name);
    name = name.strip_prefix('\'').filter(|name| needs_apostrophe(name)).unwrap_or(name);
    cell.excerpt_of(name)
}

/// Whether a spreadsheet would take some text for a formula, a number or a truth value, or this reader for something
/// other than a name. An apostrophe before it keeps it text.
pub fn needs_apostrophe(text: &str) -> bool {
    let is_word = SUMMARIES.iter().chain(&["true", "false"]).any(|word| word.eq_ignore_ascii_case(text));
    is_word || text.starts_with(|first: char| first.is_numeric() || "=+-@'*.＝＋－＠".contains(first))
}
