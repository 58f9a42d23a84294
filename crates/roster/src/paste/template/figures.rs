//! The numbers of a template: beside their labels, under them, or in a column after all of them.

use ringside_arena::rank::Level;

use super::TemplateReader;
use crate::paste::label::{Figure, LABELS, Label};
use crate::paste::mention::mentions;
use crate::paste::number::leading_values;
use crate::paste::segment::{Head, Segment};
use crate::paste::{Line, number, quoted};

/// Labels that have come without values, and the values that have followed them.
#[derive(Default)]
pub struct Column {
    labels: Vec<(Line, Figure)>,
    values: Vec<(Line, String)>,
}

impl Column {
    pub fn is_open(&self) -> bool {
        !self.labels.is_empty() && self.values.is_empty()
    }
}

impl TemplateReader<'_> {
    /// Reads the number after a label. Returns false if the line is chat that happens to begin with a label.
    pub(super) fn figure(&mut self, segment: &Segment, head: &Head, figure: Figure, text: &str) -> bool {
        let line = segment.line;
        let sure = head.separated || segment.run_on;
        let text = if figure == Figure::Level { text.trim_start_matches(|c| "LlVv. ".contains(c)) } else { text };
        let (values, rest) = leading_values(text);
        let blank = matches!(text.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase().as_str(), "" | "na");
        if !blank && !rest.is_empty() && !sure {
            return false;
        }
        self.close_list(true);
        if !self.column.values.is_empty() {
            self.close_column();
        }
        // A remark may follow a value, but not run into it or hold another number.
        let runs_into = !rest.is_empty() && text[..text.rfind(rest).unwrap_or(0)].ends_with(|c: char| c.is_numeric());
        let is_malformed =
            values.is_empty() || runs_into || (!segment.run_on && rest.contains(|c: char| c.is_numeric()));
        match values[..] {
            _ if blank => self.column.labels.push((line, figure)),
            _ if is_malformed => self.draft.refuse(line, format!("{}: {} is not a number", head.typed, quoted(text))),
            [value] => {
                self.close_column();
                self.assign(line, figure, value);
            }
            _ => {
                self.column.labels.push((line, figure));
                self.bare_figures(line, &values.join("; "));
            }
        }
        if segment.run_on && rest.contains(|c: char| c.is_numeric()) {
            self.bare_figures(line, rest);
        }
        true
    }

    /// Takes a line of values, or remembers one that has an unknown label. Returns false for anything else.
    pub(super) fn bare_figures(&mut self, line: Line, text: &str) -> bool {
        let (values, rest) = leading_values(text);
        if !values.is_empty() && rest.is_empty() {
            if !self.column.labels.is_empty() {
                self.column.values.extend(values.into_iter().map(|value| (line, value.to_owned())));
            }
            return true;
        }
        let (label, value) = text.split_at(text.find(|c: char| c.is_numeric()).unwrap_or(0));
        let label = label.trim_end_matches(|c: char| !c.is_alphabetic());
        let has_unknown_label = self.list.is_none() && !label.is_empty() && leading_values(value).1.is_empty();
        let skills = || mentions(label, line, &self.glossary.skills, self.glossary);
        if has_unknown_label && skills().iter().all(|skill| skill.entry.is_none()) {
            self.unknown_labels.push((line, label.to_owned()));
            return true;
        }
        false
    }

    /// Pairs the labels with the values in order. Labels with no values at all were left blank.
    pub(super) fn close_column(&mut self) {
        let Column { labels, values } = std::mem::take(&mut self.column);
        if labels.len() == values.len() {
            for (&(_, figure), (line, value)) in labels.iter().zip(values) {
                self.assign(line, figure, &value);
            }
        } else if let (Some(&(line, _)), 1..) = (labels.first(), values.len()) {
            let labels = labels.len();
            let values = values.len();
            let why = format!("the labels from here ({labels}) and their values ({values}) do not pair up");
            self.draft.refuse(line, why);
        }
    }

    fn assign(&mut self, line: Line, figure: Figure, text: &str) {
        let draft = &mut self.draft;
        let whole = || number::points(text).map(|points| points as u64).map_err(|why| why.to_string());
        let assigned = match figure {
            Figure::Unused => Ok(()),
            Figure::Level => whole()
                .and_then(|level| Level::try_from(level).map_err(|why| why.to_string()))
                .map(|level| draft.set(line, "Level", |draft| &mut draft.level, level))
                .map_err(|why| format!("Level: {why}")),
            Figure::Rating => {
                whole().map(|rating| draft.listing.rating = Some(rating)).map_err(|why| format!("Rating: {why}"))
            }
            Figure::Stat(stat) => number::value(text, stat.unit())
                .map(|pair| draft.set(line, stat.label(), |draft| &mut draft.sheet[stat], pair))
                .map_err(|why| format!("{}: {why}", stat.label())),
        };
        if let Err(why) = assigned {
            draft.refuse(line, why);
        }
    }

    /// A line with an unknown label that resembles a stat which the template lacks is that stat, badly spelt.
    pub(super) fn resolve_unknown_labels(&mut self) {
        for (line, typed) in std::mem::take(&mut self.unknown_labels) {
            match LABELS.resembling(&typed) {
                Some(&Label::Figure(Figure::Stat(stat))) if self.draft.sheet[stat].is_none() => {
                    self.draft.refuse(line, format!("there is no stat {}", LABELS.not_found(&typed)));
                }
                _ => self.draft.skip(line, &typed),
            }
        }
    }
}
