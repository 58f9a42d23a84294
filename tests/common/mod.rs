//! The games with their built-in content, for tests that call the crates and not the program.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use ringside_engine::files::{self, File};
use ringside_referee::{GameFiles, GameRegistration, Games};
use ringside_roster::roster::Roster;
use ringside_roster::{Arena, samples};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

pub fn built_in(folder: &str) -> Vec<File> {
    files::embedded(DATA.get_dir(folder).unwrap())
}

/// Each of `overrides` comes with its folder.
pub fn load_games(overrides: &[(&str, File)]) -> Games {
    let games = [
        GameRegistration::of::<Arena>(),
        GameRegistration::of::<ringside_boss::Matchup>(),
        GameRegistration::of::<ringside_dice::Matchup>(),
        GameRegistration::of::<ringside_cards::Matchup>(),
    ];
    let files = |folder: &str| GameFiles {
        built_in: built_in(folder),
        overrides: overrides.iter().filter(|(own, _)| *own == folder).map(|(_, file)| file.clone()).collect(),
    };
    Games::load(&games, files).unwrap()
}

/// The games with no content but what is built in.
pub fn plain_games() -> &'static Games {
    static GAMES: LazyLock<Games> = LazyLock::new(|| load_games(&[]));
    &GAMES
}

pub fn sample_roster() -> Roster {
    samples::roster(plain_games().content::<Arena>().unwrap(), include_str!("../../data/samples.txt"))
}
