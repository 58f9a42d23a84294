//! The odds that were given, and the real results that captains record for them.

use itertools::Itertools;
use ringside_arena::setup::Team;
use ringside_engine::Side;
use ringside_engine::names::identity;
use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};

use super::{Denial, Guild, Json, StoreError};
use crate::forecast::Question;
use crate::hindsight::Trial;
use crate::roster::Caller;

/// The Watch and Details buttons under older odds than this many stop working.
const KEPT_QUESTIONS: u32 = 500;
/// Older odds than this many are forgotten, unless they have a result.
const KEPT_PREDICTIONS: u32 = 10_000;

/// The id of a stored prediction within its guild.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PredictionId(pub u64);

/// The odds that were given for a match, and its real winner once that has been recorded.
#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    pub id: PredictionId,
    /// In Unix seconds.
    pub given_at: i64,
    pub titles: [String; 2],
    /// The first side's.
    pub chance: f64,
    pub winner: Option<Side>,
}

impl Prediction {
    pub fn trial(&self) -> Option<Trial> {
        self.winner.map(|winner| Trial { chance: self.chance, winner })
    }
}

/// The same for any way of naming the same fighters.
fn key(team: &Team) -> String {
    team.members.iter().map(|member| identity(&member.fighter.name)).sorted().join("\n")
}

impl Guild<'_> {
    pub fn save_prediction(&self, question: &Question, chance: f64) -> Result<PredictionId, StoreError> {
        let teams = &question.setup.teams;
        let id = self.0.query_one(
            "INSERT INTO predictions (first, second, titles, chance, question) VALUES (?1, ?2, ?3, ?4, ?5) RETURNING id",
            params![key(&teams[0]), key(&teams[1]), Json(teams.each_ref().map(Team::title)), chance, Json(question)],
            |row| row.get(0),
        )?;
        let forget = "UPDATE predictions SET question = NULL WHERE question NOTNULL AND id <= ?1 - ?2";
        self.0.execute(forget, params![id, KEPT_QUESTIONS])?;
        self.0
            .execute("DELETE FROM predictions WHERE id = ?1 - ?2 AND winner ISNULL", params![id, KEPT_PREDICTIONS])?;
        Ok(id)
    }

    pub fn question(&self, id: PredictionId) -> Result<Question, StoreError> {
        let sql = "SELECT question FROM predictions WHERE id = ?1 AND question NOTNULL";
        let question = self.0.query_one(sql, [id], |row| row.get(0)).optional()?;
        Ok(question.map(|Json(question)| question).ok_or(Denial::OldOdds)?)
    }

    /// Newest first.
    fn predictions(&self, filter: &str, params: impl rusqlite::Params) -> Result<Vec<Prediction>, StoreError> {
        let sql =
            format!("SELECT id, given_at, titles, chance, winner FROM predictions WHERE {filter} ORDER BY id DESC");
        self.rows(&sql, params, |row| {
            let (id, given_at, Json(titles), chance, winner): (_, _, _, _, Option<u8>) = row.try_into()?;
            Ok(Prediction { id, given_at, titles, chance, winner: winner.map(Side) })
        })
    }

    pub fn prediction(&self, id: PredictionId) -> Result<Prediction, StoreError> {
        Ok(self.predictions("id = ?1", [id])?.pop().ok_or(Denial::OldOdds)?)
    }

    pub fn results(&self) -> Result<Vec<Prediction>, StoreError> {
        self.predictions("winner NOTNULL", [])
    }

    /// The last odds between these fighters, and the side that `winner` had in them. Those that name the
    /// same teams come first, since two teams can be builds of the same fighters.
    pub fn last_prediction(&self, winner: &Team, loser: &Team) -> Result<Option<(Prediction, Side)>, StoreError> {
        let mut found = Vec::new();
        for (side, teams) in [(Side(1), [loser, winner]), (Side(0), [winner, loser])] {
            for prediction in self.predictions("first = ?1 AND second = ?2", teams.map(key))? {
                let named =
                    teams.iter().zip(&prediction.titles).filter(|(team, title)| team.name.as_ref() == Some(title));
                found.push(((named.count(), prediction.id.0), (prediction, side)));
            }
        }
        Ok(found.into_iter().max_by_key(|&(order, _)| order).map(|(_, found)| found))
    }

    /// No winner takes the result back.
    pub fn record_result(&self, id: PredictionId, winner: Option<Side>, caller: Caller) -> Result<(), StoreError> {
        let recorder = self.0.query_one("SELECT recorded_by FROM predictions WHERE id = ?1", [id], |row| row.get(0));
        let recorder: Option<_> = recorder.optional()?.ok_or(Denial::OldOdds)?;
        if recorder.is_some() && !caller.may_change(recorder) {
            return Err(Denial::NotYourResult.into());
        }
        let sql = "UPDATE predictions SET winner = ?2, recorded_by = ?3 WHERE id = ?1";
        self.0.execute(sql, params![id, winner.map(|side| side.0), winner.map(|_| caller.id)])?;
        Ok(())
    }
}
