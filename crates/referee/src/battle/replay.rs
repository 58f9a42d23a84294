//! A record played out: the state that its inputs lead to, and the events on the way.

use itertools::Itertools;
use ringside_engine::Seat;

use super::{Input, PlayedEvents, Record};
use crate::Refusal;
use crate::plugin::Game;

/// A record played out: the state that its inputs lead to, and the events on the way.
pub struct Replay<G: Game> {
    pub game: G,
    pub state: G::State,
    pub past: PlayedEvents<G>,
}

impl<G: Game> Replay<G> {
    pub fn of(content: &'static G::Content, record: &Record<G>) -> Result<Self, Refusal> {
        Self::follow(content, record, |_, _| Ok(()))
    }

    /// `watch` sees the replay before each input that stands, and may refuse it.
    pub fn follow(
        content: &'static G::Content,
        record: &Record<G>,
        mut watch: impl FnMut(&Self, &Input<G>) -> Result<(), Refusal>,
    ) -> Result<Self, Refusal> {
        let entrants = record.entries.iter().map(|entry| (entry.side, &entry.entrant)).collect_vec();
        let game = G::set_up(content, &record.terms, &entrants).map_err(Refusal::game)?;
        let mut past =
            PlayedEvents { events: Vec::new(), marks: Vec::new(), caveats: game.caveats().to_vec(), outcome: None };
        let state = game.start(record.dice.rolls(0), &mut past.events);
        past.outcome = game.outcome(&state);
        let mut replay = Self { game, state, past };
        let standing = record.standing();
        let mut undos = 0;
        for (index, logged) in record.inputs.iter().enumerate() {
            if standing.binary_search(&index).is_ok() {
                watch(&replay, &logged.input)?;
                replay.take(&logged.input)?;
                continue;
            }
            replay.past.marks.push(replay.past.events.len());
            if let Input::Undo(_) = logged.input {
                undos += 1;
                replay.game.reseed(&mut replay.state, record.dice.rolls(undos));
            }
        }
        Ok(replay)
    }

    pub fn waiting(&self) -> Option<Seat> {
        self.game.waiting(&self.state).next()
    }

    pub fn window(&self) -> Option<u32> {
        self.game.window(&self.state)
    }

    /// A person may only make a choice that was on offer. The AI is trusted with its own.
    pub fn check(&self, input: &Input<G>) -> Result<(), Refusal> {
        match input {
            Input::Choice(seat, choice, _) if !self.game.legal(&self.state, *seat).contains(choice) => {
                Err(Refusal::Illegal)
            }
            _ => Ok(()),
        }
    }

    /// Plays one input. An undo does nothing here, since it needs a fresh replay.
    pub fn take(&mut self, input: &Input<G>) -> Result<(), Refusal> {
        let Self { game, state, past } = self;
        let mark = past.events.len();
        let events = &mut past.events;
        let is_up = |state: &G::State, seat| game.waiting(state).contains(seat);
        match input {
            Input::Note(_) | Input::Undo(_) => {}
            _ if past.outcome.is_some() => return Err(Refusal::Over),
            Input::Choice(seat, ..) | Input::Auto(seat, _) | Input::Skip(seat) if !is_up(state, seat) => {
                return Err(Refusal::NotYourTurn);
            }
            Input::Choice(seat, choice, _) => {
                game.apply(state, *seat, choice.clone(), events).map_err(Refusal::game)?
            }
            Input::Skip(seat) => game.apply(state, *seat, game.pass(state, *seat), events).map_err(Refusal::game)?,
            Input::Auto(seat, _) => {
                let turn = game.progress(state).turn;
                while is_up(state, seat) && game.progress(state).turn == turn {
                    let choice = game.choose(state, *seat);
                    game.apply(state, *seat, choice, events).map_err(Refusal::game)?;
                }
            }
            Input::Ruling(ruling) => game.rule(state, ruling, events).map_err(Refusal::game)?,
            Input::End(winner) => game.stop(state, *winner, events),
        }
        past.marks.push(mark);
        past.outcome = game.outcome(state);
        Ok(())
    }
}
