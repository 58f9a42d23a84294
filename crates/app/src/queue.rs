//! Takes turns among the requests that play many fights or draw battles.
//!
//! A guild has one request running in each lane and the rest wait behind it, so guilds are served in turn. A member's
//! running request has threads of its own, and the system shares the cores between those and the battles' threads. In
//! one pool, a long request would keep all the others out until it was done.

use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, PoisonError};

use enum_map::{Enum, EnumMap};
use itertools::Itertools;
use ringside_engine::{GuildId, UserId};
use strum::IntoStaticStr;
use tokio::sync::{OwnedMutexGuard, Semaphore, SemaphorePermit};

use crate::KeyedMutex;

/// A class of heavy work, which has a queue and limits of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Enum, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Lane {
    /// Odds, their details and typical wins, and the trials of `/team edit`.
    Odds,
    /// Advice and brackets.
    Study,
    /// Pastes that are longer than a message.
    Paste,
    /// Screenshots. One at a time, since each has the models in memory.
    Pictures,
    /// A battle's board, with its win chance.
    Board,
    /// A finished battle's chart and animation.
    Review,
}

/// How many requests a lane takes from members, running or waiting.
struct Room {
    all: usize,
    of_one_guild: usize,
    of_one_member: usize,
}

impl Lane {
    fn running(self) -> usize {
        match self {
            Self::Odds => 2,
            Self::Study | Self::Paste | Self::Pictures | Self::Review => 1,
            Self::Board => std::thread::available_parallelism().map_or(1, NonZero::get).min(8),
        }
    }

    const fn room(self) -> Room {
        match self {
            Self::Odds => Room { all: 32, of_one_guild: 6, of_one_member: 3 },
            Self::Study => Room { all: 8, of_one_guild: 2, of_one_member: 1 },
            Self::Paste => Room { all: 16, of_one_guild: 4, of_one_member: 2 },
            Self::Pictures => Room { all: 8, of_one_guild: 5, of_one_member: 3 },
            Self::Board | Self::Review => Room { all: 0, of_one_guild: 0, of_one_member: 0 },
        }
    }
}

/// The error for a lane that is full: for one member, for one guild or for everybody.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Busy {
    #[error("I am still at work on what you asked before. Wait for its answer, or cancel it")]
    Member,
    #[error("I am busy with {0} requests like that from this server. Try again when one is done")]
    Guild(usize),
    #[error("I am busy, with {0} requests like that in the queue. Try again in a minute")]
    Everybody(usize),
}

/// Whom a place in a lane is for. A battle's pictures are no member's.
type Holder = (GuildId, Option<UserId>);

/// The waiting line for heavy work, in which guilds take turns.
pub struct Queue {
    places: EnumMap<Lane, Semaphore>,
    /// One for each request that is running or waiting.
    holders: Mutex<EnumMap<Lane, Vec<Holder>>>,
    /// Each is held by the guild's request that is running or next to run.
    turns: KeyedMutex<(Lane, GuildId)>,
}

impl Default for Queue {
    fn default() -> Self {
        let places = EnumMap::from_fn(|lane: Lane| Semaphore::new(lane.running()));
        Self { places, holders: Mutex::default(), turns: KeyedMutex::default() }
    }
}

/// A place in the queue, until it is dropped.
pub struct Ticket<'a> {
    queue: &'a Queue,
    pub lane: Lane,
    holder: Holder,
}

impl Queue {
    pub fn join(&self, lane: Lane, guild: GuildId, member: UserId) -> Result<Ticket<'_>, Busy> {
        let (room, holder) = (lane.room(), (guild, Some(member)));
        let holders = &mut self.holders()[lane];
        if holders.iter().filter(|&&other| other == holder).count() >= room.of_one_member {
            return Err(Busy::Member);
        }
        if holders.iter().filter(|other| other.0 == guild).count() >= room.of_one_guild {
            return Err(Busy::Guild(room.of_one_guild));
        }
        if holders.len() >= room.all {
            return Err(Busy::Everybody(room.all));
        }
        holders.push(holder);
        Ok(Ticket { queue: self, lane, holder })
    }

    /// A thread wants one picture at a time, so the limit on threads bounds these, and none is refused.
    pub fn join_for_thread(&self, lane: Lane, guild: GuildId) -> Ticket<'_> {
        self.holders()[lane].push((guild, None));
        Ticket { queue: self, lane, holder: (guild, None) }
    }

    pub fn lengths(&self) -> Vec<(&'static str, usize)> {
        self.holders().iter().map(|(lane, holders)| (lane.into(), holders.len())).collect()
    }

    fn holders(&self) -> MutexGuard<'_, EnumMap<Lane, Vec<Holder>>> {
        self.holders.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket<'_> {
    /// Into how many parts a request's time is to be divided. It is the square of the turns that it takes to serve every
    /// guild in the lane, so that the line gets shorter the longer it is. Odds from fewer fights are only less exact,
    /// but a short study finds nothing.
    pub fn crowding(&self) -> u32 {
        if self.lane == Lane::Study {
            return 1;
        }
        let guilds = self.queue.holders()[self.lane].iter().unique_by(|holder| holder.0).count();
        guilds.div_ceil(self.lane.running()).pow(2) as u32
    }

    /// The request may run for as long as it holds these. Both locks are first come, first served.
    pub async fn turn(&self) -> (OwnedMutexGuard<()>, Option<SemaphorePermit<'_>>) {
        (self.queue.turns.take((self.lane, self.holder.0)).await, self.queue.places[self.lane].acquire().await.ok())
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let holders = &mut self.queue.holders()[self.lane];
        if let Some(own) = holders.iter().position(|&holder| holder == self.holder) {
            holders.swap_remove(own);
        }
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

    /// Each comes from another member.
    fn join_all<'a>(queue: &'a Queue, lane: Lane, guilds: &[u64]) -> Vec<Ticket<'a>> {
        guilds.iter().zip(0..).map(|(&guild, user)| queue.join(lane, GuildId(guild), UserId(user)).unwrap()).collect()
    }

    #[test]
    fn a_guilds_second_request_waits_behind_another_guilds_first_and_odds_wait_for_neither() {
        let queue = Queue::default();
        let tickets = join_all(&queue, Lane::Study, &[1, 1, 2]);
        let running = poll(&mut pin!(tickets[0].turn()));
        let (mut second, mut other) = (pin!(tickets[1].turn()), pin!(tickets[2].turn()));
        assert!(running.is_some() && poll(&mut second).is_none() && poll(&mut other).is_none());
        assert!(poll(&mut pin!(join_all(&queue, Lane::Odds, &[1])[0].turn())).is_some());
        drop(running);
        assert!(poll(&mut second).is_none() && poll(&mut other).is_some());
    }

    #[test]
    fn odds_share_their_time_once_more_guilds_ask_than_can_run() {
        let crowding = |lane, guilds: &[u64]| join_all(&Queue::default(), lane, guilds)[0].crowding();
        assert_eq!(
            [&[1, 1, 1, 2][..], &[1, 2, 3], &[1, 2, 3, 4, 5]].map(|guilds| crowding(Lane::Odds, guilds)),
            [1, 4, 9]
        );
        assert_eq!(crowding(Lane::Study, &[1, 2, 3]), 1);
    }

    #[test]
    fn past_the_queues_length_it_is_busy_until_a_ticket_is_dropped() {
        let queue = Queue::default();
        let join = |guild| queue.join(Lane::Study, GuildId(guild), UserId(99));
        let mut tickets = join_all(&queue, Lane::Study, &[1, 1, 2, 3, 4, 5, 6, 7]);
        assert_eq!([join(1).err(), join(8).err()], [Some(Busy::Guild(2)), Some(Busy::Everybody(8))]);
        tickets.remove(0);
        assert!(join(1).is_ok());
    }

    #[test]
    fn one_member_cannot_fill_their_guilds_part_of_any_lane() {
        for lane in [Lane::Odds, Lane::Study, Lane::Paste] {
            let queue = Queue::default();
            let join = |user| queue.join(lane, GuildId(1), UserId(user));
            let flood = Vec::from_iter((0..10).map(|_| join(1)));
            assert_eq!(flood[9].as_ref().err(), Some(&Busy::Member));
            assert!(flood[0].is_ok() && join(2).is_ok());
        }
    }
}
