//! A dice battle at one moment.

use itertools::Itertools;
use ringside_engine::{Outcome, Progress, Rolls, Seat};

use crate::Matchup;
use crate::content::Status;
use crate::event::{Fate, StatusOutcome};

const MAX_STATUSES: usize = 2;

/// A status that a fighter holds, with the turns that it has left.
#[derive(Debug, Clone, Copy)]
pub struct ActiveStatus {
    pub status: &'static Status,
    pub turns: u8,
    /// Whether the status was there as its bearer's turn began, so that this turn counts.
    pub(super) is_running: bool,
}

/// The part of a combatant that changes in a battle: its HP, its statuses and its fate.
#[derive(Debug, Clone)]
pub struct Fighter {
    /// HP can go below 0, which decides whether a Humakin dies.
    pub hp: i32,
    pub statuses: Vec<ActiveStatus>,
    /// The referee's own statuses, which are only labels, each with the turns that it has left.
    pub marks: Vec<(String, u8)>,
    pub fate: Option<Fate>,
}

impl Fighter {
    pub(super) fn bonus(&self, of: fn(&Status) -> i8) -> i16 {
        self.statuses.iter().map(|active| i16::from(of(active.status))).sum()
    }

    pub(super) fn landing(&self, status: &str) -> StatusOutcome {
        match self.statuses.len() {
            _ if self.statuses.iter().any(|active| active.status.name == status) => StatusOutcome::HasIt,
            MAX_STATUSES.. => StatusOutcome::HasTwo,
            _ => StatusOutcome::Lands,
        }
    }
}

/// A dice battle at one moment: its fighters, and whose turn it is.
#[derive(Debug, Clone)]
pub struct State {
    pub(super) rolls: Rolls,
    pub progress: Progress,
    pub outcome: Option<Outcome>,
    pub fighters: Vec<Fighter>,
    pub order: Vec<Seat>,
    /// The place in the order of whoever's turn it is.
    pub(super) place: usize,
}

impl State {
    pub(super) fn new(matchup: &Matchup, rolls: Rolls) -> Self {
        let fighters = matchup.combatants.iter().map(|combatant| Fighter {
            hp: combatant.start_hp.into(),
            statuses: Vec::new(),
            marks: Vec::new(),
            fate: None,
        });
        let progress = Progress { round: 0, turn: 0 };
        let order = matchup.seats().collect_vec();
        Self { rolls, progress, outcome: None, fighters: fighters.collect(), place: order.len(), order }
    }

    pub fn acting(&self) -> Option<Seat> {
        if self.outcome.is_some() {
            return None;
        }
        self.order.get(self.place).copied()
    }

    pub fn of(&self, seat: Seat) -> &Fighter {
        &self.fighters[seat.index()]
    }

    pub(super) fn roll_die(&mut self, [least, most]: [u8; 2]) -> u8 {
        least + self.rolls.below(usize::from(most - least) + 1) as u8
    }
}
