//! How things stand: `/status`, `/turnorder` and the rows of the picture.

use itertools::Itertools;
use ringside_message::figures::counted;
use ringside_message::picture::rollcall::Row;
use ringside_message::picture::{Drawing, rollcall};
use ringside_message::{Markup, Page, Post, badge, story};
use ringside_referee::Refusal;
use ringside_referee::plugin::{Board, Onlooker};

use super::rulings::find;
use super::wording;
use crate::content::Foe;
use crate::event::UnitId;
use crate::notation::{Aspect, Style};
use crate::{FOES, HEROES, Matchup, State, StateView, StatusDuration};

const TURNS_AHEAD: usize = 10;

fn gauges(view: StateView, unit: UnitId) -> Vec<String> {
    let own = &view.state[unit];
    let gauges = own.gauges.iter().with_position().map(|(place, &(id, points))| match view.matchup.content.gauge(id) {
        gauge if place.is_last && own.is_groove_broken => format!("{} broken", gauge.name),
        gauge if gauge.is_percent() => format!("{} {points}%", gauge.name),
        gauge => format!("{} {points}/{}", gauge.name, gauge.max),
    });
    let held = [(own.hand.len(), "callcard"), (own.sigils.len(), "sigil")].into_iter().filter(|held| held.0 > 0);
    let deployed = (!own.distaves.is_empty()).then(|| format!("{} deployed", own.distaves.len()));
    held.map(|(count, noun)| counted(count as u64, noun)).chain(deployed).chain(gauges).collect()
}

/// Names a unit's statuses. `timed` adds how long each lasts, as the book writes it.
fn statuses(view: StateView, unit: UnitId, timed: bool) -> Vec<String> {
    let own = &view.state[unit];
    let active = own.statuses.iter().map(|active| {
        let left = match active.lasts {
            _ if !timed => String::new(),
            StatusDuration::Turns(turns) => format!(" ({})", counted(turns, "turn")),
            StatusDuration::Ticks(ticks) => format!(" ({})", counted(ticks, "tick")),
            StatusDuration::ThisTurn => " (this turn)".into(),
            StatusDuration::Innate => " (*)".into(),
        };
        format!("{}{}{left}", if view.matchup.status(active.status).ailment { '▼' } else { '▲' }, view.label(active))
    });
    let delay = view.delay(unit).map(|(skill, ticks)| format!("Delay: {} in {}", skill.name, counted(ticks, "tick")));
    let inscribed = own.inscribed.map(|sigil| format!("Inscribed: {sigil}"));
    let downed = own.is_down().then(|| "Downed".into());
    let marks = own.marks.iter().map(|(name, turns)| format!("◆{name} ({})", counted(*turns, "turn")));
    downed.into_iter().chain(delay).chain(active).chain(marks).chain(inscribed).collect()
}

fn shown(view: StateView<'_>) -> impl Iterator<Item = UnitId> {
    let units = view.state.ids().filter(move |&unit| unit == view.boss() || !view.state[unit].is_out());
    units.sorted_by_key(move |&unit| view.state[unit].is_hero)
}

/// A hero's class, unless its name says that.
fn class(view: StateView, unit: UnitId) -> Option<String> {
    view.kit(unit).class.filter(|class| !view.name(unit).starts_with(class)).map(String::from)
}

fn rows(view: StateView) -> Vec<Row> {
    let row = |unit: UnitId| Row {
        side: view.state[unit].side(),
        number: unit.index() + 1,
        name: view.name(unit),
        vitals: view.vitals(unit),
        charge: Some((f64::from(view.state[unit].ct) / 100.0, format!("CT {}", view.state[unit].ct.min(100)))),
        is_acting: view.state.acting().is_some_and(|acting| acting.0 == unit),
        notes: if unit == view.boss() {
            phase(view)
        } else {
            class(view, unit).into_iter().chain(gauges(view, unit)).join(" · ")
        },
        statuses: statuses(view, unit, false).join("  "),
    };
    shown(view).map(row).collect()
}

fn phase(view: StateView) -> String {
    let entered = usize::from(view.state[view.boss()].phase);
    view.matchup.boss.phase[..entered]
        .last()
        .map(|phase| format!("Phase {}: {}", entered + 1, phase.name))
        .unwrap_or_default()
}

fn heading(markup: Markup, view: StateView, unit: UnitId, is_referee: bool) -> String {
    let vitals = if is_referee { Some(view.true_vitals(unit)) } else { view.vitals(unit) };
    let hp = vitals.map(|vitals| format!(" {}/{}", vitals.hp, vitals.max_hp)).unwrap_or_default();
    let name = markup.bold(&format!("{} {}", unit.0 + 1, view.name(unit)));
    format!("{}{hp} · CT {}", story::bar(markup, view.state[unit].side(), &name, vitals), view.state[unit].ct.min(100))
}

fn overview(markup: Markup, view: StateView, is_referee: bool) -> Page {
    let mut page = Page::new(format!("Round {}", view.state.progress().round));
    for unit in shown(view) {
        page.line(heading(markup, view, unit, is_referee));
        let facts = gauges(view, unit).into_iter().chain(statuses(view, unit, false)).join(" · ");
        if !facts.is_empty() {
            page.line(markup.text(&facts));
        }
    }
    page.footer = "Name a unit to see its stats, cards, sigils and cooldowns.".into();
    page
}

fn close_up(markup: Markup, view: StateView, unit: UnitId, is_referee: bool) -> Page {
    let own = &view.state[unit];
    let kit = view.kit(unit);
    let content = view.matchup.content;
    let mut page = Page::new(format!("Round {}", view.state.progress().round));
    page.line(heading(markup, view, unit, is_referee));
    if view.matchup.boss.is_secret && !own.is_hero && !is_referee {
        page.lines.extend(statuses(view, unit, true).iter().map(|line| markup.text(line)));
        page.footer = "The rest of it is the referee's secret.".into();
        return page;
    }
    let what = kit.class.zip(kit.groove).map(|(class, groove)| format!("{class}/{}", groove.name));
    let pace = format!("Speed {} · {} TP", own.profile.speed, own.profile.tp);
    page.line(markup.text(&what.into_iter().chain([pace]).chain(gauges(view, unit)).join(" · ")));
    page.line(wording::stats(markup, |aspect: Aspect, style: Style| own.profile.stats[aspect][style as usize]));
    let cards = own
        .hand
        .iter()
        .map(|card| &content.callcards[card.callcard])
        .map(|card| format!("Callcard: {}, {}", card.name, wording::ratings(card)));
    let sigils = own
        .sigils
        .iter()
        .map(|(sigil, is_written)| format!("Sigil: {sigil}{}", if *is_written { ", written down" } else { "" }));
    let distaves = own
        .distaves
        .iter()
        .map(|distaff| format!("Distaff: {} beside {}", distaff.gives.status, view.name(distaff.beside)));
    let waits = kit.skills.iter().zip(&own.cooldowns).filter(|(_, turns)| **turns > 0);
    let waits = waits.map(|(skill, &turns)| format!("{}: ready in {}", skill.name, counted(turns, "turn")));
    let lines = statuses(view, unit, true).into_iter().chain(cards).chain(sigils).chain(distaves).chain(waits);
    page.lines.extend(lines.map(|line| markup.text(&line)));
    page
}

fn turn_order(markup: Markup, view: StateView) -> Page {
    let mut page = Page::new("Turn order");
    let line = |when: String, unit: UnitId, what: String| {
        format!("{} {} {}", markup.mono(&format!("{when:>4}")), badge(view.state[unit].side()), markup.text(&what))
    };
    if let Some((unit, _)) = view.state.acting() {
        page.line(line("Now".into(), unit, view.name(unit)));
    }
    let delays = view.present().filter_map(|unit| {
        view.delay(unit).map(|(skill, ticks)| (ticks.into(), unit, format!("{}'s {}", view.name(unit), skill.name)))
    });
    let turns = view.forecast(TURNS_AHEAD).into_iter().map(|(unit, ticks)| (ticks, unit, view.name(unit)));
    page.lines.extend(
        delays
            .chain(turns)
            .sorted_by_key(|&(ticks, ..)| ticks)
            .map(|(ticks, unit, what)| line(format!("+{ticks}"), unit, what)),
    );
    page.footer = "In ticks. The CT that a unit keeps after a turn is rolled, so later places can change.".into();
    page
}

impl Board for Matchup {
    fn status(&self, markup: Markup, state: &State, unit: Option<&str>, onlooker: Onlooker) -> Result<Page, Refusal> {
        let is_referee = onlooker.is_referee;
        let view = self.view(state);
        let unit = unit.map(|unit| find(view, unit)).transpose()?;
        Ok(unit.map_or_else(|| overview(markup, view, is_referee), |unit| close_up(markup, view, unit, is_referee)))
    }

    fn opening(&self, markup: Markup) -> Vec<Post> {
        let Foe { name, portrait, .. } = &self.boss;
        Vec::from_iter(
            portrait.as_ref().map(|portrait| Post::text(markup.heading(name)).with(portrait.attachment(name))),
        )
    }

    fn turn_order(&self, markup: Markup, state: &State) -> Page {
        turn_order(markup, self.view(state))
    }

    fn health(&self, state: &State) -> Vec<f64> {
        let share = |side| {
            let units = state
                .ids()
                .filter(|&unit| !self.view(state).is_add(unit))
                .map(|unit| &state[unit])
                .filter(|unit| unit.side() == side)
                .collect_vec();
            units.iter().map(|unit| f64::from(unit.hp)).sum::<f64>()
                / units.iter().map(|unit| f64::from(unit.profile.max_hp)).sum::<f64>()
        };
        [HEROES, FOES].map(share).into()
    }

    fn boards(&self, states: &[&State], chances: Option<&[f64]>) -> Vec<Drawing> {
        rollcall::draw(states.iter().map(|state| (state.progress().round, rows(self.view(state)))).collect(), chances)
    }
}
