//! The one fuzzy matcher, shared by pastes, command options and autocomplete.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// How many near names a failed look-up offers.
const NEAREST: usize = 3;

/// Returns the form in which names are compared, where letter case and Unicode spelling do not count.
pub fn identity(name: &str) -> String {
    let name: String = name.nfkc().flat_map(char::to_lowercase).collect();
    name.split_whitespace().join(" ")
}

/// A name's letters and digits alone, which is what typos are measured on.
fn letters(name: &str) -> String {
    let name = name.nfkc().flat_map(char::to_lowercase);
    name.filter(|c| c.is_alphanumeric()).collect()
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

#[derive(Debug, Clone)]
struct Spelling {
    letters: String,
    entry: usize,
}

/// Named values, each with any number of shorthands.
#[derive(Debug)]
pub struct Index<T> {
    entries: Vec<(String, T)>,
    spellings: Vec<Spelling>,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), spellings: Vec::new() }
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
        let shorthands = shorthands.into_iter().map(|short| letters(short.as_ref()));
        let spellings = [letters(name)].into_iter().chain(shorthands);
        self.spellings.extend(spellings.map(|letters| Spelling { letters, entry }));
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
        let near = self.spellings.iter().filter_map(|s| Some((typos(&key, &s.letters)?, s.entry)));
        let best = near.min_set_by_key(|&(typos, _)| typos);
        let exact = best.first().is_some_and(|&(typos, _)| typos == 0);
        let found = best.into_iter().map(|(_, entry)| entry).dedup().map(|entry| &self.entries[entry]);
        let found = found.collect_vec();
        match found[..] {
            [] => Match::Unknown,
            [(_, value)] if exact && !key.is_empty() => Match::Exact(value),
            [(name, value)] if !exact => Match::Corrected(value, name),
            // Names such as "Ace" and "Ace!" differ only in what `letters` drops.
            _ => match found.iter().find(|(name, _)| identity(name) == identity(typed)) {
                Some((_, value)) => Match::Exact(value),
                None if key.is_empty() => Match::Unknown,
                None => Match::Ambiguous(found.iter().map(|(name, _)| name.as_str()).collect()),
            },
        }
    }

    /// Looks a name up like [`Self::find`], but corrects no typos.
    pub fn exact(&self, typed: &str) -> Option<&T> {
        let key = letters(typed);
        if self.spellings.iter().any(|spelling| spelling.letters == key) { self.find(typed).value() } else { None }
    }

    /// Like [`Self::find`], for callers that only need the value or the refusal.
    pub fn get(&self, typed: &str) -> Result<&T, NotFound> {
        self.find(typed).value().ok_or_else(|| self.not_found(typed))
    }

    /// Like [`Self::get`], with an error that says what was looked for.
    pub fn look_up(&self, noun: &'static str, typed: &str) -> Result<&T, UnknownName> {
        self.get(typed).map_err(|name| UnknownName { noun, name })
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

    /// The value of a name that is too far off to correct, but was probably meant.
    pub fn resembling(&self, typed: &str) -> Option<&T> {
        let key = letters(typed);
        let likeness = |spelling: &Spelling| strsim::normalized_damerau_levenshtein(&key, &spelling.letters);
        let near = self.spellings.iter().filter(|spelling| spelling.letters.len().abs_diff(key.len()) <= 8);
        let (likeness, entry) = near.map(|near| (likeness(near), near.entry)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (likeness >= 0.6).then(|| &self.entries[entry].1)
    }

    /// Every name, best first, for what has been typed so far.
    pub fn suggest(&self, typed: &str) -> impl Iterator<Item = &str> + use<'_, T> {
        let key: String = letters(typed).chars().take(64).collect();
        let rank = |spelling: &&Spelling| match spelling.letters.find(&key) {
            Some(0) => 0,
            Some(_) => 1,
            None => 2 + (100.0 * (1.0 - strsim::jaro_winkler(&key, &spelling.letters))) as u32,
        };
        let ranked = self.spellings.iter().sorted_by_cached_key(rank);
        ranked.map(|spelling| spelling.entry).unique().map(|entry| self.entries[entry].0.as_str())
    }
}

/// Names by how well they fit what has been typed so far.
pub fn ranked(names: impl IntoIterator<Item = impl AsRef<str>>, typed: &str) -> Vec<String> {
    names.into_iter().map(|name| (name, ())).collect::<Index<()>>().suggest(typed).map(String::from).collect()
}

/// Counts the typos between two spellings, if they are few enough to be typos. A short word is one typo from too many
/// others, so it may only have its letters out of order.
fn typos(typed: &str, known: &str) -> Option<usize> {
    let length = known.chars().count();
    let typed_length = typed.chars().count();
    let allowed = match length {
        0..=2 => 0,
        3 => usize::from(typed_length == 3 && typed.chars().sorted().eq(known.chars().sorted())),
        4..=8 => 1,
        _ => 2,
    };
    // "Team 2" is not a slip for "Team 1".
    let digits = |text| str::chars(text).filter(char::is_ascii_digit);
    if length.abs_diff(typed_length) > allowed || (digits(known).next().is_some() && digits(typed).ne(digits(known))) {
        return None;
    }
    let typos = strsim::osa_distance(typed, known);
    (typos <= allowed).then_some(typos)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn index(names: &[&'static str]) -> Index<&'static str> {
        names.iter().map(|&name| (name, name)).collect()
    }

    #[test]
    fn case_spacing_and_punctuation_are_not_typos() {
        assert_eq!(index(&["Wind's Delight"]).find("WINDS  delight"), Match::Exact(&"Wind's Delight"));
    }

    #[test]
    fn a_small_typo_is_corrected_and_a_large_one_is_not() {
        let skills = index(&["Doom Blade", "Soul Piercer"]);
        assert_eq!(skills.find("Dom Blade"), Match::Corrected(&"Doom Blade", "Doom Blade"));
        assert_eq!(skills.find("Room Shade"), Match::Unknown);
    }

    #[test]
    fn two_equally_near_names_are_never_guessed_between() {
        let labels = index(&["PvP Bonus DMG", "PvE Bonus DMG"]);
        assert_eq!(labels.find("Pv Bonus DMG"), Match::Ambiguous(vec!["PvP Bonus DMG", "PvE Bonus DMG"]));
    }

    #[test]
    fn a_three_letter_name_forgives_only_swapped_letters() {
        assert_eq!(index(&["ATK"]).find("AKT").value(), Some(&"ATK"));
        assert_eq!(index(&["ATK"]).find("ask"), Match::Unknown);
    }

    #[test]
    fn another_number_is_not_a_typo() {
        assert_eq!(index(&["Squad 1"]).find("Squad 2"), Match::Unknown);
        assert_eq!(index(&["Squad 1"]).find("Sqad 1").value(), Some(&"Squad 1"));
    }

    #[test]
    fn names_that_differ_only_in_symbols_stay_apart() {
        let fighters = index(&["Ace", "Ace!", "🔥", "💧"]);
        assert_eq!(fighters.find("ace!"), Match::Exact(&"Ace!"));
        assert_eq!(fighters.find("💧"), Match::Exact(&"💧"));
        assert_eq!(fighters.find("⭐"), Match::Unknown);
    }

    #[test]
    fn suggestions_put_beginnings_before_middles() {
        let skills = index(&["Rebound", "Doom Blade", "Blade Storm"]);
        assert_eq!(skills.suggest("bla").collect_vec(), ["Blade Storm", "Doom Blade", "Rebound"]);
    }
}
