//! What each fighter did, summed from the events of any number of fights.

use ringside_engine::{Collector, Sink};

use super::event::{Event, Role, UnitId};
use super::fight::MAX_UNITS;
use super::setup::TEAM_SIZE;

/// One fighter's totals over some fights.
/// They are whole numbers, so that the sums do not depend on the order of the fights.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Score {
    /// The fights that it ended on its feet.
    pub survived: u64,
    /// HP and shields taken off enemies, by it and by its summons and Fantomon.
    pub damage: u128,
    pub healing: u128,
}

/// Each unit's role, and the fighter that it scores for.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct UnitOwners([(Role, UnitId); MAX_UNITS]);

impl Default for UnitOwners {
    fn default() -> Self {
        Self([(Role::Fighter, UnitId(0)); MAX_UNITS])
    }
}

impl UnitOwners {
    pub fn note(&mut self, unit: UnitId, role: Role, owner: UnitId) {
        self.0[unit.place()] = (role, owner);
    }

    pub fn fighter(&self, unit: UnitId) -> UnitId {
        self.0[unit.place()].1
    }

    pub fn is_fighter(&self, unit: UnitId) -> bool {
        self.0[unit.place()].0 == Role::Fighter
    }

    /// A Clone's losses are counted where they end up.
    pub fn counts_losses_of(&self, unit: UnitId) -> bool {
        self.0[unit.place()].0 != Role::Clone
    }
}

/// A collector that sums each fighter's damage, healing and survival over any number of fights.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tally {
    scores: [Score; 2 * TEAM_SIZE],
    standing: [bool; 2 * TEAM_SIZE],
    owners: UnitOwners,
}

impl Tally {
    /// The scores are in the order of the teams' members, Team 1 first.
    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    fn score(&mut self, unit: UnitId) -> &mut Score {
        &mut self.scores[self.owners.fighter(unit).index() % (2 * TEAM_SIZE)]
    }

    fn set_standing(&mut self, unit: UnitId, standing: bool) {
        if self.owners.is_fighter(unit) {
            self.standing[unit.index()] = standing;
        }
    }
}

impl Collector<Event> for Tally {
    fn merge(&mut self, other: Self) {
        for (score, more) in self.scores.iter_mut().zip(other.scores) {
            score.survived += more.survived;
            score.damage += more.damage;
            score.healing += more.healing;
        }
    }
}

impl Sink<Event> for Tally {
    #[inline(always)]
    fn emit(&mut self, event: &Event) {
        match *event {
            Event::Appear { unit, role, owner, .. } => {
                self.owners.note(unit, role, owner);
                self.set_standing(unit, true);
            }
            Event::Damage { by, to, absorbed, lost, .. } if self.owners.counts_losses_of(to) => {
                self.score(by).damage += u128::from(absorbed) + u128::from(lost);
            }
            Event::Heal { by, amount, .. } => self.score(by).healing += u128::from(amount),
            Event::Fall { unit } => self.set_standing(unit, false),
            Event::Revive { unit, .. } | Event::Ruled { unit, .. } => self.set_standing(unit, true),
            Event::End(_) => {
                let Self { standing, .. } = std::mem::replace(self, Self { scores: self.scores, ..Self::default() });
                for (score, up) in self.scores.iter_mut().zip(standing) {
                    score.survived += u64::from(up);
                }
            }
            _ => {}
        }
    }
}

/// A collector that keeps each fight's length and scores, for their spread.
#[derive(Debug, Default)]
pub struct ScoresByFight {
    /// Each has the number of rounds, and the tally of that fight alone.
    pub fights: Vec<(u16, Tally)>,
    current: Tally,
}

impl Collector<Event> for ScoresByFight {
    fn merge(&mut self, other: Self) {
        self.fights.extend(other.fights);
    }
}

impl Sink<Event> for ScoresByFight {
    fn emit(&mut self, event: &Event) {
        self.current.emit(event);
        if let Event::End(outcome) = event {
            self.fights.push((outcome.rounds, std::mem::take(&mut self.current)));
        }
    }
}
