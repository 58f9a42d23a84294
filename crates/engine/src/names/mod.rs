//! The one fuzzy matcher, shared by pastes, command options and autocomplete.

mod spellings;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use self::spellings::{Spelling, Spellings};

/// How many near names a failed look-up offers.
const NEAREST: usize = 3;
const MAX_TYPOS: usize = 2;
/// No name has more letters, so a longer text is not searched for.
const LONGEST: usize = 64;

/// Returns the form in which names are compared, where letter case and Unicode spelling do not count.
pub fn identity(name: &str) -> String {
    let name: String =
        if name.is_ascii() { name.to_ascii_lowercase() } else { name.nfkc().flat_map(char::to_lowercase).collect() };
    name.split_whitespace().join(" ")
}

/// An [`identity`] without the differences that keyboards make: accents, and the shapes of apostrophes and dashes.
pub fn plain_spelling(name: &str) -> String {
    let plain = |c: char| match c {
        '’' | '‘' | 'ʼ' | '`' | '´' | '′' => '\'',
        '‐'..='―' | '−' => '-',
        _ => c,
    };
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    identity(&name.chars().map(plain).nfkd().filter(|c| !is_accent(c)).collect::<String>())
}

/// A name's letters and digits alone, which is what typos are measured on.
fn letters(name: &str) -> String {
    // ASCII, common Chinese characters and Korean syllables have no other spellings, and normalising is most of the cost.
    let is_plain = |c: char| matches!(c, '\0'..='\x7f' | '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}');
    let name =
        if name.is_ascii() || name.chars().all(is_plain) { Cow::Borrowed(name) } else { plain_spelling(name).into() };
    let mut letters = String::with_capacity(name.len());
    letters.extend(name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()));
    letters
}

/// What a look-up found.
#[derive(Debug, Clone, PartialEq)]
pub enum Match<'a, T> {
    /// The name or a known shorthand, give or take case, spaces and punctuation.
    Exact(&'a T),
    /// The text is a small typo of just one name, which comes with the value.
    Corrected(&'a T, &'a str),
    /// The text is equally near to all of these names.
    Ambiguous(Vec<&'a str>),
    Unknown,
}

impl<'a, T> Match<'a, T> {
    pub fn value(&self) -> Option<&'a T> {
        match self {
            Self::Exact(value) | Self::Corrected(value, _) => Some(value),
            Self::Ambiguous(_) | Self::Unknown => None,
        }
    }
}

/// A name that means nothing for sure, and what the user may have meant.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub struct NotFound {
    pub typed: String,
    pub nearest: Vec<String>,
}

impl std::fmt::Display for NotFound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\"{}\"", self.typed.chars().take(60).collect::<String>())?;
        if !self.nearest.is_empty() {
            write!(f, " (nearest: {})", self.nearest.join(", "))?;
        }
        Ok(())
    }
}

/// The error for a name that is not found, with the noun for what was looked for.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("there is no {noun} {name}")]
pub struct UnknownName {
    pub noun: &'static str,
    pub name: NotFound,
}

/// Named values, each with any number of shorthands.
#[derive(Debug)]
pub struct Index<T> {
    entries: Vec<(String, T)>,
    spellings: Spellings,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), spellings: Spellings::default() }
    }
}

impl<S: AsRef<str>, T> FromIterator<(S, T)> for Index<T> {
    fn from_iter<I: IntoIterator<Item = (S, T)>>(entries: I) -> Self {
        let mut index = Self::default();
        for (name, value) in entries {
            index.add(name.as_ref(), [""; 0], value);
        }
        index
    }
}

impl<T> Index<T> {
    pub fn add(&mut self, name: &str, shorthands: impl IntoIterator<Item = impl AsRef<str>>, value: T) {
        let entry = self.entries.len();
        self.spellings.add(letters(name), entry);
        self.spellings.add_parts(name, entry);
        for shorthand in shorthands {
            self.spellings.add(letters(shorthand.as_ref()), entry);
        }
        self.entries.push((name.to_owned(), value));
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|(_, value)| value)
    }

    /// Returns the name of the entry that was added at this place.
    pub fn name(&self, place: usize) -> &str {
        &self.entries[place].0
    }

    /// Corrects a small typo, but never chooses between two names that are equally near.
    pub fn find(&self, typed: &str) -> Match<'_, T> {
        let key = letters(typed);
        match self.spellings.exact.get(&key) {
            Some(entries) => self.exact_among(entries, typed, &key),
            None => self.only_one_of(self.nearest_by_typos(&key)),
        }
    }

    /// Like [`Self::find`], but a start or a word that only one name has stands for that name, as a correction. It
    /// comes before a typo, or `Soul Pact` would be a slip for Soul Impact.
    pub fn find_short(&self, typed: &str) -> Match<'_, T> {
        let key = letters(typed);
        let entries = self.spellings.with_part(&key);
        if entries.is_empty() || self.spellings.exact.contains_key(&key) {
            self.find(typed)
        } else {
            self.only_one_of(entries)
        }
    }

    /// The values of the names that begin with two or more typed letters.
    pub fn starting_with(&self, typed: &str) -> impl Iterator<Item = &T> {
        let key = letters(typed);
        let begins = move |name: &str| key.chars().nth(1).is_some() && letters(name).starts_with(&key);
        self.entries.iter().filter(move |(name, _)| begins(name)).map(|(_, value)| value)
    }

    fn exact_among(&self, entries: &[usize], typed: &str, key: &str) -> Match<'_, T> {
        let found = || entries.iter().dedup().map(|&entry| &self.entries[entry]);
        if let Ok((_, value)) = found().exactly_one()
            && !key.is_empty()
        {
            return Match::Exact(value);
        }
        // Names such as "Ace" and "Ace!" differ only in what `letters` drops.
        match found().find(|(name, _)| identity(name) == identity(typed)) {
            Some((_, value)) => Match::Exact(value),
            None if key.is_empty() => Match::Unknown,
            None => Match::Ambiguous(found().map(|(name, _)| name.as_str()).collect()),
        }
    }

    fn nearest_by_typos(&self, key: &str) -> Vec<usize> {
        let near =
            self.spellings.near(key, allowed_typos).filter_map(|near| Some((typos(key, &near.letters)?, near.entry)));
        near.min_set_by_key(|&(typos, _)| typos).into_iter().map(|(_, entry)| entry).collect()
    }

    fn only_one_of(&self, mut entries: Vec<usize>) -> Match<'_, T> {
        entries.sort_unstable();
        entries.dedup();
        match entries[..] {
            [] => Match::Unknown,
            [entry] => Match::Corrected(&self.entries[entry].1, self.name(entry)),
            _ => Match::Ambiguous(entries.into_iter().map(|entry| self.name(entry)).collect()),
        }
    }

    /// What [`Self::find`] gives as exact, without its search for typos.
    pub fn exact(&self, typed: &str) -> Option<&T> {
        let key = letters(typed);
        self.exact_among(self.spellings.exact.get(&key)?, typed, &key).value()
    }

    /// The value of the very name that was typed, give or take letter case.
    pub fn identical(&self, typed: &str) -> Option<&T> {
        let typed = identity(typed);
        self.entries.iter().find(|(name, _)| identity(name) == typed).map(|(_, value)| value)
    }

    /// Like [`Self::find`], for callers that only need the value or the refusal.
    pub fn get(&self, typed: &str) -> Result<&T, NotFound> {
        self.find(typed).value().ok_or_else(|| self.not_found(typed))
    }

    /// Like [`Self::get`], with an error that says what was looked for.
    pub fn look_up(&self, noun: &'static str, typed: &str) -> Result<&T, UnknownName> {
        self.get(typed).map_err(|name| UnknownName { noun, name })
    }

    /// Like [`Self::look_up`], with the parts of names that [`Self::find_short`] takes.
    pub fn look_up_short(&self, noun: &'static str, typed: &str) -> Result<&T, UnknownName> {
        self.find_short(typed).value().ok_or_else(|| UnknownName { noun, name: self.not_found(typed) })
    }

    /// The same names and shorthands, for other values.
    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Index<U> {
        let entries = self.entries.iter().map(|(name, value)| (name.clone(), convert(value)));
        Index { entries: entries.collect(), spellings: self.spellings.clone() }
    }

    pub fn not_found(&self, typed: &str) -> NotFound {
        let nearest = match self.find(typed) {
            Match::Ambiguous(names) => names,
            _ => self.suggest(typed).take(NEAREST).collect(),
        };
        NotFound { typed: typed.to_owned(), nearest: nearest.into_iter().map(str::to_owned).collect() }
    }

    /// The value of a name that is too far off to correct, but was probably meant: it has the right first letter, and
    /// at most two in five of the others are wrong.
    pub fn resembling(&self, typed: &str) -> Option<&T> {
        let key = letters(typed);
        let first = key.chars().next()?;
        let most = key.chars().count().min(LONGEST) * 2 / 5;
        let near = self.spellings.near(&key, move |_| most).filter(|near| near.letters.starts_with(first));
        let (typos, entry) = near.map(|near| (strsim::osa_distance(&key, &near.letters), near.entry)).min()?;
        (typos <= most).then(|| &self.entries[entry].1)
    }

    /// Every name, best first, for what has been typed so far.
    pub fn suggest(&self, typed: &str) -> impl Iterator<Item = &str> + use<'_, T> {
        self.suggest_with_distances(typed).map(|(_, name)| name)
    }

    /// Like [`Self::suggest`], with how badly the best spelling of each name fits, so that several indexes can be merged.
    pub fn suggest_with_distances(&self, typed: &str) -> impl Iterator<Item = (u32, &str)> + use<'_, T> {
        let key: String = letters(typed).chars().take(LONGEST).collect();
        let rank = |spelling: &Spelling| match spelling.letters.find(&key) {
            Some(0) => 0,
            Some(_) => 1,
            None => 2 + (100.0 * (1.0 - strsim::jaro_winkler(&key, &spelling.letters))) as u32,
        };
        let ranked = self
            .spellings
            .by_length
            .iter()
            .flatten()
            .map(|spelling| (rank(spelling), spelling.entry))
            .sorted_unstable();
        ranked.unique_by(|&(_, entry)| entry).map(|(distance, entry)| (distance, self.name(entry)))
    }
}

/// Names by how well they fit what has been typed so far.
pub fn ranked(names: impl IntoIterator<Item = impl AsRef<str>>, typed: &str) -> Vec<String> {
    names.into_iter().map(|name| (name, ())).collect::<Index<()>>().suggest(typed).map(String::from).collect()
}

/// How many typos a spelling of some length may have.
fn allowed_typos(length: usize) -> usize {
    match length {
        0..=2 => 0,
        3..=8 => 1,
        _ => MAX_TYPOS,
    }
}

/// Counts the typos between two spellings, if they are few enough to be typos. A short word is one typo from too many
/// others, so it may only have its letters out of order.
fn typos(typed: &str, known: &str) -> Option<usize> {
    let length = known.chars().count();
    let typed_length = typed.chars().count();
    let is_too_short = length == 3 && (typed_length != 3 || typed.chars().sorted().ne(known.chars().sorted()));
    let allowed = if is_too_short { 0 } else { allowed_typos(length) };
    // "Team 2" is not a slip for "Team 1".
    let digits = |text| str::chars(text).filter(char::is_ascii_digit);
    if length.abs_diff(typed_length) > allowed || (digits(known).next().is_some() && digits(typed).ne(digits(known))) {
        return None;
    }
    let typos = strsim::osa_distance(typed, known);
    (typos <= allowed).then_some(typos)
}
