//! The guilds' files as wholes: finding them, copying them, and deleting those of guilds that have gone.

#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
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
/// The bits of a folder's mode that let in anybody but its owner.
const OTHERS: u32 = 0o077;
/// A folder with this bit, such as `/tmp`, is meant to be shared.
#[cfg(unix)]
const STICKY: u32 = 0o1000;

fn failed(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |cause| StoreError::Path { path: path.into(), cause }
}

fn remove(path: &Path) -> Result<(), StoreError> {
    fs::remove_file(path)
        .or_else(|why| if why.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(failed(path)(why)) })
}

#[cfg(unix)]
fn mode(folder: &Path) -> u32 {
    fs::metadata(folder).map_or(0, |folder| folder.permissions().mode())
}

#[cfg(not(unix))]
fn mode(_: &Path) -> u32 {
    0
}

impl Store {
    pub fn file(&self, guild: GuildId) -> PathBuf {
        self.home.join(format!("{}.sqlite", guild.0))
    }

    /// Makes the folder, finds out now whether it can be written, and closes it to the machine's other users.
    pub fn prepare(&self) -> Result<(), StoreError> {
        fs::create_dir_all(&self.home).map_err(failed(&self.home))?;
        self.check_writable()?;
        #[cfg(unix)]
        if !self.is_private() && mode(&self.home) & STICKY == 0 {
            _ = fs::set_permissions(&self.home, fs::Permissions::from_mode(0o700));
        }
        if !self.is_private() {
            tracing::warn!("{} is open to other users. Give the bot a folder of its own", self.home.display());
        }
        Ok(())
    }

    /// For a folder that is yet to be made, it tries the nearest one above.
    pub fn check_writable(&self) -> Result<(), StoreError> {
        let folder = self.home.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
        let probe = folder.join(format!(".probe-{}", std::process::id()));
        fs::write(&probe, "").map_err(failed(&self.home))?;
        remove(&probe)
    }

    /// Whether the folder is closed to the machine's other users, as far as the system has a way to say so.
    pub fn is_private(&self) -> bool {
        mode(&self.home) & OTHERS == 0
    }

    /// Reads every page of a guild's file, and changes nothing.
    pub fn check_file(&self, guild: GuildId) -> Result<(), StoreError> {
        let mut copy = self.copy_in_memory(guild)?;
        self.migrate(&mut copy)?;
        let verdict: String = copy.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        let corrupt = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT);
        if verdict == "ok" { Ok(()) } else { Err(rusqlite::Error::SqliteFailure(corrupt, Some(verdict)).into()) }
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

    /// Notes that the bot is in a guild. Returns whether it was thought to be out of it.
    pub fn note_presence(&self, guild: GuildId) -> Result<bool, StoreError> {
        let mark = self.file(guild).with_extension(LEFT);
        if mark.exists() { remove(&mark).map(|()| true) } else { Ok(false) }
    }

    /// Notes that the bot is out of a guild, unless that has a date already.
    pub fn note_absence(&self, guild: GuildId) -> Result<(), StoreError> {
        let mark = self.file(guild).with_extension(LEFT);
        if self.has(guild) && !mark.exists() { fs::write(&mark, "").map_err(failed(&mark)) } else { Ok(()) }
    }

    /// Whether the bot has been out of a guild for long enough to delete its file.
    pub fn has_expired(&self, guild: GuildId) -> bool {
        let left = fs::metadata(self.file(guild).with_extension(LEFT)).and_then(|mark| mark.modified());
        left.is_ok_and(|left| left.elapsed().is_ok_and(|since| since > GRACE))
    }

    pub fn expire(&self, guild: GuildId) -> Result<(), StoreError> {
        if self.has_expired(guild) {
            tracing::info!(guild = guild.0, "deleting the data of a guild that removed the bot");
            self.delete(guild)?;
        }
        Ok(())
    }

    pub fn delete(&self, guild: GuildId) -> Result<(), StoreError> {
        ["sqlite-wal", "sqlite-shm", "sqlite", "part", LEFT]
            .into_iter()
            .try_for_each(|extension| remove(&self.file(guild).with_extension(extension)))
    }
}
