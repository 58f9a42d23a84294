//! The later steps of a line of orders. They wait while others react, and are played as soon as the turn goes on.

use ringside_engine::{Seat, UserId};
use serde::{Deserialize, Serialize};

use super::{Act, Battle, Input, Note, Phase, Replay};
use crate::Refusal;
use crate::plugin::{AUTO, END_TURN, Game};

/// A turn that has ended by itself needs no step that ends it.
fn is_ending(step: &str) -> bool {
    END_TURN.iter().chain(&[AUTO]).any(|ending| ending.eq_ignore_ascii_case(step))
}

/// What is left of one line of orders.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QueuedSteps {
    seat: Seat,
    turn: u32,
    steps: Vec<String>,
}

impl<G: Game> Battle<G> {
    /// Plays an act, and queues the steps that are to follow it in the same turn.
    pub fn act_then(&mut self, player: UserId, first: Act<G::Choice>, steps: Vec<String>) -> Result<(), Refusal> {
        let (seat, replay) = self.own_move(player, None)?;
        let turn = replay.game.progress(&replay.state).turn;
        self.act(player, first)?;
        if !steps.is_empty() {
            self.settings.queued = Some(QueuedSteps { seat, turn, steps });
        }
        Ok(())
    }

    /// A step that is not open by its time ends the line, and the player chooses what is left of the turn.
    pub fn play_queued(
        &mut self,
        read: impl Fn(&Replay<G>, Seat, &str) -> Result<Act<G::Choice>, Refusal>,
    ) -> Result<(), Refusal> {
        while self.settings.phase == Phase::Running
            && let Some(QueuedSteps { seat, turn, mut steps }) = self.settings.queued.take()
        {
            self.settle_windows(turn)?;
            let (Ok(replay), Some(player), Some(step)) = (self.live(), self.player(seat), steps.first().cloned())
            else {
                break;
            };
            let is_same_turn = replay.game.progress(&replay.state).turn == turn;
            if is_same_turn && replay.window().is_some() {
                self.settings.queued = Some(QueuedSteps { seat, turn, steps });
                break;
            }
            let is_own = is_same_turn && replay.waiting() == Some(seat);
            match is_own.then(|| read(replay, seat, &step)) {
                Some(Ok(act)) => {
                    self.act(player, act)?;
                    steps.remove(0);
                    self.settings.queued = Some(QueuedSteps { seat, turn, steps });
                }
                Some(Err(why)) => self.log(Some(player), Input::Note(Note::Dropped(step, why.to_string())))?,
                None if is_ending(&step) => {}
                None => self.log(Some(player), Input::Note(Note::Dropped(step, "the turn was over".into())))?,
            }
        }
        Ok(())
    }
}
