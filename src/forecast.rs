//! The odds of an arena match, and how far they hang on estimates.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::odds::{Effort, Halt, Odds, QUICK_FIGHTS};
use crate::rules::arena::content::Content;
use crate::rules::arena::event::Event;
use crate::rules::arena::setup::{Setup, SetupError};
use crate::rules::arena::stat::Stat;
use crate::rules::arena::tally::Tally;
use crate::rules::arena::{Matchup, Planner};
use crate::rules::{Collector, Seed, Side};

/// How much weaker and stronger an estimate is tried, in all four core stats.
pub const DOUBT: f64 = 0.1;

/// It gives the same answer whenever it is asked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub setup: Setup,
    pub seed: Seed,
    pub fights: u32,
}

pub struct Forecast {
    pub matchup: Matchup,
    pub odds: Odds<Tally>,
    pub swings: Vec<Swing>,
    /// The time limit, if it cut the fights short.
    pub hurry: Option<Duration>,
}

/// Why fights gave no answer.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Unanswered {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// The first side's share of wins if one side's estimates are off.
#[derive(Debug, Serialize)]
pub struct Swing {
    pub side: Side,
    pub fighters: Vec<String>,
    pub weaker: f64,
    pub stronger: f64,
}

impl Question {
    /// What its forecast takes.
    pub fn effort(&self, time: Option<Duration>) -> Effort {
        let doubted = Side::BOTH.into_iter().filter(|&side| !self.estimates(side).is_empty()).count() as u32;
        Effort::new(self.fights + 2 * doubted * self.fights.min(QUICK_FIGHTS), time)
    }

    pub fn forecast(&self, content: &'static Content, effort: &Effort) -> Result<Forecast, Unanswered> {
        self.forecast_by(Planner::Fast, content, effort)
    }

    pub fn forecast_by(
        &self,
        planner: Planner,
        content: &'static Content,
        effort: &Effort,
    ) -> Result<Forecast, Unanswered> {
        let matchup = Matchup::planned_by(planner, content, self.setup.clone())?;
        let swings = Side::BOTH.into_iter().filter_map(|side| self.swing(content, side, effort).transpose());
        Ok(Forecast {
            swings: swings.collect::<Result<_, _>>()?,
            odds: Odds::of(&matchup, self.seed, self.fights, effort)?,
            matchup,
            hurry: effort.hurry(),
        })
    }

    /// The same fights, with another collector listening.
    pub fn odds<C: Collector<Event>>(&self, content: &'static Content, effort: &Effort) -> Result<Odds<C>, Unanswered> {
        Ok(Odds::of(&Matchup::new(content, self.setup.clone())?, self.seed, self.fights, effort)?)
    }

    fn estimates(&self, side: Side) -> Vec<String> {
        let estimates = self.setup.fighters().filter(|(own, fighter)| *own == side && fighter.estimate.is_some());
        estimates.map(|(_, fighter)| fighter.name.clone()).collect()
    }

    fn swing(&self, content: &'static Content, side: Side, effort: &Effort) -> Result<Option<Swing>, Unanswered> {
        let fighters = self.estimates(side);
        if fighters.is_empty() {
            return Ok(None);
        }
        let share = |factor: f64| {
            let mut doubted = Self { fights: self.fights.min(QUICK_FIGHTS), ..self.clone() };
            let fighters = doubted.setup.teams[side.index()].members.iter_mut().map(|member| &mut member.fighter);
            for fighter in fighters.filter(|fighter| fighter.estimate.is_some()) {
                Stat::CORE.into_iter().for_each(|stat| fighter.sheet[stat].flat *= factor);
            }
            doubted.odds::<()>(content, effort).map(|odds| odds.share(Side(0)))
        };
        Ok(Some(Swing { side, fighters, weaker: share(1.0 - DOUBT)?, stronger: share(1.0 + DOUBT)? }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arena::details::{Details, FirstFall};
    use crate::rules::arena::event::UnitId;
    use crate::rules::arena::fighter::Estimate;
    use crate::rules::arena::tests::scenario::{UNIT, fight, fighter, stocked};

    #[test]
    fn an_estimate_is_also_played_a_tenth_weaker_and_a_tenth_stronger() {
        // The first hit is worth 100, and whoever is hit second falls.
        let mut rival = fighter("B", &["Poke"]).hp(95.0).spd(5_000.0);
        rival.fighter.estimate = Some(Estimate::default());
        let question = Question { setup: fight([fighter("A", &["Poke"]).hp(50.0)], [rival]), seed: Seed(0), fights: 3 };
        let Forecast { odds, swings, .. } = question.forecast(stocked(), &question.effort(None)).unwrap();
        let swings: Vec<_> = swings.iter().map(|swing| (swing.side, swing.weaker, swing.stronger)).collect();
        assert_eq!((odds.share(Side(0)), swings), (1.0, vec![(Side(1), 1.0, 0.0)]));
    }

    #[test]
    fn details_have_the_damage_by_skill_the_first_fall_and_the_length() {
        // Three turns make a round, and A has them all. B falls to the fourth hit and C to the seventh.
        let victims =
            [fighter("B", &[]).hp(350.0).asleep().at(11, 11), fighter("C", &[]).hp(250.0).asleep().at(13, 14)];
        let question =
            Question { setup: fight([fighter("A", &["Poke"]).at(11, 10)], victims), seed: Seed(0), fights: 2 };
        let details = question.odds::<Details>(stocked(), &question.effort(None)).unwrap().collected;
        let skills: Vec<_> = details.skills(UnitId(0)).map(|(skill, damage)| (skill, damage as f64 / UNIT)).collect();
        assert_eq!(skills, [("Poke", 2.0 * 600.0)]);
        let falls = [1, 2].map(|unit| details.first_fall(UnitId(unit), Side(1)));
        assert_eq!(falls, [Some(FirstFall { fights: 2, mean_round: 2.0, side_wins: 0.0 }), None]);
        assert_eq!(Vec::from_iter(details.lengths), [((3, Some(Side(0))), 2)]);
    }
}
