//! The game's names in other languages.

use serde::Deserialize;

/// What a translated name is the name of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NameKind {
    Skill,
    Class,
    Fantomon,
    Rank,
    Quality,
    /// A label of a sheet, or a Fantomon's form.
    Term,
}

/// A row of `tables/names.csv`: one English name in Chinese and in Korean.
#[derive(Debug, Deserialize)]
pub struct Translation {
    pub kind: NameKind,
    pub english: String,
    chinese: String,
    korean: String,
}

impl Translation {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.chinese.split('|').chain(self.korean.split('|')).filter(|name| !name.is_empty())
    }
}
