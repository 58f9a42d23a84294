//! The odds that were given, and the real results that captains record for them.

use ringside_engine::stored::{NewPrediction, Prediction};
use ringside_engine::{PredictionId, Side, UserId};
use rusqlite::{OptionalExtension, params};
use serde::de::DeserializeOwned;

use crate::sql::{Id, Json};
use crate::{GuildTransaction, StoreError};

/// The Watch and Details buttons under older odds than this many stop working.
const KEPT_QUESTIONS: u32 = 500;
/// Older odds than this many are forgotten, unless they have a result.
const KEPT_PREDICTIONS: u32 = 10_000;

impl GuildTransaction<'_> {
    pub fn save_prediction(&self, prediction: &NewPrediction) -> Result<PredictionId, StoreError> {
        let NewPrediction { keys: [first, second], titles, chance, question } = prediction;
        let id: Id<PredictionId> = self.0.query_one(
            "INSERT INTO predictions (first, second, titles, chance, question) VALUES (?1, ?2, ?3, ?4, ?5) RETURNING id",
            params![first, second, Json(titles), chance, Json(question)],
            |row| row.get(0),
        )?;
        let forget = "UPDATE predictions SET question = NULL WHERE question NOTNULL AND id <= ?1 - ?2";
        self.0.execute(forget, params![id, KEPT_QUESTIONS])?;
        self.0
            .execute("DELETE FROM predictions WHERE id = ?1 - ?2 AND winner ISNULL", params![id, KEPT_PREDICTIONS])?;
        Ok(id.get())
    }

    pub fn question<Q: DeserializeOwned>(&self, id: PredictionId) -> Result<Option<Q>, StoreError> {
        let sql = "SELECT question FROM predictions WHERE id = ?1 AND question NOTNULL";
        Ok(self.0.query_one(sql, [Id(id)], |row| row.get(0)).optional()?.map(|Json(question)| question))
    }

    /// The newest come first.
    fn predictions(&self, filter: &str, params: impl rusqlite::Params) -> Result<Vec<Prediction>, StoreError> {
        let columns = "id, given_at, titles, chance, winner, recorded_by";
        self.rows(&format!("SELECT {columns} FROM predictions WHERE {filter} ORDER BY id DESC"), params, |row| {
            let (Id(id), given_at, Json(titles), chance, winner, recorded_by) = row.try_into()?;
            let (winner, recorded_by) = (Option::map(winner, Side), Option::map(recorded_by, Id::get));
            Ok(Prediction { id, given_at, titles, chance, winner, recorded_by })
        })
    }

    pub fn prediction(&self, id: PredictionId) -> Result<Option<Prediction>, StoreError> {
        Ok(self.predictions("id = ?1", [Id(id)])?.pop())
    }

    /// The predictions that have a result, newest first.
    pub fn results(&self) -> Result<Vec<Prediction>, StoreError> {
        self.predictions("winner NOTNULL", [])
    }

    /// The predictions whose sides have these keys, in this order.
    pub fn predictions_between(&self, keys: [String; 2]) -> Result<Vec<Prediction>, StoreError> {
        self.predictions("first = ?1 AND second = ?2", keys)
    }

    /// Sets the winner and who recorded that, or takes both back.
    pub fn set_result(&self, id: PredictionId, result: Option<(Side, UserId)>) -> Result<(), StoreError> {
        let (winner, recorder) = result.map(|(winner, recorder)| (winner.0, Id(recorder))).unzip();
        self.0.execute(
            "UPDATE predictions SET winner = ?2, recorded_by = ?3 WHERE id = ?1",
            params![Id(id), winner, recorder],
        )?;
        Ok(())
    }
}
