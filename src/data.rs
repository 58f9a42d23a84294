//! The content that is built into the program. The games know nothing of where their files come from.

use include_dir::{Dir, include_dir};
use ringside_arena::content::Content;
use ringside_engine::files::{self, ContentError, File};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

/// The files of one of the folders of `data/`.
pub fn built_in(folder: &str) -> Vec<File> {
    DATA.get_dir(folder).map(files::embedded).unwrap_or_default()
}

/// The arena's content, with a host's own files on top.
pub fn arena(overrides: &[File]) -> Result<Content, ContentError> {
    Content::load(&built_in("arena"), overrides)
}
