//! A fight's events as a story.

mod chronicle;
mod highlights;
mod narrator;

use std::ops::Range;

use itertools::Itertools;
use ringside_arena::event::{Event, Role};
use ringside_arena::tally::Tally;
use ringside_engine::{Side, Sink};
use ringside_message::Markup;
use ringside_message::figures::short;
use ringside_message::story::Detail;
use ringside_referee::plugin::{Deed, Story};

use self::chronicle::{ActorId, Beat, Chronicle, Impact, Round, SkillUse};
use self::narrator::Narrator;
use crate::Arena;

impl Story for Arena {
    /// A round's heading goes with its first block, and its HP bars with its last. The summary has
    /// the bars of the last round.
    fn tell(markup: Markup, events: &[Event], part: Range<usize>, detail: Detail) -> Vec<String> {
        let chronicle = Chronicle::new(events, part.clone());
        let narrator = Narrator { chronicle: &chronicle, markup };
        if detail == Detail::Highlights {
            return chronicle
                .rounds
                .iter()
                .filter_map(|round| narrator.highlights(round))
                .filter(|block| !block.is_empty())
                .collect();
        }
        let is_over = matches!(events[..part.end].last(), Some(Event::End(_)));
        let rounds = chronicle.rounds.iter().with_position().flat_map(|(place, round)| {
            let mut blocks = round.turns.iter().filter_map(|turn| narrator.turn(turn)).collect_vec();
            blocks.retain(|block| !block.is_empty());
            let is_silent = blocks.is_empty() && round.number == 0;
            let has_bars = !(round.standings.is_empty() || is_silent || is_over && place.is_last);
            if blocks.is_empty() && (has_bars || round.is_new && !is_silent) {
                blocks.push(String::new());
            }
            if let Some(first) = blocks.first_mut()
                && round.is_new
            {
                *first = format!("{}\n{first}", narrator.heading(round));
            }
            if let Some(last) = blocks.last_mut()
                && has_bars
            {
                *last = format!("{}\n\n{}", last.trim_end(), narrator.standings(round));
            }
            blocks.into_iter().map(|block| block.trim().to_owned())
        });
        rounds.collect()
    }

    fn scores(markup: Markup, events: &[Event]) -> Vec<String> {
        let chronicle = Chronicle::new(events, 0..events.len());
        let mut tally = Tally::default();
        for event in events {
            tally.emit(event);
        }
        let standings = chronicle.rounds.last().into_iter().flat_map(|round| &round.standings);
        let lines = standings.zip(tally.scores()).map(|(&(id, vitals), score)| {
            let standing = Narrator { chronicle: &chronicle, markup }.standing(id, vitals);
            let healing = (score.healing > 0).then(|| format!(", healed {}", short(score.healing as f64)));
            let done = format!("dealt {}{}", short(score.damage as f64), healing.unwrap_or_default());
            if markup == Markup::Plain {
                format!("{standing} · {done}")
            } else {
                format!("{standing}\n{}", markup.small(&done))
            }
        });
        lines.collect()
    }

    /// What a creature or a Fantomon does counts for its fighter.
    fn deeds(events: &[Event]) -> Vec<Deed> {
        let chronicle = Chronicle::new(events, 0..events.len());
        let deed = |round: &Round, skill_use: &SkillUse| {
            let doer = chronicle.actor(chronicle.actor(skill_use.by).owner);
            let sum = |is_own: bool, of: fn(&Impact) -> u128| {
                let impacts =
                    skill_use.impacts.iter().filter(|(to, _)| (chronicle.actor(*to).side == doer.side) == is_own);
                impacts.map(|(_, impact)| of(impact)).sum::<u128>().try_into().unwrap_or(u64::MAX)
            };
            Deed {
                who: doer.name.clone(),
                side: doer.side,
                skill: skill_use.skill.to_owned(),
                round: round.number,
                damage: sum(false, |impact| impact.damage),
                healing: sum(true, |impact| impact.healed),
            }
        };
        let mut deeds = Vec::new();
        for round in &chronicle.rounds {
            let uses = round.turns.iter().flat_map(|turn| &turn.beats).filter_map(Beat::skill_use);
            deeds.extend(uses.map(|skill_use| deed(round, skill_use)));
        }
        deeds
    }

    /// Names the side's blow that felled a fighter, or else its revival, its hardest hit or its largest heal.
    fn key_moment(events: &[Event], rounds: Range<u16>, helped: Side) -> Option<String> {
        let chronicle = Chronicle::new(events, 0..events.len());
        let rounds = chronicle.rounds.iter().filter(|round: &&Round| rounds.contains(&round.number));
        let beats = rounds.flat_map(|round| &round.turns).flat_map(|turn| &turn.beats).collect_vec();
        let is_own = |id| chronicle.actor(id).side == helped;
        let is_enemy = |id| !is_own(id) && chronicle.actor(id).role == Role::Fighter;
        let uses = |end: usize| {
            beats[..end].iter().filter_map(|beat| beat.skill_use()).filter(|skill_use| is_own(skill_use.by))
        };
        let title = |skill_use: &SkillUse| format!("{}'s {}", chronicle.actor(skill_use.by).name, skill_use.skill);
        let fall = beats.iter().enumerate().find_map(|(at, beat)| match **beat {
            Beat::Fall(id) if is_enemy(id) => {
                let blow =
                    uses(at).rfind(|blow| blow.impacts.iter().any(|(to, impact)| *to == id && impact.damage > 0))?;
                Some(format!("{} felled {}", title(blow), chronicle.actor(id).name))
            }
            Beat::Revive(by, id, skill) if is_own(id) => {
                Some(format!("{}'s {skill} revived {}", chronicle.actor(by).name, chronicle.actor(id).name))
            }
            _ => None,
        });
        let largest = |verb: &str, amount: &dyn Fn(&(ActorId, Impact)) -> u128| {
            let sums =
                uses(beats.len()).map(|skill_use| (skill_use.impacts.iter().map(amount).sum::<u128>(), skill_use));
            let (sum, skill_use) = sums.filter(|&(sum, _)| sum > 0).max_by_key(|&(sum, _)| sum)?;
            Some(format!("{} {verb} {}", title(skill_use), short(sum as f64)))
        };
        fall.or_else(|| largest("dealt", &|(to, impact)| if is_enemy(*to) { impact.damage } else { 0 }))
            .or_else(|| largest("healed", &|(to, impact)| if is_own(*to) { impact.healed } else { 0 }))
    }

    fn last_block(events: &[Event], detail: Detail) -> Option<usize> {
        if detail == Detail::Highlights {
            return events.iter().rposition(|event| matches!(event, Event::Round { .. }));
        }
        let mut starts = events
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, event)| matches!(event, Event::Turn { .. } | Event::Round { .. }));
        match (starts.next()?, starts.next()) {
            (_, Some((round, Event::Round { .. }))) => Some(round),
            ((turn, _), _) => Some(turn),
        }
    }
}

#[cfg(test)]
mod tests {
    use ringside_arena::fighter::Form;
    use ringside_arena::scenario::{fight, fighter};

    use ringside_arena::stat::Stat;
    use ringside_engine::{FightNumber, Seed};

    use super::*;
    use crate::samples::tests::sample_worlds;

    #[test]
    fn a_turning_point_is_never_the_other_sides_own_attack() {
        let log = fight([fighter("A", &["Poke"])], [fighter("B", &[])]).rounds(2).play();
        let moment = |side| Arena::key_moment(&log.events, 1..3, Side(side));
        assert!(moment(0).unwrap().starts_with("A's Poke dealt") && moment(1).is_none());
    }

    #[test]
    fn a_pets_strike_is_told_before_the_hit_that_it_came_ahead_of() {
        let events = sample_worlds().events(Seed(1), FightNumber(0));
        let chronicle = Chronicle::new(&events, 0..events.len());
        let turns = chronicle.rounds.iter().flat_map(|round| &round.turns);
        let told =
            turns.flat_map(|turn| &turn.beats).filter_map(Beat::skill_use).filter(|skill_use| skill_use.is_attack());
        let landed = events
            .iter()
            .filter_map(|event| if let Event::Damage { skill, .. } = event { Some(&**skill) } else { None });
        assert_eq!(told.clone().map(|skill_use| skill_use.skill).unique().collect_vec(), landed.unique().collect_vec());
        assert!(told.into_iter().any(|skill_use| skill_use.is_ahead));
    }

    #[test]
    fn the_highlights_of_a_fight_of_a_hundred_rounds_are_short_and_fit_a_phone() {
        let long = |name: &str| fighter(&name.repeat(40), &["Poke"]).amount(Stat::Hp, 1e6);
        let log = fight([long("A"), long("B")], [long("C"), long("D")]).rounds(100).play();
        let story = Arena::tell(Markup::Markdown, &log.events, 0..log.events.len(), Detail::Highlights).join("\n");
        assert!(story.contains("Round 100") && story.chars().count() < 3_000, "{story}");
        assert!(story.lines().all(|row| row.chars().count() <= 40), "{story}");
    }

    #[test]
    fn the_story_tells_what_purity_stopped() {
        let log = fight([fighter("A", &[]).pet("Prismora", Form::Baby)], [fighter("B", &["Daze"])]).rounds(1).play();
        let story = Arena::tell(Markup::Plain, &log.events, 0..log.events.len(), Detail::Turns).join("\n");
        assert!(story.contains("A's Purity: stops Stun"), "{story}");
    }
}
