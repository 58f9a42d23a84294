//! Why the store did not do something.

use std::io;
use std::path::PathBuf;

use rusqlite::{Error, ErrorCode};
use rusqlite_migration::MigrationDefinitionError;

use crate::roster;

/// Why the store did not read or change something.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot use {}: {cause}", path.display())]
    Path { path: PathBuf, cause: io::Error },
    #[error("the disk is full or cannot be written: {0}")]
    Disk(Error),
    #[error("the guild's file is damaged: {0}")]
    Damaged(Error),
    #[error("the guild's file is from a later version of Ringside")]
    Newer,
    #[error("the guild's database failed: {0}")]
    Sqlite(Error),
    #[error("the guild's database cannot be brought up to date: {0}")]
    Migration(rusqlite_migration::Error),
    #[error(transparent)]
    Denied(#[from] Denial),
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

/// Why a change that someone asked for is not made.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Denial {
    #[error("only whoever added {0}, the author of its paste or a server manager can change it")]
    NotYourFighter(String),
    #[error("only whoever saved {0} or a server manager can change it")]
    NotYourTeam(String),
    #[error("only whoever added {0} or a server manager can change it")]
    NotYours(String),
    #[error("a server keeps at most {0} of those, so remove one first")]
    TooMany(usize),
    #[error("the {} rules are switched off in this server. A manager can use /settings rules", .0.word())]
    SwitchedOff(ringside_engine::Rules),
    #[error("the roster is full at {} fighters, so remove one first", roster::MAX_FIGHTERS)]
    RosterFull,
    #[error("a server keeps at most {} teams, so remove one first", roster::MAX_TEAMS)]
    TooManyTeams,
    #[error("only whoever recorded that result or a server manager can change it")]
    NotYourResult,
    #[error("those odds are no longer kept, so ask /odds again")]
    OldOdds,
    #[error("{}", roster::CLOSED)]
    Closed,
}
