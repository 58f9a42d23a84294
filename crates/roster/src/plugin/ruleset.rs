//! Hands the referee's calls on to the arena's rules, and puts their refusals into words.

use ringside_arena::event::Event;
use ringside_arena::{Choice, Ruling, State};
use ringside_engine::{Outcome, Progress, Rolls, Ruleset, Seat, Side, Sink};

use super::Arena;
use crate::refusals::IllegalMove;

impl Ruleset for Arena {
    type State = State;
    type Choice = Choice;
    type Ruling = Ruling;
    type Refusal = IllegalMove;
    type Event = Event;

    fn start(&self, rolls: Rolls, sink: &mut impl Sink<Event>) -> State {
        self.0.start(rolls, sink)
    }

    fn waiting(&self, state: &State) -> impl Iterator<Item = Seat> {
        self.0.waiting(state)
    }

    fn legal(&self, state: &State, seat: Seat) -> Vec<Choice> {
        self.0.legal(state, seat)
    }

    fn pass(&self, state: &State, seat: Seat) -> Choice {
        self.0.pass(state, seat)
    }

    fn choose(&self, state: &mut State, seat: Seat) -> Choice {
        self.0.choose(state, seat)
    }

    fn apply(
        &self,
        state: &mut State,
        seat: Seat,
        choice: Choice,
        sink: &mut impl Sink<Event>,
    ) -> Result<(), IllegalMove> {
        self.0.apply(state, seat, choice, sink).map_err(IllegalMove)
    }

    fn rule(&self, state: &mut State, ruling: &Ruling, sink: &mut impl Sink<Event>) -> Result<(), IllegalMove> {
        self.0.rule(state, ruling, sink).map_err(IllegalMove)
    }

    fn stop(&self, state: &mut State, winner: Option<Side>, sink: &mut impl Sink<Event>) {
        self.0.stop(state, winner, sink);
    }

    fn reseed(&self, state: &mut State, rolls: Rolls) {
        self.0.reseed(state, rolls);
    }

    fn progress(&self, state: &State) -> Progress {
        self.0.progress(state)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.0.outcome(state)
    }

    fn play_out(&self, state: State, sink: &mut impl Sink<Event>) -> Outcome {
        self.0.play_out(state, sink)
    }
}
