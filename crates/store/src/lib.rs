//! One SQLite file for each guild.
//!
//! It keeps what it is given and decides nothing: who may see or change a thing is for its caller to check, and a game's
//! things are JSON that it does not look inside. Every call blocks, so none belongs on an async runtime.

mod battles;
mod drafts;
mod error;

mod files;
mod forget;
mod items;
mod migrations;
mod predictions;
mod settings;
mod sql;

#[cfg(test)]
mod tests;
mod threads;
mod versions;

use std::path::{Path, PathBuf};

pub use battles::ListedBattle;
pub use drafts::FormKind;
pub use error::StoreError;
pub use items::ItemState;
pub use predictions::{Asker, StoredPrediction};
use ringside_engine::GuildId;
use rusqlite::{Connection, Transaction, TransactionBehavior};
use rusqlite_migration::Migrations;
pub use settings::{CampRole, Settings};
pub use threads::{OutboxEntry, Thread};
pub use versions::{Change, Version};

/// The folder of guild databases, with one SQLite file for each guild.
pub struct Store {
    home: PathBuf,
    migrations: Migrations<'static>,
}

/// One guild's data, inside a transaction.
pub struct GuildTransaction<'a>(Transaction<'a>);

impl Store {
    /// `mark_unseen` converts the JSON of a guild's sheets to schema version 3, which takes a knowledge of the arena.
    pub fn at(home: &Path, mark_unseen: impl Fn(&mut [String]) + Clone + Send + Sync + 'static) -> Self {
        Self { home: home.into(), migrations: migrations::all(mark_unseen) }
    }

    /// Does all of `work` or, if it fails, none of it. The file is open only meanwhile. It is for the caller to see
    /// that a guild's calls take turns: SQLite alone would fail one that had waited for five seconds.
    pub fn with<T, E: From<StoreError>>(
        &self,
        guild: GuildId,
        work: impl FnOnce(&GuildTransaction) -> Result<T, E>,
    ) -> Result<T, E> {
        transact(self.connect(guild)?, work)
    }

    /// Works on a copy in memory, so that the file stays as it is and keeps its version.
    pub fn read<T, E: From<StoreError>>(
        &self,
        guild: GuildId,
        work: impl FnOnce(&GuildTransaction) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut copy = self.copy_in_memory(guild)?;
        self.migrate(&mut copy)?;
        transact(copy, work)
    }

    fn connect(&self, guild: GuildId) -> Result<Connection, StoreError> {
        if !self.has(guild) {
            self.create(guild)?;
        }
        let mut connection = Connection::open(self.file(guild))?;
        check_schema(&connection)?;
        self.migrate(&mut connection)?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
        Ok(connection)
    }

    /// Foreign keys are off meanwhile, or dropping a table would delete the rows that refer to it.
    fn migrate(&self, connection: &mut Connection) -> Result<(), StoreError> {
        connection.pragma_update(None, "foreign_keys", false)?;
        self.migrations.to_latest(connection)?;
        Ok(connection.pragma_update(None, "foreign_keys", true)?)
    }
}

/// A file gets its name only once it has a schema, so one without has lost its contents.
fn check_schema(connection: &Connection) -> Result<(), StoreError> {
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version == 0 { Err(StoreError::Empty) } else { Ok(()) }
}

fn transact<T, E: From<StoreError>>(
    mut connection: Connection,
    work: impl FnOnce(&GuildTransaction) -> Result<T, E>,
) -> Result<T, E> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate);
    let guild = GuildTransaction(transaction.map_err(StoreError::from)?);
    let result = work(&guild)?;
    guild.0.commit().map_err(StoreError::from)?;
    Ok(result)
}
