//! One SQLite file for each guild. Every call blocks, so none belongs on the async runtime.

mod battles;
mod drafts;
mod error;
mod fighters;
mod files;
mod forget;
mod kept;
mod migrations;
mod predictions;
mod settings;
mod teams;
#[cfg(test)]
mod tests;
mod threads;

use std::path::{Path, PathBuf};

pub use battles::{BattleId, Headline, Listed};
pub use drafts::{FormKind, ReportId};
pub use error::{Denial, StoreError};
pub use predictions::{Prediction, PredictionId};
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, ToSql, Transaction, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use teams::TeamId;
pub use threads::{ChannelId, MessageId, OutboxEntry, Thread};

use self::migrations::MIGRATIONS;
use crate::roster::{RoleId, UserId};

/// A Discord guild's id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GuildId(pub u64);

/// The folder of guild databases, with one SQLite file for each guild.
#[derive(Debug)]
pub struct Store {
    home: PathBuf,
}

/// One guild's data, inside a transaction.
pub struct Guild<'a>(Transaction<'a>);

impl Store {
    pub fn at(home: &Path) -> Self {
        Self { home: home.into() }
    }

    /// Does all of `work` or, if it fails, none of it. The file is open only meanwhile. It is for the caller to see
    /// that a guild's calls take turns: SQLite alone would fail one that had waited for five seconds.
    pub fn with<T, E: From<StoreError>>(
        &self,
        guild: GuildId,
        work: impl FnOnce(&Guild) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut connection = self.connect(guild)?;
        let guild =
            Guild(connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(StoreError::from)?);
        let result = work(&guild)?;
        guild.0.commit().map_err(StoreError::from)?;
        Ok(result)
    }

    fn connect(&self, guild: GuildId) -> Result<Connection, StoreError> {
        let mut connection = Connection::open(self.file(guild))?;
        MIGRATIONS.to_latest(&mut connection)?;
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
