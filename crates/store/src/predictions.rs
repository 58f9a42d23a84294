//! The odds that were given, for their buttons and for real results to be held against.

use ringside_engine::stored::{Camp, Prediction};
use ringside_engine::{ChannelId, ItemId, PredictionId, UserId};
use rusqlite::{OptionalExtension, Params, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::sql::{Id, Json};
use crate::{GuildTransaction, StoreError};

/// The Watch and Details buttons under older odds than this many stop working.
const KEPT_QUESTIONS: u32 = 500;
/// Older odds than this many are forgotten. A result has its own copy.
const KEPT_PREDICTIONS: u32 = 10_000;

/// Who asked for some odds, and who was shown them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Asker {
    pub user: UserId,
    pub channel: ChannelId,
    /// For odds that only the asker has seen, the camp that their result would belong to.
    pub private_to: Option<Camp>,
}

/// Some odds as they were given.
#[derive(Debug, Clone, PartialEq)]
pub struct StoredPrediction {
    pub id: PredictionId,
    /// In Unix seconds.
    pub given_at: i64,
    pub asker: Asker,
    pub prediction: Prediction,
}

fn matchup([first, second]: &[Vec<ItemId>; 2]) -> Json<[&Vec<ItemId>; 2]> {
    Json([first.min(second), first.max(second)])
}

impl GuildTransaction<'_> {
    pub fn save_prediction(
        &self,
        Asker { user, channel, private_to }: Asker,
        prediction: &Prediction,
        question: &impl Serialize,
    ) -> Result<PredictionId, StoreError> {
        let id = self.next_id()?;
        self.0.execute(
            "INSERT INTO predictions VALUES (?1, unixepoch(), ?2, ?3, ?4, ?5, ?6, ?7)",
            params![
                Id(id),
                Id(user),
                Id(channel),
                Json(private_to),
                matchup(&prediction.fighters),
                Json(prediction),
                Json(question)
            ],
        )?;
        self.0.execute(
            "UPDATE predictions SET question = NULL
             WHERE id IN (SELECT id FROM predictions WHERE question NOTNULL ORDER BY id DESC LIMIT -1 OFFSET ?1)",
            [KEPT_QUESTIONS],
        )?;
        self.0.execute(
            "DELETE FROM predictions WHERE id IN (SELECT id FROM predictions ORDER BY id DESC LIMIT -1 OFFSET ?1)",
            [KEPT_PREDICTIONS],
        )?;
        Ok(id)
    }

    /// Notes that private odds have been posted to their channel.
    pub fn publish_prediction(&self, id: PredictionId) -> Result<(), StoreError> {
        self.0.execute("UPDATE predictions SET private_to = 'null' WHERE id = ?1", [Id(id)])?;
        Ok(())
    }

    pub fn question<Q: DeserializeOwned>(&self, id: PredictionId) -> Result<Option<Q>, StoreError> {
        let sql = "SELECT question FROM predictions WHERE id = ?1 AND question NOTNULL";
        Ok(self.0.query_one(sql, [Id(id)], |row| row.get(0)).optional()?.map(|Json(question)| question))
    }

    /// The newest come first.
    pub(crate) fn predictions(&self, filter: &str, params: impl Params) -> Result<Vec<StoredPrediction>, StoreError> {
        let columns = "id, given_at, asker, channel, private_to, body";
        self.rows(&format!("SELECT {columns} FROM predictions WHERE {filter} ORDER BY id DESC"), params, |row| {
            let (Id(id), given_at, Id(user), Id(channel), Json(private_to), Json(prediction)) = row.try_into()?;
            Ok(StoredPrediction { id, given_at, asker: Asker { user, channel, private_to }, prediction })
        })
    }

    pub fn prediction(&self, id: PredictionId) -> Result<Option<StoredPrediction>, StoreError> {
        Ok(self.predictions("id = ?1", [Id(id)])?.pop())
    }

    /// The odds between these fighters, whichever side was named first. The newest come first.
    pub fn predictions_between(&self, fighters: &[Vec<ItemId>; 2]) -> Result<Vec<StoredPrediction>, StoreError> {
        self.predictions("matchup = ?1", [matchup(fighters)])
    }
}
