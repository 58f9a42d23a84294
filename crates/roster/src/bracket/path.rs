//! One team's way through a tournament: whom it is likely to meet in each round, and its chance against each.

use itertools::Itertools;
use ringside_engine::odds::Effort;

use super::meetings::PairResults;
use super::{BracketForecast, Entrant, Format, knockout};
use crate::advice::MAX_OPPONENTS;
use crate::forecast::FightError;

/// A round lists this many opponents at most, and none that is less likely than this.
const MAX_LISTED: usize = 3;
const MIN_CHANCE: f64 = 0.02;
/// A round robin lists this many of the matches that are left.
const MAX_LEAGUE_MATCHES: usize = 16;

/// The rounds that a team may yet play.
pub struct Path {
    pub team: Entrant,
    pub legs: Vec<Leg>,
}

/// One round of a path.
pub struct Leg {
    /// How many teams the round is for, or `None` for the match for third and for a round robin.
    pub teams: Option<usize>,
    /// The chance to get to it.
    pub reach: f64,
    /// Each has the chance that it is the opponent, and the chance to beat it. The likeliest comes first.
    pub opponents: Vec<(Entrant, f64, f64)>,
}

impl BracketForecast {
    /// Plays a team against its likely opponents, with more fights than the whole bracket could give them.
    pub fn path(&self, team: Entrant, effort: &Effort) -> Result<Path, FightError> {
        let mut legs = self.legs(team);
        let pairs =
            legs.iter().flat_map(|leg| &leg.opponents).map(|&(other, ..)| ([team.min(other), team.max(other)], 1.0));
        let mut meetings = PairResults::new(&self.tournament);
        meetings.play(effort, 1.0, pairs.collect())?;
        let odds = meetings.chances();
        for (other, _, wins) in legs.iter_mut().flat_map(|leg| &mut leg.opponents) {
            *wins = odds.of([team, *other]);
        }
        Ok(Path { team, legs })
    }

    fn legs(&self, team: Entrant) -> Vec<Leg> {
        let draw = &self.tournament.draw;
        let is_out = self.is_certain[team.0].last() == Some(&true)
            && self.chances[team.0].last().is_some_and(|&title| title < 0.5);
        if draw.format == Format::RoundRobin || is_out {
            let open = draw
                .open_matches()
                .into_iter()
                .filter(|pair| pair.contains(&team))
                .flatten()
                .filter(|&other| other != team);
            let opponents = open.take(MAX_LEAGUE_MATCHES).map(|other| (other, 1.0, 0.0)).collect_vec();
            return Vec::from_iter((!opponents.is_empty()).then_some(Leg { teams: None, reach: 1.0, opponents }));
        }
        let leg = |round: u32| {
            let reach =
                |team: Entrant| (round as usize).checked_sub(1).map_or(1.0, |stage| self.chances[team.0][stage]);
            let halves =
                knockout::matches(draw, round).find(|halves| halves.iter().any(|half| half.contains(&team)))?;
            let others = halves.into_iter().filter(|half| !half.contains(&team)).flatten();
            let likely =
                others.filter(|&other| draw.winner([team, other]).is_none()).map(|other| (other, reach(other), 0.0));
            let likely = likely.sorted_by(|a, b| b.1.total_cmp(&a.1)).take(MAX_LISTED).enumerate();
            let opponents = likely
                .filter(|(place, other)| *place == 0 || other.1 >= MIN_CHANCE)
                .map(|(_, other)| other)
                .collect_vec();
            (!opponents.is_empty()).then(|| Leg {
                teams: Some(2 * self.stages[round as usize]),
                reach: reach(team),
                opponents,
            })
        };
        (0..knockout::rounds(draw)).filter_map(leg).collect()
    }
}

impl Path {
    /// The teams that it is likeliest to meet, as many as advice takes.
    pub fn field(&self) -> Vec<Entrant> {
        let meetings = self
            .legs
            .iter()
            .flat_map(|leg| leg.opponents.iter().map(|&(other, chance, _)| (other, leg.reach * chance)));
        let likeliest = meetings.sorted_by(|a, b| b.1.total_cmp(&a.1)).take(MAX_OPPONENTS).enumerate();
        likeliest
            .filter(|&(place, (_, chance))| place == 0 || chance >= MIN_CHANCE)
            .map(|(_, (other, _))| other)
            .collect()
    }
}
