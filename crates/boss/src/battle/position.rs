//! A boss battle at a choice, with the names that its indices stand for, so that it can go on under later content.

use itertools::Itertools;
use ringside_engine::Restored;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::{Battle, State, Unit};
use crate::Matchup;

/// A boss battle in the form in which it is stored.
#[derive(Debug, Serialize, Deserialize)]
pub struct Position {
    state: State,
    names: Names,
    /// The hash of the content that the units' figures were worked out with.
    content: String,
}

/// What each of a state's indices stands for.
#[derive(Debug, Serialize, Deserialize)]
struct Names {
    statuses: Vec<String>,
    gauges: Vec<String>,
    callcards: Vec<String>,
    /// Each kit's name, and those of its skills.
    kits: Vec<(String, Vec<String>)>,
}

impl Names {
    fn of(matchup @ Matchup { content, kits, .. }: &Matchup) -> Self {
        let kits = kits.iter().map(|kit| (kit.name.clone(), kit.skills.iter().map(|own| own.name.clone()).collect()));
        Self {
            statuses: matchup.statuses().map(|status| status.name.clone()).collect(),
            gauges: content.gauges.iter().map(|gauge| gauge.name.clone()).collect(),
            callcards: content.callcards.iter().map(|card| card.name.clone()).collect(),
            kits: kits.collect(),
        }
    }
}

/// Moves a state's indices from the content that it was played with to today's.
struct Renumbering<'a> {
    matchup: &'a Matchup,
    old: Names,
    new: Names,
    missing: Vec<String>,
}

/// Changes an index to the new one of the same name. Returns false, and notes the name, if there is none.
fn renumber(index: &mut usize, old: &[String], new: &[String], missing: &mut Vec<String>) -> bool {
    let Some(name) = old.get(*index) else { return false };
    let found = new.iter().position(|own| own == name);
    match found {
        Some(place) => *index = place,
        None => missing.push(name.clone()),
    }
    found.is_some()
}

impl Position {
    pub fn of(matchup: &Matchup, state: &State) -> Self {
        Self { state: state.clone(), names: Names::of(matchup), content: matchup.content.hash.clone() }
    }

    /// Returns `None` if the content lacks a kind of foe that is in the battle, or the skill that is being used.
    pub fn restore(self, matchup: &Matchup) -> Option<Restored<State>> {
        let Self { mut state, names, content } = self;
        let mut renumbering = Renumbering { matchup, old: names, new: Names::of(matchup), missing: Vec::new() };
        let old_kits = state.units.iter().map(|unit| unit.kit).collect_vec();
        for unit in &mut state.units {
            renumbering.unit(unit)?;
        }
        if let Some(action) = &mut state.action {
            renumbering.action(action, old_kits[action.chosen.unit.index()])?;
        }
        if let Some(turn) = &mut state.turn {
            let kit = old_kits[turn.unit.index()];
            turn.spent = turn.spent.iter().filter_map(|&skill| renumbering.skill(kit, skill)).collect();
            turn.loans.retain_mut(|(gauge, ..)| renumbering.gauge(&mut gauge.0));
        }
        if content != matchup.content.hash {
            for unit in state.ids() {
                Battle::new(matchup, &mut state, &mut ()).refresh_profile(unit);
            }
        }
        Some(Restored { state, missing: renumbering.missing.into_iter().unique().collect() })
    }
}

impl Renumbering<'_> {
    fn gauge(&mut self, index: &mut usize) -> bool {
        renumber(index, &self.old.gauges, &self.new.gauges, &mut self.missing)
    }

    /// The heroes who started and the boss keep their places, which come from the entries.
    fn kit(&self, old: usize) -> Option<usize> {
        let (name, _) = self.old.kits.get(old)?;
        let is_in_place = self.new.kits.get(old).is_some_and(|(own, _)| own == name);
        if is_in_place { Some(old) } else { self.new.kits.iter().rposition(|(own, _)| own == name) }
    }

    fn skill(&self, old_kit: usize, old: u8) -> Option<u8> {
        let name = self.old.kits[old_kit].1.get(usize::from(old))?;
        let skills = &self.new.kits[self.kit(old_kit)?].1;
        let is_in_place = skills.get(usize::from(old)) == Some(name);
        if is_in_place { Some(old) } else { skills.iter().position(|own| own == name).map(|new| new as u8) }
    }

    fn action(&mut self, action: &mut Action, old_kit: usize) -> Option<()> {
        action.chosen.skill = self.skill(old_kit, action.chosen.skill)?;
        for drawn in &mut action.drawn {
            drawn.take_if(|(gauge, _)| !self.gauge(&mut gauge.0));
        }
        let Self { old, new, missing, .. } = self;
        action.card.take_if(|card| !renumber(&mut card.callcard, &old.callcards, &new.callcards, missing));
        Some(())
    }

    fn unit(&mut self, unit: &mut Unit) -> Option<()> {
        let old_kit = unit.kit;
        unit.kit = self.kit(old_kit)?;
        let kit = &self.matchup.kits[unit.kit];
        let cooldowns = std::mem::replace(&mut unit.cooldowns, vec![0; kit.skills.len()]);
        for (old, turns) in (0..).zip(cooldowns) {
            if let Some(new) = self.skill(old_kit, old) {
                unit.cooldowns[usize::from(new)] = turns;
            }
        }
        if let Some((action, _)) = &mut unit.delay {
            self.action(action, old_kit)?;
        }
        unit.gauges.retain_mut(|(gauge, _)| self.gauge(&mut gauge.0));
        unit.gauges = kit.gauges.iter().map(|&gauge| (gauge, unit.gauge(gauge).unwrap_or(0))).collect();
        let Self { old, new, missing, .. } = self;
        unit.statuses.retain_mut(|active| renumber(&mut active.status.0, &old.statuses, &new.statuses, missing));
        unit.hand.retain_mut(|card| renumber(&mut card.callcard, &old.callcards, &new.callcards, missing));
        unit.distaves.retain_mut(|distaff| {
            let status = &mut distaff.gives.status;
            status.place = old.statuses.iter().position(|name| *name == status.name).unwrap_or(usize::MAX);
            renumber(&mut status.place, &old.statuses, &new.statuses, missing)
        });
        Some(())
    }
}
