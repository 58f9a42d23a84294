//! `ringside doctor`.

use std::io::Write;
use std::num::NonZero;
use std::path::Path;

use ringside_app::open_store;
use ringside_message::Markup;
use ringside_message::figures::{capitalized, counted};
use ringside_store::{Store, StoreError};

use super::{CliError, Failure};
use crate::config::{Config, ConfigError};
use crate::content::Content;
use crate::discord;
use crate::discord::doctor::Finding;

/// It changes nothing in the data folder, so it can run beside the bot.
pub fn doctor(
    config: &Config,
    content: Result<&Content, ConfigError>,
    channel: Option<NonZero<u64>>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let (mut faults, mut written) = (0, Ok(()));
    let mut report = |finding| {
        faults += u64::from(matches!(finding, Finding::Fault(_)));
        let (mark, text) = match finding {
            Finding::Fine(text) => ("ok ", text),
            Finding::Fault(text) => ("FIX", text),
        };
        if written.is_ok() {
            written = writeln!(out, "{mark}  {}", Markup::Plain.text(&capitalized(&text)));
        }
    };
    let built_in;
    let content = match content {
        Ok(content) => {
            report(Finding::Fine("the content loads".into()));
            content
        }
        Err(why) => {
            report(Finding::Fault(format!("the content does not load: {why}. Mend that file, or take it out")));
            built_in = Content::load(&[])?;
            &built_in
        }
    };
    let store = open_store(&config.home, &content.games);
    report(examine_folder("data", &config.home, &store, "RINGSIDE_HOME"));
    examine_files(&store, &mut report);
    if let Some(folder) = config.backups.as_ref().map(|schedule| &schedule.folder) {
        report(examine_folder("backup", folder, &open_store(folder, &content.games), "the `folder` of `backups`"));
    }
    if config.token.is_some() || config.irc.is_none() {
        discord::doctor::examine(config, channel, &mut report);
    }
    written?;
    if faults == 0 { Ok(()) } else { Err(CliError::Faults(faults).into()) }
}

fn examine_folder(kind: &str, folder: &Path, store: &Store, setting: &str) -> Finding {
    let name = format!("the {kind} folder {}", folder.display());
    match store.check_writable() {
        Err(why) => Finding::Fault(format!("{name} cannot be written ({why}). Point {setting} at one that can")),
        Ok(()) if !folder.exists() => Finding::Fine(format!("{name} will be made when the bot starts")),
        Ok(()) if !store.is_private() => {
            Finding::Fault(format!("{name} is open to other users. Run chmod 700 on it, or start the bot as its owner"))
        }
        Ok(()) => Finding::Fine(format!("{name} can be written, and is closed to other users")),
    }
}

fn examine_files(store: &Store, report: &mut dyn FnMut(Finding)) {
    let mut sound = 0_u64;
    for guild in store.guilds().unwrap_or_default() {
        let Err(why) = store.check_file(guild) else {
            sound += 1;
            continue;
        };
        let advice = match why {
            StoreError::Newer => "Update Ringside",
            StoreError::Disk(_) | StoreError::Path { .. } => {
                "Make room on the disk, and let the bot's user write the file"
            }
            _ => "Restore it from a backup",
        };
        report(Finding::Fault(format!("{}.sqlite: {why}. {advice}", guild.0)));
    }
    if sound > 0 {
        report(Finding::Fine(format!("the files of {} are sound", counted(sound, "server"))));
    }
}
