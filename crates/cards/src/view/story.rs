//! A duel's events as lines.

use itertools::Itertools;
use ringside_engine::Side;
use ringside_message::figures::{counted, grouped};
use ringside_message::story::{self, Line};
use ringside_message::{Markup, badge};
use ringside_referee::plugin::LineStory;

use crate::Matchup;
use crate::event::Event;

impl LineStory for Matchup {
    fn lines(markup: Markup, events: &[Event]) -> Vec<Line> {
        let names = events
            .iter()
            .take(2)
            .filter_map(|event| if let Event::Appear { name, .. } = event { Some(name) } else { None })
            .collect_vec();
        let name = |side: Side| names.get(side.index()).map_or(String::new(), |name| markup.text(name));
        let points = |points: u64| grouped(points as f64);
        let line = |event: &Event| match *event {
            Event::Round { round } => Line::Round(round),
            Event::Standing { side, vitals } => Line::bar(markup, side, &name(side), Some(vitals)),
            Event::Strike { side, regenerated, damage, is_critical, stolen, .. } => {
                let verb = if is_critical { "💥 crits" } else { "hits" };
                let parts = [
                    (regenerated > 0).then(|| format!("regenerates {}", points(regenerated))),
                    Some(
                        damage.map_or("misses".into(), |damage| format!("{verb} for {}", markup.bold(&points(damage)))),
                    ),
                    (stolen > 0).then(|| format!("steals {}", points(stolen))),
                ];
                let text = format!("{} {} {}", badge(side), name(side), parts.into_iter().flatten().format(", "));
                if is_critical { Line::Swing { text, side, is_gain: true } } else { Line::beat(text) }
            }
            Event::Fall { side } => Line::Swing { text: format!("💀 {} falls.", name(side)), side, is_gain: false },
            Event::Ruled { side, vitals } => Line::News(format!("{} has {} HP.", name(side), points(vitals.hp))),
            Event::Appear { .. } | Event::End(_) => Line::Silent,
        };
        events.iter().map(line).collect()
    }

    fn last_lines(markup: Markup, events: &[Event]) -> Vec<String> {
        let score = |own: Side| {
            let [mut dealt, mut healed, mut crits, mut misses] = [0; 4];
            for event in events {
                if let &Event::Strike { side, regenerated, damage, is_critical, taken, stolen } = event
                    && side == own
                {
                    dealt += taken;
                    healed += regenerated + stolen;
                    crits += u64::from(is_critical);
                    misses += u64::from(damage.is_none());
                }
            }
            format!(
                "dealt {}, healed {}, {}, {misses} missed",
                grouped(dealt as f64),
                grouped(healed as f64),
                counted(crits, "critical")
            )
        };
        story::last_bars(Self::lines(markup, events))
            .into_iter()
            .zip(Side::BOTH)
            .map(|(bar, side)| format!("{bar} · {}", score(side)))
            .collect()
    }
}
