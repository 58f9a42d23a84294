//! The fields of a sheet whose values are words: class, rank, `Like` and `Rival`.

use super::SheetReader;
use crate::paste::label::Label;
use crate::paste::scan::{Field, Head, class_at, rank_at};
use crate::paste::token::{Run, Token};
use crate::paste::{Fix, PasteError, Problem};
use ringside_arena::rank::Level;

impl<'t> SheetReader<'t> {
    pub(super) fn read_player_detail(&mut self, head: &Head<'t>, field: &Field<'t>) {
        let Some(label) = head.label() else { return };
        let tokens = field.body.trimmed();
        if label == Label::Like {
            // It takes no value from the next line, since any line of chat would pass for a name.
            let name = field.verbatim();
            if !name.is_empty() && !field.body.is_empty() {
                field.body.take();
                let at = field.body.excerpt();
                self.draft.set("Like", at, |draft| &mut draft.like, name.to_owned());
            }
        } else if tokens.is_empty() {
            self.pending = Some(head.clone());
        } else if !self.try_player_detail(label, tokens) {
            tokens.take();
            let problem = self.not_understood(label, tokens);
            self.draft.refuse(problem);
        }
    }

    /// Returns false if the tokens are no value of that label.
    pub(super) fn try_player_detail(&mut self, label: Label, tokens: &'t [Token<'t>]) -> bool {
        match label {
            Label::Class => {
                let tokens = tokens[tier_length(tokens)..].trimmed();
                let Some(length) = self.read_class(tokens, true) else { return false };
                let rest = tokens[length..].trimmed();
                self.read_class_and_rank(&rest[tier_length(rest)..], false);
                true
            }
            Label::Rank => self.read_rank(tokens, true).is_some(),
            Label::Rival => {
                let [answer] = tokens else { return false };
                let is_rival = answer.is_one_of(&["yes", "y", "true"]);
                if !is_rival && !answer.is_one_of(&["no", "n", "false"]) {
                    return false;
                }
                tokens.take();
                self.draft.set("Rival", tokens.excerpt(), |draft| &mut draft.is_rival, is_rival);
                true
            }
            _ => false,
        }
    }

    /// Reads a class or a rank that has no label, as a profile card has them. Returns false if there is anything else.
    pub(super) fn read_class_and_rank(&mut self, tokens: &'t [Token<'t>], may_be_class: bool) -> bool {
        let mut tokens = tokens.trimmed();
        if tokens.is_empty() {
            return false;
        }

        let is_alone = |length: usize| {
            !tokens.get(length).is_some_and(Token::is_word) || rank_at(&tokens[length..], self.glossary).is_some()
        };
        let class = class_at(tokens, false, self.glossary).filter(|class| is_alone(class.tokens.len()));
        if class.is_some() && self.draft.class.is_none() && may_be_class {
            tokens = tokens[self.read_class(tokens, false).unwrap_or(0)..].trimmed();
        }
        let is_after_class = self
            .draft
            .place_of("Class")
            .zip(tokens.first())
            .is_some_and(|(class, next)| class.line == next.source.line);
        // `Destroyer 112` has the level, and `Guardian 4` the tier.
        if let [number] = tokens
            && is_after_class
            && self.draft.level.is_none()
            && may_be_class
            && let Some(level) =
                number.whole_number().filter(|&level| level > 9).and_then(|level| Level::try_from(level).ok())
        {
            tokens.take();
            self.draft.set("Level", tokens.excerpt(), |draft| &mut draft.level, level);
            return true;
        }
        let is_rank = rank_at(tokens, self.glossary).is_some_and(|rank| rank.tokens.len() == tokens.len());
        tokens.is_empty() || is_rank && self.draft.rank.is_none() && self.read_rank(tokens, false).is_some()
    }

    fn read_class(&mut self, tokens: &'t [Token<'t>], forgives: bool) -> Option<usize> {
        let class = class_at(tokens, forgives, self.glossary)?;
        // "Knight or Paladin" has two classes, and "Dark Knight" none.
        let rest = &tokens[class.tokens.len()..];
        if (0..rest.len()).any(|place| {
            class_at(&rest[place..], false, self.glossary).is_some_and(|other| other.value.name != class.value.name)
        }) {
            return None;
        }
        class.tokens.take();
        self.draft.note_correction(class.tokens, class.corrected_to);
        self.draft.set("Class", class.tokens.excerpt(), |draft| &mut draft.class, class.value.name.clone());
        Some(class.tokens.len())
    }

    fn read_rank(&mut self, tokens: &'t [Token<'t>], forgives: bool) -> Option<()> {
        let found = rank_at(tokens, self.glossary).filter(|found| forgives || found.corrected_to.is_none())?;
        let rank = found.value.ok()?;
        found.tokens.take();
        let name = &self.glossary.content.tables.rank(rank).name;
        self.draft.note_correction(found.tokens, found.corrected_to.map(|_| name.as_str()));
        self.draft.set("Rank", found.tokens.excerpt(), |draft| &mut draft.rank, rank);
        Some(())
    }

    fn not_understood(&self, label: Label, tokens: &'t [Token<'t>]) -> Problem {
        let at = tokens.excerpt();
        let leave_out = |label| [Fix::leave_out(label, &at)];
        match (label, rank_at(tokens, self.glossary)) {
            (Label::Class, _) => Problem::unknown("class", &at, self.glossary.classes.not_found(&at.text)),
            (Label::Rank, Some(found)) => {
                let known = found.value.err().unwrap_or_default();
                let title = found.corrected_to.unwrap_or(tokens[0].text());
                let fixes = known.iter().map(|numeral| Fix::replace(&at, &format!("{title} {numeral}")));
                Problem::new(at.line, PasteError::Numeral { typed: at.text.clone(), known: known.clone() })
                    .with_fixes(fixes)
            }
            (Label::Rank, None) => {
                Problem::unknown("rank", &at, self.glossary.ranks.not_found(&at.text)).with_fixes(leave_out("Rank"))
            }
            _ => {
                let answers = ["yes", "no"].map(|answer| Fix::new(format!("Rival: {answer}"), &at, answer));
                Problem::new(at.line, PasteError::NotYesOrNo(at.text.clone())).with_fixes(answers)
            }
        }
    }
}

/// Takes a tier such as `T4`, which only repeats what the class says, and returns how many tokens it has.
fn tier_length(tokens: &[Token]) -> usize {
    match tokens {
        [word, number, ..] if word.is_one_of(&["t", "tier"]) && number.is_number() && number.text().len() == 1 => {
            tokens[..2].take();
            2
        }
        _ => 0,
    }
}
