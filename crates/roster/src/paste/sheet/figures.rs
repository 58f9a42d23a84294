//! The numbers of a sheet: beside their labels, under them, or in a column after all of them.

use itertools::Itertools;
use ringside_arena::rank::Level;
use ringside_arena::stat::{Notation, Pair};
use ringside_referee::typed::NumberError;

use super::{MAX_GUESSES, Previous, SheetReader};
use crate::paste::label::{Figure, Label, OTHER_OWNERS};
use crate::paste::number::{self, Value, leading_values};
use crate::paste::scan::{Field, Head};
use crate::paste::token::{Run, Token};
use crate::paste::{Excerpt, Fix, Problem, quoted};

/// Words that stand for a figure that is not known.
const BLANKS: [&str; 5] = ["n", "a", "na", "unknown", "idk"];
const MAX_SHOWN_VALUES: usize = 4;

/// Labels and the values that have followed them so far. They are paired when nothing more can join them.
#[derive(Default)]
pub struct Column<'t> {
    labels: Vec<(Figure, Head<'t>)>,
    /// Each value may have its flat part on the next line.
    values: Vec<(Value<'t>, Option<Value<'t>>)>,
    /// Whether each label had its value beside it, so that a figure under them is not theirs.
    is_complete: bool,
    /// Whether the last value ended in a plus sign.
    awaits_flat_part: bool,
    /// A figure that no label claimed, if it was the last thing read.
    orphan: Option<&'t [Token<'t>]>,
}

impl<'t> Column<'t> {
    /// Adds a value as the flat part of the last one, if it is written as one.
    fn add_flat_part(&mut self, value: Value<'t>) -> bool {
        let is_flat_part = std::mem::take(&mut self.awaits_flat_part) || value.tokens.has_mark(0, "+");
        match self.values.last_mut() {
            Some((last, flat @ None)) if is_flat_part && last.tokens.has_mark(last.tokens.len() - 1, "%") => {
                *flat = Some(value);
                true
            }
            _ => false,
        }
    }
}

impl<'t> SheetReader<'t> {
    pub(super) fn read_figures(&mut self, head: &Head<'t>, figures: &[Figure], field: &Field<'t>) {
        let mut body = field.body;
        if figures == [Figure::Level] && body.first().is_some_and(|word| word.is_one_of(&["lv", "lvl", "level", "l"])) {
            body[..1].take();
            body = &body[1 + usize::from(body.has_mark(1, "."))..];
        }
        let (values, rest) = leading_values(body);
        let is_blank = values.is_empty() && body.iter().all(|token| !token.is_content() || token.is_one_of(&BLANKS));
        let orphan = self.column.orphan.take();
        if !self.column.values.is_empty() || values.len() == figures.len() {
            self.close_column();
        }
        if is_blank {
            body.take();
            if let Some(orphan) = orphan.filter(|_| !head.is_marked && self.previous == Previous::Read) {
                self.refuse_orphan(orphan, head);
            }
        } else if is_malformed(&values, rest, field) {
            return self.refuse_malformed(head, figures[0], body);
        }
        self.column.labels.extend(figures.iter().map(|&figure| (figure, head.clone())));
        self.column.is_complete = values.len() == figures.len();
        self.column.values.extend(values.into_iter().map(|value| (value, None)));
        self.column.awaits_flat_part = rest.has_mark(0, "+");
        self.read_class_and_rank(rest, figures == [Figure::Level]);
    }

    /// Takes a line that has nothing but values. Returns false for any other.
    pub(super) fn read_bare_values(&mut self, tokens: &'t [Token<'t>]) -> bool {
        let bullet = tokens.iter().take_while(|token| !token.is_content() && !token.is_mark("+?")).count();
        let is_negative = bullet > 0
            && tokens.has_mark(bullet - 1, "-")
            && tokens.get(bullet).is_some_and(|next| tokens[bullet - 1].touches(next));
        let (values, rest) = leading_values(&tokens[bullet - usize::from(is_negative)..]);
        if values.is_empty() || !rest.trimmed().is_empty() {
            return false;
        }
        let column = &mut self.column;
        for value in values {
            if column.add_flat_part(value) {
                continue;
            }
            if !column.labels.is_empty() && !column.is_complete {
                column.values.push((value, None));
            } else if self.previous != Previous::Unread && !value.tokens.trimmed().is_empty() {
                column.orphan = Some(value.tokens);
            }
        }
        column.awaits_flat_part = rest.has_mark(0, "+");
        true
    }

    /// Chat may stand in a column, but once each label has its value it ends there.
    pub(super) fn close_column_if_paired(&mut self) {
        if self.column.labels.len() == self.column.values.len() {
            self.close_column();
        }
    }

    /// Pairs the labels with the values in order. Labels with no values at all were left blank.
    pub(super) fn close_column(&mut self) {
        let Column { labels, mut values, .. } = std::mem::take(&mut self.column);
        // A full bar of HP is written `2.14M/2.14M`.
        if let ([_], [(first, None), (second, None)]) = (&labels[..], &values[..])
            && first.tokens.typed() == second.tokens.typed()
        {
            second.take();
            values.pop();
        }
        for (figure, head) in &labels {
            if *figure != Figure::Unrelated {
                head.take();
                self.draft.note_correction(head.words, head.corrected_to);
            }
        }
        if labels.len() == values.len() {
            for ((figure, head), (value, flat)) in labels.iter().zip(values) {
                self.assign(*figure, head, value, flat);
            }
        } else if let [(figure, _)] = labels[..]
            && !values.is_empty()
            && figure != Figure::Unrelated
        {
            self.refuse_several_values(figure, &values);
        } else if let Some((_, first)) = labels.first()
            && !values.is_empty()
            && labels.iter().any(|(figure, _)| *figure != Figure::Unrelated)
        {
            let at = first.words.excerpt();
            let why = format!(
                "the labels from {} on ({}) and their values ({}) do not pair up",
                quoted(&at.text),
                labels.len(),
                values.len()
            );
            self.draft.refuse(Problem::new(at.line, why));
        }
    }

    fn refuse_several_values(&mut self, figure: Figure, values: &[(Value, Option<Value>)]) {
        let label = figure.label();
        let shown = &values[..values.len().min(MAX_SHOWN_VALUES)];
        let texts = shown.iter().map(|(value, _)| quoted(value.tokens.typed())).join(", ");
        let (first, last) = (values[0].0.tokens, values[values.len() - 1].0.tokens);
        let mut problem = Problem::new(first[0].source.line, format!("{label} has more than one value: {texts}"));
        let last = &last[last.len() - 1];
        if std::ptr::eq(first[0].source, last.source) {
            let all = last.source.excerpt(first[0].start()..last.end());
            let keep = |(value, _): &(Value, _)| {
                Fix::new(format!("{label} {}", value.tokens.typed()), &all, value.tokens.typed())
            };
            problem = problem.with_fixes(shown.iter().map(keep));
        }
        for (value, _) in shown {
            value.take();
        }
        self.draft.refuse(problem);
    }

    fn assign(&mut self, figure: Figure, head: &Head, value: Value, flat: Option<Value>) {
        if figure == Figure::Unrelated || self.draft.is_past_saving() {
            return;
        }
        for part in [Some(value), flat].into_iter().flatten() {
            part.take();
        }
        if value.tokens.has_mark(0, "?") {
            return;
        }
        let at = value.tokens.excerpt();
        let mut text = value.tokens.plain();
        if let Some(unit) = head.unit
            && value.tokens.last().is_some_and(Token::is_number)
        {
            text += unit.text();
        }
        if let Some(flat) = flat {
            text = format!("{text} + {}", flat.tokens.plain().trim_start_matches('+').trim());
        }
        if value.is_sure() || flat.is_some_and(|flat| flat.is_sure()) {
            self.draft.sure.push(figure);
        }
        let notation = notation(figure);
        match number::value(&text, notation) {
            _ if figure == Figure::PveOnly => self.draft.has_pve_rows = true,
            Ok(pair) => self.set_figure(figure, at, pair),
            Err(why) => self.draft.refuse(unreadable(figure, &at, &text, why)),
        }
    }

    fn set_figure(&mut self, figure: Figure, at: Excerpt, pair: Pair) {
        let draft = &mut self.draft;
        let whole = pair.flat as u64;
        match figure {
            Figure::Stat(stat) => draft.set(stat.label(), at, |draft| &mut draft.sheet[stat], pair),
            Figure::Rating => draft.set("Rating", at, |draft| &mut draft.listing.rating, whole),
            Figure::Level => match Level::try_from(whole) {
                Ok(level) => draft.set("Level", at, |draft| &mut draft.level, level),
                Err(why) => draft
                    .refuse(Problem::new(at.line, format!("Level: {why}")).with_fixes([Fix::leave_out("Level", &at)])),
            },
            Figure::PveOnly | Figure::Unrelated => {}
        }
    }

    fn refuse_malformed(&mut self, head: &Head, figure: Figure, body: &[Token]) {
        if matches!(figure, Figure::Unrelated | Figure::PveOnly) {
            return;
        }
        head.take();
        body.take();
        let start = body.iter().position(|token| !token.is_mark(",;|\t")).unwrap_or(0);
        let end = body.iter().rposition(|token| !token.is_mark(",;|\t")).unwrap_or(start);
        let at = body[start..=end].excerpt();
        let text = body[start..=end].plain();
        self.draft.refuse(unreadable(figure, &at, &text, NumberError::Unreadable(text.clone())));
    }

    /// With its figures above their labels, a sheet would give each label the figure of the next.
    fn refuse_orphan(&mut self, orphan: &[Token], head: &Head) {
        orphan.take();
        let at = orphan.excerpt();
        let why = format!(
            "{} stands above {} and has no label. Put each figure after its label",
            quoted(&at.text),
            head.words.typed()
        );
        self.draft.refuse(Problem::new(at.line, why).with_fixes([Fix::skip(&at)]));
    }

    pub(super) fn refuse_ambiguous(&mut self, head: &Head, body: &[Token]) {
        head.take();
        body.take();
        let at = head.words.excerpt();
        let labels = self.glossary.labels.not_found(&at.text);
        let fixes = labels.nearest.iter().map(|label| Fix::replace(&at, label));
        self.draft.refuse(
            Problem::new(at.line, format!("the label could be more than one stat: {labels}")).with_fixes(fixes),
        );
    }

    pub(super) fn note_unknown_label(&mut self, label: &'t [Token<'t>], body: &'t [Token<'t>]) {
        let (values, rest) = leading_values(body);
        let is_about_another = label.first().is_none_or(|word| word.is_one_of(&OTHER_OWNERS));
        if let [value] = values[..]
            && rest.trimmed().is_empty()
            && !is_about_another
            && self.unknown_labels.len() < MAX_GUESSES
        {
            self.unknown_labels.push((label, value.tokens));
        }
    }

    /// An unknown label that resembles a stat which the sheet lacks is that stat, badly spelt.
    pub(super) fn refuse_misspelt_stats(&mut self) {
        let labels = &self.glossary.labels;
        for (label, value) in std::mem::take(&mut self.unknown_labels) {
            if let Some(&Label::Figure(Figure::Stat(stat))) = labels.resembling(label.typed())
                && self.draft.sheet[stat].is_none()
                && !self.draft.is_past_saving()
            {
                label.take();
                value.take();
                let at = label.excerpt();
                let whole = label[0].source.excerpt(label[0].start()..value[value.len() - 1].end());
                self.draft
                    .refuse(Problem::unknown("stat", &at, labels.not_found(&at.text)).with_fixes([Fix::skip(&whole)]));
            }
        }
    }
}

/// A remark may follow a value, but not run into it. It may hold another number only in brackets, or where the line
/// has other fields and so may have chat between them.
fn is_malformed(values: &[Value], rest: &[Token], field: &Field) -> bool {
    let Some(last) = values.last().and_then(|value| value.tokens.last()) else { return true };
    let Some(next) = rest.first() else { return false };
    let runs_into = next.is_content() && last.touches(next);
    let is_apart = rest.has_mark(0, "([") || field.end < field.line.len() && next.is_word();
    runs_into || !is_apart && rest.iter().any(Token::is_number)
}

fn notation(figure: Figure) -> Notation {
    match figure {
        Figure::Stat(stat) => stat.unit(),
        _ => Notation::Points,
    }
}

fn unreadable(figure: Figure, at: &Excerpt, text: &str, why: NumberError) -> Problem {
    let label = figure.label();
    let readings = number::readings(text, &why, notation(figure));
    let fixes = readings.iter().map(|reading| Fix::new(format!("{label} {reading}"), at, reading));
    Problem::new(at.line, format!("{label}: {why}")).with_fixes(fixes).with_fixes([Fix::leave_out(label, at)])
}
