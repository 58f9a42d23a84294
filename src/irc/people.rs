//! Who is who. A player is their services account, or else a nick for as long as it stays with one connection.

use std::time::Duration;

use ringside_engine::UserId;
use ringside_referee::Time;
use serde::{Deserialize, Serialize};

use super::{fold, id_of};

/// A server that goes down may report its users' quits before it closes the bot's own connection.
const SHUTDOWN_TIME: Duration = Duration::from_secs(10);
/// Nobody comes back to a battle after this, since it has ended.
const MEMORY: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// A referee who has been away for this long no longer keeps the channel's battle open.
const ABSENCE: Duration = Duration::from_secs(10 * 60);

/// Where a message came from.
#[derive(Debug, Clone, Default)]
pub struct Source {
    pub nick: String,
    /// As in `user@host`.
    pub address: String,
    pub account: Option<String>,
}

/// Somebody who has given the bot a command.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Person {
    id: UserId,
    nick: String,
    address: String,
    has_account: bool,
    /// Whether they were seen to go, after which the nick is no longer theirs. Of somebody who went while the bot
    /// was away, it takes the same nick at the same address to be them.
    has_left: bool,
    last_seen: Time,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct People(Vec<Person>);

impl Person {
    fn holds(&self, source: &Source) -> bool {
        !self.has_left && fold(&self.nick) == fold(&source.nick) && self.address == source.address
    }
}

impl People {
    pub fn find(&self, source: &Source) -> Option<UserId> {
        let by_nick =
            || self.0.iter().rfind(|person| !person.has_account && person.holds(source)).map(|person| person.id);
        source.account.as_ref().map(|account| id_of(&format!("account {}", fold(account))).into()).or_else(by_nick)
    }

    /// Notes somebody who has given a command. A stranger gets an id that nobody has had.
    pub fn meet(&mut self, source: &Source, now: Time) -> UserId {
        let Source { nick, address, account } = source.clone();
        let id = self.find(source).unwrap_or_else(|| id_of(&format!("nick {nick} {} {}", now.0, self.0.len())).into());
        self.0.retain(|person| person.id != id && now < person.last_seen.after(MEMORY));
        self.0.push(Person { id, nick, address, has_account: account.is_some(), has_left: false, last_seen: now });
        id
    }

    pub fn rename(&mut self, source: &Source, nick: &str) {
        for person in self.0.iter_mut().filter(|person| person.holds(source)) {
            person.nick = nick.into();
        }
    }

    /// The nick's holder has quit, or has gone where the bot cannot see what becomes of them.
    pub fn lose(&mut self, nick: &str, now: Time) {
        for person in self.0.iter_mut().filter(|person| !person.has_left && fold(&person.nick) == fold(nick)) {
            (person.has_left, person.last_seen) = (true, now);
        }
    }

    /// The bot has lost its connection, so those who went just before may only have lost theirs.
    pub fn note_outage(&mut self, now: Time) {
        for person in self.0.iter_mut().filter(|person| now < person.last_seen.after(SHUTDOWN_TIME)) {
            person.has_left = false;
        }
    }

    pub fn nick(&self, id: UserId) -> Option<&str> {
        self.0.iter().find(|person| person.id == id).map(|person| person.nick.as_str())
    }

    /// Whether somebody has given no command for a while, and is not among those who are here.
    pub fn is_long_gone(&self, id: UserId, is_here: impl Fn(&str) -> bool, now: Time) -> bool {
        let is_gone = |person: &Person| person.has_left || !is_here(&fold(&person.nick));
        self.0.iter().any(|person| person.id == id && is_gone(person) && now >= person.last_seen.after(ABSENCE))
    }

    /// All who have had a nick, the latest first.
    pub fn called(&self, nick: &str) -> Vec<UserId> {
        self.0.iter().rev().filter(|person| fold(&person.nick) == fold(nick)).map(|person| person.id).collect()
    }

    /// Makes somebody who is here the player that somebody else was. An account is only ever itself.
    pub fn vouch(&mut self, newcomer: UserId, earlier: UserId) -> bool {
        let is_nick = |id| self.0.iter().any(|person| person.id == id && !person.has_account);
        if newcomer == earlier || !is_nick(newcomer) || !is_nick(earlier) {
            return false;
        }
        self.0.retain(|person| person.id != earlier);
        self.0.iter_mut().filter(|person| person.id == newcomer).for_each(|person| person.id = earlier);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LATER: Time = Time(60_000);

    fn source(nick: &str, address: &str) -> Source {
        Source { nick: nick.into(), address: address.into(), account: None }
    }

    #[test]
    fn a_nick_is_followed_and_whoever_takes_it_later_is_somebody_else_until_they_are_vouched_for() {
        let mut people = People::default();
        let ash = people.meet(&source("ash", "a@x"), Time(0));
        people.rename(&source("ash", "a@x"), "Ash[afk]");
        assert_eq!(["ash[AFK]", "ash"].map(|nick| people.find(&source(nick, "a@x"))), [Some(ash), None]);
        people.lose("Ash[afk]", Time(0));
        people.note_outage(LATER);
        let taker = people.meet(&source("Ash[afk]", "a@x"), LATER);
        assert!(taker != ash && people.vouch(taker, ash));
        assert_eq!(people.find(&source("Ash[afk]", "a@x")), Some(ash));
    }

    #[test]
    fn somebody_is_long_gone_ten_minutes_after_they_left_whoever_has_their_nick() {
        let mut people = People::default();
        let ash = people.meet(&source("ash", "a@x"), Time(0));
        assert!(
            !people.is_long_gone(ash, |_| true, Time(9_000_000)) && people.is_long_gone(ash, |_| false, Time(600_000))
        );
        people.lose("ash", LATER);
        assert_eq!([659_999, 660_000].map(|now| people.is_long_gone(ash, |_| true, Time(now))), [false, true]);
    }

    #[test]
    fn after_an_outage_it_takes_the_same_address_too() {
        let mut people = People::default();
        let ash = people.meet(&source("ash", "a@x"), Time(0));
        people.lose("ash", LATER);
        people.note_outage(LATER);
        assert_eq!(["a@x", "b@y"].map(|address| people.find(&source("ash", address))), [Some(ash), None]);
    }

    #[test]
    fn an_account_is_the_same_under_any_nick_and_its_nick_is_not_it() {
        let (mut people, account) =
            (People::default(), |nick| Source { account: Some("Ash".into()), ..source(nick, "a@x") });
        let ash = people.meet(&account("ash"), Time(0));
        assert_eq!(people.find(&account("phone")), Some(ash));
        let guest = people.meet(&source("ash", "a@x"), LATER);
        assert!(guest != ash && !people.vouch(guest, ash));
    }
}
