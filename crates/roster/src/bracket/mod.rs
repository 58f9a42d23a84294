//! A tournament's outlook: each team's chance to reach each round, or to finish in each place.

mod draw;
mod inline;
mod knockout;
mod league;
mod meetings;
mod pairings;
mod path;
mod saved;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use draw::{BracketDraw, DrawError, MAX_BYTES};
use itertools::Itertools;
pub use path::{Leg, Path};
use rayon::prelude::*;
use ringside_arena::content::Content;
use ringside_arena::estimate::Estimator;
use ringside_arena::setup::{Setup, SetupError, Switches};
use ringside_arena::worlds::Worlds;
use ringside_engine::odds::spread::{beyond_noise, mean, variance_of_mean};
use ringside_engine::odds::{Effort, Z};
use ringside_engine::{Caveat, FightNumber, Rolls, Seed};
use ringside_referee::Refusal;
pub use saved::SavedBracket;
use serde::{Deserialize, Serialize};

use self::meetings::{Chances, FIGHTS_IN_A_WORLD, PairResults};
use crate::forecast::FightError;
use crate::roster::Roster;

/// A knockout has at most this many places, as the game's Tournament does.
pub const MAX_TEAMS: usize = 256;
/// A round robin has to play every pair.
pub const MAX_LEAGUE_TEAMS: usize = 64;
/// The error of the figures is found by working them out again this many times, each time with the pairs' chances moved
/// by their standard errors.
const RESAMPLES: u32 = 24;
/// A team that is stronger than it looks is so in every round, which only the outlooks of single worlds show. Their mean
/// is noisy, so it counts for half, against the outlook from the pairs' mean chances, when there are this many worlds.
const HALF_TRUSTED_WORLDS: f64 = 100.0;

/// Whether a tournament is a knockout or a round robin.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Format {
    #[default]
    Knockout,
    RoundRobin,
}

/// One of a tournament's teams, as its place in the draw's list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Entrant(usize);

impl Entrant {
    pub fn index(self) -> usize {
        self.0
    }
}

/// All that a tournament's outlook is asked with, besides its pairings.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct BracketTerms {
    pub format: Format,
    pub switches: Switches,
    pub seed: Seed,
    pub fights: u32,
}

/// A draw with the switches, the seed and the estimator that its matches are simulated with.
pub struct Tournament {
    pub estimator: Estimator,
    pub draw: BracketDraw,
    pub switches: Switches,
    pub seed: Seed,
}

/// A tournament's forecast: each team's chance to reach each stage.
pub struct BracketForecast {
    pub tournament: Tournament,
    /// Each stage is given as how many teams are left: 4 is the semi-finals or the top four, and 1 is the title.
    pub stages: Vec<usize>,
    /// For each team, its chance of each stage.
    pub chances: Vec<Vec<f64>>,
    /// Each team's chance to win the match for third, in a knockout that has semi-finals.
    pub thirds: Option<Vec<f64>>,
    /// Each team's expected number of wins, which only a round robin has.
    pub mean_wins: Option<Vec<f64>>,
    /// Whether each entry of `chances` follows from the draw and the finished matches alone.
    pub is_certain: Vec<Vec<bool>>,
    /// The widest 95% margin of any chance, from the fights' luck and from all that is not known.
    pub margin: f64,
    pub caveats: Vec<Caveat>,
    pub played: u32,
    pub time_limit_hit: Option<Duration>,
}

impl Tournament {
    /// Reads pairings, and refuses at once all that can be refused without a fight.
    pub fn read(
        content: &'static Content,
        roster: &Roster,
        pairings: &str,
        terms: BracketTerms,
    ) -> Result<Self, Refusal> {
        let draw = BracketDraw::read(pairings, terms.format, terms.switches.rules, roster).map_err(Refusal::game)?;
        let tournament =
            Self { estimator: roster.estimator(content), draw, switches: terms.switches, seed: terms.seed };
        tournament.check()?;
        Ok(tournament)
    }

    /// Refuses at once a team that cannot be played, and gives the doubtful entries of all.
    pub fn check(&self) -> Result<Vec<Caveat>, FightError> {
        let mirrors: Vec<_> = self.draw.entrants().map(|team| self.worlds([team; 2])).try_collect()?;
        Ok(mirrors
            .iter()
            .flat_map(|mirror| mirror.central().caveats())
            .unique_by(|caveat| &caveat.name)
            .cloned()
            .collect())
    }

    pub fn project(self, effort: &Effort) -> Result<BracketForecast, FightError> {
        let draw = &self.draw;
        let mut meetings = PairResults::new(&self);
        let stages = match draw.format {
            Format::Knockout => knockout::play(draw, &mut meetings, effort)?,
            Format::RoundRobin => league::play(draw, &mut meetings, effort)?,
        };
        // No fight uses these random streams.
        let rolls = |sample| Rolls::new(self.seed, FightNumber(u32::MAX - sample));
        let outlook = |odds: &Chances, seasons: usize, rolls: Rolls| match draw.format {
            Format::Knockout => knockout::chances(draw, odds).concat(),
            Format::RoundRobin => league::chances(draw, odds, &stages, seasons, rolls).concat(),
        };
        let odds = meetings.chances();
        let seasons = league::seasons(draw);
        let resample = |sample| {
            let mut rolls = rolls(sample);
            outlook(&meetings.perturbed(&mut rolls), seasons, rolls)
        };
        let resamples: Vec<_> = (1..=RESAMPLES).into_par_iter().map(resample).collect();
        let in_fight = |fight| outlook(&meetings.results(fight, &odds), 1, rolls(RESAMPLES + 1 + fight as u32));
        let fights: Vec<_> = (0..FIGHTS_IN_A_WORLD * meetings.worlds()).into_par_iter().map(in_fight).collect();
        let figures = outlook(&odds, seasons, rolls(0)).into_iter().enumerate().map(|(at, chance)| {
            let column = |outlooks: &[Vec<f64>]| outlooks.iter().map(|outlook| outlook[at]).collect_vec();
            chance_and_margin(chance, &column(&resamples), &column(&fights))
        });
        let (chances, margins): (Vec<_>, Vec<_>) = figures.unzip();
        // A knockout's match for third comes after each team's stages.
        let columns = chances.len() / draw.teams.len();
        // A round robin's places are drawn by lot, and one that never comes up may still be possible.
        let is_exact = draw.format == Format::Knockout || league::is_over(draw);
        let is_certain =
            outlook(&meetings.even(), 1, rolls(0)).into_iter().map(|chance| is_exact && chance.fract() == 0.0);
        Ok(BracketForecast {
            margin: margins.into_iter().fold(0.0, f64::max),
            chances: chances.chunks(columns).map(|own| own[..stages.len()].to_vec()).collect(),
            thirds: (columns > stages.len()).then(|| chances.chunks(columns).map(|own| own[stages.len()]).collect()),
            is_certain: is_certain.collect_vec().chunks(columns).map(|own| own[..stages.len()].to_vec()).collect(),
            mean_wins: (draw.format == Format::RoundRobin).then(|| league::mean_wins(draw, &odds)),
            stages,
            caveats: self.check()?,
            played: effort.played(),
            time_limit_hit: effort.time_limit_hit(),
            tournament: self,
        })
    }

    fn worlds(&self, pair: [Entrant; 2]) -> Result<Worlds, SetupError> {
        let teams = pair.map(|team| self.draw.teams[team.0].clone());
        Worlds::new(&self.estimator, Setup { teams, switches: self.switches })
    }
}

/// Returns one chance and its 95% margin. `usual` is from the pairs' mean chances, `resamples` from those a little off,
/// and `fights` from the results of each fight of each world.
fn chance_and_margin(usual: f64, resamples: &[f64], fights: &[f64]) -> (f64, f64) {
    let luck = mean(&resamples.iter().map(|sample| (sample - usual) * (sample - usual)).collect_vec());
    if fights.is_empty() {
        return (usual, (Z * luck.sqrt()).min(1.0));
    }
    let worlds = fights.chunks(FIGHTS_IN_A_WORLD).map(mean).collect_vec();
    let joint = mean(&worlds);
    let trust = worlds.len() as f64 / (worlds.len() as f64 + HALF_TRUSTED_WORLDS);
    let chance = usual + trust * (joint - usual);
    let products = fights.chunks(FIGHTS_IN_A_WORLD).map(|world| world.iter().map(|own| own - joint).product());
    let variance = beyond_noise(&products.collect_vec()) + luck.max(trust * trust * variance_of_mean(&worlds));
    (chance, (Z * variance.sqrt()).min(chance.max(1.0 - chance)))
}

impl BracketForecast {
    /// Returns the places of the teams in the draw, with the likeliest winner first.
    pub fn ranking(&self) -> impl Iterator<Item = usize> {
        let strength = |team: usize| {
            self.mean_wins.iter().map(|wins| wins[team]).chain(self.chances[team].iter().rev().copied()).collect_vec()
        };
        (0..self.chances.len()).sorted_by(|&a, &b| strength(b).partial_cmp(&strength(a)).unwrap_or(a.cmp(&b)))
    }
}
