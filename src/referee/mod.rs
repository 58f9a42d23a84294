//! The flow that every ruleset's battles follow: entries, turns, timers and rulings.
//!
//! A [`Record`] is all that decides a battle, and a [`Replay`] is that record played out. A [`Battle`]
//! adds the people and the clock. Nothing here waits or does I/O: the time is an argument.

mod battle;
mod lobby;
mod record;
mod replay;
mod turns;
mod windows;

use std::time::Duration;

pub use battle::{Battle, BattleSettings, Phase, Stored};
pub use record::{Cause, Entry, Input, Logged, Note, Past, Record};
pub use replay::Replay;
use serde::{Deserialize, Serialize};
pub use turns::Act;
pub use windows::Stance;

/// A moment, in milliseconds of Unix time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub u64);

impl Time {
    pub fn after(self, wait: Duration) -> Self {
        Self(self.0.saturating_add(wait.as_millis() as u64))
    }

    pub fn until(self, later: Self) -> Duration {
        Duration::from_millis(later.0.saturating_sub(self.0))
    }
}

/// How quickly the bot plays its own turns. It never changes what they are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// A turn at a time.
    Slow,
    /// A few turns at a time.
    #[default]
    Fast,
    /// A round at a time, of which only the high points are told.
    Highlights,
    /// All at once.
    Instant,
}

impl Pace {
    /// The pause between two helpings. A channel takes five posts in five seconds.
    pub fn wait(self) -> Duration {
        Duration::from_millis(match self {
            Self::Slow => 4_000,
            Self::Fast => 1_500,
            Self::Highlights => 2_500,
            Self::Instant => 0,
        })
    }
}

/// Why something that was asked of a battle is not done. Nothing has changed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("only the referee or a server manager can do that")]
    NotReferee,
    #[error("the battle has not started")]
    NotStarted,
    #[error("the battle has already started")]
    Started,
    #[error("that battle is over")]
    Over,
    #[error("the battle is paused")]
    Paused,
    #[error("the battle is not paused")]
    NotPaused,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("you have no reaction to make now")]
    NoReaction,
    #[error("that turn has passed, so use the newest panel")]
    Stale,
    #[error("that choice is not open now")]
    Illegal,
    #[error("you have no fighter in this battle")]
    NotEntered,
    #[error("that player has no fighter in this battle")]
    NotPlaying,
    #[error("this battle has sides 1 to {0}")]
    NoSuchSide(u8),
    #[error("a side has room for {0}")]
    SideFull(usize),
    #[error("a battle under these rules has room for {0}")]
    Full(usize),
    #[error("{0} belongs on side {1}")]
    WrongSide(String, u8),
    #[error("side {0} has nobody on it")]
    SideEmpty(u8),
    #[error("{0} has already entered on that side")]
    Entered(String),
    #[error("these rules let nobody new in mid-fight, but you can enter as a fighter that the bot is playing")]
    NoLatecomers,
    #[error("this battle is for watching, and /battle open starts one to play in")]
    Watched,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("this battle's record is full, so it can only be ended")]
    RecordFull,
    /// The ruleset's own reason.
    #[error("{0}")]
    Rules(String),
}

impl Refusal {
    pub fn rules(why: impl ToString) -> Self {
        Self::Rules(why.to_string())
    }
}
