//! A finished battle's record as a file, which anybody can check by playing it again.

use ringside_engine::{Game, Outcome, Rules};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Hosted;
use crate::glossary::Glossary;
use crate::referee::{Battle, BattleSettings, Pace, Past, Phase, Record, Refusal, Replay, Time};
use crate::roster::UserId;
use crate::store::BattleId;
use crate::view::show::GameView;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Proof<R> {
    format: u32,
    /// What the thread showed at the start.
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
    #[error("the record is false: its seed does not have the hash that it claims")]
    Seal,
    #[error("the record is false: its entries or one of its inputs is refused, as {0}")]
    Input(#[from] Refusal),
    #[error("the record is false: its inputs lead to another fight than the one that it claims")]
    Result,
}

fn digest<G: Game>(past: &Past<G>) -> String {
    hex::encode(Sha256::digest(serde_json::to_vec(&past.events).expect("events are plain data")))
}

pub fn export<G: Game>(battle: &Battle<G>) -> Option<String> {
    let (past, record) = (battle.past().filter(|_| battle.settings.phase == Phase::Over)?, &battle.record);
    serde_json::to_string(&Proof {
        format: FORMAT,
        seal: record.dice.seal(),
        outcome: past.outcome,
        events: digest(past),
        record,
    })
    .ok()
}

pub fn rules(text: &str) -> Result<Rules, VerifyError> {
    #[derive(Deserialize)]
    struct Head {
        rules: Rules,
    }
    let proof: Proof<Head> = serde_json::from_str(text)?;
    if proof.format == FORMAT { Ok(proof.record.rules) } else { Err(VerifyError::Format(proof.format)) }
}

pub fn verify<G: GameView>(glossary: &Glossary, text: &str) -> Result<Hosted<G>, VerifyError> {
    let (content, proof) = (G::content_in(glossary), serde_json::from_str::<Proof<Record<G>>>(text)?);
    if proof.record.edition != G::edition(content) {
        return Err(VerifyError::Edition(proof.record.edition, G::edition(content)));
    }
    if proof.seal != proof.record.dice.seal() {
        return Err(VerifyError::Seal);
    }
    let replay = Replay::follow(content, &proof.record, Replay::check)?;
    if (replay.past.outcome, digest(&replay.past)) != (proof.outcome, proof.events) {
        return Err(VerifyError::Result);
    }
    let settings =
        BattleSettings { phase: Phase::Over, ..BattleSettings::new(UserId::KEYBOARD, Pace::Instant, None, Time(0)) };
    let mut battle = Battle::new(content, settings, proof.record);
    battle.replay = Some(replay);
    Ok(Hosted { id: BattleId(0), battle, told: Default::default(), pending: Vec::new() })
}
