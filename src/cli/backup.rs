//! `ringside backup`.

use std::io::Write;
use std::path::Path;

use ringside_app::open_store;
use ringside_message::figures::counted;

use super::{CliError, Failure, Terminal};

/// One guild's damage does not keep the rest from being copied.
pub fn backup(terminal: &Terminal, folder: &Path, out: &mut dyn Write) -> Result<(), Failure> {
    let [store, copy] = [&*terminal.config.home, folder].map(|home| open_store(home, &terminal.content.games));
    let guilds = store.guilds().map_err(CliError::NoHome)?;
    if folder.read_dir().is_ok_and(|mut files| files.next().is_some()) {
        return Err(CliError::NotEmpty(folder.into()).into());
    }
    copy.prepare()?;
    let copied = guilds
        .iter()
        .filter(|&&guild| store.copy(guild, &copy).inspect_err(|why| eprintln!("{}.sqlite: {why}", guild.0)).is_ok())
        .count();
    writeln!(out, "Copied {} to {}.", counted(copied as u64, "server"), folder.display())?;
    match guilds.len() - copied {
        0 => Ok(()),
        failed => Err(CliError::NotCopied(failed).into()),
    }
}
