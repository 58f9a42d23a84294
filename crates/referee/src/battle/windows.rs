//! Chances to react. They are short, and a player can say beforehand what to do with each skill.

use std::time::Duration;

use itertools::Itertools;
use ringside_engine::{Reaction, Seat, UserId};
use serde::{Deserialize, Serialize};

use super::{Battle, Cause, Input, Replay};
use crate::Refusal;
use crate::plugin::Game;

/// A player who is pinged has this long to react, or a tenth of the turn timer if that is longer, so that a battle by post still has
/// its reactions.
const WINDOW: Duration = Duration::from_secs(20);
/// A player has this long to react in a battle with no turn timer.
const LONG_WINDOW: Duration = Duration::from_secs(60);
/// A window that pings nobody is only for those who are watching, so the battle does not wait long on it.
const QUIET_WINDOW: Duration = Duration::from_secs(12);

/// A player's standing order for one reaction skill. With none, the panel offers it, without a ping, when the AI would
/// think of using it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
pub enum ReactionStance {
    Always,
    Ask,
    Never,
}

impl<G: Game> Battle<G> {
    pub fn stance(&self, seat: Seat, skill: &str) -> Option<ReactionStance> {
        self.settings.stances.iter().find(|(own, name, _)| *own == seat && name == skill).map(|&(.., stance)| stance)
    }

    pub fn set_stance(&mut self, seat: Seat, skill: &str, stance: Option<ReactionStance>) {
        self.settings.stances.retain(|(own, name, _)| *own != seat || name != skill);
        if let Some(stance) = stance {
            self.settings.stances.push((seat, skill.to_owned(), stance));
        }
    }

    /// Returns what a seat's stances choose in a window, or `None` if its player has to be asked.
    pub(super) fn choice_by_stance(&self, replay: &Replay<G>, seat: Seat, legal: Vec<G::Choice>) -> Option<G::Choice> {
        replay.window()?;
        let stance = |choice: &G::Choice| {
            let reaction = replay.game.reaction(&replay.state, choice)?;
            self.stance(seat, reaction.skill).or(reaction.is_timely.then_some(ReactionStance::Ask))
        };
        let is_asked = legal.iter().any(|choice| stance(choice) == Some(ReactionStance::Ask));
        let always = legal.into_iter().find(|choice| stance(choice) == Some(ReactionStance::Always));
        if always.is_some() || is_asked { always } else { Some(replay.game.pass(&replay.state, seat)) }
    }

    pub(super) fn window_time(&self) -> Duration {
        let time = self.settings.timer.map_or(LONG_WINDOW, |timer| timer.min(WINDOW).max(timer / 10));
        let is_quiet = self.replay.as_ref().is_some_and(|replay| self.called_to_react(replay).is_empty());
        if is_quiet { time.min(QUIET_WINDOW) } else { time }
    }

    /// Returns the awaited players who have asked to be called for a reaction that they can make now.
    pub fn called_to_react(&self, replay: &Replay<G>) -> Vec<UserId> {
        let Replay { game, state, .. } = replay;
        let is_called = |&(seat, _): &(Seat, UserId)| {
            let mut reactions = game.legal(state, seat).into_iter().filter_map(|choice| game.reaction(state, &choice));
            reactions.any(|reaction| self.stance(seat, reaction.skill) == Some(ReactionStance::Ask))
        };
        self.all_awaited().into_iter().filter(is_called).map(|(_, player)| player).unique().collect()
    }

    /// For whoever has not answered, it takes their best reaction that is worth its price and that they allow.
    pub(super) fn close_window(&mut self) -> Result<(), Refusal> {
        let window = self.settings.window;
        while let Some(replay @ Replay { game, state, .. }) = self.live().ok()
            && let Some(seat) = replay.waiting().filter(|_| replay.window() == window)
        {
            let is_wanted = |reaction: Reaction| {
                reaction.is_timely && self.stance(seat, reaction.skill) != Some(ReactionStance::Never)
            };
            let best =
                game.legal(state, seat).into_iter().find(|choice| game.reaction(state, choice).is_some_and(is_wanted));
            let choice = best.unwrap_or_else(|| game.pass(state, seat));
            self.log(None, Input::Choice(seat, choice, Cause::Timeout))?;
        }
        Ok(())
    }
}
