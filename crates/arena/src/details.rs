//! Why a side loses: damage by skill, who falls first and when, and how long the fights last.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use itertools::Itertools;
use ringside_engine::{Collector, Side, Sink};

use super::event::{Event, Label, UnitId};
use super::tally::UnitOwners;

/// Statistics over many fights that show why a side loses: damage by skill, first falls and fight lengths.
#[derive(Debug, Default, PartialEq)]
pub struct Details {
    /// What each fighter's skills took off enemies. Those of its creatures count as its own.
    damage: BTreeMap<(UnitId, Label), u128>,
    /// The fights in which each fighter fell first, by the round of its fall and the winner.
    first_falls: BTreeMap<(UnitId, u16, Option<Side>), u32>,
    /// The fights of each number of rounds, by their winner.
    pub lengths: BTreeMap<(u16, Option<Side>), u32>,
    fight: CurrentFight,
}

/// What has been noted so far of the fight whose events are coming in.
#[derive(Debug, Default, PartialEq)]
struct CurrentFight {
    owners: UnitOwners,
    round: u16,
    first_fall: Option<(UnitId, u16)>,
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
    /// Returns a fighter's skills with their damage, the most damaging first.
    pub fn skills(&self, fighter: UnitId) -> impl Iterator<Item = (&str, u128)> {
        let own = self.damage.iter().filter(move |&(&(unit, _), &damage)| unit == fighter && damage > 0);
        own.map(|((_, skill), &damage)| (&**skill, damage)).sorted_by_key(|&(_, damage)| std::cmp::Reverse(damage))
    }

    pub fn first_fall(&self, fighter: UnitId, side: Side) -> Option<FirstFall> {
        let mut fights = 0;
        let mut rounds = 0.0;
        let mut wins = 0;
        for (&(_, round, winner), &count) in self.first_falls.iter().filter(|(key, _)| key.0 == fighter) {
            fights += count;
            rounds += f64::from(round) * f64::from(count);
            wins += if winner == Some(side) { count } else { 0 };
        }
        let mean = |sum: f64| sum / f64::from(fights);
        (fights > 0).then(|| FirstFall { fights, mean_round: mean(rounds), side_wins: mean(wins.into()) })
    }
}

fn add<K: Ord, V: Default + AddAssign>(sums: &mut BTreeMap<K, V>, more: impl IntoIterator<Item = (K, V)>) {
    for (key, value) in more {
        *sums.entry(key).or_default() += value;
    }
}

impl Collector<Event> for Details {
    fn merge(&mut self, other: Self) {
        add(&mut self.damage, other.damage);
        add(&mut self.first_falls, other.first_falls);
        add(&mut self.lengths, other.lengths);
    }
}

impl Sink<Event> for Details {
    fn emit(&mut self, event: &Event) {
        let fight = &mut self.fight;
        match *event {
            Event::Appear { unit, role, owner, .. } => fight.owners.note(unit, role, owner),
            Event::Round { round, .. } => fight.round = round,
            Event::Damage { by, to, ref skill, absorbed, lost, .. } if fight.owners.counts_losses_of(to) => {
                let dealt = u128::from(absorbed) + u128::from(lost);
                add(&mut self.damage, [((fight.owners.fighter(by), skill.clone()), dealt)]);
            }
            Event::Fall { unit } if fight.owners.is_fighter(unit) => {
                fight.first_fall.get_or_insert((unit, fight.round));
            }
            Event::End(outcome) => {
                let fall = std::mem::take(fight).first_fall;
                add(&mut self.first_falls, fall.map(|(unit, round)| ((unit, round, outcome.winner), 1)));
                add(&mut self.lengths, [((outcome.rounds, outcome.winner), 1)]);
            }
            _ => {}
        }
    }
}
