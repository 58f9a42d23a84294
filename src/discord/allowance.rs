//! How many requests one member may make.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::Fault;
use crate::referee::Time;
use crate::roster::UserId;
use crate::store::GuildId;

const MAX_A_MINUTE: u32 = 120;

type Member = (Option<GuildId>, UserId);

/// The rate limit on members. It holds the present minute of the clock, and each member's requests in it.
#[derive(Default)]
pub struct RateLimiter(Mutex<(u64, HashMap<Member, u32>)>);

impl RateLimiter {
    pub fn spend(&self, member: Member, now: Time) -> Result<(), Fault> {
        let (minute, counts) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(minute, now.0 / 60_000) != *minute {
            counts.clear();
        }
        let count = counts.entry(member).or_default();
        *count += 1;
        if *count > MAX_A_MINUTE {
            return Err(Fault::refused(format!("a member has {MAX_A_MINUTE} requests a minute, so wait a moment")));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_121st_request_of_a_minute_is_refused_to_that_member_alone() {
        let allowance = RateLimiter::default();
        let is_served = |user, time| allowance.spend((Some(GuildId(1)), UserId(user)), Time(time)).is_ok();
        assert!((0..120).all(|_| is_served(1, 0)));
        assert_eq!([is_served(1, 59_999), is_served(2, 59_999), is_served(1, 60_000)], [false, true, true]);
    }
}
