//! A dice battle's events as lines, with the arithmetic in plain sight.

use std::collections::BTreeMap;

use itertools::Itertools;
use ringside_engine::{Seat, Side, Vitals};
use ringside_message::figures::counted;
use ringside_message::story::Line;
use ringside_message::{Markup, badge};
use ringside_referee::plugin::{Deed, LineStory};

use crate::Matchup;
use crate::event::{Affinity, DamageTerms, Event, Fate, StatusOutcome};

pub fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Fades => "fades back into the artifact",
        Fate::Unconscious => "falls unconscious",
        Fate::Dies => "dies",
    }
}

fn term(figure: i16, what: &str) -> String {
    format!("{} {} {what}", if figure < 0 { '−' } else { '+' }, figure.unsigned_abs())
}

/// Writes a damage sum out, as in `2 (1–3) + 2 mod − 1 def = 3, × 1.5 strong = 5`.
fn arithmetic(sum: DamageTerms) -> String {
    let modifier = term(sum.modifier, "mod");
    let defense = if sum.defense == 0 { "− 0 def".into() } else { term(-sum.defense, "def") };
    let affinity = match sum.affinity {
        Affinity::Plain => None,
        Affinity::Strong => Some("strong"),
        Affinity::Resisted => Some("resisted"),
    };
    let reasons = [sum.is_critical.then_some("critical"), affinity].into_iter().flatten().join(" and ");
    let steps = [
        Some(format!("{} ({}–{}) {modifier} {defense} = {}", sum.roll, sum.range[0], sum.range[1], sum.base())),
        (!reasons.is_empty()).then(|| format!("× {} {reasons} = {}", sum.multiplier(), sum.product())),
        (sum.product() < sum.minimum.cast_signed()).then(|| format!("minimum {}", sum.minimum)),
    ];
    steps.into_iter().flatten().join(", ")
}

impl LineStory for Matchup {
    fn lines(markup: Markup, events: &[Event]) -> Vec<Line> {
        let mut seats = BTreeMap::<u8, (String, Side)>::new();
        for event in events {
            if let Event::Appear { seat, name, side, .. } = event {
                seats.insert(seat.0, (name.clone(), *side));
            }
        }
        let plain = |seat: &Seat| {
            let own = seats.get(&seat.0).map_or("", |own| &own.0);
            if seats.range(..seat.0).any(|(_, other)| other.0 == own) {
                format!("{own} ({})", seat.0 + 1)
            } else {
                own.to_owned()
            }
        };
        let name = |seat: &Seat| markup.text(&plain(seat));
        let side = |seat: &Seat| seats.get(&seat.0).map_or(Side(0), |own| own.1);
        let hp = |seat: &Seat, vitals: &Vitals| format!("{} has {}/{}", name(seat), vitals.hp, vitals.max_hp);
        let line = |event: &Event| match event {
            Event::Appear { seat, speed, d20s, is_aggressor, vitals, .. } => {
                let parities = d20s.iter().map(|d20| format!("{d20}, {}", if d20 % 2 == 1 { "odd" } else { "even" }));
                let tie = (!d20s.is_empty()).then(|| format!("🎲 d20 for the tie: {}", parities.format(", then ")));
                let facts = [
                    Some(format!("{}/{} HP", vitals.hp, vitals.max_hp)),
                    Some(format!("speed {speed}")),
                    tie,
                    is_aggressor.then(|| "the aggressor".into()),
                ];
                Line::News(format!(
                    "{} {} · {}",
                    badge(side(seat)),
                    markup.bold(&plain(seat)),
                    facts.into_iter().flatten().format(" · ")
                ))
            }
            &Event::Round { round } => Line::Round(round),
            Event::Standing { seat, vitals } => Line::bar(markup, side(seat), &name(seat), Some(*vitals)),
            Event::Turn { seat } => Line::Turn(format!("{} {}", badge(side(seat)), markup.bold(&plain(seat)))),
            Event::Skip { seat, status: None } => Line::beat(format!("{} waits.", name(seat))),
            Event::Skip { seat, status: Some(status) } => {
                Line::beat(format!("{} loses the turn to {status}.", name(seat)))
            }
            Event::Use { seat, name: used, element } => {
                Line::beat(format!("▸ {} uses {} ({element})", name(seat), markup.bold(used)))
            }
            Event::Attack { to, d100, accuracy, sum: None, .. } => {
                Line::beat(format!("🎲 {d100} > {accuracy}: it misses {}.", name(to)))
            }
            Event::Attack { to, d100, accuracy, sum: Some(sum), vitals } => Line::Beat {
                text: format!(
                    "🎲 {d100} ≤ {accuracy}: {} on {} for {}. {}.\n{}",
                    if sum.is_critical { "a critical hit" } else { "a hit" },
                    name(to),
                    markup.bold(&sum.damage().to_string()),
                    hp(to, vitals),
                    markup.small(&arithmetic(*sum)),
                ),
                subject: None,
                is_key: false,
            },
            Event::Heal { to, roll, range, modifier, vitals } => Line::beat(format!(
                "🩹 {roll} ({}–{}) {} = {}. {}.",
                range[0],
                range[1],
                term(*modifier, "mod"),
                (i16::from(*roll) + modifier).max(0),
                hp(to, vitals)
            )),
            Event::Status { to, status, turns, window, landing } => {
                let why = window.map(|top| format!("That roll is within 4–{top}. ")).unwrap_or_default();
                Line::beat(match landing {
                    StatusOutcome::Lands => {
                        format!("{why}{} has {} for {}.", name(to), markup.bold(status), counted(*turns, "turn"))
                    }
                    StatusOutcome::HasIt => format!("{why}{} has {status} already.", name(to)),
                    StatusOutcome::HasTwo => format!("{why}{} has two statuses already, so {status} fails.", name(to)),
                })
            }
            Event::Tick { seat, status, by, vitals } => Line::beat(format!("{status}: {by:+}. {}.", hp(seat, vitals))),
            Event::Recover { seat, status } => Line::beat(format!("{}'s {} ends.", name(seat), markup.text(status))),
            Event::Fall { seat, fate: end } => Line::Swing {
                text: format!("💀 {} {}.", markup.bold(&plain(seat)), fate(*end)),
                side: side(seat),
                is_gain: false,
            },
            Event::Ruled { seat, vitals } => Line::News(format!("{}.", hp(seat, vitals))),
            Event::End(_) => Line::Silent,
        };
        events.iter().map(line).collect()
    }

    fn all_deeds(events: &[Event]) -> Vec<Deed> {
        let (mut fighters, mut deeds, mut round) = (BTreeMap::new(), Vec::<Deed>::new(), 0);
        for event in events {
            match (event, deeds.last_mut()) {
                (Event::Appear { seat, name, side, .. }, _) => _ = fighters.insert(seat.0, (name, *side)),
                (Event::Round { round: next }, _) => round = *next,
                (Event::Use { seat, name, .. }, _) => deeds.extend(fighters.get(&seat.0).map(|&(who, side)| Deed {
                    who: who.clone(),
                    side,
                    skill: name.clone(),
                    round,
                    damage: 0,
                    healing: 0,
                })),
                (Event::Attack { sum: Some(sum), .. }, Some(deed)) => deed.damage += u64::from(sum.damage()),
                (Event::Heal { roll, modifier, .. }, Some(deed)) => {
                    deed.healing += u64::try_from(i16::from(*roll) + modifier).unwrap_or(0);
                }
                _ => {}
            }
        }
        deeds
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arithmetic_shows_every_term() {
        let sum = DamageTerms {
            roll: 2,
            range: [1, 3],
            modifier: 2,
            defense: 1,
            is_critical: true,
            affinity: Affinity::Strong,
            minimum: 1,
        };
        assert_eq!(arithmetic(sum), "2 (1–3) + 2 mod − 1 def = 3, × 3 critical and strong = 9");
        let weak = DamageTerms { defense: 9, is_critical: false, affinity: Affinity::Plain, ..sum };
        assert_eq!(arithmetic(weak), "2 (1–3) + 2 mod − 9 def = -5, minimum 1");
    }
}
