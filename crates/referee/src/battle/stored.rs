//! A battle between two calls, and how it is taken up again, perhaps under later rules.
//!
//! Under the same edition it goes on from its position, and no input is played again. Under another, its inputs are tried
//! first, since a battle that they still lead to keeps its undo and its proof. Otherwise its position is carried over. If
//! that would change anything that is in play, it is halted until its referee has decided.

use ringside_engine::{Outcome, Restored, UserId};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::replay::restore;
use super::{
    Battle, BattleSettings, Carryover, Input, LoggedInput, Note, Obstacle, Phase, PlayedEvents, Record, Replay,
};
use crate::Refusal;
use crate::plugin::Game;

/// A battle in the form in which it is stored between two calls.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct StoredBattle<G: Game> {
    pub settings: BattleSettings,
    pub record: Record<G>,
    /// The events and the outcome are kept beside the inputs, so that they outlive the edition.
    pub past: Option<PlayedEvents<G>>,
    /// The position is read only when it is needed, since a later engine may have given it another shape.
    pub position: Option<Box<RawValue>>,
    /// The round that the position is in.
    pub round: u16,
    /// Whether somebody's sheet has been deleted from it, so that only its story is left.
    pub is_redacted: bool,
}

/// What is kept of a battle that has no state under today's rules. It is either over or halted.
pub(super) struct Dormant<G: Game> {
    pub past: PlayedEvents<G>,
    position: Option<Box<RawValue>>,
    round: u16,
    is_redacted: bool,
}

impl<G: Game> Battle<G> {
    pub fn restore(content: &'static G::Content, stored: StoredBattle<G>) -> Self {
        let StoredBattle { settings, record, past, position, round, is_redacted } = stored;
        let dormant = past.map(|past| Dormant { past, position, round, is_redacted });
        let mut battle = Self { content, settings, record, replay: None, dormant };
        if !is_redacted {
            battle.wake();
        }
        battle
    }

    pub fn into_stored(self) -> StoredBattle<G> {
        let Self { settings, record, replay, dormant, .. } = self;
        let awake = replay.map(|replay| Dormant {
            position: Some(replay.position()),
            round: replay.game.progress(&replay.state).round,
            past: replay.past,
            is_redacted: false,
        });
        match awake.or(dormant) {
            Some(Dormant { past, position, round, is_redacted }) => {
                StoredBattle { settings, record, past: Some(past), position, round, is_redacted }
            }
            None => StoredBattle { settings, record, past: None, position: None, round: 0, is_redacted: false },
        }
    }

    pub fn is_redacted(&self) -> bool {
        self.dormant.as_ref().is_some_and(|dormant| dormant.is_redacted)
    }

    /// Whether any of it was played under rules that would now play it differently.
    pub fn is_of_earlier_rules(&self) -> bool {
        self.record.carryover.is_some() || self.dormant.is_some() && self.record.edition != G::edition(self.content)
    }

    /// Gives a dormant battle its state, if it can have one without any change to how it stands.
    fn wake(&mut self) {
        let Some(dormant) = &self.dormant else { return };
        let is_current = self.record.edition == G::edition(self.content);
        let is_over = self.settings.phase == Phase::Over;
        if !(is_current && dormant.position.is_some())
            && let Some(replay) = self.replayed_alike(&dormant.past)
        {
            self.dormant = None;
            self.replay = Some(replay);
            if !is_current && !is_over {
                self.adopt_rules();
            }
            return;
        }
        if is_over && !is_current {
            return;
        }
        match self.restored(dormant) {
            Ok((game, Restored { state, missing })) if missing.is_empty() => {
                self.take_up(game, state);
                if !is_current {
                    self.carry_over();
                }
            }
            _ if is_over => {}
            Ok((_, Restored { missing, .. })) => self.halt(Obstacle::Missing(missing)),
            Err(obstacle) => self.halt(obstacle),
        }
    }

    /// The record played from its start, if that gives the very events that it gave before.
    fn replayed_alike(&self, past: &PlayedEvents<G>) -> Option<Replay<G>> {
        if self.record.carryover.is_some() {
            return None;
        }
        let replay = Replay::start(self.content, &self.record).ok()?.follow(&self.record, Replay::check).ok()?;
        (replay.past.events == past.events).then_some(replay)
    }

    fn restored(&self, dormant: &Dormant<G>) -> Result<(G, Restored<G::State>), Obstacle> {
        let game = self
            .record
            .set_up(self.content, self.record.inputs.len())
            .map_err(|why| Obstacle::Setup(why.to_string()))?;
        let restored = dormant.position.as_ref().and_then(|position| restore(&game, position));
        Ok((game, restored.ok_or(Obstacle::Diverges)?))
    }

    fn take_up(&mut self, game: G, state: G::State) {
        self.replay = self.dormant.take().map(|Dormant { past, .. }| Replay { game, state, past });
    }

    /// Makes where the battle stands the earliest point that it can go back to.
    fn carry_over(&mut self) {
        self.record.carryover = self.replay.as_ref().map(|replay| Carryover {
            inputs: self.record.inputs.len(),
            events: replay.past.events.len(),
            position: replay.position(),
        });
        self.adopt_rules();
    }

    /// The choices may be others now, so whoever was asked is asked again.
    fn adopt_rules(&mut self) {
        self.record.edition = G::edition(self.content);
        _ = self.log(None, Input::Note(Note::RulesChanged));
        self.settings.asked = None;
        self.settings.due = None;
    }

    fn halt(&mut self, obstacle: Obstacle) {
        if self.obstacle() != Some(&obstacle) || self.settings.phase != Phase::Paused {
            _ = self.log_while_halted(None, Input::Note(Note::Halted(obstacle)));
        }
        self.settings.phase = Phase::Paused;
        self.settings.asked = None;
    }

    /// What the battle was last halted by, unless it has a state again or is over.
    pub fn obstacle(&self) -> Option<&Obstacle> {
        self.dormant.as_ref().filter(|_| self.settings.phase != Phase::Over)?;
        self.record.inputs.iter().rev().find_map(|logged| match &logged.input {
            Input::Note(Note::Halted(obstacle)) => Some(obstacle),
            _ => None,
        })
    }

    /// A halted battle takes notes, and can be ended with its story as it was told.
    pub(super) fn log_while_halted(&mut self, by: Option<UserId>, input: Input<G>) -> Result<(), Refusal> {
        let Dormant { past, round, .. } = self.dormant.as_mut().ok_or(Refusal::Over)?;
        match input {
            Input::Note(Note::Step | Note::Roleplay(..) | Note::Say(_)) => return Err(Refusal::RulesChanged),
            Input::Note(_) => {}
            Input::End(winner) => {
                past.outcome = Some(Outcome { winner, rounds: *round, turns: 0, timed_out: false });
                self.settings.phase = Phase::Over;
            }
            _ => return Err(Refusal::RulesChanged),
        }
        past.marks.push(past.events.len());
        self.record.inputs.push(LoggedInput { by, input });
        Ok(())
    }

    /// At its referee's word, a halted battle goes on without what is missing, or from where its inputs now lead.
    pub(super) fn go_on_regardless(&mut self) -> Result<(), Refusal> {
        let Some(dormant) = &self.dormant else { return Ok(()) };
        match self.restored(dormant) {
            Ok((game, Restored { state, .. })) => self.take_up(game, state),
            Err(Obstacle::Diverges) => {
                self.replay = Some(self.refought()?);
                self.dormant = None;
            }
            Err(_) => return Err(Refusal::Unplayable),
        }
        self.carry_over();
        Ok(())
    }

    /// Plays the inputs under today's rules, up to the first that they refuse or that would end the battle.
    fn refought(&mut self) -> Result<Replay<G>, Refusal> {
        self.record.carryover = None;
        let standing = self.record.standing();
        let mut replay = Replay::start(self.content, &self.record)?;
        let mut is_following = true;
        for (index, logged) in self.record.inputs.iter().enumerate() {
            let mark = replay.past.events.len();
            if is_following && standing.binary_search(&index).is_ok() {
                let before = replay.state.clone();
                let played = replay.check(&logged.input).and_then(|()| replay.take(&self.record, &logged.input));
                is_following = played.is_ok() && replay.past.outcome.take().is_none();
                if !is_following {
                    replay.state = before;
                    replay.past.events.truncate(mark);
                }
            } else if let Input::Join(_) = logged.input {
                replay.take(&self.record, &logged.input)?;
            }
            replay.past.marks.resize(index + 1, mark);
        }
        if replay.past.outcome.is_some() { Err(Refusal::Unplayable) } else { Ok(replay) }
    }
}
