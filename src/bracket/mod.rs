//! A tournament's outlook: each team's chance to reach each round, or to finish in each place.

mod draw;
mod knockout;
mod league;
mod meetings;
mod pairings;
#[cfg(test)]
mod tests;

use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use draw::{Draw, MOST_BYTES, Mistake};

use self::meetings::{Chances, Meetings};
use crate::forecast::Unanswered;
use crate::odds::{Effort, Z};
use crate::rules::arena::Matchup;
use crate::rules::arena::content::Content;
use crate::rules::arena::setup::{Setup, SetupError, Switches};
use crate::rules::{Caveat, FightNumber, Rolls, Seed};

pub const MOST_TEAMS: usize = 64;
/// The error of the figures is found by working them out again this often, from chances that are off by their own.
const RESAMPLES: u32 = 24;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    Knockout,
    RoundRobin,
}

/// A place in a draw's list of teams.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entrant(usize);

pub struct Tournament {
    pub content: &'static Content,
    pub draw: Draw,
    pub switches: Switches,
    pub seed: Seed,
}

pub struct Outlook {
    pub tournament: Tournament,
    /// Each is how many teams are left: 4 is the semi-finals or the top four, and 1 is the title.
    pub stages: Vec<usize>,
    /// For each team, its chance of each stage.
    pub chances: Vec<Vec<f64>>,
    /// For each team in a round robin.
    pub mean_wins: Option<Vec<f64>>,
    /// The widest 95% margin of any chance.
    pub margin: f64,
    pub caveats: Vec<Caveat>,
    pub played: u32,
    pub hurry: Option<Duration>,
}

impl Tournament {
    /// Refuses at once a team that cannot be played, and gives the doubtful entries of all.
    pub fn check(&self) -> Result<Vec<Caveat>, SetupError> {
        let mirrors: Vec<_> = self.draw.entrants().map(|team| self.matchup([team; 2])).try_collect()?;
        Ok(mirrors.iter().flat_map(Matchup::caveats).unique_by(|caveat| &caveat.name).cloned().collect())
    }

    pub fn project(self, effort: &Effort) -> Result<Outlook, Unanswered> {
        let (draw, mut meetings) = (&self.draw, Meetings::new(&self));
        let stages = match draw.format {
            Format::Knockout => knockout::play(draw, &mut meetings, effort)?,
            Format::RoundRobin => league::play(draw, &mut meetings, effort)?,
        };
        // No fight has these streams.
        let lots = |sample| Rolls::new(self.seed, FightNumber(u32::MAX - sample));
        let outlook = |odds: &Chances, lots: Rolls| match draw.format {
            Format::Knockout => knockout::chances(draw, odds),
            Format::RoundRobin => league::chances(draw, odds, &stages, lots),
        };
        let odds = meetings.chances();
        let chances = outlook(&odds, lots(0));
        let resample = |sample| {
            let mut lots = lots(sample);
            outlook(&meetings.perturbed(&mut lots), lots).concat()
        };
        let samples: Vec<_> = (1..=RESAMPLES).into_par_iter().map(resample).collect();
        let variance = |(at, chance): (usize, f64)| {
            samples.iter().map(|sample| (sample[at] - chance).powi(2)).sum::<f64>() / f64::from(RESAMPLES)
        };
        Ok(Outlook {
            margin: Z * chances.concat().into_iter().enumerate().map(variance).fold(0.0, f64::max).sqrt(),
            mean_wins: (draw.format == Format::RoundRobin).then(|| league::mean_wins(draw, &odds)),
            stages,
            chances,
            caveats: self.check()?,
            played: effort.played(),
            hurry: effort.hurry(),
            tournament: self,
        })
    }

    fn matchup(&self, pair: [Entrant; 2]) -> Result<Matchup, SetupError> {
        let teams = pair.map(|team| self.draw.teams[team.0].clone());
        Matchup::new(self.content, Setup { teams, switches: self.switches })
    }
}

impl Outlook {
    /// The places of the teams in the draw, the likeliest winner first.
    pub fn ranking(&self) -> impl Iterator<Item = usize> {
        let strength = |team: usize| {
            self.mean_wins.iter().map(|wins| wins[team]).chain(self.chances[team].iter().rev().copied()).collect_vec()
        };
        (0..self.chances.len()).sorted_by(|&a, &b| strength(b).partial_cmp(&strength(a)).unwrap_or(a.cmp(&b)))
    }
}
