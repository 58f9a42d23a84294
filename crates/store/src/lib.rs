//! One SQLite file for each guild.
//!
//! It keeps what it is given and decides nothing: who may see or change a thing is for its caller to check, and a game's
//! things are JSON that it does not look inside. Every call blocks, so none belongs on an async runtime.

mod battles;
mod drafts;
mod error;
mod fighters;
mod files;
mod forget;
mod items;
mod migrations;
mod predictions;
mod settings;
mod sql;
mod teams;
#[cfg(test)]
mod tests;
mod threads;

use std::path::{Path, PathBuf};

pub use battles::ListedBattle;
pub use drafts::FormKind;
pub use error::StoreError;
use ringside_engine::GuildId;
use rusqlite::{Connection, Transaction, TransactionBehavior};
use rusqlite_migration::Migrations;
pub use settings::Settings;
pub use threads::{OutboxEntry, Thread};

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
        let mut connection = self.connect(guild)?;
        let guild = GuildTransaction(
            connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(StoreError::from)?,
        );
        let result = work(&guild)?;
        guild.0.commit().map_err(StoreError::from)?;
        Ok(result)
    }

    fn connect(&self, guild: GuildId) -> Result<Connection, StoreError> {
        let mut connection = Connection::open(self.file(guild))?;
        self.migrations.to_latest(&mut connection)?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
        Ok(connection)
    }
}
