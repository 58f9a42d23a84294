//! A boss battle's events as lines.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use ringside_engine::Side;
use ringside_message::figures::counted;
use ringside_message::story::Line;
use ringside_message::{Markup, Tint, badge};
use ringside_referee::plugin::{Deed, LineStory};

use super::scores::{deeds, scores};
use crate::content::Kind;
use crate::event::{Cause, Event, Roll, UnitId};
use crate::{HEROES, Matchup};

/// A skill with more targets than this does not name them.
const MAX_NAMED: usize = 3;

struct Narrator<'a> {
    markup: Markup,
    units: HashMap<UnitId, (&'a str, Side)>,
    has_begun: bool,
    /// Whose turn it is.
    acting: Option<UnitId>,
    /// Whose skill the open line tells of.
    skill_user: Option<UnitId>,
    /// The skill that others may be reacting to.
    pending: &'a str,
    /// The cause of the losses that the open line tells of.
    loss_cause: Option<&'a String>,
    /// An explanation is given once.
    explained: HashSet<(UnitId, &'a [Cause])>,
}

pub fn lines(markup: Markup, events: &[Event]) -> Vec<Line> {
    let mut narrator = Narrator {
        markup,
        units: HashMap::new(),
        has_begun: false,
        acting: None,
        skill_user: None,
        pending: "",
        loss_cause: None,
        explained: HashSet::new(),
    };
    let is_aside = |event: &&Event| matches!(event, Event::Cry { .. } | Event::Flavour { .. } | Event::Why { .. });
    let next = |at: usize| events[at + 1..].iter().find(|event| !is_aside(event));
    events.iter().enumerate().map(|(at, event)| narrator.line(event, next(at))).collect()
}

impl<'a> Narrator<'a> {
    fn plain_name(&self, unit: UnitId) -> &'a str {
        self.units.get(&unit).map_or("", |unit| unit.0)
    }

    fn name(&self, unit: UnitId) -> String {
        self.markup.text(self.plain_name(unit))
    }

    fn side(&self, unit: UnitId) -> Side {
        self.units.get(&unit).map_or(HEROES, |unit| unit.1)
    }

    fn tail(&self, unit: UnitId, text: impl AsRef<str>) -> Line {
        Line::Tail { subject: self.name(unit), text: self.markup.text(text.as_ref()) }
    }

    /// After a reaction, the skill that it answered is named again.
    fn effect(&mut self, by: UnitId, to: UnitId, text: String) -> Line {
        let last_skill_user = self.skill_user.replace(by);
        if last_skill_user.is_none_or(|skill_user| skill_user == by) {
            return self.tail(to, text);
        }
        Line::beat(format!("↳ {} · {} {text}", self.markup.text(self.pending), self.name(to)))
    }

    /// Tells the use of a skill. Its targets are left out if the effects that follow at once name them.
    fn use_line(&mut self, unit: UnitId, text: String, targets: &[UnitId], next: Option<&Event>, is_key: bool) -> Line {
        self.skill_user = Some(unit);
        let is_told_next =
            targets.len() > 1 && matches!(next, Some(Event::Hit { .. } | Event::Heal { .. } | Event::Status { .. }));
        let aim = (targets != [unit] && !is_told_next && (1..=MAX_NAMED).contains(&targets.len()))
            .then(|| format!(" → {}", targets.iter().map(|&target| self.name(target)).format(", ")));
        let subject = targets.iter().exactly_one().ok().map(|&target| self.name(target));
        Line::Beat { text: text + &aim.unwrap_or_default(), subject, is_key }
    }

    fn line(&mut self, event: &'a Event, next: Option<&Event>) -> Line {
        let markup = self.markup;
        let last_loss_cause = self.loss_cause.take();
        if let Event::Lose { cause, .. } = event {
            self.loss_cause = Some(cause);
        }
        match event {
            Event::Appear { unit, name, side, .. } => {
                self.units.insert(*unit, (name, *side));
                if self.has_begun {
                    Line::News(format!("{} {} joins the battle.", badge(*side), markup.bold(name)))
                } else {
                    Line::Silent
                }
            }
            &Event::Round { round } => {
                self.has_begun = true;
                Line::Round(round)
            }
            Event::Cry { words, .. } | Event::Flavour { words } if words.is_empty() => Line::Silent,
            Event::Cry { words, .. } => Line::Aside { text: format!("> {}", markup.italic(words)), is_key: true },
            _ if !self.has_begun => Line::Silent,
            &Event::Standing { unit, vitals } => Line::bar(markup, self.side(unit), &self.name(unit), vitals),
            &Event::Turn { unit, is_downed } => {
                self.acting = Some(unit);
                self.skill_user = None;
                Line::Turn(format!(
                    "{} {}{}",
                    badge(self.side(unit)),
                    markup.bold(self.plain_name(unit)),
                    if is_downed { ", Downed" } else { "" }
                ))
            }
            Event::Skip { unit, status } => {
                Line::beat(format!("{} is {}, and loses the turn.", self.name(*unit), markup.text(status)))
            }
            Event::Use { unit, skill, kind, targets, with, delay } => {
                let name = self.name(*unit);
                let title = markup.bold(skill);
                let text = match kind {
                    Kind::Interrupt => markup.tinted(Tint::White, &format!("{name} interrupts with {title}")),
                    Kind::Reaction => markup.tinted(Tint::Yellow, &format!("{name} reacts with {title}")),
                    Kind::Limit => markup.tinted(Tint::Red, &format!("{name} unleashes {title}")),
                    _ if *delay > 0 => format!("⏳ Winds up {title} for {}", counted(*delay, "tick")),
                    _ => format!("▸ {title}"),
                };
                if self.acting == Some(*unit) {
                    self.pending = skill;
                }
                let with = (!with.is_empty()).then(|| markup.text(&format!(" ({})", with.join(", "))));
                self.use_line(*unit, text + &with.unwrap_or_default(), targets, next, *kind == Kind::Limit)
            }
            Event::Release { unit, skill, .. } => {
                self.acting = None;
                self.skill_user = Some(*unit);
                self.pending = skill;
                Line::Turn(format!(
                    "{} {}'s {} goes off",
                    badge(self.side(*unit)),
                    self.name(*unit),
                    markup.bold(skill)
                ))
            }
            &Event::Hit { by, to, roll, amount, absorbed, .. } => {
                let text = match (roll, amount, absorbed) {
                    (Roll::Miss, ..) => "miss".into(),
                    (_, 0, 1..) => format!("🛡️{absorbed}"),
                    (Roll::Crit, ..) => format!("−{amount} crit!"),
                    (.., 1..) => format!("−{amount} (🛡️{absorbed})"),
                    _ => format!("−{amount}"),
                };
                self.effect(by, to, text)
            }
            &Event::Heal { by, to, amount, .. } => self.effect(by, to, format!("+{amount} HP")),
            Event::Lose { unit, cause, amount, .. } if last_loss_cause == Some(cause) => {
                self.tail(*unit, format!("−{amount}"))
            }
            Event::Lose { unit, cause, amount, .. } => {
                Line::beat(format!("▾ {} · {} −{amount}", markup.text(cause), self.name(*unit)))
            }
            Event::Status { to, status, is_ailment } => {
                self.tail(*to, format!("{}{status}", if *is_ailment { '▼' } else { '▲' }))
            }
            Event::Cure { to, status } => self.tail(*to, format!("loses {status}")),
            Event::Helped { unit, status } => self.tail(*unit, format!("is saved by {status}")),
            Event::Gain { unit, what } => self.tail(*unit, format!("gains {what}")),
            &Event::Ct { to, by } => self.tail(to, format!("CT {by:+}")),
            &Event::Dodge { unit } => self.tail(unit, "gets clear"),
            &Event::Intercept { unit } => self.tail(unit, "takes the blow"),
            Event::Rewrite { unit, skill, figure } => {
                self.tail(*unit, format!("has {figure} for {}", skill.as_deref().unwrap_or("its next skill")))
            }
            Event::Cancel { unit, skill } => self.tail(*unit, format!("has {skill} cancelled")),
            &Event::Fall { unit } => Line::Swing {
                side: self.side(unit),
                is_gain: false,
                text: format!(
                    "💀 {} is {}",
                    markup.bold(self.plain_name(unit)),
                    if self.side(unit) == HEROES { "Downed" } else { "KO'd" }
                ),
            },
            &Event::Revive { unit, vitals, .. } => Line::Swing {
                side: self.side(unit),
                is_gain: true,
                text: format!(
                    "✨ {} is back up with {} HP",
                    markup.bold(self.plain_name(unit)),
                    vitals.map_or(0, |vitals| vitals.hp)
                ),
            },
            Event::Phase { unit, name } => Line::Beat {
                text: format!("🔥 {} enters a new phase, {}", self.name(*unit), markup.bold(name)),
                subject: Some(self.name(*unit)),
                is_key: true,
            },
            &Event::Ruled { unit, vitals } => {
                Line::News(vitals.map_or(format!("{}'s HP is changed.", self.name(unit)), |vitals| {
                    format!("{} has {} HP.", self.name(unit), vitals.hp)
                }))
            }
            Event::Flavour { words } => Line::Aside { text: markup.aside(&markup.italic(words)), is_key: false },
            Event::Why { by, causes, .. } if !self.explained.insert((*by, causes)) => Line::Silent,
            Event::Why { by, percent, causes } => {
                let cause = |Cause { unit, name }: &Cause| match name {
                    None => "being Downed".to_owned(),
                    Some(name) if unit == by => name.clone(),
                    Some(name) => format!("{}'s {name}", self.plain_name(*unit)),
                };
                let text =
                    format!("×{:.1} from {}", f64::from(*percent) / 100.0, causes.iter().map(cause).format(", "));
                Line::Aside { text: markup.small(&text), is_key: false }
            }
            &Event::Grow { unit, vitals } => {
                let hp = vitals.map(|vitals| format!(", and has {} of {} HP", vitals.hp, vitals.max_hp));
                Line::News(format!("{} grows to match{}.", self.name(unit), hp.unwrap_or_default()))
            }
            Event::Mark { to, status, turns } => {
                Line::News(format!("{} has {} for {}.", self.name(*to), markup.bold(status), counted(*turns, "turn")))
            }
            Event::End(_) => Line::Silent,
        }
    }
}

impl LineStory for Matchup {
    fn lines(markup: Markup, events: &[Event]) -> Vec<Line> {
        lines(markup, events)
    }

    fn last_lines(markup: Markup, events: &[Event]) -> Vec<String> {
        scores(markup, events)
    }

    fn all_deeds(events: &[Event]) -> Vec<Deed> {
        deeds(events)
    }
}
