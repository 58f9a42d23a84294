//! One SQLite file for each guild. Every call blocks, so none belongs on the async runtime.

mod battles;
mod drafts;
mod fighters;
mod kept;
mod predictions;
mod settings;
mod teams;
#[cfg(test)]
mod tests;
mod threads;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, ToSql, Transaction, TransactionBehavior};
use rusqlite_migration::{M, Migrations};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use battles::{BattleId, Headline, Listed};
pub use drafts::{FormKind, ReportId};
pub use predictions::{Prediction, PredictionId};
pub use teams::TeamId;
pub use threads::{ChannelId, MessageId, Queued, Thread};

use crate::roster::{self, RoleId, UserId};

/// Released steps are never edited: a change of the schema is a new step.
const MIGRATIONS: &[M] = &[M::up(include_str!("migrations/1.sql")), M::up(include_str!("migrations/2.sql"))];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GuildId(pub u64);

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot use the folder {}: {cause}", path.display())]
    Folder { path: PathBuf, cause: io::Error },
    #[error("the guild's database failed: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error("the guild's database cannot be brought up to date: {0}")]
    Migration(#[from] rusqlite_migration::Error),
    #[error(transparent)]
    Denied(#[from] Denial),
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
    SwitchedOff(crate::rules::Rules),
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

#[derive(Debug)]
pub struct Store {
    home: PathBuf,
    /// Guilds share these, so that two first uses of a file do not race to migrate it.
    locks: [Mutex<()>; 61],
}

/// One guild's data, inside a transaction.
pub struct Guild<'a>(Transaction<'a>);

impl Store {
    pub fn open(home: &Path) -> Result<Self, StoreError> {
        fs::create_dir_all(home).map_err(|cause| StoreError::Folder { path: home.into(), cause })?;
        Ok(Self { home: home.into(), locks: std::array::from_fn(|_| Mutex::default()) })
    }

    /// The guilds that have a file.
    pub fn guilds(&self) -> Result<Vec<GuildId>, StoreError> {
        let files = fs::read_dir(&self.home).map_err(|cause| StoreError::Folder { path: self.home.clone(), cause })?;
        let id = |file: fs::DirEntry| file.file_name().to_str()?.strip_suffix(".sqlite")?.parse().ok();
        Ok(files.flatten().filter_map(id).map(GuildId).collect())
    }

    /// Does all of `work` or, if it fails, none of it.
    pub fn with<T, E: From<StoreError>>(
        &self,
        guild: GuildId,
        work: impl FnOnce(&Guild) -> Result<T, E>,
    ) -> Result<T, E> {
        let lock = &self.locks[(guild.0 % self.locks.len() as u64) as usize];
        let _turn = lock.lock().unwrap_or_else(PoisonError::into_inner);
        let mut connection = self.connect(guild)?;
        let guild =
            Guild(connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(StoreError::from)?);
        let result = work(&guild)?;
        guild.0.commit().map_err(StoreError::from)?;
        Ok(result)
    }

    fn connect(&self, guild: GuildId) -> Result<Connection, StoreError> {
        let mut connection = Connection::open(self.home.join(format!("{}.sqlite", guild.0)))?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
        Ok(connection)
    }
}

impl Guild<'_> {
    fn rows<T>(
        &self,
        sql: &str,
        params: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
    }
}

/// A value that is stored as JSON text.
struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        serde_json::to_string(&self.0)
            .map(Into::into)
            .map_err(|why| rusqlite::Error::ToSqlConversionFailure(why.into()))
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_slice(value.as_bytes()?).map(Self).map_err(FromSqlError::other)
    }
}

/// SQLite's integers are signed, so an id is stored with the same bits.
macro_rules! stored_ids {
    ($($id:ident),*) => {$(
        impl ToSql for $id {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                Ok(self.0.cast_signed().into())
            }
        }

        impl FromSql for $id {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                Ok(Self(value.as_i64()?.cast_unsigned()))
            }
        }
    )*};
}

stored_ids!(UserId, ChannelId, MessageId, TeamId, BattleId, PredictionId, ReportId, RoleId);
