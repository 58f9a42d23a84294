//! A record played out: the state that its inputs lead to, and the events on the way.

use itertools::Itertools;
use ringside_engine::{Restored, Seat};
use serde_json::value::RawValue;

use super::{Input, PlayedEvents, Record};
use crate::Refusal;
use crate::plugin::Game;

/// A record played out: the state that its inputs lead to, and the events on the way.
pub struct Replay<G: Game> {
    pub game: G,
    pub state: G::State,
    pub past: PlayedEvents<G>,
}

impl<G: Game> Record<G> {
    /// Sets the battle up with those who had come in before an input.
    pub(super) fn set_up(&self, content: &'static G::Content, before: usize) -> Result<G, Refusal> {
        let joins =
            |end: usize| self.inputs[..end].iter().filter(|logged| matches!(logged.input, Input::Join(_))).count();
        let (starters, latecomers) = self.entries.split_at(self.entries.len().saturating_sub(joins(self.inputs.len())));
        let entrants = starters.iter().map(|entry| (entry.side, &entry.entrant)).collect_vec();
        let game = G::set_up(content, &self.terms, &entrants).map_err(Refusal::game)?;
        let mut latecomers = latecomers.iter().take(joins(before));
        latecomers.try_fold(game, |game, entry| game.with_latecomer(&entry.entrant)).ok_or(Refusal::NoLatecomers)
    }
}

/// Returns `None` if the position is of another shape than the game's, or the game cannot go on from it.
pub(super) fn restore<G: Game>(game: &G, position: &RawValue) -> Option<Restored<G::State>> {
    game.restore(serde_json::from_str(position.get()).ok()?)
}

impl<G: Game> Replay<G> {
    /// Plays a record that has no carryover from its start.
    pub fn of(content: &'static G::Content, record: &Record<G>) -> Result<Self, Refusal> {
        Self::start(content, record)?.follow(record, |_, _| Ok(()))
    }

    /// A battle before its first input.
    pub fn start(content: &'static G::Content, record: &Record<G>) -> Result<Self, Refusal> {
        let game = record.set_up(content, 0)?;
        let mut past =
            PlayedEvents { events: Vec::new(), marks: Vec::new(), caveats: game.caveats().to_vec(), outcome: None };
        let state = game.start(record.dice.rolls(0), &mut past.events);
        past.outcome = game.outcome(&state);
        Ok(Self { game, state, past })
    }

    /// The same battle at the earliest point that it can go back to: its carryover, or else its start.
    pub fn rewound(&self, content: &'static G::Content, record: &Record<G>) -> Result<Self, Refusal> {
        let Some(carryover) = &record.carryover else { return Self::start(content, record) };
        let game = record.set_up(content, carryover.inputs)?;
        let state = restore(&game, &carryover.position).ok_or(Refusal::NothingToUndo)?.state;
        let past = PlayedEvents {
            events: self.past.events[..carryover.events].to_vec(),
            marks: self.past.marks[..carryover.inputs].to_vec(),
            caveats: self.past.caveats.clone(),
            outcome: None,
        };
        Ok(Self { game, state, past })
    }

    /// Plays the rest of a record's inputs. `watch` sees the replay before each that stands, and may refuse it.
    pub fn follow(
        mut self,
        record: &Record<G>,
        mut watch: impl FnMut(&Self, &Input<G>) -> Result<(), Refusal>,
    ) -> Result<Self, Refusal> {
        let standing = record.standing();
        let (played, rest) = record.inputs.split_at(self.past.marks.len());
        let mut undos = played.iter().filter(|logged| matches!(logged.input, Input::Undo(_))).count() as u32;
        for (index, logged) in (played.len()..).zip(rest) {
            if standing.binary_search(&index).is_ok() {
                watch(&self, &logged.input)?;
                self.take(record, &logged.input)?;
                continue;
            }
            self.past.marks.push(self.past.events.len());
            if let Input::Undo(_) = logged.input {
                undos += 1;
                self.game.reseed(&mut self.state, record.dice.rolls(undos));
            }
        }
        Ok(self)
    }

    pub(super) fn position(&self) -> Box<RawValue> {
        serde_json::value::to_raw_value(&self.game.position(&self.state)).expect("a position is plain data")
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
    pub fn take(&mut self, record: &Record<G>, input: &Input<G>) -> Result<(), Refusal> {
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
            Input::Join(seat) => {
                let entry = record.entries.get(seat.index());
                let larger =
                    entry.and_then(|entry| game.with_latecomer(&entry.entrant)).ok_or(Refusal::NoLatecomers)?;
                larger.admit(state, events).map_err(Refusal::game)?;
                *game = larger;
            }
            Input::End(winner) => game.stop(state, *winner, events),
        }
        past.marks.push(mark);
        past.outcome = game.outcome(state);
        Ok(())
    }
}
