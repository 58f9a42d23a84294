//! The Techniques, the Charms and the Fantomon of a template.

use ringside_arena::content::{Fantomon, Skill};
use ringside_arena::fighter::SLOTS;
use ringside_engine::names::{Index, Match};

use super::TemplateReader;
use crate::paste::draft::{PetDraft, SkillDraft};
use crate::paste::label::Label;
use crate::paste::mention::{Mention, mentions};
use crate::paste::segment::Head;
use crate::paste::{Line, PasteError, quoted};

/// The list under a heading, while it is being read.
pub struct List {
    label: Label,
    slot: Option<usize>,
    count: usize,
    /// Words that match no name. The flag says whether they stand on the heading's own line.
    unknown: Vec<(Line, String, bool)>,
}

impl List {
    fn is_full(&self) -> bool {
        self.count
            >= match self.label {
                Label::Skills(None) if self.slot.is_none() => 2 * SLOTS,
                Label::Skills(_) if self.slot.is_none() => SLOTS,
                Label::Owns => usize::MAX,
                _ => 1,
            }
    }
}

/// A line of chat may mention a name among other words. A line of a list has ranks, or only names.
fn is_list<T>(mentions: &[Mention<T>]) -> bool {
    let is_entry = |mention: &Mention<T>| mention.entry.is_some() || mention.is_nothing();
    let is_ranked = |mention: &Mention<T>| mention.quality.is_some() && !matches!(mention.level(), Ok(None));
    mentions.iter().all(is_entry)
        || mentions[0].entry.is_some() && mentions[0].has_details()
        || mentions.iter().any(is_ranked)
}

impl TemplateReader<'_> {
    /// Opens the list under a heading. Returns false if the line is chat that happens to begin like a heading.
    pub(super) fn heading(&mut self, line: Line, head: &Head, label: Label, text: &str) -> bool {
        let glossary = self.glossary;
        let reads_well = match label {
            Label::Fantomon => is_list(&mentions(text, line, &glossary.fantomons, glossary)),
            _ => is_list(&mentions(text, line, &glossary.skills, glossary)),
        };
        let is_sure = head.separated && matches!(head.label, Match::Exact(_));
        if !reads_well && !is_sure {
            return false;
        }
        self.close_column();
        self.close_list(true);
        self.list = Some(List { label, slot: head.slot, count: 0, unknown: Vec::new() });
        self.list_line(line, text, true);
        true
    }

    pub(super) fn list_line(&mut self, line: Line, text: &str, inline: bool) {
        let glossary = self.glossary;
        match self.list.as_ref().map(|list| (list.label, list.is_full())) {
            Some((Label::Fantomon, false)) => self.entries(line, text, inline, &glossary.fantomons, Self::pet),
            Some((Label::Skills(_) | Label::Owns, _)) => {
                self.entries(line, text, inline, &glossary.skills, Self::skill)
            }
            // With no heading, only a rank or a level tells a skill from talk of one.
            _ => {
                let skills = mentions(text, line, &glossary.skills, glossary);
                if skills.iter().all(|skill| skill.entry.is_some() && skill.has_details()) {
                    for skill in skills {
                        self.skill(skill);
                    }
                }
            }
        }
    }

    fn entries<T: Copy>(
        &mut self,
        line: Line,
        text: &str,
        inline: bool,
        names: &Index<T>,
        add: fn(&mut Self, Mention<T>),
    ) {
        let mut found = mentions(text, line, names, self.glossary);
        let is_full = self.list.as_ref().is_some_and(List::is_full);
        if !inline && (!is_list(&found) || is_full && !found.iter().any(Mention::has_details)) {
            // A chat header has its time, and no skill has a colon.
            if let Some(list) = &mut self.list
                && !text.contains(':')
            {
                list.unknown.push((line, text.to_owned(), false));
            }
            return;
        }
        for mention in found.drain(..) {
            let Some(list) = &mut self.list else { return };
            if mention.entry.is_some() || mention.is_nothing() || (mention.has_details() && !list.is_full()) {
                list.count += 1;
                add(self, mention);
            } else {
                list.unknown.push((line, mention.typed, inline));
            }
        }
    }

    fn skill(&mut self, mut mention: Mention<&'static Skill>) {
        let line = mention.line;
        let list = self.list.as_ref();
        let wanted = list.and_then(|list| if let Label::Skills(kind) = list.label { kind } else { None });
        let slot = list.and_then(|list| list.slot);
        let is_spare = list.is_some_and(|list| list.label == Label::Owns);
        self.draft.notes.corrections.append(&mut mention.corrections);
        let read = match (mention.entry, wanted) {
            (None, _) if mention.is_nothing() => Ok(wanted.map(|kind| (kind, None))),
            (None, _) => return self.draft.refuse(line, self.no_such(Label::Skills(wanted), &mention.typed)),
            (Some(skill), Some(kind)) if skill.kind() != kind => {
                let name = self.glossary.skills.not_found(&mention.typed);
                Err(PasteError::WrongKind { name, kind: skill.kind(), listed_as: kind })
            }
            (Some(skill), _) => mention.rank().and_then(|rank| {
                Ok(Some((skill.kind(), Some(SkillDraft { line, skill, rank, level: mention.level()? }))))
            }),
        };
        match read {
            Ok(read) if is_spare => self.draft.owned.get_or_insert_default().extend(read.and_then(|(_, skill)| skill)),
            Ok(Some((kind, skill))) => self.draft.equip(kind, slot, skill),
            Ok(None) => {}
            Err(why) => self.draft.refuse(line, why),
        }
    }

    fn pet(&mut self, mut mention: Mention<&'static Fantomon>) {
        self.draft.notes.corrections.append(&mut mention.corrections);
        let Mention { line, form, quality, .. } = mention;
        match (mention.entry, mention.level()) {
            (None, _) if mention.is_nothing() => self.draft.pet = Some(None),
            (None, _) => self.draft.refuse(line, self.no_such(Label::Fantomon, &mention.typed)),
            (Some(_), Err(why)) => self.draft.refuse(line, why),
            (Some(fantomon), _) if matches!(&self.draft.pet, Some(Some(pet)) if pet.fantomon.id != fantomon.id) => {
                self.draft.refuse(line, format!("{} is a second Fantomon", quoted(&mention.typed)));
            }
            (Some(fantomon), Ok(level)) => self.draft.pet = Some(Some(PetDraft { fantomon, form, level, quality })),
        }
    }

    fn no_such(&self, label: Label, typed: &str) -> String {
        match label {
            Label::Fantomon => format!("there is no Fantomon {}", self.glossary.fantomons.not_found(typed)),
            _ => format!("there is no skill {}", self.glossary.skills.not_found(typed)),
        }
    }

    /// Unknown words in a list that has room are a name that is not known, unless they end the
    /// template and resemble nothing, as a "thanks" does.
    pub(super) fn close_list(&mut self, template_goes_on: bool) {
        let Some(list) = self.list.take().filter(|list| !list.is_full()) else { return };
        for (line, typed, inline) in list.unknown {
            let resembles = self.glossary.skills.resembling(&typed).is_some();
            if inline || template_goes_on || resembles {
                self.draft.refuse(line, self.no_such(list.label, &typed));
            } else {
                self.draft.skip(line, &typed);
            }
        }
    }
}
