//! How many requests one member may make.

use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering};

use governor::clock::{Clock, DefaultClock};
use governor::middleware::NoOpMiddleware;
use governor::state::keyed::HashMapStateStore;
use governor::{Quota, RateLimiter};
use ringside_engine::{GuildId, UserId};

use crate::Denial;

pub const MAX_A_MINUTE: NonZero<u32> = NonZero::new(120).expect("it is not zero");
/// After this many requests, the members who have their whole allowance again are forgotten.
const REQUESTS_BETWEEN_SWEEPS: u32 = 1_000;

type Key = (Option<GuildId>, UserId);

/// The rate limit on members. Each can make a minute's requests at once, and earns them back over a minute.
pub struct MemberLimiter<C: Clock = DefaultClock> {
    limiter: RateLimiter<Key, HashMapStateStore<Key>, C, NoOpMiddleware<C::Instant>>,
    requests: AtomicU32,
}

impl Default for MemberLimiter {
    fn default() -> Self {
        Self::with_clock(DefaultClock::default())
    }
}

impl<C: Clock> MemberLimiter<C> {
    fn with_clock(clock: C) -> Self {
        Self { limiter: RateLimiter::hashmap_with_clock(Quota::per_minute(MAX_A_MINUTE), clock), requests: 0.into() }
    }

    pub fn spend(&self, guild: Option<GuildId>, user: UserId) -> Result<(), Denial> {
        if self.requests.fetch_add(1, Ordering::Relaxed).is_multiple_of(REQUESTS_BETWEEN_SWEEPS) {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(&(guild, user)).map_err(|_| Denial::TooManyRequests)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use governor::clock::FakeRelativeClock;

    use super::*;

    #[test]
    fn the_121st_request_at_once_is_refused_to_that_member_alone_until_half_a_second_has_passed() {
        let clock = FakeRelativeClock::default();
        let limiter = MemberLimiter::with_clock(clock.clone());
        let is_served = |user| limiter.spend(Some(GuildId(1)), UserId(user)).is_ok();
        assert!((0..120).all(|_| is_served(1)));
        assert_eq!([is_served(1), is_served(2)], [false, true]);
        clock.advance(Duration::from_millis(500));
        assert_eq!([is_served(1), is_served(1)], [true, false]);
    }
}
