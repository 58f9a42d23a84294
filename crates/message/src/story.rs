//! Tells a battle whose events each make a line, or the tail of one.

use std::ops::Range;

use itertools::Itertools;
use ringside_engine::{Side, Vitals};

use crate::figures::gauge;
use crate::{Markup, badge};

/// Whether a battle's story tells every turn or only the highlights.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Turns,
    Highlights,
}

/// What one event adds to a battle's story. Its texts are marked up already.
#[derive(Debug, Clone)]
pub enum Line {
    Round(u16),
    /// A turn's heading opens a new block.
    Turn(String),
    /// A beat is a line of its own. Tails about its `subject` leave that name out, and highlights keep only the key
    /// beats.
    Beat {
        text: String,
        subject: Option<String>,
        is_key: bool,
    },
    /// A key beat that stands alone, such as a fall. What follows it gets a line of its own.
    News(String),
    /// News that is good or bad for a side, and so may be a battle's turning point.
    Swing {
        text: String,
        side: Side,
        is_gain: bool,
    },
    Tail {
        subject: String,
        text: String,
    },
    /// A line that waits until the open one has all its tails, such as a skill's flavour.
    Aside {
        text: String,
        is_key: bool,
    },
    Bar(String),
    Silent,
}

impl Line {
    pub fn beat(text: String) -> Self {
        Self::Beat { text, subject: None, is_key: false }
    }

    /// Makes a unit's HP bar. With no vitals, the bar shows that the HP is hidden.
    pub fn bar(markup: Markup, side: Side, name: &str, vitals: Option<Vitals>) -> Self {
        Self::Bar(bar(markup, side, name, vitals))
    }
}

pub fn bar(markup: Markup, side: Side, name: &str, vitals: Option<Vitals>) -> String {
    let hidden = || format!("{} {} {name}", badge(side), markup.mono(&format!("{:^15}", "? ? ?")));
    vitals.map_or_else(hidden, |vitals| gauge(markup, side, name, vitals))
}

/// Tells a part of the events as blocks of text, from one line for each event. The closing HP bars are left to the
/// summary.
pub fn tell(markup: Markup, lines: Vec<Line>, part: Range<usize>, detail: Detail) -> Vec<String> {
    let mut blocks = vec![Vec::<String>::new()];
    let mut last = Line::Silent;
    let mut asides = Vec::new();
    let bars_end = lines.iter().rposition(|line| matches!(line, Line::Round(_))).unwrap_or(0);
    for (at, line) in lines.into_iter().enumerate().take(part.end).skip(part.start) {
        let line = if let Line::Swing { text, .. } = line { Line::News(text) } else { line };
        match line {
            Line::Aside { text, is_key } => {
                asides.extend((is_key || detail == Detail::Turns).then_some(text));
                continue;
            }
            Line::Tail { .. } | Line::Silent => {}
            _ => blocks.last_mut().into_iter().for_each(|block| block.append(&mut asides)),
        }
        let opens = matches!(
            (&line, &last, detail),
            (Line::Round(_), ..)
                | (
                    Line::Turn(_),
                    Line::Turn(_) | Line::Beat { .. } | Line::News(_) | Line::Tail { .. } | Line::Bar(_),
                    Detail::Turns
                )
        );
        if opens {
            blocks.push(Vec::new());
        }
        let Some(block) = blocks.last_mut() else { continue };
        let is_told = |is_key| is_key || detail == Detail::Turns;
        match (&line, &last, block.last_mut()) {
            (Line::Round(round), ..) => block.push(markup.heading(&format!("Round {round}"))),
            (Line::Turn(text), ..) if is_told(false) => block.push(text.clone()),
            (Line::Beat { text, is_key, .. }, ..) if is_told(*is_key) => block.push(text.clone()),
            (Line::News(text), ..) => block.push(text.clone()),
            (Line::Tail { .. }, Line::Beat { is_key: false, .. }, _) if !is_told(false) => continue,
            (Line::Tail { subject, text }, Line::Tail { subject: earlier, .. }, Some(open)) if subject == earlier => {
                *open += &format!(", {text}")
            }
            (Line::Tail { subject, text }, Line::Tail { .. }, Some(open)) => *open += &format!(" · {subject} {text}"),
            (Line::Tail { subject, text }, Line::Beat { subject: meant, .. }, Some(open)) => {
                *open += &if meant.as_ref() == Some(subject) {
                    format!(": {text}")
                } else {
                    format!(" · {subject} {text}")
                };
            }
            (Line::Tail { subject, text }, ..) if is_told(false) => block.push(format!("↳ {subject} {text}")),
            (Line::Bar(text), ..) if at < bars_end => {
                block.push(if matches!(last, Line::Bar(_)) { text.clone() } else { format!("\n{text}") })
            }
            (Line::Silent | Line::Tail { .. }, ..) => continue,
            _ => {}
        }
        last = line;
    }
    blocks.last_mut().into_iter().for_each(|block| block.append(&mut asides));
    blocks.iter().map(|block| block.join("\n").trim().to_owned()).filter(|block| !block.is_empty()).collect()
}

/// Where the last block begins, with any heading that leads to it.
pub fn last_block(lines: &[Line], detail: Detail) -> Option<usize> {
    let opens = |(_, line): &(usize, &Line)| {
        matches!(line, Line::Round(_)) || detail == Detail::Turns && matches!(line, Line::Turn(_))
    };
    let mut starts = lines.iter().enumerate().rev().filter(opens);
    match (starts.next()?, starts.next()) {
        ((_, Line::Turn(_)), Some((round, Line::Round(_)))) => Some(round),
        ((start, _), _) => Some(start),
    }
}

/// The bars with which a battle ends.
pub fn last_bars(lines: Vec<Line>) -> Vec<String> {
    let end = lines.into_iter().rev().skip_while(|line| matches!(line, Line::Silent));
    end.map_while(|line| if let Line::Bar(bar) = line { Some(bar) } else { None })
        .collect_vec()
        .into_iter()
        .rev()
        .collect()
}

/// Returns the last thing in some rounds that helped a side. The lines have to be plain text.
pub fn key_moment(lines: Vec<Line>, rounds: Range<u16>, helped: Side) -> Option<String> {
    let mut round = 0;
    let mut moment = None;
    for line in lines {
        match line {
            Line::Round(next) => round = next,
            Line::Swing { text, side, is_gain } if rounds.contains(&round) && is_gain == (side == helped) => {
                moment = Some(text)
            }
            _ => {}
        }
    }
    moment.map(|text| text.trim_matches(|c: char| !c.is_alphanumeric() && c != ')').to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_moment_is_one_that_helped_the_side() {
        let swing = |text: &str, side, is_gain| Line::Swing { text: text.into(), side: Side(side), is_gain };
        let lines =
            vec![Line::Round(1), swing("Al crits", 0, true), swing("Al falls", 0, false), Line::News("Rain".into())];
        let moment = |side| key_moment(lines.clone(), 1..2, Side(side));
        assert_eq!([moment(0), moment(1)], [Some("Al crits".into()), Some("Al falls".into())]);
    }

    #[test]
    fn what_follows_a_fall_is_not_told_as_part_of_it() {
        let hit = |name: &str| Line::Tail { subject: name.into(), text: "−5".into() };
        let lines = vec![Line::beat("Quake".into()), hit("Al"), Line::News("Al falls".into()), hit("Bo"), hit("Cy")];
        let told = |detail| tell(Markup::Plain, lines.clone(), 0..5, detail).concat();
        assert_eq!(told(Detail::Turns), "Quake · Al −5\nAl falls\n↳ Bo −5 · Cy −5");
        assert_eq!(told(Detail::Highlights), "Al falls");
    }
}
