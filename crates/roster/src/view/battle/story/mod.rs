//! A fight's events as a story.

mod chronicle;
mod narrator;

use std::ops::Range;

use itertools::Itertools;
use ringside_arena::event::{Event, Role};
use ringside_arena::tally::Tally;
use ringside_engine::Sink;
use ringside_message::Markup;
use ringside_message::figures::short;
use ringside_message::story::Detail;
use ringside_referee::plugin::Story;

use self::chronicle::{Beat, Chronicle, Round};
use self::narrator::Narrator;
use crate::Arena;

impl Story for Arena {
    /// A round's heading goes with its first block, and its HP bars with its last. The summary has
    /// the bars of the last round.
    fn tell(markup: Markup, events: &[Event], part: Range<usize>, detail: Detail) -> Vec<String> {
        let chronicle = Chronicle::new(events, part.clone());
        let narrator = Narrator { chronicle: &chronicle, markup };
        let is_over = matches!(events[..part.end].last(), Some(Event::End(_)));
        let rounds = chronicle.rounds.iter().with_position().flat_map(|(place, round)| {
            let mut blocks = match detail {
                Detail::Turns => round.turns.iter().filter_map(|turn| narrator.turn(turn)).collect_vec(),
                Detail::Highlights => vec![narrator.highlights(round)],
            };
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
            format!("{standing} · dealt {}, healed {}", short(score.damage as f64), short(score.healing as f64))
        });
        lines.collect()
    }

    /// Names the fighters that fell, or else the hardest hit.
    fn key_moment(events: &[Event], rounds: Range<u16>) -> Option<String> {
        let chronicle = Chronicle::new(events, 0..events.len());
        let rounds = chronicle.rounds.iter().filter(|round: &&Round| rounds.contains(&round.number));
        let beats = rounds.flat_map(|round| &round.turns).flat_map(|turn| &turn.beats);
        let fallen =
            beats.clone().filter_map(|beat| if let Beat::Fall(id) = beat { Some(chronicle.actor(*id)) } else { None });
        let fallen = fallen.filter(|actor| actor.role == Role::Fighter).map(|actor| &actor.name).unique().join(" and ");
        if !fallen.is_empty() {
            return Some(format!("{fallen} fell"));
        }
        let hardest = beats
            .filter_map(Beat::skill_use)
            .max_by_key(|skill_use| chronicle.damage_to_fighters(skill_use))
            .filter(|skill_use| chronicle.damage_to_fighters(skill_use) > 0)?;
        Some(format!(
            "{}'s {} dealt {}",
            chronicle.actor(hardest.by).name,
            hardest.skill,
            short(chronicle.damage_to_fighters(hardest) as f64)
        ))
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

    use super::*;

    #[test]
    fn the_story_tells_what_purity_stopped() {
        let log = fight([fighter("A", &[]).pet("Prismora", Form::Baby)], [fighter("B", &["Daze"])]).rounds(1).play();
        let story = Arena::tell(Markup::Plain, &log.events, 0..log.events.len(), Detail::Turns).join("\n");
        assert!(story.contains("A's Purity: stops Stun"), "{story}");
    }
}
