//! What went with winning and with losing, counted over many fights: who acted first, who fell to whom and when, what
//! became of the turns, and what each skill did.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use itertools::Itertools;
use ringside_engine::{Collector, Side, Sink};

use super::event::{Event, Label, UnitId};
use super::setup::TEAM_SIZE;
use super::tally::UnitOwners;

/// Counts over many fights. All but the amounts are kept apart by the fights' winner.
#[derive(Debug, Default, PartialEq)]
pub struct Details {
    /// What a fighter's creatures do counts as its own.
    amounts: BTreeMap<(UnitId, Measure, Label), u128>,
    /// A fighter that is revived and falls again counts once.
    pub falls: BTreeMap<(Fall, Option<Side>), u32>,
    /// The fights in which each fighter had the first turn.
    pub openers: BTreeMap<(UnitId, Option<Side>), u32>,
    pub turns: BTreeMap<(UnitId, TurnKind, Option<Side>), u64>,
    /// The fights of each number of rounds.
    pub lengths: BTreeMap<(u16, Option<Side>), u32>,
    fight: CurrentFight,
}

/// What is summed for each fighter and skill.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Dealt,
    Taken,
    Healed,
    Shielded,
}

/// A fighter's fall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fall {
    pub unit: UnitId,
    pub round: u16,
    /// The fighter that hurt it last.
    pub by: Option<UnitId>,
    /// Whether nobody had fallen before in that fight.
    pub is_first: bool,
}

/// How free a fighter was in one of its turns.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum TurnKind {
    Free,
    Taunted,
    /// This status cost it the turn.
    Lost(Label),
}

/// What has been noted so far of the fight whose events are coming in.
#[derive(Debug, Default, PartialEq)]
struct CurrentFight {
    owners: UnitOwners,
    round: u16,
    last_attackers: [Option<UnitId>; 2 * TEAM_SIZE],
    falls: Vec<Fall>,
    turns: Vec<(UnitId, TurnKind)>,
}

/// The fights in which one fighter was the first to fall.
#[derive(Debug, PartialEq)]
pub struct FirstFall {
    pub fights: u32,
    pub mean_round: f64,
    /// Its side still won this share of those fights.
    pub side_wins: f64,
}

impl Details {
    /// Returns a fighter's skills with their amounts, the largest first. Damage taken goes by the skills that dealt it.
    pub fn skills(&self, fighter: UnitId, measure: Measure) -> impl Iterator<Item = (&str, u128)> {
        let own = self.amounts.iter().filter(move |&(key, &amount)| (key.0, key.1) == (fighter, measure) && amount > 0);
        own.map(|((.., skill), &amount)| (&**skill, amount)).sorted_by_key(|&(_, amount)| std::cmp::Reverse(amount))
    }

    pub fn first_fall(&self, fighter: UnitId, side: Side) -> Option<FirstFall> {
        let mut fights = 0;
        let mut rounds = 0.0;
        let mut wins = 0;
        for (&(fall, winner), &count) in
            self.falls.iter().filter(|((fall, _), _)| fall.is_first && fall.unit == fighter)
        {
            fights += count;
            rounds += f64::from(fall.round) * f64::from(count);
            wins += if winner == Some(side) { count } else { 0 };
        }
        let mean = |sum: f64| sum / f64::from(fights);
        (fights > 0).then(|| FirstFall { fights, mean_round: mean(rounds), side_wins: mean(wins.into()) })
    }

    fn credit(&mut self, unit: UnitId, measure: Measure, skill: &Label, amount: u64) {
        add(&mut self.amounts, [((self.fight.owners.fighter(unit), measure, skill.clone()), amount.into())]);
    }
}

fn add<K: Ord, V: Default + AddAssign>(sums: &mut BTreeMap<K, V>, more: impl IntoIterator<Item = (K, V)>) {
    for (key, value) in more {
        *sums.entry(key).or_default() += value;
    }
}

impl Collector<Event> for Details {
    fn merge(&mut self, other: Self) {
        add(&mut self.amounts, other.amounts);
        add(&mut self.falls, other.falls);
        add(&mut self.openers, other.openers);
        add(&mut self.turns, other.turns);
        add(&mut self.lengths, other.lengths);
    }
}

impl Sink<Event> for Details {
    fn emit(&mut self, event: &Event) {
        let fight = &mut self.fight;
        match *event {
            Event::Appear { unit, role, owner, .. } => fight.owners.note(unit, role, owner),
            Event::Round { round, .. } => fight.round = round,
            Event::Turn { unit, taunted } if fight.owners.is_fighter(unit) => {
                fight.turns.push((unit, if taunted { TurnKind::Taunted } else { TurnKind::Free }));
            }
            Event::Skip { unit, ref status } => {
                if let Some((_, kind)) = fight.turns.last_mut().filter(|(acting, _)| *acting == unit) {
                    *kind = TurnKind::Lost(status.clone());
                }
            }
            Event::Damage { by, to, ref skill, absorbed, lost, .. } if fight.owners.counts_losses_of(to) => {
                let amount = absorbed.saturating_add(lost);
                if fight.owners.is_fighter(to) {
                    fight.last_attackers[to.index()] = Some(fight.owners.fighter(by));
                    self.credit(to, Measure::Taken, skill, amount);
                }
                self.credit(by, Measure::Dealt, skill, amount);
            }
            Event::Heal { by, ref skill, amount, .. } => self.credit(by, Measure::Healed, skill, amount),
            Event::Shield { by, ref skill, amount, .. } => self.credit(by, Measure::Shielded, skill, amount),
            Event::Fall { unit }
                if fight.owners.is_fighter(unit) && fight.falls.iter().all(|fall| fall.unit != unit) =>
            {
                let by = fight.last_attackers[unit.index()];
                fight.falls.push(Fall { unit, round: fight.round, by, is_first: fight.falls.is_empty() });
            }
            Event::End(outcome) => {
                let (CurrentFight { falls, turns, .. }, winner) = (std::mem::take(fight), outcome.winner);
                add(&mut self.falls, falls.into_iter().map(|fall| ((fall, winner), 1)));
                add(&mut self.openers, turns.first().map(|&(unit, _)| ((unit, winner), 1)));
                add(&mut self.turns, turns.into_iter().map(|(unit, kind)| ((unit, kind, winner), 1)));
                add(&mut self.lengths, [((outcome.rounds, winner), 1)]);
            }
            _ => {}
        }
    }
}
