//! Whole fights, one after another, in room that each thread keeps.
//!
//! The fights of a matchup are all the same up to their first roll. So the stages of the opening that take no roll are
//! played once, and each fight starts from a copy of how they end.

use std::cell::Cell;
use std::sync::Arc;

use ringside_engine::{Outcome, Rolls, Sink};

use super::opening::OpeningStage;
use super::{Fight, FightConfig, State};
use crate::event::Event;

/// An opening seldom has half as many events.
const OPENING_EVENTS: usize = 512;

struct Scratch {
    /// A state that nobody has entered.
    empty: Box<State>,
    /// The state after the stages that the last matchup's fights share.
    opened: Box<State>,
    shared_stages: usize,
    /// The events of the last opening, of which the first `shared_events` are those of the shared stages.
    events: Vec<Event>,
    shared_events: usize,
    playing: Box<State>,
}

thread_local! {
    static SCRATCH: Cell<Option<Scratch>> = const { Cell::new(None) };
}

/// Plays a fight with the AI in every seat. It has the events of [`Fight::open`] and then [`Fight::play_out`].
pub fn play_whole(config: &Arc<FightConfig>, rolls: Rolls, sink: &mut impl Sink<Event>) -> Outcome {
    let kept = SCRATCH.take().filter(|scratch| std::ptr::eq(scratch.empty.content(), config.content));
    let mut scratch = kept.unwrap_or_else(|| Scratch::new(config, &rolls));
    let played = scratch.open(config, rolls);
    for event in &scratch.events {
        sink.emit(event);
    }
    let mut fight = Fight::new(&mut scratch.playing, sink);
    for &stage in &OpeningStage::ALL[played..] {
        fight.play_stage(stage);
    }
    fight.run_to_choice();
    let outcome = fight.play_out();
    SCRATCH.set(Some(scratch));
    outcome
}

impl Scratch {
    #[cold]
    fn new(config: &Arc<FightConfig>, rolls: &Rolls) -> Self {
        let [empty, mut opened, mut playing] = [(); 3].map(|()| State::new(config, rolls.clone()));
        opened.reserve();
        playing.reserve();
        Self { empty, opened, shared_stages: 0, events: Vec::with_capacity(OPENING_EVENTS), shared_events: 0, playing }
    }

    /// Brings `playing` through some of the stages, whose events it leaves in `events`. Returns how many.
    fn open(&mut self, config: &Arc<FightConfig>, rolls: Rolls) -> usize {
        // `opened` holds on to its config, so no other can have come to be at that address.
        if self.shared_stages > 0 && Arc::ptr_eq(&self.opened.config, config) {
            self.playing.copy_from(&self.opened);
            self.playing.rolls = rolls;
            self.events.truncate(self.shared_events);
            return self.shared_stages;
        }
        self.empty.set_config(config);
        self.playing.copy_from(&self.empty);
        // The last matchup, which as a rule is another world of this one, tells which copies would only be replaced.
        let expected = std::mem::take(&mut self.shared_stages);
        self.events.clear();
        let taken = rolls.taken();
        self.playing.rolls = rolls;
        for (played, stage) in (1..).zip(OpeningStage::ALL) {
            Fight::new(&mut self.playing, &mut self.events).play_stage(stage);
            if self.playing.rolls.taken() != taken {
                return played;
            }
            if played >= expected {
                self.opened.copy_from(&self.playing);
                (self.shared_stages, self.shared_events) = (played, self.events.len());
            }
        }
        OpeningStage::ALL.len()
    }
}
