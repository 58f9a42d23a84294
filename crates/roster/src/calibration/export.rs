//! Real results with their sheets, under no names, as a file that `ringside check` plays again.

use std::collections::HashMap;

use ringside_arena::fighter::{Fighter, Listing};
use ringside_arena::setup::Setup;
use ringside_engine::Side;
use serde::{Deserialize, Serialize};

use super::RealResult;
use super::battle_report::BattleReport;

const VERSION: u32 = 1;
/// A file has at most this many results and bytes. The bytes are within what Discord takes.
pub const MAX_RESULTS: usize = 2_000;
pub const MAX_BYTES: usize = 9_000_000;

/// The contents of the file.
#[derive(Serialize, Deserialize)]
pub struct ResultsFile {
    version: u32,
    pub results: Vec<ExportedResult>,
}

/// One real match.
#[derive(Serialize, Deserialize)]
pub struct ExportedResult {
    pub winner: Side,
    /// The chance that the first side was given, and the edition of the rules that gave it.
    pub chance: f64,
    pub edition: String,
    pub report: Option<BattleReport>,
    pub setup: Setup,
}

/// Why a file of results is refused.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("a file has at most {MAX_RESULTS} results and {} MB", MAX_BYTES / 1_000_000)]
    TooLong,
    #[error("that is not a file from /result export: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("that file is from a later version of Ringside")]
    Newer,
    #[error("the file has no results")]
    Empty,
    #[error("result {0} needs a winner of 0 or 1, and a chance from 0 to 1")]
    Outcome(usize),
}

/// Each sheet of a setup, with those that were edited also as they were pasted.
fn sheets(setup: &mut Setup) -> impl Iterator<Item = &mut Fighter> {
    let members = setup.teams.iter_mut().flat_map(|team| &mut team.members);
    members.flat_map(|member| [&mut member.fighter].into_iter().chain(member.before_edits.as_deref_mut()))
}

/// Returns a setup that names nobody but its own fighters, so that a result need not be found when a model is forgotten.
pub fn without_models(mut setup: Setup) -> Setup {
    for like in sheets(&mut setup).filter_map(|sheet| sheet.unseen.like.as_mut()) {
        "another fighter".clone_into(like);
    }
    setup
}

impl ResultsFile {
    /// Takes the results that have their sheets, in order, for as long as there is room. A fighter has one number
    /// throughout.
    pub fn new(results: impl IntoIterator<Item = RealResult>) -> Self {
        let mut numbers = HashMap::new();
        let mut bytes = 0;
        let anonymous = results.into_iter().filter_map(|RealResult { prediction, winner, setup, report, .. }| {
            let mut setup = without_models(setup?);
            for sheet in sheets(&mut setup) {
                let next = numbers.len() + 1;
                let name = if sheet.id.is_some() { String::new() } else { sheet.name.clone() };
                sheet.name = format!("Fighter {}", numbers.entry((sheet.id.take(), name)).or_insert(next));
                sheet.listing = Listing { rating: sheet.listing.rating, ..Listing::default() };
                sheet.owned.clear();
            }
            for team in &mut setup.teams {
                team.name = None;
            }
            Some(ExportedResult { winner, chance: prediction.chance, edition: prediction.edition, report, setup })
        });
        let fits = |result: &ExportedResult| {
            bytes += serde_json::to_vec(result).map_or(0, |json| json.len() + 1);
            bytes < MAX_BYTES - 100
        };
        Self { version: VERSION, results: anonymous.take(MAX_RESULTS).take_while(fits).collect() }
    }

    pub fn read(text: &str) -> Result<Self, FileError> {
        if text.len() > MAX_BYTES {
            return Err(FileError::TooLong);
        }
        let file: Self = serde_json::from_str(text)?;
        let is_broken =
            |result: &ExportedResult| !Side::BOTH.contains(&result.winner) || !(0.0..=1.0).contains(&result.chance);
        match (file.results.len(), file.results.iter().position(is_broken)) {
            _ if file.version > VERSION => Err(FileError::Newer),
            (0, _) => Err(FileError::Empty),
            (count, _) if count > MAX_RESULTS => Err(FileError::TooLong),
            (_, Some(place)) => Err(FileError::Outcome(place + 1)),
            _ => Ok(file),
        }
    }
}
