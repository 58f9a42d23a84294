//! `/status` and `/turnorder`.

use itertools::Itertools;
use ringside_arena::event::Role;
use ringside_arena::stat::Stat;
use ringside_arena::{State, UnitSnapshot};
use ringside_engine::Side;
use ringside_message::figures::{counted, gauge, grouped, short};
use ringside_message::picture::Drawing;
use ringside_message::{Markup, Page, badge};
use ringside_referee::Refusal;
use ringside_referee::plugin::{Board, Onlooker};

use super::{BattleView, board};
use crate::Arena;

/// Returns the label of each of a unit's statuses, with its mark and stacks, and the turns that it has left.
pub(super) fn statuses(unit: &UnitSnapshot) -> impl Iterator<Item = (String, Option<u16>)> {
    unit.statuses.iter().map(|worn| {
        let stacks = if worn.stacks > 1 { format!(" ×{}", worn.stacks) } else { String::new() };
        (
            format!("{}{}{stacks}", if worn.status.is_harmful() { '▼' } else { '▲' }, worn.status.label()),
            worn.turns_left,
        )
    })
}

impl BattleView<'_> {
    fn line(&self, markup: Markup, unit: &UnitSnapshot) -> String {
        let name = format!("{} {}", Self::number(unit.id), self.name(unit.id));
        gauge(markup, unit.side, &markup.bold(&name), unit.vitals)
    }

    pub(super) fn overview(&self, markup: Markup) -> Page {
        let mut page = Page::new(format!("Round {}", self.snapshot.round));
        for unit in self.snapshot.units.iter().sorted_by_key(|unit| unit.side) {
            page.line(self.line(markup, unit));
            let statuses = statuses(unit).map(|(status, _)| status).unique().join(", ");
            if !statuses.is_empty() && unit.vitals.hp > 0 {
                page.line(markup.text(&statuses));
            }
        }
        page.footer = "Name a unit to see its stats and cooldowns.".into();
        page
    }

    /// Without `shows_sheet`, it has only what the story tells everybody.
    pub(super) fn unit_page(&self, markup: Markup, unit: &UnitSnapshot, shows_sheet: bool) -> Page {
        let mut page = Page::new(format!("Round {}", self.snapshot.round));
        page.line(self.line(markup, unit));
        if shows_sheet {
            self.add_sheet(markup, unit, &mut page);
        } else {
            page.footer = "Its stats and skills are not open to you here.".into();
        }
        page.gap();
        for (status, turns) in statuses(unit) {
            let left = turns
                .map(|turns| if turns == 0 { ", ending".into() } else { format!(", {} left", counted(turns, "turn")) });
            page.line(markup.text(&(status + &left.unwrap_or_default())));
        }
        page
    }

    fn add_sheet(&self, markup: Markup, unit: &UnitSnapshot, page: &mut Page) {
        let cell = if self.snapshot.field.is_some() { format!(", at {}", unit.cell) } else { String::new() };
        page.line(format!("HP {} of {}{cell}", grouped(unit.vitals.hp as f64), grouped(unit.vitals.max_hp as f64)));
        let core = Stat::CORE.into_iter().zip(unit.core).filter(|&(stat, _)| stat != Stat::Hp);
        page.line(core.map(|(stat, value)| format!("{} {}", stat.label(), short(value))).join(" · "));
        if let Some((gauge, full)) = unit.fantasmia {
            page.line(format!("Fantasmia {gauge} of {full}"));
        }
        page.gap();
        for &(skill, turns) in &unit.cooldowns {
            let when = match turns {
                None => "used up".into(),
                Some(0) => "ready".into(),
                Some(turns) => format!("ready in {}", counted(turns, "turn")),
            };
            page.line(markup.text(&format!("{skill}: {when}")));
        }
    }

    pub(super) fn turn_order(&self, markup: Markup) -> Page {
        let mut page = Page::new("Turn order");
        let first_place = if self.snapshot.acting.is_some() { 0 } else { 1 };
        let places = (first_place..).map(|place| if place == 0 { "Now".to_owned() } else { format!("+{place}") });
        let units = self.snapshot.acting.iter().chain(&self.snapshot.order).filter_map(|&id| self.snapshot.unit(id));
        for (place, unit) in places.zip(units) {
            page.line(format!(
                "{} {} {}",
                markup.mono(&format!("{place:>3}")),
                badge(unit.side),
                markup.text(&self.name(unit.id))
            ));
        }
        page.footer = "If nobody's SPD changes, and nobody falls or is summoned.".into();
        page
    }
}

impl Board for Arena {
    fn status(&self, markup: Markup, state: &State, unit: Option<&str>, onlooker: Onlooker) -> Result<Page, Refusal> {
        let view = BattleView::new(&self.0, state);
        let Some(unit) = unit.map(|unit| view.find(unit)).transpose()? else { return Ok(view.overview(markup)) };
        // A creature's stats follow from its owner's, and a Clone's from its model's.
        let sheets = [Some(unit.owner), unit.model]
            .into_iter()
            .flatten()
            .filter_map(|own| self.0.setup().fighters().nth(own.index()));
        let is_closed = sheets.filter_map(|(_, fighter)| fighter.id).any(|id| onlooker.closed_items.contains(&id));
        Ok(view.unit_page(markup, unit, !is_closed))
    }

    fn turn_order(&self, markup: Markup, state: &State) -> Page {
        BattleView::new(&self.0, state).turn_order(markup)
    }

    fn health(&self, state: &State) -> Vec<f64> {
        let snapshot = state.snapshot();
        let share = |side| {
            let fighters = snapshot.units.iter().filter(|unit| unit.side == side && unit.role == Role::Fighter);
            let (hp, most) = fighters
                .fold((0.0, 0.0), |sum, unit| (sum.0 + unit.vitals.hp as f64, sum.1 + unit.vitals.max_hp as f64));
            hp / most
        };
        Side::BOTH.map(share).into()
    }

    fn boards(&self, states: &[&State], chances: Option<&[f64]>) -> Vec<Drawing> {
        board::draw(&states.iter().map(|state| BattleView::new(&self.0, state)).collect_vec(), chances)
    }
}
