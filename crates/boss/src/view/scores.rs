//! What each unit did in a battle.

use std::collections::HashMap;

use ringside_message::{Markup, story};
use ringside_referee::plugin::Deed;

use super::story::lines;
use crate::HEROES;
use crate::event::{Event, UnitId};

pub fn scores(markup: Markup, events: &[Event]) -> Vec<String> {
    let mut sums = HashMap::<UnitId, [u64; 2]>::new();
    let mut standing = Vec::new();
    for event in events {
        match *event {
            Event::Appear { unit, .. } => _ = sums.remove(&unit),
            Event::Hit { by, amount, absorbed, .. } => {
                sums.entry(by).or_default()[0] += u64::from(amount) + u64::from(absorbed)
            }
            Event::Heal { by, amount, .. } => sums.entry(by).or_default()[1] += u64::from(amount),
            Event::Standing { unit, .. } => standing.push(unit),
            Event::Round { .. } => standing.clear(),
            _ => {}
        }
    }
    let bars = story::last_bars(lines(markup, events)).into_iter().zip(standing);
    bars.map(|(bar, unit)| (bar, sums.get(&unit).copied().unwrap_or_default()))
        .map(|(bar, [dealt, healed])| match healed {
            0 => format!("{bar} · dealt {dealt}"),
            _ => format!("{bar} · dealt {dealt}, healed {healed}"),
        })
        .collect()
}

/// Each use of a skill by a hero. Bringing somebody back counts as healing.
pub fn deeds(events: &[Event]) -> Vec<Deed> {
    let (mut heroes, mut latest) = (HashMap::new(), HashMap::<UnitId, usize>::new());
    let (mut deeds, mut round) = (Vec::<Deed>::new(), 0);
    for event in events {
        let mut credit = |by: &UnitId, damage: u32, healing: u64| {
            if let Some(deed) = latest.get(by).and_then(|&place| deeds.get_mut(place)) {
                deed.damage += u64::from(damage);
                deed.healing += healing;
            }
        };
        match event {
            Event::Hit { by, amount, absorbed, .. } => credit(by, amount + absorbed, 0),
            Event::Heal { by, amount, .. } => credit(by, 0, (*amount).into()),
            Event::Revive { by, vitals: Some(vitals), .. } => credit(by, 0, vitals.hp),
            Event::Appear { unit, name, side: HEROES, .. } => _ = heroes.insert(*unit, name),
            Event::Round { round: next } => round = *next,
            Event::Use { unit, skill, .. } | Event::Release { unit, skill, .. } => {
                let Some(&who) = heroes.get(unit) else { continue };
                latest.insert(*unit, deeds.len());
                deeds.push(Deed { who: who.clone(), side: HEROES, skill: skill.clone(), round, damage: 0, healing: 0 });
            }
            _ => {}
        }
    }
    deeds
}
