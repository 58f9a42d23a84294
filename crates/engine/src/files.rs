//! Content files: the built-in ones, and a host's own on top of them.

use std::path::Path;

use include_dir::Dir;
use itertools::Itertools;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::names::identity;

/// A content file, named by its path below its ruleset's folder.
#[derive(Debug, Clone)]
pub struct File {
    pub path: String,
    pub text: String,
}

/// A mistake in a content file, with the file and the key at which it was found.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{file}: {key}: {cause}")]
pub struct ContentError {
    pub file: String,
    pub key: String,
    pub cause: String,
}

impl ContentError {
    pub fn new(file: &str, key: impl ToString, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), key: key.to_string(), cause: cause.to_string() }
    }
}

/// The files of an embedded folder, in the order of their paths below it.
pub fn embedded(folder: &Dir) -> Vec<File> {
    let mut files = files_below(folder, folder.path());
    files.sort_by(|a, b| a.path.cmp(&b.path));
    files
}

fn files_below(dir: &Dir, root: &Path) -> Vec<File> {
    let own = dir.files().map(|file| File {
        path: file.path().iter().skip(root.iter().count()).map(|part| part.to_string_lossy()).join("/"),
        text: String::from_utf8_lossy(file.contents()).into_owned(),
    });
    own.chain(dir.dirs().flat_map(|below| files_below(below, root))).collect()
}

/// Returns a short hash that changes whenever any of the files does.
pub fn hash<'a>(files: impl IntoIterator<Item = &'a File>) -> String {
    let digest =
        files.into_iter().fold(Sha256::new(), |hash, file| hash.chain_update(&file.path).chain_update(&file.text));
    hex::encode(&digest.finalize()[..8])
}

impl File {
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T, ContentError> {
        let refuse = |key: String, error: &toml::de::Error| {
            let before = error.span().and_then(|span| self.text.get(..span.start)).unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            ContentError::new(&self.path, format!("line {line}{key}"), error.message())
        };
        let document = toml::Deserializer::parse(&self.text).map_err(|error| refuse(String::new(), &error))?;
        serde_path_to_error::deserialize(document).map_err(|error| refuse(format!(", {}", error.path()), error.inner()))
    }

    pub fn rows<T: DeserializeOwned>(&self) -> Result<Vec<T>, ContentError> {
        let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(self.text.as_bytes());
        reader.records().map(|record| record?.deserialize(None)).try_collect().map_err(|error| {
            let line = error.position().map_or(1, csv::Position::line);
            ContentError::new(&self.path, format!("line {line}"), error)
        })
    }
}

/// An extension of iterators that merges content entries, so that later ones override earlier ones of the same name.
pub trait OverrideByName: Iterator + Sized {
    /// A later entry takes the place of an earlier one of its name.
    fn override_by_name(self, name: impl Fn(&Self::Item) -> &String) -> Vec<Self::Item> {
        let mut entries = Vec::new();
        let mut places = std::collections::HashMap::new();
        for entry in self {
            match *places.entry(identity(name(&entry))).or_insert(entries.len()) {
                place if place < entries.len() => entries[place] = entry,
                _ => entries.push(entry),
            }
        }
        entries
    }
}

impl<I: Iterator> OverrideByName for I {}
