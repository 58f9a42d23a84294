//! Why the store did not do something.

use std::io;
use std::path::PathBuf;

use rusqlite::{Error, ErrorCode};
use rusqlite_migration::MigrationDefinitionError;

/// Why the store did not read or change something.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot use {}: {cause}", path.display())]
    Path { path: PathBuf, cause: io::Error },
    #[error("the disk is full or cannot be written: {0}")]
    Disk(Error),
    #[error("the guild's file is damaged: {0}")]
    Damaged(Error),
    #[error("the guild's file is damaged: it is empty")]
    Empty,
    #[error("the guild's file is from a later version of Ringside")]
    Newer,
    #[error("the guild's database failed: {0}")]
    Sqlite(Error),
    #[error("the guild's database cannot be brought up to date: {0}")]
    Migration(rusqlite_migration::Error),
}

impl From<Error> for StoreError {
    fn from(error: Error) -> Self {
        use ErrorCode::{CannotOpen, DatabaseCorrupt, DiskFull, NotADatabase, ReadOnly, SystemIoFailure};
        match (error.sqlite_error_code(), &error) {
            // With no room for the log's index, SQLite reports an I/O error and not a full disk.
            (Some(DiskFull | SystemIoFailure | CannotOpen | ReadOnly), _) => Self::Disk(error),
            (Some(DatabaseCorrupt | NotADatabase), _) | (_, Error::FromSqlConversionFailure(..)) => {
                Self::Damaged(error)
            }
            _ => Self::Sqlite(error),
        }
    }
}

impl From<rusqlite_migration::Error> for StoreError {
    fn from(error: rusqlite_migration::Error) -> Self {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            rusqlite_migration::Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead) => {
                Self::Newer
            }
            error => Self::Migration(error),
        }
    }
}
