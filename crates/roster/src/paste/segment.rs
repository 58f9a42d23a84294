//! Cuts text into segments: a label with whatever follows it, or a stretch with no label.
//!
//! A line is usually one segment. Where the line breaks are gone, as in a slash command's option,
//! each label starts a new one.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use ringside_engine::names::Match;
use ringside_referee::typed::is_invisible;
use unicode_normalization::UnicodeNormalization;

use super::Line;
use super::label::{Figure, LABELS, Label};
use crate::glossary::Glossary;

/// No label has more words than this.
const LABEL_WORDS: usize = 4;
/// A line past this length is longer than any message, so no player wrote it.
const MAX_LINE: usize = 20_000;

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{L}+"));
/// What may stand between a label and its value. A minus right before a digit is left to the number.
static SEPARATOR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^[ *_`"]*(?:(?:#?\s?([1-8])[ *_`]*)?[:：]|[=\t|,;.→–—-]+>?)(?:[ \t]*-\s)?"#));
static COLON: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^(?:[ *_`"]*[:：=\t|]| +[–—-] )"#));
/// This pattern matches the quote marks, bullets, emoji and numbering before a label.
static LEAD_IN: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:```\w*$|<a?:\w+:\d+>|\d[.)]\s|[^\p{L}\d])*"));

/// A piece of pasted text: a label with whatever follows it, or a stretch with no label.
#[derive(Debug)]
pub struct Segment<'a> {
    pub line: Line,
    pub head: Option<Head<'a>>,
    /// What follows the label, as it was typed.
    raw: &'a str,
    /// What comes before the label on its line.
    lead: &'a str,
    /// Whether the segment shares its line with other segments.
    pub run_on: bool,
}

/// The label that begins a segment, as it was typed and as it was matched.
#[derive(Debug, Clone)]
pub struct Head<'a> {
    pub typed: &'a str,
    pub label: Match<'static, Label>,
    /// Whether a colon or the like follows, so that it is surely meant as a label.
    pub separated: bool,
    /// The slot's number, such as the 2 of `Charm 2:`.
    pub slot: Option<usize>,
}

impl Segment<'_> {
    pub fn label(&self) -> Option<Label> {
        self.head.as_ref()?.label.value().copied()
    }

    /// What follows the label, without formatting.
    pub fn text(&self) -> String {
        let plain: String = self.raw.nfkc().filter(|&c| !"*_`~\"“”>".contains(c) && !is_invisible(c)).collect();
        plain.trim_matches(|c: char| c.is_whitespace() || "|,;".contains(c)).to_owned()
    }

    /// Returns what follows the label with its symbols kept, except for formatting that belongs to the whole line.
    pub fn verbatim(&self) -> String {
        let mut name = self.raw.trim();
        for mark in ["**", "__", "```", "`", "*", "\""] {
            if self.lead.trim_end().ends_with(mark) && self.lead.matches(mark).count() % 2 == 1 {
                name = name.strip_prefix(mark).or(name.strip_suffix(mark)).unwrap_or(name).trim();
            }
        }
        if self.run_on || self.lead.contains('|') {
            name = name.trim_matches(['|', ',', ';', ' ']);
        }
        let mut wrappers = ["**", "`", "\""].into_iter().filter_map(|mark| name.strip_prefix(mark)?.strip_suffix(mark));
        wrappers.next_back().unwrap_or(name).to_owned()
    }
}

pub fn segments<'a>(text: &'a str, glossary: &Glossary) -> Vec<Segment<'a>> {
    let lines = text.split("\r\n").flat_map(|line| line.split(['\n', '\r', '\u{2028}']));
    let lines = lines.zip((1..).map(Line)).filter(|(text, _)| text.len() <= MAX_LINE);
    lines.flat_map(|(text, line)| split_line(text, line, glossary)).collect()
}

/// A label found in a line.
struct FoundLabel<'a> {
    head: Head<'a>,
    /// The label and its separator.
    span: Range<usize>,
}

fn split_line<'a>(text: &'a str, line: Line, glossary: &Glossary) -> Vec<Segment<'a>> {
    let start = LEAD_IN.find(text).map_or(0, |lead| lead.end());
    let mut labels = labels_in(text, start, glossary);
    // Chat that mentions a stat is not a run of labels.
    let opens = |found: &FoundLabel| found.span.start == start || found.head.label.value() == Some(&Label::Name);
    if labels.len() < 3 && !labels.first().is_some_and(opens) {
        labels.clear();
    }
    let first = labels.first().map_or(text.len(), |found| found.span.start);
    let ends: Vec<_> = labels.iter().skip(1).map(|found| found.span.start).chain([text.len()]).collect();
    let run_on = labels.len() > 1;
    let unlabelled = (start < first).then(|| Segment { line, head: None, raw: &text[start..first], lead: "", run_on });
    let labelled = labels.into_iter().zip(ends).map(|(FoundLabel { head, span }, end)| {
        let lead = &text[..span.start + head.typed.len()];
        let closed = text[lead.len()..span.end].contains(['*', '_', '`', '"']);
        Segment {
            line,
            head: Some(head),
            raw: &text[span.end..end],
            lead: if closed { "" } else { &text[..span.start] },
            run_on,
        }
    });
    unlabelled.into_iter().chain(labelled).collect()
}

fn labels_in<'a>(text: &'a str, start: usize, glossary: &Glossary) -> Vec<FoundLabel<'a>> {
    let words: Vec<_> = WORD.find_iter(text).map(|word| word.range()).filter(|word| word.start >= start).collect();
    let mut candidates: Vec<FoundLabel> = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let inside_last = candidates.last().is_some_and(|last| {
            let value = &text[last.span.end.min(word.start)..word.start];
            let naming = matches!(last.head.label.value(), Some(Label::Name | Label::Like)) && last.head.separated;
            word.start < last.span.end
                || (naming && !value.contains(char::is_alphanumeric) && !is_blank_name(text, word))
        });
        if !inside_last && !text[..word.start].ends_with(|c: char| c.is_numeric() || "'’".contains(c)) {
            candidates.extend(label_at(text, &words[index..], glossary));
        }
    }
    drop_false_labels(text, start, candidates)
}

/// A template that is sent unfilled runs `Name:` straight into the next label.
fn is_blank_name(text: &str, word: &Range<usize>) -> bool {
    text[word.end..].starts_with(':')
}

/// Finds the longest label that begins with the first of these words.
fn label_at<'a>(text: &'a str, words: &[Range<usize>], glossary: &Glossary) -> Option<FoundLabel<'a>> {
    let joined = |pair: &[Range<usize>]| text[pair[0].end..pair[1].start].chars().all(|c| " _-.\u{a0}".contains(c));
    let most = 1 + words.windows(2).take(LABEL_WORDS - 1).take_while(|pair| joined(pair)).count();
    let phrase = |from: usize, to: usize| &text[words[from].start..words[to].end];
    let is_exact = |phrase| matches!(LABELS.find(phrase), Match::Exact(_));
    let (typed, label) = (0..most).rev().find_map(|last| match LABELS.find(phrase(0, last)) {
        Match::Unknown => None,
        found if found.value().is_some_and(|label| label.is_common()) && !COLON.is_match(&text[words[last].end..]) => {
            None
        }
        exact @ Match::Exact(_) => Some((phrase(0, last), exact)),
        // "I Attack" is the end of a rank and then a label, and "Elemental Mystery" is a Charm.
        _ if last > 0 && (is_exact(phrase(1, last)) || is_exact(phrase(0, last - 1)) && words[last].len() < 3) => None,
        _ if matches!(glossary.skills.find(phrase(0, last)), Match::Exact(_)) => None,
        near => Some((phrase(0, last), near)),
    })?;
    let end = words[0].start + typed.len();
    let numbered = matches!(label.value(), Some(Label::Skills(_)));
    let separator = SEPARATOR.captures(&text[end..]).filter(|found| numbered || found.get(1).is_none());
    let slot = separator.as_ref().and_then(|found| found.get(1)?.as_str().parse().ok());
    let head = Head { typed, label, separated: separator.is_some(), slot };
    Some(FoundLabel { head, span: words[0].start..end + separator.map_or(0, |found| found[0].len()) })
}

/// Drops the candidates that are only words of a name, a skill or a remark.
fn drop_false_labels<'a>(text: &str, start: usize, candidates: Vec<FoundLabel<'a>>) -> Vec<FoundLabel<'a>> {
    let has_colon = |found: &FoundLabel| text[found.span.clone()].contains([':', '：', '=']);
    let many = candidates.len() > 3;
    // The candidates are checked from the back, since in a column of labels each one is vouched for by the next.
    let mut followed: Vec<FoundLabel> = Vec::new();
    for found in candidates.into_iter().rev() {
        let next = followed.last().map_or(text.len(), |next| next.span.start);
        let value = text[found.span.end..next].trim_start_matches(|c: char| c.is_whitespace() || "*_`\"+".contains(c));
        let is_real = match found.head.label.value() {
            _ if has_colon(&found) => true,
            Some(label) if label.is_common() => true,
            Some(Label::Name) => found.span.start == start,
            Some(Label::Figure(_)) | None => value.is_empty() || value.starts_with(|c: char| c.is_numeric()),
            Some(_) => found.span.start == start || (many && matches!(found.head.label, Match::Exact(_))),
        };
        if is_real {
            followed.push(found);
        }
    }
    let mut real: Vec<FoundLabel> = Vec::new();
    for found in followed.into_iter().rev() {
        let after = real.last().map(|last| last.head.label.value());
        let is_mark = matches!(found.head.label.value(), Some(Label::Figure(Figure::Level) | Label::Rank));
        let belongs_to_last = match after {
            Some(Some(Label::Name | Label::Like)) => !has_colon(&found) && !many,
            // The "Steed" of a Fantomon's name is no slip for "Speed".
            Some(Some(Label::Skills(_) | Label::Owns | Label::Fantomon)) => {
                is_mark || !(has_colon(&found) || matches!(found.head.label, Match::Exact(_)))
            }
            // A list of skills with no heading has levels too.
            None => is_mark && found.span.start > start,
            _ => false,
        };
        if !belongs_to_last {
            real.push(found);
        }
    }
    real
}
