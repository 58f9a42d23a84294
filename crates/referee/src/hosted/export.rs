//! A finished battle's record as a file, which anybody can check by playing it again.

use ringside_engine::{BattleId, Outcome, RulesId};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Hosted;
use crate::Refusal;
use crate::battle::{Battle, BattleSettings, Phase, PlayedEvents, Record, Replay};
use crate::plugin::{Game, Plugin};

const FORMAT: u32 = 1;

/// A record with what it claims to lead to.
#[derive(Serialize, Deserialize)]
struct RecordFile<R> {
    format: u32,
    /// This is the hash of the seed that the thread showed at the start.
    seal: Option<String>,
    outcome: Option<Outcome>,
    /// The SHA-256 of the events as JSON.
    events: String,
    record: R,
}

/// Why a battle's record file fails its check.
#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    #[error("this is not a battle's record: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("the record has format {0}, which is from a later version of Ringside")]
    Format(u32),
    #[error("the record cannot be verified here: it was made with engine and content {0}, and this is {1}")]
    Edition(String, String),
    #[error("the record cannot be verified, since the rules were updated in the middle of its battle")]
    CarriedOver,
    #[error("the record cannot be verified here: {0}")]
    Rules(Refusal),
    #[error("the record is false: its seed does not have the hash that it claims")]
    Seal,
    #[error("the record is false: its entries or one of its inputs is refused, as {0}")]
    Input(#[from] Refusal),
    #[error("the record is false: its inputs lead to another fight than the one that it claims")]
    Result,
}

fn digest<G: Game>(past: &PlayedEvents<G>) -> String {
    hex::encode(Sha256::digest(serde_json::to_vec(&past.events).expect("events are plain data")))
}

pub fn export<G: Game>(battle: &Battle<G>) -> Option<String> {
    if battle.settings.phase != Phase::Over || battle.is_redacted() {
        return None;
    }
    let past = battle.past()?;
    let record = &battle.record;
    serde_json::to_string(&RecordFile {
        format: FORMAT,
        seal: record.dice.seal(),
        outcome: past.outcome,
        events: digest(past),
        record,
    })
    .ok()
}

/// The part of a record that reads the same under every edition.
#[derive(Deserialize)]
struct Head {
    rules: RulesId,
    edition: String,
}

fn head(text: &str) -> Result<Head, VerifyError> {
    let file: RecordFile<Head> = serde_json::from_str(text)?;
    if file.format == FORMAT { Ok(file.record) } else { Err(VerifyError::Format(file.format)) }
}

pub fn rules_of_record(text: &str) -> Result<RulesId, VerifyError> {
    Ok(head(text)?.rules)
}

impl<G: Plugin> Hosted<G> {
    /// A record of another edition is tried too, since most changes leave most battles as they were.
    pub fn verify(content: &'static G::Content, text: &str) -> Result<Self, VerifyError> {
        let (edition, own) = (head(text)?.edition, G::edition(content));
        match Self::play_again(content, text) {
            Err(VerifyError::Unreadable(_) | VerifyError::Input(_) | VerifyError::Result) if edition != own => {
                Err(VerifyError::Edition(edition, own))
            }
            verdict => verdict,
        }
    }

    fn play_again(content: &'static G::Content, text: &str) -> Result<Self, VerifyError> {
        let file: RecordFile<Record<G>> = serde_json::from_str(text)?;
        if file.record.carryover.is_some() {
            return Err(VerifyError::CarriedOver);
        }
        if file.seal != file.record.dice.seal() {
            return Err(VerifyError::Seal);
        }
        let replay = Replay::start(content, &file.record)?.follow(&file.record, Replay::check)?;
        if (replay.past.outcome, digest(&replay.past)) != (file.outcome, file.events) {
            return Err(VerifyError::Result);
        }
        let settings = BattleSettings { phase: Phase::Over, ..BattleSettings::untimed() };
        let mut battle = Battle::new(content, settings, file.record);
        battle.replay = Some(replay);
        Ok(Self::new(BattleId(0), battle, Default::default()))
    }
}
