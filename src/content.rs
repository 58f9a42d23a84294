//! The content that is built into the program, with a host's own on top. The games know nothing of where it comes from.

use include_dir::{Dir, include_dir};
use ringside_engine::files::{self, File};
use ringside_message::themes::Themes;
use ringside_referee::{GameFiles, Games, LoadError};

use crate::games::GAMES;

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");
const THEMES: &str = "themes";

/// The games and the pictures' colours, loaded.
pub struct Content {
    pub games: Games,
    pub themes: Themes,
}

/// The folders of `data/`, which a host's own data folder may have too.
pub fn folders() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|game| game.folder).chain([THEMES])
}

pub fn built_in(folder: &str) -> Vec<File> {
    DATA.get_dir(folder).map(files::embedded).unwrap_or_default()
}

impl Content {
    /// Each of `overrides` comes with its folder.
    pub fn load(overrides: &[(&str, File)]) -> Result<Self, LoadError> {
        let files = |folder: &str| GameFiles {
            built_in: built_in(folder),
            overrides: overrides.iter().filter(|(own, _)| *own == folder).map(|(_, file)| file.clone()).collect(),
        };
        let games = Games::load(GAMES, files)?;
        let GameFiles { built_in, overrides } = files(THEMES);
        let themes = Themes::load(&built_in, &overrides).map_err(|cause| LoadError { folder: THEMES, cause })?;
        Ok(Self { games, themes })
    }
}
