//! Why a request was not carried out.

use ringside_engine::names::UnknownName;
use ringside_engine::stored::{DamagedItem, ItemKind};
use ringside_engine::{BattleNumber, RulesId};
use ringside_referee::Refusal;
use ringside_referee::typed::MAX_NAME;
use ringside_roster::InvalidSetup;
use ringside_roster::advice::AdviceError;
use ringside_roster::bracket::DrawError;
use ringside_roster::editor::EditorError;
use ringside_roster::forecast::FightError;
use ringside_roster::paste::Problem;
use ringside_roster::roster::{CLOSED, NotInRoster, PlayerError, SideError};
use ringside_roster::sheet_call::TooManyNames;
use ringside_store::StoreError;

use crate::ChatError;
use crate::battles::{MAX_THREADS, MAX_THREADS_OF_MEMBER};
use crate::queue::Busy;
use crate::rate_limit::MAX_A_MINUTE;
use crate::settings::MAX_CAMPS;

const COPY_THE_TEXT: &str = "Your phone can read a screenshot: press and hold its text (iPhone) or tap Lens (Android), select \
    all and copy. Paste that into /roster add, under your Name, Class and Level lines";

/// Why a request was not carried out.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user can mend it. Its text is plain, and may hold what they wrote.
    #[error(transparent)]
    Refused(Box<dyn std::error::Error + Send + Sync>),
    #[error("there are no threads to play on: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Chat(#[from] ChatError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("a stored battle cannot be read: {0}")]
    DamagedBattle(#[from] serde_json::Error),
    #[error(transparent)]
    DamagedItem(#[from] DamagedItem),
    /// The log has its details already.
    #[error("it panicked")]
    Panic,
    #[error("the bot is stopping")]
    Closing,
}

impl Error {
    pub fn refused(why: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Refused(Box::new(why))
    }

    /// What the user is told, in plain text. Of a fault that is not theirs they get no details.
    pub fn explanation(&self) -> String {
        let apology = match self {
            Self::Refused(why) => return why.to_string(),
            Self::Closing => "I am restarting, so try again in a minute",
            Self::Store(StoreError::Disk(_)) => {
                "the bot's disk is full or cannot be written, so nothing was changed. Tell whoever hosts the bot"
            }
            Self::Store(StoreError::Damaged(_) | StoreError::Empty) | Self::DamagedBattle(_) | Self::DamagedItem(_) => {
                "this server's data is damaged, so nothing was changed. Whoever hosts the bot can restore a backup"
            }
            Self::Store(StoreError::Newer) => {
                "this server's data is from a later version of Ringside. Whoever hosts the bot has to update it"
            }
            Self::Panic => "that ran into a bug in the bot, and was not done. Whoever hosts the bot has it in the log",
            _ => "that failed on my side. Try again, and if it goes on, tell whoever hosts the bot",
        };
        apology.to_owned()
    }
}

impl From<Refusal> for Error {
    fn from(why: Refusal) -> Self {
        if let Refusal::Damaged(item) = why { Self::DamagedItem(item) } else { Self::refused(why) }
    }
}

macro_rules! refusals {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(why: $error) -> Self {
                Self::refused(why)
            }
        }
    )*};
}

refusals!(
    AdviceError,
    Busy,
    Denial,
    DrawError,
    EditorError,
    FightError,
    InvalidSetup,
    NotInRoster,
    PlayerError,
    SideError,
    TooManyNames,
    UnknownName
);

/// Why the app itself refuses a request.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Denial {
    #[error("this works only in a server")]
    NoGuild,
    #[error("a member has {MAX_A_MINUTE} requests a minute, so wait a moment")]
    TooManyRequests,
    #[error("that button no longer means anything")]
    UnknownRoute,
    #[error("that answer is too old for its buttons, so ask for it again")]
    OldAnswer,
    #[error("those buttons are for whoever sent that paste")]
    NotYourPaste,
    #[error("one of its fighters was refused")]
    TeamMemberRefused,
    #[error("it would be like a fighter that fewer people may see, and so give that one away")]
    PrivateModel,
    #[error("I read a spreadsheet as CSV. Export it as that, or copy its cells and paste them")]
    Workbook,
    #[error("that work is no longer running")]
    JobGone,
    #[error("that file can have at most {} KB", .0 / 1000)]
    FileTooLong(usize),
    #[error("I could not download {0}. Try again")]
    Download(String),
    #[error("{0}. This server has added nobody yet, so there are only the samples. /help has the first steps")]
    OnlySamples(Refusal),
    #[error("the {0} rules are switched off in this server. A manager can use /settings rules")]
    SwitchedOff(RulesId),

    // Rights.
    #[error("{CLOSED}")]
    Closed,
    #[error("only whoever added {0}, its camp's captain or a server manager can change it")]
    NotYours(String),
    #[error("only whoever made that change or a server manager can undo it")]
    NotYourChange,
    #[error("those odds were given to somebody else in private")]
    NotYourOdds,
    #[error("those odds rest on a sheet that has been removed, or is not open to you")]
    ClosedOdds,
    #[error("you can move a thing to the whole server or to a camp of yours, and keep only your own to yourself")]
    NotYourCamp,
    #[error("none of that is yours to move. Its owner, its camp's captain or a server manager can")]
    NothingToMove,
    #[error("only whoever recorded that result or a server manager can change it")]
    NotYourResult,
    #[error("only whoever asked for it or a server manager can cancel it")]
    NotYourJob,
    #[error("only a server manager can delete more than their own data")]
    NotYourData,
    #[error("only a server manager can change the settings")]
    NotManager,
    #[error("choose a member or everything, not both")]
    MemberAndEverything,

    // Items.
    #[error("that has been removed, or is not open to you")]
    ItemGone,
    #[error("a name has 1 to {MAX_NAME} characters")]
    NameLength,
    #[error("there is already a {} called {name}, so choose another name", noun(by))]
    NameTaken { name: String, by: ItemKind },
    #[error("a server keeps at most {limit} {}s, so remove one first", noun(kind))]
    NoRoom { kind: ItemKind, limit: usize },
    #[error("that is too far back to be undone")]
    TooOldToUndo,
    #[error("{0} has changed again since. Its earlier versions are under /roster show and /team show")]
    ChangedSince(String),
    #[error("a server has at most {MAX_CAMPS} camps")]
    TooManyCamps,
    #[error("everybody has that role, so it cannot be a camp")]
    CampOfEverybody,

    // Battles.
    #[error("that battle is no longer kept")]
    BattleGone,
    #[error("battle {} has sheets that are not the whole server's, so it is told only in the channel where it was fought", .0.0)]
    ConfinedBattle(BattleNumber),
    #[error(
        "there is no battle here. Use this in a battle's thread. /battle open starts one, and /battle history finds or ends one"
    )]
    NoBattleHere,
    #[error("more than one battle is open here, so use this in the thread of yours")]
    SeveralBattles,
    #[error("this server has no battle {}. /battle history lists them", .0.0)]
    NoSuchBattle(BattleNumber),
    #[error("no battle has finished in this server")]
    NoFinishedBattle,
    #[error("battle {} has not been fought to an end", .0.0)]
    Unfinished(BattleNumber),
    #[error("this thread already has a battle, so wait for its end or ask in the channel")]
    ThreadTaken,
    #[error(
        "this server has {MAX_THREADS} battles going, so wait for one to end. A manager can end any under /battle history"
    )]
    TooManyBattles,
    #[error(
        "you have {MAX_THREADS_OF_MEMBER} battles going, which is a member's share. Wait for one to end, or end one under /battle history"
    )]
    TooManyOwnBattles,
    #[error("that has ended already")]
    ThreadIdle,
    #[error("only whoever asked for it or a server manager can stop it")]
    NotYourThread,
    #[error("challenge another member, or use /battle open to play the bot")]
    OwnChallenge,
    #[error("this bot's host has switched off the reading of pictures. {COPY_THE_TEXT}")]
    NoOcr,
    #[error(
        "I can't read pictures just now, because I lack the models for it. The bot's host can see why in its log. {COPY_THE_TEXT}"
    )]
    NoModels,
    #[error("{0}")]
    NoStats(&'static str),

    // The roster.
    #[error("{}", .0.message)]
    Paste(Problem),
    #[error("the team has changed since that advice, so ask for it again")]
    OldAdvice,
    #[error("those odds are no longer kept, so ask /odds again")]
    OldOdds,
    #[error("those odds are out of date, so ask /odds again")]
    MovedOdds,
    #[error("you were given no odds for that match, so there is nothing to hold it against. Ask /odds first")]
    NoOdds,
    #[error(
        "those odds were for edited stats, which no real match can test. Reset them in /team edit, and ask /odds again"
    )]
    WhatIf,
    #[error(
        "the odds for that match have a result already. For a rematch, ask /odds again. To correct it, use \
         /result remove id:{0}"
    )]
    HasResult(String),
    #[error("there is no result {0}. /result show lists them")]
    NoSuchResult(u64),
    #[error("that result has no copy of its sheets, so there is nothing to compare a report with")]
    NoSheets,
    #[error("there is no result yet whose sheets are open to you. Tap Real result under some odds after the match")]
    NothingToExport,
    #[error("choose another member, since you are on the first side already")]
    OwnOpponent,
}

/// A game's own kinds are named for the game.
fn noun(kind: &ItemKind) -> &str {
    if kind.has_camps() { kind.as_str() } else { "sheet" }
}
