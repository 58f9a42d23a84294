//! Moments, the pace of the bot's turns, and turn timers.

use std::ops::RangeInclusive;
use std::time::{Duration, SystemTime};

use ringside_engine::names::identity;
use serde::{Deserialize, Serialize};

use crate::Refusal;

/// A player has this long for each choice, unless the referee says otherwise.
pub const USUAL_TIMER: Duration = Duration::from_secs(60);
const TIMERS: RangeInclusive<Duration> = Duration::from_secs(3)..=Duration::from_secs(7 * 24 * 60 * 60);

/// A moment, in milliseconds of Unix time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub u64);

impl Time {
    pub fn now() -> Self {
        Self(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64))
    }

    pub fn after(self, wait: Duration) -> Self {
        Self(self.0.saturating_add(wait.as_millis() as u64))
    }

    pub fn until(self, later: Self) -> Duration {
        Duration::from_millis(later.0.saturating_sub(self.0))
    }
}

/// How quickly the bot plays its own turns. It never changes what they are.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Pace {
    /// The bot plays one turn for each post.
    Slow,
    /// The bot plays a few turns for each post.
    #[default]
    Fast,
    /// The bot plays a round for each post, and only its high points are told.
    Highlights,
    /// The bot plays all of its turns at once.
    Instant,
}

impl Pace {
    /// The pause between two posts of the bot's turns. A channel takes five posts in five seconds.
    pub fn wait(self) -> Duration {
        Duration::from_millis(match self {
            Self::Slow => 4_000,
            Self::Fast => 1_500,
            Self::Highlights => 2_500,
            Self::Instant => 0,
        })
    }
}

/// Reads `90s`, `1 minute`, `a day` or `off`.
pub fn read_timer(text: &str) -> Result<Option<Duration>, Refusal> {
    let text = identity(text);
    if ["off", "none", "no", "0"].contains(&&*text) {
        return Ok(None);
    }
    let spelt = text.strip_prefix("a ").or(text.strip_prefix("an ")).map_or(text.clone(), |unit| format!("1{unit}"));
    match humantime::parse_duration(&spelt) {
        Ok(timer) if TIMERS.contains(&timer) => Ok(Some(timer)),
        _ => Err(Refusal::BadTimer),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timer_reads_as_people_write_it() {
        let seconds = ["90s", "1 minute", "A Day", "1h 30m", "OFF"]
            .map(|text| read_timer(text).unwrap().map(|timer| timer.as_secs()));
        assert_eq!(seconds, [Some(90), Some(60), Some(86_400), Some(5_400), None]);
        assert!(["5", "1s", "8 days", "soon"].iter().all(|text| read_timer(text).is_err()));
    }
}
