//! How many fights and how much time a question may take, and how far it has come.

use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::{Duration, Instant};

/// This is the time limit for any answer in Discord, and for advice or a bracket on any front end.
pub const USUAL_TIME: Duration = Duration::from_secs(20);
const SHORTEST_SHARE: Duration = Duration::from_millis(250);
/// The fights that advice or a bracket may play.
pub const STUDY_FIGHTS: u32 = 24_000;
/// The clock is read between waves, which have about this many fights for each thread.
const WAVE_FIGHTS_PER_THREAD: u32 = 64;
/// Odds are played in batches that double from the first size to the last. Both are whole worlds.
const BATCHES: RangeInclusive<u32> = 16..=256;
/// Every stage plays one wave however late it is, but not past this many times the limit.
const OVERTIME: f64 = 2.0;

/// Why a run of fights was stopped without an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("that was cancelled")]
    Cancelled,
    #[error("these fights are too long to answer in time. Ask about less, or lower the round cap")]
    TooSlow,
}

/// How many fights and how much time a question may take, and how far it has come. Work is done in stages, and each has
/// the same share of the time as of the fights. While the fights keep ahead of the clock, the clock changes nothing,
/// and a seed gives the same answer on any machine.
#[derive(Debug, Default)]
pub struct Effort {
    fights: u32,
    time: Option<Duration>,
    /// The clock starts at the first stage, so a wait in a queue costs nothing.
    began: OnceLock<Instant>,
    /// When other questions are waiting, it aims at one of this many parts of `time`.
    parts: AtomicU32,
    planned: AtomicU32,
    played: AtomicU32,
    is_cancelled: AtomicBool,
    is_hurried: AtomicBool,
}

impl Effort {
    pub fn new(fights: u32, time: Option<Duration>) -> Self {
        Self { fights, time, ..Self::default() }
    }

    /// Makes the effort for odds, which may have been left to find their own number of fights.
    pub fn for_odds(fights: Option<u32>, time: Option<Duration>) -> Self {
        Self::new(fights.unwrap_or(super::MAX_AUTOMATIC_FIGHTS), time)
    }

    /// Aims at one of `parts` equal shares of the time limit. It can be called while the work runs, and never gives time
    /// back. [`Halt::TooSlow`] still goes by the whole limit.
    pub fn divide_time(&self, parts: u32) {
        self.parts.fetch_max(parts, Relaxed);
    }

    /// How many fights each of `width` subjects gets from a share of the whole. It is at least one.
    pub fn depth(&self, share: f64, width: usize) -> u32 {
        ((share * f64::from(self.fights) / width.max(1) as f64) as u32).max(1)
    }

    /// A stage in which each of `width` subjects plays the fights `0..depth`, or as many as there is time for.
    pub fn waves(&self, width: usize, depth: u32) -> impl Iterator<Item = Range<u32>> {
        let width = width.max(1) as u32;
        let step = (WAVE_FIGHTS_PER_THREAD * rayon::current_num_threads() as u32 / width).max(1);
        self.stage(width, depth, move |_| step)
    }

    /// A stage of the fights `0..depth`, in batches that are the same on any number of threads.
    pub fn batches(&self, depth: u32) -> impl Iterator<Item = Range<u32>> {
        self.stage(1, depth, |played| played.clamp(*BATCHES.start(), *BATCHES.end()))
    }

    /// `step` gives the size of the next wave from the depth so far.
    fn stage(&self, width: u32, depth: u32, step: impl Fn(u32) -> u32) -> impl Iterator<Item = Range<u32>> {
        self.began.get_or_init(Instant::now);
        let mark = f64::from(self.planned.fetch_add(width * depth, Relaxed) + width * depth) / f64::from(self.fights);
        let is_in_time = move |wave: &Range<u32>| {
            let is_late = wave.start > 0 && self.elapsed_share(self.target_time()) > mark;
            self.is_hurried.fetch_or(is_late, Relaxed);
            !is_late
        };
        let from = move |first: u32| (first < depth).then(|| first..depth.min(first + step(first)));
        std::iter::successors(from(0), move |wave| from(wave.end)).take_while(is_in_time)
    }

    /// Counts a fight that is about to be played.
    pub fn spend(&self) -> Result<(), Halt> {
        if self.is_cancelled.load(Relaxed) {
            return Err(Halt::Cancelled);
        }
        self.played.fetch_add(1, Relaxed);
        if self.elapsed_share(self.time) > OVERTIME { Err(Halt::TooSlow) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn played(&self) -> u32 {
        self.played.load(Relaxed)
    }

    /// Returns how far the work has come, from 0 to 1, or `None` until it has begun.
    pub fn progress(&self) -> Option<f64> {
        let played = f64::from(self.played()) / f64::from(self.fights);
        let has_begun = self.began.get().is_some() || played > 0.0;
        has_begun.then(|| played.max(self.elapsed_share(self.target_time())).min(1.0))
    }

    /// The time limit, if it has cut a stage short.
    pub fn time_limit_hit(&self) -> Option<Duration> {
        if self.is_hurried.load(Relaxed) { self.target_time() } else { None }
    }

    fn target_time(&self) -> Option<Duration> {
        self.time.map(|time| (time / self.parts.load(Relaxed).max(1)).max(SHORTEST_SHARE.min(time)))
    }

    /// The share of this time that has gone.
    fn elapsed_share(&self, time: Option<Duration>) -> f64 {
        time.zip(self.began.get()).map_or(0.0, |(time, began)| began.elapsed().div_duration_f64(time))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_stage_with_time_plays_each_fight_once() {
        let effort = Effort::new(30_000, None);
        assert_eq!(effort.waves(3, effort.depth(0.5, 3)).flatten().collect_vec(), Vec::from_iter(0..5_000));
        assert_eq!(effort.time_limit_hit(), None);
    }

    #[test]
    fn a_stage_without_time_plays_one_wave_and_overtime_stops_even_that() {
        let effort = Effort::new(1_000_000, Some(Duration::from_secs(10)));
        effort.began.set(Instant::now() - Duration::from_secs(21)).unwrap();
        assert_eq!(effort.waves(1, 1_000_000).count(), 1);
        assert_eq!((effort.time_limit_hit(), effort.spend()), (Some(Duration::from_secs(10)), Err(Halt::TooSlow)));
    }

    #[test]
    fn a_part_of_the_time_cuts_a_stage_short_and_refuses_nothing() {
        for (parts, millis) in [(4, 50_000), (10_000, 250)] {
            let effort = Effort::new(1_000_000, Some(Duration::from_secs(200)));
            effort.divide_time(parts);
            effort.began.set(Instant::now() - Duration::from_secs(70)).unwrap();
            assert_eq!(effort.waves(1, 1_000_000).count(), 1);
            assert_eq!((effort.time_limit_hit(), effort.spend()), (Some(Duration::from_millis(millis)), Ok(())));
        }
    }

    #[test]
    fn nothing_is_played_once_it_is_cancelled() {
        let effort = Effort::new(4, None);
        assert_eq!((effort.progress(), effort.waves(1, 1).count(), effort.spend()), (None, 1, Ok(())));
        effort.cancel();
        assert_eq!((effort.spend(), effort.progress()), (Err(Halt::Cancelled), Some(0.25)));
    }
}
