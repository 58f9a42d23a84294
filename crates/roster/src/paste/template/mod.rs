//! Reads one fighter's segments into a draft, and tells its lines from the chat around them.

mod figures;
mod lists;

use ringside_arena::rank::Rank;
use ringside_engine::names::Match;

use self::figures::Column;
use self::lists::List;
use super::draft::Draft;
use super::label::{LABELS, Label};
use super::segment::{Head, Segment};
use super::{Correction, Line};
use crate::glossary::Glossary;
use crate::paste::PasteError;

const NUMERALS: [&str; 9] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];

pub fn drafts(segments: &[Segment], glossary: &Glossary) -> Vec<Draft> {
    let starts: Vec<_> = (0..segments.len()).filter(|&index| starts_template(&segments[index..])).collect();
    let ends = starts.iter().skip(1).copied().chain([segments.len()]);
    starts.iter().zip(ends).map(|(&start, end)| TemplateReader::read(&segments[start..end], glossary)).collect()
}

/// `Name:` always starts a template. A misspelt or bare `Name` starts one only if the next label is `Class`, which does
/// not happen in chat.
fn starts_template(segments: &[Segment]) -> bool {
    let sure = segments[0].head.as_ref().is_some_and(|head| head.separated && matches!(head.label, Match::Exact(_)));
    let next = segments.iter().skip(1).take(1 + usize::from(segments[0].text().is_empty())).find_map(Segment::label);
    segments[0].label() == Some(Label::Name) && (sure || next == Some(Label::Class))
}

struct TemplateReader<'a> {
    glossary: &'a Glossary,
    draft: Draft,
    column: Column,
    list: Option<List>,
    /// A label whose value may be on the next line.
    pending_label: Option<Label>,
    /// Lines that look like a stat and have no known label.
    unknown_labels: Vec<(Line, String)>,
}

impl<'a> TemplateReader<'a> {
    fn read(segments: &[Segment], glossary: &'a Glossary) -> Draft {
        let first = &segments[0];
        let mut rest = &segments[1..];
        let mut name = first.verbatim();
        if let [next @ Segment { head: None, .. }, others @ ..] = rest
            && first.text().is_empty()
        {
            name = next.verbatim();
            rest = others;
        }
        let draft = Draft::new(first.line, &name);
        let mut reader = Self {
            glossary,
            draft,
            column: Column::default(),
            list: None,
            pending_label: None,
            unknown_labels: vec![],
        };
        if let Some(head) = &first.head {
            reader.note_correction(first.line, head.typed, &head.label);
        }
        for segment in rest {
            reader.read_segment(segment);
        }
        reader.close_column();
        reader.close_list(false);
        reader.resolve_unknown_labels();
        reader.draft
    }

    fn read_segment(&mut self, segment: &Segment) {
        let line = segment.line;
        let text = segment.text();
        let pending_label = self.pending_label.take();
        let Some(head) = &segment.head else {
            if pending_label.is_none_or(|label| self.set_text_value(label, line, &text).is_err())
                && !self.bare_figures(line, &text)
            {
                self.list_line(line, &text, segment.run_on);
            }
            return;
        };
        let taken = match head.label.value() {
            None => self.ambiguous(line, head, &text),
            Some(Label::Name) => false,
            Some(&Label::Figure(figure)) => self.figure(segment, head, figure, &text),
            Some(Label::Like) => self.read_text_label(line, head, Label::Like, &segment.verbatim()),
            Some(&label @ (Label::Class | Label::Rank | Label::Rival)) => {
                self.read_text_label(line, head, label, &text)
            }
            Some(&label @ (Label::Skills(_) | Label::Owns | Label::Fantomon)) => self.heading(line, head, label, &text),
        };
        if taken {
            self.note_correction(line, head.typed, &head.label);
        } else {
            // A skill such as Block Awareness begins like a label.
            self.list_line(line, &format!("{} {text}", head.typed), segment.run_on);
        }
    }

    fn note_correction<T>(&mut self, line: Line, typed: &str, found: &Match<T>) {
        if let Match::Corrected(_, name) = found {
            self.draft.notes.corrections.push(Correction { line, from: typed.to_owned(), to: (*name).to_owned() });
        }
    }

    fn ambiguous(&mut self, line: Line, head: &Head, text: &str) -> bool {
        let is_stat = text.starts_with(|c: char| c.is_numeric()) || (text.is_empty() && self.column.is_open());
        if is_stat {
            self.draft.refuse(line, format!("the label could be more than one stat: {}", LABELS.not_found(head.typed)));
        }
        is_stat
    }

    /// Reads a label whose value is words. Returns false if the line is chat.
    fn read_text_label(&mut self, line: Line, head: &Head, label: Label, text: &str) -> bool {
        if text.is_empty() {
            // `Like:` does not take its value from the next line, since any line of chat would pass for a name.
            self.pending_label = if label == Label::Like { None } else { Some(label) };
        } else if let Err(why) = self.set_text_value(label, line, text) {
            if !head.separated || !matches!(head.label, Match::Exact(_)) {
                return false;
            }
            self.draft.refuse(line, why);
        }
        self.close_list(true);
        true
    }

    fn set_text_value(&mut self, label: Label, line: Line, text: &str) -> Result<(), PasteError> {
        let glossary = self.glossary;
        if label == Label::Rank {
            let rank = self.rank(line, text)?;
            self.draft.set(line, "Rank", |draft| &mut draft.rank, rank);
        } else if label == Label::Like {
            self.draft.set(line, "Like", |draft| &mut draft.like, (line, text.to_owned()));
        } else if label == Label::Rival {
            let is_rival = match &*text.to_lowercase() {
                "yes" | "y" | "true" => true,
                "no" | "n" | "false" => false,
                _ => return Err(PasteError::NotYesOrNo(text.to_owned())),
            };
            self.draft.set(line, "Rival", |draft| &mut draft.is_rival, is_rival);
        } else {
            // A tier may come with the class: "T4 Guardian", "Guardian (T4)".
            let words = text.split([' ', '(', ')', ',']).filter(|word| !word.contains(|c: char| c.is_numeric()));
            let typed = words.collect::<Vec<_>>().join(" ");
            let class = glossary.classes.look_up("class", &typed)?;
            self.note_correction(line, typed.trim(), &glossary.classes.find(&typed));
            self.draft.set(line, "Class", |draft| &mut draft.class, class.name.clone());
        }
        Ok(())
    }

    /// Only the title may have a typo: one slip in a numeral is another rank.
    fn rank(&mut self, line: Line, text: &str) -> Result<Rank, PasteError> {
        let ranks = &self.glossary.ranks;
        let is_numeral = |word: &str| word.chars().all(|c| "IVXivxl".contains(c));
        let (title, numeral) = match text.find(|c: char| c.is_ascii_digit()) {
            Some(digits) => text.split_at(digits),
            None => text.rsplit_once([' ', '-']).filter(|(_, last)| is_numeral(last)).unwrap_or((text, "")),
        };
        let numerals = ranks.look_up("rank", title).map_err(|mut unknown| {
            unknown.name.typed = text.to_owned();
            unknown
        })?;
        let arabic = numeral.parse::<usize>().ok().and_then(|number| NUMERALS.get(number.checked_sub(1)?));
        let numeral = arabic.map_or_else(|| numeral.replace('l', "I").to_uppercase(), ToString::to_string);
        let rank = numerals.iter().find(|(known, _)| *known == numeral).ok_or_else(|| PasteError::Numeral {
            typed: text.to_owned(),
            known: numerals.iter().map(|&(numeral, _)| numeral).collect(),
        })?;
        self.note_correction(line, title.trim(), &ranks.find(title));
        Ok(rank.1)
    }
}
