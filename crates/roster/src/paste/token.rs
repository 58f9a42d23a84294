//! A paste as tokens, each of which remembers whether anything has taken it.
//!
//! This is how no part of a paste gets lost. A reader takes the tokens that it uses or refuses, and [`leftovers`] lists
//! all the others, whatever the reason that nothing took them.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};
use ringside_referee::typed::{is_invisible, without_edit_marks};
use unicode_normalization::UnicodeNormalization;

use super::{Excerpt, Line};

/// Chinese has no spaces, so each of its characters is a word.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        ~~[^~]{1,200}~~ | ```\w*$ | <(?:a?:\w+:|@[!&]?)\d+>
        | \p{Han} | [\p{L}--\p{Han}][\p{L}\p{M}'’\u{ad}\u{200b}--\p{Han}]*
        | \d+(?:[.,'’．]\d+)* | \t | \S";
    Regex::new(pattern).expect("a valid pattern")
});

/// A colour of a terminal or of an `ansi` code block.
static COLOUR: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*m").expect("a valid pattern"));

/// A line of a paste, or a cell of a table.
#[derive(Debug)]
pub struct Source<'a> {
    pub text: Cow<'a, str>,
    pub line: Line,
    /// Where the text begins in the whole paste, in bytes.
    pub offset: usize,
}

/// What a token is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// Punctuation or a symbol, in its usual shape: `：` is `:`.
    Mark(char),
}

/// A word, a number or a mark of a paste.
#[derive(Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub source: &'a Source<'a>,
    span: Range<u32>,
    is_taken: Cell<bool>,
}

impl<'a> Source<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, line: Line, offset: usize) -> Self {
        let mut text = without_edit_marks(text.into());
        if text.contains('\u{1b}') {
            text = COLOUR.replace_all(&text, |code: &Captures| " ".repeat(code[0].len())).into_owned().into();
        }
        Self { text, line, offset }
    }

    /// Formatting, mentions and what is struck out make no tokens.
    pub fn tokens(&self) -> Vec<Token<'_>> {
        let token = |found: regex::Match| {
            let first = found.as_str().chars().next()?;
            let kind = match first {
                _ if first.is_alphabetic() => Kind::Word,
                _ if first.is_numeric() => Kind::Number,
                '*' | '_' | '`' | '~' | '"' | '“' | '”' | '\u{fe0f}' | '\u{20e3}' => return None,
                '<' if found.len() > 1 => return None,
                _ if is_invisible(first) => return None,
                '、' => Kind::Mark(','),
                '–' | '—' => Kind::Mark('-'),
                _ => Kind::Mark(first.nfkc().next()?),
            };
            Some(Token {
                kind,
                source: self,
                span: found.start() as u32..found.end() as u32,
                is_taken: Cell::new(false),
            })
        };
        TOKEN.find_iter(&self.text).filter_map(token).collect()
    }

    pub fn excerpt(&self, span: Range<usize>) -> Excerpt {
        Excerpt { line: self.line, offset: self.offset + span.start, text: self.text[span].to_owned() }
    }

    /// The excerpt that a slice of the text is.
    pub fn excerpt_of(&self, part: &str) -> Excerpt {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.excerpt(start..start + part.len())
    }

    /// The parts that are written `~~like this~~`.
    pub fn struck_out(&self) -> Vec<Excerpt> {
        if !self.text.contains("~~") {
            return Vec::new();
        }
        let struck = TOKEN.find_iter(&self.text).filter(|found| found.as_str().starts_with("~~"));
        struck.map(|found| self.excerpt(found.start() + 2..found.end() - 2)).collect()
    }
}

impl<'a> Token<'a> {
    pub fn start(&self) -> usize {
        self.span.start as usize
    }

    pub fn end(&self) -> usize {
        self.span.end as usize
    }

    pub fn text(&self) -> &'a str {
        &self.source.text[self.start()..self.end()]
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Number
    }

    /// Whether it is a word or a number. Marks alone say nothing, and are never listed as skipped.
    pub fn is_content(&self) -> bool {
        self.is_word() || self.is_number()
    }

    /// Whether it is one of these marks.
    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }

    /// Whether it is one of these words, in any letter case.
    pub fn is_one_of(&self, words: &[&str]) -> bool {
        self.is_word() && words.iter().any(|word| word.eq_ignore_ascii_case(self.text()))
    }

    /// The value of a number that is written in digits alone.
    pub fn whole_number(&self) -> Option<u64> {
        self.is_number().then(|| self.text().nfkc().collect::<String>())?.parse().ok()
    }

    /// Whether the next token follows it with no space between.
    pub fn touches(&self, next: &Self) -> bool {
        !self.source.text[self.end()..next.start()].contains(char::is_whitespace)
    }
}

/// What a run of neighbouring tokens can do.
pub trait Run<'a> {
    /// The text from the first token to the last, as it was typed.
    fn typed(&self) -> &'a str;

    /// The text without formatting, in the usual shapes of its characters.
    fn plain(&self) -> String;

    /// The run must have a token.
    fn excerpt(&self) -> Excerpt;

    /// The run without marks at either end.
    fn trimmed(&self) -> &Self;

    /// Whether the token at a place is one of these marks.
    fn has_mark(&self, place: usize, marks: &str) -> bool;

    /// Notes that the run has been used or refused.
    fn take(&self);

    /// Undoes [`Run::take`].
    fn release(&self);

    /// The lengths of the runs of words that the tokens begin with, longest first. One of `joiners` may stand between
    /// two words.
    fn phrase_lengths(&self, joiners: &str) -> Vec<usize>;
}

impl<'a> Run<'a> for [Token<'a>] {
    fn typed(&self) -> &'a str {
        self.first().zip(self.last()).map_or("", |(first, last)| &first.source.text[first.start()..last.end()])
    }

    fn plain(&self) -> String {
        let mut text = String::new();
        for (place, token) in self.iter().enumerate() {
            if place > 0 && !self[place - 1].touches(token) {
                text.push(' ');
            }
            text.extend(token.text().nfkc());
        }
        text
    }

    fn excerpt(&self) -> Excerpt {
        self[0].source.excerpt(self[0].start()..self[self.len() - 1].end())
    }

    fn trimmed(&self) -> &Self {
        let start = self.iter().position(Token::is_content).unwrap_or(0);
        let end = self.iter().rposition(Token::is_content).map_or(0, |last| last + 1);
        &self[start..end]
    }

    fn has_mark(&self, place: usize, marks: &str) -> bool {
        self.get(place).is_some_and(|token| token.is_mark(marks))
    }

    fn take(&self) {
        for token in self {
            token.is_taken.set(true);
        }
    }

    fn release(&self) {
        for token in self {
            token.is_taken.set(false);
        }
    }

    fn phrase_lengths(&self, joiners: &str) -> Vec<usize> {
        /// No label or name has more words, or more Chinese characters.
        const MAX_WORDS: usize = 4;
        const MAX_CHARACTERS: usize = 8;
        let most = if self.first().is_some_and(|first| first.text().is_ascii()) { MAX_WORDS } else { MAX_CHARACTERS };
        let mut lengths = Vec::with_capacity(most);
        let mut place = 0;
        while lengths.len() < most && self.get(place).is_some_and(Token::is_word) {
            lengths.push(place + 1);
            place += if self.has_mark(place + 1, joiners) { 2 } else { 1 };
        }
        lengths.reverse();
        lengths
    }
}

/// The stretches of a source that nothing has taken.
pub fn leftovers(source: &Source, tokens: &[Token]) -> Vec<Excerpt> {
    let untaken = tokens.split(|token| token.is_taken.get() && token.is_content());
    let stretches = untaken.filter_map(|stretch| {
        let start = stretch.iter().position(Token::is_content)?;
        let end = stretch.iter().rposition(|token| token.is_content() || token.is_mark("%"))?;
        Some(stretch[start..=end].excerpt())
    });
    stretches.merge_by(source.struck_out(), |left, struck| left.offset < struck.offset).collect()
}
