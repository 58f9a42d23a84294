//! Recognises what is said about a skill or a Fantomon beside its name: its rank, its level and its form.

use ringside_arena::fighter::Form;
use ringside_arena::rank::{Quality, SkillRank};
use ringside_engine::names::Match;

use crate::glossary::Glossary;
use crate::paste::token::{Run, Source, Token};
use crate::paste::{Line, PasteError};

const LEVEL_WORDS: [&str; 4] = ["lv", "lvl", "level", "l"];
/// These words may announce a detail, as in `Quality: Divine`.
const ANNOUNCERS: [&str; 6] = ["quality", "rarity", "rank", "form", "stage", "grade"];
const STARS: &str = "★☆⭐";
/// No quality has more promotions, so a greater number is a level.
pub const MAX_PLUS: u64 = 10;

/// What a detail says.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum DetailValue {
    Quality(Quality),
    /// The promotions within a quality.
    Plus(u64),
    /// A rank by its number, as in `rank 19`.
    Rank(u64),
    Level(u64),
    Form(Form),
}

/// A detail as it stands in a paste.
#[derive(Debug, Clone, Copy)]
pub struct Detail<'t> {
    pub value: DetailValue,
    pub tokens: &'t [Token<'t>],
    pub corrected_to: Option<&'t str>,
}

/// The detail that the tokens begin with. `follows_quality` makes a small number its promotions, as in `Divine 3`.
pub fn detail_at<'t>(tokens: &'t [Token<'t>], follows_quality: bool, glossary: &'t Glossary) -> Option<Detail<'t>> {
    let first = tokens.first()?;
    let detail = |value, length: usize| Some(Detail { value, tokens: &tokens[..length], corrected_to: None });
    let number = |place: usize| tokens.get(place).and_then(Token::whole_number);
    let after_word = 1 + usize::from(tokens.has_mark(1, ".:="));
    if let Some(level) = number(after_word)
        && first.is_one_of(&LEVEL_WORDS)
    {
        return detail(DetailValue::Level(level), after_word + 1);
    }
    if let Some(rank) = number(after_word)
        && first.is_one_of(&["rank", "r"])
    {
        return detail(DetailValue::Rank(rank), after_word + 1);
    }
    if first.is_mark("+") || first.is_mark(STARS) {
        let stars = tokens.iter().take_while(|token| token.is_mark(STARS)).take(2 * MAX_PLUS as usize).count();
        let full_stars = tokens[..stars].iter().filter(|star| !star.is_mark("☆")).count();
        return match number(1) {
            Some(plus) => detail(DetailValue::Plus(plus), 2),
            None if follows_quality && stars > 0 => detail(DetailValue::Plus(full_stars as u64), stars),
            None => None,
        };
    }
    if let Some(number) = number(0) {
        let has_suffix = |words: &[&str]| {
            tokens.get(1).is_some_and(|word| words.iter().any(|own| own.eq_ignore_ascii_case(word.text())))
        };
        let runs_on = tokens.get(1).is_some_and(|next| (next.is_word() || next.is_mark("%")) && first.touches(next));
        return match number {
            _ if has_suffix(&["级"]) => detail(DetailValue::Level(number), 2),
            _ if has_suffix(&["star", "stars", "星", "★", "⭐"]) && follows_quality => {
                detail(DetailValue::Plus(number), 2)
            }
            _ if runs_on => None,
            0..=MAX_PLUS if follows_quality => detail(DetailValue::Plus(number), 1),
            0..=MAX_PLUS => None,
            _ => detail(DetailValue::Level(number), 1),
        };
    }
    let start = if first.is_one_of(&ANNOUNCERS) { after_word } else { 0 };
    let found = word_detail_at(&tokens[start..], glossary)?;
    Some(Detail { tokens: &tokens[..start + found.tokens.len()], ..found })
}

fn word_detail_at<'t>(tokens: &'t [Token<'t>], glossary: &'t Glossary) -> Option<Detail<'t>> {
    let first = tokens.first()?;
    // Only Chinese needs several tokens for one of these words.
    let lengths = if first.text().is_ascii() { vec![1] } else { tokens.phrase_lengths("") };
    lengths.into_iter().filter(|_| first.is_word()).find_map(|length| {
        let tokens = &tokens[..length];
        let (value, corrected_to) = match (glossary.qualities.find(tokens.typed()), glossary.forms.find(tokens.typed()))
        {
            (Match::Exact(&quality), _) => (DetailValue::Quality(quality), None),
            (_, Match::Exact(&form)) => (DetailValue::Form(form), None),
            (Match::Corrected(&quality, name), _) => (DetailValue::Quality(quality), Some(name)),
            (_, Match::Corrected(&form, name)) => (DetailValue::Form(form), Some(name)),
            _ => return None,
        };
        Some(Detail { value, tokens, corrected_to })
    })
}

impl DetailValue {
    /// The rank that some details of the skill typed as `skill` come to, if they give one.
    pub fn rank(details: impl IntoIterator<Item = Self>, skill: &str) -> Result<Option<SkillRank>, PasteError> {
        let (mut quality, mut plus, mut number) = (None, None, None);
        for detail in details {
            match detail {
                Self::Quality(given) => quality = Some(given),
                Self::Plus(given) => plus = Some(given),
                Self::Rank(given) => number = Some(given),
                Self::Level(_) | Self::Form(_) => {}
            }
        }
        let skill = skill.to_owned();
        match (quality, plus) {
            (None, Some(plus)) => Err(PasteError::PlusAlone { skill, plus }),
            (None, None) => {
                number.map(SkillRank::try_from).transpose().map_err(|cause| PasteError::OutOfRange { skill, cause })
            }
            // `Divine, rank 19` gives one rank twice, and `Divine, rank 3` its promotions.
            (Some(quality), plus) => {
                let numbered =
                    number.and_then(|number| SkillRank::try_from(number).ok()).filter(|rank| rank.quality() == quality);
                let steps = plus.or(number).unwrap_or(0);
                let promoted = u16::try_from(steps).ok().and_then(|steps| quality.plus(steps));
                let rank = if plus.is_some() { promoted } else { numbered.or(promoted) };
                rank.map(Some).ok_or(PasteError::NoSuchRank { skill, quality, plus: steps })
            }
        }
    }
}

/// Reads a rank by itself: `Divine +3`, `immo 2` or its number.
pub fn skill_rank(text: &str, glossary: &Glossary) -> Result<SkillRank, PasteError> {
    let source = Source::new(text, Line(1), 0);
    let tokens = source.tokens();
    let not_a_rank = || PasteError::NotARank(text.to_owned());
    let mut details = Vec::new();
    let mut rest = &tokens[..];
    if let Ok(number) = text.trim().parse() {
        details.push(DetailValue::Rank(number));
        rest = &[];
    }
    while !rest.is_empty() {
        let detail = detail_at(rest, !details.is_empty(), glossary).ok_or_else(not_a_rank)?;
        if matches!(detail.value, DetailValue::Level(_) | DetailValue::Form(_)) {
            return Err(not_a_rank());
        }
        details.push(detail.value);
        rest = &rest[detail.tokens.len()..];
    }
    DetailValue::rank(details, text)?.ok_or_else(not_a_rank)
}
