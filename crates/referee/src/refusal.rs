//! Why a request is refused, with the words for each reason that all games share.

use std::error::Error;
use std::sync::Arc;

use ringside_engine::RulesId;
use ringside_engine::names::{NotFound, UnknownName};
use ringside_engine::odds::Halt;
use ringside_engine::stored::DamagedItem;

use crate::hosted::{MAX_STEPS, MAX_WORDS};
use crate::typed::{MAX_NAME, NumberError};

/// Why something that was asked of a battle or of a game is not done. Nothing has changed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("only the referee or a server manager can do that")]
    NotReferee,
    #[error("a challenge has no referee. Either of its players can give up with /ref end")]
    NoReferee,
    #[error("this challenge is between two other members. /battle challenge starts your own")]
    NotChallenged,
    #[error("the {0} rules have no duels, so use /battle open")]
    NoDuels(RulesId),
    #[error("only those who played or refereed that battle can ask for a rematch")]
    NotInRematch,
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
    #[error("an undo cannot go back to before somebody joined")]
    UndoPastJoin,
    #[error("there is no hint for this move")]
    NoHint,
    #[error("the referee has yet to open a rematch. Once they have tapped Rematch, yours enters you as before")]
    RematchNotOpen,
    #[error("there is nobody to enter as. /roster add takes fighters, and /dice add characters")]
    NobodyToEnter,
    #[error("this battle's record is full, so it can only be ended")]
    RecordFull,
    #[error("the rules have changed under this battle, so it waits for its referee's /ref resume or /ref end")]
    RulesChanged,
    #[error("this battle cannot be played under today's rules. /ref end closes it, with or without a winner")]
    Unplayable,
    #[error("only the story of this battle is left, since it cannot be played again as it was")]
    OnlyStory,

    // These refusals are about what was typed.
    #[error("a turn timer is off, or from 3 seconds to 7 days with its unit, such as 90s, 5m or 1d")]
    BadTimer,
    #[error("enter one fighter at a time")]
    SeveralEntrants,
    #[error("name the side to fill")]
    NoSideNamed,
    #[error("narration or role-play is 1 to {MAX_WORDS} characters")]
    WordsLength,
    #[error("there is no such choice now: {0}")]
    NoSuchChoice(NotFound),
    #[error("{name} {rule}")]
    Closed { name: String, rule: String },
    #[error("a reaction is one step")]
    OneReaction,
    #[error("you have no reaction or interrupt {0}")]
    NoSuchReaction(NotFound),
    #[error("you have no reactions or interrupts")]
    NoReactionSkills,
    #[error("there is no such fighter here: {0}")]
    NoSuchEntrant(NotFound),
    #[error("{0} is on more than one side")]
    OnSeveralSides(String),
    #[error("a line of orders has at most {MAX_STEPS} steps")]
    TooManySteps,
    #[error("a preset cannot have the step {0}")]
    NoSuchStep(NotFound),
    #[error("that fits more than one of your fighters, so name the one that you mean")]
    AmbiguousPreset,
    #[error("{0}. For a status of your own, give its turns too")]
    NoSuchStatus(UnknownName),
    #[error("a status of your own has a name of 1 to {MAX_NAME} characters")]
    StatusName,
    #[error("there is no {0}")]
    NoSuchArticle(NotFound),
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    Number(#[from] NumberError),

    // These refusals are about something that a game does not have.
    #[error("this version of Ringside has no rules called {0}")]
    NoSuchRules(RulesId),
    #[error("the {rules} rules have no option \"{option}\", so leave that out")]
    ForeignOption { option: String, rules: RulesId },
    #[error("these rules take no file")]
    NoFiles,
    #[error("these rules have no places")]
    NoPlaces,
    #[error("these rules have no HP to set")]
    NoHp,
    #[error("these rules have no statuses")]
    NoStatuses,
    #[error("these rules have nothing to award in a battle")]
    NoAwards,
    #[error("these rules let nobody new in once the battle has started")]
    NoReinforcements,

    // These refusals are about a guild's library.
    #[error("only whoever added {0} or a server manager can change it")]
    NotYours(String),
    #[error("a server keeps at most {0} of those, so remove one first")]
    TooManyItems(usize),
    #[error("this server has no {noun} of its own called \"{name}\"")]
    NoSuchItem { noun: &'static str, name: String },
    #[error(transparent)]
    Damaged(#[from] DamagedItem),

    #[error(transparent)]
    Halted(#[from] Halt),
    #[error(transparent)]
    Game(GameRefusal),
}

impl Refusal {
    /// Wraps a reason that only one game has.
    pub fn game(why: impl Error + Send + Sync + 'static) -> Self {
        Self::Game(GameRefusal(Arc::new(why)))
    }
}

/// A game's own reason for a refusal. Two are equal if they read the same.
#[derive(Debug, Clone, thiserror::Error)]
#[error(transparent)]
pub struct GameRefusal(Arc<dyn Error + Send + Sync>);

impl PartialEq for GameRefusal {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}
