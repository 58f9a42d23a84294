//! Takes turns among the requests that play many fights.
//!
//! A guild has one request running in each lane and the rest wait behind it, so guilds are served in turn. A running
//! request has threads of its own, and the system shares the cores between those and the battles' threads. In one
//! pool, a long request would keep all the others out until it was done.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use enum_map::{Enum, EnumMap};
use ringside_engine::GuildId;
use tokio::sync::{OwnedMutexGuard, Semaphore, SemaphorePermit};

use crate::KeyedMutex;

/// A class of heavy request, which has a queue and limits of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Enum)]
pub enum Lane {
    /// Odds, their details and the trials of `/team edit`.
    Odds,
    /// Advice and brackets.
    Study,
    /// Pastes that are longer than a message.
    Paste,
}

/// How many requests a lane takes.
struct LaneLimits {
    running: usize,
    /// Running or waiting.
    all: usize,
    of_one_guild: usize,
}

impl Lane {
    const fn limits(self) -> LaneLimits {
        match self {
            Self::Odds => LaneLimits { running: 2, all: 32, of_one_guild: 6 },
            Self::Study => LaneLimits { running: 1, all: 8, of_one_guild: 2 },
            Self::Paste => LaneLimits { running: 1, all: 16, of_one_guild: 4 },
        }
    }
}

/// The error for a lane that is full, either for one guild or for everybody.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Busy {
    #[error("I am busy with {0} requests like that from this server. Try again when one is done")]
    Guild(usize),
    #[error("I am busy, with {0} requests like that in the queue. Try again in a minute")]
    Everybody(usize),
}

/// The waiting line for requests that play many fights, in which guilds take turns.
pub struct Queue {
    places: EnumMap<Lane, Semaphore>,
    /// How many requests each guild has running or waiting.
    guilds: Mutex<HashMap<(Lane, GuildId), usize>>,
    /// Each is held by the guild's request that is running or next to run.
    turns: KeyedMutex<(Lane, GuildId)>,
}

impl Default for Queue {
    fn default() -> Self {
        let places = EnumMap::from_fn(|lane: Lane| Semaphore::new(lane.limits().running));
        Self { places, guilds: Mutex::default(), turns: KeyedMutex::default() }
    }
}

/// A place in the queue, until it is dropped.
pub struct Ticket<'a> {
    queue: &'a Queue,
    key: (Lane, GuildId),
}

impl Queue {
    pub fn join(&self, lane: Lane, guild: GuildId) -> Result<Ticket<'_>, Busy> {
        let (mut guilds, limits, key) = (self.guilds(), lane.limits(), (lane, guild));
        if guilds.get(&key).is_some_and(|&tickets| tickets >= limits.of_one_guild) {
            return Err(Busy::Guild(limits.of_one_guild));
        }
        if guilds.iter().filter(|(key, _)| key.0 == lane).map(|(_, tickets)| tickets).sum::<usize>() >= limits.all {
            return Err(Busy::Everybody(limits.all));
        }
        *guilds.entry(key).or_default() += 1;
        Ok(Ticket { queue: self, key })
    }

    fn guilds(&self) -> MutexGuard<'_, HashMap<(Lane, GuildId), usize>> {
        self.guilds.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket<'_> {
    /// Into how many parts a request's time is to be divided, for every guild in the lane to get an answer within it.
    /// Odds from fewer fights are only less exact, but a short study finds nothing.
    pub fn crowding(&self) -> u64 {
        match self.key.0 {
            Lane::Study => 1,
            lane => {
                self.queue.guilds().keys().filter(|key| key.0 == lane).count().div_ceil(lane.limits().running) as u64
            }
        }
    }

    /// The request may run for as long as it holds these. Both locks are first come, first served.
    pub async fn turn(&self) -> (OwnedMutexGuard<()>, Option<SemaphorePermit<'_>>) {
        (self.queue.turns.take(self.key).await, self.queue.places[self.key.0].acquire().await.ok())
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut guilds = self.queue.guilds();
        guilds.entry(self.key).and_modify(|tickets| *tickets -= 1);
        guilds.retain(|_, tickets| *tickets > 0);
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Poll, Waker};

    use super::*;

    fn poll<F: Future>(future: &mut std::pin::Pin<&mut F>) -> Option<F::Output> {
        let polled = future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        if let Poll::Ready(output) = polled { Some(output) } else { None }
    }

    #[test]
    fn a_guilds_second_request_waits_behind_another_guilds_first_and_odds_wait_for_neither() {
        let queue = Queue::default();
        let [first, second, other] = [1, 1, 2].map(|guild| queue.join(Lane::Study, GuildId(guild)).unwrap());
        let running = poll(&mut pin!(first.turn()));
        let (mut second, mut other) = (pin!(second.turn()), pin!(other.turn()));
        assert!(running.is_some() && poll(&mut second).is_none() && poll(&mut other).is_none());
        assert!(poll(&mut pin!(queue.join(Lane::Odds, GuildId(1)).unwrap().turn())).is_some());
        drop(running);
        assert!(poll(&mut second).is_none() && poll(&mut other).is_some());
    }

    #[test]
    fn odds_share_their_time_once_more_guilds_ask_than_can_run() {
        let crowding = |lane, guilds: &[u64]| {
            let queue = Queue::default();
            Vec::from_iter(guilds.iter().map(|&guild| queue.join(lane, GuildId(guild)).unwrap()))[0].crowding()
        };
        assert_eq!(
            [&[1, 1, 1, 2][..], &[1, 2, 3], &[1, 2, 3, 4, 5]].map(|guilds| crowding(Lane::Odds, guilds)),
            [1, 2, 3]
        );
        assert_eq!(crowding(Lane::Study, &[1, 2, 3]), 1);
    }

    #[test]
    fn past_the_queues_length_it_is_busy_until_a_ticket_is_dropped() {
        let queue = Queue::default();
        let join = |guild| queue.join(Lane::Study, GuildId(guild));
        let mut tickets = Vec::from([1, 1, 2, 3, 4, 5, 6, 7].map(|guild| join(guild).unwrap()));
        assert_eq!([join(1).err(), join(8).err()], [Some(Busy::Guild(2)), Some(Busy::Everybody(8))]);
        tickets.remove(0);
        assert!(join(1).is_ok());
    }
}
