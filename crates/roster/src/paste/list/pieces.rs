//! Cuts a line of a list into its names, details, numbers and separators.

use crate::glossary::Glossary;
use crate::paste::label::ListKind;
use crate::paste::scan::{Detail, DetailValue, FoundName, Named, detail_at, name_at};
use crate::paste::token::{Run, Token};

const BREAKS: &str = ",;/|\t•·&+-.>→";
const NOTHING: [&str; 6] = ["none", "empty", "nothing", "no", "na", "无"];
/// A list is numbered up to here, which is the last of a fighter's slots.
const LAST_NUMBER: u64 = 8;
/// After this many unknown stretches, the rest of a line is one more.
const MAX_UNKNOWN: usize = 8;

/// A part of a line of a list.
#[derive(Debug, Clone, Copy)]
pub enum Piece<'t> {
    Name(FoundName<'t, Named>),
    /// A word such as `none`, which says that a slot is empty.
    Nothing(&'t [Token<'t>]),
    Unknown(&'t [Token<'t>]),
    Detail(Detail<'t>),
    /// The list's own numbering.
    Number(u64, &'t [Token<'t>]),
    Break,
}

impl Piece<'_> {
    pub fn is_entry(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Nothing(_) | Self::Unknown(_))
    }
}

/// Unknown words in brackets are a remark, and make no piece. `last_number` is that of the list's earlier lines.
pub fn pieces<'t>(
    line: &'t [Token<'t>],
    list: ListKind,
    last_number: Option<u64>,
    forgives: bool,
    glossary: &'t Glossary,
) -> Vec<Piece<'t>> {
    let mut cutter = Cutter {
        line,
        list,
        last_number,
        forgives,
        glossary,
        pieces: Vec::new(),
        bracket: None,
        unknown_from: None,
        unknown_count: 0,
    };
    let mut place = 0;
    while place < line.len() {
        if cutter.unknown_count > MAX_UNKNOWN {
            cutter.pieces.push(Piece::Unknown(&line[place..]));
            break;
        }
        place += cutter.step(place);
    }
    cutter.pieces
}

/// Where an open bracket stands.
#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    /// As in `Valor Surge (Divine, Lv 114)`, where it ends the entry.
    AfterName,
    /// As in `[Divine] Valor Surge`.
    Elsewhere,
}

struct Cutter<'t> {
    line: &'t [Token<'t>],
    list: ListKind,
    last_number: Option<u64>,
    forgives: bool,
    glossary: &'t Glossary,
    pieces: Vec<Piece<'t>>,
    bracket: Option<Bracket>,
    /// Where the unknown words began, if the last token was one.
    unknown_from: Option<usize>,
    unknown_count: usize,
}

impl<'t> Cutter<'t> {
    /// Reads what stands at a place, and returns how many tokens it has.
    fn step(&mut self, place: usize) -> usize {
        let tokens = &self.line[place..];
        let unknown_from = self.unknown_from.take();
        let forgives = self.forgives && unknown_from.is_none() && self.bracket != Some(Bracket::AfterName);
        let follows_quality =
            matches!(self.pieces.last(), Some(Piece::Detail(Detail { value: DetailValue::Quality(_), .. })));
        let (piece, length) = if let Some((number, length)) = self.numbering(tokens) {
            self.last_number = Some(number);
            (Piece::Number(number, &tokens[..length]), length)
        } else if let Some(name) = name_at(tokens, self.list, forgives, self.glossary) {
            (Piece::Name(name), name.tokens.len())
        } else if let Some(detail) = detail_at(tokens, follows_quality, self.glossary) {
            (Piece::Detail(detail), detail.tokens.len())
        } else if let Some(length) = nothing_at(tokens).filter(|_| unknown_from.is_none()) {
            (Piece::Nothing(&tokens[..length]), length)
        } else if tokens[0].is_one_of(&["and"]) && unknown_from.is_none() {
            tokens[..1].take();
            (Piece::Break, 1)
        } else if tokens[0].is_content() {
            self.unknown(place, unknown_from);
            return 1;
        } else {
            self.mark(&tokens[0]);
            return 1;
        };
        self.pieces.push(piece);
        length
    }

    fn unknown(&mut self, place: usize, from: Option<usize>) {
        self.unknown_from = from.or(Some(place));
        if self.bracket.is_some() {
            return;
        }
        if from.is_some() {
            self.pieces.pop();
        } else {
            self.unknown_count += 1;
        }
        self.pieces.push(Piece::Unknown(&self.line[from.unwrap_or(place)..=place]));
    }

    fn mark(&mut self, mark: &Token) {
        if mark.is_mark("([【") {
            let is_after_name = self.pieces.last().is_some_and(Piece::is_entry);
            self.bracket = Some(if is_after_name { Bracket::AfterName } else { Bracket::Elsewhere });
        } else if mark.is_mark(")]】") {
            if self.bracket.take() == Some(Bracket::AfterName) {
                self.pieces.push(Piece::Break);
            }
        } else if mark.is_mark(BREAKS) && self.bracket.is_none() && !matches!(self.pieces.last(), Some(Piece::Break)) {
            self.pieces.push(Piece::Break);
        }
    }

    /// In `1. Valor Surge Divine 2. Hamper Strike` the 2 numbers the list, and is no promotion of Divine.
    fn numbering(&self, tokens: &[Token]) -> Option<(u64, usize)> {
        if let [letter, number, ..] = tokens
            && letter.is_one_of(&["t", "c"])
            && letter.touches(number)
        {
            return Some((number.whole_number()?, 2));
        }
        let number = tokens
            .first()
            .filter(|first| first.is_number())?
            .whole_number()
            .filter(|number| (1..=LAST_NUMBER).contains(number))?;
        let is_dotted = tokens.has_mark(1, ".):") && self.bracket.is_none();
        let length = if is_dotted || tokens.has_mark(1, "-") { 2 } else { 1 };
        let next = tokens.get(length)?;
        if !(next.is_word() || next.is_mark("([")) || length == 1 && tokens[0].touches(next) {
            return None;
        }
        let opens_entry = matches!(self.pieces.last(), None | Some(Piece::Break));
        let goes_on = self
            .last_number
            .is_some_and(|last| is_dotted || number == last + 1 && !next.is_one_of(&["lv", "lvl", "level"]));
        (opens_entry || goes_on).then_some((number, length))
    }
}

fn nothing_at(tokens: &[Token]) -> Option<usize> {
    let length = match tokens {
        [n, slash, a, ..] if n.is_one_of(&["n"]) && slash.is_mark("/") && a.is_one_of(&["a"]) => 3,
        [word, ..] if word.is_one_of(&NOTHING) => 1,
        _ => return None,
    };
    // "no idea" says nothing of a slot.
    let goes_on = tokens[0].is_one_of(&["no"]) && tokens.get(length).is_some_and(Token::is_word);
    (!goes_on).then_some(length)
}
