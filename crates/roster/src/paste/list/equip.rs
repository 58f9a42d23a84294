//! Puts a list that has ended into its draft.

use ringside_arena::content::{Fantomon, Skill, SkillKind};
use ringside_arena::fighter::SLOTS;
use ringside_arena::rank::Level;
use ringside_engine::names::{Index, Match, NotFound};

use super::pieces::Piece;
use super::{Entry, List};
use crate::paste::draft::{Draft, PetDraft, SkillDraft};
use crate::paste::label::{Label, ListKind};
use crate::paste::scan::{Detail, DetailValue, FoundName, Named};
use crate::paste::token::{Run, Token};
use crate::paste::{Excerpt, Fix, PasteError, Problem, quoted};

impl<'t> List<'t> {
    /// Unknown words in a list that has room are a name that is not known. They are a remark only if they resemble no
    /// name and either end the sheet, as a "thanks" does, or trail the last entry.
    pub fn close(mut self, draft: &mut Draft, sheet_goes_on: bool) {
        if self.entries.iter().all(|entry| entry.number.is_some()) {
            self.entries.sort_by_key(|entry| entry.number.map(|(number, _)| number));
        }
        let is_full = self.is_full();
        if self.kind == ListKind::Fantomon {
            self.close_fantomon(draft);
        } else {
            self.close_skills(draft, is_full);
        }
        for stray in &self.strays {
            if !is_full && !draft.is_past_saving() && (sheet_goes_on || self.resembles_a_name(stray)) {
                self.refuse_unknown(draft, stray, stray.excerpt());
            }
        }
    }

    fn close_skills(&self, draft: &mut Draft, is_full: bool) {
        let wanted = if let ListKind::Skills(kind) = self.kind { kind } else { None };
        let mut count = 0;
        for (place, entry) in self.entries.iter().enumerate() {
            if draft.is_past_saving() {
                return;
            }
            let slot = self.slot().map(|slot| slot + count);
            match entry.piece {
                Piece::Name(FoundName { value: Named::Skill(skill), tokens, corrected_to }) => {
                    draft.note_correction(tokens, corrected_to);
                    // The Charms may follow four Techniques with no heading of their own.
                    match wanted.filter(|&wanted| wanted != skill.kind() && count < SLOTS) {
                        Some(wanted) => draft.refuse(self.wrong_kind(entry, tokens, skill, wanted)),
                        None => self.add_skill(draft, entry, tokens, skill, slot),
                    }
                }
                Piece::Nothing(tokens) => match wanted {
                    Some(kind) => draft.equip(kind, slot, None),
                    None if self.kind == ListKind::Owns => _ = draft.owned.get_or_insert_default(),
                    None => {
                        tokens.release();
                        continue;
                    }
                },
                Piece::Unknown(tokens) => {
                    let is_last = place + 1 == self.entries.len();
                    let is_remark = entry.details.is_empty()
                        && (is_full || entry.is_attached && is_last && !self.resembles_a_name(tokens));
                    if is_remark {
                        continue;
                    }
                    self.refuse_unknown(draft, tokens, entry.excerpt());
                }
                _ => continue,
            }
            entry.take(|value| !matches!(value, DetailValue::Form(_)));
            count += 1;
        }
    }

    fn add_skill(&self, draft: &mut Draft, entry: &Entry, name: &[Token], skill: &'static Skill, slot: Option<usize>) {
        let at = entry.excerpt();
        let rank = DetailValue::rank(entry.details.iter().map(|detail| detail.value), name.typed());
        match rank.and_then(|rank| Ok((rank, level(&entry.details, name)?))) {
            Ok((rank, level)) => {
                for detail in &entry.details {
                    draft.note_correction(detail.tokens, detail.corrected_to);
                }
                let skill_draft = SkillDraft { line: at.line, skill, rank, level };
                if self.kind == ListKind::Owns {
                    draft.owned.get_or_insert_default().push(skill_draft);
                } else {
                    draft.equip(skill.kind(), slot, Some(skill_draft));
                    draft.skill_places.push((skill.id, at));
                }
            }
            Err(why) => {
                let bare = Fix::new(format!("{} alone", skill.name()), &at, skill.name());
                draft.refuse(Problem::new(at.line, why).with_fixes([bare]));
            }
        }
    }

    fn wrong_kind(&self, entry: &Entry, name: &[Token], skill: &Skill, listed_as: SkillKind) -> Problem {
        let at = entry.excerpt();
        let why = PasteError::WrongKind { name: quoted(name.typed()), kind: skill.kind(), listed_as };
        let heading = self.heading.as_ref().filter(|heading| heading.slot.is_none());
        let either = heading.map(|heading| {
            Fix::new(format!("Keep it as a {}", skill.kind().word()), &heading.words.excerpt(), "Skills")
        });
        Problem::new(at.line, why).with_fixes(either).with_fixes([Fix::skip(&at)])
    }

    /// Every detail is the one Fantomon's. Other words beside its name, such as a nickname, are left to be skipped.
    fn close_fantomon(&self, draft: &mut Draft) {
        let is_said = self.entries.iter().any(|entry| !matches!(entry.piece, Piece::Unknown(_)));
        for entry in &self.entries {
            match entry.piece {
                _ if draft.is_past_saving() => return,
                Piece::Name(FoundName { value: Named::Fantomon(fantomon), tokens, corrected_to }) => {
                    draft.note_correction(tokens, corrected_to);
                    name_fantomon(draft, fantomon, tokens);
                }
                Piece::Nothing(_) if self.names().next().is_none() => draft.pet = Some(None),
                Piece::Unknown(tokens) if !is_said && draft.pet.is_none() && !self.only_adds_details() => {
                    self.refuse_unknown(draft, tokens, entry.excerpt())
                }
                _ => continue,
            }
            entry.take(|_| false);
        }
        let Some(Some(mut pet)) = draft.pet else { return };
        for detail in self.entries.iter().flat_map(|entry| &entry.details).chain(&self.waiting) {
            match detail.value {
                DetailValue::Quality(quality) if pet.quality.is_none() => pet.quality = Some(quality),
                DetailValue::Form(form) if pet.form.is_none() => pet.form = Some(form),
                DetailValue::Level(_) if pet.level.is_none() => match level(&[*detail], detail.tokens) {
                    Ok(level) => pet.level = level,
                    Err(why) => {
                        let at = detail.tokens.excerpt();
                        draft.refuse(Problem::new(at.line, why).with_fixes([Fix::skip(&at)]));
                    }
                },
                _ => continue,
            }
            detail.tokens.take();
            draft.note_correction(detail.tokens, detail.corrected_to);
        }
        draft.pet = Some(Some(pet));
    }

    fn only_adds_details(&self) -> bool {
        self.heading.as_ref().is_some_and(|heading| heading.label() == Some(Label::PetDetail))
    }

    fn resembles_a_name(&self, tokens: &[Token]) -> bool {
        fn resembles<T>(names: &Index<T>, typed: &str) -> bool {
            !matches!(names.find_short(typed), Match::Unknown) || names.resembling(typed).is_some()
        }
        match self.kind {
            ListKind::Fantomon => resembles(&self.glossary.fantomons, tokens.typed()),
            _ => resembles(&self.glossary.skills, tokens.typed()),
        }
    }

    /// `whole` is the name with its details, which go with it if it is skipped.
    fn refuse_unknown(&self, draft: &mut Draft, name: &[Token], whole: Excerpt) {
        let at = name.excerpt();
        let (noun, not_found) = match self.kind {
            ListKind::Fantomon => ("Fantomon", self.glossary.fantomons.not_found(&at.text)),
            ListKind::Skills(kind) => ("skill", self.unknown_skill(kind, &at.text, draft)),
            ListKind::Owns => ("skill", self.unknown_skill(None, &at.text, draft)),
        };
        name.take();
        draft.refuse(Problem::unknown(noun, &at, not_found).with_fixes([Fix::skip(&whole)]));
    }

    /// Of the skills that a short name fits, those of the fighter's own class line come first.
    fn unknown_skill(&self, kind: Option<SkillKind>, typed: &str, draft: &Draft) -> NotFound {
        let skills = self.glossary.skills_of(kind);
        let Match::Ambiguous(mut names) = skills.find_short(typed) else { return skills.not_found(typed) };
        let is_in_line = |name: &str| {
            let skill_and_class = skills.exact(name).zip(draft.class.as_ref());
            skill_and_class.is_some_and(|(skill, class)| self.glossary.content.is_in_line(class, &skill.class))
        };
        names.sort_by_key(|name| !is_in_line(name));
        NotFound { typed: typed.to_owned(), nearest: names.into_iter().map(str::to_owned).collect() }
    }
}

fn name_fantomon(draft: &mut Draft, fantomon: &'static Fantomon, name: &[Token]) {
    match draft.pet {
        Some(Some(pet)) if pet.fantomon.id == fantomon.id => {}
        Some(Some(_)) => {
            let at = name.excerpt();
            draft.refuse(
                Problem::new(at.line, format!("{} is a second Fantomon", quoted(&at.text)))
                    .with_fixes([Fix::skip(&at)]),
            );
        }
        _ => draft.pet = Some(Some(PetDraft { fantomon, form: None, level: None, quality: None })),
    }
}

fn level(details: &[Detail], name: &[Token]) -> Result<Option<Level>, PasteError> {
    let level =
        details.iter().find_map(|detail| if let DetailValue::Level(level) = detail.value { Some(level) } else { None });
    level
        .map(Level::try_from)
        .transpose()
        .map_err(|cause| PasteError::OutOfRange { skill: name.typed().to_owned(), cause })
}

impl<'t> Entry<'t> {
    fn name(&self) -> &'t [Token<'t>] {
        match self.piece {
            Piece::Name(FoundName { tokens, .. })
            | Piece::Nothing(tokens)
            | Piece::Unknown(tokens)
            | Piece::Number(_, tokens) => tokens,
            Piece::Detail(detail) => detail.tokens,
            Piece::Break => &[],
        }
    }

    /// The name, and the details that are on its line.
    fn excerpt(&self) -> Excerpt {
        let source = self.name()[0].source;
        let tokens = || {
            self.details
                .iter()
                .flat_map(|detail| detail.tokens)
                .chain(self.name())
                .filter(|token| std::ptr::eq(token.source, source))
        };
        source.excerpt(tokens().map(Token::start).min().unwrap_or(0)..tokens().map(Token::end).max().unwrap_or(0))
    }

    fn take(&self, is_used: impl Fn(DetailValue) -> bool) {
        self.name().take();
        if let Some((_, number)) = self.number {
            number.take();
        }
        for detail in self.details.iter().filter(|detail| is_used(detail.value)) {
            detail.tokens.take();
        }
    }
}
