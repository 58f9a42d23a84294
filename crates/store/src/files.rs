//! The guilds' files as wholes: finding them, copying them, and deleting those of guilds that have gone.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use itertools::Itertools;
use ringside_engine::GuildId;
use rusqlite::backup::Backup;
use rusqlite::{Connection, OpenFlags};

use crate::{Store, StoreError, check_schema};

/// How long a guild's file outlasts the bot's removal.
const GRACE: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// An empty file with this ending dates the removal. It works as well for a guild whose database is damaged.
const LEFT: &str = "left";

fn failed(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |cause| StoreError::Path { path: path.into(), cause }
}

fn remove(path: &Path) -> Result<(), StoreError> {
    fs::remove_file(path)
        .or_else(|why| if why.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(failed(path)(why)) })
}

impl Store {
    pub fn file(&self, guild: GuildId) -> PathBuf {
        self.home.join(format!("{}.sqlite", guild.0))
    }

    /// Makes the folder, and finds out now whether it can be written.
    pub fn prepare(&self) -> Result<(), StoreError> {
        let probe = self.home.join(format!(".probe-{}", std::process::id()));
        fs::create_dir_all(&self.home).and_then(|()| fs::write(&probe, "")).map_err(failed(&self.home))?;
        remove(&probe)
    }

    pub fn has(&self, guild: GuildId) -> bool {
        self.file(guild).exists()
    }

    /// The guilds that have a file.
    pub fn guilds(&self) -> Result<Vec<GuildId>, StoreError> {
        let files = fs::read_dir(&self.home).map_err(failed(&self.home))?;
        let id = |file: fs::DirEntry| file.file_name().to_str()?.strip_suffix(".sqlite")?.parse().ok();
        Ok(files.flatten().filter_map(id).sorted().map(GuildId).collect())
    }

    /// Copies one moment of a guild into another store, while the bot goes on writing. It migrates nothing.
    pub fn copy(&self, guild: GuildId, to: &Self) -> Result<(), StoreError> {
        to.write_file(guild, &self.open_to_read(guild)?)
    }

    pub(crate) fn create(&self, guild: GuildId) -> Result<(), StoreError> {
        let mut blank = Connection::open_in_memory()?;
        self.migrate(&mut blank)?;
        self.write_file(guild, &blank)
    }

    /// The file has its name only once it is whole.
    fn write_file(&self, guild: GuildId, source: &Connection) -> Result<(), StoreError> {
        let (file, part) = (self.file(guild), self.file(guild).with_extension("part"));
        remove(&part)?;
        source.execute("VACUUM INTO ?1", [part.to_string_lossy()]).inspect_err(|_| _ = remove(&part))?;
        fs::File::open(&part).and_then(|part| part.sync_all()).map_err(failed(&part))?;
        fs::rename(part, &file).map_err(failed(&file))
    }

    pub(crate) fn copy_in_memory(&self, guild: GuildId) -> Result<Connection, StoreError> {
        let mut copy = Connection::open_in_memory()?;
        Backup::new(&self.open_to_read(guild)?, &mut copy)?.run_to_completion(
            i32::MAX,
            Duration::from_millis(50),
            None,
        )?;
        Ok(copy)
    }

    /// A full disk has no room for the index through which readers share a file. A reader that locks the file keeps that
    /// index in memory.
    fn open_to_read(&self, guild: GuildId) -> Result<Connection, StoreError> {
        let open = |locking: &str| {
            let connection = Connection::open_with_flags(self.file(guild), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            connection.pragma_update(None, "locking_mode", locking)?;
            check_schema(&connection).map(|()| connection)
        };
        match open("NORMAL") {
            Err(StoreError::Disk(_)) => open("EXCLUSIVE"),
            opened => opened,
        }
    }

    /// Rewrites a guild's file, so that what was deleted is no longer in its free pages.
    pub fn compact(&self, guild: GuildId) -> Result<(), StoreError> {
        Ok(self.connect(guild)?.execute_batch("VACUUM")?)
    }

    /// Notes whether the bot is in a guild, and deletes the file of one that it has been out of for long enough.
    pub fn note_membership(&self, guild: GuildId, is_member: bool) -> Result<(), StoreError> {
        let mark = self.file(guild).with_extension(LEFT);
        match is_member || !self.has(guild) {
            true => remove(&mark),
            false if mark.exists() => self.expire(guild),
            false => fs::write(&mark, "").map_err(failed(&mark)),
        }
    }

    pub fn expire(&self, guild: GuildId) -> Result<(), StoreError> {
        let file = self.file(guild);
        let left = fs::metadata(file.with_extension(LEFT)).and_then(|mark| mark.modified());
        if left.is_ok_and(|left| left.elapsed().is_ok_and(|since| since > GRACE)) {
            tracing::info!(guild = guild.0, "deleting the data of a guild that removed the bot");
            for extension in ["sqlite-wal", "sqlite-shm", "sqlite", LEFT] {
                remove(&file.with_extension(extension))?;
            }
        }
        Ok(())
    }
}
