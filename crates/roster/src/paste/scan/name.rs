//! Recognises the game's names at one place of a line: skills, Fantomons, classes and ranks.

use ringside_arena::content::{Class, Fantomon, Skill};
use ringside_arena::rank::Rank;
use ringside_engine::names::{Index, Match};

use super::detail_at;
use crate::glossary::Glossary;
use crate::paste::label::ListKind;
use crate::paste::token::{Run, Token};

/// The Chinese and Korean names of summons have a colon.
const JOINERS: &str = "-:";
const NUMERALS: [&str; 9] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];

/// What an entry of a list names.
#[derive(Debug, Clone, Copy)]
pub enum Named {
    Skill(&'static Skill),
    Fantomon(&'static Fantomon),
}

impl Named {
    pub fn name(self) -> &'static str {
        match self {
            Self::Skill(skill) => skill.name(),
            Self::Fantomon(fantomon) => &fantomon.name,
        }
    }
}

/// A name that was recognised, and the tokens that spell it.
#[derive(Debug, Clone, Copy)]
pub struct FoundName<'t, T> {
    pub value: T,
    pub tokens: &'t [Token<'t>],
    /// The name that the tokens are a typo or a short name of.
    pub corrected_to: Option<&'t str>,
}

impl<'t, T> FoundName<'t, T> {
    fn map<U>(self, convert: impl FnOnce(T) -> U) -> FoundName<'t, U> {
        FoundName { value: convert(self.value), tokens: self.tokens, corrected_to: self.corrected_to }
    }
}

/// The skill or Fantomon that the tokens begin with. A skill of the other kind is found too, so that it can be refused
/// for what it is. Without `forgives`, only a name that is spelt right is.
pub fn name_at<'t>(
    tokens: &'t [Token<'t>],
    list: ListKind,
    forgives: bool,
    glossary: &'t Glossary,
) -> Option<FoundName<'t, Named>> {
    let kind = match list {
        ListKind::Fantomon => {
            return longest(tokens, &glossary.fantomons, forgives, glossary).map(|found| found.map(Named::Fantomon));
        }
        ListKind::Skills(kind) => kind,
        ListKind::Owns => None,
    };
    let own = longest(tokens, glossary.skills_of(kind), forgives, glossary);
    let any = kind.and_then(|_| longest(tokens, &glossary.skills, false, glossary));
    let found = match (own, any) {
        (Some(own), Some(any)) if any.tokens.len() > own.tokens.len() => any,
        // The whole name of a skill of the other kind is no typo, but it may be a start: Cyclone, for Cyclone Lament.
        (Some(own), Some(any))
            if any.tokens.len() == own.tokens.len() && !own.value.name().starts_with(any.value.name()) =>
        {
            any
        }
        (own, any) => own.or(any)?,
    };
    Some(found.map(Named::Skill))
}

fn exact<'t, T: Copy>(tokens: &'t [Token<'t>], names: &Index<T>) -> Option<FoundName<'t, T>> {
    tokens.phrase_lengths(JOINERS).into_iter().find_map(|length| {
        let tokens = &tokens[..length];
        Some(FoundName { value: *names.exact(tokens.typed())?, tokens, corrected_to: None })
    })
}

fn longest<'t, T: Copy>(
    tokens: &'t [Token<'t>],
    names: &'t Index<T>,
    forgives: bool,
    glossary: &'t Glossary,
) -> Option<FoundName<'t, T>> {
    let spelt_right = exact(tokens, names);
    let starts_something = |place: usize| {
        let rest = &tokens[place..];
        detail_at(rest, false, glossary).is_some() || exact(rest, names).is_some()
    };
    let least = spelt_right.map_or(0, |found| found.tokens.len());
    // The "Lv" after a name is no typo in it, but "Cyclone Lement" is one name.
    if !forgives || least > 0 && starts_something(least) {
        return spelt_right;
    }
    for length in tokens.phrase_lengths("").into_iter().take_while(|&length| length > least) {
        let words = &tokens[..length];
        // "Divine" is a quality before it is the start of Divine Wrath.
        if length == 1 && starts_something(0) {
            break;
        }
        let ends_here = tokens.get(length).is_none_or(|next| !next.is_word() || next.is_one_of(&["and"]))
            || starts_something(length);
        match if ends_here { names.find_short(words.typed()) } else { names.find(words.typed()) } {
            Match::Corrected(&value, name) => {
                return Some(FoundName { value, tokens: words, corrected_to: Some(name) });
            }
            Match::Ambiguous(_) => return None,
            Match::Exact(_) | Match::Unknown => {}
        }
    }
    spelt_right
}

/// The class that the tokens begin with.
pub fn class_at<'t>(
    tokens: &'t [Token<'t>],
    forgives: bool,
    glossary: &'t Glossary,
) -> Option<FoundName<'t, &'static Class>> {
    let spelt_right = exact(tokens, &glossary.classes);
    if spelt_right.is_some() || !forgives {
        return spelt_right;
    }
    tokens.phrase_lengths("").into_iter().find_map(|length| {
        match glossary.classes.find_short(tokens[..length].typed()) {
            Match::Corrected(&value, name) => {
                Some(FoundName { value, tokens: &tokens[..length], corrected_to: Some(name) })
            }
            _ => None,
        }
    })
}

/// The rank that the tokens begin with, or else the numerals that its title lacks. Only the title may have a typo,
/// since one slip in a numeral is another rank.
pub fn rank_at<'t>(
    tokens: &'t [Token<'t>],
    glossary: &'t Glossary,
) -> Option<FoundName<'t, Result<Rank, Vec<&'static str>>>> {
    let lengths = tokens.phrase_lengths("");
    let is_exact = |length: &&usize| glossary.ranks.exact(tokens[..**length].typed()).is_some();
    let title = *lengths.iter().find(is_exact).or(lengths.last())?;
    let (ranks, corrected_to) = match glossary.ranks.find_short(tokens[..title].typed()) {
        Match::Exact(ranks) => (ranks, None),
        Match::Corrected(ranks, name) => (ranks, Some(name)),
        Match::Ambiguous(_) | Match::Unknown => return None,
    };
    let place = title + usize::from(tokens.has_mark(title, "-"));
    let numeral = tokens.get(place..=place).and_then(|token| match token[0].whole_number() {
        Some(number) => NUMERALS.get(usize::try_from(number).ok()?.checked_sub(1)?).copied(),
        None => NUMERALS.into_iter().find(|numeral| token.plain().replace('l', "I").eq_ignore_ascii_case(numeral)),
    });
    let rank = ranks.iter().find(|(known, _)| *known == numeral.unwrap_or_default());
    let value = rank.map(|&(_, rank)| rank).ok_or_else(|| ranks.iter().map(|&(numeral, _)| numeral).collect());
    let length = if numeral.is_some() { place + 1 } else { title };
    Some(FoundName { value, tokens: &tokens[..length], corrected_to })
}
