//! The fights that have been played between each two teams.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rayon::prelude::*;

use super::{Entrant, MOST_TEAMS, Tournament};
use crate::forecast::Unanswered;
use crate::odds::Effort;
use crate::rules::{FightNumber, Rolls, Ruleset, Side};

/// The team that comes first in the draw is first here.
pub type Pair = [Entrant; 2];

/// No pair needs more.
const MOST_FIGHTS: u32 = 10_000;

#[derive(Debug, Clone, Copy, Default)]
struct Series {
    fights: u32,
    /// The first team's: two for a win, and one for a draw.
    points: u32,
}

pub struct Meetings<'a> {
    tournament: &'a Tournament,
    series: BTreeMap<Pair, Series>,
}

/// For any two teams, the chance that the one beats the other.
pub struct Chances(Vec<[f64; MOST_TEAMS]>);

impl Chances {
    pub fn of(&self, [team, other]: Pair) -> f64 {
        self.0[team.0][other.0]
    }
}

impl<'a> Meetings<'a> {
    pub fn new(tournament: &'a Tournament) -> Self {
        Self { tournament, series: BTreeMap::new() }
    }

    /// Shares fights among pairs by their weights, with at least one each. A finished match needs none.
    pub fn play(&mut self, effort: &Effort, share: f64, mut pairs: Vec<(Pair, f64)>) -> Result<(), Unanswered> {
        let tournament = self.tournament;
        pairs.retain(|&(pair, weight)| weight > 0.0 && tournament.draw.winner(pair).is_none());
        let usual = pairs.iter().map(|(_, weight)| weight).sum::<f64>() / pairs.len() as f64;
        for wave in effort.waves(pairs.len(), effort.depth(share, pairs.len()).min(MOST_FIGHTS)) {
            let play = |&(pair, weight): &(Pair, f64)| {
                let Series { fights: first, points } = self.series.get(&pair).copied().unwrap_or_default();
                let fights = ((f64::from(wave.end - 1) * weight / usual) as u32 + 1).min(MOST_FIGHTS);
                // The first side acts first where speeds are equal, so the teams change sides with each fight.
                let matchups = [pair, [pair[1], pair[0]]].map(|pair| LazyLock::new(move || tournament.matchup(pair)));
                let score = |fight: u32| {
                    effort.spend()?;
                    let (side, rolls) = (Side(fight as u8 % 2), Rolls::new(tournament.seed, FightNumber(fight)));
                    let winner = matchups[side.index()].as_ref().map_err(Clone::clone)?.play(rolls, &mut ()).winner;
                    Ok(winner.map_or(1, |winner| 2 * u32::from(winner == side)))
                };
                let more = (first..fights).into_par_iter().map(score).sum::<Result<u32, Unanswered>>()?;
                Ok((pair, Series { fights, points: points + more }))
            };
            let played: Vec<_> = pairs.par_iter().map(play).collect::<Result<_, Unanswered>>()?;
            self.series.extend(played);
        }
        Ok(())
    }

    pub fn chances(&self) -> Chances {
        self.table(|share, _| share)
    }

    /// Each chance is one standard error up or down.
    pub fn perturbed(&self, lots: &mut Rolls) -> Chances {
        self.table(|share, fights| {
            let (smoothed, sign) = ((share * fights + 0.5) / (fights + 1.0), if lots.chance(0.5) { 1.0 } else { -1.0 });
            (share + sign * (smoothed * (1.0 - smoothed) / fights).sqrt()).clamp(0.0, 1.0)
        })
    }

    /// `read` makes a chance of a share of the points and a number of fights.
    fn table(&self, mut read: impl FnMut(f64, f64) -> f64) -> Chances {
        let draw = &self.tournament.draw;
        let measured = self.series.iter().map(|(&pair, series)| {
            (pair, read(f64::from(series.points) / f64::from(2 * series.fights), series.fights.into()))
        });
        let mut table = vec![[0.5; MOST_TEAMS]; draw.teams.len()];
        for ([team, other], chance) in measured.chain(draw.results.iter().map(|&result| (result, 1.0))) {
            (table[team.0][other.0], table[other.0][team.0]) = (chance, 1.0 - chance);
        }
        Chances(table)
    }
}
