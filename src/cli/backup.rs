//! `ringside backup`.

use std::io::Write;
use std::path::Path;

use super::Failure;
use crate::config::Config;
use crate::store::Store;
use crate::view::figures::counted;

/// One guild's damage does not keep the rest from being copied.
pub fn backup(config: &Config, folder: &Path, out: &mut dyn Write) -> Result<(), Failure> {
    let (store, copy) = (Store::at(&config.home), Store::at(folder));
    let guilds = store.guilds().map_err(|why| format!("{why}. Set RINGSIDE_HOME to the bot's folder"))?;
    if folder.read_dir().is_ok_and(|mut files| files.next().is_some()) {
        return Err(format!("{} is not empty, and a backup overwrites nothing", folder.display()).into());
    }
    copy.prepare()?;
    let copied = guilds
        .iter()
        .filter(|&&guild| store.copy(guild, &copy).inspect_err(|why| eprintln!("{}.sqlite: {why}", guild.0)).is_ok())
        .count();
    writeln!(out, "Copied {} to {}.", counted(copied as u64, "server"), folder.display())?;
    match guilds.len() - copied {
        0 => Ok(()),
        failed => Err(format!("{} could not be copied", counted(failed as u64, "server")).into()),
    }
}
