//! Why a request to Discord failed, and when to try it again.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use poise::serenity_prelude::{self as serenity, HttpError};
use reqwest::StatusCode;
use ringside_app::{ChatError, ChatErrorKind};

/// Pauses of 0.2, 0.8, 3.2 and 5 seconds. The first two fit within the three seconds of a first response.
const RETRIES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(200))
    .with_factor(4.0)
    .with_max_delay(Duration::from_secs(5))
    .with_max_times(4);
/// A request that Discord puts off for longer than this fails at once.
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(30);

/// Discord's own number for what went wrong.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
pub struct ErrorCode(isize);

impl ErrorCode {
    pub const UNKNOWN_CHANNEL: Self = Self(10_003);
    pub const UNKNOWN_MESSAGE: Self = Self(10_008);
    pub const ALREADY_ANSWERED: Self = Self(40_060);
    pub const THREAD_ARCHIVED: Self = Self(50_083);
    pub const HAS_A_THREAD: Self = Self(160_004);
}

/// Why a request to Discord failed. No variant holds a URL, since an interaction's has its token in it.
#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error("{status}: {message}")]
    Refused { status: StatusCode, code: ErrorCode, message: String, retry_after: Option<Duration> },
    #[error("{}", with_causes(.0))]
    NoAnswer(reqwest::Error),
    /// The request was carried out.
    #[error("the answer cannot be read: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("the request cannot be made: {0}")]
    Invalid(Box<serenity::Error>),
}

/// reqwest's own text says only that sending failed.
fn with_causes(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {}", with_causes(cause)))
}

impl From<reqwest::Error> for ApiError {
    fn from(error: reqwest::Error) -> Self {
        Self::NoAnswer(error.without_url())
    }
}

impl From<serenity::Error> for ApiError {
    fn from(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => Self::Refused {
                status: response.status_code,
                code: ErrorCode(response.error.code),
                message: response.error.message,
                retry_after: None,
            },
            serenity::Error::Http(HttpError::Request(error)) => error.into(),
            serenity::Error::Json(error) => error.into(),
            error => Self::Invalid(error.into()),
        }
    }
}

impl ApiError {
    pub fn status(&self) -> Option<StatusCode> {
        if let Self::Refused { status, .. } = self { Some(*status) } else { None }
    }

    pub fn is(&self, expected: ErrorCode) -> bool {
        matches!(self, Self::Refused { code, .. } if *code == expected)
    }

    pub fn kind(&self) -> ChatErrorKind {
        match self.status().map(u16::from) {
            _ if matches!(self, Self::Invalid(_)) => ChatErrorKind::Rejected,
            None | Some(..=399 | 429 | 500..) => ChatErrorKind::Passing,
            _ if self.is(ErrorCode::UNKNOWN_CHANNEL) => ChatErrorKind::Gone,
            Some(401 | 403 | 404) => ChatErrorKind::Barred,
            _ if self.is(ErrorCode::THREAD_ARCHIVED) => ChatErrorKind::Barred,
            _ => ChatErrorKind::Rejected,
        }
    }

    /// Whether another try may work, for a request that does no harm if it arrives twice.
    pub fn is_passing(&self) -> bool {
        self.kind() == ChatErrorKind::Passing && !matches!(self, Self::Unreadable(_))
    }

    /// Whether another try may work, and this one has certainly had no effect.
    pub fn was_turned_away(&self) -> bool {
        self.status() == Some(StatusCode::TOO_MANY_REQUESTS) || matches!(self, Self::NoAnswer(why) if why.is_connect())
    }
}

impl From<ApiError> for ChatError {
    fn from(error: ApiError) -> Self {
        Self { kind: error.kind(), cause: error.into() }
    }
}

/// Tries a request a few times, for as long as its error is one to retry, and never sooner than Discord asks.
pub async fn retry<T, F: Future<Output = Result<T, ApiError>>>(
    when: fn(&ApiError) -> bool,
    request: impl FnMut() -> F,
) -> Result<T, ApiError> {
    let pause = |why: &ApiError, usual: Option<Duration>| match *why {
        ApiError::Refused { retry_after: Some(asked), .. } => {
            usual.and(Some(asked)).filter(|_| asked <= LONGEST_RETRY_AFTER)
        }
        _ => usual,
    };
    request.retry(RETRIES).when(when).adjust(pause).await
}
