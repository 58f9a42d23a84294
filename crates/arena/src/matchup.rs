//! A setup with its names, ranks and curves resolved once, ready to be fought many times.

use std::sync::{Arc, OnceLock};

use ringside_engine::{Caveat, Outcome, Progress, Restored, Rolls, Ruleset, Seat, Side, Sink};

use super::compile::compile;
use super::content::Content;
use super::event::{Event, UnitId};
use super::fight::{self, Choice, Fight, FightConfig, Planner, Position, Refusal, Ruling};
use super::setup::{Setup, SetupError};
use super::{State, caveats};

/// A setup with its names, ranks and curves resolved, ready to be fought many times.
#[derive(Debug)]
pub struct Matchup {
    config: Arc<FightConfig>,
    setup: Setup,
    caveats: OnceLock<Vec<Caveat>>,
}

impl Matchup {
    pub fn new(content: &'static Content, setup: Setup) -> Result<Self, SetupError> {
        Self::planned_by(Planner::Fast, content, setup)
    }

    pub fn planned_by(planner: Planner, content: &'static Content, setup: Setup) -> Result<Self, SetupError> {
        Ok(Self::compiled(compile(planner, content, &setup, None)?, setup))
    }

    /// Compiles a setup that is much like this one, and reuses what its fighters have in common with these.
    pub(crate) fn variant(&self, setup: Setup) -> Result<Self, SetupError> {
        Ok(Self::compiled(
            compile(self.config.planner, self.content(), &setup, Some((&self.setup, &self.config)))?,
            setup,
        ))
    }

    fn compiled(config: FightConfig, setup: Setup) -> Self {
        Self { config: Arc::new(config), setup, caveats: OnceLock::new() }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn content(&self) -> &'static Content {
        self.config.content
    }

    /// Takes up a fight of this matchup where it stood, perhaps under other content than it began with.
    pub fn restore(&self, position: Position) -> Option<Restored<State>> {
        position.restore(&self.config, &self.setup)
    }

    pub fn governor(&self) -> f64 {
        self.config.governor
    }

    /// Each entry of this fight that is not exact, once, and each fighter whose levels the tables do not cover.
    pub fn caveats(&self) -> &[Caveat] {
        self.caveats.get_or_init(|| caveats::list(self.content(), &self.setup))
    }
}

impl Ruleset for Matchup {
    type State = State;
    type Choice = Choice;
    type Ruling = Ruling;
    type Refusal = Refusal;
    type Event = Event;

    fn start(&self, rolls: Rolls, sink: &mut impl Sink<Event>) -> State {
        let mut state = fight::State::new(&self.config, rolls);
        Fight::new(&mut state, sink).open();
        state
    }

    fn waiting(&self, state: &State) -> impl Iterator<Item = Seat> {
        state.acting_unit().map(|unit| Seat(unit.0)).into_iter()
    }

    fn legal(&self, state: &State, seat: Seat) -> Vec<Choice> {
        if state.acting_unit() == Some(UnitId(seat.0)) { state.legal() } else { Vec::new() }
    }

    fn pass(&self, state: &State, seat: Seat) -> Choice {
        Choice::EndTurn { stand: state[UnitId(seat.0)].cell }
    }

    fn choose(&self, state: &mut State, _: Seat) -> Choice {
        state.choose()
    }

    fn apply(&self, state: &mut State, seat: Seat, choice: Choice, sink: &mut impl Sink<Event>) -> Result<(), Refusal> {
        state.check(UnitId(seat.0), choice)?;
        Fight::new(state, sink).play(choice);
        Ok(())
    }

    fn rule(&self, state: &mut State, ruling: &Ruling, sink: &mut impl Sink<Event>) -> Result<(), Refusal> {
        Fight::new(state, sink).rule(ruling)
    }

    fn stop(&self, state: &mut State, winner: Option<Side>, sink: &mut impl Sink<Event>) {
        Fight::new(state, sink).conclude(winner, false);
    }

    fn reseed(&self, state: &mut State, rolls: Rolls) {
        state.rolls = rolls;
    }

    fn progress(&self, state: &State) -> Progress {
        state.progress()
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.outcome
    }

    fn play(&self, rolls: Rolls, sink: &mut impl Sink<Event>) -> Outcome {
        fight::play_whole(&self.config, rolls, sink)
    }

    fn play_out(&self, mut state: State, sink: &mut impl Sink<Event>) -> Outcome {
        Fight::new(&mut state, sink).play_out()
    }
}
