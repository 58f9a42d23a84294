//! How a duel stands, and how a referee changes that.

use ringside_engine::Side;
use ringside_engine::names::{Index, NotFound};
use ringside_message::picture::Drawing;
use ringside_message::picture::rollcall::{self, Row};
use ringside_message::{Markup, Page, badge};
use ringside_referee::Refusal;
use ringside_referee::plugin::{Board, Onlooker, RulingRequest, Rulings};
use ringside_referee::typed::typed_hp;

use super::face::{self, LeveledCard};
use crate::{Entrant, Matchup, Ruling, State};

/// The error for a name that is neither of a duel's cards.
#[derive(Debug, thiserror::Error)]
#[error("there is no card {0} here. 1 and 2 name them too")]
struct NotInDuel(NotFound);

fn card_of(matchup: &Matchup, side: Side) -> Option<LeveledCard<'_>> {
    let Entrant { card, level } = &matchup.entrants[side.index()];
    matchup.content.cards.iter().find(|own| own.name == *card).map(|card| LeveledCard {
        content: matchup.content,
        card,
        level: *level,
    })
}

fn row(matchup: &Matchup, state: &State, side: Side) -> Row {
    Row {
        side,
        number: side.index() + 1,
        name: matchup.entrants[side.index()].card.clone(),
        vitals: Some(matchup.vitals(state, side)),
        charge: None,
        is_acting: false,
        notes: card_of(matchup, side).map(LeveledCard::caption).unwrap_or_default(),
        statuses: String::new(),
    }
}

/// The story stops between two rounds, and the board under it is of the one that was told.
fn shown_round(state: &State) -> u16 {
    state.progress.turn.div_ceil(2).max(1) as u16
}

fn find_side(matchup: &Matchup, typed: &str) -> Result<Side, Refusal> {
    let mut sides = Index::default();
    for side in Side::BOTH {
        sides.add(&matchup.entrants[side.index()].card, [(side.0 + 1).to_string()], side);
    }
    sides.get(typed).copied().map_err(|name| Refusal::game(NotInDuel(name)))
}

impl Board for Matchup {
    fn status(&self, markup: Markup, state: &State, unit: Option<&str>, _: Onlooker) -> Result<Page, Refusal> {
        Ok(match unit.map(|unit| find_side(self, unit)).transpose()? {
            Some(side) => face::page(markup, card_of(self, side).as_slice()),
            None => Page {
                lines: Side::BOTH.into_iter().flat_map(|side| row(self, state, side).lines(markup)).collect(),
                ..Page::new(format!("Round {}", state.progress.round))
            },
        })
    }

    fn turn_order(&self, markup: Markup, state: &State) -> Page {
        let side = state.next.0;
        let footer = "Who goes first is drawn each round, by Speed.".into();
        Page {
            lines: vec![format!("{} {} is next.", badge(side), markup.text(&self.entrants[side.index()].card))],
            footer,
            ..Page::new("Turn order")
        }
    }

    fn health(&self, state: &State) -> Vec<f64> {
        Side::BOTH.map(|side| self.share(state, side)).into()
    }

    fn boards(&self, states: &[&State], chances: Option<&[f64]>) -> Vec<Drawing> {
        rollcall::draw(
            states
                .iter()
                .map(|state| (shown_round(state), Side::BOTH.map(|side| row(self, state, side)).into()))
                .collect(),
            chances,
        )
    }
}

impl Rulings for Matchup {
    fn read_ruling(&self, state: &State, request: &RulingRequest) -> Result<Ruling, Refusal> {
        let RulingRequest::Hp { unit, hp } = request else { return Err(request.unsupported()) };
        let side = find_side(self, unit)?;
        Ok(Ruling { side, hp: typed_hp(self.vitals(state, side), hp)? })
    }

    fn unit_names(&self, _: &State) -> Vec<String> {
        self.entrants.iter().map(|entrant| entrant.card.clone()).collect()
    }
}
