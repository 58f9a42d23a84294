//! How things stand: `/status`, `/turnorder` and the rows of the picture.

use itertools::Itertools;
use ringside_engine::Seat;
use ringside_engine::names::Index;
use ringside_message::figures::counted;
use ringside_message::picture::Drawing;
use ringside_message::picture::rollcall::{self, Row};
use ringside_message::{MESSAGE_LIMIT, Markup, Page, Post, badge, pack};
use ringside_referee::Refusal;
use ringside_referee::plugin::{Board, Onlooker};

use super::{sheet, story};
use crate::{Combatant, Matchup, State};

/// Twins are told apart by their numbers.
pub fn seat_label(matchup: &Matchup, seat: Seat) -> String {
    let name = &matchup.combatant(seat).entrant.name;
    if matchup.combatants[..seat.index()].iter().any(|combatant| combatant.entrant.name == *name) {
        format!("{name} ({})", seat.0 + 1)
    } else {
        name.clone()
    }
}

pub fn find_seat(matchup: &Matchup, typed: &str) -> Result<Seat, Refusal> {
    let mut seats = Index::default();
    for seat in matchup.seats() {
        seats.add(&seat_label(matchup, seat), [(seat.0 + 1).to_string()], seat);
    }
    Ok(*seats.look_up("fighter", typed)?)
}

fn notes(combatant: &Combatant) -> String {
    format!("Level {} {} · {}", combatant.level, combatant.element, sheet::stats(&combatant.stats))
}

fn row(matchup: &Matchup, state: &State, seat: Seat) -> Row {
    let combatant = matchup.combatant(seat);
    let fighter = state.of(seat);
    let statuses = fighter.statuses.iter().map(|active| (&active.status.name, active.turns));
    let statuses = statuses.chain(fighter.marks.iter().map(|(name, turns)| (name, *turns)));
    let statuses = statuses.map(|(name, turns)| format!("{name} ({})", counted(turns, "turn")));
    Row {
        side: combatant.side,
        number: seat.index() + 1,
        name: seat_label(matchup, seat),
        vitals: Some(matchup.vitals(state, seat)),
        charge: None,
        is_acting: state.acting() == Some(seat),
        notes: notes(combatant),
        statuses: statuses.chain(fighter.fate.map(|fate| story::fate(fate).into())).join(", "),
    }
}

impl Board for Matchup {
    fn status(&self, markup: Markup, state: &State, unit: Option<&str>, _: Onlooker) -> Result<Page, Refusal> {
        let mut page = Page::new(format!("Round {}", state.progress.round));
        let named = unit.map(|unit| find_seat(self, unit)).transpose()?;
        for seat in self.seats().filter(|&seat| named.is_none_or(|named| named == seat)) {
            page.lines.extend(row(self, state, seat).lines(markup));
            if named.is_some() {
                page.lines.extend(self.combatant(seat).moves.iter().map(|own| sheet::move_line(markup, own)));
            }
        }
        Ok(page)
    }

    /// The book has everybody post their stats, modifiers and skills first.
    fn opening(&self, markup: Markup) -> Vec<Post> {
        let sheet = |seat: Seat| {
            let combatant = self.combatant(seat);
            let name = markup.bold(&seat_label(self, seat));
            let head = [format!("{} {name}", badge(combatant.side)), markup.text(&notes(combatant))];
            head.into_iter()
                .chain(combatant.moves.iter().map(|own| markup.aside(&sheet::move_line(markup, own))))
                .join("\n")
        };
        pack(self.seats().map(sheet), MESSAGE_LIMIT).into_iter().map(Post::text).collect()
    }

    fn turn_order(&self, markup: Markup, state: &State) -> Page {
        let line = |&seat: &Seat| {
            let now = if state.acting() == Some(seat) { " ◀ now" } else { "" };
            format!("{} {}{now}", badge(self.combatant(seat).side), markup.text(&seat_label(self, seat)))
        };
        Page {
            lines: state.order.iter().filter(|&&seat| state.of(seat).fate.is_none()).map(line).collect(),
            ..Page::new("Turn order")
        }
    }

    fn health(&self, state: &State) -> Vec<f64> {
        let sides = self.seats().chunk_by(|&seat| self.combatant(seat).side);
        let sums = sides.into_iter().map(|(_, seats)| {
            seats.map(|seat| self.vitals(state, seat)).fold((0, 0), |sum, own| (sum.0 + own.hp, sum.1 + own.max_hp))
        });
        sums.map(|(hp, most)| hp as f64 / most as f64).collect()
    }

    fn boards(&self, states: &[&State], chances: Option<&[f64]>) -> Vec<Drawing> {
        rollcall::draw(
            states
                .iter()
                .map(|state| (state.progress.round, self.seats().map(|seat| row(self, state, seat)).collect()))
                .collect(),
            chances,
        )
    }
}
