//! The fights that have been played between each two teams.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rayon::prelude::*;
use ringside_arena::setup::Team;
use ringside_engine::odds::Effort;
use ringside_engine::odds::spread::mean;
use ringside_engine::{BattleSeed, FightNumber, Rolls, Side};

use super::{Entrant, Format, MAX_TEAMS, Tournament};
use crate::forecast::FightError;

/// Two teams of a tournament. In a pair that is simulated, the team that comes first in the draw is first.
pub type Pair = [Entrant; 2];

/// No pair of teams needs more fights than this.
const MAX_FIGHTS: u32 = 10_000;

/// A pair that is too unlikely to be played goes by its ratings. These are the slopes, of the log odds in the logarithm
/// of the ratings' ratio, among which the one that fits the played pairs best is taken.
const SLOPES: [f64; 10] = [0.0, 1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 14.0, 20.0, 30.0];

/// A pair plays two fights in each world, one from each side of the board.
pub const FIGHTS_IN_A_WORLD: usize = 2;

/// What the first team took from each fight: 1 for a win, and a half for a draw.
type Series = Vec<f64>;

/// The fights that have been simulated between each two teams of a tournament.
pub struct PairResults<'a> {
    tournament: &'a Tournament,
    series: BTreeMap<Pair, Series>,
    /// How many fights the likely pairs have had, in the round in which that is fewest.
    depth: Option<usize>,
    /// The logarithm of each team's total rating.
    strengths: Vec<f64>,
}

/// For any two teams, the chance that the one beats the other.
pub struct Chances(Vec<Vec<f64>>);

impl Chances {
    pub fn of(&self, [team, other]: Pair) -> f64 {
        self.0[team.0][other.0]
    }

    fn set(&mut self, [team, other]: Pair, chance: f64) {
        self.0[team.0][other.0] = chance;
        self.0[other.0][team.0] = 1.0 - chance;
    }
}

impl<'a> PairResults<'a> {
    pub fn new(tournament: &'a Tournament) -> Self {
        let content = tournament.estimator.content;
        let rating = |team: &Team| team.members.iter().map(|member| content.rating(&member.fighter)).sum::<f64>();
        let strengths = tournament.draw.teams.iter().map(|team| rating(team).max(1.0).ln()).collect();
        Self { tournament, series: BTreeMap::new(), depth: None, strengths }
    }

    /// Shares fights among pairs by their weights, with at least one each. A finished match needs none. If there are too
    /// few fights for all of a knockout's pairs, the likeliest get them.
    pub fn play(&mut self, effort: &Effort, share: f64, mut pairs: Vec<(Pair, f64)>) -> Result<(), FightError> {
        let tournament = self.tournament;
        pairs.retain(|&(pair, weight)| weight > 0.0 && tournament.draw.winner(pair).is_none());
        let room = (effort.depth(share, FIGHTS_IN_A_WORLD) as usize).max(tournament.draw.teams.len());
        if tournament.draw.format == Format::Knockout && pairs.len() > room {
            pairs.sort_by(|a, b| b.1.total_cmp(&a.1));
            pairs.truncate(room);
        }
        let usual = pairs.iter().map(|(_, weight)| weight).sum::<f64>() / pairs.len() as f64;
        for wave in effort.waves(pairs.len(), effort.depth(share, pairs.len()).min(MAX_FIGHTS)) {
            let play = |&(pair, weight): &(Pair, f64)| {
                let first = self.series.get(&pair).map_or(0, Vec::len) as u32;
                let fights = ((f64::from(wave.end - 1) * weight / usual) as u32 + 1).min(MAX_FIGHTS);
                let sides = [pair, [pair[1], pair[0]]].map(|pair| LazyLock::new(move || tournament.worlds(pair)));
                let score = |fight: u32| {
                    effort.spend()?;
                    let world = fight / FIGHTS_IN_A_WORLD as u32;
                    let side = Side(fight as u8 % 2);
                    // A fighter is the same in one world whomever it meets, but each pair has luck of its own.
                    let stream = (pair[0].0 * MAX_TEAMS + pair[1].0) as u32 * MAX_FIGHTS + fight;
                    let worlds = sides[side.index()].as_ref().map_err(Clone::clone)?;
                    let seed = tournament.seed;
                    let outcome = worlds.outcome(
                        BattleSeed::Open(seed, FightNumber::first_of_world(world)),
                        Rolls::new(seed, FightNumber(stream)),
                    );
                    Ok(outcome.winner.map_or(0.5, |winner| f64::from(winner == side)))
                };
                Ok((pair, (first..fights).into_par_iter().map(score).collect::<Result<Series, FightError>>()?))
            };
            let played: Vec<_> = pairs.par_iter().map(play).collect::<Result<_, FightError>>()?;
            for (pair, more) in played {
                self.series.entry(pair).or_default().extend(more);
            }
        }
        let lengths = || pairs.iter().filter_map(|(pair, _)| self.series.get(pair)).map(Vec::len);
        let depth = lengths().map(|length| length * length).sum::<usize>().checked_div(lengths().sum());
        self.depth = self.depth.into_iter().chain(depth).min();
        Ok(())
    }

    pub fn chances(&self) -> Chances {
        self.table(self.slope(), mean)
    }

    /// Returns chances in which every match that is yet to be played is even.
    pub fn even(&self) -> Chances {
        self.table(0.0, |_| 0.5)
    }

    /// Counts the worlds in which most of the matches that matter have been played.
    pub fn worlds(&self) -> usize {
        self.depth.unwrap_or(0) / FIGHTS_IN_A_WORLD
    }

    /// Returns each pair's result in one of its fights, or its chance in `usual` if it did not get that far.
    pub fn results(&self, fight: usize, usual: &Chances) -> Chances {
        let mut table = Chances(usual.0.clone());
        for (&pair, series) in &self.series {
            if let Some(&result) = series.get(fight) {
                table.set(pair, result);
            }
        }
        table
    }

    /// Returns the chances with each moved one standard error up or down at random.
    pub fn perturbed(&self, rolls: &mut Rolls) -> Chances {
        self.table(self.slope(), |series| {
            let share = mean(series);
            let fights = series.len() as f64;
            let smoothed = (share * fights + 0.5) / (fights + 1.0);
            let sign = if rolls.chance(0.5) { 1.0 } else { -1.0 };
            (share + sign * (smoothed * (1.0 - smoothed) / fights).sqrt()).clamp(0.0, 1.0)
        })
    }

    fn by_rating(&self, slope: f64, [team, other]: Pair) -> f64 {
        1.0 / (1.0 + (slope * (self.strengths[other.0] - self.strengths[team.0])).exp())
    }

    fn slope(&self) -> f64 {
        let error = |slope: f64| {
            self.series.iter().map(|(&pair, series)| (mean(series) - self.by_rating(slope, pair)).powi(2)).sum::<f64>()
        };
        SLOPES
            .map(|slope| (error(slope), slope))
            .into_iter()
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(0.0, |(_, slope)| slope)
    }

    /// Builds the table of chances. `read` turns the results of one pair's fights into a chance.
    fn table(&self, slope: f64, mut read: impl FnMut(&[f64]) -> f64) -> Chances {
        let draw = &self.tournament.draw;
        let row = |team| draw.entrants().map(|other| self.by_rating(slope, [team, other])).collect();
        let mut table = Chances(draw.entrants().map(row).collect());
        for (&pair, series) in &self.series {
            table.set(pair, read(series));
        }
        for &result in &draw.results {
            table.set(result, 1.0);
        }
        table
    }
}
