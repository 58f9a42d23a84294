//! The tables behind an index, which keep a search from comparing every name.

use foldhash::HashMap;
use itertools::Itertools;

use super::letters;

/// The fewest letters that can stand for a name as its start, and as a whole word of it.
const SHORTEST_START: usize = 4;
const SHORTEST_WORD: usize = 3;

/// One way to write an entry.
#[derive(Debug, Clone)]
pub struct Spelling {
    pub letters: String,
    used: LetterSet,
    pub entry: usize,
}

/// Which letters a text has, as bits. Comparing two of these rules out most names before any typos are counted.
#[derive(Debug, Clone, Copy)]
struct LetterSet(u64);

impl LetterSet {
    fn of(letters: &str) -> Self {
        Self(letters.chars().fold(0, |bits, letter| bits | 1 << (u32::from(letter) % u64::BITS)))
    }

    /// Whether so few typos can lie between two texts.
    fn is_within(self, typos: usize, other: Self) -> bool {
        let has_few_bits = |bits: u64| (0..typos).fold(bits, |bits, _| bits & bits.wrapping_sub(1)) == 0;
        has_few_bits(self.0 & !other.0) && has_few_bits(other.0 & !self.0)
    }
}

/// The spellings of an index, arranged for each kind of search. A number is the place of an entry.
#[derive(Debug, Clone, Default)]
pub struct Spellings {
    pub exact: HashMap<String, Vec<usize>>,
    /// The spellings of each number of letters.
    pub by_length: Vec<Vec<Spelling>>,
    /// The entries' own names, in order, so that those with one start are neighbours.
    sorted_names: Vec<(String, usize)>,
    /// Every run of whole words within a name.
    words: HashMap<String, Vec<usize>>,
}

impl Spellings {
    pub fn add(&mut self, letters: String, entry: usize) {
        let length = letters.chars().count();
        self.by_length.resize(self.by_length.len().max(length + 1), Vec::new());
        self.exact.entry(letters.clone()).or_default().push(entry);
        self.by_length[length].push(Spelling { used: LetterSet::of(&letters), letters, entry });
    }

    pub fn add_parts(&mut self, name: &str, entry: usize) {
        let named = (letters(name), entry);
        self.sorted_names.insert(self.sorted_names.partition_point(|other| *other < named), named);
        let words = name.split_whitespace().map(letters).collect_vec();
        for first in 0..words.len() {
            for last in first..words.len() {
                self.words.entry(words[first..=last].concat()).or_default().push(entry);
            }
        }
    }

    /// The spellings that may be near to some letters. `typos` gives how many a spelling of each length may have.
    pub fn near(&self, key: &str, typos: impl Fn(usize) -> usize) -> impl Iterator<Item = &Spelling> {
        let (length, used) = (key.chars().count(), LetterSet::of(key));
        let lengths = self.by_length.iter().enumerate().map(move |(own, spellings)| (own, typos(own), spellings));
        lengths.filter(move |&(own, typos, _)| own.abs_diff(length) <= typos).flat_map(move |(_, typos, spellings)| {
            spellings.iter().filter(move |spelling| spelling.used.is_within(typos, used))
        })
    }

    /// The entries whose names start with some letters, or have them as whole words.
    pub fn with_part(&self, key: &str) -> Vec<usize> {
        let length = key.chars().count();
        if length < SHORTEST_WORD {
            return Vec::new();
        }
        let mut entries = self.words.get(key).cloned().unwrap_or_default();
        if length >= SHORTEST_START {
            let from = &self.sorted_names[self.sorted_names.partition_point(|(name, _)| name.as_str() < key)..];
            entries.extend(from.iter().take_while(|(name, _)| name.starts_with(key)).map(|&(_, entry)| entry));
        }
        entries
    }
}
