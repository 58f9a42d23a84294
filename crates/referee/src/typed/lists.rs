//! Lists of names, with commas between them.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use ringside_engine::names::{Index, identity};

/// What may stand between the names of a list.
pub const SEPARATORS: [char; 4] = [',', ';', '，', '、'];

/// The names of a list. Quotes keep one with a comma in one piece.
pub fn items(text: &str) -> Vec<&str> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"["“][^"“”]+["”]\s*(?:$|[,;，、])|[^,;，、\s][^,;，、]*"#).expect("a valid pattern")
    });
    PIECE.find_iter(text).map(|piece| unquoted(piece.as_str())).collect()
}

fn unquoted(piece: &str) -> &str {
    let piece = piece.trim_end_matches(SEPARATORS).trim();
    piece.strip_prefix(['"', '“']).and_then(|name| name.strip_suffix(['"', '”'])).unwrap_or(piece)
}

/// Quotes a name if it has a separator in it, so that a list keeps it whole.
pub fn list_item(name: &str) -> String {
    if name.contains(SEPARATORS) { format!("\"{}\"", name.replace('"', "")) } else { name.into() }
}

/// Suggests how to complete a partly typed list of at most `most` different names, best first.
pub fn continuations<T>(names: &Index<T>, typed: &str, most: usize) -> Vec<String> {
    let mut done = items(typed);
    let is_open = !typed.trim_end().ends_with(SEPARATORS);
    let partial = if is_open { done.pop().unwrap_or_default() } else { "" };
    let fresh = |name: &&str| done.len() < most && done.iter().all(|done| identity(done) != identity(name));
    names
        .suggest(partial)
        .filter(fresh)
        .map(|name| done.iter().copied().chain([name]).map(list_item).join(", "))
        .collect()
}
