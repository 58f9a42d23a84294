//! Reads a list of skills or a Fantomon: names, each followed by its rank, level and form.

use std::sync::LazyLock;

use regex::Regex;
use ringside_arena::fighter::Form;
use ringside_arena::rank::{Level, Quality, SkillRank};
use ringside_engine::names::{Index, Match};

use super::{Correction, Line};
use crate::glossary::Glossary;
use crate::paste::PasteError;

/// No skill or Fantomon has more words than this in its name.
const NAME_WORDS: usize = 5;

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\p{L}[\p{L}'’]*|\d+|[+,;/|()]").expect("a valid pattern"));

/// A skill or a Fantomon that a pasted list names, with the rank, level and form that follow the name.
#[derive(Debug)]
pub struct Mention<T> {
    pub line: Line,
    pub typed: String,
    /// The skill or Fantomon that was named, or `None` if the name is not known.
    pub entry: Option<T>,
    pub quality: Option<Quality>,
    plus: Option<u64>,
    rank: Option<u64>,
    level: Option<u64>,
    pub form: Option<Form>,
    pub corrections: Vec<Correction>,
}

impl<T> Mention<T> {
    fn new(line: Line, typed: String, entry: Option<T>) -> Self {
        Self { line, typed, entry, quality: None, plus: None, rank: None, level: None, form: None, corrections: vec![] }
    }

    /// Whether a rank, level or form follows the name, which chat does not have.
    pub fn has_details(&self) -> bool {
        self.quality.is_some() || self.plus.or(self.rank).or(self.level).is_some() || self.form.is_some()
    }

    /// Whether the mention says that the slot is empty.
    pub fn is_nothing(&self) -> bool {
        ["none", "empty", "nothing", "no", "na", "n a"].contains(&self.typed.to_lowercase().as_str())
    }

    pub fn rank(&self) -> Result<Option<SkillRank>, PasteError> {
        let skill = self.typed.clone();
        match (self.quality, self.plus, self.rank) {
            (None, Some(plus), _) => Err(PasteError::PlusAlone { skill, plus }),
            (None, None, rank) => {
                rank.map(SkillRank::try_from).transpose().map_err(|cause| PasteError::OutOfRange { skill, cause })
            }
            (Some(quality), plus, _) => {
                let plus = plus.unwrap_or(0);
                let rank = u16::try_from(plus).ok().and_then(|plus| quality.plus(plus));
                rank.map(Some).ok_or(PasteError::NoSuchRank { skill, quality, plus })
            }
        }
    }

    pub fn level(&self) -> Result<Option<Level>, PasteError> {
        self.level
            .map(Level::try_from)
            .transpose()
            .map_err(|cause| PasteError::OutOfRange { skill: self.typed.clone(), cause })
    }

    fn note_correction<V: Copy>(&mut self, typed: &str, found: &Match<V>) -> Option<V> {
        if let Match::Corrected(_, name) = found {
            self.corrections.push(Correction { line: self.line, from: typed.to_owned(), to: (*name).to_owned() });
        }
        found.value().copied()
    }

    /// Takes the rank, level or form that the tokens begin with. Returns how many it used.
    fn read_detail(&mut self, tokens: &[&str], glossary: &Glossary) -> Option<usize> {
        let number =
            |index: usize| tokens.get(index).filter(|token| is_number(token)).map(|n| n.parse().unwrap_or(u64::MAX));
        match (tokens[0].to_lowercase().as_str(), number(0), number(1)) {
            ("lv" | "lvl" | "level" | "l", _, Some(level)) => self.level = Some(level),
            ("rank" | "r", _, Some(rank)) => self.rank = Some(rank),
            ("+", _, Some(plus)) => self.plus = Some(plus),
            (_, Some(number), _) => {
                // A small number is a promotion after a quality, and otherwise the list's own numbering.
                let promotion = self.quality.is_some() && self.plus.or(self.level).is_none();
                if number > 10 {
                    self.level.get_or_insert(number);
                } else if promotion {
                    self.plus = Some(number);
                }
                return Some(1);
            }
            _ => {
                let quality = glossary.qualities.find(tokens[0]);
                let form = glossary.forms.find(tokens[0]);
                if self.quality.is_none() && quality.value().is_some() {
                    self.quality = self.note_correction(tokens[0], &quality);
                } else {
                    self.form = Some(self.note_correction(tokens[0], &form)?);
                }
                return Some(1);
            }
        }
        Some(2)
    }
}

/// Reads a rank by itself: `Divine +3`, `immo 2` or its number.
pub fn skill_rank(text: &str, glossary: &Glossary) -> Result<SkillRank, PasteError> {
    let tokens: Vec<_> = TOKEN.find_iter(text).map(|token| token.as_str()).collect();
    let mut mention = Mention::<()>::new(Line(1), text.to_owned(), None);
    mention.rank = text.trim().parse().ok();
    let mut at = 0;
    while at < tokens.len()
        && let Some(used) = mention.read_detail(&tokens[at..], glossary)
    {
        at += used;
    }
    let is_only_a_rank = at == tokens.len() && (mention.quality.is_none() || mention.level.is_none());
    match mention.rank()? {
        Some(rank) if is_only_a_rank => Ok(rank),
        _ => Err(PasteError::NotARank(text.to_owned())),
    }
}

fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphabetic)
}

pub fn mentions<T: Copy>(text: &str, line: Line, names: &Index<T>, glossary: &Glossary) -> Vec<Mention<T>> {
    let tokens: Vec<_> = TOKEN.find_iter(text).map(|token| token.as_str()).collect();
    let mut found: Vec<Mention<T>> = Vec::new();
    let mut at = 0;
    let mut unknown_goes_on = false;
    while let rest @ [token, ..] = &tokens[at..] {
        let goes_on = std::mem::take(&mut unknown_goes_on);
        if let Some((words, mention)) = name_at(rest, line, names)
            && (!goes_on || rest.len() > 1)
        {
            found.push(mention);
            at += words;
        } else if let Some(used) = found.last_mut().and_then(|last| last.read_detail(rest, glossary)) {
            at += used;
        } else {
            match found.last_mut() {
                Some(last) if goes_on && is_word(token) => last.typed += &format!(" {token}"),
                _ if is_word(token) => found.push(Mention::new(line, (*token).to_owned(), None)),
                _ => {}
            }
            unknown_goes_on = is_word(token);
            at += 1;
        }
    }
    found
}

/// Finds the longest name that the tokens begin with, and how many words it has.
fn name_at<T: Copy>(tokens: &[&str], line: Line, names: &Index<T>) -> Option<(usize, Mention<T>)> {
    let most = tokens.iter().take(NAME_WORDS).take_while(|token| is_word(token)).count();
    (1..=most).rev().find_map(|words| {
        let typed = tokens[..words].join(" ");
        let found = names.find(&typed);
        // The "Lv" after a name is not a typo in it.
        let shorter_is_exact = || matches!(names.find(&tokens[..words - 1].join(" ")), Match::Exact(_));
        if matches!(found, Match::Unknown) || (!matches!(found, Match::Exact(_)) && shorter_is_exact()) {
            return None;
        }
        let mut mention = Mention::new(line, typed.clone(), None);
        mention.entry = mention.note_correction(&typed, &found);
        Some((words, mention))
    })
}
