//! How well the odds held in matches that were then played in the game.

pub mod battle_report;
pub mod check;
pub mod export;

use ringside_arena::setup::Setup;
use ringside_engine::stored::Prediction;
use ringside_engine::{ItemId, PredictionId, Side};
use serde::{Deserialize, Serialize};

use self::battle_report::BattleReport;

/// Each band of the favourite's chance begins at one of these values.
const BANDS: [f64; 3] = [0.5, 0.7, 0.9];

/// The body of a result's item: who won a match in the game, and the odds that had been given for it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RealResult {
    pub odds: PredictionId,
    /// When the odds were given, in Unix seconds.
    pub given_at: i64,
    pub prediction: Prediction,
    pub winner: Side,
    /// The sheets that the odds were for, unless those were no longer kept or one has been forgotten.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<Setup>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub report: Option<BattleReport>,
}

impl RealResult {
    /// The winner's fighters, and then the loser's.
    pub fn fighters(&self) -> [&Vec<ItemId>; 2] {
        [self.winner.index(), 1 - self.winner.index()].map(|side| &self.prediction.fighters[side])
    }
}

/// The chance that was given for one real match, and who won it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RealMatch {
    /// The chance that the first side was given.
    pub chance: f64,
    pub winner: Side,
}

/// How well the odds held over some real matches, from the favourite's point of view.
#[derive(Debug, Default, PartialEq)]
pub struct Calibration {
    pub matches: u32,
    pub won: u32,
    /// The wins that the odds led one to expect.
    pub expected: f64,
    /// The mean squared error of the chances. Always saying 50% gives 0.25.
    pub brier: f64,
}

impl RealMatch {
    pub fn of(result: &RealResult) -> Self {
        Self { chance: result.prediction.chance, winner: result.winner }
    }

    pub fn winners_chance(self) -> f64 {
        if self.winner == Side(0) { self.chance } else { 1.0 - self.chance }
    }

    pub fn is_upset(self) -> bool {
        self.winners_chance() < 0.5
    }

    fn favourites_chance(self) -> f64 {
        self.chance.max(1.0 - self.chance)
    }
}

impl Calibration {
    pub fn of(real_matches: impl IntoIterator<Item = RealMatch>) -> Self {
        let mut calibration = Self::default();
        for real_match in real_matches {
            calibration.matches += 1;
            calibration.won += u32::from(!real_match.is_upset());
            calibration.expected += real_match.favourites_chance();
            calibration.brier +=
                ((1.0 - real_match.winners_chance()).powi(2) - calibration.brier) / f64::from(calibration.matches);
        }
        calibration
    }

    /// Returns the bounds and the calibration of each band of the favourite's chance that has a match in it.
    pub fn by_band(real_matches: &[RealMatch]) -> impl Iterator<Item = ((f64, f64), Self)> {
        let band = |real_match: &RealMatch| BANDS.iter().rposition(|&from| from <= real_match.favourites_chance());
        let bands = (0..BANDS.len()).map(move |at| {
            let within = real_matches.iter().filter(|real_match| band(real_match) == Some(at));
            ((BANDS[at], BANDS.get(at + 1).copied().unwrap_or(1.0)), Self::of(within.copied()))
        });
        bands.filter(|(_, calibration)| calibration.matches > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_favourite_is_whichever_side_had_the_better_chance() {
        let real_matches = [(0.75, 0), (0.25, 0), (0.0, 1), (1.0, 0)]
            .map(|(chance, winner)| RealMatch { chance, winner: Side(winner) });
        // The errors are 1/4, 3/4, 0 and 0.
        let Calibration { matches, won, expected, brier } = Calibration::of(real_matches);
        assert_eq!((matches, won, expected, (brier * 64.0).round()), (4, 3, 3.5, 10.0));
        let bands: Vec<_> =
            Calibration::by_band(&real_matches).map(|(ends, band)| (ends, band.won, band.matches)).collect();
        assert_eq!(bands, [((0.7, 0.9), 1, 2), ((0.9, 1.0), 2, 2)]);
    }
}
