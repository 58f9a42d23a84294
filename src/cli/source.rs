//! Where a command's fighters and teams come from: a file, a guild that the bot has stored, or the samples.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ringside_app::{host_library, open_store};
use ringside_engine::GuildId;
use ringside_engine::stored::GuildLibrary;
use ringside_referee::AnyGame;
use ringside_roster::roster::Roster;
use ringside_roster::view::odds::correction_notes;
use ringside_roster::{Arena, Glossary, options, paste};

use super::args::Source;
use super::{CliError, Failure, Terminal, note};

impl Terminal {
    pub fn library(&self, game: &dyn AnyGame, source: &Source) -> Result<GuildLibrary, Failure> {
        if let Some(file) = &source.roster {
            let read = game.read_file(&file.to_string_lossy(), &read_input(file, paste::MAX_BYTES)?)?;
            note(read.problems.iter().map(|problem| format!("{}: {problem}", file.display())));
            return Ok(read.items.into());
        }
        let Some(guild) = source.guild.map(GuildId) else {
            return Ok(game.samples(&GuildLibrary::default()).map(|samples| samples.library).unwrap_or_default());
        };
        let store = open_store(&self.config.home, &self.content.games);
        if !store.has(guild) {
            return Err(CliError::NoGuild { home: self.config.home.clone(), guild }.into());
        }
        Ok(store.read(guild, host_library)?)
    }

    pub fn glossary(&self) -> Result<&'static Glossary, Failure> {
        Ok(self.content.games.content::<Arena>()?)
    }

    /// The arena's fighters and teams, with the teams that the flags name.
    pub fn roster(&self, source: &Source) -> Result<Roster, Failure> {
        let library = self.library(self.content.games.get(&options::ARENA)?, source)?;
        let mut corrections = Vec::new();
        let roster = options::roster(self.glossary()?, &library, &self.options, &mut corrections)?;
        note(correction_notes(&corrections));
        Ok(roster)
    }
}

/// A file, or standard input for `-`. It stops one byte past the limit, which its reader then refuses.
pub fn read_input(path: &Path, limit: usize) -> Result<Vec<u8>, CliError> {
    let read = || {
        let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map_err(|cause| CliError::Read { path: path.into(), cause })
}
