//! Why a request was not carried out.

use poise::serenity_prelude as serenity;
use ringside_arena::setup::SetupError;

use super::queue::Busy;
use crate::advice::Objection;
use crate::bracket::Mistake;
use crate::forecast::Unanswered;
use crate::referee::Refusal;
use crate::roster::{SideError, Unknown};
use crate::store::StoreError;

const THREAD_ARCHIVED: isize = 50_083;

/// Why a request from Discord was not carried out.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The user can mend it. The text is plain, and may hold what they wrote.
    #[error("{0}")]
    Refused(String),
    /// The user has been told why already.
    #[error("it was refused")]
    Told,
    #[error("there are no threads to play on: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Discord(Box<serenity::Error>),
    #[error(transparent)]
    Store(StoreError),
    #[error("a stored battle cannot be read: {0}")]
    Unreadable(#[from] serde_json::Error),
    /// The log has its details already.
    #[error("it panicked")]
    Panic,
    #[error("the bot is stopping")]
    Closing,
}

impl Fault {
    pub fn refused(why: impl ToString) -> Self {
        Self::Refused(why.to_string())
    }

    /// What users are told of a fault that is not theirs.
    pub fn apology(&self) -> &'static str {
        match self {
            Self::Closing => "I am restarting, so try again in a minute",
            Self::Store(StoreError::Disk(_)) => {
                "the bot's disk is full or cannot be written, so nothing was changed. Tell whoever hosts the bot"
            }
            Self::Store(StoreError::Damaged(_)) | Self::Unreadable(_) => {
                "this server's data is damaged, so nothing was changed. Whoever hosts the bot can restore a backup"
            }
            Self::Store(StoreError::Newer) => {
                "this server's data is from a later version of Ringside. Whoever hosts the bot has to update it"
            }
            Self::Panic => "that ran into a bug in the bot, and was not done. Whoever hosts the bot has it in the log",
            _ => "that failed on my side. Try again, and if it goes on, tell whoever hosts the bot",
        }
    }

    fn response(&self) -> Option<&serenity::ErrorResponse> {
        let Self::Discord(error) = self else { return None };
        let serenity::Error::Http(serenity::HttpError::UnsuccessfulRequest(response)) = &**error else { return None };
        Some(response)
    }

    /// Discord's own number for what went wrong.
    pub fn code(&self) -> Option<isize> {
        self.response().map(|response| response.error.code)
    }

    /// Whether it is the channel that Discord objects to, and not what was sent there.
    pub fn is_barred(&self) -> bool {
        self.response().is_some_and(|response| matches!(response.status_code.as_u16(), 401 | 403 | 404))
            || self.code() == Some(THREAD_ARCHIVED)
    }

    /// Whether Discord turned a request down for good, so that trying again is no use.
    pub fn is_final(&self) -> bool {
        let Self::Discord(error) = self else { return false };
        match &**error {
            serenity::Error::Http(error) => {
                error.status_code().is_some_and(|status| status.is_client_error() && status != 429)
            }
            error => matches!(error, serenity::Error::Model(_)),
        }
    }
}

impl From<serenity::Error> for Fault {
    fn from(error: serenity::Error) -> Self {
        Self::Discord(error.into())
    }
}

impl From<StoreError> for Fault {
    fn from(error: StoreError) -> Self {
        if let StoreError::Denied(why) = error { Self::refused(why) } else { Self::Store(error) }
    }
}

macro_rules! refusals {
    ($($error:ty),*) => {$(
        impl From<$error> for Fault {
            fn from(why: $error) -> Self {
                Self::refused(why)
            }
        }
    )*};
}

refusals!(SideError, SetupError, Unknown, Refusal, Unanswered, Objection, Mistake, Busy);
