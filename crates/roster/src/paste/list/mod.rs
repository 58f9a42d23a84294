//! A list of skills or a Fantomon: its entries, and which of them each rank and level belongs to.

mod equip;
mod pieces;

use std::mem::{Discriminant, discriminant};

use itertools::Itertools;
use ringside_arena::fighter::SLOTS;

use self::pieces::{Piece, pieces};
use super::label::ListKind;
use super::scan::{Detail, DetailValue, Head, Named};
use super::token::{Run, Token};
use crate::glossary::Glossary;

/// A line with more words than this is no attempt at one name.
const MAX_STRAY_WORDS: usize = 5;
const MAX_STRAYS: usize = 4;
/// A line that begins with one of these is chat, even in the middle of a list.
const PLEASANTRIES: [&str; 10] = ["thanks", "thank", "thx", "ty", "ok", "lol", "gg", "sorry", "wait", "oops"];

/// The kind of a detail, of which an entry has one each.
type DetailKind = Discriminant<DetailValue>;

/// The list under a heading, while it is being read.
pub struct List<'t> {
    pub kind: ListKind,
    glossary: &'t Glossary,
    pub heading: Option<Head<'t>>,
    entries: Vec<Entry<'t>>,
    /// Details that came before their name.
    waiting: Vec<Detail<'t>>,
    /// The kinds of detail that this list has put before their names.
    leading: Vec<DetailKind>,
    last_number: Option<u64>,
    /// The number that the next entry has.
    next_number: Option<(u64, &'t [Token<'t>])>,
    /// Short lines among the entries that name nothing known.
    strays: Vec<&'t [Token<'t>]>,
}

/// A name in a list, with its details.
struct Entry<'t> {
    /// It is a name, a word for nothing, or unknown words.
    piece: Piece<'t>,
    number: Option<(u64, &'t [Token<'t>])>,
    details: Vec<Detail<'t>>,
    /// Whether it follows the entry before with no separator, as a remark does.
    is_attached: bool,
}

impl<'t> Entry<'t> {
    fn has(&self, kind: DetailKind) -> bool {
        self.details.iter().any(|detail| discriminant(&detail.value) == kind)
    }

    fn named(&self) -> Option<Named> {
        match self.piece {
            Piece::Name(name) => Some(name.value),
            _ => None,
        }
    }
}

impl<'t> List<'t> {
    pub fn new(kind: ListKind, heading: Option<Head<'t>>, glossary: &'t Glossary) -> Self {
        Self {
            kind,
            glossary,
            heading,
            entries: Vec::new(),
            waiting: Vec::new(),
            leading: Vec::new(),
            last_number: None,
            next_number: None,
            strays: Vec::new(),
        }
    }

    /// The list that a line is, if it has nothing but known names and their details.
    pub fn of_known_names(line: &'t [Token<'t>], heading: Option<Head<'t>>, glossary: &'t Glossary) -> Option<Self> {
        [ListKind::Skills(None), ListKind::Fantomon].into_iter().find_map(|kind| {
            let pieces = pieces(line, kind, None, false, glossary);
            let is_known = !pieces.iter().any(|piece| matches!(piece, Piece::Unknown(_) | Piece::Nothing(_)));
            if !is_known || !pieces.iter().any(Piece::is_entry) {
                return None;
            }
            let mut list = Self::new(kind, heading.clone(), glossary);
            list.arrange(&pieces);
            Some(list)
        })
    }

    pub fn has_details(&self) -> bool {
        self.entries.iter().all(|entry| !entry.details.is_empty())
    }

    pub fn names(&self) -> impl Iterator<Item = Named> {
        self.entries.iter().filter_map(Entry::named)
    }

    fn slot(&self) -> Option<usize> {
        self.heading.as_ref()?.slot
    }

    fn is_full(&self) -> bool {
        let room = match self.kind {
            ListKind::Owns => return false,
            ListKind::Skills(None) if self.slot().is_none() => 2 * SLOTS,
            ListKind::Skills(Some(_)) if self.slot().is_none() => SLOTS,
            ListKind::Skills(_) | ListKind::Fantomon => 1,
        };
        self.entries.iter().filter(|entry| !matches!(entry.piece, Piece::Unknown(_))).nth(room - 1).is_some()
    }

    /// Reads what follows the heading on its line, all of which is meant for the list.
    pub fn read_beside_heading(&mut self, tokens: &'t [Token<'t>]) {
        self.arrange(&pieces(tokens, self.kind, self.last_number, true, self.glossary));
    }

    /// Reads a line under the heading. Returns false if it is no part of the list.
    pub fn read_line(&mut self, line: &'t [Token<'t>]) -> bool {
        let pieces = pieces(line, self.kind, self.last_number, true, self.glossary);
        if self.continues_with(&pieces) {
            self.arrange(&pieces);
            return true;
        }
        // A chat header has its time, and no skill has a colon.
        let is_short = line.iter().filter(|token| token.is_content()).count() <= MAX_STRAY_WORDS;
        let could_be_name = is_short && line.iter().any(Token::is_word) && !line.iter().any(|token| token.is_mark(":"));
        let is_pleasantry = line.trimmed().first().is_some_and(|word| word.is_one_of(&PLEASANTRIES));
        if could_be_name && !is_pleasantry && self.strays.len() < MAX_STRAYS {
            self.strays.push(line.trimmed());
        }
        false
    }

    /// A line of chat may mention a name among other words. A line of a list has ranks, or mostly names.
    fn continues_with(&self, pieces: &[Piece]) -> bool {
        let count = |is_counted: fn(&Piece) -> bool| pieces.iter().filter(|piece| is_counted(piece)).count();
        let names = count(|piece| matches!(piece, Piece::Name(_) | Piece::Nothing(_)));
        let unknown = count(|piece| matches!(piece, Piece::Unknown(_)));
        let details = pieces
            .iter()
            .filter_map(|piece| if let Piece::Detail(detail) = piece { Some(detail) } else { None })
            .collect_vec();
        if names + unknown == 0 {
            // Of several levels in a row, nothing says which is whose.
            return details.iter().map(|detail| discriminant(&detail.value)).all_unique();
        }
        let first = pieces.iter().find(|piece| !matches!(piece, Piece::Break));
        if self.is_full() {
            let is_of_other_kind = matches!((first, self.kind), (Some(Piece::Name(name)), ListKind::Skills(Some(kind))) if matches!(name.value, Named::Skill(skill) if skill.kind() != kind));
            return self.slot().is_none()
                && self.kind != ListKind::Fantomon
                && unknown == 0
                && (is_of_other_kind || !details.is_empty());
        }
        let has_quality = details.iter().any(|detail| matches!(detail.value, DetailValue::Quality(_)));
        unknown == 0
            || has_quality && details.len() > 1
            || matches!(first, Some(Piece::Number(..)))
            || matches!(first, Some(Piece::Name(_))) && (names > 1 || !details.is_empty())
    }

    fn arrange(&mut self, pieces: &[Piece<'t>]) {
        let style = LineStyle::of(pieces);
        let mut has_entry_in_line = false;
        let mut is_set_off = true;
        for (place, &piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Break => is_set_off = true,
                Piece::Number(number, tokens) => {
                    self.last_number = Some(number);
                    self.next_number = Some((number, tokens));
                    has_entry_in_line = false;
                    is_set_off = true;
                }
                Piece::Detail(detail) => {
                    let is_before_line_entries =
                        !has_entry_in_line && style.last_entry.is_some_and(|last| place < last);
                    if is_before_line_entries
                        || self.belongs_to_next(detail, style.touches_entry[place], is_set_off, &style)
                    {
                        self.wait(detail);
                    } else if let Some(last) = self.entries.last_mut()
                        && !last.has(discriminant(&detail.value))
                    {
                        last.details.push(detail);
                    }
                }
                Piece::Name(_) | Piece::Nothing(_) | Piece::Unknown(_) => {
                    self.add(piece, !is_set_off);
                    has_entry_in_line = true;
                    is_set_off = false;
                }
            }
        }
    }

    fn wait(&mut self, detail: Detail<'t>) {
        let kind = discriminant(&detail.value);
        if !self.leading.contains(&kind) {
            self.leading.push(kind);
        }
        if self.waiting.iter().all(|waiting| discriminant(&waiting.value) != kind) {
            self.waiting.push(detail);
        }
    }

    fn add(&mut self, piece: Piece<'t>, is_attached: bool) {
        // A name may be given again in another language, in brackets.
        if let (Piece::Name(name), Some(last)) = (piece, self.entries.last().and_then(Entry::named))
            && is_attached
            && name.value.name() == last.name()
        {
            return name.tokens.take();
        }
        self.entries.push(Entry {
            piece,
            number: self.next_number.take(),
            details: std::mem::take(&mut self.waiting),
            is_attached,
        });
    }

    /// A detail belongs to the name before it, unless it is written like the `Immortal` of `Valor Surge, Immortal
    /// Hamper Strike`, or this list puts such details first.
    fn belongs_to_next(&self, detail: Detail, touches_entry: bool, is_set_off: bool, style: &LineStyle) -> bool {
        let kind = discriminant(&detail.value);
        let Some(last) = self.entries.last() else { return true };
        if matches!(detail.value, DetailValue::Plus(_)) {
            return self.waiting.iter().any(|waiting| matches!(waiting.value, DetailValue::Quality(_)));
        }
        let leads = self.leading.contains(&kind);
        if last.has(kind) {
            return leads || touches_entry;
        }
        // Where the line breaks are gone, a level that ends `Valor Surge, Divine, Lv 114` touches the next name too.
        let ends_entry = matches!(detail.value, DetailValue::Level(_)) && !last.details.is_empty();
        touches_entry && (leads || is_set_off && !ends_entry && !style.standing_alone.contains(&kind))
    }
}

/// How a line sets its details apart from its names.
struct LineStyle {
    /// For each piece, whether nothing but details stands between it and the next entry.
    touches_entry: Vec<bool>,
    last_entry: Option<usize>,
    /// The kinds of detail that somewhere come after a separator and touch no name, so that they can only trail.
    standing_alone: Vec<DetailKind>,
}

impl LineStyle {
    fn of(pieces: &[Piece]) -> Self {
        let mut touches_entry = vec![false; pieces.len()];
        for place in (1..pieces.len()).rev() {
            touches_entry[place - 1] =
                pieces[place].is_entry() || matches!(pieces[place], Piece::Detail(_)) && touches_entry[place];
        }
        let alone = (1..pieces.len()).filter_map(|place| match pieces[place - 1..] {
            [Piece::Break, Piece::Detail(detail), ..] if !touches_entry[place] => Some(discriminant(&detail.value)),
            _ => None,
        });
        Self {
            standing_alone: alone.unique().collect(),
            last_entry: pieces.iter().rposition(Piece::is_entry),
            touches_entry,
        }
    }
}
