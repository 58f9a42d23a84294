//! How values go into SQLite and come out of it.

use std::io::Read;

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use rusqlite::ToSql;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{GuildTransaction, StoreError};

/// A value that is stored as JSON text.
pub struct Json<T>(pub T);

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

/// An id. SQLite's integers are signed, so it is stored with the same bits.
pub struct Id<T>(pub T);

impl<T> Id<T> {
    pub fn get(self) -> T {
        self.0
    }
}

impl<T: Copy + Into<u64>> ToSql for Id<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(self.0.into().cast_signed().into())
    }
}

impl<T: From<u64>> FromSql for Id<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Ok(Self(value.as_i64()?.cast_unsigned().into()))
    }
}

/// Bytes that are stored gzipped.
pub struct Gzip<T>(pub T);

impl<T: AsRef<[u8]>> ToSql for Gzip<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let mut bytes = Vec::new();
        let zipped = GzEncoder::new(self.0.as_ref(), Compression::fast()).read_to_end(&mut bytes);
        zipped.map_err(|why| rusqlite::Error::ToSqlConversionFailure(why.into()))?;
        Ok(bytes.into())
    }
}

impl FromSql for Gzip<Vec<u8>> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let mut bytes = Vec::new();
        GzDecoder::new(value.as_blob()?).read_to_end(&mut bytes).map_err(FromSqlError::other)?;
        Ok(Self(bytes))
    }
}

impl GuildTransaction<'_> {
    /// An id that this guild has never given out. It follows the clock, so that holds even after an old backup has been
    /// restored.
    pub(crate) fn next_id<T: From<u64>>(&self) -> Result<T, StoreError> {
        let sql = "UPDATE counters SET last_id = max(last_id + 1, CAST(unixepoch('subsec') * 1e6 AS INTEGER)) RETURNING last_id";
        Ok(self.0.prepare_cached(sql)?.query_one([], |row| row.get(0).map(Id::get))?)
    }

    pub(crate) fn rows<T>(
        &self,
        sql: &str,
        params: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
    }
}
